//! Whatever a script's file holds, it gets diagnostics or it runs. Nothing panics.

use std::fs;

use clix_engine::{Env, Game, Match, Package, Position, Rng, Setup, limits};

fn compile(script: impl Into<Vec<u8>>) -> Result<std::sync::Arc<Game>, clix_engine::Report> {
    Game::compile(Package::of_script("game", script))
}

fn bundled() -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir("../../games").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Words, and single marks.
fn tokens(script: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let runs = script.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    runs.map(|run| str::from_utf8(run).unwrap()).collect()
}

#[test]
fn damaged_games_get_diagnostics_or_play() {
    let (scripts, mut compiled) = (bundled(), 0);
    let rounds = std::env::var("ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut rng = Rng::new(seed);
        let mut parts = tokens(&scripts[rng.below(scripts.len())]);
        let solid: Vec<usize> = (0..parts.len()).filter(|&at| !parts[at].trim().is_empty()).collect();
        for _ in 0..=rng.below(3) {
            let [at, other] = [(); 2].map(|()| solid[rng.below(solid.len())]);
            match rng.below(4) {
                0 => parts[at] = "",
                1 => parts.swap(at, other),
                _ => parts[at] = parts[other],
            }
        }
        let script = parts.concat();
        let outcome = std::panic::catch_unwind(|| match compile(script.as_str()) {
            Err(report) => {
                assert!(!report.entries().is_empty() && !report.render(false).is_empty());
                0
            }
            Ok(game) => {
                let (mut env, mut rng) = (Env { fuel: limits::QUICK_FUEL, ..Env::default() }, Rng::new(seed));
                if let Ok(mut position) = Position::start(game.clone(), Setup::default(), &mut env) {
                    (0..30).take_while(|_| position.choose_at_random(&mut rng, &mut env).is_ok()).count();
                    Match::preview(&game);
                }
                1
            }
        });
        compiled += outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{script}"));
    }
    assert!(compiled > 20);
}

#[test]
fn a_script_means_the_same_however_it_is_saved() {
    let script = "title 'Шашки 象棋 🎲';\n// A note.\nturn a {\n    pick('Á\\tb', ['ü']);\n}\n";
    let view = |script: String| {
        let game = compile(script).unwrap_or_else(|report| panic!("{report}"));
        (
            game.title().to_owned(),
            Match::start(game, Setup::default()).unwrap().view(Some(clix_engine::SeatId(0))),
        )
    };
    let plain = view(script.to_owned());
    assert_eq!((plain.0.as_str(), plain.1.ask.as_ref().unwrap().prompt.as_str()), ("Шашки 象棋 🎲", "Á\tb"));
    for saved in [
        format!("\u{feff}{script}"),
        script.replace('\n', "\r\n"),
        script.replace('\n', "\r"),
        script.replace("    ", "\t"),
    ] {
        assert_eq!(view(saved), plain);
    }
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for other in [utf16, b"title 'Caf\xe9';".to_vec()] {
        assert!(compile(other).unwrap_err().to_string().contains("UTF-8"));
    }
}

#[test]
fn a_script_past_a_limit_is_told_which() {
    let many = |count: usize, part: &dyn Fn(usize) -> String| String::from_iter((0..count).map(part));
    let turn = |body: String| format!("turn a {{ pick([1]); {body} }}");
    for (script, limit) in [
        (" ".repeat(limits::script::SOURCE + 1), "8 MB"),
        (turn(format!("int n = {}1;", "(".repeat(100_000))), "256"),
        (turn(format!("int n = {}1;", "1 + ".repeat(100_000))), "256"),
        (turn("if (true) { ".repeat(50_000) + &"}".repeat(50_000)), "256"),
        (turn(many(300, &|n| format!("int v{n} = round;"))), "256"),
        (many(1001, &|n| format!("class C{n} {{ }}")) + &turn(String::new()), "1000"),
        (
            format!(
                "class P {{ }} rules {{ {} }} {}",
                "P: [x, y] >> {[x, 1]}\n".repeat(1001),
                turn(String::new())
            ),
            "1000",
        ),
        ("players 2 to 33; turn each { pick([1]); }".to_owned(), "32"),
    ] {
        let entries = compile(script.as_str()).unwrap_err().entries();
        assert!(entries.iter().any(|entry| entry.message.contains(limit)), "{}: {entries:?}", &script[..40]);
    }
}
