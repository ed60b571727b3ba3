//! Watches a copy of a match as it takes some inputs, and keeps the first moment that a search is for.
//!
//! A match is a pure function of its inputs, so a step is only the same search again, from a little later.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use clix_engine::inspection::{Calls, Fault, Inspection, Watcher};
use clix_engine::{Applied, Game, Input, Match, Refusal, RefusalKind, Setup, limits};

use crate::lock;
use crate::protocol::Stride;

/// By file, from 1.
pub type Lines = BTreeMap<String, BTreeSet<u32>>;

/// A statement or a fault, among those of one search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// From 1.
    pub count: u64,
    /// Which of the engine's calls it is in, and how deep.
    run: u32,
    depth: usize,
}

#[derive(Clone, Debug)]
pub struct Aim {
    pub from: Moment,
    pub stride: Stride,
    pub breakpoints: Lines,
    pub at_faults: bool,
    /// The faults that are passed over.
    pub known: Lines,
}

#[derive(Debug)]
pub struct Stop {
    pub moment: Moment,
    pub fault: Option<String>,
    pub inspection: Inspection,
}

#[derive(Debug)]
struct Search {
    game: Game,
    aim: Aim,
    now: Moment,
    /// The last statement's run, depth, line and start.
    last: (u32, usize, u32, u32),
    found: Option<Stop>,
}

#[derive(Debug, Default)]
struct Trap(Mutex<Option<Search>>);

impl Watcher for Trap {
    fn begin(&self) {
        lock(&self.0).iter_mut().for_each(|search| search.now.run += 1);
    }

    fn see(&self, calls: Calls<'_>, fault: Option<&Fault>) {
        if let Some(search) = lock(&self.0).as_mut().filter(|search| search.found.is_none()) {
            search.see(calls, fault);
        }
    }
}

impl Search {
    fn see(&mut self, calls: Calls<'_>, fault: Option<&Fault>) -> Option<()> {
        let (_, source, span) = match fault {
            Some(fault) => fault.trace.iter().find_map(|&pc| self.game.origin(pc))?,
            None => self.game.origin(calls.pc()?)?,
        };
        self.now = Moment { count: self.now.count + 1, depth: calls.depth(), ..self.now };
        let (Self { aim: Aim { from, stride, .. }, now, .. }, line) = (&*self, source.line(span.start));
        let has = |lines: &Lines| lines.get(&source.name).is_some_and(|lines| lines.contains(&line));
        // A breakpoint stops once for all the statements of its line.
        let (run, depth, last_line, start) = self.last;
        let is_new_line = (run, depth, last_line) != (now.run, now.depth, line) || span.start <= start;
        let is_wanted = match stride {
            Stride::Back => now.count + 1 == from.count,
            _ if now.count <= from.count => false,
            _ if fault.is_some() => self.aim.at_faults && !has(&self.aim.known),
            _ if has(&self.aim.breakpoints) && is_new_line => true,
            Stride::Continue => false,
            Stride::Into => true,
            Stride::Over => now.run != from.run || now.depth <= from.depth,
            Stride::Out => now.run != from.run || now.depth < from.depth,
        };
        self.last = (now.run, now.depth, line, span.start);
        let fault = fault.map(|fault| fault.message.clone());
        self.found = is_wanted.then(|| Stop {
            moment: self.now,
            fault,
            inspection: Inspection::new(self.game.clone(), calls.snapshot()),
        });
        Some(())
    }
}

/// A game with a trap in it.
#[derive(Clone)]
pub struct Rig {
    plain: Game,
    watched: Game,
    trap: Arc<Trap>,
    /// The lines that have statements.
    lines: Lines,
}

impl Rig {
    pub fn new(plain: Game) -> Option<Self> {
        let (trap, mut lines) = (Arc::new(Trap::default()), Lines::new());
        let watched = plain.watched(trap.clone()).ok()?;
        for (file, line, _) in watched.lines().iter().map(|&line| watched.line(line)) {
            lines.entry(file.to_owned()).or_default().insert(line);
        }
        Some(Self { plain, watched, trap, lines })
    }

    pub fn is_of(&self, game: &Game) -> bool {
        std::ptr::eq(self.plain.package(), game.package())
    }

    pub fn replay(&self, setup: &Setup, inputs: &[Input]) -> Option<Match> {
        Match::replay(self.watched.clone(), setup.clone(), None, inputs).ok()
    }

    /// Takes the inputs, after starting the match if there is none.
    pub fn search(
        &self,
        played: &mut Option<Match>,
        setup: &Setup,
        inputs: &[Input],
        mut aim: Aim,
    ) -> Option<Stop> {
        // A breakpoint on a line with no statement is for the next that has one.
        for (file, lines) in &mut aim.breakpoints {
            *lines =
                lines.iter().filter_map(|line| self.lines.get(file)?.range(line..).next().copied()).collect();
        }
        *lock(&self.trap.0) = Some(Search {
            game: self.watched.clone(),
            aim,
            now: Moment::default(),
            last: Default::default(),
            found: None,
        });
        let mut outcomes: Vec<Result<Applied, Refusal>> = Vec::new();
        if played.is_none() {
            let opened = Match::open(self.watched.clone(), setup.clone(), limits::REPLAY_FUEL);
            outcomes.push(opened.map(|(opened, start)| (*played = Some(opened), start).1));
        }
        if let Some(played) = played {
            outcomes.extend(inputs.iter().map(|input| played.apply_within(input, limits::REPLAY_FUEL)));
        }
        // A dead end is a fault inside the machine, and no fault of the game's.
        let has_faults = outcomes.iter().any(|outcome| {
            outcome.as_ref().map_or_else(
                |refusal| refusal.kind != RefusalKind::Illegal,
                |applied| !applied.faults.is_empty(),
            )
        });
        lock(&self.trap.0).take()?.found.filter(|stop| has_faults || stop.fault.is_none())
    }
}
