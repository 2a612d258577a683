//! The conventions that a shader may follow. Each has a module that turns its source into an [`Effect`].

mod brdf;
mod common;
mod defaults;
mod glslviewer;
mod material_macros;
mod model;
mod multipass;
mod plain;
mod shadertoy;
mod stage_split;
mod subroutines;
mod unity;

use std::sync::Arc;

pub use self::defaults::{Members, NewValue, default_splices};
use self::plain::EarlierStages;
use self::stage_split::StageText;
use super::effect::Effect;
use super::interface::feed_names;
use super::read::{Request, Source};
use super::source::file::File;
use super::source::files::Files;
use crate::diagnostic::Diagnostic;

/// The vertex and the geometry shader that were named, or why they cannot be read. Only a plain shader needs them.
pub type EarlierFiles = [Option<Result<Arc<File>, Diagnostic>>; 2];

pub fn load(
    file: Arc<File>,
    earlier: EarlierFiles,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let [vertex, geometry] =
        earlier.map(|file| file.map(|own| own.map(|own| StageText::whole(subroutines::lower(own)))));
    let earlier = EarlierStages { vertex, geometry };
    let mut effect = load_dialect(file, earlier, request, files)?;
    if !effect.bindings.is_inferred {
        effect.bindings = feed_names::bound(&request.bindings).map_err(|error| vec![error])?;
    }
    Ok(effect)
}

fn load_dialect(
    file: Arc<File>,
    mut earlier: EarlierStages,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let extension = crate::files::extension(file.text.address.path());
    if extension == "brdf" {
        return brdf::effect(&file, request, files);
    } else if extension == "shader" {
        return unity::effect(&file, request, files);
    }
    let file = subroutines::lower(file);
    let mut main = StageText::whole(shadertoy::directives::as_glsl(&file));
    if let Some((vertex, geometry, fragment)) =
        stage_split::split(&file, |name| request.defines.iter().any(|own| own.0 == name))
    {
        (earlier, main) =
            (EarlierStages { vertex: Some(Ok(vertex)), geometry: geometry.map(Ok).or(earlier.geometry) }, fragment);
    }
    let request = &material_macros::with_material_defines(&file, &glslviewer::with_scene_defines(&file, request));
    let request = &main.request(request);
    let source = Source::read(main.file, request, files)?;
    match ["main", "mainImage", "shade"].into_iter().find(|name| source.parsed.may_define(name)) {
        Some("mainImage") => shadertoy::effect(&file, source, request, files),
        Some("main") if shadertoy::has_own_main(&file, &source) => shadertoy::effect(&file, source, request, files),
        Some("shade") => model::effect(source, files),
        None if shadertoy::is_macro(&source) => shadertoy::effect(&file, source, request, files),
        None if extension == "glsl" => model::effect(source, files),
        _ => glslviewer::effect(source, earlier, request, files),
    }
}
