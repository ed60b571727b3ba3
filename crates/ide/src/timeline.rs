//! A match's past as a line of moments, one for each move and each tick.

use clix_engine::Input;

use crate::protocol::Timeline;

/// Moves that are listed, from the latest.
const LISTED: usize = 500;

fn length(input: &Input) -> u32 {
    match input {
        Input::Tick { count } => *count,
        Input::Exhausted { .. } | Input::Controls { .. } => 0,
        _ => 1,
    }
}

pub fn described(input: &Input) -> String {
    match input {
        Input::Move { seat, text } => format!("{seat}: {text}"),
        Input::Undo { seat } => format!("{seat} takes a move back"),
        Input::Resign { seat } | Input::Timeout { seat } => format!("{seat} resigns"),
        Input::Join { seat, .. } => format!("{seat} joins"),
        Input::Leave { seat } => format!("{seat} leaves"),
        Input::Bot { seat, .. } => format!("{seat} changes hands"),
        Input::Settled { seat, failure: None } => format!("{seat} pays"),
        Input::Settled { seat, .. } => format!("{seat} does not pay"),
        _ => "a tick".to_owned(),
    }
}

/// The players who are there from the start.
pub fn opening(inputs: &[Input]) -> &[Input] {
    &inputs[..inputs
        .iter()
        .take_while(|input| matches!(input, Input::Join { .. } | Input::Exhausted { .. }))
        .count()]
}

/// The inputs up to a moment, and the one move or tick that follows.
pub fn cut(inputs: &[Input], mut moments: u32) -> (Vec<Input>, Option<Input>) {
    let mut before = Vec::new();
    for input in inputs {
        match (moments.checked_sub(length(input)), input) {
            (Some(left), _) => moments = left,
            (None, Input::Tick { .. }) => {
                before.extend((moments > 0).then_some(Input::Tick { count: moments }));
                return (before, Some(Input::Tick { count: 1 }));
            }
            (None, _) => return (before, Some(input.clone())),
        }
        before.push(input.clone());
    }
    (before, None)
}

/// `all` goes on from where `inputs` end, if the match has been taken back.
pub fn of(inputs: &[Input], all: &[Input], is_frozen: bool, loss: Option<String>) -> Timeline {
    let moments = |inputs: &[Input]| inputs.iter().map(length).sum::<u32>();
    let (first, mut moment, mut moves) = (moments(opening(all)), 0, Vec::new());
    for input in all {
        moment += length(input);
        moves.extend(
            (moment > first && length(input) > 0 && input.seat().is_some()).then_some((moment, input)),
        );
    }
    Timeline {
        first,
        last: moment,
        now: moments(inputs).min(moment),
        tick: inputs.iter().filter(|input| input.seat().is_none()).map(length).sum(),
        moves: moves[moves.len().saturating_sub(LISTED)..]
            .iter()
            .map(|(moment, input)| (*moment, described(input)))
            .collect(),
        is_frozen,
        loss,
    }
}
