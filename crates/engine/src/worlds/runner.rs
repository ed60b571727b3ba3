//! Runs a game's code: its start, and the handlers of each deed, each of which is undone if it faults.

use std::collections::BTreeMap;

use clix_vm::{Exit, Fault, FaultKind, FuncId, LayoutId, Machine, Result, Slot};
use clix_world::live::int_key;

use super::deeds::{Deed, Kind, Stop, Tried, Verdict, refused};
use super::host::{Host, Stage};
use crate::{Refusal, limits};

/// What running a handler costs, besides its own work.
const CALL: u64 = 100;

/// By its number within an input, each handler that ran out of fuel, memory or depth, with whether nothing
/// was left for those after it either.
pub(super) type Exhausted = BTreeMap<u32, bool>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Live,
    /// The input has succeeded before, and only what was logged runs out.
    Replay,
    /// All is undone afterwards, and faults go untold.
    Trial,
}

/// The heap's own fuel is what the whole input may use. If that runs out, the input is refused.
pub(super) struct Runner<'a> {
    pub machine: &'a mut Machine,
    pub host: Host<'a>,
    pub mode: Mode,
    pub exhausted: Exhausted,
    pub faults: Vec<Refusal>,
    /// What handlers have left in this step: one move, one tick or the start.
    pool: u64,
    runs: u32,
    is_ticking: bool,
    /// Whether a handler of the present deed has left a trace.
    has_changed: bool,
    /// And any handler of the input.
    pub is_scripted: bool,
}

/// How a handler ended.
enum Ran {
    Gave(Slot),
    Refused(String),
    Undone,
}

impl<'a> Runner<'a> {
    pub fn new(machine: &'a mut Machine, host: Host<'a>, mode: Mode, exhausted: Exhausted) -> Self {
        let (faults, runs, is_ticking, has_changed, is_scripted) = Default::default();
        Self {
            machine,
            host,
            mode,
            exhausted,
            faults,
            pool: limits::FUEL,
            runs,
            is_ticking,
            has_changed,
            is_scripted,
        }
    }

    pub fn stage(&mut self) -> Stage<'_, 'a> {
        self.host.on(&mut self.machine.heap)
    }

    /// For code that must not fault.
    fn call(&mut self, func: FuncId) -> Result<Slot> {
        match self.machine.call(&self.host.game.script.program, &mut self.host, func, &[])? {
            Exit::Returned(value) => Ok(value),
            _ => Err(Fault::script("there is nothing to refuse outside a handler")),
        }
    }

    /// Makes the world of the files, runs the script's statements, and raises `init`.
    pub fn begin(&mut self) -> Result<()> {
        let game = self.host.game;
        self.call(game.script.outline.prepare)?;
        self.stage().world.begin()?;
        for index in (0..game.atlas.sheets.len()).filter(|&index| !game.atlas.sheets[index].is_far()) {
            self.build_sheet(index)?;
        }
        if game.has_turns() {
            self.seat_everyone()?;
            self.stage().give_hands();
        }
        self.call(game.script.outline.start)?;
        let mut stage = self.stage();
        stage.letter_grids(0)?;
        stage.queue_init(0)?;
        stage.notify(&Deed::new(Kind::Init, None, None))?;
        stage
            .present()
            .into_iter()
            .try_for_each(|player| stage.notify(&stage.about(Kind::Join, **player)))?;
        if !self.host.game.atlas.sheets[1..].is_empty() {
            self.wake_levels(true)?;
        }
        self.settle()?;
        self.stage().make_sure_of_ground()
    }

    fn maker(&self, class: Option<LayoutId>) -> Result<FuncId> {
        let maker = class.and_then(|class| self.host.game.script.outline.makers.get(&class));
        maker.copied().ok_or_else(|| Fault::script("this class is not one of the engine's"))
    }

    /// An object of a class. Once the match is under way, it is of the engine's own if the constructor faults.
    pub fn make(&mut self, class: Option<LayoutId>, base: &str, is_under_way: bool) -> Result<Slot> {
        if !is_under_way {
            return self.call(self.maker(class)?);
        }
        match self.guarded(self.maker(class)?, &[], limits::HANDLER_FUEL)? {
            Ran::Gave(object) => Ok(object),
            _ => self.call(self.maker(self.host.game.roster.engines(base).map(|family| family.first))?),
        }
    }

    /// A handler that has run out in a tick gets no more of them for a second.
    fn rests(&mut self, func: FuncId, has_run_out: bool) -> Result<bool> {
        let world = self.stage().world;
        let (resting, now) = (world.held(world.realm().resting()), world.get(world.realm().tick()));
        // It goes by its place among all handlers, which does not depend on the compiler.
        let all = self.host.game.events.iter().flat_map(|event| &event.handlers);
        let heap = &mut self.machine.heap;
        if !self.is_ticking || !has_run_out && heap.map_length(resting) == 0 {
            return Ok(false);
        }
        let key = all.take_while(|handler| handler.func != func).count() as i32;
        if has_run_out {
            heap.map_put(resting, int_key(key), int_key((now + limits::TICKS) as i32))?;
        }
        let left = heap.map_peek(resting, key).map_or(0, |until| (until as i32).wrapping_sub(now as i32));
        Ok(left > 0 || heap.map_remove(resting, int_key(key)).map(|_| false)?)
    }

    fn guarded(&mut self, func: FuncId, args: &[Slot], most: u64) -> Result<Ran> {
        if self.pool == 0 || self.rests(func, false)? {
            return Ok(Ran::Undone);
        }
        self.runs += 1;
        if let Some(&is_last) = self.exhausted.get(&self.runs) {
            self.pool = if is_last { 0 } else { self.pool };
            return self.rests(func, true).map(|_| Ran::Undone);
        }
        let own = if self.mode == Mode::Replay { limits::REPLAY_FUEL } else { most.min(self.pool) };
        let (memos, deals) = (self.host.memos.len(), self.host.deals.len());
        let (heap, said, cues) = (&mut self.machine.heap, self.host.said.len(), self.host.cues.len());
        heap.pay(CALL as usize)?;
        let (outer, depth) = (heap.fuel(), heap.depth());
        heap.mark()?;
        heap.refuel(own.min(outer));
        let ended = self.machine.call(&self.host.game.script.program, &mut self.host, func, args);
        let heap = &mut self.machine.heap;
        let used = own.min(outer) - heap.fuel();
        heap.refuel(outer - used);
        if self.mode != Mode::Replay {
            self.pool = self.pool.saturating_sub(used + CALL).max(1);
        }
        if let Ok(Exit::Returned(value)) = ended {
            self.has_changed |= heap.has_changed();
            self.is_scripted |= self.has_changed;
            heap.commit();
            return Ok(Ran::Gave(value));
        }
        heap.unwind(depth);
        self.host.said.truncate(said);
        self.host.cues.truncate(cues);
        self.host.memos.truncate(memos);
        self.host.deals.truncate(deals);
        let Err(fault) = ended else { return Ok(Ran::Refused(self.host.refusal.take().unwrap_or_default())) };
        if fault.kind == FaultKind::Fuel && outer < own {
            return Err(fault);
        }
        if matches!(fault.kind, FaultKind::Fuel | FaultKind::Memory | FaultKind::Depth) {
            self.pool -= u64::from(self.pool == 1);
            self.exhausted.insert(self.runs, self.pool == 0);
            self.rests(func, true)?;
        }
        if self.mode == Mode::Live && self.faults.len() < limits::FAULTS {
            self.faults.push(self.host.game.refusal_for(&fault));
        }
        Ok(Ran::Undone)
    }

    /// Gives the deed as the handlers have left it, with their verdict unless it failed.
    pub fn dispatch(&mut self, deed: Deed) -> Tried<(Deed, Option<Verdict>)> {
        let handlers = self.stage().matching(&deed);
        if handlers.is_empty() {
            return Ok((deed, Some(Verdict::Unheard)));
        }
        let mut stage = self.stage();
        let event = stage.record(&deed)?;
        stage.world.set(stage.world.realm().event(), Some(event));
        let most = if deed.kind == Kind::Init { limits::FUEL } else { limits::HANDLER_FUEL };
        let (mut verdict, mut refusal) = (Some(Verdict::Unheard), None);
        for handler in handlers {
            let world = self.stage().world;
            let event = world.held(world.realm().event()).slot();
            match self.guarded(handler.func, &[event], most)? {
                Ran::Undone => continue,
                Ran::Gave(0) => verdict = Some(Verdict::Passed),
                Ran::Gave(result) => verdict = (result as i32 > 0).then_some(Verdict::Succeeded),
                Ran::Refused(reason) => (verdict, refusal) = (None, Some(reason)),
            }
            if verdict != Some(Verdict::Passed) {
                break;
            }
        }
        let mut stage = self.stage();
        let realm = stage.world.realm();
        let deed = stage.world.get(realm.event()).map_or(deed, |event| stage.deed_of(event));
        stage.world.set(realm.event(), None);
        match refusal {
            // A move is undone whole, but a deed that the script began has only this way to tell its player.
            Some(reason) => {
                stage.remind(deed.source, &reason).map_err(Stop::from).and_then(|()| refused(reason))
            }
            None => Ok((deed, verdict)),
        }
    }

    /// Takes a deed through its handlers and its effect, and then each that follows from it at once.
    /// One that fails is refused, unless its handlers have changed something.
    pub fn carry_out(&mut self, first: Deed) -> Tried {
        let mut next = Some(first);
        self.has_changed = false;
        while let Some(deed) = next {
            let deed = self.stage().begin(deed)?;
            // The turn towards what was in the way stays, and a widget's new value does not.
            self.has_changed |= deed.kind == Kind::Collision;
            let is_undone = matches!(deed.kind, Kind::Change | Kind::Join | Kind::Answer);
            let (deed, verdict) = self.dispatch(deed)?;
            let effect = match verdict {
                Some(verdict) => self.stage().effect(deed, verdict),
                None => refused("The game does not allow that."),
            };
            next = match effect {
                Err(Stop::Refused(_))
                    if !is_undone && (self.has_changed || verdict == Some(Verdict::Succeeded)) =>
                {
                    None
                }
                effect => effect?,
            };
        }
        Ok(())
    }

    /// For a deed whose refusal is no reason to stop.
    pub fn attempt(&mut self, deed: Deed) -> Result<()> {
        if let Err(Stop::Fault(fault)) = self.carry_out(deed) { Err(fault) } else { Ok(()) }
    }

    fn drain(&mut self) -> Result<()> {
        while let Some(deed) = self.stage().next_queued() {
            if !self.stage().is_over() {
                self.attempt(deed)?;
            }
        }
        Ok(())
    }

    /// Ends a step, once all the events that it has queued have happened.
    pub fn settle(&mut self) -> Result<()> {
        self.drain()?;
        self.stage().watch_missiles()?;
        self.drain()?;
        // What is built may raise events, which may move players again.
        while {
            let world = self.stage().world;
            !world.values(world.realm().travellers()).is_empty()
        } {
            self.wake_levels(false)?;
            self.drain()?;
        }
        let layouts = &self.host.game.script.program.layouts;
        let mut world = self.stage().world;
        world.set(world.realm().asked(), 0);
        world.forget_plain_cells(layouts)?;
        self.pool = limits::FUEL;
        if self.machine.heap.is_due_for_collection() {
            // Memory that is over the limit is for the next handler that allocates to answer for.
            _ = self.machine.heap.collect(layouts, &mut []);
        }
        Ok(())
    }

    /// Only the ticks in which something is due cost anything.
    pub fn tick(&mut self, mut count: i64) -> Result<()> {
        self.is_ticking = true;
        while let Some(wait) = (count > 0).then(|| self.stage().due()).flatten().filter(|&wait| wait <= count)
        {
            count -= wait;
            self.stage().pass(wait);
            self.stage().queue_tick()?;
            self.drain()?;
            self.stage().fly()?;
            self.stage().tend_levels()?;
            self.settle()?;
        }
        self.stage().pass(count);
        Ok(())
    }

    /// Whether a deed would be allowed. Objects must be held still meanwhile.
    pub fn would_allow(&mut self, deed: Deed) -> bool {
        let depth = self.machine.heap.depth();
        self.host.has_drawn = false;
        let outcome = self.machine.heap.mark().map_err(Stop::from).and_then(|()| self.carry_out(deed));
        self.machine.heap.unwind(depth);
        // What hangs on chance is offered either way, so that a menu does not tell what will be drawn.
        !matches!(outcome, Err(Stop::Refused(_))) || self.host.has_drawn
    }
}
