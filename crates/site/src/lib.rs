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

/// Between two clearings of what has expired.
const TIDYING: Duration = Duration::from_secs(3600);

type Shared = State<Arc<Site>>;
type Extras = Extension<Arc<Hub>>;
type Routes = OpenApiRouter<Arc<Site>>;

pub struct Options {
    pub providers: Vec<Provider>,
    pub templates: Arc<Templates>,
}

/// What the site's routes share beyond the server's state.
struct Hub {
    options: Options,
    /// For hashing passwords, and for unpacking, compiling and packing games.
    hashers: Workers,
    builders: Workers,
    news: people::news::News,
    studios: games::studios::Studios,
    pairing: people::lobby::Pairing,
}

/// Gives a server's routes with the site's.
pub fn attach(options: Options, desk: &Desk, routes: Router) -> Router {
    let (site, cores) = (desk.site().clone(), std::thread::available_parallelism().map_or(1, usize::from));
    let (news, studios, pairing) = Default::default();
    let (hashers, builders) = (Workers::new("password", cores, 5), Workers::new("upload", cores, 10));
    let hub = Arc::new(Hub { options, hashers, builders, news, studios, pairing });
    // Only large answers that hold no secret are compressed.
    let compressed = games::catalogue::routes().merge(pages::routes()).layer(CompressionLayer::new());
    let (own, described) =
        compressed.merge(accounts::routes()).merge(games::routes()).merge(people::routes()).split_for_parts();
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
            tokio::time::sleep(TIDYING).await;
        }
    };
    tokio::select! {
        () = desk.open() => {}
        () = tidying => {}
        () = hub.news.keep_online(&site.store) => {}
        () = hub.studios.close_idle() => {}
    }
    hub.studios.close(|_| true).await;
}
