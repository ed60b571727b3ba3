//! What can be learnt of a world without changing it: views, legal moves and ways.

use std::sync::Arc;

use clix_world::live::{Border, Door, Player, Thing};

use super::WorldMatch;
use super::deeds::Kind;
use super::host::Stage;
use super::players::COLORS;
use super::pointing::HEARD;
use super::reach::Viewpoint;
use super::runner::Runner;
use super::scenes::Painter;
use crate::view::{Ask, Labelled, Look, Scene, SeatView, Show, View, You};
use crate::{SeatId, limits};

fn asking((prompt, legal): (String, Option<Vec<String>>)) -> Ask {
    let buttons =
        legal.iter().flatten().map(|text| Labelled { text: text.clone(), label: text.clone() }).collect();
    Ask { prompt, legal, buttons, ..Ask::default() }
}

impl Runner<'_> {
    /// With no fuel for trials, some of them may be refused.
    fn moves(&mut self, player: Player, mut fuel: u64) -> Vec<String> {
        let plays = self.plays(*player, &mut fuel);
        [plays.legal(&self.stage(), *player), self.legal(*player, fuel).unwrap_or_default()].concat()
    }

    /// What a player carries and may do, and what they are asked.
    pub(super) fn own_part(&mut self, player: Player, undo: bool) -> (You, Option<Ask>) {
        let (game, stage) = (self.host.game, self.stage());
        let waits = match game.has_turns() {
            true => stage.waiting().into_iter().any(|seat| stage.player(seat) == Some(player)),
            false => !stage.is_over(),
        };
        let question = stage.question(player).filter(|_| waits);
        let acts = waits && !(game.has_turns() && question.is_some());
        let plays = if acts { self.plays(*player, &mut { limits::MENU_FUEL }) } else { Default::default() };
        let mut actions = acts.then(|| self.actions(*player).ok()).flatten().unwrap_or_default();
        let others =
            (acts && game.has_turns()).then(|| self.legal(*player, limits::MENU_FUEL).ok()).flatten();
        let mut stage = self.stage();
        let ask = question.map(asking).or(others.map(|others| {
            let own = actions.iter().filter(|action| action.object.is_none());
            let buttons = own
                .map(|action| Labelled { text: action.text.clone(), label: action.label.clone() })
                .collect();
            let legal = Some([plays.legal(&stage, *player), others].concat());
            Ask { prompt: stage.prompt(player), legal, buttons, ..Ask::default() }
        }));
        actions.extend(plays.actions());
        let near = stage.within_reach(*player).unwrap_or_default();
        let (world, hears) = (&stage.world, |kind: Kind| !game.handlers(kind).is_empty());
        let id = |thing: &Thing| world.get(thing.id());
        let is_handy = |thing: &&Thing| !world.is::<Border>(**thing) || world.is::<Door>(**thing);
        let you = You {
            id: id(&player),
            carried: Painter::new(&stage, Some(*player)).carried(**player),
            actions,
            drops: plays.drops(&stage),
            figures: stage.figures(player),
            near: near.iter().filter(is_handy).map(id).collect(),
            external: stage.faced(*player).iter().find(is_handy).map(id),
            keys: hears(Kind::Keystroke) || hears(Kind::KeyPress),
            clicks: hears(Kind::Click),
            hears: HEARD
                .into_iter()
                .filter(|&kind| hears(kind))
                .filter_map(|kind| Some(game.event(kind)?.name.clone()))
                .collect(),
            body: stage.body_of(Some(*player)).map(|body| id(&body)),
        };
        (you, ask.map(|ask| Ask { undo, ..ask }))
    }

    pub(super) fn view(&mut self, seat: Option<SeatId>, undo: bool) -> View {
        let player = seat.and_then(|seat| self.stage().present_at(seat).ok());
        let (you, ask) = player.map(|player| self.own_part(player, undo)).unzip();
        let (game, stage) = (self.host.game, self.stage());
        let mut painter = Painter::new(&stage, player.map(|player| *player));
        if let Some(from) = stage.viewpoint(player.map(|player| *player)) {
            painter.paint(from, stage.world.shown(from.level, from.window));
        }
        let (show, own) = (painter.show(player), seat.filter(|_| player.is_some() && !stage.is_over()));
        let waiting = if game.has_turns() { stage.waiting() } else { Vec::from_iter(own) };
        View {
            turn: if game.has_turns() { stage.world.get(stage.world.realm().turn()) as u32 } else { 0 },
            seats: if game.has_turns() || stage.is_table() { stage.seat_views() } else { Vec::new() },
            ask: ask.flatten(),
            log: stage.lines(player),
            scene: Some(Arc::new(Scene { you, show, ..painter.finish() })),
            result: stage.result(),
            waiting: waiting.into_iter().map(|seat| game.seats[seat.index()].clone()).collect(),
            ..View::default()
        }
    }
}

impl Stage<'_, '_> {
    /// Whether a player who has nothing near them is still as their view says, with nothing to do.
    pub(super) fn is_idle(&self, player: Player, you: &You) -> bool {
        let world = &self.world;
        you.carried.len() + you.near.len() + you.actions.len() == 0
            && world.get(player.top()).is_none()
            && world.get(player.question()).is_none()
            && world.get(player.body()).is_none()
            && you.body.is_none()
            && !self.game.has_own_verbs()
            && self.figures(player) == you.figures
    }

    /// Whether they have, or had, overlays.
    pub(super) fn has_news(&self, player: Player, show: &Show) -> bool {
        self.world.heap.map_length(self.world.held(player.overlays())) + show.overlays.len() > 0
    }

    fn prompt(&self, player: Player) -> String {
        match super::speech::clipped(self.world.text(player.prompt())) {
            "" if self.game.is_board() => "Your move".to_owned(),
            "" => "Walk, or use a verb".to_owned(),
            own => own.to_owned(),
        }
    }

    fn seat_views(&self) -> Vec<SeatView> {
        let views = (0..).map(SeatId).zip(&self.game.seats[..self.seat_count()]).map(|(seat, name)| {
            let (player, color) = (self.player(seat), COLORS[seat.index() % COLORS.len()].to_owned());
            SeatView {
                name: name.clone(),
                look: Look { color, sprite: Some("circle".into()), ..Look::default() },
                out: player.is_some_and(|player| self.world.get(player.out())),
                figures: player.map(|player| self.figures(player)).unwrap_or_default(),
            }
        });
        views.collect()
    }
}

impl WorldMatch {
    /// The ticks until something is to happen by itself, if anything is.
    pub fn due(&mut self) -> Option<u32> {
        self.study(|runner| runner.stage().due()).map(|wait| wait.min(limits::TICKS_AT_ONCE.into()) as u32)
    }

    /// The ticks since its start.
    pub fn now(&mut self) -> i64 {
        self.study(|runner| runner.stage().now())
    }

    /// Whether its log or its state may hold words that were meant for one player alone.
    pub fn has_whispers(&mut self) -> bool {
        self.study(|runner| {
            let world = runner.stage().world;
            world.get(world.realm().whispered())
        })
    }

    pub fn ask(&mut self, seat: SeatId) -> Option<Ask> {
        self.ask_within(seat, limits::MENU_FUEL)
    }

    /// Is quick, since it tries nothing: its moves are those that are legal, and some that are not.
    pub fn guess(&mut self, seat: SeatId) -> Option<Ask> {
        self.ask_within(seat, 0)
    }

    fn ask_within(&mut self, seat: SeatId, fuel: u64) -> Option<Ask> {
        self.waiting.binary_search(&seat).ok()?;
        let undo = self.undoable(seat).is_some();
        let ask = self.study(|runner| {
            let stage = runner.stage();
            let player = stage.present_at(seat).ok()?;
            let (question, prompt, has_turns) =
                (stage.question(player), stage.prompt(player), stage.game.has_turns());
            Some(match question {
                Some(question) if has_turns => asking(question),
                Some((prompt, choices)) => Ask {
                    prompt,
                    legal: Some([choices.unwrap_or_default(), runner.moves(player, fuel)].concat()),
                    ..Ask::default()
                },
                None => Ask { prompt, legal: Some(runner.moves(player, fuel)), ..Ask::default() },
            })
        });
        Some(Ask { undo, ..ask? })
    }

    /// By seat: its score and its merit together.
    pub fn standings(&mut self) -> Vec<f64> {
        self.study(|runner| {
            let stage = runner.stage();
            let worth =
                |player: Player| f64::from(stage.world.get(player.score())) + stage.world.get(player.merit());
            (0..stage.seat_count() as u16).map(|seat| stage.player(SeatId(seat)).map_or(0.0, worth)).collect()
        })
    }

    /// The first step of a shortest way to a tile, or to the nearest thing of a name. `""` once there. Also
    /// says whether it is the last.
    pub fn way(&mut self, seat: SeatId, goal: &str) -> Option<(&'static str, bool)> {
        self.study(|runner| {
            let mut stage = runner.stage();
            let player = stage.present_at(seat).ok()?;
            let (from, tile) = (stage.standing(**player)?, stage.tile(*player, goal));
            let has_it = |world: &clix_world::live::World<'_>, own: &clix_world::live::Reached| {
                let mut things = own
                    .spot
                    .cell
                    .into_iter()
                    .flat_map(|cell| world.stacked(cell.top()).chain(world.stacked(cell.borders())));
                tile.map_or_else(
                    || things.any(|thing| world.answers_to(thing, goal)),
                    |tile| tile == own.spot,
                )
            };
            let (mut reached, is_found) =
                stage.world.search(from, Some(**player), [limits::LONG_SEARCH; 2], has_it).ok()?;
            let end = reached.pop().filter(|_| is_found)?;
            let step = end.first.filter(|_| end.steps > 1 || !end.is_blocked);
            Some((step.map_or("", |side| side.name()), end.steps <= 1))
        })
    }

    /// The id of the grid that a seat's handle is in, with its column and its row.
    pub fn whereabouts(&mut self, seat: SeatId) -> Option<(i32, [i32; 2])> {
        self.study(|runner| {
            let stage = runner.stage();
            let spot = stage.standing(**stage.present_at(seat).ok()?)?;
            Some((stage.world.get(spot.grid.id()), spot.at))
        })
    }

    /// The lines of a seat's view.
    pub fn log(&mut self, seat: SeatId) -> Vec<crate::view::Line> {
        self.study(|runner| {
            let stage = runner.stage();
            stage.lines(stage.present_at(seat).ok())
        })
    }

    pub(super) fn undoer(&self) -> Option<SeatId> {
        let seats = (0..self.seats().len() as u16).map(SeatId);
        self.game().settings.undo.then(|| { seats }.find(|&seat| self.undoable(seat).is_some())).flatten()
    }

    /// A player who is away sees what a spectator does.
    pub fn view(&mut self, seat: Option<SeatId>) -> View {
        let undo = seat.is_some_and(|seat| self.undoable(seat).is_some());
        self.study(|runner| runner.view(seat, undo))
    }

    /// The whole of a level, with a handle wherever players begin. The error is how many levels there are.
    pub fn level(&self, number: usize) -> Result<Scene, usize> {
        self.clone().study(|runner| {
            _ = (0..runner.host.game.atlas.sheets.len())
                .try_for_each(|sheet| runner.open_sheet(sheet).map(drop));
            let stage = runner.stage();
            let levels = Vec::from_iter(stage.world.each(stage.world.realm().levels()));
            let (level, mut painter) = (*levels.get(number).ok_or(levels.len())?, Painter::new(&stage, None));
            painter.paint(
                Viewpoint { level, window: stage.world.level_rect(level), spot: None },
                stage.world.shown_within(level),
            );
            painter.add_starts();
            Ok(painter.finish())
        })
    }
}
