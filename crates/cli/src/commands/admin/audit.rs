//! `clix admin audit`: balances the ledger, and plays every stored match again. It changes nothing.

use std::collections::HashMap;
use std::io::{self, Write};

use clix_engine::{Game, Match};
use clix_store::{MatchRecord, Phase, Store};

use crate::failure::Result;

/// Compiled versions that are kept at a time.
const KEPT: usize = 100;

fn replay(game: Game, record: MatchRecord) -> std::result::Result<(), String> {
    let (inputs, saved) = (
        Vec::from_iter(record.inputs.into_iter().map(|logged| logged.input)),
        record.save.map(|save| save.state),
    );
    let played =
        Match::replay(game, record.setup, saved.as_deref(), &inputs).map_err(|refusal| refusal.reason)?;
    match (played.result(), record.phase == Phase::Finished) {
        (None, true) => Err("It is stored as finished, and its log does not end it.".into()),
        _ => Ok(()),
    }
}

async fn audit_matches(store: &Store, faults: &mut Vec<String>) -> Result<u64> {
    let (mut games, mut last, mut count) = (HashMap::new(), 0, 0);
    while let Some((number, record)) = store.match_after(last).await? {
        if !games.contains_key(&record.version) {
            if games.len() >= KEPT {
                games.clear();
            }
            games.insert(
                record.version.clone(),
                store.version(&record.version).await?.and_then(|package| Game::compile(package).ok()),
            );
        }
        let game = games[&record.version]
            .clone()
            .ok_or_else(|| "Its game is missing, or does not compile.".to_owned());
        faults.extend(
            game.and_then(|game| replay(game, record))
                .err()
                .map(|why| format!("Match {number} cannot be replayed. {why}")),
        );
        (last, count) = (number, count + 1);
    }
    Ok(count)
}

pub async fn run(store: &Store, is_only_books: bool) -> Result {
    let (mut out, mut faults) = (io::stdout(), store.audit_books().await?);
    if store.economy().await.is_ok() {
        for (purse, total) in store.totals().await? {
            writeln!(out, "{}\t{total}", format!("{purse:?}").to_lowercase())?;
        }
        writeln!(out, "The books {}.", if faults.is_empty() { "balance" } else { "do not balance" })?;
    }
    if !is_only_books {
        let count = audit_matches(store, &mut faults).await?;
        writeln!(out, "Matches played again: {count}.")?;
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
