//! Reads ShaderLab's tokens one by one. Its words are read in any case.

use crate::diagnostic::{Diagnostic, Place};
use crate::shader::source::file::File;
use crate::shader::source::lexer::{Token, TokenKind};

pub type Parsed<T = ()> = Result<T, Diagnostic>;

pub struct Parser<'a> {
    pub file: &'a File,
    pub tokens: &'a [Token],
    pub at: usize,
    pub passes: usize,
    pub commands: usize,
}

impl<'a> Parser<'a> {
    pub fn peek(&self) -> &'a str {
        self.tokens.get(self.at).map_or("", |token| self.file.lexed().names.text(token.symbol))
    }

    pub fn kind(&self) -> TokenKind {
        self.tokens.get(self.at).map_or(TokenKind::End, |token| token.kind)
    }

    pub fn take(&mut self) -> &'a str {
        let text = self.peek();
        self.at += 1;
        text
    }

    pub fn take_if(&mut self, word: &str) -> bool {
        self.peek().eq_ignore_ascii_case(word).then(|| self.take()).is_some()
    }

    pub fn place(&self) -> Place {
        let token = self.tokens.get(self.at).or(self.tokens.last());
        token.map_or_else(|| self.file.place(0), |token| self.file.place_of(token.offset as usize, self.peek()))
    }

    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found =
            if self.kind() == TokenKind::End { "the end of the file".into() } else { format!("`{}`", self.peek()) };
        let error = Diagnostic::error(format!("ShaderLab expects {wanted} here, and finds {found}")).at(self.place());
        match self.peek() {
            ";" => error.help("outside a program, lines do not end in `;`"),
            "" => error.help("a `}` is missing"),
            _ => error,
        }
    }

    pub fn expect(&mut self, word: &str) -> Parsed {
        if self.take_if(word) { Ok(()) } else { Err(self.unexpected(&format!("`{word}`"))) }
    }

    pub fn quoted(&mut self) -> Parsed<String> {
        if self.kind() != TokenKind::Quoted {
            return Err(self.unexpected("a text in quotes"));
        }
        Ok(self.take().trim_matches('"').to_owned())
    }

    pub fn number(&mut self) -> Parsed<f64> {
        let sign = if self.take_if("-") { -1.0 } else { 1.0 };
        self.take_if("+");
        let number = self.peek().trim_end_matches(['f', 'F']).parse().ok().filter(|number: &f64| number.is_finite());
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.take();
        Ok(sign * number)
    }

    /// `(1, 2, 3)`
    pub fn numbers(&mut self) -> Parsed<Vec<f64>> {
        self.expect("(")?;
        let mut numbers = vec![self.number()?];
        while self.take_if(",") {
            numbers.push(self.number()?);
        }
        self.expect(")").map(|()| numbers)
    }

    pub fn skip_braces(&mut self) -> Parsed {
        self.expect("{")?;
        let mut depth = 1;
        while depth > 0 {
            if self.kind() == TokenKind::End {
                return Err(self.unexpected("`}`"));
            }
            let word = self.take();
            depth += i32::from(word == "{") - i32::from(word == "}");
        }
        Ok(())
    }
}
