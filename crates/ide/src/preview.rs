//! The match that the designer plays in every seat of, and travels through.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use clix_engine::{Game, Input, Setup, scenario};
use clix_server::protocol::Strength;
use clix_server::source::Source;
use clix_server::{Failure, Past};
use tokio::task::spawn_blocking;

use crate::debugger::Passage;
use crate::protocol::{PreviewSeat, PreviewStatus, Stride, Timeline};
use crate::workspace::hash_of;
use crate::{Result, Studio, timeline};

/// Of a world that has room for more.
pub const MOST_SEATS: u32 = 8;

#[derive(Default)]
pub struct Preview {
    /// The last version that could be played.
    pub game: Option<Game>,
    id: Option<String>,
    /// As the designer has chosen.
    players: Option<u32>,
    options: BTreeMap<String, String>,
    seats: Vec<PreviewSeat>,
    /// The tokens of the seats that move at random, in a world that has no bots.
    wanderers: BTreeSet<String>,
    /// All the inputs that there were, while the match is taken back.
    future: Option<Vec<Input>>,
}

impl Preview {
    fn ready(&self) -> Result<(Game, String)> {
        self.game
            .clone()
            .zip(self.id.clone())
            .ok_or_else(|| Failure::conflict("There is no match until the game can be played."))
    }

    /// Two, if the game allows it.
    fn seat_count(&self, game: &Game) -> u32 {
        let (least, most) = game.players().into_inner();
        self.players.unwrap_or(2).min(if game.has_turns() { most } else { MOST_SEATS }).clamp(least, most)
    }
}

impl Studio {
    /// Sits in each seat that is new.
    async fn take_seats(&self, preview: &mut Preview) -> Result {
        let (game, id) = preview.ready()?;
        let count = if game.has_turns() { u32::MAX } else { preview.seat_count(&game) };
        let seats = self
            .desk
            .seats(&id, count as usize, preview.seats.iter().map(|seat| seat.token.clone()).collect())
            .await?;
        let seats = seats.into_iter().map(|(seat, token)| PreviewSeat {
            name: seat.name,
            is_bot: seat.bot.is_some() || preview.wanderers.contains(&token),
            token,
        });
        preview.seats = seats.collect();
        self.board.change(|status| {
            status.preview =
                Some(PreviewStatus { id, seats: preview.seats.clone(), options: preview.options.clone() });
        });
        Ok(())
    }

    async fn set_bot(&self, preview: &mut Preview, seat: &PreviewSeat, plays: bool) -> Result {
        let (game, id) = preview.ready()?;
        preview.wanderers.remove(&seat.token);
        if game.has_turns() || game.plays_seats() {
            return self
                .desk
                .lend(&id, seat.name.clone(), &seat.token, plays.then_some(Strength::Medium))
                .await;
        }
        preview.wanderers.extend(plays.then(|| seat.token.clone()));
        Ok(())
    }

    /// The seats that bots had stay theirs.
    async fn begin(&self, preview: &mut Preview) -> Result {
        let game = preview.game.clone().ok_or_else(|| Failure::conflict("The game cannot be played yet."))?;
        preview.options.retain(|name, _| game.options().contains_key(name));
        let id = self
            .desk
            .create(game.has_turns().then(|| preview.seat_count(&game)), preview.options.clone())
            .await?;
        if let Some(old) = preview.id.replace(id.clone()) {
            _ = self.desk.freeze(&old, true).await;
        }
        let bots = Vec::from_iter(preview.seats.drain(..).filter(|seat| seat.is_bot).map(|seat| seat.name));
        (preview.future, preview.wanderers) = Default::default();
        self.debugger.follow(&id).await;
        self.take_seats(preview).await?;
        for seat in preview.seats.clone().iter().filter(|seat| bots.contains(&seat.name)) {
            self.set_bot(preview, seat, true).await?;
        }
        self.take_seats(preview).await?;
        let Past { setup, inputs, .. } = self.desk.past(&id).await?;
        let is_stopped = self
            .debugger
            .examine(Passage { game, setup, before: None, inputs }, Stride::Continue, true)
            .await;
        self.desk.freeze(&id, is_stopped).await
    }

    /// After a new version has been published, which the match has followed unless it is of another kind.
    pub(crate) async fn follow(&self, preview: &mut Preview, game: Game) -> Result {
        let kind = |game: &Game| (game.is_world(), game.has_turns());
        let is_alike = preview.game.replace(game.clone()).is_some_and(|old| kind(&old) == kind(&game));
        let Some(id) = preview.id.clone().filter(|_| is_alike) else { return self.begin(preview).await };
        self.debugger.follow(&id).await;
        self.take_seats(preview).await
    }

    pub(crate) async fn restart(&self, players: Option<u32>, options: BTreeMap<String, String>) -> Result {
        let _aside = self.debugger.stand_aside();
        let preview = &mut *self.preview.lock().await;
        let old = std::mem::replace(&mut preview.options, options);
        preview.players = players;
        self.begin(preview).await.inspect_err(|_| preview.options = old)
    }

    pub(crate) async fn lend(&self, name: &str, plays: bool) -> Result {
        let _aside = self.debugger.stand_aside();
        let preview = &mut *self.preview.lock().await;
        let seat = preview.seats.iter().find(|seat| seat.name == name).cloned();
        self.set_bot(
            preview,
            &seat.ok_or_else(|| Failure::missing(format!("The preview has no seat {name}.")))?,
            plays,
        )
        .await?;
        self.take_seats(preview).await
    }

    pub(crate) async fn wander(&self) {
        let (id, tokens) = {
            let preview = self.preview.lock().await;
            (preview.id.clone().unwrap_or_default(), preview.wanderers.clone())
        };
        for token in tokens {
            _ = self.desk.wander(&id, &token).await;
        }
    }

    /// The match cannot answer while the debugger holds it.
    pub(crate) async fn past(&self, preview: &mut Preview) -> Result<Past> {
        let (id, mut changes) = (preview.ready()?.1, self.board.subscribe());
        let mut asking = std::pin::pin!(self.desk.past(&id));
        loop {
            if let Some(past) = self.debugger.held_past() {
                return Ok(past);
            }
            tokio::select! {
                past = &mut asking => return past.inspect(|past| _ = preview.future.take_if(|_| !past.is_frozen)),
                _ = changes.changed() => {}
            }
        }
    }

    pub(crate) async fn timeline(&self) -> Result<Timeline> {
        let preview = &mut *self.preview.lock().await;
        let Past { inputs, is_frozen, loss, .. } = self.past(preview).await?;
        Ok(timeline::of(&inputs, preview.future.as_ref().unwrap_or(&inputs), is_frozen, loss))
    }

    pub(crate) async fn freeze(&self, is_frozen: bool) -> Result {
        let id = self.preview.lock().await.ready()?.1;
        // A world that goes on may stop again at once, so only a freeze has the debugger stand aside.
        let _aside = is_frozen.then(|| self.debugger.stand_aside());
        self.desk.freeze(&id, is_frozen).await
    }

    /// Puts the match at a moment of `all`, and gives the move or the tick that comes next there.
    async fn rewrite(
        &self,
        preview: &mut Preview,
        setup: Setup,
        all: Vec<Input>,
        to: u32,
    ) -> Result<Passage> {
        let ((game, id), (before, next)) = (preview.ready()?, timeline::cut(&all, to));
        self.desk.rewrite(&id, setup.clone(), before.clone()).await?;
        preview.future = Some(all);
        self.debugger.follow(&id).await;
        Ok(Passage { game, setup, before: Some(before), inputs: next.into_iter().collect() })
    }

    /// With `retraces`, it goes to just before the moment, and stops in the code that leads to it.
    pub(crate) async fn travel(&self, to: u32, retraces: bool) -> Result {
        let _aside = self.debugger.stand_aside();
        let preview = &mut *self.preview.lock().await;
        let Past { setup, inputs, .. } = self.past(preview).await?;
        let all = preview.future.clone().unwrap_or(inputs);
        let passage = self.rewrite(preview, setup, all, to.saturating_sub(retraces.into())).await?;
        if retraces && !self.debugger.examine(passage, Stride::Into, true).await {
            return Err(Failure::conflict("None of the game's code runs for that."));
        }
        Ok(())
    }

    /// Shows a match up to its last input, and stops at the fault in that.
    pub(crate) async fn show_fault(&self, setup: Setup, mut inputs: Vec<Input>) -> Result {
        let _aside = self.debugger.stand_aside();
        let preview = &mut *self.preview.lock().await;
        let (last, game) = (inputs.pop(), preview.ready()?.0);
        let passage = match last {
            Some(last) => {
                Passage { inputs: vec![last], ..self.rewrite(preview, setup, inputs, u32::MAX).await? }
            }
            None => Passage { game, setup, before: None, inputs },
        };
        self.take_seats(preview).await?;
        self.debugger.examine(passage, Stride::Continue, false).await;
        Ok(())
    }

    /// Adds it to the game's tests, and gives their file.
    pub(crate) async fn save_test(self: Arc<Self>, name: String) -> Result<String> {
        let Past { game, setup, inputs, .. } = self.past(&mut *self.preview.lock().await).await?;
        let path = Source::test_of_script(&game.package().name);
        let test = spawn_blocking(move || scenario::write(&name, &game, &setup, &inputs)).await?;
        let (test, old) =
            (test.map_err(|refusal| Failure::conflict(refusal.reason))?, self.workspace.read(&path)?);
        let before = old.as_ref().map(|old| [old.trim_ascii_end(), b"\n\n"].concat()).unwrap_or_default();
        let (known, bytes) = (old.as_deref().map(hash_of), [before, test.into()].concat());
        spawn_blocking(move || self.workspace.change(&path, known.as_deref(), Some(&bytes)).map(|()| path))
            .await?
    }
}
