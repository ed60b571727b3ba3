//! What goes on around a match: seats, names, presence, chat and rematches.

use clix_server::limits;
use clix_server::protocol::ServerMessage;

use crate::harness::*;

#[test]
fn everyone_sees_who_sits_and_who_watches() {
    let site = Site::start();
    let table = site.create(json!({"game": "line"}));
    let mut watcher = table.connect(&[]);
    let taken = expect(200, table.call("POST", "/seats/x", "", json!({"name": " <b>棋</b> "})));
    let x = taken["token"].as_str().unwrap();
    watcher
        .table_where(|table| table.seats[0].player.as_deref() == Some("<b>棋</b>") && table.spectators == 1);

    let player = table.connect(&[x]);
    watcher.table_where(|table| table.seats[0].online);
    drop(player);
    watcher.table_where(|table| !table.seats[0].online && table.seats[0].taken);

    let rename = |token, name: &str| table.call("PATCH", "/seats/x", token, json!({"name": name}));
    let o = table.sit("o");
    expect(403, rename(&o, "thief"));
    expect(400, rename(x, &"n".repeat(limits::NAME_CHARS + 1)));
    expect(204, rename(x, ""));
    watcher.table_where(|table| table.seats[1].taken && table.seats[0].player.is_none());
}

#[test]
fn of_many_who_reach_for_a_seat_one_gets_it() {
    let site = Site::start();
    let table = site.create(json!({"game": "line"}));
    let mut statuses = std::thread::scope(|scope| {
        [(); 6]
            .map(|()| scope.spawn(|| table.hit("POST", "/seats/x", "").0))
            .map(|thread| thread.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409]);
}

#[test]
fn a_seat_that_is_given_up_shows_its_old_owner_nothing_more() {
    let site = Site::start();
    let (table, [a, b]) = site.seated("fleet");
    let mut socket = table.connect(&[&a]);
    expect(403, table.hit("DELETE", "/seats/a", &b));
    expect(204, table.hit("DELETE", "/seats/a", &a));
    assert_eq!(socket.welcome().held, [None]);
    assert_eq!(Vec::from_iter(socket.views.keys()), [""]);
    expect(401, table.attempt(&a, "0,0"));
    table.play(&table.sit("a"), "0,0");
}

#[test]
fn chat_reaches_everyone_once_and_as_it_was_typed() {
    let site = Site::start();
    let (table, [x, _]) = site.seated("line");
    expect(204, table.call("PATCH", "/seats/x", &x, json!({"name": "first"})));
    let (mut player, mut watcher) = (table.connect(&[&x]), table.connect(&[]));
    let text = "<img src=x> \0 ' \" 你好 🎲";
    for _ in 0..2 {
        player.request(json!({"type": "chat", "id": "c", "seat": "x", "text": text})).unwrap();
    }
    let heard =
        watcher.until(|message| if let ServerMessage::Chat { line } = message { Some(line) } else { None });
    watcher.request(json!({"type": "chat", "id": "c", "name": "guest", "text": "hello"})).unwrap();
    assert!(watcher.request(json!({"type": "chat", "seat": "o", "text": "I resign"})).is_err());
    expect(401, table.call("POST", "/chat", "guess", json!({"text": "hello"})));
    for bad in [" ".to_owned(), "é".repeat(limits::CHAT_CHARS + 1)] {
        expect(400, table.call("POST", "/chat", &x, json!({"text": bad})));
    }

    let lines = json!([
        {"number": 0, "seat": "x", "name": "first", "text": text},
        {"number": 1, "name": "guest", "text": "hello"},
    ]);
    assert_eq!(json!(heard), lines[0]);
    let id = table.id;
    assert_eq!(json!(site.restart(|_| {}).table(&id).dial().hello(&[]).chat), lines);
}

#[test]
fn chat_keeps_only_its_latest_lines() {
    let site = Site::start();
    let table = site.create(json!({"game": "line"}));
    for number in 0..=clix_store::CHAT_KEPT {
        expect(204, table.call("POST", "/chat", "", json!({"text": number.to_string()})));
    }
    let lines = site.get(&table.path("/chat"));
    assert_eq!(
        (lines.as_array().unwrap().len() as u32, &lines[0]["text"]),
        (clix_store::CHAT_KEPT, &json!("1"))
    );
}

#[test]
fn a_rematch_keeps_everyone_seated_and_lets_the_other_start() {
    let site = Site::start();
    let (table, tokens) = site.seated("line");
    let (mut loser, mut watcher) = (table.connect(&[&tokens[1]]), table.connect(&[]));
    expect(409, table.hit("POST", "/rematch", &tokens[0]));
    table.alternate(&tokens, &X_WINS);
    expect(401, table.hit("POST", "/rematch", ""));

    loser.request(json!({"type": "rematch", "seat": "o"})).unwrap();
    let id = expect(200, table.hit("POST", "/rematch", &tokens[0]))["id"].as_str().unwrap().to_owned();
    watcher.table_where(|table| table.rematch.as_ref() == Some(&id));
    let next = site.table(&id);
    assert_eq!(json!(next.dial().hello(&[&tokens[0], &tokens[1]]).held), json!(["o", "x"]));
    assert_eq!(next.play(&tokens[1], "1,1")["turn"], 1);
}
