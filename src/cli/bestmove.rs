//! `abelujo bestmove`: one search, and its move.

use std::io::{self, Write};

use anyhow::Context;
use clap::value_parser;

use super::interrupt;
use crate::hive::Game;
use crate::random::Random;
use crate::search::{Analysis, Level, Limits, Searcher};
use crate::uhp::parse_limits;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game type or a GameString
    #[arg(long, default_value = "Base", value_name = "GAMESTRING")]
    game: String,
    /// Search threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Strength, from 1 to 10
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u8).range(1..=10))]
    level: u8,
    /// Makes a level below 10 repeat its choices
    #[arg(long)]
    seed: Option<u64>,
    /// Any UHP limit: time 5, depth 8, nodes 100000, clock 60 1
    #[arg(required = true, allow_negative_numbers = true)]
    limit: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let game: Game = self.game.parse()?;
        let limits: Limits = parse_limits(&self.limit.join(" ")).map_err(anyhow::Error::msg)?;
        let mut searcher: Searcher = Searcher::new();
        searcher.set_threads(self.threads.into())?;
        searcher.set_level(Level::new(self.level).unwrap_or(Level::MAX));
        searcher.set_seed(self.seed.unwrap_or_else(Random::fresh_seed));
        interrupt::watch()?;
        let found: Option<Analysis> = searcher.search_with(&game, limits, interrupt::requested, |_| {});
        Ok(writeln!(io::stdout(), "{}", game.format_move(found.context("the game is over")?.best_move()))?)
    }
}
