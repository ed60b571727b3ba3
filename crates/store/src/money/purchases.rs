//! Credits that are bought, and refunded. Word of either may come twice, and in any order.

use super::ledger::{Books, Purse, PurseKind, Reason, with_books};
use crate::sql::{shown, sql};
use crate::{Result, Store};

const LISTED: i64 = 100;

shown! {
    pub struct Purchase {
        /// Stripe's id for it.
        pub payment: String,
        pub user: String,
        pub amount: i64,
        pub refunded: i64,
        pub created_at: i64,
    }
}

impl Books<'_> {
    /// Takes back what has been refunded of a payment, from all that its buyer has.
    async fn follow_refunds(self, payment: &str) -> Result<()> {
        let found = sql!(
            "SELECT user_id, refunded, CASE WHEN refunds.amount < purchases.amount THEN refunds.amount ELSE purchases.amount END
             FROM purchases JOIN refunds USING (payment) WHERE payment = $1 AND refunds.amount > refunded AND purchases.amount > refunded",
            payment
        );
        let Some((user, before, total)) = found.value::<(i64, i64, i64)>(self.on).await? else {
            return Ok(());
        };
        let purses = sql!(
            "SELECT kind, part, balance FROM purses WHERE user_id = $1 AND kind IN ('wallet', 'earnings') ORDER BY kind DESC, part",
            user
        );
        let mut left = total - before;
        let mut legs = vec![(PurseKind::Bank.shared(), left)];
        for (kind, part, balance) in purses.values::<(PurseKind, i64, i64)>(self.on).await? {
            legs.push((Purse { kind, user, part }, -left.min(balance)));
            left -= left.min(balance);
        }
        legs.push((PurseKind::Unpaid.of(user), -left));
        self.post(&format!("refund:{payment}:{total}"), Reason::Refund, "Refunded to your card", legs)
            .await?;
        sql!("UPDATE purchases SET refunded = $2 WHERE payment = $1", payment, total)
            .run(self.on)
            .await
            .map(drop)
    }
}

impl Store {
    pub async fn begin_purchase(&self, reference: &str, user: i64, amount: i64) -> Result<()> {
        sql!(
            "INSERT INTO purchases (reference, user_id, amount, created_at) VALUES ($1, $2, $3, $4)",
            reference,
            user,
            amount,
            self.now()
        )
        .run(&self.writing)
        .await
        .map(drop)
    }

    /// Gives the buyer, unless this site has no unpaid purchase of that reference and amount.
    pub async fn complete_purchase(
        &self,
        reference: &str,
        payment: &str,
        amount: i64,
    ) -> Result<Option<i64>> {
        with_books!(self, |books| {
            let user = sql!(
                "UPDATE purchases SET payment = $2 WHERE reference = $1 AND amount = $3 AND payment IS NULL RETURNING user_id",
                reference, payment, amount
            ).value(books.on).await?;
            if let Some(user) = user {
                let legs = books.arriving(user, amount, PurseKind::Bank.shared()).await?;
                books
                    .post(&format!("purchase:{reference}"), Reason::Purchase, "Credits bought", legs)
                    .await?;
                books.follow_refunds(payment).await?;
            }
            user
        })
    }

    /// `total` is all that has been refunded of it so far. Gives the buyer, if they are known yet.
    pub async fn note_refund(&self, payment: &str, total: i64) -> Result<Option<i64>> {
        with_books!(self, |books| {
            sql!("INSERT INTO refunds VALUES ($1, $2) ON CONFLICT (payment) DO UPDATE SET amount = $2 WHERE refunds.amount < $2", payment, total)
                .run(books.on).await?;
            books.follow_refunds(payment).await?;
            sql!("SELECT user_id FROM purchases WHERE payment = $1", payment).value(books.on).await?
        })
    }

    /// The latest, or just the one.
    pub async fn purchases(&self, payment: Option<&str>) -> Result<Vec<Purchase>> {
        sql!(
            r#"SELECT payment, name AS "user", amount, refunded, purchases.created_at FROM purchases JOIN users ON id = user_id
             WHERE payment = COALESCE($1, payment) ORDER BY purchases.created_at DESC LIMIT {LISTED}"#,
            payment.map(str::to_owned)
        ).all(&self.reading).await
    }
}
