//! Collections, and loops over them that copy nothing unless they must.

use super::Checker;
use super::patterns::Pattern;
use crate::Diagnostic;
use crate::ir::{Effects, Expr, ExprKind, Intrinsic, LocalId, Node, Stmt, Ty};
use crate::tiler::syntax::{self, Arg, Name};

pub(super) enum Collection {
    Board(Expr),
    Range(Expr, Expr),
    Pattern(Pattern),
    Text(Expr),
    /// `fresh` if nothing else refers to it.
    List {
        list: Expr,
        fresh: bool,
    },
}

impl Collection {
    pub fn item(&self) -> Ty {
        match self {
            Self::Board(_) => Ty::Tile,
            Self::Range(..) => Ty::Int,
            Self::Pattern(pattern) => pattern.ty.clone(),
            Self::Text(_) => Ty::Text,
            Self::List { list, .. } => list.ty.item().cloned().unwrap_or(Ty::Unknown),
        }
    }
}

impl Checker<'_> {
    pub(super) fn range(&mut self, name: &Name, args: &[Arg]) -> Option<Collection> {
        let args = self.exact_arguments(name, args, 2, "range(0, n)")?;
        let [from, to] = [args[0], args[1]].map(|end| self.typed(end, &Ty::Int, "each end of a range"));
        Some(Collection::Range(from, to))
    }

    pub(super) fn collection(&mut self, expr: &syntax::Expr) -> Collection {
        let unknown = Collection::List { list: Expr::unknown(), fresh: true };
        if let Some((class, args)) = self.as_pattern(expr) {
            return self.pattern(class, args);
        }
        if let Some((name, args)) = expr.as_call().filter(|(name, _)| self.is_builtin_call(name, "range")) {
            return self.range(name, args).unwrap_or(unknown);
        }
        let value = self.value(expr, None);
        match &value.ty.clone() {
            Ty::Board => Collection::Board(value),
            Ty::Text => Collection::Text(value),
            Ty::Map(key, _) => Collection::List {
                list: Expr::intrinsic(Intrinsic::MapKeys, vec![value], Ty::List(key.clone())),
                fresh: true,
            },
            Ty::List(_) => {
                let made =
                    matches!(value.kind, ExprKind::List(_) | ExprKind::Builtin(crate::Access::Native(_), ..));
                Collection::List {
                    fresh: made || matches!(expr.kind, syntax::ExprKind::Filter(_)),
                    list: value,
                }
            }
            Ty::Unknown => unknown,
            ty => {
                let error = Diagnostic::error(expr.span, format!("{} is not a collection", self.a(ty)));
                self.report(match ty {
                    Ty::Int => error.suggest(Some(format!("range(0, {})", self.source.slice(expr.span)))),
                    _ => error.hint("use an array, a board, a `range` or a pattern"),
                });
                unknown
            }
        }
    }

    /// A loop that runs `body` with `item` as each member of the collection, as that is at the start.
    pub(super) fn each(&mut self, collection: Collection, item: LocalId, mut body: Vec<Stmt>) -> Stmt {
        let effects = self.foresight.summary.of_code(Node::Body(&body));
        let mut cursor = item;
        if self.body.usage[item.0].assigned || matches!(collection, Collection::Text(_)) {
            cursor = self.temporary(if let Collection::Text(_) = collection {
                Ty::Int
            } else {
                collection.item()
            });
            body.insert(0, Stmt::Let(item, self.local(cursor)));
        }
        match collection {
            Collection::Board(board) => {
                let is_sifted = self.sift_empty(&mut body, cursor);
                let (first, next) =
                    if is_sifted { ("$firstEmpty", "$nextEmpty") } else { ("$firstTile", "$nextTile") };
                self.chain(
                    cursor,
                    self.primitive(first, [board]),
                    self.primitive(next, [self.local(cursor)]),
                    body,
                )
            }
            Collection::Range(from, to) => Stmt::Count { counter: cursor, from, to, body },
            Collection::Pattern(pattern) if !effects.any(Effects::MOVES.and(Effects::PICKS)) => {
                self.each_match(pattern, cursor, body)
            }
            Collection::Pattern(_) => Stmt::Each { item: cursor, list: self.gather(collection), body },
            Collection::Text(text) => {
                let mut setup = Vec::new();
                let text = self.snapshot(text, &mut setup);
                body[0] = Stmt::Let(
                    item,
                    Expr::intrinsic(Intrinsic::CharAt, vec![text.clone(), self.local(cursor)], Ty::Text),
                );
                let to = text.length();
                setup.push(Stmt::Count { counter: cursor, from: Expr::int(0), to, body });
                Stmt::Scope(setup)
            }
            Collection::List { list, fresh } if fresh || !effects.any(Effects::EDITS.and(Effects::PICKS)) => {
                Stmt::Each { item: cursor, list, body }
            }
            Collection::List { list, .. } => {
                let ty = list.ty.clone();
                Stmt::Each { item: cursor, list: Expr::intrinsic(Intrinsic::CopyList, vec![list], ty), body }
            }
        }
    }

    /// A loop that follows `next` from `first` until it is null.
    pub(super) fn chain(&self, cursor: LocalId, first: Expr, next: Expr, body: Vec<Stmt>) -> Stmt {
        let step = vec![Stmt::Assign(self.local(cursor), next)];
        Stmt::Scope(vec![
            Stmt::Let(cursor, first),
            Stmt::repeat_while(self.local(cursor).is_set(), body, step),
        ])
    }

    /// A collection as an array.
    pub(super) fn gather(&mut self, collection: Collection) -> Expr {
        let ty = collection.item();
        match collection {
            Collection::List { list, .. } => list,
            Collection::Range(from, to) => Expr::intrinsic(Intrinsic::Range, vec![from, to], Ty::list(ty)),
            _ => {
                let mut setup = Vec::new();
                let list = self.variable(Expr::list(Vec::new(), ty.clone()), &mut setup);
                let item = self.temporary(ty);
                let push = Stmt::Push(list.clone(), self.local(item));
                setup.push(self.each(collection, item, vec![push]));
                list.after(setup)
            }
        }
    }
}
