//! Everything that one view shows, as typed values.

use std::path::PathBuf;
use std::sync::Arc;

use ahash::AHashMap;
use glam::{BVec3, DMat3, DMat4, DVec2, DVec3, DVec4, Vec4};

use crate::environment::Environment;
use crate::mesh::{Channel, Image, Materials, Mesh};
use crate::scene::{Camera, Light, Rate, Value, decode_srgb};
use crate::shader::interface::samplers::{Filter, Sampling, Wrap};
use crate::shader::{RasterKeys, ToneMap};

pub struct ResolvedView {
    pub rate: Rate,
    pub camera: Camera,
    /// Colours are as the user gave them, here and in `ambient`.
    pub lights: Vec<Light>,
    pub ambient: DVec3,
    pub environment: Option<EnvironmentLight>,
    pub floor: Option<Floor>,
    /// In place of that one, for a shader that draws the floor itself.
    pub own_floor: Option<Floor>,
    pub object: Object,
    pub clock: Clock,
    pub values: Values,
    /// For what the view's shader returns.
    pub display: Display,
    /// For what ndotl lights itself. It differs only for a shader that encodes its own result.
    pub host_display: Display,
    /// Whether a `.brdf` file's value goes without its factor of π.
    pub has_bare_brdf: bool,
    /// For the pass that shows the surface.
    pub raster: RasterKeys,
    pub overlays: Overlays,
}

pub struct EnvironmentLight {
    pub panorama: Arc<Environment>,
    pub intensity: f64,
    pub to_world: DMat3,
    /// Whether it is the background, and how blurred that is, from 0 to 1.
    pub is_shown: bool,
    pub blur: f64,
    pub casts_shadows: bool,
}

/// A level plane that blocks all light from below.
#[derive(Clone, Copy)]
pub struct Floor {
    /// Under the mesh's centre, at the height of its lowest point.
    pub centre: DVec3,
    /// As the user gave it. `None` shows only the shadows that fall on it.
    pub color: Option<DVec3>,
}

/// A mesh, placed in the world.
pub struct Object {
    pub name: PathBuf,
    /// Whether the scene names it. Otherwise it is the default one.
    pub is_named: bool,
    pub mesh: Arc<Mesh>,
    /// The same mesh, once a shader has needed tangents.
    pub with_tangents: Option<Arc<Mesh>>,
    pub materials: Arc<Materials>,
    /// Whether it is centred and scaled into the unit sphere, before `transform`.
    pub is_fitted: bool,
    pub transform: DMat4,
}

/// The time and the mouse, as shaders read them.
#[derive(Clone, Copy)]
pub struct Clock {
    pub seconds: f64,
    /// In fractions of the view, from its bottom left.
    pub mouse: DVec2,
    pub drag: DVec4,
}

impl Clock {
    /// What frames are counted in, so that a time always gives one picture.
    pub const FRAME_RATE: f64 = 60.0;

    pub fn frame(&self) -> i32 {
        (self.seconds * Self::FRAME_RATE).round() as i32
    }
}

/// What the scene gives to a shader's own uniforms, by their names.
pub struct Values {
    pub parameters: AHashMap<String, Value>,
    pub images: AHashMap<String, Arc<Image>>,
    /// Those that the shader names itself.
    pub named_images: AHashMap<PathBuf, Arc<Image>>,
    pub samplers: AHashMap<String, SamplerKeys>,
}

/// The parts of a sampler's state that the scene sets.
#[derive(Clone, Copy, Default)]
pub struct SamplerKeys {
    pub wrap: Option<Wrap>,
    pub filter: Option<Filter>,
    pub flip: Option<bool>,
}

/// How shaded values become pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Display {
    /// Whether colours are decoded from sRGB before shading, and the result encoded.
    pub is_linear: bool,
    /// A factor.
    pub exposure: f64,
    pub tone_map: ToneMap,
    /// As it appears in the picture, with premultiplied alpha.
    pub background: [f32; 4],
    /// Whether faulty, clipped and negative samples are painted.
    pub paint: BVec3,
}

pub struct Overlays {
    pub wireframe: bool,
    pub normals: bool,
    /// A width in pixels, and a colour as it appears in the picture.
    pub outline: Option<(f64, DVec3)>,
    /// The materials' channel that is shown in place of the shader.
    pub channel: Option<Channel>,
    /// The text of the `watch(…)` to show in false colour.
    pub watch: String,
    /// The values at the ends of those colours, if the scene sets them.
    pub watch_range: Option<[f64; 2]>,
}

/// What all the views of a picture share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Output {
    /// Between the views, with premultiplied alpha.
    pub background: [f32; 4],
    pub is_transparent: bool,
    /// For each pixel.
    pub samples: u32,
    /// Directions for each pixel, under an environment or a soft light.
    pub light_samples: u32,
    pub has_labels: bool,
}

impl Object {
    pub fn has_map(&self, channel: Channel) -> bool {
        self.materials.has_map(channel)
    }

    /// From [`Mesh::positions`] to the world.
    pub fn to_world(&self) -> DMat4 {
        let unfit = DMat4::from_translation(self.mesh.centre) * DMat4::from_scale(DVec3::splat(self.mesh.radius));
        if self.is_fitted { self.transform } else { self.transform * unfit }
    }

    /// The height of its lowest point.
    pub fn bottom(&self) -> f64 {
        let up = self.to_world().row(1);
        let heights = self.mesh.positions.iter().map(|position| up.truncate().dot(position.as_dvec3()));
        up.w + heights.fold(f64::MAX, f64::min)
    }

    /// The centre and the radius of a sphere that holds it, in world space.
    pub fn bounding_sphere(&self) -> (DVec3, f64) {
        let (centre, radius) = if self.is_fitted { (DVec3::ZERO, 1.0) } else { (self.mesh.centre, self.mesh.radius) };
        let stretch = (0..3).map(|axis| self.transform.col(axis).length()).fold(0.0, f64::max);
        (self.transform.transform_point3(centre), radius * stretch)
    }
}

impl Values {
    /// `default`, with what the scene sets for the sampler under any of these names. The first name wins.
    pub fn sampling<'a>(&self, names: impl DoubleEndedIterator<Item = &'a str>, default: Sampling) -> Sampling {
        names.rev().filter_map(|name| self.samplers.get(name)).fold(default, |sampling, keys| Sampling {
            wrap: keys.wrap.unwrap_or(sampling.wrap),
            wrap_v: sampling.wrap_v.filter(|_| keys.wrap.is_none()),
            filter: keys.filter.unwrap_or(sampling.filter),
            flip: keys.flip.unwrap_or(sampling.flip),
        })
    }
}

impl Display {
    /// A colour as the user gave it, in the space where lighting is computed.
    pub fn decode(&self, color: DVec3) -> DVec3 {
        if self.is_linear { color.map(decode_srgb) } else { color }
    }

    /// The background in that space, with premultiplied alpha.
    pub fn decoded_background(&self) -> DVec4 {
        let background = Vec4::from(self.background).as_dvec4();
        self.decode(background.truncate()).extend(background.w)
    }
}
