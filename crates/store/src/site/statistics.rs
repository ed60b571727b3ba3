//! What a designer learns of a game: its sessions, its faults and its running worlds.

use crate::sql::{shown, sql};
use crate::{DAY, Result, Store};

/// The days whose sessions make a game's popularity, and that its designer is shown.
pub const RECENT_DAYS: i64 = 30;
const LISTED: i64 = 100;

shown! {
    pub struct DayOfPlay {
        /// Days since 1970, in UTC.
        pub day: i64,
        pub sessions: i64,
        /// Those of the sessions that were guests'.
        pub guests: i64,
        /// How many accounts played.
        pub users: i64,
    }

    pub struct FaultEntry {
        /// Null if that version has been deleted.
        pub release: Option<i64>,
        pub times: i64,
        pub last_at: i64,
        pub report: String,
    }

    /// A match that goes on in another version than new ones play. Its address is its players' secret.
    pub struct OlderMatch {
        pub number: i64,
        #[serde(skip)]
        pub id: String,
        pub release: Option<i64>,
        pub played_at: i64,
    }
}

/// The times that one line went wrong.
#[derive(Clone, Debug)]
pub struct FaultRecord {
    pub game: i64,
    pub version: String,
    pub line: i64,
    pub times: i64,
    pub report: String,
}

impl Store {
    pub async fn days_of_play(&self, game: i64) -> Result<Vec<DayOfPlay>> {
        sql!(
            "SELECT day, CAST(SUM(sessions) AS BIGINT) AS sessions, COUNT(NULLIF(user_id, 0)) AS users,
               CAST(SUM(CASE WHEN user_id = 0 THEN sessions ELSE 0 END) AS BIGINT) AS guests
             FROM plays WHERE game_key = $1 AND day > $2 GROUP BY day ORDER BY day",
            game,
            self.now() / DAY - RECENT_DAYS
        )
        .all(&self.reading)
        .await
    }

    /// Takes from each game's popularity the sessions that are recent no longer.
    pub async fn age_popularity(&self) -> Result<()> {
        let excess: Vec<(i64, i64)> = sql!(
            "SELECT key, popularity - (SELECT CAST(COALESCE(SUM(sessions), 0) AS BIGINT) FROM plays WHERE game_key = key AND day > $1)
             FROM games WHERE popularity > 0 ORDER BY key",
            self.now() / DAY - RECENT_DAYS
        ).values(&self.reading).await?;
        // A few at a time, so that no move waits long.
        for games in Vec::from_iter(excess.into_iter().filter(|(_, excess)| *excess != 0)).chunks(50) {
            let transaction = self.begin().await?;
            for &(key, _) in games {
                sql!(
                    "UPDATE games SET popularity = (SELECT COALESCE(SUM(sessions), 0) FROM plays WHERE game_key = $1 AND day > $2) WHERE key = $1",
                    key, self.now() / DAY - RECENT_DAYS
                ).run(&transaction).await?;
            }
            transaction.commit().await?;
        }
        Ok(())
    }

    pub async fn note_faults(&self, faults: Vec<FaultRecord>) -> Result<()> {
        let transaction = self.begin().await?;
        for FaultRecord { game, version, line, times, report } in faults {
            sql!(
                "INSERT INTO faults VALUES ($1, $2, $3, $4, $5, $6)
                 ON CONFLICT (game_key, version, line) DO UPDATE SET times = faults.times + $4, last_at = $5, report = $6",
                game, version, line, times, self.now(), report
            ).run(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn faults(&self, game: i64) -> Result<Vec<FaultEntry>> {
        sql!(
            "SELECT number AS release, times, last_at, report FROM faults
             LEFT JOIN releases ON releases.game_key = $1 AND releases.version = faults.version
             WHERE faults.game_key = $1 ORDER BY last_at DESC LIMIT {LISTED}",
            game
        )
        .all(&self.reading)
        .await
    }

    pub async fn clear_faults(&self, game: i64) -> Result<()> {
        sql!("DELETE FROM faults WHERE game_key = $1", game).run(&self.writing).await.map(drop)
    }

    /// Those that were played last, or just the one of that number.
    pub async fn older_matches(
        &self,
        game: i64,
        version: &str,
        number: Option<i64>,
    ) -> Result<Vec<OlderMatch>> {
        sql!(
            "SELECT key AS number, id, number AS release, written_at AS played_at FROM matches
             LEFT JOIN releases ON releases.game_key = $1 AND releases.version = matches.version
             WHERE matches.game_key = $1 AND phase <> 'finished' AND matches.version <> $2 AND key = COALESCE($3, key)
             ORDER BY written_at DESC LIMIT {LISTED}",
            game, version, number
        ).all(&self.reading).await
    }
}
