//! Two nodes as one site.

use crate::client::*;
use crate::machines::{Services, clix, eventually, succeed};

#[test]
fn any_node_serves_any_match_and_the_site_around_it() {
    let services = Services::start();
    let [one, two] = services.nodes();
    let (ann, bob) = (one.client.member("ann"), two.client.member("bob"));

    // An upload to one, with a fee that the other takes, and a quick match between them.
    let token = ann.ok("POST", "/api/me/tokens", json!({"label": "test"}))["secret"].take();
    succeed(&mut clix(&format!(
        "publish tic-tac-toe --to {} --source open --token {}",
        ann.url,
        text(&token)
    )));
    ann.ok("PUT", "/api/games/ann/tic-tac-toe/fees", json!({"fees": {"game": 5, "move": 1}}));
    services.admin("grant bob 20");
    bob.ok("PUT", "/api/games/ann/tic-tac-toe/agreement", json!({"fees": {"game": 5, "move": 1}}));
    let quick = |who: &Client| who.ok("POST", "/api/lobby/seats", json!({"game": "ann/tic-tac-toe"}));
    let seated = std::thread::scope(|scope| {
        [&ann, &bob].map(|who| scope.spawn(move || quick(who))).map(|own| own.join().unwrap())
    });
    assert_eq!(seated[0]["id"], seated[1]["id"]);
    let path = format!("/api/matches/{}", text(&seated[0]["id"]));
    let mut seats = [ann.seat(&path, text(&seated[0]["token"])), bob.seat(&path, text(&seated[1]["token"]))];
    seats.rotate_left(usize::from(seated[0]["seat"] == "o"));

    let mut sockets = seats.each_ref().map(|seat| seat.connect().unwrap().0);
    sockets[0].send(json!({"type": "chat", "id": "1", "seat": "x", "text": "Hello"}));
    assert_eq!(sockets[1].until(&["chat"]).unwrap()["line"]["text"], "Hello");
    for (seat, tile) in seats.iter().cycle().zip(["0,0", "1,1", "0,1", "2,2"]) {
        seat.play(tile);
        assert_eq!(one.client.get(&path), two.client.get(&path));
    }
    assert_eq!(two.client.get(&path)["seats"][1]["online"], true);
    assert_eq!(bob.get("/api/me")["account"]["money"]["balance"], 13);
    assert_eq!(seats[1].attempt("early", "2,0").0, 409);
    assert_eq!(one.metric("matches_in_memory") + two.metric("matches_in_memory"), 1.0);
    seats[0].play("0,2");
    let next = seats.each_ref().map(|seat| seat.by.ok("POST", &format!("{path}/rematch"), NONE)["id"].take());
    assert_eq!(next[0], next[1]);
    assert_eq!([&one, &two].map(|node| node.client.call("GET", "/api/matches/none", NONE).0), [404; 2]);

    // Presence, and news for a page that is open on the other node.
    let mut news = bob.dial("/api/me/socket").unwrap();
    news.0.read().unwrap();
    ann.ok("PUT", "/api/users/bob/buddy", NONE);
    assert_eq!(news.0.read().unwrap().to_text().unwrap(), "news");
    bob.ok("PUT", "/api/users/ann/buddy", NONE);
    assert_eq!(ann.get("/api/me")["account"]["people"][0]["isOnline"], true);

    // A project is open on one node only. Its file is far larger than a message of NATS.
    let project =
        ann.ok("POST", "/api/projects", json!({"name": "draft", "remix": "tic-tac-toe"}))["id"].take();
    let (file, notes) = (
        format!("/studio/{project}/api/edit/files/notes.txt"),
        String::from_iter((0..500_000).map(|n| format!("{n}\n"))),
    );
    assert_eq!(ann.call("GET", &file, NONE).0, 404);
    assert_eq!(ann.at(&two.client).raw("PUT", &file, notes.as_bytes()).unwrap().status(), 200);
    assert!(ann.text(&file) == notes && ann.at(&two.client).text(&file) == notes);

    bob.ok("DELETE", "/api/me/sessions", NONE);
    let gone = seats.iter().find(|seat| seat.by.url == bob.url).unwrap();
    eventually("their seat is taken from them", || (gone.attempt("late", "2,0").0 == 401).then_some(()));
    assert_eq!(services.admin("nodes").lines().count(), 2);
}

#[test]
fn a_node_that_stops_hands_over_all_that_it_has_and_a_dead_ones_clocks_go_on() {
    let services = Services::start();
    let [mut one, mut two, three] = services.nodes();
    let digger = one.client.sit(&one.client.start("stall"), "p1");
    let (mut socket, _) = digger.connect().unwrap();
    socket.send(json!({"type": "move", "id": "1", "seat": "p1", "move": "dig"}));
    socket.until(&["done"]).unwrap();
    one.stop();
    assert_eq!(services.admin("nodes").lines().count(), 2);
    assert_eq!(figure(&digger.at(&two.client).play("dig"), "Dug"), 2);

    let timed = two.client.ok("POST", "/api/matches", json!({"game": "tally", "clock": {"turnSeconds": 3}}));
    let path = format!("/api/matches/{}", text(&timed["id"]));
    _ = ["a", "b"].map(|seat| two.client.sit(&path, seat));
    two.process.end();
    eventually("a clock has run out, with nobody there", || {
        (three.metric("inputs_total") > 0.0).then_some(())
    });
    assert_eq!(three.client.get(&path)["result"]["winners"], json!(["b"]));
}
