//! Errors and warnings as data, and the one place where they become text.

use std::fmt;
use std::io::Write;
use std::ops::Range;

use ahash::AHashSet;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// A line of a user's file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// The line as the user wrote it.
    pub source: String,
    /// The bytes of `source` to underline.
    pub span: Range<usize>,
}

impl Place {
    /// Longer lines are cut, so that a file with no line breaks does not flood the terminal.
    const LONGEST_LINE: usize = 400;

    /// A whole line.
    pub fn new(path: impl fmt::Display, line: usize, source: &str) -> Self {
        let source = source[..source.floor_char_boundary(Self::LONGEST_LINE)].trim_end();
        let span = source.len() - source.trim_start().len()..source.len();
        Self { path: path.to_string(), line, source: source.to_owned(), span }
    }

    /// Underlines `word` alone, if the line holds it.
    pub fn at(mut self, word: &str) -> Self {
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let stands_alone = |&start: &usize| {
            !word.starts_with(is_name)
                || !(self.source[..start].ends_with(is_name) || self.source[start + word.len()..].starts_with(is_name))
        };
        let found = self.source.match_indices(word).map(|(start, _)| start).find(stands_alone);
        if let Some(start) = found.filter(|_| !word.is_empty()) {
            self.span = start..start + word.len();
        }
        self
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        self.source[..self.span.start].chars().count() + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Box<Place>>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), place: None, help: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self { place: place.into().map(Box::new), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Writes to standard error, in colour if that is a terminal.
    pub fn print(&self) {
        write_line(&self.render(&Renderer::styled()));
    }

    pub fn to_json(&self) -> serde_json::Value {
        let place = self.place.as_deref();
        serde_json::json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "message": self.message,
            "file": place.map(|place| &place.path),
            "line": place.map(|place| place.line),
            "column": place.map(Place::column),
            "source": place.map(|place| &place.source),
            "help": self.help,
        })
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some(place) = &self.place {
            let [start, end] = [place.span.start, place.span.end].map(|at| printable(&place.source[..at]).len());
            let snippet = Snippet::source(printable(&place.source)).path(one_line(&place.path)).line_start(place.line);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(start..end)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

impl From<anyhow::Error> for Diagnostic {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::error(format!("{error:#}")))
    }
}

/// What has been said of which place, so that it is not said again.
#[derive(Default)]
pub struct Printed(AHashSet<(String, Option<Box<Place>>)>);

impl Printed {
    pub fn of(messages: &[Diagnostic]) -> Self {
        Self(messages.iter().map(|message| (message.message.clone(), message.place.clone())).collect())
    }

    pub fn print_once(&mut self, message: &Diagnostic) {
        if self.0.insert((message.message.clone(), message.place.clone())) {
            message.print();
        }
    }
}

/// Several messages that end a command together.
#[derive(Debug)]
pub struct Failure(pub Vec<Diagnostic>);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|message| writeln!(f, "{message}"))
    }
}

impl std::error::Error for Failure {}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self(vec![error.into()]))
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it outlives a closed terminal.
pub fn say(message: impl fmt::Display) {
    write_line(&printable(&message.to_string()));
}

fn write_line(line: &str) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Spells out, as JSON does, each character that would steer a terminal or that XML forbids. Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for c in text.chars() {
        let is_bidi_override = matches!(c, '\u{202d}' | '\u{202e}');
        match c.is_control() && !matches!(c, '\n' | '\t') || is_bidi_override || matches!(c, '\u{fffe}' | '\u{ffff}') {
            true => result.push_str(&format!("\\u{:04x}", u32::from(c))),
            false => result.push(c),
        }
    }
    result
}

/// Like [`printable`], for a name or a table's cell, which must not start a line of its own.
pub fn one_line(text: impl fmt::Display) -> String {
    printable(&text.to_string()).replace('\n', "\\n").replace('\t', "\\t")
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let likeness = |candidate: &str| {
        let last_word = candidate.rsplit('.').next().unwrap_or(candidate);
        // The distance costs the product of the lengths, and is of no use between words so unlike in length.
        let is_comparable = |other: &str| name.len().max(other.len()) <= (2 * name.len().min(other.len())).min(256);
        let score =
            |other| if is_comparable(other) { strsim::normalized_damerau_levenshtein(name, other) } else { 0.0 };
        score(candidate).max(0.9 * score(last_word))
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate.as_ref()), candidate))
        .filter(|(score, _)| *score >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}
