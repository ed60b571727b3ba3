//! Pieces of the output: expressions, which know how tightly they bind, and lines, which know where they come from.

use std::fmt;

use clix_compiler::Span;

/// Ever looser. They are coarser than either language's, so that one order serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Atom,
    Product,
    Sum,
    Bits,
    Test,
    And,
    Or,
    Choice,
}

#[derive(Clone, Debug)]
pub struct Code(pub String, pub Binding);

impl Code {
    pub fn atom(text: impl Into<String>) -> Self {
        Self(text.into(), Binding::Atom)
    }

    pub fn call(function: impl fmt::Display, args: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{function}({})", listed(args)))
    }

    /// A call of the runtime.
    pub fn run(name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Self::call(format_args!("rt.{name}"), args)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("[{}]", listed(items)))
    }

    /// JSON's strings are strings in both languages. A raw line separator would put a source map out.
    pub fn quoted(text: &str) -> Self {
        let json = serde_json::Value::from(text).to_string();
        Self::atom(json.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029"))
    }

    /// In parentheses, if it is looser than that.
    pub fn within(&self, loosest: Binding) -> String {
        if self.1 <= loosest { self.0.clone() } else { format!("({})", self.0) }
    }

    pub fn member(&self, name: &str) -> Self {
        Self::atom(format!("{}.{name}", self.within(Binding::Atom)))
    }

    pub fn infix(&self, sign: &str, other: &Self, own: Binding) -> Self {
        let (left, right) = match own {
            Binding::Product | Binding::Bits => (own.min(Binding::Product), Binding::Atom),
            Binding::Sum => (Binding::Sum, Binding::Product),
            Binding::Test => (Binding::Sum, Binding::Sum),
            _ => (own, own),
        };
        Self(format!("{} {sign} {}", self.within(left), other.within(right)), own)
    }
}

pub fn listed(items: impl IntoIterator<Item = Code>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.0)).join(", ")
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Default)]
pub struct Line {
    pub indent: usize,
    pub text: String,
    pub origin: Option<Span>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:1$}{2}", "", self.indent, self.text)
    }
}
