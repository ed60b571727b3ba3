//! Publishing, and finding what is published.

use std::io::{Cursor, Write};

use clix_store::DAY;
use zip::write::SimpleFileOptions;

use crate::harness::*;

on_both!(
    versions_never_change_and_matches_stay_on_theirs,
    who_can_see_a_game_and_its_source,
    the_catalogue_is_searched_and_ordered,
    a_game_has_a_frame_a_host_or_a_link,
    a_designer_sees_sessions_and_faults,
    quotas_hold,
);

const GAME: [(&str, &str); 1] = [("main.tile", LINE)];

fn found(person: &Person, query: &str) -> Value {
    each(&person.get(&format!("/api/catalogue?{query}"))["games"], "name")
}

fn versions_never_change_and_matches_stay_on_theirs(site: Site) {
    let (ann, guest) = (site.member("Ann").program(), site.guest());
    let second = [GAME[0], ("game.toml", "title = 'Second'")];
    let first = ann.publish("Maze", &GAME);
    assert_eq!(
        (&first["name"], &first["url"], &first["version"]),
        (&json!("ann/maze"), &json!(site.url() + "/g/ann/maze"), &json!(1))
    );
    let running = guest.start("ann/maze");
    assert_eq!(ann.publish("maze&note=Better", &second)["version"], 2);
    let title = |path: &str| guest.get(path)["title"].take();
    assert!(title(&guest.start("ann/maze")) == "Second" && title(&running) != "Second");
    assert_eq!(guest.get(&running)["game"], "ann/maze");

    assert_eq!(ann.publish("maze", &GAME)["version"], 1);
    let desk = "/api/games/ann/maze/desk";
    assert_eq!(ann.ok("PATCH", desk, json!({"version": 2}))["title"], "Second");
    refused(409, "no such version", ann.call("PATCH", desk, json!({"version": 9})));
    expect(409, ann.call("DELETE", "/api/games/ann/maze/versions/2", NONE));
    ann.ok("DELETE", "/api/games/ann/maze/versions/1", NONE);
    assert_eq!(ann.publish("maze", &GAME)["version"], 3);
    assert_eq!(each(&ann.get(desk)["versions"], "note"), json!(["", "Better"]));
    ann.ok("DELETE", desk, NONE);
    let site = site.crash(|_, _| {});
    site.guest().sit(&running, "x").play("0,0");
    assert_eq!(site.guest().status("/api/games/ann/maze"), 404);
}

fn who_can_see_a_game_and_its_source(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    for name in ["public", "unlisted", "private"] {
        ann.publish(&format!("{name}&visibility={name}"), &GAME);
    }
    let reach = |person: &Person, name| {
        let made = person.call("POST", "/api/matches", json!({"game": format!("ann/{name}")})).0;
        [person.status(&format!("/api/games/ann/{name}")), made]
    };
    assert_eq!(
        [reach(&bob, "unlisted"), reach(&bob, "private"), reach(&ann, "private")],
        [[200, 201], [404, 404], [200, 201]]
    );
    assert_eq!(
        (found(&bob, "designer=ann"), each(&bob.get("/api/games"), "name")),
        (json!(["ann/public"]), json!(["line", "mine", "ann/public"]))
    );
    // A private game's designer can still have friends try it.
    let [tried, _] = beat(&ann, &site.guest(), "ann/private");

    let [seat, _] = beat(&bob, &site.guest(), "ann/public");
    let ways = |person: &Person| {
        let remix = person
            .call("POST", "/api/projects", json!({"name": clix_server::secret(), "remix": "ann/public"}))
            .0;
        [
            person.status("/api/games/ann/public/source"),
            person.status("/api/games/ann/public/source.zip"),
            person.status(&format!("{}/replay", seat.path)),
            remix,
        ]
    };
    assert_eq!([ways(&bob), ways(&ann)], [[403; 4], [200, 200, 200, 201]]);
    assert_eq!(bob.status(&format!("{}/film/0", seat.path)), 200);
    assert_eq!(bob.status(&(text(&seat.status()["pictures"]) + "main.tile")), 404);
    for name in ["public", "private"] {
        ann.ok("PATCH", &format!("/api/games/ann/{name}/desk"), json!({"isOpenSource": true}));
    }
    assert_eq!((ways(&bob), bob.status(&format!("{}/replay", tried.path))), ([200, 200, 200, 201], 403));
    assert_eq!(bob.get("/api/games/ann/public/source")[0]["text"], LINE);

    ann.ok("PATCH", "/api/games/ann/public/desk", json!({"isWithdrawn": true}));
    assert_eq!((reach(&bob, "public"), found(&bob, "designer=ann")), ([404, 404], json!([])));
    refused(409, "withdrawn", seat.call("POST", "/rematch", NONE));
}

fn the_catalogue_is_searched_and_ordered(site: Site) {
    let (ann, guest) = (site.member("ann"), site.guest());
    guest.get("/api/tags");
    ann.publish(
        "one&tags=Quick,%20fun",
        &[GAME[0], ("game.toml", "title = 'Zebra Crossing'\ndescription = '100% Élan'")],
    );
    ann.publish(
        "two&tags=fun",
        &[GAME[0], ("game.toml", "title = 'Aardvark'\ndescription = 'No zebra here'")],
    );
    beat(&guest, &guest, "ann/two");
    guest.sit(&guest.start("mine"), "p1");
    for (query, names) in [
        ("", json!(["ann/two", "mine", "line", "ann/one"])),
        ("order=new", json!(["ann/two", "ann/one", "mine", "line"])),
        ("order=title&skip=3", json!(["ann/one"])),
        ("q=ZEBRA", json!(["ann/one", "ann/two"])),
        ("q=%C3%A9lan+zeb", json!(["ann/one"])),
        ("q=%25", json!(["ann/one"])),
        ("q=_", json!([])),
        ("q=%27%00", json!([])),
        ("tag=fun&q=quick", json!(["ann/one"])),
        ("tag=fu", json!([])),
        ("tag=world", json!(["mine"])),
    ] {
        assert_eq!(found(&guest, query), names, "{query}");
    }
    assert!(guest.get("/api/tags").as_array().unwrap().contains(&json!({"tag": "fun", "games": 2})));
    assert!(guest.get("/api/catalogue?q=crossing")["games"][0]["info"]["picture"]["boards"].is_array());

    site.pass(29 * DAY);
    guest.sit(&guest.start("ann/two"), "x");
    site.pass(DAY);
    site.runtime.block_on(site.store.age_popularity()).unwrap();
    assert_eq!(each(&guest.get("/api/catalogue")["games"], "popularity"), json!([1, 0, 0, 0]));
    let site = site.crash(|config, _| config.games.truncate(1));
    assert_eq!(found(&site.guest(), ""), json!(["ann/two", "line", "ann/one"]));
}

fn a_game_has_a_frame_a_host_or_a_link(site: Site) {
    let (ann, admin, desk) = (site.member("ann"), site.admin(), "/api/games/ann/maze/desk");
    ann.publish("maze", &GAME);
    let frames = ["/embed/g/ann/maze".to_owned(), ann.start("ann/maze").replace("/api/matches", "/embed/m")];
    assert_eq!(frames.each_ref().map(|path| ann.status(path)), [200, 200]);
    ann.ok("PATCH", desk, json!({"isEmbeddable": false}));
    assert_eq!(frames.each_ref().map(|path| ann.status(path)), [404, 404]);

    for host in ["localhost", "127.0.0.1", "a.test/b", "a.test:80", "*.test"] {
        expect(400, ann.call("PATCH", desk, json!({"host": host})));
    }
    expect(409, ann.with("host", "site.test").call("PATCH", desk, json!({"host": "site.test"})));
    ann.ok("PATCH", desk, json!({"host": "Maze.test"}));
    let there = ann.with("host", "maze.test:8080");
    assert_eq!(there.get("/api/me")["home"], NONE);
    expect(409, admin.call("PATCH", "/api/admin/games/ann/maze", json!({"approveHost": "other.test"})));
    admin.ok("PATCH", "/api/admin/games/ann/maze", json!({"approveHost": "maze.test"}));
    ann.ok("PATCH", desk, json!({"host": "maze.test", "rules": "Win."}));
    assert_eq!((there.get("/api/me")["home"].take(), there.name()), (json!("ann/maze"), NONE));
    assert!(
        text(&there.post("/api/matches", json!({"game": "ann/maze"}))["url"])
            .starts_with("http://maze.test:8080/m/")
    );
    expect(403, there.call("POST", "/api/session", json!({"name": "ann", "password": PASSWORD})));
    assert_eq!(ann.ok("PATCH", desk, json!({"host": "next.test"}))["isHostApproved"], false);
    assert_eq!(there.get("/api/me")["home"], NONE);

    let elsewhere = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let link = |name: &str, url: &str| {
        ann.call("POST", "/api/links", json!({"name": name, "title": "Far away", "url": url}))
    };
    for url in ["javascript:alert(1)", "data:text/html,x", "https://a:b@c.test", "c.test"] {
        expect(400, link("far", url));
    }
    let url = format!("http://{}/play", elsewhere.local_addr().unwrap());
    refused(409, "either here or elsewhere", link("maze", &url));
    expect(201, link("far", &url));
    assert_eq!(ann.get("/api/catalogue?q=far")["games"][0]["url"], url);
    refused(409, "another site", ann.call("POST", "/api/matches", json!({"game": "ann/far"})));
    ann.get("/api/games/ann/far");
    elsewhere.set_nonblocking(true).unwrap();
    assert!(elsewhere.accept().is_err(), "the site has fetched a user's address");
}

fn a_designer_sees_sessions_and_faults(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    ann.publish("odd", &[("main.clix", &format!("{MINE}(trip (((Event e)) (&print (/ 1 dug))))"))]);
    let path = bob.start("ann/odd");
    bob.sit(&path, "p1").attempt("trip");
    site.guest().sit(&path, "p2");
    site.pass(DAY);
    site.guest().sit(&bob.start("ann/odd"), "p1").attempt("trip");
    let desk = ann.get("/api/games/ann/odd/desk");
    assert_eq!(
        ["sessions", "guests", "users"].map(|field| each(&desk["days"], field)),
        [json!([2, 1]), json!([1, 1]), json!([1, 0])]
    );
    assert_eq!(["times", "release"].map(|field| each(&desk["faults"], field)), [json!([2]), json!([1])]);
    assert!(
        text(&desk["faults"][0]["report"]).contains("(/ 1 dug)") && !desk.to_string().contains(&path[13..])
    );
    ann.ok("DELETE", "/api/games/ann/odd/faults", NONE);
    assert_eq!(ann.get("/api/games/ann/odd/desk")["faults"], json!([]));
}

fn quotas_hold(site: Site) {
    let ann = site.member("ann");
    for number in 0..20 {
        ann.publish(&format!("game{number}"), &GAME);
        ann.post("/api/projects", json!({"name": format!("game{number}")}));
    }
    refused(409, "20 games", ann.send("POST", "/api/versions?name=more", &zip(&GAME)));
    refused(409, "20 projects", ann.call("POST", "/api/projects", json!({"name": "more"})));
    site.place.execute(&format!("UPDATE releases SET bytes = {}", (128 << 20) / 20));
    refused(
        409,
        "128 MB",
        ann.send("POST", "/api/versions?name=game0", &zip(&[GAME[0], ("game.toml", "title = 'New'")])),
    );
    assert_eq!(each(&ann.get("/api/games/ann/game0/desk")["versions"], "number"), json!([1]));
}

#[test]
fn an_upload_is_checked_and_never_runs() {
    let site = Site::on(Place::sqlite());
    let ann = site.member("ann");
    let upload = |body: &[u8]| ann.send("POST", "/api/versions?name=maze", body);
    for path in [
        "../up.tile",
        "/etc/up.tile",
        "a/../../up.tile",
        "..\\up.tile",
        "C:/up.tile",
        "a/.. /b.png",
        "a\n.png",
        &"a/".repeat(200),
    ] {
        refused(400, "not a plain path", upload(&zip(&[GAME[0], (path, "")])));
    }
    type Writer = zip::ZipWriter<Cursor<Vec<u8>>>;
    let built = |fill: &dyn Fn(&mut Writer)| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        fill(&mut zip);
        zip.finish().unwrap().into_inner()
    };
    refused(
        400,
        "is a link",
        upload(&built(&|zip| {
            zip.add_symlink("main.tile", "../secret", SimpleFileOptions::default()).unwrap()
        })),
    );
    let mut bomb = built(&|zip| {
        zip.start_file("assets/a.png", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(&vec![0; 33 << 20]).unwrap();
    });
    assert!(bomb.len() < 1 << 20);
    refused(413, "Unpacked", upload(&bomb));
    // The same, with a lie for its size.
    let size = (33_u32 << 20).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == size) {
        bomb[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    assert!(matches!(upload(&bomb).0, 400 | 413));
    let names = Vec::from_iter((0..1001).map(|number| format!("assets/{number}.png")));
    refused(413, "1000 files", upload(&zip(&Vec::from_iter(names.iter().map(|name| (name.as_str(), ""))))));
    refused(413, "bytes at most", upload(&vec![0; 34 << 20]));
    refused(400, "zip file", upload(b"not a zip"));
    refused(400, "The folder maze is not a game", upload(&zip(&[("notes.txt", "")])));
    refused(400, "cannot be used", upload(&zip(&[GAME[0], ("main.tile/a", "")])));
    refused(422, "main.tile:1", upload(&zip(&[("main.tile", "turn a { oops }")])));
    refused(422, "zero", upload(&zip(&[("main.clix", "(let none 0) (&print (/ 1 none))")])));
    assert_eq!(ann.get("/api/me/workshop")["games"], json!([]));

    // As a Mac packs a folder, and as Windows does a lone script.
    let script = "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>";
    let files = [
        ("My maze/main.tile", LINE),
        ("My maze/assets/cover.svg", script),
        ("My maze/assets/run.js", ""),
        ("My maze/assets/a.html", ""),
        ("My maze/.DS_Store", ""),
        ("__MACOSX/._a", ""),
    ];
    expect(201, upload(&zip(&files)));
    ann.publish("lone", &[("Folder\\Noughts.tile", LINE)]);
    assert_eq!(
        each(&ann.get("/api/games/ann/maze/source"), "path"),
        json!(["main.tile", "assets/cover.svg"])
    );
    let info = ann.get("/api/games/ann/maze")["entry"]["info"].take();
    let cover = ann.raw("GET", &(text(&info["pictures"]) + &text(&info["cover"])), b"");
    let policy = cover.headers()["content-security-policy"].to_str().unwrap();
    assert!(
        policy.starts_with("default-src 'none'")
            && policy.ends_with("sandbox")
            && cover.headers()["x-content-type-options"] == "nosniff"
    );
}
