//! `abelujo show`: a position, drawn.

use std::io::Write;

use super::source::Source;
use crate::review::diagram;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        Ok(writeln!(anstream::stdout(), "{}", diagram::draw(&self.source.read()?.game))?)
    }
}
