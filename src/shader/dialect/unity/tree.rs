//! A ShaderLab file, parsed.

use std::sync::Arc;

use crate::diagnostic::Place;
use crate::shader::source::file::File;

#[derive(Default)]
pub struct Shader {
    pub properties: Vec<PropertySyntax>,
    pub body: Scope,
}

pub struct PropertySyntax {
    pub name: String,
    pub label: String,
    /// In lower case.
    pub kind: String,
    pub range: Vec<f64>,
    pub numbers: Vec<f64>,
    /// The name of a default texture.
    pub image: String,
    /// Each `[Name(a, b)]`.
    pub attributes: Vec<(String, Vec<String>)>,
    pub place: Place,
}

/// What stands between two braces. A SubShader's settings hold in its passes.
#[derive(Clone, Default)]
pub struct Scope {
    pub name: String,
    /// In lower case.
    pub tags: Vec<(String, String)>,
    pub commands: Vec<Command>,
    pub includes: Vec<Block>,
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub enum Part {
    SubShader(Scope),
    Pass(Scope, Place),
    Program(Block),
    UsePass(String, Place),
}

/// A program, as its file with all else left blank.
#[derive(Clone)]
pub struct Block {
    pub code: Arc<File>,
    /// Whether it starts with `CG`. A `CGINCLUDE` counts only for those that do.
    pub is_cg: bool,
    pub place: Place,
}

#[derive(Clone)]
pub struct Command {
    pub name: &'static str,
    pub operands: Vec<Operand>,
    /// What stands in the braces of a `Material` or a `SetTexture`, or the colour of a `Color`.
    pub settings: Vec<Operand>,
    pub place: Place,
}

#[derive(Clone)]
pub enum Operand {
    Word(String),
    Property(String),
    /// `(1, 0, 0)`
    Numbers(Vec<f64>),
}

impl Scope {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// This scope, with the commands and the includes of the one around it.
    pub fn within(&self, outer: &Self) -> Self {
        let (commands, includes) =
            ([&outer.commands[..], &self.commands].concat(), [&outer.includes[..], &self.includes].concat());
        Self { commands, includes, ..self.clone() }
    }
}
