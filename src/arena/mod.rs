//! Matches between UHP engines.
