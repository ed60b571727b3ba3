//! Payments that a script asks for. The host puts each to the players, and what comes of it is an input.

use clix_vm::{Fault, Ref, Result};
use clix_world::live::{Character, Player, Thing};

use super::WorldMatch;
use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use super::profiles::seat_of;
use super::runner::Runner;
use crate::{Deal, SeatId, limits, words};

impl Stage<'_, '_> {
    fn seat_here(&self, who: Character) -> Option<(SeatId, Player)> {
        let player = self.world.cast::<Player>(who)?;
        let seat = seat_of(&self.world, player)?;
        (self.present_at(seat).ok() == Some(player)).then_some((seat, player))
    }

    /// `events` are those for a payment that is made, and for one that is not.
    pub(super) fn trade(
        &mut self,
        (source, dest): (Character, Option<Character>),
        amount: i32,
        what: Ref,
        events: [Option<Ref>; 2],
        object: Option<Thing>,
    ) -> Result<bool> {
        let absent = || Fault::script("only a player who is here can pay or be paid");
        let (payer, player) = self.seat_here(source).ok_or_else(absent)?;
        let payee =
            dest.map(|dest| self.seat_here(dest).map(|(seat, _)| seat).ok_or_else(absent)).transpose()?;
        let [key, lapse] =
            events.map(|name| name.map_or(String::new(), |name| self.world.heap.text(name).to_owned()));
        if !(1..=limits::PRICE).contains(&amount.into()) {
            return Err(Fault::script(format!("a payment is of 1 to {} credits", limits::PRICE)));
        }
        if payee == Some(payer) {
            return Err(Fault::script("a player cannot pay themselves"));
        }
        if [&key, &lapse].into_iter().any(|name| !matches!(self.game.kind(name), None | Some(Kind::Own(_)))) {
            return Err(Fault::script("a trade raises events of the game's own, and not the engine's"));
        }
        if self.world.get(player.bargain()).is_some() {
            return Ok(false);
        }
        let text = words::caption(self.world.heap.text(what));
        self.host.deals.push(Deal { payer, payee, amount: amount.into(), what: text.clone() });
        let event = self.record(&Deed { dest, key, text, ..Deed::new(Kind::Step, object, Some(source)) })?;
        self.world.set(player.bargain(), Some(event));
        self.world.write(player.bargain_lapse(), &lapse).map(|()| true)
    }
}

impl Runner<'_> {
    /// A payment is refused unless its handlers all run well, since they hand over the goods.
    pub(super) fn conclude(&mut self, seat: SeatId, failure: Option<&str>) -> Tried {
        let mut stage = self.stage();
        let open = stage.player(seat).and_then(|player| Some((player, stage.world.get(player.bargain())?)));
        let Some((player, event)) = open else {
            return refused(format!("p{} has not been asked to pay.", seat.index() + 1));
        };
        let deed = stage.located(stage.deed_of(event));
        let name = if failure.is_some() { stage.world.text(player.bargain_lapse()) } else { &deed.key };
        let deed = stage.game.kind(name).map(|kind| Deed { kind, key: String::new(), ..deed.clone() });
        stage.world.set(player.bargain(), None);
        if let Some(reason) = failure {
            stage.tell(Some(*player), reason)?;
            return Ok(deed.map_or(Ok(()), |deed| self.attempt(deed))?);
        }
        let Some(deed) = deed else { return Ok(()) };
        let are_here =
            [deed.source, deed.dest].into_iter().flatten().all(|who| stage.seat_here(who).is_some());
        require(are_here, || "One of you has left.".into())?;
        self.dispatch(deed)?;
        require(self.faults.is_empty(), String::new)
    }
}

impl WorldMatch {
    /// The seats that have been asked to pay, and have not answered.
    pub fn payers(&mut self) -> Vec<SeatId> {
        if !self.game().trades() {
            return Vec::new();
        }
        let seats = (0..self.seats().len() as u16).map(SeatId);
        self.study(|runner| {
            let stage = runner.stage();
            let is_asked = |player: Player| stage.world.get(player.bargain()).is_some();
            seats.filter(|&seat| stage.player(seat).is_some_and(is_asked)).collect()
        })
    }
}
