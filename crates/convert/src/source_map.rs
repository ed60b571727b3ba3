//! A source map that leads from each line to its statement.

use clix_compiler::{Source, Sources};

use crate::code::Line;

/// Gives the map, and the comment that names it.
pub fn of(sources: &Sources, lines: &[Line], name: &str) -> (String, String) {
    let (mut files, mut mappings, mut last) = (Vec::<&Source>::new(), Vec::new(), [0; 3]);
    for line in lines {
        if let Some((source, span)) = line.origin.map(|origin| sources.locate(origin)) {
            let file = files.iter().position(|own| own.name == source.name).unwrap_or_else(|| {
                files.push(source);
                files.len() - 1
            });
            let position = source.position(span.start);
            let place = [file as i64, position.line.into(), position.character.into()];
            for number in [line.indent as i64].into_iter().chain((0..3).map(|part| place[part] - last[part]))
            {
                vlq::encode(number, &mut mappings).expect("a vector takes whatever is written to it");
            }
            last = place;
        }
        mappings.push(b';');
    }
    let map = serde_json::json!({
        "version": 3,
        "file": name,
        "sources": Vec::from_iter(files.iter().map(|source| &source.name)),
        "sourcesContent": Vec::from_iter(files.iter().map(|source| &source.text)),
        "names": [],
        "mappings": String::from_utf8_lossy(&mappings),
    });
    let url = percent_encoding::utf8_percent_encode(name, UNSAFE);
    (format!("{map}\n"), format!("//# sourceMappingURL={url}.map\n"))
}

const UNSAFE: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
