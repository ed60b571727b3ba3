//! Playing over HTTP alone, and the errors that bad requests get.

use clix_engine::Replay;
use clix_server::limits;

use crate::harness::*;

#[test]
fn a_match_is_played_to_its_end() {
    let site = Site::start();
    let made = expect(201, site.call("POST", "/api/matches", "", json!({"game": "line", "options": {}})));
    let table = site.table(made["id"].as_str().unwrap());
    assert_eq!(made["seats"], json!([{"name": "x", "taken": false}, {"name": "o", "taken": false}]));
    assert_eq!(made["url"], format!("http://{}/m/{}", site.server.address(), table.id));

    let x = table.sit("x");
    expect(409, table.hit("POST", "/seats/x", ""));
    let status = table.status(&x);
    assert_eq!((&status["game"], &status["seat"], &status["turn"]), (&json!("line"), &json!("x"), &json!(0)));
    assert_eq!(status["waiting"][0]["prompt"], "Choose a tile");
    assert_eq!(status["waiting"][0]["legal"].as_array().unwrap().len(), 9);
    for stranger in ["", "not a token"] {
        assert_eq!(table.status(stranger)["waiting"], json!([{"seat": "x"}]));
    }

    // The other seat is still free.
    assert_eq!(table.play(&x, X_WINS[0]), table.status(&x));
    let o = table.sit("o");
    table.alternate(&[o.clone(), x], &X_WINS[1..]);
    let end = table.status(&o);
    assert_eq!(
        (&end["result"]["winners"], &end["waiting"], &end["turn"]),
        (&json!(["x"]), &json!([]), &json!(5))
    );
    expect(409, table.attempt(&o, "2,2"));
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let site = Site::start();
    let ((table, [x, o]), (_, [foreign, _])) = (site.seated("line"), site.seated("line"));
    table.play(&x, "1,1");
    let before = table.status(&o);
    for (token, text) in [(&x, "0,0"), (&o, "1,1"), (&o, "9,9"), (&o, ""), (&o, "0,0\0")] {
        expect(409, table.attempt(token, text));
    }
    for token in ["", "guess", &foreign] {
        expect(401, table.attempt(token, "0,0"));
    }
    expect(409, table.call("POST", "/moves", &o, json!({"id": "late", "move": "0,0", "turn": 0})));
    assert_eq!(table.status(&o), before);
    expect(200, table.call("POST", "/moves", &o, json!({"id": "late", "move": "0,0", "turn": 1})));
}

#[test]
fn an_id_plays_once_for_its_seat() {
    let site = Site::start();
    let (table, [p1, p2]) = site.seated("tricks");
    let send =
        |token| table.call("POST", "/moves", token, json!({"id": "same\0 ✓", "move": "pass", "turn": 1}));
    expect(409, send(&p2));
    assert_eq!(expect(200, send(&p1))["turn"], 1);
    assert_eq!(expect(200, send(&p2))["turn"], 2);
    // Each is now both repeated and late.
    assert_eq!(expect(200, send(&p1))["turn"], 2);
    assert_eq!(expect(200, send(&p2))["turn"], 2);
}

#[test]
fn a_choice_is_taken_back_and_a_seat_resigns() {
    let site = Site::start();
    let (table, [p1, p2]) = site.seated("tricks");
    let start = table.status(&p1)["waiting"].take();
    expect(409, table.hit("POST", "/undo", &p1));
    table.play(&p1, "twice");
    for _ in 0..2 {
        assert_eq!(expect(200, table.call("POST", "/undo", &p1, json!({"id": "u"})))["waiting"], start);
    }
    expect(401, table.hit("POST", "/resign", ""));
    assert_eq!(expect(200, table.hit("POST", "/resign", &p2))["result"]["winners"], json!(["p1"]));
}

#[test]
fn a_match_is_made_only_as_its_game_allows() {
    let site = Site::start();
    assert_eq!(site.create(json!({"game": "tricks", "players": 4})).status("")["seats"][3]["name"], "p4");
    expect(404, site.call("POST", "/api/matches", "", json!({"game": "../line\0"})));
    for wanted in [
        json!({}),
        json!({"game": 7}),
        json!({"game": "tricks", "players": 5}),
        json!({"game": "tricks", "players": -1}),
        json!({"game": "line", "players": 0}),
        json!({"game": "line", "options": {"size": 4}}),
        json!({"game": "line", "clock": {"turnSeconds": 0}}),
    ] {
        expect(400, site.call("POST", "/api/matches", "", wanted));
    }
}

#[test]
fn every_error_is_a_sentence() {
    let site = Site::start();
    let (table, [x, _]) = site.seated("line");
    let bearer = format!("Bearer {x}");
    let post =
        |body: &[u8]| read(site.raw("POST", &table.path("/moves"), &[("authorization", &bearer)], body)).0;
    for body in
        [&b""[..], b"{", b"\xff\xfe", b"null", br#"{"id":"a"}"#, br#"{"id":"","move":"1,1"}"#, &[b'['; 9999]]
    {
        assert_eq!(post(body), 400);
    }
    assert_eq!(post(&vec![b' '; 8 << 20]), 413);
    expect(400, table.attempt(&x, &"1".repeat(limits::MOVE_BYTES + 1)));
    expect(
        400,
        table.call("POST", "/moves", &x, json!({"id": "i".repeat(limits::ID_BYTES + 1), "move": "1,1"})),
    );

    for path in
        ["/nothing", "/api/nothing", "/api/matches/nothing", "/api/matches/%00", "/api/matches/nothing/link"]
    {
        expect(404, site.call("GET", path, "", Value::Null));
    }
    expect(404, table.hit("POST", "/seats/z", ""));
    expect(400, table.hit("POST", "/seats/%ff", ""));
    expect(400, table.hit("GET", "/turns/last", ""));
    expect(400, table.hit("GET", "/socket", ""));
    let wrong_method = site.raw("DELETE", "/api/games", &[], b"");
    assert_eq!(wrong_method.headers()["allow"], "GET,HEAD");
    expect(405, read(wrong_method));
    assert_eq!(table.status("")["turn"], 0);
}

#[test]
fn a_script_that_fails_or_never_ends_is_refused_and_harms_no_other_match() {
    let site = Site::start();
    let (table, [p1, _]) = site.seated("tricks");
    let (burning, (other, tokens)) = (site.seated("tricks"), site.seated("line"));
    assert!(expect(409, table.attempt(&p1, "fail"))["error"].as_str().unwrap().contains("line 9"));
    std::thread::scope(|scope| {
        scope.spawn(|| expect(409, burning.0.attempt(&burning.1[0], "burn")));
        other.alternate(&tokens, &X_WINS);
    });
    assert_eq!(site.metric("clix_faults_total"), 2);
    assert_eq!(burning.0.play(&burning.1[0], "pass")["turn"], 1);
    // Long, but not endless.
    assert_eq!(table.play(&p1, "work")["view"]["log"][0]["text"], "worked");
}

#[test]
fn a_long_start_is_waited_for_and_an_endless_one_refused() {
    let game = |name, step| {
        let script =
            format!("init {{ int n = 0; while (n < 1000000) {{ n += {step}; }} }} turn a {{ pick(['b']); }}");
        compile(clix_engine::Package::of_script(name, script))
    };
    let site = Site::with(|config| config.games = vec![game("long", 1), game("endless", 0)]);
    expect(409, site.call("POST", "/api/matches", "", json!({"game": "endless"})));
    assert_eq!(site.create(json!({"game": "long"})).status("")["waiting"][0]["seat"], "a");
    assert_eq!(site.get("/api/games")[1]["picture"], Value::Null);
}

#[test]
fn past_turns_can_be_listed_seen_and_downloaded() {
    let site = Site::start();
    let (table, tokens) = site.seated("line");
    table.alternate(&tokens, &X_WINS[..2]);
    let boards = table.status("")["view"]["boards"].take();
    expect(409, table.hit("GET", "/replay", ""));
    table.alternate(&tokens, &X_WINS[2..]);

    let history = site.get(&table.path("/history"));
    assert_eq!(
        Vec::from_iter(history.as_array().unwrap().iter().map(|step| &step["seat"])),
        ["x", "o", "x", "o", "x"]
    );
    assert_eq!(site.get(&table.path("/turns/2"))["boards"], boards);
    expect(404, table.hit("GET", "/turns/6", ""));

    let file = site.raw("GET", &table.path("/replay"), &[], b"");
    assert_eq!(file.headers()["content-disposition"], "attachment; filename=\"line.replay.json\"");
    let (mut played, _) = Replay::from_json(file.body()).unwrap().play().unwrap();
    assert_eq!(json!(played.view(None)), table.status("")["view"]);

    let altered = |place: &str, value: Value| {
        let mut file: Value = serde_json::from_slice(file.body()).unwrap();
        *file.pointer_mut(place).unwrap() = value;
        Replay::from_json(file.to_string().as_bytes()).and_then(|replay| replay.play()).err().unwrap()
    };
    assert!(altered("/format", json!(2)).contains("format 2"));
    assert!(altered("/inputs/1/move/move", json!("0,0")).contains("Input 2"));
    assert!(altered("/result/winners", json!(["o"])).contains("result"));
    assert!(altered("/game/main", json!("gone.tile")).contains("does not compile"));
}

#[test]
fn an_address_is_limited_unless_limits_are_off() {
    let refusals = |site: Site| {
        // The allowance grows back as the test runs, so it asks for far more than that.
        let wanted = json!({"game": "line"});
        let mut statuses = (0..3 * limits::NEW_MATCHES.at_once)
            .map(|_| site.call("POST", "/api/matches", "", wanted.clone()).0);
        statuses.position(|status| status == 429)
    };
    assert!(
        refusals(Site::with(|config| config.rate_limit = true)) >= Some(limits::NEW_MATCHES.at_once as usize)
    );
    assert_eq!(refusals(Site::start()), None);
}

#[test]
fn the_description_has_the_routes_of_the_manual_and_no_loose_ends() {
    let site = Site::start();
    assert_eq!(site.raw("GET", "/healthz", &[], b"").status(), 200);
    let document = site.get("/api/openapi.json");
    let manual = include_str!("../../../../docs/api.md");
    let routes: Vec<_> = manual.split('`').filter_map(|code| code.split_once(" /")).collect();
    assert!(routes.len() > 20);
    for (method, path) in routes.into_iter().filter(|(method, _)| method.len() < 7) {
        let described = |path: String| document["paths"][path][method.to_lowercase()]["summary"].is_string();
        assert!(
            described(format!("/{path}")) || described(format!("/api/matches/{{id}}/{path}")),
            "{method} {path}"
        );
    }
    for reference in document.to_string().split("\"#").skip(1) {
        assert!(document.pointer(reference.split('"').next().unwrap()).is_some(), "{reference:.60}");
    }
}
