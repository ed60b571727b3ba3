//! A game's three JSON files, as they are written: what is left out stays out, and what is unknown stays in.
//!
//! A table may be in any of them, or in several, where the records of one number are one record.

mod reading;
mod schema;
mod writing;

use std::collections::BTreeMap;

use clix_compiler::{Diagnostic, Span};
pub(crate) use reading::read;
pub use schema::{FACES, Field, OBJECT_TABLES, SIDES, STACK_VERBS, TABLE_TYPES, Table, Type, WIDGETS};

use crate::color;

pub const NAMES: [&str; 3] = ["world.json", "vertex.json", "bitmap.json"];
/// The latest `Format`.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Text(String),
    Numbers(Vec<f64>),
    Texts(Vec<String>),
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    span: Span,
    fields: Vec<(Field, Value, Span)>,
    /// As JSON on one line.
    unknown: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct File {
    pub tables: BTreeMap<Table, Vec<Record>>,
    unknown: BTreeMap<String, String>,
}

/// In the order of [`NAMES`].
#[derive(Clone, Debug, Default)]
pub struct Files(pub [File; 3]);

/// A record of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub Table, pub usize);

/// A record as all three files have it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub id: Id,
    parts: [Option<&'a Record>; 3],
}

impl Record {
    pub fn set(&mut self, field: Field, value: Value) {
        self.fields.retain(|(own, ..)| *own != field);
        self.fields.push((field, value, self.span));
    }
}

impl File {
    /// With its places in a file that begins at `start`.
    pub(crate) fn shifted(mut self, start: u32) -> Self {
        for record in self.tables.values_mut().flatten() {
            let spans = record.fields.iter_mut().map(|(.., span)| span).chain([&mut record.span]);
            spans.for_each(|span| *span = span.shifted(start));
        }
        self
    }

    pub fn has(&self, Id(table, index): Id, field: Field) -> bool {
        let record = self.tables.get(&table).and_then(|records| records.get(index));
        record.is_some_and(|record| record.fields.iter().any(|(own, ..)| *own == field))
    }

    /// Adds empty records up to it, if need be.
    pub fn record_mut(&mut self, Id(table, index): Id) -> &mut Record {
        let records = self.tables.entry(table).or_default();
        records.resize_with(records.len().max(index + 1), Record::default);
        &mut records[index]
    }
}

impl Files {
    pub fn count(&self, table: Table) -> usize {
        self.0.iter().filter_map(|file| file.tables.get(&table)).map(Vec::len).max().unwrap_or(0)
    }

    pub fn row(&self, id @ Id(table, index): Id) -> Row<'_> {
        Row { id, parts: self.0.each_ref().map(|file| file.tables.get(&table)?.get(index)) }
    }

    pub fn rows(&self, table: Table) -> impl Iterator<Item = Row<'_>> {
        (0..self.count(table)).map(move |index| self.row(Id(table, index)))
    }
}

impl<'a> Row<'a> {
    /// In each file that has the field.
    pub(crate) fn entries(self, field: Field) -> impl Iterator<Item = &'a (Field, Value, Span)> {
        self.parts
            .into_iter()
            .flatten()
            .flat_map(|record| &record.fields)
            .filter(move |(own, ..)| *own == field)
    }

    pub fn value(self, field: Field) -> Option<&'a Value> {
        self.entries(field).next().map(|(_, value, _)| value)
    }

    /// `None` if it is left out.
    pub fn given(self, field: Field) -> Option<f64> {
        if let Value::Number(number) = self.value(field)? { Some(*number) } else { None }
    }

    pub fn number(self, field: Field) -> f64 {
        self.given(field).unwrap_or_else(|| match self.id.0.type_of(field) {
            Some(Type::Size(default)) => default,
            Some(Type::Count(default)) => default.into(),
            Some(Type::Flag(default)) => default.into(),
            Some(Type::Index(_)) => -1.0,
            _ => 0.0,
        })
    }

    /// A length for which 0 means that it is to be worked out.
    pub fn size(self, field: Field) -> Option<f64> {
        self.given(field).filter(|&size| size > 0.0)
    }

    /// A count, or a choice.
    pub fn whole(self, field: Field) -> usize {
        self.number(field) as usize
    }

    pub fn flag(self, field: Field) -> bool {
        self.number(field) != 0.0
    }

    pub fn index(self, field: Field) -> Option<usize> {
        self.given(field).filter(|&index| index >= 0.0).map(|index| index as usize)
    }

    pub fn numbers(self, field: Field) -> &'a [f64] {
        if let Some(Value::Numbers(numbers)) = self.value(field) { numbers } else { &[] }
    }

    pub fn indexes(self, field: Field) -> impl Iterator<Item = usize> + use<'a> {
        self.numbers(field).iter().map(|&index| index as usize)
    }

    pub fn text(self, field: Field) -> &'a str {
        if let Some(Value::Text(text)) = self.value(field) { text } else { "" }
    }

    pub fn texts(self, field: Field) -> &'a [String] {
        if let Some(Value::Texts(texts)) = self.value(field) { texts } else { &[] }
    }

    /// As `#rrggbb` or `#rrggbbaa`.
    pub fn color(self, field: Field) -> Option<String> {
        color::css_or_x11(self.text(field))
    }

    /// At the field, or at the record if that leaves the field out.
    pub fn error(self, field: Field, problem: impl AsRef<str>) -> Diagnostic {
        let record = self.parts.into_iter().flatten().next().map(|record| record.span);
        let span = self.entries(field).last().map(|(.., span)| *span).or(record).unwrap_or_default();
        Diagnostic::error(span, format!("{}, field {}: {}", self.id, field.name(), problem.as_ref()))
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "table {}, record {}", self.0.name(), self.1)
    }
}
