//! Lets long work end cleanly on Ctrl-C or a request to terminate.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From here on a signal only sets a flag, which the work must look at.
pub fn watch() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| REQUESTED.store(true, Relaxed))?)
}

pub fn requested() -> bool {
    REQUESTED.load(Relaxed)
}
