//! A state of a game, and the one way in which it moves on.

mod options;
mod turns;

use std::hash::Hasher;
use std::sync::Arc;

use clix_vm::{Heap, Machine};

use crate::host::{Env, Host};
use crate::state::{self, ask, global_ref, root};
use crate::view::Outcome;
use crate::{BoardGame, Refusal, RefusalKind, Rng, SeatId, Setup, Viewers, words};
use turns::Turns;

/// What a seat answers a pick with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<'a> {
    /// By its index among the options, which the buttons follow.
    Option(usize),
    Typed(&'a str),
}

/// All that decides how a game goes on, suspended turns included. Use `clone_from` to reuse memory.
#[derive(Debug)]
pub struct Position {
    pub(crate) game: Arc<BoardGame>,
    pub(crate) machine: Machine,
    pub(crate) seed: u64,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), machine: self.machine.clone(), seed: self.seed }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.game, &source.game) {
            self.game = source.game.clone();
        }
        self.machine.clone_from(&source.machine);
        self.seed = source.seed;
    }
}

impl Position {
    /// Runs `init`, and the game up to its first question.
    pub fn start(game: Arc<BoardGame>, setup: &Setup, env: &mut Env<'_>) -> Result<Self, Refusal> {
        let seats = game.seat_count(setup.players)?;
        let mut position =
            Self { machine: Machine::new(game.script.program.image.clone()), game, seed: setup.seed };
        position.transact(env, |turns| turns.begin(seats as usize))?;
        Ok(position)
    }

    /// Makes a change that either succeeds whole or leaves no trace.
    #[inline]
    fn transact(
        &mut self,
        env: &mut Env<'_>,
        change: impl FnOnce(&mut Turns<'_, '_>) -> clix_vm::Result<()>,
    ) -> Result<(), Refusal> {
        let (game, heard) = (&*self.game, env.events.as_ref().map_or(0, |events| events.len()));
        self.machine.heap.refuel(env.fuel);
        let mut turns = Turns { host: Host::new(game, env, self.seed, 1), machine: &mut self.machine };
        let outcome = turns.machine.heap.mark().and_then(|()| change(&mut turns)).and_then(|()| {
            // A script that allocates nothing itself still leaves a question behind at every pick.
            let heap = &mut turns.machine.heap;
            if heap.is_due_for_collection() {
                heap.collect(&game.script.program.layouts, &mut [])
            } else {
                Ok(())
            }
        });
        let dead_end = turns.host.dead_end;
        let Err(fault) = outcome else {
            self.machine.heap.commit();
            return Ok(());
        };
        self.machine.heap.unwind(0);
        if let Some(events) = env.events.as_deref_mut() {
            events.truncate(heard);
        }
        Err(if dead_end {
            Refusal::illegal("That choice leads to a dead end, with nothing to choose next.")
        } else {
            game.refusal_for(&fault)
        })
    }

    /// Answers what a seat is asked, and plays on to the next question. A refusal changes nothing.
    #[inline]
    pub fn choose(&mut self, seat: SeatId, answer: Answer<'_>, env: &mut Env<'_>) -> Result<(), Refusal> {
        let (owner, question) = self.question(seat).ok_or_else(|| self.not_asked(seat))?;
        let fits = match (answer, question.count(self.heap())) {
            (Answer::Option(index), Some(count)) => index < count,
            (answer, count) => matches!((answer, count), (Answer::Typed(_), None)),
        };
        if !fits {
            return Err(Refusal::illegal("That is not one of the options."));
        }
        self.transact(env, |turns| turns.answer(owner, question, answer))
    }

    /// Takes a seat out of the game. `how` follows its name in the result: "resigned".
    pub fn withdraw(&mut self, seat: SeatId, how: &str, env: &mut Env<'_>) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(self.not_asked(seat));
        }
        if Viewers(self.heap().global(root::GONE)).has(Some(seat)) {
            return Err(Refusal::illegal(format!(
                "{} has left the game already.",
                self.seats()[seat.index()]
            )));
        }
        // Leaving must always work. If the script cannot go on without the seat, the others share the win.
        match self.transact(env, |turns| turns.withdraw(seat, how, true)) {
            Err(refusal) if refusal.kind != RefusalKind::OutOfFuel || env.fuel >= crate::limits::FUEL => {
                self.transact(env, |turns| turns.withdraw(seat, how, false))
            }
            outcome => outcome,
        }
    }

    #[cold]
    pub(crate) fn not_asked(&self, seat: SeatId) -> Refusal {
        if self.is_over() {
            return Refusal::illegal("The game is over.");
        }
        let waiting = words::listed(&self.names(self.waiting()));
        Refusal::illegal(format!(
            "It is not {}'s turn: the game is waiting for {waiting}.",
            self.seats()[seat.index()]
        ))
    }

    /// Makes a choice for the first seat that waits, uniformly among those that are not dead ends, and
    /// gives the seat and the option's index. A typed line is a digit, which is given as the index.
    #[inline]
    pub fn choose_at_random(&mut self, rng: &mut Rng, env: &mut Env<'_>) -> Result<(SeatId, usize), Refusal> {
        let seat = self.waiting().seats().next().ok_or_else(|| Refusal::illegal("The game is over."))?;
        let options = self.option_count(seat);
        let mut attempt = |index: usize| {
            let answer = if options.is_some() {
                Answer::Option(index)
            } else {
                Answer::Typed(&"0123456789"[index..=index])
            };
            self.choose(seat, answer, env).map(|()| (seat, index))
        };
        let count = options.unwrap_or(10);
        let mut index = rng.below(count);
        let mut untried = Vec::new();
        for left in (0..count).rev() {
            match attempt(index) {
                Err(refusal) if refusal.kind == RefusalKind::Illegal && left > 0 => {}
                outcome => return outcome,
            }
            if untried.is_empty() {
                untried.extend((0..count).filter(|&other| other != index));
            }
            index = untried.swap_remove(rng.below(left));
        }
        Err(Refusal::illegal("There is nothing to choose."))
    }

    #[inline]
    pub(crate) fn heap(&self) -> &Heap {
        &self.machine.heap
    }

    pub fn game(&self) -> &Arc<BoardGame> {
        &self.game
    }

    /// Gives it other draws from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// How often chance has been drawn on.
    #[inline]
    pub fn draws(&self) -> u64 {
        self.heap().global(root::DRAWS)
    }

    /// The fuel that the last input left.
    pub fn fuel_left(&self) -> u64 {
        self.heap().fuel()
    }

    #[inline]
    pub fn seats(&self) -> &[String] {
        &self.game.seats[..state::seat_count(self.heap())]
    }

    pub(crate) fn names(&self, seats: Viewers) -> Vec<String> {
        seats.seats().map(|seat| self.game.seats[seat.index()].clone()).collect()
    }

    /// How many turns seats have finished.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.heap().global(root::TURN) as u32
    }

    /// The seats that are eliminated or have left.
    pub fn out(&self) -> Viewers {
        Viewers(self.heap().global(root::OUT))
    }

    /// The seats that may act.
    #[inline]
    pub fn waiting(&self) -> Viewers {
        Viewers(
            self.questions()
                .fold(0, |seats, (_, question)| seats | 1 << self.heap().get(question.0, ask::SEAT)),
        )
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.heap().global(root::OVER) != 0
    }

    /// None for a draw, and while the game goes on.
    #[inline]
    pub fn winners(&self) -> Viewers {
        Viewers(self.heap().global(root::WINNERS))
    }

    pub fn result(&self) -> Option<Outcome> {
        self.is_over().then(|| {
            let winners = self.names(self.winners());
            let message =
                global_ref(self.heap(), root::MESSAGE).some().map(|text| self.heap().text(text).to_owned());
            Outcome { message: message.unwrap_or_else(|| turns::verdict(&winners)), winners }
        })
    }

    pub(crate) fn digest(&self, hasher: &mut impl Hasher) {
        hasher.write_u64(self.seed);
        self.heap().digest(&self.game.script.program.layouts, hasher);
    }
}
