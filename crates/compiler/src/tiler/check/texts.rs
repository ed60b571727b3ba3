//! Turning values into text.

use super::Checker;
use crate::ir::{Expr, ExprKind, Intrinsic, Stmt, Ty};

/// How many texts one instruction joins.
const PARTS: usize = 12;

fn joined(parts: Vec<Expr>) -> Expr {
    Expr::intrinsic(Intrinsic::JoinTexts, parts, Ty::Text)
}

impl Checker<'_> {
    pub(super) fn join(&mut self, a: Expr, b: Expr) -> Expr {
        let (mut a, b) = (self.text_of(a), self.text_of(b));
        match &mut a.kind {
            ExprKind::Intrinsic(Intrinsic::JoinTexts, parts) if parts.len() < PARTS => {
                parts.push(b);
                joined(std::mem::take(parts))
            }
            _ => joined(vec![a, b]),
        }
    }

    pub(super) fn text_of(&mut self, value: Expr) -> Expr {
        self.spend(1);
        match value.ty.clone() {
            _ if self.is_spent() => self.text(""),
            Ty::Text => value,
            Ty::Int | Ty::Long => Expr::intrinsic(Intrinsic::IntegerToText, vec![value], Ty::Text),
            Ty::Float => Expr::intrinsic(Intrinsic::FloatToText, vec![value], Ty::Text),
            Ty::Bool => Expr::choose(vec![(value, self.text("true"))], self.text("false")),
            Ty::Coord => self.primitive("$coordText", [value]),
            Ty::Tile => self.primitive("$tileText", [value]),
            Ty::Board => self.primitive("$boardText", [value]),
            Ty::Move => self.primitive("$moveText", [value]),
            Ty::Piece | Ty::Class(_) => self.primitive("$pieceText", [value]),
            Ty::List(item) => {
                self.enumeration(value, &item, ["[", "]"], |this, _, item| vec![this.text_of(item)])
            }
            Ty::Map(key, _) => self.enumeration(value, &key, ["{", "}"], |this, map, key| {
                let value = this.map_value(map, key.clone());
                vec![this.text_of(key), this.text(": "), this.text_of(value)]
            }),
            _ => self.text("null"),
        }
    }

    /// The items of an array or the keys of a map, with commas between them, in brackets.
    fn enumeration(
        &mut self,
        collection: Expr,
        item: &Ty,
        [open, close]: [&str; 2],
        show: impl FnOnce(&mut Self, Expr, Expr) -> Vec<Expr>,
    ) -> Expr {
        self.spend(30);
        let mut setup = Vec::new();
        let collection = self.bind(collection, &mut setup);
        let [open, close, empty, comma] = [open, close, "", ", "].map(|text| self.text(text));
        let (text, separator) = (self.variable(open, &mut setup), self.variable(empty, &mut setup));
        let local = self.temporary(item.clone());
        let parts =
            [vec![text.clone(), separator.clone()], show(self, collection.clone(), self.local(local))]
                .concat();
        let list = match collection.ty {
            Ty::Map(..) => {
                Expr::intrinsic(Intrinsic::MapKeys, vec![collection.clone()], Ty::list(item.clone()))
            }
            _ => collection.clone(),
        };
        let body = vec![Stmt::Assign(text.clone(), joined(parts)), Stmt::Assign(separator, comma)];
        let shown = joined(vec![text, close]).after(vec![Stmt::Each { item: local, list, body }]);
        Expr::choose(vec![(collection.is_zero(), self.text("null"))], shown).after(setup)
    }
}
