//! Learning from the engine's own games: self-play, its data files, and the trainer.

mod adam;
mod checkpoint;
pub mod data;
mod model;
mod policy;
mod quantise;
mod samples;
pub mod self_play;
pub mod trainer;
