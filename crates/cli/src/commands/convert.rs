//! `clix convert`: writes a Clixtalk program as JavaScript or Python.

use std::fs;
use std::path::PathBuf;

use clix_convert::Target;

use crate::failure::{Failure, Result, print_report};
use crate::programs;

#[derive(clap::Args)]
pub struct Args {
    /// A .clix file, or a folder with a main.clix
    file: PathBuf,
    #[arg(long, value_name = "LANGUAGE")]
    to: Language,
    /// The file to write. Its runtime goes in a folder beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Js,
    Python,
}

pub fn run(Args { file, to, output }: Args) -> Result {
    let is_script = output.extension().is_some_and(|extension| extension == "clix");
    let Some(name) =
        output.file_name().and_then(|name| name.to_str()).filter(|_| !is_script && !output.is_dir())
    else {
        return Err(Failure::Usage(format!(
            "{} is no name for the output. Give one such as out.js or out.py.",
            output.display()
        )));
    };
    let Some(source) = programs::find(&file)? else {
        return Err(Failure::Fault(programs::not_one(&file)));
    };
    let program = source.compile()??;
    print_report(program.warnings());
    let target = match to {
        Language::Js => Target::JavaScript,
        Language::Python => Target::Python,
    };
    let converted = clix_convert::convert(&program.lowered(), target, name)?;
    for (path, text) in converted.files {
        let path = output.with_file_name(path);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.map_err(|error| format!("Cannot write {}: {error}.", path.display()))?;
    }
    if !converted.lacking.is_empty() {
        let names = Vec::from_iter(converted.lacking.iter().map(|name| format!("&{name}"))).join(", ");
        eprintln!(
            "warning: A converted program has no world, so it stops if it comes to one of these: {names}."
        );
    }
    Ok(())
}
