//! The double-entry ledger. A transfer's entries add up to nothing, and one whose key is known is not made again.

use std::collections::BTreeMap;

use sea_orm::DatabaseTransaction;

use crate::sql::{On, sql, word};
use crate::{Error, Result, require};

word! {
    #[derive(PartialOrd, Ord)]
    pub enum PurseKind {
        /// A user's, for the site or for one game.
        Wallet,
        /// What a designer may withdraw.
        Earnings,
        /// What they have asked to withdraw.
        Held,
        Operator,
        /// What members paid in one month.
        Pool,
        /// These three stand for the world outside, and go below 0: real money, gifts, and what a user had spent when it
        /// was refunded.
        Bank,
        Grants,
        Unpaid,
    }
}

word! {
    pub enum Reason {
        Purchase,
        Refund,
        Grant,
        /// Between one user's balances.
        Move,
        Trade,
        Fee,
        Premium,
        Payout,
        Withdrawal,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Purse {
    pub kind: PurseKind,
    pub user: i64,
    pub part: i64,
}

impl PurseKind {
    pub(super) fn of(self, user: i64) -> Purse {
        Purse { kind: self, user, part: 0 }
    }

    pub(super) fn shared(self) -> Purse {
        self.of(0)
    }
}

impl Purse {
    /// Game 0 is the site.
    pub fn wallet(user: i64, game: i64) -> Self {
        Self { kind: PurseKind::Wallet, user, part: game }
    }

    /// Where a game's takings go.
    pub fn till(designer: Option<i64>) -> Self {
        designer.map_or(PurseKind::Operator.shared(), |user| PurseKind::Earnings.of(user))
    }

    pub async fn balance(self, on: On<'_>) -> Result<i64> {
        sql!(
            "SELECT balance FROM purses WHERE kind = $1 AND user_id = $2 AND part = $3",
            self.kind,
            self.user,
            self.part
        )
        .number(on)
        .await
    }
}

pub type Legs = Vec<(Purse, i64)>;

/// What a user can spend in a game.
pub async fn funds(on: On<'_>, user: i64, game: i64) -> Result<i64> {
    sql!("SELECT CAST(SUM(balance) AS BIGINT) FROM purses WHERE user_id = $1 AND kind = 'wallet' AND part IN (0, $2)", user, game)
        .number(on).await
}

pub async fn is_posted(on: On<'_>, key: &str) -> Result<bool> {
    Ok(sql!("SELECT id FROM transfers WHERE key = $1", key).number(on).await? > 0)
}

/// A transaction in which no other changes the ledger.
#[derive(Clone, Copy)]
pub struct Books<'a> {
    pub(super) on: On<'a>,
    pub(super) now: i64,
}

impl<'a> Books<'a> {
    pub async fn open(transaction: &'a DatabaseTransaction, now: i64) -> Result<Self> {
        sql!("UPDATE books SET operator_share = operator_share").run(transaction).await?;
        Ok(Self { on: transaction.into(), now })
    }

    /// False if that key has been posted before. After an error, the transaction must be dropped.
    pub(super) async fn post(self, key: &str, reason: Reason, note: &str, legs: Legs) -> Result<bool> {
        let mut net = BTreeMap::<Purse, i64>::new();
        legs.into_iter().for_each(|(purse, amount)| *net.entry(purse).or_default() += amount);
        if net.values().sum::<i64>() != 0 {
            return Err(Error::Database(format!("the transfer {key} does not balance")));
        }
        let made = sql!(
            "INSERT INTO transfers (key, reason, note, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING id",
            key,
            reason,
            note,
            self.now
        );
        let Some(transfer) = made.value::<i64>(self.on).await? else { return Ok(false) };
        for (purse @ Purse { kind, user, part }, amount) in net.into_iter().filter(|(_, amount)| *amount != 0)
        {
            let before = purse.balance(self.on).await?;
            let after = before + amount;
            require(after >= 0 || kind >= PurseKind::Bank, || {
                format!("That takes {} credits, and there are only {before}.", -amount)
            })?;
            sql!("INSERT INTO purses VALUES ($1, $2, $3, $4) ON CONFLICT (user_id, kind, part) DO UPDATE SET balance = $4", kind, user, part, after)
                .run(self.on).await?;
            sql!(
                "INSERT INTO entries (transfer_id, kind, user_id, part, amount, balance) VALUES ($1, $2, $3, $4, $5, $6)",
                transfer, kind, user, part, amount, after
            ).run(self.on).await?;
        }
        Ok(true)
    }

    /// A payment in a game: from the user's balance there, and then from the site's.
    pub(super) async fn spending(self, user: i64, game: i64, amount: i64, to: Purse) -> Result<Legs> {
        let first = Purse::wallet(user, game).balance(self.on).await?.min(amount);
        Ok(vec![(Purse::wallet(user, game), -first), (Purse::wallet(user, 0), first - amount), (to, amount)])
    }

    /// Credits that come to a user, which first make good what a refund could not take.
    pub(super) async fn arriving(self, user: i64, amount: i64, from: Purse) -> Result<Legs> {
        let unpaid = PurseKind::Unpaid.of(user);
        let owed = (-unpaid.balance(self.on).await?).min(amount);
        Ok(vec![(from, -amount), (unpaid, owed), (Purse::wallet(user, 0), amount - owed)])
    }
}

/// Runs a block with the books open, and commits unless it fails.
macro_rules! with_books {
    ($store:expr, |$books:ident| $body:expr) => {{
        let transaction = $store.begin().await?;
        let $books = $crate::money::Books::open(&transaction, $store.now()).await?;
        let outcome = $body;
        transaction.commit().await?;
        Ok(outcome)
    }};
}
pub(super) use with_books;
