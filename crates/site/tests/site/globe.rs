//! Clixmaker World: who sees what of where someone is, places, and chat.

use crate::harness::*;

on_both!(
    only_buddies_see_a_dot_and_no_finer_than_was_chosen,
    a_country_has_its_top_cities_and_a_list_of_the_rest,
    those_at_a_meeting_place_see_and_can_write_to_each_other,
    a_business_is_one_world_of_its_owners,
);

const AT: [f64; 2] = [50.01234, 10.04567];

/// Towns 1 to 30, each smaller than the last and a degree further east.
pub fn cities() -> Vec<u8> {
    let name = |id: i64| if id == 30 { "Ägir".to_owned() } else { format!("Town {id:02}") };
    Value::from_iter((1..=30).map(|id| json!([id, name(id), "DE", "", 50, 9 + id, 9000 - id])))
        .to_string()
        .into()
}

fn online(site: &Site, name: &str, whereabouts: Value) -> Person {
    let person = site.member(name);
    person.dial("/api/me/socket").unwrap();
    if !whereabouts.is_null() {
        person.ok("PUT", "/api/me/whereabouts", whereabouts);
    }
    person
}

fn only_buddies_see_a_dot_and_no_finer_than_was_chosen(site: Site) {
    let [ann, bob, eve] = ["ann", "bob", "eve"].map(|name| online(&site, name, NONE));
    for (person, other) in [(&ann, "bob"), (&bob, "ann"), (&eve, "ann")] {
        person.ok("PUT", &format!("/api/users/{other}/buddy"), NONE);
    }
    assert_eq!(eve.get("/api/world"), json!({}));
    let cases = [
        ("exact", 1, json!([AT])),
        ("area", 1, json!([[50.01, 10.05]])),
        ("city", 1, json!([[null, null]])),
        ("country", 0, json!([])),
    ];
    for (sharing, count, dots) in cases {
        ann.ok("PUT", "/api/me/whereabouts", json!({"sharing": sharing, "city": 1, "at": AT}));
        let map = bob.get("/api/world/cities/1");
        let seen =
            map["buddies"].as_array().unwrap().iter().map(|own| json!([own["latitude"], own["longitude"]]));
        assert_eq!((Value::from_iter(seen), &map["city"]["online"]), (dots, &json!(count)), "{sharing}");
        assert_eq!(ann.get("/api/me/world").to_string().contains("50.01234"), sharing == "exact");
        for stranger in [&eve, &site.guest()] {
            assert!(!stranger.text_of("/api/world/cities/1").contains("ann"));
            assert_eq!(stranger.get("/api/world"), json!({"DE": 1}));
        }
    }
    refused(
        400,
        "km from Town 05",
        ann.call("PUT", "/api/me/whereabouts", json!({"sharing": "exact", "city": 5, "at": AT})),
    );
    bob.ok("PUT", "/api/me/whereabouts", json!({"sharing": "city", "city": 1}));
    ann.ok("DELETE", "/api/me/whereabouts", NONE);
    assert_eq!(eve.get("/api/world"), json!({"DE": 1}));
    site.pass(clix_store::HOUR);
    assert_eq!(
        (eve.get("/api/world"), ann.get("/api/world/cities/1")["buddies"].take()),
        (json!({}), json!([]))
    );
}

fn a_country_has_its_top_cities_and_a_list_of_the_rest(site: Site) {
    let ann = online(&site, "ann", json!({"sharing": "city", "city": 25}));
    let ids =
        |query: &str, part: &str| each(&ann.get(&format!("/api/world/countries/DE?{query}"))[part], "id");
    assert_eq!(ids("", "top"), Value::from_iter([25].into_iter().chain(1..20)));
    assert_eq!(ids("", "rest"), json!([20, 21, 22, 23, 24, 26, 27, 28, 29, 30]));
    assert_eq!(ids("alphabetical=true", "rest"), json!([30, 20, 21, 22, 23, 24, 26, 27, 28, 29]));
    assert_eq!([ids("q=agi", "rest"), ids("skip=9", "rest")], [json!([30]), json!([30])]);
}

fn those_at_a_meeting_place_see_and_can_write_to_each_other(site: Site) {
    let [ann, bob] = ["ann", "bob"].map(|name| site.member(name));
    let path = format!(
        "/api/places/{}",
        ann.post("/api/places", json!({"city": 1, "name": "Fountain", "at": AT}))["id"]
    );
    let write =
        |from: &Person, to: &str| from.call("POST", &format!("/api/messages/{to}"), json!({"text": "<b>Hi"}));
    let visit = |person: &Person| each(&person.ok("PUT", &format!("{path}/visit"), NONE), "name");
    visit(&ann);
    refused(403, "once you are buddies", write(&ann, "bob"));
    assert_eq!(visit(&bob), json!(["ann", "bob"]));
    assert_eq!(site.guest().get(&path)["place"]["visitors"], 2);
    expect(204, write(&ann, "bob"));
    bob.ok("DELETE", &format!("{path}/visit"), NONE);
    assert_eq!(each(&bob.get("/api/me")["account"]["unread"], "from"), json!(["ann"]));
    expect(204, write(&bob, "ann"));
    assert_eq!(each(&bob.get("/api/messages/ann"), "from"), json!(["bob", "ann"]));
    assert_eq!(bob.get("/api/me")["account"]["unread"], json!([]));
    bob.ok("PUT", "/api/users/ann/block", NONE);
    assert_eq!((visit(&bob), write(&ann, "bob").0), (json!(["bob"]), 403));

    bob.ok("PUT", &format!("{path}/favourite"), NONE);
    assert_eq!(each(&bob.get("/api/me/world")["places"], "name"), json!(["Fountain"]));
    expect(404, bob.call("DELETE", &path, NONE));
    ann.ok("DELETE", &path, NONE);
    assert_eq!(bob.get("/api/me/world")["places"], json!([]));
}

fn a_business_is_one_world_of_its_owners(site: Site) {
    let (dee, guest) = (site.member("dee"), site.guest());
    dee.publish("board", &[("main.tile", LINE)]);
    for game in ["mine", "dee/board"] {
        refused(
            409,
            "your own worlds",
            dee.call("POST", "/api/places", json!({"city": 1, "name": "No", "at": AT, "game": game})),
        );
    }
    let place = dee.post("/api/places", json!({"city": 1, "name": "Dée's Den", "at": AT, "isNewShop": true}));
    assert_eq!(place["game"], "dee/dee-s-den");
    let door = |person: &Person| person.post(&format!("/api/places/{}/door", place["id"]), NONE);
    let id = door(&dee)["id"].take();
    dee.sit(&format!("/api/matches/{}", text(&id)), "p1");
    assert_eq!(
        [door(&dee), door(&guest)],
        [json!({"id": id, "seat": null}), json!({"id": id, "seat": "p2"})]
    );
    dee.ok("PATCH", "/api/games/dee/dee-s-den/desk", json!({"isWithdrawn": true}));
    assert_eq!(guest.get("/api/world/cities/1")["places"], json!([]));
}
