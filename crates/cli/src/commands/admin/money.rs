//! The tasks of a site that has money.

use std::io::{self, Write};

use clix_site::money::sheets;
use clix_site::money::treasury::Grant;
use clix_store::{Month, PurseKind, Share, Store};

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Gives a user credits
    Grant {
        name: String,
        credits: i64,
        /// For their statement
        #[arg(long)]
        note: Option<String>,
        /// Under one id, it happens only once
        #[arg(long)]
        id: Option<String>,
    },
    /// Pays a month's pool to designers, unless that has been done, and lists who got what
    Payout {
        /// As 2030-01 [default: each that has ended and is unpaid]
        month: Option<Month>,
    },
    /// Prints the withdrawals that wait, as CSV
    Withdrawals,
    /// Marks withdrawals as paid
    Paid {
        #[arg(required = true)]
        ids: Vec<i64>,
    },
    /// Gives a withdrawal back to its designer's earnings
    Refuse { id: i64 },
}

pub async fn perform(store: &Store, task: Task) -> Result {
    let mut out = io::stdout();
    store.economy().await?;
    match task {
        Task::Grant { name, credits: amount, note, id } => {
            Grant { id: id.unwrap_or_else(clix_server::secret), amount, note }
                .apply(store, super::user(store, &name).await?.id)
                .await?
        }
        Task::Payout { month } => {
            let months = if let Some(month) = month { vec![month] } else { store.unpaid_months().await? };
            if months.is_empty() {
                eprintln!("No month is waiting to be paid out. Name one to see who got what.");
            }
            for month in months {
                for Share { designer, purse, amount } in store.pay_out(month).await? {
                    let other = if purse == PurseKind::Pool { "(carried over)" } else { "(the operator)" };
                    writeln!(out, "{month}\t{}\t{amount}", designer.as_deref().unwrap_or(other))?;
                }
            }
        }
        Task::Withdrawals => out.write_all(&sheets::withdrawals(store, None).await?)?,
        Task::Paid { ids } => {
            for id in ids {
                store.close_withdrawal(id, true).await?;
            }
        }
        Task::Refuse { id } => drop(store.close_withdrawal(id, false).await?),
    }
    Ok(())
}
