//! Abelujo is an engine for the board game Hive.

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
mod random;
#[cfg(feature = "cli")]
mod records;
#[cfg(feature = "cli")]
mod review;

/// What the binary, the benchmarks and the fuzz targets need. It promises nothing.
#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::random::Random;
}
