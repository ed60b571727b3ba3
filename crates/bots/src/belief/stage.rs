//! Acts out a span of a candidate history, and compares what the seat would have seen with what it saw.
//!
//! A history that has been changed still plays to its end: a pick that is no longer on offer becomes the
//! one most like it, and a draw that is missing is made afresh.

use clix_engine::{Answer, Chance, Env, Event, Gist, Position, Rng, SeatId, Setup};

use super::history::{Draw, Play, Span, State};
use crate::limits;
use crate::search::option_keys;
use crate::seeing::{Cause, Glimpse, Notes, Pick};
use crate::words::Words;

/// What any contradiction adds to a distance, besides its facts. Few bad spans are better than many poor ones.
const CONTRADICTION: u32 = 6;
/// Other options that are tried when the game refuses one.
const RETRIES: usize = 8;
/// What the engine does around a script, in fuel.
const PLAY_COST: u64 = 300;
/// Stands for the distance between two boards.
const FAR: u32 = 1 << 20;

/// Gives a play the dice that were seen and the draws that are guessed, and keeps what it drew.
struct Script<'a> {
    dice: &'a [u64],
    given: &'a [Draw],
    drawn: Vec<Draw>,
    rng: &'a mut Rng,
}

impl Chance for Script<'_> {
    fn draw(&mut self, bound: u64, shown: bool) -> u64 {
        if shown || bound == 1 {
            return if shown { self.dice.split_off_first().copied().unwrap_or(0) } else { 0 };
        }
        let given = self.given.get(self.drawn.len()).map(|draw| draw.value).filter(|&value| value < bound);
        let value = given.unwrap_or_else(|| self.rng.draw(bound, shown));
        self.drawn.push(Draw { bound, value });
        value
    }
}

/// Draws open picks towards a piece that the seat saw.
#[derive(Clone, Copy)]
pub(super) struct Lure {
    pub gist: Gist,
    /// How many tiles wide of it a pick may be.
    pub slack: usize,
}

pub(super) struct Stage<'a> {
    pub seat: SeatId,
    pub state: State,
    pub notes: Notes,
    pub rng: Rng,
    pub spent: u64,
    pub lure: Option<Lure>,
    words: &'a Words,
    events: Vec<Event>,
    keys: Vec<u64>,
}

impl<'a> Stage<'a> {
    pub fn new(seat: SeatId, state: State, words: &'a Words, rng: Rng) -> Self {
        let (notes, events, keys) = Default::default();
        Self { seat, state, notes, rng, spent: 0, lure: None, words, events, keys }
    }

    pub fn enter(&mut self, state: &State) {
        self.spent += PLAY_COST + state.position.size() as u64 / 8;
        self.state.load(state);
    }

    pub fn snapshot(&mut self) -> State {
        self.spent += PLAY_COST + self.state.position.size() as u64 / 4;
        self.state.clone()
    }

    /// Makes one input, and adds what the seat notices of it to the notes. Gives its draws, unless it is refused.
    fn input(
        &mut self,
        dice: &[u64],
        given: &[Draw],
        fuel: u64,
        input: impl FnOnce(&mut Position, &mut Env<'_>) -> bool,
    ) -> Option<Vec<Draw>> {
        let mut script = Script { dice, given, drawn: Vec::new(), rng: &mut self.rng };
        let State { position, eye } = &mut self.state;
        self.events.clear();
        let mut env =
            Env { fuel, chance: Some(&mut script), events: Some(&mut self.events), ..Env::default() };
        let is_accepted = input(position, &mut env);
        self.spent += PLAY_COST + fuel.saturating_sub(position.fuel_left());
        self.spent += if is_accepted {
            eye.look(self.seat, position, &self.events, &mut self.notes)
        } else {
            10 * PLAY_COST
        };
        is_accepted.then_some(script.drawn)
    }

    pub fn play(&mut self, seat: SeatId, pick: &Pick, dice: &[u64], given: &[Draw]) -> Option<Vec<Draw>> {
        let answer = match pick {
            Pick::Option { index, .. } => Answer::Option(*index),
            Pick::Typed(line) => Answer::Typed(line),
            Pick::Open => return None,
        };
        self.input(dice, given, limits::MOVE_FUEL, |position, env| position.choose(seat, answer, env).is_ok())
    }

    /// Plays what stands for a glimpse, keeping as near to the old plays as the game allows.
    pub fn act_out(&mut self, glimpse: &Glimpse, old: &[Play]) -> Span {
        self.notes.clear();
        let (seat, given) = (self.seat, old.first().map_or(&[][..], |play| &play.draws));
        let unpicked = |draws| vec![Play { seat, pick: Pick::Open, guessed: false, draws }];
        let fuel = clix_engine::limits::FUEL;
        let plays = match glimpse.cause {
            Cause::Opening => self.input(&glimpse.dice, given, fuel, restart).map(unpicked),
            Cause::Left(leaver, how) => {
                let leave =
                    |position: &mut Position, env: &mut Env<'_>| position.withdraw(leaver, how, env).is_ok();
                self.input(&glimpse.dice, given, fuel, leave).map(unpicked)
            }
            Cause::Own(_) | Cause::Others => Some(self.pick_until_noticed(glimpse, old)),
        };
        let plays = plays.unwrap_or_default();
        // A pick of the seat's own may show it nothing, and must have been possible all the same.
        let is_unmade = matches!(&glimpse.cause, Cause::Own(own) if !plays.last().is_some_and(|play| is_same(&play.pick, own)));
        let differences = self.notes.differences(glimpse) + u32::from(is_unmade);
        if differences == 0 {
            return Span { plays, distance: 0, missed: Vec::new() };
        }
        let missed = glimpse
            .clues
            .iter()
            .filter(|clue| clue.gist.pieces != 0 && self.notes.facts.binary_search(&clue.fact).is_err());
        Span { plays, distance: CONTRADICTION + differences, missed: missed.map(|clue| clue.gist).collect() }
    }

    /// If the wrong seats are waiting, they make picks too, so that a history that has strayed gets back in step.
    fn pick_until_noticed(&mut self, glimpse: &Glimpse, old: &[Play]) -> Vec<Play> {
        let mut plays: Vec<Play> = Vec::with_capacity(old.len());
        while plays.len() < limits::UNSEEN_PICKS {
            let (me, waiting, before) = (self.seat, self.state.position.waiting(), old.get(plays.len()));
            let own = match &glimpse.cause {
                Cause::Own(pick) if waiting.has(Some(me)) => Some(pick),
                _ => None,
            };
            let others = || waiting.seats().filter(|&seat| seat != me);
            let same = before.map(|play| play.seat).filter(|&seat| others().any(|other| other == seat));
            let actor = own.map(|_| me).or(same).or_else(|| others().nth(self.rng.below(others().count())));
            let Some(seat) = actor.or(waiting.seats().next()) else { break };

            let wish = own.or(before.map(|play| &play.pick)).unwrap_or(&Pick::Open);
            let (given, known) = (before.map_or(&[][..], |play| &play.draws), self.notes.facts.len());
            let made = [wish].into_iter().chain([&Pick::Open; RETRIES]).find_map(|wish| {
                let pick = self.nearest(seat, wish, glimpse);
                self.play(seat, &pick, &glimpse.dice, given).map(|draws| (pick, draws))
            });
            let Some((pick, draws)) = made else { break };
            plays.push(Play { seat, pick, guessed: own.is_none(), draws });
            let is_noticed =
                matches!(glimpse.cause, Cause::Others) && seat != me && self.notes.facts.len() > known;
            if own.is_some() || is_noticed {
                break;
            }
        }
        plays
    }

    /// All that a seat could pick or, as far as can be guessed, type.
    pub fn picks(&mut self, seat: SeatId, glimpse: &Glimpse) -> Vec<Pick> {
        if self.state.position.option_count(seat).is_none() {
            self.spent += 100 * self.words.list.len() as u64;
            let heard = Words::default().and_heard(glimpse.lines.iter().map(String::as_str));
            return heard.list.into_iter().chain(self.words.list.iter().cloned()).map(Pick::Typed).collect();
        }
        option_keys(&self.state.position, seat, &[], &mut self.keys);
        self.spent += 20 * self.keys.len() as u64;
        (0..self.keys.len()).map(|index| self.option(seat, index)).collect()
    }

    fn option(&self, seat: SeatId, index: usize) -> Pick {
        Pick::Option { key: self.keys[index], index, gist: self.state.position.gist(seat, index) }
    }

    /// The pick on offer that is most like a wish.
    fn nearest(&mut self, seat: SeatId, wish: &Pick, glimpse: &Glimpse) -> Pick {
        let Some(count) = self.state.position.option_count(seat) else {
            if let Pick::Typed(_) = wish {
                return wish.clone();
            }
            let mut picks = self.picks(seat, glimpse);
            return picks.swap_remove(self.rng.below(picks.len()));
        };
        option_keys(&self.state.position, seat, &[], &mut self.keys);
        self.spent += 5 * count as u64;
        let index = match *wish {
            Pick::Option { key, index, gist } => (self.keys.iter().position(|&other| other == key))
                .or_else(|| self.toward(seat, Lure { gist, slack: 1 }))
                .or((index < count).then_some(index)),
            _ => self.lure.filter(|_| self.rng.below(5) > 0).and_then(|lure| self.toward(seat, lure)),
        };
        let index = index.unwrap_or_else(|| self.rng.below(count));
        self.option(seat, index)
    }

    /// The option that is about the same kind of piece, or else the nearest, if any is near at all.
    fn toward(&mut self, seat: SeatId, Lure { gist, slack }: Lure) -> Option<usize> {
        self.spent += 20 * self.keys.len() as u64;
        let gaps = (0..self.keys.len()).map(|index| {
            let other = self.state.position.gist(seat, index);
            let gap = gist.place.zip(other.place).and_then(|(from, to)| from.distance(to)).unwrap_or(FAR);
            let is_unlike = gist.pieces == 0 || gist.pieces != other.pieces;
            (is_unlike, gap + self.rng.below(slack) as u32, self.rng.bits(), index)
        });
        gaps.min().filter(|&(is_unlike, gap, ..)| !is_unlike || gap < FAR).map(|(.., index)| index)
    }
}

fn restart(position: &mut Position, env: &mut Env<'_>) -> bool {
    let setup = Setup::new(0, Some(position.seats().len() as u32));
    Position::start(position.game().clone(), &setup, env).map(|opening| *position = opening).is_ok()
}

fn is_same(first: &Pick, second: &Pick) -> bool {
    match (first, second) {
        (Pick::Option { key: first, .. }, Pick::Option { key: second, .. }) => first == second,
        _ => first == second,
    }
}
