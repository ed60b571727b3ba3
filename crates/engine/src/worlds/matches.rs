//! A match of a world: its inputs, its views, and its save.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;

use clix_vm::{Machine, Named};
use siphasher::sip128::{Hasher128, SipHasher13};

use super::WorldGame;
use super::deeds::{Stop, Tried, refused, require};
use super::host::Host;
use super::reach::Viewpoint;
use super::runner::{Exhausted, Mode, Runner};
use super::scenes::Painter;
use crate::view::{Ask, Outcome, Scene, View};
use crate::{Applied, Input, Refusal, RefusalKind, SeatId, Setup, limits};

/// The first byte of a save. The rest is a [`Named`] heap, in postcard's encoding.
const FORMAT: u8 = 1;

#[derive(Clone, Debug)]
pub struct WorldMatch {
    game: Arc<WorldGame>,
    setup: Setup,
    machine: Machine,
    /// What the inputs follow, unless that is the start.
    saved: Option<Arc<[u8]>>,
    inputs: Vec<Input>,
    /// What the log says of the next input's handlers.
    imposed: Exhausted,
    seats: usize,
    // These three are in the heap too.
    turn: u32,
    present: Vec<SeatId>,
    result: Option<Outcome>,
    /// The lines that have run, in a traced game.
    lines: BTreeSet<u32>,
}

impl Runner<'_> {
    fn take(&mut self, input: &Input, seat: Option<SeatId>) -> Tried {
        require(!self.stage().is_over(), || "The game is over.".into())?;
        match (input, seat) {
            (Input::Tick { count }, _) => {
                let limit = limits::TICKS_AT_ONCE;
                require(*count <= limit, || format!("A world advances by {limit} ticks at most at a time."))?;
                return Ok(self.tick((*count).into())?);
            }
            (Input::Move { text, .. }, Some(seat)) => {
                let mut stage = self.stage();
                let player = stage.present_at(seat)?;
                stage.world.count(stage.world.realm().turn(), 1);
                stage.understand(*player, text)?.map_or(Ok(()), |deed| self.carry_out(deed))?;
            }
            (Input::Join { name, square, .. }, Some(seat)) => self.join(seat, name.as_deref(), *square)?,
            (Input::Resign { .. }, Some(seat)) => self.resign(seat)?,
            (Input::Leave { .. } | Input::Timeout { .. }, Some(seat)) => self.leave(seat)?,
            _ => return refused("Nothing can be taken back in a world."),
        }
        Ok(self.settle()?)
    }
}

impl WorldMatch {
    fn empty(game: Arc<WorldGame>, setup: Setup) -> Result<Self, Refusal> {
        let (seats, machine) =
            (game.seat_count(setup.players)? as usize, Machine::new(game.script.program.image.clone()));
        let (saved, inputs, imposed, turn, present, result, lines) = Default::default();
        Ok(Self { game, setup, machine, saved, inputs, imposed, seats, turn, present, result, lines })
    }

    /// Nobody is in it yet. A fault outside a handler refuses the start.
    pub fn open(game: Arc<WorldGame>, setup: Setup, fuel: u64) -> Result<(Self, Applied), Refusal> {
        let mut played = Self::empty(game, setup)?;
        let applied = played.run(Mode::Live, fuel, true, |runner| Ok(runner.begin()?))?;
        Ok((played, applied))
    }

    /// An input that this release refuses is passed over, so that a world outlives a change in the engine.
    pub fn replay(
        game: Arc<WorldGame>,
        setup: Setup,
        saved: Option<&[u8]>,
        inputs: &[Input],
    ) -> Result<Self, Refusal> {
        let mut played = Self::empty(game, setup)?;
        let mut inputs = inputs.iter().flat_map(Input::parts).peekable();
        match saved {
            Some(saved) => played.restore(saved)?,
            None => {
                while let Some(input) =
                    inputs.next_if(|input| matches!(input, Input::Exhausted { start: true, .. }))
                {
                    played.take(input, Mode::Replay, u64::MAX)?;
                }
                played.run(Mode::Replay, u64::MAX, true, |runner| Ok(runner.begin()?))?;
            }
        }
        inputs.for_each(|input| _ = played.take(input, Mode::Replay, u64::MAX));
        Ok(played)
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), Refusal> {
        let named: Named = match saved.split_first() {
            Some((&FORMAT, bytes)) => {
                postcard::from_bytes(bytes).map_err(|_| Refusal::illegal("The world's save is damaged."))?
            }
            _ => return Err(Refusal::illegal("The world was saved by a later release.")),
        };
        self.saved = Some(saved.into());
        let restore = |runner: &mut Runner<'_>| {
            let script = &runner.host.game.script;
            runner.machine.call(&script.program, &mut runner.host, script.outline.prepare, &[])?;
            runner.stage().world.begin()?;
            Ok(named.restore(&mut runner.machine.heap, &script.program)?)
        };
        self.run(Mode::Replay, u64::MAX, true, restore).map(drop)
    }

    /// All of it or nothing. With less than [`limits::FUEL`], running out refuses it, to be tried again with more.
    fn run(
        &mut self,
        mode: Mode,
        fuel: u64,
        is_start: bool,
        work: impl FnOnce(&mut Runner<'_>) -> Tried,
    ) -> Result<Applied, Refusal> {
        // Handlers have allowances of their own, so only the statements of a start need this one.
        let whole = if is_start && mode == Mode::Live { limits::REPLAY_FUEL } else { u64::MAX };
        self.machine.heap.refuel(if fuel < limits::FUEL { fuel } else { whole });
        let (host, known) = (Host::new(&self.game, &self.setup), std::mem::take(&mut self.imposed));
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
        runner.machine.heap.commit();
        let stage = runner.stage();
        (self.turn, self.result) = (stage.world.get(stage.world.realm().turn()) as u32, stage.result());
        self.present.clear();
        self.present.extend(stage.seated().map(|(seat, _)| seat));
        self.present.sort_unstable();
        self.inputs.extend(runner.exhausted.iter().map(|(&run, &rest)| Input::Exhausted {
            run,
            rest,
            start: is_start,
        }));
        Ok(Applied { said: runner.host.said, faults: runner.faults, ..Applied::default() })
    }

    pub fn apply_within(&mut self, input: &Input, fuel: u64) -> Result<Applied, Refusal> {
        self.take(input, Mode::Live, fuel)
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
        let applied = self.run(mode, fuel, false, |runner| runner.take(input, seat))?;
        self.inputs.push(input.clone());
        Ok(applied)
    }

    /// For work that leaves the state as it was. No object moves meanwhile.
    fn study<T>(&mut self, work: impl FnOnce(&mut Runner<'_>) -> T) -> T {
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
        if self.result.is_some() { Vec::new() } else { self.present.clone() }
    }

    pub fn result(&self) -> Option<Outcome> {
        self.result.clone()
    }

    pub fn lines(&self) -> &BTreeSet<u32> {
        &self.lines
    }

    /// The ticks until something is to happen by itself, if anything is.
    pub fn due(&mut self) -> Option<u32> {
        self.study(|runner| runner.stage().due()).map(|wait| wait.min(limits::TICKS_AT_ONCE.into()) as u32)
    }

    /// Whether its log or its state may hold words that were meant for one player alone.
    pub fn has_whispers(&mut self) -> bool {
        self.study(|runner| {
            let world = runner.stage().world;
            world.get(world.realm().whispered())
        })
    }

    pub fn ask(&mut self, seat: SeatId) -> Option<Ask> {
        self.result.is_none().then_some(())?;
        let legal = self.study(|runner| {
            let player = runner.stage().present_at(seat).ok()?;
            runner.legal(*player).ok()
        })?;
        Some(Ask { prompt: "Walk, or use a verb".into(), legal: Some(legal), ..Ask::default() })
    }

    /// The first step of a shortest way to a tile, or to the nearest thing of a name. `""` once there. Also
    /// says whether it is the last.
    pub fn way(&mut self, seat: SeatId, goal: &str) -> Option<(&'static str, bool)> {
        self.study(|runner| {
            let mut stage = runner.stage();
            let player = stage.present_at(seat).ok()?;
            let (from, tile) = (stage.standing(**player)?, stage.tile(*player, goal));
            let has_it = |world: &clix_world::live::World<'_>, own: &clix_world::live::Reached| {
                let mut things = own
                    .spot
                    .cell
                    .into_iter()
                    .flat_map(|cell| world.stacked(cell.top()).chain(world.stacked(cell.borders())));
                tile.map_or_else(
                    || things.any(|thing| world.answers_to(thing, goal)),
                    |tile| tile == own.spot,
                )
            };
            let (mut reached, is_found) =
                stage.world.search(from, Some(**player), [limits::LONG_SEARCH; 2], has_it).ok()?;
            let end = reached.pop().filter(|_| is_found)?;
            let step = end.first.filter(|_| end.steps > 1 || !end.is_blocked);
            Some((step.map_or("", |side| side.name()), end.steps <= 1))
        })
    }

    /// The id of the grid that a seat's handle is in, with its column and its row.
    pub fn whereabouts(&mut self, seat: SeatId) -> Option<(i32, [i32; 2])> {
        self.study(|runner| {
            let stage = runner.stage();
            let spot = stage.standing(**stage.present_at(seat).ok()?)?;
            Some((stage.world.get(spot.grid.id()), spot.at))
        })
    }

    /// The lines of a seat's view.
    pub fn log(&mut self, seat: SeatId) -> Vec<crate::view::Line> {
        self.study(|runner| {
            let stage = runner.stage();
            stage.lines(stage.present_at(seat).ok())
        })
    }

    /// A player who is away sees what a spectator does.
    pub fn view(&mut self, seat: Option<SeatId>) -> View {
        let (turn, result) = (self.turn, self.result.clone());
        let waiting = seat.filter(|seat| result.is_none() && self.present.binary_search(seat).is_ok());
        let waiting = Vec::from_iter(waiting.map(|seat| self.seats()[seat.index()].clone()));
        self.study(|runner| {
            let player = seat.and_then(|seat| runner.stage().present_at(seat).ok());
            let actions = player.filter(|_| result.is_none()).and_then(|player| runner.actions(*player).ok());
            let mut stage = runner.stage();
            let near = player.and_then(|player| stage.within_reach(*player).ok()).unwrap_or_default();
            let mut painter = Painter::new(&stage, player.map(|player| *player));
            if let Some(from) = stage.viewpoint(player.map(|player| *player)) {
                painter.paint(from, stage.world.shown(from.level, from.window));
            }
            player
                .into_iter()
                .for_each(|player| painter.add_player(player, &near, actions.clone().unwrap_or_default()));
            View {
                turn,
                result,
                waiting,
                log: stage.lines(player),
                scene: Some(Arc::new(painter.finish())),
                ..View::default()
            }
        })
    }

    /// The whole of a level, with a handle wherever players begin. The error is how many levels there are.
    pub fn level(&mut self, number: usize) -> Result<Scene, usize> {
        self.study(|runner| {
            let stage = runner.stage();
            let levels = Vec::from_iter(stage.world.each(stage.world.realm().levels()));
            let (level, mut painter) = (*levels.get(number).ok_or(levels.len())?, Painter::new(&stage, None));
            painter.paint(
                Viewpoint { level, window: stage.world.level_rect(level), spot: None },
                stage.world.shown_within(level),
            );
            painter.add_starts();
            Ok(painter.finish())
        })
    }

    /// By the names of variables and fields, so that any later release can take it up.
    pub fn save(&self) -> Vec<u8> {
        let named = Named::of(&self.machine.heap, &self.game.script.program.types);
        postcard::to_extend(&named, vec![FORMAT]).unwrap_or_default()
    }

    /// The save that the inputs follow.
    pub fn saved(&self) -> Option<&[u8]> {
        self.saved.as_deref()
    }

    /// Drops the inputs, given the save that they led to.
    pub fn cut(&mut self, saved: Arc<[u8]>) {
        self.saved = Some(saved);
        self.inputs.clear();
    }

    pub fn hash(&self) -> String {
        let mut hasher = SipHasher13::new_with_keys(self.setup.seed, 0);
        hasher.write(&self.save());
        format!("{:032x}", hasher.finish128().as_u128())
    }
}
