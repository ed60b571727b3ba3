//! Makes a view, by adding what the viewer may see and nothing else.

use std::collections::BTreeSet;
use std::sync::Arc;

use clix_vm::{Fault, FuncId, Heap, Machine, Slot};
use clix_world::{Cell, Grid, Ground, Object};

use super::looks::{self, Painted};
use super::{BoardView, Look, PieceView, SeatView, TileView, View};
use crate::board_match::Table;
use crate::host::{Env, Host};
use crate::sight::{self, Seen};
use crate::{BoardGame, Position, Refusal, SeatId, Viewers, limits, words};

/// Kinds of piece whose names and default looks one view works out only once.
const KINDS: usize = 32;

/// The view, without what the seat is asked.
pub(crate) fn build(table: &Table, seat: Option<SeatId>) -> View {
    around(Painter::new(&table.position, Viewers::of(seat)).boards(), table, seat)
}

/// The same, with boards that are drawn already.
pub(crate) fn around(boards: Arc<Vec<BoardView>>, table: &Table, seat: Option<SeatId>) -> View {
    let (position, transcript) = (&table.position, &table.transcript);
    let seat_view = |(index, name): (usize, &String)| SeatView {
        name: name.clone(),
        look: position.game.defaults.of_owner(name),
        out: position.out().has(Some(SeatId(index as u16))),
        figures: transcript.figures[index].clone(),
    };
    View {
        turn: position.turn(),
        seats: position.seats().iter().enumerate().map(seat_view).collect(),
        boards,
        marks: transcript.audience(seat).marks.clone(),
        dice: transcript.dice.clone(),
        log: transcript.audience(seat).log(),
        waiting: position.names(position.waiting()),
        ask: None,
        result: position.result(),
        scene: None,
    }
}

pub(crate) fn look_fault<'a>(
    position: &'a Position,
    lines: Option<&'a mut BTreeSet<u32>>,
) -> Option<Refusal> {
    // Nothing is hidden from no viewer at all.
    let mut painter = Painter { lines, ..Painter::new(position, Viewers::default()) };
    painter.boards();
    painter.fault.map(|fault| position.game.refusal_for(&fault))
}

struct Painter<'a> {
    game: &'a BoardGame,
    heap: &'a Heap,
    viewer: Viewers,
    /// A copy to run `look` on, made when it is first needed.
    machine: Option<Machine>,
    fuel: u64,
    fault: Option<Box<Fault>>,
    /// A piece of each kind met, as it is without `look`.
    kinds: Vec<(Object, PieceView)>,
    /// As in [`Env`].
    lines: Option<&'a mut BTreeSet<u32>>,
}

impl<'a> Painter<'a> {
    fn new(position: &'a Position, viewer: Viewers) -> Self {
        Self {
            game: &position.game,
            heap: position.heap(),
            viewer,
            machine: None,
            fuel: limits::LOOK_FUEL,
            fault: None,
            kinds: Vec::new(),
            lines: None,
        }
    }

    /// What the lines of `look` say of something. Those after a fault say nothing.
    fn painted(&mut self, lines: Option<FuncId>, subject: Slot) -> Painted {
        let Some(func) = lines.filter(|_| self.fuel > 0) else { return Painted::default() };
        let machine = self
            .machine
            .get_or_insert_with(|| Machine::new(self.heap.with_words(self.heap.words().to_vec())));
        let mut env = Env { lines: self.lines.as_deref_mut(), ..Env::default() };
        let mut host = Host::new(self.game, &mut env, 0, 0);
        machine.heap.refuel(self.fuel);
        let outcome = machine
            .heap
            .mark()
            .and_then(|()| machine.call(&self.game.script.program, &mut host, func, &[subject]));
        machine.heap.unwind(0);
        self.fuel = machine.heap.fuel();
        self.fault = self.fault.take().or(outcome.err());
        // A collection has moved objects in the copy, so the next subject's address would be wrong there.
        if machine.heap.words().len() != self.heap.words().len() {
            self.fuel = self.fuel.saturating_sub(self.heap.words().len() as u64);
            self.machine = None;
        }
        host.painted.map(|painted| *painted).unwrap_or_default()
    }

    fn picture(&self, name: Option<&str>) -> Option<String> {
        self.game.package().picture(name?).map(str::to_owned)
    }

    fn boards(&mut self) -> Arc<Vec<BoardView>> {
        Arc::new(Grid::all(self.heap).map(|grid| self.board(grid)).collect())
    }

    fn board(&mut self, grid: Grid) -> BoardView {
        let (heap, painted) = (self.heap, self.painted(self.game.script.game.looks.board, grid.0));
        BoardView {
            name: grid.name(heap).to_owned(),
            width: grid.width(heap) as u32,
            height: grid.height(heap) as u32,
            background: self.picture(painted.image.as_deref().or(grid.background(heap))),
            colors: painted.fill,
            tiles: grid.cells(heap).filter_map(|tile| self.tile(tile)).collect(),
        }
    }

    fn tile(&mut self, tile: Cell) -> Option<TileView> {
        let (heap, lines) = (self.heap, self.game.script.game.looks.tile);
        let (ground, mut view) = (tile.ground(heap), TileView::plain(tile.x() as u32, tile.y() as u32));
        if sight::is_fogged(heap, tile, self.viewer) {
            return Some(TileView { fog: true, ..view });
        }
        if ground.is_some() || lines.is_some() {
            self.scenery(tile, &mut view);
        }
        view.pieces = sight::pieces(heap, tile, self.viewer).map(|piece| self.piece(piece)).collect();
        view.pieces.reverse();
        (!view.is_plain()).then_some(view)
    }

    fn scenery(&mut self, tile: Cell, view: &mut TileView) {
        let (game, heap, ground) = (self.game, self.heap, tile.ground(self.heap));
        let mut painted = self.painted(game.script.game.looks.tile, tile.0);
        if painted.sprite.as_deref() == Some("square") {
            painted.sprite = None;
            painted.fill = painted.color.take().into_iter().collect();
        } else if let (Some(ground), None, None) = (ground, &painted.sprite, &painted.image) {
            // As for a piece, a picture replaces the default, and a colour only changes it.
            let default = game.defaults.of_ground(game, heap, ground);
            painted.sprite = default.sprite.filter(|_| painted.text.is_none());
            painted.fill = [default.fill, painted.fill].concat();
        }
        let own =
            |field| Some(heap.text(heap.get_ref(ground?.0, field).some()?)).filter(|text| !text.is_empty());
        view.color = own(Ground::COLOR).and_then(looks::color).or(painted.fill.pop());
        view.text =
            own(Ground::TEXT).map(words::caption).or(painted.text.take()).filter(|text| !text.is_empty());
        view.detail = ground.and_then(|ground| words::detail(game, heap, ground.0));
        let to = painted
            .link
            .filter(|to| to.grid() == tile.grid())
            .map(|to| (to.x() - tile.x(), to.y() - tile.y()));
        let look = self.look(painted, Look { color: looks::NEUTRAL.to_owned(), ..Look::default() });
        view.look = (look.sprite.is_some() || look.image.is_some() || look.label.is_some())
            .then_some(Look { to, ..look });
    }

    fn piece(&mut self, piece: Object) -> PieceView {
        let (game, heap) = (self.game, self.heap);
        if sight::seen(heap, piece, self.viewer) == Seen::FaceDown {
            let owner = words::owner(heap, piece);
            let color = owner
                .as_ref()
                .map_or_else(|| looks::NEUTRAL.to_owned(), |owner| game.defaults.of_owner(owner).color);
            let name = format!("{} face-down piece", owner.unwrap_or_default()).trim_start().to_owned();
            return PieceView {
                name,
                detail: None,
                face_down: true,
                look: Look { color, sprite: Some("back".to_owned()), ..Look::default() },
            };
        }
        let mut painted = self.painted(game.script.game.looks.piece, piece.0.slot());
        painted.color = painted.fill.pop().or(painted.color);
        let plain = self.plain_piece(piece);
        PieceView { look: self.look(painted, plain.look), ..plain }
    }

    fn plain_piece(&mut self, piece: Object) -> PieceView {
        let (game, heap) = (self.game, self.heap);
        let attributes = game.class_of(heap, piece.0).map_or(&[][..], |class| &class.attributes);
        let is_alike = |Object(other): Object| {
            let is_same = |field| heap.get(other, field) == heap.get(piece.0, field);
            heap.layout(other) == heap.layout(piece.0)
                && attributes.iter().all(|attribute| is_same(attribute.field))
        };
        if let Some((_, known)) = self.kinds.iter().find(|(other, _)| is_alike(*other)) {
            return known.clone();
        }
        let view = PieceView {
            name: words::piece(game, heap, piece),
            detail: words::detail(game, heap, piece.0),
            face_down: false,
            look: game.defaults.of_piece(game, heap, piece),
        };
        if self.kinds.len() < KINDS {
            self.kinds.push((piece, view.clone()));
        }
        view
    }

    /// A picture or a text from `look` replaces the default, and a colour or a label only changes it.
    fn look(&self, painted: Painted, default: Look) -> Look {
        let sprite = painted.sprite.filter(|name| self.game.defaults.has_sprite(name));
        let (image, text) = (self.picture(painted.image.as_deref()), painted.text);
        let mut look = match (&sprite, &image, &text) {
            (None, None, None) => default,
            _ => Look { sprite, image, text: text.filter(|text| !text.is_empty()), label: None, ..default },
        };
        look.label = painted.label.or(look.label).filter(|label| !label.is_empty());
        Look { color: painted.color.unwrap_or(look.color), ..look }
    }
}
