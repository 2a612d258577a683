//! Defaults that stand before the code: in Unity's `Properties`, and among a `.brdf` file's parameters.

use super::words::{NewValue, Words};
use crate::files::Splice;
use crate::shader::source::file::File;
use crate::shader::source::lexer::TokenKind;

/// The number that `words` start with, with its sign.
fn signed_number(words: Words) -> Option<Words> {
    let digits = (0..words.count()).find(|&index| !matches!(words.text(index), "-" | "+"))?;
    (words.tokens[digits].kind == TokenKind::Number).then(|| words.part(0..digits + 1))
}

/// `_Name ("Label", Type) = 1` or `= (1, 1, 1, 1)`. A vector that is cut short grows if it must.
pub fn unity_property(file: &File, line: usize, value: NewValue) -> Option<Vec<Splice>> {
    let words = Words::from_line(file, line);
    let mut in_line = (0..words.count()).take_while(|&index| words.tokens[index].line as usize == line);
    let name = in_line.find(|&index| words.text(index) == value.parameter.name && words.text(index + 1) == "(")?;
    let rest = words.after(name);
    let default = rest.after(rest.outermost().nth(2).filter(|&index| rest.text(index) == "=")?);
    let old = match default.text(0) {
        "(" => default.part(0..default.outermost().nth(1)? + 1).call()?.1,
        _ => vec![signed_number(default)?],
    };
    let mut splices = value.replacing(&old, |index, _| value.plain(index));
    let unwritten = old.len()..value.numbers.len();
    if unwritten.clone().any(|index| value.differs_at(index)) {
        let end = old.last()?.end();
        splices.push(Splice { range: end..end, text: unwritten.map(|at| format!(", {}", value.plain(at))).collect() });
    }
    Some(splices)
}

/// `float NAME MIN MAX DEFAULT`, `bool NAME 1` or `color NAME R G B`.
pub fn brdf_parameter(file: &File, line: usize, value: NewValue) -> Option<Vec<Splice>> {
    let words = Words::from_line(file, line);
    if !matches!(words.text(0), "float" | "bool" | "color") || words.text(1) != value.parameter.name {
        return None;
    }
    let (mut rest, mut numbers) = (words.after(1), Vec::new());
    while let Some(number) = signed_number(rest) {
        numbers.push(number);
        rest = rest.after(number.count() - 1);
    }
    let old = numbers.get(numbers.len().checked_sub(value.numbers.len())?..)?;
    Some(value.replacing(old, |index, _| value.plain(index)))
}
