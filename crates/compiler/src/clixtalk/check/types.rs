//! Types as declarations write them, and the values that variables start with.

use std::collections::BTreeMap;

use clix_vm::{Kind, Shape, ShapeId};

use super::{Checked, Checker, Failed, all};
use crate::clixtalk::tree::Node;
use crate::ir::{Expr, Intrinsic, Ty, Type};
use crate::{Diagnostic, Span, closest, limits};

const SIMPLE: [(&str, Ty); 8] = [
    ("boolean", Ty::Bool),
    ("byte", Ty::Byte),
    ("short", Ty::Short),
    ("int", Ty::Int),
    ("long", Ty::Long),
    ("float", Ty::Float),
    ("double", Ty::Float),
    ("string", Ty::Text),
];
#[rustfmt::skip]
const FOREIGN: [(&str, &str); 9] = [
    ("bool", "boolean"), ("str", "string"), ("char", "string"), ("text", "string"), ("integer", "int"),
    ("number", "double"), ("list", "array"), ("dict", "map"), ("table", "map"),
];

/// A type before its names are looked up.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    /// For a vector, that of its elements.
    name: &'a Node,
    dimensions: Option<&'a Node>,
}

#[derive(Default)]
pub(super) struct Shapes {
    ids: BTreeMap<Shape, ShapeId>,
    items: Vec<Ty>,
}

pub(super) fn array() -> Ty {
    Ty::list(Ty::Any)
}

pub(super) fn map() -> Ty {
    Ty::map(Ty::Any, Ty::Any)
}

/// A type that has a word of the language for its name.
pub(super) fn built_in(name: &str) -> Option<Ty> {
    match name {
        "array" => Some(array()),
        "map" => Some(map()),
        _ => SIMPLE.into_iter().find(|(word, _)| *word == name).map(|(_, ty)| ty),
    }
}

impl<'a> Checker<'a> {
    /// The type that a run of nodes begins with, and the nodes after it.
    pub(super) fn written_type(&mut self, nodes: &'a [Node]) -> Checked<(Written<'a>, &'a [Node])> {
        let (first, rest) = nodes.split_first().ok_or(Failed)?;
        match (first.word(), rest) {
            (Some("vector"), [name, sizes, rest @ ..])
                if name.word().is_some() && sizes.items().is_some() =>
            {
                Ok((Written { name, dimensions: Some(sizes) }, rest))
            }
            (Some("vector"), _) => self.malformed(
                first,
                "`vector` needs the type of its elements and its sizes",
                "(vector int (3 3) grid)",
            ),
            (Some(_), _) => Ok((Written { name: first, dimensions: None }, rest)),
            _ if first.head() == Some("vector") && first.parts().1.len() == 2 => {
                Ok((self.written_type(first.items().unwrap_or_default())?.0, rest))
            }
            _ => self.malformed(first, "a type is needed here", "(int x y)"),
        }
    }

    /// [`Ty::Unknown`] if it has an error.
    pub(super) fn resolve_type(&mut self, written: Written<'a>) -> Ty {
        let ty = self.type_named(written.name);
        let ty = written.dimensions.map_or(ty.clone(), |sizes| self.vector(ty?, written.name.span, sizes));
        ty.unwrap_or(Ty::Unknown)
    }

    fn type_named(&mut self, node: &Node) -> Checked<Ty> {
        let name = node.word().unwrap_or_default();
        if let Some(ty) = self.class_named(name, node.span)?.map(Ty::Class).or_else(|| built_in(name)) {
            return Ok(ty);
        }
        let error = Diagnostic::error(node.span, format!("there is no type called `{name}`"));
        if self.has_searched_enough() {
            return self.fail(error);
        }
        let words = SIMPLE.into_iter().map(|(word, _)| word).chain(["array", "vector", "map"]);
        let foreign = FOREIGN.into_iter().find(|(word, _)| *word == name).map(|(_, own)| own);
        let error = match name {
            "void" => error.hint("a function that gives nothing is a `proc`, which has no type"),
            "vector" => Diagnostic::error(node.span, "a vector cannot hold vectors")
                .hint("give it more sizes, as in `(3 3)`"),
            _ => self.hidden(name, &error).unwrap_or_else(|| {
                error.suggest(foreign.or_else(|| closest(name, words.chain(self.class_names()))))
            }),
        };
        self.fail(error)
    }

    fn vector(&mut self, item: Ty, item_span: Span, sizes: &'a Node) -> Checked<Ty> {
        if matches!(item, Ty::List(_) | Ty::Map(..)) {
            let error =
                Diagnostic::error(item_span, "a vector holds only booleans, numbers, strings or objects");
            return self.fail(error.hint("an `array` holds values of any type"));
        }
        let nodes = sizes.items().unwrap_or_default();
        if !(1..=limits::TYPE_DEPTH).contains(&nodes.len()) {
            let message = format!("a vector has from 1 size up to the limit of {}", limits::TYPE_DEPTH);
            return self.fail(Diagnostic::error(sizes.span, message));
        }
        let dimensions = all(nodes.iter().map(|node| self.dimension(node)))?;
        if dimensions.iter().fold(1_u64, |length, &size| length.saturating_mul(size))
            > limits::ELEMENTS as u64
        {
            let message = format!("this vector is larger than the limit of {} elements", limits::ELEMENTS);
            return self.fail(Diagnostic::error(sizes.span, message));
        }
        let dimensions = dimensions.into_iter().map(|size| size as u32).collect();
        let shape = Shape { item: self.runtime_type(&item).ok_or(Failed)?, dimensions };
        if let Some(&id) = self.shapes.ids.get(&shape) {
            return Ok(Ty::Vector(id));
        }
        if self.shapes.items.len() == limits::TYPES {
            let message = format!("this program has more than the limit of {} vector types", limits::TYPES);
            return self.fail(Diagnostic::error(sizes.span, message));
        }
        self.shapes.items.push(item);
        let id = ShapeId(self.shapes.items.len() as u16);
        self.shapes.ids.insert(shape.clone(), id);
        self.module.types.shapes.push(shape);
        Ok(Ty::Vector(id))
    }

    fn dimension(&mut self, node: &'a Node) -> Checked<u64> {
        let size = self.constant_value(node)?;
        match size.as_bits().filter(|_| size.ty.is_integer()) {
            Some(size @ 1..) => Ok(size as u64),
            Some(size) => self.fail(Diagnostic::error(
                node.span,
                format!("a vector's size is at least 1, but this is {size}"),
            )),
            None => {
                let error = Diagnostic::error(
                    node.span,
                    "a vector's size is a whole number or a constant that is one",
                );
                self.fail(error.hint("an `array` grows as the program runs"))
            }
        }
    }

    pub(super) fn item_of(&self, shape: ShapeId) -> Ty {
        self.shapes.items[usize::from(shape.0) - 1].clone()
    }

    /// What the running program calls a type. It has no word for null, or for a value of any type.
    pub(super) fn runtime_type(&self, ty: &Ty) -> Option<Type> {
        Some(match ty {
            Ty::Bool => Type::Bool,
            Ty::Byte => Type::Byte,
            Ty::Short => Type::Short,
            Ty::Int => Type::Int,
            Ty::Long => Type::Long,
            Ty::Float => Type::Float,
            Ty::Text => Type::Text,
            Ty::List(_) => Type::Array,
            Ty::Map(..) => Type::Map,
            Ty::Vector(shape) => Type::Vector(*shape),
            Ty::Class(class) => Type::Object(self.classes[class.0].family),
            _ => return None,
        })
    }

    /// "an int", "a Shape".
    pub(super) fn a(&self, ty: &Ty) -> String {
        match (self.runtime_type(ty), ty) {
            (Some(ty), _) => self.module.types.described(ty),
            (None, Ty::Null) => "null".to_owned(),
            (None, Ty::Void) => "nothing".to_owned(),
            (None, _) => "a value of any type".to_owned(),
        }
    }

    /// What a variable holds before anything is assigned to it.
    pub(super) fn first_value(&mut self, ty: &Ty) -> Expr {
        match ty {
            Ty::Text => self.text(""),
            Ty::List(_) => Expr::list(Vec::new(), Ty::Any),
            Ty::Map(..) => Expr::intrinsic(Intrinsic::NewMap(Kind::Ref, Kind::Ref), Vec::new(), ty.clone()),
            Ty::Vector(shape) => {
                let filling = self.first_value(&self.item_of(*shape));
                Expr::intrinsic(Intrinsic::NewVector(*shape), vec![filling], ty.clone())
            }
            _ => Expr::zero(ty.clone()),
        }
    }
}

/// Whether a variable of this type starts as something other than zero bits.
pub(super) fn needs_first_value(ty: &Ty) -> bool {
    matches!(ty, Ty::Text | Ty::List(_) | Ty::Map(..) | Ty::Vector(_))
}
