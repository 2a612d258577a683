//! The panel's section for the environment and the floor.

use egui::Ui;

use super::controls::{self, from, key, row};
use crate::app::events::Action;
use crate::app::state::State;
use crate::environment::BUILT_IN;
use crate::scene::keys;

const NONE: &str = "none";
const BROWSE: &str = "Open a file…";

pub fn show(ui: &mut Ui, state: &mut State) {
    let settings = &mut state.live.scene.settings;
    let current =
        settings.path(keys::ENVIRONMENT).and_then(|source| Some(source.file_name()?.to_string_lossy().into_owned()));
    let mut picked = None;
    row(ui, "Panorama", keys::ENVIRONMENT, false, |ui| {
        let options = || [NONE].into_iter().chain(BUILT_IN.map(|(name, _)| name)).chain([BROWSE]).collect();
        picked = controls::pick(ui, current.as_deref().unwrap_or(NONE), options);
    });
    match picked {
        // The light that the environment took the place of comes back.
        Some(NONE) if settings.remove(keys::ENVIRONMENT).is_some() && settings.number(keys::LIGHT_INTENSITY) == 0.0 => {
            settings.remove(keys::LIGHT_INTENSITY);
        }
        Some(NONE) | None => {}
        Some(BROWSE) => state.actions.push(Action::Browse(Some(keys::ENVIRONMENT.into()))),
        Some(name) => state.actions.push(Action::SetPath(keys::ENVIRONMENT.into(), name.into())),
    }
    if current.is_some() {
        key(ui, state, keys::ENVIRONMENT_INTENSITY, "Intensity", from(0.0, 4.0));
        key(ui, state, keys::ENVIRONMENT_TURN, "Turn", from(0.0, 360.0));
        key(ui, state, keys::ENVIRONMENT_SHOW, "Background", None);
        key(ui, state, keys::ENVIRONMENT_BLUR, "Blur", from(0.0, 1.0));
        key(ui, state, keys::ENVIRONMENT_SHADOWS, "Shadows", None);
    }
    key(ui, state, keys::FLOOR, "Floor", None);
    if state.live.scene.settings.text(keys::FLOOR) == "matte" {
        key(ui, state, keys::FLOOR_COLOR, "Colour", None);
    }
}
