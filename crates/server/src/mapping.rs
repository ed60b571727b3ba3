//! A port that the home router passes on to this server, by UPnP.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use igd_next::{AddPortError, Gateway, PortMappingProtocol, SearchOptions};

/// A mapping that a crash leaves behind ends by itself after this long.
const LEASE: Duration = Duration::from_secs(3600);
const SEARCH: Duration = Duration::from_secs(5);

/// It is renewed while this lives, and removed when this is dropped.
pub struct Mapping {
    /// The server's address from outside.
    pub url: String,
    keeper: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

fn map(router: &Gateway, local: SocketAddr) -> Result<(), AddPortError> {
    let add = |seconds| router.add_port(PortMappingProtocol::TCP, local.port(), local, seconds, "Clixmaker");
    match add(LEASE.as_secs() as u32) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
        outcome => outcome,
    }
}

impl Mapping {
    /// With no `discovery`, the router is sought by multicast.
    pub async fn open(listening: SocketAddr, discovery: Option<SocketAddr>) -> Result<Self, String> {
        let opened = tokio::task::spawn_blocking(move || Self::ask(listening, discovery)).await;
        opened.map_err(|error| error.to_string()).flatten().map_err(|cause| {
            format!("--upnp: {cause}. Turn UPnP on in the router, or forward port {} there by hand and use --public-url.", listening.port())
        })
    }

    fn ask(listening: SocketAddr, discovery: Option<SocketAddr>) -> Result<Self, String> {
        let (usual, any_port) = (SearchOptions::default(), SocketAddr::new(listening.ip(), 0));
        let broadcast_address = discovery.unwrap_or(usual.broadcast_address);
        let options =
            SearchOptions { bind_addr: any_port, broadcast_address, timeout: Some(SEARCH), ..usual };
        let router =
            igd_next::search_gateway(options).map_err(|error| format!("no router answered ({error})"))?;
        // Connecting sends nothing, and picks the address that faces the router.
        let facing = UdpSocket::bind(any_port)
            .and_then(|socket| socket.connect(router.addr).and_then(|()| socket.local_addr()));
        let local = SocketAddr::new(facing.map_err(|error| error.to_string())?.ip(), listening.port());
        let outside = router
            .get_external_ip()
            .map_err(|error| format!("the router has no address to give ({error})"))?;
        map(&router, local).map_err(|error| format!("the router refused the port ({error})"))?;
        if matches!(outside, IpAddr::V4(own) if own.is_private() || own.octets()[0] == 100 && own.octets()[1] >> 6 == 1)
        {
            tracing::warn!(
                "The router is itself behind another, at {outside}, so the internet may not reach this server."
            );
        }
        let (stop, stopped) = mpsc::channel();
        let keep = move || {
            while stopped.recv_timeout(LEASE / 3) == Err(RecvTimeoutError::Timeout) {
                _ = map(&router, local)
                    .inspect_err(|error| tracing::warn!("The router did not renew the port: {error}"));
            }
            let removed = router.remove_port(PortMappingProtocol::TCP, local.port());
            _ = removed.inspect_err(|error| tracing::warn!("The router did not close the port: {error}"));
        };
        Ok(Self {
            url: format!("http://{}", SocketAddr::new(outside, local.port())),
            keeper: Some((stop, thread::spawn(keep))),
        })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if let Some((stop, keeper)) = self.keeper.take() {
            drop(stop);
            _ = keeper.join();
        }
    }
}
