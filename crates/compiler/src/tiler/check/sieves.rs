//! Recognises the tests that loops and guards most often begin with, which the engine can make much
//! faster for many tiles or pieces at once.

use super::Checker;
use crate::ir::{Expr, ExprKind, LocalId, Stmt};

/// The first test of a loop's body that does nothing unless that test holds.
fn gate(body: &[Stmt]) -> Option<&Expr> {
    match body {
        [Stmt::At(_), rest @ ..] => gate(rest),
        [Stmt::If(arms, otherwise)] if arms.len() == 1 && otherwise.is_empty() => {
            Some(arms[0].0.first_test())
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// The arguments, if this is a call of that built-in.
    fn arguments_of<'e>(&self, expr: &'e Expr, owner: &str, name: &str) -> Option<&'e [Expr]> {
        match &expr.kind {
            ExprKind::Builtin(access, _, args) if *access == self.required(owner, name).builtin.access => {
                Some(args)
            }
            _ => None,
        }
    }

    /// Whether a test is that the tile is occupied, or that it is not, for a tile that exists.
    pub(super) fn occupancy(&self, test: &Expr, tile: LocalId) -> Option<bool> {
        match &test.kind {
            ExprKind::Not(inner) => self.occupancy(inner, tile).map(|occupied| !occupied),
            _ => (self.arguments_of(test, "Tile", "isEmpty")?[0].as_local()? == tile).then_some(false),
        }
    }

    /// Whether a loop's body is only for empty tiles. If so, its test of that is taken out.
    pub(super) fn sift_empty(&self, body: &mut [Stmt], tile: LocalId) -> bool {
        let is_sifted = gate(body).is_some_and(|test| self.occupancy(test, tile) == Some(false));
        if let Some(Stmt::If(arms, _)) = body.last_mut().filter(|_| is_sifted) {
            arms[0].0 = std::mem::replace(&mut arms[0].0, Expr::unknown()).without_first_test();
        }
        is_sifted
    }

    /// The variable `to`, if a loop's body is only for the pieces of which `piece >> to` holds.
    pub(super) fn reached_in(&self, body: &[Stmt], piece: LocalId) -> Option<Expr> {
        let ExprKind::Block(asking, _) = &gate(body)?.kind else { return None };
        let [Stmt::Let(_, first_rule)] = &asking[..] else { return None };
        let [mover, to] = self.arguments_of(first_rule, "", "$firstRule")? else { return None };
        (mover.as_local()? == piece && to.as_local()? != piece).then(|| to.clone())
    }
}
