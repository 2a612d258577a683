//! What is compiled into a program beside the user's text.

use super::interface::supplied::Table;
use super::material_features::MaterialFeatures;
use crate::mesh::Channel;
use crate::scene::Rate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Geometry,
    Fragment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Picture,
    /// A picture of one watched value.
    FalseColor,
    /// A picture of one channel of the materials. It holds none of the user's code.
    Channel(Channel),
    /// Unclamped values, for the probe.
    Probe,
    /// The mesh's position and normal alone, for the probe of a plain shader.
    Surface,
    /// A lighting model's response, for the plots.
    Lobe,
    /// Its response from every side, for the tests of its physics.
    Physics,
    /// The mesh in one colour, for its wireframe.
    Edges,
    NormalLines,
    Outline,
    /// The mesh in the background's colour, for a see-through pass to blend with.
    Underlay,
    /// From shaded samples to pixels. It holds none of the user's code.
    Resolve(Resolve),
    /// The same for samples that are ready to show.
    Average(Supersampling),
    /// The mesh's depth as a light sees it, or else its distance from that light.
    ShadowMap {
        holds_distance: bool,
    },
    /// The surfaces' normals in view space, or else their positions, for post-processing.
    Geometry {
        holds_normals: bool,
    },
    /// The environment behind a scene that is post-processed.
    Skybox,
    /// A level of one of the environment's tables.
    Table(Table),
    /// The vertex stage alone, to learn where it puts the mesh that casts the shadows.
    Positions,
    /// The surface under each pixel, for a model that runs in a later pass.
    Surfaces,
    /// The light of the blended materials in front of those surfaces.
    Veil,
    /// The host's other passes under traced light. `glsl/stages/light/` has a file for each.
    Light(LightPass),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightPass {
    Gather,
    Floor,
    Compose { tone_map: ToneMap, shows_backdrop: bool, blurs_backdrop: bool, catches_shadows: bool },
    Background,
}

/// What traced light has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tracing {
    pub shadows: bool,
    pub environment: bool,
    pub soft_lights: bool,
    /// Whether it lights the mesh, or only what lies behind a shader with its own `main`.
    pub lights_mesh: bool,
    /// Whether such a shader returns light, so that what lies behind it must be left as light too.
    pub is_forward: bool,
    /// Whether the model runs in a pass of its own, after the mesh has been drawn.
    pub is_deferred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Supersampling {
    /// Shaded pixels for each pixel of the picture, along one side.
    pub scale: u32,
    /// Coverage samples for each of those.
    pub samples: u32,
}

impl Supersampling {
    pub const NONE: Self = Self { scale: 1, samples: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resolve {
    pub sampling: Supersampling,
    /// Whether faulty, clipped or negative pixels are painted.
    pub paints: bool,
    pub tone_map: ToneMap,
    /// Whether the samples are only averaged, for a file of floats.
    pub is_raw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToneMap {
    None,
    Neutral,
    Agx,
    Aces,
}

/// All that is not listed here is a uniform, and costs no compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub purpose: Purpose,
    pub rate: Rate,
    pub lights: usize,
    pub point_lights: bool,
    /// Whether the result is light, which the resolve pass or an export encodes as sRGB.
    pub linear: bool,
    pub textured: bool,
    pub normal_mapped: bool,
    pub material: MaterialFeatures,
    pub transparent: bool,
    /// Whether the scene has it blended, so that its alpha counts.
    pub is_blended: bool,
    /// Whether blending on a transparent background leaves the colours multiplied by their alpha.
    pub premultiplied: bool,
    /// Whether a `.brdf` file's value goes without its factor of π.
    pub bare_brdf: bool,
    pub tracing: Option<Tracing>,
    /// Whether it reports loops that the driver has ended early.
    pub guards_loops: bool,
}

impl Purpose {
    /// Whether its program is the same for every effect.
    pub fn is_host_pass(self) -> bool {
        matches!(self, Self::Resolve(_) | Self::Average(_) | Self::Table(_) | Self::Skybox | Self::Light(_))
    }
}

impl Tracing {
    /// Whether a pixel's light is estimated from samples, where it would otherwise be exact.
    pub fn is_noisy(self) -> bool {
        self.environment || self.soft_lights
    }
}

impl Variant {
    /// Per fragment, under one directional light, with nothing else.
    pub const fn plain(purpose: Purpose) -> Self {
        Self {
            purpose,
            rate: Rate::Fragment,
            lights: 1,
            point_lights: false,
            linear: false,
            textured: false,
            normal_mapped: false,
            material: MaterialFeatures::NONE,
            transparent: false,
            is_blended: false,
            premultiplied: false,
            bare_brdf: false,
            tracing: None,
            guards_loops: false,
        }
    }
}
