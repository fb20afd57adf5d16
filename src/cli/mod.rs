//! The command line: arguments in, text out.

mod bench;
mod bestmove;
mod datagen;
mod files;
mod interrupt;
mod perft;
mod players;
mod progress;
mod serve;
mod threads;
mod tournament;
mod train;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(
    version,
    about,
    args_conflicts_with_subcommands = true,
    after_help = "With no command, abelujo speaks the Universal Hive Protocol on stdin and stdout."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play with this network, and not the built-in one
    #[arg(long, value_name = "NETWORK")]
    eval_file: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Print the best move in a position
    Bestmove(bestmove::Arguments),
    #[command(flatten)]
    Players(players::Command),
    #[command(flatten)]
    Tournament(tournament::Command),
    /// Play games against itself, as data for the trainer
    Datagen(datagen::Arguments),
    /// Train a network on self-play games
    Train(train::Arguments),
    /// Count the positions some moves ahead
    Perft(perft::Arguments),
    /// Search built-in positions to a fixed depth, and print the nodes and the speed
    Bench(bench::Arguments),
}

/// Runs the `abelujo` command.
pub fn main() -> ExitCode {
    let succeed = |()| ExitCode::SUCCESS;
    let Arguments { command, eval_file }: Arguments = Arguments::parse();
    let outcome: anyhow::Result<ExitCode> = match command {
        None => serve::run(eval_file.as_deref()).map(succeed),
        Some(Command::Bestmove(arguments)) => arguments.run().map(succeed),
        Some(Command::Players(command)) => command.run(),
        Some(Command::Tournament(command)) => command.run(),
        Some(Command::Datagen(arguments)) => arguments.run().map(succeed),
        Some(Command::Train(arguments)) => arguments.run().map(succeed),
        Some(Command::Perft(arguments)) => arguments.run().map(succeed),
        Some(Command::Bench(arguments)) => arguments.run().map(succeed),
    };
    outcome.unwrap_or_else(|error: anyhow::Error| report(&error))
}

fn report(error: &anyhow::Error) -> ExitCode {
    // A reader that has seen enough, such as `head`, is no fault.
    if error.downcast_ref::<io::Error>().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // If stderr is closed too, the exit code is all that is left.
    let _ = io::Write::write_all(&mut io::stderr(), format!("error: {error:#}\n").as_bytes());
    ExitCode::FAILURE
}
