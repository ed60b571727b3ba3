//! What makes a server a destination: accounts, publishing, the IDE, and finding games and people.

/// Types that routes answer with.
macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Serialize, ts_rs::TS, utoipa::ToSchema)]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

/// Types that routes take.
macro_rules! requests {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Deserialize, ts_rs::TS, utoipa::ToSchema)]
        #[serde(rename_all = "camelCase")]
        #[ts(optional_fields)]
        $item
    )*};
}

mod access;
pub mod accounts;
pub mod games;
pub mod globe;
pub mod money;
mod outbound;
mod pages;
pub mod people;
mod texts;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::{Extension, Router};
use clix_ide::Templates;
use clix_server::{Desk, Site, Workers};
use tower_http::compression::CompressionLayer;
use utoipa_axum::router::OpenApiRouter;

pub use accounts::providers::Provider;
pub use globe::maps::Tiles;
pub use money::stripe::Stripe;

/// Between two clearings of what has expired.
const TIDYING: Duration = Duration::from_secs(3600);

type Shared = State<Arc<Site>>;
type Extras = Extension<Arc<Hub>>;
type Routes = OpenApiRouter<Arc<Site>>;

pub struct Options {
    pub providers: Vec<Provider>,
    pub templates: Arc<Templates>,
    /// Without it, credits come only from administrators.
    pub stripe: Option<Stripe>,
    pub tiles: Option<Tiles>,
}

/// What the site's routes share beyond the server's state.
struct Hub {
    options: Options,
    /// For hashing passwords, and for unpacking, compiling and packing games.
    hashers: Workers,
    builders: Workers,
    gazetteer: tokio::sync::OnceCell<globe::gazetteer::Gazetteer>,
    studios: games::studios::Studios,
    pairing: people::lobby::Pairing,
}

/// Gives a server's routes with the site's.
pub fn attach(options: Options, desk: &Desk, routes: Router) -> Router {
    let (site, cores) = (desk.site().clone(), std::thread::available_parallelism().map_or(1, usize::from));
    let (gazetteer, studios, pairing) = Default::default();
    let (hashers, builders) = (Workers::new("password", cores, 5), Workers::new("upload", cores, 10));
    let hub = Arc::new(Hub { options, hashers, builders, gazetteer, studios, pairing });
    // Only large answers that hold no secret are compressed.
    let compressed = games::catalogue::routes()
        .merge(pages::routes())
        .merge(globe::maps::routes())
        .layer(CompressionLayer::new());
    let all = compressed
        .merge(accounts::routes())
        .merge(games::routes())
        .merge(people::routes())
        .merge(globe::routes());
    let (own, described) = if site.has_money { all.merge(money::routes()) } else { all }.split_for_parts();
    _ = site.more_routes.set(described);
    tokio::spawn(keep_house(desk.clone(), hub.clone()));
    routes.merge(own.merge(games::studios::routes()).layer(Extension(hub)).with_state(site))
}

async fn keep_house(desk: Desk, hub: Arc<Hub>) {
    let site = desk.site();
    // A server that is stopping waits for the studios to close.
    let _open = site.stopping.subscribe();
    let tidying = async {
        loop {
            _ = site.store.forget_expired().await;
            _ = site.store.age_popularity().await;
            if let Some(days) = site.keep_abandoned
                && let Ok(count @ 1..) = site.store.prune(days).await
            {
                tracing::info!(count, "Abandoned matches have been deleted");
            }
            tokio::time::sleep(TIDYING).await;
        }
    };
    tokio::select! {
        () = desk.open() => {}
        () = tidying => {}
        () = people::news::keep_online(site) => {}
        () = money::keep_books(site), if site.has_money => {}
        () = hub.studios.close_idle() => {}
    }
    hub.studios.close(|_| true).await;
}
