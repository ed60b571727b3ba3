//! A match that a page hosts by itself, with the views that the page holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use clix_engine::view::{View, ViewDelta};
use clix_engine::worlds::Watch;
use clix_engine::{Input, Match, Pause, Replay, SeatId};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, read, write};

/// Inputs after which a world with no turns is kept as a save.
const LONG_LOG: usize = 500;

#[wasm_bindgen]
pub struct Played {
    game: Match,
    /// By seat, or `None` for the spectator's.
    views: BTreeMap<Option<SeatId>, Arc<View>>,
    pauses: Vec<Pause>,
}

#[derive(Serialize)]
struct Change {
    seat: Option<String>,
    delta: Box<ViewDelta>,
    hold: f64,
}

impl Played {
    pub(crate) fn of(game: Match) -> Self {
        Self { game, views: BTreeMap::new(), pauses: Vec::new() }
    }

    fn eye(&self, seat: Option<String>) -> Option<SeatId> {
        self.game.seat(&seat?)
    }
}

#[wasm_bindgen]
impl Played {
    pub fn seats(&self) -> Vec<String> {
        self.game.seats().to_vec()
    }

    /// Gives the reports of the handlers that have faulted.
    pub fn apply(&mut self, input: &str) -> Result<Vec<String>> {
        let applied = self.game.apply(&read(input)?).map_err(|refusal| refusal.reason)?;
        self.pauses.extend(applied.pauses);
        for payer in
            self.game.world().filter(|world| world.game().trades()).map_or(Vec::new(), |world| world.payers())
        {
            let (seat, failure) = (self.game.seats()[payer.index()].clone(), "Nothing can be bought here.");
            _ = self.game.apply(&Input::Settled { seat, failure: Some(failure.into()) });
        }
        Ok(applied.faults.into_iter().map(|fault| fault.report.unwrap_or(fault.reason)).collect())
    }

    /// Gives the views of these seats, which [`Self::changes`] then keeps up to date in place of any others.
    pub fn watch(&mut self, seats: &str) -> Result<String> {
        let eyes = Vec::from_iter(read::<Vec<_>>(seats)?.into_iter().map(|seat| self.eye(seat)));
        self.views = eyes.iter().map(|&eye| (eye, Arc::new(self.game.view(eye)))).collect();
        self.pauses.clear();
        Ok(write(&Vec::from_iter(eyes.iter().map(|eye| &self.views[eye]))))
    }

    pub fn changes(&mut self) -> String {
        let (mut all, pauses) = (Vec::new(), std::mem::take(&mut self.pauses));
        if let Some(world) = self.game.world() {
            let is_thorough = world.is_in_doubt();
            let watches = self.views.iter_mut().map(|(&seat, view)| Watch { seat, view, is_thorough });
            world.refresh(watches, true, |eye, delta| all.push((eye, (Box::new(delta), 0.0))));
            world.shown();
        } else {
            for (&eye, view) in &mut self.views {
                let stills = Vec::from_iter(pauses.iter().map(|pause| (pause.view(eye), pause.seconds())));
                let before = std::mem::replace(view, Arc::new(self.game.view(eye)));
                all.extend(before.deltas_by_way_of(&stills, view).into_iter().map(|change| (eye, change)));
            }
        }
        let name = |seat: SeatId| self.game.seats()[seat.index()].clone();
        write(&Vec::from_iter(all.into_iter().map(|(eye, (delta, hold))| Change {
            seat: eye.map(name),
            delta,
            hold,
        })))
    }

    pub fn turn(&self) -> u32 {
        self.game.turn()
    }

    pub fn ask(&mut self, seat: &str) -> String {
        write(&self.game.seat(seat).and_then(|seat| self.game.ask(seat)))
    }

    /// The ticks until something happens by itself. Time stands still in a world that has nobody in it.
    pub fn due(&mut self) -> Option<u32> {
        self.game.world().filter(|world| !world.present().is_empty())?.due()
    }

    pub fn history(&self, seat: Option<String>) -> String {
        write(&self.game.board().map(|board| board.history(self.eye(seat))))
    }

    #[wasm_bindgen(js_name = viewAt)]
    pub fn view_at(&self, seat: Option<String>, turn: u32) -> String {
        write(&self.game.board().and_then(|board| board.view_at(self.eye(seat), turn)))
    }

    /// The match as a replay file, less its game.
    pub fn keep(&mut self) -> String {
        if let Some(world) = self.game.world().filter(|world| !world.game().has_turns())
            && world.inputs().len() > LONG_LOG
        {
            world.cut(world.save().into(), world.inputs().len());
        }
        write(&Replay::of(&self.game).with_only(|_| false))
    }

    pub fn hash(&self) -> String {
        self.game.hash()
    }
}
