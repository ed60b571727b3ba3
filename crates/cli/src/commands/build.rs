//! `clix build`: compiles a world's vector art to `bitmap.json`.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_server::source::WorldSource;

use crate::failure::{Result, print_report};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a world.json
    game: PathBuf,
}

pub fn run(args: Args) -> Result {
    let source = WorldSource::at(&args.game)?;
    let plan = source.plan()?;
    print_report(plan.warnings());
    let (bitmaps, count) = clix_render::bitmaps::compile(&plan)?;
    if count == 0 {
        return Ok(writeln!(io::stdout(), "The game has no vector art, so there is nothing to build.")?);
    }
    source.save_bitmaps(&bitmaps)?;
    Ok(writeln!(io::stdout(), "Wrote bitmap.json, with {count} drawn from vector art.")?)
}
