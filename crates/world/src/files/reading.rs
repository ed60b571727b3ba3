//! Reads one file, and checks each value against its field's type.

use std::collections::BTreeSet;
use std::fmt;

use clix_compiler::limits::DIAGNOSTICS;
use clix_compiler::{Diagnostic, Source, Span, closest};
use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{FORMAT, Field, File, Record, Table, Type, Value};
use crate::{color, limits};

/// Those of `Players` that belong to an account.
const PERSONAL: [&str; 8] =
    ["UserName", "FirstName", "LastName", "IsMale", "GameBal", "Balance", "Email", "UserId"];

struct Reader<'a> {
    source: &'a Source,
    file: File,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// The unknown fields that have had their warning.
    warned: BTreeSet<(Table, String)>,
    /// What is being read, for an error to name.
    table: Option<Table>,
    record: Option<Record>,
    field: Option<String>,
    /// The name that was read last, which is the nearest place to a record with no fields.
    last: Span,
}

/// The whole file, one of its tables, or one of their records.
struct Part<'r, 'a>(&'r mut Reader<'a>, Depth);

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    File,
    Table,
    Record,
}

/// Gives what could be read, with its errors and warnings.
pub fn read(source: &Source) -> (File, Vec<Diagnostic>) {
    let (file, errors, warnings, warned, table, record, field, last) = Default::default();
    let mut reader = Reader { source, file, errors, warnings, warned, table, record, field, last };
    let mut json = serde_json::Deserializer::from_str(&source.text);
    if let Err(error) = Part(&mut reader, Depth::File).deserialize(&mut json).and_then(|()| json.end()) {
        reader.broken(&error);
    }
    // Whatever else is odd in a file of a later format is most likely right there.
    let game = reader.file.tables.get(&Table::Game).and_then(|records| records.first());
    let later = game.and_then(|game| {
        game.fields.iter().find_map(|entry| match entry {
            (Field::Format, Value::Number(format), span) if *format > FORMAT.into() => Some((*format, *span)),
            _ => None,
        })
    });
    if let Some((format, span)) = later {
        let message = format!(
            "table Game, record 0, field Format: this is format {format}, and this release reads only format {FORMAT}"
        );
        return (
            reader.file,
            vec![Diagnostic::error(span, message).hint("open it with a later release of Clixmaker")],
        );
    }
    reader.errors.extend(reader.warnings);
    (reader.file, reader.errors)
}

/// A line break is never inside a string, so this changes no value.
fn on_one_line(json: &RawValue) -> String {
    json.get().lines().map(str::trim).collect()
}

impl Reader<'_> {
    fn span(&self, json: &RawValue) -> Span {
        let start = json.get().as_ptr().addr() - self.source.text.as_ptr().addr();
        Span::of(start..start + json.get().len())
    }

    /// "table Cells, record 3, field Row: ", as far as that is known.
    fn place(&self) -> String {
        let Some(table) = self.table else { return String::new() };
        let record = self
            .record
            .as_ref()
            .map(|_| format!(", record {}", self.file.tables.get(&table).map_or(0, Vec::len)));
        let field = self.field.as_ref().map(|field| format!(", field {field}"));
        format!("table {}{}{}: ", table.name(), record.unwrap_or_default(), field.unwrap_or_default())
    }

    fn fail(&mut self, span: Span, problem: &str) {
        if self.errors.len() < DIAGNOSTICS {
            self.errors.push(Diagnostic::error(span, format!("{}{problem}", self.place())));
        }
    }

    fn broken(&mut self, error: &serde_json::Error) {
        let text = &self.source.text;
        let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = if error.is_eof() {
            text.trim_end().len()
        } else {
            text.floor_char_boundary(line + error.column().saturating_sub(1))
        };
        let problem = error.to_string();
        let problem = problem.rsplit_once(" at line ").map_or(&*problem, |(problem, _)| problem);
        self.errors.truncate(DIAGNOSTICS - 1);
        self.fail(Span::of(at..at), if error.is_eof() { "the file is cut off here" } else { problem });
    }

    fn warn<'n>(&mut self, span: Span, what: &str, name: &str, known: impl Iterator<Item = &'n str>) {
        if self.warnings.len() < DIAGNOSTICS {
            let warning = Diagnostic::warning(
                span,
                format!("{}there is no {what} `{name}`, so it is kept but not used", self.place()),
            );
            self.warnings.push(match closest(name, known) {
                _ if self.table == Some(Table::Players) && PERSONAL.contains(&name) => {
                    warning.hint("this belongs to a player's account, so remove it from the game")
                }
                Some(meant) => warning.hint(format!("did you mean `{meant}`?")),
                None => warning,
            });
        }
    }

    fn unknown_table(&mut self, name: String, json: &RawValue) {
        self.warn(self.span(json), "table", &name, Table::ALL.iter().map(|table| table.name()));
        if self.file.unknown.insert(name.clone(), on_one_line(json)).is_some() {
            self.fail(self.span(json), &format!("the table {name} is given twice"));
        }
    }

    fn entry(&mut self, table: Table, name: &str, json: &RawValue) {
        let (span, known) = (self.span(json), table.fields().iter().find(|(field, _)| field.name() == name));
        if known.is_none() && self.warned.insert((table, name.to_owned())) {
            self.warn(span, "field", name, table.fields().iter().map(|(field, _)| field.name()));
        }
        let Some(record) = &mut self.record else { return };
        if record.fields.is_empty() {
            record.span = span;
        }
        let is_repeated = match known.map(|&(field, ty)| (field, value(ty, json))) {
            None => record.unknown.insert(name.to_owned(), on_one_line(json)).is_some(),
            Some((field, Some(value))) => {
                record.fields.push((field, value, span));
                record.fields.iter().filter(|(own, ..)| *own == field).count() > 1
            }
            Some((field, None)) => {
                let shown: String = on_one_line(json).chars().take(40).collect();
                return self.fail(
                    span,
                    &format!(
                        "this should be {}, but it is {shown}",
                        table.type_of(field).map(wanted).unwrap_or_default()
                    ),
                );
            }
        };
        if is_repeated {
            self.fail(span, "this field is given twice");
        }
    }
}

fn number(json: &RawValue) -> Option<f64> {
    json.get().parse::<f64>().ok().filter(|number| number.abs() <= limits::EXTENT).map(|number| number + 0.0)
}

fn whole(json: &RawValue, least: f64) -> Option<f64> {
    number(json).filter(|number| number.fract() == 0.0 && *number >= least)
}

fn value(ty: Type, json: &RawValue) -> Option<Value> {
    let text = |json: &RawValue| serde_json::from_str::<String>(json.get()).ok();
    let items = || serde_json::from_str::<Vec<&RawValue>>(json.get()).ok().map(Vec::into_iter);
    Some(match ty {
        Type::Number => Value::Number(number(json)?),
        Type::Size(_) => Value::Number(number(json).filter(|&size| size >= 0.0)?),
        Type::Count(_) => Value::Number(whole(json, 0.0)?),
        Type::Flag(_) => Value::Number(
            json.get()
                .parse::<bool>()
                .map(f64::from)
                .ok()
                .or(whole(json, 0.0))
                .filter(|&flag| flag <= 1.0)?,
        ),
        Type::Choice(names) => Value::Number(whole(json, 0.0).filter(|&choice| choice < names.len() as f64)?),
        Type::Index(_) => Value::Number(whole(json, -1.0)?),
        Type::Indexes(_) => Value::Numbers(items()?.map(|item| whole(item, 0.0)).collect::<Option<_>>()?),
        Type::Matrix => {
            Value::Numbers(items().filter(|items| items.len() == 9)?.map(number).collect::<Option<_>>()?)
        }
        Type::Color => {
            Value::Text(text(json).filter(|name| name.is_empty() || color::css_or_x11(name).is_some())?)
        }
        Type::Text => Value::Text(text(json)?),
        Type::Texts => Value::Texts(items()?.map(text).collect::<Option<_>>()?),
    })
}

fn wanted(ty: Type) -> String {
    let limit = limits::EXTENT;
    match ty {
        Type::Number => format!("a number from -{limit} to {limit}"),
        Type::Size(_) => format!("a number from 0 to {limit}"),
        Type::Count(_) => format!("a whole number from 0 to {limit}"),
        Type::Flag(_) => "1 for yes or 0 for no".to_owned(),
        Type::Choice(names) => format!("the number, from 0, of one of {}", names.join(", ")),
        Type::Index(_) => "the number of a record, or -1 for none".to_owned(),
        Type::Indexes(_) => "an array of the numbers of records".to_owned(),
        Type::Matrix => "an array of nine numbers".to_owned(),
        Type::Color => "a colour, as \"#rrggbb\" or a name".to_owned(),
        Type::Text => "a string".to_owned(),
        Type::Texts => "an array of strings".to_owned(),
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if self.1 == Depth::Record {
            self.0.record = Some(Record { span: self.0.last, ..Record::default() });
        }
        if self.1 == Depth::Table { json.deserialize_seq(self) } else { json.deserialize_map(self) }
    }
}

impl<'de> Visitor<'de> for Part<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.1 {
            Depth::File => "an object of tables, in { }",
            Depth::Table => "an array of records, in [ ]",
            Depth::Record => "a record, in { }",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut records: A) -> Result<(), A::Error> {
        while records.next_element_seed(Part(self.0, Depth::Record))?.is_some() {
            let (table, record) = (self.0.table.unwrap_or(Table::Game), self.0.record.take());
            self.0.file.tables.entry(table).or_default().extend(record);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Self(reader, _) = self;
        while let Some(key) = entries.next_key::<&RawValue>()? {
            let name: String = serde_json::from_str(key.get()).map_err(serde::de::Error::custom)?;
            reader.last = reader.span(key);
            if let Some(table) = reader.table {
                reader.field = Some(name.clone());
                reader.entry(table, &name, entries.next_value()?);
                reader.field = None;
            } else if let Some(&table) = Table::ALL.iter().find(|table| table.name() == name) {
                reader.table = Some(table);
                if reader.file.tables.insert(table, Vec::new()).is_some() {
                    return Err(serde::de::Error::custom("this table is given twice"));
                }
                entries.next_value_seed(Part(reader, Depth::Table))?;
                reader.table = None;
            } else {
                reader.unknown_table(name, entries.next_value()?);
            }
        }
        Ok(())
    }
}
