//! Limits on what one network address may ask for.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use governor::{DefaultKeyedRateLimiter, Quota};

use crate::failure::{Failure, Result};
use crate::limits::{self, Rate};
use crate::site::lock;

/// Who is asking, as far as limits go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Client(IpAddr);

pub struct Throttle {
    pub requests: Allowance,
    pub new_matches: Allowance,
    pub chat_lines: Allowance,
    pub sign_ins: Allowance,
    pub sign_ups: Allowance,
    pub uploads: Allowance,
    pub approaches: Allowance,
    /// By user.
    pub guesses: Allowance<i64>,
    sockets: Arc<Mutex<HashMap<Client, u32>>>,
    most_sockets: u32,
    pub behind_proxy: bool,
}

impl Throttle {
    pub fn new(on: bool, behind_proxy: bool) -> Self {
        Self {
            requests: Allowance::new(on, &limits::REQUESTS, "requests from your address"),
            new_matches: Allowance::new(on, &limits::NEW_MATCHES, "new matches from your address"),
            chat_lines: Allowance::new(on, &limits::CHAT_LINES, "lines of chat from your address"),
            sign_ins: Allowance::new(on, &limits::SIGN_INS, "tries to sign in from your address"),
            sign_ups: Allowance::new(on, &limits::SIGN_UPS, "new accounts from your address"),
            uploads: Allowance::new(on, &limits::UPLOADS, "uploads from your address"),
            approaches: Allowance::new(on, &limits::APPROACHES, "reports and invitations from your address"),
            guesses: Allowance::new(on, &limits::GUESSES, "tries at that account's password"),
            sockets: Arc::default(),
            most_sockets: if on { limits::SOCKETS_PER_ADDRESS } else { u32::MAX },
            behind_proxy,
        }
    }

    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        // The proxy adds the last entry. Any before it are the client's own claims.
        let forwarded = || {
            let header = headers.get_all("x-forwarded-for").iter().next_back()?;
            header.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
        };
        Client(match self.behind_proxy.then(forwarded).flatten().unwrap_or(peer).to_canonical() {
            // One home has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    pub fn open_socket(&self, client: Client) -> Result<OpenSocket> {
        let mut sockets = lock(&self.sockets);
        let count = sockets.entry(client).or_default();
        if *count >= self.most_sockets {
            return Err(too_many("open connections from your address"));
        }
        *count += 1;
        Ok(OpenSocket { sockets: self.sockets.clone(), client })
    }

    /// Forgets the addresses that have been quiet.
    pub fn sweep(&self) {
        let Self { requests, new_matches, chat_lines, sign_ins, sign_ups, uploads, approaches, .. } = self;
        [requests, new_matches, chat_lines, sign_ins, sign_ups, uploads, approaches]
            .into_iter()
            .for_each(Allowance::sweep);
        self.guesses.sweep();
    }
}

pub struct Allowance<Key: Copy + Eq + Hash = Client> {
    limiter: Option<DefaultKeyedRateLimiter<Key>>,
    what: &'static str,
}

impl<Key: Copy + Eq + Hash> Allowance<Key> {
    fn new(on: bool, rate: &Rate, what: &'static str) -> Self {
        let quota = Quota::with_period(rate.period).zip(NonZeroU32::new(rate.at_once)).filter(|_| on);
        Self {
            limiter: quota.map(|(quota, burst)| DefaultKeyedRateLimiter::keyed(quota.allow_burst(burst))),
            what,
        }
    }

    fn sweep(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    pub fn spend(&self, client: Key) -> Result<()> {
        match &self.limiter {
            Some(limiter) => limiter.check_key(&client).map_err(|_| too_many(self.what)),
            None => Ok(()),
        }
    }

    /// Waits until there is something to spend.
    pub async fn spend_in_time(&self, client: Key) {
        while self.spend(client).is_err() {
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
    }
}

/// Counts against its address until it is dropped.
pub struct OpenSocket {
    sockets: Arc<Mutex<HashMap<Client, u32>>>,
    client: Client,
}

impl Drop for OpenSocket {
    fn drop(&mut self) {
        let mut sockets = lock(&self.sockets);
        match sockets.get_mut(&self.client) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(sockets.remove(&self.client)),
        }
    }
}

fn too_many(what: &str) -> Failure {
    let sentence = format!("There are too many {what}. Wait a moment and try again.");
    Failure::new(StatusCode::TOO_MANY_REQUESTS, sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(throttle: &Throttle, peer: &str, forwarded: &str) -> Client {
        let headers =
            HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
        throttle.client(peer.parse().unwrap(), &headers)
    }

    #[test]
    fn a_client_cannot_choose_its_address() {
        let (direct, proxied) = (Throttle::new(true, false), Throttle::new(true, true));
        let at = |address: &str| Client(address.parse().unwrap());
        assert_eq!(client(&direct, "::ffff:192.0.2.1", "192.0.2.9"), at("192.0.2.1"));
        assert_eq!(client(&direct, "2001:db8:1:2:3:4:5:6", ""), at("2001:db8:1:2::"));
        assert_eq!(client(&proxied, "127.0.0.1", "192.0.2.8, 192.0.2.9"), at("192.0.2.9"));
        assert_eq!(client(&proxied, "127.0.0.1", "nonsense"), at("127.0.0.1"));
    }

    #[test]
    fn a_closed_socket_makes_room_for_another() {
        let throttle = Throttle::new(true, false);
        let client = client(&throttle, "192.0.2.1", "");
        let mut open: Vec<_> = (0..2000).filter_map(|_| throttle.open_socket(client).ok()).collect();
        assert_eq!(open.len(), limits::SOCKETS_PER_ADDRESS as usize);
        open.pop();
        assert!(throttle.open_socket(client).is_ok());
        drop(open);
        assert!(lock(&throttle.sockets).is_empty());
    }
}
