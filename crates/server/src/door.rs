//! Accepts connections, does what every request needs, and stops in good order.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use clix_store::Store;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{interval, sleep};
use tower_service::Service;

use crate::desk::Desk;
use crate::failure::Failure;
use crate::site::{Config, Site};
use crate::throttle::Client;
use crate::{limits, routes};

/// Every answer has these, unless its route set its own. A match's address is a secret, hence no referrer.
const HEADERS: [(HeaderName, HeaderValue); 4] = [
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (header::REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static("default-src 'none'; frame-ancestors 'none'")),
];

/// What a handler may need to know of the connection that a request came on.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub client: Client,
    pub listening: SocketAddr,
}

/// A running server.
pub struct Server {
    pub site: Arc<Site>,
    address: SocketAddr,
    tasks: JoinSet<()>,
}

impl Server {
    pub fn start(listener: TcpListener, store: Store, config: Config) -> io::Result<Self> {
        Self::start_with(listener, store, config, |_, routes| routes)
    }

    /// `extend` adds an editor's routes and guards to the site's.
    pub fn start_with(
        listener: TcpListener,
        store: Store,
        config: Config,
        extend: impl FnOnce(Desk, Router) -> Router,
    ) -> io::Result<Self> {
        let address = listener.local_addr()?;
        allow_many_sockets();
        let site = Arc::new(Site::new(store, config));
        let mut tasks = JoinSet::new();
        tasks.spawn(accept(listener, site.clone(), extend(Desk(site.clone()), routes::router(site.clone()))));
        tasks.spawn(crate::room::wake_timed(site.clone()));
        tasks.spawn(crate::notices::follow(site.clone()));
        Ok(Self { site, address, tasks })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Finishes the requests under way, closes the sockets, saves the worlds, and closes the database.
    pub async fn stop(mut self) {
        self.tasks.shutdown().await;
        self.site.close().await;
    }
}

/// Linux starts a process with room for 1024 files, and lets it ask for more.
pub fn allow_many_sockets() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>, router: Router) {
    let mut sweep = interval(Duration::from_secs(60));
    loop {
        tokio::select! {
            _ = sweep.tick() => site.throttle.sweep(),
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => drop(tokio::spawn(converse(stream, peer, site.clone(), router.clone()))),
                // Most likely there are no file descriptors left, and trying again at once would spin.
                Err(error) => {
                    tracing::warn!("A connection could not be accepted: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
}

async fn converse(stream: TcpStream, peer: SocketAddr, site: Arc<Site>, router: Router) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let listening = stream.local_addr()?;
    let mut stopping = site.stopping.subscribe();
    let service = service_fn(move |request: Request<Incoming>| {
        let arrival = Arrival { client: site.throttle.client(peer.ip(), request.headers()), listening };
        answer(request, arrival, site.clone(), router.clone())
    });
    let mut settings = http1::Builder::new();
    settings.timer(TokioTimer::new()).header_read_timeout(limits::REQUEST_TIME);
    let mut connection = pin!(settings.serve_connection(TokioIo::new(stream), service).with_upgrades());
    let ended = tokio::select! {
        ended = &mut connection => ended,
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    ended.map_err(io::Error::other)
}

async fn answer(
    mut request: Request<Incoming>,
    arrival: Arrival,
    site: Arc<Site>,
    mut router: Router,
) -> Result<Response, Infallible> {
    site.metrics.requests.inc();
    let mut response = match site.throttle.requests.spend(arrival.client) {
        Ok(()) => {
            request.extensions_mut().insert(arrival);
            with_sentence(router.call(request).await?).await
        }
        Err(failure) => failure.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(value);
    }
    Ok(response)
}

/// Gives the framework's own errors the shape of ours.
async fn with_sentence(response: Response) -> Response {
    let kind = response.headers().get(header::CONTENT_TYPE);
    if response.status().as_u16() < 400 || kind.is_some_and(|kind| kind == "application/json") {
        return response;
    }
    let (parts, body) = response.into_parts();
    let sentence = match parts.status {
        StatusCode::METHOD_NOT_ALLOWED => "This address does not take that method.".into(),
        _ => {
            let cause = axum::body::to_bytes(body, limits::BODY_BYTES).await.unwrap_or_default();
            format!("The request cannot be used: {}.", String::from_utf8_lossy(&cause))
        }
    };
    let mut response = Failure::new(parts.status, sentence).into_response();
    response
        .headers_mut()
        .extend(parts.headers.get(header::ALLOW).map(|methods| (header::ALLOW, methods.clone())));
    response
}
