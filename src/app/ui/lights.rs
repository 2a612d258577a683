//! The panel's section for the lights.

use egui::Ui;
use glam::DVec3;

use super::controls::{self, from, key, row};
use crate::app::state::State;
use crate::scene::keys::{self, MOST_LIGHTS};
use crate::scene::{Settings, Value};

const KINDS: [&str; 3] = ["distant", "point", "spot"];

/// Returns the light whose rows are under the pointer, or are being dragged.
pub fn show(ui: &mut Ui, state: &mut State) -> Option<usize> {
    let mut hovered = None;
    let in_use = state.live.scene.settings.lights_in_use();
    for &index in &in_use {
        let name = if in_use.len() > 1 { format!("Light {}", index + 1) } else { "Kind".into() };
        let rows = ui.scope(|ui| light(ui, state, index, &name)).response.rect.expand2(egui::vec2(0.0, 2.5));
        let press = ui.input(|input| input.pointer.press_origin());
        let is_pressed = press.is_some_and(|at| rows.intersect(ui.clip_rect()).contains(at));
        if is_pressed {
            state.light = index;
        }
        if is_pressed || press.is_none() && ui.rect_contains_pointer(rows) {
            hovered = Some(index);
        }
    }
    key(ui, state, keys::AMBIENT, "Ambient", None);
    let State { live, light, .. } = state;
    let settings = &mut live.scene.settings;
    ui.horizontal(|ui| {
        if let Some(free) =
            (1..MOST_LIGHTS).find(|index| !in_use.contains(index)).filter(|_| ui.button("Add a light").clicked())
        {
            let angle = -1.4 * free as f64;
            settings.set(&keys::of_light(free, keys::LIGHT_DIRECTION), Value::rounded([angle.sin(), 0.1, angle.cos()]));
            settings.set(&keys::of_light(free, keys::LIGHT_INTENSITY), Value::Numbers(vec![0.4]));
            *light = free;
        }
        if let Some(last) = in_use.last().filter(|&&last| last > 0 && ui.button("Remove the last").clicked()) {
            settings.retain(|key| !key.starts_with(&keys::of_light(*last, "light.")));
        }
    });
    hovered
}

fn kind(settings: &Settings, index: usize) -> &'static str {
    let light = settings.light(index);
    KINDS[usize::from(light.is_point) + usize::from(light.spot.is_some())]
}

/// The light stays on the side of the mesh that it was on.
fn change_kind(settings: &mut Settings, index: usize, kind: &str) {
    let own = |first| keys::of_light(index, first);
    let direction = settings.vector(&own(keys::LIGHT_DIRECTION)).unwrap_or_default().normalize_or(DVec3::Z);
    let position = settings.vector(&own(keys::LIGHT_POSITION)).unwrap_or(2.5 * direction);
    for first in [keys::LIGHT_POSITION, keys::LIGHT_TARGET, keys::LIGHT_CONE] {
        settings.remove(&own(first));
    }
    match kind {
        "distant" => {
            settings.set(&own(keys::LIGHT_DIRECTION), Value::rounded(position.normalize_or(DVec3::Z).to_array()))
        }
        _ => settings.set(&own(keys::LIGHT_POSITION), Value::rounded(position.to_array())),
    }
    if kind == "spot" {
        settings.set(&own(keys::LIGHT_CONE), Value::Numbers(settings.effective(&own(keys::LIGHT_CONE))));
    }
}

fn light(ui: &mut Ui, state: &mut State, index: usize, name: &str) {
    let settings = &mut state.live.scene.settings;
    let (current, mut picked) = (kind(settings, index), None);
    row(ui, name, "", false, |ui| picked = controls::switch(ui, current, &KINDS).filter(|kind| *kind != current));
    picked.into_iter().for_each(|kind| change_kind(settings, index, kind));

    let (is_point, is_spot) = (kind(settings, index) != "distant", kind(settings, index) == "spot");
    let rows = [
        (!is_point, keys::LIGHT_DIRECTION, "Direction", None),
        (is_point, keys::LIGHT_POSITION, "Position", None),
        (is_spot, keys::LIGHT_TARGET, "Target", None),
        (is_spot, keys::LIGHT_CONE, "Cone", from(1.0, 180.0)),
        (is_spot, keys::LIGHT_BLEND, "Blend", from(0.0, 1.0)),
        (is_point, keys::LIGHT_FALLOFF, "Falloff", from(0.0, 1.0)),
        (true, keys::LIGHT_COLOR, "Colour", None),
        (true, keys::LIGHT_INTENSITY, "Intensity", from(0.0, 4.0)),
        (!is_point, keys::LIGHT_ANGLE, "Angle", from(0.0, 60.0)),
        (is_point, keys::LIGHT_RADIUS, "Radius", from(0.0, 1.0)),
        (true, keys::LIGHT_SHADOWS, "Shadows", None),
        (true, keys::LIGHT_FOLLOWS, "On camera", None),
    ];
    for (_, first, name, range) in rows.into_iter().filter(|row| row.0) {
        key(ui, state, &keys::of_light(index, first), name, range);
    }
}
