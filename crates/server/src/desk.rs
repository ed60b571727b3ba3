//! What an editor may do with the server that it runs in: put a game on it, and hold, rewind and watch its matches.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::header;
use clix_engine::{Game, Input, Match, Package, Setup};
use clix_store::{Store, TokenHash};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use hyper::upgrade::OnUpgrade;

use crate::door::Arrival;
use crate::failure::{Failure, Result};
use crate::protocol::{Problems, SeatStatus, Strength};
use crate::room::{self, Plan};
use crate::site::{Config, Site};
use crate::workshop;

pub trait Observer: Send + Sync {
    /// The match waits for the answer, and drops the input if that is no.
    fn allows<'a>(&'a self, id: &'a str, played: &'a Match, input: &'a Input) -> BoxFuture<'a, bool>;
}

/// All that has led to a match's present state.
#[derive(Clone, Debug)]
pub struct Past {
    pub game: Game,
    pub setup: Setup,
    pub inputs: Vec<Input>,
    /// Time and bots stand still, until a player moves.
    pub is_frozen: bool,
    /// Why moves were lost, when it was last played again.
    pub loss: Option<String>,
}

#[derive(Clone)]
pub struct Desk(pub(crate) Arc<Site>);

impl Desk {
    /// A server that listens nowhere, with its routes, for another to pass requests to.
    pub fn nested(store: Store, config: Config) -> (Self, Router) {
        let site = Arc::new(Site::new(store, config, None));
        (Self(site.clone()), crate::routes::router(site))
    }

    /// The same request for a nested server, at this path and with no account.
    pub fn rerouted(request: Request, path: &str) -> Result<Request> {
        let (mut parts, body) = request.into_parts();
        // The others have what the outer routes matched.
        let mut outer = std::mem::take(&mut parts.extensions);
        outer.remove::<Arrival>().map(|arrival| parts.extensions.insert(arrival));
        outer.remove::<OnUpgrade>().map(|upgrade| parts.extensions.insert(upgrade));
        parts.headers.remove(header::COOKIE);
        parts.uri = path.parse().map_err(|_| Failure::missing("There is nothing at this address."))?;
        Ok(Request::from_parts(parts, body))
    }

    pub fn site(&self) -> &Arc<Site> {
        &self.0
    }

    /// There can be only one.
    pub fn observe(&self, observer: Arc<dyn Observer>) {
        _ = self.0.observer.set(observer);
    }

    /// Until the server begins to stop.
    pub async fn open(&self) {
        _ = self.0.stopping.subscribe().changed().await;
    }

    /// Moves every match to a new version, if it can be played, and gives what is wrong with it.
    pub async fn publish(
        &self,
        name: &str,
        files: std::result::Result<Package, String>,
    ) -> (Option<Game>, Option<Problems>) {
        let is_playable = workshop::publish(&self.0, name, files, None).await;
        let draft = self.0.draft();
        (
            draft.as_ref().filter(|_| is_playable).map(|draft| draft.version.game.clone()),
            draft.and_then(|draft| draft.problems),
        )
    }

    /// Makes a match, frozen, and gives its id.
    pub async fn create(&self, players: Option<u32>, options: BTreeMap<String, String>) -> Result<String> {
        let version = self.0.draft().ok_or_else(|| Failure::conflict("There is no game yet."))?.version;
        let plan = Plan { players, options, ..Plan::of(self.0.listing_of(&version).await?, version) };
        let (id, _) = room::create(&self.0, plan).await?;
        self.freeze(&id, true).await.map(|()| id)
    }

    /// The first so many seats, each with one of these tokens, or else with a new one.
    pub async fn seats(
        &self,
        id: &str,
        count: usize,
        tokens: Vec<String>,
    ) -> Result<Vec<(SeatStatus, String)>> {
        self.0.room(id).call(move |room| room.fill_seats(count, tokens).boxed()).await
    }

    pub async fn past(&self, id: &str) -> Result<Past> {
        self.0.room(id).ask(|room| room.past()).await
    }

    pub async fn freeze(&self, id: &str, is_frozen: bool) -> Result<()> {
        self.0.room(id).call(move |room| room.freeze(is_frozen).boxed()).await
    }

    /// Has a match be what these inputs lead to, as far as they are legal, and freezes it.
    pub async fn rewrite(&self, id: &str, setup: Setup, inputs: Vec<Input>) -> Result<()> {
        self.0.room(id).call(move |room| room.rewrite(setup, inputs).boxed()).await
    }

    /// Gives a seat to a bot, or takes it back.
    pub async fn lend(&self, id: &str, seat: String, token: &str, strength: Option<Strength>) -> Result<()> {
        let (token, room) = (Some(TokenHash::of(token)), self.0.room(id));
        match strength {
            Some(strength) => room.call(move |room| room.seat_bot(seat, token, strength).boxed()).await,
            None => room.call(move |room| room.unseat_bot(seat, token).boxed()).await,
        }
    }

    /// Makes one move at random for a seat, in a world that has no bots.
    pub async fn wander(&self, id: &str, token: &str) -> Result<()> {
        let token = TokenHash::of(token);
        self.0.room(id).call(move |room| room.wander(token).map(Ok).boxed()).await
    }
}
