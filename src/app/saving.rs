//! Taking the picture away: as a screenshot, a scene file or a command.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::state::State;
use crate::files;
use crate::output::{self, Details};
use crate::prepare::PreparedScene;
use crate::prepare::prepare;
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
        figure.run_buffers(renderer, Pace::Live(None))?;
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
        }
        scene.settings.retain(|key| fits(key, figure));
        give_size(&mut scene, figure);
        scene
    }

    /// A file with comments is somebody's own work, which writing the keys again would lose. It gets a new name.
    pub fn save_scene(&mut self, figure: &PreparedScene) -> Result<PathBuf> {
        let (mut scene, opened) = (self.live.scene.clone(), &self.live.opened);
        // A parameter that the file sets stays there, though its shader may lack it at the moment.
        scene.settings.retain(|key| fits(key, figure) || opened.scene.settings.is_set(key));
        let pinned: Vec<_> = scene.views.extract_if(.., |view| view.shows_a_save()).collect();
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
        let (layout, size) =
            (self.live.scene.settings.get(keys::LAYOUT).cloned(), self.live.scene.settings.is_set(keys::SIZE));
        self.live.open(&path)?;
        self.add_pinned(pinned);
        layout.into_iter().for_each(|layout| self.set(keys::LAYOUT, layout));
        if !size {
            self.live.scene.settings.remove(keys::SIZE);
        }
        Ok(path)
    }

    pub fn command(&mut self, figure: &PreparedScene) -> Result<String> {
        let scene = self.picture_scene(figure);
        let shows_a_save = scene.views.iter().any(|view| view.shows_a_save());
        ensure!(
            !shows_a_save,
            "An earlier save lives only in this window, so no command can show it. S saves a screenshot."
        );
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

/// Whether some shader takes the key, which it may not if a parameter has been deleted.
fn fits(key: &str, figure: &PreparedScene) -> bool {
    figure.unused_overrides.iter().all(|(unused, _)| unused != key)
}

/// Gives the scene the size of the picture on screen, unless it has its own.
fn give_size(scene: &mut Scene, figure: &PreparedScene) {
    if !scene.settings.is_set(keys::SIZE) {
        scene.settings.set(keys::SIZE, Value::Numbers(figure.layout.size.as_dvec2().to_array().into()));
    }
}
