//! One shader file: its text, its tokens, and the places in it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::lexer::{self, Lexed, Token};
use super::symbol::Symbol;
use crate::diagnostic::Place;

/// Further comments on one line are not read.
const MOST_COMMENTS: usize = 16;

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
    /// The text as GLSL, with the same lines. A dialect with a format of its own has rewritten it.
    code: Arc<str>,
    lexed: OnceLock<Lexed>,
    written: OnceLock<Lexed>,
    /// Where each line starts in the text, and in the code.
    starts: OnceLock<[Vec<usize>; 2]>,
}

impl Address {
    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Library(path)) = self;
        path
    }
}

impl File {
    pub fn new(text: Text) -> Self {
        Self {
            code: text.content.clone(),
            text,
            lexed: OnceLock::new(),
            written: OnceLock::new(),
            starts: OnceLock::new(),
        }
    }

    /// This file, to be read as `code`. Messages still show its own lines.
    pub(in crate::shader) fn with_code(&self, code: &str) -> Self {
        Self { code: code.into(), ..Self::new(self.text.clone()) }
    }

    /// Text that is in no file.
    pub(in crate::shader) fn generated(name: &str, text: &str) -> Self {
        Self::new(Text {
            address: Address::Disk(name.into()),
            name: name.into(),
            real_path: None,
            content: text.into(),
        })
    }

    /// An empty file at this path of the library, from which its neighbours can be included.
    pub(in crate::shader) fn in_library(path: &str) -> Self {
        Self::new(Text { address: Address::Library(path.into()), ..Self::generated(path, "").text })
    }

    pub(in crate::shader) fn is_generated(&self) -> bool {
        self.is_built_in() && matches!(self.text.address, Address::Disk(_))
    }

    /// Each name that a `#define` defines or, for `Symbol::IF`, that any condition tests. With its place in the text.
    pub(in crate::shader) fn macro_names(&self, directive: Symbol) -> Vec<(&str, usize)> {
        let lexed = self.lexed();
        let words = lexed.directives.iter().flat_map(|tokens| match &lexed.tokens[tokens.clone()] {
            [_, name, rest @ ..] => match (directive, name.symbol) {
                (Symbol::DEFINE, Symbol::DEFINE) => &rest[..rest.len().min(1)],
                (Symbol::IF, Symbol::IF | Symbol::IFDEF | Symbol::IFNDEF | Symbol::ELIF) => rest,
                _ => &[],
            },
            _ => &[],
        });
        let mut seen = ahash::AHashSet::new();
        let words = words.filter(|token| seen.insert(token.symbol));
        words.map(|token| (lexed.names.text(token.symbol), token.offset as usize)).collect()
    }

    pub(in crate::shader) fn code(&self) -> &str {
        &self.code
    }

    pub(in crate::shader) fn lexed(&self) -> &Lexed {
        self.lexed.get_or_init(|| lexer::lex(&self.code))
    }

    /// The tokens of the text itself, even if a dialect has rewritten it.
    pub(in crate::shader) fn lexed_as_written(&self) -> &Lexed {
        if self.is_rewritten() { self.written.get_or_init(|| lexer::lex(&self.text.content)) } else { self.lexed() }
    }

    pub(in crate::shader) fn is_rewritten(&self) -> bool {
        !Arc::ptr_eq(&self.code, &self.text.content)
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
            Address::Library(path) => Path::new(crate::scene::LIBRARY).join(path),
        }
    }

    /// Equal for one file, by whichever path it was reached.
    pub fn identity(&self) -> &OsStr {
        // A real path is absolute, and so is never that of a built-in file.
        self.text.real_path.as_deref().unwrap_or(self.text.address.path()).as_os_str()
    }

    fn starts(&self) -> &[Vec<usize>; 2] {
        let starts =
            |text: &str| [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
        self.starts.get_or_init(|| [starts(&self.text.content), starts(&self.code)])
    }

    /// `line` counts from 0.
    pub fn place(&self, line: usize) -> Place {
        let [starts, _] = self.starts();
        let end = starts.get(line + 1).map_or(self.text.content.len(), |next| next - 1);
        Place::new(&self.text.name, line + 1, starts.get(line).map_or("", |&start| &self.text.content[start..end]))
    }

    /// The place of the word at this byte of the code.
    pub(in crate::shader) fn place_of(&self, offset: usize, word: &str) -> Place {
        let [_, starts] = self.starts();
        let line = starts.partition_point(|&start| start <= offset) - 1;
        let (place, span) = (self.place(line), offset - starts[line]..offset - starts[line] + word.len());
        if place.source.get(span.clone()) == Some(word) { Place { span, ..place } } else { place.at(word) }
    }

    /// The code from one token to another, whose text is `last_text`.
    pub(in crate::shader) fn code_between(&self, first: &Token, last: &Token, last_text: &str) -> &str {
        &self.code[first.offset as usize..self.code.ceil_char_boundary(last.offset as usize + last_text.len())]
    }

    pub(in crate::shader) fn indentation(&self, line: usize) -> &str {
        let rest = self.starts()[1].get(line).map_or("", |&start| &self.code[start..]);
        &rest[..rest.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
    }

    pub(in crate::shader) fn has_tokens(&self, line: usize) -> bool {
        self.lexed().tokens.binary_search_by_key(&line, |token| token.line as usize).is_ok()
    }

    /// The comment on the first line.
    pub fn summary(&self) -> String {
        self.comment(0).map(|(text, _)| text.trim().to_owned()).unwrap_or_default()
    }

    /// The text of a line's comments, and the column of the first one's `//` or `/*`.
    pub(in crate::shader) fn comment(&self, line: usize) -> Option<(String, usize)> {
        let comments = &self.lexed().comments;
        let rest = &comments[comments.partition_point(|(own, _)| (*own as usize) < line)..];
        let parts = &rest[..rest.partition_point(|(own, _)| *own as usize == line)];
        let column = (parts.first()?.1.start - self.starts()[1][line]).saturating_sub(2);
        Some((parts.iter().take(MOST_COMMENTS).map(|(_, bytes)| &self.code[bytes.clone()]).collect(), column))
    }
}
