//! What keys and buttons do.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::events::{Action, Event};
use super::groups::{groups, is_swept, parameter_key, texture_key};
use super::state::{Probe, State};
use crate::diagnostic::Diagnostic;
use crate::environment::is_hdr_panorama;
use crate::files::{self, nearby};
use crate::prepare::PreparedScene;
use crate::render::Renderer;
use crate::scene::stored::{Stored, may_hold_scene};
use crate::scene::{self, Input, Revision, Scene, Settings, Value, keys};
use crate::shader::interface::parameters::Type;
use crate::store::Library;

/// Nobody cancels a dialog this soon, so it was never shown.
const NO_DIALOG: Duration = Duration::from_millis(300);

/// What actions need of the window.
pub struct ActionContext<'a> {
    pub renderer: &'a mut Renderer,
    pub figure: Option<&'a PreparedScene>,
    pub copy: &'a mut dyn FnMut(String),
}

impl State {
    /// A failure is told to the user, and changes nothing.
    pub fn act(&mut self, mut context: ActionContext) {
        for action in std::mem::take(&mut self.actions) {
            if let Err(error) = self.perform(action, &mut context) {
                self.notify(Diagnostic::from(error).message);
            }
        }
    }

    fn perform(&mut self, action: Action, context: &mut ActionContext) -> Result<()> {
        let settings = &self.live.scene.settings;
        let figure = || context.figure.context("There is no picture yet");
        match action {
            Action::ToggleKeys => self.shows_keys ^= true,
            Action::TogglePanel => self.shows_panel ^= true,
            Action::ToggleProbe => self.probe = self.probe.is_none().then(Probe::default),
            Action::ToggleLobes => self.shows_lobes ^= true,
            Action::TogglePlay => self.is_playing ^= true,
            Action::Toggle(key) => self.set(key, Value::Bool(!settings.flag(key))),
            Action::StepTime => {
                self.set(keys::TIME, Value::rounded([settings.number(keys::TIME) + 1.0 / 60.0]));
                self.is_playing = false;
            }
            Action::RestartTime => self.live.scene.settings.remove(keys::TIME).map_or((), drop),
            Action::ResetCamera => {
                let mut camera = self.live.opened.scene.settings.clone();
                camera.retain(|key| key.starts_with("camera."));
                self.live.scene.settings.retain(|key| !key.starts_with("camera."));
                self.live.scene.settings.overlay(&camera);
            }
            Action::NextLayout => {
                ensure!(self.view_count == 2, "Wipe and diff compare two views, and there are {}", self.view_count);
                let layouts = ["grid", "wipe", "diff"].into_iter().cycle();
                let next = layouts.skip_while(|name| *name != settings.text(keys::LAYOUT)).nth(1).unwrap_or_default();
                self.set(keys::LAYOUT, Value::Text(next.into()));
                self.solo = None;
            }
            Action::Flip => self.solo = Some(self.solo.map_or(0, |view| (view + 1) % self.view_count)),
            Action::StepSave(by) => {
                let last = self.saves().saturating_sub(1);
                self.step = Some(self.step.unwrap_or(last).saturating_add_signed(by)).filter(|&step| step < last);
            }
            Action::Pin => self.pin(figure()?)?,
            Action::Undo | Action::Redo => {
                let is_undo = action == Action::Undo;
                ensure!(
                    self.history.step(&mut self.live, is_undo),
                    "Nothing to {}",
                    if is_undo { "undo" } else { "redo" }
                );
                // A default that comes back with an unsaved number is no new edit.
                (self.is_unkept, self.is_stale, self.defaults) = (true, true, Default::default());
            }
            Action::ToggleSource => {
                (self.shows_source, self.shows_panel) = (!(self.shows_source && self.shows_panel), true)
            }
            // Until the driver is done, the figure is of an older text.
            Action::WriteBack if figure()?.is_compiling => self.actions.push(action),
            Action::WriteBack => {
                let outcome = self.write_back(figure()?)?;
                self.notify(outcome);
            }
            Action::Back => self.back(),
            Action::Quit => self.quits = true,
            Action::Browse(key) => self.browse(key),
            Action::MissDialog => {
                bail!("This system has no file dialog. Type the path under Views, or install zenity.")
            }
            Action::Open(path) => self.open(&path, context.figure)?,
            Action::SetPath(key, path) if key == keys::ENVIRONMENT => self.light_by(&nearby(&path)),
            Action::SetPath(key, path) => self.give_image(&key, &nearby(&path))?,
            Action::Edit(name) => {
                let path = Library::new(settings.path(keys::LIBRARY)).copy_out(&name)?;
                self.notify(format!("Copied to {}. Edit that file: each save shows here.", path.display()));
            }
            Action::Screenshot => {
                let path = self.screenshot(context.renderer, figure()?)?;
                self.notify(format!("Saved {}", path.display()));
            }
            Action::SaveScene => {
                let path = self.save_scene(figure()?)?;
                self.notify(format!("Saved {}. Edits to it show here.", path.display()));
            }
            Action::CopyCommand => {
                let command = self.command(figure()?)?;
                (context.copy)(command.clone());
                self.notify(format!("Copied: {command}"));
            }
        }
        Ok(())
    }

    fn back(&mut self) {
        let closed = std::mem::take(&mut self.shows_keys)
            || self.probe.take().is_some()
            || std::mem::take(&mut self.shows_lobes)
            || self.solo.take().is_some()
            || self.step.take().is_some()
            || std::mem::take(&mut self.shows_source);
        self.hides_warnings |= !closed;
    }

    /// The pin takes the values that the shader has now. Later ones do not reach it.
    fn pin(&mut self, figure: &PreparedScene) -> Result<()> {
        let view = self.edited_view().cloned().context("There is no shader to pin")?;
        let (scene, mut pinned) = (&self.live.scene, Vec::new());
        if !self.has_pin() || self.step.is_some() {
            let (revision, kept) =
                self.store.shaders.pin(&view, self.step).context("There is no good save to pin yet")?;
            let own = groups(scene, Some(figure)).into_iter().filter(|own| own.view == view);
            let own_keys =
                own.flat_map(|own| own.prepared()).flat_map(|own| own.parameters()).map(|own| match own.kind {
                    Type::Sampler2D => texture_key(&own.name),
                    _ => parameter_key(&own.name),
                });
            let (own_keys, mut values) = (Vec::from_iter(own_keys), scene.settings.clone());
            values.retain(|key| {
                own_keys.iter().any(|own| own == key) && !is_swept(scene, key) && !view.settings.is_set(key)
            });
            pinned = scene.past_of(&view, &revision);
            pinned.iter_mut().for_each(|view| view.settings.overlay(&values));
            if let Err(error) = kept {
                self.notify(format!("The pin lasts only while this window is open: {error:#}"));
            }
        }
        let views = &mut self.live.scene.views;
        views.retain(|view| !view.is_pinned());
        let place = views.iter().position(|own| own.shader == view.shader).unwrap_or(0);
        views.splice(place..place, pinned);
        (self.step, self.tuned) = (None, None);
        Ok(())
    }

    /// The dialog runs on its own thread, so that the window goes on.
    fn browse(&self, key: Option<String>) {
        let proxy = self.proxy.clone();
        std::thread::spawn(move || {
            let dialog = rfd::FileDialog::new().set_directory(std::env::current_dir().unwrap_or_default());
            let start = Instant::now();
            let action = match (dialog.pick_file(), key) {
                (Some(path), Some(key)) => Action::SetPath(key, path),
                (Some(path), None) => Action::Open(path),
                (None, _) if start.elapsed() < NO_DIALOG => Action::MissDialog,
                (None, _) => return,
            };
            let _ = proxy.send_event(Event::Act(action));
        });
    }

    fn light_by(&mut self, environment: &Path) {
        let are_lighting_models = self.store.shaders.are_lighting_models(&self.live.scene);
        self.live.scene.light_by(environment, are_lighting_models);
    }

    fn give_image(&mut self, key: &str, path: &Path) -> Result<()> {
        files::open(path, u64::MAX).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(Input::of(path).is_ok_and(|kind| kind == Input::Image), "{} is not an image", path.display());
        self.tuned_settings().into_iter().for_each(|settings| settings.set_path(key, path));
        Ok(())
    }

    /// A shader joins the views, or replaces them if they are the classic ones that nobody asked for.
    fn open(&mut self, path: &Path, figure: Option<&PreparedScene>) -> Result<()> {
        let path = &nearby(path);
        let kind = Input::of(path)?;
        if !scene::is_name(path) {
            files::open(path, u64::MAX).with_context(|| format!("cannot read {}", path.display()))?;
        }
        let holds_scene = || may_hold_scene(path) && Stored::read(path).is_ok_and(|stored| stored.is_some());
        if kind == Input::Scene || holds_scene() {
            self.history.record(&self.live.scene, false);
            let origin = self.live.open(path)?;
            self.history.push(&self.live.scene, Some(origin));
            (self.solo, self.step, self.tuned, self.is_unkept) = (None, None, None, true);
            (self.is_stale, self.defaults) = (true, Default::default());
            return Ok(());
        } else if is_hdr_panorama(path) {
            self.light_by(path);
            return Ok(());
        } else if let Some((key, name)) = figure.filter(|_| kind == Input::Image).and_then(open_sampler) {
            self.give_image(&key, path)?;
            self.notify(format!("{} went to `{name}`.", path.display()));
            return Ok(());
        }
        let scene = &mut self.live.scene;
        let mut classics = Scene::default();
        classics.set_rates(&[]);
        if let Some(stage) = kind.earlier_stage() {
            let mut plain = scene.views.iter_mut().filter(|view| !scene::is_name(&view.shader)).peekable();
            ensure!(plain.peek().is_some(), "{} is a {stage} shader: open a fragment shader first", path.display());
            plain.for_each(|view| *kind.slot(view) = Some(path.clone()));
            return Ok(());
        }
        let were_classics = scene.views == classics.views;
        if matches!(kind, Input::Shader | Input::Material) && were_classics {
            scene.views.clear();
        }
        let materials = scene.add_inputs(std::slice::from_ref(path), &Settings::default())?;
        if kind == Input::Mesh && were_classics && scene.has_physical_materials() {
            scene.show_physically();
            self.solo = None;
        }
        self.live.opened.materials.warnings.extend(materials.warnings);
        Ok(())
    }
}

/// The key and the name of the sampler that an opened image is for: the first that has none, or else the first.
fn open_sampler(figure: &PreparedScene) -> Option<(String, &str)> {
    let live = figure.views.iter().filter(|slot| slot.view.revision == Revision::Disk);
    let samplers = live.filter_map(|slot| slot.prepared.as_ref()).flat_map(|prepared| {
        let samplers = prepared.parameters().filter(|own| own.kind == Type::Sampler2D);
        samplers.map(|own| (prepared.given_image(&own.name).is_some(), own.name.as_str()))
    });
    samplers.min_by_key(|(has_image, _)| *has_image).map(|(_, name)| (texture_key(name), name))
}
