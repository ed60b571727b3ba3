//! What makes a script a game that the engine can run: its state and its fields with their types, and the list of its handlers.

use clix_compiler::clixtalk::Lowered;
use clix_compiler::ir::{FuncId, LayoutId, ShapeId, Type};

use crate::code::Code;
use crate::writer::Writer;

/// The names of the object that has a game's variables, and of the module that has the engine's classes and built-ins.
pub const STATE: &str = "game";
pub const WORLD: &str = "world";
/// A list that is longer has a line for each item.
const WIDTH: usize = 80;

/// Whether anything in it is for the engine.
pub fn is_one(script: &Lowered) -> bool {
    let (outline, types) = (&script.outline, &script.module.types);
    let is_engines = |name: &String| script.builtins.iter().any(|own| crate::world::parts(own).1 == name);
    let extends_engines = |class| {
        !types.class(class).is_engines() && types.lineage(class).any(|above| types.class(above).is_engines())
    };
    outline.called.iter().any(is_engines)
        || !outline.handlers.is_empty()
        || outline.title.is_some()
        || outline.players.is_some()
        || types.layouts().any(extends_engines)
}

/// Whether a class is the engine's, and the same in every game.
pub fn is_worlds(script: &Lowered, class: LayoutId) -> bool {
    script.module.types.class(class).is_engines() && !script.tabled.contains(&class)
}

impl Writer<'_> {
    /// Two modules' classes of one name are told apart.
    fn key(&self, class: LayoutId) -> String {
        self.script.module.types.class(class).key.replace('#', "-")
    }

    /// As a declaration writes it.
    fn declared(&self, ty: Type) -> String {
        let types = &self.script.module.types;
        match ty {
            Type::Object(family) => self.key(family.first).trim_start_matches('&').to_owned(),
            Type::Vector(id) => {
                let item = types.shape(id).item;
                types.name(ty).replacen(
                    &format!(" {} ", types.name(item)),
                    &format!(" {} ", self.declared(item)),
                    1,
                )
            }
            _ => types.name(ty),
        }
    }

    /// On one line, if that is short.
    fn listing(&mut self, open: &str, items: Vec<String>, close: &str) {
        if items.iter().map(|item| item.len() + 2).sum::<usize>() + open.len() <= WIDTH {
            return self.line(format!("{open}{}{close}", items.join(", ")));
        }
        self.line(open);
        self.depth += 1;
        items.into_iter().for_each(|item| self.line(item + ","));
        self.depth -= 1;
        self.line(close);
    }

    /// Each has its name here and its type. One of the engine's also has the name that the engine knows, if that is another.
    pub fn kept_fields(&mut self, layout: LayoutId) {
        let (class, names) = (self.script.module.types.class(layout), &self.names.fields[&layout]);
        let fields =
            class.fields.iter().zip(&names[names.len() - class.fields.len()..]).map(|((own, ty), name)| {
                let known = Some(own).filter(|own| class.is_engines() && *own != name);
                Code::list(
                    [name, &self.declared(*ty)].into_iter().chain(known).map(|text| Code::quoted(text)),
                )
                .0
            });
        let items = Vec::from_iter([Code::quoted(&self.key(layout)).0].into_iter().chain(fields));
        let (open, close) = self.either(("static clix = rt.declare(this, [", "]);"), ("clix = [", "]"));
        self.listing(open, items, close);
    }

    pub fn state(&mut self) {
        self.origin = None;
        self.gap();
        self.line(format!("{} The engine keeps these, and every object's fields.", self.either("//", "#")));
        let variables = self.own_variables().into_iter().map(|(index, ty)| {
            let name = &self.names.globals[index][STATE.len() + 1..];
            let ty = Code::quoted(&ty.map_or("any".into(), |ty| self.declared(ty)));
            format!("{name}{}{ty}", self.either(": ", "="))
        });
        let (open, close) = self
            .either((format!("const {STATE} = rt.state({{"), "});"), (format!("{STATE} = rt.state("), ")"));
        self.listing(&open, variables.collect(), close);
    }

    pub fn play(&mut self, [constants, start]: &[Vec<FuncId>; 2]) {
        let (outline, types) = (&self.script.outline, &self.script.module.types);
        let texts = |all: Vec<String>| Code::list(all.iter().map(|text| Code::quoted(text))).0;
        let vectors = (1..=types.shapes.len() as u16).map(|id| self.declared(Type::Vector(ShapeId(id))));
        let parts = [
            ("title", outline.title.as_deref().map_or("[]".into(), |title| Code::quoted(title).0)),
            (
                "players",
                outline
                    .players
                    .as_ref()
                    .map_or("[]".into(), |own| format!("[{}, {}]", own.start(), own.end())),
            ),
            ("vectors", texts(vectors.collect())),
            ("raises", texts(outline.raised.iter().cloned().collect())),
            ("constants", Code::list(self.function_names(constants)).0),
            ("start", Code::list(self.function_names(start)).0),
        ];
        let mut handlers = Vec::new();
        for (event, handler) in
            outline.handlers.iter().flat_map(|(event, all)| all.iter().map(move |own| (event, own)))
        {
            let count = handler.classes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            let none = Code::atom(self.either("null", "None"));
            let classes = handler.classes[..count]
                .iter()
                .map(|own| own.map_or(none.clone(), |own| self.class(own.first)));
            let classes = Code::list(classes);
            handlers.push(
                Code::list([Code::quoted(event), classes, Code::atom(&self.names.functions[&handler.func])])
                    .0,
            );
        }
        let sign = self.either(": ", "=");
        self.line(self.either("rt.play({", "rt.play("));
        self.depth += 1;
        for (name, value) in parts.into_iter().filter(|(_, value)| value != "[]") {
            self.line(format!("{name}{sign}{value},"));
        }
        self.listing(&format!("handlers{sign}["), handlers, "],");
        self.depth -= 1;
        self.line(self.either("});", ")"));
    }
}
