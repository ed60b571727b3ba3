//! Putting games in the catalogue, changing them there, and taking them out.

use clix_engine::Package;
use sea_orm::DatabaseTransaction;

use crate::sql::{shown, sql};
use crate::{GameRecord, Notice, Quota, Result, Store, Visibility, require};

/// Characters of a description that a search looks at.
const SEARCHED: usize = 400;

/// What a game's own files say of it.
#[derive(Clone, Debug, Default)]
pub struct Blurb {
    pub title: String,
    pub description: String,
    /// The tags that follow from what it is.
    pub kinds: Vec<String>,
    pub fees: clix_engine::Fees,
}

/// A change to a game's entry. What is `None` stays as it is.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub blurb: Option<Blurb>,
    pub rules: Option<String>,
    pub tags: Option<Vec<String>>,
    pub visibility: Option<Visibility>,
    pub is_open_source: Option<bool>,
    pub is_embeddable: Option<bool>,
    pub is_withdrawn: Option<bool>,
    pub current: Option<i64>,
    pub url: Option<String>,
    /// An empty one is none.
    pub host: Option<String>,
    pub remix_of: Option<i64>,
}

pub struct NewRelease<'a> {
    pub package: &'a Package,
    pub note: String,
    pub info: String,
}

shown! {
    pub struct Release {
        pub number: i64,
        /// The hash of its content.
        pub version: String,
        pub bytes: i64,
        pub note: String,
        pub created_at: i64,
    }
}

fn spaced(words: &[String]) -> String {
    format!(" {} ", words.join(" "))
}

/// Works out again whether games are in the catalogue: one, or all of one designer's.
pub(super) async fn relist(on: &DatabaseTransaction, key: Option<i64>, designer: Option<i64>) -> Result<()> {
    sql!(
        "UPDATE games SET is_listed = visibility = 'public' AND NOT is_withdrawn AND removal IS NULL
           AND NOT EXISTS (SELECT 1 FROM users WHERE id = owner_id AND ban IS NOT NULL)
         WHERE key = $1 OR owner_id = $2",
        key,
        designer
    )
    .run(on)
    .await
    .map(drop)
}

/// Removes releases of a game, one or all, and the files of each unless something else plays them.
async fn drop_releases(on: &DatabaseTransaction, key: i64, number: Option<i64>) -> Result<bool> {
    let dropped = sql!(
        "DELETE FROM releases WHERE game_key = $1 AND number = COALESCE($2, number) RETURNING version",
        key,
        number
    );
    let versions: Vec<String> = dropped.values(on).await?;
    for version in &versions {
        let uses = sql!(
            "SELECT EXISTS (SELECT 1 FROM releases WHERE version = $1) OR EXISTS (SELECT 1 FROM matches WHERE version = $1)",
            version
        );
        if uses.value(on).await? == Some(false) {
            sql!("DELETE FROM version_files WHERE version = $1", version).run(on).await?;
            sql!("DELETE FROM versions WHERE hash = $1", version).run(on).await?;
        }
    }
    Ok(!versions.is_empty())
}

/// Its row stays, under a name that no address has, for the matches and the accounts that refer to it.
pub(super) async fn erase(on: &DatabaseTransaction, key: i64) -> Result<()> {
    sql!(
        "UPDATE games SET name = '#' || key, is_withdrawn = TRUE, is_listed = FALSE, is_open_source = FALSE, current = NULL,
           url = NULL, host = NULL, is_host_approved = FALSE, description = '', rules = '', tags = ' ', search = ' ' WHERE key = $1",
        key
    ).run(on).await?;
    for table in ["faults", "ratings", "user_records", "places", "agreements"] {
        sql!("DELETE FROM {table} WHERE game_key = $1", key).run(on).await?;
    }
    drop_releases(on, key, None).await.map(drop)
}

impl Store {
    async fn apply(&self, on: &DatabaseTransaction, key: i64, edit: &Edit) -> Result<GameRecord> {
        let blurb = edit.blurb.as_ref();
        sql!(
            "UPDATE games SET title = COALESCE($2, title), description = COALESCE($3, description), kinds = COALESCE($4, kinds),
               rules = COALESCE($5, rules), tags = COALESCE($6, tags), visibility = COALESCE($7, visibility),
               is_open_source = COALESCE($8, is_open_source), is_embeddable = COALESCE($9, is_embeddable),
               is_withdrawn = COALESCE($10, is_withdrawn), current = COALESCE($11, current), url = COALESCE($12, url),
               is_host_approved = is_host_approved AND COALESCE($13, host) = host, host = NULLIF(COALESCE($13, host), ''),
               remix_of = COALESCE(remix_of, $14), updated_at = $15, file_fees = COALESCE($16, file_fees)
             WHERE key = $1",
            key, blurb.map(|own| own.title.clone()), blurb.map(|own| own.description.clone()), blurb.map(|own| spaced(&own.kinds)),
            edit.rules.clone(), edit.tags.as_deref().map(spaced), edit.visibility, edit.is_open_source, edit.is_embeddable,
            edit.is_withdrawn, edit.current, edit.url.clone(), edit.host.clone(), edit.remix_of, self.now(),
            blurb.map(|own| serde_json::to_string(&own.fees)).transpose()?
        ).run(on).await?;
        let game = GameRecord::of(on.into(), key).await?;
        require(game.current.is_none() || game.version.is_some(), || "The game has no such version.".into())?;
        let GameRecord { name, title, kinds, tags, description, .. } = &game;
        let search =
            format!("{title} {name}{kinds}{tags}{}", String::from_iter(description.chars().take(SEARCHED)));
        sql!("UPDATE games SET search = $2 WHERE key = $1", key, search.to_lowercase()).run(on).await?;
        relist(on, Some(key), None).await.map(|()| game)
    }

    async fn key_for(&self, on: &DatabaseTransaction, name: &str, owner: Option<i64>) -> Result<i64> {
        sql!(
            "INSERT INTO games (name, title, owner_id, created_at, updated_at) VALUES ($1, $1, $2, $3, $3)
             ON CONFLICT (name) DO UPDATE SET name = $1 RETURNING key",
            name,
            owner,
            self.now()
        )
        .number(on)
        .await
    }

    /// Has the operator's games be just these, and gives their keys.
    pub async fn offer(&self, games: &[(String, Blurb)]) -> Result<Vec<i64>> {
        let (transaction, mut keys) = (self.begin().await?, Vec::new());
        sql!("UPDATE games SET is_withdrawn = TRUE, is_listed = FALSE WHERE owner_id IS NULL")
            .run(&transaction)
            .await?;
        for (name, blurb) in games {
            let edit = Edit { blurb: Some(blurb.clone()), is_withdrawn: Some(false), ..Edit::default() };
            keys.push(
                self.apply(&transaction, self.key_for(&transaction, name, None).await?, &edit).await?.key,
            );
        }
        transaction.commit().await?;
        Ok(keys)
    }

    /// Makes or changes a designer's game. Files that one of its releases has already bring that one back.
    pub async fn publish(
        &self,
        owner: i64,
        name: &str,
        release: Option<NewRelease<'_>>,
        mut edit: Edit,
        quota: Quota,
    ) -> Result<GameRecord> {
        let transaction = self.begin_for(owner).await?;
        let before = super::usage((&transaction).into(), owner).await?;
        let key = self.key_for(&transaction, name, Some(owner)).await?;
        if let Some(NewRelease { package, note, info }) = release {
            let version = self.put_version(&transaction, package).await?;
            edit.current =
                sql!("SELECT number FROM releases WHERE game_key = $1 AND version = $2", key, &version)
                    .value(&transaction)
                    .await?;
            if edit.current.is_none() {
                let number =
                    sql!("UPDATE games SET latest = latest + 1 WHERE key = $1 RETURNING latest", key)
                        .number(&transaction)
                        .await?;
                let bytes =
                    (package.files.iter().map(|(path, bytes)| path.len() + bytes.len()).sum::<usize>()
                        + info.len()) as i64;
                sql!(
                    "INSERT INTO releases VALUES ($1, $2, $3, $4, $5, $6, $7)",
                    key,
                    number,
                    version,
                    bytes,
                    self.now(),
                    note,
                    info
                )
                .run(&transaction)
                .await?;
                edit.current = Some(number);
            }
        }
        let game = self.apply(&transaction, key, &edit).await?;
        require(game.removal.is_none(), || {
            format!("A moderator has removed {name}: {}", game.removal.as_deref().unwrap_or_default())
        })?;
        require(game.url.is_none() || game.current.is_none(), || {
            format!(
                "A game is hosted either here or elsewhere. Choose another name than {name}, or delete that game first."
            )
        })?;
        let used = super::usage((&transaction).into(), owner).await?;
        require(used.games <= quota.games.max(before.games), || {
            format!("You have {} games, which is the most. Delete one first.", before.games)
        })?;
        require(used.published_bytes <= quota.published_bytes.max(before.published_bytes), || {
            format!(
                "Your games' versions would take more than your {} MB. Delete some old ones first.",
                quota.published_bytes >> 20
            )
        })?;
        transaction.commit().await?;
        Ok(game)
    }

    pub async fn edit_game(&self, key: i64, edit: &Edit) -> Result<GameRecord> {
        let transaction = self.begin().await?;
        let game = self.apply(&transaction, key, edit).await?;
        match edit.host {
            Some(_) => self.commit_with(transaction, Notice::Hosts).await?,
            None => transaction.commit().await?,
        }
        Ok(game)
    }

    /// The latest first.
    pub async fn releases(&self, key: i64) -> Result<Vec<Release>> {
        sql!("SELECT number, version, bytes, note, created_at FROM releases WHERE game_key = $1 ORDER BY number DESC", key)
            .all(&self.reading).await
    }

    pub async fn drop_release(&self, key: i64, number: i64) -> Result<bool> {
        let transaction = self.begin().await?;
        let current = sql!("UPDATE games SET current = current WHERE key = $1 RETURNING current", key)
            .number(&transaction)
            .await?;
        require(current != number, || {
            "New matches play that version. Choose another for them first.".into()
        })?;
        let was_there = drop_releases(&transaction, key, Some(number)).await?;
        transaction.commit().await?;
        Ok(was_there)
    }

    pub async fn drop_game(&self, key: i64) -> Result<()> {
        let transaction = self.begin().await?;
        erase(&transaction, key).await?;
        self.commit_with(transaction, Notice::Hosts).await
    }
}
