//! What follows a `.`, on pieces, tiles, boards, moves and coords.

use super::Checker;
use super::assignments::Target;
use super::attributes::{Maybe, Slot};
use super::builtins::owner_of;
use super::containers;
use crate::Diagnostic;
use crate::ir::{ClassId, Expr, Stmt, Ty};
use crate::query::holes::is_hole;
use crate::tiler::syntax::{self, Arg, ExprKind, Name};

impl Checker<'_> {
    /// The classes that a value may be of and that have a method of this name.
    fn method_holders(&self, ty: &Ty, name: &str) -> Vec<ClassId> {
        let classes: Vec<ClassId> = match ty {
            Ty::Class(class) => vec![*class],
            Ty::Piece => self.piece_classes().collect(),
            Ty::Tile => self.tile_class().into_iter().collect(),
            _ => Vec::new(),
        };
        classes.into_iter().filter(|class| self.classes[class.0].methods.contains_key(name)).collect()
    }

    fn has_callable(&self, ty: &Ty, name: &str) -> bool {
        !self.method_holders(ty, name).is_empty() || !self.overloads(owner_of(ty), name).is_empty()
    }

    /// The attribute that a name after a `.` means, if it means one. A class's own members come
    /// before the built-in ones, and a tile's before those of its top piece.
    pub(super) fn member_slot(&mut self, object: &Expr, name: &Name, setup: &mut Vec<Stmt>) -> Option<Slot> {
        self.survey_members(&object.ty, name.span);
        let declares =
            |class: ClassId| self.class(class).attributes.iter().any(|attribute| attribute.name == name.text);
        let own = match object.ty {
            Ty::Tile => self.tile_class().is_some_and(declares),
            Ty::Class(class) => declares(class),
            Ty::Piece => self.piece_classes().any(declares),
            _ => return None,
        };
        let is_tile = object.ty == Ty::Tile;
        if own {
            return self.slot(object, name, is_tile, setup);
        }
        if self.has_callable(&object.ty, &name.text)
            || is_tile && !self.method_holders(&Ty::Piece, &name.text).is_empty()
        {
            return None;
        }
        self.slot(object, name, false, setup)
            .or_else(|| is_tile.then(|| self.slot(object, name, true, setup))?)
    }

    pub(super) fn member(&mut self, object: Expr, name: &Name) -> Maybe {
        let mut setup = Vec::new();
        match self.member_slot(&object, name, &mut setup) {
            Some(slot) => self.read_slot(&slot, setup),
            None => Maybe::certain(self.call_member(object, name, &[])),
        }
    }

    pub(super) fn method(&mut self, object: &syntax::Expr, name: &Name, args: &[Arg]) -> Expr {
        if let ExprKind::Member(owner, property) = &object.unbracketed().kind
            && matches!(name.text.as_str(), "add" | "remove")
            && !self.overloads("piece", &format!("{}=", property.text)).is_empty()
        {
            // A built-in member gives a copy, so the changed copy is written back.
            let (owner, mut setup) = (self.value(owner, None), Vec::new());
            let target = self.member_target(owner, property, object.span, &mut setup);
            let current = self.read_target(&target);
            let list = self.variable(current, &mut setup);
            setup.push(Stmt::Do(self.call_member(list.clone(), name, args)));
            if let Target::Property { .. } = target {
                self.write_target(&target, object.span, list, object.span, &mut setup);
            }
            return Expr::zero(Ty::Void).after(setup);
        }
        let object = self.value(object, None);
        if self.member_slot(&object, name, &mut Vec::new()).is_some()
            && !self.has_callable(&object.ty, &name.text)
        {
            let error =
                Diagnostic::error(name.span, format!("`{}` is an attribute, and not a method", name.text));
            return self.fail(error.hint("leave out the brackets, and set it with `=`"));
        }
        self.call_member(object, name, args)
    }

    pub(super) fn call_member(&mut self, object: Expr, name: &Name, args: &[Arg]) -> Expr {
        let (holders, overloads) =
            (self.method_holders(&object.ty, &name.text), self.overloads(owner_of(&object.ty), &name.text));
        let fits =
            |class: &ClassId| self.classes[class.0].methods[name.text.as_str()].params.len() == args.len();
        let is_builtin =
            !holders.iter().any(fits) && self.takes(owner_of(&object.ty), &name.text, args.len());
        match object.ty {
            Ty::Unknown => self.check_anyway(args),
            ref ty if is_hole(&name.text) && !ty.is_number() && *ty != Ty::Bool => self.hole(name.span),
            Ty::Text | Ty::List(_) | Ty::Map(..) => self.container_member(object, name, args),
            _ if !holders.is_empty() && !is_builtin => self.call_method(object, &holders, name, args),
            _ if !overloads.is_empty() => self.call_builtin(&overloads, Some(object), name, args),
            Ty::Tile if self.has_callable(&Ty::Piece, &name.text) => {
                self.call_member(self.property(Ty::Tile, "piece", object), name, args)
            }
            Ty::Board if containers::READ_ONLY.contains(&name.text.as_str()) => {
                let tiles = self.convert(object, &Ty::list(Ty::Tile));
                self.container_member(tiles, name, args)
            }
            _ => self.no_such_member(&object.ty, name),
        }
    }

    pub(super) fn no_such_member(&mut self, ty: &Ty, name: &Name) -> Expr {
        if ty.is_unknown() {
            return Expr::unknown();
        }
        let mut known: Vec<&str> = self.builtin_names(owner_of(ty)).map(|signature| signature.name).collect();
        known.extend(containers::members(ty));
        for (class, members) in self.game.classes.iter().zip(&self.classes) {
            if *ty == Ty::Tile || ty.is_piece() && !class.is_tile() {
                known.splice(..0, class.attributes.iter().map(|attribute| attribute.name.as_str()));
                known.extend(members.methods.keys());
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        known.retain(|name| seen.insert(*name));
        let error = Diagnostic::error(name.span, format!("{} has no `{}`", self.a(ty), name.text));
        let listing = crate::spelling::listed(known.iter().map(|name| format!("`{name}`")), "and");
        let error = if known.is_empty() { error } else { error.hint(format!("it has {listing}")) };
        let habit = match name.text.as_str() {
            "size" | "len" | "count" => "length",
            "push" | "append" => "add",
            "includes" | "has" => "contains",
            "contains" | "containsKey" => "has",
            "owner" | "color" | "colour" | "side" => "player",
            "toUpperCase" | "toUpper" => "upper",
            "toLowerCase" | "toLower" => "lower",
            "empty" => "isEmpty",
            "neighbours" => "neighbors",
            _ => "",
        };
        let error = match known.contains(&habit) {
            true => error.suggest(Some(habit)),
            false if ty.is_piece() && !self.overloads("Tile", &name.text).is_empty() => {
                error.hint("the tile that it is on has that").fix(name.span.before(), "tile.")
            }
            false => self.with_guess(error, &name.text, known),
        };
        if matches!(ty, Ty::Tile | Ty::Piece | Ty::Class(_)) {
            self.fail_unknown(error)
        } else {
            self.fail(error)
        }
    }
}
