//! Taking the picture away: as a screenshot, a scene file or a command.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::groups::parameter_key;
use super::state::State;
use crate::files;
use crate::output::{self, Details};
use crate::prepare::{PreparedScene, ViewSlot, prepare};
use crate::render::buffers::Pace;
use crate::render::tools::faults::inspect;
use crate::render::tools::frame_budget::is_held_back;
use crate::render::{Renderer, capture};
use crate::scene::{Scene, Settings, Value, View, keys};

impl State {
    pub fn screenshot(&mut self, renderer: &mut Renderer, shown: &PreparedScene) -> Result<PathBuf> {
        let scene = self.picture_scene(shown);
        let mut figure = prepare(renderer, &mut self.store, &scene, scene.settings.size())?;
        ensure!(!figure.is_pending, "No screenshot was saved: the scene is still loading");
        if let Some(prepared) = figure.prepared().find(|prepared| is_held_back(prepared, shown.layout.size)) {
            bail!("No screenshot was saved: {} is held back", prepared.effect().file.text.name);
        }
        // At another size the buffers start from frame 0, and the window keeps its own.
        if figure.layout.size == shown.layout.size {
            figure.take_over(&shown.buffer_states()[self.solo.unwrap_or(0)..]);
        }
        figure.run_buffers(renderer, Pace::Live { deadline: None, is_draft: false })?;
        let picture = capture(renderer, &figure.composition())?;
        inspect(renderer, &figure.composition(), &picture)?.sound()?;
        let image = picture.image;
        output::screenshot(image, &Details::of(&scene, &self.store.manifest(&scene)()))
    }

    /// The scene whose picture is the one on screen.
    fn picture_scene(&mut self, figure: &PreparedScene) -> Scene {
        let mut scene = self.shown_scene();
        if let Some(shown) = self.solo.and_then(|solo| figure.views.get(solo)) {
            scene = Scene {
                settings: shown.view.settings.clone(),
                views: vec![View { settings: Settings::default(), ..shown.view.clone() }],
                numbers: scene.numbers,
                ..Scene::default()
            };
            scene.settings.remove(keys::LAYOUT);
            // Another view may have made the picture's colour space linear.
            if shown.prepared.as_ref().is_some_and(|prepared| prepared.view.display.is_linear) {
                scene.settings.set(keys::COLOR_SPACE, Value::Text("linear".into()));
            }
            // Its parameters may have been meant for the other views.
            let is_taken = |name: &str| {
                shown.prepared.iter().flat_map(|prepared| prepared.parameters()).any(|own| own.name == name)
            };
            scene.settings.retain(|key| key.strip_prefix(keys::PARAMS).is_none_or(is_taken));
            // A pin takes no parameter from the scene.
            if shown.view.is_pinned() {
                scene.views[0].settings = scene.settings.clone();
                scene.views[0].settings.retain(|key| key.starts_with(keys::PARAMS));
                scene.settings.retain(|key| !key.starts_with(keys::PARAMS));
            }
        }
        drop_unused(&mut scene, figure, &Scene::default());
        give_size(&mut scene, figure);
        scene
    }

    /// A file with comments is somebody's own work, which writing the keys again would lose. It gets a new name.
    pub fn save_scene(&mut self, figure: &PreparedScene) -> Result<PathBuf> {
        let (mut scene, opened) = (self.live.scene.clone(), &self.live.opened);
        // A parameter that the file sets stays there, though its shader may lack it at the moment.
        drop_unused(&mut scene, figure, &opened.scene);
        if self.store.without_needless_rates(&scene).view_count() != 2 {
            scene.settings.remove(keys::LAYOUT);
        }
        let own = opened.scene_file();
        if own.is_none() {
            give_size(&mut scene, figure);
        }
        let is_plain = |path: &&Path| self.live.errors.is_empty() && Scene::has_comments(path).is_ok_and(|has| !has);
        let path = match own.filter(is_plain) {
            Some(path) => scene.save(path).map(|()| path.to_owned())?,
            None => scene.save_unnamed()?,
        };
        // The file spells out each default, and the window goes on with the keys that were chosen.
        let chosen = self.live.scene.clone();
        self.live.open(&path)?;
        (self.live.scene, self.is_stale) = (chosen, true);
        Ok(path)
    }

    pub fn command(&mut self, figure: &PreparedScene) -> Result<String> {
        let scene = self.picture_scene(figure);
        let shows_a_save = scene.views.iter().any(|view| view.shows_a_save());
        ensure!(!shows_a_save, "No command can show an earlier save until P pins it.");
        // Pasted into a terminal, a control character acts as a key, however it is quoted.
        let is_typable =
            |arguments: &Vec<String>| !arguments.iter().any(|argument| argument.contains(char::is_control));
        let arguments = match scene.to_arguments().filter(is_typable) {
            Some(arguments) => arguments,
            None => vec![scene.save_unnamed()?.display().to_string()],
        };
        let output = files::unused_name("figure", "png").display().to_string();
        let words = ["ndotl", "render"].into_iter().chain(arguments.iter().map(String::as_str)).chain(["-o", &output]);
        Ok(shlex::try_join(words)?)
    }
}

/// Takes out the keys that no shader takes, as when a parameter has been deleted, unless `file` sets them.
fn drop_unused(scene: &mut Scene, figure: &PreparedScene, file: &Scene) {
    let is_written = |key: &str| file.settings.is_set(key) || file.views.iter().any(|view| view.settings.is_set(key));
    // One view may have lost a parameter that another still has.
    let stays = |key: &str, view: Option<&View>| {
        let is_own = |slot: &&ViewSlot| {
            view.is_none_or(|own| (&own.shader, &own.revision) == (&slot.view.shader, &slot.view.revision))
        };
        let takes = |slot: &ViewSlot| {
            let mut parameters = slot.prepared.iter().flat_map(|prepared| prepared.parameters());
            let value = slot.view.settings.get(key);
            parameters
                .any(|own| key == parameter_key(&own.name) && value.is_some_and(|value| own.accept(value).is_some()))
        };
        figure.unused_overrides.iter().all(|(unused, _)| unused != key)
            || is_written(key)
            || figure.views.iter().filter(is_own).any(takes)
    };
    scene.settings.retain(|key| stays(key, None));
    for view in &mut scene.views {
        let before = view.clone();
        view.settings.retain(|key| stays(key, Some(&before)));
    }
}

/// Gives the scene the size of the picture on screen, unless it has its own.
fn give_size(scene: &mut Scene, figure: &PreparedScene) {
    if !scene.settings.is_set(keys::SIZE) {
        scene.settings.set(keys::SIZE, Value::Numbers(figure.layout.size.as_dvec2().to_array().into()));
    }
}
