//! `#extension` lines, which must stand before the host's code.

use crate::shader::source::unit::Unit;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::Referent;

const PACKING: &str = "GL_ARB_shading_language_packing";

/// Extensions of GLSL ES and of old GLSL that are part of the core language.
pub const CORE_EXTENSIONS: [&str; 5] = [
    "GL_OES_standard_derivatives",
    "GL_EXT_shader_texture_lod",
    "GL_EXT_frag_depth",
    "GL_EXT_draw_buffers",
    "GL_EXT_gpu_shader4",
];

/// `needs_packing` adds the extension with `packHalf2x16` and its kin, which GLSL ES has and GLSL 330 lacks.
pub fn hoist(module: &Module, needs_packing: bool) -> Unit {
    let mut unit = Unit::default();
    if needs_packing {
        unit.push_lines(&format!("#ifdef {PACKING}\n#extension {PACKING} : enable\n#endif"));
    }
    for extension in module.section.extensions.iter().filter(|own| !CORE_EXTENSIONS.contains(&own.name.as_str())) {
        // Out of its condition, it may name an extension that this driver lacks.
        let behavior =
            if extension.is_conditional && extension.behavior == "require" { "enable" } else { &extension.behavior };
        let file = unit.add_file(&module.stream.files[usize::from(extension.file)]);
        unit.push(&format!("#extension {} : {behavior}", extension.name), Some((file, extension.line)));
    }
    unit
}

/// Whether the code may call a built-in function that `packing.glsl` can stand in for.
pub fn needs_packing(module: &Module) -> bool {
    let is_packing = |text: &str| text.contains("pack") && (text.ends_with("2x16") || text.ends_with("4x8"));
    module.words().filter(|(_, text)| is_packing(text)).any(|(word, text)| {
        module.is_unread(word) && module.overloads(text).next().is_none()
            || module.calls().any(|(name, referent, _)| name == word && referent == Referent::BuiltIn)
    })
}
