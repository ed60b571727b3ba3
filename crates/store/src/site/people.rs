//! What users are to each other: buddies, blocked or muted; and invitations.

use clix_limits::site::RELATIONS;

use super::handles::FACE;
use crate::sql::{shown, sql, word};
use crate::{DAY, Face, Result, Store, require};

/// A user whose page has been heard from this lately is online.
pub const ONLINE: i64 = 50_000;
pub(super) const INVITATION_LASTS: i64 = 7 * DAY;

word! {
    pub enum Relation {
        /// Two who have each asked are buddies.
        Buddy,
        Block,
        Mute,
    }
}

shown! {
    /// Someone whom a user has marked, or who has asked to be their buddy.
    pub struct Acquaintance {
        pub name: String,
        #[sea_orm(nested)]
        pub handle: Face,
        /// The user has asked them.
        pub is_asked: bool,
        /// They have asked the user.
        pub is_asking: bool,
        pub is_blocked: bool,
        pub is_muted: bool,
        /// Only buddies are told.
        pub is_online: bool,
    }

    pub struct Invitation {
        pub id: i64,
        pub from: String,
        /// Of the game.
        pub title: String,
        pub match_id: String,
    }
}

impl Store {
    pub async fn acquaintances(&self, user: i64) -> Result<Vec<Acquaintance>> {
        sql!(
            "SELECT name, look, color, is_square, asked > 0 AS is_asked, asking > 0 AS is_asking, blocked > 0 AS is_blocked,
               muted > 0 AS is_muted, asked > 0 AND asking > 0 AND seen_at > $2 AS is_online
             FROM (SELECT CASE WHEN user_id = $1 THEN other_id ELSE user_id END AS other,
                     COUNT(*) FILTER (WHERE user_id = $1 AND kind = 'buddy') AS asked, COUNT(*) FILTER (WHERE user_id <> $1) AS asking,
                     COUNT(*) FILTER (WHERE kind = 'block') AS blocked, COUNT(*) FILTER (WHERE kind = 'mute') AS muted
                   FROM relations WHERE user_id = $1 OR other_id = $1 AND kind = 'buddy' GROUP BY 1) AS marks
             JOIN users ON users.id = other {FACE}
             ORDER BY asked + blocked + muted = 0, is_online DESC, folded LIMIT 2 * {RELATIONS}",
            user, self.now() - ONLINE
        ).all(&self.reading).await
    }

    /// Those whom a user has blocked, and those who have blocked them.
    pub async fn estranged(&self, user: i64) -> Result<Vec<i64>> {
        sql!("SELECT user_id + other_id - $1 FROM relations WHERE kind = 'block' AND (user_id = $1 OR other_id = $1)", user)
            .values(&self.reading).await
    }

    pub async fn buddies(&self, user: i64) -> Result<Vec<i64>> {
        sql!(
            "SELECT other_id FROM relations WHERE user_id = $1 AND kind = 'buddy'
             INTERSECT SELECT user_id FROM relations WHERE other_id = $1 AND kind = 'buddy'",
            user
        )
        .values(&self.reading)
        .await
    }

    /// Ending a friendship ends it for both, and so does a block.
    pub async fn relate(&self, user: i64, other: i64, kind: Relation, holds: bool) -> Result<()> {
        const BETWEEN: &str = "(user_id = $1 AND other_id = $2 OR user_id = $2 AND other_id = $1)";
        require(user != other, || "That is you.".into())?;
        let transaction = self.begin_for(user).await?;
        if matches!((kind, holds), (Relation::Buddy, false) | (Relation::Block, true)) {
            sql!("DELETE FROM relations WHERE kind = 'buddy' AND {BETWEEN}", user, other)
                .run(&transaction)
                .await?;
            sql!(
                "DELETE FROM invitations WHERE to_id = $1 AND from_id = $2 OR to_id = $2 AND from_id = $1",
                user,
                other
            )
            .run(&transaction)
            .await?;
        }
        sql!("DELETE FROM relations WHERE user_id = $1 AND other_id = $2 AND kind = $3", user, other, kind)
            .run(&transaction)
            .await?;
        if holds {
            let blocks =
                sql!("SELECT COUNT(*) FROM relations WHERE kind = 'block' AND {BETWEEN}", user, other);
            require(kind != Relation::Buddy || blocks.number(&transaction).await? == 0, || {
                "You cannot be that player's buddy.".into()
            })?;
            let count =
                sql!("SELECT COUNT(*) FROM relations WHERE user_id = $1", user).number(&transaction).await?;
            require(count < RELATIONS, || {
                format!("You can have {RELATIONS} buddies, blocks and mutes at most.")
            })?;
            sql!("INSERT INTO relations VALUES ($1, $2, $3)", user, other, kind).run(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// False if there is no such match, or it is over.
    pub async fn invite(&self, from: i64, to: i64, match_id: &str) -> Result<bool> {
        sql!(
            "INSERT INTO invitations (from_id, to_id, match_key, created_at) SELECT $1, $2, key, $4 FROM matches
             WHERE id = $3 AND phase <> 'finished' ON CONFLICT (to_id, match_key) DO UPDATE SET created_at = $4",
            from, to, match_id, self.now()
        ).run(&self.writing).await
    }

    /// Those to matches that go on, and that the user is not in yet.
    pub async fn invitations(&self, user: i64) -> Result<Vec<Invitation>> {
        sql!(
            r#"SELECT invitations.id, users.name AS "from", title, matches.id AS match_id FROM invitations
             JOIN users ON users.id = from_id JOIN matches ON matches.key = match_key JOIN games ON games.key = game_key
             WHERE to_id = $1 AND phase <> 'finished'
               AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.match_key = matches.key AND user_id = $1)
             ORDER BY invitations.id DESC LIMIT 50"#,
            user
        ).all(&self.reading).await
    }

    pub async fn drop_invitation(&self, user: i64, id: i64) -> Result<bool> {
        sql!("DELETE FROM invitations WHERE to_id = $1 AND id = $2", user, id).run(&self.writing).await
    }

    pub async fn count_online(&self) -> Result<i64> {
        sql!("SELECT COUNT(*) FROM users WHERE seen_at > $1", self.now() - ONLINE).number(&self.reading).await
    }
}
