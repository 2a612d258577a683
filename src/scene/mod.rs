//! The scene: plain data that says everything about a picture. No GL, no window.

mod command;
mod file;
mod inputs;
pub mod keys;
mod labels;
pub mod layout;
mod look;
mod settings;
pub mod stored;
mod sweep;
mod value;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use self::inputs::Input;
pub use self::labels::{Captions, title};
pub use self::look::{Camera, Light, decode_srgb, encode_srgb};
pub use self::settings::Settings;
pub use self::sweep::{Sweep, steps};
pub use self::value::Value;

/// The models shown when no shader is named.
pub const CLASSICS: [&str; 4] = ["lambert", "half-lambert", "phong", "blinn-phong"];

pub const MOST_VIEWS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub settings: Settings,
    pub views: Vec<View>,
    pub sweeps: Vec<Sweep>,
    /// One frame for each value.
    pub animation: Option<Sweep>,
    /// The folder of the scene file that it came from. Labels may name the folders inside it.
    pub folder: Option<PathBuf>,
}

/// One shader at one rate.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// A library model's name, or a file.
    pub shader: PathBuf,
    pub vertex: Option<PathBuf>,
    pub per: Rate,
    pub revision: Revision,
    pub label: Option<String>,
    /// In [`Scene::views`], the keys that this view overrides. After [`Scene::expand`], all its keys.
    pub settings: Settings,
}

/// Where lighting is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Rate {
    Vertex,
    Fragment,
    Face,
}

/// Which text of a shader a view shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Revision {
    Disk,
    Git(String),
    /// A good save of this run, counted from 0.
    Save(usize),
}

impl Rate {
    pub const ALL: [Self; 3] = [Self::Vertex, Self::Fragment, Self::Face];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
            Self::Face => "face",
        }
    }

    fn parse(text: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|rate| rate.name() == text) {
            Some(rate) => Ok(rate),
            None => bail!("`per` is vertex, fragment or face, not `{text}`"),
        }
    }
}

impl View {
    pub fn new(shader: impl Into<PathBuf>) -> Self {
        let (per, revision) = (Rate::Fragment, Revision::Disk);
        Self { shader: shader.into(), vertex: None, per, revision, label: None, settings: Settings::default() }
    }

    /// The view with its own keys laid over `shared`.
    pub fn under(&self, shared: &Settings) -> Self {
        let mut settings = shared.clone();
        settings.overlay(&self.settings);
        Self { settings, ..self.clone() }
    }

    /// Whether it shows an earlier save of this run, which no file or command can name.
    pub fn shows_a_save(&self) -> bool {
        matches!(self.revision, Revision::Save(_))
    }

    /// Whether the two differ in nothing but their rate.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        *self == Self { per: self.per, ..other.clone() }
    }
}

/// Whether `path` is a bare word, which names something built in, not a file.
pub fn is_name(path: &Path) -> bool {
    path.extension().is_none() && path.file_name() == Some(path.as_os_str())
}

impl Scene {
    /// Shows each shader at each of `rates`. A scene with no shader gets the classic models.
    pub fn set_rates(&mut self, rates: &[Rate]) {
        let mut rates = rates;
        if self.views.is_empty() {
            self.views = CLASSICS.map(View::new).into();
            if rates.is_empty() {
                rates = &[Rate::Vertex, Rate::Fragment];
            }
        }
        if !rates.is_empty() {
            self.views.dedup_by(|next, first| next.per != first.per && next.is_twin_of(first));
            self.views =
                (self.views.iter()).flat_map(|view| rates.iter().map(|&per| View { per, ..view.clone() })).collect();
        }
    }

    /// Lays `settings` over the scene's. A key that gets a value is swept no longer.
    pub fn apply(&mut self, settings: &Settings) {
        self.settings.overlay(settings);
        self.sweeps.retain(|sweep| !settings.is_set(&sweep.key));
        self.animation.take_if(|animation| settings.is_set(&animation.key));
    }

    pub fn add_sweep(&mut self, sweep: Sweep) {
        self.animation.take_if(|animation| animation.key == sweep.key);
        self.sweeps.retain(|old| old.key != sweep.key);
        self.sweeps.push(sweep);
    }

    /// Takes over what changed from `old` to `new`, and keeps all else as it is.
    pub fn merge(&mut self, old: &Self, new: &Self) {
        self.settings.merge(&old.settings, &new.settings);
        if old.views != new.views {
            self.views.clone_from(&new.views);
        }
        if old.sweeps != new.sweeps {
            self.sweeps.clone_from(&new.sweeps);
        }
        self.animation.clone_from(&new.animation);
    }

    /// The scene at one step of its animation, which wins over a view's own key as a sweep does.
    pub fn frame(&self, index: usize) -> Self {
        let mut frame = Self {
            settings: self.settings.clone(),
            views: self.views.clone(),
            sweeps: self.sweeps.clone(),
            animation: None,
            folder: self.folder.clone(),
        };
        if let Some(Sweep { key, values }) = &self.animation {
            let step = Settings::one(key, values[index].clone());
            frame.apply(&step);
            for view in &mut frame.views {
                view.settings.overlay(&step);
                view.settings.remove(key);
            }
        }
        frame
    }

    pub fn frame_count(&self) -> usize {
        self.animation.as_ref().map_or(1, |animation| animation.values.len())
    }

    /// Whether its frames may read different files. Those that differ only in numbers do not.
    pub fn animates_files(&self) -> bool {
        self.animation.iter().flat_map(|animation| &animation.values).any(|value| !matches!(value, Value::Numbers(_)))
    }

    /// Every file and folder that it names, in any view or frame.
    pub fn named_files(&self) -> BTreeSet<PathBuf> {
        let named = RefCell::new(BTreeSet::new());
        self.clone().map_paths(&|path, _| {
            named.borrow_mut().insert(path.to_owned());
            PathBuf::new()
        });
        named.into_inner()
    }

    /// How many views [`Self::expand`] gives.
    pub fn view_count(&self) -> usize {
        self.sweeps.iter().fold(self.views.len(), |count, sweep| count.saturating_mul(sweep.values.len()))
    }

    /// Every view at every swept value, with all its keys. The last sweep changes fastest.
    pub fn expand(&self) -> Result<Vec<View>> {
        let count = self.view_count();
        ensure!(count <= MOST_VIEWS, "the scene has {count} views, and the limit is {MOST_VIEWS}");
        let swept = |view: &View, value: Settings| View { settings: value, ..view.clone() }.under(&view.settings);
        let mut views: Vec<_> = self.views.iter().map(|view| view.under(&self.settings)).collect();
        for sweep in &self.sweeps {
            views = views.iter().flat_map(|view| sweep.settings().map(|value| swept(view, value))).collect();
        }
        Ok(views)
    }

    /// Rewrites each path of a file or folder. `map` is told whether it is a folder's. Built-in names stay.
    pub fn map_paths(&mut self, map: &dyn Fn(&Path, bool) -> PathBuf) {
        self.settings.map_paths(map);
        for view in &mut self.views {
            view.settings.map_paths(map);
            for path in [Some(&mut view.shader), view.vertex.as_mut()].into_iter().flatten() {
                if !is_name(path) {
                    *path = map(path, false);
                }
            }
        }
        for sweep in self.sweeps.iter_mut().chain(&mut self.animation) {
            for value in &mut sweep.values {
                value.map_paths(&sweep.key, map);
            }
        }
    }
}
