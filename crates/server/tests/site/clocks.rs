//! Turn clocks, which the server keeps whether or not anyone is looking.

use std::thread::sleep;
use std::time::Duration;

use clix_server::protocol::ServerMessage;

use crate::harness::*;

fn timed<'a>(site: &'a Site, game: &str, seconds: u32) -> Table<'a> {
    site.create(json!({"game": game, "clock": {"turnSeconds": seconds}}))
}

/// Waits without visiting the match, which would load it.
fn await_inputs(site: &Site, count: u32) {
    eventually("a clock ran out", || (site.metric("clix_inputs_total") == count).then_some(()));
}

#[test]
fn clocks_start_once_all_are_seated_and_put_out_a_seat_that_nobody_attends() {
    let site = Site::with(|config| config.timing.idle = Duration::from_millis(50));
    let table = timed(&site, "line", 1);
    assert_eq!(table.play(&table.sit("x"), "1,1")["clocks"], json!([]));
    table.sit("o");
    await_inputs(&site, 2);
    assert_eq!((&table.result()["winners"], &table.status("")["clocks"]), (&json!(["x"]), &json!([])));
    assert_eq!(site.get(&table.path("/replay"))["inputs"][1], json!({"timeout": {"seat": "o"}}));
}

#[test]
fn a_clock_runs_through_the_picks_of_a_turn_and_tells_nothing_of_them() {
    let site = Site::start();
    let table = timed(&site, "fleet", 600);
    let (a, b) = (table.sit("a"), table.sit("b"));
    let mut socket = table.connect(&[&b]);
    sleep(Duration::from_millis(100));
    assert!(table.play(&a, "0,0")["clocks"][0]["millis"].as_u64() <= Some(599_900));
    assert!(
        socket.play("b", "0,1").unwrap().iter().all(|message| matches!(message, ServerMessage::Delta { .. }))
    );

    table.play(&a, "1,0");
    let clocks = socket
        .until(|message| if let ServerMessage::Clocks { clocks } = message { Some(clocks) } else { None });
    assert!(matches!(&clocks[..], [clock] if clock.seat == "b" && clock.millis <= 599_900), "{clocks:?}");
}

#[test]
fn a_restart_sets_the_clocks_going_again() {
    let site = Site::start();
    let table = timed(&site, "line", 3);
    let _seats = (table.sit("x"), table.sit("o"));
    let id = table.id;
    let site = site.restart(|_| {});
    await_inputs(&site, 1);
    assert_eq!(site.table(&id).result()["winners"], json!(["o"]));
}

#[test]
fn a_rematch_waits_for_everyone_to_arrive() {
    let site = Site::start();
    let table = timed(&site, "line", 600);
    let (x, o) = (table.sit("x"), table.sit("o"));
    expect(200, table.hit("POST", "/resign", &x));
    let next = site.table(expect(200, table.hit("POST", "/rematch", &x))["id"].as_str().unwrap());
    assert_eq!(next.status(&x)["clocks"], json!([]));
    assert_eq!(next.dial().hello(&[&o]).clocks[0].seat, "x");
}
