//! Buddies and invitations, and moderation.

use clix_site::people::moderation::Sanction;
use clix_store::{HOUR, MINUTE};

use crate::harness::*;

on_both!(
    buddies_see_each_other_and_invite,
    a_block_keeps_two_apart,
    a_muted_user_cannot_talk,
    reports_lead_to_removals_and_bans
);

fn people(person: &Person, field: &str) -> Value {
    each(&person.get("/api/me")["account"]["people"], field)
}

fn buddies_see_each_other_and_invite(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    let seat = ann.sit(&ann.start("line"), "x");
    let invite = || ann.call("POST", "/api/invitations", json!({"to": "bob", "matchId": seat.id()}));
    let mut news = bob.dial("/api/me/socket").unwrap();
    news.read().unwrap();
    ann.ok("PUT", "/api/users/BOB/buddy", NONE);
    assert_eq!(news.read().unwrap().to_text().unwrap(), "news");
    assert_eq!(
        [people(&bob, "isAsking"), people(&bob, "isAsked"), people(&ann, "isOnline")],
        [json!([true]), json!([false]), json!([false])]
    );
    refused(403, "not your buddy", invite());
    expect(409, ann.call("PUT", "/api/users/ann/buddy", NONE));
    bob.ok("PUT", "/api/users/ann/buddy", NONE);
    assert_eq!(
        [people(&ann, "isOnline"), people(&bob, "isOnline"), ann.get("/api/lobby")["online"].take()],
        [json!([true]), json!([false]), json!(1)]
    );

    expect(204, invite());
    expect(204, invite());
    let invitations = || bob.get("/api/me")["account"]["invitations"].take();
    assert_eq!(
        [each(&invitations(), "from"), each(&invitations(), "matchId")],
        [json!(["ann"]), json!([seat.id()])]
    );
    expect(404, ann.call("DELETE", &format!("/api/invitations/{}", invitations()[0]["id"]), NONE));
    bob.sit(&seat.path, "o");
    assert_eq!(invitations(), json!([]));
    drop(news);
    site.pass(MINUTE);
    assert_eq!(people(&ann, "isOnline"), json!([false]));
    bob.ok("DELETE", "/api/users/ann/buddy", NONE);
    assert_eq!(people(&ann, "name"), json!([]));
}

fn a_block_keeps_two_apart(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    bob.ok("PUT", "/api/users/ann/buddy", NONE);
    for kind in ["buddy", "mute", "block"] {
        ann.ok("PUT", &format!("/api/users/bob/{kind}"), NONE);
    }
    assert_eq!(
        [people(&ann, "isBlocked"), people(&ann, "isMuted"), people(&ann, "isAsking")],
        [json!([true]), json!([true]), json!([false])]
    );
    assert_eq!(people(&bob, "name"), json!([]));
    expect(409, bob.call("PUT", "/api/users/ann/buddy", NONE));
    let seat = ann.sit(&ann.start("line"), "x");
    refused(403, "blocked", bob.call("POST", &format!("{}/seats/o", seat.path), NONE));
    ann.ok("DELETE", "/api/users/bob/block", NONE);
    bob.sit(&seat.path, "o");
}

fn a_muted_user_cannot_talk(site: Site) {
    let (admin, bob) = (site.admin(), site.member("bob"));
    let seat = bob.sit(&bob.start("mine"), "p1");
    let (line, chat) = (json!({"text": "hello", "name": "ann"}), format!("{}/chat", seat.path));
    let ways = || {
        let by_token = site.guest().bearing(&seat.token).call("POST", &chat, line.clone());
        [
            by_token,
            bob.call("POST", &chat, line.clone()),
            seat.attempt("talk : hello"),
            seat.attempt("  talk : hello"),
        ]
        .map(|answer| answer.0)
    };
    admin.ok("PATCH", "/api/admin/users/bob", json!({"muteHours": 1}));
    assert_eq!(ways(), [403; 4]);
    seat.play("right");
    site.pass(HOUR);
    assert_eq!(ways(), [204, 204, 200, 200]);
    site.guest().post(&chat, json!({"text": "it is me", "name": "bob"}));
    assert_eq!(
        [each(&bob.get(&chat), "name"), each(&bob.get(&chat), "member")],
        [json!(["bob", "bob", "bob"]), json!([true, true, null])]
    );
}

fn reports_lead_to_removals_and_bans(site: Site) {
    let (admin, ann, eve, guest) = (site.admin(), site.member("ann"), site.member("eve"), site.guest());
    let files = [("main.tile", LINE), ("assets/rude.png", "")];
    eve.publish("rude", &files);
    eve.publish("fine", &files[..1]);
    let (seat, bad) = (eve.sit(&eve.start("line"), "x"), guest.sit(&guest.start("eve/rude"), "x"));
    expect(204, seat.call("POST", "/chat", json!({"text": "an insult"})));
    ann.post("/api/reports", json!({"user": "eve", "reason": "Rude", "matchId": seat.id()}));
    guest.post("/api/reports", json!({"game": "eve/rude", "reason": "Look at it"}));
    expect(400, guest.call("POST", "/api/reports", json!({"reason": "Everything"})));
    let reports = || admin.get("/api/admin/cases")["reports"].take();
    assert_eq!(
        ["reporter", "game", "evidence"].map(|field| each(&reports(), field)),
        [json!(["ann", null]), json!([null, "eve/rude"]), json!(["an insult", ""])]
    );
    admin.ok("DELETE", &format!("/api/admin/reports/{}", reports()[0]["id"]), NONE);
    assert_eq!(each(&reports(), "reason"), json!(["Look at it"]));

    let (picture, mut socket) = (text(&bad.status()["pictures"]) + "assets/rude.png", bad.connect());
    assert_eq!(guest.status(&picture), 200);
    admin.ok("PATCH", "/api/admin/games/eve/rude", json!({"removal": "Rude pictures"}));
    assert!(text(&until(&mut socket, "error")["reason"]).contains("moderator"));
    assert_eq!([guest.status("/api/games/eve/rude"), guest.status(&picture), bad.attempt("0,0").0], [404; 3]);
    refused(409, "Rude pictures", eve.send("POST", "/api/versions?name=rude", &zip(&files)));
    eve.ok("PATCH", "/api/games/eve/rude/desk", json!({"isWithdrawn": false}));
    expect(404, eve.call("POST", "/api/matches", json!({"game": "eve/rude"})));
    admin.ok("PATCH", "/api/admin/games/eve/rude", json!({"removal": ""}));
    bad.play("0,0");

    // As `clix admin` does it, from outside the server.
    expect(409, admin.call("PATCH", "/api/admin/users/root", json!({"ban": "Oops"})));
    let ban = async {
        Sanction { ban: Some("Insults".into()), mute_hours: None }
            .apply(&site.store, &site.store.user_named("eve").await?.unwrap())
            .await
    };
    site.runtime.block_on(ban).unwrap();
    eventually("the seat was taken from them", || seat.status()["seat"].is_null().then_some(()));
    refused(403, "Insults", site.sign_in("eve", PASSWORD).err().unwrap());
    let listed = || guest.get("/api/catalogue?designer=eve")["total"].take();
    assert_eq!((listed(), guest.status("/api/games/eve/fine")), (json!(0), 404));
    admin.ok("PATCH", "/api/admin/users/eve", json!({"ban": ""}));
    assert!(site.sign_in("eve", PASSWORD).is_ok() && listed() == 2);
}
