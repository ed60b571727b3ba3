//! `clix run`: runs a Clixtalk program.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clix_engine::program::Terms;

use crate::failure::{Failure, Result, print_report};
use crate::programs;

#[derive(clap::Args)]
pub struct Args {
    /// A .clix file, or a folder with a main.clix
    file: PathBuf,
    /// Decides every random number and shuffle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> Result {
    let Some(source) = programs::find(&args.file)? else {
        return Err(Failure::Fault(programs::not_one(&args.file)));
    };
    let program = source.compile()??;
    print_report(program.warnings());
    let stdout = io::stdout().lock();
    // A person sees each line as it comes, and another program gets them in bulk.
    let mut out = BufWriter::with_capacity(if stdout.is_terminal() { 0 } else { 8 << 10 }, stdout);
    let ended = program.run(Terms { seed: args.seed, ..Terms::default() }, &mut out);
    let flushed = out.flush();
    ended?;
    Ok(flushed?)
}
