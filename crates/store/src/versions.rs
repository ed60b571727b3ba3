//! Versions of games, kept whole so that a match outlives the files it was started from.

use clix_engine::Package;
use sea_orm::sea_query::OnConflict;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, Set};

use crate::tables::{files, now, versions};
use crate::{Result, Store, connect};

impl Store {
    /// Does nothing if that version is already there.
    pub async fn save_version(&self, package: &Package) -> Result<()> {
        let hash = package.version();
        let transaction = connect::begin_writing(&self.writing).await?;
        let version = versions::ActiveModel {
            hash: Set(hash.clone()),
            name: Set(package.name.clone()),
            main: Set(package.main.clone()),
            created_at: Set(now()),
        };
        let unless_there = OnConflict::column(versions::Column::Hash).do_nothing().to_owned();
        let insert = versions::Entity::insert(version).on_conflict(unless_there);
        if insert.exec_without_returning(&transaction).await? > 0 {
            for (path, content) in package.files.clone() {
                let file =
                    files::ActiveModel { version: Set(hash.clone()), path: Set(path), content: Set(content) };
                files::Entity::insert(file).exec_without_returning(&transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    pub async fn version(&self, hash: &str) -> Result<Option<Package>> {
        if hash.contains('\0') {
            return Ok(None);
        }
        let Some(version) = versions::Entity::find_by_id(hash).one(&self.reading).await? else {
            return Ok(None);
        };
        let files = files::Entity::find().filter(files::Column::Version.eq(hash)).all(&self.reading).await?;
        let files = files.into_iter().map(|file| (file.path, file.content)).collect();
        Ok(Some(Package { name: version.name, main: version.main, files }))
    }
}
