//! The IDE on the site. Each open project has a server of its own within this one, with a copy of its files and a
//! throwaway database, so that its matches, its debugger and its mistakes touch nothing else.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::any;
use axum::{Extension, Router};
use clix_ide::{Home, Keeper, Studio, Workspace};
use clix_server::{Caller, Config, Desk, Failure, Reach, Result, Route, Site, limits, lock};
use clix_store::{Location, Project, Store};
use tempfile::TempDir;
use tokio::runtime::Handle;
use tower_service::Service;

use super::archive::lay_out;
use super::projects::own_project;
use crate::access::{Session, quota};
use crate::{Extras, Hub, Shared};

const SWEEP: Duration = Duration::from_secs(10);
/// An open page always has a request waiting, but for a moment between two.
const QUIET: Duration = Duration::from_secs(3);
const DATABASE: &str = "trials.db";

pub struct Open {
    pub project: i64,
    pub owner: i64,
    /// Of the lease under which this node opened it. Since that ended, another may have changed its files.
    term: Option<u64>,
    desk: Desk,
    routes: Router,
    asked: Mutex<Instant>,
    scratch: TempDir,
}

/// By project. Each request under way holds its studio too.
#[derive(Default)]
pub struct Studios {
    open: Mutex<HashMap<i64, Arc<Open>>>,
    opening: tokio::sync::Mutex<()>,
}

fn is_unused_for(studio: &Arc<Open>, time: Duration) -> bool {
    Arc::strong_count(studio) == 1 && lock(&studio.asked).elapsed() >= time
}

impl Studios {
    pub async fn close(&self, is_meant: impl Fn(&Arc<Open>) -> bool) {
        let closing = Vec::from_iter(lock(&self.open).extract_if(|_, studio| is_meant(studio)));
        futures_util::future::join_all(closing.iter().map(|(_, studio)| studio.desk.site().close())).await;
    }

    /// A page whose studio has closed opens it again, with all its files.
    pub async fn close_idle(&self) {
        loop {
            tokio::time::sleep(SWEEP).await;
            let is_bloated = |studio: &Open| {
                studio
                    .scratch
                    .path()
                    .join(DATABASE)
                    .metadata()
                    .is_ok_and(|file| file.len() > limits::STUDIO_SCRATCH)
            };
            self.close(|studio| is_unused_for(studio, limits::STUDIO_IDLE) || is_bloated(studio)).await;
        }
    }

    async fn make_room(&self, owner: i64) -> Result<()> {
        let count = |only: Option<i64>| {
            lock(&self.open).values().filter(|studio| only.is_none_or(|own| own == studio.owner)).count()
        };
        let bounds = [
            (
                Some(owner),
                limits::STUDIOS_OF_USER,
                "You have as many projects open as you can. Close one of their tabs.",
            ),
            (None, limits::STUDIOS, "The site has as many projects open as it can. Try again in a while."),
        ];
        for (only, most, refusal) in bounds {
            if count(only) >= most {
                self.close(|studio| {
                    only.is_none_or(|own| own == studio.owner) && is_unused_for(studio, QUIET)
                })
                .await;
            }
            (count(only) < most)
                .then_some(())
                .ok_or_else(|| Failure::new(StatusCode::TOO_MANY_REQUESTS, refusal))?;
        }
        Ok(())
    }
}

impl Hub {
    async fn studio(&self, site: &Arc<Site>, owner: i64, project: Project) -> Result<Arc<Open>> {
        let term = site.term();
        self.studios.close(|studio| studio.project == project.id && studio.term != term).await;
        let (id, find) = (project.id, || lock(&self.studios.open).get(&project.id).cloned());
        if let Some(open) = find() {
            return Ok(open);
        }
        let _alone = self.studios.opening.lock().await;
        if let Some(open) = find() {
            return Ok(open);
        }
        self.studios.make_room(owner).await?;
        let scratch =
            tempfile::Builder::new().prefix("clix-studio").tempdir().map_err(Failure::unavailable)?;
        let (folder, files) = (scratch.path().join(&project.name), site.store.project_files(id).await?);
        let workspace = tokio::task::spawn_blocking(move || {
            lay_out(&folder, &files).and_then(|()| Workspace::at(&folder).map_err(Failure::unavailable))
        });
        let (outer, runtime) = (site.clone(), Handle::current());
        let keeper: Keeper = Box::new(move |path, bytes| {
            runtime.block_on(async {
                Ok(outer.store.save_project_file(owner, id, path, bytes, quota(&outer, owner).await?).await?)
            })
        });
        let workspace = workspace.await??.kept_by(keeper);
        let reach = Reach { base: format!("/studio/{id}"), ..site.reach.clone() };
        let (assets, timing, behind_proxy) = (site.assets, site.timing, site.throttle.behind_proxy);
        let config = Config {
            games: Vec::new(),
            assets,
            reach,
            rate_limit: true,
            engine: site.engine.clone(),
            behind_proxy,
            has_money: false,
            operation: Default::default(),
            timing,
        };
        let (desk, routes) =
            Desk::nested(Store::open(&Location::File(scratch.path().join(DATABASE))).await?, config);
        let routes = Studio::attach(
            workspace,
            self.options.templates.clone(),
            Home::Site { project: project.name },
            desk.clone(),
            routes,
        );
        let open =
            Arc::new(Open { project: id, owner, term, desk, routes, asked: Instant::now().into(), scratch });
        lock(&self.studios.open).insert(id, open.clone());
        Ok(open)
    }
}

/// They are for the IDE's own page, and no part of the public interface.
pub fn routes() -> Router<Arc<Site>> {
    Router::new().route("/studio/{id}/{*path}", any(pass))
}

async fn pass(
    State(site): Shared,
    Extension(hub): Extras,
    Path((id, path)): Path<(i64, String)>,
    caller: Caller,
    request: Request,
) -> Result<Response> {
    if path == "edit" && caller.user.is_none() {
        return Ok(Redirect::to(&format!("/signin?next=/studio/{id}/edit")).into_response());
    }
    let Session { user, .. } = Session::of(caller)?;
    let project = own_project(&site, &user, id).await?;
    if path == "edit" {
        return clix_server::page(&site, request.headers(), clix_server::Framing::Own);
    }
    let name = format!("studio/{id}");
    let request = match site
        .route(&name, request, limits::GAME_BYTES, || async { site.own(&name).await.map(drop) })
        .await?
    {
        Route::Here(request) => request,
        Route::There(response) => return Ok(response),
    };
    let studio = hub.studio(&site, user.id, project).await?;
    if Arc::strong_count(&studio) > limits::STUDIO_REQUESTS + 1 {
        return Err(Failure::new(
            StatusCode::TOO_MANY_REQUESTS,
            "The editor is busy with your other requests. Wait a moment.",
        ));
    }
    let within = format!("/{}", request.uri().path().splitn(4, '/').nth(3).unwrap_or_default());
    let Ok(response) = studio.routes.clone().call(Desk::rerouted(request, &within)?).await;
    *lock(&studio.asked) = Instant::now();
    Ok(response)
}
