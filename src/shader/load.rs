//! From a user's files to an [`Effect`].

use std::path::PathBuf;
use std::sync::Arc;

use super::code::Code;
use super::condition::Macros;
use super::dialect::{self, Dialect};
use super::effect::{Effect, Geometry, Hosted, Pass, Stages, UserCode};
use super::interface::attributes::{self as names, Attribute};
use super::interface::parameters::{self, Declaration};
use super::outline::Storage;
use super::raster::RasterState;
use super::source::{File, Files};
use super::translate::{self, Version};
use super::variant::Stage;
use super::{flatten, lint, slips, varyings};
use crate::diagnostic::Diagnostic;

/// Everything but the files themselves that decides a shader's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    /// A library model's name, or a file.
    pub shader: PathBuf,
    pub vertex: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub defines: Vec<(String, String)>,
}

/// `vertex` is the vertex shader that was named, or why it cannot be read. A lighting model needs none.
pub fn load(
    file: Arc<File>,
    vertex: Option<Result<Arc<File>, Diagnostic>>,
    request: &Request,
    reader: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let flatten = |file: &Arc<File>, reader: &mut dyn Files| {
        let version = Version::of(file);
        let macros = Macros::for_user(version.target(), &request.defines);
        flatten::flatten(file, reader, &request.folders, macros).map(|unit| (version, unit))
    };
    let (version, unit) = flatten(&file, reader)?;
    let code = Code::new(&unit).with_defines(&request.defines);
    let dialect = Dialect::of(&file, &code).map_err(|error| slips::explain(&code, vec![error]))?;
    if dialect == Dialect::Plain && expects_no_mesh(&code, &request.defines) {
        let of_mesh: Vec<_> = names::mesh_defines(true, true).collect();
        let defines = request.defines.iter().filter(|define| !of_mesh.contains(define)).cloned().collect();
        // One that reads the surface even then has only left a declaration out.
        match load(file.clone(), vertex.clone(), &Request { defines, ..request.clone() }, reader) {
            Ok(effect) if effect.passes[0].geometry != Geometry::Mesh => return Ok(effect),
            _ => {}
        }
    }
    let vertex = match vertex.filter(|_| dialect == Dialect::Plain) {
        Some(found) => Some(flatten(&found.map_err(|error| vec![error])?, reader)?),
        None => None,
    };
    let vertex_code = vertex.as_ref().map(|(_, unit)| Code::new(unit).with_defines(&request.defines));
    if let Some(vertex) = &vertex_code {
        dialect::check_vertex(vertex).map_err(|error| slips::explain(vertex, vec![error]))?;
    }
    let codes = || vertex_code.iter().chain([&code]);
    lint::refuse_uniform_blocks(codes())?;

    let attributes = vertex_code.as_ref().map(attributes).unwrap_or_default();
    let (declarations, inputs) = (parameters::declarations(codes()), varyings::inputs(&code));
    let mut warnings = lint::extra_passes(&code, &request.defines);
    warnings.extend(declarations.iter().filter_map(Declaration::unreadable_range));
    let gaps = vertex_code.as_ref().map(|vertex| varyings::gaps(vertex, &inputs)).unwrap_or_default();
    warnings.extend(vertex_code.iter().flat_map(|vertex| lint::unknown_attributes(vertex, &attributes)));
    warnings.extend(gaps.warnings);
    let user_code = |version: Version, code: &Code, stage| UserCode {
        version,
        original: code.unit.clone(),
        translated: translate::translate(code, version, stage, dialect, &request.defines),
    };
    let main = user_code(version, &code, Stage::Fragment);
    let watches = main.translated.watches.clone();
    let own_vertex = vertex.as_ref().zip(vertex_code.as_ref());
    let own_vertex = own_vertex.map(|((version, _), code)| user_code(*version, code, Stage::Vertex));
    let geometry = match dialect {
        Dialect::Shadertoy => Geometry::Fullscreen,
        _ if dialect.reads_surface(&code, vertex_code.as_ref(), &attributes) => Geometry::Mesh,
        _ => Geometry::MeshIfNamed,
    };
    let pass = Pass {
        stages: stages(dialect, main, own_vertex),
        defines: request.defines.clone(),
        raster: RasterState::SOLID,
        geometry,
        has_own_alpha: dialect == Dialect::Plain,
    };
    Ok(Effect {
        passes: vec![pass],
        dialect,
        declarations,
        watches,
        reads_tangents: dialect.reads_tangents(&code, vertex_code.is_some(), &attributes),
        dims_with_distance: dialect == Dialect::Plain && codes().any(dims_with_distance),
        has_loops: codes().any(|code| code.mentions("for") || code.mentions("while")),
        is_brdf: dialect == Dialect::Brdf,
        samplers_take_input_images: dialect == Dialect::Plain,
        warnings,
        file,
        inputs,
        undeclared: gaps.undeclared,
        attributes,
    })
}

fn stages(dialect: Dialect, main: UserCode, vertex: Option<UserCode>) -> Stages {
    if dialect.has_rates() {
        let before = Vec::from_iter((!main.translated.has_ambient).then_some("default-ambient.glsl"));
        return Stages::Lighting(Hosted {
            before,
            code: main,
            after: (dialect == Dialect::Brdf).then_some("brdf.glsl"),
        });
    }
    // A vertex stage must write the old outputs that the fragment stage reads, whether or not it names them.
    let legacy = |code: &UserCode| {
        Vec::from_iter([code, &main].iter().any(|own| own.translated.needs_legacy_names).then_some("legacy.glsl"))
    };
    let vertex = vertex.map(|code| Hosted { before: legacy(&code), code, after: Some("plain-main.vert") });
    let (last, after) = match dialect {
        Dialect::Shadertoy => (Some("shadertoy.glsl"), "shadertoy-main.frag"),
        _ => (main.translated.color.is_none().then_some("legacy-color.glsl"), "plain-main.frag"),
    };
    let before = legacy(&main).into_iter().chain(last).collect();
    Stages::Own { vertex: vertex.map(Box::new), fragment: Hosted { before, code: main, after: Some(after) } }
}

/// Whether a mesh's macro has let in code that reads a varying which the shader does not declare.
/// Libraries for glslViewer hold such code, and a shader that covers the picture includes them too.
fn expects_no_mesh(code: &Code, defines: &[(String, String)]) -> bool {
    names::mesh_defines(true, true)
        .any(|define| defines.contains(&define) && code.mentions(&define.1) && code.variable(&define.1).is_none())
        && code.unit.files().len() > 1
}

fn dims_with_distance(code: &Code) -> bool {
    let tells = |name: &str| ["atten", "quadratic", "falloff"].iter().any(|word| name.to_lowercase().contains(word));
    // `/ dot(d, d)` and `/ (d * d)`
    let divides_by_square = |at: usize| match std::array::from_fn(|ahead| code.word(at + ahead)) {
        ["/", "dot", "(", a, ",", b] | ["/", "(", a, "*", b, ")"] => a == b,
        _ => false,
    };
    code.names().any(tells) || (0..code.tokens.len()).any(divides_by_square)
}

/// The inputs that a vertex stage reads and that a name or a location identifies.
fn attributes(vertex: &Code) -> Vec<(String, Attribute)> {
    let inputs =
        vertex.variables.iter().filter(|v| matches!(v.storage, Storage::In | Storage::Attribute) && vertex.reads(v));
    let declared = inputs.filter_map(|input| {
        let attribute = names::attribute(input.name).or_else(|| names::attribute_at(input.location?, input.kind))?;
        Some((input.name.to_owned(), attribute))
    });
    let built_in = names::ATTRIBUTES.iter().filter(|(name, _)| name.starts_with("gl_") && vertex.mentions(name));
    declared.chain(built_in.map(|(name, attribute)| ((*name).to_owned(), *attribute))).collect()
}
