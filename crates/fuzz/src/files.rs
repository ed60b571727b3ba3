//! Scripts, a world's files, maps and replays.

use clix_compiler::Source;
use clix_compiler::query::Language;
use clix_engine::Replay;
use clix_engine::limits::QUICK_FUEL;
use clix_engine::{Game, Input, MANIFEST, Match, Package, SeatId, Setup, world};

const MOVES: usize = 6;
/// What a map is given for any picture that it names.
const PICTURE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><rect width="9" height="9"/></svg>"#;

/// Makes a few moves, and looks at each. A refusal must change nothing.
fn exercise(mut played: Match) {
    for seat in Vec::from_iter(played.seats().iter().take(2).cloned()) {
        _ = played.apply_within(&Input::join(seat), QUICK_FUEL);
    }
    for step in 0..MOVES {
        let id = played.waiting().first().copied().unwrap_or(SeatId(0));
        let legal = played.ask(id).and_then(|ask| ask.legal).unwrap_or_default();
        let text = legal.iter().cycle().nth(7 * step).cloned().unwrap_or("1".into());
        for input in
            [Input::Move { seat: played.seats()[id.index()].clone(), text }, Input::Tick { count: 3 }]
        {
            let before = played.hash();
            assert!(
                played.apply_within(&input, QUICK_FUEL).is_ok() || played.hash() == before,
                "a refusal has changed the match"
            );
        }
        played.view(Some(id).filter(|_| step % 2 == 0));
    }
    played.world().map(|world| world.snapshot().save());
}

fn play(main: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
    match Game::compile(Package {
        name: "fuzzed".into(),
        main: main.into(),
        files: files.into_iter().collect(),
    }) {
        Ok(game) => Match::open(game, Setup::default(), QUICK_FUEL)
            .into_iter()
            .for_each(|(played, _)| exercise(played)),
        Err(report) => _ = report.render(false),
    }
}

pub fn script(name: &str, data: &[u8]) {
    play(name, [(name.to_owned(), data.to_vec())]);
    let format = |text: &[u8]| Language::of(name)?.format(&Source::read(name, text).ok()?).ok();
    format(data);
}

/// The files are separated by NUL.
pub fn world(data: &[u8]) {
    let names = world::files::NAMES.into_iter().chain([MANIFEST]).map(str::to_owned);
    play(world::files::NAMES[0], names.zip(data.split(|&byte| byte == 0).map(<[u8]>::to_vec)));
}

pub fn map(data: &[u8]) {
    let name = if data.starts_with(b"{") { "map.tmj" } else { "map.tmx" };
    let read =
        |path: &std::path::Path| Ok(if path.ends_with(name) { data } else { PICTURE.as_bytes() }.to_vec());
    if let Ok(imported) = clix_import::import(name.as_ref(), &read) {
        play(world::files::NAMES[0], imported.files);
    }
}

pub fn replay(data: &[u8]) {
    Replay::from_json(data)
        .and_then(|replay| replay.play())
        .into_iter()
        .for_each(|(played, _)| exercise(played));
}
