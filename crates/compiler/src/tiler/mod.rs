//! The front end for tiler, the language of turn-based games on square tiles.

mod check;
pub(crate) mod format;
pub(crate) mod grammar;
mod lexer;
mod parser;
mod script;
mod syntax;

use std::sync::Arc;

pub use script::{
    Attribute, Axis, Choice, Class, Looks, Outline, OwnerLook, Rule, Script, Target, Turn, TurnNames,
    pack_coord, unpack_coord,
};

use crate::query::Survey;
use crate::{Build, Library, Report, Severity, Source, codegen};

/// What is known at an offset in a script.
pub fn survey(source: &Arc<Source>, library: &Library<'_>, at: u32) -> Survey {
    check::survey(source, &parser::parse(source).0, library, at)
}

/// Gives the script and its warnings, or else all that is wrong with it.
pub fn compile(
    source: &Arc<Source>,
    library: &Library<'_>,
    build: Build,
) -> Result<(Script, Report), Report> {
    let (file, mut diagnostics) = parser::parse(source);
    let checked = check::check(source, &file, library, build);
    // A line that could not be parsed would only get guesses from the checker.
    let spoiled: std::collections::BTreeSet<u32> = diagnostics
        .iter()
        .filter(|found| found.severity == Severity::Error)
        .map(|error| source.line(error.span.start))
        .collect();
    let found = checked.diagnostics.into_iter();
    diagnostics.extend(found.filter(|diagnostic| !spoiled.contains(&source.line(diagnostic.span.start))));

    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(Report::new(source.clone(), diagnostics));
    }
    match codegen::generate(&checked.module, build == Build::Probed) {
        Ok((program, map)) => {
            let texts = checked.module.texts.all;
            let description = opening_comment(source, &file);
            let script =
                Script { program, map, texts, description, source: source.clone(), game: checked.game };
            Ok((script, Report::new(source.clone(), diagnostics)))
        }
        Err(error) => Err(Report::new(source.clone(), vec![error])),
    }
}

/// The strings of a script, in order, whether or not it compiles.
pub fn strings(source: &Source) -> Vec<String> {
    let mut errors = Vec::new();
    let tokens =
        lexer::tokenize(source, &mut errors).into_iter().filter(|token| token.kind == lexer::Kind::Text);
    tokens.map(|token| crate::quoted::unescape(source, token.span, &mut errors)).collect()
}

/// The `//` comment that opens a script, up to its first blank line, as one paragraph.
fn opening_comment(source: &Source, file: &syntax::File) -> String {
    let texts =
        file.tokens.iter().map(|token| source.slice(token.span)).skip_while(|text| text.trim().is_empty());
    let lines =
        texts.filter(|text| text.trim_matches([' ', '\t']) != "\n").map_while(|text| text.strip_prefix("//"));
    lines.map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
