//! Tells an editor what is in scope at one place, and which types a hole there may have.

use super::builtins::owner_of;
use super::functions::Declared;
use super::{Checker, containers};
use crate::Span;
use crate::ir::{ClassId, Expr, Ty};
use crate::library::Signature;
use crate::query::holes::{hole, is_hole};
use crate::query::{Sort, Survey, Symbol};
use crate::tiler::syntax::{self, ExprKind, ItemKind, StmtKind};

/// A few labels stand for parts of the grammar, and so are not used for values.
fn call<'n>(name: &str, params: impl Iterator<Item = &'n str>) -> String {
    let label = |name: &str| {
        if matches!(name, "name" | "type" | "look" | "event") {
            format!("the {name}")
        } else {
            name.to_owned()
        }
    };
    format!("{name}({})", Vec::from_iter(params.map(|name| hole(&label(name)))).join(", "))
}

impl Checker<'_> {
    fn awaits(&self, span: Span) -> bool {
        self.survey.as_ref().is_some_and(|(survey, _)| survey.awaits(span))
    }

    fn note(&mut self, symbols: Vec<Symbol>, is_member: bool) {
        let (has_result, is_in_loop) = (self.body.result.is_some(), !self.body.loops.is_empty());
        if let Some((survey, _)) = &mut self.survey {
            *survey = Survey {
                symbols: Some(symbols),
                is_member,
                is_in_loop,
                returns: (has_result, !has_result),
                ..survey.clone()
            };
        }
    }

    fn placed(&self, symbol: Symbol, span: Span) -> Symbol {
        match &self.survey {
            Some((_, sources)) => symbol.declared(sources, span),
            None => symbol,
        }
    }

    fn variable_symbol(&self, name: &str, sort: Sort, ty: &Ty, span: Span) -> Symbol {
        let symbol = Symbol::new(name, sort, format!("{} {name}", self.type_name(ty)), ty.clone());
        Symbol { is_assignable: true, ..self.placed(symbol, span) }
    }

    fn function_symbol(&self, Declared { syntax, result, .. }: &Declared<'_>) -> Symbol {
        let name = &syntax.name;
        let params = syntax.params.iter().map(|(ty, name)| self.source.slice(ty.span.to(name.span)));
        let signature =
            format!("{} {}({})", self.type_name(result), name.text, Vec::from_iter(params).join(", "));
        let template = call(&name.text, syntax.params.iter().map(|(_, name)| name.text.as_str()));
        Symbol {
            template,
            acts: true,
            ..self.placed(Symbol::new(&name.text, Sort::Function, signature, result.clone()), name.span)
        }
    }

    fn class_symbol(&self, class: ClassId) -> Symbol {
        let (own, span) = (self.class(class), self.classes[class.0].syntax.name.span);
        let attributes =
            own.attributes.iter().map(|own| format!(" attr {}: {};", own.name, self.type_name(&own.ty)));
        let signature = format!("class {} {{{} }}", own.name, String::from_iter(attributes));
        let template =
            format!("new {}", call(&own.name, own.attributes.iter().take(1).map(|own| own.name.as_str())));
        let ty = if own.is_tile() { Ty::Void } else { Ty::Class(class) };
        Symbol { template, ..self.placed(Symbol::new(&own.name, Sort::Class, signature, ty), span) }
    }

    fn own_symbols(&self, class: ClassId) -> Vec<Symbol> {
        let members = &self.classes[class.0];
        let attributes = self.class(class).attributes.iter().filter_map(|attribute| {
            let declared = members.syntax.attributes.iter().find(|own| own.name.text == attribute.name)?;
            Some(self.variable_symbol(&attribute.name, Sort::Field, &attribute.ty, declared.name.span))
        });
        attributes.chain(members.methods.values().map(|method| self.function_symbol(method))).collect()
    }

    fn builtin_symbols(&self, owner: &'static str) -> Vec<Symbol> {
        let mut symbols: Vec<Symbol> = Vec::new();
        for signature @ Signature { builtin, name, params, result, .. } in self.builtin_names(owner) {
            let (written, ty) =
                (format!("{} {}", self.type_name(result), signature.usage()), self.concrete(result.clone()));
            if let Some(first) = symbols.iter_mut().find(|symbol| symbol.name == *name) {
                first.signature += &format!("\n{written}");
                first.types.push(ty);
                continue;
            }
            let listed =
                signature.usage().trim_end_matches(')').split_once('(').map_or("", |(_, listed)| listed);
            let sort = [(params.is_some(), Sort::Builtin), (owner.is_empty(), Sort::Constant)]
                .into_iter()
                .find(|(is, _)| *is);
            symbols.push(Symbol {
                template: params.as_ref().map_or(name.to_string(), |_| {
                    call(name, listed.split(", ").filter_map(|param| param.split(' ').nth(1)))
                }),
                help: builtin.help.trim().to_owned(),
                group: if owner.to_lowercase().ends_with("look") { "look" } else { "" },
                acts: *result == Ty::Void || matches!(*name, "board" | "grid" | "roll"),
                is_assignable: !self.overloads(owner, &format!("{name}=")).is_empty(),
                ..Symbol::new(name, sort.map_or(Sort::Field, |(_, sort)| sort), written, ty)
            });
        }
        symbols
    }

    fn global_symbols(&self) -> Vec<Symbol> {
        let blocks = self
            .file
            .items
            .iter()
            .filter_map(|item| if let ItemKind::Init(block) = &item.kind { Some(block) } else { None });
        let declared = blocks
            .flatten()
            .filter_map(|stmt| if let StmtKind::Declare(all) = &stmt.kind { Some(all) } else { None });
        let symbols = declared.flatten().filter_map(|syntax::Declaration { name, .. }| {
            let ty = &self.module.globals[*self.globals.get(&name.text)?].ty;
            Some(self.variable_symbol(&name.text, Sort::Variable, ty, name.span))
        });
        symbols.collect()
    }

    pub(super) fn survey_scope(&mut self, span: Span) {
        if !self.awaits(span) {
            return;
        }
        let locals = self.body.names().filter_map(|name| {
            let local = self.body.lookup(name)?;
            let usage = self.body.usage[local.0];
            let symbol =
                self.variable_symbol(name, Sort::Variable, &self.body.locals[local.0].ty, usage.span);
            Some(Symbol { is_assignable: !usage.fixed, help: String::new(), ..symbol })
        });
        let mut symbols = Vec::from_iter(locals.chain(self.global_symbols()));
        symbols.extend(self.body.class.into_iter().flat_map(|class| self.own_symbols(class)));
        symbols.extend(self.functions.values().map(|function| self.function_symbol(function)));
        symbols.extend((0..self.classes.len()).map(|class| self.class_symbol(ClassId(class))));
        // `board` is both a value and the function that makes it.
        let (values, makers): (Vec<_>, Vec<_>) =
            self.builtin_names("").filter(|own| own.name == "board").partition(|own| own.params.is_none());
        symbols.extend(values.first().map(|own| Symbol {
            help: own.builtin.help.trim().to_owned(),
            ..Symbol::new(
                "board",
                Sort::Constant,
                Vec::from_iter(values.iter().chain(&makers).map(|own| own.builtin.signature)).join("\n"),
                Ty::Board,
            )
        }));
        symbols.extend(self.builtin_symbols("").into_iter().filter(|symbol| symbol.name != "board"));
        let item = self.file.items.iter().rfind(|item| item.span.start <= span.start);
        if item.is_some_and(|item| matches!(item.kind, ItemKind::Look(_))) {
            symbols.extend(["look", "boardLook"].into_iter().flat_map(|owner| self.builtin_symbols(owner)));
        }
        self.note(symbols, false);
    }

    fn container_symbols(&self, ty: &Ty) -> Vec<Symbol> {
        let key = if let Ty::Map(key, _) = ty { (**key).clone() } else { Ty::Unknown };
        let symbols = containers::members(ty).iter().map(|&name| {
            let (result, param, help) = match name {
                "length" => (Ty::Int, None, "How many it has."),
                "isEmpty" => (Ty::Bool, None, "Whether it has none."),
                "upper" => (Ty::Text, None, "In capitals."),
                "lower" => (Ty::Text, None, "In small letters."),
                "keys" => (Ty::list(key.clone()), None, "Its keys, in the order in which they came."),
                "contains" | "has" => (Ty::Bool, Some("value"), "Whether it has that."),
                "add" => (Ty::Void, Some("value"), "Puts a value at its end."),
                "remove" => (Ty::Void, Some("value"), "Takes that out."),
                "shuffle" => (Ty::Void, None, "Puts it in a random order."),
                _ => (Ty::Void, None, "Puts it in order."),
            };
            let acts = result == Ty::Void;
            let template =
                if acts || param.is_some() { call(name, param.into_iter()) } else { name.to_owned() };
            let signature = format!("{} {}", self.type_name(&result), template.replace(['‹', '›'], ""));
            Symbol {
                template,
                acts,
                help: help.to_owned(),
                ..Symbol::new(name, Sort::Field, signature, result)
            }
        });
        symbols.collect()
    }

    pub(super) fn survey_members(&mut self, ty: &Ty, span: Span) {
        if !self.awaits(span) {
            return;
        }
        let classes: Vec<ClassId> = match ty {
            Ty::Class(class) => vec![*class],
            Ty::Piece => self.piece_classes().collect(),
            Ty::Tile => self.tile_class().into_iter().chain(self.piece_classes()).collect(),
            _ => Vec::new(),
        };
        let own = classes.into_iter().flat_map(|class| self.own_symbols(class));
        self.note(
            own.chain(self.builtin_symbols(owner_of(ty))).chain(self.container_symbols(ty)).collect(),
            true,
        );
    }

    /// A hole fits anywhere, unless it is being tried with one type.
    pub(super) fn hole(&mut self, span: Span) -> Expr {
        let Some((survey, _)) = self.survey.as_mut().filter(|(survey, _)| span.touches(survey.at)) else {
            return Expr::unknown();
        };
        survey.is_untried = !std::mem::replace(&mut survey.is_met, true) || survey.is_untried;
        survey.assumed.clone().map_or_else(Expr::unknown, |ty| self.parameter(ty))
    }

    /// `None` unless what is assigned to is a hole, or ends in one.
    pub(super) fn hole_as_target(&mut self, place: &syntax::Expr) -> Option<Expr> {
        let span = match &place.kind {
            ExprKind::Name(name) if is_hole(name) => place.span,
            ExprKind::Member(_, name) if is_hole(&name.text) => name.span,
            _ => return None,
        };
        self.survey.iter_mut().for_each(|(survey, _)| survey.is_target |= span.touches(survey.at));
        Some(self.value(place, None))
    }

    /// After a statement: checks it again with each type for its hole.
    pub(super) fn survey_statement(&mut self, stmt: &syntax::Stmt) {
        self.survey_scope(stmt.span);
        let Some((survey, _)) =
            self.survey.as_mut().filter(|(survey, _)| stmt.span.touches(survey.at) && survey.is_untried)
        else {
            return;
        };
        let lists = [Ty::Int, Ty::Text, Ty::Tile, Ty::Move].map(Ty::list);
        let simple =
            [Ty::Bool, Ty::Int, Ty::Float, Ty::Text, Ty::Null, Ty::Void, Ty::Coord, Ty::Tile, Ty::Move];
        let types = survey.take_trials(simple.into_iter().chain(lists));
        let kept = (std::mem::take(&mut self.diagnostics), std::mem::take(&mut self.missing), self.steps);
        let mut trials = Vec::new();
        for ty in types {
            self.survey.iter_mut().for_each(|(survey, _)| survey.assumed = Some(ty.clone()));
            self.scoped(|this| this.lower_statement(stmt, &mut Vec::new()));
            trials.push((ty, std::mem::take(&mut self.diagnostics)));
            (self.missing, self.steps) = (Default::default(), kept.2);
        }
        (self.diagnostics, self.missing) = (kept.0, kept.1);
        if let Some((survey, _)) = &mut self.survey {
            survey.judge(trials);
        }
    }
}
