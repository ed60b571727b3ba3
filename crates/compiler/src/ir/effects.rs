//! What running a piece of code may do, besides giving a value.

use super::{Expr, ExprKind, FuncId, Module, Node, Stmt};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects(u8);

impl Effects {
    pub const NONE: Self = Self(0);
    /// Sets a global, or changes a collection that a global or an attribute holds.
    pub const WRITES: Self = Self(1);
    /// Changes an array or a map, perhaps one that nothing else can see.
    pub const EDITS: Self = Self(2);
    /// Changes a board, or an attribute of a piece or tile.
    pub const MOVES: Self = Self(4);
    pub const PICKS: Self = Self(8);
    pub const CHANCE: Self = Self(16);
    pub const ENDS: Self = Self(32);
    /// Shows the players something.
    pub const SPEAKS: Self = Self(64);
    /// All that code which "changes nothing" must not do.
    pub const CHANGES: Self =
        Self::WRITES.and(Self::MOVES).and(Self::PICKS).and(Self::CHANCE).and(Self::ENDS);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }
}

/// The effects of each function of a module, with those of all that it calls.
#[derive(Debug, Default)]
pub struct Summary {
    effects: Vec<Effects>,
    callees: Vec<Vec<FuncId>>,
}

impl Summary {
    pub fn of(module: &Module) -> Self {
        let mut summary = Self::default();
        let mut callers = vec![Vec::new(); module.functions.len()];
        for (caller, function) in module.functions.iter().enumerate() {
            let mut callees = Vec::new();
            summary.effects.push(own_effects(Node::Body(&function.body), |callee| callees.push(callee)));
            callees.iter().for_each(|callee| callers[callee.index()].push(caller));
            summary.callees.push(callees);
        }
        let mut changed: Vec<usize> = (0..callers.len()).collect();
        while let Some(callee) = changed.pop() {
            for &caller in &callers[callee] {
                let joined = summary.effects[caller].and(summary.effects[callee]);
                if std::mem::replace(&mut summary.effects[caller], joined) != joined {
                    changed.push(caller);
                }
            }
        }
        summary
    }

    pub fn of_function(&self, func: FuncId) -> Effects {
        self.effects.get(func.index()).copied().unwrap_or_default()
    }

    pub fn of_code(&self, code: Node<'_>) -> Effects {
        let mut called = Effects::NONE;
        own_effects(code, |callee| called = called.and(self.of_function(callee))).and(called)
    }

    /// For each function, whether one of `roots` can come to run it other than in a `suppose`.
    pub fn reachable(&self, mut roots: Vec<FuncId>) -> Vec<bool> {
        let mut reached = vec![false; self.callees.len()];
        while let Some(func) = roots.pop() {
            if !std::mem::replace(&mut reached[func.index()], true) {
                roots.extend(&self.callees[func.index()]);
            }
        }
        reached
    }
}

fn own_effects(code: Node<'_>, mut on_call: impl FnMut(FuncId)) -> Effects {
    let mut effects = Effects::NONE;
    code.walk(|node| {
        effects = effects.and(match node {
            Node::Expr(Expr { kind: ExprKind::Suppose(..), .. }) => return false,
            Node::Expr(Expr { kind: ExprKind::Builtin(_, effects, _), .. }) => *effects,
            Node::Expr(Expr { kind: ExprKind::Call(callee, _), .. }) => {
                on_call(*callee);
                Effects::NONE
            }
            Node::Stmt(Stmt::Assign(Expr { kind: ExprKind::Global(_), .. }, _)) => Effects::WRITES,
            Node::Stmt(Stmt::Assign(Expr { kind: ExprKind::Field(..), .. }, _)) => Effects::MOVES,
            Node::Stmt(Stmt::Edits { local: true }) => Effects::EDITS,
            Node::Stmt(Stmt::Edits { local: false }) => Effects::EDITS.and(Effects::WRITES),
            _ => Effects::NONE,
        });
        true
    });
    effects
}
