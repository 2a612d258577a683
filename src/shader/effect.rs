//! What a user's shader becomes, whatever its dialect: an ordered list of passes, and its parameters.

use std::path::Path;
use std::sync::Arc;

use ahash::AHashMap;

use super::buffers::{Buffer, InputSource};
use super::interface::attributes::{self, Attribute};
use super::interface::bindings::{Bindings, Feed};
use super::interface::parameters::Declaration;
use super::interface::varyings;
use super::pass::{Geometry, Pass, Repeats, Stages};
use super::raster::Cull;
use super::rewrite::names::user_spelling;
use super::source::file::File;
use super::syntax::module::Module;
use super::syntax::tree::Storage;
use super::user_code::UserCode;
use crate::diagnostic::{Diagnostic, Place};
use crate::mesh::Channels;

#[derive(Debug)]
pub struct Effect {
    /// In the order of drawing. There is at least one.
    pub passes: Vec<Pass>,
    pub buffers: Vec<Buffer>,
    /// Its uniforms, in the order written.
    pub declarations: Vec<Declaration>,
    /// The source text of each `watch(x)`.
    pub watches: Vec<String>,
    pub reads_tangents: bool,
    /// The members of `Surface`, beyond the albedo and the normal, that a lighting model reads.
    pub members: Channels,
    /// What feeds its inputs, where that is more than a listed name says.
    pub bindings: Bindings,
    /// Without a loop, its cost is bounded by its length.
    pub has_loops: bool,
    /// Whether its function is a BRDF in the strict sense, whose white is 1 / π.
    pub is_brdf: bool,
    /// Whether it is a lighting model that is meant for linear space.
    pub wants_linear: bool,
    /// Whether it has `discard`, derivatives or something else that only a fragment stage has.
    pub needs_fragment_stage: bool,
    /// Whether samplers with names of their own take the input images, in the order declared.
    pub samplers_take_input_images: bool,
    /// Whether it has a `main` of its own and still takes the scene's lights, shadows, environment and colour space.
    pub is_forward_lit: bool,
    /// Whether the driver gets a translation, about which its messages would make no sense to the user.
    pub is_translated: bool,
    /// The parameters that decide its text or its passes' state. A request holds their values.
    pub switches: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// The file that was named.
    pub file: Arc<File>,
    pub(super) declaration_indices: AHashMap<String, usize>,
    /// The inputs that its fragment stage reads.
    pub(super) inputs: Vec<varyings::StageInput>,
    /// Those of them that its own vertex stage does not declare.
    pub(super) undeclared: Vec<String>,
}

impl Effect {
    /// Whether it is a lighting function, which can run at any rate.
    pub fn is_lighting_model(&self) -> bool {
        matches!(self.passes[0].stages, Stages::Lighting(_))
    }

    /// Whether what it returns is ready to show, whatever colour space the other views have.
    pub fn encodes_for_itself(&self) -> bool {
        !self.is_lighting_model() && !self.is_forward_lit
    }

    /// The pass that shows the surface itself, and not an outline or a further light.
    pub fn main_pass(&self) -> usize {
        let rank = |pass: &Pass| {
            (
                pass.geometry.is_mesh(),
                pass.repeats == Repeats::Once,
                pass.raster.writes_color,
                pass.raster.cull != Cull::Front,
                pass.raster.writes_depth,
            )
        };
        (0..self.passes.len()).max_by_key(|&index| rank(&self.passes[index])).unwrap_or(0)
    }

    pub fn pass_with_watch(&self, watch: usize) -> usize {
        self.passes.iter().position(|pass| pass.watches.contains(&watch)).unwrap_or_else(|| self.main_pass())
    }

    /// Whether it reads tangents, or the material's normal map, which needs them.
    pub fn needs_tangents(&self) -> bool {
        self.reads_tangents || self.declaration("u_normalMap").is_some()
    }

    /// Whether it may read other maps than those of colour, normals and alpha.
    pub fn may_read_any_map(&self) -> bool {
        let names_one = |own: &Declaration| own.name.starts_with("u_ndotl");
        !self.is_lighting_model() || self.members != Channels::NONE || self.declarations.iter().any(names_one)
    }

    pub fn has_sampler(&self, name: &str) -> bool {
        let is_sampler = |module: &Module| module.global(name).is_some_and(|own| module.type_name(own) == "sampler2D");
        self.declaration(name).is_some() && self.modules().any(is_sampler)
    }

    /// Whether a frame depends on the one before it.
    pub fn keeps_state(&self) -> bool {
        self.buffers.iter().any(|buffer| buffer.keeps_last_frame)
    }

    /// Whether a pass may leave some of this buffer's pixels unwritten.
    pub fn discards_in(&self, buffer: usize) -> bool {
        let mut writers = self.passes.iter().filter(|pass| pass.output == Some(buffer));
        writers.any(|pass| pass.stages.main().code.module.mentions("discard"))
    }

    /// Whether it may divide its place in a shadow map by w. glslViewer's map is always orthographic, so its shaders do not.
    pub fn may_project_shadows(&self) -> bool {
        let words = ["w", "q", "textureProj", "textureProjOffset", "texture2DProj", "shadow2DProj"];
        self.declaration("u_lightShadowMap").is_none()
            && self.modules().any(|own| words.iter().any(|word| own.mentions(word)))
    }

    pub fn has_pass_on(&self, geometry: Geometry) -> bool {
        self.passes.iter().any(|pass| pass.geometry == geometry)
    }

    /// Whether what lies behind the mesh is left to it: it draws that itself, or post-processes it.
    pub fn draws_backdrop(&self) -> bool {
        self.has_pass_on(Geometry::Background) || self.passes[self.main_pass()].output.is_some()
    }

    /// The image files that its text names.
    pub fn images(&self) -> impl Iterator<Item = &Path> {
        self.passes.iter().flat_map(|pass| &pass.inputs).filter_map(|input| match &input.source {
            InputSource::Image(path) => Some(path.as_path()),
            InputSource::Buffer { .. } => None,
        })
    }

    /// The stages of the file that was named, as opposed to those of its further passes.
    fn first_stages(&self) -> &Stages {
        let on_mesh = self.passes.iter().find(|pass| pass.geometry.is_mesh());
        &on_mesh.unwrap_or(&self.passes[self.passes.len() - 1]).stages
    }

    /// The user's code of all passes, that of [`Self::main`] first.
    pub(super) fn modules(&self) -> impl Iterator<Item = &Module> {
        let stages = [self.first_stages()].into_iter().chain(self.passes.iter().map(|pass| &pass.stages));
        stages.flat_map(|own| own.all().rev()).map(|own| &own.code.module)
    }

    pub(super) fn main(&self) -> &UserCode {
        &self.first_stages().main().code
    }

    /// What to feed the vertex input that the driver knows by `name`.
    pub fn attribute(&self, name: &str) -> Option<Attribute> {
        let name = user_spelling(name);
        let has_w = |module: &Module| {
            module.global(&name).is_some_and(|own| own.storage != Storage::None && module.type_name(own) == "vec4")
        };
        match self.bindings.find(&name).map(|(own, _)| own.feed) {
            Some(Feed::Attribute(Attribute::Normal))
                if self.first_stages().own_vertex().is_some_and(|own| has_w(&own.code.module)) =>
            {
                Some(Attribute::PaddedNormal)
            }
            Some(Feed::Attribute(own)) => Some(own),
            _ => attributes::attribute(&name),
        }
    }

    /// Whether its vertex stage declares an input of this name, read or not.
    pub fn has_attribute(&self, name: &str) -> bool {
        self.first_stages()
            .own_vertex()
            .and_then(|own| own.code.module.global(name))
            .is_some_and(|own| matches!(own.storage, Storage::In | Storage::Attribute))
    }

    /// Which of [`Self::watches`] is the first with this text.
    pub fn watch_index(&self, text: &str) -> Option<usize> {
        self.watches.iter().position(|own| own == text)
    }

    pub fn has_own_vertex_stage(&self) -> bool {
        self.passes.iter().any(|pass| pass.stages.own_vertex().is_some())
    }

    /// Where the user first writes `word`.
    pub fn place_of(&self, word: &str) -> Option<Place> {
        self.modules().filter_map(|module| Some(module.stream.place(module.first_token(word)?))).next()
    }

    /// Whether `uniform` could be one that the text declares: its own name and its members' are all there.
    pub fn declares(&self, uniform: &str) -> bool {
        let is_there = |member| self.modules().any(|module| module.mentions(member));
        let mut members = uniform.split('.').skip(1).filter_map(|member| member.split('[').next());
        self.declaration(uniform).is_some() && members.all(is_there)
    }

    /// The declaration that a uniform such as `lights[1].color` belongs to.
    pub fn declaration(&self, uniform: &str) -> Option<&Declaration> {
        self.declaration_index(uniform).map(|index| &self.declarations[index])
    }

    pub fn declaration_index(&self, uniform: &str) -> Option<usize> {
        self.declaration_indices.get(uniform.split(['.', '[']).next()?).copied()
    }
}
