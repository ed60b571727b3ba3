//! What a match tells the site's lists: whose turn it is, whether it has room, and whose ratings it counts for.

use std::collections::BTreeSet;
use std::time::Duration;

use clix_store::{Change, Standing, TokenHash, VACANCY_LASTS, Vacancy};
use tokio::time::Instant;

use super::Room;
use crate::failure::Result;

const RENEWAL: Duration = Duration::from_millis(VACANCY_LASTS as u64 / 3);
/// Players whom the lobby names.
const NAMED: usize = 3;

/// What the store was last told. `None` is not known.
#[derive(Default)]
pub struct Told {
    standing: Option<Standing>,
    vacancy: Option<Option<Vacancy>>,
    /// When the vacancy must be told again.
    pub renewal: Option<Instant>,
}

impl Room {
    fn free_seats(&self) -> u32 {
        self.seats.iter().filter(|seat| !seat.is_taken()).count() as u32
    }

    fn standing(&self) -> Standing {
        let waiting = if self.has_turns() { self.game.waiting() } else { Vec::new() };
        Standing {
            waiting: waiting.into_iter().map(|seat| self.game.seats()[seat.index()].clone()).collect(),
            result: self.game.result(),
            free: if self.has_turns() { self.free_seats() } else { 0 },
        }
    }

    /// The lobby lists a match only while someone is waiting in it.
    fn vacancy(&self) -> Option<Vacancy> {
        let here = Vec::from_iter(self.seats.iter().filter(|seat| seat.record.token.is_some() && !seat.left));
        let names = here.iter().filter_map(|seat| Some(seat.record.sitter.as_ref()?.name.clone()));
        let users = self.seats.iter().filter(|_| !self.is_crowd()).filter_map(|seat| seat.user());
        let vacancy = Vacancy {
            free: self.free_seats(),
            here: here.len() as u32,
            names: names.take(NAMED).collect(),
            users: users.collect(),
        };
        Some(vacancy)
            .filter(|own| self.is_public && own.free > 0 && own.here > 0 && self.game.result().is_none())
    }

    /// Matches among guests that nobody has listed cost no write for these.
    pub(super) fn news(&mut self) -> Vec<Change> {
        let mut news = std::mem::take(&mut self.pending);
        let metered = std::mem::take(&mut self.metered).into_iter();
        news.extend(metered.map(|id| Change::Seat(self.seats[id.index()].record.clone())));
        if self.seats.iter().any(|seat| seat.user().is_some()) {
            let standing = self.standing();
            if self.told.standing.replace(standing.clone()).as_ref() != Some(&standing) {
                news.push(Change::Standing(standing));
            }
        }
        if self.is_public || self.told.renewal.is_some() {
            let (vacancy, is_due) =
                (self.vacancy(), self.told.renewal.is_some_and(|due| due <= Instant::now()));
            if self.told.vacancy.replace(vacancy.clone()).as_ref() != Some(&vacancy) || is_due {
                self.told.renewal = vacancy.as_ref().map(|_| Instant::now() + RENEWAL);
                news.push(Change::Vacancy(vacancy));
            }
        }
        news
    }

    /// For a match that has just ended.
    pub(super) fn scoring(&self) -> Option<Change> {
        let counts = self.seats.iter().any(|seat| seat.user().or(seat.record.rated_user).is_some());
        Some(Change::Scored(self.listing.key, self.game.result().filter(|_| counts)?.winners))
    }

    /// A match is rated if each seat has its own account before the first round is over. Leaving does not undo that.
    pub(super) fn consider_rating(&mut self) {
        let users = || {
            BTreeSet::from_iter(
                self.seats
                    .iter()
                    .filter(|seat| seat.is_ready() && seat.bot().is_none())
                    .filter_map(|seat| seat.user()),
            )
        };
        let is_early = (self.game.turn() as usize) < self.seats.len() && self.game.result().is_none();
        let is_settled = self.seats.iter().any(|seat| seat.record.rated_user.is_some());
        if is_early
            && !is_settled
            && self.seats.len() > 1
            && !self.is_crowd()
            && users().len() == self.seats.len()
        {
            for seat in &mut self.seats {
                seat.record.rated_user = seat.user();
                self.pending.push(Change::Seat(seat.record.clone()));
            }
        }
    }

    pub async fn set_public(&mut self, token: Option<TokenHash>, is_public: bool) -> Result<()> {
        self.player(token).await?;
        self.is_public = is_public;
        self.commit(vec![Change::Public(is_public), Change::Vacancy(self.vacancy())]).await?;
        self.announce_table();
        Ok(())
    }
}
