//! Flat GLSL text that knows where each of its lines came from.
//!
//! Drivers disagree about `#line`, so they get one plain string and their line numbers are mapped back here.

use std::sync::Arc;

use super::file::File;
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
    /// With no lines yet. [`Self::push`] knows the files by their indices.
    pub(in crate::shader) fn of_files(files: Vec<Arc<File>>) -> Self {
        Self { files, ..Self::default() }
    }

    /// Adds lines that the host has written.
    pub(in crate::shader) fn push_lines(&mut self, text: &str) {
        text.lines().for_each(|line| self.push(line, None));
    }

    /// Returns the index by which [`Self::push`] knows the file.
    pub(in crate::shader) fn add_file(&mut self, file: &Arc<File>) -> u32 {
        self.files.push(file.clone());
        self.files.len() as u32 - 1
    }

    pub(in crate::shader) fn push(&mut self, code: &str, origin: Option<(u32, u32)>) {
        self.text.push_str(code);
        self.text.push('\n');
        self.origins.push(origin);
    }

    pub(in crate::shader) fn append(&mut self, other: &Self) {
        let first = self.files.len() as u32;
        self.text.push_str(&other.text);
        self.files.extend_from_slice(&other.files);
        self.origins.extend(other.origins.iter().map(|origin| origin.map(|(file, line)| (first + file, line))));
    }

    pub(in crate::shader) fn define<'a>(&mut self, defines: impl IntoIterator<Item = &'a (String, String)>) {
        defines.into_iter().for_each(|(name, value)| self.push(&format!("#define {name} {value}"), None));
    }

    pub(in crate::shader) fn files(&self) -> &[Arc<File>] {
        &self.files
    }

    pub(in crate::shader) fn line_count(&self) -> usize {
        self.origins.len()
    }

    /// The file and line that a line of the text came from. Both count from 0.
    pub fn origin(&self, line: usize) -> Option<(&Arc<File>, usize)> {
        let (file, line) = (*self.origins.get(line)?)?;
        Some((&self.files[file as usize], line as usize))
    }

    pub fn place(&self, line: usize) -> Option<Place> {
        self.origin(line).map(|(file, line)| file.place(line))
    }
}
