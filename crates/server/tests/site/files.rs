//! The pages, the list of games and their pictures.

use clix_engine::Package;

use crate::harness::*;

#[test]
fn pages_are_guarded_and_their_files_cached() {
    let site = Site::start();
    for path in ["/", "/m/anything"] {
        let page = site.raw("GET", path, &[], b"");
        let header = |name: &str| page.headers()[name].to_str().unwrap();
        assert_eq!(page.body(), b"<title>Page</title>");
        assert_eq!(
            (header("content-type"), header("cache-control")),
            ("text/html; charset=utf-8", "no-cache")
        );
        assert_eq!((header("x-content-type-options"), header("referrer-policy")), ("nosniff", "no-referrer"));
        assert!(header("content-security-policy").starts_with("default-src 'self'"));

        let again = site.raw("GET", path, &[("if-none-match", header("etag"))], b"");
        assert_eq!(again.status(), 304);
        assert_eq!(again.headers()["content-security-policy"], header("content-security-policy"));
    }
    let script = site.raw("GET", "/assets/app-1a2b.js", &[("accept-encoding", "gzip")], b"");
    assert_eq!(script.headers()["content-encoding"], "gzip");
    assert!(script.headers()["cache-control"].to_str().unwrap().contains("immutable"));
    assert!(site.get("/sprites.json")["circle"].is_array());
}

#[test]
fn each_game_is_listed_with_a_picture() {
    let site = Site::with(|config| {
        config.games.push(compile(Package::of_script("line", "turn a { pick(['b']); }")))
    });
    let games = site.get("/api/games");
    assert_eq!(
        Vec::from_iter(games.as_array().unwrap().iter().map(|game| &game["name"])),
        ["line", "fleet", "tricks"]
    );
    assert_eq!(games[0]["title"], "Three in a line");
    assert_eq!(games[0]["picture"]["boards"][0]["width"], 3);
    assert_eq!(games[2]["players"], json!({"min": 2, "max": 4}));
}

#[test]
fn pictures_are_served_without_the_power_to_run_and_scripts_never() {
    let mut package = Package::of_script("art", LINE);
    package.files.insert("assets/a b.svg".into(), b"<svg><script>alert(1)</script></svg>".into());
    package.files.insert("game.toml".into(), Vec::new());
    let site = Site::with(|config| config.games = vec![compile(package)]);
    let pictures = site.create(json!({"game": "art"})).status("")["pictures"].as_str().unwrap().to_owned();

    // The game is no longer on offer, but its match still needs the picture.
    let site = site.restart(|_| {});
    let picture = site.raw("GET", &format!("{pictures}assets/a%20b.svg"), &[], b"");
    assert_eq!(picture.headers()["content-type"], "image/svg+xml");
    assert!(picture.headers()["content-security-policy"].to_str().unwrap().ends_with("sandbox"));
    for path in ["art.tile", "game.toml", "assets/../art.tile", "none.png"] {
        expect(404, site.call("GET", &format!("{pictures}{path}"), "", Value::Null));
    }
    expect(404, site.call("GET", "/api/versions/none/pictures/a.png", "", Value::Null));
}

#[test]
fn the_link_and_its_code_name_the_public_address() {
    let site = Site::start();
    let table = site.create(json!({"game": "line"}));
    assert_eq!(site.get(&table.path("/link"))["local"], true);

    let id = table.id;
    let site = site.restart(|config| config.reach.public_url = Some("https://games.test".into()));
    let (table, url) = (site.table(&id), format!("https://games.test/m/{id}"));
    assert_eq!(site.get(&table.path("/link")), json!({"url": url, "local": false}));
    let drawn = qrcode::QrCode::new(url).unwrap().render::<qrcode::render::svg::Color>().build();
    assert_eq!(site.raw("GET", &table.path("/qr.svg"), &[], b"").body(), drawn.as_bytes());
}
