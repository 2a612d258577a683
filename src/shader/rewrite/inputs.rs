//! Turns inputs that the host could not feed into ones that it can: blocks, 1D samplers, attributes that no mesh has.

use super::declarations::{Change, change_globals};
use crate::shader::interface::bindings::{Bindings, Feed};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Referent, Variable};
use crate::shader::syntax::tree::{DeclarationSyntax, Storage, TypeForm};
use crate::shader::syntax::types::ValueType;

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

/// A `sampler1D` becomes a `sampler2D` that is read along its middle row.
pub fn widen_samplers(module: &Module, edits: &mut Edits) {
    let Some(kind) = module.stream.names.get("sampler1D").filter(|&kind| !module.is_unread(kind)) else { return };
    edits.rename(kind, "sampler2D");
    for (name, _, call) in module.calls().filter(|(_, referent, _)| *referent == Referent::BuiltIn) {
        let &[sampler, at, ..] = module.arguments(call) else { continue };
        if module.semantics.value(sampler).ty != ValueType::Opaque(kind) {
            continue;
        }
        let (whole, at) = (module.tree.expression(call).tokens(), module.tree.expression(at).tokens());
        let (before, after) = match module.text(name) {
            "textureSize" => {
                edits.insert_after(whole.end - 1, ".x");
                continue;
            }
            "texelFetch" => ("ivec2(", ", 0)"),
            _ => ("vec2(", ", 0.5)"),
        };
        edits.insert_before(at.start, before);
        edits.insert_after(at.end - 1, after);
    }
}

/// Drivers differ on whether `layout(binding = 0)` is allowed before version 420. The host picks the units anyway.
pub fn drop_sampler_layouts(module: &Module, edits: &mut Edits) {
    let has_layout = |own: &Variable| {
        module.declaration(own).0.qualifiers.tokens.clone().any(|token| module.stream.symbol(token) == Symbol::LAYOUT)
    };
    for sampler in module.uniforms().filter(|own| module.type_name(own).starts_with("sampler") && has_layout(own)) {
        edits.replace(module.declaration(sampler).0.qualifiers.tokens.clone(), "uniform");
    }
}

/// OpenGL ignores `gl_ClipDistance` until the host enables it.
pub fn ignore_clip_distances(module: &Module, edits: &mut Edits) {
    let uses = module.semantics.undeclared.iter().filter(|&&token| module.stream.text(token) == "gl_ClipDistance");
    uses.for_each(|&token| edits.respell(token, "ndotl_unclipped"));
}

/// Old GLSL's lookups in a shadow map give a vector, and today's a number.
pub fn modernize_shadow_lookups(module: &Module, edits: &mut Edits) {
    for (name, _, call) in module.calls().filter(|(_, referent, _)| !matches!(referent, Referent::Function(_))) {
        if let Some(suffix @ ("" | "Proj")) = module.text(name).strip_prefix("shadow2D") {
            let tokens = module.tree.expression(call).tokens();
            edits.respell(tokens.start, format!("vec4(texture{suffix}"));
            edits.insert_after(tokens.end - 1, ")");
        }
    }
}
