//! Tells which convention a shader follows, and what it needs of the mesh.

use super::code::Code;
use super::interface::attributes::Attribute;
use super::outline::Storage;
use super::source::File;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A `shade` function.
    Model,
    /// A `.brdf` file.
    Brdf,
    /// A fragment shader with its own `main`.
    Plain,
    /// A `mainImage` function.
    Shadertoy,
}

const SHADE: &str = "vec3 shade(Surface s, Light light)";
const SHADE_AMBIENT: &str = "vec3 shade_ambient(Surface s, vec3 ambient)";
const MAIN_IMAGE: &str = "void mainImage(out vec4 fragColor, in vec2 fragCoord)";
const BRDF: &str = "vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y)";

impl Dialect {
    pub(super) fn of(file: &File, code: &Code) -> Result<Self, Diagnostic> {
        // A macro may write the function's head.
        let has = |name| code.function(name).is_some() || code.mentions(name) && code.directive_words().contains(name);
        let is_model_file = crate::files::extension(file.text.address.path()) == "glsl";
        if file.text.is_brdf() && has("BRDF") {
            check_signature(code, "BRDF", &["vec3"; 6], BRDF).map(|()| Self::Brdf)
        } else if file.text.is_brdf() {
            Err(missing(file, code, "BRDF", format!("write `{BRDF}` between `::begin shader` and `::end shader`")))
        } else if code.function("main").is_some() {
            let write =
                code.mentions("gl_Position").then(|| code.tokens.iter().find(|token| token.text == "gl_Position"));
            write.flatten().map_or(Ok(Self::Plain), |token| {
                let error = Diagnostic::error("this is a vertex shader, but its name does not say so");
                Err(error
                    .at(code.place(token.line, token.text))
                    .help("end its name in .vert, and name a fragment shader after it"))
            })
        } else if has("mainImage") {
            check_signature(code, "mainImage", &["void", "inout", "vec4", "vec2"], MAIN_IMAGE)
                .or_else(|_| check_signature(code, "mainImage", &["void", "out", "vec4", "vec2"], MAIN_IMAGE))
                .map(|()| Self::Shadertoy)
        } else if has("shade") {
            check_signature(code, "shade", &["vec3", "Surface", "Light"], SHADE)?;
            check_signature(code, "shade_ambient", &["vec3", "Surface", "vec3"], SHADE_AMBIENT).map(|()| Self::Model)
        } else if is_model_file {
            Err(missing(file, code, "shade", format!("a lighting model defines `{SHADE}`")))
        } else {
            Err(missing(file, code, "main", "a fragment shader defines `void main()`".into()))
        }
    }

    /// Whether it is a lighting function, which can run at any rate.
    pub fn has_rates(self) -> bool {
        matches!(self, Self::Model | Self::Brdf)
    }

    pub(super) fn reads_tangents(self, code: &Code, has_vertex: bool, attributes: &[(String, Attribute)]) -> bool {
        match self {
            Self::Model => code.mentions("tangent") || code.mentions("bitangent"),
            // The parameters X and Y may have any name, and an isotropic BRDF still passes them around.
            Self::Brdf => true,
            _ if has_vertex => {
                attributes.iter().any(|(_, kind)| matches!(kind, Attribute::Tangent | Attribute::Bitangent))
            }
            _ => code.variables.iter().any(|input| input.name.starts_with("v_tangent") && code.reads(input)),
        }
    }

    pub(super) fn reads_surface(self, code: &Code, vertex: Option<&Code>, attributes: &[(String, Attribute)]) -> bool {
        match (self, vertex) {
            (Self::Shadertoy, _) => false,
            (Self::Plain, Some(vertex)) => {
                attributes.iter().any(|(_, kind)| *kind == Attribute::Normal)
                    || vertex.variables.iter().any(|uniform| uniform.kind == "mat4" && vertex.reads(uniform))
                    || vertex
                        .names()
                        .any(|name| name == "ftransform" || name.starts_with("gl_") && name.ends_with("Matrix"))
            }
            (Self::Plain, None) => (code.variables.iter())
                .any(|v| matches!(v.storage, Storage::In | Storage::Varying) && v.kind != "vec2" && code.reads(v)),
            _ => true,
        }
    }
}

pub fn check_vertex(code: &Code) -> Result<(), Diagnostic> {
    match code.function("main") {
        Some(_) => Ok(()),
        None => Err(missing(&code.unit.files()[0], code, "main", "a vertex shader defines `void main()`".into())),
    }
}

fn missing(file: &File, code: &Code, name: &str, help: String) -> Diagnostic {
    let near = crate::diagnostic::nearest(name, code.functions.iter().map(|function| function.name));
    let place = near.and_then(|near| code.place(code.function(near)?.line, near)).unwrap_or_else(|| file.place(0));
    Diagnostic::error(format!("{} has no `{name}` function", file.text.name)).at(place).help(help)
}

fn check_signature(code: &Code, name: &str, types: &[&str], spelling: &str) -> Result<(), Diagnostic> {
    // A macro may stand for any type.
    let fits = |signature: &[&str]| signature == types || signature.iter().any(|word| code.defines_macro(word));
    match code.function(name) {
        Some(first) if !code.functions.iter().any(|function| function.name == name && fits(&function.signature)) => {
            let error = Diagnostic::error(format!("`{name}` has the wrong signature"));
            Err(error.at(code.place(first.line, name)).help(format!("write it as `{spelling}`")))
        }
        _ => Ok(()),
    }
}
