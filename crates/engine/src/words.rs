//! Things of a game, in words and as move strings.

use clix_compiler::ir::Ty;
use clix_compiler::tiler::{Attribute, Class};
use clix_vm::{Heap, Ref, Slot};
use clix_world::{Cell, Object};

use crate::state::step;
use crate::{BoardGame, limits};

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// As much of a text as is shown in a small space.
pub(crate) fn caption(text: &str) -> String {
    match text.char_indices().nth(limits::CAPTION) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn place(board: &str, x: impl itoa::Integer, y: impl itoa::Integer) -> String {
    let mut text = String::with_capacity(board.len() + 8);
    if !board.is_empty() {
        text.extend([board, ":"]);
    }
    text.extend([itoa::Buffer::new().format(x), ",", itoa::Buffer::new().format(y)]);
    text
}

pub(crate) fn cell(heap: &Heap, cell: Cell) -> String {
    if cell == Cell::NULL { "null".to_owned() } else { place(cell.grid().name(heap), cell.x(), cell.y()) }
}

/// A move from no board is just its target.
pub(crate) fn movement(heap: &Heap, made: Ref) -> String {
    let Some(made) = made.some() else { return "null".to_owned() };
    match [step::FROM, step::TO].map(|field| Cell(heap.get(made, field))) {
        [Cell::NULL, to] => cell(heap, to),
        [from, to] => format!("{}>{}", cell(heap, from), cell(heap, to)),
    }
}

/// Whether players are told an attribute. Arrays and references are the script's own business.
pub(crate) fn is_shown(attribute: &Attribute) -> bool {
    matches!(attribute.ty, Ty::Bool | Ty::Int | Ty::Long | Ty::Float | Ty::Text)
}

pub(crate) fn value(heap: &Heap, ty: &Ty, slot: Slot) -> String {
    match ty {
        Ty::Text => caption(heap.text(Ref::of(slot))),
        Ty::Float => clix_vm::float_text(f64::from_bits(slot)),
        Ty::Bool => (slot != 0).to_string(),
        _ => (slot as i64).to_string(),
    }
}

/// The attribute that says most about what kind of thing an object is.
pub(crate) fn telling(class: &Class) -> Option<&Attribute> {
    others(class).find(|attribute| attribute.ty == Ty::Text && !attribute.states.is_empty())
}

/// A class's shown attributes, but for the owner.
pub(crate) fn others(class: &Class) -> impl Iterator<Item = &Attribute> {
    let all = class.attributes.iter().enumerate();
    all.filter(|(index, attribute)| Some(*index) != class.player && is_shown(attribute))
        .map(|(_, attribute)| attribute)
}

pub(crate) fn owner(heap: &Heap, piece: Object) -> Option<String> {
    piece.owner(heap).some().map(|owner| caption(heap.text(owner))).filter(|owner| !owner.is_empty())
}

/// "white pawn", "red disc", "wall".
pub(crate) fn piece(game: &BoardGame, heap: &Heap, piece: Object) -> String {
    let Some(class) = game.class_of(heap, piece.0) else { return "null".to_owned() };
    let kind = match telling(class) {
        Some(attribute) => value(heap, &attribute.ty, heap.get(piece.0, attribute.field)),
        None => class.name.to_lowercase(),
    };
    owner(heap, piece).map(|owner| format!("{owner} {kind}")).unwrap_or(kind)
}

/// "hp 3, moved": the attributes that a piece's name leaves out, or all of a tile's.
pub(crate) fn detail(game: &BoardGame, heap: &Heap, object: Ref) -> Option<String> {
    let class = game.class_of(heap, object)?;
    let main = telling(class).map(|attribute| attribute.field);
    let phrase = |attribute: &Attribute| {
        let slot = heap.get(object, attribute.field);
        match attribute.ty {
            Ty::Bool => (slot != 0).then(|| attribute.name.clone()),
            _ if Some(attribute.field) == main => class.is_tile().then(|| value(heap, &attribute.ty, slot)),
            _ => Some(value(heap, &attribute.ty, slot))
                .filter(|text| !text.is_empty())
                .map(|text| format!("{} {text}", attribute.name)),
        }
    };
    Some(others(class).filter_map(phrase).collect::<Vec<_>>().join(", ")).filter(|detail| !detail.is_empty())
}
