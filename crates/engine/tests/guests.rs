//! Scripts are guests: one that runs away has its move refused, and the match stays as it was.

use clix_engine::{BoardGame, BoardMatch, Input, Package, Refusal, RefusalKind, Setup, limits};

fn choose(text: &str) -> Input {
    Input::Move { seat: "a".into(), text: text.into() }
}

fn start(functions: &str, statements: &str) -> BoardMatch {
    let script = format!(
        "class Rock {{ }} init {{ board(3, 3); int n; string s = 'x'; int[] xs; }} {functions}
         turn a {{ if (pick(['go', 'stay']) == 'go') {{ n++; board[0, 0] = new Rock(); {statements} }} }}"
    );
    let game =
        BoardGame::compile(Package::of_script("guest", script)).unwrap_or_else(|report| panic!("{report}"));
    BoardMatch::start(game, Setup::default()).unwrap()
}

fn refusal(functions: &str, statements: &str, fuel: u64) -> Refusal {
    let mut played = start(functions, statements);
    let before = played.hash();
    let refusal = played.apply_within(&choose("go"), fuel).unwrap_err();
    assert_eq!(played.hash(), before, "{statements}");
    played.apply(&choose("stay")).unwrap();
    refusal
}

#[test]
fn endless_work_runs_out_of_fuel() {
    for statements in [
        "while (true) { }",
        "do { n++; } while (n != 0 || true);",
        "while (true) { int[] garbage = range(0, 1000); }",
        "for i in range(0, 2000000000) { board[1, 1] = new Rock(); }",
        "xs = range(0, 100000); while (true) { xs.contains(-1); }",
        "while (true) { Rock r = new Rock(); r.move(0, 0); n = int(board.key); }",
    ] {
        assert_eq!(refusal("", statements, limits::QUICK_FUEL).kind, RefusalKind::OutOfFuel, "{statements}");
    }
}

#[test]
fn endless_growth_names_its_limit() {
    for (functions, statements, limit) in [
        ("", "while (true) { s += s; }", "out of memory"),
        ("", "while (true) { xs = xs + xs + [1]; }", "out of memory"),
        ("", "xs = range(0, 2000000000);", "out of memory"),
        ("", "int[][] all = []; while (true) { all.add(range(0, 10000)); }", "out of memory"),
        ("int f(int i) { return f(i + 1); }", "f(0);", "calls are nested more than"),
        ("bool f() { return suppose { n++; } (f()); }", "f();", "suppositions are nested more than"),
        ("", "while (true) { print(n); }", "more than the limit"),
        ("", "for i in range(0, 20) { s += s; } print(s);", "longer than the limit"),
        ("", "pick(range(0, 200000));", "the limit is"),
        ("", "board(5000, 5000, 'huge');", "the limit is"),
    ] {
        let refusal = refusal(functions, statements, limits::FUEL);
        assert!(refusal.reason.contains(limit), "{statements}: {refusal}");
        assert_eq!(refusal.kind, RefusalKind::Fault);
    }
}

#[test]
fn garbage_far_past_the_memory_limit_is_collected() {
    let mut played = start("", "for i in range(0, 5000) { xs = range(0, 10000); }");
    played.apply(&choose("go")).unwrap();
    assert!(played.save().len() < 100_000);
}

#[test]
fn a_long_match_keeps_a_steady_size() {
    let mut played = start("", "s = 'turn ' + n;");
    for _ in 0..10_000 {
        played.apply(&choose("go")).unwrap();
        assert!(played.position().size() < 12_500);
    }
}

#[test]
fn a_game_that_never_asks_anything_does_not_start() {
    let game =
        BoardGame::compile(Package::of_script("weather", "init { int n; } turn weather { n++; }")).unwrap();
    let refusal = BoardMatch::open(game, Setup::default(), limits::QUICK_FUEL).unwrap_err();
    assert_eq!(refusal.kind, RefusalKind::OutOfFuel);
}
