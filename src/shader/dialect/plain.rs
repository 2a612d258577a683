//! A fragment shader with its own `main`, and the stages before it, as courses, three.js and glslViewer have them.

use super::common::{self, MAIN};
use super::stage_split::StageText;
use crate::diagnostic::Diagnostic;
use crate::shader::effect::Effect;
use crate::shader::interface::attributes::{self, Attribute};
use crate::shader::interface::bindings::{Bindings, Feed};
use crate::shader::interface::{builtin, feed_names, infer, unsupplied, varyings};
use crate::shader::pass::{Geometry, Stages};
use crate::shader::read::{Request, Source, Typed};
use crate::shader::rewrite::{self, inputs, names};
use crate::shader::source::files::Files;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::Storage;
use crate::shader::user_code::UserCode;
use crate::shader::variant::Stage;

/// The stages before the fragment stage that were named, or why they cannot be read.
#[derive(Clone, Default)]
pub struct EarlierStages {
    pub vertex: Option<Result<StageText, Diagnostic>>,
    pub geometry: Option<Result<StageText, Diagnostic>>,
}

/// A stage's text with its types, and the stage files that declare what it leaves undeclared.
struct Checked {
    typed: Typed,
    before: Vec<&'static str>,
}

fn read(text: &StageText, request: &Request, files: &mut dyn Files) -> Result<Source, Vec<Diagnostic>> {
    Source::read(text.file.clone(), &text.request(request), files)
}

/// `request` holds any macro that picks the fragment stage out of its file.
pub fn effect(
    source: Source,
    earlier: EarlierStages,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let mut fragment = check(source, false, "a fragment shader defines `{}`", files)?;
    if let Some(token) = fragment.typed.module.first_token("gl_Position") {
        let (stage, extension) =
            if fragment.typed.module.mentions("EmitVertex") { ("geometry", "geom") } else { ("vertex", "vert") };
        let error = Diagnostic::error(format!("this is a {stage} shader, but its name does not say so"));
        let help = format!("end its name in .{extension}, and name a fragment shader after it");
        return Err(vec![error.at(fragment.typed.module.stream.place(token)).help(help)]);
    }
    if let Some(flat) = without_mesh(&fragment.typed, &earlier, request, files) {
        return Ok(flat);
    }
    let vertex =
        earlier.vertex.map(|text| check_vertex(&text.map_err(|error| vec![error])?, request, files)).transpose()?;
    if vertex.as_ref().is_some_and(|own| own.before.contains(&names::THREE_JS))
        && names::uses_three_js(&fragment.typed.module)
    {
        fragment =
            check(Source::read(fragment.typed.file, request, files)?, true, "a fragment shader defines `{}`", files)?;
    }

    let geometry = earlier
        .geometry
        .map(|text| check_geometry(&text.map_err(|error| vec![error])?, vertex.is_some(), request, files))
        .transpose()?;

    let (own_vertex, module) = (vertex.as_ref().map(|own| &own.typed.module), &fragment.typed.module);
    let own_geometry = geometry.as_ref().map(|own| &own.typed.module);
    let bindings = bindings(&Vec::from_iter(own_vertex.into_iter().chain(own_geometry).chain([module])), request)?;
    let inputs = varyings::inputs(module);
    let after_vertex = varyings::inputs(own_geometry.unwrap_or(module));
    let gaps = own_geometry.or(own_vertex).map(|before| varyings::gaps(before, &inputs)).unwrap_or_default();
    let unknown = own_vertex.map(|vertex| unsupplied::unknown_attributes(vertex, &bindings)).unwrap_or_default();
    let subroutines = own_vertex.into_iter().chain([module]).find_map(unsupplied::subroutines);
    let reads = |attribute| bindings.iter().any(|own| own.feed == Feed::Attribute(attribute));
    let (reads_tangents, reads_surface) = match own_vertex {
        Some(vertex) => (
            reads(Attribute::Tangent) || reads(Attribute::Bitangent),
            reads(Attribute::Normal) || has_transform(vertex) || own_geometry.is_some(),
        ),
        None => (inputs.iter().any(|input| input.name.starts_with("v_tangent")), reads_more_than_uvs(module)),
    };

    let is_legacy = fragment.before.contains(&names::LEGACY);
    let vertex = vertex.map(|Checked { typed, mut before }| {
        let code = UserCode::new(typed, Stage::Vertex, &[], |module, edits| {
            modernize(module, edits, &bindings);
            inputs::make_uniform_attributes(module, edits, &bindings);
            inputs::ignore_clip_distances(module, edits);
            rewrite::varyings::zero_outputs(module, edits, &after_vertex)
        })?;
        // It must write the old outputs that the fragment stage reads, whether or not it names them.
        if is_legacy && !before.contains(&names::LEGACY) {
            before.push(names::LEGACY);
        }
        Ok::<_, Vec<Diagnostic>>(Box::new(common::hosted(code, before, Some("plain-main.vert"))))
    });
    let geometry = geometry.map(|Checked { typed, before }| {
        let code = UserCode::new(typed, Stage::Geometry, &[], |module, edits| {
            modernize(module, edits, &bindings);
            names::rename(module, edits, "EmitVertex", "ndotl_emit");
            String::new()
        })?;
        Ok::<_, Vec<Diagnostic>>(Box::new(common::hosted(code, before, Some("plain-main.geom"))))
    });
    let mut has_legacy_color = false;
    let code = UserCode::new(fragment.typed, Stage::Fragment, &[], |module, edits| {
        modernize(module, edits, &bindings);
        let epilogue;
        (epilogue, has_legacy_color) = rewrite::varyings::name_color(module, edits);
        epilogue
    })?;
    let before = fragment.before.into_iter().chain(has_legacy_color.then_some("legacy-color.glsl"));
    let stages = Stages::Own {
        vertex: vertex.transpose()?,
        geometry: geometry.transpose()?,
        fragment: common::hosted(code, before, Some("plain-main.frag")),
    };

    let mut effect = common::effect(stages, if reads_surface { Geometry::Mesh } else { Geometry::MeshIfNamed })?;
    effect.passes[0].has_own_alpha = true;
    effect.warnings.extend(unknown.into_iter().chain(gaps.warnings).chain(subroutines));
    let undeclared = gaps.undeclared;
    Ok(Effect { reads_tangents, samplers_take_input_images: true, undeclared, bindings, ..effect })
}

/// The edits that every stage gets.
fn modernize(module: &Module, edits: &mut Edits, bindings: &Bindings) {
    // Its author's driver started variables at 0.
    if bindings.reads_unset {
        rewrite::zero::start_variables(module, edits);
    }
    names::use_stand_ins(module, edits);
    inputs::widen_samplers(module, edits);
    inputs::drop_sampler_layouts(module, edits);
    inputs::modernize_shadow_lookups(module, edits);
}

fn check(source: Source, is_three_js: bool, help: &str, files: &mut dyn Files) -> Result<Checked, Vec<Diagnostic>> {
    let before =
        Vec::from_iter(names::stand_in_files(&source.parsed).into_iter().chain(is_three_js.then_some(names::THREE_JS)));
    Ok(Checked { typed: MAIN.require(source, &before, files, help)?, before })
}

/// One of three.js's is read again, with what three.js declares.
fn check_vertex(text: &StageText, request: &Request, files: &mut dyn Files) -> Result<Checked, Vec<Diagnostic>> {
    let help = "a vertex shader defines `{}`";
    let plain = check(read(text, request, files)?, false, help, files)?;
    match ["position", "projectionMatrix"].iter().any(|name| names::is_undeclared(&plain.typed.module, name)) {
        true => check(read(text, request, files)?, true, help, files),
        false => Ok(plain),
    }
}

fn check_geometry(
    text: &StageText,
    has_vertex: bool,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Checked, Vec<Diagnostic>> {
    let checked = check(read(text, request, files)?, false, "a geometry shader defines `{}`", files)?;
    let (name, module) = (&text.file.text.name, &checked.typed.module);
    let other_input = ["points", "lines", "lines_adjacency", "triangles_adjacency"]
        .into_iter()
        .find_map(|word| module.first_token(word));
    let error = match other_input.filter(|_| !module.mentions("triangles")) {
        Some(token) => {
            Diagnostic::error(format!("{name} takes {}, and a mesh is drawn as triangles", module.stream.text(token)))
                .at(module.stream.place(token))
                .help("write `layout(triangles) in;`, and loop over the three corners")
        }
        None if !has_vertex => {
            Diagnostic::error(format!("{name} is a geometry shader: name a vertex shader before it"))
        }
        None => return Ok(checked),
    };
    Err(vec![error])
}

/// A shader that covers the picture, and whose uniforms all have listed names or values, leaves nothing to infer.
fn bindings(stages: &[&Module], request: &Request) -> Result<Bindings, Vec<Diagnostic>> {
    let mut bound = feed_names::bound(&request.bindings).map_err(|error| vec![error])?;
    bound.is_inferred = true;
    let is_settled = |module: &Module| {
        let is_known = |own: &Variable| {
            builtin::fed_type(module.text(own.name)).is_some() || module.declaration(own).1.initializer.is_some()
        };
        !reads_more_than_uvs(module)
            && !module.mentions("gl_LightSource")
            && module.uniforms().filter(|own| module.uses(own)).all(is_known)
    };
    Ok(if matches!(stages, [only] if is_settled(only)) { bound } else { infer::infer(stages, bound) })
}

/// Libraries for glslViewer read a mesh's varyings under that mesh's macros, and a shader that covers the picture
/// includes them without declaring those varyings. Such a shader is read again, without the macros.
fn without_mesh(fragment: &Typed, earlier: &EarlierStages, request: &Request, files: &mut dyn Files) -> Option<Effect> {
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
    effect(source, earlier.clone(), &request, files).ok().filter(|flat| flat.passes[0].geometry != Geometry::Mesh)
}

fn has_transform(vertex: &Module) -> bool {
    let is_matrix = |own: &Variable| vertex.type_name(own).starts_with("mat4") && vertex.uses(own);
    vertex.variables().any(|own| own.scope != VariableScope::Local && is_matrix(own))
        || vertex
            .words()
            .any(|(_, name)| name == "ftransform" || name.ends_with("Matrix") && vertex.uses_undeclared(name))
}

fn reads_more_than_uvs(fragment: &Module) -> bool {
    let mut inputs = fragment.interface().filter(|own| matches!(own.storage, Storage::In | Storage::Varying));
    inputs.any(|input| fragment.type_name(input) != "vec2" && fragment.uses(input))
}
