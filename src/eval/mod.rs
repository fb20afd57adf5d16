//! A position to a score, and a move to a first impression, by a small network.

pub mod classes;
mod evaluator;
pub mod features;
pub mod network;
mod score;

pub use evaluator::Evaluator;
pub use network::{Network, NetworkError};
pub use score::Score;

#[cfg(test)]
mod tests;
