//! tiler's forms, for an editor: how each is written, and a tree of a file's brackets and statements.

use super::lexer::{self, Kind, Token};
use crate::query::tree::{Branch, Form, Gives, Slot, forms};
use crate::{Source, Span, limits};

forms! {
    /// What the seats do, in this order, round after round.
    Top "turn" => "turn ‹name›, ‹name› {\n    ‹statement›;\n}";
    /// Runs once. The variables that it declares are seen everywhere.
    Top "init" => "init {\n    board(‹width›, ‹height›);\n}";
    /// A kind of piece.
    Top "class" => "class ‹name› {\n    attr player: string;\n}";
    /// Runs after every turn. The first case that is true ends the game.
    Top "end" => "end {\n    case 1: if (‹test›) { ‹statement›; }\n}";
    /// Where pieces may go. `moves()` lists what they allow.
    Top "rules" => "rules {\n    ‹rule›\n}";
    /// How pieces, tiles and boards are drawn.
    Top "look" => "look {\n    ‹class›: ‹look›;\n}";
    /// A function that gives nothing.
    Top "void" => "void ‹name›() {\n    ‹statement›;\n}";
    /// A function that gives a value of its type.
    Top "a function" => "‹type› ‹name›() {\n    return ‹value›;\n}";
    /// How many seats a game with `turn each` may have.
    Top "players" => "players 2 to 4;";
    /// What players call the game.
    Top "title" => "title 'My game';";

    /// An attribute that each piece of the class has.
    ClassPart "attr" => "attr ‹name›: ‹type›;";
    /// A method that gives nothing.
    ClassPart "void" => "void ‹name›() {\n    ‹statement›;\n}";
    /// A method that gives a value of its type.
    ClassPart "a method" => "‹type› ‹name›() {\n    return ‹value›;\n}";
    /// A parameter.
    Declaration "a type and a name" => "‹type› ‹name›";

    /// A step up, down, left or right, onto an empty tile.
    Rule "a step" => "‹class›(): [x, y] >> {[x+1, y], [x-1, y], [x, y+1], [x, y-1]} if (to.isEmpty)";
    /// A step on a diagonal, onto an empty tile.
    Rule "a diagonal step" => "‹class›(): [x, y] >> {[x+1, y+1], [x-1, y+1], [x+1, y-1], [x-1, y-1]} if (to.isEmpty)";
    /// Any way along a row or a column, up to the first piece.
    Rule "a slide" => "‹class›(): [x, y] >> {ray(1, 0), ray(-1, 0), ray(0, 1), ray(0, -1)}";
    /// One target, under a condition.
    Rule "any move" => "‹class›(): [x, y] >> {[‹column›, ‹row›]} if (‹test›)";
    /// For the pieces of a class.
    LookLine "a class" => "‹class›: ‹look›;";
    /// Two colours for the board's tiles.
    LookLine "a chequered board" => "board: checkered('#f0d9b5', '#b58863');";

    /// Asks the player to choose one of a collection, and keeps the choice.
    Statement "ask the player" => "var ‹name› = pick(‹prompt›, ‹options›);";
    /// Makes a move that the rules allow.
    Statement "play" => "play(pick('Move', moves()));";
    /// Sets a variable or an attribute, or puts a piece on a tile.
    Statement "=" => "‹target› = ‹value›;";
    /// Adds to it.
    Statement "+=" => "‹target› += ‹value›;";
    /// Takes from it.
    Statement "-=" => "‹target› -= ‹value›;";
    /// Declares a variable of its value's type.
    Statement "var" => "var ‹name› = ‹value›;";
    /// Declares a variable.
    Statement "a variable" => "‹type› ‹name›;";
    /// Runs if the test is true.
    Statement "if" => "if (‹test›) {\n    ‹statement›;\n}";
    /// Runs one block or the other.
    Statement "if … else" => "if (‹test›) {\n    ‹statement›;\n} else {\n    ‹statement›;\n}";
    /// Runs for each of an array, a board, a range or a pattern.
    Statement "for" => "for ‹name› in ‹collection› {\n    ‹statement›;\n}";
    /// Repeats while the test is true.
    Statement "while" => "while (‹test›) {\n    ‹statement›;\n}";
    /// Runs once, and then again while the test is true.
    Statement "do" => "do {\n    ‹statement›;\n} while (‹test›);";
    /// Lets another seat pick, as `me`.
    Statement "as" => "as (‹seat›) {\n    ‹statement›;\n}";
    /// Leaves the innermost loop.
    Statement "break" => "break;";
    /// Goes on with the loop's next round.
    Statement "continue" => "continue;";
    /// Leaves the function with its value.
    Statement "return a value" => "return ‹value›;";
    /// Ends the turn or the function.
    Statement "return" => "return;";
    /// Ends the game if its test is the first that is true.
    Case "case" => "case 9: if (‹test›) { ‹statement›; }";

    /// Adds numbers or coords, or joins texts.
    Value "+" Sum => "(‹value› + ‹value›)";
    /// Subtracts.
    Value "-" Number => "(‹value› - ‹value›)";
    /// Multiplies.
    Value "*" Number => "(‹value› * ‹value›)";
    /// Divides. Whole numbers give a whole number.
    Value "/" Number => "(‹value› / ‹value›)";
    /// The remainder.
    Value "%" Number => "(‹value› % ‹value›)";
    /// Whether they are equal.
    Value "==" Bool => "‹value› == ‹value›";
    /// Whether they differ.
    Value "!=" Bool => "‹value› != ‹value›";
    /// Less than.
    Value "<" Bool => "‹value› < ‹value›";
    /// At most.
    Value "<=" Bool => "‹value› <= ‹value›";
    /// More than.
    Value ">" Bool => "‹value› > ‹value›";
    /// At least.
    Value ">=" Bool => "‹value› >= ‹value›";
    /// Whether both are true.
    Value "&&" Bool => "(‹test› && ‹test›)";
    /// Whether either is true.
    Value "||" Bool => "(‹test› || ‹test›)";
    /// The opposite.
    Value "!" Bool => "!(‹test›)";
    /// One of two values.
    Value "?:" => "(‹test› ? ‹value› : ‹value›)";
    /// Asks the player to choose one of a collection, and gives it.
    Value "pick" Option => "pick(‹prompt›, ‹options›)";
    /// Asks the player to type a line.
    Value "prompt" Text => "prompt(‹prompt›)";
    /// The moves that the rules allow `me`, a seat or a piece.
    Value "moves" List => "moves()";
    /// Those of a collection for which a test is true.
    Value "a filter" List => "[‹name› in ‹collection›: ‹test›]";
    /// The pieces of a class that are on a board.
    Value "a pattern" List => "‹class›()";
    /// These values.
    Value "an array" List => "[‹value›]";
    /// The numbers from the first up to, and without, the second.
    Value "range" List => "range(‹from›, ‹to›)";
    /// The tiles within a budget of steps, where each has a cost.
    Value "reach" List => "reach(‹from›, ‹budget›, t: ‹cost›)";
    /// The cheapest way to a tile.
    Value "path" List => "path(‹from›, ‹to›, t: ‹cost›)";
    /// Whether a test is true of any of a collection.
    Value "any" Bool => "any(‹name› in ‹collection›: ‹test›)";
    /// Whether a test is true of all of a collection.
    Value "all" Bool => "all(‹name› in ‹collection›: ‹test›)";
    /// Of how many of a collection a test is true.
    Value "count" Whole => "count(‹name› in ‹collection›: ‹test›)";
    /// Adds a number up, over a collection.
    Value "sum" Number => "sum(‹name› in ‹collection›: ‹number›)";
    /// The first of a collection that has the highest number.
    Value "best" Option => "best(‹name› in ‹collection›: ‹number›)";
    /// A number without its sign.
    Value "abs" Number => "abs(‹number›)";
    /// The lowest.
    Value "min" Number => "min(‹number›, ‹number›)";
    /// The highest.
    Value "max" Number => "max(‹number›, ‹number›)";
    /// A column and a row.
    Value "a coord" Coord => "(‹column›, ‹row›)";
    /// The tile in a column and a row.
    Value "a tile" Option => "board[‹column›, ‹row›]";
    /// Of an array, a map or a string.
    Value "an element" => "‹collection›[‹index›]";
    /// The value that an expression would have after some statements, which are then undone.
    Value "suppose" => "suppose { ‹statement›; } (‹value›)";
    /// Nothing.
    Value "null" Null => "null";

    /// A whole number.
    Type "int" => "int";
    /// A number with a fraction.
    Type "float" => "float";
    /// Text, or a seat.
    Type "string" => "string";
    /// `true` or `false`.
    Type "bool" => "bool";
    /// A square of a board.
    Type "Tile" => "Tile";
    /// A piece's move, with `from` and `to`.
    Type "Move" => "Move";
    /// A column and a row.
    Type "coord" => "coord";
}

/// A token, or an opening bracket with all that it holds.
pub(super) struct Group {
    pub kind: Kind,
    pub span: Span,
    pub inner: Vec<Group>,
}

/// `Err` has a bracket that has no partner, or is too deep.
pub(super) fn groups(tokens: &[Token]) -> Result<Vec<Group>, Span> {
    let (mut open, mut items) = (Vec::<(Token, Vec<Group>)>::new(), Vec::new());
    for &token @ Token { kind, span } in tokens {
        match kind {
            Kind::Space | Kind::Comment => {}
            _ if kind.closer().is_some() && open.len() == limits::NESTING => return Err(span),
            _ if kind.closer().is_some() => open.push((token, std::mem::take(&mut items))),
            _ if kind.is_closer() => {
                let (first, outer) =
                    open.pop().filter(|(first, _)| first.kind.closer() == Some(kind)).ok_or(span)?;
                let inner = std::mem::replace(&mut items, outer);
                items.push(Group { kind: first.kind, span: first.span.to(span), inner });
            }
            _ => items.push(Group { kind, span, inner: Vec::new() }),
        }
    }
    open.pop().map_or(Ok(items), |(first, _)| Err(first.span))
}

impl Kind {
    pub(super) fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            _ => None,
        }
    }

    pub(super) fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace)
    }

    /// Whether a `{` after it holds values, and not statements.
    pub(super) fn wants_value(self) -> bool {
        use Kind as K;
        matches!(
            self,
            K::Reaches | K::Assign | K::OpenParen | K::OpenBracket | K::Comma | K::Question | K::Return
        )
    }
}

struct Builder<'a>(&'a Source);

impl Builder<'_> {
    fn word(&self, group: &Group) -> &str {
        self.0.slice(group.span)
    }

    fn is_block(&self, run: &[Group], index: usize) -> bool {
        let before = index.checked_sub(1).map(|before| run[before].kind);
        run[index].kind == Kind::OpenBrace
            && !before.is_some_and(Kind::wants_value)
            && self.word(&run[0]) != "attr"
    }

    /// Items, statements or rules.
    fn sequence(&self, all: &[Group], slot: Slot) -> Vec<Branch> {
        let (mut branches, mut start) = (Vec::new(), 0);
        for (index, group) in all.iter().enumerate() {
            let (run, next) = (&all[start..=index], all.get(index + 1));
            let goes_on = next.is_some_and(|next| match next.kind {
                Kind::Else | Kind::Semicolon | Kind::OpenParen => true,
                Kind::While => run[0].kind == Kind::Do,
                _ => slot == Slot::Rule && matches!(self.word(next), "if" | "then"),
            });
            let is_line_end =
                next.is_some_and(|next| self.0.line(next.span.start) > self.0.line(group.span.end));
            let is_whole = slot == Slot::Rule && group.kind != Kind::Reaches
                || self.word(group).ends_with('›') && run.len() == 1;
            let ends = self.is_block(run, run.len() - 1) && slot != Slot::Rule || is_line_end && is_whole;
            if group.kind == Kind::Semicolon || next.is_none() || ends && !goes_on {
                branches.push(self.run(run, slot));
                start = index + 1;
            }
        }
        branches
    }

    /// One statement, or what lies between two commas.
    fn run(&self, run: &[Group], slot: Slot) -> Branch {
        let (span, mut children) = (run[0].span.to(run[run.len() - 1].span), Vec::<Branch>::new());
        let is_header = matches!(slot, Slot::Top | Slot::ClassPart | Slot::Declaration);
        for (index, group) in run.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &run[before]);
            let follows = |kind| before.is_some_and(|before| before.kind == kind);
            let is_called = matches!(group.kind, Kind::OpenParen | Kind::OpenBracket)
                && before.is_some_and(|before| before.span.end == group.span.start);
            let is_named = matches!(run.get(index + 1).map(|next| self.word(next)), Some("in"));
            let child = match group.kind {
                Kind::OpenBrace if self.is_block(run, index) => {
                    self.block(group, if slot == Slot::Top { self.word(&run[0]) } else { "" })
                }
                Kind::OpenParen if is_header => self.list(group, Slot::Declaration, true),
                Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => {
                    self.list(group, Slot::Value, is_called || group.kind != Kind::OpenParen)
                }
                Kind::Name if follows(Kind::Dot) => Branch::leaf(group.span, Slot::Member),
                Kind::Name
                    if is_header
                        || is_named
                        || matches!(self.word(group), "in" | "case" | "as" | "then" | "is" | "var") =>
                {
                    Branch::leaf(group.span, Slot::Fixed)
                }
                Kind::Name
                | Kind::Integer
                | Kind::Float
                | Kind::Text
                | Kind::True
                | Kind::False
                | Kind::Null => Branch::leaf(group.span, Slot::Value),
                Kind::Semicolon | Kind::Dot | Kind::Colon | Kind::Comma => continue,
                _ => Branch::leaf(group.span, Slot::Fixed),
            };
            match children
                .last_mut()
                .filter(|last| last.slot == Slot::Value && (is_called || follows(Kind::Dot)))
            {
                Some(last) => {
                    if last.children.is_empty() {
                        last.children.push(Branch {
                            slot: if is_called { Slot::Fixed } else { Slot::Value },
                            ..last.clone()
                        });
                    }
                    last.span = last.span.to(child.span);
                    last.children.push(child);
                }
                None => children.push(child),
            }
        }
        match <[Branch; 1]>::try_from(children) {
            Ok([only]) if only.span == span || only.repeats.is_none() => Branch { span, slot, ..only },
            Ok(only) => Branch { span, slot, children: only.into(), repeats: None },
            Err(children) => Branch { span, slot, children, repeats: None },
        }
    }

    fn block(&self, group: &Group, of: &str) -> Branch {
        let slot = match of {
            "class" => Slot::ClassPart,
            "rules" => Slot::Rule,
            "look" => Slot::LookLine,
            "end" => Slot::Case,
            _ => Slot::Statement,
        };
        Branch {
            span: group.span,
            slot: Slot::Fixed,
            children: self.sequence(&group.inner, slot),
            repeats: Some((0, slot)),
        }
    }

    fn list(&self, group: &Group, slot: Slot, repeats: bool) -> Branch {
        let parts = group.inner.split(|part| part.kind == Kind::Comma).filter(|part| !part.is_empty());
        let own = if group.kind == Kind::OpenBracket { Slot::Value } else { Slot::Fixed };
        Branch {
            span: group.span,
            slot: own,
            children: parts.map(|part| self.run(part, slot)).collect(),
            repeats: repeats.then_some((0, slot)),
        }
    }
}

pub fn tree(source: &Source) -> Option<Branch> {
    let all = groups(&lexer::tokenize(source, &mut Vec::new())).ok()?;
    let children = Builder(source).sequence(&all, Slot::Top);
    Some(Branch {
        span: Span::of(0..source.text.len()),
        slot: Slot::Fixed,
        children,
        repeats: Some((0, Slot::Top)),
    })
}
