//! Follows a real match, and passes on only what one seat saw of it. No other part of a bot meets the truth.

use std::sync::Arc;

use clix_engine::{Answer, BoardMatch, Env, Event, Gist, Input, Place, Position, SeatId, Setup, limits};

use crate::hashing;
use crate::search::option_keys;
use crate::seeing::{Cause, Clue, Eye, Glimpse, Notes, Pick, line_for};

#[derive(Debug)]
pub(crate) struct Witness {
    seat: SeatId,
    setup: Setup,
    inputs: Vec<Input>,
    position: Position,
    eye: Eye,
    glimpses: Vec<Glimpse>,
}

/// The inputs, without the moves that were taken back.
fn lasting(inputs: &[Input]) -> Vec<&Input> {
    let mut kept = Vec::new();
    for input in inputs {
        match input {
            Input::Undo { .. } => drop(kept.pop()),
            _ => kept.push(input),
        }
    }
    kept
}

fn listening(events: &mut Vec<Event>) -> Env<'_> {
    Env { fuel: limits::REPLAY_FUEL, events: Some(events), ..Env::default() }
}

impl Witness {
    /// Goes on from an earlier witness if the match has only grown since, and else from its start.
    pub fn of(played: &BoardMatch, seat: SeatId, earlier: Option<Self>) -> Option<Self> {
        let inputs = lasting(played.inputs());
        let earlier = earlier.filter(|earlier| {
            Arc::ptr_eq(earlier.position.game(), played.game())
                && earlier.setup == *played.setup()
                && earlier.inputs.iter().eq(inputs.iter().copied().take(earlier.inputs.len()))
        });
        let mut witness = earlier.or_else(|| Self::open(played, seat))?;
        for &input in &inputs[witness.inputs.len()..] {
            witness.follow(played.seat(input.seat()?)?, input)?;
        }
        Some(witness)
    }

    pub fn glimpses(&self) -> &[Glimpse] {
        &self.glimpses
    }

    fn open(played: &BoardMatch, seat: SeatId) -> Option<Self> {
        let (setup, mut events) = (played.setup().clone(), Vec::new());
        let position = Position::start(played.game().clone(), &setup, &mut listening(&mut events)).ok()?;
        let mut witness =
            Self { seat, setup, inputs: Vec::new(), position, eye: Eye::default(), glimpses: Vec::new() };
        witness.notice(Cause::Opening, &events);
        Some(witness)
    }

    fn follow(&mut self, actor: SeatId, input: &Input) -> Option<()> {
        let mut events = Vec::new();
        let cause = if let Input::Move { text, .. } = input {
            let answer = self.position.understand(actor, text).ok()?;
            let cause = if actor == self.seat { Cause::Own(self.own_pick(answer)) } else { Cause::Others };
            self.position.choose(actor, answer, &mut listening(&mut events)).ok()?;
            cause
        } else {
            let how = if matches!(input, Input::Resign { .. }) { "resigned" } else { "ran out of time" };
            self.position.withdraw(actor, how, &mut listening(&mut events)).ok()?;
            Cause::Left(actor, how)
        };
        self.inputs.push(input.clone());
        self.notice(cause, &events);
        Some(())
    }

    fn own_pick(&self, answer: Answer<'_>) -> Pick {
        match answer {
            Answer::Typed(line) => Pick::Typed(line.to_owned()),
            Answer::Option(index) => {
                let mut keys = Vec::new();
                option_keys(&self.position, self.seat, &[], &mut keys);
                // The seat knows where it clicked, but a piece there may be face down.
                let gist = Gist { place: self.position.gist(self.seat, index).place, pieces: 0 };
                Pick::Option { key: keys[index], index, gist }
            }
        }
    }

    fn notice(&mut self, cause: Cause, events: &[Event]) {
        let mut notes = Notes::default();
        self.eye.look(self.seat, &self.position, events, &mut notes);
        // Even that there was a pick is a secret, if nothing came of it.
        if notes.facts.is_empty() && matches!(cause, Cause::Others) {
            return;
        }
        notes.facts.sort_unstable();
        let places: Vec<Place> = self.position.places().collect();
        let clue = |&(tile, fact, pieces): &(usize, u64, u64)| Clue {
            fact,
            gist: Gist { place: Some(places[tile]), pieces },
        };
        let dice = events.iter().filter_map(|event| match event {
            Event::Rolled { die, .. } => Some(u64::from(die.value) - 1),
            _ => None,
        });
        let lines = events.iter().filter_map(|event| line_for(self.seat, event));
        let deed = match &cause {
            Cause::Own(Pick::Option { key, .. }) => [1, *key],
            Cause::Own(Pick::Typed(line)) => [2, hashing::of_text(line)],
            Cause::Left(seat, _) => [3, seat.0.into()],
            _ => [4, 0],
        };
        let before = self.glimpses.last().map(|last| last.trail);
        self.glimpses.push(Glimpse {
            cause,
            clues: notes.tiles.iter().map(clue).collect(),
            dice: dice.collect(),
            lines: lines.map(str::to_owned).collect(),
            asked: self.position.waiting().has(Some(self.seat)),
            trail: hashing::of_words(before.into_iter().chain(deed).chain(notes.facts.iter().copied())),
            facts: notes.facts,
        });
    }
}
