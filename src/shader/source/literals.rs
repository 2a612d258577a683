//! The numbers in a file as it is written, each with a name that outlasts edits to other lines.

use std::ops::Range;

use ahash::AHashMap;

use super::file::File;
use super::lexer::{Lexed, Token, TokenKind};
use crate::files::Splice;
use crate::scene::UnsavedNumbers;

#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    /// With a sign that touches it.
    pub range: Range<usize>,
    /// Counted from 0.
    pub line: usize,
    /// A hash of its line's text and of its place in the line. Equal lines are told apart by their order and number.
    pub fingerprint: String,
    /// Whether its sign is also the operator before it, as in `x-1.0`, so that a positive number needs a `+`.
    pub needs_sign: bool,
}

impl Literal {
    /// Another number, as it must be written in this one's place.
    pub fn spelt(&self, number: &str) -> String {
        format!("{}{number}", if self.needs_sign && !number.starts_with(['-', '+']) { "+" } else { "" })
    }
}

/// Whether a token ends an operand, so that a sign after it is an operator.
fn ends_operand(lexed: &Lexed, index: usize) -> bool {
    let text = |index: usize| lexed.tokens.get(index).map_or("", |token| lexed.names.text(token.symbol));
    match lexed.tokens[index].kind {
        TokenKind::Name => !matches!(text(index), "return" | "case") && text(index.wrapping_sub(1)) != "define",
        TokenKind::Number => true,
        _ => matches!(text(index), ")" | "]" | "++" | "--"),
    }
}

impl File {
    /// In order. Of directives, only `#define` and `#iUniform` have any.
    pub fn literals(&self) -> Vec<Literal> {
        let (content, lexed) = (&*self.text.content, self.lexed_as_written());
        let text = |token: &Token| lexed.names.text(token.symbol);
        let mut counts = AHashMap::<&str, usize>::new();
        let mut number = |line| (line, *counts.entry(line).and_modify(|count| *count += 1).or_insert(1));
        let lines = Vec::from_iter(content.split('\n').map(str::trim).map(&mut number));
        let is_in_other_directive = |index: usize| {
            let directive = lexed.directives.get(lexed.directives.partition_point(|tokens| tokens.end <= index));
            directive.is_some_and(|tokens| {
                tokens.contains(&index) && !matches!(text(&lexed.tokens[tokens.start + 1]), "define" | "iUniform")
            })
        };
        let (mut literals, mut hashes) = (Vec::<Literal>::new(), AHashMap::new());
        for (index, token) in lexed.tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Number) {
            let (word, start, line) = (text(token), token.offset as usize, token.line as usize);
            if !UnsavedNumbers::is_number(word) || !content[start..].starts_with(word) || is_in_other_directive(index) {
                continue;
            }
            let before = index.checked_sub(1).map(|index| &lexed.tokens[index]);
            let has_sign = before.is_some_and(|own| matches!(text(own), "-" | "+") && own.offset + 1 == token.offset);
            let (source, rank) = lines[line];
            let (hash, place) = hashes.entry(line).or_insert_with(|| (blake3::hash(source.as_bytes()), 0));
            *place += 1;
            let fingerprint = blake3::hash(format!("{hash} {rank} {} {place}", counts[source]).as_bytes());
            literals.push(Literal {
                range: start - usize::from(has_sign)..start + word.len(),
                line,
                fingerprint: fingerprint.to_hex()[..12].to_owned(),
                needs_sign: has_sign && index >= 2 && ends_operand(lexed, index - 2),
            });
        }
        literals
    }

    /// What `numbers` change in this file. One whose line is no longer there changes nothing.
    pub fn splices(&self, numbers: &UnsavedNumbers) -> Vec<Splice> {
        let Some(own) = numbers.of(&self.stored_name()) else { return Vec::new() };
        let splice = |literal: Literal| {
            Some(Splice { text: literal.spelt(own.get(&literal.fingerprint)?), range: literal.range })
        };
        self.literals().into_iter().filter_map(splice).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::spliced;

    /// Sets each of `before`'s numbers to `text`, and applies that to `after`.
    fn changed(before: &str, text: &str, after: &str) -> String {
        let (file, mut numbers) = (File::generated("a.glsl", before), UnsavedNumbers::default());
        file.literals().iter().for_each(|own| numbers.set(&file.stored_name(), &own.fingerprint, text));
        spliced(after, &File::generated("a.glsl", after).splices(&numbers))
    }

    #[test]
    fn a_sign_goes_with_its_number_and_an_operator_stays_one() {
        let code =
            "#version 330\n#define K -1.\nvec2 a = vec2(-.5, b-1e-3f) - 2. + c[0]+3.; // 4\n#if 5\nint x = 0xff;";
        let expected = |text: &str, signed: &str| {
            format!(
                "#version 330\n#define K {text}\nvec2 a = vec2({text}, b{signed}) - {text} + c[{text}]{signed}; // 4\n#if 5\nint x = 0xff;"
            )
        };
        assert_eq!(changed(code, "7", code), expected("7", "+7"));
        assert_eq!(changed(code, "-7", code), expected("-7", "-7"));
    }

    #[test]
    fn a_number_follows_its_line_until_that_line_is_edited() {
        assert_eq!(changed("a = 1;\nb = 2;", "7", "new();\n  a = 1;\nb = 3;"), "new();\n  a = 7;\nb = 3;");
        // Which of two equal lines was edited cannot be told, so neither keeps its number.
        assert_eq!(changed("a *= 2;\na *= 2;", "7", "a *= 3;\na *= 2;"), "a *= 3;\na *= 2;");
    }
}
