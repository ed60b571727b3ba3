//! What a match's commits write for the site: lists, records, sessions and ratings.

use std::collections::BTreeMap;

use clix_engine::Memo;
use sea_orm::DatabaseTransaction;

use crate::sql::sql;
use crate::tables::quote;
use crate::{DAY, Result, Standing, VACANCY_LASTS, Vacancy};

const FIRST_RATING: i64 = 1500;
/// The most that one match changes a rating by.
const STAKE: f64 = 32.0;

/// By game and user, in the one order in which all servers lock their rows.
pub type Sessions = BTreeMap<(i64, i64), i64>;

pub async fn count_sessions(on: &DatabaseTransaction, sessions: &Sessions, now: i64) -> Result<()> {
    for (&(game, user), &count) in sessions {
        sql!("UPDATE games SET popularity = popularity + $2 WHERE key = $1", game, count).run(on).await?;
        sql!(
            "INSERT INTO plays VALUES ($1, $2, $3, $4)
             ON CONFLICT (game_key, day, user_id) DO UPDATE SET sessions = plays.sessions + $4",
            game,
            now / DAY,
            user,
            count
        )
        .run(on)
        .await?;
    }
    Ok(())
}

pub async fn set_standing(on: &DatabaseTransaction, key: i64, standing: &Standing) -> Result<()> {
    sql!("UPDATE matches SET standing = $2 WHERE key = $1", key, serde_json::to_string(standing)?)
        .run(on)
        .await?;
    if standing.result.is_some() {
        sql!("UPDATE seats SET is_over = TRUE WHERE match_key = $1", key).run(on).await?;
    }
    Ok(())
}

pub async fn set_vacancy(
    on: &DatabaseTransaction,
    key: i64,
    vacancy: Option<&Vacancy>,
    now: i64,
) -> Result<()> {
    let (json, until) =
        (vacancy.map(serde_json::to_string).transpose()?, vacancy.map(|_| now + VACANCY_LASTS));
    sql!("UPDATE matches SET vacancy = $2, vacant_until = $3 WHERE key = $1", key, json, until)
        .run(on)
        .await
        .map(drop)
}

pub async fn keep_memo(
    on: &DatabaseTransaction,
    game: i64,
    Memo { user, key, json }: &Memo,
    now: i64,
) -> Result<()> {
    let statement =
        match json {
            Some(json) => sql!(
            "INSERT INTO user_records SELECT id, $2, $3, $4, $5 FROM users WHERE id = $1 AND NOT is_deleted
             ON CONFLICT (user_id, game_key, key) DO UPDATE SET value = $4, updated_at = $5",
            *user, game, quote(key), json, now
        ),
            None => sql!(
                "DELETE FROM user_records WHERE user_id = $1 AND game_key = $2 AND key = $3",
                *user,
                game,
                quote(key)
            ),
        };
    statement.run(on).await.map(drop)
}

/// Elo's change for one of several players, each with their rating and whether they won. It is the mean over the others.
fn change(all: &[(i64, bool)], index: usize) -> i64 {
    let (own, has_won) = all[index];
    // Against themselves, a player does just as expected.
    let surprises = all.iter().map(|&(other, other_has_won)| {
        let expected = 1.0 / (1.0 + 10_f64.powf((other - own) as f64 / 400.0));
        0.5 + (f64::from(has_won) - f64::from(other_has_won)) / 2.0 - expected
    });
    (STAKE * surprises.sum::<f64>() / (all.len() - 1) as f64).round() as i64
}

pub async fn score(on: &DatabaseTransaction, key: i64, game: i64, winners: &[String]) -> Result<()> {
    let mut seats: Vec<(String, i64, bool, i64)> = sql!(
        "SELECT seats.name, users.id, rated_user IS NOT NULL, COALESCE(rating, 0) FROM seats
         JOIN users ON users.id = COALESCE(rated_user, seats.user_id) AND NOT is_deleted
         LEFT JOIN ratings ON ratings.user_id = users.id AND game_key = $2
         WHERE match_key = $1 ORDER BY users.id",
        key,
        game
    )
    .values(on)
    .await?;
    // One who plays against themselves can neither win nor lose.
    seats = seats.chunk_by(|a, b| a.1 == b.1).filter(|own| own.len() == 1).flatten().cloned().collect();
    let players = Vec::from_iter(seats.iter().map(|(name, .., rating)| {
        (if *rating == 0 { FIRST_RATING } else { *rating }, winners.contains(name))
    }));
    // If all have won, they were playing together.
    let is_rated =
        seats.len() > 1 && seats.iter().all(|seat| seat.2) && players.iter().any(|(_, has_won)| !has_won);
    for (index, (name, user, _, before)) in seats.into_iter().enumerate() {
        let ((rating, has_won), change) = (players[index], is_rated.then(|| change(&players, index)));
        let after = change.map_or(before, |change| (rating + change).max(1));
        sql!(
            "INSERT INTO ratings VALUES ($1, $2, $3, 1, $4) ON CONFLICT (game_key, user_id)
             DO UPDATE SET rating = $3, played = ratings.played + 1, wins = ratings.wins + $4",
            game,
            user,
            after,
            i64::from(has_won)
        )
        .run(on)
        .await?;
        sql!("UPDATE seats SET rating_change = $3 WHERE match_key = $1 AND name = $2", key, name, change)
            .run(on)
            .await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::change;

    #[test]
    fn ratings_move_as_elo_says() {
        let changes = |all: &[(i64, bool)]| Vec::from_iter((0..all.len()).map(|index| change(all, index)));
        assert_eq!(changes(&[(1500, true), (1500, false)]), [16, -16]);
        assert_eq!(changes(&[(1900, true), (1500, false)]), [3, -3]);
        assert_eq!(changes(&[(1900, false), (1500, false)]), [-13, 13]);
        assert_eq!(changes(&[(1500, true), (1500, false), (1500, false)]), [16, -8, -8]);
    }
}
