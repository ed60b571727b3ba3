//! What a program says of itself, and the Clixtalk that stands in for it.

use std::collections::BTreeSet;

use clix_compiler::Builtin;
use clix_vm::Class;
use serde::Deserialize;

use crate::worlds::BUILTINS;

/// Converted programs hold the pipe's format, so every later release speaks this one too.
const FORMAT: u32 = 1;
/// What comes before the program's own names, so that none is a word of Clixtalk's or a name of the engine's.
pub(super) const OWN: &str = "own-";
/// The numbers of what a program is asked to run. Its handlers follow.
const CONSTANTS: usize = 0;
const START: usize = 1;
const CONSTRUCTOR: usize = 2;
const HANDLERS: usize = 3;

/// Each name with its type, as a declaration writes that.
type Declarations = Vec<(String, String)>;

/// A class goes by its key, which for one of the engine's or of the Classes table begins with `&`.
#[derive(Debug, Deserialize)]
pub(crate) struct Description {
    title: Option<String>,
    players: Option<[u32; 2]>,
    /// Each with its parent.
    classes: Vec<(String, Option<String>, Declarations)>,
    variables: Declarations,
    vectors: Vec<String>,
    /// Each event with its list of classes.
    handlers: Vec<(String, Vec<Option<String>>)>,
    pub raises: BTreeSet<String>,
    pub calls: BTreeSet<String>,
}

/// The usual ones, and `&guest`, which no other script has.
pub(crate) fn builtins() -> Vec<Builtin> {
    let named = |builtin: &Builtin| match builtin.signature.starts_with("int $guest(") {
        true => Builtin { signature: "int guest(int number, any subject?)", ..*builtin },
        false => *builtin,
    };
    BUILTINS.iter().map(named).collect()
}

fn name(key: &str) -> &str {
    key.trim_start_matches(Class::ENGINE)
}

fn declared(all: &Declarations, keyword: &str) -> String {
    all.iter().map(|(name, ty)| format!("\n  ({keyword} ({ty} {OWN}{name}))")).collect()
}

impl Description {
    pub(super) fn read(line: &str) -> Result<Self, String> {
        let unreadable = |error| format!("The program does not describe a game: {error}.");
        match serde_json::from_str(line).map_err(unreadable)? {
            (FORMAT, rest) => serde_json::from_value(rest).map_err(unreadable),
            _ => Err("The program was converted by a later release.".into()),
        }
    }

    pub(super) fn has_class(&self, key: &str) -> bool {
        self.classes.iter().any(|(own, ..)| own == key)
    }

    pub(super) fn skeleton(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let mut lines = Vec::from_iter(self.title.iter().map(|title| format!("(title {})", quoted(title))));
        lines.extend(self.players.map(|[least, most]| format!("(players {least} {most})")));
        // The objects of a world's files are made before its start, and their constructors may need constants.
        lines.push("(var (boolean has-begun))".into());
        lines.push(format!(
            "(proc begin-once () (if ((! has-begun) (= has-begun true) (&guest {CONSTANTS}))))"
        ));
        lines.push(declared(&self.variables, "var"));
        let vectors =
            self.vectors.iter().enumerate().map(|(index, ty)| format!("(proc shape-{index} (({ty} own)))"));
        lines.extend(vectors);
        for (key, parent, fields) in self.classes.iter().filter(|(key, ..)| !key.starts_with(Class::ENGINE)) {
            // The program calls the constructors of its own classes, from the last up.
            let parent_of = |key: &&String| self.classes.iter().find(|(own, ..)| own == *key)?.1.as_ref();
            let mut above = std::iter::successors(parent.as_ref(), parent_of).take(self.classes.len());
            let is_first = parent.is_some() && above.all(|key| key.starts_with(Class::ENGINE));
            let constructor = format!("\n  (cons () (begin-once) (&guest {CONSTRUCTOR} this))");
            let (parent, constructor) =
                (parent.as_deref().map_or("", name), if is_first { &constructor } else { "" });
            lines.push(format!("(class {key} {parent}{}{constructor})", declared(fields, "private")));
        }
        for ((event, classes), number) in self.handlers.iter().zip(HANDLERS..) {
            let list = classes.iter().map(|key| quoted(key.as_deref().map_or("", name)) + " ");
            lines.push(format!(
                "({event} ({}((Event e)) (return (&guest {number} e))))",
                String::from_iter(list)
            ));
        }
        lines.push(format!("(begin-once)\n(&guest {START})\n"));
        lines.join("\n")
    }
}
