//! What the engine tells the compiler: its built-ins, its records and its art.

use clix_vm::Layout;

use crate::ir::{Effects, Ty};

/// How a built-in is reached at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Query(u8),
    Native(u16),
    /// A field of its first argument.
    Field(usize),
    /// One of the globals that the engine reserves.
    Global(usize),
    Const(i64),
}

#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// As the manual shows it: `int distance(place a, place b)`, `bool Tile.isEmpty`. A name that
    /// ends in `=` is a setter, and one that begins with `$` is for the compiler's own use.
    pub signature: &'static str,
    pub help: &'static str,
    pub access: Access,
    pub effects: Effects,
}

pub struct Library<'a> {
    pub builtins: &'a [Builtin],
    /// The globals that come before a script's own.
    pub globals: Layout,
    /// The layouts that come before a script's classes.
    pub records: Vec<Layout>,
    /// The fields that every piece begins with.
    pub piece_fields: Layout,
    /// The fields that every tile's record begins with.
    pub tile_fields: Layout,
    pub sprites: Vec<&'a str>,
    pub is_color: &'a dyn Fn(&str) -> bool,
    pub has_picture: &'a dyn Fn(&str) -> bool,
}

/// What a built-in's parameter accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Param {
    Of(Ty),
    /// A tile, a piece or a coord, which arrives as a tile.
    Place,
    /// Any value, which arrives as text.
    Anything,
    // Strings that the compiler checks when they are literals.
    Seat,
    Color,
    Picture,
    Sprite,
}

/// A built-in with its signature taken apart.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub builtin: Builtin,
    /// `Tile`, `Board`, `Move`, `piece`, `coord` or `look`; empty for a function or value.
    pub owner: &'static str,
    pub name: &'static str,
    /// `None` for a value, which has no brackets.
    pub params: Option<Vec<Param>>,
    pub result: Ty,
}

impl Signature {
    pub fn parse(builtin: &Builtin) -> Self {
        let (result, rest) = builtin.signature.split_once(' ').unwrap_or_default();
        let (path, params) = match rest.split_once('(') {
            Some((path, params)) => (path, Some(params.trim_end_matches(')'))),
            None => (rest, None),
        };
        let (owner, name) = path.split_once('.').unwrap_or(("", path));
        let param = |text: &str| match text.split_whitespace().next()? {
            "place" => Some(Param::Place),
            "anything" => Some(Param::Anything),
            "seat" => Some(Param::Seat),
            "color" => Some(Param::Color),
            "picture" => Some(Param::Picture),
            "sprite" => Some(Param::Sprite),
            name => Some(Param::Of(Self::ty(name))),
        };
        let params = params.map(|params| params.split(',').filter_map(param).collect());
        Self { builtin: *builtin, owner, name, params, result: Self::ty(result) }
    }

    fn ty(name: &str) -> Ty {
        match name.strip_suffix("[]") {
            Some(item) => Ty::list(Self::ty(item)),
            None if name == "seat" => Ty::Text,
            None => Ty::named(name).unwrap_or(Ty::Unknown),
        }
    }

    pub fn params(&self) -> &[Param] {
        self.params.as_deref().unwrap_or_default()
    }

    /// How it is written, without the result's type.
    pub fn usage(&self) -> &'static str {
        let usage = self.builtin.signature.split_once(' ').unwrap_or_default().1;
        usage.strip_prefix(self.owner).and_then(|rest| rest.strip_prefix('.')).unwrap_or(usage)
    }

    /// Whether its value is always one of the program's constant texts.
    pub fn gives_seat(&self) -> bool {
        self.builtin.signature.starts_with("seat ")
    }
}
