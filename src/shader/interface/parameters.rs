//! A uniform that the host does not feed is a parameter. Its declaration says how to edit it.

use ahash::AHashMap;

use super::bindings::Start;
use super::default_values::{default_value, is_color_name};
use super::lookup_tables;
use super::material::MaterialUniform;
pub use super::uniform_types::{CUBE_MAP, Range, SHADOW_MAP, Scalar, Type};
use crate::diagnostic::{Diagnostic, Place};
use crate::mesh::Channel;
use crate::scene::Value;
pub use crate::shader::rewrite::names::user_spelling;
use crate::shader::syntax::module::Module;

/// A uniform as the user wrote it.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub has_initializer: bool,
    /// Whether it is a sampler that is read by a value such as N·L, and not by a place on the surface.
    pub is_lookup_table: bool,
    /// Whether it is such a table, and a cosine goes into its coordinate.
    pub is_ramp: bool,
    pub comment: String,
    pub place: Option<Place>,
    /// How to edit it, where its dialect states that outright.
    pub parameter: Option<Parameter>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    pub default: Vec<f64>,
    pub is_color: bool,
    /// Whether it is no colour, and yet is decoded as one.
    pub is_gamma: bool,
    pub range: Option<Range>,
    /// The rest of its comment.
    pub note: String,
    /// What its control is called, if not by its name.
    pub label: String,
    /// The values that it can have, with their names, if there are only a few.
    pub choices: Vec<(f64, String)>,
    pub image: Option<DefaultImage>,
    /// The sampler whose scale and offset it holds.
    pub tiles: Option<String>,
    /// What it takes from each of the mesh's materials, if they state it, until it is set.
    pub factor: Option<MaterialUniform>,
}

/// What a sampler reads until it is given an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DefaultImage {
    pub texel: [f32; 4],
    /// Read in place of the texel, if the mesh has it.
    pub map: Option<Channel>,
    /// Whether its images hold numbers, which are never decoded as colours are.
    pub is_data: bool,
    /// Read in place of the texel, where one colour would hide all that the shader does.
    pub stand_in: Option<StandIn>,
}

impl DefaultImage {
    /// For a sampler of a plain shader, by its use.
    fn of(start: &Start) -> Option<Self> {
        let plain = |grey: f32| Self { texel: [grey, grey, grey, 1.0], map: None, is_data: false, stand_in: None };
        match *start {
            Start::Map(channel) => Some(Self::of_map(channel)),
            Start::Color(grey) => Some(plain(grey as f32)),
            Start::Ramp => Some(Self { stand_in: Some(StandIn::Ramp), ..plain(1.0) }),
            _ => None,
        }
    }

    fn of_map(channel: Channel) -> Self {
        let [x, y, z] = match channel {
            Channel::Normal => [0.5, 0.5, 1.0],
            Channel::Roughness | Channel::Specular => [0.5; 3],
            // White would be burnt out wherever the ambient light or a highlight is added to it.
            Channel::Albedo => [0.7; 3],
            Channel::Metallic | Channel::Emission => [0.0; 3],
            _ => [1.0; 3],
        };
        Self { texel: [x, y, z, 1.0], map: Some(channel), is_data: !channel.is_color(), stand_in: None }
    }

    /// What a message calls its texel.
    pub fn looks(self) -> &'static str {
        match self.texel {
            [0.5, 0.5, 1.0, _] => "flat",
            [0.0, ..] => "black",
            [1.0, ..] => "white",
            _ => "grey",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandIn {
    /// From black at u = 0 to white at u = 1.
    Ramp,
    /// Strokes, from the sparsest at 0 to the densest at [`Self::DENSEST_HATCHING`].
    Hatching(u8),
    /// For a cube map: the environment, or a plain sky if there is none.
    Sky,
    /// For the reflection probe: the environment and the ambient colour.
    Probe,
}

impl StandIn {
    pub const DENSEST_HATCHING: u8 = 5;

    pub fn name(self) -> &'static str {
        match self {
            Self::Ramp => "black to white",
            Self::Hatching(_) => "plain strokes",
            Self::Sky | Self::Probe => "surroundings",
        }
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Self::Sky | Self::Probe)
    }
}

/// Also returns the index of each, by its name.
pub(in crate::shader) fn declarations(modules: &[&Module]) -> (Vec<Declaration>, AHashMap<String, usize>) {
    let (mut declarations, mut indices) = (Vec::<Declaration>::new(), AHashMap::new());
    for (module, uniform) in modules.iter().flat_map(|module| module.uniforms().map(move |uniform| (module, uniform))) {
        let uniform = module.block_instance(uniform).unwrap_or(uniform);
        let (name, (statement, declarator)) = (user_spelling(module.text(uniform.name)), module.declaration(uniform));
        let index = *indices.entry(name.to_owned()).or_insert(declarations.len());
        if index == declarations.len() {
            let (name, place) = (name.to_owned(), Some(module.stream.place(uniform.token)));
            declarations.push(Declaration {
                name,
                has_initializer: false,
                is_lookup_table: false,
                is_ramp: false,
                comment: String::new(),
                place,
                parameter: None,
            });
        }
        let declaration = &mut declarations[index];
        declaration.has_initializer |= declarator.initializer.is_some();
        for (file, line) in [uniform.token, statement.tokens.end - 1].map(|token| module.stream.origin(token)) {
            if let Some((comment, _)) = file.comment(line).filter(|_| declaration.comment.is_empty()) {
                declaration.comment = comment.trim().to_owned();
            }
        }
    }
    let mut samplers: Vec<_> = modules.iter().flat_map(|module| lookup_tables::classify(module)).collect();
    // Where two stages disagree, the sampler tiles.
    samplers.sort_by_key(|(_, is_table, _)| !is_table);
    for (name, is_table, has_cosine) in samplers {
        if let Some(&index) = indices.get(&name) {
            (declarations[index].is_lookup_table, declarations[index].is_ramp) = (is_table, is_table && has_cosine);
        }
    }
    (declarations, indices)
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
    pub fn plain(name: &str, kind: Type, default: Vec<f64>) -> Self {
        let (note, label, choices) = Default::default();
        Self {
            name: name.to_owned(),
            kind,
            default,
            is_color: false,
            is_gamma: false,
            range: None,
            note,
            label,
            choices,
            image: None,
            tiles: None,
            factor: None,
        }
    }

    /// `initial` is the value that the driver gave the uniform, and `start` what its use asks for.
    pub fn new(
        name: &str,
        kind: Type,
        initial: &[f64],
        declaration: Option<&Declaration>,
        start: Option<&Start>,
    ) -> Self {
        if let Some(stated) =
            declaration.and_then(|own| own.parameter.as_ref()).filter(|own| own.kind == kind && own.name == name)
        {
            return stated.clone();
        }
        let comment = declaration.map_or("", |declaration| &declaration.comment);
        let (range, note) = range(comment).map_or((None, comment.to_owned()), |(range, note)| (Some(range), note));
        let says_color = comment_words(comment).any(means_color);
        let note = note.trim();
        let marker = comment_words(note).next().filter(|word| means_color(word)).unwrap_or_default();
        let has_initializer = declaration.map_or(start.is_none(), |declaration| declaration.has_initializer);
        let start = start.unwrap_or(&Start::Unknown);
        let sounds_like_color = is_color_name(name) || matches!(start, Start::Color(_) | Start::Map(Channel::Albedo));
        let may_be_color = matches!(kind, Type::Vector(Scalar::Float, 3 | 4) | Type::Sampler2D);
        Self {
            is_color: may_be_color && (says_color || !has_initializer && sounds_like_color),
            range,
            image: DefaultImage::of(start).filter(|_| kind == Type::Sampler2D),
            note: note[marker.len()..].trim_start_matches([' ', ',', ':']).to_owned(),
            ..Self::plain(
                name,
                kind,
                if has_initializer { initial.to_vec() } else { default_value(name, kind, range, start) },
            )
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
