//! Accounts, from signing up to deletion.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use clix_store::DAY;

use crate::harness::*;

on_both!(
    names_and_passwords_are_checked,
    a_session_ends_by_choice_and_by_time,
    a_password_is_changed_and_reset,
    a_guest_keeps_their_matches_on_every_device,
    handles_are_several_and_fixed_for_a_session,
    an_account_is_exported_and_deleted,
);

fn names_and_passwords_are_checked(site: Site) {
    site.member("Ann");
    let sign_up = |name: &str, password: Value| {
        site.guest().call("POST", "/api/accounts", json!({"name": name, "password": password}))
    };
    refused(409, "taken", sign_up("aNN", json!(PASSWORD)));
    for name in ["ab", "a b c", "аnn", "-ann", "a/b", "ann\0", &"a".repeat(25)] {
        refused(400, "A user name", sign_up(name, json!(PASSWORD)));
    }
    for password in [json!("short"), json!("Bartholomew"), json!("x".repeat(201)), NONE] {
        refused(400, "password", sign_up("bartholomew", password));
    }
    assert_eq!(site.sign_in(" ann ", PASSWORD).unwrap().name(), "Ann");
    for (name, password) in [("ann", "wrong horse"), ("nobody", PASSWORD), ("a\0", PASSWORD)] {
        refused(401, "do not go together", site.sign_in(name, password).err().unwrap());
    }
    let kept = site.runtime.block_on(site.store.user_named("ann")).unwrap().unwrap().password.unwrap();
    assert!(kept.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{kept}");
}

fn a_session_ends_by_choice_and_by_time(site: Site) {
    let (desk, phone) = (site.member("ann"), site.sign_in("ann", PASSWORD).unwrap());
    let (program, seat) = (desk.program(), phone.sit(&phone.start("line"), "x"));
    let (mut socket, mut news) = (seat.connect(), phone.dial("/api/me/socket").unwrap());
    desk.ok("DELETE", "/api/me/sessions", NONE);
    assert_eq!([desk.name(), phone.name(), program.name()], [NONE, NONE, json!("ann")]);
    assert_eq!(until(&mut socket, "welcome")["held"], json!([null]));
    while news.read().is_ok() {}
    expect(401, seat.attempt("0,0"));

    let again = site.sign_in("ann", PASSWORD).unwrap();
    again.seat(&seat.path, &again.post(&format!("{}/resume", seat.path), NONE)["token"]).play("0,0");
    again.ok("DELETE", &format!("/api/me/tokens/{}", again.get("/api/me/settings")["tokens"][0]["id"]), NONE);
    assert_eq!(program.status("/api/me"), 401);
    site.pass(91 * DAY);
    assert_eq!(again.name(), NONE);
}

fn a_password_is_changed_and_reset(site: Site) {
    let mut ann = site.guest();
    let code =
        ann.enter("POST", "/api/accounts", json!({"name": "ann", "password": PASSWORD})).1["recoveryCode"]
            .take();
    let (phone, program) = (site.sign_in("ann", PASSWORD).unwrap(), ann.program());
    refused(
        403,
        "not your password",
        ann.call("PUT", "/api/me/password", json!({"password": "guess", "newPassword": "second horse"})),
    );
    expect(
        204,
        ann.enter("PUT", "/api/me/password", json!({"password": PASSWORD, "newPassword": "second horse"})),
    );
    assert_eq!([ann.name(), phone.name()], [json!("ann"), NONE]);
    assert!(site.sign_in("ann", PASSWORD).is_err() && site.sign_in("ann", "second horse").is_ok());

    let recover = |code: &Value, password| {
        site.guest().call("POST", "/api/recovery", json!({"code": code, "password": password}))
    };
    expect(400, recover(&code, "short"));
    let next = expect(200, recover(&code, "third horse"))["recoveryCode"].take();
    expect(401, recover(&code, "fourth horse"));
    assert!(
        ann.name().is_null()
            && program.status("/api/me") == 401
            && site.sign_in("ann", "third horse").is_ok()
    );

    let admin = site.admin();
    let link = || {
        json!(text(&admin.post("/api/admin/users/ann/reset", NONE)["url"]).split_once("/reset#").unwrap().1)
    };
    let late = link();
    site.pass(DAY + 1);
    expect(401, recover(&late, "fourth horse"));
    expect(200, recover(&link(), "fourth horse"));
    expect(401, recover(&next, "fifth horse"));
    expect(403, admin.call("POST", "/api/admin/users/root/reset", NONE));
}

fn a_guest_keeps_their_matches_on_every_device(site: Site) {
    let guest = site.guest();
    let ([won, _], running) = (beat(&guest, &guest, "line"), guest.sit(&guest.start("line"), "x"));
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    let seats = json!([{"id": won.id(), "token": won.token}, {"id": running.id(), "token": running.token}, {"id": "none", "token": ""}]);
    assert_eq!(
        bob.post("/api/me/matches", json!({"seats": [{"id": won.id(), "token": "guess"}]})),
        json!([])
    );
    assert_eq!(ann.post("/api/me/matches", json!({"seats": seats})), json!([won.id(), running.id()]));
    assert_eq!(bob.post("/api/me/matches", json!({"seats": seats})), json!([]));
    assert_eq!(each(&ann.get("/api/me/matches?over=true"), "hasWon"), json!([true]));
    assert_eq!(each(&ann.get("/api/me/matches"), "isMyTurn"), json!([true]));

    let resume = format!("{}/resume", running.path);
    assert_eq!(
        (ann.post(&resume, json!({"tokens": [running.token]})), bob.post(&resume, NONE)),
        (NONE, NONE)
    );
    let token = ann.post(&resume, NONE)["token"].take();
    let site = site.crash(|_, _| {});
    for token in [token, json!(running.token)] {
        let status = site.guest().seat(&running.path, &token).status();
        assert_eq!([&status["seat"], &status["seats"][0]["player"]], ["x", "ann"]);
    }
}

fn handles_are_several_and_fixed_for_a_session(site: Site) {
    let ann = site.member("ann");
    let add = |body: Value| ann.call("POST", "/api/me/handles", body);
    for bad in [
        json!({"sprite": "nothing"}),
        json!({"pixels": "AAAA"}),
        json!({"sprite": "star", "color": "url(x)"}),
        json!({}),
    ] {
        let mut body = json!({"color": "#102030", "isSquare": false});
        body.as_object_mut().unwrap().extend(bad.as_object().unwrap().clone());
        expect(400, add(body));
    }
    let painted = expect(
        200,
        add(json!({"pixels": BASE64_STANDARD.encode([200; 4096]), "color": "#102030", "isSquare": true})),
    );
    let seat = ann.sit(&ann.start("mine"), "p1");
    let shown = || seat.status()["view"]["scene"]["things"][0].take();
    assert_eq!((&shown()["look"]["image"], shown()["round"] == true), (&painted["face"]["look"], false));
    let picture =
        site.guest().raw("GET", &(text(&seat.status()["pictures"]) + &text(&painted["face"]["look"])), b"");
    assert!(picture.headers()["content-type"] == "image/png" && picture.body().starts_with(b"\x89PNG"));

    let star = json!({"sprite": "star", "color": "#ff0000", "isSquare": false});
    ann.ok("PUT", &format!("/api/me/handles/{}", painted["id"]), star.clone());
    assert_eq!(shown()["look"]["image"], painted["face"]["look"]);
    let site = site.crash(|_, _| {});
    let (ann, seat) = (ann.at(&site), site.guest().seat(&seat.path, &json!(seat.token)));
    assert_eq!(seat.status()["seats"][0]["handle"], painted["face"]);
    let site = site.crash(|_, _| {});
    site.pass(DAY);
    let (ann, seat) = (ann.at(&site), site.guest().seat(&seat.path, &json!(seat.token)));
    assert_eq!(seat.status()["view"]["scene"]["things"][0]["look"]["sprite"], "star");

    expect(404, site.member("bob").call("DELETE", &format!("/api/me/handles/{}", painted["id"]), NONE));
    (2..12).for_each(|_| _ = ann.post("/api/me/handles", star.clone()));
    refused(409, "12 handles", ann.call("POST", "/api/me/handles", star));
    let ids = each(&ann.get("/api/me/handles")["all"], "id");
    let statuses = ids
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .map(|id| ann.call("DELETE", &format!("/api/me/handles/{id}"), NONE).0);
    assert_eq!(Vec::from_iter(statuses), [[204; 11].as_slice(), &[409]].concat());
    assert_eq!(ann.get("/api/me/handles")["chosen"], ids[0]);
}

fn an_account_is_exported_and_deleted(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    ann.publish("maze", &[("main.tile", LINE)]);
    ann.post("/api/projects", json!({"name": "draft", "remix": "line"}));
    ann.ok("PUT", "/api/users/bob/buddy", NONE);
    let ([own, theirs], world) = (beat(&ann, &bob, "ann/maze"), ann.sit(&ann.start("mine"), "p1"));
    expect(204, own.call("POST", "/chat", json!({"text": "well played"})));
    world.play("earn");

    let mut zip =
        zip::ZipArchive::new(std::io::Cursor::new(ann.raw("GET", "/api/me/export", b"").into_body()))
            .unwrap();
    let mut read = |path| std::io::read_to_string(zip.by_name(path).unwrap().by_ref()).unwrap();
    assert!(read("games/maze/1/main.tile") == LINE && read("projects/draft/main.tile").contains("pick"));
    let json = read("account.json");
    let all: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        [&all["chat"][0]["text"], &all["people"][0]["name"], &all["records"][0]["key"]],
        ["well played", "bob", "gold"]
    );
    assert!(each(&all["matches"], "id") == json!([world.id(), own.id()]) && !json.contains("argon2"));

    expect(403, ann.call("POST", "/api/me/deletion", json!({"password": "guess"})));
    ann.post("/api/me/deletion", json!({"password": PASSWORD}));
    let check = |site: &Site| {
        let (guest, bob) = (site.guest(), bob.at(site));
        assert!(site.sign_in("ann", PASSWORD).is_err() && ann.at(site).name().is_null());
        assert_eq!([guest.status("/api/users/ann"), guest.status("/api/games/ann/maze")], [404, 404]);
        assert_eq!(guest.get(&format!("{}/chat", own.path)), json!([]));
        assert_eq!(guest.seat(&world.path, &json!(world.token)).status()["seat"], NONE);
        let status = bob.seat(&theirs.path, &json!(theirs.token)).status();
        assert_eq!((&status["result"]["winners"], &status["seats"][0]["player"]), (&json!(["x"]), &NONE));
        assert_eq!(
            (
                each(&bob.get("/api/me/matches?over=true"), "others"),
                bob.get("/api/me")["account"]["people"].take()
            ),
            (json!([["x"]]), json!([]))
        );
    };
    check(&site);
    let site = site.crash(|_, _| {});
    check(&site);
    assert_eq!(site.member("ann").get("/api/me/workshop")["games"], json!([]));
}
