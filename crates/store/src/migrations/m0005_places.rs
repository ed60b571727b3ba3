//! Clixmaker World: where users are, their places, and their messages to each other.

use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        super::script(manager, include_str!("m0005_places.sql")).await
    }
}
