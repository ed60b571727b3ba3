//! Making, claiming and changing matches.

use clix_engine::Setup;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use crate::sql::sql;
use crate::tables::{chat, inputs, matches, saves, seats};
use crate::writer::Write;
use crate::{
    Change, ChatRecord, Claim, DAY, Error, InputRecord, MatchRecord, Phase, Result, SaveRecord, SeatRecord,
    Store, connect,
};

const UNOWNED: &str = "NOT EXISTS (SELECT 1 FROM owners WHERE name = matches.id)";
/// Matches that are deleted in one transaction, for which moves wait.
const PRUNED: i64 = 50;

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
        let Some(last) = self.last_claim(id).await? else { return Ok(None) };
        let claim = self.succeed(last.0).await?;
        Ok(Some((claim, self.claimed(claim, last.1).await?)))
    }

    /// With when the match was last written to.
    pub async fn last_claim(&self, id: &str) -> Result<Option<(Claim, i64)>> {
        let row =
            sql!("SELECT key, epoch, written_at FROM matches WHERE id = $1", id).value(&self.reading).await?;
        Ok(row.map(|(key, epoch, written_at)| (Claim { key, epoch }, written_at)))
    }

    /// It is refused unless that is still the last.
    pub async fn succeed(&self, last: Claim) -> Result<Claim> {
        self.writer.write(Write::Succeed(last)).await
    }

    pub async fn claimed(&self, claim: Claim, written_at: i64) -> Result<MatchRecord> {
        let row = matches::Entity::find_by_id(claim.key).one(&self.reading).await?.ok_or(Error::Fenced)?;
        Self::record_of(&self.reading, row, written_at).await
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

    /// The ids of the matches whose clocks run, but for those that a node owns.
    pub async fn timed_matches(&self) -> Result<Vec<String>> {
        sql!("SELECT id FROM matches WHERE phase = 'timed' AND {UNOWNED}").values(&self.reading).await
    }

    /// Deletes the unfinished matches that nobody has opened for so long, unless they are businesses. Gives how many.
    pub async fn prune(&self, days: u32) -> Result<usize> {
        let (before, mut last, mut count) = (self.now() - i64::from(days) * DAY, 0, 0);
        loop {
            let found: Vec<(i64, String)> = sql!(
                "SELECT key, id FROM matches WHERE key > $2 AND phase <> 'finished' AND written_at < $1 AND {UNOWNED}
                   AND id NOT IN (SELECT match_id FROM places WHERE match_id IS NOT NULL) ORDER BY key LIMIT {PRUNED}",
                before, last
            ).values(&self.reading).await?;
            if found.is_empty() {
                return Ok(count);
            }
            let transaction = self.begin().await?;
            for (key, id) in found {
                if sql!("DELETE FROM matches WHERE key = $1 AND written_at < $2", key, before)
                    .run(&transaction)
                    .await?
                {
                    sql!("UPDATE matches SET rematch = NULL WHERE rematch = $1", id)
                        .run(&transaction)
                        .await?;
                    count += 1;
                }
                last = key;
            }
            transaction.commit().await?;
        }
    }
}
