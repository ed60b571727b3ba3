//! The site's queries. Lists are given in the shape that its routes answer with.

mod accounts;
mod catalogue;
mod handles;
mod listings;
mod messages;
mod moderation;
mod people;
mod personal;
mod places;
mod projects;
mod publishing;
mod statistics;

pub use accounts::*;
pub use catalogue::*;
pub use handles::*;
pub use listings::*;
pub use messages::*;
pub use moderation::*;
pub use people::*;
pub use personal::*;
pub use places::*;
pub use projects::*;
pub use publishing::*;
use sea_orm::DatabaseTransaction;
pub use statistics::*;

use crate::sql::sql;
use crate::{Result, Store, require};

/// What one user may keep on the site.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Quota {
    pub handles: i64,
    pub projects: i64,
    pub project_bytes: i64,
    pub games: i64,
    /// Of all the versions of all their games.
    pub published_bytes: i64,
}

impl Quota {
    pub fn times(self, factor: i64) -> Self {
        let [handles, projects, project_bytes, games, published_bytes] =
            [self.handles, self.projects, self.project_bytes, self.games, self.published_bytes]
                .map(|most| most * factor);
        Self { handles, projects, project_bytes, games, published_bytes }
    }
}

impl Store {
    /// A transaction that no other for the same user overlaps, so that what it counts stays true.
    pub(crate) async fn begin_for(&self, user: i64) -> Result<DatabaseTransaction> {
        let transaction = self.begin().await?;
        let lock = sql!("UPDATE users SET seen_at = seen_at WHERE id = $1 AND NOT is_deleted", user);
        require(lock.run(&transaction).await?, || "That account has been deleted.".into())?;
        Ok(transaction)
    }

    /// How much of their quota a user has used.
    pub async fn usage(&self, user: i64) -> Result<Quota> {
        usage((&self.reading).into(), user).await
    }
}

async fn usage(on: crate::sql::On<'_>, user: i64) -> Result<Quota> {
    let row = sql!(
        "SELECT (SELECT COUNT(*) FROM handles WHERE user_id = $1),
           (SELECT COUNT(*) FROM projects WHERE owner_id = $1),
           (SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM projects JOIN project_files ON project_id = id WHERE owner_id = $1),
           (SELECT COUNT(*) FROM games WHERE owner_id = $1 AND name NOT LIKE '#%'),
           (SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM games JOIN releases ON game_key = key WHERE owner_id = $1)",
        user
    );
    let (handles, projects, project_bytes, games, published_bytes) = row.value(on).await?.unwrap_or_default();
    Ok(Quota { handles, projects, project_bytes, games, published_bytes })
}
