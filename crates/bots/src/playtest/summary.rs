//! The findings of a playtest, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use clix_engine::Input;
use serde::Serialize;

use super::findings::{Findings, Rate, Rates, Recording};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    games: u64,
    wins: BTreeMap<&'a str, u64>,
    draws: u64,
    unfinished: u64,
    turns: Option<Turns>,
    endless: Option<Endless>,
    faults: Vec<FaultEntry<'a>>,
    never_ran: Vec<Line<'a>>,
    #[serde(skip)]
    findings: &'a Findings,
}

#[derive(Debug, Serialize)]
struct Turns {
    shortest: u32,
    median: u32,
    longest: u32,
}

#[derive(Debug, Serialize)]
struct Endless {
    games: u64,
    replay: String,
}

#[derive(Debug, Serialize)]
struct FaultEntry<'a> {
    message: &'a str,
    file: &'a str,
    line: Option<u32>,
    games: u64,
    seed: u64,
    players: Option<u32>,
    /// As `clix sim` takes them.
    moves: Vec<Request<'a>>,
    replay: String,
    #[serde(skip)]
    report: Option<&'a str>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Request<'a> {
    Move { seat: &'a str, r#move: &'a str },
    Undo { undo: &'a str },
    Join { join: &'a str },
    Leave { leave: &'a str },
    Tick { tick: u32 },
    Controls { seat: &'a str, stick: [f64; 2], held: &'a [String] },
    Computer { computer: &'a str },
    Pay { pay: &'a str },
    Decline { decline: &'a str },
}

#[derive(Debug, Serialize)]
struct Line<'a> {
    file: &'a str,
    line: u32,
    #[serde(skip)]
    text: &'a str,
}

impl<'a> Request<'a> {
    fn of(input: &'a Input) -> Option<Self> {
        Some(match input {
            Input::Move { seat, text } => Self::Move { seat, r#move: text },
            Input::Undo { seat } => Self::Undo { undo: seat },
            Input::Join { seat, .. } => Self::Join { join: seat },
            Input::Leave { seat } => Self::Leave { leave: seat },
            Input::Settled { seat, failure: None } => Self::Pay { pay: seat },
            Input::Settled { seat, .. } => Self::Decline { decline: seat },
            Input::Tick { count } => Self::Tick { tick: *count },
            Input::Controls { seat, stick, held } => {
                Self::Controls { seat, stick: stick.map(|part| f64::from(part) / 100.0), held }
            }
            Input::Bot { seat, plays: true } => Self::Computer { computer: seat },
            _ => return None,
        })
    }
}

impl Findings {
    /// `save` keeps a recording under a name, and says where it is.
    pub fn summary<E>(
        &self,
        mut save: impl FnMut(&str, &Recording) -> Result<String, E>,
    ) -> Result<Summary<'_>, E> {
        let mut faults = Vec::new();
        for (number, fault) in (1..).zip(self.faults()) {
            let place = fault.refusal.line.map(|line| self.game.line(line));
            // `clix sim` has the first players join a world by itself.
            let joined = fault.recording.setup.players.filter(|_| !self.game.has_turns()).unwrap_or(0);
            faults.push(FaultEntry {
                message: &fault.refusal.reason,
                file: place.map_or(&self.game.package().main, |(file, ..)| file),
                line: place.map(|(_, line, _)| line),
                games: fault.games,
                seed: fault.recording.setup.seed,
                players: fault.recording.setup.players,
                moves: fault.recording.inputs().filter_map(Request::of).skip(joined as usize).collect(),
                replay: save(&format!("fault-{number}"), &fault.recording)?,
                report: fault.refusal.report.as_deref(),
            });
        }
        let endless = self.first_endless().map(|recording| save("endless", recording)).transpose()?;
        let mut turns = self.turns.clone();
        turns.sort_unstable();
        let ends = turns.first().zip(turns.last());
        Ok(Summary {
            games: self.draws.all.of,
            wins: self.wins.iter().map(|(seat, wins)| (seat.as_str(), wins.all.times)).collect(),
            draws: self.draws.all.times,
            unfinished: self.unfinished.all.times,
            turns: ends.map(|(&shortest, &longest)| Turns {
                shortest,
                median: turns[turns.len() / 2],
                longest,
            }),
            endless: endless.map(|replay| Endless { games: self.endless, replay }),
            faults,
            never_ran: self
                .never_ran
                .iter()
                .map(|&line| self.game.line(line))
                .map(|(file, line, text)| Line { file, line, text })
                .collect(),
            findings: self,
        })
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A game's text must not drive the terminal.
fn printable(text: &str) -> String {
    text.replace(|char: char| char.is_control() && char != '\n', " ")
}

impl Display for Rate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (100 * self.times + self.of / 2).checked_div(self.of) {
            Some(percent) => f.pad(&format!("{}/{} {percent:>3}%", self.times, self.of)),
            None => f.pad("-"),
        }
    }
}

impl Summary<'_> {
    fn write_results(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Findings { wins, draws, unfinished, lone_bot, .. } = self.findings;
        let wins = wins.iter().map(|(seat, wins)| (format!("{seat} wins"), wins));
        let rows: Vec<(String, &Rates)> =
            wins.chain([("draws".into(), draws), ("unfinished".into(), unfinished)]).collect();
        let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        writeln!(f, "{:width$} {:>17} {:>17} {:>17}", "", "all games", "random players", "bots")?;
        for (label, Rates { all, random, bots }) in rows {
            writeln!(f, "{label:width$} {all:>17} {random:>17} {bots:>17}")?;
        }
        writeln!(f)?;
        if lone_bot.of > 0 {
            let games = counted(lone_bot.of, "game");
            writeln!(f, "Against random players, a bot won {} of {games}.", lone_bot.times)?;
        }
        match self.turns {
            Some(Turns { shortest, median, longest }) => {
                writeln!(f, "Games took from {shortest} to {longest} turns, with a median of {median}.")
            }
            None => writeln!(f, "No game finished."),
        }
    }

    fn write_faults(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(Endless { games, replay }) = &self.endless {
            let (games, picks) = (counted(*games, "game"), counted(self.findings.picks as u64, "pick"));
            writeln!(f, "\n{games} had not ended after {picks}. To see one: clix replay {replay}")?;
        }
        for fault in &self.faults {
            let (games, picks) = (counted(fault.games, "game"), counted(fault.moves.len() as u64, "pick"));
            writeln!(f, "\n{}", printable(fault.report.unwrap_or(fault.message).trim_end()))?;
            writeln!(f, "Met in {games}, soonest after {picks}. To see it: clix replay {}", fault.replay)?;
        }
        if self.faults.is_empty() { writeln!(f, "\nNo faults.") } else { Ok(()) }
    }

    fn write_lines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.never_ran.is_empty() {
            return writeln!(f, "\nEvery line ran.");
        }
        writeln!(f, "\n{} never ran:", counted(self.never_ran.len() as u64, "line"))?;
        self.never_ran.iter().try_for_each(|Line { file, line, text }| {
            writeln!(f, "  {}", printable(&format!("{file}:{line}: {}", text.trim())))
        })
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", printable(self.findings.game.title()), counted(self.games, "game"))?;
        self.write_results(f)?;
        self.write_faults(f)?;
        self.write_lines(f)
    }
}
