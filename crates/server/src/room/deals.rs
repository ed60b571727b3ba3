//! Payments that a world's script asks for. The site puts each to the players, and the money moves in one commit with the
//! input that hands over the goods.

use std::collections::BTreeMap;

use clix_engine::{Deal, Input, SeatId};
use clix_store::{Change, NewTrade, TradeState};
use tokio::time::Instant;

use super::{Room, lane};
use crate::failure::{Failure, Result};
use crate::limits;

const CANCELLED: &str = "The payment was cancelled.";

#[derive(Default)]
pub struct Deals {
    wanted: Vec<Deal>,
    /// By the id of each one's trade.
    open: BTreeMap<i64, Deal>,
    /// Trades that the world waits for no longer.
    dropped: Vec<i64>,
    /// Until when a seat is not asked again, unless it moves.
    spared: BTreeMap<SeatId, Instant>,
}

impl Room {
    /// Not at once, so that a script that asks again and again does not hold the match.
    pub(super) fn look_at_deals(&mut self) {
        let soon = Instant::now() + limits::SHOWING;
        self.next_toll = Some(self.next_toll.map_or(soon, |due| due.min(soon)));
    }

    pub(super) fn note_deals(&mut self, input: &Input, asked: Vec<Deal>) {
        match input {
            // The world may now be waiting for an earlier payment, of another amount.
            Input::Undo { .. } => self.drop_deals(|_| true),
            Input::Move { seat, .. } if !self.deals.spared.is_empty() => {
                self.game.seat(seat).map(|seat| self.deals.spared.remove(&seat));
            }
            _ => {}
        }
        for deal in asked {
            self.drop_deals(|earlier| earlier.payer == deal.payer);
            self.deals.wanted.push(deal);
        }
    }

    /// For a player who has gone, or whose connection has.
    pub(super) fn drop_deals_of(&mut self, seat: SeatId) {
        self.drop_deals(|deal| deal.payer == seat || deal.payee == Some(seat));
    }

    fn drop_deals(&mut self, is_meant: impl Fn(&Deal) -> bool) {
        if self.game.world().is_some_and(|world| world.game().trades()) {
            let Deals { wanted, open, dropped, .. } = &mut self.deals;
            wanted.retain(|deal| !is_meant(deal));
            dropped.extend(open.extract_if(.., |_, deal| is_meant(deal)).map(|(id, _)| id));
            self.look_at_deals();
        }
    }

    /// True while any is open.
    pub(super) async fn tend_deals(&mut self) -> Result<bool> {
        for id in std::mem::take(&mut self.deals.dropped) {
            self.cancel_trade(id).await?;
        }
        for deal in std::mem::take(&mut self.deals.wanted) {
            if let Err(failure) = self.put_to_players(&deal).await {
                self.settle(deal.payer, Some(failure.sentence), None).await?;
            }
        }
        for id in Vec::from_iter(self.deals.open.keys().copied()) {
            self.follow_trade(id).await?;
        }
        for payer in self.game.world().map_or(Vec::new(), |world| world.payers()) {
            if self.deals.wanted.iter().chain(self.deals.open.values()).all(|deal| deal.payer != payer) {
                _ = self.settle(payer, Some(CANCELLED.into()), None).await;
            }
        }
        Ok(!self.deals.open.is_empty())
    }

    async fn put_to_players(&mut self, deal: &Deal) -> Result<()> {
        // A designer who is trying the game out pays with nothing.
        if self.site.draft().is_some() {
            return self.settle(deal.payer, None, None).await;
        }
        if !self.site.has_money {
            return Err(Failure::conflict("Nothing can be bought here."));
        }
        if self.deals.spared.get(&deal.payer).is_some_and(|until| *until > Instant::now()) {
            return Err(Failure::conflict(CANCELLED));
        }
        let user = |seat: SeatId| {
            self.seats[seat.index()]
                .user()
                .ok_or_else(|| Failure::conflict("Only players who are signed in can pay or be paid."))
        };
        let new = NewTrade {
            payer: user(deal.payer)?,
            payee: deal.payee.map(user).transpose()?,
            proposer: None,
            origin: Some((self.listing.key, self.id.clone())),
            amount: deal.amount,
            note: deal.what.clone(),
        };
        let trade =
            lane::ask(&self.site.store, |store| async move { store.propose_trade(new).await }).await?;
        trade.users().for_each(|user| self.site.news.tell(user));
        self.deals.open.insert(trade.id, deal.clone());
        Ok(())
    }

    /// Acts on what has become of a trade. One that both have agreed to, and that cannot be made, is cancelled.
    pub(super) async fn follow_trade(&mut self, id: i64) -> Result<()> {
        let (game, trade) = (
            self.listing.key,
            lane::ask(&self.site.store, |store| async move { store.trade(id).await }).await?,
        );
        if trade.state == TradeState::Open && !trade.is_agreed && self.deals.open.contains_key(&id) {
            return Ok(());
        }
        let can_pay =
            lane::ask(&self.site.store, |store| async move { store.funds(trade.payer_id, game).await })
                .await?
                >= trade.amount;
        if let Some(Deal { payer, .. }) = self.deals.open.remove(&id) {
            let outcome = match trade.state {
                TradeState::Open if can_pay => self.settle(payer, None, Some(id)).await,
                TradeState::Open => Err(Failure::conflict("You have too few credits.")),
                TradeState::Expired => Err(Failure::conflict("The payment has timed out.")),
                _ => Err(Failure::conflict(CANCELLED)),
            };
            if let Some(failure) = outcome.err().filter(|_| !self.broken) {
                self.deals.spared.insert(payer, Instant::now() + limits::TRADE_PAUSE);
                _ = self.settle(payer, Some(failure.sentence), None).await;
            }
        }
        self.cancel_trade(id).await
    }

    async fn cancel_trade(&mut self, id: i64) -> Result<()> {
        let trade = lane::ask(&self.site.store, |store| async move { store.cancel_trade(id).await }).await?;
        trade.users().for_each(|user| self.site.news.tell(user));
        Ok(())
    }

    async fn settle(&mut self, payer: SeatId, failure: Option<String>, trade: Option<i64>) -> Result<()> {
        // If the payment is refused after all, the room is loaded again, and must lose nothing else.
        if trade.is_some() {
            self.commit(Vec::new()).await?;
        }
        self.happen(Input::Settled { seat: self.game.seats()[payer.index()].clone(), failure }).await?;
        if trade.is_some() || self.has_turns() {
            self.commit(Vec::from_iter(trade.map(Change::Trade))).await?;
            self.show_all();
        }
        Ok(())
    }
}
