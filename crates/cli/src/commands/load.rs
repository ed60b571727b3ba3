//! `clix load`: simulated players, for a server of one's own.

use std::io::{self, Write};
use std::time::Duration;

use clix_load::{Load, Report};
use clix_server::Reach;

use crate::failure::{Failure, Result};
use crate::hosting;

#[derive(clap::Args)]
pub struct Args {
    /// The server, as http://HOST:PORT. Start it with --rate-limit off
    #[arg(value_parser = Reach::origin)]
    url: String,
    /// The name of a game that it offers
    #[arg(long, value_name = "G")]
    game: String,
    /// How many matches to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// How many players each has
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    players: u32,
    /// Moves a second, for each player
    #[arg(long, value_name = "N", default_value_t = 5.0, value_parser = rate)]
    rate: f64,
    /// How long to play, once everyone is seated
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Prints the figures as JSON
    #[arg(long)]
    json: bool,
}

fn rate(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.001..=200.0).contains(rate)).ok_or("a rate is from 0.001 to 200")
}

pub fn run(Args { url, game, matches, players, rate, seconds, json }: Args) -> Result {
    if url.starts_with("https") {
        return Err(Failure::Usage(
            "clix load speaks plain HTTP. Give the server's own port, behind its proxy.".into(),
        ));
    }
    let load = Load { url, game, matches, players, rate, time: Duration::from_secs(seconds.into()) };
    hosting::block_on(async {
        clix_server::allow_many_sockets();
        let (report, mut out) = (load.run().await?, io::stdout());
        if json {
            return Ok(writeln!(out, "{}", serde_json::json!(report))?);
        }
        let Report { players, moves, refused, finished, messages_per_second, bytes_per_second, .. } = report;
        writeln!(
            out,
            "{players} players made {moves} moves in {seconds} s, with {refused} refused and {finished} matches finished."
        )?;
        writeln!(
            out,
            "Each received {messages_per_second:.1} messages and {bytes_per_second:.0} bytes a second."
        )?;
        if let Some([median, slow]) = report.latency {
            writeln!(
                out,
                "Half of the moves were answered within {median:.1} ms, and 99% within {slow:.1} ms."
            )?;
        }
        Ok(())
    })
}
