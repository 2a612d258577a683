//! Fetches what each view names from the store, and settles what the views share.

use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use super::materials;
use super::typed::{ViewAssets, background, typed};
use super::view::{Output, ResolvedView};
use crate::diagnostic::Diagnostic;
use crate::scene::layout::Layout;
use crate::scene::{Captions, Scene, Settings, View, keys};
use crate::shader::Compilable;
use crate::store::{Extras, Fetched, ShaderKey, Store};

pub struct ResolvedScene {
    /// Each view with all its keys. It has no source until its mesh, its images and its environment have been good once.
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
        light_samples: settings.number(keys::LIGHT_SAMPLES) as u32,
        has_labels: settings.flag(keys::LABELS),
    };
    let layout = Layout::new(size, settings, &captions)?;
    let mut resolved =
        ResolvedScene { views: Vec::new(), captions, layout, output, messages: Vec::new(), is_pending: false };
    let assets: Vec<_> = views.iter().map(|view| resolved.assets(store, view)).collect();
    // The lighting models of one picture share a colour space, so that they compare.
    let wants_linear =
        |settings: &Settings| settings.is_set(keys::ENVIRONMENT) || settings.text(keys::TONE_MAP) != "none";
    let auto_is_linear = views.iter().any(|view| wants_linear(&view.settings))
        || assets.iter().flatten().flat_map(ViewAssets::effects).any(|effect| effect.wants_linear);
    for (view, assets) in views.into_iter().zip(assets) {
        let source = assets.map(|assets| {
            let typed = Arc::new(typed(&view, &assets, auto_is_linear));
            ViewSource { view: typed, key: assets.key, text: assets.text, last_good: assets.last_good }
        });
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

    fn assets(&mut self, store: &mut Store, view: &View) -> Option<ViewAssets> {
        let settings = &view.settings;
        let model = self.take(store.model(&settings.mesh(), Extras::default()));
        let images: Vec<_> = (settings.table(keys::TEXTURES))
            .map(|(name, value)| Some((name.to_owned(), self.take(store.image(&value.paths()[0]))?)))
            .collect();
        let environment = settings.path(keys::ENVIRONMENT).map(|source| self.take(store.environment(source)));
        let mut model = model?;
        let images = images.into_iter().collect::<Option<_>>()?;
        let environment = environment.map_or(Some(None), |loaded| loaded.map(Some))?;
        self.messages.extend(environment.iter().flat_map(|own| &own.warnings).cloned());

        let key =
            ShaderKey::new(view, &model.mesh).with_material_maps(materials::named_maps(&model.materials, settings));
        let key = store.shaders.switched(key, settings);
        let (text, last_good) = (store.shaders.compilable(&key), store.shaders.last_good(&key, view.per));
        for text in text.iter().chain(&last_good) {
            let extras = materials::extras(&text.effect, view.per, &model.materials, settings);
            if extras != Extras::default() {
                model = self.take(store.model(&settings.mesh(), extras))?;
            }
        }
        self.messages.extend(model.warnings().cloned());
        let named = text.iter().chain(&last_good).take(1).flat_map(|text| text.effect.images());
        let named: Vec<_> = named.map(|path| Some((path.to_owned(), self.take(store.image(path))?))).collect();
        let named_images = named.into_iter().collect::<Option<_>>()?;
        Some(ViewAssets { model, images, named_images, environment, key, text, last_good })
    }
}
