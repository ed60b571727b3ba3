//! The rule wizard. A rule is a sentence, which stands as a comment above its handler, and is read back from there.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

const MARK: &str = "// Rule: ";
const MORE: &str = "//   ";
/// What a wording may have one of, to be filled in.
const BLANKS: [&str; 3] = ["{class}", "{number}", "{text}"];

/// The wording, the start of the handler, and the player and the thing that it is about.
#[rustfmt::skip]
const TRIGGERS: [[&str; 4]; 8] = [
    ["When a Player acquires a {class}", r#"acquire ({} "Player""#, "(: e player)", "(: e object)"],
    ["When a Player walks into a {class}", r#"collision ({} "Player""#, "(: e player)", "(: e object)"],
    ["When a Player is caught by a {class}", r#"collision ("Player" {}"#, "(: e object (Player))", "(: e source)"],
    ["When a Player uses a {class}", r#"use ({} "Player""#, "(: e player)", "(: e object)"],
    ["When a Player toggles a {class}", r#"toggle ({} "Player""#, "(: e player)", "(: e object)"],
    ["When a Player clicks a {class}", r#"click ({} "Player""#, "(: e player)", "(: e object)"],
    ["When a Player discards a {class}", r#"discard ({} "Player""#, "(: e player)", "(: e object)"],
    ["When a Player plays a {class}", r#"drop ({} "Player""#, "(: e player)", "(: e object)"],
];

const REMOVAL: &str = "remove it";

/// The wording and the code, in which `IT` is the thing.
#[rustfmt::skip]
const EFFECTS: [[&str; 2]; 11] = [
    ["add {number} to the score", "(&score player {})"],
    [REMOVAL, "(&destroy IT)"],
    ["tell them {text}", "(&tell player {})"],
    ["tell everyone {text}", "(&print {})"],
    ["send them back to the start", "(if ((!= (: player home) null) (&place player (: player home))))"],
    ["open every {class}", "(each door (&all {})\n    (if ((&is door Door) (= (: door (Door) locked) false) (= (: door (Door) open) true))))"],
    ["go on only if they carry a {class}", "(if ((== (&carried player {}) null) (return 0)))"],
    ["refuse, saying {text}", "(&refuse {})"],
    ["they win", r#"(&finish (+ (: player name) " wins") (&list player))"#],
    ["they win if their score is at least {number}", r#"(if ((>= (: player score) {}) (&finish (+ (: player name) " wins") (&list player))))"#],
    ["everyone wins if no {class} is left", r#"(if ((== (&len (&all {})) 0) (&finish "All found!" (&players))))"#],
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Clause {
    pub wording: String,
    /// For its blank.
    pub value: String,
}

/// The trigger, and then the effects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Rule(pub Vec<Clause>);

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WrittenRule {
    pub rule: Rule,
    /// Its first line, from 0, and the one after its last.
    pub lines: [usize; 2],
    /// Whether its code is still what the wizard wrote.
    pub is_intact: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct RuleBook {
    pub triggers: Vec<String>,
    pub effects: Vec<String>,
    pub rules: Vec<WrittenRule>,
}

fn blank_of(wording: &str) -> Option<&'static str> {
    BLANKS.into_iter().find(|blank| wording.contains(blank))
}

impl Clause {
    /// As the sentence has it, and as the code has.
    fn value(&self) -> Result<[String; 2], String> {
        let (quoted, bare) = (Value::from(&*self.value).to_string(), self.value.trim().to_owned());
        match blank_of(&self.wording) {
            Some("{class}") if clix_compiler::clixtalk::is_name(&self.value) => Ok([bare, quoted]),
            Some("{class}") => Err(format!("{quoted} is not the name of a class.")),
            Some("{number}") => {
                let number = bare.parse::<i32>().map_err(|_| format!("{quoted} is not a whole number."))?;
                Ok([number.to_string(), number.to_string()])
            }
            _ => Ok([quoted.clone(), quoted]),
        }
    }

    fn read(phrase: &str, mut wordings: impl Iterator<Item = &'static str>) -> Option<Self> {
        wordings.find_map(|wording| {
            let (before, after) =
                blank_of(wording).and_then(|blank| wording.split_once(blank)).unwrap_or((wording, ""));
            let value = phrase.strip_prefix(before)?.strip_suffix(after)?;
            let value = match blank_of(wording) {
                Some("{text}") => serde_json::from_str(value).ok()?,
                None if !value.is_empty() => return None,
                _ => value.to_owned(),
            };
            Some(Self { wording: wording.to_owned(), value })
        })
    }
}

impl Rule {
    /// From the phrases of its sentence.
    pub fn read<'a>(phrases: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let clauses = phrases.into_iter().enumerate().map(|(index, phrase)| match index {
            0 => Clause::read(phrase, TRIGGERS.iter().map(|own| own[0])),
            _ => Clause::read(phrase, EFFECTS.iter().map(|own| own[0])),
        });
        clauses.collect::<Option<_>>().map(Self)
    }

    /// With its comment. Fails with a sentence.
    pub fn code(&self) -> Result<String, String> {
        let (trigger, effects) = self
            .0
            .split_first()
            .filter(|(_, effects)| !effects.is_empty())
            .ok_or("A rule needs something to do.")?;
        let unknown = |clause: &Clause| format!("The wizard does not know {:?}.", clause.wording);
        let [_, head, player, thing] =
            TRIGGERS.iter().find(|own| own[0] == trigger.wording).ok_or_else(|| unknown(trigger))?;
        let phrase = |clause: &Clause| {
            clause.value().map(|[value, _]| {
                blank_of(&clause.wording)
                    .map_or(clause.wording.clone(), |blank| clause.wording.replace(blank, &value))
            })
        };
        let sentence = self.0.iter().map(phrase).collect::<Result<Vec<_>, _>>()?.join(&format!(",\n{MORE}"));
        let (mut lines, mut has_player) = (Vec::new(), false);
        for effect in effects {
            let [_, code] =
                EFFECTS.iter().find(|own| own[0] == effect.wording).ok_or_else(|| unknown(effect))?;
            has_player |= code.contains(" player");
            lines.push(code.replace("IT", thing).replace("{}", &effect.value()?[1]));
        }
        // The event's own effect would be about a thing that is gone.
        lines
            .extend(effects.iter().any(|effect| effect.wording == REMOVAL).then(|| "(return -1)".to_owned()));
        let body = has_player.then(|| format!("(let player {player})")).into_iter().chain(lines);
        let body = String::from_iter(body.map(|line| format!("\n  {line}")));
        Ok(format!("{MARK}{sentence}.\n({} ((Event e)){body}))\n", head.replace("{}", &trigger.value()?[1])))
    }
}

/// What the wizard can write, and what it has written in a script.
pub fn book(script: &str) -> RuleBook {
    let lines = Vec::from_iter(script.lines());
    let written = |first: usize| {
        let more = lines[first + 1..].iter().map_while(|line| line.strip_prefix(MORE));
        let phrases = [lines[first].strip_prefix(MARK)?].into_iter().chain(more);
        let rule =
            Rule::read(phrases.map(|phrase| phrase.trim_end().strip_suffix([',', '.']).unwrap_or(phrase)))?;
        let head = first + rule.0.len();
        lines.get(head).filter(|line| line.starts_with('('))?;
        let body = Vec::from_iter(
            lines[head + 1..].iter().take_while(|line| line.is_empty() || line.starts_with([' ', '\t', ')'])),
        );
        let end = head + 1 + body.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
        let words = lines[first..end].iter().flat_map(|line| line.split_whitespace());
        let is_intact = rule.code().is_ok_and(|code| code.split_whitespace().eq(words));
        Some(WrittenRule { rule, lines: [first, end], is_intact })
    };
    RuleBook {
        triggers: TRIGGERS.map(|own| own[0].to_owned()).into(),
        effects: EFFECTS.map(|own| own[0].to_owned()).into(),
        rules: (0..lines.len()).filter_map(written).collect(),
    }
}
