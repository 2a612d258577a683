//! Parses declarations of variables, structs, interface blocks and parameters.
//!
//! Each version of GLSL reserves other words, so a word is a qualifier only where a type can follow it.

use super::cursor::{ParseResult, Parser};
use crate::shader::source::lexer::{Token, TokenKind};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::tree::{
    DeclarationId, DeclarationSyntax, Declarator, Lengths, Qualifiers, Storage, TypeForm, TypeSpecifier,
};

impl Parser<'_> {
    pub fn is_at_declaration(&self) -> bool {
        if self.kind_at(0) != TokenKind::Name {
            return false;
        }
        // In `T[2] a` a name follows the brackets, and in `a[2] = b` none does.
        let (mut ahead, mut depth) = (1, 0);
        loop {
            match self.peek_at(ahead) {
                Symbol::OPEN_BRACKET => depth += 1,
                Symbol::CLOSE_BRACKET if depth > 0 => depth -= 1,
                Symbol::END | Symbol::SEMICOLON => break,
                _ if depth == 0 => break,
                _ => {}
            }
            ahead += 1;
        }
        self.kind_at(ahead) == TokenKind::Name || self.peek() == Symbol::STRUCT
    }

    pub fn qualifiers(&mut self) -> ParseResult<Qualifiers> {
        let mut qualifiers = Qualifiers { tokens: self.at..self.at, ..Qualifiers::default() };
        while self.kind_at(0) == TokenKind::Name {
            let (stream, symbol) = (self.stream, self.peek());
            let is_drivers = stream.tokens[self.at].has(Token::DRIVER_MACRO);
            if symbol == Symbol::LAYOUT && self.peek_at(1) == Symbol::OPEN_PAREN {
                self.layout(&mut qualifiers)?;
            } else if let Some(words) = is_drivers.then(|| stream.qualifier_macros.get(&symbol)).flatten() {
                words.iter().for_each(|&word| qualify(&mut qualifiers, word));
                self.take();
            } else if self.is_hlsl() {
                let Some(word) = self.hlsl_qualifier() else { break };
                qualify(&mut qualifiers, word);
            } else if symbol.is_qualifier()
                && (self.kind_at(1) == TokenKind::Name || self.peek_at(1) == Symbol::SEMICOLON)
            {
                qualify(&mut qualifiers, symbol);
                self.take();
            } else {
                break;
            }
            qualifiers.tokens.end = self.taken;
        }
        Ok(qualifiers)
    }

    fn layout(&mut self, qualifiers: &mut Qualifiers) -> ParseResult<()> {
        self.take();
        self.take();
        loop {
            let name = self.name()?;
            if self.take_if(Symbol::ASSIGN) {
                let value = self.assignment()?;
                if self.stream.symbol(name) == Symbol::LOCATION {
                    qualifiers.location = Some(value);
                }
            }
            if !self.take_if(Symbol::COMMA) {
                return self.expect(Symbol::CLOSE_PAREN);
            }
        }
    }

    /// A declaration up to its first name.
    pub fn head(&mut self, qualifiers: Qualifiers) -> ParseResult<DeclarationSyntax> {
        let (start, is_struct) = (self.at, self.take_if(Symbol::STRUCT));
        let name = if is_struct && self.peek() == Symbol::OPEN_BRACE { None } else { Some(self.name()?) };
        self.skip_type_suffix(qualifiers.storage)?;
        let form = if is_struct && !(self.is_hlsl() && self.kind_at(0) == TokenKind::Name) {
            TypeForm::Struct(self.nested(Self::members)?)
        } else if self.peek() == Symbol::OPEN_BRACE && qualifiers.storage != Storage::None {
            TypeForm::Block(self.nested(Self::members)?)
        } else {
            TypeForm::Named
        };
        let lengths = self.lengths()?;
        let specifier = TypeSpecifier { tokens: start..self.taken, name, form, lengths };
        Ok(DeclarationSyntax {
            tokens: qualifiers.tokens.start..self.taken,
            qualifiers,
            specifier,
            declarators: Vec::new(),
        })
    }

    fn members(&mut self) -> ParseResult<Vec<DeclarationId>> {
        self.expect(Symbol::OPEN_BRACE)?;
        let mut members = Vec::new();
        while !self.take_if(Symbol::CLOSE_BRACE) {
            // Lessons write one after a macro that brings its own, or that is empty.
            if self.is_hlsl() && self.take_if(Symbol::SEMICOLON) {
                continue;
            }
            let qualifiers = self.qualifiers()?;
            let head = self.head(qualifiers)?;
            members.push(self.variables(head)?);
        }
        Ok(members)
    }

    /// The rest of a declaration of variables, with its `;`.
    pub fn variables(&mut self, mut declaration: DeclarationSyntax) -> ParseResult<DeclarationId> {
        if self.peek() != Symbol::SEMICOLON {
            // The grammar allows `struct S { … }, s;`.
            self.take_if(Symbol::COMMA);
            declaration.declarators = vec![self.declarator()?];
            while self.take_if(Symbol::COMMA) {
                declaration.declarators.push(self.declarator()?);
            }
        }
        self.expect(Symbol::SEMICOLON)?;
        Ok(self.add(declaration))
    }

    /// A parameter, whose name may be missing, or a variable in a loop's condition.
    pub fn single_variable(&mut self) -> ParseResult<DeclarationId> {
        let qualifiers = self.qualifiers()?;
        let mut declaration = self.head(qualifiers)?;
        if self.kind_at(0) == TokenKind::Name {
            declaration.declarators = vec![self.declarator()?];
        }
        Ok(self.add(declaration))
    }

    pub fn add(&mut self, mut declaration: DeclarationSyntax) -> DeclarationId {
        declaration.tokens.end = self.taken;
        self.tree.declarations.push(declaration);
        DeclarationId::new(self.tree.declarations.len() - 1)
    }

    fn declarator(&mut self) -> ParseResult<Declarator> {
        let (name, lengths) = (self.name()?, self.lengths()?);
        let tokens = name..self.taken;
        let semantic = self.semantic()?;
        let initializer = if self.take_if(Symbol::ASSIGN) { Some(self.initializer()?) } else { None };
        Ok(Declarator { tokens, lengths, semantic, initializer })
    }

    fn lengths(&mut self) -> ParseResult<Lengths> {
        let mut lengths = Vec::new();
        while self.peek() == Symbol::OPEN_BRACKET {
            lengths.push(self.brackets()?);
        }
        Ok(lengths)
    }
}

fn qualify(qualifiers: &mut Qualifiers, word: Symbol) {
    qualifiers.is_const |= word == Symbol::CONST;
    qualifiers.storage = match (word, qualifiers.storage) {
        (Symbol::INOUT, _) | (Symbol::IN, Storage::Out) | (Symbol::OUT, Storage::In) => Storage::InOut,
        (Symbol::UNIFORM | Symbol::BUFFER, _) => Storage::Uniform,
        (Symbol::IN, _) => Storage::In,
        (Symbol::OUT, _) => Storage::Out,
        (Symbol::ATTRIBUTE, _) => Storage::Attribute,
        (Symbol::VARYING, _) => Storage::Varying,
        (Symbol::SHARED, _) => Storage::Shared,
        (_, storage) => storage,
    };
}
