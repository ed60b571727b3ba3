//! Starts a site, and has people use it.

use std::borrow::Cow;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use clix_engine::{Game, Package};
use clix_ide::Templates;
use clix_server::{Config, Reach, Server, Timing};
use clix_site::Options;
use clix_store::{Location, Store};
use sea_orm::{ConnectionTrait, Database};
pub use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;
use ureq::http::{Request, Response};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
pub const PASSWORD: &str = "correct horse";
pub const LINE: &str = include_str!("../../../server/tests/site/games/line.tile");
pub const X_WINS: [&str; 5] = ["0,0", "0,1", "1,0", "1,1", "2,0"];
/// `earn` counts in a variable of the world and in the player's record.
pub const MINE: &str = r#"(var (int dug)) (&level "mine" (&list "@.."))
(proc report ((Player who)) (&show who "Gold" (&recall who "gold" 0)) (&show who "Dug" dug))
(join (((Event e)) (report (: e source (Player)))))
(earn (((Event e)) (+= dug 1) (&remember (: e source) "gold" (+ (&int (&recall (: e source) "gold" 0)) 1)) (report (: e source (Player)))))
"#;
pub const NONE: Value = Value::Null;

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn runtime() -> Runtime {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap()
}

/// An empty database.
#[derive(Clone)]
pub struct Place {
    pub url: String,
    _folder: Option<Arc<tempfile::TempDir>>,
}

impl Place {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            url: format!("sqlite://{}/clix.db?mode=rwc", folder.path().display()),
            _folder: Some(folder.into()),
        }
    }

    pub fn postgres() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let url = std::env::var("CLIX_TEST_POSTGRES").expect("Run the tests under scripts/with-postgres");
        let schema = format!("site_{}_{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        Self { url: url.clone(), _folder: None }
            .execute(&format!("DROP SCHEMA IF EXISTS {schema} CASCADE; CREATE SCHEMA {schema}"));
        Self {
            url: format!("{url}{}options[search_path]={schema}", if url.contains('?') { '&' } else { '?' }),
            _folder: None,
        }
    }

    pub fn execute(&self, sql: &str) {
        self.attempt(sql).unwrap();
    }

    pub fn attempt(&self, sql: &str) -> Result<(), String> {
        runtime().block_on(async {
            let database = Database::connect(&self.url).await.unwrap();
            let outcome = database.execute_unprepared(sql).await;
            database.close().await.unwrap();
            outcome.map(drop).map_err(|error| error.to_string())
        })
    }
}

pub struct Site {
    pub server: Server,
    pub runtime: Runtime,
    pub store: Store,
    pub place: Place,
}

impl Site {
    pub fn on(place: Place) -> Self {
        Self::with(place, |_, _| {})
    }

    pub fn with(place: Place, adjust: impl FnOnce(&mut Config, &mut Options)) -> Self {
        let packages =
            [Package::of_script("line", LINE), Package::of_script("mine", MINE).renamed("mine", "main.clix")];
        let never = Duration::from_secs(3600);
        let mut config = Config {
            games: packages
                .clone()
                .map(|package| Game::compile(package).unwrap_or_else(|report| panic!("{report}")))
                .into(),
            engine: Some("/assets/engine".into()),
            assets: |path| match path {
                "index.html" => Some(Cow::from(b"<title>Page</title>")),
                "cities.json" => Some(Cow::from(crate::globe::cities())),
                _ => None,
            },
            reach: Reach::default(),
            rate_limit: false,
            behind_proxy: false,
            has_money: false,
            operation: Default::default(),
            timing: Timing { heartbeat: never, absence: never, idle: never },
        };
        let shop = Package::of_script("shop", include_str!("../../../cli/templates/shop.clix"))
            .renamed("shop", "main.clix");
        let templates = Templates(
            packages.into_iter().chain([shop]).map(|package| (package.name.clone(), package)).collect(),
        );
        let mut options = Options {
            providers: vec!["Local,http://127.0.0.1:1,id,secret".parse().unwrap()],
            templates: templates.into(),
            stripe: None,
            tiles: None,
        };
        adjust(&mut config, &mut options);
        let runtime = runtime();
        let (server, store) = runtime.block_on(async {
            let store = Store::open(&Location::Url(place.url.clone())).await.unwrap();
            let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
            (
                Server::start_with(listener, store.clone(), config, |desk, routes| {
                    clix_site::attach(options, &desk, routes)
                })
                .unwrap(),
                store,
            )
        });
        Self { server, runtime, store, place }
    }

    /// Starts it again, after ending it with no chance to save anything.
    pub fn crash(self, adjust: impl FnOnce(&mut Config, &mut Options)) -> Self {
        self.runtime.shutdown_timeout(PATIENCE);
        Self::with(self.place, adjust)
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.address())
    }

    pub fn guest(&self) -> Person {
        Person { url: self.url(), headers: Vec::new() }
    }

    pub fn member(&self, name: &str) -> Person {
        let mut person = self.guest();
        expect(200, person.enter("POST", "/api/accounts", json!({"name": name, "password": PASSWORD})));
        person
    }

    pub fn sign_in(&self, name: &str, password: &str) -> Result<Person, (u16, Value)> {
        let mut person = self.guest();
        let answer = person.enter("POST", "/api/session", json!({"name": name, "password": password}));
        if answer.0 == 200 { Ok(person) } else { Err(answer) }
    }

    pub fn admin(&self) -> Person {
        self.runtime.block_on(clix_site::accounts::create_admin(&self.store, "root", PASSWORD)).unwrap();
        self.sign_in("root", PASSWORD).unwrap()
    }

    /// For a call to the store.
    pub fn run<T>(&self, call: impl Future<Output = clix_store::Result<T>>) -> T {
        self.runtime.block_on(call).unwrap()
    }

    pub fn pass(&self, millis: i64) {
        self.store.clock.hold_at(self.store.now() + millis);
    }
}

#[track_caller]
pub fn expect(wanted: u16, (status, body): (u16, Value)) -> Value {
    assert_eq!(status, wanted, "{body}");
    body
}

#[track_caller]
pub fn refused(wanted: u16, part: &str, answer: (u16, Value)) {
    let body = expect(wanted, answer);
    assert!(body["error"].as_str().unwrap().contains(part), "{body}");
}

/// One field of each item.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    clix_site::games::archive::pack(&files.iter().map(|&(path, text)| (path.into(), text.into())).collect())
        .unwrap()
}

/// A browser or a program, with the headers that it always sends.
#[derive(Clone)]
pub struct Person {
    url: String,
    pub headers: Vec<(&'static str, String)>,
}

impl Person {
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let others = self.headers.iter().filter(|(own, _)| *own != name).cloned();
        Self { url: self.url.clone(), headers: others.chain([(name, value.into())]).collect() }
    }

    /// The same one, at a site that has started again.
    pub fn at(&self, site: &Site) -> Self {
        Self { url: site.url(), ..self.clone() }
    }

    pub fn bearing(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    /// One of their programs.
    pub fn program(&self) -> Self {
        Self { url: self.url.clone(), headers: Vec::new() }
            .bearing(&text(&self.post("/api/me/tokens", json!({"label": "test"}))["secret"]))
    }

    pub fn raw(&self, method: &str, path: &str, body: &[u8]) -> Response<Vec<u8>> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        let agent = ureq::Agent::from(config.timeout_global(Some(PATIENCE)).build());
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let response = if body.is_empty() {
            agent.run(request.body(()).unwrap())
        } else {
            agent.run(request.body(body).unwrap())
        };
        response.unwrap().map(|mut body| body.read_to_vec().unwrap())
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> (u16, Value) {
        let response = self.raw(method, path, body);
        (response.status().as_u16(), serde_json::from_slice(response.body()).unwrap_or_default())
    }

    pub fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        self.send(method, path, if body.is_null() { String::new() } else { body.to_string() }.as_bytes())
    }

    /// Keeps the cookie that the answer sets.
    pub fn enter(&mut self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let response = self.raw(method, path, body.to_string().as_bytes());
        if let Some(cookie) = response.headers().get("set-cookie") {
            *self = self.with("cookie", cookie.to_str().unwrap().split(';').next().unwrap());
        }
        (response.status().as_u16(), serde_json::from_slice(response.body()).unwrap_or_default())
    }

    #[track_caller]
    pub fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, body) = self.call(method, path, body);
        assert!((200..300).contains(&status), "{method} {path}: {status} {body}");
        body
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ok("GET", path, NONE)
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.ok("POST", path, body)
    }

    pub fn status(&self, path: &str) -> u16 {
        self.call("GET", path, NONE).0
    }

    /// Null for a guest.
    pub fn name(&self) -> Value {
        self.get("/api/me")["account"]["name"].take()
    }

    #[track_caller]
    pub fn publish(&self, query: &str, files: &[(&str, &str)]) -> Value {
        expect(201, self.send("POST", &format!("/api/versions?name={query}"), &zip(files)))
    }

    /// Gives the match's path in the API.
    #[track_caller]
    pub fn start(&self, game: &str) -> String {
        format!("/api/matches/{}", text(&self.post("/api/matches", json!({"game": game}))["id"]))
    }

    #[track_caller]
    pub fn sit(&self, path: &str, seat: &str) -> Seat {
        self.seat(path, &self.post(&format!("{path}/seats/{seat}"), NONE)["token"])
    }

    pub fn seat(&self, path: &str, token: &Value) -> Seat {
        Seat { by: self.bearing(&text(token)), path: path.into(), token: text(token) }
    }

    /// The status of a refusal.
    pub fn dial(&self, path: &str) -> Result<WebSocket<TcpStream>, u16> {
        let mut request = (self.url.replace("http", "ws") + path).into_client_request().unwrap();
        self.headers
            .iter()
            .for_each(|(name, value)| _ = request.headers_mut().insert(*name, value.parse().unwrap()));
        let stream = TcpStream::connect(&self.url["http://".len()..]).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        tungstenite::client(request, stream).map(|(socket, _)| socket).map_err(|error| match error {
            tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response)) => {
                response.status().as_u16()
            }
            error => panic!("{error}"),
        })
    }
}

pub struct Seat {
    pub by: Person,
    pub path: String,
    pub token: String,
}

impl Seat {
    pub fn id(&self) -> &str {
        &self.path["/api/matches/".len()..]
    }

    pub fn call(&self, method: &str, rest: &str, body: Value) -> (u16, Value) {
        self.by.call(method, &format!("{}{rest}", self.path), body)
    }

    pub fn attempt(&self, text: &str) -> (u16, Value) {
        self.call("POST", "/moves", json!({"id": clix_server::secret(), "move": text}))
    }

    #[track_caller]
    pub fn play(&self, text: &str) -> Value {
        expect(200, self.attempt(text))
    }

    pub fn status(&self) -> Value {
        self.by.get(&self.path)
    }

    /// The values of a world's figures.
    pub fn figures(&self) -> Value {
        each(&self.status()["view"]["scene"]["you"]["figures"], "value")
    }

    /// A socket that has been welcomed, and speaks JSON.
    pub fn connect(&self) -> WebSocket<TcpStream> {
        let mut socket = self.by.dial(&format!("{}/socket", self.path)).unwrap();
        socket
            .send(
                json!({"type": "hello", "version": 1, "json": true, "tokens": [self.token]})
                    .to_string()
                    .into(),
            )
            .unwrap();
        until(&mut socket, "welcome");
        socket
    }
}

pub fn until(socket: &mut WebSocket<TcpStream>, kind: &str) -> Value {
    let mut messages = std::iter::repeat_with(|| {
        serde_json::from_slice::<Value>(&socket.read().unwrap().into_data()).unwrap()
    });
    messages.find(|message| message["type"] == kind).unwrap()
}

/// A finished match of a game like `line`, which the first has won.
pub fn beat(winner: &Person, loser: &Person, game: &str) -> [Seat; 2] {
    let path = winner.start(game);
    let seats = [winner.sit(&path, "x"), loser.sit(&path, "o")];
    seats.iter().cycle().zip(X_WINS).for_each(|(seat, text)| _ = seat.play(text));
    seats
}
