//! A fragment shader with its own `main`, and perhaps a vertex shader, as courses and glslViewer have them.

use std::sync::Arc;

use super::common::{self, EntryPoint};
use crate::diagnostic::Diagnostic;
use crate::shader::effect::{Effect, Geometry, Stages};
use crate::shader::interface::attributes::{self, Attribute};
use crate::shader::interface::{unsupplied, varyings};
use crate::shader::read::{Request, Source, Typed};
use crate::shader::rewrite::{self, names};
use crate::shader::source::file::File;
use crate::shader::source::files::Files;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::tree::{ExpressionKind, Storage};
use crate::shader::user_code::UserCode;
use crate::shader::variant::Stage;

const MAIN: EntryPoint = EntryPoint { name: "main", types: &["void"], spelling: "void main()" };

type Vertex = Option<Result<Arc<File>, Diagnostic>>;

pub fn effect(
    source: Source,
    vertex: Vertex,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let (fragment, is_legacy) = check(source, "a fragment shader defines `{}`", files)?;
    if let Some(token) = fragment.module.first_token("gl_Position") {
        let error = Diagnostic::error("this is a vertex shader, but its name does not say so");
        let help = "end its name in .vert, and name a fragment shader after it";
        return Err(vec![error.at(fragment.module.stream.place(token)).help(help)]);
    }
    if let Some(flat) = without_mesh(&fragment, &vertex, request, files) {
        return Ok(flat);
    }
    let vertex = match vertex {
        Some(file) => {
            let source = Source::read(file.map_err(|error| vec![error])?, request, files)?;
            Some(check(source, "a vertex shader defines `{}`", files)?)
        }
        None => None,
    };

    let own_vertex = vertex.as_ref().map(|(typed, _)| &typed.module);
    let (inputs, attributes) =
        (varyings::inputs(&fragment.module), own_vertex.map(read_attributes).unwrap_or_default());
    let gaps = own_vertex.map(|vertex| varyings::gaps(vertex, &inputs)).unwrap_or_default();
    let unknown = own_vertex.map(|vertex| unsupplied::unknown_attributes(vertex, &attributes)).unwrap_or_default();
    let dims_with_distance = own_vertex.into_iter().chain([&fragment.module]).any(dims_with_distance);
    let (reads_tangents, reads_surface) = match own_vertex {
        Some(vertex) => (
            attributes.iter().any(|(_, kind)| matches!(kind, Attribute::Tangent | Attribute::Bitangent)),
            attributes.iter().any(|(_, kind)| *kind == Attribute::Normal) || has_transform(vertex),
        ),
        None => (inputs.iter().any(|input| input.name.starts_with("v_tangent")), reads_more_than_uvs(&fragment.module)),
    };

    let vertex = vertex.map(|(typed, is_own_legacy)| {
        let code = UserCode::new(typed, Stage::Vertex, &[], |module, edits| {
            names::use_stand_ins(module, edits);
            rewrite::varyings::zero_outputs(module, edits, &inputs)
        })?;
        // It must write the old outputs that the fragment stage reads, whether or not it names them.
        let before = (is_own_legacy || is_legacy).then_some("legacy.glsl");
        Ok::<_, Vec<Diagnostic>>(Box::new(common::hosted(code, before, Some("plain-main.vert"))))
    });
    let mut has_legacy_color = false;
    let code = UserCode::new(fragment, Stage::Fragment, &[], |module, edits| {
        names::use_stand_ins(module, edits);
        let epilogue;
        (epilogue, has_legacy_color) = rewrite::varyings::name_color(module, edits);
        epilogue
    })?;
    let before = is_legacy.then_some("legacy.glsl").into_iter().chain(has_legacy_color.then_some("legacy-color.glsl"));
    let stages =
        Stages::Own { vertex: vertex.transpose()?, fragment: common::hosted(code, before, Some("plain-main.frag")) };

    let mut effect = common::effect(stages, if reads_surface { Geometry::Mesh } else { Geometry::MeshIfNamed })?;
    effect.passes[0].has_own_alpha = true;
    effect.warnings.extend(unknown.into_iter().chain(gaps.warnings));
    let undeclared = gaps.undeclared;
    Ok(Effect {
        reads_tangents,
        dims_with_distance,
        samplers_take_input_images: true,
        undeclared,
        attributes,
        ..effect
    })
}

/// Also returns whether the text needs `legacy.glsl`.
fn check(source: Source, help: &str, files: &mut dyn Files) -> Result<(Typed, bool), Vec<Diagnostic>> {
    let is_legacy = names::needs_stand_ins(&source.parsed);
    Ok((MAIN.require(source, is_legacy.then_some("legacy.glsl").as_slice(), files, help)?, is_legacy))
}

/// Libraries for glslViewer read a mesh's varyings under that mesh's macros, and a shader that covers the picture
/// includes them without declaring those varyings. Such a shader is read again, without the macros.
fn without_mesh(fragment: &Typed, vertex: &Vertex, request: &Request, files: &mut dyn Files) -> Option<Effect> {
    let of_mesh: Vec<_> = attributes::mesh_defines(true, true).collect();
    let (mesh, defines): (Vec<_>, Vec<_>) =
        request.defines.iter().cloned().partition(|define| of_mesh.contains(define));
    let module = &fragment.module;
    let is_undeclared =
        |(_, varying): &(String, String)| module.uses_undeclared(varying) && module.global(varying).is_none();
    if !mesh.iter().any(is_undeclared) || !module.section.has_includes {
        return None;
    }
    let request = Request { defines, ..request.clone() };
    let source = Source::read(fragment.file.clone(), &request, files).ok()?;
    // One that reads the surface even then has only left a declaration out.
    effect(source, vertex.clone(), &request, files).ok().filter(|flat| flat.passes[0].geometry != Geometry::Mesh)
}

/// The inputs that a vertex stage reads and that a name or a location identifies.
fn read_attributes(vertex: &Module) -> Vec<(String, Attribute)> {
    let inputs =
        vertex.interface().filter(|own| matches!(own.storage, Storage::In | Storage::Attribute) && vertex.uses(own));
    let declared = inputs.filter_map(|input| {
        let name = vertex.text(input.name);
        let at_location = || attributes::attribute_at(input.location?, vertex.type_name(input));
        Some((name.to_owned(), attributes::attribute(name).or_else(at_location)?))
    });
    let built_in = attributes::ATTRIBUTES.iter().filter(|(name, _)| vertex.uses_undeclared(name));
    declared.chain(built_in.map(|(name, attribute)| ((*name).to_owned(), *attribute))).collect()
}

fn has_transform(vertex: &Module) -> bool {
    vertex.interface().any(|own| vertex.type_name(own) == "mat4" && vertex.uses(own))
        || vertex.words().any(|(_, name)| name == "ftransform" || name.starts_with("gl_") && name.ends_with("Matrix"))
}

fn reads_more_than_uvs(fragment: &Module) -> bool {
    let mut inputs = fragment.interface().filter(|own| matches!(own.storage, Storage::In | Storage::Varying));
    inputs.any(|input| fragment.type_name(input) != "vec2" && fragment.uses(input))
}

fn dims_with_distance(module: &Module) -> bool {
    let tells = |name: &str| ["atten", "quadratic", "falloff"].iter().any(|word| name.to_lowercase().contains(word));
    let (tree, macros) = (&module.tree, module.stream.macros(&module.section).map(|(name, _)| module.text(name)));
    let name = |id| {
        let expression = tree.expression(id);
        matches!(expression.kind, ExpressionKind::Name).then(|| module.stream.symbol(expression.start as usize))
    };
    // `dot(d, d)` and `(d * d)`
    let is_square = |id| match (tree.expression(tree.ungrouped(id)).kind, module.arguments(id)) {
        (ExpressionKind::Binary(Symbol::STAR, a, b), _) => name(a).is_some() && name(a) == name(b),
        (_, &[a, b]) => {
            module.stream.text(tree.expression(id).start as usize) == "dot" && name(a).is_some() && name(a) == name(b)
        }
        _ => false,
    };
    module.words().map(|(_, text)| text).chain(macros).any(tells)
        || tree
            .expressions
            .iter()
            .any(|own| matches!(own.kind, ExpressionKind::Binary(Symbol::SLASH, _, by) if is_square(by)))
}
