//! Each fee, against a clock that the test holds.

use clix_store::{DAY, HOUR, MINUTE};

use crate::harness::*;
use crate::treasurer::time;

on_both!(
    each_period_ends_where_the_calendar_says,
    fees_add_up_and_a_flat_one_is_paid_once,
    a_player_in_arrears_is_told_and_kept_out,
    a_match_is_paid_once_and_a_session_for_each_day_begun,
    seconds_are_paid_before_they_pass,
    moves_are_paid_once_and_only_if_they_are_played,
    events_count_a_word_as_one_keystroke,
    a_cap_and_a_cancellation_stop_the_fees,
    nobody_pays_more_than_they_agreed_to,
    a_site_without_money_shows_none,
);

const GAME: &str = "dee/toll";

/// Dee's game has these fees, and Ann has 1,000 credits.
fn tolled(site: Site, script: (&str, &str), fees: &str) -> (Site, Person, Person) {
    let site = site.with_money();
    let dee = site.member("dee");
    dee.publish("toll", &[script, ("game.toml", &format!("[fees]\n{fees}"))]);
    let ann = site.patron("ann", 1000);
    (site, ann, dee)
}

fn board(site: Site, fees: &str) -> (Site, Person, Person) {
    tolled(site, ("main.tile", LINE), fees)
}

fn try_seat(person: &Person, path: &str, seat: &str) -> (u16, Value) {
    person.call("POST", &format!("{path}/seats/{seat}"), NONE)
}

fn each_period_ends_where_the_calendar_says(site: Site) {
    let (site, _, _) = board(site, "");
    let (store, game) = (&site.store, site.run(site.store.game_named(GAME)).unwrap().key);
    let cases = [
        ("daily", "2028-02-28", "2028-02-29 2028-03-01"),
        ("weekly", "2028-02-22", "2028-02-29 2028-03-07"),
        ("monthly", "2027-12-31", "2028-01-31 2028-02-29 2028-03-31 2028-04-30"),
        ("monthly", "2029-01-30", "2029-02-28 2029-03-30"),
        ("quarterly", "2027-11-30", "2028-02-29 2028-05-30"),
        ("annual", "2028-02-29", "2029-02-28 2030-02-28 2031-02-28 2032-02-29"),
    ];
    for (number, (fee, start, renewals)) in cases.into_iter().enumerate() {
        let (name, fees) = (format!("user{number}"), serde_json::from_value(json!({fee: 10})).unwrap());
        site.patron(&name, 100);
        site.wake_at(&format!("{start}T12:00"));
        site.run(store.set_fees(game, Some(&fees)));
        site.run(store.agree(site.id_of(&name), game, &fees, None));
        for (paid, day) in (1..).zip(renewals.split(' ')) {
            site.wake_at(&format!("{day}T11:59"));
            assert_eq!(site.balances([&name]), [100 - 10 * paid], "{fee} before {day}");
            site.wake_at(&format!("{day}T12:00"));
            site.wake_at(&format!("{day}T12:01"));
            assert_eq!(site.balances([&name]), [90 - 10 * paid], "{fee} on {day}");
        }
        site.run(store.cancel_agreement(site.id_of(&name), game));
    }
}

fn fees_add_up_and_a_flat_one_is_paid_once(site: Site) {
    let (site, ann, dee) = board(site, "flat = 100\nweekly = 20\ndaily = 3\ngame = 7");
    let path = ann.start(GAME);
    assert_eq!(site.guest().get("/api/games/dee/toll")["entry"]["fees"]["flat"], 100.0);
    refused(402, "an account", try_seat(&site.guest(), &path, "x"));
    refused(402, "Agree to them first", try_seat(&ann, &path, "x"));
    assert_eq!(ann.get("/api/games/dee/toll/fees")["due"], 123);
    expect(204, ann.agree(GAME, None));
    ann.sit(&path, "x");
    dee.sit(&path, "o");
    assert_eq!((site.balances(["ann"]), site.earnings("dee")), ([870], 130));

    // A server that was down for days does not charge for them.
    site.pass(5 * DAY);
    site.run(site.store.keep_books());
    ann.ok("DELETE", "/api/games/dee/toll/agreement", NONE);
    expect(204, ann.agree(GAME, None));
    assert_eq!(site.balances(["ann"]), [867]);

    // The balance in the game goes first.
    let key = ann.get("/api/games/dee/toll/fees")["key"].take();
    for _ in 0..2 {
        ann.post("/api/me/moves", json!({"id": "once", "from": "site", "to": {"game": key}, "amount": 5}));
    }
    ann.sit(&ann.start(GAME), "x");
    assert_eq!(
        (site.balances(["ann"]), each(&ann.get("/api/me/wallet")["games"], "balance")),
        ([860], json!([0]))
    );
}

fn a_player_in_arrears_is_told_and_kept_out(site: Site) {
    let (site, ann, dee) = board(site, "daily = 600");
    expect(204, ann.agree(GAME, None));
    let path = ann.start(GAME);
    let (x, o) = (ann.sit(&path, "x"), dee.sit(&path, "o"));
    site.pass(DAY);
    site.run(site.store.keep_books());
    assert_eq!(ann.get("/api/me")["account"]["money"]["arrears"], 1);
    refused(402, "in arrears", try_seat(&ann, &ann.start(GAME), "x"));
    refused(402, "in arrears", x.attempt("0,0"));
    assert!(text(&until(&mut x.connect(), "barred")["reason"]).contains("600 credits"));
    refused(409, "too few", ann.agree(GAME, None));
    ann.sit(&ann.start("line"), "x");

    site.grant("ann", 200);
    refused(402, "in arrears", x.attempt("0,0"));
    expect(204, ann.agree(GAME, None));
    x.play("0,0");
    o.play("1,1");
    assert_eq!(site.balances(["ann"]), [0]);
}

fn a_match_is_paid_once_and_a_session_for_each_day_begun(site: Site) {
    let (site, ann, _) = tolled(site, ("main.clix", MINE), "game = 100\nsession = 10");
    expect(204, ann.agree(GAME, None));
    let seat = ann.sit(&ann.start(GAME), "p1");
    for (wait, left) in [(0, 890), (DAY - 1, 890), (1, 880), (DAY - 1, 880), (1, 870)] {
        site.pass(wait);
        seat.play("earn");
        assert_eq!(site.balances(["ann"]), [left]);
    }
    expect(204, seat.call("DELETE", "/seats/p1", NONE));
    site.pass(HOUR);
    ann.sit(&seat.path, "p1").play("earn");
    assert_eq!(site.balances(["ann"]), [860]);
}

fn seconds_are_paid_before_they_pass(site: Site) {
    let (site, ann, _) = tolled(site, ("main.clix", MINE), "second = 0.25");
    expect(204, ann.agree(GAME, None));
    let seat = ann.sit(&ann.start(GAME), "p1");
    for (wait, left) in [(0, 999), (3999, 999), (1, 998), (MINUTE, 983)] {
        site.pass(wait);
        seat.play("earn");
        assert_eq!(site.balances(["ann"]), [left]);
    }
    let _socket = seat.connect();
    site.pass(MINUTE);
    eventually("an idle player has paid", || (site.balances(["ann"]) == [968]).then_some(()));
}

fn moves_are_paid_once_and_only_if_they_are_played(site: Site) {
    let (site, ann, dee) = board(site, "move = 1.5");
    expect(204, ann.agree(GAME, None));
    let path = ann.start(GAME);
    let (x, o) = (ann.sit(&path, "x"), dee.sit(&path, "o"));
    expect(409, x.attempt("9,9"));
    assert_eq!(site.balances(["ann"]), [1000]);
    let first = json!({"id": "first", "move": "0,0"});
    expect(200, x.call("POST", "/moves", first.clone()));
    o.play("1,1");

    let site = site.with_money();
    let x = ann.at(&site).seat(&path, &json!(x.token));
    expect(200, x.call("POST", "/moves", first));
    assert_eq!(site.balances(["ann"]), [998]);
    x.play("0,1");
    assert_eq!((site.balances(["ann"]), site.earnings("dee")), ([997], 3));
}

fn events_count_a_word_as_one_keystroke(site: Site) {
    let (site, ann, _) = tolled(site, ("main.clix", MINE), "event = 2");
    expect(204, ann.agree(GAME, None));
    let seat = ann.sit(&ann.start(GAME), "p1");
    seat.play("right");
    seat.play("talk hello r2d2");
    assert_eq!(site.balances(["ann"]), [1000 - 2 * (1 + 4)]);
}

fn a_cap_and_a_cancellation_stop_the_fees(site: Site) {
    let (site, _, _) = board(site, "game = 10\nmonthly = 5");
    site.store.clock.hold_at(time("2028-02-29T23:00"));
    let ann = site.sign_in("ann", PASSWORD).unwrap();
    let sit = || try_seat(&ann, &ann.start(GAME), "x");
    expect(204, ann.agree(GAME, Some(20)));
    expect(200, sit());
    refused(402, "cap of 20", sit());
    site.wake_at("2028-03-01T00:00");
    expect(200, sit());
    ann.ok("DELETE", "/api/games/dee/toll/agreement", NONE);
    refused(402, "Agree to them first", sit());
    site.wake_at("2028-04-15T00:00");
    assert_eq!(site.balances(["ann"]), [975]);
}

fn nobody_pays_more_than_they_agreed_to(site: Site) {
    let (site, ann, dee) = board(site, "move = 1\ndaily = 1");
    let seen = ann.get("/api/games/dee/toll/fees")["fees"].take();
    expect(204, ann.agree(GAME, None));
    let x = ann.sit(&ann.start(GAME), "x");
    refused(
        400,
        "whole number",
        dee.call("PUT", "/api/games/dee/toll/fees", json!({"fees": {"daily": 0.5}})),
    );
    dee.ok("PUT", "/api/games/dee/toll/fees", json!({"fees": {"move": 50, "daily": 50}}));
    x.play("0,0");
    refused(402, "Agree to them first", try_seat(&ann, &ann.start(GAME), "x"));
    refused(
        409,
        "prices have changed",
        ann.call("PUT", "/api/games/dee/toll/agreement", json!({"fees": seen})),
    );
    site.pass(DAY);
    site.run(site.store.keep_books());
    assert_eq!(site.balances(["ann"]), [998]);
}

fn a_site_without_money_shows_none(site: Site) {
    let dee = site.member("dee");
    dee.publish("toll", &[("main.tile", LINE), ("game.toml", "[fees]\nflat = 5")]);
    site.guest().sit(&dee.start(GAME), "x").play("0,0");
    assert_eq!(
        ["/api/me/wallet", "/api/games/dee/toll/fees", "/admin/money"].map(|path| dee.status(path)),
        [404; 3]
    );
    let shown = ["/api/me", "/api/games/dee/toll", "/api/catalogue"].map(|path| dee.text_of(path)).concat();
    assert!(!shown.contains("money") && !shown.contains("fees"), "{shown}");
    assert!(!dee.text_of("/api/openapi.json").contains("stripe"));
}
