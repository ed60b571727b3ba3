//! Who sits where: taking and leaving seats, tokens, names and presence.

use clix_engine::{Match, SeatId};
use clix_store::{Change, SeatRecord, TokenHash};
use tokio::time::Instant;

use super::{Room, secret};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{Player, SeatStatus, Shape, Strength};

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
pub fn arrange(game: &mut Match, records: &[SeatRecord]) -> Vec<Seat> {
    let present = game.world().map(|world| world.present().to_vec());
    let seats = game.seats().iter().zip((0..).map(SeatId)).map(|(name, id)| {
        let record = records.iter().find(|record| record.name == *name).cloned();
        let record = record.unwrap_or_else(|| SeatRecord { name: name.clone(), ..SeatRecord::default() });
        let left = record.token.is_some() && present.as_ref().is_some_and(|present| !present.contains(&id));
        Seat { record, online: false, seen: Instant::now(), left }
    });
    seats.collect()
}

pub fn no_such_seat(game: &Match, name: &str) -> String {
    let seats = match game.seats() {
        [first, .., last] if game.board().is_none() => format!("{first} to {last}"),
        seats => seats.join(", "),
    };
    format!("This match has no seat called {name:?}. Its seats are {seats}.")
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
        let (id, seat) = (SeatId(index as u16), &mut self.seats[index]);
        seat.seen = Instant::now();
        let back = std::mem::take(&mut seat.left);
        let was_reserved = std::mem::take(&mut seat.record.reserved);
        if back {
            // If the game turns them away, their next move says why.
            _ = self.arrive(id, None).await;
        }
        if was_reserved {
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
    pub async fn take_seat(
        &mut self,
        name: String,
        Player { name: player, shape }: Player,
    ) -> Result<String> {
        let (id, player) = (self.seat_named(&name)?, display_name(player)?);
        let seat = &mut self.seats[id.index()];
        if seat.is_taken() {
            return Err(Failure::conflict(format!("The seat {name} is taken.")));
        }
        let token = secret();
        let record = SeatRecord { name, token: Some(TokenHash::of(&token)), player, ..SeatRecord::default() };
        let free = std::mem::replace(&mut seat.record, record);
        seat.seen = Instant::now();
        if let Err(refusal) = self.arrive(id, shape.map(|shape| shape == Shape::Square)).await {
            self.seats[id.index()].record = free;
            return Err(refusal);
        }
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
        _ = self.arrive(seat, None).await;
        self.save_seat(seat).await
    }

    pub async fn free_seat(&mut self, name: String, token: Option<TokenHash>) -> Result<()> {
        let id = self.owner(&name, token).await?;
        let seat = &mut self.seats[id.index()];
        seat.record = SeatRecord { name, ..SeatRecord::default() };
        seat.online = false;
        self.audience.unseat(id);
        self.depart(id, true).await;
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
        for (seat, id) in self.seats.iter_mut().zip(0..) {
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

    pub(super) async fn note_absences(&mut self) {
        let absence = self.site.timing.absence;
        while let Some(index) =
            self.seats.iter().position(|seat| seat.away_since().is_some_and(|seen| seen.elapsed() >= absence))
        {
            self.seats[index].left = true;
            self.depart(SeatId(index as u16), false).await;
            self.announce_table();
        }
    }
}
