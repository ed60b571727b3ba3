//! Lists of matches and of their players: a user's own, the lobby, and leaderboards.

use std::collections::BTreeMap;

use clix_engine::limits::RECORD_KEYS;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

use super::handles::FACE;
use crate::sql::{shown, sql};
use crate::tables::unquote;
use crate::{Face, Result, Standing, Store, Vacancy};

/// Other players whom a list names, and matches that the lobby looks at.
const NAMED: usize = 4;
const VACANCIES: i64 = 200;

/// A match in which a user has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, TS, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OwnMatch {
    /// Give it as `before` for the matches that are older.
    pub number: i64,
    pub id: String,
    pub game: String,
    pub title: String,
    /// The user's.
    pub seats: Vec<String>,
    /// The first few.
    pub others: Vec<String>,
    pub is_my_turn: bool,
    /// The players, or else the seats, that the match waits for.
    pub waiting_for: Vec<String>,
    /// Seats that nobody has yet.
    pub free: u32,
    pub result: Option<String>,
    /// Null for a draw, and before the end.
    pub has_won: Option<bool>,
    pub rating_change: Option<i64>,
    pub played_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS, ToSchema)]
pub struct OpenMatch {
    pub id: String,
    pub game: String,
    pub title: String,
    pub free: u32,
    pub here: u32,
    /// Of the first few who are there.
    pub names: Vec<String>,
    #[serde(skip)]
    pub users: Vec<i64>,
}

shown! {
    pub struct Leader {
        pub name: String,
        #[sea_orm(nested)]
        pub handle: Face,
        /// 0 until their first rated match.
        pub rating: i64,
        pub played: i64,
        pub wins: i64,
    }

    pub struct Rating {
        pub game: String,
        pub title: String,
        pub rating: i64,
        pub played: i64,
        pub wins: i64,
    }
}

impl Store {
    /// The newest first.
    pub async fn matches_of(
        &self,
        user: i64,
        is_over: bool,
        before: Option<i64>,
        most: i64,
    ) -> Result<Vec<OwnMatch>> {
        const OWN: &str =
            "SELECT DISTINCT match_key FROM seats WHERE user_id = $1 AND is_over = $2 AND match_key < $3
            ORDER BY match_key DESC LIMIT $4";
        let before = before.unwrap_or(i64::MAX);
        let matches: Vec<(i64, String, String, String, Option<String>, i64)> = sql!(
            "SELECT matches.key, id, name, title, standing, written_at FROM matches JOIN games ON games.key = game_key
             WHERE matches.key IN ({OWN}) ORDER BY matches.key DESC",
            user, is_over, before, most
        ).values(&self.reading).await?;
        type Seat = (i64, String, Option<String>, Option<i64>, Option<String>, Option<i64>);
        let seats: Vec<Seat> = sql!(
            "SELECT match_key, name, player, user_id, bot, rating_change FROM seats
             WHERE match_key IN ({OWN}) AND (token_hash IS NOT NULL OR bot IS NOT NULL) ORDER BY match_key, name",
            user, is_over, before, most
        ).values(&self.reading).await?;
        let by_match =
            BTreeMap::from_iter(seats.chunk_by(|a, b| a.0 == b.0).map(|seats| (seats[0].0, seats)));
        let called = |(_, seat, player, _, bot, _): &Seat| {
            unquote(player.clone())
                .ok()
                .flatten()
                .unwrap_or_else(|| bot.as_ref().map_or(seat.clone(), |_| "a bot".into()))
        };
        let entry = |(number, id, game, title, standing, played_at): (_, _, _, _, Option<String>, _)| {
            let Standing { waiting, result, free } =
                standing.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
            let all = by_match.get(&number).copied().unwrap_or_default();
            let (own, others): (Vec<&Seat>, Vec<&Seat>) = all.iter().partition(|seat| seat.3 == Some(user));
            let seats = Vec::from_iter(own.iter().map(|seat| seat.1.clone()));
            let winners = result.as_ref().map(|result| &result.winners).filter(|winners| !winners.is_empty());
            Ok(OwnMatch {
                others: others.into_iter().take(NAMED).map(called).collect(),
                is_my_turn: own.iter().any(|seat| seat.4.is_none() && waiting.contains(&seat.1)),
                waiting_for: waiting
                    .iter()
                    .map(|name| all.iter().find(|seat| seat.1 == *name).map_or(name.clone(), called))
                    .collect(),
                has_won: winners.map(|winners| seats.iter().any(|seat| winners.contains(seat))),
                result: result.map(|result| result.message),
                rating_change: own.iter().find_map(|seat| seat.5),
                number,
                id,
                game,
                title,
                seats,
                free,
                played_at,
            })
        };
        matches.into_iter().map(entry).collect()
    }

    /// Those that have waited longest come first. With no game, they are of all that the catalogue has.
    pub async fn lobby(&self, game: Option<i64>) -> Result<Vec<OpenMatch>> {
        // The inner query keeps to the few matches that have a vacancy, however many others the game has.
        let rows: Vec<(String, String, String, String)> = sql!(
            "WITH vacant AS MATERIALIZED (SELECT key, id, game_key, vacancy FROM matches WHERE vacant_until > $2)
             SELECT id, name, title, vacancy FROM vacant JOIN games ON games.key = game_key
             WHERE COALESCE(game_key = $1, is_listed) ORDER BY vacant.key LIMIT {VACANCIES}",
            game, self.now()
        ).values(&self.reading).await?;
        let entry = |(id, game, title, vacancy): (_, _, _, String)| {
            let Vacancy { free, here, names, users } = serde_json::from_str(&vacancy)?;
            Ok(OpenMatch { id, game, title, free, here, names, users })
        };
        rows.into_iter().map(entry).collect()
    }

    pub async fn leaders(&self, game: i64, most: i64) -> Result<Vec<Leader>> {
        sql!(
            "SELECT name, look, color, is_square, rating, played, wins FROM ratings JOIN users ON users.id = ratings.user_id {FACE}
             WHERE game_key = $1 AND ban IS NULL ORDER BY rating DESC, wins DESC, ratings.user_id LIMIT $2",
            game, most
        ).all(&self.reading).await
    }

    /// In the catalogue's games, or else in all.
    pub async fn ratings_of(&self, user: i64, only_listed: bool) -> Result<Vec<Rating>> {
        sql!(
            "SELECT name AS game, title, rating, played, wins FROM ratings JOIN games ON key = game_key
             WHERE user_id = $1 AND (is_listed OR NOT $2) ORDER BY played DESC",
            user,
            only_listed
        )
        .all(&self.reading)
        .await
    }

    /// A user's record in a game, with each value as JSON.
    pub async fn record(&self, user: i64, game: i64) -> Result<BTreeMap<String, String>> {
        let rows: Vec<(String, String)> = sql!(
            "SELECT key, value FROM user_records WHERE user_id = $1 AND game_key = $2 ORDER BY updated_at DESC LIMIT {RECORD_KEYS}",
            user, game
        ).values(&self.reading).await?;
        rows.into_iter().map(|(key, value)| Ok((serde_json::from_str(&key)?, value))).collect()
    }
}
