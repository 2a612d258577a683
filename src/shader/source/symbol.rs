//! Interned words, so that tokens are compared as numbers and tables are indexed by them.

use std::sync::Arc;

use ahash::AHashMap;

/// A word's number in one [`Names`]. The constants have the same number in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

macro_rules! fixed_symbols {
    ($($name:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Fixed { $($name),* }

        impl Symbol {
            $(pub const $name: Self = Self(Fixed::$name as u32);)*

            pub fn fixed(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$name),)*
                    _ => None,
                }
            }
        }

        const FIXED: &[&str] = &[$($text),*];
    };
}

fixed_symbols! {
    END ""
    OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_BRACKET "[" CLOSE_BRACKET "]" OPEN_BRACE "{" CLOSE_BRACE "}"
    COMMA "," SEMICOLON ";" DOT "." QUESTION "?" COLON ":" HASH "#" PASTE "##"
    PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" INCREMENT "++" DECREMENT "--"
    NOT "!" AND "&&" OR "||" XOR "^^" BIT_NOT "~" BIT_AND "&" BIT_OR "|" BIT_XOR "^" SHIFT_LEFT "<<" SHIFT_RIGHT ">>"
    EQUAL "==" NOT_EQUAL "!=" LESS "<" GREATER ">" LESS_EQUAL "<=" GREATER_EQUAL ">="
    ASSIGN "=" ADD_ASSIGN "+=" SUB_ASSIGN "-=" MUL_ASSIGN "*=" DIV_ASSIGN "/=" REM_ASSIGN "%="
    AND_ASSIGN "&=" OR_ASSIGN "|=" XOR_ASSIGN "^=" LEFT_ASSIGN "<<=" RIGHT_ASSIGN ">>="
    ZERO "0" ONE "1" TRUE "true" FALSE "false"

    IF "if" IFDEF "ifdef" IFNDEF "ifndef" ELIF "elif" ELSE "else" ENDIF "endif" DEFINE "define" UNDEF "undef"
    DEFINED "defined" INCLUDE "include" PRAGMA "pragma" VERSION "version" EXTENSION "extension" ERROR "error"
    LINE "line" LINE_MACRO "__LINE__"

    FOR "for" WHILE "while" DO "do" SWITCH "switch" CASE "case" DEFAULT "default" RETURN "return" BREAK "break"
    CONTINUE "continue" DISCARD "discard" STRUCT "struct" PRECISION "precision" VOID "void"
    LAYOUT "layout" LOCATION "location" LENGTH "length"

    CONST "const" UNIFORM "uniform" BUFFER "buffer" IN "in" OUT "out" INOUT "inout" ATTRIBUTE "attribute"
    VARYING "varying" SHARED "shared" FLAT "flat" SMOOTH "smooth" NOPERSPECTIVE "noperspective" CENTROID "centroid"
    INVARIANT "invariant" PRECISE "precise" PATCH "patch" SAMPLE "sample" COHERENT "coherent" VOLATILE "volatile"
    RESTRICT "restrict" READONLY "readonly" WRITEONLY "writeonly" HIGHP "highp" MEDIUMP "mediump" LOWP "lowp"
}

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_qualifier(self) -> bool {
        (Self::CONST..=Self::LOWP).contains(&self)
    }

    pub fn is_assignment(self) -> bool {
        (Self::ASSIGN..=Self::RIGHT_ASSIGN).contains(&self)
    }

    pub fn is_opening(self) -> bool {
        matches!(self, Self::OPEN_PAREN | Self::OPEN_BRACKET | Self::OPEN_BRACE)
    }

    pub fn is_closing(self) -> bool {
        matches!(self, Self::CLOSE_PAREN | Self::CLOSE_BRACKET | Self::CLOSE_BRACE)
    }

    /// How tightly a binary operator binds, from 1. Conditions and code agree on it.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Self::OR => 1,
            Self::XOR => 2,
            Self::AND => 3,
            Self::BIT_OR => 4,
            Self::BIT_XOR => 5,
            Self::BIT_AND => 6,
            Self::EQUAL | Self::NOT_EQUAL => 7,
            Self::LESS | Self::GREATER | Self::LESS_EQUAL | Self::GREATER_EQUAL => 8,
            Self::SHIFT_LEFT | Self::SHIFT_RIGHT => 9,
            Self::PLUS | Self::MINUS => 10,
            Self::STAR | Self::SLASH | Self::PERCENT => 11,
            _ => return None,
        })
    }
}

/// The words of one file, or of one stage's text. Nothing is global, so a word lives only as long as a text has it.
#[derive(Debug, Default)]
pub struct Names {
    texts: Vec<Arc<str>>,
    symbols: AHashMap<Arc<str>, Symbol>,
}

impl Names {
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.symbols.get(text).copied().or_else(|| Symbol::fixed(text))
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        self.get(text).unwrap_or_else(|| self.add(text.into()))
    }

    fn add(&mut self, text: Arc<str>) -> Symbol {
        let symbol = Symbol(self.count() as u32);
        self.texts.push(text.clone());
        self.symbols.insert(text, symbol);
        symbol
    }

    /// For each symbol of `other`, by its index, the same word's symbol here.
    pub fn import(&mut self, other: &Self) -> Vec<Symbol> {
        let own = |text: &Arc<str>| self.symbols.get(text).copied().unwrap_or_else(|| self.add(text.clone()));
        (0..FIXED.len() as u32).map(Symbol).chain(other.texts.iter().map(own)).collect()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        FIXED.get(symbol.index()).copied().unwrap_or_else(|| &self.texts[symbol.index() - FIXED.len()])
    }

    pub fn count(&self) -> usize {
        FIXED.len() + self.texts.len()
    }

    /// In the order of their indices.
    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &str)> {
        (0..).map(Symbol).zip(FIXED.iter().copied().chain(self.texts.iter().map(|text| &**text)))
    }
}
