//! Tells an editor what is in scope at one place, and which types a hole there may have.

use super::Checker;
use super::classes::Member;
use super::declarations::Visibility;
use super::expressions::Purpose;
use super::names::{Declared, Item};
use super::scopes::Role;
use super::types::array;
use crate::Span;
use crate::clixtalk::BUILTINS;
use crate::clixtalk::modules::ENGINE;
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, Expr, FuncId, Ty};
use crate::query::holes::hole;
use crate::query::{Sort, Survey, Symbol};

/// Built-ins that give a value, and are as often called for what they do.
const ACTING: [&str; 13] = [
    "&place",
    "&hand",
    "&launch",
    "&level",
    "&add-grid",
    "&raise",
    "&remove",
    "&pop",
    "&table",
    "&stack",
    "&card",
    "&roll",
    "&deal",
];

fn call(name: &str, args: impl Iterator<Item = String>) -> String {
    format!("({name}{})", String::from_iter(args.map(|arg| format!(" {arg}"))))
}

impl<'a> Checker<'a> {
    fn awaits(&self, span: Span) -> bool {
        self.survey.as_ref().is_some_and(|survey| survey.awaits(span))
    }

    fn note(&mut self, symbols: Vec<Symbol>, is_member: bool) {
        let returns = match self.frame.role {
            Role::Function(_) => (true, false),
            Role::Handler => (true, true),
            _ => (false, true),
        };
        let (symbols, is_in_loop) = (Some(symbols), !self.frame.loops.is_empty());
        self.survey = self.survey.take().map(|old| Survey { symbols, is_member, is_in_loop, returns, ..old });
    }

    fn type_name(&self, ty: &Ty) -> String {
        self.runtime_type(ty).map_or("any".to_owned(), |ty| self.module.types.name(ty))
    }

    fn variable(&self, name: &str, sort: Sort, ty: &Ty, span: Span, is_assignable: bool) -> Symbol {
        let symbol = Symbol::new(name, sort, format!("({} {name})", self.type_name(ty)), ty.clone());
        Symbol { is_assignable, ..symbol.declared(self.sources, span) }
    }

    fn parameter_list(&self, func: FuncId) -> String {
        let routine = &self.routines[&func];
        let each = routine.params.iter().zip(&routine.types);
        Vec::from_iter(each.map(|(param, ty)| format!("({} {})", self.type_name(ty), param.name))).join(" ")
    }

    fn holes_of(&self, func: FuncId) -> impl Iterator<Item = String> {
        self.routines[&func].params.iter().map(|param| argument("", param.name))
    }

    fn function(&self, name: &str, func: FuncId) -> Symbol {
        let routine = &self.routines[&func];
        let head = match routine.result() {
            Ty::Void => "proc".to_owned(),
            ty => format!("func {}", self.type_name(&ty)),
        };
        let signature = format!("({head} {name} ({}))", self.parameter_list(func));
        let symbol = Symbol::new(name, Sort::Function, signature, routine.result())
            .declared(self.sources, routine.span);
        // The engine has methods that only read a field.
        match routine.file == ENGINE && routine.params.is_empty() && routine.result() != Ty::Void {
            true => self.variable(name, Sort::Field, &routine.result(), routine.span, false),
            false => Symbol { template: call(name, self.holes_of(func)), acts: true, ..symbol },
        }
    }

    fn class(&self, id: ClassId) -> Symbol {
        let class = &self.classes[id.0];
        let parent = class.parent.map(|parent| self.classes[parent.0].name.to_owned());
        let mut signature = call("class", [class.name.to_owned()].into_iter().chain(parent));
        for &func in class.constructors.values().flatten() {
            signature += &format!("\n(cons ({}))", self.parameter_list(func));
        }
        let shortest = class.constructors.values().next().copied().flatten();
        let template = call(class.name, shortest.into_iter().flat_map(|func| self.holes_of(func)));
        Symbol {
            template,
            ..Symbol::new(class.name, Sort::Class, signature, Ty::Class(id))
                .declared(self.sources, class.span)
        }
    }

    /// Those that can be reached from here.
    fn members_of(&self, class: ClassId) -> Vec<Symbol> {
        let all = self
            .lineage(class)
            .flat_map(|owner| self.classes[owner.0].members.iter().map(move |member| (owner, member)));
        let symbols =
            all.filter(|(_, (_, member))| self.exists(member)).filter_map(|(owner, (name, member))| {
                let symbol = match member {
                    Member::Method(func) => self.function(name, *func),
                    Member::Field(field) => {
                        let is_own = self.frame.class.is_some_and(|class| self.extends(class, owner));
                        let is_assignable =
                            is_own || matches!(field.visibility, Visibility::Public | Visibility::Write);
                        (is_own || field.visibility != Visibility::Private).then_some(())?;
                        self.variable(name, Sort::Field, &field.ty, field.span, is_assignable)
                    }
                };
                Some(Symbol { owner: self.classes[owner.0].name.to_owned(), ..symbol })
            });
        symbols.collect()
    }

    fn tops(&self) -> Vec<Symbol> {
        let mut all = Vec::from_iter(
            self.names.keys().flat_map(|name| self.visible(name).map(move |found| (*name, found))),
        );
        all.sort_by_key(|(_, (order, _))| *order);
        let symbol = |(name, (_, Declared { item, file, span }))| match item {
            Item::Global(index) => {
                let is_open =
                    matches!(self.globals[index].visibility, Visibility::Public | Visibility::Write);
                self.variable(
                    name,
                    Sort::Variable,
                    &self.module.globals[index].ty,
                    span,
                    is_open || file == self.frame.file,
                )
            }
            Item::Constant(index) => {
                let ty = self.constants[index].known().map_or(Ty::Any, |value| value.ty.clone());
                let (source, within) = self.sources.locate(span);
                let signature = source.slice(source.line_span(within.start)).trim().to_owned();
                Symbol { signature, ..self.variable(name, Sort::Constant, &ty, span, false) }
            }
            Item::Function(func) => self.function(name, func),
            Item::Class(class) => self.class(class),
        };
        all.into_iter().map(symbol).collect()
    }

    fn builtin_symbol(&mut self, signatures: &[&'static str], help: &str, group: &'static str) -> Symbol {
        let parts = Vec::from_iter(signatures.iter().filter_map(|signature| {
            let (result, rest) = signature.split_once(' ')?;
            let (name, params) = rest.trim_end_matches(')').split_once('(')?;
            Some((
                result,
                format!("&{name}"),
                Vec::from_iter(params.split(", ").filter_map(|param| param.split_once(' '))),
            ))
        }));
        let usages = parts.iter().map(|(result, name, params)| {
            let usage =
                call(name, params.iter().map(|(ty, name)| format!("({ty} {})", name.replace("...", "…"))));
            if *result == "void" { usage } else { format!("{usage} → {result}") }
        });
        let (_, name, params) = &parts[0];
        let needed = params.iter().take_while(|(_, name)| !name.ends_with('?'));
        let types = Vec::from_iter(parts.iter().map(|(result, ..)| self.signature_type(result)));
        Symbol {
            template: call(name, needed.map(|(ty, name)| argument(ty, name.trim_end_matches('.')))),
            help: help.trim().to_owned(),
            acts: types.contains(&Ty::Void) || ACTING.contains(&name.as_str()),
            group,
            types,
            ..Symbol::new(name, Sort::Builtin, Vec::from_iter(usages).join("\n"), Ty::Void)
        }
    }

    fn builtin_symbols(&mut self) -> Vec<Symbol> {
        let (file, mut symbols) = (std::mem::replace(&mut self.frame.file, ENGINE), Vec::new());
        for (group, entry) in
            BUILTINS.iter().flat_map(|group| group.entries.iter().map(move |entry| (group.name, entry)))
        {
            // A menu has one for each count of arguments, and help shows them all.
            let all = Vec::from_iter(entry.signatures());
            let signature = self.builtin_symbol(&all, entry.help, group).signature;
            for alike in all.chunk_by(|a, b| a.split(' ').count() == b.split(' ').count()) {
                symbols.push(Symbol {
                    signature: signature.clone(),
                    ..self.builtin_symbol(alike, entry.help, group)
                });
            }
        }
        for builtin in self.library.builtins.iter().filter(|builtin| !builtin.signature.contains('$')) {
            symbols.push(self.builtin_symbol(&[builtin.signature], builtin.help, "World"));
        }
        self.frame.file = file;
        symbols
    }

    fn event_symbols(&self) -> Vec<Symbol> {
        let event = |name: &str| Symbol::new(name, Sort::Event, format!("the event {name}"), Ty::Void);
        let own = self.events.iter().filter(|(name, _)| !self.library.events.contains(name));
        let own = own.map(|(name, own)| event(name).declared(self.sources, own.span));
        self.library.events.iter().map(|name| event(name)).chain(own).collect()
    }

    pub(super) fn survey_scope(&mut self, span: Span) {
        if !self.awaits(span) {
            return;
        }
        let locals = self.frame.names().rev().filter_map(|name| {
            let binding = self.frame.binding(name)?;
            let sort = if binding.is_constant { Sort::Constant } else { Sort::Variable };
            let symbol = self.variable(name, sort, &binding.value.ty, binding.span, !binding.is_constant);
            Some(Symbol { help: String::new(), ..symbol })
        });
        let mut symbols = Vec::from_iter(locals);
        if let Some(class) = self.frame.class {
            symbols.push(self.variable(
                "this",
                Sort::Variable,
                &Ty::Class(class),
                self.classes[class.0].span,
                false,
            ));
            symbols.extend(self.members_of(class));
        }
        symbols.extend(self.tops());
        if self.frame.role == Role::Constant {
            symbols.retain(|symbol| symbol.sort == Sort::Constant);
        }
        symbols.extend(self.builtin_symbols());
        symbols.extend(self.event_symbols());
        self.note(symbols, false);
    }

    fn classes_that(&self, is_wanted: impl Fn(ClassId) -> bool) -> Vec<Symbol> {
        let is_one = |symbol: &Symbol| matches!(symbol.types[..], [Ty::Class(class)] if is_wanted(class));
        self.tops().into_iter().filter(|symbol| symbol.sort == Sort::Class && is_one(symbol)).collect()
    }

    pub(super) fn survey_members(&mut self, ty: &Ty, span: Span) {
        if self.awaits(span) {
            let own = if let Ty::Class(class) = *ty { Some(class) } else { None };
            let casts = self.classes_that(|class| {
                own.map_or(*ty == Ty::Any, |own| own != class && self.extends(class, own))
            });
            let casts =
                casts.into_iter().map(|class| Symbol { template: format!("({})", class.name), ..class });
            self.note(own.into_iter().flat_map(|class| self.members_of(class)).chain(casts).collect(), true);
        }
    }

    /// For a position of a handler's list.
    pub(super) fn survey_classes(&mut self, ty: &Ty, span: Span) {
        if self.awaits(span) {
            self.note(self.classes_that(|class| self.fits(&Expr::zero(Ty::Class(class)), ty)), true);
        }
    }

    /// A hole is of any type, unless it is being tried with one.
    pub(super) fn hole(&mut self, span: Span, purpose: Purpose) -> Expr {
        let mut ty = Ty::Any;
        if let Some(survey) = self.survey.as_mut().filter(|survey| span.touches(survey.at)) {
            survey.is_untried = !std::mem::replace(&mut survey.is_met, true) || survey.is_untried;
            survey.is_target = purpose != Purpose::Read;
            ty = survey.assumed.clone().unwrap_or(ty);
        }
        if purpose == Purpose::Read {
            Expr::call(FuncId(0), Vec::new(), ty)
        } else {
            self.frame.local("", ty).1
        }
    }

    /// After a statement: checks it again with each type for its hole.
    pub(super) fn survey_statement(&mut self, node: &'a Node) {
        self.survey_scope(node.span);
        let Some(survey) =
            self.survey.as_mut().filter(|survey| node.span.touches(survey.at) && survey.is_untried)
        else {
            return;
        };
        let types = survey.take_trials([Ty::Bool, Ty::Int, Ty::Float, Ty::Text, Ty::Null, Ty::Void, array()]);
        let (kept, mut trials) =
            ((std::mem::take(&mut self.diagnostics), self.errors, self.steps), Vec::new());
        for ty in types {
            self.survey.iter_mut().for_each(|survey| survey.assumed = Some(ty.clone()));
            _ = self.scoped(|this| this.statement(node, &mut Vec::new()));
            trials.push((ty, std::mem::take(&mut self.diagnostics)));
            (self.errors, self.steps) = (kept.1, kept.2);
        }
        self.diagnostics = kept.0;
        if let Some(survey) = &mut self.survey {
            survey.judge(trials);
        }
    }
}

/// A hole for a parameter. A few labels stand for parts of the grammar, and so are not used for values.
fn argument(ty: &str, name: &str) -> String {
    match (ty, name) {
        ("class", _) => hole("class"),
        ("event", _) => format!("\"{}\"", hole("event")),
        (_, "name" | "type" | "class" | "event" | "look") => hole(&format!("the {name}")),
        _ => hole(name),
    }
}
