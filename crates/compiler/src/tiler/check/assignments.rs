//! Assignment, which also puts pieces on tiles.

use super::Checker;
use super::attributes::Slot;
use super::builtins::owner_of;
use crate::ir::{Effects, Expr, ExprKind, Intrinsic, Stmt, Ty};
use crate::library::Signature;
use crate::tiler::syntax::{self, Name, Operator};
use crate::{Diagnostic, Span};

/// What is assigned to. Its parts are computed already, so it can be read and then written.
pub(super) enum Target<'a> {
    /// A variable, or an item of an array.
    Plain(Expr),
    Attribute(Slot),
    Entry {
        map: Expr,
        key: Expr,
    },
    /// A built-in member, with its setters.
    Property {
        object: Expr,
        getter: Expr,
        setters: Vec<&'a Signature>,
    },
    /// A tile that no variable holds.
    Tile(Expr),
    Invalid,
}

impl<'a> Checker<'a> {
    pub(super) fn assignment(
        &mut self,
        place: &syntax::Expr,
        operator: Option<Operator>,
        value: &syntax::Expr,
    ) -> Vec<Stmt> {
        let mut out = Vec::new();
        let target = self.target(place, &mut out);
        let current = self.read_target(&target);
        let mut new = self.value(value, Some(&current.ty));
        if let Some(operator) = operator {
            // While a pick waits, other seats may change the target.
            if self.effects(&new).any(Effects::PICKS) {
                new = self.bind(new, &mut out);
            }
            new = self.arithmetic(operator, current, new, place.span.to(value.span));
        }
        self.write_target(&target, place.span, new, value.span, &mut out);
        out
    }

    pub(super) fn unpacking(&mut self, places: &[syntax::Expr; 2], value: &syntax::Expr) -> Vec<Stmt> {
        let coord = self.typed(value, &Ty::Coord, "what is unpacked into two variables");
        let mut out = Vec::new();
        let coord = self.snapshot(coord, &mut out);
        self.unpack(places, &coord, &mut out);
        out
    }

    pub(super) fn unpack(&mut self, places: &[syntax::Expr; 2], coord: &Expr, out: &mut Vec<Stmt>) {
        for (place, axis) in places.iter().zip(["x", "y"]) {
            let part = self.property(Ty::Coord, axis, coord.clone());
            self.assign(place, part, out);
        }
    }

    pub(super) fn assign(&mut self, place: &syntax::Expr, value: Expr, out: &mut Vec<Stmt>) {
        let target = self.target(place, out);
        self.write_target(&target, place.span, value, place.span, out);
    }

    pub(super) fn target(&mut self, place: &syntax::Expr, setup: &mut Vec<Stmt>) -> Target<'a> {
        if let Some(hole) = self.hole_as_target(place) {
            return if hole.ty.is_unknown() { Target::Invalid } else { Target::Plain(hole) };
        }
        let value = match &place.unbracketed().kind {
            syntax::ExprKind::Member(object, name) => {
                let object = self.value(object, None);
                return self.member_target(object, name, place.span, setup);
            }
            syntax::ExprKind::Name(name) if self.is_own_attribute(name) => {
                let name = Name { text: name.clone(), span: place.span };
                return self.member_target(self.this(), &name, place.span, setup);
            }
            syntax::ExprKind::Index(object, indexes)
                if indexes.len() == 1 && !self.is_board_index(object) =>
            {
                let object = self.value(object, None);
                if let Ty::List(_) | Ty::Map(..) = object.ty {
                    return self.item_target(object, &indexes[0], place.span, setup);
                }
                self.index_value(object, indexes, place.span)
            }
            _ => self.value(place, None),
        };
        match value.kind {
            ExprKind::Local(local) if !self.body.usage[local.0].fixed => {
                self.body.usage[local.0].assigned |= value.ty != Ty::Tile;
                Target::Plain(value)
            }
            ExprKind::Global(_) => Target::Plain(value),
            _ => self.other_target(value, place.span, setup),
        }
    }

    fn other_target(&mut self, value: Expr, span: Span, setup: &mut Vec<Stmt>) -> Target<'a> {
        if value.ty == Ty::Tile {
            return Target::Tile(self.bind(value, setup));
        }
        if !value.ty.is_unknown() {
            let error = Diagnostic::error(span, format!("`{}` can be read, but not set", self.quote(span)));
            self.report(match value.kind {
                ExprKind::Intrinsic(Intrinsic::CharAt, _) => {
                    error.hint("a string never changes: make a new one with `+`")
                }
                _ => error,
            });
        }
        Target::Invalid
    }

    fn item_target(
        &mut self,
        object: Expr,
        index: &syntax::Expr,
        span: Span,
        setup: &mut Vec<Stmt>,
    ) -> Target<'a> {
        let edits = Self::edits(&object);
        let object = self.bind(object, setup);
        let target = if let Ty::Map(key, _) = &object.ty.clone() {
            let key = self.typed(index, key, "this map's key");
            Target::Entry { map: object, key: self.bind(key, setup) }
        } else {
            let index = self.typed(index, &Ty::Int, "an index");
            Target::Plain(object.item(self.bind(index, setup)).at(span))
        };
        setup.push(edits);
        target
    }

    pub(super) fn member_target(
        &mut self,
        object: Expr,
        name: &Name,
        span: Span,
        setup: &mut Vec<Stmt>,
    ) -> Target<'a> {
        if let Some(slot) = self.member_slot(&object, name, setup) {
            return Target::Attribute(slot);
        }
        if object.ty == Ty::Tile && name.text == "piece" {
            return Target::Tile(self.bind(object, setup));
        }
        let setter = format!("{}=", name.text);
        let object = match object.ty {
            Ty::Tile
                if self.overloads("Tile", &name.text).is_empty()
                    && !self.overloads("piece", &setter).is_empty() =>
            {
                self.property(Ty::Tile, "piece", object)
            }
            _ => object,
        };
        let setters = self.overloads(owner_of(&object.ty), &setter);
        if setters.is_empty() {
            if object.ty == Ty::Coord && matches!(name.text.as_str(), "x" | "y") {
                let error = Diagnostic::error(span, "one part of a coord cannot be set");
                self.report(error.hint("make a new coord, as in `c = (0, c.y);` or `c += (1, 0);`"));
                return Target::Invalid;
            }
            let member = self.member(object, name);
            let value = self.definite(member);
            return self.other_target(value, span, setup);
        }
        let object = self.bind(object, setup);
        Target::Property {
            getter: self.property(object.ty.clone(), &name.text, object.clone()),
            object,
            setters,
        }
    }

    pub(super) fn read_target(&mut self, target: &Target<'_>) -> Expr {
        match target {
            Target::Plain(value) | Target::Tile(value) | Target::Property { getter: value, .. } => {
                value.clone()
            }
            Target::Attribute(slot) => self.definite(self.read_slot(slot, Vec::new())),
            Target::Entry { map, key } => self.map_value(map.clone(), key.clone()),
            Target::Invalid => Expr::unknown(),
        }
    }

    pub(super) fn write_target(
        &mut self,
        target: &Target<'_>,
        place: Span,
        value: Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let what = format!("`{}`", self.quote(place));
        let current = self.read_target(target);
        let puts = matches!(target, Target::Tile(_)) || current.ty == Ty::Tile && value.ty.is_piece();
        let stmt = match target {
            _ if puts => {
                let piece = self.coerce(value, &Ty::Piece, span, "what is put on a tile");
                self.perform("$put", [current, piece])
            }
            Target::Plain(variable) => {
                if let ExprKind::Local(local) = variable.kind {
                    self.body.usage[local.0].assigned = true;
                }
                Stmt::Assign(variable.clone(), self.coerce(value, &variable.ty, span, &what))
            }
            Target::Attribute(slot) => return self.write_slot(slot, value, span, out),
            Target::Entry { map, key } => {
                let value = self.coerce(value, &current.ty, span, &what);
                Stmt::Do(Expr::intrinsic(Intrinsic::MapPut, vec![map.clone(), key.clone(), value], Ty::Void))
            }
            Target::Property { object, setters, .. } => {
                let suitable = setters.iter().find(|setter| self.accepts(&setter.params()[0], &value.ty));
                let setter = suitable.unwrap_or(&setters[0]);
                let value = self.pass(&setter.params()[0], value, span, &what);
                Stmt::Do(self.invoke(setter, vec![object.clone(), value]))
            }
            Target::Tile(_) | Target::Invalid => return,
        };
        out.push(stmt);
    }
}
