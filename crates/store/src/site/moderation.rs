//! Reports, and what administrators do about them.

use super::catalogue::pattern;
use super::publishing::relist;
use crate::sql::{shown, sql};
use crate::{Notice, Result, Store, require};

const LISTED: i64 = 100;
/// Lines of chat that a report keeps.
const EVIDENCE: i64 = 20;

shown! {
    pub struct Report {
        pub id: i64,
        /// Null for a guest.
        pub reporter: Option<String>,
        pub user: Option<String>,
        pub game: Option<String>,
        pub reason: String,
        /// What the user had last said in the match that they were reported from, or else their last messages with the reporter.
        pub evidence: String,
        pub created_at: i64,
    }

    pub struct UserEntry {
        pub name: String,
        pub is_admin: bool,
        pub muted_until: i64,
        pub ban: Option<String>,
        pub created_at: i64,
    }

    /// A game that has been removed, or has asked for a host name.
    pub struct GameCase {
        pub name: String,
        pub removal: Option<String>,
        pub host: Option<String>,
        pub is_host_approved: bool,
    }
}

impl Store {
    pub async fn report(
        &self,
        reporter: Option<i64>,
        user: Option<i64>,
        game: Option<i64>,
        reason: &str,
        match_id: Option<&str>,
    ) -> Result<()> {
        let said: Vec<String> = sql!(
            "SELECT text FROM chat JOIN matches ON key = match_key WHERE id = $1 AND user_id = $2 ORDER BY number DESC LIMIT {EVIDENCE}",
            match_id.map(str::to_owned), user
        ).values(&self.reading).await?;
        let mut said = said
            .iter()
            .rev()
            .map(|json| serde_json::from_str(json))
            .collect::<serde_json::Result<Vec<String>>>()?;
        if let Some((reporter, user)) = reporter.zip(user).filter(|_| match_id.is_none()) {
            let lines = self.messages(reporter, Some(user)).await?.into_iter().take(EVIDENCE as usize);
            said.extend(lines.rev().map(|line| format!("{}: {}", line.from, line.text)));
        }
        sql!(
            "INSERT INTO reports (reporter_id, user_id, game_key, reason, evidence, created_at) VALUES ($1, $2, $3, $4, $5, $6)",
            reporter, user, game, reason, said.join("\n"), self.now()
        ).run(&self.writing).await.map(drop)
    }

    /// The open ones, oldest first; or else all that one user has made.
    pub async fn reports(&self, by: Option<i64>) -> Result<Vec<Report>> {
        sql!(
            r#"SELECT reports.id, reporters.name AS reporter, users.name AS "user", games.name AS game, reason, evidence, reports.created_at
             FROM reports LEFT JOIN users AS reporters ON reporters.id = reporter_id LEFT JOIN users ON users.id = user_id
             LEFT JOIN games ON key = game_key WHERE CASE WHEN $1 > 0 THEN reporter_id = $1 ELSE closed_at IS NULL END
             ORDER BY reports.id LIMIT $2"#,
            by.unwrap_or(0), by.map_or(LISTED, |_| i64::MAX)
        ).all(&self.reading).await
    }

    pub async fn close_report(&self, id: i64) -> Result<bool> {
        sql!("UPDATE reports SET closed_at = $2 WHERE id = $1", id, self.now()).run(&self.writing).await
    }

    /// The newest of those whose names have this in them.
    pub async fn find_users(&self, part: &str) -> Result<Vec<UserEntry>> {
        sql!("SELECT * FROM users WHERE NOT is_deleted AND folded LIKE $1 ESCAPE '!' ORDER BY id DESC LIMIT {LISTED}", pattern(part))
            .all(&self.reading).await
    }

    pub async fn mute(&self, user: i64, until: i64) -> Result<()> {
        sql!("UPDATE users SET muted_until = $2 WHERE id = $1", user, until)
            .run(&self.writing)
            .await
            .map(drop)
    }

    /// Signs them out and hides their games. With no reason, lifts the ban.
    pub async fn ban(&self, user: i64, reason: Option<&str>) -> Result<()> {
        let transaction = self.begin_for(user).await?;
        sql!("UPDATE users SET ban = $2 WHERE id = $1", user, reason.map(str::to_owned))
            .run(&transaction)
            .await?;
        if reason.is_some() {
            super::accounts::revoke(&transaction, user, true).await?;
        }
        relist(&transaction, None, Some(user)).await?;
        self.commit_with(transaction, reason.map_or(Notice::Hosts, |_| Notice::SignedOut(user))).await
    }

    /// With no reason, brings it back.
    pub async fn remove_game(&self, key: i64, reason: Option<&str>) -> Result<()> {
        let transaction = self.begin().await?;
        sql!("UPDATE games SET removal = $2 WHERE key = $1", key, reason.map(str::to_owned))
            .run(&transaction)
            .await?;
        relist(&transaction, Some(key), None).await?;
        self.commit_with(transaction, reason.map_or(Notice::Hosts, |_| Notice::Removed(key))).await
    }

    /// `host` is what the administrator saw, in case the designer has changed it since.
    pub async fn approve_host(&self, key: i64, host: &str, is_approved: bool) -> Result<()> {
        let transaction = self.begin().await?;
        let rivals =
            sql!("SELECT COUNT(*) FROM games WHERE is_host_approved AND host = $2 AND key <> $1", key, host);
        require(!is_approved || rivals.number(&transaction).await? == 0, || {
            format!("Another game has {host}.")
        })?;
        let changed = sql!(
            "UPDATE games SET is_host_approved = $3 WHERE key = $1 AND host = $2",
            key,
            host,
            is_approved
        );
        require(changed.run(&transaction).await?, || format!("That game has not asked for {host}."))?;
        self.commit_with(transaction, Notice::Hosts).await
    }

    pub async fn game_cases(&self) -> Result<Vec<GameCase>> {
        sql!(
            "SELECT name, removal, host, is_host_approved FROM games WHERE (removal IS NOT NULL OR host IS NOT NULL) AND name NOT LIKE '#%'
             ORDER BY is_host_approved, updated_at DESC LIMIT {LISTED}"
        ).all(&self.reading).await
    }
}
