//! Statements and withdrawals as CSV.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use clix_server::{Failure, Result};
use clix_store::Store;
use serde::Serialize;

/// Entries that are read at a time.
const BATCH: i64 = 5000;

/// A spreadsheet would run text that begins like a formula.
fn inert(text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn moment(time: i64) -> String {
    chrono::DateTime::from_timestamp_millis(time)
        .unwrap_or_default()
        .to_rfc3339_opts(chrono::SecondsFormat::Secs, true)
}

fn sheet(headings: &[&str], rows: impl Iterator<Item = impl Serialize>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(headings).map_err(Failure::unavailable)?;
    rows.into_iter().try_for_each(|row| writer.serialize(row)).map_err(Failure::unavailable)?;
    writer.into_inner().map_err(Failure::unavailable)
}

/// The oldest entry first.
pub async fn statement(store: &Store, user: i64) -> Result<Vec<u8>> {
    let mut all = store.statement(user, None, BATCH).await?;
    while let older @ [_, ..] =
        &store.statement(user, Some(all.last().map_or(0, |last| last.id)), BATCH).await?[..]
    {
        all.extend_from_slice(older);
    }
    let rows = all.into_iter().rev().map(|own| {
        (
            own.id,
            moment(own.created_at),
            own.reason,
            inert(own.note),
            own.purse,
            own.game.map(inert),
            own.amount,
            own.balance,
        )
    });
    sheet(&["entry", "time", "reason", "note", "purse", "game", "amount", "balance"], rows)
}

/// All of one user's, or else all that wait.
pub async fn withdrawals(store: &Store, user: Option<i64>) -> Result<Vec<u8>> {
    let (currency, all) = (store.economy().await?.currency, store.withdrawals(user).await?);
    let rows = all.into_iter().map(|own| {
        (own.id, moment(own.created_at), own.user, own.amount, &currency, inert(own.details), own.state)
    });
    sheet(&["id", "time", "user", "amount", "currency", "details", "state"], rows)
}

pub(super) fn download(name: &str, sheet: Vec<u8>) -> Response {
    let attachment = format!("attachment; filename=\"{name}.csv\"");
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, &attachment)], sheet)
        .into_response()
}
