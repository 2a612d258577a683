//! The parser. A statement that it cannot read is skipped, since the driver is the judge of what is valid.

mod cursor;
mod declarations;
mod expressions;
mod hlsl;

use std::ops::Range;

pub use self::cursor::Language;
use self::cursor::{ParseFailure, ParseResult, Parser};
use super::limits;
use super::stream::Stream;
use super::tree::{DeclarationSyntax, ExpressionId, FunctionSyntax, Statement, SyntaxError, SyntaxTree, TypeForm};
use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::TokenKind;
use crate::shader::source::symbol::Symbol;

/// Adds the nodes of these tokens to the tree, and returns the top level. It fails only past a limit.
pub fn parse(
    stream: &Stream,
    tokens: Range<usize>,
    language: Language,
    tree: &mut SyntaxTree,
) -> Result<Vec<Statement>, Diagnostic> {
    tree.expressions.reserve(tokens.len() / 2);
    let mut parser = Parser::new(stream, tokens.clone(), language, tree);
    let mut parse_all = || {
        let mut statements = Vec::new();
        while parser.kind_at(0) != TokenKind::End {
            statements.push(parser.recovering(Parser::global)?);
        }
        for alternative in stream.alternatives.iter().filter(|own| tokens.contains(&own.start)) {
            statements.push(parser.leave_unread(alternative.clone())?);
        }
        Ok(statements)
    };
    parse_all().map_err(|failure| match failure {
        ParseFailure::Limit(error) => *error,
        ParseFailure::Syntax(_) => unreachable!("each statement recovers from its own syntax errors"),
    })
}

impl Parser<'_> {
    fn recovering(&mut self, parse: fn(&mut Self) -> ParseResult<Statement>) -> ParseResult<Statement> {
        let (start, tree) = (self.at, &self.tree);
        let marks = (tree.expressions.len(), tree.declarations.len(), self.elements.len());
        let error = match self.nested(parse) {
            Err(ParseFailure::Syntax(error)) => error,
            other => return other,
        };
        self.tree.errors.push(error);
        self.tree.expressions.truncate(marks.0);
        self.tree.declarations.truncate(marks.1);
        self.elements.truncate(marks.2);

        // Skips to the `;` or the `}` that ends the statement, at or after the error.
        self.move_to(start);
        let mut depth = 0;
        loop {
            let symbol = self.peek();
            if self.kind_at(0) == TokenKind::End || symbol == Symbol::CLOSE_BRACE && depth == 0 && self.at > start {
                break;
            }
            self.take();
            depth += i32::from(symbol == Symbol::OPEN_BRACE) - i32::from(symbol == Symbol::CLOSE_BRACE);
            if depth <= 0 && matches!(symbol, Symbol::SEMICOLON | Symbol::CLOSE_BRACE) && self.at > error.token {
                break;
            }
        }
        self.leave_unread(start..self.taken.max(start))
    }

    /// The tree cannot bound the depth of what it does not hold, so the length is bounded in its place.
    fn leave_unread(&mut self, tokens: Range<usize>) -> ParseResult<Statement> {
        let mut length = 0;
        for at in tokens.clone() {
            length = if matches!(self.stream.symbol(at), Symbol::SEMICOLON | Symbol::COMMA) { 0 } else { length + 1 };
            if length > limits::UNREAD_TOKENS {
                self.at = at;
                let message = format!("this expression passes the limit of {} tokens", limits::UNREAD_TOKENS);
                return Err(self.refuse(message, "split it into several statements"));
            }
        }
        self.tree.unread.push(tokens.clone());
        Ok(Statement::Unread(tokens))
    }

    fn global(&mut self) -> ParseResult<Statement> {
        self.skip_attributes()?;
        if self.take_if(Symbol::SEMICOLON) { Ok(Statement::Other) } else { self.declaration(true) }
    }

    fn declaration(&mut self, is_global: bool) -> ParseResult<Statement> {
        let start = self.at;
        if self.peek() == Symbol::PRECISION && self.peek_at(3) == Symbol::SEMICOLON {
            self.move_to(start + 3);
            self.take();
            self.tree.precisions.push(start..self.taken);
            return Ok(Statement::Other);
        }
        let qualifiers = self.qualifiers()?;
        let has_no_type =
            self.peek() == Symbol::SEMICOLON || matches!(self.peek_at(1), Symbol::SEMICOLON | Symbol::COMMA);
        if has_no_type && !self.is_hlsl() && !qualifiers.tokens.is_empty() {
            while !self.take_if(Symbol::SEMICOLON) {
                self.name()?;
                self.take_if(Symbol::COMMA);
            }
            self.tree.requalifications.push(start..self.taken);
            return Ok(Statement::Other);
        }
        let head = self.head(qualifiers)?;
        if self.is_hlsl() && matches!(head.specifier.form, TypeForm::Block(_)) {
            Ok(Statement::Declaration(self.add(head)))
        } else if self.peek_at(1) == Symbol::OPEN_PAREN {
            self.function(head, is_global)
        } else {
            self.variables(head).map(Statement::Declaration)
        }
    }

    fn function(&mut self, head: DeclarationSyntax, may_have_body: bool) -> ParseResult<Statement> {
        let (result, name, mut parameters) = (self.add(head), self.name()?, Vec::new());
        self.take();
        if self.peek_at(1) == Symbol::CLOSE_PAREN {
            self.take_if(Symbol::VOID);
        }
        while !self.take_if(Symbol::CLOSE_PAREN) {
            if !parameters.is_empty() {
                self.expect(Symbol::COMMA)?;
            }
            parameters.push(self.single_variable()?);
        }
        let semantic = self.semantic()?;
        let body = if may_have_body && self.peek() == Symbol::OPEN_BRACE {
            Some(self.block()?)
        } else {
            self.expect(Symbol::SEMICOLON).map(|()| None)?
        };
        Ok(Statement::Function(Box::new(FunctionSyntax { name, result, parameters, semantic, body })))
    }

    fn block(&mut self) -> ParseResult<Vec<Statement>> {
        self.take();
        let mut statements = Vec::new();
        while !self.take_if(Symbol::CLOSE_BRACE) {
            if self.kind_at(0) == TokenKind::End {
                self.tree.errors.push(SyntaxError { token: self.at, expected: Some(Symbol::CLOSE_BRACE) });
                break;
            }
            statements.push(self.recovering(Self::statement)?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> ParseResult<Statement> {
        self.skip_attributes()?;
        let (word, next) = (self.peek(), self.peek_at(1));
        let statement = match word {
            Symbol::OPEN_BRACE => return self.block().map(Statement::Block),
            Symbol::IF => return self.branches(),
            Symbol::FOR | Symbol::WHILE | Symbol::DO => return self.repetition(),
            Symbol::SWITCH => return Ok(Statement::Switch(self.condition()?, Box::new(self.body()?))),
            // Old versions leave `case` free for variables.
            Symbol::CASE | Symbol::DEFAULT if !next.is_assignment() && next != Symbol::DOT => {
                self.take();
                let label =
                    if word == Symbol::CASE { Statement::Case(self.expression()?) } else { Statement::Keyword(word) };
                return self.expect(Symbol::COLON).map(|()| label);
            }
            Symbol::RETURN => {
                self.take();
                Statement::Return(if next == Symbol::SEMICOLON { None } else { Some(self.expression()?) })
            }
            Symbol::BREAK | Symbol::CONTINUE | Symbol::DISCARD => {
                self.take();
                if word == Symbol::DISCARD { Statement::Discard } else { Statement::Keyword(word) }
            }
            Symbol::SEMICOLON => Statement::Other,
            // The `if` before it was skipped.
            Symbol::ELSE => return Err(self.unexpected(None)),
            _ if self.is_at_declaration() => return self.declaration(false),
            _ => Statement::Expression(self.expression()?),
        };
        self.expect(Symbol::SEMICOLON).map(|()| statement)
    }

    /// What an `if` or a loop governs.
    fn body(&mut self) -> ParseResult<Statement> {
        match self.peek() {
            Symbol::END | Symbol::CLOSE_BRACE => Err(self.unexpected(None)),
            _ => self.recovering(Self::statement),
        }
    }

    /// A keyword, and the expression in brackets after it.
    fn condition(&mut self) -> ParseResult<ExpressionId> {
        self.take();
        self.expect(Symbol::OPEN_PAREN)?;
        let condition = self.expression()?;
        self.expect(Symbol::CLOSE_PAREN).map(|()| condition)
    }

    fn branches(&mut self) -> ParseResult<Statement> {
        let mut arms = Vec::new();
        while arms.len() < limits::EXPRESSION_DEPTH {
            arms.push((self.condition()?, self.body()?));
            if !self.take_if(Symbol::ELSE) {
                return Ok(Statement::If(arms, None));
            } else if self.peek() != Symbol::IF {
                return Ok(Statement::If(arms, Some(Box::new(self.body()?))));
            }
        }
        let message = format!("this chain passes the limit of {} `else if`", limits::EXPRESSION_DEPTH);
        Err(self.refuse(message, "use a `switch`, or an array"))
    }

    fn repetition(&mut self) -> ParseResult<Statement> {
        let (word, mut parts) = (self.peek(), Vec::new());
        self.take();
        if word == Symbol::DO {
            parts.push(self.body()?);
            self.expect(Symbol::WHILE)?;
        }
        self.expect(Symbol::OPEN_PAREN)?;
        if word == Symbol::FOR {
            parts.push(self.nested(Self::statement)?);
            parts.push(self.loop_part(Symbol::SEMICOLON)?);
        }
        parts.push(self.loop_part(Symbol::CLOSE_PAREN)?);
        match word {
            Symbol::DO => self.expect(Symbol::SEMICOLON)?,
            _ => parts.push(self.body()?),
        }
        Ok(Statement::Loop(word, parts))
    }

    fn loop_part(&mut self, end: Symbol) -> ParseResult<Statement> {
        let part = if self.peek() == end {
            Statement::Other
        } else if self.is_at_declaration() {
            Statement::Declaration(self.single_variable()?)
        } else {
            Statement::Expression(self.expression()?)
        };
        self.expect(end).map(|()| part)
    }
}
