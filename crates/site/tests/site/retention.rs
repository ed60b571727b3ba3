//! Deleting the matches that have been abandoned.

use clix_store::DAY;

use crate::harness::*;

on_both!(only_an_unfinished_match_that_nobody_has_opened_goes);

fn only_an_unfinished_match_that_nobody_has_opened_goes(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    site.pass(-40 * DAY);
    let [finished, _] = beat(&ann, &bob, "line");
    let rematch =
        format!("/api/matches/{}", text(&expect(200, finished.call("POST", "/rematch", NONE))["id"]));
    let [abandoned, resumed] = ["mine", "line"].map(|game| ann.start(game));
    ann.sit(&abandoned, "p1").play("earn");
    let shop = ann.post("/api/places", json!({"city": 1, "name": "Shop", "at": [50, 10], "isNewShop": true}));
    let shop =
        format!("/api/matches/{}", text(&ann.post(&format!("/api/places/{}/door", shop["id"]), NONE)["id"]));
    site.pass(20 * DAY);
    bob.sit(&resumed, "x");

    let site = site.crash(|config, _| config.operation.keep_abandoned = Some(30));
    let ann = ann.at(&site);
    eventually("they are deleted", || (ann.get("/api/me/matches") == json!([])).then_some(()));
    assert_eq!(
        [&abandoned, &rematch, &finished.path, &resumed, &shop].map(|path| ann.status(path)),
        [404, 404, 200, 200, 200]
    );
    assert_eq!(
        (ann.get(&finished.path)["rematch"].take(), ann.sit(&ann.start("mine"), "p1").figures()),
        (NONE, json!(["1", "0"]))
    );
}
