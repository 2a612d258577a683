//! Makes plain uniforms of what the host could not feed otherwise: uniform blocks, and attributes that no mesh has.

use super::declarations::{Change, change_globals};
use crate::shader::interface::bindings::{Bindings, Feed};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::Variable;
use crate::shader::syntax::tree::{DeclarationSyntax, Storage, TypeForm};

/// Whether a block is a `buffer`, which a shader may write and which may have any length.
pub fn is_storage_block(module: &Module, block: &DeclarationSyntax) -> bool {
    block.qualifiers.tokens.clone().any(|token| module.stream.symbol(token) == Symbol::BUFFER)
}

/// A block with an instance's name becomes a uniform struct, and one without becomes its members.
pub fn dissolve_blocks(module: &Module, edits: &mut Edits) {
    for block in module.tree.declarations.iter().filter(|own| own.qualifiers.storage == Storage::Uniform) {
        let TypeForm::Block(members) = &block.specifier.form else { continue };
        let members = Vec::from_iter(members.iter().map(|&member| module.tree.declaration(member)));
        let Some((first, last)) = members.first().zip(members.last()).filter(|_| !is_storage_block(module, block))
        else {
            continue;
        };
        members.iter().for_each(|member| edits.remove(member.qualifiers.tokens.clone()));
        if block.declarators.is_empty() {
            edits.remove(block.tokens.start..first.tokens.start);
            members.iter().for_each(|member| edits.insert_before(member.specifier.tokens.start, "uniform "));
            edits.remove(last.tokens.end..block.tokens.end);
        } else {
            // A block's name may be a variable's too, and a struct's may not.
            let name = block.specifier.name.map_or("", |token| module.stream.text(token));
            edits.replace(block.tokens.start..first.tokens.start, format!("uniform struct ndotl_block_{name} {{"));
        }
    }
}

/// An instance's matrix or a bone's weight is then the same for every vertex.
pub fn make_uniform_attributes(module: &Module, edits: &mut Edits, bindings: &Bindings) {
    let is_unfed = |own: &Variable| {
        matches!(own.storage, Storage::In | Storage::Attribute)
            && bindings.find(module.text(own.name)).is_some_and(|(own, _)| !matches!(own.feed, Feed::Attribute(_)))
    };
    change_globals(module, edits, |own| if is_unfed(own) { Change::Requalify("uniform") } else { Change::Keep });
}
