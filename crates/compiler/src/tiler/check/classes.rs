//! Classes: their attributes and layouts, and `new`.

use std::collections::BTreeMap;

use super::Checker;
use super::functions::Declared;
use super::loops::Collection;
use crate::ir::{ClassId, Const, Expr, ExprKind, FuncId, LayoutId, Stmt, Ty};
use crate::spelling::{counted, listed};
use crate::tiler::script::{Attribute, Class};
use crate::tiler::syntax::{self, Arg, ItemKind, Name, Operator};
use crate::{Diagnostic, Span, limits};

/// What only the compiler needs to know of a class.
pub(super) struct Members<'a> {
    pub syntax: &'a syntax::Class,
    /// Beside the class's attributes.
    defaults: Vec<Initial<'a>>,
    pub methods: BTreeMap<&'a str, Declared<'a>>,
}

#[derive(Clone, Copy)]
enum Initial<'a> {
    Empty,
    Const(Const),
    Computed(FuncId, &'a syntax::Expr),
}

fn is_literal(value: &syntax::Expr) -> bool {
    use syntax::ExprKind as E;
    matches!(value.unbracketed().kind, E::Integer(_) | E::Float(_) | E::Text(_) | E::Bool(_) | E::Null)
}

impl<'a> Checker<'a> {
    pub(super) fn class(&self, class: ClassId) -> &Class {
        &self.game.classes[class.0]
    }

    pub(super) fn class_named(&self, name: &str) -> Option<ClassId> {
        self.game.classes.iter().position(|class| class.name == name).map(ClassId)
    }

    pub(super) fn class_names(&self) -> impl Iterator<Item = &str> {
        self.game.classes.iter().map(|class| class.name.as_str())
    }

    pub(super) fn tile_class(&self) -> Option<ClassId> {
        self.class_named("Tile")
    }

    pub(super) fn piece_classes(&self) -> impl Iterator<Item = ClassId> {
        (0..self.game.classes.len()).map(ClassId).filter(|&class| !self.class(class).is_tile())
    }

    pub(super) fn type_of_class(&self, class: ClassId) -> Ty {
        if self.class(class).is_tile() { Ty::Tile } else { Ty::Class(class) }
    }

    /// Counts the work of going through the attributes of these classes, and their states.
    pub(super) fn spend_on_attributes(&mut self, classes: &[ClassId]) {
        let attributes = classes.iter().flat_map(|&class| &self.class(class).attributes);
        self.spend(classes.len() + attributes.map(|attribute| 1 + attribute.states.len() / 8).sum::<usize>());
    }

    pub(super) fn no_such_class(&mut self, name: &Name) -> Expr {
        let error = Diagnostic::error(name.span, format!("there is no class called `{}`", name.text));
        let error = error.hint(format!("declare it: `class {} {{ attr player: string; }}`", name.text));
        self.fail_unknown(self.with_guess(error, &name.text, self.class_names()))
    }

    pub(super) fn declare_classes(&mut self) {
        for item in &self.file.items {
            let ItemKind::Class(syntax) = &item.kind else { continue };
            let name = &syntax.name;
            if let Some(first) = self.class_named(&name.text) {
                self.already_declared(name, "a class", self.classes[first.0].syntax.name.span);
            } else if Ty::named(&name.text).is_some_and(|ty| !matches!(ty, Ty::Tile | Ty::Piece)) {
                let error = Diagnostic::error(name.span, format!("`{}` is a built-in type", name.text));
                self.report(error.hint("give the class another name"));
            } else if (self.classes.len() + 1).max(syntax.attributes.len()) > limits::CLASSES {
                let message = format!(
                    "the limit is {} classes in a game, and as many attributes in a class",
                    limits::CLASSES
                );
                self.report(Diagnostic::error(name.span, message));
                break;
            } else {
                let layout = LayoutId(LayoutId::FIRST_FREE.0 + self.module.layouts.len() as u16);
                let class = Class { name: name.text.clone(), layout, attributes: Vec::new(), player: None };
                let fields =
                    if class.is_tile() { &self.library.tile_fields } else { &self.library.piece_fields };
                self.module.layouts.push(fields.clone());
                self.game.classes.push(class);
                self.classes.push(Members { syntax, defaults: Vec::new(), methods: BTreeMap::new() });
            }
        }
        for class in (0..self.classes.len()).map(ClassId) {
            for attribute in &self.classes[class.0].syntax.attributes {
                self.declare_attribute(class, attribute);
            }
        }
    }

    fn declare_attribute(&mut self, class: ClassId, syntax: &'a syntax::Attribute) {
        let (name, is_tile) = (&syntax.name, self.class(class).is_tile());
        let siblings = &self.classes[class.0].syntax.attributes;
        if let Some(first) =
            siblings.iter().find(|other| other.name.text == name.text && other.name.span < name.span)
        {
            return self.already_declared(name, "an attribute", first.name.span);
        }
        if ["x", "y", "visibleTo", if is_tile { "piece" } else { "knownTo" }].contains(&name.text.as_str()) {
            let owner = if is_tile { "tile" } else { "piece" };
            let error = Diagnostic::error(name.span, format!("every {owner} has `{}` already", name.text));
            return self.report(error.hint("remove this line, or choose another name"));
        }
        let ty = self.resolve(&syntax.ty);
        let has_exact = siblings.iter().any(|other| other.name.text == "player");
        let names_owner =
            !is_tile && (name.text == "player" || name.text == "players" && !has_exact && ty == Ty::Text);
        if names_owner && !self.fits(&ty, &Ty::Text) {
            let warning =
                Diagnostic::warning(syntax.ty.span, "`player` names a piece's owner only if it is a string");
            self.report(warning.hint("make it a `string`, and give it `me`"));
        }
        let field = if names_owner && ty == Ty::Text {
            self.game.classes[class.0].player = Some(self.class(class).attributes.len());
            self.piece_field("$player")
        } else {
            let layout = &mut self.module.layouts[self.library.records.len() + class.0];
            layout.push(ty.kind());
            layout.len() - 1
        };
        let states = syntax.states.iter().filter_map(|state| self.state(state, &ty)).collect();
        let attribute = Attribute { name: name.text.clone(), ty, field, states };
        let initial = match &syntax.default {
            Some(value) if is_literal(value) => {
                let checked = self.value(value, Some(&attribute.ty));
                self.admit(checked, &attribute, value.span).as_const().map_or(Initial::Empty, Initial::Const)
            }
            Some(value) => Initial::Computed(self.reserve_function(), value),
            None => attribute.states.first().map_or(Initial::Empty, |&first| Initial::Const(first)),
        };
        self.game.classes[class.0].attributes.push(attribute);
        self.classes[class.0].defaults.push(initial);
    }

    fn state(&mut self, state: &syntax::Expr, ty: &Ty) -> Option<Const> {
        if !is_literal(state) {
            let error =
                Diagnostic::error(state.span, "a state is a plain string, number or `true` or `false`");
            self.report(match state.as_name() {
                Some(word) => error.hint("put it in quotes").fix(state.span, format!("'{word}'")),
                None => error,
            });
            return state.as_name().map(|word| Const::Text(self.module.texts.intern(word)));
        }
        self.typed(state, ty, "a state of this attribute").as_const()
    }

    /// Lowers what may use the variables of `init`.
    pub(super) fn class_bodies(&mut self) {
        for class in (0..self.classes.len()).map(ClassId) {
            for (index, initial) in self.classes[class.0].defaults.clone().into_iter().enumerate() {
                let Initial::Computed(func, value) = initial else { continue };
                let attribute = self.class(class).attributes[index].clone();
                self.define(func, (&format!("the default of {}", attribute.name), value.span), 0, |this| {
                    let checked = this.value(value, Some(&attribute.ty));
                    vec![Stmt::Return(Some(this.admit(checked, &attribute, value.span)))]
                });
            }
        }
        let Some(class) = self.tile_class() else { return };
        self.define(self.glue.furnish, ("", self.classes[class.0].syntax.name.span), 1, |this| {
            let (board, tile) = (this.parameter(Ty::Board), this.temporary(Ty::Tile));
            let record = this.record(class, Vec::new());
            let furnish = this.perform("$furnish", [this.local(tile), record]);
            vec![this.each(Collection::Board(board.clone()), tile, vec![furnish]), Stmt::Return(Some(board))]
        });
    }

    /// A new object with these attributes, by index, and the others at their defaults.
    fn record(&mut self, class: ClassId, given: Vec<(usize, Expr)>) -> Expr {
        self.spend_on_attributes(&[class]);
        let attributes = self.class(class).attributes.clone();
        let missing: Vec<usize> =
            (0..attributes.len()).filter(|index| given.iter().all(|(at, _)| at != index)).collect();
        let mut fields: Vec<_> =
            given.into_iter().map(|(index, value)| (attributes[index].field, value)).collect();
        for index in missing {
            let ty = attributes[index].ty.clone();
            let value = match self.classes[class.0].defaults.get(index) {
                Some(Initial::Const(value)) => Expr::constant(*value, ty),
                Some(Initial::Computed(func, _)) => Expr::call(*func, Vec::new(), ty),
                Some(Initial::Empty) | None => self.default_of(&ty),
            };
            fields.push((attributes[index].field, value));
        }
        if !self.class(class).is_tile() {
            fields.push((self.piece_field("$serial"), self.primitive("$nextSerial", [])));
        }
        Expr::new(ExprKind::New(self.class(class).layout, fields), Ty::Class(class))
    }

    pub(super) fn construct(&mut self, name: &Name, args: &[Arg]) -> Expr {
        if name.text == "Tile" {
            let error =
                Diagnostic::error(name.span, "tiles come with their board, and cannot be made one by one");
            return self
                .fail(error.hint("set a tile's attributes instead: `board[0, 0].terrain = 'water';`"));
        }
        let Some(class) = self.class_named(&name.text) else { return self.no_such_class(name) };
        let mut given = Vec::new();
        for (index, value) in self.attribute_arguments(class, args) {
            let attribute = self.class(class).attributes[index].clone();
            let checked = self.value(value, Some(&attribute.ty));
            given.push((index, self.admit(checked, &attribute, value.span)));
        }
        self.record(class, given)
    }

    /// Pairs the values of `new` or a pattern with the indexes of their attributes.
    pub(super) fn attribute_arguments<'s>(
        &mut self,
        class: ClassId,
        args: &'s [Arg],
    ) -> Vec<(usize, &'s syntax::Expr)> {
        let mut paired: Vec<(usize, &syntax::Expr)> = Vec::new();
        for (position, arg) in args.iter().enumerate() {
            let (index, value) = match arg {
                Arg::Plain(syntax::Expr {
                    kind: syntax::ExprKind::Binary(left, Operator::Eq, right),
                    ..
                }) if left.as_name().is_some_and(|name| {
                    !self.is_variable(name)
                        && !self.is_own_attribute(name)
                        && self.class(class).attributes.iter().any(|attribute| attribute.name == name)
                }) =>
                {
                    self.needs_equals(left.span, "==", right.span);
                    continue;
                }
                Arg::Plain(value) => (self.positional(class, position, value.span), value),
                Arg::Named(name, value) => (self.named_attribute(class, name), value),
                Arg::Lambda(name, value) => {
                    self.needs_equals(name.span, ":", value.span);
                    continue;
                }
                Arg::Binder(_) => {
                    self.report(Diagnostic::error(arg.span(), "this is no attribute's value"));
                    continue;
                }
            };
            let Some(index) = index else { continue };
            if paired.iter().any(|(other, _)| *other == index) {
                let name = &self.class(class).attributes[index].name;
                self.report(Diagnostic::error(arg.span(), format!("`{name}` is given a value twice")));
            }
            paired.push((index, value));
        }
        paired
    }

    fn needs_equals(&mut self, name: Span, sign: &str, value: Span) {
        let between = name.after().to(value.before());
        let error = Diagnostic::error(between, "an attribute is given its value with `=`");
        self.report(error.hint(format!("write `=` in place of `{sign}`")).fix(between, "="));
    }

    fn attribute_list(&self, class: ClassId) -> String {
        let Class { name, attributes, .. } = self.class(class);
        match listed(attributes.iter().map(|attribute| format!("`{}`", attribute.name)), "and") {
            names if names.is_empty() => format!("add one to class `{name}`, as in `attr player: string;`"),
            names => format!("`{name}` has {names}"),
        }
    }

    fn positional(&mut self, class: ClassId, position: usize, span: Span) -> Option<usize> {
        let Class { name, attributes, .. } = self.class(class);
        if position == attributes.len() {
            let message =
                format!("this value is one too many: `{name}` has {}", counted(position, "attribute"));
            self.fail_missing(Diagnostic::error(span, message).hint(self.attribute_list(class)));
        }
        (position < self.class(class).attributes.len()).then_some(position)
    }

    fn named_attribute(&mut self, class: ClassId, name: &Name) -> Option<usize> {
        if let Some(&(_, index)) = self.find_attribute(&[class], name).first() {
            return Some(index);
        }
        let Class { name: class_name, attributes, .. } = self.class(class);
        let error =
            Diagnostic::error(name.span, format!("`{class_name}` has no attribute called `{}`", name.text));
        let names = attributes.iter().map(|attribute| attribute.name.as_str());
        self.fail_unknown(self.with_guess(error.hint(self.attribute_list(class)), &name.text, names));
        None
    }
}
