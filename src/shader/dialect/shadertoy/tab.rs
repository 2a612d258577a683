//! One of Shadertoy's tabs: a `mainImage` function that covers the picture.

use super::directives;
use crate::diagnostic::Diagnostic;
use crate::shader::dialect::common::{self, EntryPoint, MAIN};
use crate::shader::effect::Effect;
use crate::shader::pass::{Geometry, Stages};
use crate::shader::read::{Request, Source};
use crate::shader::rewrite::declarations::{Change, change_globals};
use crate::shader::rewrite::{names, varyings, zero};
use crate::shader::source::file::File;
use crate::shader::source::files::Files;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::Variable;
use crate::shader::syntax::tree::Storage;
use crate::shader::user_code::UserCode;
use crate::shader::variant::Stage;

const MAIN_IMAGE: EntryPoint = EntryPoint {
    name: "mainImage",
    types: &["void", "out vec4", "vec2"],
    spelling: "void mainImage(out vec4 fragColor, in vec2 fragCoord)",
};

/// Whether `mainImage` is a macro, as it is in shaders that are written to be short.
pub fn is_macro(source: &Source) -> bool {
    source.parsed.stream.macro_origin(&source.parsed.section, MAIN_IMAGE.name).is_some()
}

/// Whether a shader with a `main` is for VS Code's extension, which declares Shadertoy's uniforms for those too.
pub fn has_own_main(file: &File, Source { parsed, .. }: &Source) -> bool {
    let mentions = |word| parsed.stream.names.get(word).is_some_and(|word| parsed.mentions(word));
    directives::has_any(file) || !mentions("uniform") && (mentions("iResolution") || mentions("iTime"))
}

pub fn effect(mut source: Source, request: &Request, files: &mut dyn Files) -> Result<Effect, Vec<Diagnostic>> {
    let has_main = source.parsed.may_define(MAIN.name);
    if !has_main && !source.parsed.may_define(MAIN_IMAGE.name) {
        source = source.call_macro(MAIN_IMAGE.name, "shadertoy-macro.glsl", request, files)?;
    }
    let mut before = [names::stand_in_files(&source.parsed), vec!["shadertoy.glsl"]].concat();
    let (entry, after) = if has_main { (MAIN, "plain-main.frag") } else { (MAIN_IMAGE, "shadertoy-main.frag") };
    let typed = entry.require(source, &before, files, "a Shadertoy shader defines `{}`")?;
    let code = UserCode::new(typed, Stage::Fragment, &[], |module, edits| {
        names::use_stand_ins(module, edits);
        zero::start_variables(module, edits);
        remove_hosts_uniforms(module, edits);
        keep_first_color(module, edits);
        let (epilogue, has_legacy_color) =
            if has_main { varyings::name_color(module, edits) } else { Default::default() };
        before.extend(has_legacy_color.then_some("legacy-color.glsl"));
        epilogue
    })?;
    common::effect(
        Stages::Own { vertex: None, geometry: None, fragment: common::hosted(code, before, Some(after)) },
        Geometry::Fullscreen,
    )
}

/// Shaders that were saved for other players declare `iTime` and its kin themselves.
fn remove_hosts_uniforms(module: &Module, edits: &mut Edits) {
    let hosts = || module.semantics.variables.iter().take_while(|variable| !module.is_own(variable.token));
    let is_repeated = |own: &Variable| own.storage != Storage::None && hosts().any(|host| host.name == own.name);
    change_globals(module, edits, |own| if is_repeated(own) { Change::Remove } else { Change::Keep });
}

/// The host hands `mainImage` a colour of 0, which an `out` parameter would not receive.
fn keep_first_color(module: &Module, edits: &mut Edits) {
    let colors =
        module.overloads(MAIN_IMAGE.name).flat_map(|own| &own.heads).filter_map(|head| head.parameters.first());
    let qualifiers =
        colors.map(|&color| &module.tree.declaration(color).qualifiers).filter(|own| own.storage == Storage::Out);
    let keywords =
        qualifiers.flat_map(|own| own.tokens.clone()).filter(|&token| module.stream.symbol(token) == Symbol::OUT);
    keywords.for_each(|token| edits.respell(token, "inout"));
}
