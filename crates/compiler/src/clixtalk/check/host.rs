//! What a host needs in order to make a program's objects, and to save them by name.

use std::collections::BTreeMap;

use clix_vm::{Class, Global};

use super::Checker;
use super::scopes::{Frame, Role};
use crate::clixtalk::modules::{ENGINE, FileId};
use crate::ir::{ClassId, Expr, LayoutId, Stmt, Ty};

/// Gives a name that tells the engine's from the program's, and two modules' from each other.
fn key(seen: &mut BTreeMap<String, usize>, name: &str, file: Option<FileId>) -> String {
    let key = if file == Some(ENGINE) { format!("{}{name}", Class::ENGINE) } else { name.to_owned() };
    let count = seen.entry(key.clone()).or_default();
    *count += 1;
    if *count == 1 { key } else { format!("{key}#{count}") }
}

impl Checker<'_> {
    pub(super) fn describe_for_host(&mut self) {
        let mut seen = BTreeMap::new();
        for class in (0..self.classes.len()).map(ClassId) {
            let own = &self.classes[class.0];
            let position = usize::from(own.family.first.0 - LayoutId::FIRST_FREE.0);
            self.module.types.classes[position].key = key(&mut seen, own.name, Some(own.file));
            self.outline.families.push(own.family);
            if self.lineage(class).any(|above| self.classes[above.0].file == ENGINE) {
                self.maker(class);
            }
        }
        self.outline.families.sort_unstable();
        seen.clear();
        for (index, variable) in self.module.globals.iter().enumerate() {
            // The constants come last. Only one that is a collection can have changed.
            let file = self.globals.get(index).map(|global| global.file);
            let is_kept = file.is_some() || matches!(variable.ty, Ty::List(_) | Ty::Map(..));
            if let Some(ty) = self.runtime_type(&variable.ty).filter(|_| is_kept) {
                self.module.types.globals.push(Global {
                    name: key(&mut seen, &variable.name, file),
                    index,
                    ty,
                });
            }
        }
    }

    /// Runs the nearest constructor that has no parameters.
    fn maker(&mut self, class: ClassId) {
        let (span, mut body) = (self.classes[class.0].span, Vec::new());
        let Ok(blank) = self.blank(class, span) else { return };
        self.frame = Frame::new(ENGINE, None, Role::Procedure);
        let object = self.keep(blank, &mut body);
        let nearest =
            self.lineage(class).find_map(|above| self.classes[above.0].constructors.get(&0).copied());
        body.extend(nearest.flatten().map(|func| Stmt::Do(Expr::call(func, vec![object.clone()], Ty::Void))));
        body.push(Stmt::Return(Some(object)));
        let func = self.reserve_function();
        self.finish(func, String::new(), span, 0, body);
        self.outline.makers.insert(self.classes[class.0].family.first, func);
    }
}
