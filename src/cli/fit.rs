//! `abelujo fit`: prints the contents of `src/eval/weights.in`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::training::data::{self, Record};
use crate::training::fit::fit;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files written by datagen
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut games: Vec<Record> = Vec::new();
        for path in &self.data {
            games.extend(data::read_file(path)?.games);
        }
        Ok(writeln!(io::stdout(), "{:?}", fit(&games))?)
    }
}
