//! Making, claiming and changing matches.

use clix_engine::Setup;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::tables::{chat, inputs, matches, saves, seats};
use crate::writer::Write;
use crate::{
    Change, ChatRecord, Claim, Error, InputRecord, MatchRecord, Phase, Result, SaveRecord, SeatRecord, Store,
    connect,
};

impl Store {
    /// Saves a new match, whose version must have been saved.
    pub async fn create_match(&self, record: MatchRecord) -> Result<Claim> {
        self.writer.write(Write::Create(Box::new(record))).await
    }

    /// Makes all of the changes or none. When this returns, they are on disk.
    pub async fn commit(&self, claim: Claim, changes: Vec<Change>) -> Result<()> {
        self.writer.write(Write::Change(claim, changes)).await.map(drop)
    }

    /// Reads a match, after making sure that no earlier claim can write to it any more.
    pub async fn claim_match(&self, id: &str) -> Result<Option<(Claim, MatchRecord)>> {
        if id.contains('\0') {
            return Ok(None);
        }
        let find = || matches::Entity::find().filter(matches::Column::Id.eq(id)).one(&self.reading);
        let Some(row) = find().await? else { return Ok(None) };
        let written_at = row.written_at;
        let claim = self.writer.write(Write::Succeed(Claim { key: row.key, epoch: row.epoch })).await?;
        // The last owner may have written since the first look.
        Ok(Some((
            claim,
            Self::record_of(&self.reading, find().await?.ok_or(Error::Fenced)?, written_at).await?,
        )))
    }

    /// The match that follows this number, with its own, as it stands. Its server may go on writing to it.
    pub async fn match_after(&self, number: i64) -> Result<Option<(i64, MatchRecord)>> {
        let moment = connect::begin_snapshot(&self.reading).await?;
        let next = matches::Entity::find()
            .filter(matches::Column::Key.gt(number))
            .order_by_asc(matches::Column::Key);
        let Some(row) = next.one(&moment).await? else { return Ok(None) };
        let (key, written_at) = (row.key, row.written_at);
        Ok(Some((key, Self::record_of(&moment, row, written_at).await?)))
    }

    async fn record_of(
        on: &impl ConnectionTrait,
        row: matches::Model,
        written_at: i64,
    ) -> Result<MatchRecord> {
        let seats = seats::Entity::find().filter(seats::Column::MatchKey.eq(row.key));
        let seats = seats.order_by_asc(seats::Column::Name).all(on).await?;
        let inputs = inputs::Entity::find().filter(inputs::Column::MatchKey.eq(row.key));
        let inputs = inputs.order_by_asc(inputs::Column::Number).all(on).await?;
        let chat = chat::Entity::find().filter(chat::Column::MatchKey.eq(row.key));
        let chat = chat.order_by_asc(chat::Column::Number).all(on).await?;
        let save = saves::Entity::find_by_id(row.key).one(on).await?;
        let options = row.options.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
        Ok(MatchRecord {
            id: row.id,
            game: row.game_key,
            is_public: row.is_public,
            version: row.version,
            setup: Setup {
                seed: row.seed.cast_unsigned(),
                players: row.players.map(|count| count as u32),
                options,
            },
            save: save.map(SaveRecord::read).transpose()?,
            turn_seconds: row.turn_seconds.map(|seconds| seconds as u32),
            phase: Phase::named(&row.phase)?,
            rematch: row.rematch,
            seats: seats.into_iter().map(|row| SeatRecord::read(row, written_at)).collect::<Result<_>>()?,
            inputs: inputs.into_iter().map(InputRecord::read).collect::<Result<_>>()?,
            chat: chat.into_iter().map(ChatRecord::read).collect::<Result<_>>()?,
        })
    }

    /// The ids of the matches whose clocks run.
    pub async fn timed_matches(&self) -> Result<Vec<String>> {
        let timed = matches::Entity::find().filter(matches::Column::Phase.eq(Phase::Timed.name()));
        Ok(timed.select_only().column(matches::Column::Id).into_tuple().all(&self.reading).await?)
    }
}
