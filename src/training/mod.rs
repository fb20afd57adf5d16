//! Learning from the engine's own games: self-play, its data files, and the trainer.

pub mod data;
pub mod fit;
pub mod self_play;
