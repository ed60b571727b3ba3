//! The forms that ask the rules: `moves`, `>>`, `rule[piece]` and `play`.
//!
//! The engine decides what it can from its table. Where a rule needs the script's own code, it gives
//! that rule's number, and the glue written here calls the code.

use super::Checker;
use super::rules::Code;
use crate::ir::{Compare, Expr, FuncId, Intrinsic, Stmt, Ty};
use crate::tiler::syntax::{self, Arg, ItemKind, Name};
use crate::{Diagnostic, Span};

impl Checker<'_> {
    /// An `if` with an arm for each rule that `arm` has something for, by the rule's number.
    fn by_rule(
        &mut self,
        number: &Expr,
        code: &[Code],
        mut arm: impl FnMut(&mut Self, Code) -> Option<Vec<Stmt>>,
    ) -> Stmt {
        let arms = (1..)
            .zip(code)
            .filter_map(|(index, &code)| Some((number.clone().equals(Expr::int(index)), arm(self, code)?)));
        Stmt::If(arms.collect(), Vec::new())
    }

    pub(super) fn glue_for_moves(&mut self, code: &[Code]) {
        let Some(span) =
            self.file.items.iter().find(|item| matches!(item.kind, ItemKind::Rules(_))).map(|item| item.span)
        else {
            return;
        };
        for (func, whose, generate) in [
            (self.glue.moves_of_piece, Ty::Piece, "$generate"),
            (self.glue.moves_of_seat, Ty::Text, "$generateAll"),
        ] {
            self.define(func, ("", span), 1, |this| {
                let (whose, mut out) = (this.parameter(whose), Vec::new());
                let list = this.variable(this.primitive("$newMoves", []), &mut out);
                let trials = this.variable(this.primitive(generate, [list.clone(), whose]), &mut out);
                let item = this.temporary(Ty::Move);
                let body = this.trial(code, &list, &this.local(item));
                out.push(Stmt::when(trials.clone().is_set(), vec![Stmt::Each { item, list: trials, body }]));
                out.push(Stmt::Return(Some(list)));
                out
            });
        }
    }

    /// Adds a move that the engine has proposed to the list, if its rule's own code agrees.
    fn trial(&mut self, code: &[Code], list: &Expr, trial: &Expr) -> Vec<Stmt> {
        let mut out = Vec::new();
        let [number, piece, to] = ["$rule", "piece", "to"]
            .map(|part| self.variable(self.property(Ty::Move, part, trial.clone()), &mut out));
        let offer =
            |this: &Self, to: &Expr| this.perform("$offer", [list.clone(), trial.clone(), to.clone()]);
        out.push(self.by_rule(&number, code, |this, Code { targets, guard, .. }| {
            targets.or(guard)?;
            let guarded =
                |this: &Self, to: &Expr| Stmt::when(passes(guard, &piece, to), vec![offer(this, to)]);
            let Some(func) = targets else { return Some(vec![guarded(this, &to), Stmt::Continue]) };
            let (item, list) =
                (this.temporary(Ty::Tile), Expr::call(func, vec![piece.clone()], Ty::list(Ty::Tile)));
            Some(vec![
                Stmt::Each { item, list, body: vec![guarded(this, &this.local(item))] },
                Stmt::Continue,
            ])
        }));
        out.push(offer(self, &to));
        out
    }

    /// A function of a piece, a tile and the number of the first rule that may allow the move.
    pub(super) fn glue_for_reaching(&mut self, code: &[Code]) {
        self.define(self.glue.confirm, ("", Span::default()), 3, |this| {
            let [piece, to, number] = [Ty::Piece, Ty::Tile, Ty::Int].map(|ty| this.parameter(ty));
            let arms = this.by_rule(&number, code, |_, Code { targets, guard, .. }| {
                targets.or(guard)?;
                let reaches = targets.map_or(Expr::bool(true), |func| {
                    let tiles = Expr::call(func, vec![piece.clone()], Ty::list(Ty::Tile));
                    Expr::intrinsic(Intrinsic::Contains, vec![tiles, to.clone()], Ty::Bool)
                });
                Some(vec![Stmt::when(
                    reaches.and(passes(guard, &piece, &to)),
                    vec![Stmt::Return(Some(Expr::bool(true)))],
                )])
            });
            let step =
                vec![Stmt::Assign(number.clone(), this.primitive("$nextRule", [piece, to, number.clone()]))];
            let undecided = number.clone().compare(Compare::Gt, Expr::int(0));
            vec![Stmt::repeat_while(undecided, vec![arms], step), Stmt::Return(Some(number.is_set()))]
        });
    }

    /// A function that runs the effect of a move that has been made.
    pub(super) fn glue_for_play(&mut self, code: &[Code]) {
        self.define(self.glue.play, ("", Span::default()), 2, |this| {
            let (made, number) = (this.parameter(Ty::Move), this.parameter(Ty::Int));
            vec![this.by_rule(&number, code, |this, Code { effect, .. }| {
                let args = ["piece", "to", "from"].map(|part| this.property(Ty::Move, part, made.clone()));
                Some(vec![Stmt::Do(Expr::call(effect?, args.into(), Ty::Void)), Stmt::Return(None)])
            })]
        });
    }

    fn require_rules(&mut self, span: Span) {
        let has_rules = self.file.items.iter().any(|item| matches!(item.kind, ItemKind::Rules(_)));
        if !has_rules && self.mentioned.insert("rules".to_owned()) {
            let error = Diagnostic::error(span, "this asks how pieces move, but the game has no `rules`");
            self.fail_missing(error.hint("add them, as in `rules { Piece(): [i, j] >> {[i, j + 1]} }`"));
        }
    }

    pub(super) fn moves(&mut self, name: &Name, args: &[Arg]) -> Expr {
        self.require_rules(name.span);
        let args = self
            .exact_arguments(name, args, args.len().min(1), "moves(seat)` or `moves(piece)")
            .unwrap_or_default();
        let (whose, span) = match args.first() {
            Some(arg) => (self.value(arg, None), arg.span),
            None => (self.primitive("me", []), name.span),
        };
        if whose.ty == Ty::Text {
            return Expr::call(self.glue.moves_of_seat, vec![whose], Ty::list(Ty::Move));
        }
        if !self.fits(&whose.ty, &Ty::Piece) {
            let message = format!("`moves` takes a seat or a piece, but this is {}", self.a(&whose.ty));
            return self.fail(Diagnostic::error(span, message));
        }
        let piece = self.convert(whose, &Ty::Piece);
        let mut setup = Vec::new();
        let (piece, none) = (self.bind(piece, &mut setup), Expr::list(Vec::new(), Ty::Move));
        let moves = Expr::call(self.glue.moves_of_piece, vec![piece.clone()], Ty::list(Ty::Move));
        Expr::choose(vec![(piece.is_set(), moves)], none).after(setup)
    }

    pub(super) fn play(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let Some(args) = self.exact_arguments(name, args, 1, "play(move)") else { return Expr::unknown() };
        let (made, mut setup) = (self.typed(args[0], &Ty::Move, "what is played"), Vec::new());
        let made = self.bind(made, &mut setup);
        let number = self.variable(self.primitive("$play", [made.clone()]), &mut setup);
        let effect = Expr::call(self.glue.play, vec![made, number.clone()], Ty::Void);
        setup.push(Stmt::when(number.is_set(), vec![Stmt::Do(effect)]));
        Expr::zero(Ty::Void).after(setup)
    }

    fn allows(&mut self, piece: &syntax::Expr, target: impl FnOnce(&mut Self, &Expr) -> Expr) -> Expr {
        self.require_rules(piece.span);
        let (piece, mut setup) = (self.typed(piece, &Ty::Piece, "what moves"), Vec::new());
        let piece = self.bind(piece, &mut setup);
        // No rule lets null move, so neither can an empty tile.
        let (exists, mut asking) =
            (if self.is_certain(&piece) { Expr::bool(true) } else { piece.clone().is_set() }, Vec::new());
        let to = target(self, &piece);
        let to = self.bind(to, &mut asking);
        let number = self.variable(self.primitive("$firstRule", [piece.clone(), to.clone()]), &mut asking);
        let confirmed = Expr::call(self.glue.confirm, vec![piece, to, number.clone()], Ty::Bool);
        exists
            .and(number.clone().is_set().and(number.equals(Expr::int(-1)).or(confirmed)).after(asking))
            .after(setup)
    }

    pub(super) fn reaches(&mut self, piece: &syntax::Expr, target: &syntax::Expr) -> Expr {
        self.allows(piece, |this, piece| {
            let place = this.target_value(target);
            this.near(piece, place, target.span)
        })
    }

    pub(super) fn breaks_rules(&mut self, piece: &syntax::Expr, span: Span) -> Expr {
        self.allows(piece, |this, _| this.primitive("$captured", [])).negated().at(span)
    }
}

fn passes(guard: Option<FuncId>, piece: &Expr, to: &Expr) -> Expr {
    guard.map_or(Expr::bool(true), |func| Expr::call(func, vec![piece.clone(), to.clone()], Ty::Bool))
}
