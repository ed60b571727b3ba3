//! Clixtalk's forms, for an editor: how each is written, and what each part of a list is.

use super::check::is_event_group;
use super::lexer::{self, Kind};
use super::tree::{self, Node};
use crate::query::tree::{Branch, Form, Gives, Slot, forms};
use crate::{Source, Span};

forms! {
    /// Declares variables. At the top level they are globals.
    Top "var" => "(var (‹type› ‹name›))";
    /// Names a value that never changes.
    Top "const" => "(const ‹name› ‹value›)";
    /// A procedure, which gives nothing.
    Top "proc" => "(proc ‹name› ()\n  ‹statement›)";
    /// A function, which gives a value of its type.
    Top "func" => "(func ‹type› ‹name› ()\n  (return ‹value›))";
    /// A class of objects, which extends another.
    Top "class" => "(class ‹name› ‹class›\n  ‹part of a class›)";
    /// Handlers of an event that the game raises itself, or else of a verb that players may use.
    Top "a verb of your own" => "(‹name› (\"‹class›\" ((Event e))\n  ‹statement›))";
    /// Globals that other files may read and write.
    Top "public" => "(public (‹type› ‹name›))";
    /// Loads another file of the game's folder.
    Top "import" => "(import ‹name›)";

    /// Runs for things of one class.
    Handler "for a class" => "(\"‹class›\" ((Event e))\n  ‹statement›)";
    /// Runs when the first thing is of one class, and whoever acts is of another.
    Handler "for two classes" => "(\"‹class›\" \"‹class›\" ((Event e))\n  ‹statement›)";
    /// Runs whatever the event is about, after those that name a class.
    Handler "for anything" => "(((Event e))\n  ‹statement›)";

    /// Fields that anything may read and write.
    ClassPart "public" => "(public (‹type› ‹name›))";
    /// Fields that only the class may write.
    ClassPart "read" => "(read (‹type› ‹name›))";
    /// Fields that only the class may read.
    ClassPart "write" => "(write (‹type› ‹name›))";
    /// Fields that only the class knows of.
    ClassPart "private" => "(private (‹type› ‹name›))";
    /// A constructor, which runs when an object is made.
    ClassPart "cons" => "(cons ()\n  ‹statement›)";
    /// A method that gives nothing.
    ClassPart "proc" => "(proc ‹name› ()\n  ‹statement›)";
    /// A method that gives a value.
    ClassPart "func" => "(func ‹type› ‹name› ()\n  (return ‹value›))";
    /// A type, and then the names that have it.
    Declaration "a type and a name" => "(‹type› ‹name›)";

    /// Assigns a variable, a field or an element.
    Statement "=" => "(= ‹target› ‹value›)";
    /// Adds to a variable.
    Statement "+=" => "(+= ‹target› ‹value›)";
    /// Takes from a variable.
    Statement "-=" => "(-= ‹target› ‹value›)";
    /// Multiplies a variable.
    Statement "*=" => "(*= ‹target› ‹value›)";
    /// Divides a variable.
    Statement "/=" => "(/= ‹target› ‹value›)";
    /// Declares a local of the value's type, to the end of its block.
    Statement "let" => "(let ‹name› ‹value›)";
    /// Declares locals.
    Statement "var" => "(var (‹type› ‹name›))";
    /// Runs the first clause whose test is true.
    Statement "if" => "(if (‹test› ‹statement›))";
    /// Runs one clause or the other.
    Statement "if … else" => "(if (‹test› ‹statement›)\n    (else ‹statement›))";
    /// Runs the first clause whose label equals the value.
    Statement "switch" => "(switch ‹value›\n  (‹label› ‹statement›))";
    /// Counts up to, and without, the second number.
    Statement "for" => "(for ‹name› (‹from› ‹to›)\n  ‹statement›)";
    /// Walks an array, a string or a vector.
    Statement "each" => "(each ‹name› ‹collection›\n  ‹statement›)";
    /// Repeats while the test is true.
    Statement "while" => "(while ‹test›\n  ‹statement›)";
    /// Runs once, and then again while the test is true.
    Statement "do" => "(do (‹statement›) ‹test›)";
    /// Leaves the innermost loop.
    Statement "break" => "break";
    /// Goes on with the loop's next round.
    Statement "continue" => "continue";
    /// Leaves with a value. In a handler, 0 passes the event on, more allows it, and less stops it.
    Statement "return a value" => "(return ‹value›)";
    /// Leaves.
    Statement "return" => "return";
    /// Runs the last statements if the first ones fault or throw.
    Statement "try" => "(try ‹name› (‹statement›)\n  ‹statement›)";
    /// Leaves, as far as the nearest `try`.
    Statement "throw" => "(throw ‹value›)";

    /// Runs if its test is the first that is true.
    Clause "a test" => "(‹test› ‹statement›)";
    /// Runs if no test before it is true.
    Clause "else" => "(else ‹statement›)";
    /// Runs if its label equals the value.
    Case "a label" => "(‹label› ‹statement›)";
    /// Runs if no label does.
    Case "default" => "(default ‹statement›)";
    /// The value, if its test is the first that is true.
    Choice "a test" => "(‹test› ‹value›)";

    /// Adds numbers, or joins texts.
    Value "+" Sum => "(+ ‹value› ‹value›)";
    /// Subtracts.
    Value "-" Number => "(- ‹value› ‹value›)";
    /// Multiplies.
    Value "*" Number => "(* ‹value› ‹value›)";
    /// Divides. Whole numbers give a whole number.
    Value "/" Number => "(/ ‹value› ‹value›)";
    /// The remainder.
    Value "%" Number => "(% ‹value› ‹value›)";
    /// Whether they are equal.
    Value "==" Bool => "(== ‹value› ‹value›)";
    /// Whether they differ.
    Value "!=" Bool => "(!= ‹value› ‹value›)";
    /// Less than.
    Value "<" Bool => "(< ‹value› ‹value›)";
    /// At most.
    Value "<=" Bool => "(<= ‹value› ‹value›)";
    /// More than.
    Value ">" Bool => "(> ‹value› ‹value›)";
    /// At least.
    Value ">=" Bool => "(>= ‹value› ‹value›)";
    /// Whether all are true.
    Value "&&" Bool => "(&& ‹test› ‹test›)";
    /// Whether any is true.
    Value "||" Bool => "(|| ‹test› ‹test›)";
    /// The opposite.
    Value "!" Bool => "(! ‹test›)";
    /// One of two values.
    Value "?:" => "(?: ‹test› ‹value› ‹value›)";
    /// The value after the first test that is true.
    Value "?" => "(? (‹test› ‹value›) (else ‹value›))";
    /// Exclusive or.
    Value "^" Whole => "(^ ‹value› ‹value›)";
    /// Shifts bits to the left.
    Value "<<" Whole => "(<< ‹value› ‹count›)";
    /// Shifts bits to the right.
    Value ">>" Whole => "(>> ‹value› ‹count›)";
    /// Of an array, a vector or a string, from 0.
    Value "an element" => "(‹collection› ‹index›)";
    /// No object.
    Value "null" Null => "null";

    /// A whole number of 32 bits.
    Type "int" => "int";
    /// A number with a fraction.
    Type "double" => "double";
    /// Text.
    Type "string" => "string";
    /// `true` or `false`.
    Type "boolean" => "boolean";
    /// Any number of values of any type.
    Type "array" => "array";
    /// Values by numbers, strings or objects.
    Type "map" => "map";
    /// A whole number of 64 bits.
    Type "long" => "long";
}

/// What a list is, where its slot does not say.
#[derive(Clone, Copy)]
enum Part {
    Of(Slot),
    /// Parentheses round any number of these.
    Run(Slot),
}

/// The parts that a list begins with, and what any number of more may be.
fn parts(node: &Node, part: Part) -> (Vec<Part>, Option<Slot>) {
    use Slot as S;
    let [fixed, name, ty, value, class] = [S::Fixed, S::Name, S::Type, S::Value, S::Class].map(Part::Of);
    let (params, items) = (Part::Run(S::Declaration), node.items().unwrap_or_default());
    let slot = match part {
        Part::Of(slot) => slot,
        Part::Run(slot) => return (Vec::new(), Some(slot)),
    };
    let (first, more) = match (slot, node.head().unwrap_or_default()) {
        (S::Fixed | S::Name | S::Type, _) => return (Vec::new(), None),
        (S::Handler, _) => {
            let classes = items.iter().take_while(|item| item.text().is_some()).map(|_| class);
            (classes.chain([fixed]).collect(), S::Statement)
        }
        (S::Declaration, "vector") => (vec![fixed, ty, Part::Run(S::Value)], S::Name),
        (S::Declaration, _) => (vec![ty], S::Name),
        (S::Clause | S::Case, "else" | "default") => (vec![fixed], S::Statement),
        (S::Clause | S::Case, _) => (vec![value], S::Statement),
        (S::Choice, head) => return (vec![if head == "else" { fixed } else { value }, value], None),
        (S::Top, _) if is_event_group(node) => (vec![name], S::Handler),
        (S::Top, "class") if items.get(2).is_some_and(|parent| parent.word().is_some()) => {
            (vec![fixed, name, class], S::ClassPart)
        }
        (S::Top, "class") => (vec![fixed, name], S::ClassPart),
        (S::Top, "import") => (vec![fixed], S::Name),
        (S::Top, "title" | "players") => return (Vec::new(), None),
        (_, "func") => (vec![fixed, ty, name, params], S::Statement),
        (_, "proc") => (vec![fixed, name, params], S::Statement),
        (_, "cons") => (vec![fixed, params], S::Statement),
        (_, "var" | "public" | "read" | "write" | "private") => (vec![fixed], S::Declaration),
        (_, "let" | "const") => return (vec![fixed, name, value], None),
        (_, "if") => (vec![fixed], S::Clause),
        (_, "switch") => (vec![fixed, value], S::Case),
        (_, "for") => (vec![fixed, name, Part::Run(S::Value)], S::Statement),
        (_, "each") => (vec![fixed, name, value], S::Statement),
        (_, "while") => (vec![fixed, value], S::Statement),
        (_, "do") => return (vec![fixed, Part::Run(S::Statement), value], None),
        (_, "try") => (vec![fixed, name, Part::Run(S::Statement)], S::Statement),
        (_, ":") => (vec![fixed, value], S::Member),
        (_, "?") => (vec![fixed], S::Choice),
        (S::Value, head) if head.is_empty() || crate::query::holes::is_hole(head) => (vec![value], S::Value),
        _ => (vec![fixed], S::Value),
    };
    (first, Some(more))
}

fn branch(node: &Node, part: Part) -> Branch {
    let slot = if let Part::Of(slot) = part { slot } else { Slot::Fixed };
    let Some(items) = node.items() else { return Branch::leaf(node.span, slot) };
    let (first, more) = parts(node, part);
    let all = first.iter().copied().chain(std::iter::repeat(Part::Of(more.unwrap_or(Slot::Fixed))));
    let children = items.iter().zip(all).map(|(item, part)| branch(item, part)).collect();
    Branch { span: node.span, slot, children, repeats: more.map(|more| (first.len(), more)) }
}

pub fn tree(source: &Source) -> Option<Branch> {
    let children = tree::read(source, 0, &mut Vec::new())?
        .iter()
        .map(|form| branch(form, Part::Of(Slot::Top)))
        .collect();
    Some(Branch {
        span: Span::of(0..source.text.len()),
        slot: Slot::Fixed,
        children,
        repeats: Some((0, Slot::Top)),
    })
}

/// How many more parentheses it opens than it closes.
pub fn unclosed(source: &Source) -> usize {
    let tokens = lexer::tokenize(source, &mut Vec::new());
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    count(Kind::Open).saturating_sub(count(Kind::Close))
}
