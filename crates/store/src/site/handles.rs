//! Players' handles, and the pictures of those that are painted.

use sea_orm::DatabaseTransaction;

use crate::sql::{shown, sql};
use crate::{Quota, Result, Store, require};

/// A painting that no handle has any more is kept among a user's latest so many, for the matches that still show it.
const SPARE_PAINTINGS: i64 = 50;

shown! {
    /// How a handle looks.
    #[derive(Default, serde::Deserialize)]
    pub struct Face {
        /// A sprite's name, or the path of a painting among any game's pictures.
        pub look: String,
        pub color: String,
        pub is_square: bool,
    }

    pub struct HandleEntry {
        pub id: i64,
        #[sea_orm(nested)]
        pub face: Face,
    }
}

/// The user's chosen handle, as the columns of a [`Face`], in a query that has `users`.
pub(crate) const FACE: &str = "JOIN handles ON handles.id = users.handle_id";

/// Makes it the one in use.
pub(super) async fn add(on: &DatabaseTransaction, user: i64, face: &Face) -> Result<i64> {
    let id = sql!(
        "INSERT INTO handles (user_id, look, color, is_square) VALUES ($1, $2, $3, $4) RETURNING id",
        user,
        &face.look,
        &face.color,
        face.is_square
    )
    .number(on)
    .await?;
    sql!("UPDATE users SET handle_id = $2 WHERE id = $1", user, id).run(on).await.map(|_| id)
}

impl Store {
    pub async fn handles(&self, user: i64) -> Result<Vec<HandleEntry>> {
        sql!("SELECT * FROM handles WHERE user_id = $1 ORDER BY id", user).all(&self.reading).await
    }

    /// One of a user's handles, or else the one in use.
    pub async fn face(&self, user: i64, handle: Option<i64>) -> Result<Option<Face>> {
        sql!(
            "SELECT handles.* FROM handles JOIN users ON users.id = user_id WHERE user_id = $1 AND handles.id = COALESCE($2, handle_id)",
            user, handle
        ).one(&self.reading).await
    }

    /// Changes a handle or adds one, and gives its id. `None` if the user has no such handle.
    pub async fn save_handle(
        &self,
        user: i64,
        id: Option<i64>,
        face: &Face,
        png: Option<Vec<u8>>,
        quota: Quota,
    ) -> Result<Option<i64>> {
        let transaction = self.begin_for(user).await?;
        let saved = match id {
            Some(id) => sql!(
                "UPDATE handles SET look = $3, color = $4, is_square = $5 WHERE user_id = $1 AND id = $2 RETURNING id",
                user, id, &face.look, &face.color, face.is_square
            ).value(&transaction).await?,
            None => {
                let has_room = super::usage((&transaction).into(), user).await?.handles < quota.handles;
                require(has_room, || format!("You have {} handles, which is the most. Delete one first.", quota.handles))?;
                Some(add(&transaction, user, face).await?)
            }
        };
        if let Some(png) = png.filter(|_| saved.is_some()) {
            sql!("INSERT INTO paintings VALUES ($1, $2, $3, $4)", &face.look, user, png, self.now())
                .run(&transaction)
                .await?;
            sql!(
                "DELETE FROM paintings WHERE user_id = $1 AND look NOT IN (SELECT look FROM handles WHERE user_id = $1)
                 AND look NOT IN (SELECT look FROM paintings WHERE user_id = $1 ORDER BY created_at DESC LIMIT {SPARE_PAINTINGS})",
                user
            ).run(&transaction).await?;
        }
        transaction.commit().await?;
        Ok(saved)
    }

    pub async fn choose_handle(&self, user: i64, id: i64) -> Result<bool> {
        let transaction = self.begin_for(user).await?;
        let chosen = sql!(
            "UPDATE users SET handle_id = $2 WHERE id = $1 AND $2 IN (SELECT id FROM handles WHERE user_id = $1)",
            user,
            id
        );
        let is_chosen = chosen.run(&transaction).await?;
        transaction.commit().await?;
        Ok(is_chosen)
    }

    pub async fn drop_handle(&self, user: i64, id: i64) -> Result<bool> {
        let transaction = self.begin_for(user).await?;
        let was_there =
            sql!("DELETE FROM handles WHERE user_id = $1 AND id = $2", user, id).run(&transaction).await?;
        let other = sql!("SELECT MIN(id) FROM handles WHERE user_id = $1", user).number(&transaction).await?;
        require(other > 0, || "Every player has at least one handle.".into())?;
        sql!("UPDATE users SET handle_id = $3 WHERE id = $1 AND handle_id = $2", user, id, other)
            .run(&transaction)
            .await?;
        transaction.commit().await?;
        Ok(was_there)
    }

    /// A banned user's are not shown.
    pub async fn painting(&self, look: &str) -> Result<Option<Vec<u8>>> {
        sql!("SELECT png FROM paintings JOIN users ON id = user_id WHERE look = $1 AND ban IS NULL", look)
            .value(&self.reading)
            .await
    }
}
