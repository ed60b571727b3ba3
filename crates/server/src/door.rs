//! Accepts connections, does what every request needs, and stops in good order.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use clix_store::Store;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval, sleep};
use tower_service::Service;

use crate::cluster::{Cluster, Route};
use crate::desk::Desk;
use crate::failure::{Failure, Result};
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
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Arrival {
    pub client: Client,
    pub listening: SocketAddr,
    /// It came to another node, which has counted it against its address.
    pub is_forwarded: bool,
}

/// The header in which one node tells another of that. It is read only from tunnels.
pub const ARRIVAL: HeaderName = HeaderName::from_static("clix-arrival");

/// A running server.
pub struct Server {
    pub site: Arc<Site>,
    address: SocketAddr,
    tasks: JoinSet<()>,
    /// It outlasts the others, since the last requests may be for other nodes.
    cluster: JoinSet<Result<()>>,
}

impl Server {
    pub fn start(listener: TcpListener, store: Store, config: Config) -> io::Result<Self> {
        Self::start_with(listener, store, config, |_, routes| routes)
    }

    /// `extend` adds an editor's routes and guards to the site's.
    pub fn start_with(
        listener: TcpListener,
        store: Store,
        mut config: Config,
        extend: impl FnOnce(Desk, Router) -> Router,
    ) -> io::Result<Self> {
        let address = listener.local_addr()?;
        allow_many_sockets();
        let (node, ears) = config.operation.nats.take().map(Cluster::new).unzip();
        let site = Arc::new(Site::new(store, config, node.clone()));
        let (routes, mut tasks, mut cluster) =
            (extend(Desk(site.clone()), routes::router(site.clone())), JoinSet::new(), JoinSet::new());
        match node.zip(ears) {
            Some((node, ears)) => {
                cluster.spawn(node.run(ears, site.clone(), routes.clone(), address.to_string()))
            }
            None => tasks.spawn(crate::room::wake_timed(site.clone())),
        };
        tasks.spawn(accept(listener, address, site.clone(), routes));
        tasks.spawn(crate::pressure::watch(site.clone()));
        tasks.spawn(crate::notices::follow(site.clone()));
        Ok(Self { site, address, tasks, cluster })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub async fn ready(&self) {
        if let Some(cluster) = &self.site.cluster {
            cluster.until_leased().await;
        }
    }

    /// Finishes the requests under way, closes the sockets, saves the worlds, hands the matches over, and closes the database.
    pub async fn stop(mut self) {
        self.tasks.shutdown().await;
        self.site.close_matches().await;
        self.cluster.shutdown().await;
        self.site.close_store().await;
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

async fn accept(listener: TcpListener, address: SocketAddr, site: Arc<Site>, router: Router) {
    let mut sweep = interval(Duration::from_secs(60));
    loop {
        tokio::select! {
            _ = sweep.tick() => {
                site.throttle.sweep();
                site.cluster.iter().for_each(|cluster| cluster.sweep());
            }
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => {
                    _ = stream.set_nodelay(true);
                    let ends = [peer, stream.local_addr().unwrap_or(address)];
                    tokio::spawn(converse(stream, Some(ends), site.clone(), router.clone()));
                }
                // Most likely there are no file descriptors left, and trying again at once would spin.
                Err(error) => {
                    tracing::warn!(%error, "A connection could not be accepted");
                    sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
}

/// `ends` are the client's address and the server's. A tunnel from another node has none.
pub(crate) async fn converse(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ends: Option<[SocketAddr; 2]>,
    site: Arc<Site>,
    router: Router,
) {
    let mut stopping = site.stopping.subscribe();
    let service = service_fn(move |request: hyper::Request<Incoming>| {
        let arrival = match ends {
            Some([peer, listening]) => Some(Arrival {
                client: site.throttle.client(peer.ip(), request.headers()),
                listening,
                is_forwarded: false,
            }),
            None => (request.headers().get(ARRIVAL))
                .and_then(|json| serde_json::from_slice(json.as_bytes()).ok())
                .map(|arrival| Arrival { is_forwarded: true, ..arrival }),
        };
        answer(request.map(Body::new), arrival, site.clone(), router.clone())
    });
    let mut settings = http1::Builder::new();
    settings.timer(TokioTimer::new()).header_read_timeout(limits::REQUEST_TIME);
    let mut connection = pin!(settings.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        _ = &mut connection => {}
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            _ = connection.await;
        }
    }
}

async fn answer(
    request: Request,
    arrival: Option<Arrival>,
    site: Arc<Site>,
    router: Router,
) -> std::result::Result<Response, Infallible> {
    site.metrics.requests.inc();
    let (began, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let mut response = dispatch(request, arrival, &site, router).await.unwrap_or_else(Failure::into_response);
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(value);
    }
    let (seconds, status) = (began.elapsed().as_secs_f64(), response.status().as_u16());
    site.metrics.answers.observe(seconds);
    tracing::debug!(%method, path = discreet(uri.path()), status, seconds, "Answered");
    Ok(response)
}

/// A match's id lets anyone in, so no log has one.
fn discreet(path: &str) -> String {
    let parts = Vec::from_iter(path.split('/'));
    let shown = parts
        .windows(2)
        .map(|pair| if ["m", "matches", "errands"].contains(&pair[0]) { "{id}" } else { pair[1] });
    shown.flat_map(|part| ["/", part]).collect()
}

async fn dispatch(
    mut request: Request,
    arrival: Option<Arrival>,
    site: &Arc<Site>,
    mut router: Router,
) -> Result<Response> {
    if site.cluster.is_some() && site.is_stopping() && arrival.is_none_or(|arrival| arrival.is_forwarded) {
        return Err(Failure::new(StatusCode::MISDIRECTED_REQUEST, "This node is stopping."));
    }
    let Some(arrival) = arrival else { return Box::pin(site.errand_from_afar(request)).await };
    if !arrival.is_forwarded {
        site.throttle.requests.spend(arrival.client)?;
    }
    request.extensions_mut().insert(arrival);
    let within = request.uri().path().strip_prefix("/api/matches/").filter(|_| site.cluster.is_some());
    if let Some(id) = within.and_then(|rest| rest.split('/').next()).map(str::to_owned) {
        request = match Box::pin(site.route_to_match(&id, request)).await? {
            Route::Here(request) => request,
            Route::There(response) => return Ok(response),
        };
    }
    let Ok(response) = router.call(request).await;
    Ok(with_sentence(response).await)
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
