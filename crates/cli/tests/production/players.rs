//! Clients that play on through faults, each request at any node, and check every answer against what they were told before.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::SeqCst};
use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;

use crate::client::*;
use crate::machines::eventually;

/// Between two acts of one client.
const PACE: Duration = Duration::from_millis(50);
/// Acts that fit in a second, with one at each end.
const IN_A_SECOND: i64 = 1000 / PACE.as_millis() as i64 + 2;

pub struct Scene {
    pub nodes: RwLock<Vec<Client>>,
    pub is_over: AtomicBool,
}

pub struct Player<'a> {
    pub scene: &'a Scene,
    pub random: StdRng,
    /// Its acts that have been acknowledged.
    pub done: &'a AtomicI64,
}

impl Player<'_> {
    fn goes_on(&self) -> bool {
        std::thread::sleep(PACE);
        !self.scene.is_over.load(SeqCst)
    }

    fn anywhere(&mut self, who: &Client) -> Client {
        let nodes = self.scene.nodes.read().unwrap();
        let mut client = who.at(&nodes[self.random.random_range(0..nodes.len())]);
        client.patience = Duration::from_secs(2);
        client
    }

    /// Until the answer is final.
    fn insist(&mut self, who: &Client, method: &str, path: &str, body: Value) -> (u16, Value) {
        eventually(path, || {
            Some(self.anywhere(who).call(method, path, body.clone()))
                .filter(|(status, _)| ![0, 503].contains(status))
        })
    }

    fn play(&mut self, seat: &Seat, id: String, text: &str) -> Value {
        let (status, body) =
            self.insist(&seat.by, "POST", &format!("{}/moves", seat.path), json!({"id": id, "move": text}));
        assert_eq!(status, 200, "{body}");
        body
    }

    pub fn board(mut self, seats: [Seat; 2]) {
        let (mut turn, mut sum) = (0, 0);
        while self.goes_on() {
            let (seat, digit) = (&seats[turn % 2], self.random.random_range(1..=4));
            let answer = self.play(seat, turn.to_string(), &digit.to_string());
            (turn, sum) = (turn + 1, (31 * sum + digit) % 1_000_003);
            for status in [answer, self.insist(&seat.by, "GET", &seat.path, NONE).1] {
                assert_eq!(status["turn"], turn, "a move was lost or doubled");
                assert!(
                    status["view"]["log"].to_string().contains(&format!("sum {sum}.")),
                    "a match has two histories"
                );
            }
            self.done.fetch_add(1, SeqCst);
        }
    }

    /// Over HTTP, where each move is durable.
    pub fn digger(mut self, seat: Seat) {
        while self.goes_on() {
            let count = self.done.load(SeqCst) + 1;
            assert_eq!(
                figure(&self.play(&seat, count.to_string(), "dig"), "Dug"),
                count,
                "a world's move was lost or doubled"
            );
            self.done.store(count, SeqCst);
        }
    }

    /// Over a socket, where the last second may be lost.
    pub fn hasty_digger(mut self, seat: Seat) {
        let (mut told, mut id) = (0, 0);
        while self.goes_on() {
            let Some((mut socket, welcome)) =
                (Seat { by: self.anywhere(&seat.by), ..seat.clone() }).connect()
            else {
                continue;
            };
            let found = figure(&welcome["views"][0], "Dug");
            assert!(
                found >= told - IN_A_SECOND,
                "a world lost {} moves, which is over a second",
                told - found
            );
            told = found;
            // After a second welcome, the count starts again.
            while self.goes_on() {
                id += 1;
                let sent =
                    socket.send(json!({"type": "move", "id": id.to_string(), "seat": "p1", "move": "dig"}));
                if sent
                    .and_then(|()| socket.until(&["done", "refused", "welcome"]))
                    .is_none_or(|answer| answer["type"] != "done")
                {
                    break;
                }
                told += 1;
                self.done.fetch_add(1, SeqCst);
            }
        }
    }

    fn open_trade(&mut self, who: &Client) -> Option<String> {
        let trades = self.insist(who, "GET", "/api/me", NONE).1["account"]["money"]["trades"].take();
        Some(format!(
            "/api/trades/{}",
            trades.as_array()?.iter().find(|trade| trade["state"] == "open")?["id"]
        ))
    }

    /// Each has an amount of its own. Gives those that were acknowledged.
    pub fn trader(mut self, payer: Client, payee: Client) -> Vec<i64> {
        let (mut paid, mut amount) = (Vec::new(), 0);
        while self.goes_on() {
            amount += 1;
            let offer = json!({"other": "bob", "isPaying": true, "amount": amount});
            let is_offered = self.anywhere(&payer).call("POST", "/api/trades", offer).0 == 204;
            let Some(path) = self.open_trade(&payer) else { continue };
            if is_offered
                && [&payer, &payee].into_iter().all(|side| self.insist(side, "PUT", &path, NONE).0 == 204)
            {
                paid.push(amount);
                self.done.fetch_add(1, SeqCst);
            } else {
                self.insist(&payer, "DELETE", &path, NONE);
            }
        }
        paid
    }

    /// Gives how many buns they have.
    pub fn buyer(mut self, seat: Seat) -> i64 {
        let (mut id, mut sold) = (0, 0);
        while self.goes_on() {
            id += 1;
            let now = figure(&self.play(&seat, id.to_string(), "order"), "Sold");
            assert!(now >= sold, "goods that were paid for were lost");
            sold = now;
            self.done.store(sold, SeqCst);
            self.open_trade(&seat.by).map(|path| self.insist(&seat.by, "PUT", &path, NONE));
        }
        figure(&self.insist(&seat.by, "GET", &seat.path, NONE).1, "Sold")
    }
}
