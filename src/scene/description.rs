//! A scene's views, sweeps and animation, and how they combine.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::keys;
use super::numbers::UnsavedNumbers;
use super::settings::{self, Settings};
use super::sweep::Sweep;
use super::value::{Value, is_name};
use super::view::{Rate, View};
use crate::{files, mesh};

/// The models shown when no shader is named.
pub const CLASSICS: [&str; 4] = ["lambert", "half-lambert", "phong", "blinn-phong"];

/// The one shown instead on a mesh with physical materials.
const PHYSICAL: &str = "pbr";

pub const MOST_VIEWS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub settings: Settings,
    pub views: Vec<View>,
    pub sweeps: Vec<Sweep>,
    /// One frame for each value.
    pub animation: Option<Sweep>,
    pub numbers: UnsavedNumbers,
    /// The folder of the scene file that it came from. Labels may name the folders inside it.
    pub folder: Option<PathBuf>,
}

impl Scene {
    /// Shows each shader at each of `rates`. A scene with no shader gets the classic models, or `pbr` if its mesh asks for that.
    pub fn set_rates(&mut self, rates: &[Rate]) {
        let mut rates = rates;
        if self.views.is_empty() && self.has_physical_materials() {
            self.show_physically();
        } else if self.views.is_empty() {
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

    /// Whether a mesh's materials, or the images given to them, state a roughness or a metalness.
    pub fn has_physical_materials(&self) -> bool {
        let swept = self.sweeps.iter().filter(|sweep| sweep.key == keys::MESH_SOURCE).flat_map(|sweep| &sweep.values);
        let meshes = swept.chain(self.settings.get(keys::MESH_SOURCE)).flat_map(Value::paths);
        // A scene file that names an OBJ and no shader has always meant the classic models.
        let mut meshes = meshes.filter(|path| self.folder.is_none() || files::extension(path) != "obj");
        self.settings.table(keys::TEXTURES).any(|(name, _)| ["roughness", "metallic"].contains(&name))
            || meshes.any(|path| mesh::has_physical_materials(path))
    }

    /// One view of `pbr` under the studio's light and the Khronos tone map, unless keys say otherwise.
    pub fn show_physically(&mut self) {
        self.views = vec![View::new(PHYSICAL)];
        let is_free = |scene: &Self, key| !scene.settings.is_set(key) && scene.sweeps.iter().all(|own| own.key != key);
        if is_free(self, keys::TONE_MAP) {
            self.settings.set(keys::TONE_MAP, Value::Text("neutral".into()));
        }
        if is_free(self, keys::ENVIRONMENT) {
            self.light_by(Path::new("studio"), true);
        } else {
            self.turn_default_light_off();
        }
    }

    /// Sets the environment. It takes the place of a light that no key has set, unless a shader with its own `main` needs that.
    pub fn light_by(&mut self, environment: &Path, are_all_lighting_models: bool) {
        self.apply(&Settings::one(keys::ENVIRONMENT, Value::Paths(vec![environment.to_owned()])));
        if are_all_lighting_models {
            self.turn_default_light_off();
        }
    }

    fn turn_default_light_off(&mut self) {
        let own = self.views.iter().map(|view| &view.settings).chain([&self.settings]).flat_map(Settings::iter);
        let swept = self.sweeps.iter().chain(&self.animation).map(|sweep| sweep.key.as_str());
        if !own.map(|(key, _)| key).chain(swept).any(|key| key.starts_with("light")) {
            self.settings.set(keys::LIGHT_INTENSITY, Value::Numbers(vec![0.0]));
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
        if old.numbers != new.numbers {
            self.numbers.clone_from(&new.numbers);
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
            numbers: self.numbers.clone(),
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

    /// The views, with those together that show one shader at several rates.
    pub fn view_groups(&self) -> impl Iterator<Item = &[View]> {
        self.views.chunk_by(View::is_other_rate_of)
    }

    /// How many views [`Self::expand`] gives.
    pub fn view_count(&self) -> usize {
        self.sweeps.iter().fold(self.views.len(), |count, sweep| count.saturating_mul(sweep.values.len()))
    }

    /// Every view at every swept value, with all its keys. The last sweep changes fastest.
    pub fn expand(&self) -> Result<Vec<View>> {
        let count = self.view_count();
        ensure!(count <= MOST_VIEWS, "the scene has {count} views, and the limit is {MOST_VIEWS}");
        let swept = |view: &View, value: Settings| {
            let mut view = view.clone();
            view.settings.overlay(&value);
            view
        };
        let mut views: Vec<_> = self.views.iter().map(|view| view.under(&self.settings)).collect();
        for sweep in &self.sweeps {
            views = views.iter().flat_map(|view| sweep.settings().map(|value| swept(view, value))).collect();
        }
        Ok(views)
    }

    /// Rewrites each path of a file or folder. `map` is told whether it is a folder's. Built-in names stay.
    pub fn map_paths(&mut self, map: &dyn Fn(&Path, bool) -> PathBuf) {
        self.settings.map_paths(map);
        self.numbers.map_paths(map);
        for view in &mut self.views {
            view.settings.map_paths(map);
            for path in [Some(&mut view.shader), view.vertex.as_mut(), view.geometry.as_mut()].into_iter().flatten() {
                if !is_name(path) {
                    *path = map(path, false);
                }
            }
        }
        for sweep in self.sweeps.iter_mut().chain(&mut self.animation) {
            for value in &mut sweep.values {
                settings::map_paths(&sweep.key, value, map);
            }
        }
    }
}
