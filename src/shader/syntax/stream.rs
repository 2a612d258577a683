//! What the preprocessor gives: the tokens of the code, and where each came from.

use std::ops::Range;
use std::sync::Arc;

use ahash::{AHashMap, AHashSet};

use crate::diagnostic::Place;
use crate::shader::source::file::File;
use crate::shader::source::lexer::Token;
use crate::shader::source::symbol::{Names, Symbol};

/// An arm of a condition that only the driver can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arm(pub usize);

impl Arm {
    /// The macro that is defined from here on if the driver takes this arm.
    pub fn marker(self) -> String {
        format!("NDOTL_ARM_{}", self.0)
    }
}

#[derive(Debug, Default)]
pub struct Stream {
    pub names: Names,
    pub files: Vec<Arc<File>>,
    /// The code with its macros expanded, and with all arms of each condition that the driver decides.
    pub tokens: Vec<Token>,
    /// The tokens in stretches, with the directives between them that a driver may need.
    pub runs: Vec<Run>,
    /// Each outermost macro call, in order.
    pub expansions: Vec<Expansion>,
    /// The tokens of those calls as they were written.
    pub written: Vec<Token>,
    /// Arms that only make sense in place of the arm before, such as a second head for one function.
    pub alternatives: Vec<Range<usize>>,
    /// For a macro of the driver's that stands for qualifiers whichever way it is defined: one of its bodies.
    pub qualifier_macros: AHashMap<Symbol, Vec<Symbol>>,
    /// Macros whose expansions still hold their own names.
    pub recursive_macros: AHashSet<Symbol>,
}

/// The part of a [`Stream`] that one pass of the preprocessor made.
#[derive(Debug, Default)]
pub struct Section {
    pub tokens: Range<usize>,
    pub runs: Range<usize>,
    /// Whether a macro is defined under a condition that the driver decides, so that the driver needs the `#define`s.
    pub has_driver_macros: bool,
    pub has_includes: bool,
    pub extensions: Vec<Extension>,
    /// The words after each `#pragma ndotl`.
    pub pragmas: Vec<(String, Place)>,
}

#[derive(Debug)]
pub struct Extension {
    pub name: String,
    pub behavior: String,
    pub is_conditional: bool,
    pub file: u16,
    pub line: u32,
}

#[derive(Debug)]
pub struct Run {
    pub file: u16,
    /// Empty for a directive.
    pub tokens: Range<usize>,
    /// The innermost arm that it stands in, or opens.
    pub arm: Option<Arm>,
    pub content: RunContent,
}

#[derive(Debug)]
pub enum RunContent {
    /// With the lines that it covers, blank ones too.
    Code(Vec<Range<u32>>),
    /// With its tokens after the `#`.
    Directive(Directive, Vec<Token>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    /// A `#define` or an `#undef` of this name.
    Macro(Symbol),
    /// An `#if`, an `#elif` or an `#else`.
    OpensArm,
    Other,
}

#[derive(Debug)]
pub struct Expansion {
    /// In [`Stream::tokens`].
    pub tokens: Range<usize>,
    /// In [`Stream::written`].
    pub written: Range<usize>,
}

impl Stream {
    /// [`Symbol::END`] beyond the last token.
    pub fn symbol(&self, token: usize) -> Symbol {
        self.tokens.get(token).map_or(Symbol::END, |token| token.symbol)
    }

    pub fn text(&self, token: usize) -> &str {
        self.names.text(self.symbol(token))
    }

    pub fn run(&self, token: usize) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.tokens.end <= token)]
    }

    /// The outermost macro call that gave this token.
    pub fn expansion(&self, token: usize) -> Option<&Expansion> {
        let index = self.expansions.partition_point(|expansion| expansion.tokens.end <= token);
        self.expansions.get(index).filter(|expansion| expansion.tokens.contains(&token))
    }

    /// The file and the line at which a token is reported.
    pub fn origin(&self, token: usize) -> (&Arc<File>, usize) {
        (&self.files[usize::from(self.run(token).file)], self.tokens[token].line as usize)
    }

    /// Where the user's code has this token: where it is spelt, or else the call of the macro whose body has it.
    pub fn place(&self, index: usize) -> Place {
        let token = self.tokens[index];
        let Some(expansion) = self.expansion(index) else { return self.spelling(token) };
        let call = &self.written[expansion.written.clone()];
        let is_argument = call.iter().any(|own| (own.file, own.offset) == (token.file, token.offset));
        self.spelling(if is_argument { token } else { call[0] })
    }

    /// Where a token is spelt, be that in a `#define`.
    pub fn spelling(&self, token: Token) -> Place {
        self.files[usize::from(token.file)].place_of(token.offset as usize, self.names.text(token.symbol))
    }

    /// The file and the line of the last `#define` of this name, unless an `#undef` follows it.
    pub fn macro_origin(&self, section: &Section, name: &str) -> Option<(&Arc<File>, usize)> {
        let name = Directive::Macro(self.names.get(name)?);
        let last = self.runs[section.runs.clone()].iter().rev().find_map(|run| match &run.content {
            RunContent::Directive(own, words) if *own == name => Some(words[0]),
            _ => None,
        });
        last.filter(|word| word.symbol == Symbol::DEFINE)
            .map(|word| (&self.files[usize::from(word.file)], word.line as usize))
    }

    /// The macros from the chosen files that no code and no other directive names.
    pub fn unused_macros(&self, section: &Section, is_chosen: impl Fn(&File) -> bool) -> impl Iterator<Item = Symbol> {
        let (mut defined, mut used) = (Vec::new(), AHashSet::from_iter(self.written.iter().map(|token| token.symbol)));
        for run in &self.runs[section.runs.clone()] {
            match &run.content {
                RunContent::Directive(Directive::Macro(name), words) => {
                    defined.extend(is_chosen(&self.files[usize::from(run.file)]).then_some(*name));
                    used.extend(words[2..].iter().map(|token| token.symbol));
                }
                RunContent::Directive(_, words) => used.extend(words.iter().map(|token| token.symbol)),
                RunContent::Code(_) => used.extend(self.tokens[run.tokens.clone()].iter().map(|token| token.symbol)),
            }
        }
        defined.into_iter().filter(move |name| !used.contains(name))
    }

    /// The name and the following tokens of each `#define` and `#undef` in a section.
    pub fn macros<'a>(&'a self, section: &Section) -> impl Iterator<Item = (Symbol, &'a [Token])> + use<'a> {
        self.runs[section.runs.clone()].iter().filter_map(|run| match &run.content {
            RunContent::Directive(Directive::Macro(name), words) => Some((*name, &words[2..])),
            _ => None,
        })
    }
}
