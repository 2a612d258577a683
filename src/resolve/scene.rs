//! Reads each view's keys, and fetches what they name from the store.

use std::sync::Arc;

use ahash::AHashMap;
use anyhow::Result;
use glam::{BVec3, DVec2, DVec4, UVec2};

use super::view::{Clock, Display, Object, Output, Overlays, ResolvedView, SamplerKeys, Values};
use crate::diagnostic::Diagnostic;
use crate::mesh::Image;
use crate::scene::layout::Layout;
use crate::scene::{Captions, Rate, Scene, Settings, View, keys};
use crate::shader::interface::samplers::{Filter, Wrap};
use crate::shader::{Compilable, Effect};
use crate::store::{Fetched, Model, ShaderKey, Store};

pub struct ResolvedScene {
    /// Each view with all its keys. It has no source until its mesh and its images have been good once.
    pub views: Vec<(View, Option<ViewSource>)>,
    pub captions: Captions,
    pub layout: Layout,
    pub output: Output,
    pub messages: Vec<Diagnostic>,
    /// Whether a view lacks a file that is still being read.
    pub is_pending: bool,
}

pub struct ViewSource {
    pub view: Arc<ResolvedView>,
    pub key: ShaderKey,
    /// The shader as it is now.
    pub text: Result<Compilable, Vec<Diagnostic>>,
    /// What to show if that does not compile.
    pub last_good: Option<Compilable>,
}

/// An error concerns the scene as a whole. What concerns one view is among the messages.
pub fn resolve(store: &mut Store, scene: &Scene, size: UVec2) -> Result<ResolvedScene> {
    let (views, captions, settings) = (scene.expand()?, scene.captions(), &scene.settings);
    views.iter().try_for_each(|view| view.settings.check())?;
    let is_transparent = |own: &Settings| own.background()[3] == 0.0;
    let output = Output {
        background: background(settings),
        is_transparent: views.iter().map(|view| &view.settings).chain([settings]).any(is_transparent),
        samples: settings.samples(),
        has_labels: settings.flag(keys::LABELS),
    };
    let layout = Layout::new(size, settings, &captions)?;
    let mut resolved =
        ResolvedScene { views: Vec::new(), captions, layout, output, messages: Vec::new(), is_pending: false };
    for view in views {
        let source = resolved.source(store, &view);
        resolved.views.push((view, source));
    }
    Ok(resolved)
}

impl ResolvedScene {
    fn take<T>(&mut self, fetched: Fetched<T>) -> Option<T> {
        self.is_pending |= fetched.value.is_none() && fetched.error.is_none();
        self.messages.extend(fetched.error);
        fetched.value
    }

    fn source(&mut self, store: &mut Store, view: &View) -> Option<ViewSource> {
        let settings = &view.settings;
        let model = self.take(store.model(&settings.mesh(), false));
        let images: Vec<_> = (settings.table(keys::TEXTURES))
            .map(|(name, value)| Some((name.to_owned(), self.take(store.image(&value.paths()[0]))?)))
            .collect();
        let mut model = model?;
        self.messages.extend(model.warnings().cloned());
        let images = images.into_iter().collect::<Option<_>>()?;

        let key = ShaderKey::new(view, &model.mesh);
        let (text, last_good) = (store.shaders.compilable(&key), store.shaders.last_good(&key, view.per));
        if text.iter().chain(&last_good).any(|text| needs_tangents(&text.effect, view.per, &model)) {
            model = self.take(store.model(&settings.mesh(), true))?;
        }
        Some(ViewSource { view: Arc::new(typed(view, model, images)), key, text, last_good })
    }
}

fn needs_tangents(effect: &Effect, rate: Rate, model: &Model) -> bool {
    effect.needs_tangents() || effect.is_lighting_model() && rate == Rate::Fragment && model.has_normal_map()
}

/// In whole levels, so that a cleared pixel and a computed one agree.
fn background(settings: &Settings) -> [f32; 4] {
    settings.background().map(|x| (x * 255.0).round() / 255.0)
}

fn typed(view: &View, model: Model, images: AHashMap<String, Arc<Image>>) -> ResolvedView {
    let settings = &view.settings;
    let paints = [keys::PAINT_NAN, keys::PAINT_CLIPPED, keys::PAINT_NEGATIVE].map(|key| settings.flag(key));
    ResolvedView {
        rate: view.per,
        camera: settings.camera(),
        lights: settings.lights(),
        ambient: settings.ambient(),
        object: Object {
            name: settings.mesh().source,
            is_named: settings.is_set(keys::MESH_SOURCE),
            mesh: model.mesh,
            with_tangents: model.with_tangents,
            materials: model.materials,
            is_fitted: settings.flag(keys::MESH_FIT),
            transform: settings.mesh_transform(),
        },
        clock: Clock {
            seconds: settings.number(keys::TIME),
            mouse: DVec2::from_slice(settings.numbers(keys::MOUSE)),
            drag: DVec4::from_slice(settings.numbers(keys::DRAG)),
        },
        values: Values {
            parameters: settings.table(keys::PARAMS).map(|(name, value)| (name.to_owned(), value.clone())).collect(),
            images,
            samplers: samplers(settings),
        },
        display: Display {
            is_linear: settings.is_linear(),
            exposure: settings.number(keys::EXPOSURE).exp2(),
            background: background(settings),
            paint: BVec3::from_array(paints),
        },
        overlays: Overlays {
            wireframe: settings.flag(keys::WIREFRAME),
            normals: settings.flag(keys::NORMAL_LINES),
            watch: settings.text(keys::WATCH).to_owned(),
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
