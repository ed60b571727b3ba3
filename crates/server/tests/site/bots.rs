//! Seats that bots play.

use std::time::Duration;

use clix_engine::Package;

use crate::harness::*;

fn await_turn(table: &Table, turn: u32) {
    eventually("the bot moved", || (table.status("")["turn"] == turn).then_some(()));
}

#[test]
fn a_bot_answers_also_after_a_restart() {
    let site = Site::start();
    let table = site.create(json!({"game": "line", "bots": ["x"], "strength": "easy"}));
    assert_eq!(table.status("")["seats"][0], json!({"name": "x", "taken": true, "bot": "easy"}));
    expect(409, table.hit("POST", "/seats/x", ""));
    await_turn(&table, 1);
    let (o, id) = (table.sit("o"), table.id);

    let site = site.restart(|_| {});
    let table = site.table(&id);
    table.play(&o, table.status(&o)["waiting"][0]["legal"][0].as_str().unwrap());
    await_turn(&table, 3);
}

#[test]
fn bots_play_each_other_and_together_with_a_person() {
    let site = Site::start();
    site.create(json!({"game": "line", "bots": ["x", "o"]})).result();
    expect(400, site.call("POST", "/api/matches", "", json!({"game": "line", "bots": ["z"]})));

    let table = site.create(json!({"game": "fleet", "bots": ["b"], "strength": "easy"}));
    let a = table.sit("a");
    table.play(&a, "0,0");
    table.play(&a, "1,0");
    eventually("both had hidden", || {
        (table.status(&a)["waiting"][0]["legal"] == json!(["wait"])).then_some(())
    });
}

#[test]
fn a_free_seat_goes_to_a_bot_and_is_freed_by_a_player() {
    let site = Site::start();
    let table = site.create(json!({"game": "line"}));
    let x = table.sit("x");
    expect(204, table.call("PUT", "/seats/o/bot", "", json!({"strength": "hard"})));
    expect(401, table.hit("PUT", "/seats/o/bot", ""));
    expect(401, table.hit("DELETE", "/seats/o/bot", ""));
    expect(204, table.hit("DELETE", "/seats/o/bot", &x));
    table.sit("o");
}

#[test]
fn a_player_lends_a_seat_and_takes_it_back() {
    let site = Site::start();
    let (table, [x, o]) = site.seated("line");
    expect(401, table.hit("PUT", "/seats/x/bot", ""));
    expect(403, table.hit("PUT", "/seats/x/bot", &o));
    expect(204, table.hit("PUT", "/seats/x/bot", &x));
    await_turn(&table, 1);
    assert_eq!(table.status("")["seats"][0]["lent"], true);
    assert!(expect(409, table.attempt(&x, "0,0"))["error"].as_str().unwrap().contains("bot"));

    expect(403, table.hit("DELETE", "/seats/x/bot", &o));
    expect(204, table.hit("DELETE", "/seats/x/bot", &x));
    for token in [&o, &x] {
        table.play(token, table.status(token)["waiting"][0]["legal"][0].as_str().unwrap());
    }
}

#[test]
fn the_seat_of_a_player_who_has_left_can_go_to_a_bot() {
    let site = Site::with(|config| config.timing.absence = Duration::from_millis(50));
    let (table, [x, o]) = site.seated("line");
    let (leaving, mut staying) = (table.connect(&[&x]), table.connect(&[&o]));
    std::thread::sleep(Duration::from_millis(100));
    expect(403, table.hit("PUT", "/seats/x/bot", &o));
    drop(leaving);
    staying.table_where(|table| table.seats[0].left);
    expect(401, table.hit("PUT", "/seats/x/bot", ""));
    expect(204, table.hit("PUT", "/seats/x/bot", &o));
    staying.reach_turn(1);
    let seat = table.dial().hello(&[&x]).table.seats.remove(0);
    assert!(seat.lent && seat.online && !seat.left);
}

#[test]
fn a_bot_tries_another_move_when_one_fails_and_resigns_when_all_do() {
    let game = |name, good| {
        let script = format!(
            "turn a, b {{ int[] none = []; if (pick(range(0, 6)) != {good}) {{ print('' + none[0]); }} }}"
        );
        compile(Package::of_script(name, script))
    };
    let site = Site::with(|config| config.games = vec![game("one", 4), game("none", 9)]);
    await_turn(&site.create(json!({"game": "one", "bots": ["a"], "strength": "easy"})), 1);
    let hopeless = site.create(json!({"game": "none", "bots": ["a"], "strength": "easy"}));
    assert_eq!(hopeless.result()["winners"], json!(["b"]));
    assert!(site.metric("clix_faults_total") <= 11);
}
