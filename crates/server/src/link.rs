//! The address at which friends can reach a match.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;
use axum::http::uri::Authority;

use crate::protocol::Link;

/// What the operator has said about how the server is reached.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// A scheme and a host, with no `/` after them. Make it with [`Reach::origin`].
    pub public_url: Option<String>,
    pub lan: Option<IpAddr>,
    /// The path that all its addresses begin with, for the server of a project that is open on the site.
    pub base: String,
}

impl Reach {
    /// Checks a public URL and tidies it.
    pub fn origin(url: &str) -> Result<String, String> {
        let uri: Option<Uri> = url.parse().ok();
        match uri.as_ref().map(|uri| (uri.scheme_str(), uri.authority(), uri.path(), uri.query())) {
            Some((Some(scheme @ ("http" | "https")), Some(host), "" | "/", None)) => {
                Ok(format!("{scheme}://{host}"))
            }
            _ => Err("give a scheme and a host with no path, such as https://games.example.org".into()),
        }
    }

    /// `listening` is the server's own address, and `host` is where the request says that it was sent.
    pub(crate) fn origin_for(
        &self,
        listening: SocketAddr,
        host: Option<&str>,
        is_secure: bool,
    ) -> (String, bool) {
        let host = host.and_then(|host| host.parse::<Authority>().ok());
        match (&self.public_url, self.lan, host) {
            (Some(url), ..) => (url.clone(), false),
            (_, Some(lan), _) => (format!("http://{}", SocketAddr::new(lan, listening.port())), false),
            (.., Some(host)) => {
                (format!("http{}://{host}", if is_secure { "s" } else { "" }), is_loopback(host.host()))
            }
            _ => (format!("http://{listening}"), listening.ip().is_loopback()),
        }
    }

    pub(crate) fn link(&self, id: &str, (origin, local): (String, bool)) -> Link {
        Link { url: format!("{origin}{}/m/{id}", self.base), local }
    }
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

/// This computer's address on the local network, if it is on one.
pub fn lan_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter().filter(if_addrs::Interface::is_oper_up);
    likeliest(interfaces.map(|interface| interface.ip())).map(IpAddr::V4)
}

/// For a terminal of any colours: black on white, two rows to a line.
pub fn qr_text(url: &str) -> String {
    let drawn =
        qrcode::QrCode::new(url).map(|code| code.render::<qrcode::render::unicode::Dense1x2>().build());
    drawn.unwrap_or_default().lines().map(|line| format!("\x1b[30;107m{line}\x1b[0m\n")).collect()
}

/// Homes use 192.168 and schools 10, while 172 is most often a bridge to containers.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let usable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    usable
        .min_by_key(|address| (!address.is_private(), address.octets()[0] == 172, address.octets()[0] == 10))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_is_the_best_address_known() {
        let link = |reach: &Reach, host| {
            let Link { url, local } =
                reach.link("id", reach.origin_for("127.0.0.1:81".parse().unwrap(), host, false));
            (url, local)
        };
        let mut reach = Reach::default();
        assert_eq!(link(&reach, None), ("http://127.0.0.1:81/m/id".into(), true));
        assert_eq!(link(&reach, Some("a b/<c>")), ("http://127.0.0.1:81/m/id".into(), true));
        assert_eq!(link(&reach, Some("[::1]:81")), ("http://[::1]:81/m/id".into(), true));
        assert_eq!(link(&reach, Some("box.test:81")), ("http://box.test:81/m/id".into(), false));
        reach.lan = "192.168.1.5".parse().ok();
        assert_eq!(link(&reach, Some("localhost:81")), ("http://192.168.1.5:81/m/id".into(), false));
        reach.public_url = Reach::origin("https://games.test/").ok();
        assert_eq!(link(&reach, Some("localhost:81")), ("https://games.test/m/id".into(), false));
    }

    #[test]
    fn a_public_url_is_a_scheme_and_a_host() {
        for url in ["games.test", "ftp://games.test", "https://games.test/clix", "https://games.test?a", ""] {
            assert!(Reach::origin(url).is_err(), "{url}");
        }
    }

    #[test]
    fn the_home_network_comes_before_a_container_bridge() {
        let best = |addresses: &str| likeliest(addresses.split(' ').map(|address| address.parse().unwrap()));
        assert_eq!(best("127.0.0.1 172.17.0.1 10.0.0.2 192.168.1.5"), "192.168.1.5".parse().ok());
        assert_eq!(best("192.0.2.1 172.17.0.1 10.0.0.2"), "10.0.0.2".parse().ok());
        assert_eq!(best("127.0.0.1 ::1 169.254.0.1"), None);
    }
}
