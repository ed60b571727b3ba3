//! A script's parts, in order: its constants, classes, variables, functions, and what runs first.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clix_compiler::ir::{Expr, ExprKind, Family, FuncId, LayoutId, LocalId, Node, Stmt, Ty, Type};

use crate::RUNTIME;
use crate::code::{Code, Line};
use crate::games::{WORLD, is_worlds};
use crate::writer::{Frame, Part, Writer};

impl Writer<'_> {
    pub fn script(&mut self, is_module: bool) -> Vec<Line> {
        let (script, types) = (self.script, &self.script.module.types);
        let steps = self.name_the_rest();
        let functions = self.apart(|this| {
            let is_plain = |func: &FuncId| script.routines.get(func).is_none_or(|own| own.class.is_none());
            let mut all = Vec::from_iter(this.names.functions.keys().copied().filter(is_plain));
            all.sort_by_key(|func| steps.iter().any(|own| own.contains(func)));
            for func in all {
                this.gap();
                this.function(func);
            }
        });
        let is_game = self.part == Part::Game;
        let variables = self.apart(if is_game { Self::state } else { Self::variables });
        let ending = self.apart(|this| this.ending(&steps));
        // Of the engine's classes, only those that are needed.
        self.used.extend(types.layouts().filter(|&class| !types.class(class).is_engines()));
        self.used.extend(&script.tabled);
        let mut classes = BTreeMap::new();
        while let Some(class) = self.used.pop_first() {
            if !is_game || !is_worlds(script, class) {
                classes.entry(class).or_insert_with(|| self.apart(|this| this.declare_class(class)));
            }
        }

        self.origin = None;
        let from = Code::quoted(&script.sources.main().name);
        self.line(format!("{} Converted from {from}.", self.either("//", "#")));
        let head = match (self.is_js(), is_module) {
            (true, true) => format!("import rt from \"./{RUNTIME}/index.cjs\";"),
            (true, false) => format!("\"use strict\";\nconst rt = require(\"./{RUNTIME}/index.cjs\");"),
            (false, _) => format!("from __future__ import annotations\n\nimport {RUNTIME} as rt"),
        };
        head.lines().for_each(|line| self.line(line));
        match (self.is_js(), is_module) {
            _ if !is_game => {}
            (true, true) => self.line(format!("import {WORLD} from \"./{RUNTIME}/{WORLD}.cjs\";")),
            (true, false) => self.line(format!("const {WORLD} = require(\"./{RUNTIME}/{WORLD}.cjs\");")),
            (false, _) => self.line(format!("from {RUNTIME} import {WORLD}")),
        }
        self.lines.extend(script.constants.first().map(|_| Line::default()));
        for (index, (_, value)) in script.constants.iter().enumerate() {
            let value = self.expr(value);
            self.statement(format!("{}{} = {value}", self.either("const ", ""), self.names.constants[index]));
        }
        self.lines.extend(classes.into_values().flatten().chain(variables).chain(functions).chain(ending));
        std::mem::take(&mut self.lines)
    }

    fn ending(&mut self, steps: &[Vec<FuncId>; 2]) {
        self.origin = None;
        self.gap();
        let run = |this: &mut Self| match this.part {
            Part::Game => this.play(steps),
            _ => this.statement(Code::run("run", this.function_names(&steps.concat()))),
        };
        if self.is_js() { run(self) } else { self.block("if __name__ == \"__main__\"", run) }
    }

    pub fn function_names(&self, all: &[FuncId]) -> Vec<Code> {
        all.iter().map(|func| Code::atom(&self.names.functions[func])).collect()
    }

    pub fn apart(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Line> {
        write(self);
        std::mem::take(&mut self.lines)
    }

    /// Names the functions that the source does not, and gives those that set constants and those that then start it.
    fn name_the_rest(&mut self) -> [Vec<FuncId>; 2] {
        let (script, functions) = (self.script, &self.script.module.functions);
        let called = |func: FuncId| {
            functions[func.index()].body.iter().filter_map(|stmt| match stmt {
                Stmt::Do(Expr { kind: ExprKind::Call(func, _), .. }) => Some(*func),
                _ => None,
            })
        };
        let constants =
            called(script.outline.prepare).filter(|func| !functions[func.index()].body.is_empty());
        let mut all = Vec::from_iter(constants.map(|func| (func, "set-constants".to_owned())));
        let count = all.len();
        all.extend(called(script.outline.start).map(|func| {
            let file = &script.sources.locate(functions[func.index()].span).0.name;
            let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
            let is_main = *file == script.sources.main().name;
            (func, if is_main { "main".to_owned() } else { format!("start-{stem}") })
        }));
        let steps = [&all[..count], &all[count..]].map(|some| some.iter().map(|(func, _)| *func).collect());
        for (event, handlers) in &script.outline.handlers {
            all.extend(handlers.iter().map(|handler| (handler.func, format!("on-{event}"))));
        }
        let raised = script.dispatchers.iter().filter(|(_, event)| script.outline.raised.contains(*event));
        all.extend(raised.map(|(&func, event)| (func, format!("raise-{event}"))));
        for (func, name) in all {
            self.names.functions.insert(func, self.names.top.claim(self.target, &name, |_| false));
        }
        steps
    }

    /// Each variable's index, and its type unless it may have any.
    pub fn own_variables(&self) -> Vec<(usize, Option<Type>)> {
        let module = &self.script.module;
        let is_engines = |index: usize| {
            module.types.globals.iter().any(|own| own.index == index && own.name.starts_with('&'))
        };
        let own = module.globals.iter().enumerate().filter(|&(index, _)| !is_engines(index));
        own.map(|(index, global)| (index, self.runtime_type(&global.ty))).collect()
    }

    fn variables(&mut self) {
        let globals = self.own_variables();
        self.origin = None;
        if !globals.is_empty() {
            self.gap();
        }
        for (index, ty) in globals {
            let (value, note) = (self.first_value(ty), self.annotation(ty));
            self.statement(format!(
                "{}{}{note} = {value}",
                self.either("let ", ""),
                self.names.globals[index]
            ));
        }
    }

    pub fn declare_class(&mut self, layout: LayoutId) {
        let (script, types) = (self.script, &self.script.module.types);
        let (class, name) = (types.class(layout), self.names.classes[&layout].clone());
        let parent = class.parent.map(|parent| self.class(parent));
        let is_kept = self.part != Part::Program;
        let parent = parent.or(is_kept.then(|| Code::atom("rt.Record")));
        let above =
            parent.as_ref().map(|parent| self.either(format!(" extends {parent}"), format!("({parent})")));
        // The runtime shows an object by the names and types that it had in Clixtalk.
        let described = class
            .fields
            .iter()
            .map(|(name, ty)| Code::list([name, &types.name(*ty)].map(|text| Code::quoted(text))));
        let described = Code::list([Code::quoted(&class.name)].into_iter().chain(described));
        let fields = |this: &mut Self| {
            let inherited = this.names.fields[&layout].len() - class.fields.len();
            for (index, &(_, ty)) in (inherited..).zip(&class.fields) {
                let (value, note) = (this.first_value(Some(ty)), this.annotation(Some(ty)));
                this.statement(format!(
                    "{}{}{note} = {value}",
                    this.either("", "self."),
                    this.names.fields[&layout][index]
                ));
            }
        };
        self.origin = None;
        self.gap();
        self.block(&format!("class {name}{}", above.unwrap_or_default()), |this| {
            match is_kept {
                true => this.kept_fields(layout),
                false => this.statement(format!("{}clix = {described}", this.either("static ", ""))),
            }
            if this.is_js() && !is_kept {
                fields(this);
            } else if !class.fields.is_empty() && !is_kept {
                this.gap();
                this.block("def __init__(self) -> None", |this| {
                    parent.iter().for_each(|_| this.statement("super().__init__()"));
                    fields(this);
                });
            }
            for (&func, _) in script.routines.iter().filter(|(_, routine)| routine.class == Some(layout)) {
                this.gap();
                this.function(func);
            }
        });
    }

    fn function(&mut self, func: FuncId) {
        let (function, routine) =
            (&self.script.module.functions[func.index()], self.script.routines.get(&func));
        self.frame = Frame { function: Some(function), routine, ..Frame::default() };
        let (mut read, mut written) = (BTreeSet::new(), BTreeSet::new());
        Node::Body(&function.body).walk(|node| {
            match node {
                Node::Expr(Expr { kind: ExprKind::Global(index), .. }) => read.insert(*index),
                Node::Stmt(Stmt::Assign(Expr { kind: ExprKind::Global(index), .. }, _)) => {
                    written.insert(*index)
                }
                _ => false,
            };
            true
        });
        read.into_iter().for_each(|index| self.frame.scope.keep(&self.names.globals[index]));

        let is_method = routine.is_some_and(|routine| routine.class.is_some());
        let mut params = Vec::from_iter((is_method && !self.is_js()).then(|| "self".to_owned()));
        self.frame.locals.extend(is_method.then_some((LocalId(0), Code::atom(self.either("this", "self")))));
        for index in usize::from(is_method)..function.params {
            params.push(
                self.declare(LocalId(index), "event")
                    + &self.annotation(self.runtime_type(&function.locals[index].ty)),
            );
        }
        let keyword = self.either(if is_method { "" } else { "function " }, "def ");
        self.origin = Some(function.span);
        self.block(&format!("{keyword}{}({})", self.names.functions[&func], params.join(", ")), |this| {
            let top = this.lines.len();
            if !this.is_js() && !written.is_empty() && this.part == Part::Program {
                let names = Vec::from_iter(written.iter().map(|&index| this.names.globals[index].as_str()));
                this.statement(format!("global {}", names.join(", ")));
            }
            this.body(&function.body);
            if routine.is_some_and(|routine| routine.is_constructor) {
                this.body(&[Stmt::Return(None)]);
            }
            if this.is_js() && !this.frame.temporaries.is_empty() {
                this.statement(format!("let {}", this.frame.temporaries.join(", ")));
                this.lines[top..].rotate_right(1);
            }
        });
    }

    /// `None` for a value of any type.
    fn runtime_type(&self, ty: &Ty) -> Option<Type> {
        Some(match ty {
            Ty::Bool => Type::Bool,
            Ty::Byte | Ty::Short | Ty::Int => Type::Int,
            Ty::Long => Type::Long,
            Ty::Float => Type::Float,
            Ty::Text => Type::Text,
            Ty::List(_) => Type::Array,
            Ty::Map(..) => Type::Map,
            Ty::Vector(shape) => Type::Vector(*shape),
            Ty::Class(class) => Type::Object(Family::only(self.script.classes[class.0])),
            _ => return None,
        })
    }

    fn annotation(&self, ty: Option<Type>) -> String {
        let name = match ty {
            _ if self.is_js() => return String::new(),
            None => "rt.Value",
            Some(Type::Bool) => "bool",
            Some(Type::Byte | Type::Short | Type::Int | Type::Long) => "int",
            Some(Type::Float) => "float",
            Some(Type::Text) => "str",
            Some(Type::Array) => "list",
            Some(Type::Map) => "rt.Dict",
            Some(Type::Vector(_)) => "rt.Vector",
            Some(Type::Object(family)) => return format!(": {} | None", self.names.classes[&family.first]),
        };
        format!(": {name}")
    }

    pub fn first_value(&mut self, ty: Option<Type>) -> Code {
        let zero = match ty {
            None | Some(Type::Object(_)) => Expr::zero(Ty::Null),
            Some(Type::Bool) => Expr::bool(false),
            Some(Type::Byte | Type::Short | Type::Int) => Expr::int(0),
            Some(Type::Long) => Expr::zero(Ty::Long),
            Some(Type::Float) => Expr::float(0.0),
            Some(Type::Array) => Expr::list(Vec::new(), Ty::Any),
            Some(Type::Text) => return Code::quoted(""),
            Some(Type::Map) => return self.new_object("rt.Dict", []),
            Some(vector @ Type::Vector(_)) => return self.vector(vector, None),
        };
        self.expr(&zero)
    }
}
