//! Adds stacks and their cards to a scene. Of a card that the viewer does not know, only its size is read.

use std::sync::Arc;

use clix_world::deck::{self, ASPECT, SUITS};
use clix_world::live::{Card, CardStack, Die, Player};
use clix_world::plan::Rect;

use super::players::COLORS;
use super::scenes::{Painter, sane};
use super::{lettering, speech};
use crate::view::{CardShape, CardView, CellView, Look, StackView, ThingKind, ThingView};
use crate::words;

const INK: &str = "#23262e";
const PAPER: &str = "#fffdf7";
const BACK: &str = "#2f5ea8";
/// In the order of [`SUITS`].
const TWO_COLOURS: [&str; 4] = [INK, "#cf2b2b", "#cf2b2b", INK];
const FOUR_COLOURS: [&str; 4] = [INK, "#cf2b2b", "#dd4f9a", "#6d7480"];
/// How far apart tucked cards lie, of the whole offset.
const TUCK: f64 = 1.0 / 3.0;

impl Painter<'_, '_, '_> {
    /// The stack in whose place one is drawn. Each player has their hand where the first seat's is, and the
    /// others of that name follow it round.
    fn slot(&self, stack: CardStack, seat: &str) -> CardStack {
        let world = &self.stage.world;
        if world.text(stack.seat()).is_empty() || world.groups(stack).next().is_some() {
            return stack;
        }
        let mut ring = self.stage.visible_stacks();
        ring.retain(|own| {
            !world.text(own.seat()).is_empty()
                && world.text(own.name()) == world.text(stack.name())
                && world.groups(*own).next().is_none()
        });
        ring.sort_by_key(|own| (world.text(own.seat()).len(), world.text(own.seat())));
        let [own, viewers] = [world.text(stack.seat()), seat]
            .map(|seat| ring.iter().position(|own| world.text(own.seat()) == seat).unwrap_or(0));
        ring.get((own + ring.len() - viewers) % ring.len().max(1)).copied().unwrap_or(stack)
    }

    pub(super) fn add_stack(&mut self, stack: CardStack, pane: i32) {
        let (stage, world) = (self.stage, &self.stage.world);
        let seat = stage.seat_of(self.viewer);
        let (rules, slot, cards) = (world.rules(stack), self.slot(stack, seat), stage.shown_cards(stack));
        let (room, [x, y]) = (world.stack_rect(slot), [world.get(stack.x()), world.get(stack.y())]);
        let owner = stage
            .seated()
            .map(|(_, player)| player)
            .find(|own| world.text(own.seat()) == world.text(stack.seat()));
        let view = StackView {
            id: world.get(stack.id()),
            name: stage.stack_name(stack, Some(seat)),
            count: cards.last().map_or(0, |(place, _)| *place as u32 + 1),
            label: words::caption(world.text(rules.label())),
            owner: owner
                .map(|owner| world.name(**owner))
                .or(Some(world.text(stack.seat()).to_owned()).filter(|seat| !seat.is_empty())),
            bordered: world.get(rules.has_border()),
            border: self.palette.color(world, rules.border_color()),
            selected: self.palette.color(world, rules.selected_color()),
            selected_ink: self.palette.color(world, rules.selected_foreground_color()),
            runs: world.get(rules.multi_drag()),
            endless: world.get(rules.infinite()),
        };
        let look = (!world.text(rules.look()).is_empty())
            .then(|| self.palette.look(world, rules.look(), None, "#ffffff55"));
        let color = self.palette.color(world, rules.color());
        self.scene.cells.push(CellView {
            pane,
            x,
            y,
            rect: Some(room),
            color,
            look,
            stack: Some(Box::new(view)),
            ..CellView::default()
        });

        let rects = self.fan(&cards, slot, room);
        let grippers =
            Vec::from_iter(cards.iter().filter_map(|&(_, card)| Some((card, stage.gripper(card)?))));
        for (&(place, card), rect) in cards.iter().zip(rects) {
            // Which card of a hand is being dragged is its owner's secret.
            let held = match stage.is_anothers(stack, seat) {
                true => grippers.first().filter(|_| cards.last() == Some(&(place, card))),
                false => grippers.iter().find(|(own, _)| *own == card),
            };
            let mut seen = self.card(card, Some(stack), rect);
            if let Some(view) = &mut seen.card {
                view.held = held.map(|(_, player): &(_, Player)| world.text(player.seat()).to_owned());
            }
            let id = stage.card_id(seat, (place, card), stack);
            self.scene.things.push(ThingView {
                id,
                pane,
                tile: format!("{x},{y}"),
                layer: place as i32,
                ..seen
            });
        }
    }

    fn fan(&self, cards: &[(usize, Card)], slot: CardStack, room: Rect) -> Vec<Rect> {
        let (world, rules) = (&self.stage.world, self.stage.world.rules(slot));
        let size = |card: Card| {
            let height = room.size[1].min(room.size[0] / ASPECT);
            let usual = if world.get(card.rank()) > 0 { [height * ASPECT, height] } else { room.size };
            [0, 1].map(|axis| self.length([card.width(), card.height()][axis]).unwrap_or(usual[axis]))
        };
        let share =
            |card: Card| if world.get(rules.tucked()) && world.get(card.face_down()) { TUCK } else { 1.0 };
        let (steps, last) = match cards {
            [below @ .., (_, last)] => (below.iter().map(|&(_, card)| share(card)).sum::<f64>(), size(*last)),
            [] => return Vec::new(),
        };
        let given = [rules.left_offset(), rules.top_offset()].map(|offset| sane(world.get(offset)));
        let spare = [0, 1].map(|axis| room.size[axis] - last[axis]);
        let offset = [0, 1].map(|axis| {
            if spare[axis] > 1.0 && given[axis] > 0.0 {
                given[axis].min(spare[axis] / steps.max(TUCK))
            } else {
                given[axis]
            }
        });
        // A hand is held in the middle of its place.
        let is_centred =
            |axis: usize| given[axis] == 0.0 || !world.text(slot.seat()).is_empty() && spare[axis] > 1.0;
        let mut at = [0, 1].map(|axis| {
            room.at[axis] + if is_centred(axis) { (spare[axis] - offset[axis] * steps) / 2.0 } else { 0.0 }
        });
        let rects = cards.iter().map(|&(_, card)| {
            let rect = Rect { at, size: size(card) };
            at = rect.shifted(offset.map(|offset| offset * share(card))).at;
            rect
        });
        rects.collect()
    }

    /// With no stack, it is carried or lies in a plain cell.
    pub(super) fn card(&mut self, card: Card, stack: Option<CardStack>, rect: Rect) -> ThingView {
        let (stage, world, seat) = (self.stage, &self.stage.world, self.stage.seat_of(self.viewer));
        let plain = CardView {
            stack: stack.map(|stack| world.get(stack.id())),
            playing: world.get(card.rank()) > 0,
            ..CardView::default()
        };
        let seen = |name: String, look, view| ThingView {
            kind: ThingKind::Card,
            name,
            rect,
            look,
            card: Some(Box::new(view)),
            ..ThingView::default()
        };
        let sprite = |name: String, color: &str| {
            Arc::new(Look { sprite: Some(name), color: color.to_owned(), ..Look::default() })
        };
        if stack.map_or(world.get(card.face_down()), |stack| !stage.knows(seat, card, stack)) {
            let look = sprite((if plain.playing { "cards/back" } else { "back" }).to_owned(), BACK);
            return seen("card".to_owned(), look, CardView { down: true, ..plain });
        }
        let (rules, value) = (stack.map(|stack| world.rules(stack)), world.get(card.value()));
        let is_sided = world.get(world.realm().sided()) && value != 0;
        let own = self.palette.color(world, card.color());
        let usual = if is_sided { COLORS[usize::from(value < 0)] } else { INK };
        let suit = SUITS.iter().position(|&suit| suit == world.text(card.suit())).unwrap_or(0);
        let (rank, die) = (world.get(card.rank()), world.cast::<Die>(card));
        let has_art = !world.text(card.look()).is_empty();
        let mut look = match (die, value.unsigned_abs()) {
            _ if has_art => self.palette.look(world, card.look(), Some(card.color()), usual),
            (Some(die), _) if world.get(die.sides()) == 6 && (1..=6).contains(&world.get(die.pips())) => {
                sprite(format!("dice/{}", world.get(die.pips())), own.as_deref().unwrap_or(PAPER))
            }
            (Some(die), _) => Arc::new(Look {
                text: Some(world.get(die.pips()).to_string()),
                ..(*sprite("hexagon".into(), own.as_deref().unwrap_or(PAPER))).clone()
            }),
            _ if (1..=13).contains(&rank) => {
                let colours = if stage.game.settings.four_colours { FOUR_COLOURS } else { TWO_COLOURS };
                sprite(
                    format!("cards/{}", deck::name(rank as usize, suit)),
                    own.as_deref().unwrap_or(colours[suit]),
                )
            }
            (_, code) => {
                let text = char::from_u32(code).filter(char::is_ascii_graphic).map(String::from);
                Arc::new(Look { text, color: own.unwrap_or(usual.to_owned()), ..Look::default() })
            }
        };
        if !world.text(card.label()).is_empty() {
            Arc::make_mut(&mut look).label = Some(words::caption(world.text(card.label())));
        }
        let is_bare = die.is_some() || plain.playing && !has_art;
        let shape = [CardShape::Circle, CardShape::Square]
            .get((value.unsigned_abs() as usize).wrapping_sub(1))
            .copied()
            .filter(|_| !is_bare);
        let background = self
            .palette
            .color(world, card.background())
            .or_else(|| self.palette.color(world, rules?.color()));
        let margin = |own, usual: Option<_>| self.length(own).or_else(|| self.length(usual?)).unwrap_or(0.0);
        let name = match (die, world.text(card.name()), shape, &look.text) {
            (Some(die), ..) => format!("{} showing {}", world.name(*card), world.get(die.pips())),
            (_, "", Some(shape), _) => format!("{shape:?}").to_lowercase(),
            (_, "", _, Some(text)) => text.clone(),
            _ => world.name(*card),
        };
        let margins = [
            margin(card.left_margin(), rules.map(CardStack::left_margin)),
            margin(card.top_margin(), rules.map(CardStack::top_margin)),
        ];
        let mut font_size = rules.and_then(|rules| self.length(rules.font_size()));
        if has_art && look.text.is_some() {
            let room = [0, 1].map(|axis| (rect.size[axis] - 2.0 * margins[axis]).max(1.0));
            let (lines, size) = lettering::set(speech::clipped(world.text(card.look())), room, font_size);
            (Arc::make_mut(&mut look).text, font_size) = (Some(lines), Some(size));
        }
        let view = CardView {
            playing: plain.playing && !has_art,
            value: if is_sided && seat == "p2" { value.saturating_neg() } else { value },
            margins,
            font: rules.map_or(String::new(), |rules| words::caption(world.text(rules.font()))),
            font_size,
            background: (!is_bare && !world.get(card.transparent()))
                .then(|| background.unwrap_or(PAPER.to_owned())),
            border: world
                .get(card.has_border())
                .then(|| self.palette.color(world, card.border_color()).unwrap_or(INK.to_owned())),
            pen: self.palette.color(world, card.pen_color()),
            shape,
            ..plain
        };
        seen(name, look, view)
    }
}
