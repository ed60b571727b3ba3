//! Asking a player: `pick`, `prompt`, and the original language's `captureMouse`.

use super::Checker;
use super::loops::Collection;
use super::scopes::Part;
use crate::ir::{Effects, Expr, Stmt, Ty};
use crate::tiler::Choice;
use crate::tiler::syntax::{self, Arg, Block, Name, StmtKind};
use crate::{Diagnostic, Span};

impl Checker<'_> {
    /// Whether other seats may act while a pick in this function waits.
    fn is_shared(&self) -> bool {
        !self.body.supposing && self.foresight.shared.get(self.body.func) == Some(&true)
    }

    /// Reports code that must change nothing, and does.
    pub(super) fn require_pure(&mut self, value: &Expr, span: Span, what: &str) {
        let effects = self.effects(value);
        let deed = match () {
            () if effects.any(Effects::PICKS) => "asks a player",
            () if effects.any(Effects::CHANCE) => "uses chance",
            () if effects.any(Effects::ENDS) => "ends the game",
            () if effects.any(Effects::MOVES) => "changes a piece or a tile",
            () if effects.any(Effects::WRITES) => "changes a variable of `init`",
            () => return,
        };
        let error = Diagnostic::error(span, format!("{what} must change nothing, but this {deed}"));
        self.report(error.hint("work it out beforehand, or try the change out with `suppose`"));
    }

    fn ask(
        &mut self,
        span: Span,
        prompt: Option<Expr>,
        options: Expr,
        choice: Choice,
        buttons: Option<Expr>,
    ) -> Expr {
        let part = match self.body.part {
            Part::Init => "init",
            Part::End => "end",
            Part::Turn | Part::Other => "",
        };
        if !part.is_empty() && !self.body.supposing {
            let error = Diagnostic::error(
                span,
                format!("no player can be asked in `{part}`, since it is nobody's turn"),
            );
            self.report(
                error.hint("ask in a turn; one such as `turn a, b once { … }` is played only at the start"),
            );
        }
        let ty = options.ty.item().cloned().unwrap_or(Ty::Text);
        let null = || Expr::zero(Ty::Text);
        let prompt = match prompt {
            Some(text) if !text.is_simple() && self.is_skippable(&text) => {
                Expr::choose(vec![(self.primitive("$speaking", []), text)], null())
            }
            prompt => prompt.unwrap_or_else(null),
        };
        let mut setup = Vec::new();
        let again = self.is_shared() && choice != Choice::Typed;
        let prompt =
            if again && !self.is_skippable(&prompt) { self.bind(prompt, &mut setup) } else { prompt };
        let buttons = buttons.unwrap_or_else(null);
        if again {
            for part in [&options, &buttons] {
                self.require_pure(
                    part,
                    part.span.unwrap_or(span),
                    "in a `together` block, working out the options",
                );
            }
        }
        let asked =
            self.primitive("$ask", [prompt, options, Expr::int(choice as i64), buttons]).cast(ty.clone());
        if !again {
            return asked;
        }
        // After another seat's input, the engine has this pick made afresh.
        let answer = self.variable(Expr::zero(ty), &mut setup);
        let body = vec![Stmt::Assign(answer.clone(), asked)];
        setup.push(Stmt::Loop {
            test_first: false,
            test: self.primitive("$askAgain", []),
            body,
            step: Vec::new(),
        });
        answer.after(setup)
    }

    pub(super) fn pick(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let usage = "write `pick(options)`, or `pick('A prompt', options)`";
        let Some(args) = self.plain_arguments(name, args) else { return Expr::unknown() };
        let mut values = args
            .iter()
            .map(|arg| (self.value(arg, None), arg.span))
            .collect::<Vec<_>>()
            .into_iter()
            .peekable();
        let is_prompt =
            |(value, _): &(Expr, Span)| matches!(value.ty, Ty::Text | Ty::Unknown) && args.len() > 1;
        let prompt = values.next_if(is_prompt).map(|(prompt, _)| prompt);
        let Some((options, span)) = values.next() else {
            return self
                .fail(Diagnostic::error(name.span, "`pick` needs options to choose from").hint(usage));
        };
        let options =
            if options.ty == Ty::Board { self.convert(options, &Ty::list(Ty::Tile)) } else { options };
        let choice = match options.ty.item() {
            _ if options.ty.is_unknown() => {
                return self.ask(name.span, None, options, Choice::Text, None).cast(Ty::Unknown);
            }
            Some(Ty::Tile) => Choice::Tile,
            Some(Ty::Piece | Ty::Class(_)) => Choice::Piece,
            Some(Ty::Move) => Choice::Move,
            Some(Ty::Coord) => Choice::Coord,
            Some(Ty::Text) => Choice::Text,
            Some(Ty::Int | Ty::Long) => Choice::Integer,
            Some(Ty::Float) => Choice::Float,
            Some(Ty::Bool) => Choice::Bool,
            _ => {
                let error =
                    Diagnostic::error(span, format!("a player cannot pick from {}", self.a(&options.ty)));
                let hint = "the options are a collection of tiles, pieces, moves, strings or numbers, as in `pick(['Yes', 'No'])`";
                self.report(error.hint(hint));
                return self.ask(name.span, None, Expr::unknown(), Choice::Text, None).cast(Ty::Unknown);
            }
        };
        if let (Some((_, span)), false) =
            (values.peek(), matches!(choice, Choice::Tile | Choice::Piece | Choice::Move))
        {
            let error = Diagnostic::error(*span, "buttons stand only beside tiles, pieces or moves");
            self.report(error.hint("put this in the array of options"));
        }
        let buttons = self.buttons(values.collect());
        self.ask(name.span, prompt, options, choice, buttons)
    }

    /// Strings, or one array of them.
    fn buttons(&mut self, mut values: Vec<(Expr, Span)>) -> Option<Expr> {
        match &values[..] {
            [] => None,
            [(only, _)] if only.ty == Ty::list(Ty::Text) => Some(values.remove(0).0),
            _ => {
                let texts =
                    values.into_iter().map(|(value, span)| self.coerce(value, &Ty::Text, span, "a button"));
                Some(Expr::list(texts.collect(), Ty::Text))
            }
        }
    }

    pub(super) fn prompt(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let args =
            self.exact_arguments(name, args, args.len().min(1), "prompt('A question')").unwrap_or_default();
        let text = args.first().map(|text| self.value(text, None)).map(|text| self.text_of(text));
        self.ask(name.span, text, Expr::zero(Ty::list(Ty::Text)), Choice::Typed, None)
    }

    fn capture(&mut self, span: Span, tiles: Expr) -> Expr {
        if !self.foresight.facts.any_board {
            let error = Diagnostic::error(span, "there is no board to click on");
            self.fail_missing(error.hint("make one in `init`, as in `init { board(8, 8); }`"));
        }
        let tile = self.ask(span, None, tiles, Choice::Tile, None);
        self.primitive("$capture", [tile])
    }

    /// The main board, or else the first.
    fn clickable(&self) -> Collection {
        Collection::Board(self.property(
            Ty::Tile,
            "board",
            self.primitive("$tileAfter", [Expr::zero(Ty::Tile)]),
        ))
    }

    pub(super) fn capture_mouse(&mut self, name: &Name, args: &[Arg]) -> Expr {
        self.exact_arguments(name, args, 0, "captureMouse()");
        let tiles = self.gather(self.clickable());
        self.capture(name.span, tiles)
    }

    pub(super) fn do_while(&mut self, body: &Block, test: &syntax::Expr) -> Stmt {
        let is_capture = |value: &syntax::Expr| {
            value
                .as_call()
                .is_some_and(|(name, args)| args.is_empty() && self.is_builtin_call(name, "captureMouse"))
        };
        let capture = match &body[..] {
            [only] => match &only.kind {
                StmtKind::Unpack(_, value) | StmtKind::Assign(_, None, value) if is_capture(value) => {
                    Some(only)
                }
                _ => None,
            },
            _ => None,
        };
        let test = self.condition(test);
        match capture.filter(|_| !self.effects(&test).any(Effects::CHANGES.and(Effects::SPEAKS))) {
            Some(capture) => self.capture_until(capture, test),
            None => Stmt::Loop { test_first: false, body: self.loop_body(body), test, step: Vec::new() },
        }
    }

    /// A loop that captures clicks while `rejected` holds is a pick among the tiles for which it does not.
    fn capture_until(&mut self, capture: &syntax::Stmt, rejected: Expr) -> Stmt {
        let store = |this: &mut Self, coord: Expr| {
            let mut out = Vec::new();
            let coord = this.variable(coord, &mut out);
            match &capture.kind {
                StmtKind::Unpack(places, _) => this.unpack(places, &coord, &mut out),
                StmtKind::Assign(place, ..) => this.assign(place, coord, &mut out),
                _ => {}
            }
            Stmt::Scope(out)
        };
        let mut trial = Vec::new();
        let (tiles, tile) =
            (self.variable(Expr::list(Vec::new(), Ty::Tile), &mut trial), self.temporary(Ty::Tile));
        let keep = Stmt::when(rejected.negated(), vec![Stmt::Push(tiles.clone(), self.local(tile))]);
        let body = vec![store(self, self.primitive("$capture", [self.local(tile)])), keep];
        trial.push(self.each(self.clickable(), tile, body));

        let mut out = Vec::new();
        self.begin(capture.span, &mut out);
        let coord = self.capture(capture.span, tiles.supposing(trial));
        out.push(store(self, coord));
        Stmt::Scope(out)
    }
}
