//! The sockets at a match, and what each of them is sent.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::Message;
use clix_engine::view::View;
use clix_engine::worlds::Watch;
use clix_engine::{Match, Pause, SeatId};
use clix_store::TokenHash;
use tokio::time::Instant;

use super::Room;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::metrics::Metrics;
use crate::outlet::Outbox;
use crate::protocol::{SeenView, ServerMessage, Table, VERSION, Welcome};
use crate::wire::{self, Broadcast, Encoding};

/// Whose view: a seat's, or with None the spectators'.
type Eye = Option<SeatId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ViewerId(u64);

impl ViewerId {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a socket asked for.
#[derive(Clone, Default)]
pub struct Hello {
    pub tokens: Vec<TokenHash>,
    pub watch: bool,
    pub encoding: Encoding,
}

struct Viewer {
    eyes: Vec<Eye>,
    encoding: Encoding,
    is_mirror: bool,
    /// Dropping it makes the socket join again, and so start from a full view.
    outbox: Option<Outbox>,
}

#[derive(Default)]
struct Viewers {
    all: BTreeMap<ViewerId, Viewer>,
    by_eye: BTreeSet<(Eye, ViewerId)>,
    spectators: usize,
}

#[derive(Default)]
pub struct Audience {
    viewers: Viewers,
    /// There is one for each eye that a viewer has, and it is what that viewer holds.
    views: BTreeMap<Eye, Arc<View>>,
    /// As the viewers last heard it.
    table: Option<Table>,
}

impl Viewer {
    fn send(&mut self, frame: Message, alone: bool, metrics: &Metrics) {
        if self.outbox.take_if(|outbox| !outbox.send(frame, alone)).is_some() {
            metrics.slow_clients.inc();
        }
    }
}

impl Viewers {
    fn add(&mut self, id: ViewerId, viewer: Viewer) {
        self.by_eye.extend(viewer.eyes.iter().map(|&eye| (eye, id)));
        self.spectators += usize::from(viewer.eyes.iter().all(Option::is_none));
        self.all.insert(id, viewer);
    }

    fn remove(&mut self, id: ViewerId) -> Option<Viewer> {
        let viewer = self.all.remove(&id)?;
        viewer.eyes.iter().for_each(|&eye| _ = self.by_eye.remove(&(eye, id)));
        self.spectators -= usize::from(viewer.eyes.iter().all(Option::is_none));
        Some(viewer)
    }

    fn through(by_eye: &BTreeSet<(Eye, ViewerId)>, eye: Eye) -> impl Iterator<Item = ViewerId> {
        by_eye.range((eye, ViewerId(0))..).take_while(move |(own, _)| *own == eye).map(|(_, id)| *id)
    }

    fn tell(&mut self, eye: Eye, message: &Broadcast, alone: bool, metrics: &Metrics) {
        for id in Self::through(&self.by_eye, eye) {
            self.all
                .get_mut(&id)
                .into_iter()
                .for_each(|viewer| viewer.send(message.frame(viewer.encoding), alone, metrics));
        }
    }
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.viewers.all.is_empty()
    }

    /// Of the views that are held.
    pub fn count(&self) -> usize {
        self.views.len()
    }

    pub fn spectators(&self) -> usize {
        self.viewers.spectators
    }

    pub fn holds(&self, seat: SeatId) -> bool {
        self.looks_through(Some(seat))
    }

    fn looks_through(&self, eye: Eye) -> bool {
        Viewers::through(&self.viewers.by_eye, eye).next().is_some()
    }

    /// Gives the seats that it held.
    fn remove(&mut self, id: ViewerId) -> Vec<SeatId> {
        let eyes = self.viewers.remove(id).map_or(Vec::new(), |viewer| viewer.eyes);
        for eye in &eyes {
            if !self.looks_through(*eye) {
                self.views.remove(eye);
            }
        }
        eyes.into_iter().flatten().collect()
    }

    pub fn view(&mut self, game: &mut Match, eye: Eye) -> Arc<View> {
        let other = self.views.values().next().cloned();
        let build = || match (game, other) {
            (Match::Board(game), Some(other)) => game.view_beside(&other, eye),
            (game, _) => game.view(eye),
        };
        self.views.entry(eye).or_insert_with(|| Arc::new(build())).clone()
    }

    /// Takes a seat from the sockets that hold it.
    pub fn unseat(&mut self, seat: SeatId) {
        for id in Vec::from_iter(Viewers::through(&self.viewers.by_eye, Some(seat))) {
            let Some(mut viewer) = self.viewers.remove(id) else { continue };
            viewer.eyes.retain(|eye| *eye != Some(seat));
            self.viewers.add(id, Viewer { outbox: None, ..viewer });
        }
        self.views.remove(&Some(seat));
    }
}

impl Room {
    /// Puts a `welcome` in the outbox, and gives the seats that the tokens hold, and whether this is a world with no turns.
    pub async fn join(
        &mut self,
        id: ViewerId,
        hello: Hello,
        outbox: Outbox,
    ) -> Result<(Vec<(String, TokenHash)>, bool)> {
        let mut held = Vec::new();
        for &token in &hello.tokens {
            held.push(self.holder(Some(token)).await?);
        }
        let mut eyes: Vec<Eye> = held.iter().copied().filter(Option::is_some).collect();
        eyes.sort_unstable();
        eyes.dedup();
        let before = self.audience.remove(id);
        if eyes.is_empty() && self.audience.spectators() >= limits::SPECTATORS {
            return Err(Failure::conflict("This match has as many spectators as it can take."));
        }
        if eyes.is_empty() || hello.watch {
            eyes.push(None);
        }
        self.commit_ending().await?;
        if self.has_turns() {
            self.show_all();
        }
        let views = eyes.iter().map(|&eye| SeenView {
            seat: name(&self.game, eye),
            view: self.audience.view(&mut self.game, eye),
        });
        let (views, encoding) = (views.collect(), hello.encoding);
        self.audience.viewers.add(id, Viewer { eyes, encoding, is_mirror: false, outbox: None });
        self.note_presence(before.into_iter().chain(held.iter().flatten().copied()));

        let seats = Vec::from_iter(held.iter().flatten().copied());
        let held: Vec<_> = held.into_iter().map(|eye| name(&self.game, eye)).collect();
        let welcome = Welcome {
            version: VERSION,
            table: self.short_table(),
            held: held.clone(),
            views,
            clocks: self.running_clocks(),
            chat: self.chat_lines(),
            problems: self.problems.clone(),
        };
        outbox.send(wire::encode(&ServerMessage::Welcome(Box::new(welcome)), encoding), false);
        self.audience.viewers.all.entry(id).and_modify(|viewer| viewer.outbox = Some(outbox));
        seats.into_iter().for_each(|seat| self.tell_of_bar(seat));
        if self.site.draft().is_some() {
            self.look_at_deals();
        }
        let held = held.into_iter().zip(hello.tokens).filter_map(|(seat, token)| Some((seat?, token)));
        Ok((held.collect(), !self.has_turns()))
    }

    pub async fn leave(&mut self, id: ViewerId) {
        let seats = self.audience.remove(id);
        self.note_presence(seats.iter().copied());
        for seat in seats {
            if !self.audience.holds(seat) {
                self.let_go(seat).await;
            }
        }
    }

    /// A crowd hears of it with a later beat.
    pub(super) fn announce_table(&mut self) {
        match self.is_crowd() {
            true => _ = self.pulse.listing.get_or_insert_with(|| Instant::now() + limits::LISTING),
            false => self.list_seats(),
        }
    }

    pub(super) fn list_seats(&mut self) {
        let table = self.short_table();
        if self.audience.table.as_ref() != Some(&table) {
            self.audience.table = Some(table.clone());
            self.announce(ServerMessage::Table { table: Box::new(table) });
        }
    }

    pub(super) fn announce(&mut self, message: ServerMessage) {
        self.tell(message, |_| true);
    }

    pub(super) fn tell_seat(&mut self, seat: SeatId, message: ServerMessage) {
        self.tell(message, |viewer| viewer.eyes.contains(&Some(seat)));
    }

    fn tell(&mut self, message: ServerMessage, is_for: impl Fn(&Viewer) -> bool) {
        let message = Broadcast::new(message);
        for viewer in self.audience.viewers.all.values_mut().filter(|viewer| is_for(viewer)) {
            viewer.send(message.frame(viewer.encoding), false, &self.site.metrics);
        }
    }

    pub(super) fn add_mirror(&mut self, id: ViewerId, first: ServerMessage) {
        if let Some(viewer) = self.audience.viewers.all.get_mut(&id) {
            viewer.is_mirror = true;
            viewer.send(wire::encode(&first, viewer.encoding), false, &self.site.metrics);
        }
    }

    /// Gives whether any is left.
    pub(super) fn send_to_mirrors(&mut self, message: ServerMessage) -> bool {
        let is_last = matches!(message, ServerMessage::Unmirrored { .. });
        self.tell(message, |viewer| viewer.is_mirror);
        let all = &mut self.audience.viewers.all;
        all.values_mut().for_each(|viewer| viewer.is_mirror &= !is_last);
        all.values().any(|viewer| viewer.is_mirror)
    }

    /// To the others who see that a seat holds a card.
    pub fn point(&mut self, seat: String, stack: i32, at: [f32; 2]) {
        let sees = |view: &View| {
            view.scene
                .iter()
                .flat_map(|scene| &scene.things)
                .any(|thing| thing.card.as_ref().is_some_and(|card| card.held.as_ref() == Some(&seat)))
        };
        let own = self.game.seat(&seat);
        let eyes = Vec::from_iter(
            self.audience.views.iter().filter(|(eye, view)| **eye != own && sees(view)).map(|(eye, _)| *eye),
        );
        self.tell(ServerMessage::Point { seat, stack, at }, |viewer| {
            viewer.eyes.iter().any(|eye| eyes.contains(eye))
        });
    }

    /// Sends one eye's viewers, or all, what has changed in a world. `round` says whose verbs are to be tried again.
    pub(super) fn show_scenes(&mut self, only: Option<Eye>, round: Option<usize>) {
        self.tell_mirrors();
        let (Some(world), Audience { viewers, views, .. }) = (self.game.world(), &mut self.audience) else {
            return;
        };
        let (is_few, metrics) = (views.len() <= limits::FEW_VIEWS, &self.site.metrics);
        let is_thorough = |eye: Eye| {
            round.is_some_and(|round| is_few || eye.map_or(0, SeatId::index) % limits::FEW_VIEWS == round)
        };
        let range = only.map_or(None..=Some(SeatId(u16::MAX)), |eye| eye..=eye);
        let watches = views.range_mut(range).map(|(&seat, view)| Watch {
            seat,
            view,
            is_thorough: only.is_some() || is_thorough(seat),
        });
        let game = world.game().clone();
        world.refresh(watches, only.is_none(), |eye, delta| {
            let seat = eye.map(|seat| game.seat_name(seat).to_owned());
            viewers.tell(
                eye,
                &Broadcast::new(ServerMessage::Delta { seat, delta: Box::new(delta), hold: None }),
                only.is_none(),
                metrics,
            );
        });
    }

    /// What a seat sees now, which its sockets are sent first.
    pub(super) fn current_view(&mut self, eye: Eye) -> Arc<View> {
        if self.is_world() && !self.audience.looks_through(eye) {
            return Arc::new(self.game.view(eye));
        }
        self.show_scenes(Some(eye), None);
        self.audience.view(&mut self.game, eye)
    }

    /// Sends each viewer what an input changed for them, with a stop at each of its pauses.
    pub(super) async fn show(&mut self, pauses: Vec<Pause>) {
        let mut before = std::mem::take(&mut self.audience.views);
        before.retain(|eye, _| self.audience.looks_through(*eye));
        let eyes: Vec<Eye> = before.keys().copied().collect();
        let quick = eyes.len() * pauses.len() <= limits::QUICK_VIEWS;
        let stills_for = move |eye| pauses.iter().map(|pause| (pause.view(eye), pause.seconds())).collect();
        let stills = move || eyes.into_iter().map(stills_for).collect::<Vec<Vec<_>>>();
        // If the pauses cannot be drawn, the viewers still get the outcome.
        let stills =
            if quick { stills() } else { self.version.scripts.run(stills).await.unwrap_or_default() };

        let mut stills = stills.into_iter();
        for (eye, before) in before {
            let after = self.audience.view(&mut self.game, eye);
            for (delta, hold) in before.deltas_by_way_of(&stills.next().unwrap_or_default(), &after) {
                let (seat, hold) = (name(&self.game, eye), (hold > 0.0).then_some(hold));
                self.tell(ServerMessage::Delta { seat, delta, hold }, |viewer| viewer.eyes.contains(&eye));
            }
        }
    }
}

fn name(game: &Match, eye: Eye) -> Option<String> {
    eye.map(|seat| game.seats()[seat.index()].clone())
}
