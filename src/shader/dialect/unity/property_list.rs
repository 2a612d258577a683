//! Parses the list in a shader's `Properties`.

use super::parser::{Parsed, Parser};
use super::tree::PropertySyntax;
use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::{Token, TokenKind};

const MOST_PROPERTIES: usize = 4096;

impl Parser<'_> {
    pub fn properties(&mut self, properties: &mut Vec<PropertySyntax>) -> Parsed {
        self.expect("{")?;
        while !self.take_if("}") {
            let mut attributes = Vec::new();
            while self.take_if("[") {
                attributes.push(self.attribute()?);
            }
            if self.kind() != TokenKind::Name {
                return Err(self.unexpected("a property's name"));
            } else if properties.len() == MOST_PROPERTIES {
                return Err(Diagnostic::error(format!("the shader passes the limit of {MOST_PROPERTIES} properties"))
                    .at(self.place()));
            }
            let (place, name, (), label, ()) =
                (self.place(), self.take().into(), self.expect("(")?, self.quoted()?, self.expect(",")?);
            let kind = self.take().to_lowercase();
            let range = if kind == "range" { self.numbers()? } else { Vec::new() };
            self.expect(")")?;
            self.expect("=")?;
            let (numbers, image) = match (self.kind(), self.peek()) {
                (TokenKind::Quoted, _) => (Vec::new(), self.quoted()?),
                (_, "(") => (self.numbers()?, String::new()),
                _ => (vec![self.number()?], String::new()),
            };
            if self.peek() == "{" {
                self.skip_braces()?;
            }
            properties.push(PropertySyntax { name, label, kind, range, numbers, image, attributes, place });
        }
        Ok(())
    }

    /// What follows a `[`.
    fn attribute(&mut self) -> Parsed<(String, Vec<String>)> {
        let (name, mut inner) = (self.take().to_owned(), String::new());
        while !self.take_if("]") {
            match self.tokens.get(self.at) {
                Some(token) => inner.extend([if token.has(Token::SPACED) { " " } else { "" }, self.take()]),
                None => return Err(self.unexpected("`]`")),
            }
        }
        let arguments = inner.trim_matches([' ', '(', ')']).split(',').map(str::trim).filter(|own| !own.is_empty());
        Ok((name, arguments.map(str::to_owned).collect()))
    }
}
