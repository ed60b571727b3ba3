//! A user's own data: what an export has beyond the site's lists, and deleting it all.

use crate::sql::{shown, sql};
use crate::{Notice, Result, Store, require};

shown! {
    pub struct SaidLine {
        pub match_id: String,
        /// JSON.
        pub text: String,
        pub created_at: i64,
    }

    pub struct RecordEntry {
        pub game: String,
        /// Both are JSON.
        pub key: String,
        pub value: String,
    }

    pub struct SessionCount {
        pub game: String,
        pub day: i64,
        pub sessions: i64,
    }
}

impl Store {
    pub async fn said_by(&self, user: i64) -> Result<Vec<SaidLine>> {
        sql!(
            "SELECT id AS match_id, text, chat.created_at FROM chat JOIN matches ON key = match_key WHERE user_id = $1 ORDER BY chat.created_at",
            user
        ).all(&self.reading).await
    }

    pub async fn records_of(&self, user: i64) -> Result<Vec<RecordEntry>> {
        sql!("SELECT name AS game, user_records.key, value FROM user_records JOIN games ON games.key = game_key WHERE user_id = $1", user)
            .all(&self.reading).await
    }

    pub async fn sessions_of(&self, user: i64) -> Result<Vec<SessionCount>> {
        sql!("SELECT name AS game, day, sessions FROM plays JOIN games ON key = game_key WHERE user_id = $1 AND user_id > 0", user)
            .all(&self.reading).await
    }

    /// An empty row keeps the id, which counts of sessions and the ledger still have. Other players keep their matches.
    pub async fn delete_user(&self, user: i64) -> Result<()> {
        let transaction = self.begin_for(user).await?;
        let waiting =
            sql!("SELECT COUNT(*) FROM withdrawals WHERE user_id = $1 AND state = 'requested'", user);
        require(waiting.number(&transaction).await? == 0, || {
            "Wait until your withdrawal has been paid.".into()
        })?;
        super::accounts::revoke(&transaction, user, true).await?;
        for key in sql!("SELECT key FROM games WHERE owner_id = $1", user).values(&transaction).await? {
            super::publishing::erase(&transaction, key).await?;
        }
        for table in [
            "credentials",
            "identities",
            "handles",
            "paintings",
            "user_records",
            "ratings",
            "chat",
            "reports",
            "whereabouts",
            "favourites",
            "visits",
            "agreements",
            "memberships",
        ] {
            sql!("DELETE FROM {table} WHERE user_id = $1", user).run(&transaction).await?;
        }
        let rest = [
            sql!("DELETE FROM places WHERE owner_id = $1", user),
            sql!("DELETE FROM messages WHERE from_id = $1 OR to_id = $1", user),
            sql!("UPDATE withdrawals SET details = '' WHERE user_id = $1", user),
            sql!("DELETE FROM projects WHERE owner_id = $1", user),
            sql!("DELETE FROM relations WHERE user_id = $1 OR other_id = $1", user),
            sql!("DELETE FROM invitations WHERE from_id = $1 OR to_id = $1", user),
            sql!("UPDATE reports SET reporter_id = NULL WHERE reporter_id = $1", user),
            sql!("UPDATE seats SET user_id = NULL, sitter = NULL, player = NULL WHERE user_id = $1", user),
            sql!(
                "UPDATE users SET name = '', folded = '#' || id, password = NULL, is_admin = FALSE, handle_id = NULL, seen_at = 0,
                   is_deleted = TRUE WHERE id = $1",
                user
            ),
        ];
        for statement in rest {
            statement.run(&transaction).await?;
        }
        self.commit_with(transaction, Notice::Deleted(user)).await
    }
}
