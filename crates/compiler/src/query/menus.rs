//! The menu of a hole: the forms of the grammar and the names in scope that are valid there.

use serde::Serialize;
use ts_rs::TS;

use super::holes::hole;
use super::tree::{Form, Gives, Slot};
use super::{Language, Sort, Survey, Symbol};
use crate::ir::Ty;

/// Names that are listed in a menu itself. More get a submenu.
const FEW: usize = 10;
const NAMES: [&str; 8] = ["n", "i", "count", "score", "item", "other", "found", "total"];
/// Events that are seldom about one class of thing.
const GENERAL: [&str; 7] = ["init", "tick", "join", "leave", "keystroke", "key-down", "key-up"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Typed {
    Name,
    Number,
    Text,
}

/// It has a text, or else asks for one, or else has a submenu.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct MenuItem {
    pub label: String,
    pub help: String,
    pub text: Option<String>,
    pub typed: Option<Typed>,
    pub items: Vec<MenuItem>,
}

fn item(label: &str, text: &str, help: &str) -> MenuItem {
    MenuItem { label: label.into(), text: Some(text.into()), help: help.into(), ..MenuItem::default() }
}

fn plain(text: &str) -> MenuItem {
    item(text, text, "")
}

fn typed(label: &str, typed: Typed) -> MenuItem {
    MenuItem { label: label.into(), typed: Some(typed), ..MenuItem::default() }
}

fn submenu(label: &str, items: Vec<MenuItem>) -> Option<MenuItem> {
    (!items.is_empty()).then(|| MenuItem { label: format!("<{label}>"), items, ..MenuItem::default() })
}

fn used(symbol: &Symbol, ending: &str) -> MenuItem {
    item(
        &symbol.name,
        &(symbol.template.clone() + ending),
        format!("{}\n{}", symbol.signature, symbol.help).trim(),
    )
}

pub(super) struct Menus<'a> {
    pub language: Language,
    pub survey: &'a Survey,
}

impl Menus<'_> {
    fn symbols(&self, sorts: &[Sort]) -> impl Iterator<Item = &Symbol> {
        self.survey.symbols.iter().flatten().filter(move |symbol| sorts.contains(&symbol.sort))
    }

    fn fits(&self, symbol: &Symbol) -> bool {
        let gives = |ty: &Ty| *ty != Ty::Void && self.survey.admits(|own| own == ty);
        symbol.types.iter().any(gives) && (symbol.is_assignable || !self.survey.is_target)
    }

    fn has_members(&self, symbol: &Symbol) -> bool {
        symbol.types.iter().any(|ty| match self.language {
            Language::Clixtalk => matches!(ty, Ty::Class(_) | Ty::Any),
            Language::Tiler => !ty.is_number() && !matches!(ty, Ty::Bool | Ty::Void | Ty::Unknown),
        })
    }

    fn forms(&self, slot: Slot, is_valid: impl Fn(&Form) -> bool) -> Vec<MenuItem> {
        let forms = self.language.forms().iter().filter(|form| form.slot == slot && is_valid(form));
        forms.map(|form| item(form.label, form.template, form.help)).collect()
    }

    pub fn of(&self, slot: Slot) -> Vec<MenuItem> {
        let named = |sort| self.symbols(&[sort]).map(|own| item(&own.name, &own.name, &own.help)).collect();
        match slot {
            Slot::Top => self.top(),
            Slot::Statement => self.statement(),
            Slot::Value => self.value(),
            Slot::Member => self.member(),
            Slot::Name => {
                let is_free = |name: &&str| self.survey.symbols.iter().flatten().all(|own| own.name != *name);
                [typed("another name…", Typed::Name)]
                    .into_iter()
                    .chain(NAMES.into_iter().filter(is_free).map(plain))
                    .collect()
            }
            Slot::Type => {
                self.forms(slot, |_| true).into_iter().chain(submenu("class", named(Sort::Class))).collect()
            }
            Slot::Class => named(Sort::Class),
            Slot::Event => {
                let own = self.symbols(&[Sort::Event]).filter(|event| event.definition.is_some());
                own.map(|event| plain(&event.name)).chain([typed("another name…", Typed::Name)]).collect()
            }
            Slot::Look => self
                .symbols(&[Sort::Builtin])
                .filter(|own| own.group == "look")
                .map(|own| used(own, ""))
                .collect(),
            _ => self.forms(slot, |_| true),
        }
    }

    fn top(&self) -> Vec<MenuItem> {
        let handlers = self.symbols(&[Sort::Event]).map(|Symbol { name, help, .. }| {
            let class = if GENERAL.contains(&name.as_str()) { "" } else { "\"‹class›\" " };
            item(name, &format!("({name} ({class}((Event e))\n  ‹statement›))"), help)
        });
        let statements = if self.language == Language::Clixtalk { self.statement() } else { Vec::new() };
        let forms = self.forms(Slot::Top, |_| true);
        submenu("handler", handlers.collect())
            .into_iter()
            .chain(forms)
            .chain(submenu("statement", statements))
            .collect()
    }

    fn builtins(&self, is_valid: impl Fn(&Symbol) -> bool, ending: &str) -> Option<MenuItem> {
        let all =
            Vec::from_iter(self.symbols(&[Sort::Builtin]).filter(|own| own.group != "look" && is_valid(own)));
        let listed = |symbols: &[&Symbol]| Vec::from_iter(symbols.iter().map(|symbol| used(symbol, ending)));
        let groups = Vec::from_iter(all.chunk_by(|a, b| a.group == b.group));
        let grouped =
            groups.iter().filter_map(|group| submenu(&group[0].group.to_lowercase(), listed(group)));
        submenu(
            "built-in",
            if groups.len() > 1 && all.len() > 2 * FEW { grouped.collect() } else { listed(&all) },
        )
    }

    /// For each object in scope, a way to its members.
    fn owners(&self, ending: &str) -> Vec<MenuItem> {
        let objects =
            self.symbols(&[Sort::Variable, Sort::Field, Sort::Constant]).filter(|own| self.has_members(own));
        let reach = |name: &str| match self.language {
            Language::Clixtalk => format!("(: {name} ‹member›)"),
            Language::Tiler => format!("{name}.‹member›{ending}"),
        };
        let named = objects.map(|own| item(&format!("of {}", own.name), &reach(&own.name), &own.signature));
        named.chain([item("of something else", &reach(&hole("object")), "")]).collect()
    }

    fn statement(&self) -> Vec<MenuItem> {
        let (Survey { is_in_loop, returns, .. }, ending) = (self.survey, self.language.ending());
        let forms = self.forms(Slot::Statement, |form| match form.label {
            "break" | "continue" => *is_in_loop,
            "return a value" => returns.0,
            "return" => returns.1,
            _ => true,
        });
        let calls = self.symbols(&[Sort::Function]).map(|own| used(own, ending)).collect();
        let submenus = [
            self.builtins(|own| own.acts, ending),
            submenu("call", calls),
            submenu("method", self.owners(ending)),
        ];
        submenus.into_iter().flatten().chain(forms).collect()
    }

    fn literals(&self) -> Vec<MenuItem> {
        let admits = |ty: Ty| self.survey.admits(|own| *own == ty);
        let kinds = [
            (
                Ty::Int,
                vec![
                    typed("a number…", Typed::Number),
                    plain("0"),
                    plain("1"),
                    plain("2"),
                    plain("10"),
                    plain("-1"),
                ],
            ),
            (Ty::Text, vec![typed("a text…", Typed::Text)]),
            (Ty::Bool, vec![plain("true"), plain("false")]),
            (Ty::Null, vec![plain("null")]),
        ];
        kinds.into_iter().filter(|(ty, _)| admits(ty.clone())).flat_map(|(_, items)| items).collect()
    }

    fn value(&self) -> Vec<MenuItem> {
        let fitting = |sorts: &[Sort]| {
            Vec::from_iter(self.symbols(sorts).filter(|own| self.fits(own)).map(|own| used(own, "")))
        };
        let variables = fitting(&[Sort::Variable, Sort::Field, Sort::Constant]);
        let mut items =
            if variables.len() > FEW { Vec::from_iter(submenu("variable", variables)) } else { variables };
        if !self.survey.admits(|ty| *ty != Ty::Void) {
            return Vec::new();
        }
        items.extend(submenu("member", self.owners("")));
        if self.survey.is_target {
            items.extend(self.forms(Slot::Value, |form| form.label == "an element"));
            return items;
        }
        let forms = self.forms(Slot::Value, |form| {
            form.gives != Gives::Null && self.survey.admits(|ty| form.gives.may_be(ty))
        });
        let submenus = [
            submenu("literal", self.literals()),
            submenu("operator", forms),
            submenu("call", fitting(&[Sort::Function])),
            self.builtins(|own| self.fits(own), ""),
            submenu("new object", fitting(&[Sort::Class])),
        ];
        items.extend(submenus.into_iter().flatten());
        items
    }

    fn member(&self) -> Vec<MenuItem> {
        if !self.survey.is_member {
            return Vec::new();
        }
        let is_statement = self.survey.fitting.as_ref().is_some_and(|types| types.contains(&Ty::Void));
        let members = || self.symbols(&[Sort::Field, Sort::Function, Sort::Builtin]);
        let ends = members().filter(|own| if is_statement { own.acts } else { self.fits(own) });
        let further = if self.language == Language::Clixtalk { " ‹member›" } else { ".‹member›" };
        let on = |own: &Symbol| MenuItem { label: format!("of {}", own.name), ..used(own, further) };
        let casts = self.symbols(&[Sort::Class]).map(|own| used(own, further)).collect();
        let submenus = [
            submenu("member", members().filter(|own| self.has_members(own)).map(on).collect()),
            submenu("cast", casts),
        ];
        submenus.into_iter().flatten().chain(ends.map(|own| used(own, ""))).collect()
    }
}
