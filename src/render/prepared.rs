//! One view, ready to draw: its programs, its mesh, its materials and its images.

use std::rc::Rc;
use std::sync::Arc;

use glam::DVec3;

use super::buffers::state::BufferState;
use super::drawable::Drawable;
use super::forward::Draw;
use super::light::traced::{LightPrograms, TracedLight};
use super::material_properties;
use super::materials::MaterialValue;
use super::materials::sampler_names;
use super::resources::{Linked, Shared};
use super::sampler_bindings::SamplerBinding;
use super::supplied::values::Supplied;
use crate::gl::Texture;
use crate::mesh::Channel;
use crate::resolve::ResolvedView;
use crate::scene::encode_srgb;
use crate::shader::buffers::PassInput;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::interface::parameters::Parameter;
use crate::shader::interface::samplers::Sampling;
use crate::shader::{Compilable, Effect, Purpose, Supersampling, Variant};

pub struct PreparedView {
    pub view: Arc<ResolvedView>,
    pub text: Compilable,
    /// Whether it fills the view, with no mesh.
    pub is_fullscreen: bool,
    /// What the false colours mean, if a watched value is shown.
    pub watch_scale: Option<WatchScale>,
    pub(super) draws: Vec<Draw>,
    /// One for each draw.
    pub(super) programs: Vec<Rc<Linked>>,
    pub(super) overlays: Vec<Rc<Linked>>,
    /// Draws the mesh's depth for the overlays, where traced light has drawn the mesh itself.
    pub(super) depth: Option<Rc<Linked>>,
    pub(super) light: Option<TracedLight>,
    pub(super) supplied: Supplied,
    pub(super) sampling: Supersampling,
    /// `None` if what the shaders return needs only clamping and averaging.
    pub(super) resolve: Option<Rc<Linked>>,
    pub(super) drawable: Drawable,
    pub(super) fullscreen: Drawable,
    /// For an effect that draws the floor itself.
    pub(super) floor: Option<Drawable>,
    /// A later preparation of the same view may take it over.
    pub buffers: BufferState,
    /// The coverage samples of a scene that is post-processed.
    pub(super) scene_samples: u32,
    pub(super) input_images: Vec<(PassInput, Shared<Rc<Texture>>)>,
    pub(super) samplers: Vec<SamplerBinding>,
    /// The name of the image that has taken the place of the mesh's colours, if a program reads it.
    pub(super) albedo_image: Option<&'static str>,
    pub(super) color_scale: Option<Shared<Rc<Texture>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WatchScale {
    /// The values at the two ends.
    pub range: [f64; 2],
    /// Of the watched value. One is shown on a colour scale, and more as red, green and blue.
    pub components: usize,
}

/// Those that the programs read and the effect's switches, each once, in the order of their declarations.
pub(super) fn distinct_parameters<'a>(effect: &'a Effect, programs: &'a [Rc<Linked>]) -> Vec<&'a Parameter> {
    let switches = effect.switches.iter().filter_map(|name| effect.declaration(name)?.parameter.as_ref());
    let mut names = ahash::AHashSet::new();
    let all = programs.iter().flat_map(|program| program.parameters()).chain(switches);
    let mut parameters = Vec::from_iter(all.filter(|own| names.insert(&own.name)));
    parameters.sort_by_cached_key(|own| effect.declaration_index(&own.name));
    parameters
}

impl PreparedView {
    pub fn effect(&self) -> &Effect {
        &self.text.effect
    }

    /// The index of the draw that shows the surface itself.
    pub(super) fn main_draw(&self) -> usize {
        let main = self.effect().main_pass();
        let is_main = |draw: &Draw| draw.pass == main || draw.variant.purpose == Purpose::FalseColor;
        self.draws.iter().rposition(is_main).unwrap_or(self.draws.len() - 1)
    }

    /// That draw's program.
    pub(super) fn program(&self) -> &Rc<Linked> {
        &self.programs[self.main_draw()]
    }

    pub fn variant(&self) -> Variant {
        self.program().variant
    }

    /// Tells its programs from all others, even in another context.
    pub fn digest(&self) -> blake3::Hash {
        blake3::hash(&Vec::from_iter(self.programs.iter().flat_map(|own| *own.compiled.digest.as_bytes())))
    }

    /// In the order of their declarations.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        distinct_parameters(self.effect(), &self.programs).into_iter()
    }

    /// The names of the uniforms that the host feeds.
    pub fn fed_names(&self) -> impl Iterator<Item = &str> {
        self.programs.iter().flat_map(|program| program.fed_names())
    }

    pub fn reads(&self, builtin: BuiltinUniform) -> bool {
        self.programs.iter().any(|program| program.reads(builtin))
    }

    /// Each sampler's name, and how it reads its image.
    pub fn samplings(&self) -> impl Iterator<Item = (&str, Sampling)> {
        self.samplers.iter().map(|sampler| (sampler.name.as_str(), sampler.sampling))
    }

    /// The names under which the scene gave the images that it reads.
    pub fn images_in_use(&self) -> impl Iterator<Item = &str> {
        self.samplers.iter().filter_map(|sampler| sampler.image.as_deref()).chain(self.albedo_image)
    }

    /// The name under which the scene gave a sampler its image, if it did.
    pub fn given_image(&self, sampler: &str) -> Option<&str> {
        self.samplers.iter().find(|own| own.name == sampler)?.image.as_deref()
    }

    /// The names under which `samplers.NAME` reaches the material's own maps.
    pub fn material_samplers() -> impl Iterator<Item = &'static str> {
        Channel::ALL.into_iter().flat_map(sampler_names)
    }

    /// Which of the materials' maps a sampler reads, if it has no image of its own.
    pub fn material_map(&self, sampler: &str) -> Option<Channel> {
        self.samplers.iter().find(|own| own.name == sampler && own.texture.is_none())?;
        self.effect().declaration(sampler)?.parameter.as_ref()?.image?.map
    }

    /// What each of the mesh's materials gives the parameter, if they decide its value.
    pub fn material_source(&self, parameter: &Parameter) -> Option<MaterialUniform> {
        let reads = |channel| self.samplers.iter().any(|own| self.material_map(&own.name) == Some(channel));
        material_properties::source(&self.view, parameter, |sampler| self.material_map(sampler), reads)
    }

    /// The last of a material's runs draws its front faces.
    pub(super) fn first_material_value(&self, uniform: MaterialUniform) -> Option<Vec<f64>> {
        let runs = self.drawable.materials.chunk_by(|a, b| a.indices == b.indices).next()?;
        if let MaterialValue::Numbers(value) = runs.last()?.value(uniform) { Some(value.numbers()) } else { None }
    }

    /// The first material's value for the parameter, as the user would give it.
    fn material_value(&self, parameter: &Parameter) -> Option<Vec<f64>> {
        let mut numbers = self.first_material_value(self.material_source(parameter)?)?;
        numbers.truncate(parameter.kind.count());
        if self.view.display.is_linear && (parameter.is_color || parameter.is_gamma) {
            numbers.iter_mut().take(3).for_each(|number| *number = encode_srgb(*number));
        }
        Some(numbers)
    }

    /// The value of a parameter in this view, as the user would give it.
    pub fn value(&self, parameter: &Parameter) -> Vec<f64> {
        let set = self.view.values.parameters.get(&parameter.name);
        let value = set.and_then(|value| parameter.accept(value)).or_else(|| self.material_value(parameter));
        value.unwrap_or_else(|| parameter.default.clone())
    }

    /// The same value as the shader gets it: in linear colour space, a colour is decoded, but for a `.brdf` file's.
    pub fn shaded_value(&self, parameter: &Parameter) -> Vec<f64> {
        let mut numbers = self.value(parameter);
        if let Some(color) = numbers.first_chunk_mut().filter(|_| parameter.is_color && !self.effect().is_brdf) {
            *color = self.view.display.decode(DVec3::from_array(*color)).to_array();
        } else if parameter.is_gamma {
            numbers.iter_mut().take(3).for_each(|number| *number = self.view.display.decode(DVec3::splat(*number)).x);
        }
        numbers
    }

    pub fn triangles(&self) -> usize {
        self.drawable.mesh.mesh.triangles()
    }

    /// `None` unless it is drawn in steps, under traced light.
    pub(super) fn light_programs(&self) -> Option<&LightPrograms> {
        self.light.as_ref()?.passes.as_ref()
    }

    /// Whether any pass has a say in where vertices land.
    pub(super) fn may_move_vertices(&self) -> bool {
        self.programs.iter().any(|program| program.may_move_vertices)
    }
}
