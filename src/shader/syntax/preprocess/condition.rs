//! Decides `#if` conditions, where the text alone decides them.

use super::macros::{MacroState, Macros};
use crate::shader::source::lexer::{self, Token, TokenKind};
use crate::shader::source::symbol::{Names, Symbol};
use crate::shader::syntax::arithmetic::integer_operation;
use crate::shader::syntax::limits;

/// What is known of the names in a condition.
pub struct Knowledge<'a> {
    pub names: &'a Names,
    pub macros: &'a Macros,
    /// Tells the names that somebody else may define: the driver, the host, or whoever runs an export.
    pub is_open: &'a dyn Fn(&str) -> bool,
}

pub enum Verdict {
    Known(bool),
    /// The driver must decide, or report a mistake in the condition.
    Unknown,
    TooDeep,
}

impl Knowledge<'_> {
    pub fn is_defined(&self, name: Symbol) -> Option<bool> {
        match self.macros.get(name) {
            MacroState::Defined(_) => Some(true),
            MacroState::Undefined if name == Symbol::LINE_MACRO => Some(true),
            MacroState::Undefined if !(self.is_open)(self.names.text(name)) => Some(false),
            _ => None,
        }
    }

    /// Puts 0 or 1 in place of each `defined X` that is known.
    pub fn resolve_defined(&self, mut words: &[Token]) -> Vec<Token> {
        let mut resolved = Vec::with_capacity(words.len());
        while let [first, rest @ ..] = words {
            let operand = defined_operand(rest).filter(|_| first.symbol == Symbol::DEFINED);
            let word;
            (word, words) = match operand.and_then(|(name, after)| Some((self.is_defined(name)?, after))) {
                Some((is_on, after)) => {
                    (first.respelt(TokenKind::Number, if is_on { Symbol::ONE } else { Symbol::ZERO }), after)
                }
                None => (*first, rest),
            };
            resolved.push(word);
        }
        resolved
    }

    /// `words` have been expanded, and have passed through [`Self::resolve_defined`].
    pub fn decide(&self, words: &[Token]) -> Verdict {
        let mut parser = Evaluator { knowledge: self, words, depth: 0 };
        match parser.binary(0) {
            Some(Some(value)) if parser.words.is_empty() => Verdict::Known(value != 0),
            _ if parser.depth > limits::NESTING => Verdict::TooDeep,
            _ => Verdict::Unknown,
        }
    }
}

/// The name in `X` or `(X)`, and the words after it.
fn defined_operand(words: &[Token]) -> Option<(Symbol, &[Token])> {
    match words {
        [name, after @ ..] if name.kind == TokenKind::Name => Some((name.symbol, after)),
        [open, name, close, after @ ..]
            if (open.symbol, name.kind, close.symbol) == (Symbol::OPEN_PAREN, TokenKind::Name, Symbol::CLOSE_PAREN) =>
        {
            Some((name.symbol, after))
        }
        _ => None,
    }
}

/// `None` where only the driver knows it. The parser's outer `None` means that it cannot go on.
type Number = Option<i64>;

struct Evaluator<'a> {
    knowledge: &'a Knowledge<'a>,
    words: &'a [Token],
    depth: usize,
}

impl Evaluator<'_> {
    fn binary(&mut self, lowest: u8) -> Option<Number> {
        let mut left = self.unary()?;
        while let [operator, rest @ ..] = self.words
            && let Some(level) = operator.symbol.precedence().filter(|&level| level > lowest)
        {
            self.words = rest;
            left = apply(operator.symbol, left, self.binary(level)?);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Number> {
        self.depth += 1;
        let word = *self.words.split_off_first().filter(|_| self.depth <= limits::NESTING)?;
        let number = match word.symbol {
            Symbol::OPEN_PAREN => {
                let inner = self.binary(0)?;
                self.words.split_off_first().filter(|close| close.symbol == Symbol::CLOSE_PAREN).map(|_| inner)?
            }
            Symbol::NOT => self.unary()?.map(|x| i64::from(x == 0)),
            Symbol::MINUS => self.unary()?.map(i64::wrapping_neg),
            Symbol::BIT_NOT => self.unary()?.map(|x| !x),
            Symbol::PLUS => self.unary()?,
            Symbol::DEFINED => {
                self.words = defined_operand(self.words)?.1;
                None
            }
            name if word.kind == TokenKind::Name => self.knowledge.is_defined(name).map(|_| 0),
            number if word.kind == TokenKind::Number => Some(lexer::integer(self.knowledge.names.text(number))?.0),
            _ => return None,
        };
        self.depth -= 1;
        Some(number)
    }
}

fn apply(operator: Symbol, left: Number, right: Number) -> Number {
    let either = |truth: bool| [left, right].iter().flatten().any(|&x| (x != 0) == truth);
    match operator {
        Symbol::OR if either(true) => Some(1),
        Symbol::AND if either(false) => Some(0),
        _ => integer_operation(operator, left?, right?),
    }
}
