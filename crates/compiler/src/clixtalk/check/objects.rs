//! Making objects.

use super::classes::Class;
use super::types::needs_first_value;
use super::{Checked, Checker};
use crate::Span;
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, Expr, ExprKind, Function, Stmt, Ty};
use crate::spelling::{counted, listed};

impl<'a> Checker<'a> {
    pub(super) fn new_object(&mut self, class: ClassId, call: &Node, args: &'a [Node]) -> Checked<Expr> {
        let (blank, mut setup) = (self.blank(class, call.span)?, Vec::new());
        let object = self.keep(blank.clone(), &mut setup);
        let Some(construction) = self.construction(class, vec![object.clone()], call, args)? else {
            return Ok(blank);
        };
        setup.push(Stmt::Do(construction));
        Ok(object.after(setup))
    }

    /// The call of the constructor with so many parameters, unless that has nothing to do.
    pub(super) fn construction(
        &mut self,
        class: ClassId,
        object: Vec<Expr>,
        call: &Node,
        args: &'a [Node],
    ) -> Checked<Option<Expr>> {
        let Class { name, span, ref constructors, .. } = self.classes[class.0];
        if let Some(&constructor) = constructors.get(&args.len()) {
            return constructor.map(|func| self.call(func, object, call, args)).transpose();
        }
        if constructors.values().flatten().any(|func| self.routines[func].body.is_none()) {
            return Err(super::Failed);
        }
        let mut counts: Vec<String> = constructors.keys().map(usize::to_string).collect();
        if let (Some(last), Some(&most)) = (counts.last_mut(), constructors.keys().last()) {
            *last = counted(most, "argument");
        }
        let error = self.miscounted(call, name, &listed(counts, "or"), args.len());
        self.fail(error.note(span, "its constructors are declared here"))
    }

    /// An object whose fields have their first values, as they do before any constructor runs.
    pub(super) fn blank(&mut self, class: ClassId, span: Span) -> Checked<Expr> {
        if let Some(func) = self.classes[class.0].blank {
            return Ok(Expr::call(func, Vec::new(), Ty::Class(class)));
        }
        let fields = self.lineage(class).flat_map(|class| &self.classes[class.0].fields);
        let fields: Vec<_> = fields.filter(|field| needs_first_value(&field.ty)).cloned().collect();
        self.spend(fields.len(), span)?;
        let values = fields.iter().map(|field| (field.index, self.first_value(&field.ty))).collect();
        let object = Expr::new(ExprKind::New(self.classes[class.0].family.first, values), Ty::Class(class));
        let func = self.reserve_function();
        self.module.functions[func.index()] =
            Function { span, body: vec![Stmt::Return(Some(object))], ..Function::default() };
        self.classes[class.0].blank = Some(func);
        self.blank(class, span)
    }
}
