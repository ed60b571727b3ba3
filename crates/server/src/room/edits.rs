//! Under `clix play` and `clix edit`, moves a match to the version of its game that was just saved.

use std::sync::Arc;

use clix_engine::{Game, Input, Match, Refusal, Setup};
use clix_store::{Change, SeatRecord};
use tokio::task::spawn_blocking;

use super::{Room, clocks, moves, seats, world};
use crate::catalog::Version;
use crate::failure::Result;
use crate::protocol::{Problems, ServerMessage};

impl Room {
    pub async fn follow_edits(&mut self) -> Result<()> {
        let Some(mut draft) = self.site.draft() else { return Ok(()) };
        if draft.version.hash != self.version.hash {
            let (old, game) = (self.game.clone(), draft.version.game.clone());
            match spawn_blocking(move || carry_over(&old, game, old.setup().clone(), old.inputs())).await? {
                Ok((game, loss)) => {
                    if let Some((sentence, refusal)) = &loss {
                        self.site.tell_designer(sentence);
                        self.site.report_fault(&self.listing, &draft.version, refusal);
                    }
                    self.loss = loss.map(|(sentence, _)| sentence);
                    self.problems = draft.problems;
                    return self.adopt(draft.version, game).await;
                }
                Err(refusal) => {
                    self.site.report_fault(&self.listing, &draft.version, &refusal);
                    draft.problems =
                        Some(Problems { text: refusal.report.unwrap_or(refusal.reason), broken: true });
                }
            }
        }
        if self.problems != draft.problems {
            self.problems = draft.problems;
            self.announce(ServerMessage::Problems { problems: self.problems.clone() });
        }
        Ok(())
    }

    /// A view passes over a fault in `look` in silence, which would leave its designer guessing.
    pub(super) fn check_looks(&mut self) {
        let fault = self.site.draft().and_then(|_| self.game.board()?.look_fault());
        if let Some(fault) = fault.as_ref().filter(|_| fault != self.look_fault) {
            self.site.report_fault(&self.listing, &self.version, fault);
        }
        self.look_fault = fault;
    }

    pub(super) async fn adopt(&mut self, version: Arc<Version>, mut game: Match) -> Result<()> {
        self.finish_writing().await?;
        version.save(&self.site.store).await?;
        let seats = self.seats.iter().filter_map(|seat| {
            Some(SeatRecord { name: successor(&self.game, &game, &seat.record.name)?, ..seat.record.clone() })
        });
        let seats: Vec<_> = seats.collect();
        let mut inputs = moves::records(game.inputs());
        for ((_, request), number) in self.requests.drain().filter(|_| game.board().is_some()) {
            if let Some(logged) = inputs.get_mut(number as usize) {
                logged.request = Some(request);
            }
        }
        self.seats = seats::arrange(&mut game, &seats);
        self.requests = moves::requests(&game, Vec::new(), inputs.clone());
        let before = std::mem::replace(&mut self.pulse, world::Pulse::new());
        self.pulse.expects_steps = before.expects_steps;
        self.log = super::log::Log::new(inputs.len(), inputs.len());
        self.clocks = clocks::Clocks::new(self.clocks.rule);
        self.bots = Default::default();
        // Every socket joins again, and is welcomed to the new version.
        self.audience = Default::default();
        let rewrite =
            Change::Rewrite { version: version.hash.clone(), setup: game.setup().clone(), seats, inputs };
        (self.version, self.game) = (version, game);
        self.commit(vec![rewrite]).await?;
        self.carry_on();
        Ok(())
    }
}

/// Plays inputs of the old match in the new game, as far as they go, and says what stopped them. A world goes on
/// past a move that is refused.
pub(super) fn carry_over(
    old: &Match,
    game: Game,
    mut setup: Setup,
    inputs: &[Input],
) -> std::result::Result<(Match, Option<(String, Refusal)>), Refusal> {
    setup.players = setup.players.filter(|count| game.players().contains(count));
    setup.options.retain(|name, _| game.options().contains_key(name));
    let (is_alike, is_world) = (game.is_world() == old.board().is_none(), game.is_world());
    let mut new = Match::start(game, setup)?;
    let inputs = Vec::from_iter(
        inputs.iter().filter(|input| is_alike && !matches!(input, Input::Exhausted { .. })).cloned(),
    );
    let stopped = Input::packed(&inputs).into_iter().find_map(|mut input| {
        if let Input::Move { seat, .. }
        | Input::Undo { seat }
        | Input::Resign { seat }
        | Input::Timeout { seat } = &mut input
            && let Some(renamed) = successor(old, &new, seat)
        {
            *seat = renamed;
        }
        new.apply(&input).err().filter(|_| !is_world)
    });
    let (kept, played) = (new.inputs().len(), inputs.len());
    let told = |refusal| {
        (format!("The match keeps {kept} of its {played} moves. The next is refused: {refusal}"), refusal)
    };
    Ok((new, stopped.map(told)))
}

/// The seat of the same name, or else the one in the same place, if that has a new name.
fn successor(old: &Match, new: &Match, seat: &str) -> Option<String> {
    if new.seat(seat).is_some() {
        return Some(seat.into());
    }
    new.seats().get(old.seat(seat)?.index()).filter(|name| old.seat(name).is_none()).cloned()
}
