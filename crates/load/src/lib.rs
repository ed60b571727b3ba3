//! Simulated players: they make matches on a server, take the seats, and play at random over its WebSocket.

mod player;

use std::sync::LazyLock;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use player::{Player, Tally};

/// Matches that are set up together, and how long those who are seated may say nothing meanwhile.
const AT_ONCE: usize = 16;
const SILENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Load {
    /// A scheme and a host.
    pub url: String,
    pub game: String,
    pub matches: u32,
    /// In each match.
    pub players: u32,
    /// Moves a second, for each player.
    pub rate: f64,
    pub time: Duration,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub players: u32,
    pub seconds: f64,
    pub moves: u64,
    /// Of the moves that asked for an answer.
    pub refused: u64,
    /// Matches that ended, each of which was followed by another.
    pub finished: u64,
    /// What one player received in a second.
    pub messages_per_second: f64,
    pub bytes_per_second: f64,
    /// Milliseconds until a move was answered: the median, and the 99th percentile.
    pub latency: Option<[f64; 2]>,
}

impl Load {
    async fn post(&self, path: &str, body: Value) -> Result<Value, String> {
        let url = format!("{}{path}", self.url);
        let call = move || {
            static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
                let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
                config.max_idle_connections(AT_ONCE).max_idle_connections_per_host(AT_ONCE).build().into()
            });
            let text = AGENT
                .post(&url)
                .send(body.to_string())
                .and_then(|answer| answer.into_body().read_to_string());
            let text = text.map_err(|error| format!("{url} cannot be reached: {error}."))?;
            let answer: Value =
                serde_json::from_str(&text).map_err(|_| format!("{url} is not a Clixmaker server."))?;
            answer["error"].as_str().map(|error| format!("The server says: {error}")).map_or(Ok(answer), Err)
        };
        tokio::task::spawn_blocking(call).await.map_err(|error| error.to_string()).flatten()
    }

    async fn seat(&self) -> Result<Vec<Player>, String> {
        let made = self.post("/api/matches", json!({"game": self.game, "players": self.players})).await?;
        let (path, mut players) =
            (format!("/api/matches/{}", made["id"].as_str().unwrap_or_default()), Vec::new());
        for seat in made["seats"].as_array().into_iter().flatten().filter_map(|seat| seat["name"].as_str()) {
            let taken = self.post(&format!("{path}/seats/{seat}"), json!({})).await?;
            let socket = format!("{}{path}/socket", self.url.replacen("http", "ws", 1));
            players.push(Player::join(&socket, seat, &taken["token"]).await?);
            // Those who have been waiting must not seem to be gone.
            if players.len() % 200 == 0 {
                try_join_all(players.iter_mut().map(Player::stay)).await?;
            }
        }
        Ok(players)
    }

    async fn play(self, mut players: Vec<Player>, end: Instant) -> Result<Tally, String> {
        let (mut tally, pause) = (Tally::default(), Duration::from_secs_f64(1.0 / self.rate));
        loop {
            for task in
                Vec::from_iter(players.into_iter().map(|player| tokio::spawn(player.play(pause, end))))
            {
                tally.add(task.await.map_err(|error| error.to_string())??);
            }
            if Instant::now() >= end {
                return Ok(tally);
            }
            tally.finished += 1;
            players = self.seat().await?;
        }
    }

    /// The time begins once everyone is seated.
    pub async fn run(self) -> Result<Report, String> {
        let (mut tables, mut heard) = (Vec::new(), Instant::now());
        while let left @ 1.. = self.matches as usize - tables.len() {
            tables.extend(try_join_all((0..left.min(AT_ONCE)).map(|_| self.seat())).await?);
            if heard.elapsed() > SILENCE {
                heard = Instant::now();
                try_join_all(tables.iter_mut().flatten().map(Player::stay)).await?;
            }
        }
        let (end, mut all) = (Instant::now() + self.time, Tally::default());
        let tallies = try_join_all(tables.into_iter().map(|players| self.clone().play(players, end))).await?;
        tallies.into_iter().for_each(|tally| all.add(tally));
        all.waits.sort_unstable();
        let (players, seconds) = (self.matches * self.players, self.time.as_secs_f64());
        let each = |count: u64| count as f64 / seconds / f64::from(players);
        let wait = |share: usize| 1000.0 * all.waits[all.waits.len() * share / 100].as_secs_f64();
        Ok(Report {
            players,
            seconds,
            moves: all.moves,
            refused: all.refused,
            finished: all.finished,
            messages_per_second: each(all.messages),
            bytes_per_second: each(all.bytes),
            latency: (!all.waits.is_empty()).then(|| [wait(50), wait(99)]),
        })
    }
}
