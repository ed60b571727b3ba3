//! Small changes to the guessed picks and draws of a span.

use clix_engine::{Chance, Rng};

use super::history::{Draw, Play, guesses};
use crate::seeing::Pick;

/// Changes one guess and perhaps the next, which often belongs with it; or, now and then, all of them.
/// Successive `turn`s go through the guesses in order, so that none of a long list is overlooked.
pub(super) fn disturb(plays: &mut [Play], turn: usize, rng: &mut Rng) {
    let count = guesses(plays);
    if count == 0 {
        return;
    }
    if rng.below(8) == 0 {
        for play in plays {
            reopen(play);
            play.draws.clear();
        }
        return;
    }
    let guess = turn % count;
    change(plays, guess, rng);
    if guess + 1 < count && rng.below(2) == 0 {
        change(plays, guess + 1, rng);
    }
}

fn reopen(play: &mut Play) {
    if play.guessed {
        play.pick = Pick::Open;
    }
}

fn change(plays: &mut [Play], mut guess: usize, rng: &mut Rng) {
    for play in plays {
        match guess.checked_sub(play.guessed.into()) {
            None => return reopen(play),
            Some(draw) if draw < play.draws.len() => return redraw(&mut play.draws, draw, rng),
            Some(draw) => guess = draw - play.draws.len(),
        }
    }
}

fn redraw(draws: &mut [Draw], index: usize, rng: &mut Rng) {
    // A shuffle draws below n, then below n - 1, and so on down to 2.
    let follows = |later: usize| draws[later].bound + 1 == draws[later - 1].bound;
    let first = (1..=index).rfind(|&later| !follows(later)).unwrap_or(0);
    let end = (index + 1..draws.len()).find(|&later| !follows(later)).unwrap_or(draws.len());
    if end - first > 1 && draws[end - 1].bound == 2 && rng.below(8) > 0 {
        let other = rng.below(end - first + 1);
        swap_in_shuffle(&mut draws[first..end], index - first, other);
    } else {
        draws[index].value = rng.draw(draws[index].bound, false);
    }
}

/// Changes a shuffle's draws so that two items trade places. Changing one draw alone would move three or more.
fn swap_in_shuffle(draws: &mut [Draw], first: usize, second: usize) {
    let mut wanted: Vec<usize> = (0..=draws.len()).collect();
    let (mut items, mut places) = (wanted.clone(), wanted.clone());
    for (place, draw) in draws.iter().enumerate() {
        wanted.swap(place, place + draw.value as usize);
    }
    wanted.swap(first, second);
    for (place, draw) in draws.iter_mut().enumerate() {
        let other = places[wanted[place]];
        draw.value = (other - place) as u64;
        items.swap(place, other);
        places[items[other]] = other;
    }
}
