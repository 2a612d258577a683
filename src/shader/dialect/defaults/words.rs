//! A stretch of a file's tokens as they are written, and how a new value is spelt in their place.

use std::ops::Range;

use crate::files::Splice;
use crate::shader::interface::parameters::{Parameter, Scalar, Type};
use crate::shader::source::file::File;
use crate::shader::source::lexer::{Lexed, Token};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    lexed: &'a Lexed,
    pub tokens: &'a [Token],
}

impl<'a> Words<'a> {
    /// From the start of a line, counted from 0, to the end of the file or of the directive that the line is.
    pub fn from_line(file: &'a File, line: usize) -> Self {
        let lexed = file.lexed_as_written();
        let first = lexed.tokens.partition_point(|token| (token.line as usize) < line);
        let directive = lexed.directives.binary_search_by_key(&first, |tokens| tokens.start);
        let end = directive.map_or(lexed.tokens.len(), |index| lexed.directives[index].end);
        Self { lexed, tokens: &lexed.tokens[first..end] }
    }

    pub fn count(self) -> usize {
        self.tokens.len()
    }

    /// Empty beyond the last.
    pub fn text(self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| self.lexed.names.text(token.symbol))
    }

    pub fn part(self, range: Range<usize>) -> Self {
        Self { tokens: &self.tokens[range], ..self }
    }

    pub fn after(self, index: usize) -> Self {
        self.part((index + 1).min(self.count())..self.count())
    }

    /// The indices of those that stand in no brackets. The outermost brackets themselves count.
    pub fn outermost(self) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        (0..self.count()).filter(move |&index| {
            depth -= i32::from(matches!(self.text(index), ")" | "]" | "}"));
            let is_outermost = depth <= 0;
            depth += i32::from(matches!(self.text(index), "(" | "[" | "{"));
            is_outermost
        })
    }

    /// Up to the first of `ends` that stands in no brackets.
    pub fn until(self, ends: &[&str]) -> Self {
        self.part(0..self.outermost().find(|&index| ends.contains(&self.text(index))).unwrap_or(self.count()))
    }

    /// For `HEAD(a, b)`, `HEAD[2](a, b)` or `{a, b}`: the head, which may be empty, and the arguments.
    pub fn call(self) -> Option<(&'a str, Vec<Self>)> {
        let outer = Vec::from_iter(self.outermost());
        let &[ref head @ .., open, close] = outer.as_slice() else { return None };
        let is_type = head.iter().skip(1).all(|&index| matches!(self.text(index), "[" | "]"));
        if !is_type || !matches!((self.text(open), self.text(close)), ("(", ")") | ("{", "}")) {
            return None;
        }
        let (mut rest, mut arguments) = (self.part(open + 1..close), Vec::new());
        while rest.count() > 0 {
            let argument = rest.until(&[","]);
            arguments.push(Some(argument).filter(|own| own.count() > 0)?);
            rest = rest.after(argument.count());
        }
        Some((if open == 0 && self.text(0) == "{" { "" } else { self.text(0) }, arguments))
    }

    /// Where the last one ends in the file. There must be one.
    pub fn end(self) -> usize {
        self.tokens[self.count() - 1].offset as usize + self.text(self.count() - 1).len()
    }

    pub fn replaced_by(self, text: String) -> Splice {
        Splice { range: self.tokens[0].offset as usize..self.end(), text }
    }
}

#[derive(Clone, Copy)]
pub struct NewValue<'a> {
    pub parameter: &'a Parameter,
    pub numbers: &'a [f64],
}

/// What all of a shader's uniforms hold, since a struct or an array is initialised as a whole.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    pub values: &'a [NewValue<'a>],
    /// The names that the host feeds.
    pub fed: &'a [&'a str],
}

impl NewValue<'_> {
    pub fn differs_at(self, index: usize) -> bool {
        self.parameter.default.get(index).is_none_or(|&old| old as f32 != self.numbers[index] as f32)
    }

    /// The shortest that a shader reads back alike. A colour's byte gets four decimals, which keep that byte.
    pub fn plain(self, index: usize) -> String {
        let number = self.numbers[index] + 0.0;
        let is_byte = self.parameter.is_color && (number * 255.0).round() / 255.0 == number;
        match self.parameter.kind {
            Type::Vector(Scalar::Int | Scalar::Uint | Scalar::Bool, _) => number.to_string(),
            _ if is_byte => ((number * 1e4).round() / 1e4).to_string(),
            _ if number != 0.0 && !(1e-6..1e9).contains(&number.abs()) => format!("{:e}", number as f32),
            _ => (number as f32).to_string(),
        }
    }

    /// `old` is the last word of what it replaces, whose `f` it keeps.
    pub fn in_glsl(self, index: usize, old: &str) -> String {
        let plain = self.plain(index);
        match self.parameter.kind {
            Type::Vector(Scalar::Bool, _) => (self.numbers[index] != 0.0).to_string(),
            Type::Vector(Scalar::Int, _) => plain,
            Type::Vector(Scalar::Uint, _) => plain + "u",
            _ => {
                let has_suffix = old.strip_suffix('f').is_some_and(|digits| digits.parse::<f64>().is_ok());
                let point = if plain.contains(['.', 'e']) { "" } else { ".0" };
                format!("{plain}{point}{}", if has_suffix { "f" } else { "" })
            }
        }
    }

    /// The arguments of its constructor.
    pub fn list(self, old: &str) -> String {
        let mut numbers = Vec::from_iter((0..self.numbers.len()).map(|index| self.in_glsl(index, old)));
        // One number fills a vector, but only the diagonal of a matrix.
        if matches!(self.parameter.kind, Type::Vector(..)) && numbers.iter().all(|own| *own == numbers[0]) {
            numbers.truncate(1);
        }
        numbers.join(", ")
    }

    pub fn whole(self, old: &str) -> String {
        match self.numbers {
            [_] => self.in_glsl(0, old),
            _ => format!("{}({})", self.parameter.kind.name(), self.list(old)),
        }
    }

    /// Each number that differs, in place of its own old one.
    pub fn replacing(self, old: &[Words], spell: impl Fn(usize, &str) -> String) -> Vec<Splice> {
        let differing = old.iter().enumerate().filter(|(index, _)| self.differs_at(*index));
        differing.map(|(index, own)| own.replaced_by(spell(index, own.text(own.count() - 1)))).collect()
    }
}
