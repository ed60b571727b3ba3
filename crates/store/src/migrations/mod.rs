//! The steps that bring a database of any earlier release up to date. A released step never changes.

mod m0001_matches;
mod m0002_worlds;
mod m0003_site;
mod m0004_money;
mod m0005_places;
mod m0006_nodes;

use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, DbErr};
use sea_orm_migration::{MigrationTrait, MigratorTrait, SchemaManager};

use crate::{Result, connect};

struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_matches::Migration),
            Box::new(m0002_worlds::Migration),
            Box::new(m0003_site::Migration),
            Box::new(m0004_money::Migration),
            Box::new(m0005_places::Migration),
            Box::new(m0006_nodes::Migration),
        ]
    }
}

/// Runs SQL that suits both databases, but for a column of the type `KEY`, which counts up, and for `BLOB`.
async fn script(manager: &SchemaManager<'_>, sql: &str) -> std::result::Result<(), DbErr> {
    let (key, blob) = match manager.get_database_backend() {
        DbBackend::Postgres => (" BIGSERIAL PRIMARY KEY,\n", " BYTEA"),
        _ => (" INTEGER PRIMARY KEY AUTOINCREMENT,\n", " BLOB"),
    };
    let lines = sql.lines().map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [column, "KEY,"] => format!("{column}{key}"),
        _ => line.replace(" BLOB", blob) + "\n",
    });
    manager.get_connection().execute_unprepared(&String::from_iter(lines)).await.map(drop)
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
