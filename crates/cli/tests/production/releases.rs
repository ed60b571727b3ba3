//! What each release stored opens in this one, and plays to the same result. A folder of `tests/releases` never changes.
//!
//! `cargo test --test production keep_what -- --ignored` makes the folder of this version, unless that is there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::client::*;
use crate::machines::{Node, Services, clix, succeed};

const RELEASES: &str = "tests/releases";
/// A game that is stored as a folder, and published: one of each language, and one with no script.
const FOLDERS: [&str; 5] = ["skirmish", "crazy-eights", "dungeon", "tabletop", "shop"];
const PLAYED: [&str; 7] =
    ["chess", "sea-battle", "snakes-and-ladders", "skirmish", "crazy-eights", "dungeon", "stall"];

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The parts of a status that no release may change. Wording and looks may.
fn gist(seat: &Seat) -> Value {
    let status = seat.by.get(&seat.path);
    let you = &status["view"]["scene"]["you"];
    let carried = you["carried"]
        .as_array()
        .map(|things| Value::from_iter(things.iter().map(|thing| thing["name"].clone())));
    let legal = status["waiting"]
        .as_array()
        .unwrap()
        .iter()
        .find_map(|own| own.get("legal"))
        .filter(|_| you.is_null());
    json!([status["game"], status["turn"], status["result"]["winners"], you["figures"], carried, legal])
}

fn account(client: &Client) -> Value {
    let ann = client.enter("/api/session", "ann");
    let (me, world) = (ann.get("/api/me")["account"].take(), ann.get("/api/me/world"));
    let (messages, page) = (ann.get("/api/messages/bob"), ann.get("/api/games/ann/shop"));
    json!([
        me["handle"],
        me["people"][0]["name"],
        ann.text("/api/me/statement.csv"),
        world["places"][0]["name"],
        messages[0]["text"],
        page["version"]
    ])
}

#[test]
fn every_releases_data_opens_whole() {
    for release in entries(RELEASES.as_ref()) {
        let (services, folder) = (Services::start(), tempfile::tempdir().unwrap());
        let expected: Value =
            serde_json::from_slice(&fs::read(release.join("expected.json")).unwrap()).unwrap();
        fs::copy(release.join("clix.db"), folder.path().join("clix.db")).unwrap();
        services.admin(&format!("restore {}/clix.db", release.display()));
        for place in [format!("--data {}", folder.path().display()), services.database()] {
            assert!(succeed(&mut clix(&format!("admin audit {place}"))).contains("The books balance."));
            let node = Node::start(&format!("{place} --money usd"));
            assert_eq!(account(&node.client), expected["account"], "{release:?}");
            for kept in expected["matches"].as_array().unwrap() {
                assert_eq!(
                    gist(&node.client.seat(text(&kept["path"]), text(&kept["token"]))),
                    kept["gist"],
                    "{release:?}"
                );
            }
        }
        // The command checks each against the result that it records.
        for replay in entries(&release.join("replays")) {
            succeed(clix("replay").arg(replay));
        }
        for game in entries(&release.join("games")) {
            succeed(clix(if game.join("tests").exists() { "test" } else { "check" }).arg(game));
        }
    }
}

/// Makes so many moves at random, unless the match ends.
fn play_out(seats: &[Seat], moves: usize) {
    for seat in seats.iter().cycle().take(moves) {
        let status = seat.by.get(&seat.path);
        let legal = status["waiting"]
            .as_array()
            .unwrap()
            .iter()
            .find_map(|own| own["legal"].as_array())
            .filter(|all| !all.is_empty());
        legal.map(|all| {
            seat.attempt(&rand::random::<u64>().to_string(), text(&all[rand::random_range(0..all.len())]))
        });
    }
}

#[test]
#[ignore = "it is run once for a release"]
fn keep_what_this_release_stores() {
    let (release, scratch) =
        (Path::new(RELEASES).join(env!("CARGO_PKG_VERSION")), tempfile::tempdir().unwrap());
    fs::create_dir(&release).unwrap();
    _ = ["games", "replays"].map(|name| fs::create_dir(release.join(name)).unwrap());
    let data = format!("--data {}", scratch.path().display());
    let mut node = Node::start(&format!("{data} --money usd"));
    let [ann, bob] = ["ann", "bob"].map(|name| node.client.member(name));
    let token = ann.ok("POST", "/api/me/tokens", json!({"label": "test"}))["secret"].take();
    for game in FOLDERS {
        succeed(clix(&format!("new {game} --template {game}")).current_dir(release.join("games")));
    }
    succeed(
        clix(&format!("publish --to {} --token {}", ann.url, text(&token))).arg(release.join("games/shop")),
    );
    succeed(&mut clix(&format!("admin grant ann 100 {data}")));
    ann.ok("POST", "/api/trades", json!({"other": "bob", "isPaying": true, "amount": 10, "note": "Tea"}));
    for (who, other) in [(&ann, "bob"), (&bob, "ann")] {
        who.ok("PUT", "/api/trades/1", NONE);
        who.ok("PUT", &format!("/api/users/{other}/buddy"), NONE);
    }
    bob.ok("POST", "/api/messages/ann", json!({"text": "Thank you"}));
    ann.ok(
        "POST",
        "/api/places",
        json!({"city": 2988507, "name": "Café", "at": [48.85, 2.35], "game": "ann/shop"}),
    );

    let mut kept = Vec::new();
    for (game, moves) in PLAYED.into_iter().flat_map(|game| [(game, 30), (game, 300)]) {
        let made = ann.ok("POST", "/api/matches", json!({"game": game, "players": 2}));
        let path = format!("/api/matches/{}", text(&made["id"]));
        let seats =
            [(&ann, 0), (&bob, 1)].map(|(who, index)| who.sit(&path, text(&made["seats"][index]["name"])));
        play_out(&seats, moves);
        if moves > 30 {
            seats[1].by.call("POST", &format!("{path}/resign"), NONE);
            if let (200, replay) = ann.call("GET", &format!("{path}/replay"), NONE) {
                fs::write(release.join(format!("replays/{game}.json")), replay.to_string()).unwrap();
            }
        }
        kept.push(seats[0].clone());
    }
    // Stopping saves the worlds. One more move then leaves a log after a save.
    node.stop();
    let node = Node::start(&format!("{data} --money usd"));
    kept.last().unwrap().at(&node.client).play("dig");
    succeed(&mut clix(&format!("admin backup {}/clix.db {data}", release.display())));
    let matches = kept
        .iter()
        .map(|seat| json!({"path": seat.path, "token": seat.token, "gist": gist(&seat.at(&node.client))}));
    let expected = BTreeMap::from([("account", account(&node.client)), ("matches", matches.collect())]);
    fs::write(release.join("expected.json"), json!(expected).to_string()).unwrap();
}
