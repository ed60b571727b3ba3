//! Who sits where: taking and leaving seats, tokens, names and presence.

use clix_engine::{Match, SeatId};
use clix_store::{Change, SeatRecord, TokenHash};
use tokio::time::Instant;

use super::{Room, secret};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{SeatStatus, Strength};

pub struct Seat {
    pub record: SeatRecord,
    /// Its owner has a socket open.
    pub online: bool,
    /// When its owner was last heard from. Loading counts, since the server may have been the one away.
    pub seen: Instant,
    pub left: bool,
}

impl Seat {
    fn is_taken(&self) -> bool {
        self.record.token.is_some() || self.record.bot.is_some()
    }

    /// Whether it would be fair to start the clocks.
    pub fn is_ready(&self) -> bool {
        self.record.bot.is_some() || (self.record.token.is_some() && !self.record.reserved)
    }

    pub fn bot(&self) -> Option<Strength> {
        self.record.bot.as_deref().map(Strength::named)
    }

    pub fn status(&self) -> SeatStatus {
        SeatStatus {
            name: self.record.name.clone(),
            taken: self.is_taken(),
            player: self.record.player.clone(),
            bot: self.bot(),
            lent: self.record.token.is_some() && self.record.bot.is_some(),
            online: self.online,
            left: self.left,
        }
    }

    /// Since when its owner has been away, while that does not yet count as having left.
    fn away_since(&self) -> Option<Instant> {
        (self.record.token.is_some() && !self.online && !self.left).then_some(self.seen)
    }
}

/// A seat for each of the game's, filled from the records.
pub fn arrange(game: &Match, records: &[SeatRecord]) -> Vec<Seat> {
    let seats = game.seats().iter().map(|name| {
        let record = records.iter().find(|record| record.name == *name).cloned();
        let record = record.unwrap_or_else(|| SeatRecord { name: name.clone(), ..SeatRecord::default() });
        Seat { record, online: false, seen: Instant::now(), left: false }
    });
    seats.collect()
}

pub fn no_such_seat(game: &Match, name: &str) -> String {
    format!("This match has no seat called {name:?}. Its seats are {}.", game.seats().join(", "))
}

/// Trims a display name. A blank one is none.
pub fn display_name(name: Option<String>) -> Result<Option<String>> {
    let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    if name.is_some_and(|name| name.chars().count() > limits::NAME_CHARS) {
        return Err(Failure::malformed(format!(
            "A name may have {} characters at most.",
            limits::NAME_CHARS
        )));
    }
    Ok(name.map(str::to_owned))
}

impl Room {
    pub(super) fn seat_named(&self, name: &str) -> Result<SeatId> {
        self.game.seat(name).ok_or_else(|| Failure::missing(no_such_seat(&self.game, name)))
    }

    /// The seat that a token holds, whose owner is thereby seen to be here.
    pub async fn holder(&mut self, token: Option<TokenHash>) -> Result<Option<SeatId>> {
        let Some(index) = self.seats.iter().position(|seat| token.is_some() && seat.record.token == token)
        else {
            return Ok(None);
        };
        let (id, seat) = (SeatId(index as u8), &mut self.seats[index]);
        seat.seen = Instant::now();
        let back = std::mem::take(&mut seat.left);
        if std::mem::take(&mut seat.record.reserved) {
            self.save_seat(id).await?;
        } else if back {
            self.announce_table();
        }
        Ok(Some(id))
    }

    /// The same, for what a spectator may not do.
    pub(super) async fn player(&mut self, token: Option<TokenHash>) -> Result<SeatId> {
        self.holder(token).await?.ok_or_else(Failure::no_token)
    }

    /// The same, for what only that seat's owner may do.
    pub(super) async fn owner(&mut self, name: &str, token: Option<TokenHash>) -> Result<SeatId> {
        let seat = self.seat_named(name)?;
        match self.player(token).await? == seat {
            true => Ok(seat),
            false => Err(Failure::forbidden(format!("The seat {name} is not yours."))),
        }
    }

    /// Gives the seat's token.
    pub async fn take_seat(&mut self, name: String, player: Option<String>) -> Result<String> {
        let (id, player) = (self.seat_named(&name)?, display_name(player)?);
        let seat = &mut self.seats[id.index()];
        if seat.is_taken() {
            return Err(Failure::conflict(format!("The seat {name} is taken.")));
        }
        let token = secret();
        seat.record =
            SeatRecord { name, token: Some(TokenHash::of(&token)), player, ..SeatRecord::default() };
        seat.seen = Instant::now();
        self.save_seat(id).await?;
        Ok(token)
    }

    pub async fn rename(
        &mut self,
        name: String,
        token: Option<TokenHash>,
        player: Option<String>,
    ) -> Result<()> {
        let seat = self.owner(&name, token).await?;
        self.seats[seat.index()].record.player = display_name(player)?;
        self.save_seat(seat).await
    }

    pub async fn free_seat(&mut self, name: String, token: Option<TokenHash>) -> Result<()> {
        let id = self.owner(&name, token).await?;
        let seat = &mut self.seats[id.index()];
        seat.record = SeatRecord { name, ..SeatRecord::default() };
        seat.online = false;
        self.audience.unseat(id);
        self.save_seat(id).await
    }

    pub(super) async fn save_seat(&mut self, seat: SeatId) -> Result<()> {
        self.commit(vec![Change::Seat(self.seats[seat.index()].record.clone())]).await?;
        self.announce_table();
        self.carry_on();
        Ok(())
    }

    /// After a socket has come or gone.
    pub(super) fn note_presence(&mut self) {
        for (seat, id) in self.seats.iter_mut().zip(0..=u8::MAX) {
            let online = self.audience.holds(SeatId(id));
            if std::mem::replace(&mut seat.online, online) {
                seat.seen = Instant::now();
            }
        }
        self.announce_table();
    }

    /// When the next player who is away will have left.
    pub(super) fn next_absence(&self) -> Option<Instant> {
        self.seats.iter().filter_map(Seat::away_since).min().map(|seen| seen + self.site.timing.absence)
    }

    pub(super) fn note_absences(&mut self) {
        for seat in &mut self.seats {
            seat.left |= seat.away_since().is_some_and(|seen| seen.elapsed() >= self.site.timing.absence);
        }
        self.announce_table();
    }
}
