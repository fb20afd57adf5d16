//! The command line: arguments in, text out.

mod players;
mod tournament;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Players(players::Command),
    #[command(flatten)]
    Tournament(tournament::Command),
}

/// Runs the `abelujo` command.
pub fn main() -> ExitCode {
    let outcome: anyhow::Result<ExitCode> = match Arguments::parse().command {
        Command::Players(command) => command.run(),
        Command::Tournament(command) => command.run(),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
