//! `clix serve`, `clix play`, `clix edit`, `clix lsp`, `clix fmt`, `clix replay`, `clix export` and `--converted`, run as a user runs them.

mod converted;
mod editing;
mod exporting;
mod home;
mod running;

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use running::*;
use serde_json::{Value, json};

const ENDLESS: &str =
    "turn a, b { int[] none = []; if (pick(['pass', 'fail']) == 'fail') { print('' + none[0]); } }";

fn folder_of_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/endless.tile"), ENDLESS).unwrap();
    folder
}

#[test]
fn no_acknowledged_move_is_lost_to_kill_9_and_none_plays_twice() {
    let postgres = std::env::var("CLIX_TEST_POSTGRES").expect("Run the tests under scripts/with-postgres");
    for storage in ["--data data".to_owned(), format!("--database {postgres}")] {
        let folder = folder_of_games();
        let start =
            || Running::start(&mut clix(folder.path(), &format!("serve --port 0 --games games {storage}")));
        let mut server = start();
        let matches = [(); 4].map(|()| (seated(&server.url, "endless"), AtomicU64::new(0)));
        let play = |url: &str, (path, tokens): &(String, [Value; 2]), turn: u64| {
            let sent = json!({"id": turn.to_string(), "move": "pass"});
            call(&format!("{url}{path}/moves"), &tokens[turn as usize % 2], sent)
        };
        for round in 1..=3 {
            let url = &server.url.clone();
            std::thread::scope(|scope| {
                let players = matches.each_ref().map(|(table, acknowledged)| {
                    scope.spawn(move || {
                        while play(url, table, acknowledged.load(Ordering::SeqCst)).is_some() {
                            acknowledged.fetch_add(1, Ordering::SeqCst);
                        }
                    })
                });
                while matches[0].1.load(Ordering::SeqCst) < 20 * round && !players[0].is_finished() {
                    std::thread::sleep(std::time::Duration::from_millis(1));
                }
                drop(server);
            });
            server = start();
            for (table, acknowledged) in &matches {
                let turn = acknowledged.fetch_add(1, Ordering::SeqCst);
                assert!(get(&format!("{}{}", server.url, table.0))["turn"].as_u64() >= Some(turn));
                // The move that was under way may or may not have been committed.
                assert_eq!(play(&server.url, table, turn).unwrap()["turn"], turn + 1);
            }
        }
        assert!(matches[0].1.load(Ordering::SeqCst) >= 60);
    }
}

#[test]
fn plain_clix_serves_the_site_and_stops_cleanly() {
    let folder = folder_of_games();
    fs::write(folder.path().join("games/broken.tile"), "turn a { pik(); }").unwrap();
    for signal in ["INT", "TERM"] {
        let settings =
            [("CLIX_PORT", "0"), ("CLIX_GAMES", "games"), ("CLIX_RATE_LIMIT", "off"), ("CLIX_LAN", "0")];
        let server = Running::start(clix(folder.path(), "").envs(settings));
        let games = get(&format!("{}/api/games", server.url));
        let names =
            Vec::from_iter(games.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()));
        assert!(
            names[0] == "endless" && names.contains(&"tic-tac-toe") && !names.contains(&"broken"),
            "{names:?}"
        );

        let log = server.stop(signal);
        assert!(log.contains("pik") && log.contains("Skipping games/broken.tile"), "{log}");
        let data = log.lines().find_map(|line| Some(line.split_once("Keeping matches in ")?.1)).unwrap();
        assert!(Path::new(data).starts_with(folder.path()) && Path::new(data).join("clix.db").exists());
    }
}

#[test]
fn what_stops_a_server_from_starting_is_explained() {
    let folder = folder_of_games();
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    for (args, status, cause) in [
        (&*format!("serve --port {}", busy.local_addr().unwrap().port()), 1, "--port"),
        ("serve --port 0 --games nowhere", 1, "nowhere"),
        ("serve --port 0 --data games/endless.tile", 1, "data folder"),
        ("serve --port 0 --database mongo:games", 1, "postgres://"),
        ("serve --port 0 --database sqlite::memory:", 1, "Name a file"),
        ("serve --port 0 --database postgres://clix:password@[", 1, "'…' cannot be parsed"),
        ("serve --port 0 --nats nats://127.0.0.1:1", 2, "PostgreSQL"),
        (
            "serve --port 0 --database postgres://127.0.0.1:1 --nats nats://127.0.0.1:1",
            1,
            "Cannot reach NATS",
        ),
        ("serve --port 0 --lan --host 127.0.0.1", 2, "--lan"),
        ("serve --public-url games.test", 2, "https://"),
        ("play games/endless", 1, "Did you mean games/endless.tile?"),
        ("play nothing", 1, "tic-tac-toe"),
    ] {
        let (exit, output, log) = run(folder.path(), args);
        assert!(exit == status && output.is_empty() && log.contains(cause), "{args}: {exit} {log}");
    }
}

#[test]
fn play_needs_no_browser_and_no_free_port_and_prints_faults() {
    let folder = folder_of_games();
    let look = "class Mark { } init { board(1, 1); board[0, 0] = new Mark(); int[] nil = []; }\n\
        look { Mark(): text('' + nil[0]); }";
    fs::write(folder.path().join("games/endless.tile"), format!("{look}\n{ENDLESS}")).unwrap();
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let args = format!("play games/endless.tile --port {}", busy.local_addr().unwrap().port());
    let mut server =
        Running::start(clix(folder.path(), &args).env("PATH", folder.path()).env("TMPDIR", folder.path()));
    let link = server.output.next().unwrap().unwrap();
    let table = link.strip_prefix("Play at ").unwrap().replace("/m/", "/api/matches/");
    let token = call(&format!("{table}/seats/a"), &Value::Null, json!({})).unwrap()["token"].take();
    assert_eq!(call(&format!("{table}/moves"), &token, json!({"id": "1", "move": "fail"})), None);

    let log = server.stop("INT");
    assert!(log.contains("is in use") && log.contains("none[0]"), "{log}");
    assert_eq!(log.matches("nil[0]").count(), 1, "{log}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the database was left behind");
}

#[test]
fn replay_prints_a_downloaded_match_with_its_game_gone() {
    let folder = folder_of_games();
    let server = Running::start(&mut clix(folder.path(), "serve --port 0 --games games"));
    let (path, [a, b]) = seated(&server.url, "endless");
    let table = format!("{}{path}", server.url);
    call(&format!("{table}/moves"), &a, json!({"id": "1", "move": "pass"})).unwrap();
    let end = call(&format!("{table}/resign"), &b, json!({})).unwrap();
    let file = get(&format!("{table}/replay")).to_string();
    fs::remove_dir_all(folder.path().join("games")).unwrap();

    let replay = |file: &str| {
        fs::write(folder.path().join("saved.json"), file).unwrap();
        run(folder.path(), "replay saved.json")
    };
    let (status, output, _) = replay(&file);
    assert!(status == 0 && output.contains("1. a:"), "{output}");
    assert_eq!(output.lines().last(), end["result"]["message"].as_str());
    let (status, _, log) = replay(&file[..file.len() / 2]);
    assert!(status == 1 && log.contains("not a replay file"), "{log}");
}
