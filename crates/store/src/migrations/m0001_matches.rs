//! Game versions, and matches with their seats, inputs and chat.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let versions = Table::create()
            .table("versions")
            .col(text("hash").primary_key())
            .col(text("name"))
            .col(text("main"))
            .col(big_integer("created_at"))
            .take();
        let files = Table::create()
            .table("version_files")
            .col(text("version"))
            .col(text("path"))
            .col(blob("content"))
            .primary_key(Index::create().col("version").col("path"))
            .foreign_key(ForeignKey::create().from_col("version").to("versions", "hash"))
            .take();
        // The key counts up, so the rows of the matches now being played share a few pages.
        let matches = Table::create()
            .table("matches")
            .col(big_pk_auto("key"))
            .col(text_uniq("id"))
            .col(big_integer("epoch"))
            .col(text("version"))
            .col(big_integer("seed"))
            .col(big_integer_null("players"))
            .col(big_integer_null("turn_seconds"))
            .col(text("phase"))
            .col(text_null("rematch"))
            .col(big_integer("created_at"))
            .col(big_integer("written_at"))
            .foreign_key(ForeignKey::create().from_col("version").to("versions", "hash"))
            .take();
        let seats = of_match("seats", text("name"))
            .col(blob_null("token_hash"))
            .col(text_null("player"))
            .col(text_null("bot"))
            .col(boolean("reserved"))
            .take();
        let inputs = of_match("inputs", big_integer("number"))
            .col(text_null("request"))
            .col(text("input"))
            .col(big_integer("created_at"))
            .take();
        let chat = of_match("chat", big_integer("number"))
            .col(text_null("request"))
            .col(text_null("seat"))
            .col(text_null("name"))
            .col(text("text"))
            .col(big_integer("created_at"))
            .take();
        for table in [versions, files, matches, seats, inputs, chat] {
            manager.create_table(table).await?;
        }
        let timed = Expr::col("phase").eq("timed");
        manager
            .create_index(
                Index::create().name("timed_matches").table("matches").col("key").and_where(timed).to_owned(),
            )
            .await
    }
}

/// A table whose rows belong to a match, and are told apart within it by one column.
fn of_match(name: &'static str, within: ColumnDef) -> TableCreateStatement {
    Table::create()
        .table(name)
        .col(big_integer("match_key"))
        .primary_key(Index::create().col("match_key").col(within.get_column_name()))
        .col(within)
        .foreign_key(
            ForeignKey::create()
                .from_col("match_key")
                .to("matches", "key")
                .on_delete(ForeignKeyAction::Cascade),
        )
        .take()
}
