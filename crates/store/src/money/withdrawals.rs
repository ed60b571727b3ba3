//! Earnings that designers ask to have as money, which the operator pays outside the site.

use super::ledger::{PurseKind, Reason, with_books};
use crate::sql::{shown, sql, word};
use crate::{Error, Result, Store, require};

word! {
    pub enum WithdrawalState {
        Requested,
        Paid,
        Refused,
    }
}

shown! {
    pub struct Withdrawal {
        pub id: i64,
        pub user: String,
        pub amount: i64,
        /// Where to send it.
        pub details: String,
        pub state: WithdrawalState,
        pub created_at: i64,
    }
}

impl Store {
    pub async fn request_withdrawal(&self, id: &str, user: i64, amount: i64, details: &str) -> Result<()> {
        with_books!(self, |books| {
            let owed = -PurseKind::Unpaid.of(user).balance(books.on).await?;
            require(owed == 0, || {
                format!("First make good the {owed} credits that were spent and then refunded.")
            })?;
            let legs = vec![(PurseKind::Earnings.of(user), -amount), (PurseKind::Held.of(user), amount)];
            if books
                .post(&format!("withdrawal:{user}:{id}"), Reason::Withdrawal, "Withdrawal requested", legs)
                .await?
            {
                sql!(
                    "INSERT INTO withdrawals (user_id, amount, details, state, created_at) VALUES ($1, $2, $3, 'requested', $4)",
                    user, amount, details, books.now
                ).run(books.on).await?;
            }
        })
    }

    /// All of one user's, or else all that wait.
    pub async fn withdrawals(&self, user: Option<i64>) -> Result<Vec<Withdrawal>> {
        sql!(
            r#"SELECT withdrawals.id, name AS "user", amount, details, state, withdrawals.created_at FROM withdrawals
             JOIN users ON users.id = user_id WHERE COALESCE(user_id = $1, state = 'requested') ORDER BY withdrawals.id"#,
            user
        ).all(&self.reading).await
    }

    /// Gives its user. Saying the same again changes nothing.
    pub async fn close_withdrawal(&self, id: i64, is_paid: bool) -> Result<i64> {
        let (state, note) = if is_paid {
            (WithdrawalState::Paid, "Withdrawal paid")
        } else {
            (WithdrawalState::Refused, "Withdrawal refused")
        };
        with_books!(self, |books| {
            let found = sql!(
                "UPDATE withdrawals SET state = $2 WHERE id = $1 AND state IN ('requested', $2) RETURNING user_id, amount",
                id,
                state
            );
            let (user, amount): (i64, i64) = found
                .value(books.on)
                .await?
                .ok_or_else(|| Error::Refused(format!("No withdrawal {id} is waiting.")))?;
            let to = if is_paid { PurseKind::Bank.shared() } else { PurseKind::Earnings.of(user) };
            books
                .post(
                    &format!("withdrawn:{id}"),
                    Reason::Withdrawal,
                    note,
                    vec![(PurseKind::Held.of(user), -amount), (to, amount)],
                )
                .await?;
            user
        })
    }
}
