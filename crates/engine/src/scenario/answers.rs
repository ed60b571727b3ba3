//! What a match says to each question of a test, in the words that the test would use.

use super::lines::{Question, words};
use super::scenes;
use crate::view::{Look, PieceView, TileView};
use crate::{Match, SeatId, perft};

pub(super) fn seat(played: &Match, name: &str) -> Result<SeatId, String> {
    let seats = || crate::words::listed(played.seats());
    played.seat(name).ok_or_else(|| format!("there is no seat called '{name}': the seats are {}", seats()))
}

/// `None` if the match agrees, and otherwise what it says.
pub(super) fn differs(
    played: &mut Match,
    question: Question<'_>,
    expected: &str,
) -> Result<Option<String>, String> {
    let answer = answer(played, question)?;
    let agrees = match question {
        Question::Legal(_)
        | Question::Waiting
        | Question::Winners
        | Question::Dice
        | Question::Carries(_) => words(&answer) == words(expected),
        Question::Record(_) => {
            let compact = serde_json::from_str(expected).map(|json: serde_json::Value| json.to_string());
            compact.is_ok_and(|text| text == answer)
        }
        _ => answer == expected,
    };
    Ok((!agrees).then_some(answer))
}

pub(super) fn answer(played: &mut Match, question: Question<'_>) -> Result<String, String> {
    let is_world = played.board().is_none();
    let mut ask = |name| seat(played, name).map(|seat| played.ask(seat).unwrap_or_default());
    Ok(match question {
        Question::Prompt(name) => one_line(&ask(name)?.prompt),
        Question::Legal(name) => list(ask(name)?.legal.unwrap_or_default()),
        Question::Waiting => {
            list(played.waiting().into_iter().map(|seat| played.seats()[seat.index()].clone()))
        }
        Question::Count(name) => {
            let scene = scenes::of(played, None)?;
            let stack =
                scene.cells.iter().filter_map(|cell| cell.stack.as_ref()).find(|stack| stack.name == name);
            stack.ok_or_else(|| format!("there is no stack called {name}"))?.count.to_string()
        }
        Question::Record(name) => {
            let seat = seat(played, name)?;
            played.world().ok_or("this line is for worlds")?.record(seat).to_string()
        }
        Question::At(name) => scenes::place(&*scenes::of(played, Some(name))?),
        Question::Carries(name) => list(
            scenes::of(played, Some(name))?
                .you
                .iter()
                .flat_map(|you| &you.carried)
                .map(|thing| thing.name.clone()),
        ),
        Question::Tile(place, viewer) if is_world => scenes::contents(&*scenes::of(played, viewer)?, place),
        Question::Look(place, viewer) if is_world => scenes::appearance(&*scenes::of(played, viewer)?, place),
        Question::Tile(place, viewer) => contents(&tile(played, place, viewer)?),
        Question::Look(place, viewer) => appearance(&tile(played, place, viewer)?),
        Question::Figures(name) => {
            let figures = match is_world {
                true => scenes::of(played, Some(name))?.you.clone().unwrap_or_default().figures,
                false => played.view(None).seats.swap_remove(seat(played, name)?.index()).figures,
            };
            figures
                .iter()
                .map(|figure| format!("{} {}", figure.label, figure.value))
                .collect::<Vec<_>>()
                .join(", ")
        }
        Question::Dice => list(played.view(None).dice.faces.iter().map(|die| die.value.to_string())),
        Question::Turn => played.turn().to_string(),
        Question::Result => played.result().map_or("none".to_owned(), |result| one_line(&result.message)),
        Question::Winners => list(played.result().ok_or("the game is not over")?.winners),
        Question::Perft(depth) => {
            perft(played.board().ok_or("a world has no turns to count")?.position(), depth)
                .map_err(|refusal| refusal.reason)?
                .to_string()
        }
    })
}

fn one_line(text: &str) -> String {
    text.trim().replace('\n', " ")
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let quoted = |item: String| if words(&item) == [&item] { item } else { format!("\"{item}\"") };
    items.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

fn tile(played: &mut Match, place: &str, viewer: Option<&str>) -> Result<TileView, String> {
    let viewer = viewer.map(|name| seat(played, name)).transpose()?;
    let view = played.view(viewer);
    let (name, at) = place.rsplit_once(':').unwrap_or(("", place));
    let find = || {
        let board = view.boards.iter().find(|board| board.name == name)?;
        let (x, y) = at.split_once(',')?;
        let (x, y) =
            (x.parse().ok().filter(|&x| x < board.width)?, y.parse().ok().filter(|&y| y < board.height)?);
        Some(board.tile(x, y).cloned().unwrap_or_default())
    };
    find().ok_or_else(|| format!("there is no tile {place}: write `x,y`, or `name:x,y` on a named board"))
}

/// "water; white pawn (moved)": the tile's own attributes, and then its pieces from the bottom up.
fn contents(tile: &TileView) -> String {
    let piece = |piece: &PieceView| match &piece.detail {
        Some(detail) => format!("{} ({detail})", piece.name),
        None => piece.name.clone(),
    };
    layers(tile, tile.detail.iter().cloned().chain(tile.pieces.iter().map(piece)))
}

fn named(name: &str, value: &Option<String>) -> Option<String> {
    value.as_ref().map(|value| format!("{name} {value}"))
}

pub(super) fn look(look: &Look) -> String {
    let to = look.to.map(|(dx, dy)| format!("by {dx},{dy}"));
    let parts = [
        look.sprite.clone(),
        named("image", &look.image),
        look.drawing.as_ref().map(|_| "drawing".to_owned()),
        named("text", &look.text),
        named("label", &look.label),
        to,
    ];
    parts
        .into_iter()
        .flatten()
        .chain([look.color.clone()])
        .collect::<Vec<_>>()
        .join(" ")
        .trim_end()
        .to_owned()
}

fn appearance(tile: &TileView) -> String {
    let ground = [named("fill", &tile.color), named("text", &tile.text), tile.look.as_ref().map(look)];
    layers(tile, ground.into_iter().flatten().chain(tile.pieces.iter().map(|piece| look(&piece.look))))
}

fn layers(tile: &TileView, layers: impl Iterator<Item = String>) -> String {
    let layers: Vec<String> = layers.collect();
    match (tile.fog, layers.is_empty()) {
        (true, _) => "fog".to_owned(),
        (_, true) => "empty".to_owned(),
        _ => layers.join("; "),
    }
}
