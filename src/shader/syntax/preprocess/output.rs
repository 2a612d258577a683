//! The preprocessor's state between directives: the macros, the open conditions, and the stream being written.

use std::ops::Range;

use ahash::AHashMap;

use super::condition::{Knowledge, Verdict};
use super::expand::{Budget, Expander};
use super::macros::{MacroState, Macros};
use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::{Token, TokenKind};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::limits;
use crate::shader::syntax::stream::{Arm, Directive, Run, RunContent, Section, Stream};

pub struct StreamWriter<'a> {
    pub stream: &'a mut Stream,
    pub section: Section,
    pub macros: Macros,
    is_open: &'a dyn Fn(&str) -> bool,
    budget: Budget,
    /// The undecided arms around the present line, outermost first.
    arms: Vec<Arm>,
    /// The code since the last run, which is not yet expanded: its first token, its file and its lines.
    start: usize,
    file: u16,
    lines: Vec<Range<u32>>,
}

/// An `#if` and its arms.
pub struct Chain {
    pub opening: Token,
    /// Whether the arm being read can be taken.
    pub is_live: bool,
    /// Whether an earlier arm, or the text around the chain, rules out all further arms.
    is_settled: bool,
    pub has_else: bool,
    /// Set once the driver has been given an `#if` for it.
    undecided: Option<Undecided>,
}

struct Undecided {
    /// The state of the macros before the chain.
    mark: usize,
    /// For each finished arm: its tokens, and the macros that it changed.
    arms: Vec<(Range<usize>, AHashMap<Symbol, MacroState>)>,
    /// The first token of the arm being read.
    start: usize,
}

impl Chain {
    pub fn new(opening: Token, is_reachable: bool) -> Self {
        Self { opening, is_live: false, is_settled: !is_reachable, has_else: false, undecided: None }
    }
}

impl<'a> StreamWriter<'a> {
    pub fn new(stream: &'a mut Stream, is_open: &'a dyn Fn(&str) -> bool) -> Self {
        let (start, runs) = (stream.tokens.len(), stream.runs.len());
        let section = Section { tokens: start..start, runs: runs..runs, ..Section::default() };
        let (macros, budget) = Default::default();
        Self { stream, section, macros, is_open, budget, arms: Vec::new(), start, file: 0, lines: Vec::new() }
    }

    pub fn finish(mut self) -> Section {
        (self.section.tokens.end, self.section.runs.end) = (self.stream.tokens.len(), self.stream.runs.len());
        self.section
    }

    pub fn is_undecided(&self) -> bool {
        !self.arms.is_empty()
    }

    pub fn code(&mut self, file: u16, tokens: impl Iterator<Item = Token>, lines: Range<u32>) {
        self.stream.tokens.extend(tokens);
        self.file = file;
        self.lines.extend(Some(lines).filter(|lines| !lines.is_empty()));
    }

    /// Expands the waiting code. That must happen before a macro changes, and before another file or run begins.
    pub fn flush(&mut self) -> Result<(), Diagnostic> {
        if self.lines.is_empty() && self.start == self.stream.tokens.len() {
            return Ok(());
        }
        if let Some(&token) = self.stream.tokens.get(limits::TOKENS + self.section.tokens.start) {
            let message = format!("the shader passes the limit of {} tokens", limits::TOKENS);
            return Err(Diagnostic::error(message).at(self.stream.spelling(token)));
        }
        Expander::new(self.stream, &self.macros, &mut self.budget).expand_code(self.start)?;
        let content = RunContent::Code(std::mem::take(&mut self.lines));
        self.push_run(self.file, content);
        Ok(())
    }

    fn push_run(&mut self, file: u16, content: RunContent) {
        let tokens = self.start..self.stream.tokens.len();
        self.start = tokens.end;
        self.stream.runs.push(Run { file, tokens, arm: self.arms.last().copied(), content });
    }

    /// Keeps a directive for the driver. `words` start with its name.
    pub fn pass_on(&mut self, directive: Directive, words: Vec<Token>) -> Result<(), Diagnostic> {
        self.flush()?;
        self.push_run(words[0].file, RunContent::Directive(directive, words));
        Ok(())
    }

    pub fn set_macro(&mut self, words: Vec<Token>, state: MacroState) -> Result<(), Diagnostic> {
        let name = words[1].symbol;
        self.pass_on(Directive::Macro(name), words)?;
        self.section.has_driver_macros |= self.is_undecided();
        self.macros.set(name, state);
        Ok(())
    }

    /// Follows an `#if`, `#ifdef`, `#ifndef`, `#elif` or `#else`.
    pub fn open_arm(&mut self, chain: &mut Chain, words: &[Token]) -> Result<(), Diagnostic> {
        self.close_arm(chain)?;
        if chain.is_settled {
            return Ok(());
        }
        let (verdict, mut words) = self.decide(words)?;
        (chain.is_live, chain.is_settled) = (verdict != Some(false), verdict == Some(true));
        match (verdict, &chain.undecided) {
            (Some(false), _) | (Some(true), None) => return Ok(()),
            (Some(true), Some(_)) => words = vec![words[0].respelt(TokenKind::Name, Symbol::ELSE)],
            (None, None) if words[0].symbol == Symbol::ELIF => words[0].symbol = Symbol::IF,
            (None, _) => {}
        }
        self.flush()?;
        if self.arms.len() == limits::NESTING {
            return Err(self.too_deep(words[0]));
        }
        self.arms.push(Arm(self.stream.runs.len()));
        self.pass_on(Directive::OpensArm, words)?;
        let (mark, start) = (self.macros.mark(), self.start);
        chain.undecided.get_or_insert(Undecided { mark, arms: Vec::new(), start }).start = start;
        Ok(())
    }

    /// Also returns the directive as the driver would need it.
    fn decide(&mut self, words: &[Token]) -> Result<(Option<bool>, Vec<Token>), Diagnostic> {
        let mut words = words.to_vec();
        if matches!(words[0].symbol, Symbol::IF | Symbol::ELIF) {
            let condition = words.split_off(1);
            words.extend(Expander::new(self.stream, &self.macros, &mut self.budget).expand_condition(&condition)?);
        }
        let knowledge = Knowledge { names: &self.stream.names, macros: &self.macros, is_open: self.is_open };
        let verdict = match (words[0].symbol, &words[1..]) {
            (Symbol::ELSE, _) => Some(true),
            (Symbol::IF | Symbol::ELIF, _) => {
                words = knowledge.resolve_defined(&words);
                match knowledge.decide(&words[1..]) {
                    Verdict::Known(verdict) => Some(verdict),
                    Verdict::Unknown => None,
                    Verdict::TooDeep => return Err(self.too_deep(words[0])),
                }
            }
            (directive, [name]) if name.kind == TokenKind::Name => {
                knowledge.is_defined(name.symbol).map(|is_defined| is_defined == (directive == Symbol::IFDEF))
            }
            _ => None,
        };
        Ok((verdict, words))
    }

    fn too_deep(&self, at: Token) -> Diagnostic {
        let message = format!("this condition nests deeper than the limit of {}", limits::NESTING);
        Diagnostic::error(message).at(self.stream.spelling(at))
    }

    /// What an undecided arm defines is certain inside it, and unknown to the next arm.
    fn close_arm(&mut self, chain: &mut Chain) -> Result<(), Diagnostic> {
        if let (true, Some(undecided)) = (std::mem::take(&mut chain.is_live), &mut chain.undecided) {
            self.flush()?;
            self.arms.pop();
            undecided.arms.push((undecided.start..self.start, self.macros.rewind(undecided.mark)));
        }
        Ok(())
    }

    /// Follows an `#endif`.
    pub fn close_chain(&mut self, mut chain: Chain, end: Token) -> Result<(), Diagnostic> {
        self.close_arm(&mut chain)?;
        let Some(Undecided { arms, .. }) = chain.undecided else { return Ok(()) };
        self.pass_on(Directive::Other, vec![end.respelt(TokenKind::Name, Symbol::ENDIF)])?;
        if !arms.iter().all(|(tokens, _)| is_whole(&self.stream.tokens[tokens.clone()])) {
            let others = arms[0].0.end..self.start;
            let alternatives = &mut self.stream.alternatives;
            alternatives.truncate(alternatives.partition_point(|inner| inner.start < others.start));
            alternatives.extend(Some(others).filter(|others| !others.is_empty()));
        }
        let mut merged: AHashMap<Symbol, (usize, MacroState)> = AHashMap::new();
        let arm_count = arms.len();
        for (name, state) in arms.into_iter().flat_map(|(_, changes)| changes) {
            let entry = merged.entry(name).or_insert((0, state.clone()));
            *entry = (entry.0 + 1, state.either(&entry.1));
            if entry.1.definitions().len() > limits::MEMBERS {
                return Err(self.too_many_definitions(name, end));
            }
        }
        for (name, (count, state)) in merged {
            let is_always_set = count == arm_count && chain.is_settled;
            let state = if is_always_set { state } else { state.either(self.macros.get(name)) };
            if state.definitions().len() > limits::MEMBERS {
                return Err(self.too_many_definitions(name, end));
            }
            self.macros.set(name, state);
        }
        Ok(())
    }

    fn too_many_definitions(&self, name: Symbol, at: Token) -> Diagnostic {
        let message = format!("`{}` passes the limit of {} definitions", self.stream.names.text(name), limits::MEMBERS);
        Diagnostic::error(message).at(self.stream.spelling(at))
    }
}

/// Whether these are whole statements or declarations, so that the parser can read another arm after them.
fn is_whole(tokens: &[Token]) -> bool {
    let depth = |token: &Token| i32::from(token.symbol.is_opening()) - i32::from(token.symbol.is_closing());
    tokens.last().is_none_or(|last| matches!(last.symbol, Symbol::SEMICOLON | Symbol::CLOSE_BRACE))
        && tokens.iter().map(depth).sum::<i32>() == 0
}
