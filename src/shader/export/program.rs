//! Puts the stage files and the model together, each with the names that the other leaves it.

use ahash::AHashSet;

use super::host::Host;
use super::options::{Glsl, Options};
use super::uniforms::{self, Uniform, Value};
use super::{bake, text};
use crate::diagnostic::Diagnostic;
use crate::shader::assemble::Program;
use crate::shader::diagnose::log;
use crate::shader::effect::Effect;
use crate::shader::interface::builtin;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::read::HostText;
use crate::shader::rewrite::{conversions, extensions, names, prototypes, watch};
use crate::shader::source::files::Files;
use crate::shader::source::unit::Unit;
use crate::shader::stages;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::print;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::user_code::UserCode;
use crate::shader::variant::{Purpose, Stage, Variant};

/// Put before a name of the model's that the exported shader needs for something else.
const OWN: &str = "own_";

pub struct Export {
    /// Without comments, for a driver to check.
    pub program: Program,
    /// The vertex shader's text, then the fragment shader's.
    pub texts: Vec<String>,
    /// Those that a module for three.js sets.
    pub(super) uniforms: Vec<Uniform>,
}

impl Export {
    /// Those that each material sets for itself.
    pub fn material_uniforms(&self) -> impl Iterator<Item = MaterialUniform> {
        self.uniforms.iter().filter_map(|own| if let Value::Material(own, _) = own.value { Some(own) } else { None })
    }

    /// Whether a driver's log faults the `#version` line. Not every desktop driver compiles GLSL ES.
    pub fn is_version_refused(log: &str) -> bool {
        log::parse(log, true).iter().any(|entry| entry.line == Some(1))
    }
}

impl Effect {
    pub fn export(&self, options: &Options, files: &mut dyn Files) -> Result<Export, Vec<Diagnostic>> {
        let (mut program, mut texts, mut uniforms) = (Program::default(), Vec::new(), Vec::new());
        for plan in stages::plan(&self.passes[0], Variant { purpose: Purpose::Picture, ..options.variant }) {
            let before = Host::read(&plan.before, self.reads_tangents, options, files)?;
            let after = Host::read(plan.after.as_slice(), self.reads_tangents, options, files)?;
            let prefix = options.is_for_three.then(|| three_prefix(plan.stage, files)).transpose()?;
            let reserved = AHashSet::from_iter(prefix.iter().flat_map(global_names));
            let mut taken = reserved.clone();
            taken.extend(plan.code.iter().flat_map(|code| global_names(&code.module)));
            let mut unit = Unit::default();
            unit.push(&format!("#version {}", options.glsl.name()), None);
            if let Some(code) = plan.code {
                unit.append(&extensions::hoist(&code.module, code.needs_packing && options.glsl != Glsl::Es300));
            }
            prefix.iter().for_each(|own| unit.append(&print::as_written(&own.stream, &own.section, &Edits::default())));
            let first = unit.line_count();
            unit.append(&before.print(&taken, options, &mut uniforms)?);
            let start = unit.line_count();
            if let Some(code) = plan.code {
                unit.append(&model(code, [&before, &after], &reserved, options, &mut uniforms)?);
            }
            program.user_lines.push(start..unit.line_count());
            unit.append(&after.print(&taken, options, &mut uniforms)?);
            texts.push(match options.is_for_three {
                true => text::readable(&unit, first, options).join("\n") + "\n",
                false => text::sealed(text::readable(&unit, 0, options), options),
            });
            program.stages.push((plan.stage, unit));
        }
        let mut names = AHashSet::new();
        uniforms.retain(|uniform| names.insert(uniform.name.clone()));
        Ok(Export { program, texts, uniforms })
    }
}

fn three_prefix(stage: Stage, files: &mut dyn Files) -> Result<Module, Vec<Diagnostic>> {
    let defines = Vec::from_iter((stage == Stage::Vertex).then(|| ("NDOTL_VERTEX".to_owned(), "1".to_owned())));
    HostText::read(&["three/prefix.glsl"], 330, &defines, &[], files)?.check()
}

/// Renames a global of the model's, and leaves members of that name alone, such as `light.color`.
fn rename_global(module: &Module, edits: &mut Edits, name: &str) {
    let (stream, new) = (&module.stream, format!("{OWN}{name}"));
    if module.defines_macro(name) {
        return names::rename(module, edits, name, new);
    }
    let members = module.semantics.types.structs.iter().flat_map(|own| &own.members);
    let members = AHashSet::from_iter(members.map(|&member| module.semantics.variable(member).token));
    let is_member = |token: usize| members.contains(&token) || stream.text(token.saturating_sub(1)) == ".";
    let tokens = module.section.tokens.clone().filter(|&token| stream.text(token) == name && !is_member(token));
    tokens.for_each(|token| edits.respell(token, new.clone()));
}

/// With the macros' names.
fn global_names(module: &Module) -> impl Iterator<Item = &str> {
    let variables =
        module.variables().filter(|variable| variable.scope == VariableScope::Global).map(|variable| variable.name);
    let structs = module.semantics.types.structs.iter().filter_map(|own| own.name);
    let macros = module.stream.macros(&module.section).map(|(name, _)| name);
    variables
        .chain(module.functions().map(|function| function.name))
        .chain(structs)
        .chain(macros)
        .map(|name| module.text(name))
}

/// The model's text, made to fit between the stage files and behind the engine's `reserved` names.
fn model(
    code: &UserCode,
    [before, after]: [&Host; 2],
    reserved: &AHashSet<&str>,
    options: &Options,
    uniforms: &mut Vec<Uniform>,
) -> Result<Unit, Vec<Diagnostic>> {
    let (module, mut edits) = (&code.module, Edits::default());
    names::modernize(module, &mut edits, code.version, OWN);
    // The attributes that have three.js's names are also those of `Surface`'s members.
    let is_engines = |name: &&str| options.is_for_three && ["tangent", "uv1"].contains(name);
    let (engine_inputs, interface): (AHashSet<_>, AHashSet<_>) = before.interface().partition(is_engines);
    let fed =
        |uniform: &Variable, is_plain| builtin::find(module.text(uniform.name), module.type_name(uniform), is_plain);
    // Both may ask for `u_camera`, which can be declared only once.
    let is_shared = |uniform: &Variable| interface.contains(module.text(uniform.name)) && fed(uniform, false).is_some();
    let shared: AHashSet<_> = module.uniforms().filter(|own| is_shared(own)).map(|own| module.text(own.name)).collect();
    let clashing = global_names(module).filter(|name| {
        interface.contains(name) && !shared.contains(name) || after.module.mentions(name) && module.defines_macro(name)
    });
    // A pair is a plain shader, to which ndotl would feed `lightColor` and its kin.
    let fed_if_plain = module
        .uniforms()
        .filter(|own| !options.is_for_three && fed(own, true) != fed(own, false))
        .map(|own| module.text(own.name));
    for name in clashing.chain(fed_if_plain).chain(code.hosts_words.iter().copied()) {
        names::rename(module, &mut edits, name, format!("{OWN}{name}"));
    }
    AHashSet::from_iter(global_names(module).filter(|name| reserved.contains(name) || engine_inputs.contains(name)))
        .iter()
        .for_each(|own| rename_global(module, &mut edits, own));

    if options.glsl == Glsl::Es300 {
        conversions::make_explicit(module, &mut edits);
    }
    watch::remove(module, &mut edits);
    prototypes::match_hosts(module, &mut edits);
    module.stream.unused_macros(&module.section, |file| file.is_generated()).for_each(|name| edits.inline_macro(name));
    let name = |uniform: &Variable| (!is_shared(uniform)).then(|| module.text(uniform.name).to_owned());
    match options.is_for_three {
        true => uniforms.extend(uniforms::take_out(module, &mut edits, &|own| !is_shared(own), options)),
        false => bake::bake(module, &mut edits, &name, &options.parameters, options)?,
    }
    Ok(print::as_written(&module.stream, &module.section, &edits))
}
