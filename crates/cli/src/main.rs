//! The `clix` command: reads the arguments and hands them to one of `commands`.

mod commands;
mod failure;
mod games;
mod hosting;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{play, replay, serve};

/// Views and frames are many small allocations, at which the system's allocator is much slower.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Write a game's rules in twenty lines, send a link, and play with friends.
///
/// With no command, runs the site as `clix serve` does.
#[derive(Parser)]
#[command(name = "clix", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Runs the site
    Serve(serve::Args),
    /// Opens a match of a game in the browser, and reloads it whenever its files are saved
    Play(play::Args),
    /// Checks a saved match against its game's rules, and prints it
    Replay(replay::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
    };
    outcome.map_or_else(failure::Failure::exit, |()| ExitCode::SUCCESS)
}
