//! `clix sim`: plays a match by lines of JSON.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use clix_bots::{Bot, Effort};
use clix_engine::{Simulation, limits};

use crate::failure::{Failure, Result};
use crate::setup;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    #[command(flatten)]
    program: crate::converted::Args,
}

pub fn run(args: Args) -> Result {
    let (game, setup) = args.setup.of(args.program.compile(&args.setup.game)?)?;
    let (mut simulation, status) = Simulation::start(game, setup)?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    writeln!(output, "{status}")?;
    // A bot that is kept answers as a new one would, only sooner.
    let mut bots = BTreeMap::new();
    loop {
        simulation.faults().into_iter().for_each(|fault| Failure::from(fault).print());
        let mut line = Vec::new();
        if input.by_ref().take(limits::REQUEST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let answer = simulation.answer(&line, |played, seat, effort, seed| {
            let bot = bots.entry(seat).or_insert_with(|| Bot::new(seat));
            bot.choose_in(played, Effort::playouts(effort.into()), seed, &|| false)
        });
        writeln!(output, "{answer}")?;
    }
}
