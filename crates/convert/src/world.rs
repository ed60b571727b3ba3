//! The module of the engine's classes and built-ins, which is written from their tables.

use clix_compiler::Builtin;

use crate::code::{Code, Line};
use crate::games::is_worlds;
use crate::names::spelled;
use crate::writer::Writer;

/// The type of its result, its name, and each parameter's type and name.
pub fn parts(builtin: &Builtin) -> (&str, &str, Vec<(&str, &str)>) {
    let (result, rest) = builtin.signature.split_once(' ').unwrap_or_default();
    let (name, params) = rest.trim_end_matches(')').split_once('(').unwrap_or_default();
    (result, name, params.split(", ").filter_map(|param| param.split_once(' ')).collect())
}

impl Writer<'_> {
    pub fn world(&mut self) -> Vec<Line> {
        let (script, summary) =
            (self.script, "The engine's classes and built-ins. `clix convert` writes this file.");
        let head = self.either(
            format!("// {summary}\n\"use strict\";\nconst rt = require(\"./index.cjs\");"),
            format!(
                "\"\"\"{summary}\"\"\"\n\nfrom __future__ import annotations\n\nimport {} as rt",
                crate::RUNTIME
            ),
        );
        head.lines().for_each(|line| self.line(line));
        let mut exported = Vec::new();
        for class in script.module.types.layouts().filter(|&class| is_worlds(script, class)) {
            self.declare_class(class);
            exported.push(self.names.classes[&class].clone());
        }
        for builtin in script.builtins.iter().filter(|builtin| !builtin.signature.contains('$')) {
            exported.push(self.declare_builtin(builtin));
        }
        if self.is_js() {
            self.gap();
            self.statement(format!("module.exports = {{ {} }}", exported.join(", ")));
        }
        std::mem::take(&mut self.lines)
    }

    fn written_type<'t>(&self, name: &'t str) -> &'t str {
        let (javascript, python) = match name {
            "void" => ("void", "None"),
            "boolean" => ("boolean", "bool"),
            "int" => ("number", "int"),
            "long" => ("bigint", "int"),
            "double" => ("number", "float"),
            "string" | "event" => ("string", "str"),
            "array" => ("any[]", "list"),
            "any" => ("any", "rt.Value"),
            class => (class, class),
        };
        self.either(javascript, python)
    }

    /// Gives its name.
    fn declare_builtin(&mut self, builtin: &Builtin) -> String {
        let (result, name, params) = parts(builtin);
        let (own, help, gives) = (spelled(self.target, name), builtin.help.trim(), self.written_type(result));
        let params = Vec::from_iter(params.into_iter().map(|(ty, name)| {
            (spelled(self.target, name.trim_end_matches('?')), self.written_type(ty), name.ends_with('?'))
        }));
        let args = params.iter().map(|(name, ..)| Code::atom(name));
        let call = Code::run("call", [Code::quoted(name), Code::list(args)]);
        let call = if result == "any" { call } else { Code::run("unboxed", [call]) };
        let written =
            |param: fn(&(String, &str, bool)) -> String| Vec::from_iter(params.iter().map(param)).join(", ");
        self.gap();
        let head = if self.is_js() {
            let types =
                written(|(name, ty, may_lack)| format!("{name}{}: {ty}", if *may_lack { "?" } else { "" }));
            self.line(format!("/** {help} @type {{({types}) => {gives}}} */"));
            format!("function {own}({})", written(|(name, ..)| name.clone()))
        } else {
            let params = written(|(name, ty, may_lack)| {
                format!("{name}: {ty}{}", if *may_lack { " | None = None" } else { "" })
            });
            format!("def {own}({params}) -> {gives}")
        };
        self.block(&head, |this| {
            if !this.is_js() {
                this.line(Code::quoted(help).0);
            }
            this.statement(format!("return {call}"));
        });
        own
    }
}
