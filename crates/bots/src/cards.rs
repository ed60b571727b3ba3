//! Chooses a move in a game of turns that is written in Clixtalk: each is tried in imagined matches, which are
//! then played on at random.

use clix_engine::worlds::Testimony;
use clix_engine::{Input, Rng, SeatId, WorldMatch};

use crate::{Effort, limits};

/// What trying one input counts for, of an effort's fuel.
const INPUT: u64 = 2000;
/// Moves after which a playout is judged by scores and merits, if those have changed.
const HORIZON: u32 = 8;
const MOST_WORLDS: u64 = 24;
/// Imaginings for each one that is wanted.
const ATTEMPTS: u64 = 8;
/// What is typed.
const WORDS: [&str; 4] = ["1", "2", "3", "yes"];

/// A seat's moves, not all of which need be legal.
pub(crate) fn guesses(played: &mut WorldMatch, seat: SeatId) -> Vec<String> {
    played.guess(seat).map_or(Vec::new(), |ask| ask.legal.unwrap_or_else(|| WORDS.map(str::to_owned).into()))
}

struct Search {
    seat: SeatId,
    fuel: u64,
}

pub(crate) fn choose(
    played: &mut WorldMatch,
    seat: SeatId,
    effort: Effort,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<String> {
    let (mut moves, mut rng) =
        (played.ask(seat)?.legal.unwrap_or_else(|| guesses(played, seat)), Rng::new(seed));
    // Of moves that seem as good, none is preferred for its place.
    moves = crate::search::shuffled(moves.len(), &mut rng)
        .into_iter()
        .map(|index| std::mem::take(&mut moves[index]))
        .collect();
    let (mut search, rounds) =
        (Search { seat, fuel: effort.fuel }, (effort.playouts / moves.len().max(1) as u64).max(1));
    let testimony = (moves.len() > 1).then(|| Testimony::of(played, seat)).flatten();
    let worlds = testimony
        .map_or(Vec::new(), |testimony| search.imagine(&testimony, rounds.min(MOST_WORLDS), &mut rng, stop));
    let mut totals = vec![(0.0, 0.0); moves.len()];
    'rounds: for world in worlds.iter().cycle().take(rounds as usize) {
        // All moves meet the same luck.
        let luck = rng.bits();
        for (text, (sum, count)) in moves.iter().zip(&mut totals) {
            if let Some(worth) = search.try_out(world.clone(), text, Rng::new(luck)) {
                (*sum, *count) = (*sum + worth, *count + 1.0);
            }
            if search.fuel == 0 || stop() {
                break 'rounds;
            }
        }
    }
    let mean =
        |index: &usize| if totals[*index].1 > 0.0 { totals[*index].0 / totals[*index].1 } else { -1.0 };
    (0..moves.len()).max_by(|a, b| mean(a).total_cmp(&mean(b))).map(|best| moves.swap_remove(best))
}

impl Search {
    /// Those that agree with all that the seat saw, or else some that come near.
    fn imagine(
        &mut self,
        testimony: &Testimony,
        count: u64,
        rng: &mut Rng,
        stop: &dyn Fn() -> bool,
    ) -> Vec<WorldMatch> {
        let (mut agreeing, mut near, half) = (Vec::new(), Vec::new(), self.fuel / 2);
        for attempt in 0..count * ATTEMPTS {
            if agreeing.len() as u64 == count || attempt > 0 && (self.fuel < half || stop()) {
                break;
            }
            self.fuel = self.fuel.saturating_sub(INPUT * testimony.length() as u64);
            match testimony.imagine(rng) {
                Some((world, true)) => agreeing.push(world),
                other => near.extend(other.map(|(world, _)| world).filter(|_| (near.len() as u64) < count)),
            }
        }
        if agreeing.is_empty() { near } else { agreeing }
    }

    fn apply(&mut self, world: &mut WorldMatch, input: &Input) -> bool {
        self.fuel = self.fuel.saturating_sub(INPUT);
        world.apply_within(input, limits::MOVE_FUEL).is_ok()
    }

    /// From 0 for a loss to 1 for a win. `None` if the move is refused there.
    fn try_out(&mut self, mut world: WorldMatch, text: &str, mut rng: Rng) -> Option<f64> {
        let (before, seat) = (world.standings(), world.seats()[self.seat.index()].clone());
        world.reseed(rng.bits());
        self.apply(&mut world, &Input::Move { seat: seat.clone(), text: text.to_owned() }).then_some(())?;
        // The lead counts all along the way, since that at the end is mostly luck.
        let (mut leads, mut count) = (0.0, 0.0);
        for made in 0..limits::PLAYOUT_PICKS {
            if let Some(result) = world.result() {
                // Sooner is better than later, and any win than any lead.
                let worth = match result.winners.contains(&seat) {
                    true => 0.5,
                    false if result.winners.is_empty() => 0.0,
                    false => -0.5,
                };
                return Some(0.5 + worth * (1.0 - f64::from(made) * 1e-5));
            }
            let mut standings = world.standings();
            let is_judged = made > 0 && made % HORIZON == 0 && standings != before;
            let own = standings.swap_remove(self.seat.index());
            leads += own - standings.into_iter().reduce(f64::max).unwrap_or(before[self.seat.index()]);
            count += 1.0;
            if is_judged || self.fuel == 0 || !self.step(&mut world, &mut rng) {
                break;
            }
        }
        let lead = leads / count;
        Some(0.5 + if lead.is_finite() { 0.45 * lead / (lead.abs() + 4.0) } else { 0.0 })
    }

    /// Makes any legal move, or else waits for a timer.
    fn step(&mut self, world: &mut WorldMatch, rng: &mut Rng) -> bool {
        for seat in world.waiting() {
            let (mut moves, name) = (guesses(world, seat), world.seats()[seat.index()].clone());
            while !moves.is_empty() {
                if self.apply(
                    world,
                    &Input::Move { seat: name.clone(), text: moves.swap_remove(rng.below(moves.len())) },
                ) {
                    return true;
                }
            }
        }
        world.due().is_some_and(|count| self.apply(world, &Input::Tick { count }))
    }
}
