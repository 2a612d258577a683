//! A sampler's image: its file, typed, dropped or chosen, its thumbnail, and how it is read.

use std::sync::Arc;

use egui::{Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};

use super::controls::{self, ROW_HEIGHT};
use super::{drops, theme, thumbnails};
use crate::app::events::Action;
use crate::app::groups::texture_key;
use crate::app::state::State;
use crate::mesh::{Image, Reading};
use crate::render::PreparedView;
use crate::scene::{Value, keys};
use crate::shader::interface::parameters::Parameter;
use crate::shader::interface::samplers::{Filter, Wrap};

const UNSET: &str = "drop or type a file";

pub fn sampler(ui: &mut Ui, state: &mut State, prepared: &PreparedView, parameter: &Parameter, label: &str) {
    let (name, given) = (&parameter.name, prepared.given_image(&parameter.name));
    let stand_in = parameter.image.and_then(|own| own.stand_in).map(|own| own.name());
    let unset = prepared.material_map(name).map(|_| "the mesh's").or(stand_in).map(|own| format!("({own})"));
    // It may have taken one of the input images in turn.
    let shown_key = given.map_or(texture_key(name), |own| format!("{}{own}", keys::TEXTURES));
    let rows = ui.scope(|ui| {
        path_row(ui, state, &shown_key, label, unset.as_deref().unwrap_or(UNSET));
        let Some((_, sampling)) = prepared.samplings().find(|(own, _)| own == name) else { return };
        let side = 2.0 * ROW_HEIGHT + ui.spacing().item_spacing.y;
        let place = Rect::from_min_size(ui.cursor().min, Vec2::splat(side));
        let wrap = "Unless it is set, a ramp is clamped and other images repeat";
        switch_row(ui, state, &format!("{name}.wrap"), &Wrap::NAMES, sampling.wrap as usize, wrap);
        switch_row(
            ui,
            state,
            &format!("{name}.filter"),
            &Filter::NAMES,
            sampling.filter as usize,
            "Whether texels are blended",
        );
        thumbnail(ui, place, prepared, parameter);
    });
    take_drop(ui, state, rows.response.rect, &shown_key);
}

/// A row that shows an image's name, and takes another.
pub fn image(ui: &mut Ui, state: &mut State, key: &str, name: &str) {
    let row = ui.scope(|ui| path_row(ui, state, key, name, UNSET));
    take_drop(ui, state, row.response.rect, key);
}

fn take_drop(ui: &Ui, state: &mut State, place: Rect, key: &str) {
    if ui.rect_contains_pointer(place) {
        state
            .actions
            .extend(drops::take(ui, &mut state.dropped).into_iter().map(|path| Action::SetPath(key.into(), path)));
    }
}

/// `unset` is what its field says while there is no image.
fn path_row(ui: &mut Ui, state: &mut State, key: &str, name: &str, unset: &str) {
    let own = state.tuned_settings()[0].path(key).map(|path| path.display().to_string());
    let current = own.clone().or(state.live.scene.settings.path(key).map(|path| path.display().to_string()));
    let mut typed = None;
    let resets = controls::row(ui, name, key, own.is_some(), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let width = ui.available_width() - ROW_HEIGHT - 3.0;
        typed =
            controls::text_field(ui, &current.unwrap_or_default(), width, |field| field.hint_text(unset.to_owned()));
        ui.spacing_mut().button_padding.x = 0.0;
        if ui.add_sized(Vec2::splat(ROW_HEIGHT), egui::Button::new("…")).on_hover_text("Choose a file").clicked() {
            state.actions.push(Action::Browse(Some(key.to_owned())));
        }
    });
    if resets || typed.as_ref().is_some_and(|text| text.trim().is_empty()) {
        state.tuned_settings().into_iter().for_each(|settings| drop(settings.remove(key)));
    } else if let Some(text) = typed {
        state.actions.push(Action::SetPath(key.into(), controls::typed_path(&text)));
    }
}

fn switch_row(ui: &mut Ui, state: &mut State, member: &str, options: &[&str], current: usize, hint: &str) {
    let (key, mut picked) = (format!("{}{member}", keys::SAMPLERS), None);
    let resets = controls::row(ui, "", &key, state.tuned_settings()[0].is_set(&key), |ui| {
        picked = controls::switch(ui, options[current], options);
        ui.interact(ui.min_rect(), ui.scope_id().with("hint"), Sense::hover()).on_hover_text(format!("{key}: {hint}"));
    });
    for settings in state.tuned_settings() {
        match picked {
            Some(option) => settings.set(&key, Value::Text(option.into())),
            None if resets => drop(settings.remove(&key)),
            None => {}
        }
    }
}

/// The image that the scene gave it, or else the first of the materials' maps that it reads.
fn image_of<'a>(prepared: &'a PreparedView, name: &str) -> Option<(&'a Arc<Image>, Reading)> {
    if let Some(given) = prepared.given_image(name) {
        return Some((prepared.view.values.images.get(given)?, Reading::Whole));
    }
    let channel = prepared.material_map(name)?;
    let map = prepared.view.object.materials.parts.iter().find_map(|material| material.map(channel))?;
    Some((&map.image, map.reading))
}

fn thumbnail(ui: &mut Ui, place: Rect, prepared: &PreparedView, parameter: &Parameter) {
    match image_of(prepared, &parameter.name) {
        Some((image, reading)) => {
            thumbnails::paint(ui, place, image, reading, Color32::WHITE);
            let size = format!("{}×{}", image.width, image.height);
            ui.interact(place, ui.scope_id().with(("thumbnail", &parameter.name)), Sense::hover()).on_hover_text(size);
        }
        None => {
            ui.painter().rect_filled(place, 0.0, theme::WELL);
            ui.painter().line_segment([place.left_bottom(), place.right_top()], Stroke::new(1.0, theme::RULE));
        }
    }
    ui.painter().rect_stroke(place, 0.0, Stroke::new(1.0, theme::RULE), StrokeKind::Inside);
}
