//! What an export is made from, beside the model.

use ahash::AHashMap;

use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glsl {
    Core330,
    Es300,
}

impl Glsl {
    pub fn name(self) -> &'static str {
        match self {
            Self::Core330 => "330 core",
            Self::Es300 => "300 es",
        }
    }
}

pub struct Options<'a> {
    pub glsl: Glsl,
    /// Whether the stages are for a `ShaderMaterial` of three.js, whose module sets their uniforms.
    pub is_for_three: bool,
    /// Its rate is per vertex or per fragment.
    pub variant: Variant,
    /// What the files' first comment calls the model.
    pub title: String,
    /// The parts of the scene that the pair does not hold, as a list for its header.
    pub left_out: Option<String>,
    /// The value of each parameter that the program reads, by names such as `lamps[1].color`.
    pub parameters: AHashMap<String, Vec<f64>>,
    /// What the host feeds; the number picks a light.
    pub fed: &'a dyn Fn(BuiltinUniform, usize) -> Option<Vec<f64>>,
}
