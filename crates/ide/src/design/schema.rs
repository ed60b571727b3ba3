//! The tables of a world's files, for the page's inspector.

use clix_engine::world::files::{Field, Table, Type};
use clix_engine::world::plan::{LINKS, Link};

use super::protocol::{FieldInfo, Holds, LinkInfo, Schema, TableInfo};

fn field(&(field, ty): &(Field, Type)) -> FieldInfo {
    let (holds, usual, words) = match ty {
        Type::Number => (Holds::Number, 0.0, &[][..]),
        Type::Size(usual) => (Holds::Size, usual, &[][..]),
        Type::Count(usual) => (Holds::Count, usual.into(), &[][..]),
        Type::Flag(usual) => (Holds::Flag, usual.into(), &[][..]),
        Type::Choice(words) => (Holds::Choice, 0.0, words),
        Type::Index(_) => (Holds::Index, -1.0, &[][..]),
        Type::Indexes(_) => (Holds::Indexes, 0.0, &[][..]),
        Type::Color => (Holds::Color, 0.0, &[][..]),
        Type::Text => (Holds::Text, 0.0, &[][..]),
        Type::Texts => (Holds::Texts, 0.0, &[][..]),
        Type::Matrix => (Holds::Matrix, 0.0, &[][..]),
    };
    let target = if let Type::Index(table) | Type::Indexes(table) = ty { table } else { None };
    FieldInfo {
        name: field.name().into(),
        choices: words.iter().map(ToString::to_string).collect(),
        target: target.map(|table| table.name().into()),
        holds,
        usual,
    }
}

pub(crate) fn schema() -> Schema {
    let table = |table: &Table| TableInfo {
        name: table.name().into(),
        fields: table.fields().iter().map(field).collect(),
    };
    let link = |Link(parent, list, child, back, next): Link| LinkInfo {
        parent: parent.name().into(),
        list: list.map(|list| list.name().into()),
        child: child.name().into(),
        back: back.name().into(),
        next: next.map(|next| next.name().into()),
    };
    Schema {
        tables: Table::ALL.iter().map(table).collect(),
        links: LINKS.map(link).into(),
        sprites: clix_engine::world::sprites::names(),
    }
}
