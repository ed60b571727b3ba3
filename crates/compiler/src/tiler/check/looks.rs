//! `look`. Its lines become three functions, which the engine runs for each piece, tile and board in a view.

use super::Checker;
use crate::Diagnostic;
use crate::ir::{Expr, FuncId, Stmt, Ty};
use crate::tiler::script::OwnerLook;
use crate::tiler::syntax::{Arg, ExprKind, ItemKind, LookLine};

fn literal(arg: &Arg) -> Option<String> {
    match arg {
        Arg::Plain(value) | Arg::Named(_, value) => match &value.kind {
            ExprKind::Text(text) => Some(text.clone()),
            _ => None,
        },
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn looks(&mut self) {
        let blocks = self.file.items.iter().filter_map(|item| match &item.kind {
            ItemKind::Look(lines) => Some(lines),
            _ => None,
        });
        let lines: Vec<&LookLine> = blocks.flatten().collect();
        self.game.looks.piece = self.look_function(&lines, &Ty::Piece);
        self.game.looks.tile = self.look_function(&lines, &Ty::Tile);
        self.game.looks.board = self.look_function(&lines, &Ty::Board);
        self.game.looks.owners = lines.iter().flat_map(|line| self.owner_look(line)).collect();
    }

    fn subject_type(&self, line: &LookLine) -> Ty {
        let name = line.subject.as_name().or(line.subject.as_call().map(|(name, _)| name.text.as_str()));
        match name.unwrap_or_default() {
            "Tile" => Ty::Tile,
            "board" | "Board" => Ty::Board,
            name if self.globals.get(name).is_some_and(|&index| self.global(index).ty == Ty::Board) => {
                Ty::Board
            }
            _ => Ty::Piece,
        }
    }

    fn look_function(&mut self, lines: &[&LookLine], ty: &Ty) -> Option<FuncId> {
        let lines: Vec<&LookLine> =
            lines.iter().copied().filter(|line| self.subject_type(line) == *ty).collect();
        let span = lines.first()?.subject.span;
        let func = self.reserve_function();
        self.define(func, ("look", span), 1, |this| {
            let subject = this.parameter(ty.clone());
            lines.iter().flat_map(|line| this.scoped(|this| this.look_line(line, &subject))).collect()
        });
        Some(func)
    }

    fn look_line(&mut self, line: &LookLine, subject: &Expr) -> Vec<Stmt> {
        let span = line.subject.span;
        let (test, ty) = match (line.subject.as_name(), &subject.ty) {
            (Some("Tile" | "Board"), ty) => (Expr::bool(true), ty.clone()),
            (Some("board"), _) if !self.foresight.facts.main_board => (Expr::bool(true), Ty::Board),
            (_, Ty::Board) => {
                (subject.clone().equals(self.typed(&line.subject, &Ty::Board, "this")), Ty::Board)
            }
            _ => match self.required_pattern(&line.subject) {
                Some(pattern) => {
                    let ty = pattern.ty.clone();
                    (self.matches(pattern, subject.clone()), ty)
                }
                None => (Expr::unknown(), Ty::Unknown),
            },
        };
        let this = self.provide("self", ty.clone(), span);
        let mut body = Vec::new();
        if let crate::ir::ExprKind::Local(local) = this.kind {
            body.push(Stmt::Let(local, subject.clone().cast(ty)));
        }
        let owner = if subject.ty == Ty::Board { "boardLook" } else { "look" };
        for property in &line.properties {
            let overloads =
                property.as_call().map_or_else(Vec::new, |(name, _)| self.overloads(owner, &name.text));
            match property.as_call() {
                Some((name, args)) if !overloads.is_empty() => {
                    body.push(Stmt::Do(self.call_builtin(&overloads, None, name, args).at(property.span)));
                }
                call => {
                    let mut usages: Vec<&str> =
                        self.builtin_names(owner).map(|signature| signature.name).collect();
                    usages.dedup();
                    let word = call.map_or(property.span, |(name, _)| name.span);
                    let error = Diagnostic::error(
                        word,
                        format!("`{}` is not a look that this can have", self.quote(word)),
                    );
                    let hint =
                        crate::spelling::listed(usages.iter().map(|name| format!("`{name}(…)`")), "or");
                    self.report(self.with_guess(
                        error.hint(format!("use {hint}")),
                        self.source.slice(word),
                        usages,
                    ));
                }
            }
        }
        let lowered = vec![Stmt::At(span), Stmt::when(test, body)];
        self.require_pure(&Expr::bool(true).after(lowered.clone()), span, "a line of `look`");
        lowered
    }

    fn owner_look(&self, line: &LookLine) -> Option<OwnerLook> {
        let (class, [only]) = self.as_pattern(&line.subject)? else { return None };
        let class = self.class(class);
        let names_owner = match only {
            Arg::Named(name, _) => name.text == "player" || name.text == class.attributes[class.player?].name,
            _ => class.player == Some(0),
        };
        let player = literal(only).filter(|_| names_owner)?;
        line.properties.iter().rev().find_map(|property| {
            let (name, args) = property.as_call()?;
            let (sprite, color) = match (name.text.as_str(), args) {
                (shape @ ("circle" | "square"), [color]) => (Some(shape.to_owned()), color),
                ("sprite", [sprite, color]) => (literal(sprite), color),
                ("color", [color]) => (None, color),
                _ => return None,
            };
            Some(OwnerLook { player: player.clone(), color: literal(color)?, sprite })
        })
    }
}
