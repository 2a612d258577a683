//! Changes to a stream's tokens, which take effect when it is printed. Every token keeps its line.

use std::collections::BTreeMap;
use std::ops::Range;

use ahash::{AHashMap, AHashSet};

use super::stream::Stream;
use crate::shader::source::symbol::Symbol;

#[derive(Clone, Debug, Default)]
pub struct Edits {
    /// By the index of the token.
    pub(super) tokens: BTreeMap<usize, Edit>,
    pub(super) renames: AHashMap<Symbol, String>,
    /// Macros that are printed expanded, and whose `#define`s are left out.
    pub(super) inlined: AHashSet<Symbol>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Edit {
    pub before: String,
    pub text: Option<String>,
    pub after: String,
}

impl Edits {
    /// Changes a word wherever it stands, in directives too.
    pub fn rename(&mut self, word: Symbol, new: impl Into<String>) {
        self.renames.insert(word, new.into());
    }

    /// Changes one token, whatever its word is renamed to.
    pub fn respell(&mut self, token: usize, text: impl Into<String>) {
        self.tokens.entry(token).or_default().text = Some(text.into());
    }

    /// Also drops the earlier edits of these tokens.
    pub fn replace(&mut self, tokens: Range<usize>, text: impl Into<String>) {
        let mut text = text.into();
        for token in tokens {
            self.tokens.insert(token, Edit { text: Some(std::mem::take(&mut text)), ..Edit::default() });
        }
    }

    pub fn remove(&mut self, tokens: Range<usize>) {
        self.replace(tokens, "");
    }

    /// The text goes before what was inserted there earlier.
    pub fn insert_before(&mut self, token: usize, text: &str) {
        self.tokens.entry(token).or_default().before.insert_str(0, text);
    }

    /// The text goes after what was inserted there earlier.
    pub fn insert_after(&mut self, token: usize, text: &str) {
        self.tokens.entry(token).or_default().after.push_str(text);
    }

    /// Whether the token has been taken out.
    pub fn is_removed(&self, token: usize) -> bool {
        self.tokens.get(&token).is_some_and(|edit| edit.text.as_ref().is_some_and(String::is_empty))
    }

    pub fn inline_macro(&mut self, name: Symbol) {
        self.inlined.insert(name);
    }

    /// A word as it will be printed.
    pub fn word<'a>(&'a self, stream: &'a Stream, word: Symbol) -> &'a str {
        self.renames.get(&word).map_or(stream.names.text(word), String::as_str)
    }

    /// What is printed for one token.
    pub fn spelling<'a>(&'a self, stream: &'a Stream, token: usize) -> &'a str {
        let own = self.tokens.get(&token).and_then(|edit| edit.text.as_deref());
        own.unwrap_or_else(|| self.word(stream, stream.symbol(token)))
    }
}
