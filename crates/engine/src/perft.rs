//! Counts the ways to play some turns, which checks a game's rules against known figures.

use crate::{Answer, Env, Position, Refusal, RefusalKind};

/// A turn with more picks than this is taken to have a cycle, such as a button that goes back.
const PICKS: usize = 10_000;

/// How many sequences of picks make `turns` whole turns. Seats that wait together act in seat order.
pub fn perft(start: &Position, turns: u32) -> Result<u64, Refusal> {
    if turns == 0 {
        return Ok(1);
    }
    let goal = start.turn().saturating_add(turns);
    // The positions on the way down, each with its next option. Those past `depth` are kept for their memory.
    let mut path = vec![(start.clone(), 0)];
    let (mut depth, mut count) = (1, 0);
    while depth > 0 {
        if depth == path.len() {
            path.push((start.clone(), 0));
        }
        let [(parent, next), (child, first)] = &mut path[depth - 1..=depth] else { break };
        let seat = parent.waiting().seats().next();
        let options = seat.map_or(Some(0), |seat| parent.option_count(seat));
        let options = options.ok_or_else(|| {
            Refusal::illegal("A typed line has no end of answers, so they cannot be counted.")
        })?;
        let Some(seat) = seat.filter(|_| *next < options) else {
            depth -= 1;
            continue;
        };
        child.clone_from(parent);
        *next += 1;
        match child.choose(seat, Answer::Option(*next - 1), &mut Env::default()) {
            Ok(()) if child.turn() >= goal => count += 1,
            Ok(()) if depth >= PICKS => {
                return Err(Refusal::illegal(format!(
                    "These turns can take more than {PICKS} picks, so they cannot be counted."
                )));
            }
            Ok(()) => (*first, depth) = (0, depth + 1),
            Err(refusal) if refusal.kind == RefusalKind::OutOfFuel => return Err(refusal),
            Err(_) => {}
        }
    }
    Ok(count)
}

/// Plays moves that are written with spaces between them, each for the first seat that waits. A
/// button's text may have spaces too, so the longest option that fits is taken.
pub fn play_out(position: &mut Position, moves: &str) -> Result<(), Refusal> {
    let mut rest = moves.trim_start();
    while let Some(word) = rest.split_whitespace().next() {
        let seat = position.waiting().seats().next();
        let seat = seat.ok_or_else(|| Refusal::illegal(format!("The game is over before '{word}'.")))?;
        let fits = |option: &String| {
            rest.strip_prefix(option)
                .is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
        };
        let longest =
            position.legal(seat).into_iter().flatten().filter(fits).map(|option| option.len()).max();
        let (text, after) = rest.split_at(longest.unwrap_or(0).max(word.len()));
        let answer = position.understand(seat, text)?;
        position.choose(seat, answer, &mut Env::default())?;
        rest = after.trim_start();
    }
    Ok(())
}
