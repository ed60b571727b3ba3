//! A user's balances and their statement.

use super::ledger::{Purse, PurseKind, Reason, funds, with_books};
use crate::sql::{shown, sql};
use crate::{Result, Store};

shown! {
    /// A game in which a user has credits, or to whose fees they have agreed.
    pub struct GameBalance {
        pub key: i64,
        /// Null if the game has been deleted.
        pub game: Option<String>,
        pub title: String,
        pub balance: i64,
        pub arrears: i64,
        pub is_agreed: bool,
        pub renews_at: Option<i64>,
    }

    pub struct Balances {
        pub site: i64,
        pub earnings: i64,
        /// What had been spent of a purchase when it was refunded. The next credits go to that.
        pub unpaid: i64,
    }

    pub struct Entry {
        /// Give it as `before` for those that are older.
        pub id: i64,
        pub created_at: i64,
        pub reason: Reason,
        pub note: String,
        pub purse: PurseKind,
        /// The title of the game, for a balance in one.
        pub game: Option<String>,
        pub amount: i64,
        /// Of that purse, afterwards.
        pub balance: i64,
    }
}

/// One of a user's own.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pocket {
    Site,
    Earnings,
    /// By its key.
    Game(i64),
}

impl Pocket {
    fn of(self, user: i64) -> Purse {
        match self {
            Self::Site => Purse::wallet(user, 0),
            Self::Earnings => PurseKind::Earnings.of(user),
            Self::Game(game) => Purse::wallet(user, game),
        }
    }
}

impl Store {
    pub async fn balances(&self, user: i64) -> Result<Balances> {
        let of = |kind: PurseKind| kind.of(user).balance((&self.reading).into());
        Ok(Balances {
            site: of(PurseKind::Wallet).await?,
            earnings: of(PurseKind::Earnings).await?,
            unpaid: -of(PurseKind::Unpaid).await?,
        })
    }

    /// What a user can spend in a game, or with 0 on the site.
    pub async fn funds(&self, user: i64, game: i64) -> Result<i64> {
        funds((&self.reading).into(), user, game).await
    }

    pub async fn game_balances(&self, user: i64) -> Result<Vec<GameBalance>> {
        sql!(
            "SELECT key, CASE WHEN name NOT LIKE '#%' THEN name END AS game, title, COALESCE(balance, 0) AS balance,
               COALESCE(arrears, 0) AS arrears, COALESCE(NOT is_cancelled, FALSE) AS is_agreed, renews_at
             FROM games LEFT JOIN purses ON purses.user_id = $1 AND kind = 'wallet' AND part = key
               LEFT JOIN agreements ON agreements.user_id = $1 AND game_key = key
             WHERE key IN (SELECT part FROM purses WHERE user_id = $1 AND kind = 'wallet' AND balance > 0
                           UNION SELECT game_key FROM agreements WHERE user_id = $1 AND NOT is_cancelled)
             ORDER BY title, key",
            user
        ).all(&self.reading).await
    }

    /// The newest first.
    pub async fn statement(&self, user: i64, before: Option<i64>, most: i64) -> Result<Vec<Entry>> {
        sql!(
            "SELECT entries.id, transfers.created_at, reason, note, kind AS purse, title AS game, amount, balance FROM entries
             JOIN transfers ON transfers.id = transfer_id LEFT JOIN games ON games.key = part
             WHERE user_id = $1 AND entries.id < $2 ORDER BY entries.id DESC LIMIT $3",
            user, before.unwrap_or(i64::MAX), most
        ).all(&self.reading).await
    }

    /// Each of these takes an id, under which it happens only once.
    pub async fn grant(&self, id: &str, user: i64, amount: i64, note: &str) -> Result<()> {
        with_books!(self, |books| {
            let legs = books.arriving(user, amount, PurseKind::Grants.shared()).await?;
            books.post(&format!("grant:{user}:{id}"), Reason::Grant, note, legs).await?;
        })
    }

    pub async fn move_credits(
        &self,
        id: &str,
        user: i64,
        [from, to]: [Pocket; 2],
        amount: i64,
    ) -> Result<()> {
        crate::require(to != Pocket::Earnings, || "Only a game can add to your earnings.".into())?;
        with_books!(self, |books| {
            if let Pocket::Game(game) = to {
                crate::GameRecord::of(books.on, game).await?;
            }
            let legs = vec![(from.of(user), -amount), (to.of(user), amount)];
            books.post(&format!("move:{user}:{id}"), Reason::Move, "Between your balances", legs).await?;
        })
    }
}
