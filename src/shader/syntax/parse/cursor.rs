//! The parser's position in the tokens, and the ways in which it can fail.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::TokenKind;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::limits;
use crate::shader::syntax::stream::Stream;
use crate::shader::syntax::tree::{ExpressionId, SyntaxError, SyntaxTree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Glsl,
    Hlsl,
}

pub enum ParseFailure {
    /// The statement is skipped, and left to the driver.
    Syntax(SyntaxError),
    /// The shader is refused.
    Limit(Box<Diagnostic>),
}

pub type ParseResult<T> = Result<T, ParseFailure>;

pub struct Parser<'a> {
    pub stream: &'a Stream,
    pub tree: &'a mut SyntaxTree,
    pub at: usize,
    /// The index behind the token last taken.
    pub taken: usize,
    pub depth: usize,
    pub language: Language,
    /// The elements of the lists that are being read.
    pub elements: Vec<ExpressionId>,
    end: usize,
    /// The stream's alternatives that lie ahead.
    alternatives: &'a [Range<usize>],
}

impl<'a> Parser<'a> {
    pub fn new(stream: &'a Stream, tokens: Range<usize>, language: Language, tree: &'a mut SyntaxTree) -> Self {
        let (at, end) = (tokens.start, tokens.end);
        let mut parser =
            Self { stream, tree, at, taken: at, depth: 0, language, elements: Vec::new(), end, alternatives: &[] };
        parser.move_to(at);
        parser
    }

    pub fn move_to(&mut self, at: usize) {
        let alternatives = &self.stream.alternatives;
        (self.at, self.alternatives) = (at, &alternatives[alternatives.partition_point(|own| own.start < at)..]);
        self.skip_alternatives();
    }

    fn skip_alternatives(&mut self) {
        while let [next, rest @ ..] = self.alternatives
            && next.start == self.at
        {
            (self.at, self.alternatives) = (next.end, rest);
        }
    }

    pub fn peek_at(&self, ahead: usize) -> Symbol {
        if self.at + ahead < self.end { self.stream.tokens[self.at + ahead].symbol } else { Symbol::END }
    }

    pub fn peek(&self) -> Symbol {
        self.peek_at(0)
    }

    pub fn kind_at(&self, ahead: usize) -> TokenKind {
        if self.at + ahead < self.end { self.stream.tokens[self.at + ahead].kind } else { TokenKind::End }
    }

    /// Returns the index of the token that it takes.
    pub fn take(&mut self) -> usize {
        self.at += 1;
        self.taken = self.at;
        self.skip_alternatives();
        self.taken - 1
    }

    pub fn take_if(&mut self, symbol: Symbol) -> bool {
        (self.peek() == symbol).then(|| self.take()).is_some()
    }

    pub fn expect(&mut self, symbol: Symbol) -> ParseResult<()> {
        if self.take_if(symbol) { Ok(()) } else { Err(self.unexpected(Some(symbol))) }
    }

    pub fn name(&mut self) -> ParseResult<usize> {
        if self.kind_at(0) == TokenKind::Name { Ok(self.take()) } else { Err(self.unexpected(None)) }
    }

    pub fn unexpected(&self, expected: Option<Symbol>) -> ParseFailure {
        ParseFailure::Syntax(SyntaxError { token: self.at, expected })
    }

    /// Refuses the shader at the present token.
    pub fn refuse(&self, message: String, help: &str) -> ParseFailure {
        let error = Diagnostic::error(message).at(self.stream.place(self.at.min(self.end - 1)));
        ParseFailure::Limit(Box::new(error.help(help)))
    }

    /// Every recursion of the parser passes through here.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.depth == limits::NESTING {
            let message = format!("the code nests deeper than the limit of {}", limits::NESTING);
            return Err(self.refuse(message, "move a part of it into a function or a variable"));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
