//! Tries each input on a copy of the preview's match first, and holds the real one while the copy is stopped.

use std::sync::{Arc, Mutex};

use clix_engine::inspection::{Inspection, Variable};
use clix_engine::{Game, Input, Match, Setup};
use clix_server::{Observer, Past};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use crate::lock;
use crate::protocol::{HaltStatus, Stride};
use crate::studio::Board;
use crate::timeline::described;
use crate::trap::{Aim, Lines, Moment, Rig, Stop};

/// Inputs that are being stepped through.
pub struct Passage {
    pub game: Game,
    pub setup: Setup,
    /// Those before them. `None` if the match's start is stepped through too.
    pub before: Option<Vec<Input>>,
    pub inputs: Vec<Input>,
}

struct Halt {
    passage: Arc<Passage>,
    stop: Stop,
    /// The real match waits for this, if it is the one that takes these inputs.
    release: Option<oneshot::Sender<()>>,
}

#[derive(Default)]
struct State {
    /// Of the preview's match.
    id: String,
    breakpoints: Lines,
    ignores_faults: bool,
    /// Faults that have stopped a tick, and would stop the next too.
    known: Lines,
    /// A step has run past the end of its input, and ends at the next statement to run.
    is_stepping: bool,
    /// How many of the editor's own requests are at work on the match, which must not be held meanwhile.
    aside: usize,
    halt: Option<Halt>,
    halts: u32,
}

#[derive(Default)]
struct Copies {
    rig: Option<Rig>,
    /// In step with the real match, as far as is known.
    present: Option<Match>,
    /// The match before a passage.
    before: Option<(Arc<Passage>, Option<Match>)>,
}

pub struct Debugger {
    state: Mutex<State>,
    copies: Arc<Mutex<Copies>>,
    board: Board,
}

/// While it lives, nothing stops.
pub struct Aside<'a>(&'a Debugger);

impl Drop for Aside<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).aside -= 1;
    }
}

impl Copies {
    fn rig(&mut self, game: &Game) -> Option<Rig> {
        if !self.rig.as_ref().is_some_and(|rig| rig.is_of(game)) {
            *self = Self { rig: Rig::new(game.clone()), ..Self::default() };
        }
        self.rig.clone()
    }

    fn search(&mut self, passage: &Arc<Passage>, aim: Aim) -> Option<Stop> {
        let rig = self.rig(&passage.game)?;
        if !self.before.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, passage)) {
            self.before = Some((
                passage.clone(),
                passage.before.as_ref().and_then(|inputs| rig.replay(&passage.setup, inputs)),
            ));
        }
        rig.search(&mut self.before.as_ref()?.1.clone(), &passage.setup, &passage.inputs, aim)
    }
}

impl Debugger {
    pub fn new(board: Board) -> Self {
        Self { state: Mutex::default(), copies: Arc::default(), board }
    }

    async fn with_copies<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Copies) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let copies = self.copies.clone();
        spawn_blocking(move || work(&mut lock(&copies))).await.ok()?
    }

    fn aim(&self, from: Moment, stride: Stride, inputs: &[Input]) -> Aim {
        let state = lock(&self.state);
        let known = if matches!(inputs, [Input::Tick { .. }]) { state.known.clone() } else { Lines::new() };
        Aim { from, stride, breakpoints: state.breakpoints.clone(), at_faults: !state.ignores_faults, known }
    }

    /// Gives up the halt that there was. An input that it held is dropped.
    fn show(&self, state: &mut State, halt: Option<Halt>) {
        state.halts += 1;
        let status = halt.as_ref().map(|Halt { passage, stop, .. }| HaltStatus {
            number: state.halts,
            during: passage
                .inputs
                .first()
                .filter(|_| passage.before.is_some())
                .map_or("the start".into(), described),
            fault: stop.fault.clone(),
            calls: stop.inspection.calls(),
            can_go_back: stop.moment.count > 1,
        });
        if let Some(place) = status
            .iter()
            .filter(|status| status.fault.is_some())
            .find_map(|status| status.calls.first())
            .map(|call| &call.place)
        {
            state.known.entry(place.file.clone()).or_default().insert(place.range.start.line + 1);
        }
        (state.halt, state.is_stepping) = (halt, false);
        self.board.change(|all| all.halt = status);
    }

    pub fn stand_aside(&self) -> Aside<'_> {
        let mut state = lock(&self.state);
        state.aside += 1;
        if state.halt.is_some() {
            self.show(&mut state, None);
        }
        Aside(self)
    }

    /// For a match that is new, or has another past or game.
    pub async fn follow(&self, id: &str) {
        let forget = |state: &mut State| {
            (state.id, state.known, state.is_stepping) = (id.to_owned(), Lines::new(), false)
        };
        forget(&mut lock(&self.state));
        self.with_copies(|copies| copies.present.take().map(drop)).await;
    }

    pub fn set_breakpoints(&self, breakpoints: Lines, at_faults: bool) {
        let mut state = lock(&self.state);
        (state.breakpoints, state.ignores_faults) = (breakpoints, !at_faults);
    }

    /// Of the real match, while it is held.
    pub fn held_past(&self) -> Option<Past> {
        let state = lock(&self.state);
        let Passage { game, setup, before, .. } =
            &*state.halt.as_ref().filter(|halt| halt.release.is_some())?.passage;
        Some(Past {
            game: game.clone(),
            setup: setup.clone(),
            inputs: before.clone()?,
            is_frozen: false,
            loss: None,
        })
    }

    /// Goes through inputs that the real match is not waiting on. True if it has stopped.
    pub async fn examine(&self, passage: Passage, stride: Stride, heeds_breakpoints: bool) -> bool {
        let (passage, mut aim) = (Arc::new(passage), self.aim(Moment::default(), stride, &[]));
        aim.breakpoints.retain(|_, _| heeds_breakpoints);
        let own = passage.clone();
        let Some(stop) = self.with_copies(move |copies| copies.search(&own, aim)).await else { return false };
        self.show(&mut lock(&self.state), Some(Halt { passage, stop, release: None }));
        true
    }

    pub async fn step(&self, stride: Stride) {
        let current = |state: &State| {
            state.halt.as_ref().map(|halt| (halt.passage.clone(), halt.stop.moment, state.halts))
        };
        let Some((passage, moment, number)) = current(&lock(&self.state)) else {
            lock(&self.state).is_stepping = stride == Stride::Into;
            return;
        };
        let aim = self.aim(moment, stride, &passage.inputs);
        let found = self.with_copies(move |copies| copies.search(&passage, aim)).await;
        let state = &mut *lock(&self.state);
        let Some(halt) =
            state.halt.take_if(|_| state.halts == number && (found.is_some() || stride != Stride::Back))
        else {
            return;
        };
        let Some(stop) = found else {
            self.show(state, None);
            state.is_stepping = stride != Stride::Continue && halt.release.is_some();
            _ = halt.release.map(|release| release.send(()));
            return;
        };
        self.show(state, Some(Halt { stop, ..halt }));
    }

    /// `None` unless it is stopped.
    pub fn stopped_variables(&self, call: Option<usize>, path: &[String]) -> Option<Vec<Variable>> {
        Some(lock(&self.state).halt.as_ref()?.stop.inspection.variables(call, path))
    }

    /// Of the globals, between inputs.
    pub async fn variables(&self, past: Past, path: Vec<String>) -> Vec<Variable> {
        let find = move |copies: &mut Copies| {
            let rig = copies.rig(&past.game)?;
            copies.present = copies.present.take().or_else(|| rig.replay(&past.setup, &past.inputs));
            Some(Inspection::of(copies.present.as_ref()?).variables(None, &path))
        };
        self.with_copies(find).await.unwrap_or_default()
    }

    /// Takes the copy through an input, and gives where it stops.
    async fn rehearse(&self, played: &Match, input: &Input, stride: Stride) -> Option<Stop> {
        let (game, setup, inputs) = (played.game(), played.setup().clone(), [input.clone()]);
        let (aim, count) = (self.aim(Moment::default(), stride, &inputs), played.inputs().len());
        let is_in_step = {
            let game = game.clone();
            self.with_copies(move |copies| {
                copies.rig(&game).and(copies.present.as_ref()).map(|copy| copy.inputs().len() == count)
            })
            .await
        };
        let before = (is_in_step != Some(true)).then(|| played.inputs().to_vec());
        let search = move |copies: &mut Copies| {
            let rig = copies.rig(&game)?;
            if let Some(before) = before {
                copies.present = rig.replay(&setup, &before);
            }
            copies.present.as_ref()?;
            rig.search(&mut copies.present, &setup, &inputs, aim)
        };
        self.with_copies(search).await
    }
}

impl Observer for Debugger {
    fn allows<'a>(&'a self, id: &'a str, played: &'a Match, input: &'a Input) -> BoxFuture<'a, bool> {
        let is_watched = move |state: &State| state.id == id && state.aside == 0;
        let decide = async move {
            let stride =
                Some(lock(&self.state)).filter(|state| is_watched(state)).map(|state| state.is_stepping);
            let Some(stride) =
                stride.map(|is_stepping| if is_stepping { Stride::Into } else { Stride::Continue })
            else {
                return true;
            };
            let Some(stop) = self.rehearse(played, input, stride).await else { return true };
            let (release, released) = oneshot::channel();
            {
                let state = &mut *lock(&self.state);
                if !is_watched(state) {
                    return true;
                }
                let (game, setup, before) =
                    (played.game(), played.setup().clone(), Some(played.inputs().to_vec()));
                let passage = Arc::new(Passage { game, setup, before, inputs: vec![input.clone()] });
                self.show(state, Some(Halt { passage, stop, release: Some(release) }));
            }
            released.await.is_ok()
        };
        decide.boxed()
    }
}
