//! The text of a script's files, and places in it.

use std::ops::Range;
use std::sync::Arc;

use crate::query::{Extent, Location, Position};
use crate::{Diagnostic, Report, limits};

/// A range of bytes in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn of(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    /// The empty span just before this one.
    pub fn before(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub fn shifted(self, by: u32) -> Self {
        Self { start: self.start + by, end: self.end + by }
    }

    /// Either end counts as within it.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// With no byte-order mark, and every line ending a line feed.
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let later_lines = text.match_indices('\n').map(|(index, _)| index as u32 + 1);
        Arc::new(Self {
            name: name.to_owned(),
            line_starts: [0].into_iter().chain(later_lines).collect(),
            text,
        })
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Report> {
        Self::read_within(name, bytes, limits::SOURCE)
    }

    pub fn read_within(name: &str, bytes: &[u8], limit: usize) -> Result<Arc<Self>, Report> {
        if bytes.len() > limit {
            let message = format!("this file is larger than the limit of {} MB", limit >> 20);
            return Err(Report::new(Self::new(name, ""), vec![Diagnostic::error(Span::default(), message)]));
        }
        std::str::from_utf8(bytes).map(|text| Self::new(name, text)).map_err(|_| {
            let source = Self::new(name, &String::from_utf8_lossy(bytes));
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error = Diagnostic::error(Span::of(at..at), "this file is not UTF-8 text");
            Report::new(source, vec![error.hint("save it again, and choose UTF-8 as the encoding")])
        })
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// Counting from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// In characters, counting from 1.
    pub fn column(&self, offset: u32) -> u32 {
        self.slice(Span { start: self.line_span(offset).start, end: offset }).chars().count() as u32 + 1
    }

    /// The line around an offset, without its ending.
    pub fn line_span(&self, offset: u32) -> Span {
        let line = self.line(offset) as usize;
        let end = self.line_starts.get(line).map_or(self.text.len() as u32, |next| next - 1);
        Span { start: self.line_starts[line - 1], end }
    }

    pub fn position(&self, offset: u32) -> Position {
        let before = self.slice(Span { start: self.line_span(offset).start, end: offset });
        Position { line: self.line(offset) - 1, character: before.encode_utf16().count() as u32 }
    }

    /// One that is past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, Position { line, character }: Position) -> u32 {
        let Some(&start) = self.line_starts.get(line as usize) else { return self.text.len() as u32 };
        let mut units = 0;
        let before = self.rest_of_line(start as usize).chars().take_while(|char| {
            units += char.len_utf16();
            units <= character as usize
        });
        start + before.map(char::len_utf8).sum::<usize>() as u32
    }

    pub fn extent(&self, span: Span) -> Extent {
        Extent { start: self.position(span.start), end: self.position(span.end) }
    }

    pub(crate) fn rest_of_line(&self, start: usize) -> &str {
        &self.text[start..self.line_span(start as u32).end as usize]
    }

    /// How far the line around an offset is indented, with a tab as four spaces.
    pub fn indent(&self, offset: u32) -> usize {
        let blanks = self.slice(self.line_span(offset)).chars().take_while(|char| char.is_whitespace());
        blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum()
    }
}

/// The files of one script. Its spans count through them all, one file after another.
#[derive(Clone, Debug)]
pub struct Sources(Vec<(u32, Arc<Source>)>);

impl From<Arc<Source>> for Sources {
    fn from(main: Arc<Source>) -> Self {
        Self(vec![(0, main)])
    }
}

impl Sources {
    pub fn main(&self) -> &Arc<Source> {
        &self.0[0].1
    }

    /// Where the next file would begin.
    pub(crate) fn end(&self) -> u32 {
        self.0.last().map_or(0, |(start, source)| start + source.text.len() as u32 + 1)
    }

    /// Gives where the file begins.
    pub fn add(&mut self, source: Arc<Source>) -> u32 {
        let start = self.end();
        self.0.push((start, source));
        start
    }

    /// The file that a span is in, and its place there.
    pub fn locate(&self, span: Span) -> (&Source, Span) {
        let (start, source) = &self.0[self.0.partition_point(|(start, _)| *start <= span.start) - 1];
        (source, Span { start: span.start - start, end: span.end - start })
    }

    pub fn location(&self, span: Span) -> Location {
        let (source, span) = self.locate(span);
        Location { file: source.name.clone(), range: source.extent(span) }
    }

    /// Where the file of a name begins.
    pub(crate) fn start_of(&self, name: &str) -> Option<u32> {
        self.0.iter().find(|(_, source)| source.name == name).map(|(start, _)| *start)
    }

    pub fn slice(&self, span: Span) -> &str {
        let (source, span) = self.locate(span);
        source.slice(span)
    }
}
