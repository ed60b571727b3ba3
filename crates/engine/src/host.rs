//! What a running script has besides its heap: chance, and someone to listen.

use std::collections::BTreeSet;

use clix_vm::{Fault, Heap, Ref, Result};

use crate::state::{self, root};
use crate::view::Die;
use crate::view::looks::Painted;
use crate::{BoardGame, Chance, SeatId, Viewers, chance, limits};

/// Something that an input made known.
#[derive(Clone, Debug)]
pub enum Event {
    Said(String),
    Told(SeatId, String),
    Shown {
        seat: SeatId,
        label: String,
        value: String,
    },
    /// Rolls of one turn have the same `turn`.
    Rolled {
        by: String,
        die: Die,
        turn: [u64; 3],
    },
    /// Chance was drawn on, and the result not shown.
    Drew,
    /// These viewers may now see something that they could not.
    Revealed(Viewers),
    Paused {
        seconds: f64,
        heap: Box<Heap>,
    },
    Finished(SeatId),
}

/// The surroundings of one input.
pub struct Env<'a> {
    pub fuel: u64,
    /// Replaces the match's own seed.
    pub chance: Option<&'a mut dyn Chance>,
    /// Receives what happens. Without it, the script makes no text that it does not need.
    pub events: Option<&'a mut Vec<Event>>,
    /// Whether `pause` makes events, each of which copies the state.
    pub pauses: bool,
    /// Receives the lines that run, in a game compiled for coverage.
    pub lines: Option<&'a mut BTreeSet<u32>>,
}

impl Default for Env<'_> {
    fn default() -> Self {
        Self { fuel: limits::FUEL, chance: None, events: None, pauses: false, lines: None }
    }
}

/// What kind of code is running, as far as asking a player goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Running {
    /// A turn that has not had an answer yet.
    NewTurn,
    Turn,
    /// `init`, `end`, `score` or `look`.
    Aside,
}

pub(crate) struct Host<'a, 'e> {
    pub game: &'a BoardGame,
    pub env: &'a mut Env<'e>,
    seed: u64,
    /// How many marks were open when the script began. Any more are `suppose`s.
    depth: usize,
    pub running: Running,
    /// Set with the fault of a pick that has no options, which is then the player's doing.
    pub dead_end: bool,
    /// What the case that has fired has printed.
    pub case: Option<String>,
    pub pauses: usize,
    pub painted: Option<Box<Painted>>,
}

impl<'a, 'e> Host<'a, 'e> {
    #[inline]
    pub fn new(game: &'a BoardGame, env: &'a mut Env<'e>, seed: u64, depth: usize) -> Self {
        Self {
            game,
            env,
            seed,
            depth,
            running: Running::Aside,
            dead_end: false,
            case: None,
            pauses: 0,
            painted: None,
        }
    }

    #[inline]
    pub fn is_supposing(&self, heap: &Heap) -> bool {
        heap.depth() > self.depth
    }

    pub fn forbid_supposing(&self, heap: &Heap, what: &str) -> Result<()> {
        if self.is_supposing(heap) {
            Err(Fault::script(format!("a `suppose` cannot {what}")))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn is_speaking(&self, heap: &Heap) -> bool {
        (self.env.events.is_some() || self.case.is_some()) && !self.is_supposing(heap)
    }

    #[inline]
    pub fn emit(&mut self, heap: &mut Heap, event: impl FnOnce(&Heap) -> Event) -> Result<()> {
        let supposing = self.is_supposing(heap);
        let Some(events) = self.env.events.as_deref_mut().filter(|_| !supposing) else { return Ok(()) };
        match (event(heap), events.last_mut()) {
            (Event::Drew, Some(Event::Drew)) => {}
            (Event::Revealed(more), Some(Event::Revealed(viewers))) => viewers.0 |= more.0,
            (event, _) => events.push(event),
        }
        if events.len() > limits::EVENTS {
            let message = format!(
                "one move printed, showed or rolled more than the limit of {} things",
                limits::EVENTS
            );
            return Err(Fault::script(message));
        }
        Ok(())
    }

    /// Every roll, and every step of a shuffle, comes through here.
    pub fn draw(&mut self, heap: &mut Heap, bound: u64, shown: bool) -> Result<u64> {
        self.forbid_supposing(heap, "use chance")?;
        heap.pay(10)?;
        let draws = heap.global(root::DRAWS);
        state::increment(heap, root::DRAWS);
        if !shown {
            self.emit(heap, |_| Event::Drew)?;
        }
        Ok(match self.env.chance.as_deref_mut() {
            Some(chance) => chance.draw(bound, shown).min(bound - 1),
            None => chance::seeded(self.seed, draws, bound),
        })
    }
}

/// Pays for a text that players will be sent, and refuses one that is too long.
pub(crate) fn for_players(heap: &mut Heap, text: Ref) -> Result<Ref> {
    let length = heap.text_bytes(text).len();
    if length > limits::LINE {
        return Err(Fault::script(format!("this text is longer than the limit of {} bytes", limits::LINE)));
    }
    heap.pay(20 + 8 * length)?;
    Ok(text)
}
