//! Backups, moving between databases, a full disk, overload and the log.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use crate::client::*;
use crate::machines::{Node, Services, binary, clix, eventually, succeed};

fn refusal(args: &str) -> String {
    let output = clix(args).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_live_site_is_backed_up_and_moves_from_sqlite_to_postgresql_and_back() {
    let (services, folder) = (Services::start(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name).display().to_string();
    let places =
        [format!("--data {}", path("first")), services.database(), format!("--data {}", path("last"))];
    let mut node = Node::start(&format!("{} --money usd", places[0]));
    let [ann, bob] = ["ann", "bob"].map(|name| node.client.member(name));
    succeed(&mut clix(&format!("admin grant ann 100 {}", places[0])));
    ann.ok(
        "PUT",
        "/api/me/whereabouts",
        json!({"sharing": "exact", "city": 2988507, "at": [48.85123, 2.35456]}),
    );
    let (seat, dug) = (ann.sit(&ann.start("stall"), "p1"), AtomicU64::new(0));

    for (round, pair) in (1..).zip(places.windows(2)) {
        let (here, file) = (node.client.clone(), path(&format!("{round}.db")));
        ann.at(&here).ok("POST", "/api/trades", json!({"other": "bob", "isPaying": true, "amount": 10}));
        _ = [&ann, &bob].map(|who| who.at(&here).ok("PUT", &format!("/api/trades/{round}"), NONE));
        let before = figure(&seat.at(&here).play("dig"), "Dug");
        std::thread::scope(|scope| {
            let backup = scope.spawn(|| succeed(&mut clix(&format!("admin backup {file} {}", pair[0]))));
            while !backup.is_finished() {
                seat.at(&here).play("dig");
                dug.fetch_add(1, SeqCst);
            }
        });
        assert!(refusal(&format!("admin backup {file} {}", pair[0])).contains("there already"));
        assert!(refusal(&format!("admin restore {file} {}", pair[0])).contains("Restore to an empty one"));
        assert!(refusal(&format!("admin restore Cargo.toml {}", pair[1])).contains("not a database"));
        succeed(&mut clix(&format!("admin restore {file} {}", pair[1])));

        node = Node::start(&format!("{} --money usd", pair[1]));
        let after = figure(&seat.at(&node.client).play("dig"), "Dug");
        assert!((before + 1..=before + 1 + dug.load(SeqCst) as i64).contains(&after), "{before} {after}");
        let ann = node.client.enter("/api/session", "ann");
        assert_eq!(ann.get("/api/me")["account"]["money"]["balance"], 100 - 10 * round);
        assert_eq!(ann.get("/api/me/world")["whereabouts"]["latitude"], 48.85123);
        node.client.member(&format!("new{round}")).start("chess");
        assert!(succeed(&mut clix(&format!("admin audit {}", pair[1]))).contains("The books balance."));
    }
}

#[test]
fn a_full_disk_refuses_moves_until_there_is_room() {
    // The small disk is mounted where only this server sees it.
    let folder = tempfile::tempdir().unwrap();
    let script = r#"mount -t tmpfs -o size=8m small "$1" && exec "$0" serve --port 0 --data "$1" --games tests/production/games"#;
    let node = Node::of(
        Command::new("unshare")
            .args(["--map-root-user", "--mount", "sh", "-c", script])
            .arg(binary())
            .arg(folder.path()),
    );
    let path = node.client.start("tally");
    let seats = ["a", "b"].map(|seat| node.client.sit(&path, seat));
    let ballast = format!("/proc/{}/root{}/ballast", node.process.0.id(), folder.path().display());
    fs::write(&ballast, vec![0; 8 << 20]).unwrap_err();

    let attempt = |turn: usize| seats[turn % 2].attempt(&turn.to_string(), "1");
    let turn = (0..2000).find(|&turn| attempt(turn).0 != 200).unwrap();
    for (status, body) in [attempt(turn), node.client.call("POST", "/api/matches", json!({"game": "tally"}))]
    {
        assert!(status == 503 && text(&body["error"]).contains("disk is full"), "{status} {body}");
    }
    assert_eq!(node.client.get(&path)["turn"], turn);
    fs::remove_file(ballast).unwrap();
    assert_eq!(attempt(turn).1["turn"], turn + 1);
}

#[test]
fn overload_turns_new_matches_away_and_the_log_tells_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let data = format!("--data {}", folder.path().display());
    let mut node = Node::start(&format!("{data} --max-matches 2 --log-format json --log-level debug"));
    let [path, _] = [(); 2].map(|()| node.client.start("tally"));
    let make = |node: &Node| node.client.call("POST", "/api/matches", json!({"game": "tally"}));
    let (status, body) = make(&node);
    assert!(status == 503 && text(&body["error"]).contains("too busy"), "{body}");
    let seat = node.client.sit(&path, "a");
    seat.play("1");
    assert_eq!((node.metric("turned_away_total"), node.metric("commit_seconds_count")), (1.0, 2.0));

    let log = node.stop();
    let lines = Vec::from_iter(log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(
        lines.iter().any(|line| line["path"] == "/api/matches/{id}/moves" && line["status"] == 200),
        "{log}"
    );
    assert!(!log.contains(&path["/api/matches/".len()..]) && !log.contains(&seat.token));

    let node = Node::start(&format!("{data} --max-memory 1"));
    eventually("it has seen how much it uses", || (make(&node).0 == 503).then_some(()));
    node.client.sit(&path, "b").play("2");
}
