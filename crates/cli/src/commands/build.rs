//! `clix build`: compiles a world's vector art to `bitmap.json`.

use std::io::{self, Write};
use std::path::PathBuf;

use clix_engine::world::atlas::Atlas;
use clix_server::source::Source;

use crate::failure::{Result, print_report};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a world.json
    game: PathBuf,
}

pub fn run(args: Args) -> Result {
    let source = Source::at(&args.game)?;
    let (mut out, mut built) = (io::stdout(), Vec::new());
    for sheet in Atlas::read(&source.read()?.files)?.sheets {
        print_report(sheet.plan.warnings());
        built.push((clix_render::bitmaps::compile(&sheet.plan)?, sheet.folder));
    }
    built.retain(|((_, count), _)| *count > 0);
    if built.is_empty() {
        writeln!(out, "The game has no vector art, so there is nothing to build.")?;
    }
    for ((bitmaps, count), folder) in built {
        source.save_bitmaps(&folder, &bitmaps)?;
        writeln!(out, "Wrote {folder}bitmap.json, with {count} drawn from vector art.")?;
    }
    Ok(())
}
