//! A browser or a program that speaks to one node.

use std::net::TcpStream;
use std::time::Duration;

pub use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;
use ureq::http::{Request, Response};

pub const NONE: Value = Value::Null;
pub const PASSWORD: &str = "correct horse";

#[derive(Clone)]
pub struct Client {
    pub url: String,
    headers: Vec<(&'static str, String)>,
    pub patience: Duration,
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value}"))
}

/// One of a world's figures, from a status or one of a welcome's views.
pub fn figure(status: &Value, label: &str) -> i64 {
    let figures = status["view"]["scene"]["you"]["figures"].as_array().unwrap_or_else(|| panic!("{status}"));
    text(&figures.iter().find(|figure| figure["label"] == label).unwrap()["value"]).parse().unwrap()
}

impl Client {
    pub fn of(url: &str) -> Self {
        Self { url: url.into(), headers: Vec::new(), patience: Duration::from_secs(60) }
    }

    /// The same one, at another node.
    pub fn at(&self, other: &Self) -> Self {
        Self { url: other.url.clone(), ..self.clone() }
    }

    fn with(&self, name: &'static str, value: String) -> Self {
        Self { headers: [self.headers.clone(), vec![(name, value)]].concat(), ..self.clone() }
    }

    pub fn raw(&self, method: &str, path: &str, body: &[u8]) -> Option<Response<Vec<u8>>> {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .timeout_global(Some(self.patience));
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let (parts, mut body) =
            ureq::Agent::from(config.build()).run(request.body(body).unwrap()).ok()?.into_parts();
        Some(Response::from_parts(parts, body.read_to_vec().ok()?))
    }

    /// The status is 0 if there was no answer.
    pub fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let response =
            self.raw(method, path, if body.is_null() { String::new() } else { body.to_string() }.as_bytes());
        response.map_or((0, NONE), |own| {
            (own.status().as_u16(), serde_json::from_slice(own.body()).unwrap_or_default())
        })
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

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.raw("GET", path, b"").unwrap().into_body()).unwrap()
    }

    /// By `/api/accounts` or `/api/session`.
    pub fn enter(&self, path: &str, name: &str) -> Self {
        let response = self
            .raw("POST", path, json!({"name": name, "password": PASSWORD}).to_string().as_bytes())
            .unwrap();
        self.with(
            "cookie",
            response.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().into(),
        )
    }

    pub fn member(&self, name: &str) -> Self {
        self.enter("/api/accounts", name)
    }

    /// Gives the match's path.
    #[track_caller]
    pub fn start(&self, game: &str) -> String {
        format!("/api/matches/{}", text(&self.ok("POST", "/api/matches", json!({"game": game}))["id"]))
    }

    #[track_caller]
    pub fn sit(&self, path: &str, seat: &str) -> Seat {
        self.seat(path, text(&self.ok("POST", &format!("{path}/seats/{seat}"), NONE)["token"]))
    }

    pub fn seat(&self, path: &str, token: &str) -> Seat {
        Seat {
            by: self.with("authorization", format!("Bearer {token}")),
            path: path.into(),
            token: token.into(),
        }
    }

    pub fn dial(&self, path: &str) -> Option<Socket> {
        let mut request = (self.url.replace("http", "ws") + path).into_client_request().unwrap();
        self.headers
            .iter()
            .for_each(|(name, value)| _ = request.headers_mut().insert(*name, value.parse().unwrap()));
        let stream = TcpStream::connect(&self.url["http://".len()..]).ok()?;
        stream.set_read_timeout(Some(self.patience)).unwrap();
        Some(Socket(tungstenite::client(request, stream).ok()?.0))
    }
}

#[derive(Clone)]
pub struct Seat {
    pub by: Client,
    pub path: String,
    pub token: String,
}

impl Seat {
    pub fn at(&self, other: &Client) -> Self {
        Self { by: self.by.at(other), ..self.clone() }
    }

    pub fn attempt(&self, id: &str, text: &str) -> (u16, Value) {
        self.by.call("POST", &format!("{}/moves", self.path), json!({"id": id, "move": text}))
    }

    #[track_caller]
    pub fn play(&self, text: &str) -> Value {
        self.by.ok(
            "POST",
            &format!("{}/moves", self.path),
            json!({"id": rand::random::<u64>().to_string(), "move": text}),
        )
    }

    /// With its welcome.
    pub fn connect(&self) -> Option<(Socket, Value)> {
        let mut socket = self.by.dial(&format!("{}/socket", self.path))?;
        socket.send(json!({"type": "hello", "version": 1, "json": true, "tokens": [self.token]}))?;
        let welcome = socket.until(&["welcome"])?;
        Some((socket, welcome))
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, message: Value) -> Option<()> {
        self.0.send(message.to_string().into()).ok()
    }

    pub fn until(&mut self, kinds: &[&str]) -> Option<Value> {
        loop {
            let message: Value = serde_json::from_slice(&self.0.read().ok()?.into_data()).ok()?;
            if kinds.contains(&text(&message["type"])) {
                return Some(message);
            }
        }
    }
}
