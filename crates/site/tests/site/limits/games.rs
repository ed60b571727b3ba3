//! The limits of scripts, worlds and matches.

use clix_engine::program::{Program, Stop, Terms};
use clix_engine::{Game, Input, Match, Package, Setup, Simulation, limits};

use super::{check, many, probes};

/// What goes wrong first, as it compiles, starts and takes these inputs.
fn play(files: &[(&str, &str)], inputs: &[Input]) -> String {
    let package = Package {
        name: "probe".into(),
        main: files[0].0.into(),
        files: files.iter().map(|&(path, text)| (path.into(), text.into())).collect(),
    };
    let run = || {
        let game = Game::compile(package).map_err(|report| report.entries()[0].message.clone())?;
        let (mut played, mut applied) =
            Match::open_with_players(game, Setup::default()).map_err(|refusal| refusal.reason)?;
        for input in inputs {
            applied = played.apply(input).map_err(|refusal| refusal.reason)?;
        }
        applied.faults.pop().map_or(Ok("nothing".to_owned()), |fault| Err(fault.reason))
    };
    run().unwrap_or_else(|reason: String| reason)
}

fn said(seat: &str, text: &str) -> [Input; 1] {
    [Input::Move { seat: seat.into(), text: text.into() }]
}

fn tiler(items: &str, statements: &str) -> String {
    play(&[("main.tile", &format!("{items} turn a {{ pick([1]); {statements} }}"))], &said("a", "1"))
}

fn clixtalk(text: &str) -> String {
    play(&[("main.clix", text)], &[])
}

/// In a handler, where `who` is a player.
fn handler(statements: &str) -> String {
    let level = r#"(var (Level here)) (= here (: (&level "Here" (&list "@.")) level)) (later (()))"#;
    let script = format!("{level} (go (((Event e)) (let who (: e player)) {statements}))");
    let sounds = Vec::from_iter((0..20).map(|number| format!("assets/{number}.wav")));
    play(
        &Vec::from_iter(
            [("main.clix", script.as_str())].into_iter().chain(sounds.iter().map(|path| (path.as_str(), ""))),
        ),
        &said("p1", "go"),
    )
}

fn program(text: &str) -> String {
    match Program::compile("main.clix", text.as_bytes(), &mut |_| Ok(None))
        .unwrap()
        .run(Terms::default(), &mut Vec::new())
    {
        Err(Stop::Crashed(crash)) => crash.render(false),
        _ => "nothing".into(),
    }
}

fn world(tables: &str) -> String {
    play(&[("world.json", &format!("{{{tables}}}"))], &[])
}

fn settings(text: &str) -> String {
    play(&[("main.clix", ""), ("game.toml", text)], &[])
}

fn map(attributes: &str, inside: &str) -> String {
    let text = format!(r#"<map orientation="orthogonal" {attributes}>{inside}</map>"#);
    clix_import::import("map.tmx".as_ref(), &|_| Ok(text.clone().into())).err().unwrap_or_default()
}

#[test]
fn each_limit_of_a_script_refuses() {
    check(
        &["script"],
        probes! {
            "script SOURCE", "8 MB" => clixtalk(&" ".repeat(limits::script::SOURCE + 1));
            "script MODULES", "1000 files" => {
                let next = &mut |path: &str| Ok(Some(format!("(import m{})", path[1..].replace(".clix", "").parse::<u32>().unwrap() + 1).into()));
                Program::compile("main.clix", b"(import m0)", next).unwrap_err().to_string()
            };
            "script NESTING", "256" => clixtalk(&"(".repeat(1_000_000));
            "script NESTING", "256" => tiler("", &format!("int n = {}1{};", "(".repeat(100_000), ")".repeat(100_000)));
            "script TYPE_DEPTH", "32" => clixtalk(&format!("(var (vector int ({}) v))", "1 ".repeat(33)));
            "script TYPE_DEPTH", "32" => clixtalk(&format!("(var (array a)) (&print (a {}))", "0 ".repeat(33)));
            "script CLASSES", "1000" => tiler(&many(1001, |n| format!("class C{n} {{ }}")), "");
            "script TYPES", "20000 classes" => clixtalk(&many(20_001, |n| format!("(class C{n})")));
            "script TYPES", "20000 vector types" => clixtalk(&many(20_001, |n| format!("(var (vector int ({}) v{n}))", n + 1)));
            "script TYPES", "20000 fields" => clixtalk(&format!("(class C (public (int {})))", many(20_001, |n| format!("f{n}"))));
            "script ANCESTORS", "256 ancestors" => clixtalk(&format!("(class C0) {}", many(257, |n| format!("(class C{} C{n})", n + 1))));
            "script PARAMETERS", "200" => clixtalk(&format!("(proc f ((int {})))", many(201, |n| format!("p{n}"))));
            "script VARIABLES", "60000" => clixtalk(&many(60_001, |n| format!("(let v{n} 0)")));
            "script REGISTERS", "256" => tiler("", &many(300, |n| format!("int v{n} = {n};")));
            "script RULES", "1000 rules" => tiler(&format!("class C {{ }} rules {{ {} }}", many(1001, |_| "C(): [i, j] >> {[i + 1, j]}\n".into())), "");
            "script STEPS", "3000000 steps" => {
                clixtalk(&format!("(class C (public (int {}))) {}", many(10_000, |n| format!("f{n}")), many(10_000, |n| format!("(class D{n} C)"))))
            };
            "script SEATS", "32 seats" => tiler(&many(33, |n| format!("turn s{n} {{ pick([1]); }}")), "");
            "script PLAYERS", "10000" => clixtalk("(players 1 10001)");
            "script MARK_DEPTH", "more than 200" => tiler("init { int n; } bool f() { return suppose { n++; } (f()); }", "f();");
            "script ELEMENTS", "30000000" => clixtalk("(var (vector byte (4294967296 4294967296 4294967296) v))");
            "script MEMORY", "64 MB" => tiler("", "int[] all = range(0, 2000000000);");
            "script PROGRAM_MEMORY", "256 MB" => program("(let s 'x') (while true (+= s s))");
            "script CALLS", "more than 10000" => play(&[("main.clix", "(proc f () (f)) (go (() (f)))")], &said("p1", "go"));
            "script PROGRAM_CALLS", "more than 100000" => program("(proc f () (f)) (f)");
        },
    );
}

#[test]
fn each_limit_of_a_world_refuses() {
    let chain = Vec::from_iter((0..102).map(|n| format!(r#"{{"ParentClass": {}}}"#, n - 1))).join(",");
    check(
        &["world"],
        probes! {
            "world SIDE", "256" => tiler("init { board(257, 1); }", "");
            "world GRIDS", "64" => tiler("init { for i in range(0, 70) { board(1, 1, 'b' + i); } }", "");
            "world CELLS", "131072" => tiler("init { for i in range(0, 3) { board(256, 256, 'b' + i); } }", "");
            "world FILE", "32 MB" => world(&" ".repeat(limits::world::FILE));
            "world TRACKS", "10000" => world(r#""Tables": [{"ColCount": 10001}]"#);
            "world COVERED", "2000000" => world(r#""Tables": [{"CellList": [0]}], "Cells": [{"RowCount": 9000, "ColCount": 9000}]"#);
            "world DEPTH", "100" => world(&format!(r#""Classes": [{chain}]"#));
            "world DEPTH", "100" => map("", &"<group>".repeat(100_000));
            "world EXTENT", "100000000" => world(r#""Levels": [{"Width": 1e9}]"#);
            "world BITMAP", "2048" => play(&[("world.json", "{}"), ("bitmap.json", r#"{"Bitmaps": [{"Width": 2049, "Height": 1}]}"#)], &[]);
            "world PIXELS", "100000000 pixels" => map(r#"width="5000" height="5000" tilewidth="64" tileheight="64""#, "");
            "world STACKS", "10000 stacks" => handler("(&add-stacks (&table 100 100) (CardGrid) 101 100 0 0)");
            "world FLYING", "10000 missiles" => handler("(for i (0 10001) (&velocity (&launch (Missile 'circle' 1) here 9 9) 1 0))");
        },
    );
}

#[test]
fn each_limit_of_a_match_refuses() {
    check(
        &["play"],
        probes! {
            "play FUEL", "fuel" => tiler("", "while (true) { }");
            "play HANDLER_FUEL", "fuel" => handler("(for i (0 50000000) (= (: who sight) i))");
            "play OPTIONS", "100000" => tiler("", "pick(range(0, 100001));");
            "play TYPED", "1000 characters" => play(&[("main.clix", "(&level 'a' (&list '@'))")], &said("p1", &format!("talk {}", "a".repeat(1001))));
            "play LINE", "10000 bytes" => tiler("", &format!("print('{}');", "a".repeat(10_001)));
            "play EVENTS", "100000" => tiler("", "while (true) { print(1); }");
            "play REQUEST", "1048576" => {
                let game = Game::compile(Package::of_script("probe", "turn a { pick([1]); }")).unwrap();
                Simulation::start(game, Setup::default()).unwrap().0.answer(&vec![b' '; limits::REQUEST + 1], |_, _, _, _| None)
            };
            "play TICKS_AT_ONCE", "216000" => play(&[("main.clix", "")], &[Input::Tick { count: limits::TICKS_AT_ONCE + 1 }]);
            "play RAISED", "100000" => handler("(while true (&do who 'later'))");
            "play TIMERS", "50000 timers" => handler("(for i (1 60000) (&after (- 60001 i) 'later'))");
            "play BUTTONS", "4 buttons" => settings("buttons = ['a', 'b', 'c', 'd', 'e']");
            "play OVERLAYS", "100 overlays" => handler("(for i (0 101) (&overlay (&str i) 'text'))");
            "play TRACKS", "16 sounds" => handler("(for i (0 17) (&loop (+ '' i '.wav')))");
            "play CYCLE", "100 looks" => handler("(let m (Missile 'circle' 1)) (for i (0 101) (&cycle m 'circle' 1))");
            "play RECORD_KEYS", "100 keys" => handler("(for i (0 101) (&remember who (&str i) 1))");
            "play RECORD_BYTES", "4000" => handler(&format!("(&remember who 'key' '{}')", "a".repeat(4000)));
            "play RECORD_DEPTH", "8" => handler("(let a (&list)) (for i (0 10) (= a (&list a))) (&remember who 'key' a)");
            "play PRICE", "1000000" => settings("[fees]\nflat = 1000001");
            "play PRICE", "1000000" => handler("(&trade who null 1000001 'all' 'later')");
        },
    );
}
