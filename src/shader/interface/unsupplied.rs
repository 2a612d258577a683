//! Requests for what ndotl does not supply, which drivers accept in silence.

use super::bindings::{Authority, Bindings, Feed, InputBinding};
use crate::diagnostic::Diagnostic;
use crate::shader::rewrite::inputs::is_storage_block;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::Storage;

pub fn unknown_attributes(vertex: &Module, bindings: &Bindings) -> Vec<Diagnostic> {
    let inputs = vertex.interface().filter(|input| matches!(input.storage, Storage::In | Storage::Attribute));
    let is_unfed = |own: &InputBinding| own.feed == Feed::Parameter && own.authority == Authority::Guessed;
    let warn = |input: &Variable| {
        let name = vertex.text(input.name);
        Diagnostic::warning(format!(
            "ndotl supplies no attribute `{name}`, so it is a parameter, the same at every vertex"
        ))
        .at(vertex.stream.place(input.token))
        .help(format!(
            "--set bind.{name}=normal feeds it one; there are position, normal, uv, uv2, color, tangent and bitangent"
        ))
    };
    inputs
        .filter(|input| bindings.find(vertex.text(input.name)).is_some_and(|(own, _)| is_unfed(own)))
        .map(warn)
        .collect()
}

pub fn subroutines(module: &Module) -> Option<Diagnostic> {
    let token = module.first_token("subroutine").filter(|&token| module.is_unread(module.stream.symbol(token)))?;
    let warning =
        Diagnostic::warning("ndotl cannot choose a subroutine of this form, so the driver runs any one of them");
    Some(warning.at(module.stream.place(token)).help("call the function that you want by its name"))
}

/// Drawing with a block that has no buffer is undefined, and can end the process.
pub fn refuse_storage_blocks(module: &Module) -> Result<(), Diagnostic> {
    for member in module.uniforms().filter(|member| module.uses(member)) {
        let VariableScope::Member(block) = member.scope else { continue };
        let block = &module.semantics.types.structs[block.index()];
        if is_storage_block(module, module.tree.declaration(block.declaration)) {
            let name = block.name.map_or("", |name| module.text(name));
            let error = Diagnostic::error(format!("ndotl supplies no buffer for the block `{name}`"));
            return Err(error
                .at(module.stream.place(member.token))
                .help("make it a uniform block, with a length for each array"));
        }
    }
    Ok(())
}
