//! What a program does when it starts: gives globals their first values, and runs each file's statements.

use std::collections::BTreeSet;

use super::Checker;
use super::scopes::{Frame, Role};
use super::types::needs_first_value;
use crate::clixtalk::modules::FileId;
use crate::clixtalk::tree::Node;
use crate::ir::{Expr, ExprKind, Stmt, Ty};
use crate::{Build, Span};

/// Globals of one file that are kept in registers.
const PROMOTED: usize = 64;

impl<'a> Checker<'a> {
    /// `constants` has what sets those, and `statements` is by file.
    pub(super) fn start(&mut self, constants: (Frame<'a>, Vec<Stmt>), statements: Vec<Vec<&'a Node>>) {
        let (mut calls, mut promoted) = (Vec::new(), BTreeSet::<usize>::new());
        // Importers come first, so that each file knows which of its globals others use.
        for (file, nodes) in statements.into_iter().enumerate().rev().filter(|(_, nodes)| !nodes.is_empty()) {
            self.frame = Frame::new(file, None, Role::Top);
            let (func, span, mut body) = (self.reserve_function(), nodes[0].span, Vec::new());
            if self.library.build != Build::Probed && !self.converts {
                self.promote(file, &nodes, &mut body);
            }
            promoted.extend(self.frame.promoted.keys());
            self.statements(nodes, &mut body);
            self.finish(func, "the top level".to_owned(), span, 0, body);
            calls.push(Stmt::Do(Expr::call(func, Vec::new(), Ty::Void)));
        }
        calls.reverse();
        self.outline.start = self.reserve_function();
        self.finish(self.outline.start, String::new(), Span::default(), 0, calls);

        let (frame, body) = constants;
        let func = self.reserve_function();
        self.frame = frame;
        self.finish(func, "a constant".to_owned(), Span::default(), 0, body);

        let mut body = Vec::new();
        for index in (0..self.globals.len()).filter(|index| !promoted.contains(index)) {
            let ty = self.module.globals[index].ty.clone();
            if needs_first_value(&ty) {
                let value = self.first_value(&ty);
                body.extend([
                    Stmt::At(self.globals[index].named.span),
                    Stmt::Assign(Expr::new(ExprKind::Global(index), ty), value),
                ]);
            }
        }
        body.push(Stmt::Do(Expr::call(func, Vec::new(), Ty::Void)));
        self.outline.prepare = self.reserve_function();
        self.finish(self.outline.prepare, String::new(), Span::default(), 0, body);
    }

    /// Makes locals of the globals that only this file's statements use, and use in a loop.
    fn promote(&mut self, file: FileId, nodes: &[&'a Node], body: &mut Vec<Stmt>) {
        let (mut pending, mut looped) = (nodes.to_vec(), BTreeSet::new());
        while let Some(node) = pending.pop() {
            match node.head() {
                Some("for" | "each" | "while" | "do") => looped.extend(node.all().filter_map(Node::word)),
                _ => pending.extend(node.items().unwrap_or_default()),
            }
        }
        let own = self.globals.partition_point(|global| global.file < file)
            ..self.globals.partition_point(|global| global.file <= file);
        let chosen = own.filter(|&index| {
            !self.globals[index].is_shared && looped.contains(self.globals[index].named.name)
        });
        for index in chosen.take(PROMOTED).collect::<Vec<_>>() {
            let (named, ty) = (self.globals[index].named, self.module.globals[index].ty.clone());
            let (value, (id, local)) = (self.first_value(&ty), self.frame.local(named.name, ty));
            body.extend([Stmt::At(named.span), Stmt::Let(id, value)]);
            self.frame.promoted.insert(index, local);
        }
    }
}
