//! Reading and writing attributes, which may be *nothing*, and keeping them to their states.

use super::Checker;
use super::types::fault_of;
use crate::ir::{ClassId, Const, Expr, ExprKind, Stmt, Ty};
use crate::spelling::listed;
use crate::tiler::script::Attribute;
use crate::tiler::syntax::Name;
use crate::{Diagnostic, Span, closest};

/// A value that may be nothing.
pub(super) struct Maybe {
    pub setup: Vec<Stmt>,
    pub present: Expr,
    /// To be computed only if it is present.
    pub value: Expr,
    /// The attribute that it is, with the states that it has in any class.
    pub attribute: Option<Attribute>,
}

impl Maybe {
    pub fn certain(value: Expr) -> Self {
        Self { setup: Vec::new(), present: Expr::bool(true), value, attribute: None }
    }
}

/// An attribute of one object, whose class may be known only at run time.
#[derive(Clone)]
pub(super) struct Slot {
    object: Expr,
    /// The classes that the object may be of and that have the attribute.
    holders: Vec<(ClassId, Attribute)>,
    /// Whether the object has it unless it is null.
    universal: bool,
    pub attribute: Attribute,
}

impl Checker<'_> {
    /// The classes that have an attribute, with its index in each.
    pub(super) fn find_attribute(&mut self, classes: &[ClassId], name: &Name) -> Vec<(ClassId, usize)> {
        let named = |this: &Self, matches: &dyn Fn(&str) -> bool| -> Vec<(ClassId, usize)> {
            let index =
                |class| this.class(class).attributes.iter().position(|attribute| matches(&attribute.name));
            classes.iter().filter_map(|&class| Some((class, index(class)?))).collect()
        };
        self.spend_on_attributes(classes);
        let wanted = name.text.as_str();
        let mut found = named(self, &|other| other == wanted);
        if wanted == "player" {
            let owners = classes.iter().filter_map(|&class| Some((class, self.class(class).player?)));
            found.extend(owners.filter(|&(class, index)| self.class(class).attributes[index].name != wanted));
        }
        let exists =
            |class: &crate::tiler::Class| class.attributes.iter().any(|attribute| attribute.name == wanted);
        if found.is_empty() && !self.game.classes.iter().any(exists) {
            found = named(self, &|other| {
                other.strip_suffix('s') == Some(wanted) || wanted.strip_suffix('s') == Some(other)
            });
        }
        let names = found.iter().map(|&(class, index)| &self.class(class).attributes[index].name);
        if let Some(meant) = names.into_iter().find(|other| *other != wanted).cloned()
            && self.mentioned.insert(format!("attribute {wanted}"))
        {
            let warning = Diagnostic::warning(
                name.span,
                format!("`{wanted}` is taken to mean the attribute `{meant}`"),
            );
            self.report(warning.hint("spell it the same way in the class and where it is used"));
        }
        found
    }

    /// The attribute of that name of a piece, a tile or a tile's top piece, if any class has one.
    pub(super) fn slot(
        &mut self,
        object: &Expr,
        name: &Name,
        own: bool,
        setup: &mut Vec<Stmt>,
    ) -> Option<Slot> {
        let classes: Vec<ClassId> =
            if own { self.tile_class().into_iter().collect() } else { self.piece_classes().collect() };
        let found = self.find_attribute(&classes, name);
        let all: Vec<_> = found
            .iter()
            .map(|&(class, index)| (class, self.class(class).attributes[index].clone()))
            .collect();
        let first = all.first()?.1.clone();
        let object = match object.ty {
            Ty::Tile if own => self.primitive("$record", [object.clone()]).cast(Ty::Class(classes[0])),
            Ty::Tile => self.property(Ty::Tile, "piece", object.clone()),
            _ => object.clone(),
        };
        let possible = if let Ty::Class(class) = object.ty { vec![class] } else { classes };
        let holders: Vec<_> = all.into_iter().filter(|(class, _)| possible.contains(class)).collect();
        let mut attribute = holders.first().map_or(first, |(_, attribute)| attribute.clone());
        for (class, other) in holders.iter().skip(1) {
            if other.ty != attribute.ty && !other.ty.is_unknown() && !attribute.ty.is_unknown() {
                let (a, b) = (&self.class(holders[0].0).name, &self.class(*class).name);
                let message = format!("`{}` has different types in `{a}` and `{b}`", name.text);
                let hint = format!("say which is meant, by putting the piece in a variable: `{a} p = …;`");
                self.report(Diagnostic::error(name.span, message).hint(hint));
                attribute.ty = Ty::Unknown;
            }
            let unbounded = other.states.is_empty() || attribute.states.is_empty();
            let new: Vec<Const> =
                other.states.iter().filter(|state| !attribute.states.contains(state)).copied().collect();
            attribute.states = if unbounded { Vec::new() } else { [attribute.states, new].concat() };
        }
        Some(Slot {
            object: self.bind(object, setup),
            universal: holders.len() == possible.len(),
            holders,
            attribute,
        })
    }

    fn holds(&self, slot: &Slot, class: ClassId) -> Expr {
        slot.object.clone().is(self.class(class).layout)
    }

    fn is_present(&self, slot: &Slot) -> Expr {
        match slot.universal {
            true if self.is_certain(&slot.object) => Expr::bool(true),
            true => slot.object.clone().is_set(),
            false => Expr::any(slot.holders.iter().map(|(class, _)| self.holds(slot, *class)).collect()),
        }
    }

    pub(super) fn read_slot(&self, slot: &Slot, setup: Vec<Stmt>) -> Maybe {
        let Attribute { ty, field, states, .. } = &slot.attribute;
        let interned = *ty == Ty::Text && !states.is_empty();
        let read = |field: usize| Expr { interned, ..slot.object.clone().field(field, ty.clone()) };
        let elsewhere = slot.holders.iter().filter(|(_, attribute)| attribute.field != *field);
        let arms =
            elsewhere.map(|(class, attribute)| (self.holds(slot, *class), read(attribute.field))).collect();
        let value = Expr::choose(arms, read(*field));
        Maybe { setup, present: self.is_present(slot), value, attribute: Some(slot.attribute.clone()) }
    }

    pub(super) fn write_slot(&mut self, slot: &Slot, value: Expr, span: Span, out: &mut Vec<Stmt>) {
        let value = self.coerce(value, &slot.attribute.ty, span, &format!("`{}`", slot.attribute.name));
        let value = if self.check_literals(&value, &slot.attribute) {
            self.bind(value, out)
        } else {
            Expr::unknown()
        };
        let mut arms = Vec::new();
        for (class, attribute) in &slot.holders {
            let test = if slot.holders.len() == 1 { self.is_present(slot) } else { self.holds(slot, *class) };
            let admitted = self.keep_to_states(value.clone(), attribute);
            arms.push((
                test,
                vec![Stmt::Assign(slot.object.clone().field(attribute.field, value.ty.clone()), admitted)],
            ));
        }
        let absent = self.absent(&slot.attribute);
        out.push(Stmt::If(arms, vec![absent]));
    }

    fn absent(&mut self, attribute: &Attribute) -> Stmt {
        let name = &attribute.name;
        self.fault(&format!(
            "`{name}` is nothing here: the tile is empty, or the piece is null or has no `{name}`"
        ))
    }

    /// The value, or a fault if it is nothing.
    pub(super) fn definite(&mut self, maybe: Maybe) -> Expr {
        let Maybe { mut setup, present, value, attribute } = maybe;
        if let Some(attribute) = attribute.filter(|_| present.as_bits() != Some(1)) {
            setup.push(Stmt::when(present.negated(), vec![self.absent(&attribute)]));
        }
        value.after(setup)
    }

    /// A value made fit for an attribute.
    pub(super) fn admit(&mut self, value: Expr, attribute: &Attribute, span: Span) -> Expr {
        let value = self.coerce(value, &attribute.ty, span, &format!("`{}`", attribute.name));
        if self.check_literals(&value, attribute) {
            self.keep_to_states(value, attribute)
        } else {
            Expr::unknown()
        }
    }

    /// A text that equals a state becomes that constant, so states are compared by address.
    fn keep_to_states(&mut self, value: Expr, attribute: &Attribute) -> Expr {
        let known = value.as_const().is_some_and(|value| attribute.states.contains(&value));
        if attribute.states.is_empty() || known || value.ty.is_unknown() {
            return value;
        }
        self.spend(4 * attribute.states.len());
        let (span, mut setup) = (value.span, Vec::new());
        let value = self.bind(value, &mut setup);
        let quote = self.text(if value.ty == Ty::Text { "'" } else { "" });
        let tail = self.text(&format!(
            " is not a state of `{}`, which can be {}",
            attribute.name,
            self.states(attribute)
        ));
        let fault = fault_of(vec![quote.clone(), self.text_of(value.clone()), quote, tail]);
        let states = attribute.states.iter().map(|&state| Expr::constant(state, attribute.ty.clone()));
        let arms = states.map(|state| (value.clone().equals(state.clone()), state)).collect();
        let otherwise = Expr::constant(attribute.states[0], attribute.ty.clone()).after(vec![fault]);
        Expr { span, ..Expr::choose(arms, otherwise).after(setup) }
    }

    fn state_text(&self, state: Const, ty: &Ty) -> String {
        match state {
            Const::Text(id) => format!("'{}'", self.module.texts.all[id.0]),
            Const::Bits(bits) if *ty == Ty::Bool => (bits != 0).to_string(),
            Const::Bits(_) if ty.is_nullable() => "null".to_owned(),
            Const::Bits(bits) => bits.to_string(),
            Const::Float(float) => clix_vm::float_text(float),
        }
    }

    fn states(&self, attribute: &Attribute) -> String {
        listed(attribute.states.iter().map(|&state| self.state_text(state, &attribute.ty)), "or")
    }

    /// Reports the literals that the value may be and that are not among the states. True if there are none.
    pub(super) fn check_literals(&mut self, value: &Expr, attribute: &Attribute) -> bool {
        match (&value.kind, value.span) {
            _ if attribute.states.is_empty() || value.ty != attribute.ty => true,
            (ExprKind::Choose(arms, otherwise), _) => {
                let values = arms.iter().map(|(_, value)| value).chain([&**otherwise]);
                values.filter(|value| !self.check_literals(value, attribute)).count() == 0
            }
            (ExprKind::Const(literal), Some(span)) if !attribute.states.contains(literal) => {
                let error = self.not_a_state(*literal, attribute, span);
                self.report(error);
                false
            }
            _ => true,
        }
    }

    fn not_a_state(&self, literal: Const, attribute: &Attribute, span: Span) -> Diagnostic {
        let (name, shown) = (&attribute.name, self.state_text(literal, &attribute.ty));
        let error = Diagnostic::error(span, format!("{shown} is not a state of `{name}`"));
        let states: Vec<String> =
            attribute.states.iter().map(|&state| self.state_text(state, &attribute.ty)).collect();
        let mut others = self.game.classes.iter().flat_map(|class| &class.attributes);
        match others
            .find(|other| other.name != *name && other.ty == Ty::Text && other.states.contains(&literal))
        {
            Some(other) => {
                let (meant, states) = (&other.name, self.states(attribute));
                let error =
                    error.hint(format!("`{name}` can be {states}, and {shown} is a state of `{meant}`"));
                let before = self.source.text[..span.start as usize].trim_end_matches([' ', '=', '!']);
                match before.strip_suffix(name.as_str()) {
                    Some(rest) => error.fix(Span::of(rest.len()..before.len()), meant),
                    None => error,
                }
            }
            None => {
                let guess =
                    closest(shown.trim_matches('\''), states.iter().map(|state| state.trim_matches('\'')));
                let guess = guess.filter(|_| attribute.ty == Ty::Text).map(|state| format!("'{state}'"));
                error.hint(format!("`{name}` can be {}", self.states(attribute))).suggest(guess)
            }
        }
    }
}
