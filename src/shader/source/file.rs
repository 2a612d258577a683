//! One GLSL file, split into code and comments.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Place;
use crate::files;
use crate::shader::brdf;

/// Where a file is sought.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Disk(PathBuf),
    /// A path within the library: on disk if it is there, else built in.
    Library(PathBuf),
}

/// A file as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub address: Address,
    /// What messages call it.
    pub name: String,
    /// The file on disk with links resolved, or `None` if it is built in.
    pub real_path: Option<PathBuf>,
    /// With `\n` at the end of each line.
    pub content: Arc<str>,
}

#[derive(Debug)]
pub struct File {
    pub text: Text,
    pub lines: Vec<Line>,
    /// Where each line starts in the text.
    starts: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Line {
    /// Without comments. A line that ends in `\` has taken the next one's code.
    pub code: String,
    pub comment: String,
}

impl Address {
    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Library(path)) = self;
        path
    }
}

impl File {
    pub fn new(text: Text) -> Self {
        let lines = if text.is_brdf() { split(&brdf::to_glsl(&text.content)) } else { split(&text.content) };
        let starts =
            [0].into_iter().chain(memchr::memchr_iter(b'\n', text.content.as_bytes()).map(|at| at + 1)).collect();
        Self { text, lines, starts }
    }

    pub fn is_built_in(&self) -> bool {
        self.text.real_path.is_none()
    }

    /// Whether it is a stage file that differs from the built-in one.
    pub fn is_edited_stage(&self) -> bool {
        let Address::Library(path) = &self.text.address else { return false };
        path.starts_with("stages") && super::library::embedded(path) != Some(&self.text.content)
    }

    /// What a picture's list of files calls it.
    pub fn stored_name(&self) -> PathBuf {
        match &self.text.address {
            Address::Disk(path) => path.clone(),
            Address::Library(path) => Path::new("<library>").join(path),
        }
    }

    /// Equal for one file, by whichever path it was reached.
    pub fn identity(&self) -> &OsStr {
        // A real path is absolute, and so is never that of a built-in file.
        self.text.real_path.as_deref().unwrap_or(self.text.address.path()).as_os_str()
    }

    /// `line` counts from 0.
    pub fn place(&self, line: usize) -> Place {
        let source = self.starts.get(line).and_then(|&start| self.text.content[start..].lines().next());
        Place::new(&self.text.name, line + 1, source.unwrap_or_default())
    }
}

impl Text {
    pub fn is_brdf(&self) -> bool {
        files::extension(self.address.path()) == "brdf"
    }
}

/// A directive's name and the rest of its line.
pub fn directive(code: &str) -> Option<(&str, &str)> {
    let rest = code.trim_start().strip_prefix('#')?.trim_start();
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    Some((name, rest.trim()))
}

fn split(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut open_comment, mut continued) = (None, None::<usize>);
    for source in text.lines() {
        let mut line = split_line(source, lines.len(), &mut open_comment);
        if !line.code.is_ascii() {
            // Text pasted from a web page brings blanks that no compiler knows.
            line.code.retain(|c| !matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'));
            line.code = line.code.replace(char::is_whitespace, " ");
        }
        // Only code continues: in GBK, the last byte of a comment's last character may be a backslash.
        let continues = line.code.trim_end().ends_with('\\');
        if continues {
            line.code.truncate(line.code.trim_end().len() - 1);
        }
        if let Some(first) = continued {
            lines[first].code.push_str(&std::mem::take(&mut line.code));
        }
        continued = continues.then(|| continued.unwrap_or(lines.len()));
        lines.push(line);
    }
    if let Some(opening) = open_comment {
        lines[opening].code = "#error this comment has no end".into();
    }
    lines
}

/// `open_comment` is the line on which a `/*` that has not yet ended stands.
fn split_line(mut rest: &str, number: usize, open_comment: &mut Option<usize>) -> Line {
    let mut line = Line::default();
    loop {
        if open_comment.is_some() {
            let (comment, after) =
                rest.split_once("*/").map_or((rest, None), |(comment, after)| (comment, Some(after)));
            line.comment.push_str(comment);
            let Some(after) = after else { return line };
            line.code.push(' ');
            (rest, *open_comment) = (after, None);
        }
        let Some(at) = memchr::memchr2(b'/', b'"', rest.as_bytes()) else {
            line.code.push_str(rest);
            return line;
        };
        line.code.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(comment) = rest.strip_prefix("//") {
            line.comment.push_str(comment);
            return line;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            (rest, *open_comment) = (comment, Some(number));
        } else {
            // An include's path may hold `//`.
            let length = rest.strip_prefix('"').and_then(|path| path.find('"')).map_or(1, |end| end + 2);
            line.code.push_str(&rest[..length]);
            rest = &rest[length..];
        }
    }
}
