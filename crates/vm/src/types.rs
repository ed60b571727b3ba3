//! What a running program knows of its own types.

use crate::{Kind, LayoutId, Ref};

/// A class and all that extend it, whose layouts are numbered one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family {
    pub first: LayoutId,
    pub size: u16,
}

impl Family {
    pub fn only(first: LayoutId) -> Self {
        Self { first, size: 1 }
    }

    #[inline(always)]
    pub fn has(self, layout: LayoutId) -> bool {
        layout.0.wrapping_sub(self.first.0) < self.size
    }
}

/// A vector's type. They count from 1, and a vector has its own in its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub item: Type,
    pub dimensions: Vec<u32>,
}

impl Shape {
    pub fn length(&self) -> usize {
        self.dimensions.iter().map(|&size| size as usize).product()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Bool,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Text,
    Array,
    Map,
    Vector(ShapeId),
    Object(Family),
}

impl Type {
    pub fn kind(self) -> Kind {
        match self {
            Self::Bool | Self::Byte | Self::Short | Self::Int | Self::Long => Kind::Bits,
            Self::Float => Kind::Float,
            _ => Kind::Ref,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Class {
    pub name: String,
    /// The name by which it is saved, which no other class of the program has.
    pub key: String,
    pub parent: Option<LayoutId>,
    /// Its own, which come after its parent's.
    pub fields: Vec<(String, Type)>,
}

impl Class {
    /// Begins the keys of the classes and globals that the engine declares.
    pub const ENGINE: char = '&';

    pub fn is_engines(&self) -> bool {
        self.key.starts_with(Self::ENGINE)
    }
}

/// A variable that is saved.
#[derive(Clone, Debug)]
pub struct Global {
    /// Which no other has.
    pub name: String,
    pub index: usize,
    pub ty: Type,
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    /// By layout, from [`LayoutId::FIRST_FREE`] on.
    pub classes: Vec<Class>,
    pub shapes: Vec<Shape>,
    pub globals: Vec<Global>,
    /// The constant text that has no characters, if the program has it.
    pub empty: Ref,
}

impl Types {
    pub fn class(&self, layout: LayoutId) -> &Class {
        &self.classes[usize::from(layout.0 - LayoutId::FIRST_FREE.0)]
    }

    /// Of all the classes.
    pub fn layouts(&self) -> impl DoubleEndedIterator<Item = LayoutId> + use<> {
        (0..self.classes.len() as u16).map(|index| LayoutId(LayoutId::FIRST_FREE.0 + index))
    }

    /// A class, its parent, and so on.
    pub fn lineage(&self, layout: LayoutId) -> impl Iterator<Item = LayoutId> {
        std::iter::successors(Some(layout), |&layout| self.class(layout).parent)
    }

    /// All of an object's, in order, each with the class that declares it.
    pub fn fields(&self, layout: LayoutId) -> impl Iterator<Item = (&Class, &str, Type)> {
        let classes = Vec::from_iter(self.lineage(layout)).into_iter().rev().map(|above| self.class(above));
        classes.flat_map(|class| class.fields.iter().map(move |(name, ty)| (class, name.as_str(), *ty)))
    }

    pub fn shape(&self, id: ShapeId) -> &Shape {
        &self.shapes[usize::from(id.0) - 1]
    }

    /// As a declaration writes it.
    pub fn name(&self, ty: Type) -> String {
        let name = match ty {
            Type::Bool => "boolean",
            Type::Byte => "byte",
            Type::Short => "short",
            Type::Int => "int",
            Type::Long => "long",
            Type::Float => "double",
            Type::Text => "string",
            Type::Array => "array",
            Type::Map => "map",
            Type::Object(family) => &self.class(family.first).name,
            Type::Vector(id) => {
                let Shape { item, dimensions } = self.shape(id);
                let sizes: Vec<String> = dimensions.iter().map(u32::to_string).collect();
                return format!("vector {} ({})", self.name(*item), sizes.join(" "));
            }
        };
        name.to_owned()
    }

    /// "an int", "a Shape".
    pub fn described(&self, ty: Type) -> String {
        let name = self.name(ty);
        let is_vowel = name.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']);
        format!("{} {name}", if is_vowel { "an" } else { "a" })
    }
}
