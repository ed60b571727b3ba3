//! Seats that accounts hold: their sessions, their tokens on other devices, and what they bring to a world.

use clix_engine::{Input, Profile, SeatId};
use clix_store::{Change, Face, MINUTE, Notice, Phase, SeatRecord, Sitter, TokenHash, User};
use serde::{Deserialize, Serialize};

use super::{Room, lane, secret};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::site::Site;

/// What a match needs to know of a user who sits down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Account {
    user: i64,
    name: String,
    handle: Face,
    /// Those whom they have blocked, or who have blocked them.
    pub estranged: Vec<i64>,
}

impl Account {
    /// With one of their handles, or else the one in use.
    pub async fn of(site: &Site, user: Option<User>, handle: Option<i64>) -> Result<Option<Self>> {
        let Some(User { id: user, name, .. }) = user else { return Ok(None) };
        let handle = site
            .store
            .face(user, handle)
            .await?
            .ok_or_else(|| Failure::missing("You have no such handle."))?;
        Ok(Some(Self { user, name, handle, estranged: site.store.estranged(user).await? }))
    }
}

impl Room {
    pub(super) fn seat_of_user(&self, user: i64) -> Option<SeatId> {
        self.seats.iter().position(|seat| seat.user() == Some(user)).map(|index| SeatId(index as u16))
    }

    /// An account has one seat in a match. Any more that its device takes are for guests.
    pub(super) fn sitter_for(&self, account: Option<Account>) -> Result<Option<Sitter>> {
        let Some(Account { user, name, handle, estranged }) = account else { return Ok(None) };
        if !self.is_crowd()
            && self.seats.iter().filter_map(|seat| seat.user()).any(|other| estranged.contains(&other))
        {
            return Err(Failure::forbidden(
                "You cannot play in this match, since one of you has blocked the other.",
            ));
        }
        let sitter =
            Sitter { user, name, handle, session_at: self.site.store.now(), left_at: None, prepaid: 0 };
        Ok(self.seat_of_user(user).is_none().then_some(sitter))
    }

    pub(super) fn count_session(&mut self, id: SeatId) {
        self.pending.push(Change::Session { game: self.listing.key, user: self.seats[id.index()].user() });
    }

    /// True if the seat's account had been away. If that was for long, it begins a session, with its present handle.
    pub(super) async fn welcome_back(&mut self, id: SeatId, now: i64) -> Result<bool> {
        let (store, is_over) = (&self.site.store, self.phase == Phase::Finished);
        let Some(sitter) = self.seats[id.index()].record.sitter.as_mut().filter(|_| !is_over) else {
            return Ok(false);
        };
        let Some(left_at) = sitter.left_at else { return Ok(false) };
        let is_new = now - left_at >= limits::SESSION_GAP;
        if is_new {
            let user = sitter.user;
            let face = lane::ask(store, |store| async move { store.face(user, None).await }).await?;
            (sitter.handle, sitter.session_at) = (face.unwrap_or_default(), now);
        }
        sitter.left_at = None;
        if is_new {
            self.count_session(id);
        }
        Ok(true)
    }

    /// As a join has it. The record is read after all that this match has changed in it is written.
    pub(super) async fn profile(&mut self, id: SeatId) -> Result<Option<Box<Profile>>> {
        let Some(Sitter { user, handle, .. }) = self.seats[id.index()].record.sitter.clone() else {
            return Ok(None);
        };
        self.finish_writing().await?;
        let game = self.listing.key;
        let mut record =
            lane::ask(&self.site.store, |store| async move { store.record(user, game).await }).await?;
        for change in &self.pending {
            if let Change::Memo(_, memo) = change
                && memo.user == user
            {
                record.remove(&memo.key);
                record.extend(memo.json.clone().map(|json| (memo.key.clone(), json)));
            }
        }
        Ok(Some(Box::new(Profile { user, look: handle.look, color: handle.color, record })))
    }

    /// A game of turns keeps a seat's player, who must not keep the account that has left it.
    pub(super) async fn forget_profile(&mut self, id: SeatId) {
        if self.is_world() && self.has_turns() {
            let (seat, profile) = (self.game.seats()[id.index()].clone(), Some(Box::default()));
            _ = self.happen(Input::Join { seat, name: None, square: None, profile }).await;
        }
    }

    /// Gives a token for the user's seat, if they have one and these tokens do not hold it.
    pub async fn resume(&mut self, user: i64, held: Vec<TokenHash>) -> Result<Option<String>> {
        let Some(id) = self
            .seat_of_user(user)
            .filter(|id| !held.iter().any(|&token| self.seats[id.index()].is_held_by(token)))
        else {
            return Ok(None);
        };
        let (token, record) = (secret(), &mut self.seats[id.index()].record);
        let older = record.token.replace(TokenHash::of(&token)).filter(|older| *older != TokenHash::SPENT);
        record.spare_tokens.splice(..0, older);
        record.spare_tokens.truncate(limits::SPARE_TOKENS);
        self.save_seat(id).await.map(|()| Some(token))
    }

    /// Gives a guest's seat to the account that they now have. False if it cannot be.
    pub(super) async fn claim(&mut self, token: TokenHash, account: Account) -> Result<bool> {
        let sitter = self.sitter_for(Some(Account { estranged: Vec::new(), ..account }))?;
        let id = self.seat_of(token).filter(|id| self.seats[id.index()].user().is_none());
        let Some((id, sitter)) = id.zip(sitter) else { return Ok(false) };
        let seat = &mut self.seats[id.index()];
        seat.record.player = Some(sitter.name.clone());
        // One who is away learns their record when they are back.
        let is_here = !seat.left;
        seat.record.sitter = Some(Sitter { left_at: (!is_here).then_some(sitter.session_at), ..sitter });
        if is_here {
            _ = self.arrive(id, None).await;
        }
        self.save_seat(id).await.map(|()| true)
    }

    pub(super) async fn expect_voice(&mut self, user: Option<i64>) -> Result<()> {
        let Some(user) = user else { return Ok(()) };
        let user = lane::ask(&self.site.store, |store| async move { store.user(user).await }).await?;
        let left = user.map_or(0, |user| user.muted_until) - self.site.store.now();
        match left > 0 {
            true => Err(Failure::forbidden(format!(
                "A moderator has muted you, for {} more minutes.",
                left / MINUTE + 1
            ))),
            false => Ok(()),
        }
    }

    pub async fn heed(&mut self, notice: Notice) -> Result<()> {
        let (Notice::SignedOut(user) | Notice::Deleted(user)) = notice else {
            if notice == Notice::Removed(self.listing.key) {
                // It is thrown away, and does not load again.
                self.put_away().await?;
                self.broken = true;
            }
            return Ok(());
        };
        let is_deleted = notice == Notice::Deleted(user);
        self.chat.retain(|line| !is_deleted || line.user != Some(user));
        let Some(id) = self.seat_of_user(user) else { return Ok(()) };
        if is_deleted && !self.has_turns() {
            return self.vacate(id).await;
        }
        let seat = &mut self.seats[id.index()];
        seat.record =
            SeatRecord { token: Some(TokenHash::SPENT), spare_tokens: Vec::new(), ..seat.record.clone() };
        if is_deleted {
            (seat.record.sitter, seat.record.player) = (None, None);
            self.forget_profile(id).await;
        }
        self.drop_deals_of(id);
        self.audience.unseat(id);
        self.note_presence([id].into_iter());
        self.save_seat(id).await
    }
}
