//! What outlives a match or a version: users' records, and worlds that move.

use std::time::Duration;

use crate::harness::*;

on_both!(
    a_record_goes_from_match_to_match,
    a_record_and_its_world_survive_a_crash_together,
    a_world_moves_to_a_new_version
);

fn a_record_goes_from_match_to_match(site: Site) {
    let site = site.crash(|config, _| config.timing.absence = Duration::from_millis(200));
    let (ann, bob, guest) = (site.member("ann"), site.member("bob"), site.guest());
    ann.publish("other", &[("main.clix", MINE)]);
    let first = ann.sit(&ann.start("mine"), "p1");
    first.play("earn");
    let second = ann.sit(&ann.start("mine"), "p1");
    assert_eq!(second.figures(), json!(["1", "0"]));
    second.play("earn");
    eventually("they left the first", || (guest.get(&first.path)["seats"][0]["left"] == true).then_some(()));
    assert_eq!(first.figures(), json!(["2", "1"]));
    assert_eq!(
        [bob.sit(&first.path, "p2").figures(), ann.sit(&ann.start("ann/other"), "p1").figures()],
        [json!(["0", "1"]), json!(["0", "0"])]
    );
    expect(204, first.call("DELETE", "/seats/p1", NONE));
    let next = guest.sit(&first.path, "p1");
    assert_eq!(next.figures(), json!(["0", "1"]));

    next.play("earn");
    let cat = site.member("cat");
    cat.post("/api/me/matches", json!({"seats": [{"id": next.id(), "token": next.token}]}));
    assert_eq!(cat.sit(&cat.start("mine"), "p1").figures(), json!(["1", "0"]));
}

fn a_record_and_its_world_survive_a_crash_together(mut site: Site) {
    let ann = site.member("ann");
    let Seat { path, token, .. } = ann.sit(&ann.start("mine"), "p1");
    let mut least = 0;
    for round in 1..=4 {
        let seat = site.guest().seat(&path, &json!(token));
        let mut socket = seat.connect();
        // A move over HTTP is durable. Those over the socket may be lost, from the world and the record alike.
        least = text(&seat.play("earn")["view"]["scene"]["you"]["figures"][0]["value"]).parse().unwrap();
        for number in 0..100 * round {
            socket
                .send(
                    json!({"type": "move", "id": format!("{round} {number}"), "seat": "p1", "move": "earn"})
                        .to_string()
                        .into(),
                )
                .unwrap();
            until(&mut socket, "done");
        }
        site = site.crash(|_, _| {});
        let kept = ann.at(&site).sit(&site.guest().start("mine"), "p1").figures()[0].take();
        assert_eq!(site.guest().seat(&path, &json!(token)).figures(), json!([kept, kept]));
        assert!(text(&kept).parse::<u32>().unwrap() >= least);
    }
    assert!(least >= 4);
}

fn a_world_moves_to_a_new_version(site: Site) {
    let (ann, desk) = (site.member("ann"), "/api/games/ann/dig/desk");
    ann.publish("dig", &[("main.clix", MINE)]);
    let seat = site.guest().sit(&ann.start("ann/dig"), "p3");
    seat.play("earn");
    seat.play("right");
    let mut socket = seat.connect();
    assert_eq!(ann.get(desk)["worlds"], json!([]));
    let attempt = |files: &[(&str, &str)]| {
        ann.publish("dig", files);
        ann.call("POST", &format!("/api/games/ann/dig/worlds/{}", ann.get(desk)["worlds"][0]["number"]), NONE)
    };
    refused(409, "too few seats", attempt(&[("main.clix", MINE), ("game.toml", "players = 2")]));
    seat.play("earn");
    assert_eq!(seat.figures(), json!(["2", "2"]));

    let richer = "(var (string motto))\n".to_owned() + &MINE.replace("(+= dug 1)", "(+= dug 100)");
    expect(204, attempt(&[("main.clix", &richer), ("game.toml", "title = 'Deeper'")]));
    assert_eq!(until(&mut socket, "welcome")["table"]["title"], "Deeper");
    seat.play("earn");
    assert_eq!(ann.get(desk)["worlds"], json!([]));
    let site = site.crash(|_, _| {});
    let seat = site.guest().seat(&seat.path, &json!(seat.token));
    assert_eq!(
        (seat.figures(), seat.status()["view"]["scene"]["things"][0]["tile"].take()),
        (json!(["3", "102"]), json!("1,0"))
    );
}
