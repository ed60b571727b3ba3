//! Worlds on the server: time, coming and going, and what outlives a stop or a crash.

use std::time::Duration;

use clix_engine::Package;
use clix_engine::Replay;
use clix_server::Config;

use crate::harness::*;

fn offer(config: &mut Config) {
    let mut package =
        Package::of_script("yard", include_str!("games/yard.clix")).renamed("yard", "main.clix");
    package.files.insert("game.toml".into(), "[options]\nsize = 3".into());
    config.games = vec![compile(package)];
}

fn yard(site: &Site) -> (Table<'_>, String) {
    let table = site.create(json!({"game": "yard"}));
    let token = table.sit("p1");
    (table, token)
}

/// The tile of the viewer's handle, and the names of what they carry.
fn standing(status: &Value) -> Value {
    let scene = &status["view"]["scene"];
    let handle = scene["things"].as_array().unwrap().iter().find(|thing| thing["id"] == scene["you"]["id"]);
    let carried = scene["you"]["carried"].as_array().into_iter().flatten().map(|thing| &thing["name"]);
    json!([handle.map(|handle| &handle["tile"]), Vec::from_iter(carried)])
}

#[test]
fn time_passes_and_each_socket_keeps_up() {
    let site = Site::with(offer);
    let (table, p1) = yard(&site);
    let (mut own, mut other) = (table.connect(&[&p1]), table.connect(&[&table.sit("p2")]));
    own.play("p1", "use bell").unwrap();
    while own.view("p1")["scene"]["you"]["figures"] != json!([{"label": "Rings", "value": "1"}]) {
        own.receive().unwrap();
    }
    let step = json!({"type": "move", "id": "once", "seat": "p1", "move": "right"});
    own.request(step.clone()).unwrap();
    own.request(step).unwrap();
    assert_eq!(standing(&json!({"view": own.view("p1")})), json!(["1,0", []]));
    while other.view("p2")["scene"]["things"] != table.status(&p1)["view"]["scene"]["things"] {
        other.receive().unwrap();
    }
    assert_eq!(own.view("p1"), table.status(&p1)["view"]);
    assert_eq!(table.status(&p1)["waiting"][1], json!({"seat": "p2"}));
}

#[test]
fn a_stop_saves_the_world_with_its_ids() {
    let site = Site::with(offer);
    let (table, p1) = yard(&site);
    let step = json!({"id": "first", "move": "right"});
    expect(200, table.call("POST", "/moves", &p1, step.clone()));
    table.connect(&[&p1]).play("p1", "acquire coin").unwrap();
    let (id, site) = (table.id, site.restart(|_| {}));
    let table = site.table(&id);
    assert_eq!(standing(&expect(200, table.call("POST", "/moves", &p1, step))), json!(["1,0", ["coin"]]));

    table.play(&p1, "win");
    let file = site.raw("GET", &table.path("/replay"), &[], b"").into_body();
    assert!(serde_json::from_slice::<Value>(&file).unwrap()["saved"].is_string());
    assert_eq!(Replay::from_json(&file).unwrap().play().unwrap().0.result().unwrap().winners, ["p1"]);
}

#[test]
fn a_crash_keeps_all_that_came_before_a_durable_move() {
    let site = Site::with(offer);
    let (table, p1) = yard(&site);
    table.connect(&[&p1]).play("p1", "right").unwrap();
    table.play(&p1, "acquire coin");
    let (id, Site { runtime, folder, server, .. }) = (table.id, site);
    drop((runtime, server));
    assert_eq!(standing(&Site::on(folder, |_| {}).table(&id).status(&p1)), json!(["1,0", ["coin"]]));
}

#[test]
fn one_who_is_away_leaves_and_comes_back_in_place() {
    let site = Site::with(|config| {
        offer(config);
        (config.timing.absence, config.timing.idle) =
            (Duration::from_millis(200), Duration::from_millis(300));
    });
    let (table, p1) = yard(&site);
    let mut socket = table.connect(&[&p1]);
    socket.play("p1", "right").unwrap();
    socket.play("p1", "acquire coin").unwrap();
    drop(socket);
    eventually("p1 had left", || (table.status("")["waiting"] == json!([])).then_some(()));
    eventually("the world was put away", || (site.metric("clix_matches_in_memory") == 0).then_some(()));
    assert_eq!(standing(&table.status(&p1)), json!(["1,0", ["coin"]]));
}

#[test]
fn whispers_reach_neither_the_next_holder_of_a_seat_nor_a_replay() {
    let site = Site::with(offer);
    let ((table, p1), has_it) = (yard(&site), |status: Value| status.to_string().contains("hush"));
    let p2 = table.sit("p2");
    table.play(&p1, "whisper p2: hush");
    assert!(has_it(table.status(&p2)) && !has_it(table.status("")));
    expect(204, table.hit("DELETE", "/seats/p2", &p2));
    assert!(!has_it(table.status(&table.sit("p2"))));
    table.play(&p1, "win");
    expect(403, table.hit("GET", "/replay", ""));
}

#[test]
fn a_fault_is_counted_and_the_world_goes_on() {
    let site = Site::with(offer);
    let (table, p1) = yard(&site);
    table.play(&p1, "toggle bell");
    assert_eq!(site.metric("clix_faults_total"), 1);
    assert_eq!(standing(&table.play(&p1, "right")), json!(["1,0", []]));
}

#[test]
fn what_a_world_cannot_do_is_refused() {
    let site = Site::with(offer);
    let wrong = [
        json!({"bots": ["p2"]}),
        json!({"clock": {"turnSeconds": 9}}),
        json!({"options": {"size": "big"}}),
        json!({"players": 9}),
    ];
    for mut wanted in wrong {
        wanted["game"] = json!("yard");
        expect(400, site.call("POST", "/api/matches", "", wanted));
    }
    let table = site.create(json!({"game": "yard", "options": {"size": 5}}));
    assert_eq!(
        expect(409, table.call("POST", "/seats/p1", "", json!({"name": "Troll"})))["error"],
        "No trolls."
    );
    let p1 = table.sit("p1");
    expect(409, table.hit("PUT", "/seats/p2/bot", ""));
    expect(409, table.hit("POST", "/undo", &p1));
    expect(404, table.hit("GET", "/history", &p1));
}
