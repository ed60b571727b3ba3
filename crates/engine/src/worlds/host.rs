//! What a script's built-ins, and the engine's own rules, have to work with.

use std::collections::BTreeSet;
use std::io::{self, Write};

use clix_vm::{Fault, Heap, Result, Slot};
use clix_world::live::World;

use super::WorldGame;
use super::dealer::Dealer;
use super::shows::Cue;
use crate::{Deal, Memo, Setup, chance};

/// The bits of a float's fraction, with the one that is implied.
const PRECISION: u64 = 1 << f64::MANTISSA_DIGITS;

/// All but the heap.
pub(crate) struct Host<'a> {
    pub game: &'a WorldGame,
    pub setup: &'a Setup,
    /// Where a program that runs by itself prints. It raises no events.
    pub console: Option<&'a mut dyn Write>,
    /// Why that output stopped, and the program with it.
    pub broken: Option<io::Error>,
    /// The lines that were printed to everyone.
    pub said: Vec<String>,
    pub memos: Vec<Memo>,
    pub deals: Vec<Deal>,
    pub(super) cues: Vec<Cue>,
    /// What the running handler gave `&refuse`.
    pub refusal: Option<String>,
    pub has_drawn: bool,
    /// While a bot goes over what its seat saw.
    pub(super) dealer: Option<&'a mut Dealer>,
    /// The lines that ran, in a traced game.
    pub lines: BTreeSet<u32>,
}

pub(crate) struct Stage<'s, 'a> {
    pub world: World<'s>,
    pub game: &'a WorldGame,
    pub host: &'s mut Host<'a>,
}

impl<'a> Host<'a> {
    pub fn new(game: &'a WorldGame, setup: &'a Setup) -> Self {
        let (console, broken, said, memos, deals, cues, refusal, has_drawn, dealer, lines) =
            Default::default();
        Self { game, setup, console, broken, said, memos, deals, cues, refusal, has_drawn, dealer, lines }
    }

    #[inline]
    pub fn on<'s>(&'s mut self, heap: &'s mut Heap) -> Stage<'s, 'a> {
        Stage { world: World { heap, roster: &self.game.roster }, game: self.game, host: self }
    }
}

pub(super) fn draw(world: &mut World<'_>, seed: u64, bound: Slot) -> Result<Slot> {
    if bound as i64 <= 0 {
        return Err(Fault::script(format!("no whole number is from 0 up to, and without, {}", bound as i64)));
    }
    world.heap.pay(10)?;
    let draws = world.get(world.realm().draws());
    world.set(world.realm().draws(), draws + 1);
    Ok(chance::seeded(seed, draws as u64, bound))
}

impl Stage<'_, '_> {
    pub(super) fn below(&mut self, bound: Slot) -> Result<Slot> {
        self.note_chance();
        draw(&mut self.world, self.host.setup.seed, bound)
    }

    pub(super) fn fraction(&mut self) -> Result<f64> {
        Ok(self.below(PRECISION)? as f64 / PRECISION as f64)
    }

    pub(super) fn any_of<T: Copy>(&mut self, items: &[T]) -> Result<Option<T>> {
        if items.len() < 2 {
            Ok(items.first().copied())
        } else {
            Ok(Some(items[self.below(items.len() as Slot)? as usize]))
        }
    }

    pub(super) fn shuffle(&mut self, sequence: Slot) -> Result<()> {
        if self.shuffle_array_of_cards(sequence)? {
            return Ok(());
        }
        let (roster, seed) = (self.world.roster, self.host.setup.seed);
        self.note_chance();
        self.world
            .heap
            .shuffle(&roster.types, sequence, |heap, bound| draw(&mut World { heap, roster }, seed, bound))
    }
}
