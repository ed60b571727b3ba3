//! The steps that bring a database of any earlier release up to date. A released step never changes.

mod m0001_matches;
mod m0002_worlds;

use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend};
use sea_orm_migration::{MigrationTrait, MigratorTrait};

use crate::{Result, connect};

struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(m0001_matches::Migration), Box::new(m0002_worlds::Migration)]
    }
}

/// All or nothing, and one server at a time, since several may start together.
pub async fn run(database: &DatabaseConnection) -> Result<()> {
    let transaction = connect::begin_writing(database).await?;
    if database.get_database_backend() == DbBackend::Postgres {
        transaction
            .execute_unprepared("SELECT pg_advisory_xact_lock(hashtext('clixmaker migrations'))")
            .await?;
    }
    Migrator::up(&transaction, None).await?;
    Ok(transaction.commit().await?)
}
