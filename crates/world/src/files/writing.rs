//! Writes a file with one record on each line, in a stable order, so that a small change is a small diff.

use super::{File, Record, Table, Value};

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Value {
    fn json(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::Numbers(numbers) => {
                format!("[{}]", Vec::from_iter(numbers.iter().map(f64::to_string)).join(", "))
            }
            Self::Texts(texts) => {
                format!("[{}]", Vec::from_iter(texts.iter().map(|text| quoted(text))).join(", "))
            }
        }
    }
}

impl Record {
    fn json(&self, table: Table) -> String {
        let known =
            table.fields().iter().filter_map(|(field, _)| self.fields.iter().find(|(own, ..)| own == field));
        let known = known.map(|(field, value, _)| format!("\"{}\": {}", field.name(), value.json()));
        let unknown = self.unknown.iter().map(|(name, json)| format!("{}: {json}", quoted(name)));
        format!("{{{}}}", Vec::from_iter(known.chain(unknown)).join(", "))
    }
}

impl File {
    pub fn json(&self) -> String {
        let known = self.tables.iter().map(|(&table, records)| {
            let lines = Vec::from_iter(records.iter().map(|record| format!("\n    {}", record.json(table))));
            format!("\n  \"{}\": [{}\n  ]", table.name(), lines.join(","))
        });
        let unknown = self.unknown.iter().map(|(name, json)| format!("\n  {}: {json}", quoted(name)));
        format!("{{{}\n}}\n", Vec::from_iter(known.chain(unknown)).join(","))
    }
}
