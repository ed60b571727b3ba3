//! Finding a match: the lobby, quick match, and one's own.

use axum::extract::{Query, State};
use axum::{Extension, Json};
use clix_server::protocol::Player;
use clix_server::{Account, Body, Caller, Errand, Failure, Plan, Result, Site, Visitor, limits};
use clix_store::{OpenMatch, OwnMatch, TokenHash};
use serde::Deserialize;
use tokio::sync::Mutex;
use utoipa::IntoParams;

use crate::access::Member;
use crate::{Extras, Shared};

/// Of a user's running matches, those that are looked at or listed at once.
const RUNNING: i64 = 100;
/// Matches that a quick match tries before it makes one.
const TRIES: usize = 5;

/// Two who ask for the same game at once must not each make a match. Games share these by their keys.
#[derive(Default)]
pub(crate) struct Pairing([Mutex<()>; 32]);

requests! {
    pub struct QuickMatch {
        pub game: String,
        #[serde(flatten)]
        pub player: Player,
        /// The ids of matches in which the caller has a seat already.
        pub held: Option<Vec<String>>,
    }

    pub struct Claims {
        pub seats: Vec<HeldSeat>,
    }

    pub struct HeldSeat {
        /// The match's.
        pub id: String,
        pub token: String,
    }
}

answers! {
    pub struct Lobby {
        pub matches: Vec<OpenMatch>,
        /// How many accounts are online.
        pub online: i64,
    }

    pub struct Seated {
        /// The match's.
        pub id: String,
        /// Both are null if the caller has a seat there already.
        pub seat: Option<String>,
        pub token: Option<String>,
    }
}

async fn open_matches(site: &Site, game: Option<i64>, user: Option<i64>) -> Result<Vec<OpenMatch>> {
    let mut matches = site.store.lobby(game).await?;
    if let Some(user) = user {
        let estranged = site.store.estranged(user).await?;
        matches.retain(|open| open.users.iter().all(|other| !estranged.contains(other)));
    }
    Ok(matches)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct OfGame {
    game: Option<String>,
}

/// Lists the public matches that have a free seat and someone waiting.
#[utoipa::path(get, path = "/api/lobby", params(OfGame), security((), ("account" = [])), responses((status = 200, description = "The oldest first.", body = Lobby)))]
pub(super) async fn lobby(
    State(site): Shared,
    caller: Caller,
    Query(wanted): Query<OfGame>,
) -> Result<Json<Lobby>> {
    let game = match wanted.game {
        Some(name) => Some(site.game_for(&caller, &name).await?.key),
        None => None,
    };
    Ok(Json(Lobby {
        matches: open_matches(&site, game, caller.id()).await?,
        online: site.store.count_online().await?,
    }))
}

/// Takes a seat in the public match that has waited longest, or else in a new one.
#[utoipa::path(post, path = "/api/lobby/seats", security((), ("account" = [])), request_body = QuickMatch, responses((status = 200, description = "The seat.", body = Seated)))]
pub(super) async fn quick_match(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    caller: Caller,
    Body(wanted): Body<QuickMatch>,
) -> Result<Json<Seated>> {
    site.throttle.new_matches.spend(visitor.client())?;
    let ((listing, version), mut held) =
        (site.playable(&caller, &wanted.game).await?, wanted.held.unwrap_or_default());
    if let Some(user) = caller.id() {
        held.extend(site.store.matches_of(user, false, None, RUNNING).await?.into_iter().map(|own| own.id));
    }
    let (user, account) = (caller.id(), Account::of(&site, caller.user, wanted.player.handle).await?);
    let sit = async |id: String| {
        let (seat, token) = site.errand(&id, Errand::Sit(wanted.player.clone(), account.clone())).await?;
        Result::Ok(Json(Seated { id, seat, token }))
    };
    let (name, key) = (format!("pairing/{}", listing.key), listing.key as usize);
    let pair = async {
        let open = open_matches(&site, Some(listing.key), user).await?;
        if let Some(own) = open.iter().find(|open| held.contains(&open.id)) {
            return Ok(Json(Seated { id: own.id.clone(), seat: None, token: None }));
        }
        for other in open.into_iter().take(TRIES) {
            if let Ok(seated) = sit(other.id).await {
                return Ok(seated);
            }
        }
        let (least, most) = version.game.players().into_inner();
        let players = version.game.has_turns().then(|| least.max(2).min(most));
        sit(clix_server::create(&site, Plan { is_public: true, players, ..Plan::of(listing, version) })
            .await?
            .0)
        .await
    };
    let _alone = hub.pairing.0[key % hub.pairing.0.len()].lock().await;
    site.in_turn(&name, pair).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Page {
    /// Those that are finished, in place of those that go on.
    over: Option<bool>,
    /// The `number` of the last match on the page before.
    before: Option<i64>,
}

/// Lists the account's matches, with whose turn it is or how each ended.
#[utoipa::path(get, path = "/api/me/matches", params(Page), security(("account" = [])), responses((status = 200, description = "The newest first.", body = [OwnMatch])))]
pub(super) async fn own_matches(
    State(site): Shared,
    Member(user): Member,
    Query(page): Query<Page>,
) -> Result<Json<Vec<OwnMatch>>> {
    let is_over = page.over.unwrap_or_default();
    Ok(Json(
        site.store
            .matches_of(user.id, is_over, page.before, if is_over { limits::PAGE } else { RUNNING })
            .await?,
    ))
}

/// Gives the account the seats that its user took as a guest.
#[utoipa::path(post, path = "/api/me/matches", security(("account" = [])), request_body = Claims, responses((status = 200, description = "The ids of the matches in which it has gained a seat.", body = [String])))]
pub(super) async fn claim_matches(
    State(site): Shared,
    visitor: Visitor,
    Member(user): Member,
    Body(claims): Body<Claims>,
) -> Result<Json<Vec<String>>> {
    site.throttle.sign_ins.spend(visitor.client())?;
    if claims.seats.len() > limits::CLAIMS {
        return Err(Failure::too_large(format!("One request may claim {} seats at most.", limits::CLAIMS)));
    }
    let (account, mut gained) = (Account::of(&site, Some(user), None).await?, Vec::new());
    for (HeldSeat { id, token }, account) in claims.seats.into_iter().zip(account.iter().cycle()) {
        match site.errand(&id, Errand::Claim(TokenHash::of(&token), account.clone())).await {
            Ok(true) => gained.push(id),
            Err(failure) if failure.will_pass() => return Err(failure),
            _ => {}
        }
    }
    Ok(Json(gained))
}
