//! The `--threads` flag of the commands that spread work over a rayon pool.

use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(clap::Args)]
pub struct Pool {
    /// Threads [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Pool {
    pub fn build(&self) -> anyhow::Result<ThreadPool> {
        Ok(ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?)
    }
}
