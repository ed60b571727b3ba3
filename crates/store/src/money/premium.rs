//! Premium membership, and the monthly payout of what members paid to the designers whose games were played.

use clix_engine::Fee;

use super::calendar::{Month, Term};
use super::economy;
use super::ledger::{Books, Purse, PurseKind, Reason, funds, is_posted, with_books};
use crate::sql::{shown, sql};
use crate::{DAY, Result, Store, require};

shown! {
    pub struct Membership {
        pub paid_until: i64,
        pub renews: bool,
    }

    pub struct Share {
        /// Null for the operator's, and for what is carried over to the next month's pool.
        pub designer: Option<String>,
        pub purse: PurseKind,
        pub amount: i64,
    }
}

fn pool(month: Month) -> Purse {
    Purse { part: month.0, ..PurseKind::Pool.shared() }
}

/// Shares that add up to the whole: each is rounded down, and the largest remainders get one more.
fn apportion(whole: i64, weights: &[i64]) -> Vec<i64> {
    let total = i128::from(weights.iter().sum::<i64>());
    let exact = Vec::from_iter(weights.iter().map(|&weight| i128::from(whole) * i128::from(weight)));
    let mut shares = Vec::from_iter(exact.iter().map(|exact| (exact / total) as i64));
    let mut order = Vec::from_iter(0..shares.len());
    order.sort_by_key(|&index| -(exact[index] % total));
    order
        .into_iter()
        .take((whole - shares.iter().sum::<i64>()) as usize)
        .for_each(|index| shares[index] += 1);
    shares
}

impl Books<'_> {
    /// That of this month, unless a server whose clock is ahead has paid it out.
    async fn open_pool(self) -> Result<Purse> {
        let mut month = Month::of(self.now);
        while is_posted(self.on, &format!("payout:{month}")).await? {
            month = month.next();
        }
        Ok(pool(month))
    }

    async fn pay_for_month(self, user: i64, price: i64, last: Option<Term>) -> Result<()> {
        let term = Term::after(last, Fee::Monthly, self.now);
        let legs = vec![(Purse::wallet(user, 0), -price), (self.open_pool().await?, price)];
        self.post(
            &format!("premium:{user}:{}", term.key()),
            Reason::Premium,
            "A month of premium membership",
            legs,
        )
        .await?;
        sql!(
            "INSERT INTO memberships VALUES ($1, $2, $3, TRUE) ON CONFLICT (user_id) DO UPDATE SET price = $2, paid_until = $3, renews = TRUE",
            user, price, term.end()
        ).run(self.on).await?;
        term.write(self.on, user, 0).await
    }
}

impl Store {
    /// `None` unless it is paid for now.
    pub async fn membership(&self, user: i64) -> Result<Option<Membership>> {
        sql!("SELECT * FROM memberships WHERE user_id = $1 AND paid_until > $2", user, self.now())
            .one(&self.reading)
            .await
    }

    /// `price` is what the user was shown. For one who has paid already, this only has it renew again.
    pub async fn join_premium(&self, user: i64, price: i64) -> Result<()> {
        with_books!(self, |books| {
            require(economy(books.on).await?.premium_price == price, || {
                "The price has changed. Look at it again.".into()
            })?;
            let resumed = sql!(
                "UPDATE memberships SET renews = TRUE, price = $3 WHERE user_id = $1 AND paid_until > $2",
                user,
                books.now,
                price
            );
            if !resumed.run(books.on).await? {
                books.pay_for_month(user, price, None).await?;
            }
        })
    }

    pub async fn cancel_premium(&self, user: i64) -> Result<()> {
        with_books!(self, |books| {
            sql!("UPDATE memberships SET renews = FALSE WHERE user_id = $1", user).run(books.on).await?;
        })
    }

    pub(super) async fn renew_memberships(&self) -> Result<Vec<i64>> {
        let due = sql!("SELECT user_id FROM memberships WHERE renews AND paid_until <= $1", self.now())
            .values(&self.reading)
            .await?;
        for &user in &due {
            self.renew_membership(user).await?;
        }
        Ok(due)
    }

    /// It lapses if the user has too few credits, is banned, or agreed to a lower price.
    async fn renew_membership(&self, user: i64) -> Result<()> {
        with_books!(self, |books| {
            let price = economy(books.on).await?.premium_price;
            let is_willing = sql!(
                "UPDATE memberships SET renews = FALSE WHERE user_id = $1 AND renews AND paid_until <= $2
                 RETURNING price >= $3 AND (SELECT ban IS NULL FROM users WHERE id = $1)",
                user,
                books.now,
                price
            );
            if is_willing.value(books.on).await? == Some(true) && funds(books.on, user, 0).await? >= price {
                books.pay_for_month(user, price, Term::read(books.on, user, 0, Fee::Monthly).await?).await?;
            }
        })
    }

    /// Those that have ended, and whose pools have something in them.
    pub async fn unpaid_months(&self) -> Result<Vec<Month>> {
        let months = sql!(
            "SELECT part FROM purses WHERE user_id = 0 AND kind = 'pool' AND balance > 0 AND part < $1 ORDER BY part",
            Month::of(self.now()).0
        );
        Ok(months.values(&self.reading).await?.into_iter().map(Month).collect())
    }

    /// Gives who got what, whether that was now or before.
    pub async fn pay_out(&self, month: Month) -> Result<Vec<Share>> {
        require(month < Month::of(self.now()), || format!("{month} has not ended yet."))?;
        // Bots have no sessions, and guests are user 0.
        let sessions: Vec<(i64, i64)> = sql!(
            "SELECT owner_id, CAST(SUM(sessions) AS BIGINT) FROM plays JOIN games ON key = game_key JOIN users ON id = owner_id
             WHERE day >= $1 AND day < $2 AND user_id NOT IN (0, owner_id) AND NOT is_deleted AND ban IS NULL GROUP BY owner_id ORDER BY owner_id",
            month.start() / DAY, month.next().start() / DAY
        ).values(&self.reading).await?;
        let (key, (designers, weights)) =
            (format!("payout:{month}"), sessions.into_iter().unzip::<_, _, Vec<_>, Vec<_>>());
        with_books!(self, |books| {
            let whole = pool(month).balance(books.on).await?;
            let kept = whole * economy(books.on).await?.operator_share / 100;
            let mut legs = vec![(pool(month), -whole), (PurseKind::Operator.shared(), kept)];
            match designers.is_empty() {
                true => legs.push((books.open_pool().await?, whole - kept)),
                false => legs.extend(
                    designers
                        .into_iter()
                        .map(|user| PurseKind::Earnings.of(user))
                        .zip(apportion(whole - kept, &weights)),
                ),
            }
            books.post(&key, Reason::Payout, &format!("Share of the pool of {month}"), legs).await?;
            sql!(
                "SELECT name AS designer, kind AS purse, amount FROM entries LEFT JOIN users ON users.id = user_id
                 WHERE transfer_id = (SELECT id FROM transfers WHERE key = $1) AND amount > 0 ORDER BY entries.id",
                &key
            ).all(books.on).await?
        })
    }
}

#[cfg(test)]
mod tests {
    use super::apportion;

    #[test]
    fn shares_add_up_exactly() {
        assert_eq!(apportion(100, &[1, 1, 1]), [34, 33, 33]);
        assert_eq!(apportion(10, &[1, 2, 4]), [1, 3, 6]);
        assert_eq!(apportion(1, &[5, 6]), [0, 1]);
        assert_eq!(apportion(i64::MAX, &[1 << 40, 1 << 40]).iter().sum::<i64>(), i64::MAX);
    }
}
