//! `rules`. Each becomes a row of a table, from which the engine generates moves. A guard, an effect
//! or a target that must be computed becomes a function.

use super::Checker;
use super::loops::Collection;
use super::patterns::{Pattern, Test};
use crate::ir::{Effects, Expr, FuncId, LocalId, Stmt, Ty};
use crate::tiler::script::{Axis, Rule, Target};
use crate::tiler::syntax::{self, Arg, ExprKind, ItemKind, Name, Operator};
use crate::{Diagnostic, Span, limits};

/// The functions of one rule.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    /// From the piece to its targets.
    pub targets: Option<FuncId>,
    /// From the piece and a target to a `bool`.
    pub guard: Option<FuncId>,
    /// Takes the piece, `from` and `to`.
    pub effect: Option<FuncId>,
}

/// What the engine's table takes over from a guard.
#[derive(Default)]
struct Guarding {
    occupied: Option<bool>,
    /// Nothing is left of the guard.
    is_whole: bool,
}

/// A guard's second parameter.
const TO: LocalId = LocalId(1);

fn integer(expr: &syntax::Expr) -> Option<i32> {
    match expr.unbracketed().kind {
        ExprKind::Integer(value) => i16::try_from(value).ok().map(i32::from),
        _ => None,
    }
}

/// What is known of one coordinate of a target, given that of the source.
fn axis(expr: &syntax::Expr, source: &syntax::Expr) -> Axis {
    let is_source = |expr: &syntax::Expr| expr.as_name().is_some() && expr.as_name() == source.as_name();
    let offset = match &expr.unbracketed().kind {
        ExprKind::Binary(a, Operator::Add, b) if is_source(a) => integer(b),
        ExprKind::Binary(a, Operator::Add, b) if is_source(b) => integer(a),
        ExprKind::Binary(a, Operator::Sub, b) if is_source(a) => integer(b).map(|offset| -offset),
        _ => is_source(expr).then_some(0),
    };
    integer(expr).map(Axis::At).or(offset.map(Axis::By)).unwrap_or(Axis::Computed)
}

/// The two coordinates of `[x, y]` or `(x, y)`.
fn pair(target: &syntax::Expr) -> Option<&[syntax::Expr; 2]> {
    match &target.unbracketed().kind {
        ExprKind::List(items) => items[..].try_into().ok(),
        ExprKind::Coord(parts) => Some(parts),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn rules(&mut self) {
        let mut code = Vec::new();
        for item in &self.file.items {
            let ItemKind::Rules(rules) = &item.kind else { continue };
            for rule in rules {
                if code.len() == limits::RULES {
                    return self.report(Diagnostic::error(
                        rule.span,
                        format!("a game has at most {} rules", limits::RULES),
                    ));
                }
                code.extend(self.rule(rule));
            }
        }
        self.glue_for_moves(&code);
        self.glue_for_reaching(&code);
        self.glue_for_play(&code);
    }

    fn rule(&mut self, rule: &syntax::Rule) -> Option<Code> {
        let pattern = self.required_pattern(&rule.pattern)?;
        if pattern.ty == Ty::Tile {
            self.report(Diagnostic::error(
                rule.pattern.span,
                "rules are for pieces, since tiles do not move",
            ));
            return None;
        }
        let is_fixed = |test: &Test| test.is_by_bits() && test.value.as_const().is_some();
        let fixed = pattern.tests.iter().filter(|test| is_fixed(test));
        let tests = fixed.filter_map(|test| Some((test.attribute.field, test.value.as_const()?))).collect();
        let loose = !pattern.tests.iter().all(is_fixed);
        let targets: Vec<Target> = rule.targets.iter().map(|target| self.classify(target, rule)).collect();
        let source = rule.source.as_ref().map(|source| [0, 1].map(|index| self.source_line(&source[index])));

        let mut code = Code::default();
        if loose || targets.iter().any(|target| target.is_computed()) {
            code.targets =
                Some(self.rule_function(rule, &pattern, &[], |this, piece| this.targets(rule, piece, loose)));
        }
        let mut guarding = Guarding::default();
        if let Some(guard) = &rule.guard {
            let hoist = code.targets.is_none().then_some(&mut guarding);
            let func = self.rule_function(rule, &pattern, &["to"], |this, _| this.guard(guard, hoist));
            code.guard = (!guarding.is_whole).then_some(func);
        }
        if let Some(effect) = &rule.effect {
            code.effect =
                Some(self.rule_function(rule, &pattern, &["to", "from"], |this, _| this.block(effect)));
        }
        let plain = code.targets.is_none() && code.guard.is_none();
        self.game.rules.push(Rule {
            layout: self.class(pattern.class).layout,
            tests,
            source,
            targets,
            occupied: guarding.occupied,
            computed: code.targets.is_some(),
            plain,
            has_effect: code.effect.is_some(),
        });
        Some(code)
    }

    fn source_line(&mut self, part: &syntax::Expr) -> Option<i32> {
        if part.as_name().is_none() && integer(part).is_none() {
            let error = Diagnostic::error(part.span, "each part of a rule's source is a name or a number");
            self.report(error.hint("name it, and test the name in a guard: `[i, j] >> {…} if (j == …)`"));
        }
        integer(part)
    }

    fn ray_arguments<'s>(&self, target: &'s syntax::Expr) -> Option<(&'s Name, &'s [Arg])> {
        target.as_call().filter(|(name, _)| self.is_builtin_call(name, "ray"))
    }

    fn classify(&self, target: &syntax::Expr, rule: &syntax::Rule) -> Target {
        let Some(source) = &rule.source else { return Target::Computed };
        if let Some([x, y]) = pair(target) {
            return Target::Place([axis(x, &source[0]), axis(y, &source[1])]);
        }
        let number = |arg: &Arg| if let Arg::Plain(value) = arg { integer(value) } else { None };
        let numbers = self
            .ray_arguments(target)
            .and_then(|(_, args)| args.iter().map(number).collect::<Option<Vec<_>>>());
        match numbers.as_deref() {
            Some(&[dx, dy]) if (dx, dy) != (0, 0) => Target::Ray { dx, dy, steps: i32::MAX },
            Some(&[dx, dy, steps]) if (dx, dy) != (0, 0) => Target::Ray { dx, dy, steps },
            _ => Target::Computed,
        }
    }

    /// A function of `self` and these tiles, which also sees `from` and the source's names.
    fn rule_function(
        &mut self,
        rule: &syntax::Rule,
        pattern: &Pattern,
        tiles: &[&str],
        lower: impl FnOnce(&mut Self, Expr) -> Vec<Stmt>,
    ) -> FuncId {
        let func = self.reserve_function();
        self.define(func, ("a rule", rule.span), 1 + tiles.len(), |this| {
            let piece = this.provide("self", pattern.ty.clone(), rule.span);
            let given: Vec<Expr> = tiles.iter().map(|name| this.provide(name, Ty::Tile, rule.span)).collect();
            let from =
                given.get(1).cloned().unwrap_or_else(|| this.property(Ty::Piece, "tile", piece.clone()));
            let mut names = Vec::new();
            if given.len() < 2 {
                names.push((this.provide("from", Ty::Tile, rule.span), from.clone()));
            }
            for (part, axis) in rule.source.iter().flatten().zip(["x", "y"]) {
                if let Some(name) = part.as_name().filter(|&name| name != "_") {
                    names.push((
                        this.provide(name, Ty::Int, part.span),
                        this.property(Ty::Tile, axis, from.clone()),
                    ));
                }
            }
            let body = lower(this, piece);
            let used = names.into_iter().filter_map(|(name, value)| match name.kind {
                crate::ir::ExprKind::Local(local) if this.body.usage[local.0].read => {
                    Some(Stmt::Let(local, value))
                }
                _ => None,
            });
            used.chain(body).collect()
        });
        func
    }

    fn guard(&mut self, guard: &syntax::Expr, hoist: Option<&mut Guarding>) -> Vec<Stmt> {
        let mut out = Vec::new();
        self.begin(guard.span, &mut out);
        let mut test = self.condition(guard);
        self.require_pure(&test, guard.span, "a rule's guard");
        // A guard that reports its line to a playtest has to run.
        if let (Some(hoist), [Stmt::At(_)], Some(occupied)) =
            (hoist, &out[..], self.occupancy(test.first_test(), TO))
        {
            test = test.without_first_test();
            *hoist = Guarding { occupied: Some(occupied), is_whole: test.as_bits() == Some(1) };
        }
        let test = if self.effects(&test).any(Effects::EDITS) { test.supposing(Vec::new()) } else { test };
        out.push(Stmt::Return(Some(test)));
        out
    }

    fn targets(&mut self, rule: &syntax::Rule, piece: Expr, loose: bool) -> Vec<Stmt> {
        let (mut out, mut body) = (Vec::new(), Vec::new());
        let list = self.variable(Expr::list(Vec::new(), Ty::Tile), &mut out);
        for target in &rule.targets {
            body.extend([Stmt::At(target.span), self.add_target(target, &list, &piece)]);
        }
        let pattern = if loose { self.required_pattern(&rule.pattern) } else { None };
        let test = pattern.map_or(Expr::bool(true), |pattern| self.matches(pattern, piece));
        out.push(Stmt::when(test, body));
        let all = list.after(out);
        self.require_pure(&all, rule.span, "a rule's pattern or target");
        vec![Stmt::Return(Some(all))]
    }

    fn add_target(&mut self, target: &syntax::Expr, list: &Expr, piece: &Expr) -> Stmt {
        let add = |this: &Self, tile: Expr| this.perform("$target", [list.clone(), piece.clone(), tile]);
        if let Some((name, args)) = self.ray_arguments(target) {
            let args = self.exact_arguments(
                name,
                args,
                args.len().clamp(2, 3),
                "ray(dx, dy)` or `ray(dx, dy, steps)",
            );
            let mut numbers =
                args.unwrap_or_default().into_iter().map(|arg| self.typed(arg, &Ty::Int, "a ray's step"));
            let [dx, dy, steps] = [(); 3].map(|()| numbers.next().unwrap_or(Expr::int(i32::MAX.into())));
            return self.perform("$rayTargets", [list.clone(), piece.clone(), dx, dy, steps]);
        }
        let value = self.target_value(target);
        let near = |this: &mut Self, place: Expr| this.near(piece, place, target.span);
        if matches!(value.ty, Ty::Board | Ty::List(_)) {
            let collection = match value.ty {
                Ty::Board => Collection::Board(value),
                _ => Collection::List { list: value, fresh: true },
            };
            let item = self.temporary(collection.item());
            let tile = near(self, self.local(item));
            return self.each(collection, item, vec![add(self, tile)]);
        }
        let tile = near(self, value);
        add(self, tile)
    }

    /// In a target, `[x, y]` is a coord and not an array.
    pub(super) fn target_value(&mut self, target: &syntax::Expr) -> Expr {
        match (self.value(target, None), pair(target)) {
            (value, Some([x, y])) if value.ty.item() == Some(&Ty::Int) => self.coord(x, y),
            (value, _) => value,
        }
    }

    /// The tile of a place, with a coord taken on the piece's own board.
    pub(super) fn near(&mut self, piece: &Expr, place: Expr, span: Span) -> Expr {
        match place.ty {
            Ty::Coord => self.primitive("$near", [piece.clone(), place]),
            _ => self.place(place, span, "a target"),
        }
    }
}
