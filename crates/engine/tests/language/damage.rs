//! Whatever a script's file holds, it gets diagnostics or it runs. Nothing panics.

use std::fs;
use std::panic::catch_unwind;

use clix_engine::limits::script::{MATCH, Room};
use clix_engine::program::Terms;
use clix_engine::{BoardGame, BoardMatch, Env, Package, Position, Report, Rng, Setup, limits};

use crate::clixtalk::{compile, run};
use crate::inline::{files, without_diagnostics};

/// Words, and single marks.
fn tokens(script: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let runs = script.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    runs.map(|run| str::from_utf8(run).unwrap()).collect()
}

/// Gives how many damaged scripts `attempt` could compile. `ROUNDS` asks for a longer search.
fn damage(scripts: &[String], rounds: u64, attempt: fn(&str, u64) -> Result<(), Report>) -> usize {
    let rounds = std::env::var("ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let compiles = |&seed: &u64| {
        let mut rng = Rng::new(seed);
        let mut parts = tokens(&scripts[rng.below(scripts.len())]);
        // Half of the time the parentheses are spared, so that the checker is reached.
        let is_solid = |part: &str| !part.trim().is_empty() && (seed % 2 == 0 || !"()".contains(part));
        let solid: Vec<usize> = (0..parts.len()).filter(|&at| is_solid(parts[at])).collect();
        for _ in 0..=rng.below(3) {
            let [at, other] = [(); 2].map(|()| solid[rng.below(solid.len())]);
            match rng.below(9) {
                0 | 1 => parts[at] = "",
                2 | 3 => parts.swap(at, other),
                4 => {
                    parts[at] = ["()", "null", "é", "\"", "{", "-", ".", "1.5", "''", "[", "this", "\\", ":"]
                        [rng.below(13)]
                }
                _ => parts[at] = parts[other],
            }
        }
        let script = parts.concat();
        let outcome = catch_unwind(|| {
            attempt(&script, seed).inspect_err(|report| {
                assert!(!report.entries().is_empty() && !report.render(false).is_empty())
            })
        });
        outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{script}")).is_ok()
    };
    (0..rounds).filter(compiles).count()
}

fn texts(folder: &str) -> Vec<String> {
    files(folder).iter().filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn damaged_games_get_diagnostics_or_play() {
    let compiled = damage(&texts("../../../../games"), 1500, |script, seed| {
        let game = BoardGame::compile(Package::of_script("game", script))?;
        let (mut env, mut rng) = (Env { fuel: limits::QUICK_FUEL, ..Env::default() }, Rng::new(seed));
        if let Ok(mut position) = Position::start(game.clone(), &Setup::default(), &mut env) {
            (0..30).take_while(|_| position.choose_at_random(&mut rng, &mut env).is_ok()).count();
            BoardMatch::preview(&game);
        }
        Ok(())
    });
    assert!(compiled > 20);
}

#[test]
fn damaged_programs_get_diagnostics_or_run() {
    let folders = ["productions", "programs", "mistakes", "faults"];
    let code = |text: String| {
        let lines = without_diagnostics(&text);
        lines.lines().map(|line| format!("{}\n", line.split("// expect:").next().unwrap())).collect()
    };
    let scripts: Vec<String> =
        folders.into_iter().flat_map(|folder| texts(&format!("clixtalk/{folder}"))).map(code).collect();
    let compiled = damage(&scripts, 8000, |script, seed| {
        run(&compile(script)?, Terms { seed, fuel: 100_000, room: Room { slack: 0, ..MATCH } });
        Ok(())
    });
    assert!(compiled > 200);
}

#[test]
fn a_lost_or_doubled_parenthesis_is_reported_near_its_line() {
    let programs =
        files("../../../../bench/programs").into_iter().filter(|path| path.extension().unwrap() == "clix");
    let (mut trials, mut exact) = (0, 0);
    for text in programs.map(|path| fs::read_to_string(path).unwrap()) {
        let lines: Vec<&str> = text.lines().collect();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.ends_with(')')) {
            for damaged in [line[..line.len() - 1].to_owned(), format!("{line})")] {
                let script = [&lines[..index], &[damaged.as_str()], &lines[index + 1..]].concat().join("\n");
                let entries = compile(&script).unwrap_err().entries();
                // At worst, it is at the end of the top-level form that has the slip.
                let end = (index + 1..lines.len())
                    .find(|&next| !lines[next].starts_with(' '))
                    .unwrap_or(lines.len());
                let start = (0..=index).rfind(|&first| lines[first].starts_with('(')).unwrap();
                assert!(
                    entries.len() == 1 && (start + 1..=end).contains(&(entries[0].line as usize)),
                    "{script}\n{entries:?}"
                );
                trials += 1;
                exact += usize::from(entries[0].line as usize == index + 1);
            }
        }
    }
    assert!(trials > 200 && exact * 100 >= trials * 95, "{exact} of {trials}");
}
