//! The members of strings, arrays and maps, and indexing.

use super::Checker;
use super::types::fault_of;
use crate::ir::{Expr, Intrinsic, Stmt, Ty};
use crate::tiler::syntax::{self, Arg, ExprKind, Name};
use crate::{Diagnostic, Span};

/// The members of an array that a board has too.
pub(super) const READ_ONLY: [&str; 2] = ["length", "contains"];

pub(super) fn members(ty: &Ty) -> &'static [&'static str] {
    match ty {
        Ty::Text => &["length", "isEmpty", "upper", "lower"],
        Ty::List(_) => &["length", "isEmpty", "add", "remove", "contains", "shuffle", "sort"],
        Ty::Map(..) => &["length", "isEmpty", "has", "remove", "keys"],
        _ => &[],
    }
}

impl Checker<'_> {
    pub(super) fn container_member(&mut self, object: Expr, name: &Name, args: &[Arg]) -> Expr {
        let (ty, word) = (object.ty.clone(), name.text.as_str());
        if !members(&ty).contains(&word) {
            return self.no_such_member(&ty, name);
        }
        let takes_value = matches!(word, "add" | "remove" | "contains" | "has");
        let usage = if takes_value { format!("{word}(value)") } else { word.to_owned() };
        let Some(args) = self.exact_arguments(name, args, takes_value.into(), &usage) else {
            return Expr::unknown();
        };
        let (Ty::List(part) | Ty::Map(part, _)) = &ty else { return text_member(object, word) };
        let edits = vec![Self::edits(&object)];
        let mut operands = vec![object];
        operands.extend(args.iter().map(|arg| self.typed(arg, part, &format!("the value for `{word}`"))));
        let is_map = matches!(ty, Ty::Map(..));
        match word {
            "length" | "isEmpty" => {
                let length = if is_map {
                    Expr::intrinsic(Intrinsic::MapLength, operands, Ty::Int)
                } else {
                    operands.remove(0).length()
                };
                if word == "length" { length } else { length.is_zero() }
            }
            "has" => Expr::intrinsic(Intrinsic::MapHas, operands, Ty::Bool),
            "keys" => Expr::intrinsic(Intrinsic::MapKeys, operands, Ty::List(part.clone())),
            "remove" if is_map => Expr::intrinsic(Intrinsic::MapRemove, operands, Ty::Bool).after(edits),
            "remove" => self.search(Intrinsic::Remove, operands.remove(0), operands.remove(0)).after(edits),
            "contains" => self.search(Intrinsic::Contains, operands.remove(0), operands.remove(0)),
            "shuffle" => self.primitive("$shuffle", [operands.remove(0)]).after(edits),
            "sort" if part.is_number() || matches!(**part, Ty::Text | Ty::Unknown) => {
                Expr::intrinsic(Intrinsic::Sort, operands, Ty::Void).after(edits)
            }
            "sort" => {
                let error = Diagnostic::error(name.span, "only numbers and strings can be sorted");
                self.fail(
                    error.hint("`best(v in array: number)` finds the item with the highest of some number"),
                )
            }
            _ => {
                let push = Stmt::Push(operands.remove(0), operands.remove(0));
                Expr::zero(Ty::Void).after([edits, vec![push]].concat())
            }
        }
    }

    /// Looks for a value in an array. Moves are equal by value, and the machine finds objects by
    /// identity, so a move is first swapped for the array's own.
    fn search(&mut self, which: Intrinsic, list: Expr, mut value: Expr) -> Expr {
        let mut setup = Vec::new();
        let list = self.bind(list, &mut setup);
        if value.ty == Ty::Move {
            value = self.primitive("$equalMove", [list.clone(), value]);
        }
        Expr::intrinsic(which, vec![list, value], Ty::Bool).after(setup)
    }

    /// Whether this is the `board[x]` of `board[x][y]`, or the `board.row[y]` of `board.row[y][x]`.
    pub(super) fn is_board_index(&self, expr: &syntax::Expr) -> bool {
        let ExprKind::Index(object, _) = &expr.unbracketed().kind else { return false };
        self.board_line(object).is_some() || object.as_name().is_some_and(|name| self.names_board(name))
    }

    fn names_board(&self, name: &str) -> bool {
        match (self.body.lookup(name), self.globals.get(name)) {
            (Some(local), _) => self.local(local).ty == Ty::Board,
            (_, Some(&index)) => self.global(index).ty == Ty::Board,
            _ => name == "board",
        }
    }

    /// The parts of `board.row` or `board.column`, unless some class has an attribute of that name.
    fn board_line<'s>(&self, expr: &'s syntax::Expr) -> Option<(&'s syntax::Expr, &'s Name)> {
        let ExprKind::Member(board, name) = &expr.unbracketed().kind else { return None };
        let mut attributes = self.game.classes.iter().flat_map(|class| &class.attributes);
        let on_board = board.as_name().is_some_and(|board| self.names_board(board));
        let is_line = matches!(name.text.as_str(), "row" | "column");
        (is_line && (on_board || !attributes.any(|attribute| attribute.name == name.text)))
            .then_some((board, name))
    }

    pub(super) fn index(&mut self, object: &syntax::Expr, indexes: &[syntax::Expr], span: Span) -> Expr {
        if let [index] = indexes {
            if object.as_name() == Some("rule") && !self.is_variable("rule") {
                return self.breaks_rules(index, span);
            }
            if let Some((board, line)) = self.board_line(object) {
                let board = self.typed(board, &Ty::Board, &format!("what has a `{}`", line.text));
                let index = self.typed(index, &Ty::Int, "a coordinate");
                return self.invoke(self.overloads("Board", &line.text)[0], vec![board, index]);
            }
            if let ExprKind::Index(board, first) = &object.unbracketed().kind
                && let ([x], true) = (&first[..], self.is_board_index(object))
            {
                let (board, [x, y]) = match self.board_line(board) {
                    Some((board, line)) => (board, if line.text == "row" { [index, x] } else { [x, index] }),
                    None => (&**board, [x, index]),
                };
                let board = self.typed(board, &Ty::Board, "this");
                return self.tile_at(board, x, y);
            }
            if let (ExprKind::Integer(0), Some(first)) = (&index.kind, self.as_pattern(object)) {
                let pattern = self.pattern(first.0, first.1);
                return self.first_match(pattern);
            }
        }
        let object = self.value(object, None);
        self.index_value(object, indexes, span)
    }

    fn tile_at(&mut self, board: Expr, x: &syntax::Expr, y: &syntax::Expr) -> Expr {
        let [x, y] = [x, y].map(|part| self.typed(part, &Ty::Int, "a coordinate"));
        self.primitive("$tileAt", [board, x, y])
    }

    pub(super) fn index_value(&mut self, object: Expr, indexes: &[syntax::Expr], span: Span) -> Expr {
        match (&object.ty.clone(), indexes) {
            (Ty::Board, [x, y]) => self.tile_at(object, x, y),
            (Ty::Board, [index]) => match self.value(index, None) {
                x if x.ty == Ty::Int => self.invoke(self.overloads("Board", "column")[0], vec![object, x]),
                // The tile at the same place on this board.
                tile if tile.ty == Ty::Tile => {
                    self.primitive("$tileOf", [object, self.primitive("$coordOf", [tile])])
                }
                place => {
                    let coord = self.coerce(place, &Ty::Coord, index.span, "a place on a board");
                    self.primitive("$tileOf", [object, coord])
                }
            },
            (Ty::List(_), [index]) => object.item(self.typed(index, &Ty::Int, "an index")),
            (Ty::Text, [index]) => Expr::intrinsic(
                Intrinsic::CharAt,
                vec![object, self.typed(index, &Ty::Int, "an index")],
                Ty::Text,
            ),
            (Ty::Map(key, _), [index]) => {
                let key = self.typed(index, key, "this map's key");
                self.map_value(object, key)
            }
            (Ty::Unknown, _) => Expr::unknown(),
            (Ty::Board, _) => {
                self.fail(Diagnostic::error(span, "a board takes two indexes").hint("write `board[x, y]`"))
            }
            (ty @ (Ty::List(_) | Ty::Text | Ty::Map(..)), _) => {
                self.fail(Diagnostic::error(span, format!("{} takes one index", self.a(ty))))
            }
            (ty, _) => {
                let error = Diagnostic::error(span, format!("{} has no items to index", self.a(ty)));
                self.fail(error.hint("`[ ]` is for boards, arrays, strings and maps"))
            }
        }
    }

    pub(super) fn map_value(&mut self, map: Expr, key: Expr) -> Expr {
        let Ty::Map(_, ty) = map.ty.clone() else { return Expr::unknown() };
        let mut setup = Vec::new();
        let operands = vec![self.bind(map, &mut setup), self.bind(key, &mut setup)];
        let value =
            self.variable(Expr::intrinsic(Intrinsic::MapGet, operands.clone(), (*ty).clone()), &mut setup);
        let message = vec![self.text("the map has no key "), self.text_of(operands[1].clone())];
        let missing =
            value.clone().is_zero().and(Expr::intrinsic(Intrinsic::MapHas, operands, Ty::Bool).negated());
        setup.push(Stmt::when(missing, vec![fault_of(message)]));
        value.after(setup)
    }
}

fn text_member(text: Expr, word: &str) -> Expr {
    match word {
        "upper" => Expr::intrinsic(Intrinsic::Upper, vec![text], Ty::Text),
        "lower" => Expr::intrinsic(Intrinsic::Lower, vec![text], Ty::Text),
        "length" => text.length(),
        _ => text.length().is_zero(),
    }
}
