//! Limits on what one network address may ask for.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use governor::{DefaultKeyedRateLimiter, Quota};

use crate::failure::{Failure, Result};
use crate::limits::{self, Rate};
use crate::site::lock;

/// Who is asking, as far as limits go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

pub struct Throttle {
    pub requests: Allowance,
    pub new_matches: Allowance,
    pub chat_lines: Allowance,
    sockets: Arc<Mutex<HashMap<Client, u32>>>,
    most_sockets: u32,
    behind_proxy: bool,
}

impl Throttle {
    pub fn new(on: bool, behind_proxy: bool) -> Self {
        Self {
            requests: Allowance::new(on, &limits::REQUESTS, "requests"),
            new_matches: Allowance::new(on, &limits::NEW_MATCHES, "new matches"),
            chat_lines: Allowance::new(on, &limits::CHAT_LINES, "lines of chat"),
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
            return Err(too_many("open connections"));
        }
        *count += 1;
        Ok(OpenSocket { sockets: self.sockets.clone(), client })
    }

    /// Forgets the addresses that have been quiet.
    pub fn sweep(&self) {
        let allowances = [&self.requests, &self.new_matches, &self.chat_lines];
        for limiter in allowances.into_iter().flat_map(|allowance| &allowance.limiter) {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

pub struct Allowance {
    limiter: Option<DefaultKeyedRateLimiter<Client>>,
    what: &'static str,
}

impl Allowance {
    fn new(on: bool, rate: &Rate, what: &'static str) -> Self {
        let count = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
        let quota = Quota::per_second(count(rate.per_second)).allow_burst(count(rate.at_once));
        Self { limiter: on.then(|| DefaultKeyedRateLimiter::keyed(quota)), what }
    }

    pub fn spend(&self, client: Client) -> Result<()> {
        match &self.limiter {
            Some(limiter) => limiter.check_key(&client).map_err(|_| too_many(self.what)),
            None => Ok(()),
        }
    }

    /// Waits until there is something to spend.
    pub async fn spend_in_time(&self, client: Client) {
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
    let sentence = format!("There are too many {what} from your address. Wait a moment and try again.");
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
