//! Proves that the books balance. Each check is one statement, so it holds while servers write.

use super::PurseKind;
use crate::sql::{Sql, sql};
use crate::{Result, Store};

/// Each gives a sentence for every row that is wrong.
const CHECKS: [&str; 6] = [
    "SELECT 'The entries of transfer ' || transfer_id || ' add up to ' || SUM(amount) FROM entries GROUP BY transfer_id HAVING SUM(amount) <> 0",
    "SELECT 'Entry ' || id || ' leaves a balance of ' || total || ', and says ' || balance
     FROM (SELECT id, kind, balance, SUM(amount) OVER (PARTITION BY kind, user_id, part ORDER BY id) AS total FROM entries) AS running
     WHERE total <> balance OR total < 0 AND kind NOT IN ('bank', 'grants', 'unpaid')",
    "SELECT 'The ' || kind || ' purse ' || user_id || '/' || part || ' differs from its entries by ' || SUM(amount)
     FROM (SELECT kind, user_id, part, -amount AS amount FROM entries UNION ALL SELECT kind, user_id, part, balance FROM purses) AS both_sides
     GROUP BY kind, user_id, part HAVING SUM(amount) <> 0",
    "SELECT 'What is held for user ' || user_id || ' differs from their withdrawals by ' || SUM(amount)
     FROM (SELECT user_id, -amount AS amount FROM withdrawals WHERE state = 'requested'
           UNION ALL SELECT user_id, balance FROM purses WHERE kind = 'held') AS both_sides
     GROUP BY user_id HAVING SUM(amount) <> 0",
    "SELECT 'The bank differs from the purchases, refunds and withdrawals by ' || total
     FROM (SELECT SUM(amount) AS total FROM (SELECT amount - refunded AS amount FROM purchases WHERE payment IS NOT NULL
           UNION ALL SELECT -amount FROM withdrawals WHERE state = 'paid' UNION ALL SELECT balance FROM purses WHERE kind = 'bank') AS sides) AS whole
     WHERE total <> 0",
    "SELECT 'Trade ' || id || ' is ' || state || ', and the ledger disagrees' FROM trades
     WHERE (state = 'paid') <> EXISTS (SELECT 1 FROM transfers WHERE key = 'trade:' || trades.id)",
];
const REPORTED: usize = 20;

impl Store {
    /// What is wrong with the books, which should be nothing.
    pub async fn audit_books(&self) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        for check in CHECKS {
            faults.extend(
                Sql(format!("{check} LIMIT {REPORTED}"), Vec::new()).values::<String>(&self.reading).await?,
            );
        }
        Ok(faults)
    }

    /// What all the purses of each kind hold. These add up to 0.
    pub async fn totals(&self) -> Result<Vec<(PurseKind, i64)>> {
        let mut totals: Vec<_> = sql!("SELECT kind, CAST(SUM(balance) AS BIGINT) FROM purses GROUP BY kind")
            .values(&self.reading)
            .await?;
        totals.sort_unstable();
        Ok(totals)
    }
}
