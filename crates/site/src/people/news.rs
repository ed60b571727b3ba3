//! What every page knows of its visitor, and the socket that tells it when to look again.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use axum::{Extension, Json};
use clix_server::{Caller, Result, Site, Visitor};
use clix_store::{Acquaintance, Face, Invitation, ONLINE};
use tokio::time::{Instant, interval_at, sleep, timeout};

use crate::access::Member;
use crate::money::wallet::Funds;
use crate::{Extras, Shared};

/// Two of these fit within the time for which a user counts as online.
const BEAT: Duration = Duration::from_millis(ONLINE as u64 * 2 / 5);

answers! {
    pub struct Me {
        /// Null for a guest.
        pub account: Option<OwnAccount>,
        /// The ways to sign in besides a password.
        pub providers: Vec<ProviderEntry>,
        /// The name of the game whose own host name this is. Everyone is a guest there.
        pub home: Option<String>,
    }

    pub struct OwnAccount {
        pub name: String,
        pub handle: Face,
        pub is_admin: bool,
        pub people: Vec<Acquaintance>,
        pub invitations: Vec<Invitation>,
        /// The last unread message from each who has sent one.
        pub unread: Vec<clix_store::Message>,
        /// Only on a site with money.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub money: Option<Funds>,
    }

    pub struct ProviderEntry {
        pub id: String,
        pub label: String,
    }
}

pub(crate) async fn keep_online(site: &Site) {
    loop {
        sleep(BEAT).await;
        _ = site.store.note_online(&site.news.followers()).await;
    }
}

/// Says who the caller is.
#[utoipa::path(get, path = "/api/me", security((), ("account" = [])), responses((status = 200, description = "A guest is answered too.", body = Me)))]
pub(super) async fn me(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    caller: Caller,
) -> Result<Json<Me>> {
    let account = match caller.user {
        Some(user) => Some(OwnAccount {
            handle: site.store.face(user.id, None).await?.unwrap_or_default(),
            people: site.store.acquaintances(user.id).await?,
            invitations: site.store.invitations(user.id).await?,
            unread: site.store.unread(user.id).await?,
            money: if site.has_money { Some(Funds::of(&site, user.id).await?) } else { None },
            name: user.name,
            is_admin: user.is_admin,
        }),
        None => None,
    };
    let providers = hub
        .options
        .providers
        .iter()
        .map(|own| ProviderEntry { id: own.id.clone(), label: own.label.clone() });
    Ok(Json(Me { account, providers: providers.collect(), home: visitor.home }))
}

/// Opens a WebSocket that sends `news` whenever `/api/me` may have changed. While it is open, the account is online.
#[utoipa::path(get, path = "/api/me/socket", security(("account" = [])), responses((status = 101, description = "The socket is open.")))]
pub(super) async fn news_socket(
    State(site): Shared,
    visitor: Visitor,
    Member(user): Member,
    caller: Caller,
    upgrade: WebSocketUpgrade,
) -> Result<Response> {
    let open = site.throttle.open_socket(visitor.client())?;
    let away = site.store.now() - user.seen_at;
    if away > BEAT.as_millis() as i64 {
        site.store.note_online(&[user.id]).await?;
    }
    if away > ONLINE {
        site.store.buddies(user.id).await?.into_iter().for_each(|buddy| site.news.tell(buddy));
    }
    Ok(upgrade.read_buffer_size(256).max_message_size(256).on_upgrade(async move |socket| {
        converse(socket, &site, user.id, caller).await;
        drop(open);
        if site.has_money && !site.news.is_followed(user.id) {
            _ = crate::money::trades::abandon(&site, user.id).await;
        }
    }))
}

async fn converse(mut socket: WebSocket, site: &Arc<Site>, user: i64, caller: Caller) -> Option<()> {
    let (mut news, mut stopping) = (site.news.follow(user), site.stopping.subscribe());
    let (mut heart, mut heard) = (interval_at(Instant::now() + BEAT, BEAT), Instant::now());
    // Something may have happened since the page last looked.
    news.mark_changed();
    loop {
        let message = tokio::select! {
            _ = stopping.changed() => return None,
            changed = news.changed() => changed.ok().map(|()| Message::text("news"))?,
            _ = heart.tick() => (heard.elapsed() < 2 * BEAT).then(|| Message::Ping(Default::default()))?,
            frame = socket.recv() => {
                // A client has nothing to say.
                heard = matches!(frame?.ok()?, Message::Pong(_) | Message::Ping(_)).then(Instant::now)?;
                continue;
            }
        };
        timeout(BEAT, socket.send(message)).await.ok()?.ok()?;
        caller.still(site).await.ok()??;
    }
}
