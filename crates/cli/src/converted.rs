//! `--converted`: starts a program in Node or Python, to be a game's script.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Mutex;

use clix_engine::worlds::Pipe;
use clix_engine::{Game, Package};
use clix_server::lock;

use crate::failure::Result;
use crate::games;

const GREETING: &str = "clix-game ";

#[derive(clap::Args)]
#[group(id = "program")]
pub struct Args {
    /// Runs this JavaScript or Python in place of the game's script. It can do all that you can on this computer
    #[arg(long, value_name = "FILE")]
    pub converted: Option<PathBuf>,
}

impl Args {
    pub fn compile(&self, game: &Path) -> Result<Game> {
        let Some(file) = &self.converted else { return games::compile(game) };
        Ok(start(games::package(game)?, file)
            .map_err(|reason| reason.trim_start_matches("error: ").to_owned())?)
    }
}

#[derive(Debug)]
struct Process {
    child: Child,
    ends: Mutex<(BufReader<ChildStdout>, ChildStdin)>,
}

impl Pipe for Process {
    fn lend(&self, talk: &mut dyn FnMut(&mut dyn BufRead, &mut dyn Write)) {
        let (from, to) = &mut *lock(&self.ends);
        talk(from, to);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn start(package: Package, file: &Path) -> std::result::Result<Game, String> {
    let shown = file.display();
    let runner = match file.extension().and_then(|extension| extension.to_str()) {
        Some("js" | "cjs" | "mjs") => "node",
        Some("py") if cfg!(windows) => "python",
        Some("py") => "python3",
        _ => {
            return Err(format!(
                "{shown} is not a converted program, whose name ends in .js, .cjs, .mjs or .py."
            ));
        }
    };
    if !package.is_world() {
        return Err(format!("{} is in tiler, and only Clixtalk is converted.", package.name));
    }
    let path = file.canonicalize().map_err(|error| format!("{shown} cannot be read: {error}."))?;
    let spawned =
        Command::new(runner).arg(path).arg("--engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child =
        spawned.map_err(|error| format!("{shown} needs `{runner}`, which cannot be started: {error}."))?;
    let ends =
        child.stdout.take().map(BufReader::new).zip(child.stdin.take()).ok_or("The program has no pipes.")?;
    let (process, mut line) = (Process { child, ends: Mutex::new(ends) }, String::new());
    // What it prints as it loads comes before its description.
    while !line.starts_with(GREETING) {
        eprint!("{}", std::mem::take(&mut line));
        if lock(&process.ends).0.read_line(&mut line).unwrap_or(0) == 0 {
            return Err(format!(
                "{shown} has ended without describing a game. The terminal has what it said."
            ));
        }
    }
    Game::converted(package, &line[GREETING.len()..], Box::new(process))
}
