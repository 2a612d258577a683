//! From one view's keys and files to typed values.

use std::path::PathBuf;
use std::sync::Arc;

use ahash::AHashMap;
use glam::{BVec3, DMat3, DVec2, DVec4};

use super::materials;
use super::view::{Clock, Display, EnvironmentLight, Floor, Object, Overlays, ResolvedView, SamplerKeys, Values};
use crate::diagnostic::Diagnostic;
use crate::environment::Environment;
use crate::mesh::Image;
use crate::scene::{Settings, View, keys};
use crate::shader::interface::samplers::{Filter, Wrap};
use crate::shader::{Blend, BlendFactor, BlendOperation, Compilable, Cull, Effect, Geometry, RasterKeys, ToneMap};
use crate::store::{Model, ShaderKey};

/// What a view's files hold.
pub struct ViewAssets {
    pub model: Model,
    pub images: AHashMap<String, Arc<Image>>,
    pub named_images: AHashMap<PathBuf, Arc<Image>>,
    pub environment: Option<Arc<Environment>>,
    pub key: ShaderKey,
    pub text: Result<Compilable, Vec<Diagnostic>>,
    pub last_good: Option<Compilable>,
}

impl ViewAssets {
    /// The shader as it is now or, if that cannot be read, as it last compiled.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.text.iter().chain(&self.last_good).map(|text| &*text.effect).take(1)
    }
}

/// In whole levels, so that a cleared pixel and a computed one agree.
pub fn background(settings: &Settings) -> [f32; 4] {
    settings.background().map(|x| (x * 255.0).round() / 255.0)
}

/// `auto_is_linear` is what `scene.color_space=auto` means for the lighting models of this picture.
pub fn typed(view: &View, assets: &ViewAssets, auto_is_linear: bool) -> ResolvedView {
    let (settings, model) = (&view.settings, assets.model.clone());
    let paints = [keys::PAINT_NAN, keys::PAINT_CLIPPED, keys::PAINT_NEGATIVE].map(|key| settings.flag(key));
    let space = settings.text(keys::COLOR_SPACE);
    let host_display = Display {
        is_linear: space == "linear" || space == "auto" && auto_is_linear,
        exposure: settings.number(keys::EXPOSURE).exp2(),
        tone_map: match settings.text(keys::TONE_MAP) {
            "neutral" => ToneMap::Neutral,
            "agx" => ToneMap::Agx,
            "aces" => ToneMap::Aces,
            _ => ToneMap::None,
        },
        background: background(settings),
        paint: BVec3::from_array(paints),
    };
    let encodes_for_itself = space == "auto" && assets.effects().any(Effect::encodes_for_itself);
    let object = Object {
        name: settings.mesh().source,
        is_named: settings.is_set(keys::MESH_SOURCE),
        mesh: model.mesh,
        with_tangents: model.with_tangents,
        materials: materials::changed(&model.materials, settings, &assets.images, assets.effects().next()),
        is_fitted: settings.flag(keys::MESH_FIT),
        transform: settings.mesh_transform(),
    };
    let floor = (settings.text(keys::FLOOR) != "none").then(|| Floor {
        centre: object.bounding_sphere().0.with_y(object.bottom()),
        color: settings.vector(keys::FLOOR_COLOR).filter(|_| settings.text(keys::FLOOR) == "matte"),
    });
    let draws_floor = assets.effects().any(|effect| effect.has_pass_on(Geometry::Floor));
    ResolvedView {
        rate: view.per,
        camera: settings.camera(),
        lights: settings.lights(),
        ambient: settings.ambient(),
        environment: assets.environment.clone().map(|panorama| EnvironmentLight {
            panorama,
            intensity: settings.number(keys::ENVIRONMENT_INTENSITY),
            to_world: DMat3::from_rotation_y(settings.number(keys::ENVIRONMENT_TURN).to_radians()),
            is_shown: settings.flag(keys::ENVIRONMENT_SHOW) && host_display.background[3] > 0.0,
            blur: settings.number(keys::ENVIRONMENT_BLUR),
            casts_shadows: settings.flag(keys::ENVIRONMENT_SHADOWS),
        }),
        floor: floor.filter(|_| !draws_floor),
        own_floor: floor.filter(|_| draws_floor),
        object,
        clock: Clock {
            seconds: settings.number(keys::TIME),
            mouse: DVec2::from_slice(settings.numbers(keys::MOUSE)),
            drag: DVec4::from_slice(settings.numbers(keys::DRAG)),
        },
        values: Values {
            parameters: settings.table(keys::PARAMS).map(|(name, value)| (name.to_owned(), value.clone())).collect(),
            images: assets.images.clone(),
            named_images: assets.named_images.clone(),
            samplers: samplers(settings),
        },
        display: if encodes_for_itself {
            Display { is_linear: false, tone_map: ToneMap::None, ..host_display }
        } else {
            host_display
        },
        host_display,
        has_bare_brdf: settings.text(keys::BRDF_SCALE) == "1",
        raster: raster(settings),
        overlays: Overlays {
            outline: Some(settings.number(keys::OUTLINE))
                .filter(|&width| width > 0.0)
                .zip(settings.vector(keys::OUTLINE_COLOR)),
            wireframe: settings.flag(keys::WIREFRAME),
            normals: settings.flag(keys::NORMAL_LINES),
            channel: materials::shown_channel(settings),
            watch: settings.text(keys::WATCH).to_owned(),
            watch_range: settings.numbers(keys::WATCH_RANGE).try_into().ok(),
        },
    }
}

fn raster(settings: &Settings) -> RasterKeys {
    use BlendFactor::{DestinationColor, One, OneMinusSourceAlpha, SourceAlpha, Zero};
    let blend = |factors| Some(Some(Blend::new(factors, BlendOperation::Add)));
    RasterKeys {
        blend: match settings.text(keys::MESH_BLEND) {
            "none" => Some(None),
            "alpha" => blend([SourceAlpha, OneMinusSourceAlpha]),
            "premultiplied" => blend([One, OneMinusSourceAlpha]),
            "add" => blend([One, One]),
            "multiply" => blend([DestinationColor, Zero]),
            _ => None,
        },
        cull: match settings.text(keys::MESH_CULL) {
            "none" => Some(Cull::None),
            "back" => Some(Cull::Back),
            "front" => Some(Cull::Front),
            _ => None,
        },
        depth: match settings.text(keys::MESH_DEPTH) {
            "write" => Some((true, true)),
            "test" => Some((true, false)),
            "off" => Some((false, false)),
            _ => None,
        },
    }
}

fn samplers(settings: &Settings) -> AHashMap<String, SamplerKeys> {
    let mut samplers = AHashMap::<_, SamplerKeys>::new();
    for (key, value) in settings.table(keys::SAMPLERS) {
        let Some((name, member)) = key.rsplit_once('.') else { continue };
        let (sampler, text) = (samplers.entry(name.to_owned()).or_default(), value.to_string());
        let position = |names: &[&str]| names.iter().position(|name| *name == text);
        match member {
            "wrap" => sampler.wrap = position(&Wrap::NAMES).map(|index| Wrap::ALL[index]),
            "filter" => sampler.filter = position(&Filter::NAMES).map(|index| Filter::ALL[index]),
            _ => sampler.flip = Some(value.numbers() == [1.0]),
        }
    }
    samplers
}
