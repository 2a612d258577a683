//! GLSL ES never turns an int into a float, so `2 * x` must become `2.0 * x`.
//!
//! This knows no types. It changes only statements in which nothing else can be a whole number,
//! and leaves the rest for the driver to report.

use std::ops::Range;

use ahash::AHashSet;

use crate::shader::code::{Code, is_name};
use crate::shader::edits::Edits;
use crate::shader::interface::parameters::{Scalar, Type};

/// Words that take or give whole numbers.
const WHOLE_WORDS: &str = "% << >> & | ^ ~ case switch layout texelFetch textureSize textureOffset floatBitsToInt \
    floatBitsToUint intBitsToFloat uintBitsToFloat gl_VertexID gl_InstanceID";

fn is_integer(word: &str) -> bool {
    word == "0" || !word.is_empty() && !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_whole_type(word: &str) -> bool {
    matches!(Type::named(word), Some(Type::Vector(Scalar::Int | Scalar::Uint, _)))
}

pub fn spell_out(code: &Code, edits: &mut Edits) {
    let mut statements = Vec::new();
    for (at, _) in code.tokens.iter().enumerate().filter(|(_, token)| [";", "{", "}"].contains(&token.text)) {
        statements.push(statements.last().map_or(0, |last: &Range<usize>| last.end + 1)..at);
    }
    let whole = whole_names(code, &statements);
    let whole_bodies: Vec<_> = (code.functions.iter().filter(|function| is_whole_type(function.signature[0])))
        .map(|function| function.parameters.end..code.closing(function.parameters.end))
        .collect();
    for statement in statements.into_iter().filter(|own| !whole_bodies.iter().any(|body| body.contains(&own.start))) {
        let words = outside_indices(code, statement);
        let is_whole = |&at: &usize| {
            let word = code.word(at);
            whole.contains(word)
                || word == "length" && code.word(at + 2) == ")"
                || word == "/" && may_truncate(code, at)
        };
        if !words.iter().any(is_whole) {
            let integers = words.iter().map(|&at| code.word(at)).filter(|word| is_integer(word));
            integers.for_each(|word| edits.append(code, word, ".0"));
        }
    }
}

/// Every name that may stand for a whole number, or take one.
fn whole_names<'a>(code: &Code<'a>, statements: &[Range<usize>]) -> AHashSet<&'a str> {
    let mut whole: AHashSet<_> =
        WHOLE_WORDS.split(' ').chain(code.names().filter(|name| is_whole_type(name))).collect();
    for statement in statements {
        let is_declared = |&at: &usize| is_whole_type(code.word(at)) && is_name(code.word(at + 1));
        if statement.clone().any(|at| is_declared(&at)) {
            // That takes in a function with such a parameter, and the later names of `int a, b`.
            let is_listed = |at: usize| code.word(at.wrapping_sub(1)) == "," && code.word(at + 1) != "(";
            let is_function = |at: usize| code.declares(at) && code.word(at + 1) == "(";
            let names =
                statement.clone().filter(|&at| is_declared(&at.wrapping_sub(1)) || is_function(at) || is_listed(at));
            whole.extend(names.map(|at| code.word(at)).filter(|word| is_name(word) && Type::named(word).is_none()));
        }
    }
    for at in (0..code.tokens.len()).filter(|&at| code.word(at) == "struct") {
        if code.members(code.word(at + 1)).iter().any(|member| whole.contains(member.kind)) {
            whole.insert(code.word(at + 1));
        }
    }
    for line in code.directives.iter().filter(|line| line.len() > 3 && line[1].text == "define") {
        if line[3..].iter().any(|token| is_integer(token.text) || whole.contains(token.text)) {
            whole.insert(line[2].text);
        }
    }
    whole
}

/// The statement's tokens, without what stands in `[]`.
fn outside_indices(code: &Code, statement: Range<usize>) -> Vec<usize> {
    let next = |&at: &usize| Some(if code.word(at) == "[" { code.closing(at) + 1 } else { at + 1 });
    std::iter::successors(Some(statement.start), next).take_while(|&at| at < statement.end).collect()
}

/// Whether both sides of a `/` may be whole numbers: `1 / 2` is 0, and `1.0 / 2.0` is not.
fn may_truncate(code: &Code, slash: usize) -> bool {
    // An operand is whole if no name and no fraction comes before it ends.
    let is_whole = |words: &mut dyn Iterator<Item = usize>, deeper: &str, shallower: &str| {
        let mut depth = 0;
        for word in words.map(|at| code.word(at)) {
            depth += i32::from(word == deeper) - i32::from(word == shallower);
            if word.contains(|c: char| c.is_ascii_alphanumeric() || c == '_') && !is_integer(word) {
                return false;
            } else if depth <= 0 && (is_integer(word) || word == shallower) {
                break;
            }
        }
        true
    };
    is_whole(&mut (0..slash).rev(), ")", "(") && is_whole(&mut (slash + 1..code.tokens.len()), "(", ")")
}
