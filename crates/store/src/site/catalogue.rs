//! Finding games: by name, by host, by words and by tags.

use std::collections::HashMap;

use sea_orm::{FromQueryResult, Value};

use crate::sql::{On, Sql, shown, sql, word};
use crate::{Error, Result, Store};

/// Words of a search. The rest are ignored.
const WORDS: usize = 8;
const TAGS_SHOWN: usize = 24;

word! {
    pub enum Visibility {
        /// In the catalogue.
        Public,
        /// For anyone who has its address.
        Unlisted,
        /// Only its designer can see it or start a match of it.
        Private,
    }
}

word! {
    pub enum Order {
        Popular,
        New,
        Title,
    }
}

/// A game in the catalogue, with the release that new matches play.
#[derive(Clone, Debug, PartialEq, FromQueryResult)]
pub struct GameRecord {
    pub key: i64,
    pub name: String,
    /// `None` for the operator's own.
    pub owner_id: Option<i64>,
    pub designer: Option<String>,
    pub is_designer_banned: bool,
    pub title: String,
    pub description: String,
    pub rules: String,
    pub kinds: String,
    pub tags: String,
    pub visibility: Visibility,
    pub is_open_source: bool,
    pub is_embeddable: bool,
    /// By its designer.
    pub is_withdrawn: bool,
    /// A moderator's reason.
    pub removal: Option<String>,
    pub current: Option<i64>,
    pub version: Option<String>,
    /// JSON, which the store does not look into.
    pub info: Option<String>,
    /// Of a game that is hosted elsewhere.
    pub url: Option<String>,
    pub host: Option<String>,
    pub is_host_approved: bool,
    pub remix_of: Option<i64>,
    pub popularity: i64,
    pub updated_at: i64,
    /// Both are JSON.
    pub file_fees: String,
    pub site_fees: Option<String>,
}

impl GameRecord {
    pub(crate) async fn of(on: On<'_>, key: i64) -> Result<Self> {
        sql!("{GAMES} WHERE key = $1", key)
            .one(on)
            .await?
            .ok_or_else(|| Error::Refused("There is no such game.".into()))
    }

    /// Whether anyone who has its address may see it and play it.
    pub fn is_reachable(&self) -> bool {
        self.visibility != Visibility::Private
            && !self.is_withdrawn
            && self.removal.is_none()
            && !self.is_designer_banned
    }
}

shown! {
    pub struct TagCount {
        pub tag: String,
        pub games: i64,
    }
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    pub words: String,
    pub tag: Option<String>,
    pub designer: Option<i64>,
    pub order: Option<Order>,
    pub skip: i64,
    pub most: i64,
}

pub(super) const GAMES: &str = "SELECT games.*, users.name AS designer, users.ban IS NOT NULL AS is_designer_banned, version, info FROM games
    LEFT JOIN users ON users.id = owner_id LEFT JOIN releases ON game_key = key AND number = current";

pub(super) fn pattern(text: &str) -> String {
    format!("%{}%", text.to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}

impl Store {
    pub async fn game(&self, key: i64) -> Result<Option<GameRecord>> {
        sql!("{GAMES} WHERE key = $1", key).one(&self.reading).await
    }

    pub async fn game_named(&self, name: &str) -> Result<Option<GameRecord>> {
        sql!("{GAMES} WHERE games.name = $1 AND games.name NOT LIKE '#%'", name).one(&self.reading).await
    }

    pub async fn game_of_match(&self, id: &str) -> Result<Option<GameRecord>> {
        sql!("{GAMES} WHERE key = (SELECT game_key FROM matches WHERE id = $1)", id).one(&self.reading).await
    }

    pub async fn games_of(&self, designer: i64) -> Result<Vec<GameRecord>> {
        sql!("{GAMES} WHERE owner_id = $1 AND games.name NOT LIKE '#%' ORDER BY updated_at DESC", designer)
            .all(&self.reading)
            .await
    }

    /// The host names that lead to games, each with its game's name.
    pub async fn game_hosts(&self) -> Result<Vec<(String, String)>> {
        sql!("SELECT host, name FROM games WHERE is_host_approved").values(&self.reading).await
    }

    /// One page of the public games that match, and how many there are in all.
    pub async fn search(&self, search: &Search) -> Result<(Vec<GameRecord>, i64)> {
        let (mut filter, mut values) = (String::from("is_listed"), Vec::<Value>::new());
        let mut need = |test: &str, value: Value| {
            values.push(value);
            filter += &format!(" AND {}", test.replace('?', &format!("${}", values.len())));
        };
        for word in search.words.split_whitespace().take(WORDS) {
            need("search LIKE ? ESCAPE '!'", pattern(word).into());
        }
        search
            .tag
            .iter()
            .for_each(|tag| need("kinds || tags LIKE ? ESCAPE '!'", pattern(&format!(" {tag} ")).into()));
        search.designer.iter().for_each(|&id| need("owner_id = ?", id.into()));
        let total = Sql(format!("SELECT COUNT(*) FROM games WHERE {filter}"), values.clone())
            .number(&self.reading)
            .await?;
        let order = match search.order {
            Some(Order::New) => "key DESC".into(),
            Some(Order::Title) => "LOWER(title), key".into(),
            None if !search.words.trim().is_empty() => {
                values.push(pattern(search.words.trim()).into());
                format!("LOWER(title) LIKE ${} ESCAPE '!' DESC, popularity DESC, key", values.len())
            }
            _ => "popularity DESC, key".to_owned(),
        };
        let Search { skip, most, .. } = search;
        let page =
            format!("SELECT key FROM games WHERE {filter} ORDER BY {order} LIMIT {most} OFFSET {skip}");
        Ok((
            Sql(format!("{GAMES} WHERE key IN ({page}) ORDER BY {order}"), values).all(&self.reading).await?,
            total,
        ))
    }

    /// The commonest first.
    pub async fn tags(&self) -> Result<Vec<TagCount>> {
        let rows = sql!("SELECT kinds || tags, COUNT(*) FROM games WHERE is_listed GROUP BY 1");
        let (rows, mut counts) =
            (rows.values::<(String, i64)>(&self.reading).await?, HashMap::<_, i64>::new());
        for (tags, games) in &rows {
            let tags = std::collections::BTreeSet::from_iter(tags.split_whitespace());
            tags.into_iter().for_each(|tag| *counts.entry(tag).or_default() += games);
        }
        let mut all =
            Vec::from_iter(counts.into_iter().map(|(tag, games)| TagCount { tag: tag.into(), games }));
        all.sort_by(|a, b| (b.games, &a.tag).cmp(&(a.games, &b.tag)));
        all.truncate(TAGS_SHOWN);
        Ok(all)
    }
}
