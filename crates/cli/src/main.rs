//! The `clix` command: reads the arguments and hands them to one of `commands`.

mod commands;
mod converted;
mod database;
mod failure;
mod games;
mod hosting;
mod logging;
mod money;
mod programs;
mod setup;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    admin, bench, build, check, convert, edit, export, fmt, import, load, new, perft, play, playtest,
    publish, render, replay, run, serve, sim, test,
};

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
    Serve(Box<serve::Args>),
    /// Makes a game that already runs
    New(new::Args),
    /// Opens a match of a game in the browser, and reloads it whenever its files are saved
    Play(play::Args),
    /// Opens the IDE in the browser, on a game's folder or an empty one
    Edit(edit::Args),
    /// Uploads a version of a game to a site
    Publish(publish::Args),
    /// Writes a game as a static site, which plays with no server
    Export(export::Args),
    /// Manages a site's users and games, whether or not it is running
    Admin(admin::Args),
    /// Makes a game from a map of Tiled's
    Import(import::Args),
    /// Lays scripts out in the usual way
    Fmt(fmt::Args),
    /// Runs a language server for both languages, on standard input and output
    Lsp {
        /// Does nothing. Some editors add it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Runs a Clixtalk program
    Run(run::Args),
    /// Writes a Clixtalk program as JavaScript or Python
    Convert(convert::Args),
    /// Compiles a game or a program, and reports its errors and warnings
    Check(check::Args),
    /// Runs the scripted matches in a game's tests folder
    Test(test::Args),
    /// Plays a match by lines of JSON on standard input
    Sim(sim::Args),
    /// Has bots and random players try a game, and reports its balance, its faults and the lines that never ran
    Playtest(playtest::Args),
    /// Counts the sequences of picks that make so many turns
    Perft(perft::Args),
    /// Times games of random choices, on one thread
    Bench(bench::Args),
    /// Has simulated players play on a server of your own
    Load(load::Args),
    /// Checks a saved match against its game's rules, and prints it
    Replay(replay::Args),
    /// Compiles a world's vector art to bitmap.json
    Build(build::Args),
    /// Draws a game's opening position, or a world's level, as a PNG
    Render(render::Args),
    /// Prints a shell's completions for clix
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve.into())) {
        Command::Serve(args) => serve::run(*args),
        Command::Play(args) => play::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Publish(args) => publish::run(args),
        Command::Export(args) => export::run(args),
        Command::Admin(args) => admin::run(args),
        Command::Import(args) => import::run(args),
        Command::Fmt(args) => fmt::run(args),
        Command::Lsp { .. } => clix_ide::lsp::serve().map_err(|error| error.to_string().into()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "clix", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
        Command::New(args) => new::run(args),
        Command::Run(args) => run::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Build(args) => build::run(args),
        Command::Check(args) => check::run(args),
        Command::Test(args) => test::run(args),
        Command::Render(args) => render::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Playtest(args) => playtest::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Load(args) => load::run(args),
        Command::Replay(args) => replay::run(args),
    };
    outcome.map_or_else(failure::Failure::exit, |()| ExitCode::SUCCESS)
}
