//! Passes a request, or a whole WebSocket, to the node that owns what it is about.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use hyper::client::conn::http1::{self, SendRequest};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::time::{Instant, sleep};

use super::Cluster;
use super::tunnels::Fate;
use crate::door::{ARRIVAL, Arrival};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::routes::request::read_body;
use crate::site::{Site, lock};

const RETRY: Duration = Duration::from_millis(100);
/// A tunnel is used again only well before its other end would close it.
const FRESH: Duration = Duration::from_secs(limits::REQUEST_TIME.as_secs() / 3);

/// Tunnels that wait for another request, by node, each with when it began to.
#[derive(Default)]
pub struct Idle(Mutex<HashMap<String, Vec<(Line, Instant)>>>);

struct Line(SendRequest<Body>, Fate);

pub enum Route {
    Here(Request),
    /// With the owner's answer.
    There(Response),
}

enum Miss {
    /// Nothing has been done about the request.
    Unheard,
    Lost,
}

impl Cluster {
    async fn line(self: &Arc<Self>, node: &str) -> Option<Line> {
        let idle = lock(&self.idle.0).get_mut(node).and_then(|lines| {
            lines.retain(|(line, since)| line.0.is_ready() && since.elapsed() < FRESH);
            lines.pop()
        });
        if let Some((line, _)) = idle {
            return Some(line);
        }
        let (stream, fate) = self.dial(node);
        let (sender, connection) = http1::handshake(TokioIo::new(stream)).await.ok()?;
        tokio::spawn(connection.with_upgrades());
        Some(Line(sender, fate))
    }

    async fn send(
        self: &Arc<Self>,
        node: &str,
        parts: &Parts,
        body: Bytes,
    ) -> std::result::Result<(Response, Fate), Miss> {
        let mut request = Request::new(Body::from(body));
        (*request.method_mut(), *request.uri_mut(), *request.headers_mut()) =
            (parts.method.clone(), parts.uri.clone(), parts.headers.clone());
        let Line(mut sender, fate) = self
            .is_connected()
            .then_some(self.line(node))
            .ok_or(Miss::Unheard)?
            .await
            .ok_or(Miss::Unheard)?;
        let response = match sender.try_send_request(request).await {
            Ok(response) => response,
            Err(error) if error.message().is_some() || fate.is_unheard() => return Err(Miss::Unheard),
            Err(_) => return Err(Miss::Lost),
        };
        let (cluster, node, kept) = (self.clone(), node.to_owned(), fate.clone());
        tokio::spawn(async move {
            if sender.ready().await.is_ok() {
                lock(&cluster.idle.0).entry(node).or_default().push((Line(sender, kept), Instant::now()));
            }
        });
        match response.status() {
            StatusCode::MISDIRECTED_REQUEST => Err(Miss::Unheard),
            _ => Ok((response.map(Body::new), fate)),
        }
    }
}

/// Has it say where it came from, and nothing of how its body did.
fn readied(parts: &mut Parts) {
    let arrival = parts.extensions.get::<Arrival>().and_then(|arrival| serde_json::to_vec(arrival).ok());
    for name in [ARRIVAL, header::EXPECT, header::TRANSFER_ENCODING, header::CONTENT_LENGTH] {
        parts.headers.remove(name);
    }
    parts.headers.extend(arrival.and_then(|json| Some((ARRIVAL, HeaderValue::from_bytes(&json).ok()?))));
}

impl Site {
    /// Finds who answers for a name. `take` tries to make that this node, and `most` limits a body that is passed on. While
    /// the name is changing hands, the request waits.
    pub async fn route<Taking: Future<Output = Result<()>>>(
        self: &Arc<Self>,
        name: &str,
        request: Request,
        most: usize,
        take: impl Fn() -> Taking,
    ) -> Result<Route> {
        let Some(cluster) = &self.cluster else { return Ok(Route::Here(request)) };
        let (mut parts, body) = request.into_parts();
        let is_forwarded = parts.extensions.get::<Arrival>().is_some_and(|arrival| arrival.is_forwarded);
        let is_repeatable = parts.method == Method::GET || parts.uri.path().ends_with("/moves");
        let (mut unread, mut bytes, began) = (Some(body), Bytes::new(), Instant::now());
        let owner = || lock(&cluster.owners).get(name).cloned();
        for pause in [Duration::ZERO].into_iter().chain(std::iter::repeat(RETRY)) {
            let taken = if is_forwarded || owner().is_none() { take().await } else { Err(Failure::moving()) };
            let node = match (taken, owner()) {
                (Err(failure), node) if failure.is_moving() => node,
                (Err(failure), _) if failure.will_pass() => return Err(failure),
                _ => {
                    return Ok(Route::Here(Request::from_parts(
                        parts,
                        unread.unwrap_or_else(|| bytes.into()),
                    )));
                }
            };
            if is_forwarded {
                return Err(Failure::new(StatusCode::MISDIRECTED_REQUEST, "Another node has that."));
            }
            if let Some(body) = unread.take() {
                bytes = read_body(body, most, limits::UPLOAD_TIME).await?.into();
                readied(&mut parts);
            }
            if let Some(node) = node {
                match cluster.send(&node, &parts, bytes.clone()).await {
                    Ok((response, fate)) => return self.pass_back(parts, response, fate).map(Route::There),
                    Err(Miss::Lost) if !is_repeatable => break,
                    Err(_) => _ = lock(&cluster.owners).remove(name),
                }
            }
            if began.elapsed() > limits::HANDOVER {
                break;
            }
            sleep(pause).await;
        }
        Err(Failure::unavailable("the node that owns a match does not answer"))
    }

    fn pass_back(&self, mut asked: Parts, mut response: Response, fate: Fate) -> Result<Response> {
        self.metrics.forwarded.inc();
        let (StatusCode::SWITCHING_PROTOCOLS, Some(client), Some(arrival)) =
            (response.status(), asked.extensions.remove::<OnUpgrade>(), asked.extensions.get::<Arrival>())
        else {
            response.headers_mut().remove(header::TRANSFER_ENCODING);
            return Ok(response);
        };
        let (open, mut stopping) = (self.throttle.open_socket(arrival.client)?, self.stopping.subscribe());
        let owner = hyper::upgrade::on(&mut response);
        tokio::spawn(async move {
            let Ok((client, owner)) = tokio::try_join!(client, owner) else { return };
            let [(mut said, mut told), (mut news, mut heard)] =
                [client, owner].map(|side| tokio::io::split(TokioIo::new(side)));
            tokio::select! {
                _ = tokio::io::copy(&mut said, &mut heard) => {}
                _ = tokio::io::copy(&mut news, &mut told) => {}
                _ = stopping.changed() => {}
                () = fate.long_closed() => {}
            }
            drop(open);
        });
        Ok(response)
    }

    /// The same for a match, which is loaded here if nobody has it.
    pub(crate) async fn route_to_match(self: &Arc<Self>, id: &str, request: Request) -> Result<Route> {
        self.route(id, request, limits::BODY_BYTES, || async { self.room(id).ask(|_| ()).await }).await
    }
}
