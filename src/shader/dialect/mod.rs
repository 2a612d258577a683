//! The conventions that a shader may follow. Each has a module that turns its source into an [`Effect`].

mod brdf;
mod common;
mod glslviewer;
mod model;
mod multipass;
mod plain;
mod shadertoy;
mod unity;

use std::sync::Arc;

use super::effect::Effect;
use super::read::{Request, Source};
use super::source::file::File;
use super::source::files::Files;
use crate::diagnostic::Diagnostic;

/// `vertex` is the vertex shader that was named, or why it cannot be read. Only a plain shader needs one.
pub fn load(
    file: Arc<File>,
    vertex: Option<Result<Arc<File>, Diagnostic>>,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let extension = crate::files::extension(file.text.address.path());
    if extension == "brdf" {
        return brdf::effect(&file, request, files);
    } else if extension == "shader" {
        return unity::effect(&file, request, files);
    }
    let request = &glslviewer::with_scene_defines(&file, request);
    let source = Source::read(shadertoy::directives::as_glsl(&file), request, files)?;
    match ["main", "mainImage", "shade"].into_iter().find(|name| source.parsed.may_define(name)) {
        Some("mainImage") => shadertoy::effect(&file, source, request, files),
        Some("shade") => model::effect(source, files),
        None if shadertoy::is_macro(&source) => shadertoy::effect(&file, source, request, files),
        None if extension == "glsl" => model::effect(source, files),
        _ => glslviewer::effect(source, vertex, request, files),
    }
}
