//! The sockets at a match, and what each of them is sent.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::Message;
use clix_engine::view::View;
use clix_engine::{Match, Pause, SeatId};
use clix_store::TokenHash;
use tokio::sync::mpsc::{self, error::TrySendError};

use super::Room;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{SeenView, ServerMessage, Table, VERSION, Welcome};
use crate::wire::{self, Broadcast, Encoding};

/// Whose view: a seat's, or with None the spectators'.
type Eye = Option<SeatId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    id: ViewerId,
    eyes: Vec<Eye>,
    encoding: Encoding,
    /// Dropping it makes the socket join again, and so start from a full view.
    outbox: Option<mpsc::Sender<Message>>,
}

#[derive(Default)]
pub struct Audience {
    viewers: Vec<Viewer>,
    /// Current views. There is one for each eye that a viewer has, and it is what that viewer holds.
    views: BTreeMap<Eye, Arc<View>>,
    /// As the viewers last heard it.
    table: Option<Table>,
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.viewers.is_empty()
    }

    pub fn spectators(&self) -> usize {
        self.viewers.iter().filter(|viewer| viewer.eyes.iter().all(Option::is_none)).count()
    }

    pub fn holds(&self, seat: SeatId) -> bool {
        self.looks_through(Some(seat))
    }

    fn looks_through(&self, eye: Eye) -> bool {
        self.viewers.iter().any(|viewer| viewer.eyes.contains(&eye))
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
        for viewer in self.viewers.iter_mut().filter(|viewer| viewer.eyes.contains(&Some(seat))) {
            viewer.eyes.retain(|eye| *eye != Some(seat));
            viewer.outbox = None;
        }
    }
}

impl Room {
    /// Puts a `welcome` in the outbox, and gives the seats that the tokens hold.
    pub async fn join(
        &mut self,
        id: ViewerId,
        hello: Hello,
        outbox: mpsc::Sender<Message>,
    ) -> Result<Vec<(String, TokenHash)>> {
        let mut held = Vec::new();
        for &token in &hello.tokens {
            held.push(self.holder(Some(token)).await?);
        }
        let mut eyes: Vec<Eye> = held.iter().copied().filter(Option::is_some).collect();
        eyes.sort_unstable();
        eyes.dedup();
        self.audience.viewers.retain(|viewer| viewer.id != id);
        if eyes.is_empty() && self.audience.spectators() >= limits::SPECTATORS {
            return Err(Failure::conflict("This match has as many spectators as it can take."));
        }
        if eyes.is_empty() || hello.watch {
            eyes.push(None);
        }
        self.commit_ending().await?;
        self.show_all();
        let views = eyes.iter().map(|&eye| SeenView {
            seat: name(&self.game, eye),
            view: self.audience.view(&mut self.game, eye),
        });
        let views = views.collect();
        let (place, encoding) = (self.audience.viewers.len(), hello.encoding);
        self.audience.viewers.push(Viewer { id, eyes, encoding, outbox: None });
        self.note_presence();

        let held: Vec<_> = held.into_iter().map(|eye| name(&self.game, eye)).collect();
        let welcome = Welcome {
            version: VERSION,
            table: self.table(),
            held: held.clone(),
            views,
            clocks: self.running_clocks(),
            chat: self.chat_lines(),
            problems: self.problems.clone(),
        };
        // This fails only if the socket has gone, and then it leaves next.
        let _ = outbox.try_send(wire::encode(&ServerMessage::Welcome(Box::new(welcome)), encoding));
        self.audience.viewers[place].outbox = Some(outbox);
        Ok(held.into_iter().zip(hello.tokens).filter_map(|(seat, token)| Some((seat?, token))).collect())
    }

    pub fn leave(&mut self, id: ViewerId) {
        self.audience.viewers.retain(|viewer| viewer.id != id);
        self.note_presence();
    }

    pub(super) fn announce_table(&mut self) {
        let table = self.table();
        if self.audience.table.as_ref() != Some(&table) {
            self.audience.table = Some(table.clone());
            self.announce(ServerMessage::Table { table: Box::new(table) });
        }
    }

    pub(super) fn announce(&mut self, message: ServerMessage) {
        self.tell(message, |_| true);
    }

    fn tell(&mut self, message: ServerMessage, is_for: impl Fn(&Viewer) -> bool) {
        let message = Broadcast::new(message);
        for viewer in self.audience.viewers.iter_mut().filter(|viewer| is_for(viewer)) {
            if let Some(outbox) = &viewer.outbox
                && let Err(TrySendError::Full(_)) = outbox.try_send(message.frame(viewer.encoding))
            {
                viewer.outbox = None;
                self.site.metrics.slow_clients.inc();
            }
        }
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

    /// Sends some of a world's viewers what has changed for them.
    pub(super) fn show_scenes(&mut self, is_due: impl Fn(Eye) -> bool) {
        for eye in Vec::from_iter(self.audience.views.keys().copied().filter(|&eye| is_due(eye))) {
            let before = self.audience.views.remove(&eye).filter(|_| self.audience.looks_through(eye));
            if let Some(delta) =
                before.and_then(|before| before.delta_to(&self.audience.view(&mut self.game, eye)))
            {
                let message =
                    ServerMessage::Delta { seat: name(&self.game, eye), delta: Box::new(delta), hold: None };
                self.tell(message, |viewer| viewer.eyes.contains(&eye));
            }
        }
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
            for (delta, hold) in changes(&before, &stills.next().unwrap_or_default(), &after) {
                let (seat, hold) = (name(&self.game, eye), (hold > 0.0).then_some(hold));
                self.tell(ServerMessage::Delta { seat, delta, hold }, |viewer| viewer.eyes.contains(&eye));
            }
        }
    }
}

fn name(game: &Match, eye: Eye) -> Option<String> {
    eye.map(|seat| game.seats()[seat.index()].clone())
}

/// Each change with how long it is held. A pause in which this viewer sees nothing new sends nothing.
fn changes(
    before: &View,
    stills: &[(View, f64)],
    after: &View,
) -> Vec<(Box<clix_engine::view::ViewDelta>, f64)> {
    let (mut changes, mut shown) = (Vec::new(), before);
    for (view, seconds) in stills.iter().map(|(view, seconds)| (view, *seconds)).chain([(after, 0.0)]) {
        changes.extend(shown.delta_to(view).map(|delta| (Box::new(delta), 0.0)));
        if let Some((_, hold)) = changes.last_mut() {
            *hold += seconds;
        }
        shown = view;
    }
    changes
}
