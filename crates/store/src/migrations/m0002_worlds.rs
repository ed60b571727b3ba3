//! The options that a match was made with, and worlds' saves.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.alter_table(Table::alter().table("matches").add_column(text_null("options")).take()).await?;
        let saves = Table::create()
            .table("saves")
            .col(big_integer("match_key").primary_key())
            .col(blob("state"))
            .col(text("requests"))
            .col(big_integer("created_at"))
            .foreign_key(
                ForeignKey::create()
                    .from_col("match_key")
                    .to("matches", "key")
                    .on_delete(ForeignKeyAction::Cascade),
            )
            .take();
        manager.create_table(saves).await
    }
}
