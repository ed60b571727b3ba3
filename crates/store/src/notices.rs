//! Changes that every running server must hear of, whichever program made them.

use sea_orm::DatabaseTransaction;
use serde::{Deserialize, Serialize};

use crate::sql::sql;
use crate::{MINUTE, Result, Store};

/// Ids may be committed out of order, so a server looks at all that are this recent.
const KEPT: i64 = 10 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    /// A user's seats have lost their tokens.
    SignedOut(i64),
    Deleted(i64),
    /// A moderator has removed a game.
    Removed(i64),
    /// The games' host names may have changed.
    Hosts,
}

impl Store {
    /// Commits a transaction together with the notice of it.
    pub(crate) async fn commit_with(&self, transaction: DatabaseTransaction, notice: Notice) -> Result<()> {
        sql!("DELETE FROM notices WHERE created_at < $1", self.now() - KEPT).run(&transaction).await?;
        sql!(
            "INSERT INTO notices (notice, created_at) VALUES ($1, $2)",
            serde_json::to_string(&notice)?,
            self.now()
        )
        .run(&transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// The recent ones, by id.
    pub async fn notices(&self) -> Result<Vec<(i64, Notice)>> {
        let rows =
            sql!("SELECT id, notice FROM notices WHERE created_at >= $1 ORDER BY id", self.now() - KEPT);
        let rows: Vec<(i64, String)> = rows.values(&self.reading).await?;
        rows.into_iter().map(|(id, json)| Ok((id, serde_json::from_str(&json)?))).collect()
    }
}
