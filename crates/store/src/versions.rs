//! Versions of games, kept whole so that a match outlives the files it was started from.

use clix_engine::Package;
use sea_orm::sea_query::OnConflict;
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, Set};

use crate::sql::sql;
use crate::tables::{files, versions};
use crate::{Result, Store};

impl Store {
    /// Does nothing if that version is already there.
    pub async fn save_version(&self, package: &Package) -> Result<()> {
        let transaction = self.begin().await?;
        self.put_version(&transaction, package).await?;
        Ok(transaction.commit().await?)
    }

    /// Gives its hash.
    pub(crate) async fn put_version(
        &self,
        transaction: &DatabaseTransaction,
        package: &Package,
    ) -> Result<String> {
        let hash = package.version();
        let version = versions::ActiveModel {
            hash: Set(hash.clone()),
            name: Set(package.name.clone()),
            main: Set(package.main.clone()),
            created_at: Set(self.now()),
        };
        let unless_there = OnConflict::column(versions::Column::Hash).do_nothing().to_owned();
        let insert = versions::Entity::insert(version).on_conflict(unless_there);
        if insert.exec_without_returning(transaction).await? > 0 {
            for (path, content) in package.files.clone() {
                let file =
                    files::ActiveModel { version: Set(hash.clone()), path: Set(path), content: Set(content) };
                files::Entity::insert(file).exec_without_returning(transaction).await?;
            }
        }
        Ok(hash)
    }

    /// `None` also for one that a moderator has removed.
    pub async fn version(&self, hash: &str) -> Result<Option<Package>> {
        let removals = sql!(
            "SELECT games.removal IS NOT NULL FROM releases JOIN games ON games.key = game_key WHERE version = $1",
            hash
        );
        let removals: Vec<bool> = removals.values(&self.reading).await?;
        if hash.contains('\0') || !removals.is_empty() && !removals.contains(&false) {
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
