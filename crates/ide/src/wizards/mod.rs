//! Wizards: a few plain questions, and the game that their answers make.
//!
//! Each answer has settings, as `name=value` or a bare tag. In a wizard's texts, `$name` is that value, and a line
//! that ends in `//? tags` is kept only if one of those tags is set.

mod layouts;
mod maze;
mod questions;
pub mod rules;

use std::collections::BTreeMap;

pub use questions::WIZARDS;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

const TITLE: usize = 60;

#[derive(Serialize, TS)]
pub struct Question {
    pub prompt: &'static str,
    /// Each with its settings.
    pub answers: &'static [(&'static str, &'static str)],
}

#[derive(Serialize, TS)]
pub struct Wizard {
    pub name: &'static str,
    pub about: &'static str,
    pub questions: &'static [Question],
    /// The game's files, by their paths.
    #[serde(skip)]
    #[ts(skip)]
    write: fn(&Settings) -> Vec<(&'static str, String)>,
}

pub struct Settings(BTreeMap<&'static str, String>);

impl Settings {
    fn has(&self, tag: &str) -> bool {
        self.0.contains_key(tag)
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    fn count(&self, name: &str) -> usize {
        self.text(name).parse().unwrap_or(0)
    }

    fn fill(&self, template: &str) -> String {
        let lines = template.lines().filter_map(|line| match line.rsplit_once("//? ") {
            Some((kept, tags)) => tags.split(' ').any(|tag| self.has(tag)).then_some(kept.trim_end()),
            None => Some(line),
        });
        let text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
        let mut parts = text.split('$');
        let first = parts.next().unwrap_or_default();
        let filled = parts.flat_map(|part| {
            let (name, rest) =
                part.split_at(part.find(|char: char| !char.is_ascii_lowercase()).unwrap_or(part.len()));
            [self.text(name), rest]
        });
        [first].into_iter().chain(filled).collect()
    }
}

impl Wizard {
    /// `answers` has the number of one for each question. Fails with a sentence.
    pub fn make(&self, title: &str, answers: &[usize]) -> Result<BTreeMap<String, Vec<u8>>, String> {
        let title = title.replace(char::is_control, " ");
        if !(1..=TITLE).contains(&title.trim().chars().count()) {
            return Err(format!("A title has from 1 to {TITLE} characters."));
        }
        let mut settings = BTreeMap::from([("title", Value::from(title.trim()).to_string())]);
        for (index, question) in self.questions.iter().enumerate() {
            let answer = answers.get(index).and_then(|&own| question.answers.get(own));
            let (_, own) = answer.ok_or_else(|| format!("{:?} has no such answer.", question.prompt))?;
            settings.extend(
                own.split("; ")
                    .map(|own| own.split_once('=').unwrap_or((own, "")))
                    .map(|(name, value)| (name, value.to_owned())),
            );
        }
        Ok((self.write)(&Settings(settings))
            .into_iter()
            .map(|(path, text)| (path.to_owned(), text.into()))
            .collect())
    }
}
