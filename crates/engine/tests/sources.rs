//! A tiler script's file, however it is saved and however large it is.

use clix_engine::{BoardGame, BoardMatch, Package, Setup, limits};

fn compile(script: impl Into<Vec<u8>>) -> Result<std::sync::Arc<BoardGame>, clix_engine::Report> {
    BoardGame::compile(Package::of_script("game", script))
}

#[test]
fn a_script_means_the_same_however_it_is_saved() {
    let script = "title 'Шашки 象棋 🎲';\n// A note.\nturn a {\n    pick('Á\\tb', ['ü']);\n}\n";
    let view = |script: String| {
        let game = compile(script).unwrap_or_else(|report| panic!("{report}"));
        (
            game.title().to_owned(),
            BoardMatch::start(game, Setup::default()).unwrap().view(Some(clix_engine::SeatId(0))),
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
