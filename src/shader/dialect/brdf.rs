//! Disney BRDF Explorer's `.brdf` files: a lighting model with a header of parameters.

use std::sync::Arc;

use super::common::{self, EntryPoint};
use crate::diagnostic::Diagnostic;
use crate::shader::effect::Effect;
use crate::shader::pass::{Geometry, Stages};
use crate::shader::read::{Request, Source};
use crate::shader::source::file::File;
use crate::shader::source::files::Files;
use crate::shader::user_code::UserCode;
use crate::shader::variant::Stage;

const BRDF: EntryPoint =
    EntryPoint { name: "BRDF", types: &["vec3"; 6], spelling: "vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y)" };

/// A `.brdf` file knows nothing of these, and may use them for its own ends.
const HOSTS_WORDS: &[&str] = &["Surface", "Light", "shade", "shade_ambient"];

pub fn effect(file: &File, request: &Request, files: &mut dyn Files) -> Result<Effect, Vec<Diagnostic>> {
    let source = Source::read(Arc::new(file.with_code(&to_glsl(&file.text.content))), request, files)?;
    let typed = BRDF.require(source, &[], files, "write `{}` between `::begin shader` and `::end shader`")?;
    let code = UserCode::new(typed, Stage::Fragment, HOSTS_WORDS, |_, _| String::new())?;
    let stages = Stages::Lighting(common::hosted(code, ["default-ambient.glsl"], Some("brdf.glsl")));
    // The parameters X and Y may have any name, and an isotropic BRDF still passes them around.
    Ok(Effect { reads_tangents: true, is_brdf: true, wants_linear: true, ..common::effect(stages, Geometry::Mesh)? })
}

#[derive(Clone, Copy, PartialEq)]
enum BrdfSection {
    Outside,
    Parameters,
    Shader,
}

/// Each line keeps its number.
fn to_glsl(text: &str) -> String {
    let mut section = BrdfSection::Outside;
    let mut glsl = String::new();
    for line in text.lines() {
        let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        match (section, words.as_slice()) {
            (_, ["::begin", "parameters"]) => section = BrdfSection::Parameters,
            (_, ["::begin", "shader"]) => section = BrdfSection::Shader,
            (_, ["::begin" | "::end", ..]) => section = BrdfSection::Outside,
            (BrdfSection::Shader, _) => glsl.push_str(line),
            (BrdfSection::Parameters, [first, ..]) if !first.starts_with("//") => {
                glsl.push_str(&uniform(&words).unwrap_or_else(|| {
                    "#error a parameter is: float NAME MIN MAX DEFAULT, bool NAME 0 or 1, or color NAME R G B".into()
                }))
            }
            _ => {}
        }
        glsl.push('\n');
    }
    glsl
}

fn uniform(words: &[&str]) -> Option<String> {
    let [kind, name, numbers @ ..] = words else { return None };
    let numbers: Vec<f32> =
        numbers.iter().map_while(|word| word.parse().ok().filter(|x: &f32| x.is_finite())).collect();
    Some(match (*kind, numbers.as_slice()) {
        ("float", [low, high, default]) => format!("uniform float {name} = {default:?};  // range({low}, {high})"),
        ("bool", [default]) => format!("uniform bool {name} = {};", *default != 0.0),
        ("color", [r, g, b]) => format!("uniform vec3 {name} = vec3({r:?}, {g:?}, {b:?});  // color"),
        _ => return None,
    })
}
