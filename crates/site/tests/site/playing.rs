//! Finding matches, and what is kept of them: the lobby, one's own matches, history and ratings.

use std::time::Duration;

use clix_store::MINUTE;

use crate::harness::*;

on_both!(
    the_lobby_lists_matches_that_someone_waits_in,
    quick_matches_pair_people_up,
    lists_say_whose_turn_it_is_and_how_it_ended,
    only_fair_matches_are_rated
);

fn the_lobby_lists_matches_that_someone_waits_in(site: Site) {
    let (ann, guest) = (site.member("ann"), site.guest());
    let lobby = || guest.get("/api/lobby")["matches"].take();
    let id = text(&ann.post("/api/matches", json!({"game": "line", "public": true}))["id"]);
    let hidden = guest.sit(&guest.start("line"), "x");
    assert_eq!(lobby(), json!([]));
    let seat = ann.sit(&format!("/api/matches/{id}"), "x");
    assert_eq!(
        lobby(),
        json!([{"id": id, "game": "line", "title": seat.status()["title"], "free": 1, "here": 1, "names": ["ann"]}])
    );
    assert_eq!(guest.get("/api/lobby?game=mine")["matches"], json!([]));
    guest.sit(&seat.path, "o");
    expect(204, hidden.call("PUT", "/listing", NONE));
    assert_eq!(each(&lobby(), "id"), json!([hidden.id()]));
    expect(204, hidden.call("DELETE", "/listing", NONE));
    assert_eq!(lobby(), json!([]));

    // Its server has stopped, or its player has gone.
    expect(204, hidden.call("PUT", "/listing", NONE));
    let site = site.crash(|config, _| config.timing.absence = Duration::from_millis(300));
    site.pass(3 * MINUTE);
    let listed = || site.guest().get("/api/lobby")["matches"].as_array().unwrap().len();
    assert_eq!(listed(), 0);
    let seat = site.guest().sit(&site.guest().start("line"), "x");
    let socket = seat.connect();
    expect(204, seat.call("PUT", "/listing", NONE));
    assert_eq!(listed(), 1);
    drop(socket);
    eventually("it left the lobby", || (listed() == 0).then_some(()));
    let _socket = seat.connect();
    assert_eq!(listed(), 1);
}

fn quick_matches_pair_people_up(site: Site) {
    let quick = |person: &Person| person.post("/api/lobby/seats", json!({"game": "line"}));
    let guest = site.guest();
    let seated = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| quick(&guest))).map(|thread| thread.join().unwrap())
    });
    let ids = std::collections::BTreeSet::from_iter(seated.iter().map(|seat| text(&seat["id"])));
    assert_eq!(ids.len(), 4);

    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| site.member(name));
    ann.ok("PUT", "/api/users/bob/block", NONE);
    let first = quick(&ann);
    assert_eq!(quick(&ann), json!({"id": first["id"], "seat": null, "token": null}));
    assert_eq!(bob.get("/api/lobby")["matches"], json!([]));
    assert_ne!(quick(&bob)["id"], first["id"]);
    let second = quick(&cat);
    assert_eq!((&second["id"], &second["seat"]), (&first["id"], &json!("o")));
}

fn lists_say_whose_turn_it_is_and_how_it_ended(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    let path = ann.start("line");
    let (x, own) =
        (ann.sit(&path, "x"), |person: &Person, field| each(&person.get("/api/me/matches"), field)[0].take());
    assert_eq!([own(&ann, "free"), own(&ann, "isMyTurn")], [json!(1), json!(true)]);
    refused(409, "account's name", x.call("PATCH", "/seats/x", json!({"name": "bob"})));
    let o = bob.sit(&path, "o");
    x.play("0,0");
    assert_eq!(
        [own(&ann, "waitingFor"), own(&ann, "others"), own(&bob, "isMyTurn")],
        [json!(["bob"]), json!(["bob"]), json!(true)]
    );
    expect(409, o.call("GET", "/film/0", NONE));
    expect(200, o.call("POST", "/resign", NONE));
    assert_eq!(ann.get("/api/me/matches"), json!([]));
    let film = expect(200, o.call("GET", "/film/0", NONE));
    assert_eq!(
        (&film["length"], &film["first"]["turn"], &film["changes"][1]["result"]["winners"]),
        (&json!(3), &json!(0), &json!(["x"]))
    );
    expect(404, o.call("GET", "/film/3", NONE));

    let next = text(&expect(200, x.call("POST", "/rematch", NONE))["id"]);
    assert_eq!(
        [own(&bob, "id"), own(&bob, "seats"), own(&bob, "isMyTurn")],
        [json!(next), json!(["x"]), json!(true)]
    );
    (0..24).for_each(|_| _ = ann.sit(&ann.start("line"), "x").call("POST", "/resign", NONE));
    let page = ann.get("/api/me/matches?over=true");
    let rest = ann.get(&format!("/api/me/matches?over=true&before={}", page[23]["number"]));
    assert_eq!(
        [each(&rest, "id"), each(&rest, "hasWon"), each(&rest, "ratingChange")],
        [json!([x.id()]), json!([true]), json!([16])]
    );
}

fn only_fair_matches_are_rated(site: Site) {
    let (ann, bob, guest) = (site.member("ann"), site.member("bob"), site.guest());
    let board = |site: &Site| {
        ["name", "rating", "wins", "played"]
            .map(|field| each(&site.guest().get("/api/games/-/line/leaders"), field))
    };
    assert_eq!(beat(&ann, &guest, "line")[0].status()["rated"], NONE);
    assert_eq!(board(&site), [json!(["ann"]), json!([0]), json!([1]), json!([1])]);
    assert_eq!(beat(&bob, &ann, "line")[0].status()["rated"], true);
    assert_eq!(board(&site), [json!(["bob", "ann"]), json!([1516, 1484]), json!([1, 1]), json!([1, 2])]);

    // Leaving a lost match does not save a rating, and claiming a won one does not gain one.
    let path = ann.start("line");
    let (x, o) = (ann.sit(&path, "x"), bob.sit(&path, "o"));
    x.play("0,0");
    expect(204, o.call("DELETE", "/seats/o", NONE));
    expect(200, guest.sit(&path, "o").call("POST", "/resign", NONE));
    assert_eq!(board(&site)[1], json!([1501, 1499]));
    let path = ann.start("line");
    let (x, o) = (guest.sit(&path, "x"), bob.sit(&path, "o"));
    ann.post("/api/me/matches", json!({"seats": [{"id": x.id(), "token": x.token}]}));
    expect(200, o.call("POST", "/resign", NONE));
    let site = site.crash(|_, _| {});
    site.guest().get(&path);
    assert_eq!(board(&site), [json!(["ann", "bob"]), json!([1501, 1499]), json!([3, 1]), json!([4, 3])]);
    assert_eq!(site.guest().get("/api/users/ann")["ratings"][0]["rating"], 1501);
}
