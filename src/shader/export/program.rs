//! Puts the stage files and the model together, each with the names that the other leaves it.

use ahash::AHashSet;

use super::host::Host;
use super::options::{Glsl, Options};
use super::{bake, text};
use crate::diagnostic::Diagnostic;
use crate::shader::assemble::Program;
use crate::shader::diagnose::log;
use crate::shader::effect::Effect;
use crate::shader::interface::builtin;
use crate::shader::rewrite::{conversions, extensions, names, prototypes, watch};
use crate::shader::source::files::Files;
use crate::shader::source::unit::Unit;
use crate::shader::stages;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::print;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::user_code::UserCode;
use crate::shader::variant::{Purpose, Variant};

/// Put before a name of the model's that the exported shader needs for something else.
const OWN: &str = "own_";

pub struct Export {
    /// Without comments, for a driver to check.
    pub program: Program,
    /// The vertex shader's file, then the fragment shader's.
    pub texts: Vec<String>,
}

impl Export {
    /// Whether a driver's log faults the `#version` line. Not every desktop driver compiles GLSL ES.
    pub fn is_version_refused(log: &str) -> bool {
        log::parse(log, true).iter().any(|entry| entry.line == Some(1))
    }
}

impl Effect {
    pub fn export(&self, options: &Options, files: &mut dyn Files) -> Result<Export, Vec<Diagnostic>> {
        let (mut program, mut texts) = (Program::default(), Vec::new());
        for plan in stages::plan(&self.passes[0], Variant { purpose: Purpose::Picture, ..options.variant }) {
            let before = Host::read(&plan.before, self.reads_tangents, options, files)?;
            let after = Host::read(plan.after.as_slice(), self.reads_tangents, options, files)?;
            let taken = plan.code.map(|code| global_names(&code.module).collect()).unwrap_or_default();
            let mut unit = Unit::default();
            unit.push(&format!("#version {}", options.glsl.name()), None);
            if let Some(code) = plan.code {
                unit.append(&extensions::hoist(&code.module, code.needs_packing && options.glsl != Glsl::Es300));
            }
            unit.append(&before.print(&taken, options)?);
            let start = unit.line_count();
            if let Some(code) = plan.code {
                unit.append(&model(code, &before, &after, options)?);
            }
            program.user_lines.push(start..unit.line_count());
            unit.append(&after.print(&taken, options)?);
            texts.push(text::readable(&unit, options));
            program.stages.push((plan.stage, unit));
        }
        Ok(Export { program, texts })
    }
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

/// The model's text, made to fit between the stage files.
fn model(code: &UserCode, before: &Host, after: &Host, options: &Options) -> Result<Unit, Vec<Diagnostic>> {
    let (module, mut edits) = (&code.module, Edits::default());
    names::modernize(module, &mut edits, code.version, OWN);
    let interface: AHashSet<_> = before.interface().collect();
    let fed =
        |uniform: &Variable, is_plain| builtin::find(module.text(uniform.name), module.type_name(uniform), is_plain);
    // Both may ask for `u_camera`, which can be declared only once.
    let is_shared = |uniform: &Variable| interface.contains(module.text(uniform.name)) && fed(uniform, false).is_some();
    let shared: AHashSet<_> = module.uniforms().filter(|own| is_shared(own)).map(|own| module.text(own.name)).collect();
    let clashing = global_names(module).filter(|name| {
        interface.contains(name) && !shared.contains(name) || after.module.mentions(name) && module.defines_macro(name)
    });
    // The export is a plain shader, to which ndotl would feed `lightColor` and its kin.
    let fed_if_plain =
        module.uniforms().filter(|own| fed(own, true) != fed(own, false)).map(|own| module.text(own.name));
    for name in clashing.chain(fed_if_plain).chain(code.hosts_words.iter().copied()) {
        names::rename(module, &mut edits, name, format!("{OWN}{name}"));
    }

    if options.glsl == Glsl::Es300 {
        conversions::make_explicit(module, &mut edits);
    }
    watch::remove(module, &mut edits);
    prototypes::match_hosts(module, &mut edits);
    module.stream.unused_macros(&module.section, |file| file.is_generated()).for_each(|name| edits.inline_macro(name));
    let name = |uniform: &Variable| (!is_shared(uniform)).then(|| module.text(uniform.name).to_owned());
    bake::bake(module, &mut edits, &name, &options.parameters, options)?;
    Ok(print::as_written(&module.stream, &module.section, &edits))
}
