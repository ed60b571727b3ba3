//! Writes a match down as a test, which checks how it now stands.

use super::answers::answer;
use super::lines::Question;
use crate::{Game, Input, Match, Refusal, Setup, words};

/// Tiles that are checked, of those that hold something.
const TILES: usize = 40;

fn line_of(input: &Input) -> Option<String> {
    let name =
        |seat: &str| if seat.contains(char::is_whitespace) { format!("\"{seat}\"") } else { seat.to_owned() };
    Some(match input {
        Input::Move { seat, text } => format!("move {}: {text}", name(seat)),
        Input::Undo { seat } => format!("undo {}", name(seat)),
        Input::Resign { seat } | Input::Timeout { seat } => format!("resign {}", name(seat)),
        Input::Join { seat, .. } => format!("join {seat}"),
        Input::Leave { seat } => format!("leave {seat}"),
        Input::Settled { seat, failure } => {
            format!("{} {seat}", if failure.is_some() { "decline" } else { "pay" })
        }
        Input::Tick { count } => format!("tick: {count}"),
        Input::Bot { seat, plays: true } => format!("computer {seat}"),
        Input::Controls { seat, stick, held } => {
            let [x, y] = stick.map(|part| f64::from(part) / 100.0);
            format!("controls {seat}: {x} {y} {}", held.join(" ")).trim_end().to_owned()
        }
        _ => return None,
    })
}

/// As a test would give it, which has no players' names, and one line for each move.
fn as_in_test(input: &Input) -> Input {
    match input.clone() {
        Input::Join { seat, .. } => Input::join(seat),
        Input::Timeout { seat } => Input::Resign { seat },
        Input::Move { seat, text } => {
            Input::Move { seat, text: text.replace(['\n', '\r'], " ").trim().to_owned() }
        }
        other => other,
    }
}

fn checks(played: &mut Match) -> Vec<String> {
    let (view, has_turns) = (played.view(None), played.game().has_turns());
    let tiles = view.boards.iter().flat_map(|board| {
        let all = (0..board.height).flat_map(|y| (0..board.width).map(move |x| (x, y)));
        let used = all.filter(|&(x, y)| board.tile(x, y).is_some_and(|tile| !tile.pieces.is_empty()));
        used.map(|(x, y)| words::place(&board.name, x, y))
    });
    let tiles = Vec::from_iter(tiles.filter(|tile| !tile.contains(' ')).take(TILES));
    let stacks = view
        .scene
        .iter()
        .flat_map(|scene| &scene.cells)
        .filter_map(|cell| Some(cell.stack.as_ref()?.name.as_str()));
    let present = played.world().map(|world| world.present().to_vec());
    let seats = played.seats().iter().enumerate().filter(|(index, seat)| {
        !seat.contains(' ')
            && present.as_ref().is_none_or(|present| present.iter().any(|own| own.index() == *index))
    });
    let seats = Vec::from_iter(seats.map(|(_, seat)| seat.clone()));
    let mut questions =
        Vec::from_iter(tiles.iter().map(|tile| (format!("tile {tile}"), Question::Tile(tile, None))));
    questions.extend(
        stacks
            .filter(|name| !name.contains(' '))
            .take(TILES)
            .map(|name| (format!("count {name}"), Question::Count(name))),
    );
    for seat in &seats {
        let own = [
            ("at", Question::At(seat)),
            ("carries", Question::Carries(seat)),
            ("figures", Question::Figures(seat)),
        ];
        questions.extend(own.map(|(word, question)| (format!("{word} {seat}"), question)));
    }
    questions.extend(
        [("turn".to_owned(), Question::Turn), ("waiting".to_owned(), Question::Waiting)]
            .into_iter()
            .filter(|_| has_turns),
    );
    questions.extend([("result".to_owned(), Question::Result), ("winners".to_owned(), Question::Winners)]);
    let answers =
        questions.into_iter().filter_map(|(head, question)| Some((head, answer(played, question).ok()?)));
    answers
        .filter(|(_, value)| !value.is_empty() && !value.contains('\n'))
        .map(|(head, value)| format!("{head}: {}", value.trim()))
        .collect()
}

pub fn write(name: &str, game: &Game, setup: &Setup, inputs: &[Input]) -> Result<String, Refusal> {
    let is_first = |(index, input): &(usize, &Input)| matches!(input, Input::Join { seat, .. } if *seat == format!("p{}", index + 1));
    let joined = inputs.iter().enumerate().take_while(is_first).count();
    let players = if game.has_turns() {
        game.seat_count(setup.players)?
    } else {
        (joined as u32).max(*game.players().start())
    };
    let (mut played, _) =
        Match::open_with_players(game.clone(), Setup { players: Some(players), ..setup.clone() })?;
    let mut lines =
        vec![format!("test: {}", name.replace(char::is_control, " ")), format!("seed: {}", setup.seed)];
    lines.extend((game.players().count() > 1).then(|| format!("players: {players}")));
    lines.extend(setup.options.iter().map(|(name, value)| format!("option {name}: {value}")));
    for input in Input::packed(&inputs[joined..]).iter().map(as_in_test) {
        lines.extend(line_of(&input).filter(|_| played.apply(&input).is_ok()));
    }
    lines.extend(checks(&mut played));
    Ok(lines.join("\n") + "\n")
}
