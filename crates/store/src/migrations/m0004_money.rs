//! The ledger, and all that writes to it.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

const NEVER: &str = "'the ledger is append-only'";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        super::script(manager, include_str!("m0004_money.sql")).await?;
        let (mut sql, action) = match manager.get_database_backend() {
            DbBackend::Postgres => (
                format!(
                    "CREATE FUNCTION never() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE {NEVER}; END $$;"
                ),
                "EXECUTE FUNCTION never()".to_owned(),
            ),
            _ => (String::new(), format!("BEGIN SELECT RAISE(ABORT, {NEVER}); END")),
        };
        for table in ["transfers", "entries"] {
            for change in ["update", "delete"] {
                sql += &format!(
                    "CREATE TRIGGER no_{change}_of_{table} BEFORE {change} ON {table} FOR EACH ROW {action};"
                );
            }
        }
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
