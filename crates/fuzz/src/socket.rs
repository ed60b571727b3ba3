//! The socket protocol, against a real server on loopback. The first byte chooses a game, and each line is a frame.

use std::net::TcpStream;
use std::sync::LazyLock;
use std::time::Duration;

use clix_engine::{Game, Package};
use clix_server::{Config, Server, Timing};
use clix_store::{Location, Store};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tungstenite::Message;

const PATIENCE: Duration = Duration::from_secs(20);
const GAMES: [(&str, &str, &str); 4] = [
    ("main.tile", "init { board(2, 2); } turn p1, p2 { pick(board); pick(['a', 'b']); }", ""),
    ("main.clix", include_str!("../corpus/world.clix"), ""),
    ("main.clix", include_str!("../corpus/world.clix"), "buttons = ['kick']\nopen = true"),
    ("main.clix", include_str!("../corpus/world.clix"), "turns = true"),
];

static SERVER: LazyLock<(Server, Runtime, tempfile::TempDir)> = LazyLock::new(|| {
    let (runtime, folder) = (Runtime::new().unwrap(), tempfile::tempdir().unwrap());
    let games = GAMES.iter().enumerate().map(|(number, &(main, script, settings))| {
        let files = [(main.into(), script.into()), ("game.toml".into(), settings.into())].into();
        Game::compile(Package { name: number.to_string(), main: main.into(), files })
            .unwrap_or_else(|report| panic!("{report}"))
    });
    let config = Config {
        games: games.collect(),
        assets: |_| None,
        engine: Some(String::new()),
        reach: Default::default(),
        rate_limit: false,
        behind_proxy: false,
        has_money: false,
        timing: Timing { idle: Duration::from_secs(1), ..Timing::default() },
        operation: Default::default(),
    };
    let server = runtime.block_on(async {
        let store = Store::open(&Location::File(folder.path().join("clix.db"))).await.unwrap();
        Server::start(tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), store, config).unwrap()
    });
    (server, runtime, folder)
});

fn post(path: &str, body: Value) -> Value {
    static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
        ureq::Agent::config_builder().proxy(None).timeout_global(Some(PATIENCE)).build().into()
    });
    let response =
        AGENT.post(format!("http://{}/api/matches{path}", SERVER.0.address())).send(body.to_string());
    serde_json::from_reader(response.expect("the server answers").into_body().into_reader())
        .unwrap_or_default()
}

pub fn converse(data: &[u8]) {
    let Some((&choice, frames)) = data.split_first() else { return };
    let made = post("", json!({"game": (usize::from(choice) % GAMES.len()).to_string()}));
    let (path, address) = (format!("/{}", made["id"].as_str().unwrap()), SERVER.0.address());
    let hello = json!({"type": "hello", "version": 1, "tokens": [post(&format!("{path}/seats/p1"), json!({}))["token"]]});
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let (mut socket, _) =
        tungstenite::client(format!("ws://{address}/api/matches{path}/socket"), stream).unwrap();
    let frames = frames
        .split(|&byte| byte == b'\n')
        .map(|line| str::from_utf8(line).map_or_else(|_| line.to_vec().into(), Message::text));
    for frame in [hello.to_string().into()].into_iter().chain(frames) {
        _ = socket.send(frame);
    }
    _ = socket.close(None);
    while socket.read().is_ok() {}
    // The match still answers.
    post(&format!("{path}/chat"), json!({"text": "Still there?"}));
}
