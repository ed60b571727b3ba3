//! Games that are being made on the site: starting one, remixing one, and publishing one.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use clix_server::source::MAINS;
use clix_server::{Body, Caller, Failure, Result, Site, Visitor};
use clix_store::{Files, Project, User};

use super::archive::Download;
use super::catalogue;
use super::designers::OwnGame;
use super::publishing::{Publication, Published, full_name};
use crate::access::{Member, done, quota};
use crate::{Extras, Shared, texts};

requests! {
    pub struct NewProject {
        pub name: String,
        /// The name of a game to begin with a copy of. Without it, the IDE offers its templates and wizards.
        pub remix: Option<String>,
    }
}

answers! {
    pub struct ProjectPage {
        pub project: Project,
        /// The account's game of the same name.
        pub game: Option<OwnGame>,
    }
}

pub(super) async fn own_project(site: &Site, user: &User, id: i64) -> Result<Project> {
    site.store.project(user.id, id).await?.ok_or_else(|| Failure::missing("You have no such project."))
}

/// Makes a project, whose IDE is then at `/studio/{id}/edit`.
#[utoipa::path(post, path = "/api/projects", security(("account" = [])), request_body = NewProject, responses((status = 201, description = "The project.", body = Project)))]
pub(super) async fn create_project(
    State(site): Shared,
    visitor: Visitor,
    Member(user): Member,
    caller: Caller,
    Body(wanted): Body<NewProject>,
) -> Result<(StatusCode, Json<Project>)> {
    site.throttle.uploads.spend(visitor.client())?;
    let (name, mut files, mut origin) = (texts::game_name(&wanted.name)?, Files::new(), None);
    if let Some(remix) = wanted.remix {
        let game = site.game_for(&caller, &remix).await?;
        let package = catalogue::package(&site, &game, &caller).await?;
        let ending = package.main.to_lowercase();
        let main =
            MAINS.into_iter().find(|main| ending.ends_with(&main[main.len() - 4..])).unwrap_or(MAINS[0]);
        let is_same = game.name == full_name(&user, &name) && package.main == main;
        files = if is_same { package.files } else { package.renamed(&name, main).files };
        origin = Some(game.key).filter(|_| game.name != full_name(&user, &name));
    }
    let project =
        site.store.create_project(user.id, &name, origin, &files, quota(&site, user.id).await?).await?;
    Ok((StatusCode::CREATED, Json(project)))
}

/// Describes a project.
#[utoipa::path(get, path = "/api/projects/{id}", security(("designer" = [])), responses((status = 200, description = "The project.", body = ProjectPage)))]
pub(super) async fn project(
    State(site): Shared,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<Json<ProjectPage>> {
    let project = own_project(&site, &user, id).await?;
    Ok(Json(ProjectPage {
        game: site.store.game_named(&full_name(&user, &project.name)).await?.map(OwnGame::from),
        project,
    }))
}

/// Deletes a project. What has been published from it stays.
#[utoipa::path(delete, path = "/api/projects/{id}", security(("designer" = [])), responses((status = 204, description = "It is gone.")))]
pub(super) async fn drop_project(
    State(site): Shared,
    Extension(hub): Extras,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    let answer = done(site.store.drop_project(user.id, id).await?, "project")?;
    hub.studios.close(|studio| studio.project == id).await;
    Ok(answer)
}

/// Gives a project's files, as a folder that `clix edit` opens.
#[utoipa::path(get, path = "/api/projects/{id}/files.zip", security(("designer" = [])), responses((status = 200, description = "A zip file.")))]
pub(super) async fn download_project(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Member(user): Member,
    Path(id): Path<i64>,
) -> Result<Response> {
    site.throttle.uploads.spend(visitor.client())?;
    let Project { name, .. } = own_project(&site, &user, id).await?;
    Download::new()?.with(&hub, &format!("{name}/"), site.store.project_files(id).await?).await?.named(&name)
}

/// Publishes a project's saved files as a version of a game.
#[utoipa::path(post, path = "/api/projects/{id}/versions", security(("designer" = [])), request_body = Publication, responses((status = 201, description = "It is published.", body = Published)))]
pub(super) async fn publish_project(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Member(user): Member,
    Path(id): Path<i64>,
    Body(wanted): Body<Publication>,
) -> Result<(StatusCode, Json<Published>)> {
    site.throttle.uploads.spend(visitor.client())?;
    let (project, files) = (own_project(&site, &user, id).await?, site.store.project_files(id).await?);
    hub.publish(&site, (&user, &visitor), wanted, project.remix_of, || Ok(files)).await
}
