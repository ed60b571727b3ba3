//! The code tree, of either language: what each part is, and what may be put beside it.

use serde::Deserialize;
use ts_rs::TS;

use crate::Span;
use crate::ir::Ty;

/// A non-terminal of the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Top,
    Statement,
    Value,
    Member,
    Name,
    Type,
    Class,
    Event,
    Declaration,
    ClassPart,
    Handler,
    Clause,
    Case,
    Choice,
    Rule,
    LookLine,
    Look,
    /// A keyword, a sign, or brackets that only hold other things.
    Fixed,
}

impl Slot {
    pub fn label(self) -> &'static str {
        match self {
            Self::Top => "part",
            Self::Statement => "statement",
            Self::Value | Self::Fixed => "value",
            Self::Member => "member",
            Self::Name => "name",
            Self::Type => "type",
            Self::Class => "class",
            Self::Event => "event",
            Self::Declaration => "declaration",
            Self::ClassPart => "part of a class",
            Self::Handler => "handler",
            Self::Clause => "clause",
            Self::Case => "case",
            Self::Choice => "choice",
            Self::Rule => "rule",
            Self::LookLine => "line of looks",
            Self::Look => "look",
        }
    }

    /// The labels that say more than a hole's place in the tree does.
    pub fn labelled(label: &str) -> Option<Self> {
        [Self::Name, Self::Type, Self::Class, Self::Event, Self::Look]
            .into_iter()
            .find(|slot| slot.label() == label)
    }

    pub fn has_own_line(self) -> bool {
        use Slot as S;
        matches!(
            self,
            S::Top | S::Statement | S::ClassPart | S::Handler | S::Clause | S::Case | S::Rule | S::LookLine
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub span: Span,
    pub slot: Slot,
    pub children: Vec<Branch>,
    /// From this child on, there may be any number of these.
    pub repeats: Option<(usize, Slot)>,
}

/// A way to go from a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Here,
    Out,
    In,
    Back,
    On,
}

/// From the root: each parent, with the index of the child that the path goes on in.
pub(crate) type Path<'a> = Vec<(&'a Branch, usize)>;

impl Branch {
    pub fn leaf(span: Span, slot: Slot) -> Self {
        Self { span, slot, children: Vec::new(), repeats: None }
    }

    /// To the smallest branch that has all of a span. A cursor between branches goes to the one before it.
    pub fn path(&self, span: Span) -> Path<'_> {
        let (mut path, mut parent) = (Vec::new(), self);
        loop {
            let holds = |child: &Self| child.span.start <= span.start && span.end <= child.span.end;
            let Some(index) = parent.children.iter().rposition(holds) else { break };
            path.push((parent, index));
            parent = &parent.children[index];
            if parent.span == span {
                return path;
            }
        }
        if !parent.children.is_empty() && (span.start == span.end || path.is_empty()) {
            path.push((
                parent,
                parent.children.iter().rposition(|child| child.span.end <= span.start).unwrap_or(0),
            ));
        }
        path
    }

    /// Past the last child it goes on after the parent, and before the first it comes to the parent.
    pub fn walk(&self, from: Span, way: Way) -> Option<Span> {
        let path = self.path(from);
        let &(parent, index) = path.last()?;
        let here = &parent.children[index];
        let out = (path.len() > 1).then_some(parent);
        let on = || path.iter().rev().find_map(|(parent, index)| parent.children.get(index + 1));
        let goal = match way {
            Way::Here => None,
            Way::Out => out,
            Way::In => here.children.first().or_else(on),
            Way::Back => index.checked_sub(1).map(|before| &parent.children[before]).or(out),
            Way::On => on(),
        };
        Some(goal.unwrap_or(here).span)
    }
}

/// What a form gives, as far as that is known before its holes are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gives {
    Any,
    Bool,
    Whole,
    Number,
    /// A number or a text.
    Sum,
    Text,
    Null,
    List,
    Coord,
    /// One of the things that a player can be asked for.
    Option,
}

impl Gives {
    pub fn may_be(self, ty: &Ty) -> bool {
        match self {
            Self::Any => *ty != Ty::Void,
            Self::Bool => *ty == Ty::Bool,
            Self::Whole => ty.is_integer(),
            Self::Number => ty.is_number(),
            Self::Sum => ty.is_number() || *ty == Ty::Text,
            Self::Text => *ty == Ty::Text,
            Self::Null => *ty == Ty::Null,
            Self::List => matches!(ty, Ty::List(_)),
            Self::Coord => *ty == Ty::Coord,
            Self::Option => ty.is_piece() || matches!(ty, Ty::Tile | Ty::Move | Ty::Text | Ty::Int),
        }
    }
}

/// A production of the grammar. The later lines of its template are indented from its first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub slot: Slot,
    /// Its keyword or sign, and perhaps words that tell it from the others that have that.
    pub label: &'static str,
    pub template: &'static str,
    pub gives: Gives,
    pub help: &'static str,
}

/// `Slot "label" [Gives] => "template";`, each under its help.
macro_rules! forms {
    ($($(#[doc = $help:literal])+ $slot:ident $label:literal $($gives:ident)? => $template:literal;)+) => {
        pub(crate) const FORMS: &[Form] = &[$(Form {
            slot: Slot::$slot,
            label: $label,
            template: $template,
            gives: [$(Gives::$gives,)? Gives::Any][0],
            help: concat!($($help),+).trim_ascii(),
        }),+];
    };
}
pub(crate) use forms;
