//! Explains games to the people who played them.

pub mod diagram;
pub mod json;
mod judgement;
pub mod page;
pub mod table;

pub use judgement::{Candidate, Judged, Mark, Review, Summary, candidates};

#[cfg(test)]
mod tests;
