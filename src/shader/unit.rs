//! Flat GLSL text that knows where each of its lines came from.
//!
//! Drivers disagree about `#line`, so they get one plain string and their line numbers are mapped back here.

use std::ops::Range;
use std::sync::Arc;

use super::source::{File, Line};
use crate::diagnostic::Place;

#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// ASCII, with a `\n` after each line.
    pub text: String,
    files: Vec<Arc<File>>,
    /// For each line: an index into `files` and a line there, or `None` if the host wrote it.
    origins: Vec<Option<(u32, u32)>>,
}

impl Unit {
    /// Returns the index by which [`Self::push`] knows the file.
    pub(super) fn add_file(&mut self, file: &Arc<File>) -> u32 {
        self.files.push(file.clone());
        self.files.len() as u32 - 1
    }

    pub(super) fn push(&mut self, code: &str, origin: Option<(u32, u32)>) {
        self.text.push_str(code);
        self.text.push('\n');
        self.origins.push(origin);
    }

    pub(super) fn append(&mut self, other: &Self) {
        let first = self.files.len() as u32;
        self.text.push_str(&other.text);
        self.files.extend_from_slice(&other.files);
        self.origins.extend(other.origins.iter().map(|origin| origin.map(|(file, line)| (first + file, line))));
    }

    /// These lines, with `other`'s in place of one of them.
    pub(super) fn splice(&self, line: usize, other: &Self) -> Self {
        let part = |lines: Range<usize>| Self {
            text: self.text.split_inclusive('\n').take(lines.end).skip(lines.start).collect(),
            files: self.files.clone(),
            origins: self.origins[lines].to_vec(),
        };
        let mut unit = part(0..line);
        unit.append(other);
        unit.append(&part(line + 1..self.line_count()));
        unit
    }

    pub(super) fn define<'a>(&mut self, defines: impl IntoIterator<Item = &'a (String, String)>) {
        defines.into_iter().for_each(|(name, value)| self.push(&format!("#define {name} {value}"), None));
    }

    /// The same lines with other text.
    pub(super) fn with_text(&self, text: String) -> Self {
        Self { text, files: self.files.clone(), origins: self.origins.clone() }
    }

    pub(super) fn files(&self) -> &[Arc<File>] {
        &self.files
    }

    pub(super) fn line_count(&self) -> usize {
        self.origins.len()
    }

    /// The file and line that a line of the text came from. Both count from 0.
    pub fn origin(&self, line: usize) -> Option<(&Arc<File>, usize)> {
        let (file, line) = (*self.origins.get(line)?)?;
        Some((&self.files[file as usize], line as usize))
    }

    pub(super) fn source_line(&self, line: usize) -> Option<&Line> {
        self.origin(line).map(|(file, line)| &file.lines[line])
    }

    pub fn place(&self, line: usize) -> Option<Place> {
        self.origin(line).map(|(file, line)| file.place(line))
    }
}
