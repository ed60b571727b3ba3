//! A board game's match: a position, with inputs as text, take-backs and views.

use std::sync::Arc;

use clix_vm::Machine;

use crate::transcript::Transcript;
use crate::view::{self, Ask, Outcome, Step, View};
use crate::{BoardGame, Env, Event, Input, Position, Refusal, Rng, SeatId, Setup, Viewers, limits};

/// A position, with what has been shown on the way to it.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub position: Position,
    pub transcript: Transcript,
    /// The viewers who have missed something that a variable may now hold: a draw, or another's pick.
    pub unaware: Viewers,
}

/// The choices that a seat may still take back, and where they began.
#[derive(Clone, Debug)]
pub(crate) struct TakeBack {
    pub start: Table,
    pub seat: SeatId,
    pub moves: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct BoardMatch {
    pub(crate) setup: Setup,
    pub(crate) inputs: Vec<Input>,
    pub(crate) table: Table,
    pub(crate) take_back: Option<Box<TakeBack>>,
}

/// What an input made known, besides the new views.
#[derive(Clone, Debug, Default)]
pub struct Applied {
    /// The lines that were printed to everyone.
    pub said: Vec<String>,
    pub pauses: Vec<Pause>,
    /// Whose turns it finished.
    pub finished: Vec<SeatId>,
    /// Of a world's handlers, each of which was undone.
    pub faults: Vec<Refusal>,
    /// In the order in which they were made.
    pub memos: Vec<crate::Memo>,
    pub deals: Vec<crate::Deal>,
}

/// A moment in the middle of an input, which players are to watch for a while.
#[derive(Clone, Debug)]
pub struct Pause {
    seconds: f64,
    table: Table,
}

impl Pause {
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn view(&self, seat: Option<SeatId>) -> View {
        View { waiting: Vec::new(), ask: None, ..view::build(&self.table, seat) }
    }
}

impl Table {
    fn absorb(&mut self, events: Vec<Event>) -> Applied {
        let mut applied = Applied::default();
        for event in events {
            self.transcript.note(&event);
            match event {
                Event::Said(text) => applied.said.push(text),
                Event::Finished(seat) => applied.finished.push(seat),
                Event::Drew => self.unaware = Viewers::ALL,
                Event::Paused { seconds, heap } => {
                    let position =
                        Position { machine: Machine::new(*heap), game: self.position.game.clone(), seed: 0 };
                    let table = Self { position, transcript: self.transcript.clone(), unaware: self.unaware };
                    applied.pauses.push(Pause { seconds, table });
                }
                _ => {}
            }
        }
        applied
    }

    /// Plays a move, and also gives the table as it was if the seat may take the move back.
    fn play(
        &mut self,
        seat: SeatId,
        text: &str,
        fuel: u64,
        pauses: bool,
    ) -> Result<(Applied, Option<Self>), Refusal> {
        let answer = self.position.understand(seat, text)?;
        let (before, mut events) = (self.position.clone(), Vec::new());
        self.position.choose(
            seat,
            answer,
            &mut Env { fuel, events: Some(&mut events), pauses, ..Env::default() },
        )?;
        let goes_on = self.position.turn() == before.turn() && !self.position.is_over();
        let start = (goes_on && !self.has_learnt(seat, &before, &events)).then(|| Self {
            position: before.clone(),
            transcript: self.transcript.clone(),
            unaware: self.unaware,
        });
        let applied = self.absorb(events);
        if !self.transcript.mark(&before, &self.position)
            && (!goes_on || !self.position.waiting().has(Some(seat)))
        {
            self.unaware.0 |= !Viewers::of(Some(seat)).0;
        }
        Ok((applied, start))
    }

    /// Whether an input may have shown a seat something random or hidden.
    ///
    /// What a script does with a secret cannot be followed. So once there is anything that the seat
    /// has not seen, a printed line or a new or changed piece counts as telling it.
    fn has_learnt(&self, seat: SeatId, before: &Position, events: &[Event]) -> bool {
        let in_the_dark = self.unaware.has(Some(seat)) || before.veiled().has(Some(seat));
        let tells = |event: &Event| match event {
            Event::Drew | Event::Rolled { .. } | Event::Told(..) => true,
            Event::Revealed(viewers) => !viewers.is_empty(),
            Event::Said(_) | Event::Shown { .. } => in_the_dark,
            Event::Paused { .. } | Event::Finished(_) => false,
        };
        // A sum does not change when pieces only move.
        let public = |position: &Position| {
            let mut cells = Vec::new();
            position.sight(None, &mut cells);
            cells.iter().fold(0_u64, |sum, cell| sum.wrapping_add(cell.pieces).wrapping_add(cell.ground))
        };
        events.iter().any(tells) || in_the_dark && public(before) != public(&self.position)
    }
}

impl BoardMatch {
    pub fn start(game: Arc<BoardGame>, setup: Setup) -> Result<Self, Refusal> {
        Self::open(game, setup, limits::FUEL).map(|(started, _)| started)
    }

    /// Starts a match, and gives what was printed before its first question.
    pub fn open(game: Arc<BoardGame>, setup: Setup, fuel: u64) -> Result<(Self, Applied), Refusal> {
        let mut events = Vec::new();
        let position =
            Position::start(game, &setup, &mut Env { fuel, events: Some(&mut events), ..Env::default() })?;
        let mut table = Table {
            transcript: Transcript::new(position.seats().len()),
            position,
            unaware: Viewers::default(),
        };
        let applied = table.absorb(events);
        Ok((Self { setup, inputs: Vec::new(), table, take_back: None }, applied))
    }

    /// The match that these inputs, which have all succeeded before, lead to.
    pub fn replay(game: Arc<BoardGame>, setup: Setup, inputs: &[Input]) -> Result<Self, Refusal> {
        let (mut replayed, _) = Self::open(game, setup, limits::REPLAY_FUEL)?;
        inputs.iter().try_for_each(|input| replayed.repeat(input).map(drop))?;
        Ok(replayed)
    }

    pub(crate) fn repeat(&mut self, input: &Input) -> Result<Applied, Refusal> {
        self.take(input, limits::REPLAY_FUEL, false)
    }

    /// The one way in which a match changes. A refusal changes nothing.
    pub fn apply(&mut self, input: &Input) -> Result<Applied, Refusal> {
        self.apply_within(input, limits::FUEL)
    }

    pub fn apply_within(&mut self, input: &Input, fuel: u64) -> Result<Applied, Refusal> {
        self.take(input, fuel, true)
    }

    fn take(&mut self, input: &Input, fuel: u64, pauses: bool) -> Result<Applied, Refusal> {
        let no_world = || Refusal::illegal("Nothing ticks in a board game, and nobody joins or leaves.");
        let name = input.seat().ok_or_else(no_world)?;
        let seat = self.seat(name).ok_or_else(|| crate::matches::no_such_seat(self.seats(), name))?;
        let applied = match input {
            Input::Move { text, .. } => self.play(seat, text, fuel, pauses),
            Input::Undo { .. } => self.undo(seat, fuel),
            Input::Resign { .. } => self.withdraw(seat, "resigned", fuel),
            Input::Timeout { .. } => self.withdraw(seat, "ran out of time", fuel),
            _ => Err(no_world()),
        }?;
        self.inputs.push(input.clone());
        Ok(applied)
    }

    fn play(&mut self, seat: SeatId, text: &str, fuel: u64, pauses: bool) -> Result<Applied, Refusal> {
        let (applied, start) = self.table.play(seat, text, fuel, pauses)?;
        let earlier = self.take_back.take().filter(|take_back| take_back.seat == seat);
        self.take_back = start.map(|start| {
            let mut take_back =
                earlier.unwrap_or_else(|| Box::new(TakeBack { start, seat, moves: Vec::new() }));
            take_back.moves.push(text.to_owned());
            take_back
        });
        Ok(applied)
    }

    fn undo(&mut self, seat: SeatId, fuel: u64) -> Result<Applied, Refusal> {
        let Some(take_back) = self.take_back.as_mut().filter(|take_back| take_back.seat == seat) else {
            return Err(Refusal::illegal(
                "There is no choice to take back: that ends with the turn, when something random or hidden is \
                 revealed, and when another seat acts.",
            ));
        };
        let mut table = take_back.start.clone();
        for text in &take_back.moves[..take_back.moves.len() - 1] {
            table.play(seat, text, fuel, false)?;
        }
        take_back.moves.pop();
        self.take_back.take_if(|take_back| take_back.moves.is_empty());
        self.table = table;
        Ok(Applied::default())
    }

    fn withdraw(&mut self, seat: SeatId, how: &str, fuel: u64) -> Result<Applied, Refusal> {
        let mut events = Vec::new();
        self.table.position.withdraw(
            seat,
            how,
            &mut Env { fuel, events: Some(&mut events), ..Env::default() },
        )?;
        self.take_back = None;
        Ok(self.table.absorb(events))
    }

    pub fn game(&self) -> &Arc<BoardGame> {
        &self.table.position.game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The true state, secrets and all.
    pub fn position(&self) -> &Position {
        &self.table.position
    }

    pub fn seats(&self) -> &[String] {
        self.position().seats()
    }

    pub fn seat(&self, name: &str) -> Option<SeatId> {
        self.seats().iter().position(|seat| seat == name).map(|index| SeatId(index as u16))
    }

    pub fn turn(&self) -> u32 {
        self.position().turn()
    }

    pub fn waiting(&self) -> Vec<SeatId> {
        self.position().waiting().seats().collect()
    }

    pub fn ask(&self, seat: SeatId) -> Option<Ask> {
        let undo = self.take_back.as_ref().is_some_and(|take_back| take_back.seat == seat);
        self.position().ask(seat).map(|ask| Ask { undo, ..ask })
    }

    pub fn result(&self) -> Option<Outcome> {
        self.position().result()
    }

    /// What a seat sees, or a spectator for `None`.
    pub fn view(&self, seat: Option<SeatId>) -> View {
        View { ask: seat.and_then(|seat| self.ask(seat)), ..view::build(&self.table, seat) }
    }

    /// The same as [`Self::view`], given a current view of anyone's. With no secrets, all see the same boards.
    pub fn view_beside(&self, other: &View, seat: Option<SeatId>) -> View {
        if !self.position().veiled().is_empty() {
            return self.view(seat);
        }
        View {
            ask: seat.and_then(|seat| self.ask(seat)),
            ..view::around(other.boards.clone(), &self.table, seat)
        }
    }

    /// A fault in the lines of `look`, which a view passes over in silence.
    pub fn look_fault(&self) -> Option<Refusal> {
        view::look_fault(self.position(), None)
    }

    /// A view from a little way into a match, as a picture of the game.
    pub fn preview(game: &Arc<BoardGame>) -> Option<View> {
        let mut env = Env { fuel: 20 * limits::QUICK_FUEL, ..Env::default() };
        let mut table = Self::open(game.clone(), Setup::default(), env.fuel).ok()?.0.table;
        let (mut rng, mut next) = (Rng::new(3), table.position.clone());
        env.fuel = limits::QUICK_FUEL;
        for _ in 0..(table.position.tiles().count() / 2).min(24) {
            if next.choose_at_random(&mut rng, &mut env).is_err() || next.is_over() {
                break;
            }
            table.position.clone_from(&next);
        }
        // Where most is hidden from spectators, a player's view makes the better picture.
        let seat =
            (!table.position.veiled().is_empty() && !table.position.seats().is_empty()).then_some(SeatId(0));
        let boards = view::build(&table, seat).boards;
        Some(View { boards, log: Vec::new(), ..view::build(&table, None) })
    }

    /// What a viewer saw of each finished turn.
    pub fn history(&self, seat: Option<SeatId>) -> Vec<Step> {
        view::history::of(self, seat).unwrap_or_default()
    }

    /// The view as it was once that many turns were finished.
    pub fn view_at(&self, seat: Option<SeatId>, turn: u32) -> Option<View> {
        let (mut past, _) = Self::open(self.game().clone(), self.setup.clone(), limits::REPLAY_FUEL).ok()?;
        let mut inputs = self.inputs.iter();
        while past.turn() < turn {
            past.repeat(inputs.next()?).ok()?;
        }
        Some(view::build(&past.table, seat))
    }
}
