//! Pages that run an open game for themselves: each gets its state once, and then its inputs.

use std::collections::VecDeque;

use clix_engine::{Input, Match, Package, Replay};

use super::{Room, ViewerId};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::ServerMessage;

#[derive(Default)]
pub struct Mirrors {
    /// `None` while there is nobody to send them to.
    unsent: Option<Vec<Input>>,
    /// Controls that wait for their ticks, the soonest first.
    early: VecDeque<(i64, Input)>,
}

impl Mirrors {
    pub fn note(&mut self, inputs: &[Input]) {
        self.unsent.iter_mut().for_each(|unsent| unsent.extend_from_slice(inputs));
    }

    /// Keeps controls for their tick, if that is soon. Otherwise they are given back, and overtake the seat's others.
    pub fn put_off(&mut self, input: Input, tick: Option<i64>, now: i64) -> Option<Input> {
        let has_room = self.early.len() < limits::EARLY_CONTROLS;
        let tick = tick.filter(|&tick| has_room && now < tick && tick <= now + limits::EARLY_TICKS);
        self.early.retain(|(own, other)| other.seat() != input.seat() || Some(*own) <= tick);
        let Some(tick) = tick else { return Some(input) };
        self.early.insert(self.early.partition_point(|(own, _)| *own <= tick), (tick, input));
        None
    }

    pub fn next_tick(&self) -> Option<i64> {
        self.early.front().map(|(tick, _)| *tick)
    }

    pub fn take_due(&mut self, by: i64) -> Option<(i64, Input)> {
        self.early.pop_front_if(|(tick, _)| *tick <= by)
    }
}

impl Room {
    /// Gives the engine's address, or why no page may run this match.
    fn check_mirror(&mut self) -> std::result::Result<String, &'static str> {
        let world = self.game.world().filter(|world| world.game().is_open());
        let world =
            world.ok_or("Only a world that says `open = true`, and has no turns, can be mirrored.")?;
        let rules = world.game().package().files.iter().filter(|(path, _)| !Package::is_asset(path));
        let bytes = 8 * world.size() + rules.map(|(_, bytes)| bytes.len()).sum::<usize>();
        match &self.site.engine {
            None => Err("This server was built without WebAssembly."),
            _ if self.listing.is_closed => Err("This game's source is closed."),
            _ if self.site.observer.get().is_some() => Err("The IDE shows what its debugger sees."),
            _ if world.has_whispers() => Err("This match holds private whispers."),
            _ if bytes > limits::MIRROR_BYTES => Err("This world is too large for a page to run."),
            Some(engine) => Ok(engine.clone()),
        }
    }

    pub fn mirror(&mut self, viewer: ViewerId) -> Result<()> {
        let engine = self.check_mirror().map_err(Failure::conflict)?;
        self.tell_mirrors();
        let Some(mut copy) = self.game.world().map(|world| world.snapshot()) else { return Ok(()) };
        copy.cut(copy.save().into(), 0);
        let replay = Replay::of(&Match::World(copy)).with_only(|path| !Package::is_asset(path)).to_json();
        self.mirrors.unsent.get_or_insert_default();
        self.add_mirror(viewer, ServerMessage::Mirror { engine, replay });
        Ok(())
    }

    pub(super) fn tell_mirrors(&mut self) {
        let Some(unsent) = self.mirrors.unsent.take_if(|unsent| !unsent.is_empty()) else { return };
        let message = match self.check_mirror() {
            Ok(_) => {
                let inputs = serde_json::to_string(&Input::packed(&unsent)).unwrap_or_default();
                ServerMessage::Inputs { inputs, tick: self.now() }
            }
            Err(reason) => ServerMessage::Unmirrored { reason: reason.into() },
        };
        self.mirrors.unsent = self.send_to_mirrors(message).then(Vec::new);
    }
}
