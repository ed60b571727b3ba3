//! One game of a playtest in a world. Its players take their turns, or else wander and try what they meet.

use std::collections::BTreeMap;

use clix_engine::view::Scene;
use clix_engine::{Input, Match, Refusal, RefusalKind, Rng, SeatId, Setup};

use super::findings::{Fault, FaultKey, Recording};
use super::trial::{EFFORT, Ending, Trial};
use super::{Lineup, Playtest};
use crate::cards;
use crate::search::shuffled;

/// Ticks between one move of a player and the next.
const PACE: u32 = 10;
const STICK_PACE: u32 = 60;
/// With a stick, one move in this many is a verb, since those may start the game again.
const COMMANDS: usize = 400;
/// Moves after which bots leave the rest of a game of turns to random players.
const BOT_MOVES: usize = 150;
/// One move in this many is of a kind that is not listed as legal.
const WHIMS: usize = 16;
const STEPS: [(&str, [i32; 2]); 4] =
    [("up", [0, -1]), ("down", [0, 1]), ("left", [-1, 0]), ("right", [1, 0])];
/// An explorer is slow to give up what it has found.
const WASTEFUL: [&str; 2] = ["destroy ", "discard "];

struct Visit {
    number: u64,
    setup: Setup,
    played: Match,
    rng: Rng,
    /// How often each cell has been made for, and each verb tried.
    tried: BTreeMap<String, u32>,
    faults: BTreeMap<FaultKey, Fault>,
}

pub(super) fn play(test: &Playtest, number: u64, setup: Setup, lineup: Lineup, rng: Rng) -> Trial {
    let (mut played, opening) = match Match::open_with_players(test.traced.clone(), setup.clone()) {
        Ok(opened) => opened,
        Err(refusal) => return Trial::unstarted(number, lineup, setup, refusal, Default::default()),
    };
    let players = played.world().map_or(Vec::new(), |world| world.present().to_vec());
    let seats = Vec::from_iter(players.iter().map(|seat| played.seats()[seat.index()].clone()));
    let mut visit = Visit { number, setup, played, rng, tried: BTreeMap::new(), faults: BTreeMap::new() };
    opening.faults.into_iter().for_each(|fault| visit.note(fault, None));
    let unfinished = match test.game.has_turns() {
        true => visit.take_turns(lineup, test.picks),
        false => visit.wander(&players, lineup, test.picks),
    };
    let Visit { mut played, faults, .. } = visit;
    let winners =
        played.result().map(|result| result.winners.iter().filter_map(|seat| played.seat(seat)).collect());
    let lines = played.world().map(|world| world.lines().clone()).unwrap_or_default();
    let ending = winners.map_or(unfinished, Ending::Finished);
    Trial { number, lineup, seats, ending, turns: played.turn(), faults, lines }
}

impl Visit {
    /// Gives how it ended, if the game did not.
    fn take_turns(&mut self, lineup: Lineup, picks: usize) -> Ending {
        for made in 0..picks {
            self.answer_trades();
            let waiting = self.played.waiting();
            let order = shuffled(waiting.len(), &mut self.rng);
            if waiting.is_empty()
                || order.into_iter().any(|index| self.take_turn(waiting[index], lineup, made))
            {
                continue;
            }
            match self.played.world().and_then(|world| world.due()) {
                Some(count) => _ = self.apply(Input::Tick { count }),
                None => {
                    self.note(
                        Refusal::illegal("The game is stuck: no move is allowed, and no timer is set."),
                        None,
                    );
                    return Ending::Stopped;
                }
            }
        }
        Ending::Endless(Recording {
            setup: self.setup.clone(),
            played: Some(Box::new(self.played.clone())),
            refused: None,
        })
    }

    fn answer_trades(&mut self) {
        for seat in self.played.world().map_or(Vec::new(), |world| world.payers()) {
            let (seat, pays) = (self.played.seats()[seat.index()].clone(), self.rng.below(4) > 0);
            _ = pays && self.apply(Input::settled(seat.clone(), true))
                || self.apply(Input::settled(seat, false));
        }
    }

    fn take_turn(&mut self, id: SeatId, lineup: Lineup, made: usize) -> bool {
        let is_bot = made < BOT_MOVES && [Lineup::Bots, Lineup::OneBot(id.index())].contains(&lineup);
        let (seat, seed) = (self.played.seats()[id.index()].clone(), self.rng.bits());
        let Some(world) = self.played.world() else { return false };
        let (best, mut moves) = (
            is_bot.then(|| cards::choose(world, id, EFFORT, seed, &|| false)).flatten(),
            cards::guesses(world, id),
        );
        let others =
            shuffled(moves.len(), &mut self.rng).into_iter().map(|index| std::mem::take(&mut moves[index]));
        best.into_iter().chain(others).any(|text| self.apply(Input::Move { seat: seat.clone(), text }))
    }

    fn wander(&mut self, players: &[SeatId], lineup: Lineup, picks: usize) -> Ending {
        let is_scripted = |seat: SeatId| [Lineup::Bots, Lineup::OneBot(seat.index())].contains(&lineup);
        let bots = Vec::from_iter(
            players.iter().copied().filter(|&seat| self.played.game().plays_seats() && is_scripted(seat)),
        );
        for seat in &bots {
            self.apply(Input::Bot { seat: self.played.seats()[seat.index()].clone(), plays: true });
        }
        let pace = if self.played.game().has_stick() { STICK_PACE } else { PACE };
        for &seat in players.iter().cycle().take(picks) {
            if self.played.result().is_some() {
                break;
            }
            if !bots.contains(&seat) {
                self.act(seat, lineup);
            }
            if players.last() == Some(&seat) {
                self.answer_trades();
                self.apply(Input::Tick { count: pace });
            }
        }
        Ending::Stopped
    }

    fn act(&mut self, id: SeatId, lineup: Lineup) {
        let seat = self.played.seats()[id.index()].clone();
        if self.played.waiting().contains(&id)
            && self.played.game().has_stick()
            && self.rng.below(COMMANDS) > 0
        {
            let (stick, mut held) =
                ([(); 2].map(|()| self.rng.below(3) as f64 - 1.0), self.played.game().buttons().to_vec());
            held.retain(|_| self.rng.below(3) == 0);
            self.apply(Input::controls(seat, stick, held));
            return;
        }
        let Some(mut legal) = self.played.ask(id).and_then(|ask| ask.legal) else {
            self.apply(Input::join(seat));
            return;
        };
        if self.rng.below(WHIMS * WHIMS) == 0 {
            self.apply(Input::Leave { seat });
            return;
        }
        let text = match lineup {
            _ if legal.is_empty() || self.rng.below(WHIMS) == 0 => self.whim(id),
            Lineup::Random => Some(legal.swap_remove(self.rng.below(legal.len()))),
            _ => self.explore(id, legal),
        };
        text.into_iter().for_each(|text| _ = self.apply(Input::Move { seat: seat.clone(), text }));
    }

    /// The move that has been tried least.
    fn explore(&mut self, seat: SeatId, legal: Vec<String>) -> Option<String> {
        let (grid, at) = self.played.world()?.whereabouts(seat).unwrap_or_default();
        let ranked = legal.into_iter().map(|text| {
            let step = STEPS.iter().find(|(name, _)| *name == text);
            let key = match step {
                Some((_, by)) => format!("{grid}:{},{}", at[0] + by[0], at[1] + by[1]),
                None => format!("{text} near {grid}:{},{}", at[0] / 4, at[1] / 4),
            };
            let reluctance = if WASTEFUL.iter().any(|verb| text.starts_with(verb)) { 6 } else { 0 };
            (self.tried.get(&key).unwrap_or(&0) + reluctance, self.rng.bits(), key, text)
        });
        let (.., key, text) = ranked.min()?;
        *self.tried.entry(key).or_default() += 1;
        Some(text)
    }

    /// Words, keys, clicks and drags.
    fn whim(&mut self, seat: SeatId) -> Option<String> {
        let scene = self.played.view(Some(seat)).scene?;
        let Scene { things, .. } = &*scene;
        let [thing, other] = [(); 2].map(|()| things.get(self.rng.below(things.len().max(1))));
        let (id, place) = (thing?.id, format!("@{}:{}", other?.pane, other?.tile));
        let [x, y] = other?.rect.middle();
        Some(match self.rng.below(12) {
            8 => format!("mouse-{} {x},{y}", ["down", "move", "up"][self.rng.below(3)]),
            9 => format!("key-{} a", ["down", "up"][self.rng.below(2)]),
            10 => format!("double-click @{id}"),
            11 => format!("{} at {}", ["throw", "fire"][self.rng.below(2)], self.rng.below(360)),
            0 => "talk hello".to_owned(),
            1 => format!("whisper @{id}: hello"),
            2 => format!("keystroke {}", char::from(b'a' + self.rng.below(26) as u8)),
            3 => format!("click {place}"),
            4 => format!("click @{id}"),
            5 => format!("drag @{id} to {place}"),
            6 => format!("move @{id} {}", STEPS[self.rng.below(STEPS.len())].0),
            _ => format!("change @{id}: {}", self.rng.below(10)),
        })
    }

    fn apply(&mut self, input: Input) -> bool {
        let outcome = self.played.apply(&input);
        let is_made = outcome.is_ok();
        match outcome {
            Ok(applied) => applied.faults.into_iter().for_each(|fault| self.note(fault, None)),
            Err(refusal) if refusal.kind == RefusalKind::Illegal => {}
            Err(refusal) => self.note(refusal, Some(input)),
        }
        is_made
    }

    fn note(&mut self, refusal: Refusal, refused: Option<Input>) {
        self.faults.entry(FaultKey::of(&refusal)).or_insert_with(|| {
            let recording =
                Recording { setup: self.setup.clone(), played: Some(Box::new(self.played.clone())), refused };
            Fault::first(refusal, self.number, recording)
        });
    }
}
