//! What HLSL's grammar has beyond GLSL's: casts, semantics, attributes and other qualifiers.

use super::cursor::{Language, ParseResult, Parser};
use crate::shader::source::lexer::TokenKind;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::tree::Storage;
use crate::shader::syntax::types::Numeric;

const QUALIFIERS: &str = "const uniform in out inout static inline extern volatile precise typedef cbuffer unsigned \
    nointerpolation noperspective linear centroid sample row_major column_major";

impl Parser<'_> {
    pub fn is_hlsl(&self) -> bool {
        self.language == Language::Hlsl
    }

    /// Takes a qualifier, and returns what GLSL would have there.
    pub fn hlsl_qualifier(&mut self) -> Option<Symbol> {
        let (symbol, text) = (self.peek(), self.stream.text(self.at));
        (self.kind_at(1) == TokenKind::Name && QUALIFIERS.split(' ').any(|own| own == text)).then(|| {
            self.take();
            if text == "cbuffer" { Symbol::UNIFORM } else { symbol }
        })
    }

    /// `(a) - b` is a cast only if `a` is a built-in type. Any other operand after a name in brackets makes one.
    pub fn is_at_cast(&self) -> bool {
        if !self.is_hlsl() || self.kind_at(1) != TokenKind::Name || self.peek_at(2) != Symbol::CLOSE_PAREN {
            return false;
        }
        matches!(self.kind_at(3), TokenKind::Name | TokenKind::Number)
            || matches!(self.peek_at(3), Symbol::OPEN_PAREN | Symbol::NOT | Symbol::BIT_NOT)
            || Numeric::named_in_hlsl(self.stream.text(self.at + 1)).is_some()
    }

    /// Takes `: SEMANTIC` and `: register(t0)`, and returns the semantic's token.
    pub fn semantic(&mut self) -> ParseResult<Option<usize>> {
        let mut semantic = None;
        while self.is_hlsl() && self.take_if(Symbol::COLON) {
            let name = self.name()?;
            if !self.skip_between(Symbol::OPEN_PAREN, Symbol::CLOSE_PAREN)? {
                semantic = Some(name);
            }
        }
        Ok(semantic)
    }

    /// Skips `[unroll]` and its like, which change no result.
    pub fn skip_attributes(&mut self) -> ParseResult<()> {
        while self.is_hlsl() && self.skip_between(Symbol::OPEN_BRACKET, Symbol::CLOSE_BRACKET)? {}
        Ok(())
    }

    /// Skips the `<float4>` of a texture, and the register of a `cbuffer`.
    pub fn skip_type_suffix(&mut self, storage: Storage) -> ParseResult<()> {
        if self.is_hlsl() && !self.skip_between(Symbol::LESS, Symbol::GREATER)? && storage == Storage::Uniform {
            self.semantic()?;
        }
        Ok(())
    }

    fn skip_between(&mut self, open: Symbol, close: Symbol) -> ParseResult<bool> {
        if !self.take_if(open) {
            return Ok(false);
        }
        while ![close, Symbol::END, Symbol::SEMICOLON].contains(&self.peek()) {
            self.take();
        }
        self.expect(close).map(|()| true)
    }
}
