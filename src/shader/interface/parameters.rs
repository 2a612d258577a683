//! A uniform that the host does not feed is a parameter. Its declaration says how to edit it.

use crate::diagnostic::{Diagnostic, Place};
use crate::scene::Value;
use crate::shader::code::Code;
use crate::shader::first_value::first_value;
use crate::shader::outline::Storage;
pub use crate::shader::translate::user_spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A single number counts as a vector of one.
    Vector(Scalar, usize),
    /// A square one, by its side.
    Matrix(usize),
    Sampler2D,
    /// A cube map, a shadow map or another kind of sampler.
    OtherSampler(&'static str),
    Other,
}

/// A uniform as the user wrote it.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub has_initializer: bool,
    /// Whether it is a sampler that is read by a value such as N·L, and not by a place on the surface.
    pub is_lookup_table: bool,
    pub comment: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    pub default: Vec<f64>,
    pub is_color: bool,
    pub range: Option<Range>,
    /// The rest of its comment.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub is_logarithmic: bool,
}

impl Type {
    /// The number, vector or square matrix that GLSL calls `name`.
    pub(in crate::shader) fn named(name: &str) -> Option<Self> {
        let size = name
            .bytes()
            .last()
            .map(|digit| usize::from(digit.wrapping_sub(b'0')))
            .filter(|size| (2..=4).contains(size));
        Some(match (&name[..name.len() - usize::from(size.is_some())], size) {
            ("float", None) | ("vec", Some(_)) => Self::Vector(Scalar::Float, size.unwrap_or(1)),
            ("int", None) | ("ivec", Some(_)) => Self::Vector(Scalar::Int, size.unwrap_or(1)),
            ("uint", None) | ("uvec", Some(_)) => Self::Vector(Scalar::Uint, size.unwrap_or(1)),
            ("bool", None) | ("bvec", Some(_)) => Self::Vector(Scalar::Bool, size.unwrap_or(1)),
            ("mat", Some(side)) => Self::Matrix(side),
            _ => return None,
        })
    }

    /// How many numbers a value has.
    pub fn count(self) -> usize {
        match self {
            Self::Vector(_, size) => size,
            Self::Matrix(side) => side * side,
            _ => 1,
        }
    }

    pub fn name(self) -> String {
        let names = |scalar| match scalar {
            Scalar::Float => ("float", ""),
            Scalar::Int => ("int", "i"),
            Scalar::Uint => ("uint", "u"),
            Scalar::Bool => ("bool", "b"),
        };
        match self {
            Self::Vector(scalar, 1) => names(scalar).0.into(),
            Self::Vector(scalar, size) => format!("{}vec{size}", names(scalar).1),
            Self::Matrix(side) => format!("mat{side}"),
            Self::Sampler2D => "sampler2D".into(),
            Self::OtherSampler(name) => name.into(),
            Self::Other => "type that ndotl cannot set".into(),
        }
    }
}

pub(in crate::shader) fn declarations<'a>(codes: impl Iterator<Item = &'a Code<'a>>) -> Vec<Declaration> {
    let mut declarations: Vec<Declaration> = Vec::new();
    let mut indices = ahash::AHashMap::new();
    for code in codes {
        for uniform in code.variables.iter().filter(|variable| variable.storage == Storage::Uniform) {
            let index = *indices.entry(uniform.name).or_insert(declarations.len());
            if index == declarations.len() {
                let (name, place) = (uniform.name.to_owned(), code.place(uniform.line, uniform.name));
                declarations.push(Declaration {
                    name,
                    has_initializer: false,
                    is_lookup_table: false,
                    comment: String::new(),
                    place,
                });
            }
            let declaration = &mut declarations[index];
            declaration.has_initializer |= uniform.initializer.is_some();
            for line in [uniform.line, code.tokens[uniform.statement.end - 1].line] {
                if let Some(line) = code.unit.source_line(line).filter(|_| declaration.comment.is_empty()) {
                    declaration.comment = line.comment.trim().to_owned();
                }
            }
        }
    }
    declarations
}

impl Declaration {
    pub(in crate::shader) fn unreadable_range(&self) -> Option<Diagnostic> {
        let (_, arguments, _) = split_range(&self.comment).filter(|_| range(&self.comment).is_none())?;
        // Prose may say "the range (in metres)".
        arguments.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c)).then(|| {
            Diagnostic::warning(format!("cannot read the range of `{}`", self.name))
                .at(self.place.clone().map(|place| place.at(arguments)))
                .help("write range(LOW, HIGH) or range(LOW, HIGH, log)")
        })
    }
}

/// What stands before, within and after a comment's `range(…)`. Comments in Chinese have full-width brackets.
fn split_range(comment: &str) -> Option<(&str, &str, &str)> {
    comment.to_ascii_lowercase().match_indices("range").find_map(|(at, word)| {
        let rest = comment[at + word.len()..].trim_start().strip_prefix(['(', '（'])?;
        let (arguments, after) = rest.split_once([')', '）']).unwrap_or((rest, ""));
        Some((&comment[..at], arguments, after))
    })
}

/// Reads `range(10, 200)` or `range(0.01, 10, log)`, and returns the comment without it.
fn range(comment: &str) -> Option<(Range, String)> {
    let (before, arguments, after) = split_range(comment)?;
    let mut words = arguments.split([',', '，']).map(str::trim);
    let mut number = || words.next()?.trim_end_matches('f').parse().ok().filter(|x: &f64| x.is_finite());
    let (a, b) = (number()?, number()?);
    let is_logarithmic = match (words.next(), words.next()) {
        (None, _) => comment_words(comment).any(|word| word == "log" || word == "logarithmic"),
        (Some("log" | "logarithmic"), None) => true,
        _ => return None,
    };
    Some((Range { low: a.min(b), high: a.max(b), is_logarithmic }, format!("{before}{after}")))
}

pub(in crate::shader) fn comment_words(comment: &str) -> impl Iterator<Item = &str> {
    comment.split(|c: char| !c.is_ascii_alphabetic())
}

pub(in crate::shader) fn means_color(word: &str) -> bool {
    word.eq_ignore_ascii_case("color") || word.eq_ignore_ascii_case("colour")
}

impl Parameter {
    /// `initial` is the value that the driver gave the uniform.
    pub fn new(name: &str, kind: Type, initial: &[f64], declaration: Option<&Declaration>) -> Self {
        let comment = declaration.map_or("", |declaration| &declaration.comment);
        let (range, note) = range(comment).map_or((None, comment.to_owned()), |(range, note)| (Some(range), note));
        let says_color = comment_words(comment).any(means_color);
        let note = note.trim();
        let marker = comment_words(note).next().filter(|word| means_color(word)).unwrap_or_default();
        let has_initializer = declaration.is_none_or(|declaration| declaration.has_initializer);
        let lower = name.rsplit('.').next().unwrap_or(name).to_lowercase();
        let sounds_like_color = ["color", "colour", "diffuse", "specular", "ambient", "albedo", "tint"]
            .iter()
            .any(|word| lower.contains(word));
        let may_be_color = matches!(kind, Type::Vector(Scalar::Float, 3 | 4) | Type::Sampler2D);
        Self {
            name: name.to_owned(),
            kind,
            default: if has_initializer { initial.to_vec() } else { first_value(name, &lower, kind, range) },
            is_color: may_be_color && (says_color || !has_initializer && sounds_like_color),
            range,
            note: note[marker.len()..].trim_start_matches([' ', ',', ':']).to_owned(),
        }
    }

    /// The numbers that `value` gives this parameter, if it is of its type.
    pub fn accept(&self, value: &Value) -> Option<Vec<f64>> {
        let mut numbers = value.numbers().to_vec();
        if self.is_color && numbers.len() == 1 && self.kind.count() >= 3 {
            numbers = numbers.repeat(3);
        }
        if self.is_color && self.kind.count() == 4 && numbers.len() == 3 {
            numbers.push(1.0);
        }
        let all = |test: fn(f64) -> bool| numbers.iter().all(|&x| test(x));
        let fits = match (self.kind, value) {
            (Type::Vector(Scalar::Bool, _), _) => all(|x| x == 0.0 || x == 1.0),
            (_, Value::Bool(_)) => false,
            (Type::Vector(Scalar::Int, _), _) => all(|x| f64::from(x as i32) == x),
            (Type::Vector(Scalar::Uint, _), _) => all(|x| f64::from(x as u32) == x),
            (kind, _) => matches!(kind, Type::Vector(..) | Type::Matrix(_)),
        };
        (fits && numbers.len() == self.kind.count()).then_some(numbers)
    }
}
