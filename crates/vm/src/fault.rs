//! What stops a script.

use crate::Pc;

pub type Result<T> = std::result::Result<T, Box<Fault>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The script did something that makes no sense, such as dividing by zero. A `try` catches it.
    Script,
    /// It threw a value that nothing caught, and the message shows that.
    Thrown,
    Fuel,
    Memory,
    Depth,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// The instruction that failed, then each call that led to it.
    pub trace: Vec<Pc>,
}

impl Fault {
    #[cold]
    fn of(kind: FaultKind, message: String) -> Box<Self> {
        Box::new(Self { kind, message, trace: Vec::new() })
    }

    #[cold]
    pub fn script(message: impl Into<String>) -> Box<Self> {
        Self::of(FaultKind::Script, message.into())
    }

    #[cold]
    pub fn null() -> Box<Self> {
        Self::script("this is null, so there is nothing to use")
    }

    #[cold]
    pub(crate) fn fuel() -> Box<Self> {
        Self::of(FaultKind::Fuel, "the script ran out of fuel: this may be a loop that never ends".into())
    }

    #[cold]
    pub(crate) fn zero() -> Box<Self> {
        Self::script("this divides by zero")
    }

    #[cold]
    pub(crate) fn thrown(shown: String) -> Box<Self> {
        Self::of(FaultKind::Thrown, shown)
    }

    #[cold]
    pub(crate) fn memory(limit: usize) -> Box<Self> {
        Self::of(FaultKind::Memory, format!("the script ran out of memory: the limit is {} MB", limit >> 20))
    }

    #[cold]
    pub(crate) fn depth(what: &str, limit: usize) -> Box<Self> {
        Self::of(
            FaultKind::Depth,
            format!(
                "{what} are nested more than {limit} deep, which is the limit: this may be endless recursion"
            ),
        )
    }

    #[cold]
    pub(crate) fn index(index: i64, what: &str, length: usize) -> Box<Self> {
        Self::script(match length {
            0 => format!("there is no index {index}, because the {what} is empty"),
            _ => format!("there is no index {index}: the {what} goes from 0 to {}", length - 1),
        })
    }
}
