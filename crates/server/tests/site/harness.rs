//! Starts a server, and speaks to it over HTTP and WebSocket.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::net::TcpStream;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use clix_engine::view::View;
use clix_engine::{Game, Package};
use clix_server::protocol::{KEYS, ServerMessage, Welcome};
use clix_server::{Config, Reach, Server, Timing};
use clix_store::{Location, Store};
pub use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tungstenite::{Message, WebSocket};
use ureq::http::{Request, Response};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub const LINE: &str = include_str!("games/line.tile");
pub const X_WINS: [&str; 5] = ["0,0", "0,1", "1,0", "1,1", "2,0"];

pub fn config() -> Config {
    let scripts = [
        ("line", LINE),
        ("fleet", include_str!("games/fleet.tile")),
        ("tricks", include_str!("games/tricks.tile")),
    ];
    let assets = |path: &str| match path {
        "index.html" => Some(Cow::from(b"<title>Page</title>")),
        "assets/app-1a2b.js" => Some(Cow::from("run();".repeat(500).into_bytes())),
        _ => None,
    };
    let never = Duration::from_secs(3600);
    Config {
        games: scripts.map(|(name, script)| compile(Package::of_script(name, script))).into(),
        assets,
        reach: Reach::default(),
        rate_limit: false,
        engine: Some("/assets/engine".into()),
        behind_proxy: false,
        has_money: false,
        operation: Default::default(),
        timing: Timing { heartbeat: never, absence: never, idle: never },
    }
}

pub fn compile(package: Package) -> Game {
    Game::compile(package).unwrap_or_else(|report| panic!("{}", report.render(false)))
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn fresh_id() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("id-{:06}", COUNT.fetch_add(1, Ordering::Relaxed))
}

pub struct Site {
    pub server: Server,
    pub runtime: Runtime,
    agent: ureq::Agent,
    pub folder: std::sync::Arc<tempfile::TempDir>,
}

impl Site {
    pub fn start() -> Self {
        Self::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        Self::on(tempfile::tempdir().unwrap().into(), adjust)
    }

    /// Uses the database in that folder.
    pub fn on(folder: std::sync::Arc<tempfile::TempDir>, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = config();
        adjust(&mut config);
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let server = runtime.block_on(async {
            let store = Store::open(&Location::File(folder.path().join("clix.db"))).await.unwrap();
            Server::start(tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), store, config).unwrap()
        });
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { server, runtime, agent: agent.timeout_global(Some(PATIENCE)).build().into(), folder }
    }

    pub fn restart(self, adjust: impl FnOnce(&mut Config)) -> Self {
        self.runtime.block_on(self.server.stop());
        Self::on(self.folder, adjust)
    }

    pub fn raw(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Response<Vec<u8>> {
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.server.address()));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match body {
            [] => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        };
        response.unwrap().map(|mut body| body.read_to_vec().unwrap())
    }

    /// An empty token is none, and so is a null body. Checks that any error is a sentence.
    pub fn call(&self, method: &str, path: &str, token: &str, body: Value) -> (u16, Value) {
        let bearer = format!("Bearer {token}");
        let headers = Vec::from_iter((!token.is_empty()).then_some(("authorization", bearer.as_str())));
        let body = if body.is_null() { String::new() } else { body.to_string() };
        read(self.raw(method, path, &headers, body.as_bytes()))
    }

    pub fn get(&self, path: &str) -> Value {
        expect(200, self.call("GET", path, "", Value::Null))
    }

    pub fn metric(&self, name: &str) -> u32 {
        let text = String::from_utf8(self.raw("GET", "/metrics", &[], b"").into_body()).unwrap();
        text.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }

    pub fn create(&self, wanted: Value) -> Table<'_> {
        self.table(expect(201, self.call("POST", "/api/matches", "", wanted))["id"].as_str().unwrap())
    }

    pub fn table(&self, id: &str) -> Table<'_> {
        Table { site: self, id: id.into() }
    }

    /// A match with its first two seats taken, and their tokens.
    pub fn seated(&self, game: &str) -> (Table<'_>, [String; 2]) {
        let table = self.create(json!({"game": game}));
        let seats = table.status("")["seats"].clone();
        let tokens = [0, 1].map(|index| table.sit(seats[index]["name"].as_str().unwrap()));
        (table, tokens)
    }
}

pub fn read(response: Response<Vec<u8>>) -> (u16, Value) {
    let (status, body) =
        (response.status().as_u16(), serde_json::from_slice(response.body()).unwrap_or(Value::Null));
    assert!(
        status < 400 || body["error"].as_str().is_some_and(|sentence| sentence.contains(' ')),
        "{response:?}"
    );
    (status, body)
}

#[track_caller]
pub fn expect(wanted: u16, (status, body): (u16, Value)) -> Value {
    assert_eq!(status, wanted, "{body}");
    body
}

pub struct Table<'a> {
    pub site: &'a Site,
    pub id: String,
}

impl Table<'_> {
    pub fn path(&self, rest: &str) -> String {
        format!("/api/matches/{}{rest}", self.id)
    }

    pub fn call(&self, method: &str, rest: &str, token: &str, body: Value) -> (u16, Value) {
        self.site.call(method, &self.path(rest), token, body)
    }

    /// With no body.
    pub fn hit(&self, method: &str, rest: &str, token: &str) -> (u16, Value) {
        self.call(method, rest, token, Value::Null)
    }

    pub fn sit(&self, seat: &str) -> String {
        expect(200, self.hit("POST", &format!("/seats/{seat}"), ""))["token"].as_str().unwrap().into()
    }

    pub fn status(&self, token: &str) -> Value {
        expect(200, self.hit("GET", "", token))
    }

    pub fn attempt(&self, token: &str, text: &str) -> (u16, Value) {
        self.call("POST", "/moves", token, json!({"id": fresh_id(), "move": text}))
    }

    #[track_caller]
    pub fn play(&self, token: &str, text: &str) -> Value {
        expect(200, self.attempt(token, text))
    }

    pub fn alternate(&self, tokens: &[String; 2], moves: &[&str]) {
        for (token, text) in tokens.iter().cycle().zip(moves) {
            self.play(token, text);
        }
    }

    pub fn result(&self) -> Value {
        eventually("the match ended", || {
            Some(self.status("")["result"].take()).filter(|result| !result.is_null())
        })
    }

    /// A socket that has not said hello.
    pub fn dial(&self) -> Socket {
        let address = self.site.server.address();
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://{address}{}", self.path("/socket")), stream).unwrap();
        Socket { socket, views: BTreeMap::new(), frames: Vec::new() }
    }

    pub fn connect(&self, tokens: &[&str]) -> Socket {
        let mut socket = self.dial();
        socket.hello(tokens);
        socket
    }
}

/// Keeps its views up to date as a page does.
pub struct Socket {
    pub socket: WebSocket<TcpStream>,
    /// By seat, with the spectator's under "".
    pub views: BTreeMap<String, View>,
    /// All that it was sent.
    pub frames: Vec<Vec<u8>>,
}

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    /// None once the connection has ended.
    pub fn receive(&mut self) -> Option<ServerMessage> {
        let frame = match self.socket.read() {
            Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                panic!("the server said nothing")
            }
            Ok(Message::Close(_)) | Err(_) => return None,
            Ok(frame) => frame,
        };
        let message = match &frame {
            Message::Binary(bytes) => named(rmpv::decode::read_value(&mut &bytes[..]).unwrap()),
            _ => serde_json::from_str(frame.to_text().unwrap()).unwrap(),
        };
        let message = match message.as_array().and_then(|numbers| numbers.split_first()) {
            Some((seat, steps)) => {
                json!({"type": "delta", "seat": (seat != 0).then(|| format!("p{seat}")), "delta": {"shift": {"steps": steps}}})
            }
            None => message,
        };
        self.frames.push(frame.into_data().into());
        let message = serde_json::from_value(message).unwrap();
        match &message {
            ServerMessage::Welcome(welcome) => {
                let views = welcome.views.iter().cloned();
                self.views =
                    views.map(|seen| (seen.seat.unwrap_or_default(), (*seen.view).clone())).collect();
            }
            ServerMessage::Delta { seat, delta, .. } => {
                self.views.get_mut(seat.as_deref().unwrap_or("")).unwrap().update((**delta).clone());
            }
            _ => {}
        }
        Some(message)
    }

    pub fn until<T>(&mut self, mut wanted: impl FnMut(ServerMessage) -> Option<T>) -> T {
        std::iter::from_fn(|| self.receive()).find_map(&mut wanted).expect("the socket closed")
    }

    pub fn welcome(&mut self) -> Welcome {
        self.until(
            |message| if let ServerMessage::Welcome(welcome) = message { Some(*welcome) } else { None },
        )
    }

    pub fn hello(&mut self, tokens: &[&str]) -> Welcome {
        self.send(json!({"type": "hello", "version": 1, "tokens": tokens}));
        self.welcome()
    }

    pub fn table_where(&mut self, wanted: impl Fn(&clix_server::protocol::Table) -> bool) {
        self.until(|message| {
            matches!(message, ServerMessage::Table { table } if wanted(&table)).then_some(())
        });
    }

    /// Sends a request, under a fresh id unless it has one. Gives what came before `done`, or the refusal.
    pub fn request(&mut self, mut message: Value) -> Result<Vec<ServerMessage>, String> {
        let sent = message.as_object_mut().unwrap().entry("id").or_insert(fresh_id().into()).clone();
        self.send(message);
        let mut before = Vec::new();
        let outcome = self.until(|message| match message {
            ServerMessage::Done { id } if id == sent => Some(Ok(())),
            ServerMessage::Refused { id, reason, .. } if id == sent => Some(Err(reason)),
            other => {
                before.push(other);
                None
            }
        });
        outcome.map(|()| before)
    }

    pub fn play(&mut self, seat: &str, text: &str) -> Result<Vec<ServerMessage>, String> {
        self.request(json!({"type": "move", "seat": seat, "move": text}))
    }

    pub fn reach_turn(&mut self, turn: usize) {
        while self.views.values().any(|view| view.turn as usize != turn) {
            self.receive().expect("the socket closed");
        }
    }

    pub fn view(&self, seat: &str) -> Value {
        json!(self.views[seat])
    }
}

/// Reads a frame as `docs/api.md` says to.
fn named(value: rmpv::Value) -> Value {
    match value {
        rmpv::Value::Map(fields) => {
            let name = |key: rmpv::Value| {
                key.as_str().unwrap_or_else(|| KEYS[key.as_u64().unwrap() as usize]).to_owned()
            };
            fields.into_iter().map(|(key, value)| (name(key), named(value))).collect()
        }
        rmpv::Value::Array(items) => items.into_iter().map(named).collect(),
        rmpv::Value::String(text) => json!(text.as_str()),
        rmpv::Value::Integer(number) => json!(number.as_i64()),
        rmpv::Value::F32(number) => json!(number),
        rmpv::Value::F64(number) => json!(number),
        other => json!(other.as_bool()),
    }
}
