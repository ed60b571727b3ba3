//! Event groups. Each event's handlers are put in order here, once, and become one function that tries them.

use std::cmp::Reverse;

use super::scopes::{Frame, Role};
use super::{Checked, Checker, Failed, all};
use crate::clixtalk::modules::{ENGINE, FileId};
use crate::clixtalk::tree::{KEYWORDS, Node};
use crate::clixtalk::{self, POSITIONS};
use crate::ir::{ClassId, Expr, ExprKind, FuncId, Stmt, Ty};
use crate::query::holes::is_hole;
use crate::{Diagnostic, Span, closest};

const EXAMPLE: &str = "(acquire (\"Coin\" \"Player\" ((Event e)) (return 1)))";

pub(super) struct Event<'a> {
    /// Of its name, in its first group.
    pub span: Span,
    pub dispatch: FuncId,
    handlers: Vec<(FileId, &'a Node)>,
}

struct Handler {
    classes: Vec<Option<ClassId>>,
    func: FuncId,
}

/// The strings, the parameters and the statements.
fn handler_parts(node: &Node) -> Option<(&[Node], &Node, &[Node])> {
    let items = node.items()?;
    let (classes, rest) = items.split_at(items.iter().take_while(|item| item.text().is_some()).count());
    let (params, body) = rest.split_first()?;
    params.items()?.iter().all(|param| param.items().is_some()).then_some((classes, params, body))
}

/// Of the keywords, only those that make good verbs can name an event.
pub(in crate::clixtalk) fn is_event_group(form: &Node) -> bool {
    let (first, handlers) = form.parts();
    let is_name = |word: &str| !KEYWORDS.contains(&word) || matches!(word, "throw" | "read" | "write");
    first.word().is_some_and(is_name)
        && !handlers.is_empty()
        && handlers.iter().all(|node| handler_parts(node).is_some())
}

impl<'a> Checker<'a> {
    /// Whether a top-level form that is no statement is most likely an event group with a slip in it.
    pub(super) fn was_meant_for_handlers(&self, form: &Node) -> bool {
        let (head, operands) = (form.parts().0.word().unwrap_or_default(), form.parts().1);
        let is_statement = KEYWORDS.contains(&head) || matches!(head, "" | "let" | "each");
        let is_handler = |node: &Node| {
            handler_parts(node).is_some() || node.items().is_some() && node.parts().0.text().is_some()
        };
        !is_statement
            && !self.is_taken(head)
            && (self.library.events.contains(&head) || operands.iter().any(is_handler))
    }

    pub(super) fn declare_handlers(&mut self, form: &'a Node) -> Checked<()> {
        let (first, handlers) = form.parts();
        let name = first.word().unwrap_or_default();
        if handlers.iter().any(|node| node.items().is_none()) || handlers.is_empty() {
            return self.malformed(form, "each handler of an event has parentheses of its own", EXAMPLE);
        }
        if !self.events.contains_key(name) {
            let dispatch = self.reserve_function();
            self.events.insert(name, Event { span: first.span, dispatch, handlers: Vec::new() });
        }
        let file = self.frame.file;
        self.events.get_mut(name).ok_or(Failed)?.handlers.extend(handlers.iter().map(|node| (file, node)));
        Ok(())
    }

    fn event_class(&self) -> Option<ClassId> {
        self.classes.iter().position(|class| class.file == ENGINE && class.name == "Event").map(ClassId)
    }

    pub(super) fn check_events(&mut self) {
        let Some(class) = self.event_class() else { return };
        for name in self.events.keys().copied().collect::<Vec<_>>() {
            let Event { span, dispatch, ref handlers } = self.events[name];
            let handlers = handlers.clone();
            // Short verbs often differ from the engine's in one letter, as `pick` does from `tick`.
            let is_slip_for = |known: &&&str| {
                strsim::osa_distance(name, known) == 1
                    && (name.len() > 5 || name.len() != known.len() && name.get(..1) == known.get(..1))
            };
            if !self.library.events.contains(&name)
                && let Some(known) = self.library.events.iter().find(is_slip_for)
            {
                let warning = Diagnostic::warning(
                    span,
                    format!("the engine has no event called `{name}`, so only the game can raise it"),
                );
                self.report(warning.suggest(Some(known)));
            }
            if let Ok(handlers) =
                all(handlers.into_iter().map(|(file, node)| self.handler(name, class, file, node)))
            {
                self.dispatcher(name, dispatch, class, handlers, span);
            }
        }
    }

    fn handler(&mut self, event: &str, class: ClassId, file: FileId, node: &'a Node) -> Checked<Handler> {
        let Some((strings, params, body)) = handler_parts(node) else {
            let problem = "a handler has its classes as strings, then its parameters, as `((Event e))` or `()`, and then statements";
            return self.malformed(node, problem, EXAMPLE);
        };
        self.frame = Frame::new(file, None, Role::Handler);
        let classes =
            all(strings.iter().enumerate().map(|(position, node)| self.listed_class(class, position, node)));
        match self.parameters(params)[..] {
            [] => drop(self.frame.local("", Ty::Class(class))),
            [named] if [Ty::Class(class), Ty::Unknown].contains(&self.resolve_type(named.ty)) => {
                self.declare_local(named.name, named.span, Ty::Class(class));
            }
            _ => {
                return self.malformed(
                    params,
                    "a handler takes the engine's `Event`, or nothing",
                    "((Event e))",
                );
            }
        }
        let (func, mut code) = (self.reserve_function(), Vec::new());
        self.statements(body, &mut code);
        code.push(Stmt::Return(Some(Expr::int(0))));
        self.finish(func, format!("a handler of {event}"), node.span, 1, code);
        Ok(Handler { classes: classes?, func })
    }

    fn listed_class(&mut self, event: ClassId, position: usize, node: &Node) -> Checked<Option<ClassId>> {
        let name = node.text().unwrap_or_default();
        if position >= POSITIONS {
            let error = Diagnostic::error(node.span, format!("a handler has {POSITIONS} classes at most"));
            return self.fail(error.hint("they are the object, the source, the destination, the missile, the cell, the grid and the level"));
        }
        self.survey_classes(&self.classes[event.0].fields[position].ty.clone(), node.span);
        if name.is_empty() || is_hole(name) {
            return Ok(None);
        }
        let inside = Span { start: node.span.start + 1, end: node.span.end - 1 };
        let Some(class) = self.class_named(name, inside)? else { return self.no_class(name, inside) };
        let field = &self.classes[event.0].fields[position];
        if !self.fits(&Expr::zero(Ty::Class(class)), &field.ty) {
            let (role, wanted) = (self.sources.slice(field.span), self.a(&field.ty));
            let message =
                format!("this handler never runs: an event's `{role}` is {wanted}, and `{name}` is not one");
            let hint = "have the class extend one of the engine's, or write `\"\"` for each position to skip";
            self.report(Diagnostic::warning(node.span, message).hint(hint));
        }
        Ok(Some(class))
    }

    /// The classes that match at a position are all ancestors of one class, so depth alone orders them.
    fn dispatcher(
        &mut self,
        name: &str,
        func: FuncId,
        class: ClassId,
        mut handlers: Vec<Handler>,
        span: Span,
    ) {
        handlers.sort_by_cached_key(|handler| {
            let depth = |position| {
                handler
                    .classes
                    .get(position)
                    .copied()
                    .flatten()
                    .map_or(0, |class| self.lineage(class).count())
            };
            Reverse(std::array::from_fn::<_, POSITIONS, _>(depth))
        });
        let listed = handlers.iter().map(|Handler { classes, func }| clixtalk::Handler {
            classes: std::array::from_fn(|position| Some(self.classes[(*classes.get(position)?)?.0].family)),
            func: *func,
        });
        self.outline.handlers.insert(name.to_owned(), listed.collect());
        self.frame = Frame::new(ENGINE, None, Role::Handler);
        let ((_, event), mut body) = (self.frame.local("event", Ty::Class(class)), Vec::new());
        // They are read first, so that a handler which changes the event does not change who gets it.
        let positions = handlers.iter().map(|handler| handler.classes.len()).max().unwrap_or(0).max(1);
        let fields = self.classes[class.0].fields[..positions].to_vec();
        let parts: Vec<Expr> = fields
            .into_iter()
            .map(|field| self.keep(event.clone().field(field.index, field.ty), &mut body))
            .collect();
        for Handler { classes, func } in handlers {
            let tests = classes.into_iter().zip(&parts).filter_map(|(class, part)| {
                Some(Expr::new(ExprKind::Is(Box::new(part.clone()), self.classes[class?.0].family), Ty::Bool))
            });
            let (matches, mut run) = (Expr::all(tests.collect()), Vec::new());
            let result = self.keep(Expr::call(func, vec![event.clone()], Ty::Int), &mut run);
            run.push(Stmt::when(result.clone().is_set(), vec![Stmt::Return(Some(result))]));
            body.push(Stmt::when(matches, run));
        }
        body.push(Stmt::Return(Some(Expr::int(0))));
        self.finish(func, String::new(), span, 1, body);
    }

    /// `(&raise "name" event)`.
    pub(super) fn raise(&mut self, event: Expr, call: &Node) -> Checked<Expr> {
        self.forbid_in_constant("&raise", call.span)?;
        Ok(match self.raised(&call.parts().1[0])? {
            Some(dispatch) => Expr::call(dispatch, vec![event], Ty::Int),
            None => Expr::int(0).after(vec![Stmt::Do(event)]),
        })
    }

    /// Notes that the program raises the event that a string names, and gives what runs its handlers.
    pub(super) fn raised(&mut self, node: &Node) -> Checked<Option<FuncId>> {
        let Some(name) = node.text() else {
            return self.malformed(
                node,
                "an event is named by a string in quotes",
                "(&raise \"storm\" (Event))",
            );
        };
        self.outline.raised.insert(name.to_owned());
        if let Some(handled) = self.events.get(name) {
            return Ok(Some(handled.dispatch));
        }
        let inside = Span { start: node.span.start + 1, end: node.span.end - 1 };
        let warning = Diagnostic::warning(inside, format!("nothing handles the event `{name}`"));
        let meant = closest(name, self.events.keys().copied().take_while(|_| !self.has_searched_enough()));
        self.report(warning.suggest(meant));
        Ok(None)
    }
}
