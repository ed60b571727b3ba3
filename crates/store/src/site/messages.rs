//! What two users say to each other, outside any match.

use crate::sql::{shown, sql};
use crate::{DAY, Result, Store};

pub(super) const MESSAGE_LASTS: i64 = 30 * DAY;
const SHOWN: i64 = 100;

shown! {
    pub struct Message {
        pub id: i64,
        pub from: String,
        pub to: String,
        pub text: String,
        pub created_at: i64,
    }
}

impl Store {
    pub async fn send_message(&self, from: i64, to: i64, text: &str) -> Result<()> {
        sql!(
            "INSERT INTO messages (from_id, to_id, text, created_at) VALUES ($1, $2, $3, $4)",
            from,
            to,
            text,
            self.now()
        )
        .run(&self.writing)
        .await
        .map(drop)
    }

    /// The latest between a user and another, or else all of the user's. The newest comes first.
    pub async fn messages(&self, user: i64, other: Option<i64>) -> Result<Vec<Message>> {
        sql!(
            r#"SELECT messages.id, senders.name AS "from", readers.name AS "to", text, messages.created_at FROM messages
             JOIN users AS senders ON senders.id = from_id JOIN users AS readers ON readers.id = to_id
             WHERE to_id = $1 AND from_id = COALESCE($2, from_id) OR from_id = $1 AND to_id = COALESCE($2, to_id)
             ORDER BY messages.id DESC LIMIT $3"#,
            user, other, other.map_or(i64::MAX, |_| SHOWN)
        ).all(&self.reading).await
    }

    pub async fn mark_read(&self, user: i64, other: i64) -> Result<bool> {
        sql!(
            "UPDATE messages SET is_read = TRUE WHERE to_id = $1 AND from_id = $2 AND NOT is_read",
            user,
            other
        )
        .run(&self.writing)
        .await
    }

    /// The last unread message from each who has sent one, unless the user has muted or blocked them.
    pub async fn unread(&self, user: i64) -> Result<Vec<Message>> {
        sql!(
            r#"SELECT messages.id, name AS "from", '' AS "to", text, messages.created_at FROM messages JOIN users ON users.id = from_id
             WHERE messages.id IN (SELECT MAX(id) FROM messages WHERE to_id = $1 AND NOT is_read GROUP BY from_id)
               AND from_id NOT IN (SELECT other_id FROM relations WHERE user_id = $1 AND kind <> 'buddy')
             ORDER BY messages.id DESC LIMIT {SHOWN}"#,
            user
        ).all(&self.reading).await
    }
}
