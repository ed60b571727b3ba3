//! What can be learnt of a world without changing it: views, legal moves and ways.

use std::sync::Arc;

use clix_world::live::Player;

use super::WorldMatch;
use super::host::Stage;
use super::players::COLORS;
use super::reach::Viewpoint;
use super::runner::Runner;
use super::scenes::Painter;
use crate::view::{Ask, Labelled, Look, Scene, SeatView, View};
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
}

impl Stage<'_, '_> {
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

    /// A player who is away sees what a spectator does.
    pub fn view(&mut self, seat: Option<SeatId>) -> View {
        let (turn, result, has_turns) = (self.turn(), self.result(), self.game().has_turns());
        let (waits, undo) = seat.map_or((false, false), |seat| {
            (self.waiting.binary_search(&seat).is_ok(), self.undoable(seat).is_some())
        });
        let waiting = if has_turns { self.waiting() } else { Vec::from_iter(seat.filter(|_| waits)) };
        let waiting = Vec::from_iter(waiting.into_iter().map(|seat| self.seats()[seat.index()].clone()));
        self.study(|runner| {
            let player = seat.and_then(|seat| runner.stage().present_at(seat).ok());
            let question = player.filter(|_| waits).and_then(|player| runner.stage().question(player));
            let actor = player.filter(|_| waits && !(has_turns && question.is_some()));
            let plays =
                actor.map(|player| runner.plays(*player, &mut { limits::MENU_FUEL })).unwrap_or_default();
            let mut actions = actor.and_then(|player| runner.actions(*player).ok()).unwrap_or_default();
            let others =
                actor.filter(|_| has_turns).and_then(|player| runner.legal(*player, limits::MENU_FUEL).ok());
            let mut stage = runner.stage();
            let ask = question.map(asking).or(actor.zip(others).map(|(player, others)| {
                let own = actions.iter().filter(|action| action.object.is_none());
                let buttons = own
                    .map(|action| Labelled { text: action.text.clone(), label: action.label.clone() })
                    .collect();
                Ask {
                    prompt: stage.prompt(player),
                    legal: Some([plays.legal(&stage, *player), others].concat()),
                    buttons,
                    ..Ask::default()
                }
            }));
            actions.extend(plays.actions());
            let near = player.and_then(|player| stage.within_reach(*player).ok()).unwrap_or_default();
            let mut painter = Painter::new(&stage, player.map(|player| *player));
            if let Some(from) = stage.viewpoint(player.map(|player| *player)) {
                painter.paint(from, stage.world.shown(from.level, from.window));
            }
            if let Some(player) = player {
                painter.add_player(player, &near, actions, plays.drops(&stage));
            }
            View {
                seats: if has_turns || stage.is_table() { stage.seat_views() } else { Vec::new() },
                ask: ask.map(|ask| Ask { undo, ..ask }),
                log: stage.lines(player),
                scene: Some(Arc::new(painter.finish())),
                turn,
                result,
                waiting,
                ..View::default()
            }
        })
    }

    /// The whole of a level, with a handle wherever players begin. The error is how many levels there are.
    pub fn level(&mut self, number: usize) -> Result<Scene, usize> {
        self.study(|runner| {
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
