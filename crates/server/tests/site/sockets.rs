//! Playing over the WebSocket, on good connections and bad ones.

use std::time::Duration;

use clix_server::limits;
use clix_server::protocol::ServerMessage;
use tungstenite::Message;

use crate::harness::*;

#[test]
fn small_deltas_keep_every_view_as_the_server_has_it() {
    let site = Site::start();
    let (table, tokens) = site.seated("line");
    let mut sockets = [table.connect(&[&tokens[0]]), table.connect(&[&tokens[1]]), table.connect(&[])];
    for socket in &mut sockets[..2] {
        socket.table_where(|table| table.spectators == 1);
    }
    for (turn, text) in X_WINS.into_iter().enumerate() {
        sockets.iter_mut().for_each(|socket| socket.frames.clear());
        sockets[turn % 2].play(["x", "o"][turn % 2], text).unwrap();
        for (socket, (seat, token)) in
            sockets.iter_mut().zip([("x", &*tokens[0]), ("o", &tokens[1]), ("", "")])
        {
            socket.reach_turn(turn + 1);
            assert_eq!(socket.view(seat), table.status(token)["view"]);
        }
        let bytes: usize =
            sockets[..2].iter().flat_map(|socket| &socket.frames).map(|frame| frame.len() + 2).sum();
        assert!(bytes < 280, "a move took {bytes} bytes");
    }
}

#[test]
fn one_socket_holds_several_seats() {
    let site = Site::start();
    let (table, [x, o]) = site.seated("line");
    let mut socket = table.dial();
    let hello =
        json!({"type": "hello", "version": 1, "tokens": [o, "stale", x], "watch": true, "json": true});
    socket.socket.send(Message::binary(rmp_serde::to_vec_named(&hello).unwrap())).unwrap();
    let welcome = socket.welcome();
    assert_eq!((json!(welcome.held), welcome.table.spectators), (json!(["o", null, "x"]), 0));
    assert!(socket.frames[0].starts_with(br#"{"type":"welcome""#));

    assert_eq!(socket.play("x", "1,1").unwrap().len(), 3);
    socket.play("o", "0,0").unwrap();
    for (seat, token) in [("x", &*x), ("o", &o), ("", "")] {
        assert_eq!(socket.view(seat), table.status(token)["view"]);
    }
    socket.hello(&[&o]);
    assert!(socket.play("x", "2,2").unwrap_err().contains("do not hold"));
}

#[test]
fn a_refusal_gives_the_reason_and_leaves_the_socket_open() {
    let site = Site::start();
    let (table, [p1, _]) = site.seated("tricks");
    let mut socket = table.connect(&[&p1]);
    assert_eq!(socket.play("p1", "cheat").unwrap_err(), expect(409, table.attempt(&p1, "cheat"))["error"]);
    assert!(socket.request(json!({"type": "dance"})).unwrap_err().contains("dance"));
    assert!(socket.request(json!({"type": "move", "seat": "p1"})).unwrap_err().contains("move"));

    let start = socket.view("p1")["ask"].take();
    socket.play("p1", "twice").unwrap();
    socket.request(json!({"type": "undo", "seat": "p1"})).unwrap();
    assert_eq!(socket.view("p1")["ask"], start);
    socket.request(json!({"type": "resign", "seat": "p1"})).unwrap();
    assert_eq!(socket.view("p1")["result"]["winners"], json!(["p2"]));
}

#[test]
fn an_unusable_frame_gets_an_error_and_ends_the_connection() {
    let site = Site::start();
    let table = site.create(json!({"game": "line"}));
    for frame in [
        Message::text("{"),
        Message::binary([&[0x81, 0xa1, b'a'][..], &[0x91; 5000]].concat()),
        Message::text(r#"{"type":"hello","version":2}"#),
        Message::text(r#"{"type":"resign","id":"a","seat":"x"}"#),
        Message::text(" ".repeat(limits::BODY_BYTES + 1)),
    ] {
        let mut socket = table.dial();
        socket.socket.send(frame).unwrap();
        assert!(matches!(socket.receive(), Some(ServerMessage::Error { .. })));
        assert_eq!(socket.receive(), None);
    }
}

#[test]
fn a_reconnection_starts_from_a_full_view_and_a_resent_move_plays_once() {
    let site = Site::start();
    let (table, [p1, p2]) = site.seated("tricks");
    let sent = json!({"type": "move", "id": "unanswered", "seat": "p1", "move": "pass"});
    let mut first = table.connect(&[&p1]);
    first.send(sent.clone());
    drop(first);
    eventually("the move was played", || (table.status("")["turn"] == 1).then_some(()));
    table.play(&p2, "roll");

    let mut second = table.connect(&[&p1]);
    second.request(sent).unwrap();
    assert_eq!(second.view("p1"), table.status(&p1)["view"]);
    assert_eq!(second.view("p1")["turn"], 2);
}

#[test]
fn simultaneous_moves_both_count() {
    let site = Site::start();
    let (table, [a, b]) = site.seated("fleet");
    let mut sockets = [table.connect(&[&a]), table.connect(&[&b])];
    std::thread::scope(|scope| {
        for (socket, (seat, row)) in sockets.iter_mut().zip([("a", 0), ("b", 1)]) {
            scope.spawn(move || (0..2).for_each(|x| drop(socket.play(seat, &format!("{x},{row}")).unwrap())));
        }
    });
    assert_eq!(table.status(&a)["waiting"][0]["legal"], json!(["wait"]));
}

#[test]
fn each_pause_is_a_delta_to_hold() {
    let site = Site::start();
    let (table, [p1, p2]) = site.seated("tricks");
    let mut socket = table.connect(&[&p1, &p2]);
    let holds = socket.play("p1", "walk").unwrap().into_iter().filter_map(|message| match message {
        ServerMessage::Delta { seat, hold, .. } if seat.as_deref() == Some("p2") => Some(hold),
        _ => None,
    });
    assert_eq!(Vec::from_iter(holds), [[Some(0.25); 6].as_slice(), &[None]].concat());
    assert_eq!(socket.view("p2"), table.status(&p2)["view"]);
}

#[test]
fn a_silent_connection_is_dropped_and_one_that_answers_is_kept() {
    let site = Site::with(|config| config.timing.heartbeat = Duration::from_millis(500));
    let (table, [x, o]) = site.seated("line");
    let (mut alive, mut dead) = (table.connect(&[&x]), table.connect(&[&o]));
    loop {
        match alive.receive().unwrap() {
            ServerMessage::Ping => alive.send(json!({"type": "pong"})),
            ServerMessage::Table { table } if !table.seats[1].online => break,
            _ => {}
        }
    }
    alive.send(json!({"type": "ping"}));
    alive.until(|message| (message == ServerMessage::Pong).then_some(()));
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| dead.receive())), vec![ServerMessage::Ping; 3]);
}

#[test]
fn a_slow_client_gets_a_fresh_view_in_place_of_a_queue() {
    let site = Site::start();
    let (table, [p1, p2]) = site.seated("tricks");
    let (mut slow, mut turns) = (table.dial(), 0);
    slow.send(json!({"type": "hello", "version": 1, "tokens": [p1, p2], "watch": true}));
    slow.welcome();
    // It reads no more until the network's buffers are full, and then its outbox.
    while site.metric("clix_slow_clients_total") == 0 {
        assert!(turns < 5000);
        table.play([&p1, &p2][turns % 2], "paint");
        turns += 1;
    }
    slow.welcome();
    assert!(slow.frames.len() + limits::OUTBOX / 2 < 3 * turns);
    assert_eq!(slow.view(""), table.status("")["view"]);
}
