//! Games with a stick: controls, replays, and clients that flood or stall.

use clix_engine::Package;
use clix_engine::Replay;
use clix_server::Config;
use tungstenite::Message;

use crate::harness::*;

fn offer(config: &mut Config) {
    let mut package =
        Package::of_script("rink", include_str!("games/rink.clix")).renamed("rink", "main.clix");
    package.files.insert("game.toml".into(), "players = [1, 3]\nbuttons = ['go']".into());
    config.games = vec![compile(package)];
}

fn controls(seat: &str, x: f64, held: &[&str]) -> Value {
    json!({"type": "controls", "seat": seat, "stick": [x, 0], "held": held})
}

/// Moves the stick, and waits to be shown that.
fn steer(socket: &mut Socket, seat: &str, x: f64) {
    socket.send(controls(seat, x, &[]));
    let shown = |socket: &Socket| {
        socket.views[seat].scene.as_ref()?.you.as_ref()?.figures.first()?.value.parse().ok()
    };
    while shown(socket) != Some(x) {
        socket.receive().unwrap();
    }
}

#[test]
fn a_recorded_match_replays_from_its_start_to_the_same_end() {
    let site = Site::with(offer);
    let (table, tokens) = site.seated("rink");
    let mut socket = table.connect(&[&tokens[0], &tokens[1]]);
    [("p1", 0.5), ("p2", -1.0), ("p1", 0.25)].into_iter().for_each(|(seat, x)| steer(&mut socket, seat, x));
    // The shortest press counts.
    [&["go"][..], &[]].into_iter().for_each(|held| socket.send(controls("p2", 0.0, held)));
    assert_eq!(table.result()["winners"], json!(["p2"]));
    let file = site.raw("GET", &table.path("/replay"), &[], b"").into_body();
    let mut replayed = Replay::from_json(&file).unwrap().play().unwrap().0;
    assert!(replayed.world().unwrap().saved().is_none());
    assert_eq!(json!(replayed.view(Some(clix_engine::SeatId(0)))), table.status(&tokens[0])["view"]);
}

#[test]
fn a_closed_socket_lets_go_of_its_controls() {
    let site = Site::with(offer);
    let (table, [p1, _]) = site.seated("rink");
    steer(&mut table.connect(&[&p1]), "p1", 0.5);
    let stick = || table.status(&p1)["view"]["scene"]["you"]["figures"][0]["value"].as_str()?.parse().ok();
    eventually("the stick was let go", || (stick() == Some(0.0)).then_some(()));
}

#[test]
fn a_flood_is_read_at_its_share_and_others_play_on() {
    const FLOOD: u32 = 20_000;
    let site = Site::with(offer);
    let (table, [p1, p2]) = site.seated("rink");
    let (mut flooder, mut other) = (table.connect(&[&p1]), table.connect(&[&p2]));
    flooder.socket.get_ref().set_nonblocking(true).unwrap();
    for count in 0..FLOOD {
        _ = flooder.socket.send(Message::text(controls("p1", f64::from(count % 2), &[]).to_string()));
    }
    [0.5, -0.5, 1.0].into_iter().for_each(|x| steer(&mut other, "p2", x));
    assert!((500..FLOOD / 2).contains(&site.metric("clix_inputs_total")));
}

#[test]
fn one_who_stalls_has_a_bounded_queue_and_starts_again_from_a_full_view() {
    let site = Site::with(offer);
    let (table, [p1, p2]) = site.seated("rink");
    let (mut stalled, mut other) = (table.connect(&[&p1]), table.connect(&[&p2]));
    let line = "x".repeat(400);
    for x in [0.5, -0.5].into_iter().cycle() {
        steer(&mut other, "p2", x);
        if site.metric("clix_slow_clients_total") > 0 {
            break;
        }
        (0..50).for_each(|_| drop(other.request(json!({"type": "chat", "seat": "p2", "text": line}))));
    }
    stalled.welcome();
    steer(&mut stalled, "p1", 1.0);
}
