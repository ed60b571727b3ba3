//! Types: reading them, naming them, and fitting a value of one to another.

use clix_vm::Kind;

use super::Checker;
use super::loops::Collection;
use crate::ir::{ClassId, Const, Expr, ExprKind, Intrinsic, Stmt, Ty};
use crate::tiler::syntax::{self, TypeKind};
use crate::{Diagnostic, Span, limits};

pub(super) fn of_kind(kind: Kind) -> Ty {
    match kind {
        Kind::Bits => Ty::Long,
        Kind::Float => Ty::Float,
        Kind::Ref => Ty::Opaque,
    }
}

impl Checker<'_> {
    /// The type of a variable, parameter or attribute.
    pub(super) fn resolve(&mut self, ty: &syntax::Type) -> Ty {
        match &ty.kind {
            TypeKind::Error => Ty::Unknown,
            TypeKind::List(item) => Ty::list(self.resolve(item)),
            TypeKind::Map(key, value) => Ty::map(self.resolve(key), self.resolve(value)),
            TypeKind::Named(name) => self.resolve_name(name, ty.span),
        }
    }

    fn resolve_name(&mut self, name: &str, span: Span) -> Ty {
        if let Some(class) = self.class_named(name) {
            return self.type_of_class(class);
        }
        let error = match (Ty::named(name), name) {
            (Some(Ty::Void), _) => Diagnostic::error(span, "only a function can be `void`"),
            (Some(ty), _) => return self.concrete(ty),
            (None, "var") => Diagnostic::error(span, "`var` is only for a variable that is given a value")
                .hint("name the type here"),
            (None, "map") => Diagnostic::error(span, "a map needs the types of its keys and values")
                .suggest(Some("map<string, int>")),
            (None, _) => {
                let error = Diagnostic::error(span, format!("there is no type or class called `{name}`"));
                let error = match name {
                    "double" | "number" => error.suggest(Some("float")),
                    "str" | "char" | "text" => error.suggest(Some("string")),
                    "let" | "const" | "auto" => error.suggest(Some("var")),
                    // A class that is nearly right is likelier than `piece` for `Piece`.
                    _ => self.with_guess(self.with_guess(error, name, Ty::names()), name, self.class_names()),
                };
                return self.fail_unknown(error).ty;
            }
        };
        self.fail(error).ty
    }

    /// In a game with one class of pieces, any piece is of that class.
    pub(super) fn concrete(&self, ty: Ty) -> Ty {
        let mut classes = self.piece_classes();
        match (&ty, classes.next(), classes.next()) {
            (Ty::Piece, Some(only), None) => Ty::Class(only),
            (Ty::List(item), ..) if **item == Ty::Piece => Ty::list(self.concrete(Ty::Piece)),
            _ => ty,
        }
    }

    /// As it is written in source.
    pub(super) fn type_name(&self, ty: &Ty) -> String {
        match ty {
            Ty::Class(class) => self.class(*class).name.clone(),
            Ty::List(item) => format!("{}[]", self.type_name(item)),
            Ty::Map(key, value) => format!("map<{}, {}>", self.type_name(key), self.type_name(value)),
            Ty::Null => "null".to_owned(),
            other => other.name().unwrap_or("…").to_owned(),
        }
    }

    /// "an `int`", "a `Tile[]`".
    pub(super) fn a(&self, ty: &Ty) -> String {
        let name = self.type_name(ty);
        match ty {
            Ty::Null => "`null`".to_owned(),
            _ if name.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) => format!("an `{name}`"),
            _ => format!("a `{name}`"),
        }
    }

    /// Whether a value converts without being asked to.
    pub(super) fn fits(&self, from: &Ty, to: &Ty) -> bool {
        match (from, to) {
            _ if from == to || from.is_unknown() || to.is_unknown() => true,
            (Ty::Int, Ty::Long) | (Ty::Int | Ty::Long, Ty::Float) => true,
            (Ty::Null, to) => to.is_nullable(),
            (Ty::Tile | Ty::Piece, Ty::Class(_)) | (Ty::Tile | Ty::Class(_), Ty::Piece) => true,
            (Ty::Board, Ty::List(item)) => **item == Ty::Tile,
            (Ty::List(from), Ty::List(to)) => from.is_piece() && to.is_piece() && self.fits(from, to),
            _ => false,
        }
    }

    /// The type that two values share.
    pub(super) fn common(&self, a: &Ty, b: &Ty) -> Option<Ty> {
        match (a, b) {
            _ if a.is_unknown() || b.is_unknown() => Some(Ty::Unknown),
            _ if a == b => Some(a.clone()),
            _ if a.is_piece() && b.is_piece() => Some(Ty::Piece),
            (Ty::List(a), Ty::List(b)) if a.is_piece() && b.is_piece() => Some(Ty::list(Ty::Piece)),
            _ if self.fits(a, b) => Some(b.clone()),
            _ => self.fits(b, a).then(|| a.clone()),
        }
    }

    /// Converts a value that fits.
    pub(super) fn convert(&mut self, value: Expr, to: &Ty) -> Expr {
        let span = value.span;
        let converted = match (&value.ty.clone(), to) {
            (from, _) if from == to => return value,
            (from, _) if from.is_unknown() || to.is_unknown() => Expr::unknown(),
            (Ty::Int | Ty::Long, Ty::Float) => match value.as_bits() {
                Some(number) => Expr::constant(Const::Float(number as f64), Ty::Float),
                None => Expr::new(ExprKind::ToFloat(Box::new(value)), Ty::Float),
            },
            (Ty::Tile, _) => {
                let top = self.property(Ty::Tile, "piece", value);
                self.convert(top, to)
            }
            (Ty::Piece, Ty::Class(class)) => self.downcast(value, *class),
            (Ty::Board, _) => self.gather(Collection::Board(value)),
            (Ty::List(from), Ty::List(item)) => {
                let mut setup = Vec::new();
                let copy = self.variable(Expr::list(Vec::new(), (**item).clone()), &mut setup);
                let local = self.temporary((**from).clone());
                let converted = self.convert(self.local(local), item);
                setup.push(Stmt::Each {
                    item: local,
                    list: value,
                    body: vec![Stmt::Push(copy.clone(), converted)],
                });
                copy.after(setup)
            }
            _ => value.cast(to.clone()),
        };
        Expr { span, ..converted }
    }

    fn downcast(&mut self, piece: Expr, class: ClassId) -> Expr {
        let mut setup = Vec::new();
        let piece = self.bind(piece, &mut setup);
        let wrong = piece.clone().is(self.class(class).layout).negated().and(piece.clone().is_set());
        let described = self.text_of(piece.clone());
        let tail = self.text(&format!(", which is not {}", self.a(&Ty::Class(class))));
        let head = self.text("this is the piece ");
        setup.push(Stmt::when(wrong, vec![fault_of(vec![head, described, tail])]));
        piece.cast(Ty::Class(class)).after(setup)
    }

    /// Converts a value, or reports that `what` needs another type.
    pub(super) fn coerce(&mut self, value: Expr, to: &Ty, span: Span, what: &str) -> Expr {
        if self.fits(&value.ty, to) {
            return self.convert(value, to);
        }
        let error = self.mismatch(&value.ty, to, span, what);
        self.fail(error)
    }

    pub(super) fn mismatch(&self, from: &Ty, to: &Ty, span: Span, what: &str) -> Diagnostic {
        let error =
            Diagnostic::error(span, format!("{what} must be {}, but this is {}", self.a(to), self.a(from)));
        let text = self.source.slice(span);
        let literal = text.strip_prefix(['\'', '"']).and_then(|rest| rest.strip_suffix(['\'', '"']));
        let literal = literal.filter(|inside| !inside.contains(['\'', '"']));
        let is_pattern = text.split_once('(').is_some_and(|(name, _)| self.class_named(name).is_some());
        let operand = if text.contains(' ') && !text.ends_with([')', ']']) || text.contains('?') {
            format!("({text})")
        } else {
            text.to_owned()
        };
        let (hint, fix) = match (from, to) {
            (Ty::Text, Ty::Int | Ty::Long | Ty::Float) if literal.is_some() => {
                let Some(number) = literal.filter(|inside| inside.parse::<f64>().is_ok()) else {
                    return error;
                };
                ("a number has no quotes", number.to_owned())
            }
            (Ty::Float | Ty::Long | Ty::Text, Ty::Int) => ("convert it with `int`", format!("int({text})")),
            (Ty::Text, Ty::Float) => ("convert it with `float`", format!("float({text})")),
            (Ty::Int | Ty::Long | Ty::Float, Ty::Text) if text.parse::<f64>().is_ok() => return error,
            (Ty::Int | Ty::Long | Ty::Float, Ty::Text) => {
                ("convert it with `string`", format!("string({text})"))
            }
            (Ty::Int | Ty::Long | Ty::Float, Ty::Bool) => {
                ("compare it with something", format!("{operand} != 0"))
            }
            (Ty::Text, Ty::Bool) => return error.hint("compare it with something, using `==` or `!=`"),
            (Ty::Bool, Ty::Int) => return error.hint("choose the number with `?`, as in `test ? 1 : -1`"),
            (Ty::Tile, Ty::Bool) => ("say what to test", format!("!{operand}.isEmpty")),
            (Ty::Piece | Ty::Class(_) | Ty::Move, Ty::Bool) => {
                ("say what to test", format!("{operand} != null"))
            }
            (Ty::List(_), Ty::Bool) => ("say what to test", format!("!{operand}.isEmpty")),
            (Ty::Coord, Ty::Tile) => ("take the tile at that place", format!("board[{text}]")),
            (Ty::Coord, Ty::Int) => {
                return error.hint("a coord has `.x` and `.y`, and `x, y = c;` unpacks both");
            }
            (Ty::Tile, Ty::Coord) => return error.hint("the coord of a tile `t` is `(t.x, t.y)`"),
            (Ty::List(_), Ty::Tile | Ty::Piece | Ty::Class(_)) if is_pattern => (
                "without `new` this is a pattern, which finds the pieces on the boards",
                format!("new {text}"),
            ),
            (Ty::Piece | Ty::Class(_), Ty::Tile) if text.starts_with("new") => {
                return error.hint("declare the tile first, and then put the piece on it with `=`");
            }
            (Ty::Piece | Ty::Class(_), Ty::Tile) => {
                ("take the tile that it is on", format!("{operand}.tile"))
            }
            (_, Ty::List(item)) if self.fits(from, item) => ("put it in an array", format!("[{text}]")),
            (Ty::List(item), _) if self.fits(item, to) => ("take one of them", format!("{operand}[0]")),
            _ => return error,
        };
        error.hint(hint).fix(span, fix)
    }

    /// The value of a variable that is given none.
    pub(super) fn default_of(&mut self, ty: &Ty) -> Expr {
        match ty {
            Ty::Text => self.text(""),
            Ty::List(item) => Expr::list(Vec::new(), (**item).clone()),
            Ty::Map(key, value) => {
                Expr::intrinsic(Intrinsic::NewMap(key.kind(), value.kind()), Vec::new(), ty.clone())
            }
            _ => Expr::zero(ty.clone()),
        }
    }

    /// Variables can pile up a type without any one line being deep.
    pub(super) fn within_depth(&mut self, value: Expr, span: Span) -> Expr {
        if value.ty.depth() <= limits::TYPE_DEPTH {
            return value;
        }
        let message =
            format!("arrays and maps are nested more than the limit of {} deep", limits::TYPE_DEPTH);
        self.fail(Diagnostic::error(span, message))
    }

    pub(super) fn fault(&mut self, message: &str) -> Stmt {
        Stmt::Do(Expr::intrinsic(Intrinsic::Fail, vec![self.text(message)], Ty::Void))
    }
}

/// A fault whose message is these texts, joined.
pub(super) fn fault_of(parts: Vec<Expr>) -> Stmt {
    let message = Expr::intrinsic(Intrinsic::JoinTexts, parts, Ty::Text);
    Stmt::Do(Expr::intrinsic(Intrinsic::Fail, vec![message], Ty::Void))
}
