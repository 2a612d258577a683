//! What keys and buttons do.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::events::{Action, Event};
use super::state::{Probe, State};
use crate::diagnostic::Diagnostic;
use crate::environment::is_hdr_panorama;
use crate::files;

use crate::prepare::PreparedScene;
use crate::render::Renderer;
use crate::scene::stored::{Stored, may_hold_scene};
use crate::scene::{self, Input, Revision, Scene, Value, keys};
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
            Action::Pin => self.pin()?,
            Action::Back => self.back(),
            Action::Quit => self.quits = true,
            Action::Browse(key) => self.browse(key),
            Action::MissDialog => {
                bail!("This system has no file dialog. Type the path under Views, or install zenity.")
            }
            Action::Open(path) => self.open(&path)?,
            Action::SetPath(key, path) if key == keys::ENVIRONMENT => self.light_by(&nearby(&path)),
            Action::SetPath(key, path) => self.live.scene.settings.set_path(&key, &nearby(&path)),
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
            || self.step.take().is_some();
        self.hides_warnings |= !closed;
    }

    fn pin(&mut self) -> Result<()> {
        let unpins = self.has_pin() && self.step.is_none();
        let view = self.edited_view().cloned().context("There is no shader to pin")?;
        let save = self.step.take().or(self.saves().checked_sub(1)).context("There is no good save to pin yet")?;
        self.live.scene.views.retain(|view| !view.shows_a_save());
        if !unpins {
            self.add_pinned(self.live.scene.past_of(&view, &Revision::Save(save)));
        }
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

    /// A shader joins the views, or replaces them if they are the classic ones that nobody asked for.
    fn open(&mut self, path: &Path) -> Result<()> {
        let path = &nearby(path);
        let kind = Input::of(path)?;
        if !scene::is_name(path) {
            files::open(path, u64::MAX).with_context(|| format!("cannot read {}", path.display()))?;
        }
        let holds_scene = || may_hold_scene(path) && Stored::read(path).is_ok_and(|stored| stored.is_some());
        if kind == Input::Scene || holds_scene() {
            (self.solo, self.step) = (None, None);
            return self.live.open(path);
        } else if is_hdr_panorama(path) {
            self.light_by(path);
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
        let materials = scene.add_inputs(std::slice::from_ref(path), &scene::Settings::default())?;
        if kind == Input::Mesh && were_classics && scene.has_physical_materials() {
            scene.show_physically();
            self.solo = None;
        }
        self.live.opened.materials.warnings.extend(materials.warnings);
        Ok(())
    }
}

/// Relative to the working folder, if it lies inside.
fn nearby(path: &Path) -> PathBuf {
    std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_owned()
}
