//! Where the database is, and the settings that make a commit durable.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sea_orm::sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sea_orm::{
    ConnectOptions, Database, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, IsolationLevel,
    RuntimeErr, SqliteTransactionMode, TransactionOptions, TransactionTrait, sqlx,
};

use crate::{Error, Result};

pub const READERS: u32 = 4;
/// Milliseconds after which PostgreSQL ends a transaction that its server has gone silent in, and so frees its locks.
const SILENCE: &str = "4000";
/// How long to wait for a connection or a lock before reporting a failure.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub enum Location {
    /// A SQLite file, made if it is missing.
    File(PathBuf),
    /// A `postgres://` or `sqlite:` URL.
    Url(String),
}

pub async fn for_writing(location: &Location) -> Result<DatabaseConnection> {
    let mut options = options(location)?;
    options.max_connections(1).idle_timeout(None);
    let url = options.get_url().to_owned();
    Database::connect(options).await.map_err(|error| {
        Error::Database(match error {
            DbErr::Conn(RuntimeErr::SqlxError(cause)) if matches!(*cause, sqlx::Error::PoolTimedOut) => {
                "its server does not answer. Check that it is running, and the host and port in its URL."
                    .into()
            }
            // The URL may hold a password.
            error => error.to_string().replace(&url, "…"),
        })
    })
}

/// So many connections at most, each made when it is needed.
pub async fn pool(location: &Location, most: u32) -> Result<DatabaseConnection> {
    let mut options = options(location)?;
    options.max_connections(most).connect_lazy(true);
    Ok(Database::connect(options).await?)
}

/// To a SQLite file that must stay as it is.
pub async fn for_looking(file: &Path) -> Result<DatabaseConnection> {
    let (mut options, file) = (ConnectOptions::new("sqlite:file"), file.to_owned());
    options.sqlx_logging(false).map_sqlx_sqlite_opts(move |sqlite| sqlite.filename(&file).read_only(true));
    Ok(Database::connect(options).await?)
}

/// Takes SQLite's lock at once, since a transaction that asks for it later cannot wait for it.
pub async fn begin_writing(database: &DatabaseConnection) -> Result<DatabaseTransaction> {
    let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
    Ok(database
        .begin_with_options(TransactionOptions { sqlite_transaction_mode, ..Default::default() })
        .await?)
}

/// All that it reads is of one moment.
pub async fn begin_snapshot(database: &DatabaseConnection) -> Result<DatabaseTransaction> {
    // SQLite's always are.
    let level =
        (database.get_database_backend() == DbBackend::Postgres).then_some(IsolationLevel::RepeatableRead);
    Ok(database.begin_with_config(level, None).await?)
}

fn options(location: &Location) -> Result<ConnectOptions> {
    let (url, file) = match location {
        // A path goes round the URL, in which `?` and `%` would mean something.
        Location::File(path) => ("sqlite:file", Some(path.clone())),
        Location::Url(url) => (url.as_str(), None),
    };
    if !["postgres://", "postgresql://", "sqlite:"].iter().any(|scheme| url.starts_with(scheme)) {
        return Err(Error::Database("its URL must start with postgres:// or sqlite:".into()));
    }
    if url.starts_with("sqlite:") && (url.contains(":memory:") || url.contains("mode=memory")) {
        return Err(Error::Database("one in memory would keep nothing. Name a file.".into()));
    }
    let mut options = ConnectOptions::new(url);
    options.sqlx_logging(false).acquire_timeout(PATIENCE);
    options.test_before_acquire_if_idle_for(Duration::from_secs(1));
    options.map_sqlx_postgres_opts(|postgres| {
        postgres.options([("idle_in_transaction_session_timeout", SILENCE)])
    });
    options.map_sqlx_sqlite_opts(move |sqlite| {
        let sqlite = sqlite
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain fsync stops at the drive's cache.
            .pragma("fullfsync", "on")
            .busy_timeout(PATIENCE);
        match &file {
            Some(path) => sqlite.filename(path),
            None => sqlite,
        }
    });
    Ok(options)
}

#[cfg(test)]
mod tests {
    use sea_orm::{ConnectionTrait, Statement};

    use super::*;

    #[tokio::test]
    async fn sqlite_syncs_its_log_at_every_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("odd name?%41.db");
        let database = for_writing(&Location::File(path.clone())).await.unwrap();
        let query = "SELECT * FROM pragma_journal_mode, pragma_synchronous";
        let row = database.query_one_raw(Statement::from_string(DbBackend::Sqlite, query)).await.unwrap();
        assert_eq!(row.unwrap().try_get_many_by_index::<(String, i32)>().unwrap(), ("wal".into(), 2));
        assert!(path.exists());
    }
}
