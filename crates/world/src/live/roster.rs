//! The classes that one program has: which are the engine's, and which go by a name.

use std::collections::BTreeMap;

use clix_vm::{Family, LayoutId, Types};

use super::{DECLARED, Record};

#[derive(Debug)]
pub struct Roster {
    pub types: Types,
    /// In the order of [`DECLARED`].
    engine: Vec<Family>,
    /// The program's own comes first.
    named: BTreeMap<String, Vec<Family>>,
    /// The ancestors that the Classes table gives a class, where it cannot extend them.
    kin: BTreeMap<LayoutId, Vec<Family>>,
}

impl Roster {
    /// `families` is by layout, and `lineages` has each name in the Classes table with those of its ancestors.
    pub fn new(types: Types, families: &[Family], lineages: &BTreeMap<String, Vec<String>>) -> Self {
        let mut named: BTreeMap<String, Vec<Family>> = BTreeMap::new();
        families
            .iter()
            .for_each(|&own| named.entry(types.class(own.first).name.clone()).or_default().push(own));
        named.values_mut().for_each(|all| all.sort_by_key(|family| types.class(family.first).is_engines()));
        let engine = DECLARED.iter().filter_map(|class| named.get(class.name)?.last().copied()).collect();
        let all_named = |name: &String| named.get(name).into_iter().flatten().copied();
        let mut kin: BTreeMap<LayoutId, Vec<Family>> = BTreeMap::new();
        for (name, ancestors) in lineages {
            for layout in
                all_named(name).flat_map(|family| types.layouts().filter(move |&own| family.has(own)))
            {
                let others = ancestors.iter().flat_map(all_named).filter(|above| !above.has(layout));
                others.for_each(|above| kin.entry(layout).or_default().push(above));
            }
        }
        Self { types, engine, named, kin }
    }

    #[inline]
    pub fn family<T: Record>(&self) -> Family {
        self.engine[T::INDEX]
    }

    #[inline]
    pub fn belongs(&self, layout: LayoutId, family: Family) -> bool {
        family.has(layout) || self.kin.get(&layout).is_some_and(|kin| kin.contains(&family))
    }

    pub fn is_named(&self, layout: LayoutId, name: &str) -> bool {
        self.named.get(name).is_some_and(|all| all.iter().any(|&family| self.belongs(layout, family)))
    }

    /// The class of a name that extends one of the engine's. The program's own is preferred.
    pub fn class(&self, name: &str, base: Family) -> Option<LayoutId> {
        self.named.get(name)?.iter().map(|family| family.first).find(|&layout| base.has(layout))
    }

    /// One of the engine's, by its name.
    pub fn engines(&self, name: &str) -> Option<Family> {
        DECLARED.iter().position(|class| class.name == name).map(|index| self.engine[index])
    }
}
