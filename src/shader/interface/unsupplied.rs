//! Requests for what ndotl does not supply, which drivers accept in silence.

use super::attributes::Attribute;
use crate::diagnostic::Diagnostic;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::Storage;

pub fn unknown_attributes(vertex: &Module, known: &[(String, Attribute)]) -> Vec<Diagnostic> {
    let inputs = vertex.interface().filter(|input| matches!(input.storage, Storage::In | Storage::Attribute));
    let unknown =
        inputs.filter(|input| vertex.uses(input) && known.iter().all(|(name, _)| name != vertex.text(input.name)));
    let warn = |input: &Variable| {
        Diagnostic::warning(format!("ndotl supplies no attribute `{}`, so it reads as 0", vertex.text(input.name)))
            .at(vertex.stream.place(input.token))
            .help("it supplies a_position, a_normal, a_texcoord, a_color and a_tangent, or locations 0, 1 and 2")
    };
    unknown.map(warn).collect()
}

/// Drawing with a block that has no buffer is undefined, and can end the process.
pub fn refuse_uniform_blocks(module: &Module) -> Result<(), Diagnostic> {
    for member in module.uniforms().filter(|member| module.uses(member)) {
        if let VariableScope::Member(block) = member.scope {
            let name = module.semantics.types.structs[block.index()].name.map_or("", |name| module.text(name));
            let error = Diagnostic::error(format!("ndotl supplies no buffer for the block `{name}`"));
            return Err(error.at(module.stream.place(member.token)).help("declare its members as plain uniforms"));
        }
    }
    Ok(())
}
