//! The files of games that are being made in the site's IDE.

use std::collections::BTreeMap;

use sea_orm::DatabaseTransaction;

use crate::sql::{shown, sql};
use crate::{Error, Quota, Result, Store, require};

shown! {
    pub struct Project {
        pub id: i64,
        pub name: String,
        #[serde(skip)]
        pub remix_of: Option<i64>,
        pub updated_at: i64,
    }
}

pub type Files = BTreeMap<String, Vec<u8>>;

async fn put(on: &DatabaseTransaction, project: i64, path: &str, content: &[u8]) -> Result<bool> {
    sql!(
        "INSERT INTO project_files VALUES ($1, $2, $3, $4) ON CONFLICT (project_id, path) DO UPDATE SET bytes = $3, content = $4",
        project, path, (path.len() + content.len()) as i64, content
    ).run(on).await
}

/// One who is over their quota may still make their files smaller.
async fn commit_within(
    transaction: DatabaseTransaction,
    owner: i64,
    before: Quota,
    quota: Quota,
) -> Result<()> {
    let used = super::usage((&transaction).into(), owner).await?;
    require(used.project_bytes <= quota.project_bytes.max(before.project_bytes), || {
        format!(
            "Your projects would take more than your {} MB. Delete some files or a project first.",
            quota.project_bytes >> 20
        )
    })?;
    Ok(transaction.commit().await?)
}

impl Store {
    pub async fn create_project(
        &self,
        owner: i64,
        name: &str,
        remix_of: Option<i64>,
        files: &Files,
        quota: Quota,
    ) -> Result<Project> {
        let transaction = self.begin_for(owner).await?;
        let before = super::usage((&transaction).into(), owner).await?;
        require(before.projects < quota.projects, || {
            format!("You have {} projects, which is the most. Delete one first.", before.projects)
        })?;
        let made = sql!(
            "INSERT INTO projects (owner_id, name, remix_of, updated_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING *",
            owner,
            name,
            remix_of,
            self.now()
        );
        let taken = || Error::Refused(format!("You have a project called {name} already."));
        let project: Project = made.one(&transaction).await?.ok_or_else(taken)?;
        for (path, content) in files {
            put(&transaction, project.id, path, content).await?;
        }
        commit_within(transaction, owner, before, quota).await.map(|()| project)
    }

    pub async fn projects(&self, owner: i64) -> Result<Vec<Project>> {
        sql!("SELECT * FROM projects WHERE owner_id = $1 ORDER BY updated_at DESC", owner)
            .all(&self.reading)
            .await
    }

    pub async fn project(&self, owner: i64, id: i64) -> Result<Option<Project>> {
        sql!("SELECT * FROM projects WHERE owner_id = $1 AND id = $2", owner, id).one(&self.reading).await
    }

    pub async fn project_files(&self, project: i64) -> Result<Files> {
        let files = sql!("SELECT path, content FROM project_files WHERE project_id = $1", project);
        Ok(files.values::<(String, Vec<u8>)>(&self.reading).await?.into_iter().collect())
    }

    /// With no content, removes it.
    pub async fn save_project_file(
        &self,
        owner: i64,
        project: i64,
        path: &str,
        content: Option<&[u8]>,
        quota: Quota,
    ) -> Result<()> {
        let transaction = self.begin_for(owner).await?;
        let before = super::usage((&transaction).into(), owner).await?;
        let touched = sql!(
            "UPDATE projects SET updated_at = $3 WHERE owner_id = $1 AND id = $2",
            owner,
            project,
            self.now()
        );
        require(touched.run(&transaction).await?, || "This project has been deleted.".into())?;
        match content {
            Some(content) => put(&transaction, project, path, content).await?,
            None => {
                sql!("DELETE FROM project_files WHERE project_id = $1 AND path = $2", project, path)
                    .run(&transaction)
                    .await?
            }
        };
        commit_within(transaction, owner, before, quota).await
    }

    pub async fn drop_project(&self, owner: i64, id: i64) -> Result<bool> {
        sql!("DELETE FROM projects WHERE owner_id = $1 AND id = $2", owner, id).run(&self.writing).await
    }
}
