//! Payments between two users, on the site and in a game.

use clix_store::MINUTE;

use crate::harness::*;

on_both!(
    credits_move_only_once_both_have_agreed,
    a_cancel_a_time_out_or_a_disconnection_moves_nothing,
    goods_and_payment_survive_a_crash_together,
    a_handler_that_refuses_stops_the_payment,
);

/// The first seat buys from the designer, or pays the second.
const STALL: &str = r#"(players 1 4) (var (int sold) (Player last)) (&level "stall" (&list "@@."))
(join (((Event e)) (= last (: e source (Player))) (&show last "Sold" sold)))
(order (((Event e)) (&trade (: e source) null 30 "a bun" "paid")))
(tip (((Event e)) (&trade (: e source) last 5 "a tip" "tipped")))
(paid (((Event e)) (if ((== sold 2) (&refuse "Sold out."))) (+= sold 1) (&show (: e source (Player)) "Sold" sold)))
(tipped (((Event e)) (&show (: e source (Player)) "Sold" "tipped")))
"#;

fn trades(person: &Person) -> Vec<Value> {
    serde_json::from_value(person.get("/api/me")["account"]["money"]["trades"].take()).unwrap()
}

/// The path of the payment that they are asked about.
fn asked(person: &Person) -> String {
    let open = || trades(person).into_iter().find(|trade| trade["state"] == "open");
    format!("/api/trades/{}", eventually("they are asked", open)["id"])
}

fn offer(person: &Person, other: &str, amount: i64) -> String {
    person.post("/api/trades", json!({"other": other, "isPaying": true, "amount": amount, "note": "=1+1"}));
    asked(person)
}

fn stall(site: Site) -> (Site, Person, Seat) {
    let site = site.with_money();
    site.member("dee").publish("stall", &[("main.clix", STALL)]);
    let ann = site.patron("ann", 100);
    let seat = ann.sit(&ann.start("dee/stall"), "p1");
    (site, ann, seat)
}

fn credits_move_only_once_both_have_agreed(site: Site) {
    let site = site.with_money();
    let (ann, bob, eve) = (site.patron("ann", 100), site.member("bob"), site.member("eve"));
    let path = offer(&ann, "bob", 40);
    assert_eq!((&trades(&bob)[0]["amount"], &trades(&bob)[0]["isPaying"]), (&json!(40), &json!(false)));
    expect(404, eve.call("PUT", &path, NONE));
    ann.ok("PUT", &path, NONE);
    assert_eq!(site.balances(["ann", "bob"]), [100, 0]);
    for (person, method) in [(&bob, "PUT"), (&bob, "PUT"), (&ann, "PUT"), (&ann, "DELETE")] {
        person.ok(method, &path, NONE);
        assert_eq!(site.balances(["ann", "bob"]), [60, 40]);
    }
    refused(409, "you have 60", ann.call("PUT", &offer(&ann, "bob", 61), NONE));
    for amount in [json!(0), json!(-5), json!(1.5), json!(i64::MAX)] {
        expect(
            400,
            bob.call("POST", "/api/trades", json!({"other": "ann", "isPaying": true, "amount": amount})),
        );
    }
    site.run(site.store.grant("odd", site.id_of("bob"), 1, "=HYPERLINK(\"x\"), y"));
    let sheet = bob.text_of("/api/me/statement.csv");
    let rows = Vec::from_iter(sheet.lines().map(|line| line.splitn(3, ',').last().unwrap()));
    assert_eq!(
        rows[1..],
        ["trade,ann to bob: =1+1,wallet,,40,40", r#"grant,"'=HYPERLINK(""x""), y",wallet,,1,41"#]
    );
}

fn a_cancel_a_time_out_or_a_disconnection_moves_nothing(site: Site) {
    let (site, ann, seat) = stall(site);
    let bob = site.member("bob");
    let endings: [&dyn Fn(&str); 3] =
        [&|path| _ = bob.ok("DELETE", path, NONE), &|_| site.pass(MINUTE), &|_| {
            bob.dial("/api/me/socket").unwrap().read().unwrap();
            eventually("it is cancelled", || {
                trades(&ann).iter().all(|trade| trade["state"] != "open").then_some(())
            });
        }];
    for end in endings {
        let path = offer(&ann, "bob", 40);
        ann.ok("PUT", &path, NONE);
        end(&path);
        refused(409, "cancelled, or has timed out", bob.call("PUT", &path, NONE));
    }

    let socket = seat.connect();
    seat.play("order");
    let path = asked(&ann);
    drop(socket);
    eventually("it is cancelled", || (trades(&ann).last().unwrap()["state"] == "cancelled").then_some(()));
    expect(409, ann.call("PUT", &path, NONE));
    assert_eq!((site.balances(["ann", "bob"]), seat.figures()), ([100, 0], json!(["0"])));
}

fn goods_and_payment_survive_a_crash_together(site: Site) {
    let (site, ann, seat) = stall(site);
    seat.play("order");
    let path = asked(&ann);
    expect(401, site.guest().bearing(&seat.token).call("PUT", &path, NONE));
    ann.ok("PUT", &path, NONE);
    let site = site.with_money();
    let ann = ann.at(&site);
    let seat = ann.seat(&seat.path, &json!(seat.token));
    assert_eq!((seat.figures(), site.balances(["ann"]), site.earnings("dee")), (json!(["1"]), [70], 30));

    // One that was still open has lapsed.
    seat.play("order");
    let path = asked(&ann);
    let site = site.with_money();
    let (ann, bob) = (ann.at(&site), site.member("bob"));
    let seat = ann.seat(&seat.path, &json!(seat.token));
    ann.call("PUT", &path, NONE);
    assert_eq!((seat.figures(), site.balances(["ann"])), (json!(["1"]), [70]));

    bob.sit(&seat.path, "p2");
    let path = eventually("the world asks again", || {
        seat.play("tip");
        trades(&bob).first().map(|trade| format!("/api/trades/{}", trade["id"]))
    });
    ann.ok("PUT", &path, NONE);
    assert_eq!(seat.figures(), json!(["1"]));
    bob.ok("PUT", &path, NONE);
    assert_eq!((seat.figures(), site.balances(["ann", "bob"])), (json!(["tipped"]), [65, 0]));
    assert_eq!(each(&bob.get("/api/me/wallet")["games"], "balance"), json!([5]));
}

fn a_handler_that_refuses_stops_the_payment(site: Site) {
    let (site, ann, seat) = stall(site);
    for _ in 0..3 {
        seat.play("order");
        ann.ok("PUT", &asked(&ann), NONE);
    }
    assert_eq!(each(&json!(trades(&ann)), "state"), json!(["paid", "paid", "cancelled"]));
    assert_eq!((seat.figures(), site.balances(["ann"])), (json!(["2"]), [40]));
}
