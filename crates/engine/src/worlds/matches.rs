//! A match of a world: its inputs, its views, and its save.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;

use clix_vm::{Machine, Named};
use siphasher::sip128::{Hasher128, SipHasher13};

use super::WorldGame;
use super::dealer::Dealer;
use super::deeds::{Stop, Tried, refused, require};
use super::host::Host;
use super::runner::{Exhausted, Mode, Runner};
use super::stirs::Stirs;
use super::turns::is_gesture;
use crate::view::Outcome;
use crate::{Applied, Input, Memo, Refusal, RefusalKind, SeatId, Setup, limits};

/// Inputs that are played again, to take a move back, within a small allowance.
const QUICK_UNDO: usize = 100;

/// What a run may change.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Start,
    /// Who is here.
    Seats,
    Within,
}

fn is_act(input: &Input) -> bool {
    match input {
        Input::Move { text, .. } => !is_gesture(text),
        // What has been paid for cannot be taken back.
        Input::Settled { failure, .. } => failure.is_none(),
        other => matches!(other, Input::Resign { .. } | Input::Timeout { .. }),
    }
}

/// The inputs that have not been taken back. A name that was given meanwhile stays.
pub(super) fn lasting(inputs: &[Input]) -> Vec<&Input> {
    let mut lasting: Vec<&Input> = Vec::new();
    for input in inputs {
        let Input::Undo { .. } = input else {
            lasting.push(input);
            continue;
        };
        let last = lasting.iter().rposition(|input| is_act(input)).unwrap_or(lasting.len());
        let is_its_own = |input: &&&Input| {
            matches!(input, Input::Exhausted { start: false, .. } | Input::Move { .. }) && !is_act(input)
        };
        let first = last - lasting[..last].iter().rev().take_while(is_its_own).count();
        let names =
            Vec::from_iter(lasting.drain(first..).filter(|input| matches!(input, Input::Join { .. })));
        lasting.extend(names);
    }
    lasting
}

#[derive(Clone, Debug)]
pub struct WorldMatch {
    game: Arc<WorldGame>,
    pub(super) setup: Setup,
    machine: Machine,
    /// What the inputs follow, unless that is the start.
    saved: Option<Arc<[u8]>>,
    pub(super) inputs: Vec<Input>,
    /// What the log says of the next input's handlers.
    imposed: Exhausted,
    seats: usize,
    pub(super) dealer: Option<Box<Dealer>>,
    /// `None` until a host shows it.
    pub(super) stirs: Option<Box<Stirs>>,
    // These four are in the heap too.
    pub(super) waiting: Vec<SeatId>,
    turn: u32,
    present: Vec<SeatId>,
    result: Option<Outcome>,
    /// The lines that have run, in a traced game.
    lines: BTreeSet<u32>,
}

impl Runner<'_> {
    fn take(&mut self, input: &Input, seat: Option<SeatId>) -> Tried {
        require(!self.stage().is_over(), || "The game is over.".into())?;
        let has_turns = self.host.game.has_turns();
        match (input, seat) {
            (Input::Tick { count }, _) => {
                let limit = limits::TICKS_AT_ONCE;
                require(*count <= limit, || format!("A world advances by {limit} ticks at most at a time."))?;
                return Ok(self.tick((*count).into())?);
            }
            (Input::Move { text, .. }, Some(seat)) => self.play(seat, text)?,
            (Input::Controls { stick, held, .. }, Some(seat)) => {
                return self.stage().control(seat, *stick, held);
            }
            (Input::Bot { plays, .. }, Some(seat)) if !has_turns => self.hand_over(seat, *plays)?,
            (Input::Resign { .. }, Some(seat)) if has_turns => self.withdraw(seat, "resigned")?,
            (Input::Timeout { .. }, Some(seat)) if has_turns => self.withdraw(seat, "ran out of time")?,
            (Input::Leave { .. }, _) if has_turns => {
                return refused("In a game of turns, a player leaves by resigning.");
            }
            (Input::Join { name, square, profile, .. }, Some(seat)) => {
                self.join(seat, name.as_deref(), *square, profile.as_deref())?
            }
            (Input::Settled { failure, .. }, Some(seat)) => self.conclude(seat, failure.as_deref())?,
            (Input::Resign { .. }, Some(seat)) => self.resign(seat)?,
            (Input::Leave { .. } | Input::Timeout { .. }, Some(seat)) => self.leave(seat)?,
            _ => return refused("There is no move to take back."),
        }
        Ok(self.settle()?)
    }
}

impl WorldMatch {
    pub(crate) fn empty(game: Arc<WorldGame>, setup: Setup) -> Result<Self, Refusal> {
        let (seats, machine) =
            (game.seat_count(setup.players)? as usize, Machine::new(game.script.program.image.clone()));
        let (saved, inputs, imposed, turn, present, result, lines, dealer, waiting, stirs) =
            Default::default();
        Ok(Self {
            game,
            setup,
            machine,
            saved,
            inputs,
            imposed,
            seats,
            turn,
            present,
            result,
            lines,
            dealer,
            waiting,
            stirs,
        })
    }

    /// Nobody is in it yet. A fault outside a handler refuses the start.
    pub fn open(game: Arc<WorldGame>, setup: Setup, fuel: u64) -> Result<(Self, Applied), Refusal> {
        let mut played = Self::empty(game, setup)?;
        let applied = played.begin(fuel)?;
        Ok((played, applied))
    }

    pub(super) fn begin(&mut self, fuel: u64) -> Result<Applied, Refusal> {
        self.run(Mode::Live, fuel, Scope::Start, |runner| Ok(runner.begin()?))
    }

    /// An input that this release refuses is passed over, so that a world outlives a change in the engine.
    pub fn replay(
        game: Arc<WorldGame>,
        setup: Setup,
        saved: Option<&[u8]>,
        inputs: &[Input],
    ) -> Result<Self, Refusal> {
        let mut played = Self::empty(game, setup)?;
        let all = Vec::from_iter(inputs.iter().flat_map(Input::parts).cloned());
        let mut inputs = lasting(&all).into_iter().peekable();
        match saved {
            Some(saved) => played.restore(saved)?,
            None => {
                while let Some(input) =
                    inputs.next_if(|input| matches!(input, Input::Exhausted { start: true, .. }))
                {
                    played.take(input, Mode::Replay, u64::MAX)?;
                }
                played.run(Mode::Replay, u64::MAX, Scope::Start, |runner| Ok(runner.begin()?))?;
            }
        }
        inputs.for_each(|input| _ = played.take(input, Mode::Replay, u64::MAX));
        played.inputs = all;
        Ok(played)
    }

    /// The place, among the inputs that last, of the move that a seat may take back.
    pub(super) fn undoable(&self, seat: SeatId) -> Option<usize> {
        (self.game.settings.undo && self.game.has_turns() && self.result.is_none()).then_some(())?;
        let inputs = lasting(&self.inputs);
        let last = inputs.iter().rposition(|input| is_act(input))?;
        matches!(inputs[last], Input::Move { seat: own, .. } if *own == self.seats()[seat.index()])
            .then_some(last)
    }

    /// Plays the match again without its last move.
    fn undo(&mut self, input: &Input, fuel: u64) -> Result<Applied, Refusal> {
        if fuel < limits::FUEL && self.inputs.len() > QUICK_UNDO {
            return Err(Refusal { kind: RefusalKind::OutOfFuel, ..Refusal::illegal("That takes a while.") });
        }
        let inputs = [&self.inputs[..], std::slice::from_ref(input)].concat();
        let earlier = Self::replay(self.game.clone(), self.setup.clone(), self.saved(), &inputs)?;
        let later = self.memos();
        *self = Self { lines: std::mem::take(&mut self.lines), ..earlier };
        // The records go back too.
        let mut memos = self.memos();
        let is_new = |memo: &&Memo| !memos.iter().any(|old| (old.user, &old.key) == (memo.user, &memo.key));
        let removed =
            Vec::from_iter(later.iter().filter(is_new).map(|memo| Memo { json: None, ..memo.clone() }));
        memos.retain(|memo| !later.contains(memo));
        Ok(Applied { memos: [memos, removed].concat(), ..Applied::default() })
    }

    /// A seat's record, as a JSON object.
    pub fn record(&mut self, seat: SeatId) -> serde_json::Value {
        let memos =
            self.study(|runner| runner.stage().player(seat).map(|player| runner.stage().memos(player)));
        let entry = |memo: Memo| Some((memo.key, serde_json::from_str(&memo.json?).ok()?));
        serde_json::Value::Object(memos.into_iter().flatten().filter_map(entry).collect())
    }

    /// The records of all the users who are here.
    fn memos(&mut self) -> Vec<Memo> {
        self.study(|runner| {
            let stage = runner.stage();
            stage
                .present()
                .into_iter()
                .flat_map(|player| stage.memos(player))
                .filter(|memo| memo.user != 0)
                .collect()
        })
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), Refusal> {
        let named = super::saves::read(saved)?;
        self.saved = Some(saved.into());
        let restore = |runner: &mut Runner<'_>| {
            let script = &runner.host.game.script;
            runner.machine.call(&script.program, &mut runner.host, script.outline.prepare, &[])?;
            runner.stage().world.begin()?;
            Ok(named.restore(&mut runner.machine.heap, &script.program)?)
        };
        self.run(Mode::Replay, u64::MAX, Scope::Start, restore).map(drop)
    }

    /// All of it or nothing. With less than [`limits::FUEL`], running out refuses it, to be tried again with more.
    fn run(
        &mut self,
        mode: Mode,
        fuel: u64,
        scope: Scope,
        work: impl FnOnce(&mut Runner<'_>) -> Tried,
    ) -> Result<Applied, Refusal> {
        let is_start = scope == Scope::Start;
        // Handlers have allowances of their own, so only the statements of a start need this one.
        let whole = if is_start && mode == Mode::Live { limits::REPLAY_FUEL } else { u64::MAX };
        self.machine.heap.refuel(if fuel < limits::FUEL { fuel } else { whole });
        let (mut host, known) = (Host::new(&self.game, &self.setup), std::mem::take(&mut self.imposed));
        host.dealer = self.dealer.as_deref_mut();
        let mut runner = Runner::new(&mut self.machine, host, mode, known);
        let outcome = runner.machine.heap.mark().map_err(Stop::from).and_then(|()| work(&mut runner));
        self.lines.append(&mut runner.host.lines);
        if let Err(stop) = outcome {
            runner.machine.heap.unwind(0);
            return Err(match (stop, runner.faults.into_iter().next()) {
                (Stop::Fault(fault), _) => self.game.refusal_for(&fault),
                (Stop::Refused(_), Some(fault)) => Refusal { kind: RefusalKind::Fault, ..fault },
                (Stop::Refused(reason), None) => Refusal::illegal(reason),
            });
        }
        if let Some(stirs) = &mut self.stirs {
            stirs.is_scripted |= runner.is_scripted;
            let cues = std::mem::take(&mut runner.host.cues);
            stirs.note(&runner.stage().world, &self.game.script.program.layouts, cues);
        }
        runner.machine.heap.commit();
        let stage = runner.stage();
        (self.turn, self.result) = (stage.world.get(stage.world.realm().turn()) as u32, stage.result());
        if scope != Scope::Within || self.game.has_turns() || self.result.is_some() {
            self.waiting = stage.waiting();
            self.present = stage.seated().map(|(seat, _)| seat).collect();
            self.present.sort_unstable();
        }
        self.inputs.extend(runner.exhausted.iter().map(|(&run, &rest)| Input::Exhausted {
            run,
            rest,
            start: is_start,
        }));
        Ok(Applied {
            said: runner.host.said,
            memos: runner.host.memos,
            deals: runner.host.deals,
            faults: runner.faults,
            ..Applied::default()
        })
    }

    pub fn apply_within(&mut self, input: &Input, fuel: u64) -> Result<Applied, Refusal> {
        self.take(input, Mode::Live, fuel)
    }

    /// Takes an input that has succeeded in another copy of the match, and keeps no log.
    pub fn follow(&mut self, input: &Input) -> Result<(), Refusal> {
        self.take(input, Mode::Replay, u64::MAX).map(|_| self.inputs.clear())
    }

    fn take(&mut self, input: &Input, mode: Mode, fuel: u64) -> Result<Applied, Refusal> {
        if let Input::Exhausted { run, rest, .. } = *input {
            self.imposed.insert(run, rest);
            return Ok(Applied::default());
        }
        let seat = input
            .seat()
            .map(|name| self.seat(name).ok_or_else(|| crate::matches::no_such_seat(self.seats(), name)));
        let seat = seat.transpose()?;
        if matches!(input, Input::Undo { .. }) && seat.and_then(|seat| self.undoable(seat)).is_some() {
            return self.undo(input, fuel);
        }
        let is_within = matches!(input, Input::Move { .. } | Input::Tick { .. } | Input::Controls { .. });
        let applied =
            self.run(mode, fuel, if is_within { Scope::Within } else { Scope::Seats }, |runner| {
                runner.take(input, seat)
            })?;
        self.inputs.push(input.clone());
        Ok(applied)
    }

    /// For work that leaves the state as it was. No object moves meanwhile.
    pub(super) fn study<T>(&mut self, work: impl FnOnce(&mut Runner<'_>) -> T) -> T {
        let plan = self.machine.heap.hold_still();
        self.machine.heap.refuel(u64::MAX);
        let host = Host::new(&self.game, &self.setup);
        let mut runner = Runner::new(&mut self.machine, host, Mode::Trial, Exhausted::new());
        let found = work(&mut runner);
        self.lines.append(&mut runner.host.lines);
        self.machine.heap.release(plan);
        found
    }

    pub fn game(&self) -> &Arc<WorldGame> {
        &self.game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn seats(&self) -> &[String] {
        &self.game.seats[..self.seats]
    }

    pub fn seat(&self, name: &str) -> Option<SeatId> {
        let index = name.strip_prefix('p')?.parse::<u16>().ok()?.checked_sub(1)?;
        self.seats().get(usize::from(index)).is_some_and(|own| own == name).then_some(SeatId(index))
    }

    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The seats whose players are here.
    pub fn present(&self) -> &[SeatId] {
        &self.present
    }

    pub fn waiting(&self) -> Vec<SeatId> {
        self.waiting.clone()
    }

    pub fn result(&self) -> Option<Outcome> {
        self.result.clone()
    }

    pub fn lines(&self) -> &BTreeSet<u32> {
        &self.lines
    }

    /// By the names of variables and fields, so that any later release can take it up.
    pub fn save(&self) -> Vec<u8> {
        super::saves::write(&Named::of(&self.machine.heap, &self.game.script.program.types))
    }

    /// The save that the inputs follow.
    pub fn saved(&self) -> Option<&[u8]> {
        self.saved.as_deref()
    }

    pub(crate) fn heap(&self) -> &clix_vm::Heap {
        &self.machine.heap
    }

    /// The words of its heap.
    pub fn size(&self) -> usize {
        self.machine.heap.words().len()
    }

    /// The same state, to be saved elsewhere.
    pub fn snapshot(&mut self) -> Self {
        let (inputs, stirs) = (std::mem::take(&mut self.inputs), self.stirs.take());
        let copy = self.clone();
        (self.inputs, self.stirs) = (inputs, stirs);
        copy
    }

    /// Drops so many of the first inputs, given the save that they led to.
    pub fn cut(&mut self, saved: Arc<[u8]>, count: usize) {
        self.saved = Some(saved);
        self.inputs.drain(..count);
    }

    pub fn hash(&self) -> String {
        let mut hasher = SipHasher13::new_with_keys(self.setup.seed, 0);
        hasher.write(&self.save());
        format!("{:032x}", hasher.finish128().as_u128())
    }
}
