//! Who sits where: taking and leaving seats, tokens, names and presence.

use clix_engine::{Match, SeatId};
use clix_store::{Change, SeatRecord, TokenHash};
use tokio::time::Instant;

use super::{Account, Room, secret};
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
    /// Only on a site with money.
    pub toll: Option<Box<super::tolls::Toll>>,
}

impl Seat {
    pub fn is_taken(&self) -> bool {
        self.record.token.is_some() || self.record.bot.is_some()
    }

    /// Whether it would be fair to start the clocks.
    pub fn is_ready(&self) -> bool {
        self.record.bot.is_some() || (self.record.token.is_some() && !self.record.reserved)
    }

    pub fn user(&self) -> Option<i64> {
        self.record.sitter.as_ref().map(|sitter| sitter.user)
    }

    pub fn is_held_by(&self, token: TokenHash) -> bool {
        self.record.token == Some(token) || self.record.spare_tokens.contains(&token)
    }

    pub fn bot(&self) -> Option<Strength> {
        self.record.bot.as_deref().map(Strength::named)
    }

    pub fn status(&self) -> SeatStatus {
        SeatStatus {
            name: self.record.name.clone(),
            taken: self.is_taken(),
            player: self.record.player.clone(),
            handle: self.record.sitter.as_ref().map(|sitter| sitter.handle.clone()),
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
        Seat { record, online: false, seen: Instant::now(), left, toll: None }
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

    pub(super) fn seat_of(&mut self, token: TokenHash) -> Option<SeatId> {
        let holds = |seat: &Seat| seat.is_held_by(token);
        if let Some(&known) =
            self.tokens.get(&token).filter(|known| self.seats.get(known.index()).is_some_and(holds))
        {
            return Some(known);
        }
        self.tokens.remove(&token);
        let found = SeatId(self.seats.iter().position(holds)? as u16);
        self.tokens.insert(token, found);
        Some(found)
    }

    /// The seat that a token holds, whose owner is thereby seen to be here.
    pub async fn holder(&mut self, token: Option<TokenHash>) -> Result<Option<SeatId>> {
        let Some(id) = token.and_then(|token| self.seat_of(token)) else { return Ok(None) };
        match self.greet(id).await {
            // They may still look, and resign.
            Err(failure) if !failure.is_for_payment() => Err(failure),
            _ => Ok(Some(id)),
        }
    }

    pub(super) async fn greet(&mut self, id: SeatId) -> Result<()> {
        let now = self.site.store.now();
        let is_billed = self.site.has_money && Box::pin(self.admit(id, now)).await?;
        let was_away = self.welcome_back(id, now).await?;
        let seat = &mut self.seats[id.index()];
        if !seat.online {
            self.next_absence.get_or_insert_with(|| Instant::now() + self.site.timing.absence);
        }
        seat.seen = Instant::now();
        let back = std::mem::take(&mut seat.left);
        let was_reserved = std::mem::take(&mut seat.record.reserved);
        if was_reserved && seat.user().is_none() {
            self.count_session(id);
        }
        if back || was_away {
            // If the game turns them away, their next move says why.
            _ = self.arrive(id, None).await;
        }
        if was_reserved {
            self.consider_rating();
        }
        if was_reserved || was_away || is_billed || back && self.is_public {
            self.save_seat(id).await?;
        } else if back {
            self.announce_table();
        }
        Ok(())
    }

    /// As [`Self::holder`], for what a spectator may not do.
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
        Player { name: player, shape, .. }: Player,
        account: Option<Account>,
    ) -> Result<String> {
        let (id, sitter) = (self.seat_named(&name)?, self.sitter_for(account)?);
        let player = sitter.as_ref().map(|sitter| sitter.name.clone()).or(display_name(player)?);
        let seat = &mut self.seats[id.index()];
        if seat.is_taken() {
            return Err(Failure::conflict(format!("The seat {name} is taken.")));
        }
        let token = secret();
        let record = SeatRecord { token: Some(TokenHash::of(&token)), player, sitter, ..seat.record.clone() };
        let free = std::mem::replace(&mut seat.record, record);
        seat.seen = Instant::now();
        self.next_absence.get_or_insert(seat.seen + self.site.timing.absence);
        let enter = async {
            let bill = self.entrance(id).await?;
            self.arrive(id, shape.map(|shape| shape == Shape::Square)).await.map(|()| bill)
        };
        match enter.await {
            Ok(bill) => self.pending.extend(bill.map(Change::Bill)),
            Err(refusal) => {
                (self.seats[id.index()].record, self.seats[id.index()].toll) = (free, None);
                return Err(refusal);
            }
        }
        self.count_session(id);
        self.consider_rating();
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
        if self.seats[seat.index()].user().is_some() {
            return Err(Failure::conflict("A seat that an account holds has that account's name."));
        }
        self.seats[seat.index()].record.player = display_name(player)?;
        _ = self.arrive(seat, None).await;
        self.save_seat(seat).await
    }

    pub async fn free_seat(&mut self, name: String, token: Option<TokenHash>) -> Result<()> {
        let id = self.owner(&name, token).await?;
        self.vacate(id).await
    }

    pub(super) async fn vacate(&mut self, id: SeatId) -> Result<()> {
        let seat = &mut self.seats[id.index()];
        seat.record.token.inspect(|token| _ = self.tokens.remove(token));
        let had_account = seat.user().is_some();
        seat.record = SeatRecord {
            name: seat.record.name.clone(),
            rated_user: seat.record.rated_user,
            ..SeatRecord::default()
        };
        (seat.online, seat.left, seat.toll) = (false, false, None);
        if had_account {
            self.forget_profile(id).await;
        }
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

    /// After a socket that held these seats has come or gone.
    pub(super) fn note_presence(&mut self, seats: impl Iterator<Item = SeatId>) {
        for id in seats {
            let (seat, online) = (&mut self.seats[id.index()], self.audience.holds(id));
            if std::mem::replace(&mut seat.online, online) {
                seat.seen = Instant::now();
                self.next_absence.get_or_insert(seat.seen + self.site.timing.absence);
            }
        }
        self.announce_table();
    }

    pub(super) async fn note_absences(&mut self) {
        let (absence, mut changes, mut has_left) = (self.site.timing.absence, Vec::new(), false);
        for index in 0..self.seats.len() {
            if self.seats[index].away_since().is_some_and(|seen| seen.elapsed() >= absence) {
                self.seats[index].left = true;
                if self.seats[index].bot().is_none() {
                    self.depart(SeatId(index as u16), false).await;
                }
                let record = &mut self.seats[index].record;
                if let Some(sitter) = record.sitter.as_mut().filter(|sitter| sitter.left_at.is_none()) {
                    sitter.left_at = Some(self.site.store.now());
                    changes.push(Change::Seat(record.clone()));
                }
                has_left = true;
                self.announce_table();
            }
        }
        if !changes.is_empty() || has_left && self.is_public {
            _ = self.commit(changes).await;
        }
        self.next_absence = self.seats.iter().filter_map(Seat::away_since).min().map(|seen| seen + absence);
    }
}
