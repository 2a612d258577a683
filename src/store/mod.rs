//! Everything that a scene's files hold, read once and read again when they change. No GL.

mod git;
mod hashing;
mod job;
mod library;
mod manifest;
mod models;
mod pins;
mod rates;
mod shaders;
mod sources;
mod write_back;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ahash::AHashMap;
use indicatif::{ProgressBar, ProgressStyle};

pub use self::git::resolve_revision;
pub use self::job::{Fetched, Loading};
use self::job::{Slots, Wake};
pub use self::library::Library;
pub use self::manifest::{Coverage, Manifest};
use self::models::ModelSlot;
pub use self::models::{Extras, Model};
pub use self::shaders::{Loaded, ShaderKey, Shaders};
pub use self::sources::{Reads, Sources, Tree, with_numbers};
pub use self::write_back::{Change, write_back};
use crate::environment::Environment;
use crate::files::Seen;
use crate::mesh::{self, Image};
use crate::scene::{Scene, keys};

/// Work that takes longer shows its progress in the terminal.
pub const PATIENCE: Duration = Duration::from_secs(1);

/// Meshes, images and environments load on threads of their own.
#[derive(Default)]
pub struct Store {
    pub shaders: Shaders,
    models: Vec<ModelSlot>,
    images: Slots<Image>,
    environments: Slots<Environment>,
    /// Whether each shader file, when it was last good, had no lighting function.
    were_plain: AHashMap<PathBuf, bool>,
    wake: Wake,
    bar: Option<ProgressBar>,
}

impl Store {
    /// `wake` is called, on another thread, each time a load ends.
    pub fn when_loaded(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake.get_or_init(|| Box::new(wake));
    }

    /// Starts to load the scene's meshes and images, so that they are read while GL starts.
    pub fn loading(scene: &Scene) -> Self {
        let mut store = Self::default();
        store.prefetch(scene);
        store
    }

    pub fn prefetch(&mut self, scene: &Scene) {
        for view in scene.expand().unwrap_or_default() {
            self.model(&view.settings.mesh(), Extras::default());
            if let Some(source) = view.settings.path(keys::ENVIRONMENT) {
                self.environment(source);
            }
            for (_, value) in view.settings.table(keys::TEXTURES) {
                self.image(&value.paths()[0]);
            }
        }
    }

    /// The value is `None` until the model has the `extras`.
    pub fn model(&mut self, request: &mesh::Request, extras: Extras) -> Fetched<Model> {
        let index = self.models.iter().position(|slot| slot.request == *request).unwrap_or_else(|| {
            self.models.push(ModelSlot::new(request));
            self.models.len() - 1
        });
        self.models[index].fetch(extras, &self.wake)
    }

    pub fn image(&mut self, path: &Path) -> Fetched<Arc<Image>> {
        self.images.fetch(path, &self.wake, Image::load)
    }

    pub fn environment(&mut self, source: &Path) -> Fetched<Arc<Environment>> {
        self.environments.fetch(source, &self.wake, Environment::load)
    }

    /// Marks what depends on these paths, to be read again when next needed.
    pub fn refresh(&mut self, changed: &[PathBuf]) {
        self.shaders.refresh(changed);
        self.models.iter_mut().for_each(|slot| slot.refresh(changed));
        self.images.refresh(changed);
        self.environments.refresh(changed);
    }

    /// Forgets what has not been asked for since the last call.
    pub fn trim(&mut self) {
        self.shaders.trim();
        self.trim_data();
    }

    /// The same for meshes and images alone. A load that nobody waits for any more is cancelled.
    pub fn trim_data(&mut self) {
        self.models.retain_mut(|model| model.slot.take_used());
        self.images.trim();
        self.environments.trim();
    }

    /// The meshes, materials and images that were read, or sought in vain.
    pub fn data_files(&self) -> impl Iterator<Item = &Seen> {
        let models = self.models.iter().flat_map(|model| &model.slot.seen);
        models.chain(self.images.seen(|_| true)).chain(self.environments.seen(|_| true))
    }

    /// Every path that was read, or sought in vain.
    pub fn seen(&self) -> Vec<Seen> {
        self.shaders.sources.seen().chain(self.data_files()).cloned().collect()
    }

    /// Waits up to `limit` for the loads under way, and returns one that is not done yet.
    pub fn settle(&mut self, limit: Duration) -> Option<Loading> {
        let models = self.models.iter_mut().map(|model| model.slot.settle(limit));
        let loading =
            models.flatten().next().or_else(|| self.images.settle(limit)).or_else(|| self.environments.settle(limit));
        match &loading {
            Some(loading) if loading.elapsed > PATIENCE => {
                let bar = self.bar.get_or_insert_with(|| progress_bar(100, format!("Loading {}", loading.name)));
                bar.set_position((loading.fraction * 100.0) as u64);
            }
            _ => self.bar = None,
        }
        loading
    }

    pub fn wait(&mut self) {
        while self.settle(Duration::from_millis(100)).is_some() {}
    }
}

/// A bar on standard error, if that is a terminal. It is gone when dropped.
pub fn progress_bar(length: usize, message: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%").expect("the template is valid");
    let bar = ProgressBar::new(length as u64).with_style(style.progress_chars("=> "));
    bar.with_message(message).with_finish(indicatif::ProgressFinish::AndClear)
}
