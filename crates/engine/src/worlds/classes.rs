//! Turns a game's Classes table into classes of Clixtalk.
//!
//! A class extends its parent in the table if both are for one kind of record. A table may also have a class
//! for several kinds, such as players and NPCs, which no class of Clixtalk can be. Its objects then get a class
//! for their kind, and handlers know of their ancestors through the roster.

use std::collections::{BTreeMap, BTreeSet};

use clix_compiler::Build;
use clix_compiler::clixtalk::{Library, is_name};
use clix_vm::LayoutId;
use clix_world::atlas::{Atlas, base_class};
use clix_world::files::{Field, Table};
use clix_world::live::{self, DECLARED, Roster};

use super::{BUILTINS, EVENTS};

/// What each bit of a `ClassMask` stands for, from the lowest.
const MASK: [&str; 7] = ["Player", "Npc", "Item", "Cell", "Grid", "Level", "Missile"];

#[derive(Debug, Default)]
pub(crate) struct Tabled {
    /// In Clixtalk, a line for each.
    pub declarations: Vec<String>,
    /// Each name with its ancestors', from the nearest.
    pub lineages: BTreeMap<String, Vec<String>>,
}

/// One of the engine's classes, its parent, and so on.
fn engine_lineage(name: &str) -> impl Iterator<Item = &'static str> {
    let find = |name: &str| DECLARED.iter().find(|class| class.name == name && !class.help.is_empty());
    std::iter::successors(find(name), move |class| find(class.parent?)).map(|class| class.name)
}

fn for_kind(class: &str, base: &str) -> String {
    format!("{class}-{base}")
}

impl Tabled {
    pub fn of(atlas: &Atlas) -> Self {
        let (mut tabled, mut masks) = (Self::default(), BTreeMap::new());
        let mut used: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for sheet in &atlas.sheets {
            let (plan, files) = (&sheet.plan, sheet.plan.files());
            for class in files.rows(Table::Classes) {
                let above = std::iter::successors(plan.parent(class.id), |&id| plan.parent(id));
                let names = above.map(|id| files.row(id).text(Field::Name).to_owned());
                tabled.lineages.entry(class.text(Field::Name).to_owned()).or_insert(names.collect());
                masks.entry(class.text(Field::Name)).or_insert(class.whole(Field::ClassMask));
            }
            for row in Table::ALL.iter().flat_map(|&table| files.rows(table)) {
                if let Some((class, base)) = sheet.class_name(row).zip(base_class(row)) {
                    used.entry(class).or_default().insert(base);
                }
            }
        }
        // The kinds that each class is for: as its records say, or else as its mask does.
        let mut kinds: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (name, ancestors) in &tabled.lineages {
            let lineage = || [name].into_iter().chain(ancestors).map(String::as_str);
            let masked = |name: &str| {
                let bits = MASK
                    .into_iter()
                    .enumerate()
                    .filter(|(bit, _)| masks.get(name).unwrap_or(&0) >> bit & 1 == 1);
                let named = engine_lineage(name).next().map(|own| BTreeSet::from([own]));
                named.or(Some(bits.map(|(_, base)| base).collect())).filter(|kinds| !kinds.is_empty())
            };
            let own =
                used.get(name.as_str()).cloned().or_else(|| lineage().find_map(masked)).unwrap_or_default();
            lineage().for_each(|class| kinds.entry(class).or_default().extend(&own));
        }
        let base_of = |name: &str| {
            let mut all = kinds.get(name).into_iter().flatten();
            let first = all.next().copied().unwrap_or("Item");
            let is_shared =
                |base: &&str| all.clone().all(|kind| engine_lineage(kind).any(|above| above == *base));
            engine_lineage(name).next().or(engine_lineage(first).find(is_shared)).unwrap_or("Thing")
        };
        let is_new = |name: &str| is_name(name) && DECLARED.iter().all(|class| class.name != name);
        let (mut declarations, mut lineages) = (Vec::new(), BTreeMap::new());
        for (name, ancestors) in tabled.lineages.iter().filter(|(name, _)| is_new(name)) {
            let base = base_of(name);
            let parent =
                ancestors.iter().find(|above| is_new(above)).filter(|parent| base_of(parent) == base);
            declarations.push(format!("(class {name} {})\n", parent.map_or(base, String::as_str)));
            let lineage = [std::slice::from_ref(name), ancestors].concat();
            for &kind in used.get(name.as_str()).into_iter().flatten().filter(|&&kind| kind != base) {
                let own = for_kind(name, kind);
                if is_name(&own) && !tabled.lineages.contains_key(&own) {
                    declarations.push(format!("(class {own} {kind})\n"));
                    lineages.insert(own, lineage.clone());
                }
            }
            lineages.insert(name.clone(), lineage);
        }
        tabled.lineages.extend(lineages);
        Self { declarations, ..tabled }
    }

    /// With all that the engine adds to Clixtalk, and these classes.
    pub fn with_library<T>(&self, build: Build, work: impl FnOnce(Library<'_>) -> T) -> T {
        let classes = live::prelude() + &self.declarations.concat();
        let events = Vec::from_iter(EVENTS.iter().map(|(name, _)| *name));
        work(Library {
            classes: &classes,
            tabled: self.declarations.len(),
            builtins: BUILTINS,
            events: &events,
            build,
        })
    }

    /// The class for a record of a kind. With none of its own, it is the game's class of the engine's name.
    pub fn class(&self, roster: &Roster, name: &str, base: &str) -> Option<LayoutId> {
        let family = roster.engines(base)?;
        let above = self.lineages.get(name).into_iter().flatten().map(String::as_str);
        let mut names = [name].into_iter().chain(above).chain([base]);
        names.find_map(|name| {
            roster.class(name, family).or_else(|| roster.class(&for_kind(name, base), family))
        })
    }
}
