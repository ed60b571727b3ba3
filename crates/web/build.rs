//! Builds the front end with Vite, in `OUT_DIR`, since a build may not write beside its sources.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const LOCK: &str = "package-lock.json";
const SOURCES: [&str; 8] =
    [".npmrc", "gazetteer.ts", "index.html", LOCK, "package.json", "src", "tsconfig.json", "vite.config.ts"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const NEEDS_NODE: &str = "Building Clixmaker's pages needs Node.js 20.19 or later, with npm, on the PATH. \
    Install it from https://nodejs.org and build again.";

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?);
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        mirror(Path::new(source), &out.join(source))?;
    }

    // Written only after an install succeeds, and removed by the next, so a broken one is done again.
    let installed = out.join("node_modules/.installed-lock");
    let lock = fs::read(LOCK)?;
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(&out, &["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        fs::write(&installed, lock)?;
    }
    npm(&out, &["run", "build"])
}

/// Makes `to` a copy of the file or folder `from`, with nothing left over from an earlier build.
fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        // Unlike a copy, this leaves the file writable even where the sources are read-only.
        return fs::write(to, fs::read(from)?);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        mirror(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

fn npm(folder: &Path, args: &[&str]) -> Result<(), Box<dyn Error>> {
    let command = format!("npm {}", args.join(" "));
    let output = match Command::new(NPM).args(args).current_dir(folder).output() {
        Ok(output) => output,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(format!("npm was not found. {NEEDS_NODE}").into());
        }
        Err(error) => return Err(format!("`{command}` could not start: {error}").into()),
    };
    if output.status.success() {
        return Ok(());
    }
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    Err(format!("{stdout}{stderr}\n`{command}` failed. {NEEDS_NODE}").into())
}
