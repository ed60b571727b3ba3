//! The lists of `:=`, in which parentheses mostly nest and only sometimes call.

use super::names::{Item, Meaning};
use super::types::array;
use super::{Checked, Checker, all};
use crate::Diagnostic;
use crate::clixtalk::tree::{Kind, Node};
use crate::ir::{Expr, ExprKind, Intrinsic, Stmt, Ty};
use crate::spelling::counted;

impl<'a> Checker<'a> {
    /// What `:=` makes of a node, for a target of this type.
    pub(super) fn built(&mut self, ty: &Ty, target: &Node, node: &'a Node) -> Checked<Expr> {
        if !matches!(ty, Ty::List(_) | Ty::Any | Ty::Vector(_)) {
            let error = Diagnostic::error(
                target.span,
                format!("`:=` builds an array, but `{}` is {}", self.source(target), self.a(ty)),
            );
            return self.fail(error.hint("`=` assigns any value"));
        }
        if let Ty::Vector(shape) = *ty {
            let (blank, mut setup) = (self.first_value(ty), Vec::new());
            let vector = self.keep(blank, &mut setup);
            let dimensions = self.module.types.shape(shape).dimensions.clone();
            self.fill(&vector, &self.item_of(shape), &dimensions, node, &mut setup)?;
            return Ok(vector.after(setup));
        }
        if let Some(items) =
            node.items().filter(|items| !items.first().is_some_and(|first| self.needs_arguments(first)))
        {
            return self.list(items).map(|list| self.converted(list.at(node.span), ty));
        }
        let value = self.value(node)?;
        let built = match (&value.ty, ty) {
            (Ty::List(_), _) | (Ty::Any, Ty::List(_)) => {
                Expr::intrinsic(Intrinsic::CopyList, vec![self.converted(value, &array())], array())
            }
            (_, Ty::Any) => value,
            _ => Expr::list(vec![self.converted(value, &Ty::Any)], Ty::Any),
        };
        Ok(self.converted(built, ty))
    }

    fn list(&mut self, items: &'a [Node]) -> Checked<Expr> {
        let values = all(items.iter().map(|item| {
            let value = match item.items().filter(|_| !self.is_expression(item)) {
                Some(inner) => self.list(inner)?,
                None => self.value(item)?,
            };
            Ok(self.converted(value, &Ty::Any))
        }))?;
        Ok(Expr::list(values, Ty::Any))
    }

    /// Whether an inner list is a call or an element, and not a nested list.
    fn is_expression(&mut self, list: &Node) -> bool {
        let (first, _) = list.parts();
        let is_array = |ty: &Ty| matches!(ty, Ty::List(_) | Ty::Vector(_) | Ty::Unknown);
        let Some(word) = first.word() else { return matches!(first.kind, Kind::Sign(_) | Kind::Builtin(_)) };
        match self.meaning(word, first.span).ok().flatten() {
            Some(Meaning::Local(value) | Meaning::Constant(value) | Meaning::This(value)) => {
                is_array(&value.ty)
            }
            Some(Meaning::Field(field)) => is_array(&field.ty),
            Some(Meaning::Item(Item::Global(index))) => is_array(&self.module.globals[index].ty),
            Some(Meaning::Item(Item::Constant(index))) => {
                self.constant(index, first.span).is_ok_and(|value| is_array(&value.ty))
            }
            Some(Meaning::Method(_) | Meaning::Item(Item::Function(_) | Item::Class(_))) => true,
            None => false,
        }
    }

    /// Whether the first of the outermost list cannot be a value by itself, so that the list must be one call.
    fn needs_arguments(&mut self, first: &Node) -> bool {
        let Some(word) = first.word() else { return matches!(first.kind, Kind::Sign(_) | Kind::Builtin(_)) };
        match self.meaning(word, first.span).ok().flatten() {
            Some(Meaning::Method(func) | Meaning::Item(Item::Function(func))) => {
                !self.routines[&func].params.is_empty()
            }
            Some(Meaning::Item(Item::Class(class))) => !self.classes[class.0].constructors.contains_key(&0),
            _ => false,
        }
    }

    /// Sets the next elements of a vector. `setup` has its declaration, and then one statement for each so far.
    fn fill(
        &mut self,
        vector: &Expr,
        item: &Ty,
        dimensions: &[u32],
        node: &'a Node,
        setup: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let Some((&size, inner)) = dimensions.split_first() else {
            let value = self.value_of(node, item, |ty| format!("each element of this vector is {ty}"))?;
            let index = vec![Expr::int(setup.len() as i64 - 1)];
            setup.push(Stmt::Assign(
                Expr::new(ExprKind::Element(Box::new(vector.clone()), index), item.clone()),
                value,
            ));
            return Ok(());
        };
        let Some(items) = node.items().filter(|items| items.len() == size as usize) else {
            let wanted = counted(size as usize, if inner.is_empty() { "value" } else { "list" });
            return self.fail(Diagnostic::error(
                node.span,
                format!("{} needs a list of {wanted} here", self.a(&vector.ty)),
            ));
        };
        all(items.iter().map(|node| self.fill(vector, item, inner, node, setup))).map(drop)
    }
}
