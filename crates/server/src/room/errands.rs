//! What the site asks of a match on a user's behalf.

use std::sync::Arc;

use axum::Json;
use axum::body::to_bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use clix_engine::{Match, SeatId, Setup};
use clix_store::{Change, SaveRecord, TokenHash};
use futures_util::FutureExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Account, Room, log, seats, world};
use crate::cluster::Route;
use crate::failure::{Failure, Result};
use crate::protocol::{ErrorBody, Player};
use crate::routes::request::Body;
use crate::site::Site;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Errand {
    /// Takes the first free seat, and gives its name and its token.
    Sit(Player, Option<Account>),
    /// Gives a guest's seat to an account, and says whether it could.
    Claim(TokenHash, Account),
    /// Moves a world to the version that has this hash.
    Move(String),
    /// The trade of this id has been agreed to, or cancelled.
    Trade(i64),
    /// Gives a free seat, or null if this user has one. It is refused if they can have neither.
    Find(Option<i64>),
    Seats,
}

impl Site {
    pub async fn errand<T: DeserializeOwned>(self: &Arc<Self>, id: &str, errand: Errand) -> Result<T> {
        let request = Request::post("/errands")
            .body(serde_json::to_vec(&(id, &errand))?.into())
            .map_err(Failure::unavailable)?;
        let Route::There(response) = self.route_to_match(id, request).await? else {
            return Ok(serde_json::from_value(
                self.room(id).call(|room| room.run_errand(errand).boxed()).await?,
            )?);
        };
        let (status, body) = (
            response.status(),
            to_bytes(response.into_body(), usize::MAX).await.map_err(Failure::unavailable)?,
        );
        match status.is_success() {
            true => Ok(serde_json::from_slice(&body)?),
            false => Err(Failure::new(status, serde_json::from_slice::<ErrorBody>(&body)?.error)),
        }
    }

    /// For another node, which takes this one to own the match.
    pub(crate) async fn errand_from_afar(self: &Arc<Self>, request: Request) -> Result<Response> {
        let Body::<(String, Errand)>((id, errand)) = Body::from_request(request, &()).await?;
        match self.room(&id).call(|room| room.run_errand(errand).boxed()).await {
            Err(failure) if failure.is_moving() => {
                Err(Failure { status: StatusCode::MISDIRECTED_REQUEST, ..failure })
            }
            outcome => Ok(Json(outcome?).into_response()),
        }
    }
}

impl Room {
    async fn run_errand(&mut self, errand: Errand) -> Result<Value> {
        Ok(match errand {
            Errand::Sit(player, account) => {
                let name = self.first_free_seat()?;
                json!((name.clone(), self.take_seat(name, player, account).await?))
            }
            Errand::Claim(token, account) => json!(self.claim(token, account).await?),
            Errand::Move(hash) => json!(self.move_to(&hash).await?),
            Errand::Trade(id) => json!(self.follow_trade(id).await?),
            Errand::Find(Some(user)) if self.seat_of_user(user).is_some() && self.game.result().is_none() => {
                Value::Null
            }
            Errand::Seats => json!(self.table().seats),
            Errand::Find(_) => json!(self.first_free_seat()?),
        })
    }

    fn first_free_seat(&self) -> Result<String> {
        let free = self.seats.iter().find(|seat| !seat.is_taken()).filter(|_| self.game.result().is_none());
        Ok(free.ok_or_else(|| Failure::conflict("That match has no free seat."))?.record.name.clone())
    }

    /// The world is saved, and the other version takes the save up. If it cannot, nothing changes.
    async fn move_to(&mut self, hash: &str) -> Result<()> {
        let version = self.site.catalog.version(hash, &self.site.store).await?;
        let is_lasting = !self.has_turns() && !version.game.has_turns() && self.game.result().is_none();
        let copy = self.game.world().filter(|_| is_lasting).map(|world| world.snapshot());
        let copy =
            copy.ok_or_else(|| Failure::conflict("Only a world with no turns can move to another version."))?;
        let (game, Setup { seed, players, mut options }) = (version.game.clone(), copy.setup().clone());
        options.retain(|name, _| game.options().contains_key(name));
        let setup = Setup { seed, players: players.filter(|count| game.players().contains(count)), options };
        let needed = self.seats.iter().rposition(|seat| seat.is_taken()).map_or(0, |last| last + 1);
        let take_up = move || {
            game.check_options(&setup).map_err(|refusal| refusal.reason)?;
            if (game.seat_count(setup.players).map_err(|refusal| refusal.reason)? as usize) < needed {
                return Err(format!("It has too few seats, since p{needed} is taken."));
            }
            let state = copy.save();
            let mut moved =
                Match::replay(game, setup, Some(&state), &[]).map_err(|refusal| refusal.reason)?;
            let eyes = copy.present().iter().copied().map(Some::<SeatId>).take(1).chain([None]);
            eyes.for_each(|eye| drop(moved.view(eye)));
            Ok((moved, state))
        };
        let refused = |reason| Failure::conflict(format!("That version cannot take this world up. {reason}"));
        let (mut game, state) = version.scripts.run(take_up).await?.map_err(refused)?;

        self.commit(Vec::new()).await?;
        let records = Vec::from_iter(self.seats.iter().map(|seat| seat.record.clone()));
        let save = Change::Save(SaveRecord { state, requests: self.latest_requests() });
        let changes = vec![Change::Version(version.hash.clone(), game.setup().clone()), save];
        self.seats = seats::arrange(&mut game, &records);
        let before = std::mem::replace(&mut self.pulse, world::Pulse::new());
        self.pulse.expects_steps = before.expects_steps;
        // Every socket joins again, and is welcomed to the new version.
        (self.log, self.audience) = (log::Log::new(0, 0), Default::default());
        (self.version, self.game) = (version, game);
        self.next_absence = Some(tokio::time::Instant::now() + self.site.timing.absence);
        self.commit(changes).await?;
        self.carry_on();
        Ok(())
    }
}
