//! Turn blocks, and the seats that they make.

use super::Checker;
use super::scopes::Part;
use crate::ir::{Effects, TextId};
use crate::tiler::script::{Turn, TurnNames};
use crate::tiler::syntax::{self, ExprKind, ItemKind};
use crate::{Diagnostic, Span, limits};

impl<'a> Checker<'a> {
    pub(super) fn turn_blocks(&self) -> Vec<(&'a syntax::Turn, Span)> {
        let turn = |item: &'a syntax::Item| match &item.kind {
            ItemKind::Turn(turn) => Some((turn, item.span)),
            _ => None,
        };
        self.file.items.iter().filter_map(turn).collect()
    }

    pub(super) fn declare_turns(&mut self) {
        let mut seats: Vec<(TextId, Span)> = Vec::new();
        for (syntax, span) in self.turn_blocks() {
            let func = self.reserve_function();
            let picks = self.foresight.summary.of_function(func).any(Effects::PICKS);
            let names = self.turn_names(syntax);
            if let (TurnNames::Named(ids), true) = (&names, picks) {
                for (id, name) in ids.iter().zip(&syntax.names) {
                    if seats.len() <= limits::SEATS && seats.iter().all(|(seat, _)| seat != id) {
                        seats.push((*id, name.span));
                    }
                }
            }
            self.game.turns.push(Turn {
                func,
                span,
                names,
                picks,
                once: syntax.once,
                together: syntax.together,
            });
        }
        if self.game.turns.is_empty() {
            let error = Diagnostic::error(Span::default(), "this game has no `turn`");
            self.fail_missing(error.hint("add one, such as `turn x, o { Tile t = pick(board); }`"));
        }
        if let Some(&(_, span)) = seats.get(limits::SEATS) {
            self.report(Diagnostic::error(span, format!("a game has at most {} seats", limits::SEATS)));
        }
        self.count_seats(&seats);
    }

    fn turn_names(&mut self, turn: &syntax::Turn) -> TurnNames {
        let mut seen = std::collections::BTreeSet::new();
        for name in &turn.names {
            if name.text == "each" && turn.names.len() > 1 {
                self.report(Diagnostic::error(name.span, "`each` stands for every seat, so it stands alone"));
            } else if !seen.insert(&name.text) && turn.together {
                self.report(Diagnostic::error(
                    name.span,
                    format!("`{}` cannot play together with itself", name.text),
                ));
            }
        }
        match &turn.names[..] {
            [only] if only.text == "each" => TurnNames::Each,
            names => {
                TurnNames::Named(names.iter().map(|name| self.module.texts.intern(&name.text)).collect())
            }
        }
    }

    fn count_seats(&mut self, named: &[(TextId, Span)]) {
        let declared = self.file.items.iter().find_map(|item| match &item.kind {
            ItemKind::Players(least, most) => Some((least, most.as_ref().unwrap_or(least))),
            _ => None,
        });
        let each =
            self.game.turns.iter().find(|turn| matches!(turn.names, TurnNames::Each)).map(|turn| turn.span);
        self.game.seats = named.iter().map(|(seat, _)| *seat).collect();
        self.game.players = named.len()..=named.len();
        let Some((least, most)) = declared else {
            if let Some(span) = each.filter(|_| named.is_empty()) {
                let error = Diagnostic::error(span, "`turn each` needs to know how many seats there are");
                self.fail_missing(error.hint("add a line such as `players 2 to 4;`"));
            }
            return;
        };
        let span = least.span.to(most.span);
        let number = |count: &syntax::Expr| match count.kind {
            ExprKind::Integer(count) => count.clamp(0, 1000) as usize,
            _ => 0,
        };
        let players = number(least)..=number(most);
        if players.is_empty() || *players.start() == 0 || *players.end() > limits::SEATS {
            let message =
                format!("a game has from 1 to {} players, with the smaller number first", limits::SEATS);
            return self.report(Diagnostic::error(span, message));
        }
        if players == self.game.players {
            return;
        }
        self.game.seats =
            (1..=*players.end()).map(|seat| self.module.texts.intern(&format!("p{seat}"))).collect();
        if let Some((_, name)) = named.iter().find(|(seat, _)| !self.game.seats.contains(seat)) {
            let error = Diagnostic::error(*name, "with `players`, the seats are `p1`, `p2` and so on");
            self.report(
                error.hint("write `turn each`, or remove the `players` line").note(span, "declared here"),
            );
        }
        self.game.players = players;
    }

    pub(super) fn turn_bodies(&mut self) {
        for (index, (syntax, span)) in self.turn_blocks().into_iter().enumerate() {
            let names: Vec<&str> = syntax.names.iter().map(|name| name.text.as_str()).collect();
            self.define(
                self.game.turns[index].func,
                (&format!("turn {}", names.join(", ")), span),
                0,
                |this| {
                    this.body.part = Part::Turn;
                    this.statements(&syntax.body)
                },
            );
        }
    }
}
