//! The forms that go through a collection: filters, `any` and its kin, `reach` and `path`.

use super::Checker;
use super::loops::Collection;
use crate::Diagnostic;
use crate::ir::{Arithmetic, Compare, Expr, LocalId, Stmt, Ty};
use crate::tiler::syntax::{self, Arg, Binder, Name};

impl Checker<'_> {
    /// Lowers a binder's body with its variable in scope.
    fn bound(
        &mut self,
        binder: &Binder,
        lower: fn(&mut Self, &syntax::Expr) -> Expr,
    ) -> (Collection, LocalId, Expr) {
        let collection = self.collection(&binder.collection);
        self.scoped(|this| {
            let item = this.declare(&binder.name, collection.item());
            this.body.usage[item.0].fixed = true;
            this.body.usage[item.0].certain = matches!(collection, Collection::Pattern(_));
            let body = lower(this, &binder.body);
            (collection, item, body)
        })
    }

    fn number(&mut self, expr: &syntax::Expr) -> Expr {
        let value = self.value(expr, None);
        if value.ty.is_number() || value.ty.is_unknown() {
            return value;
        }
        let error =
            Diagnostic::error(expr.span, format!("this must be a number, but it is {}", self.a(&value.ty)));
        self.fail(if value.ty == Ty::Bool { error.hint("`count` says how many pass a test") } else { error })
    }

    pub(super) fn filter(&mut self, binder: &Binder) -> Expr {
        let (collection, item, test) = self.bound(binder, Self::condition);
        let mut setup = Vec::new();
        let list = self.variable(Expr::list(Vec::new(), collection.item()), &mut setup);
        let keep = Stmt::when(test, vec![Stmt::Push(list.clone(), self.local(item))]);
        setup.push(self.each(collection, item, vec![keep]));
        list.after(setup)
    }

    pub(super) fn reduction(&mut self, word: &str, binder: &Binder) -> Expr {
        let (collection, item, value) =
            self.bound(binder, if matches!(word, "sum" | "best") { Self::number } else { Self::condition });
        let initial = match word {
            "any" | "all" => Expr::bool(word == "all"),
            "count" => Expr::int(0),
            "sum" => Expr::zero(value.ty.clone()),
            _ => return self.best(collection, item, value),
        };
        let mut setup = Vec::new();
        let result = self.variable(initial, &mut setup);
        let set = |value: Expr| Stmt::Assign(result.clone(), value);
        let body = match word {
            "any" => Stmt::when(value, vec![set(Expr::bool(true)), Stmt::Break]),
            "all" => Stmt::when(value.negated(), vec![set(Expr::bool(false)), Stmt::Break]),
            "count" => Stmt::when(value, vec![set(result.clone().arithmetic(Arithmetic::Add, Expr::int(1)))]),
            _ => set(result.clone().arithmetic(Arithmetic::Add, value)),
        };
        setup.push(self.each(collection, item, vec![body]));
        result.after(setup)
    }

    /// The best of nothing is null, where the type has one.
    fn best(&mut self, collection: Collection, item: LocalId, value: Expr) -> Expr {
        let (ty, mut setup, mut body) = (collection.item(), Vec::new(), Vec::new());
        let [best, highest, found] =
            [ty.clone(), value.ty.clone(), Ty::Bool].map(|ty| self.variable(Expr::zero(ty), &mut setup));
        let value = self.bind(value, &mut body);
        let better = found.clone().negated().or(value.clone().compare(Compare::Gt, highest.clone()));
        let updates = [(&best, self.local(item)), (&highest, value), (&found, Expr::bool(true))];
        body.push(Stmt::when(
            better,
            updates.map(|(variable, value)| Stmt::Assign(variable.clone(), value)).into(),
        ));
        setup.push(self.each(collection, item, body));
        if !ty.is_nullable() || ty == Ty::Text {
            setup.push(Stmt::when(
                found.negated(),
                vec![self.fault("there is no best of an empty collection")],
            ));
        }
        best.after(setup)
    }

    /// `reach` and `path`. The engine runs the search, and asks for a tile's cost when it first comes to it.
    pub(super) fn search_tiles(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let is_path = name.text == "path";
        let [Arg::Plain(from), Arg::Plain(bound), Arg::Lambda(variable, cost)] = args else {
            let usage = if is_path {
                "path(from, to, t: t.isEmpty ? 1 : -1)"
            } else {
                "reach(from, 3, t: t.isEmpty ? 1 : -1)"
            };
            let error = Diagnostic::error(
                name.span,
                format!("`{}` takes two values and the cost of a tile", name.text),
            );
            return self.fail(error.hint(format!("for example `{usage}`")));
        };
        let place = |this: &mut Self, expr: &syntax::Expr| {
            let value = this.value(expr, None);
            this.place(value, expr.span, "a place")
        };
        let from = place(self, from);
        let start = if is_path {
            let to = place(self, bound);
            self.primitive("$searchPath", [from, to])
        } else {
            let budget = self.typed(bound, &Ty::Int, "the budget");
            self.primitive("$searchReach", [from, budget])
        };
        let mut setup = Vec::new();
        let search = self.variable(start, &mut setup);
        self.scoped(|this| {
            let tile = this.declare(variable, Ty::Tile);
            this.body.usage[tile.0].fixed = true;
            let cost = this.typed(cost, &Ty::Int, "a tile's cost");
            let first = this.primitive("$searchOn", [search.clone(), Expr::int(0)]);
            setup.push(this.chain(
                tile,
                first,
                this.primitive("$searchOn", [search.clone(), cost]),
                Vec::new(),
            ));
        });
        self.primitive("$searchResult", [search]).after(setup)
    }
}
