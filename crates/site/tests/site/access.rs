//! Who is refused. The routes come from the server's own description, so a new one is tested without being named here.

use crate::harness::*;

/// Every route that asks nothing of its caller. One that is missing here, and declares no security, fails the test.
const OPEN: &str = "get /, get /healthz, get /metrics, get /sprites.json, get /assets/{path}, get /m/{id}, get /g/{name}, \
    get /embed/g/{name}, get /embed/m/{id}, get /api/openapi.json, get /api/games, get /api/catalogue, get /api/tags, \
    get /api/users/{name}, get /api/paintings/{path}, get /api/versions/{version}/pictures/{path}, post /api/matches, \
    get /api/matches/{id}/link, get /api/matches/{id}/qr.svg, get /api/matches/{id}/chat, get /api/matches/{id}/socket, \
    get /api/matches/{id}/replay, post /api/accounts, post /api/session, post /api/recovery, post /api/providers/{provider}, \
    get /api/providers/{provider}/callback, post /api/stripe/webhook, get /api/world, get /api/world/cities, \
    get /api/world/countries/{code}";

#[test]
fn every_route_refuses_each_kind_of_caller_that_it_must() {
    let site = Site::on(Place::sqlite()).with_money();
    let (admin, owner, other, banned, gone) =
        (site.admin(), site.member("ann"), site.member("bob"), site.member("eve"), site.member("old"));
    let (banned_program, program) = (banned.program(), owner.program());
    admin.ok("PATCH", "/api/admin/users/eve", json!({"ban": "cheating"}));
    gone.ok("DELETE", "/api/session", NONE);
    owner.publish("shown", &[("main.tile", LINE)]);
    owner.publish("hidden&visibility=private&isOpenSource=true", &[("main.tile", LINE)]);
    let project = owner.post("/api/projects", json!({"name": "draft", "remix": "line"}))["id"].to_string();
    let seat = owner.sit(&owner.start("line"), "x");
    let stray = other.sit(&other.start("line"), "x");

    let (document, mut checks) = (site.guest().get("/api/openapi.json"), 0);
    let operations = document["paths"].as_object().unwrap().iter().flat_map(|(path, item)| {
        item.as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| *key != "parameters")
            .map(move |(method, operation)| (path, method, operation))
    });
    for (pattern, method, operation) in operations {
        let route = format!("{method} {pattern}");
        let schemes = Vec::from_iter(
            operation["security"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|own| own.as_object().unwrap().keys().next()),
        );
        assert_eq!(schemes.is_empty(), OPEN.split(", ").any(|open| open == route), "{route}");
        let id = if pattern.starts_with("/api/matches") { seat.id() } else { &project };
        let parts = [
            ("id", id),
            ("designer", "ann"),
            ("name", "bob"),
            ("relation", "buddy"),
            ("seat", "x"),
            ("provider", "local"),
            ("number", "1"),
        ];
        let path = parts
            .iter()
            .fold(pattern.clone(), |path, (name, value)| path.replace(&format!("{{{name}}}"), value));
        let mut check = |caller: &Person, who: &str, game: &str, statuses: &[u16]| {
            let body = if method == "get" {
                NONE
            } else {
                json!({"id": "1", "move": "0,0", "name": "n", "password": PASSWORD, "code": ""})
            };
            let (status, answer) = caller.call(&method.to_uppercase(), &path.replace("{game}", game), body);
            assert!(
                statuses.contains(&status) && answer["error"].is_string(),
                "{route} gave {who} {status} {answer}"
            );
            checks += 1;
        };
        let scheme = schemes.last().copied().flatten().map_or("", String::as_str);
        let is_optional = schemes.contains(&None);
        if scheme == "seat" && !is_optional {
            let callers = [
                (&site.guest(), "a guest"),
                (&owner, "a cookie alone"),
                (&program, "an API token"),
                (&stray.by, "another match's seat"),
            ];
            callers.into_iter().for_each(|(caller, who)| check(caller, who, "", &[401]));
        }
        if pattern.contains("{game}") && scheme != "admin" {
            check(&other, "a stranger to a private game", "hidden", &[404]);
            check(&site.guest(), "a guest at a private game", "hidden", &[401, 404]);
        }
        if matches!(scheme, "account" | "designer" | "admin" | "session") && !is_optional {
            let callers = [
                (&site.guest(), "a guest"),
                (&banned, "one who is banned"),
                (&banned_program, "their token"),
                (&gone, "a spent cookie"),
            ];
            callers.into_iter().for_each(|(caller, who)| check(caller, who, "shown", &[401]));
            check(&site.guest().bearing(&seat.token), "a seat's token", "shown", &[401]);
        }
        match scheme {
            "session" => check(&program, "an API token", "shown", &[403]),
            "admin" => {
                [&owner, &program].into_iter().for_each(|caller| check(caller, "a member", "shown", &[403]))
            }
            "designer" => [&other, &admin]
                .into_iter()
                .for_each(|caller| check(caller, "another user", "shown", &[403, 404])),
            _ => {}
        }
        let sets_cookie = ["/api/accounts", "/api/session", "/api/recovery", "/api/providers/{provider}"]
            .contains(&pattern.as_str());
        if method != "get" && (sets_cookie || !matches!(scheme, "" | "seat")) {
            let own = if scheme == "admin" { &admin } else { &owner };
            for (name, value) in
                [("origin", "http://evil.test"), ("origin", "null"), ("sec-fetch-site", "same-site")]
            {
                check(&own.with(name, value), "another site's page", "shown", &[403]);
            }
        }
    }
    assert!(checks > 400, "{checks}");
    assert_eq!((owner.name(), seat.status()["turn"].take()), (json!("ann"), json!(0)));
}

#[test]
fn another_sites_page_opens_no_socket_as_the_user_and_signs_nobody_in() {
    let site = Site::on(Place::sqlite());
    let ann = site.member("ann");
    let socket = ann.start("line") + "/socket";
    for path in [socket.as_str(), "/api/me/socket"] {
        assert_eq!(ann.with("origin", "http://evil.test").dial(path).err(), Some(403));
        assert!(ann.with("origin", &site.url()).dial(path).is_ok());
    }
    // With no cookie it acts for nobody, as programs of other origins always could.
    let foreign = site.guest().with("origin", "http://evil.test");
    assert!(foreign.dial(&socket).is_ok());
    expect(403, foreign.call("POST", "/api/session", json!({"name": "ann", "password": PASSWORD})));
}

#[test]
fn cookies_and_pages_have_their_guards() {
    let body = json!({"name": "ann", "password": PASSWORD}).to_string();
    let header = |person: &Person, method, path, body: &str, name| {
        person.raw(method, path, body.as_bytes()).headers()[name].to_str().unwrap().to_owned()
    };
    let site = Site::with(Place::sqlite(), |config, _| config.behind_proxy = true);
    let plain = header(&site.guest(), "POST", "/api/accounts", &body, "set-cookie");
    assert!(
        plain.starts_with("clix-session=") && plain.contains("HttpOnly; SameSite=Lax; Path=/"),
        "{plain}"
    );
    let proxied = site.guest().with("x-forwarded-proto", "https");
    let secure = header(&proxied, "POST", "/api/session", &body, "set-cookie");
    assert!(secure.starts_with("__Host-clix-session=") && secure.contains("; Secure"), "{secure}");
    assert_eq!(proxied.with("cookie", secure.split(';').next().unwrap()).name(), "ann");
    assert_eq!(proxied.with("cookie", plain.split(';').next().unwrap()).name(), NONE);
    for (path, ancestors) in
        [("/me/account", "'self'"), ("/g/line", "'self'"), ("/m/any", "'self'"), ("/embed/g/line", "*")]
    {
        let policy = header(&site.guest(), "GET", path, "", "content-security-policy");
        assert!(
            policy.starts_with("default-src 'self'; script-src 'self' 'wasm-unsafe-eval';")
                && policy.matches("script").count() == 1
                && policy.ends_with(ancestors),
            "{path}: {policy}"
        );
    }
}

#[test]
fn behind_a_proxy_only_its_own_entry_says_who_is_asking() {
    let site =
        Site::with(Place::sqlite(), |config, _| (config.rate_limit, config.behind_proxy) = (true, true));
    // The first entry is the client's own claim.
    let ask = |address: u32, claim: u32| {
        let person = site
            .guest()
            .with("x-forwarded-for", &format!("10.0.{}.{}, 192.0.2.{address}", claim >> 8, claim & 255));
        person.call("POST", "/api/session", json!({"name": "nobody", "password": ""})).0
    };
    assert!((0..5000).position(|claim| ask(1, claim) == 429).is_some_and(|count| count >= 60));
    assert_eq!(ask(2, 0), 401);
}
