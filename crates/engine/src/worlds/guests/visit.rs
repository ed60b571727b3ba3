//! One run of a program's handler, constructor or start, by lines of JSON.
//!
//! The engine begins with `{"run", "value", "news"}`. The program then sends requests, each with the changes that it has made
//! since the last, and each is answered with `{"value", "news"}`, with a `fault` that a `try` may catch, or with `stop`.
//! Its last request, `return` or `fail`, has no answer.

use std::io::{BufRead, Write};

use clix_compiler::Access;
use clix_vm::{Fault, FaultKind, Flow, Heap, Host as _, Ref, Result, Slot, Type, Types};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::skeleton::OWN;
use super::values::Values;
use crate::worlds::{BUILTINS, Host};

/// A handle, the key of the class that declares the field, and its name. A variable has neither of the first two.
#[derive(Deserialize)]
struct Place(i64, String, String);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    New(i64, String),
    Fill(i64, Vec<Json>),
    Set(Place, Json),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Get(Place),
    Call(String, Vec<Json>),
    Return(i32),
    Fail(String),
}

struct Visit<'v, 'a> {
    host: &'v mut Host<'a>,
    heap: &'v mut Heap,
    types: &'a Types,
    values: Values<'a>,
}

fn gone() -> Box<Fault> {
    Fault::script("the converted program has ended")
}

pub(crate) fn visit(host: &mut Host<'_>, heap: &mut Heap, number: i32, subject: Slot) -> Result<Flow> {
    let (guest, types) = (host.game.guest.as_ref().ok_or_else(gone)?, &host.game.script.program.types);
    let mut visit = Visit { host, heap, types, values: Values::new(types, &guest.description) };
    let mut outcome = Err(gone());
    guest.pipe.lend(&mut |from, to| outcome = visit.talk(from, to, number, subject));
    outcome
}

impl Visit<'_, '_> {
    fn talk(
        &mut self,
        from: &mut dyn BufRead,
        to: &mut dyn Write,
        number: i32,
        subject: Slot,
    ) -> Result<Flow> {
        let mut say = |message: &Json| to.write_all(format!("{message}\n").as_bytes()).map_err(|_| gone());
        let mut first = self.showing(subject)?;
        first["run"] = number.into();
        say(&first)?;
        loop {
            let mut line = String::new();
            from.read_line(&mut line).ok().filter(|&length| length > 0).ok_or_else(gone)?;
            let outcome = match self.hear(&line) {
                Ok(Ok(answer)) => {
                    say(&answer)?;
                    continue;
                }
                Ok(Err(flow)) => Ok(flow),
                Err(fault) => Err(fault),
            };
            if !line.starts_with(r#"[{"return""#) && !line.starts_with(r#"[{"fail""#) {
                say(&json!({"stop": true}))?;
            }
            return outcome;
        }
    }

    /// Gives the answer, or else how the visit ends.
    fn hear(&mut self, line: &str) -> Result<std::result::Result<Json, Flow>> {
        let unreadable =
            |error| Fault::script(format!("the program has written what is no request: {error}"));
        let (request, changes): (Request, Vec<Change>) = serde_json::from_str(line).map_err(unreadable)?;
        changes.into_iter().try_for_each(|change| self.change(change))?;
        let value = match request {
            Request::Return(result) => return Ok(Err(Flow::Value(result as Slot))),
            Request::Fail(message) => return Err(Fault::script(message)),
            Request::Get(place) => {
                let (object, index, ty) = self.field(&place)?;
                self.heap.wrap(ty, self.heap.get(object, index))?
            }
            Request::Call(name, args) => match self.call(&name, &args) {
                Ok(Flow::Value(value)) => value,
                Ok(other) => return Ok(Err(other)),
                Err(fault) if fault.kind == FaultKind::Script => {
                    return Ok(Ok(json!({"fault": fault.message, "news": self.values.news(self.heap)?})));
                }
                Err(fault) => return Err(fault),
            },
        };
        self.showing(value).map(Ok)
    }

    fn showing(&mut self, value: Slot) -> Result<Json> {
        let value = self.values.write(self.heap, value);
        Ok(json!({"value": value, "news": self.values.news(self.heap)?}))
    }

    fn change(&mut self, change: Change) -> Result<()> {
        match change {
            Change::New(handle, name) => self.values.make(self.heap, handle, &name),
            Change::Fill(handle, items) => self.values.fill(self.heap, handle, &items),
            Change::Set(place, value) => {
                let ((object, index, ty), value) =
                    (self.field(&place)?, self.values.read(self.heap, &value)?);
                let misfit = |fault: Box<Fault>| {
                    Fault::script(format!("`{}` cannot be set: {}", place.2, fault.message))
                };
                let slot = self.heap.unwrap(self.types, value, ty).map_err(misfit)?;
                self.heap.set(object, index, slot);
                Ok(())
            }
        }
    }

    fn field(&self, Place(handle, key, name): &Place) -> Result<(Ref, usize, Type)> {
        let object = self.values.object(*handle)?;
        let is_it = |own: &str| own.strip_prefix(OWN).unwrap_or(own) == name;
        let found = if object == Ref::GLOBALS {
            let own = self.types.globals.iter().find(|global| global.name.strip_prefix(OWN) == Some(name));
            own.map(|global| (global.index, global.ty))
        } else {
            let mut fields = self.types.fields(self.heap.layout(object)).enumerate();
            fields
                .find(|(_, (class, own, _))| class.key == *key && is_it(own))
                .map(|(index, (.., ty))| (index, ty))
        };
        let (index, ty) =
            found.ok_or_else(|| Fault::script(format!("the game declares no `{name}` there")))?;
        Ok((object, index, ty))
    }

    /// `None` for a value of any type.
    fn type_in_signature(&self, name: &str) -> Option<Type> {
        let class = || self.host.game.roster.engines(name).map(Type::Object);
        match name {
            "event" => Some(Type::Text),
            _ if name.starts_with(char::is_uppercase) => class(),
            _ => self.values.type_called(name),
        }
    }

    fn call(&mut self, name: &str, args: &[Json]) -> Result<Flow> {
        let found = BUILTINS.iter().filter(|_| name != "$guest").find_map(|builtin| {
            let (result, rest) = builtin.signature.split_once(' ')?;
            let params = rest.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')?;
            let Access::Native(id) = builtin.access else { return None };
            Some((id, result, Vec::from_iter(params.split(", ").filter_map(|param| param.split_once(' ')))))
        });
        let (id, result, params) = found.ok_or_else(|| Fault::script(format!("there is no `&{name}`")))?;
        let mut slots = Vec::new();
        for ((ty, param), arg) in params.into_iter().zip(args.iter().chain(std::iter::repeat(&Json::Null))) {
            let value = self.values.read(self.heap, arg)?;
            let misfit = |fault: Box<Fault>| {
                Fault::script(format!(
                    "`&{name}` cannot take its `{}`: {}",
                    param.trim_end_matches('?'),
                    fault.message
                ))
            };
            slots.push(match self.type_in_signature(ty).filter(|_| value != 0 || !param.ends_with('?')) {
                Some(ty) => self.heap.unwrap(self.types, value, ty).map_err(misfit)?,
                None => value,
            });
        }
        Ok(match (self.host.native(id, self.heap, &slots)?, self.type_in_signature(result)) {
            (Flow::Value(_), _) if result == "void" => Flow::Value(0),
            (Flow::Value(slot), Some(ty)) => Flow::Value(self.heap.wrap(ty, slot)?),
            (flow, _) => flow,
        })
    }
}
