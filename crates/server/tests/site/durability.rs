//! Matches outlive the server, their game's file, a spell of idleness and a failed commit.

use std::time::Duration;

use clix_engine::Package;
use clix_server::protocol::ServerMessage;

use crate::harness::*;

#[test]
fn a_restart_keeps_the_match_its_seats_its_ids_and_its_version() {
    let site = Site::start();
    let (table, [p1, p2]) = site.seated("tricks");
    let roll = json!({"id": "first", "move": "roll"});
    expect(200, table.call("POST", "/moves", &p1, roll.clone()));
    table.play(&p2, "roll");
    let (before, id) = (table.status(&p1), table.id);

    let site = site.restart(|config| config.games = vec![compile(Package::of_script("tricks", LINE))]);
    let table = site.table(&id);
    assert_eq!(expect(200, table.call("POST", "/moves", &p1, roll)), before);
    expect(409, table.hit("POST", "/seats/p1", ""));
    assert_eq!(table.play(&p1, "pass")["turn"], 3);
    assert_eq!(site.create(json!({"game": "tricks"})).status("")["title"], "Three in a line");
}

#[test]
fn stopping_closes_the_sockets() {
    let site = Site::start();
    let mut socket = site.create(json!({"game": "line"})).connect(&[]);
    site.runtime.block_on(site.server.stop());
    assert_eq!(socket.receive(), None);
}

#[test]
fn an_idle_match_leaves_memory_and_comes_back() {
    let site = Site::with(|config| config.timing.idle = Duration::from_millis(20));
    let ((table, [x, o]), watched) = (site.seated("line"), site.create(json!({"game": "line"})));
    let socket = watched.connect(&[]);
    let before = table.play(&x, "1,1");
    eventually("only the watched match was left", || {
        (site.metric("clix_matches_in_memory") == 1).then_some(())
    });
    assert_eq!(table.status(&x), before);
    table.play(&o, "0,0");
    drop(socket);
    eventually("no match was left", || (site.metric("clix_matches_in_memory") == 0).then_some(()));
}

#[test]
fn a_failed_commit_shows_nothing_and_reloads_the_match() {
    let site = Site::start();
    let (table, [x, o]) = site.seated("line");
    let mut socket = table.connect(&[&o]);
    // Another server takes the match over, so that this one's next commit fails.
    let rival = Site::on(site.folder.clone(), |_| {});
    rival.table(&table.id).status("");

    let sent = json!({"id": "again", "move": "1,1"});
    expect(503, table.call("POST", "/moves", &x, sent.clone()));
    assert!(matches!(socket.receive(), Some(ServerMessage::Welcome(_))));
    assert_eq!(socket.view("o")["turn"], 0);
    assert_eq!(expect(200, table.call("POST", "/moves", &x, sent))["turn"], 1);
    socket.reach_turn(1);

    expect(503, rival.table(&table.id).attempt(&x, "2,2"));
    assert_eq!(rival.table(&table.id).status("")["turn"], 1);
    let sent = json!({"type": "move", "id": "again", "seat": "o", "move": "0,0"});
    socket.send(sent.clone());
    assert!(matches!(socket.receive(), Some(ServerMessage::Refused { retry: true, .. })));
    socket.request(sent).unwrap();
    assert_eq!(socket.view("o")["turn"], 2);
}
