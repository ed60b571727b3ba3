//! The schema, migrations and queries, the same on SQLite and PostgreSQL.
//!
//! A match's truth is its game version, its setup and its log of inputs, which in a world may follow a save.
//! Whoever runs a match first
//! claims it, and every write is conditional on that claim still being the latest.

mod clock;
mod connect;
mod copying;
mod matches;
mod migrations;
mod money;
mod nodes;
mod notices;
mod outcomes;
mod records;
mod site;
mod sql;
mod tables;
mod versions;
mod writer;

use std::fmt;

use sea_orm::{DatabaseConnection, DatabaseTransaction, DbErr, RuntimeErr};

pub use clock::{Clock, DAY, HOUR, MINUTE};
pub use connect::Location;
pub use money::*;
pub use notices::Notice;
pub use records::*;
pub use site::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The match has been claimed again since, so nothing was written.
    Fenced,
    /// What is stored rules the write out. It is a sentence for whoever asked.
    Refused(String),
    /// The database has no room, so nothing was written.
    Full,
    /// The database failed. A write may or may not have happened.
    Database(String),
}

pub type Result<T> = std::result::Result<T, Error>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Refused(otherwise())) }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fenced => f.write_str("another server has taken the match over"),
            Self::Full => f.write_str("its disk is full"),
            Self::Refused(cause) | Self::Database(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

/// SQLite's `FULL` and `IOERR_SHMSIZE`, and PostgreSQL's `disk_full`.
const NO_ROOM: [&str; 3] = ["13", "4874", "53100"];

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        if let DbErr::Exec(RuntimeErr::SqlxError(cause)) | DbErr::Query(RuntimeErr::SqlxError(cause)) = &error
            && cause
                .as_database_error()
                .and_then(|own| own.code())
                .is_some_and(|code| NO_ROOM.contains(&&*code))
        {
            return Self::Full;
        }
        Self::Database(error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Database(format!("a stored value cannot be read: {error}"))
    }
}

/// A handle on the database. Clones share its connections and its writer.
#[derive(Clone)]
pub struct Store {
    reading: DatabaseConnection,
    /// One connection, so that SQLite's writes never contend and its page cache stays warm.
    writing: DatabaseConnection,
    /// Another, so that a lease never waits behind other work.
    leasing: DatabaseConnection,
    writer: writer::Writer,
    pub clock: Clock,
}

impl Store {
    /// Connects, creating or upgrading the schema as needed.
    pub async fn open(location: &Location) -> Result<Self> {
        let writing = connect::for_writing(location).await?;
        migrations::run(&writing).await?;
        let (reading, leasing) =
            (connect::pool(location, connect::READERS).await?, connect::pool(location, 1).await?);
        let clock = Clock::default();
        Ok(Self {
            reading,
            leasing,
            writer: writer::Writer::start(writing.clone(), clock.clone()),
            writing,
            clock,
        })
    }

    pub fn now(&self) -> i64 {
        self.clock.now()
    }

    async fn begin(&self) -> Result<DatabaseTransaction> {
        connect::begin_writing(&self.writing).await
    }

    /// Whether writes come faster than they can be made.
    pub fn is_behind(&self) -> bool {
        self.writer.is_behind()
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(self.reading.ping().await?)
    }

    /// Waits for the write under way, and leaves a SQLite database whole in its one file.
    pub async fn close(&self) -> Result<()> {
        self.leasing.close_by_ref().await?;
        self.reading.close_by_ref().await?;
        Ok(self.writing.close_by_ref().await?)
    }
}
