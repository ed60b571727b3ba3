//! Card games on the server: turns that outlive a crash, bots, clocks, and cards that are being dragged.

use clix_engine::Package;
use clix_engine::Replay;
use clix_server::Config;
use clix_server::protocol::ServerMessage;

use crate::harness::*;

fn offer(config: &mut Config) {
    let mut snap = Package::of_script("snap", include_str!("games/snap.clix")).renamed("snap", "main.clix");
    snap.files.insert("game.toml".into(), "players = 2\nturns = true\nundo = true".into());
    let world = json!({
        "Levels": [{"Width": 400, "Height": 400}],
        "CardStacks": [{"Name": "deck", "HasDeck": 1, "Face": 1}, {"Name": "pile", "PosX": 100}],
    });
    let free = Package::of_script("free", world.to_string()).renamed("free", "world.json");
    config.games = vec![compile(snap), compile(free)];
}

#[test]
fn a_turn_from_a_socket_outlives_a_crash_and_can_then_be_taken_back() {
    let site = Site::with(offer);
    let (table, [p1, p2]) = site.seated("snap");
    assert_eq!(expect(409, table.attempt(&p2, "JC>pile"))["error"], "It is not p2's turn.");
    table.connect(&[&p1]).play("p1", "KC>pile").unwrap();
    let (id, Site { runtime, folder, server, .. }) = (table.id, site);
    drop((runtime, server));

    let site = Site::on(folder, |_| {});
    let table = site.table(&id);
    assert_eq!(table.status(&p2)["waiting"][0]["legal"], json!(["10C>pile", "JC>pile"]));
    assert!(!table.status(&p1).to_string().contains("JC") && !table.status("").to_string().contains("JC"));
    expect(200, table.hit("POST", "/undo", &p1));
    table.alternate(&[p1, p2], &["QC>pile", "JC>pile", "KC>pile", "10C>pile"]);
    let file = site.raw("GET", &table.path("/replay"), &[], b"").into_body();
    assert_eq!(Replay::from_json(&file).unwrap().play().unwrap().0.result().unwrap().winners, ["p2"]);
}

#[test]
fn bots_play_and_clocks_run() {
    let site = Site::with(offer);
    assert_eq!(site.create(json!({"game": "snap", "bots": ["p1", "p2"]})).result()["message"], "Snap");
    let table = site.create(json!({"game": "snap", "bots": ["p1"], "clock": {"turnSeconds": 1}}));
    table.sit("p2");
    assert_eq!(table.result(), json!({"winners": ["p1"], "message": "p2 ran out of time. p1 wins."}));
}

#[test]
fn one_of_two_gets_a_card_and_the_other_sees_it_dragged() {
    let site = Site::with(offer);
    let table = site.create(json!({"game": "free"}));
    let [mut first, mut second] = ["p1", "p2"].map(|seat| table.connect(&[&table.sit(seat)]));
    first.play("p1", "grab KC").unwrap();
    assert_eq!(second.play("p2", "grab KC").unwrap_err(), "Another player has hold of that.");
    while !second.view("p2").to_string().contains(r#""held":"p1""#) {
        second.receive().unwrap();
    }
    second.send(json!({"type": "point", "seat": "p1", "stack": 1, "at": [9, 9]}));
    second.play("p2", "release").unwrap();
    first.send(json!({"type": "point", "seat": "p1", "stack": 2, "at": [3, 4]}));
    let point = second.until(|message| match message {
        ServerMessage::Point { seat, stack, at } => Some((seat, stack, at)),
        _ => None,
    });
    assert_eq!(point, ("p1".into(), 2, [3.0, 4.0]));
    first.play("p1", "KC>pile").unwrap();
    second.play("p2", "KC>deck").unwrap();
}
