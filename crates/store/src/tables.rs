//! The tables as they are after the last migration, and the rows that records become.
//!
//! PostgreSQL's text cannot hold a NUL, so whatever a person typed is stored as a JSON string.

use sea_orm::Set;

use crate::{ChatRecord, Error, InputRecord, Phase, Result, SaveRecord, SeatRecord, Sitter, TokenHash};

macro_rules! table {
    ($module:ident, $name:literal, { $($fields:tt)* }) => {
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $name)]
            pub struct Model { $($fields)* }

            #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

table!(versions, "versions", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub hash: String,
    pub name: String,
    pub main: String,
    pub created_at: i64,
});

table!(files, "version_files", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub version: String,
    #[sea_orm(primary_key, auto_increment = false)]
    pub path: String,
    pub content: Vec<u8>,
});

table!(matches, "matches", {
    #[sea_orm(primary_key)]
    pub key: i64,
    pub id: String,
    pub epoch: i64,
    pub version: String,
    pub seed: i64,
    pub players: Option<i64>,
    pub options: Option<String>,
    pub turn_seconds: Option<i64>,
    pub phase: String,
    pub rematch: Option<String>,
    pub created_at: i64,
    pub written_at: i64,
    pub game_key: i64,
    pub is_public: bool,
});

table!(seats, "seats", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub match_key: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub name: String,
    pub token_hash: Option<Vec<u8>>,
    pub player: Option<String>,
    pub bot: Option<String>,
    pub reserved: bool,
    pub user_id: Option<i64>,
    pub sitter: Option<String>,
    pub spare_tokens: Option<Vec<u8>>,
    pub rated_user: Option<i64>,
});

table!(inputs, "inputs", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub match_key: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i64,
    pub request: Option<String>,
    pub input: String,
    pub created_at: i64,
});

table!(saves, "saves", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub match_key: i64,
    pub state: Vec<u8>,
    pub requests: String,
    pub created_at: i64,
});

table!(chat, "chat", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub match_key: i64,
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i64,
    pub request: Option<String>,
    pub seat: Option<String>,
    pub name: Option<String>,
    pub text: String,
    pub created_at: i64,
    pub user_id: Option<i64>,
});

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn unquote(json: Option<String>) -> Result<Option<String>> {
    Ok(json.as_deref().map(serde_json::from_str).transpose()?)
}

impl Phase {
    pub(crate) const ALL: [Self; 3] = [Self::Open, Self::Timed, Self::Finished];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Timed => "timed",
            Self::Finished => "finished",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|phase| phase.name() == name);
        found.ok_or_else(|| Error::Database(format!("a match has the unknown phase {name:?}")))
    }
}

impl SeatRecord {
    pub(crate) fn row(&self, key: i64) -> Result<seats::ActiveModel> {
        let spares = Vec::from_iter(self.spare_tokens.iter().flat_map(|hash| hash.0));
        Ok(seats::ActiveModel {
            match_key: Set(key),
            name: Set(self.name.clone()),
            token_hash: Set(self.token.map(|hash| hash.0.to_vec())),
            player: Set(self.player.as_deref().map(quote)),
            bot: Set(self.bot.clone()),
            reserved: Set(self.reserved),
            user_id: Set(self.sitter.as_ref().map(|sitter| sitter.user)),
            sitter: Set(self.sitter.as_ref().map(serde_json::to_string).transpose()?),
            spare_tokens: Set(Some(spares).filter(|spares| !spares.is_empty())),
            rated_user: Set(self.rated_user),
        })
    }

    /// One who was at the match when it was last written to is taken to have left then.
    pub(crate) fn read(row: seats::Model, written_at: i64) -> Result<Self> {
        let seats::Model { name, token_hash, player, bot, reserved, rated_user, .. } = row;
        let sitter = row.sitter.as_deref().map(serde_json::from_str).transpose()?;
        let sitter = sitter.map(|own: Sitter| Sitter { left_at: own.left_at.or(Some(written_at)), ..own });
        let spare_tokens =
            row.spare_tokens.unwrap_or_default().as_chunks().0.iter().copied().map(TokenHash).collect();
        let token = token_hash.and_then(|hash| hash.try_into().ok()).map(TokenHash);
        Ok(Self { name, token, player: unquote(player)?, bot, reserved, sitter, spare_tokens, rated_user })
    }
}

impl InputRecord {
    pub(crate) fn row(&self, key: i64, number: u32, now: i64) -> Result<inputs::ActiveModel> {
        Ok(inputs::ActiveModel {
            match_key: Set(key),
            number: Set(number.into()),
            request: Set(self.request.as_deref().map(quote)),
            input: Set(serde_json::to_string(&self.input)?),
            created_at: Set(now),
        })
    }

    pub(crate) fn read(row: inputs::Model) -> Result<Self> {
        Ok(Self { request: unquote(row.request)?, input: serde_json::from_str(&row.input)? })
    }
}

impl SaveRecord {
    pub(crate) fn row(&self, key: i64, now: i64) -> Result<saves::ActiveModel> {
        Ok(saves::ActiveModel {
            match_key: Set(key),
            state: Set(self.state.clone()),
            requests: Set(serde_json::to_string(&self.requests)?),
            created_at: Set(now),
        })
    }

    pub(crate) fn read(row: saves::Model) -> Result<Self> {
        Ok(Self { state: row.state, requests: serde_json::from_str(&row.requests)? })
    }
}

impl ChatRecord {
    pub(crate) fn row(&self, key: i64, now: i64) -> chat::ActiveModel {
        chat::ActiveModel {
            match_key: Set(key),
            number: Set(self.number.into()),
            request: Set(self.request.as_deref().map(quote)),
            seat: Set(self.seat.clone()),
            name: Set(self.name.as_deref().map(quote)),
            text: Set(quote(&self.text)),
            user_id: Set(self.user),
            created_at: Set(now),
        }
    }

    pub(crate) fn read(row: chat::Model) -> Result<Self> {
        Ok(Self {
            number: row.number as u32,
            request: unquote(row.request)?,
            seat: row.seat,
            name: unquote(row.name)?,
            text: serde_json::from_str(&row.text)?,
            user: row.user_id,
        })
    }
}
