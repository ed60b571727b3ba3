//! The order of play: starting turns, resuming them with answers, and running `end` between them.

use clix_compiler::tiler::Choice;
use clix_vm::{Exit, FuncId, Heap, Kind, Machine, Ref, Result, Slot};

use super::Answer;
use super::options::Question;
use crate::board_game::Actor;
use crate::builtins::{act_as, finish, seat_list};
use crate::host::{Event, Host, Running};
use crate::state::{ask, global_ref, increment, root, seat_count};
use crate::{SeatId, Viewers, words};

/// One input at work on a position.
pub(super) struct Turns<'a, 'e> {
    pub machine: &'a mut Machine,
    pub host: Host<'a, 'e>,
}

/// The message of a result that was given none.
pub(super) fn verdict(winners: &[String]) -> String {
    match winners {
        [] => "Draw".to_owned(),
        [only] => format!("{only} wins"),
        _ => format!("{} win", words::listed(winners)),
    }
}

impl Turns<'_, '_> {
    #[inline]
    fn heap(&mut self) -> &mut Heap {
        &mut self.machine.heap
    }

    #[inline]
    fn get(&self, global: usize) -> Slot {
        self.machine.heap.global(global)
    }

    #[inline]
    fn set(&mut self, global: usize, value: Slot) {
        if self.get(global) != value {
            self.heap().set_global(global, value);
        }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.get(root::OVER) != 0
    }

    #[inline]
    fn empty_text(&self) -> Slot {
        let script = &self.host.game.script;
        script.text(script.game.empty).slot()
    }

    #[inline]
    fn call(&mut self, func: FuncId, running: Running) -> Result<Exit> {
        self.host.running = running;
        self.machine.call(&self.host.game.script.program, &mut self.host, func, &[])
    }

    pub fn begin(&mut self, seats: usize) -> Result<()> {
        let (game, empty) = (self.host.game, self.empty_text());
        clix_world::create(self.heap(), game.script.program.layouts.len())?;
        self.set(root::SEAT_COUNT, seats as Slot);
        let (asks, everyone) =
            (self.heap().block(Kind::Ref, seats)?, seat_list(game, self.heap(), Viewers::ALL)?);
        for (global, value) in [
            (root::ASKS, asks.slot()),
            (root::EVERYONE, everyone.slot()),
            (root::ROUND, 1),
            (root::PICKED, empty),
        ] {
            self.set(global, value);
        }
        let first = game.seat_texts.first();
        act_as(self.heap(), first.copied().unwrap_or(Ref::of(empty)), first.map(|_| SeatId(0)));
        self.call(game.script.game.init, Running::Aside)?;
        self.advance()
    }

    /// Plays turns until one asks something or the game ends.
    #[inline]
    fn advance(&mut self) -> Result<()> {
        let game = self.host.game;
        // Two rounds in which nobody plays, the rest of this one and a whole one, mean that nobody will.
        let mut idle_rounds = 0;
        while !self.is_over() {
            self.heap().pay(10)?;
            let (block, begun) = (self.get(root::BLOCK) as usize, self.get(root::BEGUN) as usize);
            let Some(turn) = game.script.game.turns.get(block) else {
                increment(self.heap(), root::ROUND);
                self.set(root::BLOCK, 0);
                idle_rounds += 1;
                let seats = Viewers::first_seats(seat_count(self.heap()));
                if idle_rounds == 2 || !seats.is_empty() && self.get(root::OUT) == seats.0 {
                    finish(self.heap(), Viewers::default(), None);
                }
                continue;
            };
            let actors = &game.actors[block][begun..];
            if actors.is_empty() || turn.once && self.get(root::ROUND) > 1 {
                self.set(root::BLOCK, block as Slot + 1);
                self.set(root::BEGUN, 0);
                continue;
            }
            let mut played = false;
            for &actor in &actors[..if turn.together { actors.len() } else { 1 }] {
                increment(self.heap(), root::BEGUN);
                if self.is_playing(actor) && !self.is_over() {
                    (played, idle_rounds) = (true, 0);
                    self.start_turn(turn.func, actor, turn.picks)?;
                }
            }
            if self.get(root::ASKING) != 0 {
                return if turn.together { self.ask_again(None) } else { Ok(()) };
            }
            if played {
                self.run_end()?;
            }
        }
        Ok(())
    }

    #[inline]
    fn is_playing(&self, actor: Actor) -> bool {
        let present = |seat: SeatId| seat.index() < seat_count(&self.machine.heap);
        actor.seat.is_none_or(|seat| present(seat) && !Viewers(self.get(root::OUT)).has(Some(seat)))
    }

    #[inline]
    fn start_turn(&mut self, func: FuncId, actor: Actor, picks: bool) -> Result<()> {
        act_as(self.heap(), actor.name, actor.seat);
        self.set(root::LAST_LINE, 0);
        let exit = self.call(func, if picks { Running::NewTurn } else { Running::Aside })?;
        actor.seat.filter(|_| picks).map_or(Ok(()), |owner| self.settle(owner, exit))
    }

    /// Keeps the question that a seat's turn has stopped at, or counts the turn as finished.
    #[inline]
    fn settle(&mut self, owner: SeatId, exit: Exit) -> Result<()> {
        if let Exit::Suspended(fiber) = exit {
            let question = global_ref(self.heap(), root::NEW_ASK);
            self.set(root::NEW_ASK, 0);
            self.heap().set_ref(question, ask::FIBER, fiber);
            self.keep(owner, question);
            return Ok(());
        }
        if !self.is_over() {
            self.keep(owner, Ref::NULL);
        }
        increment(self.heap(), root::TURN);
        self.host.emit(&mut self.machine.heap, |_| Event::Finished(owner))
    }

    #[inline]
    fn keep(&mut self, owner: SeatId, question: Ref) {
        let (asks, bit) = (global_ref(self.heap(), root::ASKS), Viewers::of(Some(owner)).0);
        self.heap().set_ref(asks, owner.index(), question);
        self.set(
            root::ASKING,
            if question.is_null() { self.get(root::ASKING) & !bit } else { self.get(root::ASKING) | bit },
        );
    }

    #[inline]
    fn run_end(&mut self) -> Result<()> {
        let game = self.host.game;
        let Some(end) = game.script.game.end.filter(|_| !self.is_over()) else { return Ok(()) };
        let (block, begun) = (self.get(root::BLOCK) as usize, self.get(root::BEGUN) as usize);
        // After turns played together, `me` is the last of them by name, whoever finished last.
        let played = &game.actors[block][..begun];
        let last =
            played.iter().rfind(|&&actor| !game.script.game.turns[block].together || self.is_playing(actor));
        if let Some(actor) = last.filter(|actor| actor.name.slot() != self.get(root::ME)) {
            act_as(self.heap(), actor.name, actor.seat);
        }
        self.call(end, Running::Aside).map(drop)
    }

    /// Resumes a seat's turn. With `picked` as `None`, it is only to make its pick again.
    #[inline]
    fn resume(&mut self, owner: SeatId, question: Question, value: Slot, picked: Option<Slot>) -> Result<()> {
        let game = self.host.game;
        let [seat, fiber, old_picked, captured, line] =
            [ask::SEAT, ask::FIBER, ask::PICKED, ask::CAPTURED, ask::LAST_LINE]
                .map(|field| self.machine.heap.get(question.0, field));
        if self.get(root::MY_SEAT) != seat + 1 {
            act_as(self.heap(), game.seat_texts[seat as usize], Some(SeatId(seat as u16)));
        }
        self.set(root::AGAIN, picked.is_none().into());
        self.set(root::PICKED, picked.unwrap_or(old_picked));
        self.set(root::CAPTURED, captured);
        self.set(root::LAST_LINE, line);
        self.host.running = Running::Turn;
        let exit = self.machine.resume(&game.script.program, &mut self.host, Ref::of(fiber), value)?;
        self.settle(owner, exit)
    }

    fn question_of(&self, owner: SeatId) -> Option<Question> {
        let asks = global_ref(&self.machine.heap, root::ASKS).some()?;
        self.machine.heap.get_ref(asks, owner.index()).some().map(Question)
    }

    /// Has the turns that are played together work out their options afresh.
    fn ask_again(&mut self, except: Option<SeatId>) -> Result<()> {
        for owner in Viewers(self.get(root::ASKING)).seats().filter(|&owner| Some(owner) != except) {
            let question = self
                .question_of(owner)
                .filter(|question| question.choice(&self.machine.heap) != Choice::Typed);
            if let Some(question) = question {
                self.resume(owner, question, 0, None)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn answer(&mut self, owner: SeatId, question: Question, answer: Answer<'_>) -> Result<()> {
        self.give(owner, question, answer)?;
        self.go_on(Some(owner))
    }

    #[inline]
    fn give(&mut self, owner: SeatId, question: Question, answer: Answer<'_>) -> Result<()> {
        let empty = self.empty_text();
        let (value, picked) = match answer {
            Answer::Typed(line) => (self.heap().new_text(line)?.slot(), empty),
            Answer::Option(index) => match question.option(&self.machine.heap, index) {
                Ok(option) => (option, empty),
                Err(button) => (0, button.slot()),
            },
        };
        self.resume(owner, question, value, Some(picked))
    }

    #[inline]
    fn go_on(&mut self, acted: Option<SeatId>) -> Result<()> {
        if self.get(root::ASKING) == 0 {
            self.run_end()?;
            return self.advance();
        }
        let together = self.host.game.script.game.turns[self.get(root::BLOCK) as usize].together;
        if together { self.ask_again(acted) } else { Ok(()) }
    }

    /// Takes a seat out. The game goes on if two others are still in it, and `may_go_on`.
    pub fn withdraw(&mut self, seat: SeatId, how: &str, may_go_on: bool) -> Result<()> {
        for global in [root::OUT, root::GONE] {
            self.set(global, self.get(global) | Viewers::of(Some(seat)).0);
        }
        let seats = &self.host.game.seats;
        let news = format!("{} {how}", seats[seat.index()]);
        let remaining = Viewers(Viewers::first_seats(seat_count(self.heap())).0 & !self.get(root::OUT));
        let names: Vec<String> = remaining.seats().map(|seat| seats[seat.index()].clone()).collect();
        if names.len() < 2 || !may_go_on {
            let message = if names.is_empty() { news } else { format!("{}: {news}", verdict(&names)) };
            let message = self.heap().new_text(&message)?;
            finish(self.heap(), remaining, Some(message));
            return Ok(());
        }
        self.host.emit(&mut self.machine.heap, |_| Event::Said(news))?;
        if self.question_of(seat).is_some() {
            self.settle(seat, Exit::Halted)?;
        }
        // Another seat's turn may be asking this one, inside `as`.
        for owner in Viewers(self.get(root::ASKING)).seats() {
            let heap = &self.machine.heap;
            if let Some(question) = self
                .question_of(owner)
                .filter(|question| heap.get(question.0, ask::SEAT) == Slot::from(seat.0))
            {
                let first =
                    if question.count(heap).is_some() { Answer::Option(0) } else { Answer::Typed("") };
                self.give(owner, question, first)?;
            }
        }
        self.go_on(None)
    }
}
