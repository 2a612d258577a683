//! Requests for what ndotl does not supply, which drivers accept in silence.

use super::code::{Code, words};
use super::interface::attributes::Attribute;
use super::outline::{Storage, Variable};
use super::source::directive;
use crate::diagnostic::Diagnostic;

pub fn unknown_attributes(vertex: &Code, known: &[(String, Attribute)]) -> Vec<Diagnostic> {
    let inputs = vertex.variables.iter().filter(|input| matches!(input.storage, Storage::In | Storage::Attribute));
    let unknown = inputs.filter(|input| vertex.reads(input) && known.iter().all(|(name, _)| name != input.name));
    let warn = |input: &Variable| {
        Diagnostic::warning(format!("ndotl supplies no attribute `{}`, so it reads as 0", input.name))
            .at(vertex.place(input.line, input.name))
            .help("it supplies a_position, a_normal, a_texcoord, a_color and a_tangent, or locations 0, 1 and 2")
    };
    unknown.map(warn).collect()
}

/// glslViewer runs a shader again for each of these macros that it tests.
pub fn extra_passes(code: &Code, defines: &[(String, String)]) -> Vec<Diagnostic> {
    let is_pass = |word: &&str| {
        let numbered = word.trim_end_matches(|c: char| c.is_ascii_digit());
        ["BACKGROUND", "POSTPROCESSING"].contains(word)
            || numbered != *word
                && ["BUFFER_", "DOUBLE_BUFFER_", "SCENE_BUFFER_", "PYRAMID_", "FLOOD_"].contains(&numbered)
    };
    let file = &code.unit.files()[0];
    let tests = file.lines.iter().enumerate().filter_map(|(number, line)| match directive(&line.code)? {
        ("if" | "ifdef" | "elif", condition) => Some(words(condition).filter(is_pass).map(move |pass| (pass, number))),
        _ => None,
    });
    let mut said = ahash::AHashSet::new();
    let warn = |(pass, line): (&str, usize)| {
        Diagnostic::warning(format!("ndotl draws one pass, and does not run `{pass}`")).at(file.place(line).at(pass))
    };
    let is_defined = |pass: &str| code.defines_macro(pass) || defines.iter().any(|(name, _)| name == pass);
    tests.flatten().filter(|(pass, _)| !is_defined(pass) && said.insert(*pass)).map(warn).collect()
}

/// Drawing with a block that has no buffer is undefined, and can end the process.
pub fn refuse_uniform_blocks<'a>(codes: impl Iterator<Item = &'a Code<'a>>) -> Result<(), Vec<Diagnostic>> {
    for code in codes {
        let members = code.variables.iter().filter(|member| member.storage == Storage::Uniform && code.reads(member));
        if let Some((member, block)) = members.filter_map(|member| Some((member, member.block?))).next() {
            let error = Diagnostic::error(format!("ndotl supplies no buffer for the block `{block}`"));
            return Err(vec![
                error.at(code.place(member.line, member.name)).help("declare its members as plain uniforms"),
            ]);
        }
    }
    Ok(())
}
