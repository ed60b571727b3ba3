//! Seats that bots play: who may hand one over, and getting each bot's moves made.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clix_bots::Bot;
use clix_engine::view::Ask;
use clix_engine::{Input, SeatId};
use clix_store::TokenHash;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use rand::seq::IteratorRandom;
use tokio::time::{Instant, sleep_until};

use super::Room;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::Strength;

/// While someone watches, a bot takes at least this long, so that its move is seen as a move. Cards take
/// twice as long to read.
const PACE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Bots {
    minds: BTreeMap<SeatId, Mind>,
    thoughts: FuturesUnordered<BoxFuture<'static, Thought>>,
}

#[derive(Default)]
struct Mind {
    /// Kept between moves for what it has worked out, and away while it thinks.
    bot: Option<Bot>,
    busy: bool,
    /// Moves that the game refused since the bot's last good one.
    refused: Vec<String>,
    /// Nothing it tried was accepted when the log had this length.
    stuck_at: Option<usize>,
    dismissed: Arc<AtomicBool>,
}

impl Drop for Mind {
    fn drop(&mut self) {
        self.dismissed.store(true, Ordering::Relaxed);
    }
}

pub struct Thought {
    seat: SeatId,
    /// The question that it answers.
    ask: Ask,
    turn: u32,
    bot: Option<Bot>,
    choice: Option<String>,
    dismissed: Arc<AtomicBool>,
}

impl Bots {
    pub async fn next_thought(&mut self) -> Option<Thought> {
        self.thoughts.next().await
    }
}

impl Room {
    pub async fn seat_bot(
        &mut self,
        name: String,
        token: Option<TokenHash>,
        strength: Strength,
    ) -> Result<()> {
        let seat = self.seat_named(&name)?;
        if !self.has_turns() && !self.version.game.plays_seats() {
            return Err(Failure::conflict("This game has no bots."));
        }
        let record = &self.seats[seat.index()].record;
        if record.token.is_some() {
            if self.player(token).await? != seat && !self.seats[seat.index()].left {
                return Err(Failure::forbidden(format!("The player of {name} has not left.")));
            }
        } else if record.bot.is_some() {
            self.any_player(token).await?;
        }
        self.set_bot(seat, Some(strength)).await
    }

    pub async fn unseat_bot(&mut self, name: String, token: Option<TokenHash>) -> Result<()> {
        let seat = self.seat_named(&name)?;
        match self.seats[seat.index()].record.token {
            Some(_) => self.owner(&name, token).await.map(drop)?,
            None => self.any_player(token).await?,
        }
        self.set_bot(seat, None).await
    }

    /// The match's players decide about its own bots, and anyone does while it has none.
    async fn any_player(&mut self, token: Option<TokenHash>) -> Result<()> {
        if self.seats.iter().any(|seat| seat.record.token.is_some()) {
            self.player(token).await?;
        }
        Ok(())
    }

    async fn set_bot(&mut self, seat: SeatId, strength: Option<Strength>) -> Result<()> {
        if self.version.game.plays_seats() {
            self.hand_over(seat, strength.is_some()).await?;
        }
        self.seats[seat.index()].record.bot = strength.map(|strength| strength.name().into());
        self.bots.minds.remove(&seat);
        self.save_seat(seat).await
    }

    /// Sets thinking each bot that may act and is not at it already.
    pub(super) fn wake_bots(&mut self) {
        if !self.has_turns() || self.is_frozen {
            return;
        }
        for (seat, id) in self.seats.iter().zip((0..).map(SeatId)) {
            let Some(strength) = seat.bot() else { continue };
            let mind = self.bots.minds.entry(id).or_default();
            if mind.busy || mind.stuck_at == Some(self.game.inputs().len()) {
                continue;
            }
            // With nothing to choose from, it is a timer that the game waits for.
            let Some(ask) =
                self.game.ask(id).filter(|ask| ask.legal.as_ref().is_none_or(|legal| !legal.is_empty()))
            else {
                continue;
            };
            mind.busy = true;
            let (turn, dismissed) = (self.game.turn(), mind.dismissed.clone());
            let mut thought = Thought { seat: id, ask, turn, bot: mind.bot.take(), choice: None, dismissed };
            if !mind.refused.is_empty() {
                // A search would only find the same move again.
                let untried = thought.ask.legal.iter().flatten().filter(|text| !mind.refused.contains(text));
                thought.choice = untried.choose(&mut rand::rng()).cloned();
                self.bots
                    .thoughts
                    .push(sleep_until(Instant::now() + limits::BOT_RETRY).map(|()| thought).boxed());
                continue;
            }
            let watched = !self.audience.is_empty();
            let pace = if self.game.board().is_some() { PACE } else { 2 * PACE };
            let due = watched.then(|| self.clocks.shown_until.max(Instant::now()) + pace);
            let (mut game, thinkers) = (self.game.clone(), self.site.thinkers.clone());
            let (mut bot, dismissed) =
                (thought.bot.take().unwrap_or_else(|| Bot::new(id)), thought.dismissed.clone());
            let think = move || {
                let (effort, time) = strength.allowance();
                let deadline = Instant::now() + time;
                let stop = || dismissed.load(Ordering::Relaxed) || Instant::now() >= deadline;
                // The seed is fresh: one made from the match's would tell the bot of the dice to come.
                (bot.choose_in(&mut game, effort, rand::random(), &stop), Some(bot))
            };
            self.bots.thoughts.push(Box::pin(async move {
                (thought.choice, thought.bot) = thinkers.run(think).await.unwrap_or_default();
                if let Some(due) = due {
                    sleep_until(due).await;
                }
                thought
            }));
        }
    }

    pub(super) async fn play_thought(&mut self, thought: Thought) {
        let Thought { seat, ask, turn, bot, choice, dismissed } = thought;
        let current = !dismissed.load(Ordering::Relaxed);
        let Some(mind) = self.bots.minds.get_mut(&seat).filter(|_| current) else { return };
        mind.bot = bot;
        let mut refused = std::mem::take(&mut mind.refused);
        let mut stuck_at = None;
        // Other seats may have acted meanwhile. Unless that changed the question, the answer stands.
        let same_question = self.game.turn() == turn && self.game.ask(seat).as_ref() == Some(&ask);
        let name = self.game.seats()[seat.index()].clone();
        let choice = choice.or_else(|| ask.legal?.into_iter().find(|text| !refused.contains(text)));
        match choice.filter(|_| refused.len() < limits::BOT_TRIES) {
            _ if !same_question => refused.clear(),
            Some(text) => match self.play(seat, None, Input::Move { seat: name, text: text.clone() }).await {
                Ok(()) => refused.clear(),
                Err(_) => refused.push(text),
            },
            // A bot with nothing left to try resigns, so that the others are not kept waiting for ever.
            // A designer would rather mend the game and go on.
            None => {
                refused.clear();
                stuck_at = Some(self.game.inputs().len());
                if self.site.draft().is_none() {
                    let _ = self.play(seat, None, Input::Resign { seat: name }).await;
                }
            }
        }
        if let Some(mind) = self.bots.minds.get_mut(&seat).filter(|_| !self.broken) {
            (mind.busy, mind.refused, mind.stuck_at) = (false, refused, stuck_at);
            self.wake_bots();
        }
    }
}

impl Strength {
    /// How hard a bot may search, and for how long at most.
    fn allowance(self) -> (clix_bots::Effort, Duration) {
        let strength = match self {
            Self::Easy => clix_bots::Strength::Easy,
            Self::Medium => clix_bots::Strength::Medium,
            Self::Hard => clix_bots::Strength::Hard,
        };
        (strength.effort(), strength.patience())
    }
}
