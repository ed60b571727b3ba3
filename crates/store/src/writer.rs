//! The one task that writes to matches. It commits all that is waiting in one transaction, so that
//! many moves share the cost of a sync.

use std::collections::BTreeMap;
use std::time::Duration;

use clix_engine::Setup;
use sea_orm::sea_query::OnConflict;
use sea_orm::{
    ColumnTrait, DatabaseConnection, DatabaseTransaction, EntityTrait, QueryFilter, Set, UpdateMany,
};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use crate::money::Books;
use crate::outcomes;
use crate::tables::{chat, inputs, matches, saves, seats};
use crate::{
    CHAT_KEPT, Change, Claim, Clock, Error, InputRecord, MatchRecord, Phase, Result, SeatRecord, connect,
};

/// The most writes in one transaction, and the most rows in one statement.
const BATCH: usize = 256;
/// While many matches are writing, commits start this far apart, which makes them fewer and fuller.
const BUSY_PACE: Duration = Duration::from_millis(4);
/// A commit of this many writes shows that many matches are writing.
const BUSY: usize = 4;
/// A database that takes longer than this over a transaction is taken to have failed.
const DEADLINE: Duration = Duration::from_secs(20);

pub enum Write {
    Create(Box<MatchRecord>),
    /// Replaces that claim with the next.
    Succeed(Claim),
    Change(Claim, Vec<Change>),
}

struct Job {
    write: Write,
    done: oneshot::Sender<Result<Claim>>,
}

#[derive(Clone)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn start(database: DatabaseConnection, clock: Clock) -> Self {
        let (sender, jobs) = mpsc::channel(4 * BATCH);
        tokio::spawn(run(database, clock, jobs));
        Self(sender)
    }

    pub fn is_behind(&self) -> bool {
        self.0.capacity() < BATCH
    }

    /// Gives the claim that holds after the write.
    pub async fn write(&self, write: Write) -> Result<Claim> {
        let stopped = || Error::Database("the writer has stopped".into());
        let (done, outcome) = oneshot::channel();
        self.0.send(Job { write, done }).await.map_err(|_| stopped())?;
        outcome.await.map_err(|_| stopped())?
    }
}

async fn run(database: DatabaseConnection, clock: Clock, mut jobs: mpsc::Receiver<Job>) {
    let mut batch = Vec::new();
    while jobs.recv_many(&mut batch, BATCH).await > 0 {
        let (started, busy) = (Instant::now(), batch.len() >= BUSY);
        let mut groups = vec![std::mem::take(&mut batch)];
        while let Some(mut group) = groups.pop() {
            let too_slow = |_| Err(Error::Database("the database did not answer in time".into()));
            match timeout(DEADLINE, transact(&database, clock.now(), &group)).await.unwrap_or_else(too_slow) {
                Ok(Ok(claims)) => answer(group, claims.into_iter().map(Ok)),
                // One stale or bad write must not fail its neighbours, so halve the group until it is alone.
                Ok(Err(_)) if group.len() > 1 => groups.extend([group.split_off(group.len() / 2), group]),
                Ok(Err(error)) | Err(error) => answer(group, std::iter::repeat(Err(error))),
            }
        }
        if busy {
            sleep_until(started + BUSY_PACE).await;
        }
    }
}

fn answer(group: Vec<Job>, outcomes: impl Iterator<Item = Result<Claim>>) {
    for (job, outcome) in group.into_iter().zip(outcomes) {
        // Nobody need be waiting any more.
        let _ = job.done.send(outcome);
    }
}

/// The outer error is the database's. The inner one may be the fault of a single write.
async fn transact(database: &DatabaseConnection, now: i64, group: &[Job]) -> Result<Result<Vec<Claim>>> {
    let transaction = connect::begin_writing(database).await?;
    let (inputs, phases, sessions) = Default::default();
    let outcome = Batch { transaction: &transaction, now, inputs, phases, sessions }.write(group).await;
    match outcome {
        Ok(_) => transaction.commit().await?,
        // SQLite may have rolled it back already.
        Err(Error::Full) => _ = transaction.rollback().await,
        Err(_) => transaction.rollback().await?,
    }
    Ok(outcome)
}

struct Batch<'a> {
    transaction: &'a DatabaseTransaction,
    now: i64,
    // These come with moves, and are gathered so that the number of statements does not grow with them.
    inputs: Vec<inputs::ActiveModel>,
    phases: BTreeMap<i64, Phase>,
    sessions: outcomes::Sessions,
}

impl Batch<'_> {
    async fn write(mut self, group: &[Job]) -> Result<Vec<Claim>> {
        self.fence(group).await?;
        let has_money = |job: &Job| matches!(&job.write, Write::Change(_, all) if all.iter().any(|change| matches!(change, Change::Bill(_) | Change::Trade(_))));
        // Before any other row is locked, so that two servers never wait for each other.
        if group.iter().any(has_money) {
            self.books().await?;
        }
        let mut claims = Vec::with_capacity(group.len());
        for job in group {
            claims.push(match &job.write {
                Write::Create(record) => self.create(record).await?,
                Write::Succeed(Claim { key, epoch }) => {
                    self.set(update(*key).col_expr(matches::Column::Epoch, (epoch + 1).into())).await?;
                    Claim { key: *key, epoch: epoch + 1 }
                }
                Write::Change(claim, changes) => {
                    for change in changes {
                        self.change(claim.key, change).await?;
                    }
                    *claim
                }
            });
        }
        self.insert_inputs().await?;
        self.set_phases().await?;
        outcomes::count_sessions(self.transaction, &self.sessions, self.now).await?;
        Ok(claims)
    }

    /// Checks every claim, and locks its match against being claimed until the commit. A match that is
    /// in the group twice fails the count too, so its writes are made one after the other.
    async fn fence(&self, group: &[Job]) -> Result<()> {
        let claims = group.iter().filter_map(|job| match job.write {
            Write::Create(_) => None,
            Write::Succeed(claim) | Write::Change(claim, _) => Some(claim),
        });
        let mut claims: Vec<Claim> = claims.collect();
        claims.sort_unstable_by_key(|claim| claim.epoch);
        for alike in claims.chunk_by(|a, b| a.epoch == b.epoch) {
            let held = matches::Entity::update_many()
                .col_expr(matches::Column::WrittenAt, self.now.into())
                .filter(matches::Column::Key.is_in(alike.iter().map(|claim| claim.key)))
                .filter(matches::Column::Epoch.eq(alike[0].epoch));
            if held.exec(self.transaction).await?.rows_affected != alike.len() as u64 {
                return Err(Error::Fenced);
            }
        }
        Ok(())
    }

    async fn create(&mut self, record: &MatchRecord) -> Result<Claim> {
        let row = matches::ActiveModel {
            id: Set(record.id.clone()),
            epoch: Set(0),
            game_key: Set(record.game),
            is_public: Set(record.is_public),
            turn_seconds: Set(record.turn_seconds.map(i64::from)),
            phase: Set(record.phase.name().into()),
            rematch: Set(record.rematch.clone()),
            created_at: Set(self.now),
            written_at: Set(self.now),
            ..started_from(&record.version, &record.setup)?
        };
        let key = matches::Entity::insert(row).exec(self.transaction).await?.last_insert_id;
        if let Some(save) = &record.save {
            self.change(key, &Change::Save(save.clone())).await?;
        }
        self.fill(key, &record.seats, &record.inputs).await?;
        for line in &record.chat {
            self.change(key, &Change::Chat(line.clone())).await?;
        }
        Ok(Claim { key, epoch: 0 })
    }

    async fn change(&mut self, key: i64, change: &Change) -> Result<()> {
        match change {
            Change::Input(number, record) => self.inputs.push(record.row(key, *number, self.now)?),
            Change::Seat(seat) => self.put_seat(key, seat).await?,
            Change::Chat(line) => {
                chat::Entity::insert(line.row(key, self.now))
                    .exec_without_returning(self.transaction)
                    .await?;
                if let Some(dropped) = line.number.checked_sub(CHAT_KEPT) {
                    chat::Entity::delete_by_id((key, i64::from(dropped))).exec(self.transaction).await?;
                }
            }
            Change::Save(save) => {
                self.clear_log(key).await?;
                saves::Entity::insert(save.row(key, self.now)?)
                    .exec_without_returning(self.transaction)
                    .await?;
            }
            Change::Phase(phase) => drop(self.phases.insert(key, *phase)),
            Change::Rematch(id) => {
                self.set(update(key).col_expr(matches::Column::Rematch, id.as_str().into())).await?;
            }
            Change::Public(is) => {
                self.set(update(key).col_expr(matches::Column::IsPublic, (*is).into())).await?
            }
            Change::Standing(standing) => outcomes::set_standing(self.transaction, key, standing).await?,
            Change::Vacancy(vacancy) => {
                outcomes::set_vacancy(self.transaction, key, vacancy.as_ref(), self.now).await?
            }
            Change::Session { game, user } => {
                *self.sessions.entry((*game, user.unwrap_or(0))).or_default() += 1
            }
            Change::Memo(game, memo) => outcomes::keep_memo(self.transaction, *game, memo, self.now).await?,
            Change::Scored(game, winners) => outcomes::score(self.transaction, key, *game, winners).await?,
            Change::Bill(bill) => self.books().await?.collect(bill).await?,
            Change::Trade(id) => self.books().await?.settle(*id).await?,
            Change::Version(version, setup) => {
                self.set(update(key).set(started_from(version, setup)?)).await?
            }
            Change::Rewrite { version, setup, seats, inputs } => {
                self.clear_log(key).await?;
                self.set(update(key).set(started_from(version, setup)?)).await?;
                seats::Entity::delete_many()
                    .filter(seats::Column::MatchKey.eq(key))
                    .exec(self.transaction)
                    .await?;
                self.fill(key, seats, inputs).await?;
            }
        }
        Ok(())
    }

    async fn books(&self) -> Result<Books<'_>> {
        Books::open(self.transaction, self.now).await
    }

    /// With the save that it follows.
    async fn clear_log(&mut self, key: i64) -> Result<()> {
        self.insert_inputs().await?;
        inputs::Entity::delete_many().filter(inputs::Column::MatchKey.eq(key)).exec(self.transaction).await?;
        saves::Entity::delete_by_id(key).exec(self.transaction).await?;
        Ok(())
    }

    async fn fill(&mut self, key: i64, seats: &[SeatRecord], inputs: &[InputRecord]) -> Result<()> {
        for seat in seats {
            self.put_seat(key, seat).await?;
        }
        for (number, record) in (0..).zip(inputs) {
            self.inputs.push(record.row(key, number, self.now)?);
        }
        Ok(())
    }

    async fn put_seat(&self, key: i64, seat: &SeatRecord) -> Result<()> {
        use seats::Column::*;
        let replace = OnConflict::columns([MatchKey, Name])
            .update_columns([TokenHash, Player, Bot, Reserved, UserId, Sitter, SpareTokens, RatedUser])
            .to_owned();
        seats::Entity::insert(seat.row(key)?)
            .on_conflict(replace)
            .exec_without_returning(self.transaction)
            .await?;
        Ok(())
    }

    async fn set(&self, update: UpdateMany<matches::Entity>) -> Result<()> {
        update.exec(self.transaction).await?;
        Ok(())
    }

    async fn set_phases(&self) -> Result<()> {
        for phase in Phase::ALL.into_iter().filter(|phase| self.phases.values().any(|due| due == phase)) {
            let keys = self.phases.iter().filter(|(_, due)| **due == phase).map(|(key, _)| *key);
            let these = matches::Entity::update_many().filter(matches::Column::Key.is_in(keys));
            self.set(these.col_expr(matches::Column::Phase, phase.name().into())).await?;
        }
        Ok(())
    }

    async fn insert_inputs(&mut self) -> Result<()> {
        while !self.inputs.is_empty() {
            let rows = self.inputs.split_off(self.inputs.len().saturating_sub(BATCH));
            inputs::Entity::insert_many(rows).exec_without_returning(self.transaction).await?;
        }
        Ok(())
    }
}

fn update(key: i64) -> UpdateMany<matches::Entity> {
    matches::Entity::update_many().filter(matches::Column::Key.eq(key))
}

fn started_from(version: &str, setup: &Setup) -> Result<matches::ActiveModel> {
    let options = Some(&setup.options).filter(|options| !options.is_empty());
    Ok(matches::ActiveModel {
        version: Set(version.into()),
        seed: Set(setup.seed.cast_signed()),
        players: Set(setup.players.map(i64::from)),
        options: Set(options.map(serde_json::to_string).transpose()?),
        ..Default::default()
    })
}
