//! Parses expressions. A chain of operators is read in a loop, so only brackets and right operands recurse.

use super::cursor::{ParseResult, Parser};
use crate::shader::source::lexer::TokenKind;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::limits;
use crate::shader::syntax::tree::{Expression, ExpressionId, ExpressionKind, List};

/// Where an expression starts: its first token, and the first node that it will make.
#[derive(Clone, Copy)]
struct Start(usize, ExpressionId);

impl Parser<'_> {
    /// With the comma operator.
    pub fn expression(&mut self) -> ParseResult<ExpressionId> {
        let start = self.start();
        let mut left = self.assignment()?;
        while self.take_if(Symbol::COMMA) {
            let right = self.assignment()?;
            left = self.node(start, ExpressionKind::Binary(Symbol::COMMA, left, right))?;
        }
        Ok(left)
    }

    pub fn initializer(&mut self) -> ParseResult<ExpressionId> {
        let start = self.start();
        if !self.take_if(Symbol::OPEN_BRACE) {
            return self.assignment();
        }
        let list = self.nested(|parser| parser.list(Symbol::CLOSE_BRACE, Self::initializer))?;
        self.node(start, ExpressionKind::Braces(list))
    }

    /// Any expression but one with a comma outside brackets.
    pub fn assignment(&mut self) -> ParseResult<ExpressionId> {
        let start = self.start();
        let mut left = self.binary(0)?;
        // `a ? b : c ? d : e` and `a = b = c` group to the right. Their left parts wait here.
        let mut waiting = Vec::new();
        let mut last = start;
        loop {
            let operator = self.peek();
            if operator == Symbol::QUESTION {
                self.take();
                waiting.push((last, operator, left, Some(self.nested(Self::expression)?)));
                self.expect(Symbol::COLON)?;
            } else if operator.is_assignment() {
                self.take();
                waiting.push((last, operator, left, None));
            } else {
                break;
            }
            last = self.start();
            left = self.binary(0)?;
        }
        waiting.into_iter().rev().try_fold(left, |right, (start, operator, left, middle)| match middle {
            Some(middle) => self.node(start, ExpressionKind::Select(left, middle, right)),
            None => self.node(start, ExpressionKind::Assign(operator, left, right)),
        })
    }

    fn binary(&mut self, lowest: u8) -> ParseResult<ExpressionId> {
        let start = self.start();
        let mut left = self.unary()?;
        while let Some(level) = self.peek().precedence().filter(|&level| level > lowest) {
            let operator = self.peek();
            self.take();
            let right = self.nested(|parser| parser.binary(level))?;
            left = self.node(start, ExpressionKind::Binary(operator, left, right))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> ParseResult<ExpressionId> {
        let (start, symbol) = (self.start(), self.peek());
        let kind = match (self.kind_at(0), symbol) {
            (TokenKind::Number, _) | (_, Symbol::TRUE | Symbol::FALSE) => {
                self.take();
                ExpressionKind::Literal
            }
            (TokenKind::Name, _) => {
                self.take();
                if self.take_if(Symbol::OPEN_PAREN) {
                    ExpressionKind::Call(self.arguments()?)
                } else {
                    ExpressionKind::Name
                }
            }
            (_, Symbol::OPEN_PAREN) if self.is_at_cast() => {
                self.move_to(self.at + 3);
                let operand = self.nested(Self::unary)?;
                return self.node(start, ExpressionKind::Cast(operand));
            }
            (_, Symbol::OPEN_PAREN) => {
                self.take();
                let inner = self.nested(Self::expression)?;
                self.expect(Symbol::CLOSE_PAREN)?;
                ExpressionKind::Group(inner)
            }
            (
                _,
                Symbol::PLUS | Symbol::MINUS | Symbol::NOT | Symbol::BIT_NOT | Symbol::INCREMENT | Symbol::DECREMENT,
            ) => {
                self.take();
                let operand = self.nested(Self::unary)?;
                return self.node(start, ExpressionKind::Prefix(symbol, operand));
            }
            _ => return Err(self.unexpected(None)),
        };
        let mut operand = self.node(start, kind)?;
        while let Some(kind) = self.postfix(operand)? {
            operand = self.node(start, kind)?;
        }
        Ok(operand)
    }

    fn postfix(&mut self, operand: ExpressionId) -> ParseResult<Option<ExpressionKind>> {
        Ok(Some(match self.peek() {
            Symbol::OPEN_BRACKET => ExpressionKind::Index(operand, self.brackets()?),
            Symbol::DOT => {
                self.take();
                let name = self.name()?;
                if self.is_hlsl() && self.take_if(Symbol::OPEN_PAREN) {
                    ExpressionKind::Method(operand, self.arguments()?)
                } else if self.stream.symbol(name) == Symbol::LENGTH && self.take_if(Symbol::OPEN_PAREN) {
                    self.expect(Symbol::CLOSE_PAREN)?;
                    ExpressionKind::Length(operand)
                } else {
                    ExpressionKind::Member(operand)
                }
            }
            Symbol::OPEN_PAREN if matches!(self.tree.expression(operand).kind, ExpressionKind::Index(..)) => {
                self.take();
                ExpressionKind::Array(operand, self.arguments()?)
            }
            operator @ (Symbol::INCREMENT | Symbol::DECREMENT) => {
                self.take();
                ExpressionKind::Postfix(operator, operand)
            }
            _ => return Ok(None),
        }))
    }

    /// `[x]` or `[]`
    pub fn brackets(&mut self) -> ParseResult<Option<ExpressionId>> {
        self.take();
        let inner = if self.peek() == Symbol::CLOSE_BRACKET { None } else { Some(self.nested(Self::expression)?) };
        self.expect(Symbol::CLOSE_BRACKET)?;
        Ok(inner)
    }

    fn arguments(&mut self) -> ParseResult<List> {
        if self.peek_at(1) == Symbol::CLOSE_PAREN {
            self.take_if(Symbol::VOID);
        }
        self.nested(|parser| parser.list(Symbol::CLOSE_PAREN, Self::assignment))
    }

    fn list(&mut self, close: Symbol, element: fn(&mut Self) -> ParseResult<ExpressionId>) -> ParseResult<List> {
        let mark = self.elements.len();
        while self.peek() != close {
            let element = element(self)?;
            self.elements.push(element);
            if !self.take_if(Symbol::COMMA) {
                break;
            }
        }
        self.expect(close)?;
        let start = self.tree.lists.len() as u32;
        self.tree.lists.extend(self.elements.drain(mark..));
        Ok(List(start, self.tree.lists.len() as u32))
    }

    fn start(&self) -> Start {
        Start(self.at, ExpressionId::new(self.tree.expressions.len()))
    }

    fn node(&mut self, Start(start, first): Start, kind: ExpressionKind) -> ParseResult<ExpressionId> {
        let depth = 1 + self.tree.operands(kind).map(|id| self.tree.expression(id).depth).max().unwrap_or(0);
        if usize::from(depth) > limits::EXPRESSION_DEPTH {
            let message =
                format!("this expression passes the limit of {} operators in a row", limits::EXPRESSION_DEPTH);
            return Err(self.refuse(message, "split it into several statements"));
        }
        self.tree.expressions.push(Expression { kind, start: start as u32, end: self.taken as u32, first, depth });
        Ok(ExpressionId::new(self.tree.expressions.len() - 1))
    }
}
