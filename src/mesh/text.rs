//! The statements and words of OBJ and MTL files.
//!
//! They stay bytes: names come in any encoding, and two that differ could be equal once decoded.

use std::borrow::Cow;
use std::path::Path;

use crate::diagnostic::Place;

/// A line, with those that continue it.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    /// Counted from 1.
    pub line: usize,
    pub text: Cow<'a, [u8]>,
    /// No line break follows.
    pub is_open: bool,
}

impl Statement<'_> {
    /// The first word, and all that follows it.
    pub fn split(&self) -> (&[u8], &[u8]) {
        first_word(&self.text)
    }

    pub fn place(&self, path: &Path) -> Place {
        Place::new(path.display(), self.line, &shown(&self.text))
    }

    pub fn mention(&self, name: &[u8], path: &Path) -> Mention {
        Mention { name: name.to_vec(), place: self.place(path).at(&shown(name)) }
    }
}

/// The name of a material or a file, and where it was written.
#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Vec<u8>,
    pub place: Place,
}

/// Splits text at line breaks of any kind.
pub struct Statements<'a> {
    rest: &'a [u8],
    /// How many lines have been passed.
    pub lines: usize,
}

impl<'a> Statements<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, lines: 0 }
    }

    fn next_line(&mut self) -> (&'a [u8], bool) {
        let (line, rest) = self.rest.split_at(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
        self.lines += 1;
        self.rest = match rest {
            // CRLF comes out as the first of these when it is written through a text stream on Windows.
            [b'\r', b'\r', b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
        };
        // Files that were joined end to end keep each one's byte order mark.
        (line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line), rest.is_empty())
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = Statement<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let (mut last, is_open) = self.next_line();
        let mut statement = Statement { line: self.lines, text: Cow::Borrowed(last), is_open };
        while is_continued(last) {
            let text = statement.text.to_mut();
            text.truncate(trim_end(text).len() - 1);
            text.push(b' ');
            (last, statement.is_open) = self.next_line();
            text.extend(last);
        }
        Some(statement)
    }
}

/// A backslash may also end a comment, a folder, or a letter of GBK or Shift JIS.
fn is_continued(line: &[u8]) -> bool {
    match trim_end(line) {
        [.., before, b'\\'] => (is_blank(*before) || matches!(before, b'.'..=b'9')) && !line.contains(&b'#'),
        line => line == b"\\",
    }
}

/// The last place where `text` can be cut between two statements, whatever follows it.
pub fn last_boundary(text: &[u8]) -> Option<usize> {
    memchr::memrchr2_iter(b'\n', b'\r', text).map(|end| end + 1).find(|&start| {
        !matches!(text.get(start), None | Some(b'\n' | b'\r'))
            && !trim_end(&text[start.saturating_sub(256)..start]).ends_with(b"\\")
    })
}

/// Control characters count too: exporters leave NULs behind names, and Ctrl-Z at the end.
pub fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

pub fn trim_start(text: &[u8]) -> &[u8] {
    &text[text.iter().position(|&byte| !is_blank(byte)).unwrap_or(text.len())..]
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

/// The first word, and the rest without blanks around it.
#[inline]
pub fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = trim_start(text);
    let (word, rest) = text.split_at(text.iter().position(|&byte| is_blank(byte)).unwrap_or(text.len()));
    (word, trim_end(trim_start(rest)))
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty())
}

/// `name` without what may be a comment. Try the whole name first: 3ds Max writes `Material #25`.
pub fn before_comment(name: &[u8]) -> &[u8] {
    let comment = name.windows(2).rposition(|pair| is_blank(pair[0]) && pair[1] == b'#');
    trim_end(&name[..comment.unwrap_or(name.len())])
}

pub fn unquoted(name: &[u8]) -> &[u8] {
    match name {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] if !inner.contains(&name[0]) => inner,
        _ => name,
    }
}

/// Bytes as they may be put into a message: short, and with nothing that would steer a terminal.
pub fn shown(text: &[u8]) -> String {
    const LONGEST: usize = 300;
    String::from_utf8_lossy(&text[..text.len().min(LONGEST)]).replace(char::is_control, " ")
}
