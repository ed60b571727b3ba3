//! Calls to the engine's built-ins, chosen by name and by the types of their arguments.

use super::Checker;
use crate::ir::{Const, Effects, Expr, ExprKind, Node, Stmt, Ty};
use crate::library::{Param, Signature};
use crate::spelling::{counted, listed};
use crate::tiler::syntax::{Arg, Name};
use crate::{Access, Diagnostic, Span, limits};

/// Whose members a value of this type has.
pub(super) fn owner_of(ty: &Ty) -> &'static str {
    if ty.is_piece() { "piece" } else { ty.name().unwrap_or("?") }
}

impl<'a> Checker<'a> {
    pub(super) fn overloads(&self, owner: &str, name: &str) -> Vec<&'a Signature> {
        self.signatures
            .iter()
            .filter(|signature| signature.name == name && signature.owner == owner)
            .collect()
    }

    /// Whether a built-in of that name takes so many values.
    pub(super) fn takes(&self, owner: &str, name: &str, count: usize) -> bool {
        self.overloads(owner, name)
            .iter()
            .any(|signature| signature.params.as_ref().is_some_and(|params| params.len() == count))
    }

    /// The names that a script can use.
    pub(super) fn builtin_names(&self, owner: &'a str) -> impl Iterator<Item = &'a Signature> + use<'a> {
        self.signatures
            .iter()
            .filter(move |signature| signature.owner == owner && !signature.name.contains(['$', '=']))
    }

    pub(super) fn required(&self, owner: &str, name: &str) -> &'a Signature {
        let found =
            self.signatures.iter().find(|signature| signature.name == name && signature.owner == owner);
        found.unwrap_or_else(|| panic!("the engine's library has no `{owner}.{name}`"))
    }

    /// A built-in that lowering needs, with arguments of the right types.
    pub(super) fn primitive<const N: usize>(&self, name: &str, args: [Expr; N]) -> Expr {
        self.invoke(self.required("", name), args.into())
    }

    pub(super) fn perform<const N: usize>(&self, name: &str, args: [Expr; N]) -> Stmt {
        Stmt::Do(self.primitive(name, args))
    }

    pub(super) fn property(&self, owner: Ty, name: &str, object: Expr) -> Expr {
        self.invoke(self.required(owner_of(&owner), name), vec![object])
    }

    /// Where pieces keep one of the engine's fields.
    pub(super) fn piece_field(&self, name: &str) -> usize {
        match self.required("piece", name).builtin.access {
            Access::Field(field) => field,
            _ => panic!("the engine's `piece.{name}` is no field"),
        }
    }

    pub(super) fn invoke(&self, signature: &Signature, args: Vec<Expr>) -> Expr {
        let ty = self.concrete(signature.result.clone());
        let kind = match signature.builtin.access {
            Access::Const(bits) => ExprKind::Const(Const::Bits(bits)),
            access => ExprKind::Builtin(access, signature.builtin.effects, args),
        };
        Expr { interned: signature.gives_seat(), ..Expr::new(kind, ty) }
    }

    pub(super) fn effects(&self, value: &Expr) -> Effects {
        self.foresight.summary.of_code(Node::Expr(value))
    }

    /// Whether leaving the value uncomputed could make no difference to the game.
    pub(super) fn is_skippable(&self, value: &Expr) -> bool {
        !self.effects(value).any(Effects::CHANGES.and(Effects::EDITS))
    }

    pub(super) fn call_builtin(
        &mut self,
        overloads: &[&Signature],
        object: Option<Expr>,
        name: &Name,
        args: &[Arg],
    ) -> Expr {
        let usages = || listed(overloads.iter().map(|signature| format!("`{}`", signature.usage())), "or");
        let Some(args) = self.plain_arguments(name, args) else { return Expr::unknown() };
        let sized: Vec<_> =
            overloads.iter().filter(|signature| signature.params().len() == args.len()).collect();
        let Some(&&first) = sized.first() else {
            let message = match args.len() {
                0 => format!("`{}` needs a value in its brackets", name.text),
                count => format!("`{}` cannot take {}", name.text, counted(count, "value")),
            };
            return self.fail(Diagnostic::error(name.span, message).hint(format!("write {}", usages())));
        };
        let wanted = |param: &Param| if let Param::Of(ty) = param { Some(ty.clone()) } else { None };
        let values: Vec<Expr> = (args.iter().enumerate())
            .map(|(index, arg)| {
                let hint = sized.iter().find_map(|signature| wanted(&signature.params()[index]));
                self.value(arg, hint.as_ref())
            })
            .collect();
        let suits = |signature: &Signature| {
            signature.params().iter().zip(&values).all(|(param, value)| self.accepts(param, &value.ty))
        };
        let signature = match sized.iter().find(|signature| suits(signature)) {
            Some(signature) => **signature,
            None if sized.len() == 1 => first,
            None => {
                let given = listed(values.iter().map(|value| self.a(&value.ty)), "and");
                let error = Diagnostic::error(name.span, format!("`{}` cannot take {given}", name.text));
                return self.fail(error.hint(format!("write {}", usages())));
            }
        };
        let what = format!("the value for `{}`", signature.usage());
        let mut lowered: Vec<Expr> = object.into_iter().collect();
        for ((param, value), arg) in signature.params().iter().zip(values).zip(args) {
            lowered.push(self.pass(param, value, arg.span, &what));
        }
        self.finish_call(signature, lowered)
    }

    fn finish_call(&mut self, signature: &Signature, args: Vec<Expr>) -> Expr {
        let effects = signature.builtin.effects;
        self.facts.ends |= effects.any(Effects::ENDS);
        let skippable = args.iter().all(|arg| self.is_skippable(arg));
        let makes_board = signature.result == Ty::Board && effects.any(Effects::MOVES);
        self.facts.any_board |= makes_board;
        self.facts.main_board |= makes_board && args.len() == 2;
        let call = self.invoke(signature, args);
        if makes_board && self.tile_class().is_some() {
            return Expr::call(self.glue.furnish, vec![call], Ty::Board);
        }
        if effects == Effects::SPEAKS && skippable {
            // No text is made for a bot's playout, which nobody reads.
            let spoken = Stmt::when(self.primitive("$speaking", []), vec![Stmt::Do(call)]);
            return Expr::zero(Ty::Void).after(vec![spoken]);
        }
        call
    }

    pub(super) fn accepts(&self, param: &Param, ty: &Ty) -> bool {
        match param {
            Param::Of(wanted) => self.fits(ty, wanted),
            Param::Place => matches!(ty, Ty::Tile | Ty::Coord) || ty.is_piece() || ty.is_unknown(),
            Param::Anything => true,
            Param::Seat | Param::Color | Param::Picture | Param::Sprite => self.fits(ty, &Ty::Text),
        }
    }

    pub(super) fn pass(&mut self, param: &Param, value: Expr, span: Span, what: &str) -> Expr {
        match param {
            Param::Of(ty) => self.coerce(value, &self.concrete(ty.clone()), span, what),
            Param::Anything => self.text_of(value),
            Param::Place => self.place(value, span, what),
            Param::Seat | Param::Color | Param::Picture | Param::Sprite => {
                if let Some(literal) = self.literal_text(&value).map(str::to_owned) {
                    self.check_literal(param, &literal, span);
                }
                self.coerce(value, &Ty::Text, span, what)
            }
        }
    }

    /// The tile of a tile, a piece or a coord.
    pub(super) fn place(&mut self, value: Expr, span: Span, what: &str) -> Expr {
        match value.ty {
            Ty::Coord => self.primitive("$tileOf", [self.primitive("board", []), value]),
            Ty::Piece | Ty::Class(_) => self.property(Ty::Piece, "tile", value),
            _ if self.fits(&value.ty, &Ty::Tile) => self.convert(value, &Ty::Tile),
            _ => {
                let message =
                    format!("{what} must be a tile, a piece or a coord, but this is {}", self.a(&value.ty));
                self.fail(Diagnostic::error(span, message))
            }
        }
    }

    pub(super) fn literal_text(&self, value: &Expr) -> Option<&str> {
        match value.as_const()? {
            Const::Text(id) => Some(&self.module.texts.all[id.0]),
            _ => None,
        }
    }

    /// These are warnings, since the game can be played all the same.
    fn check_literal(&mut self, param: &Param, text: &str, span: Span) {
        if self.diagnostics.len() > limits::DIAGNOSTICS {
            return;
        }
        let warning = |message: String| Diagnostic::warning(span, message);
        let quoted = |word: &str| format!("'{word}'");
        let diagnostic = match param {
            Param::Color if !text.is_empty() && !(self.library.is_color)(text) => {
                warning(format!("'{text}' is not a colour"))
                    .hint("use a CSS name such as 'crimson', or '#rrggbb'")
            }
            Param::Picture if !(self.library.has_picture)(text) => {
                warning(format!("there is no picture called '{text}'"))
                    .hint("put the file beside the script, or in the game's `assets` folder")
            }
            Param::Sprite if !self.library.sprites.contains(&text) => {
                let sprites = || self.library.sprites.iter().copied();
                let in_a_group =
                    sprites().rfind(|sprite| sprite.rsplit('/').next() == text.rsplit('/').next());
                let guess = in_a_group.or_else(|| crate::closest(text, sprites()));
                warning(format!("there is no built-in sprite called '{text}'")).suggest(guess.map(quoted))
            }
            Param::Seat if !self.file.incomplete => {
                let seats = || self.game.seats.iter().map(|seat| self.module.texts.all[seat.0].as_str());
                if seats().any(|seat| seat == text) {
                    return;
                }
                let hint = format!("the seats are {}", listed(seats().map(quoted), "and"));
                let warning = warning(format!("there is no seat called '{text}'")).hint(hint);
                warning.suggest(crate::closest(text, seats()).map(quoted))
            }
            _ => return,
        };
        self.report(diagnostic);
    }
}
