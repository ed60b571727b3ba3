//! The limits of the site.

use std::cell::Cell;

use clix_server::limits;
use clix_server::source::read_replay;
use clix_site::Stripe;
use tungstenite::Message;

use super::{check, many, probes};
use crate::harness::*;

fn reason((status, body): (u16, Value)) -> String {
    if (400..500).contains(&status) { text(&body["error"]) } else { format!("nothing, but {status}") }
}

/// Asks until the answer has this status.
fn flood(status: u16, most: usize, ask: impl Fn(usize) -> (u16, Value)) -> String {
    (0..most).map(ask).find(|answer| answer.0 == status).map_or("nothing".into(), reason)
}

fn long(count: usize) -> String {
    "a".repeat(count)
}

#[test]
fn each_limit_of_the_site_refuses() {
    let site = Site::on(Place::sqlite()).with_money().crash(|config, options| {
        let stripe =
            Stripe { api: "http://127.0.0.1:1".into(), key: "key".into(), webhook_secret: "secret".into() };
        (config.has_money, config.rate_limit, config.behind_proxy, options.stripe) =
            (true, true, true, Some(stripe));
    });
    // Each comes from an address of its own.
    let count = Cell::new(0);
    let from = |person: &Person| {
        person.with(
            "x-forwarded-for",
            &format!("10.0.{}.{}", count.get() >> 8, count.replace(count.get() + 1) & 255),
        )
    };
    let sign_up = |name: &str, password: &str| {
        from(&site.guest()).call("POST", "/api/accounts", json!({"name": name, "password": password}))
    };
    let member = || {
        let mut person = from(&site.guest());
        expect(
            200,
            person.enter(
                "POST",
                "/api/accounts",
                json!({"name": format!("user{}", count.get()), "password": PASSWORD}),
            ),
        );
        person
    };
    let ann = site.member("ann");
    let post = |path: &str, body: Value| reason(from(&ann).call("POST", path, body));
    let upload = |query: &str, zip: &[u8]| {
        reason(from(&ann).send("POST", &format!("/api/versions?name={query}"), zip))
    };
    let line = zip(&[("main.tile", LINE)]);
    ann.publish("own", &[("main.tile", LINE)]);
    let seat = ann.sit(&ann.start("line"), "x");
    let [moves, chat, socket] = ["moves", "chat", "socket"].map(|rest| format!("{}/{rest}", seat.path));
    let greet = |person: &Person, hello: Message| {
        let mut socket = person.dial(&socket).unwrap();
        socket.send(hello).unwrap();
        (String::from_utf8_lossy(&socket.read().unwrap().into_data()).into_owned(), socket)
    };
    let hello = |tokens: usize| {
        Message::text(json!({"type": "hello", "version": 1, "tokens": vec![""; tokens]}).to_string())
    };
    let project = |person: &Person, name: &str| {
        person.call("POST", "/api/projects", json!({"name": name, "remix": "line"}))
    };
    let studio = |person: &Person| {
        format!(
            "/studio/{}/api/edit",
            expect(201, project(person, &format!("p{}", count.replace(count.get() + 1))))["id"]
        )
    };
    // A studio is in use for as long as a request to it waits for news.
    let hold = |person: &Person| {
        let path = studio(&from(person));
        let answer = person.call("GET", &format!("{path}/status/0"), NONE);
        let mut waiting = std::net::TcpStream::connect(site.server.address()).unwrap();
        let cookie = &person.headers.iter().find(|(name, _)| *name == "cookie").unwrap().1;
        let request = format!(
            "PUT {path}/files/a.txt HTTP/1.1\r\nHost: here\r\nCookie: {cookie}\r\nContent-Length: 1\r\n\r\n"
        );
        std::io::Write::write_all(&mut waiting, request.as_bytes()).unwrap();
        (answer, waiting)
    };
    let rate = |path: &str, body: Value| {
        let person = from(&ann);
        flood(429, 50_000, |_| person.call("POST", path, body.clone()))
    };

    check(
        &["site"],
        probes! {
            "site BODY_BYTES", "65536 bytes" => post(&chat, json!({"text": long(limits::BODY_BYTES)}));
            "site BODY_BYTES", "65536" => greet(&ann, long(limits::BODY_BYTES + 1).into()).0;
            "site MESSAGE_DEPTH", "depth limit" => greet(&ann, [&[0x81, 0xa1, b'a'], &[0x91; 60_000][..]].concat().into()).0;
            "site MOVE_BYTES", "4096 bytes" => reason(seat.attempt(&long(limits::MOVE_BYTES + 1)));
            "site ID_BYTES", "256 bytes" => reason(seat.by.call("POST", &moves, json!({"id": long(257), "move": "0,0"})));
            "site INPUTS", "200000 moves" => {
                let other = Site::on(Place::sqlite());
                other.member("ann").publish("endless", &[("main.tile", "turn a { pick([1]); }")]);
                let Seat { path, token, .. } = other.guest().sit(&other.guest().start("ann/endless"), "a");
                other.place.execute(
                    r#"WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 199999)
                    INSERT INTO inputs (match_key, number, input, created_at) SELECT 1, i, '{"move":{"seat":"a","move":"1"}}', 0 FROM n"#,
                );
                reason(other.crash(|_, _| {}).guest().seat(&path, &json!(token)).attempt("1"))
            };
            "site TURN_SECONDS", "604800" => post("/api/matches", json!({"game": "line", "clock": {"turnSeconds": 604_801}}));
            "site TOKENS_PER_SOCKET", "256 tokens" => greet(&ann, hello(257)).0;
            "site SPECTATORS", "spectators" => Vec::from_iter((0..=limits::SPECTATORS).map(|_| greet(&from(&site.guest()), hello(0)))).pop().unwrap().0;
            "site NAME_CHARS", "32 characters" => reason(site.guest().call("POST", &format!("{}/seats/o", seat.path), json!({"name": long(33)})));
            "site CHAT_CHARS", "500 characters" => post(&chat, json!({"text": long(501)}));
            "site GAME_FILES", "1000 files" => upload("a", &zip(&Vec::from_iter(many(1001, |n| format!("{n}.txt")).split_whitespace().map(|name| (name, "")))));
            "site GAME_BYTES", "32 MB" => upload("a", &zip(&[("main.tile", &" ".repeat(limits::GAME_BYTES + 1))]));
            "site UPLOAD_BYTES", "34603008 bytes" => upload("a", &vec![0; limits::UPLOAD_BYTES + 1]);
            "site PATH_BYTES", "not a plain path" => upload("a", &zip(&[(&(long(237) + ".txt"), "")]));
            "site PATH_DEPTH", "not a plain path" => reason(ann.send("PUT", &format!("{}/files/a/b/c/d/e/f/g.txt", studio(&ann)), b"x"));
            "site REPLAY_BYTES", "128 MB" => {
                let file = tempfile::NamedTempFile::new().unwrap();
                file.as_file().set_len(limits::REPLAY_BYTES as u64 + 1).unwrap();
                read_replay(file.path()).unwrap_err()
            };
            "site WEBHOOK_BYTES", "1048576 bytes" => post("/api/stripe/webhook", json!(long(limits::WEBHOOK_BYTES)));
            "site USER_NAME", "3 to 24" => reason(sign_up(&long(25), PASSWORD));
            "site PASSWORD", "200" => reason(sign_up("someone", &long(201)));
            "site GAME_NAME", "1 to 40" => upload(&long(41), &line);
            "site TITLE", "100 characters" => post("/api/me/tokens", json!({"label": long(101)}));
            "site PARAGRAPH", "2000 characters" => upload(&format!("a&note={}", long(2001)), &line);
            "site RULES", "20000 characters" => reason(ann.call("PATCH", "/api/games/ann/own/desk", json!({"rules": long(20_001)})));
            "site TAGS", "8 tags" => upload("a&tags=a,b,c,d,e,f,g,h,i", &line);
            "site TAG", "1 to 24" => upload(&format!("a&tags={}", long(25)), &line);
            "site CLAIMS", "100 seats" => post("/api/me/matches", json!({"seats": vec![json!({"id": "", "token": ""}); 101]}));
            "site CREDENTIALS", "50 tokens" => flood(409, 51, |_| ann.call("POST", "/api/me/tokens", json!({"label": "a"})));
            "site RELATIONS", "1000 buddies" => {
                site.place.execute(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1001)
                 INSERT INTO users (name, folded, created_at) SELECT 'other' || i, 'other' || i, 0 FROM n;
                 INSERT INTO relations SELECT 1, id, 'mute' FROM users WHERE name LIKE 'other%' AND name <> 'other1'",
                );
                reason(ann.call("PUT", "/api/users/other1/mute", NONE))
            };
            "site PLACES", "20 places" => flood(409, 21, |_| from(&ann).call("POST", "/api/places", json!({"city": 1, "name": "a", "at": [50, 10]})));
            "site HANDLES", "12" => flood(409, 13, |_| ann.call("POST", "/api/me/handles", json!({"sprite": "circle", "color": "#ff0000", "isSquare": true})));
            "site PROJECTS", "20" => { let own = member(); flood(409, 21, |n| project(&own, &format!("p{n}"))) };
            "site PROJECT_BYTES", "64 MB" => {
                let own = member();
                let path = studio(&own);
                site.place.execute("UPDATE project_files SET bytes = 64 << 20 WHERE project_id = (SELECT MAX(id) FROM projects)");
                reason(own.send("PUT", &format!("{path}/files/a.txt"), b"x"))
            };
            "site GAMES", "20" => { let own = member(); flood(409, 21, |n| own.send("POST", &format!("/api/versions?name=g{n}"), &line)) };
            "site PUBLISHED_BYTES", "128 MB" => { site.place.execute("UPDATE releases SET bytes = 128 << 20"); upload("more", &line) };
            "site CITY_RADIUS", "60 km" => post("/api/places", json!({"city": 1, "name": "a", "at": [50.6, 10]}));
            "site PURCHASE", "100 to 100000" => post("/api/me/purchases", json!({"amount": 100_001}));
            "site CREDITS", "1 to 100000000" => post("/api/trades", json!({"other": "ann", "isPaying": true, "amount": 100_000_001}));
            "site STUDIO_GAMES", "500 games" => post(&studio(&ann), json!({"type": "playtest", "games": 501}));
            "site STUDIOS_OF_USER", "You have as many" => { let own = member(); reason(Vec::from_iter((0..4).map(|_| hold(&own))).pop().unwrap().0) };
            "site STUDIOS", "The site has as many" => {
                let mut held = Vec::from_iter((0..22).map(|_| member()).flat_map(|own| [(); 3].map(|()| hold(&own))));
                reason(held.pop().unwrap().0)
            };
            "site REQUESTS", "too many requests" => {
                let mut line = std::net::TcpStream::connect(site.server.address()).unwrap();
                let mut answers = std::io::BufRead::lines(std::io::BufReader::new(line.try_clone().unwrap()));
                let asks = "GET /api/none HTTP/1.1\r\nHost: here\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n".repeat(200_000);
                std::thread::spawn(move || std::io::Write::write_all(&mut line, asks.as_bytes()));
                answers.find_map(|line| line.ok().filter(|line| line.contains("too many"))).unwrap_or_default()
            };
            "site NEW_MATCHES", "new matches" => rate("/api/matches", json!({"game": "none"}));
            "site CHAT_LINES", "lines of chat" => rate(&chat, json!({"text": ""}));
            "site SIGN_INS", "tries to sign in" => rate("/api/session", json!({"name": "nobody", "password": ""}));
            "site SIGN_UPS", "new accounts" => {
                let own = from(&site.guest());
                flood(429, 60, |n| own.call("POST", "/api/accounts", json!({"name": format!("new{n}"), "password": PASSWORD})))
            };
            "site UPLOADS", "uploads" => rate("/api/versions?name=a", NONE);
            "site APPROACHES", "reports" => rate("/api/reports", json!({"reason": ""}));
            "site GUESSES", "that account's password" => flood(429, 40, |_| from(&ann).call("POST", "/api/session", json!({"name": "ann", "password": "wrong"})));
            "site SOCKETS_PER_ADDRESS", "429" => {
                let own = from(&ann);
                format!("{:?}", Vec::from_iter((0..=limits::SOCKETS_PER_ADDRESS).map(|_| own.dial(&socket))).pop().unwrap().err())
            };
        },
    );
}
