//! Splits a file into tokens, directives and comments. A file is lexed once, however often it is included.

use std::ops::Range;

use super::symbol::{Names, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Number,
    /// An operator, a bracket, or any other printable ASCII character.
    Punctuation,
    Quoted,
    /// A character that no compiler accepts.
    Stray,
    /// Stands behind a macro's body while that is being expanded, and behind the last token.
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub symbol: Symbol,
    /// The byte of `file` at which it is spelt. For a token from a macro's body, that is in the `#define`.
    pub offset: u32,
    /// The line at which it is reported, from 0. For a token from a macro's body, that is the line of the call.
    pub line: u32,
    pub file: u16,
    pub kind: TokenKind,
    pub flags: u8,
}

impl Token {
    /// White space stands before it.
    pub const SPACED: u8 = 1;
    /// A macro's expansion gave it.
    pub const EXPANDED: u8 = 2;
    /// It names a macro from whose own expansion it came, and is never expanded.
    pub const PAINTED: u8 = 4;
    /// It names a macro that only the driver can expand.
    pub const DRIVER_MACRO: u8 = 8;

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Another word in this one's place.
    pub fn respelt(self, kind: TokenKind, symbol: Symbol) -> Self {
        Self { kind, symbol, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Lexed {
    pub names: Names,
    pub tokens: Vec<Token>,
    /// The tokens of each directive, from its `#`.
    pub directives: Vec<Range<usize>>,
    /// The line and the bytes of each comment's text. A comment of several lines has an entry for each.
    pub comments: Vec<(u32, Range<usize>)>,
    /// The line of a `/*` that has no end.
    pub unclosed_comment: Option<u32>,
    pub line_count: u32,
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    line: u32,
    lexed: Lexed,
}

/// Lines must end in `\n`.
pub fn lex(text: &str) -> Lexed {
    let mut lexer = Lexer { text, at: 0, line: 0, lexed: Lexed::default() };
    while lexer.at < text.len() {
        let first = lexer.lexed.tokens.len();
        lexer.logical_line();
        if lexer.lexed.tokens.get(first).is_some_and(|token| token.symbol == Symbol::HASH) {
            lexer.lexed.directives.push(first..lexer.lexed.tokens.len());
        }
    }
    Lexed { line_count: lexer.line + u32::from(!text.is_empty() && !text.ends_with('\n')), ..lexer.lexed }
}

/// The kind of `text`, if it is just one token.
pub fn single_token(text: &str) -> Option<TokenKind> {
    Some(token_at(text)).filter(|(_, length)| *length == text.len()).map(|(kind, _)| kind)
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The kind and the length of the token that starts `text`.
fn token_at(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            // The sign in `1e-3` is part of the number, and that in `0xe-3` is not.
            let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
            let continues = |pair: &&[u8]| match **pair {
                [b'e' | b'E', b'+' | b'-'] => !is_hex,
                _ => is_in_name(pair[1]) || pair[1] == b'.',
            };
            (TokenKind::Number, 1 + bytes.windows(2).take_while(continues).count())
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            (TokenKind::Name, bytes.iter().take_while(|&&b| is_in_name(b)).count())
        }
        [b'"', rest @ ..] => match rest.iter().position(|byte| matches!(byte, b'"' | b'\n')) {
            Some(end) if rest[end] == b'"' => (TokenKind::Quoted, end + 2),
            _ => (TokenKind::Punctuation, 1),
        },
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => (TokenKind::Punctuation, 3),
        [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^', b'=', ..] => {
            (TokenKind::Punctuation, 2)
        }
        [a @ (b'&' | b'|' | b'^' | b'<' | b'>' | b'+' | b'-' | b'#'), b, ..] if a == b => (TokenKind::Punctuation, 2),
        [b'!'..=b'~', ..] => (TokenKind::Punctuation, 1),
        _ => (TokenKind::Stray, text.ceil_char_boundary(1)),
    }
}

impl Lexer<'_> {
    /// Reads to the next line break that neither a backslash nor a comment hides.
    fn logical_line(&mut self) {
        let mut flags = Token::SPACED;
        loop {
            let rest = &self.text[self.at..];
            match rest.as_bytes() {
                [] => return,
                [b'\n', ..] => return self.break_line(),
                [b' ' | b'\t' | b'\x0b' | b'\x0c', ..] => self.at += 1,
                [b'/', b'/', ..] => self.line_comment(),
                [b'/', b'*', ..] => self.block_comment(),
                [b'\\' | 0x80..=0xff, ..] if self.skip_splice() => continue,
                // Text pasted from a web page brings no-break spaces.
                [0x80..=0xff, ..] if rest.starts_with(char::is_whitespace) => self.at += rest.ceil_char_boundary(1),
                _ => {
                    self.token(std::mem::take(&mut flags));
                    continue;
                }
            }
            flags = Token::SPACED;
        }
    }

    fn break_line(&mut self) {
        self.at += 1;
        self.line += 1;
    }

    fn token(&mut self, flags: u8) {
        let (offset, line) = (self.at, self.line);
        let (kind, length) = token_at(&self.text[offset..]);
        self.at += length;
        let mut word = std::borrow::Cow::Borrowed(&self.text[offset..self.at]);
        while matches!(kind, TokenKind::Name | TokenKind::Number) && self.skip_splice() {
            let more = self.text[self.at..].bytes().take_while(|&byte| is_in_name(byte)).count();
            word.to_mut().push_str(&self.text[self.at..self.at + more]);
            self.at += more;
        }
        let symbol = self.lexed.names.intern(&word);
        self.lexed.tokens.push(Token { symbol, offset: offset as u32, line, file: 0, kind, flags });
    }

    /// Skips what does not even part two words: a zero-width character, or a backslash that ends a line's code.
    fn skip_splice(&mut self) -> bool {
        let rest = &self.text[self.at..];
        if rest.starts_with(|c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')) {
            self.at += rest.ceil_char_boundary(1);
            return true;
        }
        let Some(after) = rest.strip_prefix('\\') else { return false };
        let after = after.trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        if !(after.is_empty() || after.starts_with('\n') || after.starts_with("//")) {
            return false;
        }
        self.at = self.text.len() - after.len();
        if after.starts_with("//") {
            self.line_comment();
        }
        if self.at < self.text.len() {
            self.break_line();
        }
        true
    }

    /// A backslash does not continue it: in GBK, that may be the last byte of a comment's last character.
    fn line_comment(&mut self) {
        let end = self.text[self.at..].find('\n').map_or(self.text.len(), |length| self.at + length);
        self.lexed.comments.push((self.line, self.at + 2..end));
        self.at = end;
    }

    fn block_comment(&mut self) {
        self.at += 2;
        let length = self.text[self.at..].find("*/");
        if length.is_none() {
            self.lexed.unclosed_comment = Some(self.line);
        }
        let end = length.map_or(self.text.len(), |length| self.at + length);
        for part in self.text[self.at..end].split('\n') {
            self.lexed.comments.push((self.line, self.at..self.at + part.len()));
            self.at += part.len();
            if self.at < end {
                self.break_line();
            }
        }
        self.at = (end + 2).min(self.text.len());
    }
}

/// The value of an integer literal, and whether it is unsigned.
pub fn integer(text: &str) -> Option<(i64, bool)> {
    let digits = text.trim_end_matches(['u', 'U']);
    let value = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&digits[2..], 16),
        [b'0', ..] => i64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    Some((value.ok()?, digits.len() < text.len()))
}
