//! Credits, each worth the currency's smallest unit. Only `ledger` changes a balance.

mod audit;
mod calendar;
mod fees;
mod ledger;
mod premium;
mod purchases;
mod trades;
mod wallets;
mod withdrawals;

pub use calendar::Month;
pub use fees::*;
pub(crate) use ledger::Books;
pub use ledger::{PurseKind, Reason};
pub use premium::*;
pub use purchases::*;
pub use trades::*;
pub use wallets::*;
pub use withdrawals::*;

use crate::sql::{On, sql};
use crate::{Result, Store, require};

/// What the operator has set.
#[derive(Clone, Debug, PartialEq, sea_orm::FromQueryResult)]
pub struct Economy {
    /// Its ISO 4217 code, in lower case.
    pub currency: String,
    /// Of each month's pool, in hundredths.
    pub operator_share: i64,
    /// For a month.
    pub premium_price: i64,
}

async fn economy(on: On<'_>) -> Result<Economy> {
    let off =
        || crate::Error::Refused("This site has never run with money. Start it with --money first.".into());
    sql!("SELECT * FROM books WHERE currency IS NOT NULL").one(on).await?.ok_or_else(off)
}

impl Store {
    pub async fn economy(&self) -> Result<Economy> {
        economy((&self.reading).into()).await
    }

    pub async fn set_economy(
        &self,
        Economy { currency, operator_share, premium_price }: &Economy,
    ) -> Result<()> {
        let changed = sql!(
            "UPDATE books SET currency = $1, operator_share = $2, premium_price = $3
             WHERE currency = $1 OR NOT EXISTS (SELECT 1 FROM transfers)",
            currency,
            *operator_share,
            *premium_price
        );
        require(changed.run(&self.writing).await?, || {
            format!("The site's books are in another currency than {currency}.")
        })
    }

    /// Takes each fee and membership that is due, and pays out each month that has ended. Gives the users to tell.
    pub async fn keep_books(&self) -> Result<Vec<i64>> {
        sql!("DELETE FROM trades WHERE expires_at < $1", self.now() - crate::DAY).run(&self.writing).await?;
        let users = [self.renew_fees().await?, self.renew_memberships().await?].concat();
        for month in self.unpaid_months().await? {
            self.pay_out(month).await?;
        }
        Ok(users)
    }
}
