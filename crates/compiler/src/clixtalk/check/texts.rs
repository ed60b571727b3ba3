//! Joining values into text.

use super::Checker;
use crate::ir::{self, Const, Expr, ExprKind, Intrinsic, Ty};

/// Values that one instruction joins into a text.
const PARTS: usize = 24;

impl Checker<'_> {
    /// `+` on texts. A collection is shown before a later operand can change it.
    pub(super) fn concatenation(&mut self, mut parts: Vec<Expr>) -> Expr {
        let last_to_act = parts.iter().rposition(has_calls).unwrap_or(0);
        for part in parts[..last_to_act]
            .iter_mut()
            .filter(|part| matches!(part.ty, Ty::Any | Ty::List(_) | Ty::Map(..) | Ty::Vector(_)))
        {
            *part = self.shown(vec![std::mem::replace(part, Expr::unknown())]);
        }
        self.shown(parts)
    }

    /// The texts of values, end to end.
    pub(super) fn shown(&mut self, mut parts: Vec<Expr>) -> Expr {
        let literal = |part: &Expr| {
            if let Some(Const::Text(id)) = part.as_const() {
                Some(&*self.module.texts.all[id.0])
            } else {
                None
            }
        };
        let literals = parts.iter().map(literal).collect::<Option<Vec<_>>>();
        if let Some(short) = literals.filter(|all| all.iter().map(|text| text.len()).sum::<usize>() < 1000) {
            return self.text(&short.concat());
        }
        if parts.len() == 1 && parts[0].ty == Ty::Text {
            return parts.remove(0);
        }
        let which =
            if parts.iter().all(|part| part.ty == Ty::Text) { Intrinsic::JoinTexts } else { Intrinsic::Show };
        let parts: Vec<Expr> = parts.into_iter().map(|part| self.converted(part, &Ty::Any)).collect();
        if parts.len() <= PARTS {
            return Expr::intrinsic(which, parts, Ty::Text);
        }
        Expr::intrinsic(Intrinsic::Join, vec![Expr::list(parts, Ty::Any), self.text("")], Ty::Text)
    }
}

/// Whether computing a value may change a collection.
fn has_calls(value: &Expr) -> bool {
    let mut found = false;
    ir::Node::Expr(value).walk(|node| {
        found |= match node {
            ir::Node::Expr(Expr { kind: ExprKind::Intrinsic(which, _), .. }) => {
                matches!(which, Intrinsic::Pop | Intrinsic::RemoveAt | Intrinsic::Take)
            }
            ir::Node::Expr(expr) => matches!(expr.kind, ExprKind::Call(..) | ExprKind::Method(..)),
            _ => false,
        };
        !found
    });
    found
}
