//! The types of values.

use std::sync::Arc;

use clix_vm::{Kind, ShapeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClassId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    Void,
    Bool,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Text,
    Coord,
    Tile,
    Board,
    Move,
    /// A piece of any class.
    Piece,
    Class(ClassId),
    List(Arc<Ty>),
    Map(Arc<Ty>, Arc<Ty>),
    Vector(ShapeId),
    /// Of a value that carries its type as the program runs.
    Any,
    /// An object that only the engine looks into.
    Opaque,
    /// Of the literal `null`.
    Null,
    /// Of something that has an error. It fits anywhere, so one slip gets one message.
    Unknown,
}

impl Ty {
    const NAMES: [(&str, Ty); 12] = [
        ("void", Ty::Void),
        ("bool", Ty::Bool),
        ("boolean", Ty::Bool),
        ("int", Ty::Int),
        ("long", Ty::Long),
        ("float", Ty::Float),
        ("string", Ty::Text),
        ("coord", Ty::Coord),
        ("Tile", Ty::Tile),
        ("Board", Ty::Board),
        ("Move", Ty::Move),
        ("piece", Ty::Piece),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(known, _)| *known == name).map(|(_, ty)| ty)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter().map(|(name, _)| name)
    }

    /// The name of a type that has no parts.
    pub fn name(&self) -> Option<&'static str> {
        Self::NAMES.into_iter().find(|(_, ty)| ty == self).map(|(name, _)| name)
    }

    pub fn list(item: Self) -> Self {
        Self::List(Arc::new(item))
    }

    pub fn map(key: Self, value: Self) -> Self {
        Self::Map(Arc::new(key), Arc::new(value))
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Float => Kind::Float,
            Self::Void | Self::Bool | Self::Coord | Self::Tile | Self::Board => Kind::Bits,
            integer if integer.is_integer() => Kind::Bits,
            _ => Kind::Ref,
        }
    }

    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) => Some(item),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || *self == Self::Float
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Byte | Self::Short | Self::Int | Self::Long)
    }

    pub fn is_piece(&self) -> bool {
        matches!(self, Self::Piece | Self::Class(_))
    }

    pub fn is_nullable(&self) -> bool {
        self.kind() == Kind::Ref || matches!(self, Self::Tile | Self::Board)
    }

    pub fn is_unknown(&self) -> bool {
        match self {
            Self::List(item) => item.is_unknown(),
            Self::Map(key, value) => key.is_unknown() || value.is_unknown(),
            other => *other == Self::Unknown,
        }
    }

    /// How many arrays and maps lie inside one another.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(item) => 1 + item.depth(),
            Self::Map(key, value) => 1 + key.depth() + value.depth(),
            _ => 0,
        }
    }
}
