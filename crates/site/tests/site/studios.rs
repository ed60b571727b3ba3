//! The IDE on the site.

use crate::harness::*;

on_both!(a_project_is_edited_tried_and_published, a_project_is_its_owners_alone);

fn open(person: &Person, body: Value) -> (String, String) {
    let id = person.post("/api/projects", body)["id"].take();
    (format!("/studio/{id}"), format!("/api/projects/{id}"))
}

fn status_with(person: &Person, studio: &str, field: &str) -> Value {
    eventually(field, || {
        Some(person.get(&format!("{studio}/api/edit/status/0"))).filter(|status| !status[field].is_null())
    })
}

fn a_project_is_edited_tried_and_published(site: Site) {
    let ann = site.member("ann");
    let (studio, project) = open(&ann, json!({"name": "my-line", "remix": "line"}));
    let status = status_with(&ann, &studio, "preview");
    assert_eq!([&status["folder"], &status["main"]], ["my-line", "main.tile"]);
    let seat = ann.seat(
        &format!("{studio}/api/matches/{}", text(&status["preview"]["id"])),
        &status["preview"]["seats"][0]["token"],
    );
    seat.connect();
    assert!(text(&seat.play("0,0")["pictures"]).starts_with(&studio));
    assert_eq!(ann.status(&seat.path[studio.len()..]), 404);

    let file = |path| format!("{studio}/api/edit/files/{path}");
    expect(200, ann.send("PUT", &file("game.toml"), b"title = 'Mine'"));
    ann.post(&format!("{studio}/api/edit"), json!({"type": "saveTest", "name": "one move"}));
    ann.post(&format!("{studio}/api/edit"), json!({"type": "drafts", "keep": "unsaved"}));
    let upload = json!({"type": "publish", "upload": {"to": site.url(), "token": "x"}});
    expect(403, ann.call("POST", &format!("{studio}/api/edit"), upload));
    for path in ["..%2Fup.tile", "run.js", "a.html"] {
        expect(400, ann.send("PUT", &file(path), b"x"));
    }
    site.place.execute("UPDATE project_files SET bytes = 64 * 1024 * 1024 WHERE path = 'main.tile'");
    refused(409, "64 MB", ann.send("PUT", &file("notes.txt"), b"more"));
    assert_eq!(ann.status(&file("notes.txt")), 404);

    let site = site.crash(|_, _| {});
    let ann = ann.at(&site);
    let status = status_with(&ann, &studio, "game");
    assert_eq!(each(&status["files"], "path"), json!(["game.toml", "main.tile", "tests/my-line.test"]));
    assert_eq!(ann.post(&format!("{studio}/api/edit"), json!({"type": "drafts"})), "unsaved");
    ann.post(&format!("{project}/versions"), json!({"name": "my-line"}));
    let page = site.guest().get("/api/games/ann/my-line");
    assert_eq!([&page["entry"]["title"], &page["remixOf"]], ["Mine", "line"]);
    ann.ok("DELETE", &project, NONE);
    assert_eq!(ann.status(&file("main.tile")), 404);
}

fn a_project_is_its_owners_alone(site: Site) {
    let (ann, bob) = (site.member("ann"), site.member("bob"));
    let (studio, _) = open(&ann, json!({"name": "empty"}));
    ann.post(&format!("{studio}/api/edit"), json!({"type": "start", "template": "mine"}));
    let preview = text(&status_with(&ann, &studio, "preview")["preview"]["id"]);
    let routes = [
        ("GET", "/api/edit/files/main.clix"),
        ("PUT", "/api/edit/files/a.txt"),
        ("POST", "/api/edit"),
        ("GET", &format!("/api/matches/{preview}")),
    ];
    for (method, path) in routes.map(|(method, path)| (method, format!("{studio}{path}"))) {
        let statuses = [&site.guest(), &ann.program(), &bob].map(|caller| caller.call(method, &path, NONE).0);
        assert_eq!(statuses, [401, 403, 404], "{path}");
        assert_eq!(
            ann.with("origin", "http://evil.test").call(method, &path, NONE).0 == 403,
            method != "GET",
            "{path}"
        );
    }
    let socket = format!("{studio}/api/matches/{preview}/socket");
    assert_eq!(
        [bob.dial(&socket).err(), ann.with("origin", "http://evil.test").dial(&socket).err()],
        [Some(404), Some(403)]
    );
    assert_eq!(site.guest().status(&format!("{studio}/edit")), 303);
    let served = ann.raw("GET", &format!("{studio}/api/edit/files/main.clix"), b"");
    assert_eq!(
        [&served.headers()["content-type"], &served.headers()["x-content-type-options"]],
        ["application/octet-stream", "nosniff"]
    );
}
