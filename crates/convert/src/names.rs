//! The author's names, as the other language allows them. Two that would be the same there are told apart by a number.

use std::collections::{BTreeMap, BTreeSet};

use clix_compiler::clixtalk::Lowered;
use clix_compiler::ir::{FuncId, LayoutId};
use unicode_normalization::UnicodeNormalization;

use crate::Target;
use crate::games::{STATE, WORLD, is_worlds};
use crate::writer::Part;

/// Keywords, and the names that the output itself relies on.
const JAVASCRIPT: &str = "arguments await break case catch class const continue debugger default delete do else enum eval \
    export extends false finally for function if implements import in instanceof interface let new null package private \
    protected public return static super switch this throw true try typeof undefined var void while with yield async \
    BigInt Infinity Math NaN Number constructor prototype exports module require rt clix error";
const PYTHON: &str = "False None True and as assert async await break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield \
    Exception abs annotations float isinstance len max min range self super rt clix error";

/// Names that are in use together.
#[derive(Clone, Debug, Default)]
pub struct Scope(BTreeSet<String>);

impl Scope {
    /// `is_outer` says what other scopes have.
    pub fn claim(&mut self, target: Target, name: &str, is_outer: impl Fn(&str) -> bool) -> String {
        let plain = spelled(target, name);
        let mut choices = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        let name = choices.find(|name| !self.has(name) && !is_outer(name)).unwrap_or_default();
        self.0.insert(name.clone());
        name
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn keep(&mut self, name: &str) {
        self.0.insert(name.to_owned());
    }

    pub fn release(&mut self, name: &str) {
        self.0.remove(name);
    }
}

pub fn spelled(target: Target, name: &str) -> String {
    // Python takes names that differ only in form to be the same, and both give two underscores a meaning.
    let mut name: String = name.nfkc().collect();
    while name.starts_with("__") || name.starts_with("_-") {
        name.replace_range(..2, "_");
    }
    let is_shouted = !name.contains(char::is_lowercase);
    if target == Target::Python && !name.starts_with(char::is_uppercase) || is_shouted {
        name = name.replace('-', "_");
    }
    let mut words = name.split('-');
    let mut joined = words.next().unwrap_or_default().to_owned();
    for mut word in words.map(str::chars) {
        joined.extend(word.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(word));
    }
    let reserved = if target == Target::Python { PYTHON } else { JAVASCRIPT };
    let is_constructor = joined.strip_prefix("cons").is_some_and(|rest| rest.parse::<usize>().is_ok());
    if is_constructor || reserved.split(' ').any(|word| word == joined) { joined + "_" } else { joined }
}

/// Of all that is declared at the top level or in a class.
#[derive(Debug, Default)]
pub struct Names {
    pub top: Scope,
    /// Of those, the variables. A local may have the name of one that its function does not use.
    pub variables: Scope,
    pub globals: Vec<String>,
    pub constants: Vec<String>,
    pub classes: BTreeMap<LayoutId, String>,
    /// By class, with those that it inherits.
    pub fields: BTreeMap<LayoutId, Vec<String>>,
    pub functions: BTreeMap<FuncId, String>,
}

impl Names {
    pub fn of(script: &Lowered, target: Target, part: Part) -> Self {
        let (mut names, types) = (Self::default(), &script.module.types);
        let claim = |scope: &mut Scope, name: &str| scope.claim(target, name, |_| false);
        if part == Part::Game {
            [STATE, WORLD].into_iter().for_each(|name| names.top.keep(name));
        }
        // The program's own come first, and so keep their names.
        let (engines, own): (Vec<_>, Vec<_>) =
            types.layouts().partition(|&class| types.class(class).is_engines());
        names
            .classes
            .extend(own.iter().map(|&class| (class, claim(&mut names.top, &types.class(class).name))));
        let plain = script.routines.iter().filter(|(_, routine)| routine.class.is_none());
        names.functions.extend(plain.map(|(&func, routine)| (func, claim(&mut names.top, &routine.name))));
        names.constants.extend(script.constants.iter().map(|(name, _)| claim(&mut names.top, name)));
        let mut state = Scope::default();
        names.globals.extend(script.module.globals.iter().map(|global| match part {
            Part::Program => claim(&mut names.top, &global.name),
            _ => format!("{STATE}.{}", claim(&mut state, &global.name)),
        }));
        names.variables = Scope(names.globals.iter().cloned().collect());
        if part == Part::World {
            names.top = Scope::default();
        }
        for class in engines {
            let name = &types.class(class).name;
            let is_imported = part == Part::Game && is_worlds(script, class);
            names.classes.insert(
                class,
                if is_imported { format!("{WORLD}.{name}") } else { claim(&mut names.top, name) },
            );
        }

        let mut routines = BTreeMap::<_, Vec<_>>::new();
        script.routines.iter().for_each(|entry| routines.entry(entry.1.class).or_default().push(entry));
        let mut scopes = BTreeMap::<LayoutId, Scope>::new();
        for class in types.layouts() {
            let parent = types.class(class).parent;
            let (mut scope, mut fields) = parent
                .map(|parent| (scopes[&parent].clone(), names.fields[&parent].clone()))
                .unwrap_or_default();
            fields.extend(types.class(class).fields.iter().map(|(name, _)| claim(&mut scope, name)));
            for &(&func, routine) in routines.get(&Some(class)).into_iter().flatten() {
                let name = match names.functions.get(&routine.root) {
                    _ if routine.is_constructor => {
                        format!("cons{}", script.module.functions[func.index()].params - 1)
                    }
                    Some(overridden) => overridden.clone(),
                    None => claim(&mut scope, &routine.name),
                };
                names.functions.insert(func, name);
            }
            names.fields.insert(class, fields);
            scopes.insert(class, scope);
        }
        names
    }
}
