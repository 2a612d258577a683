//! The pointer over the picture: orbit, zoom, pan, the light, the wipe's divider, the probe and shaders' mouse.

use egui::{CursorIcon, MouseWheelUnit, PointerButton, Response, Ui};
use glam::{DQuat, DVec2, DVec3};

use super::state::State;
use crate::prepare::PreparedScene;
use crate::scene::layout::Tile;
use crate::scene::{Value, keys};
use crate::shader::interface::builtin::BuiltinUniform;

/// Radians for each point dragged.
const TURN: f64 = 0.008;

/// Short of the poles, where the camera's up would flip.
const STEEPEST: f64 = 1.56;

/// How near the divider, in points, a press takes hold of it.
const GRIP: f64 = 10.0;

pub fn handle(ui: &Ui, response: &Response, state: &mut State, figure: &PreparedScene) {
    let scale = f64::from(ui.pixels_per_point());
    let in_pixels = |at: egui::Pos2| DVec2::new(at.x.into(), at.y.into()) * scale;
    let (pointer, press, modifiers) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.press_origin(), input.modifiers));
    let (pointer, press) =
        (pointer.map(in_pixels), press.map(in_pixels).filter(|_| response.is_pointer_button_down_on()));
    let Some(pointer) = pointer.filter(|_| response.hovered() || response.dragged()) else { return release(state) };
    let layout = &figure.layout;
    let Some(tile) = layout.tile_at(press.unwrap_or(pointer).as_ivec2()).or(layout.tiles.first()) else { return };
    let reads = |feed| figure.views[tile.view].prepared.as_ref().is_some_and(|prepared| prepared.reads(feed));

    if let Some(probe) = &mut state.probe {
        probe.is_pinned ^= response.clicked();
        if !probe.is_pinned && press.is_none() {
            probe.at =
                tile.clip.contains(pointer.as_ivec2()).then(|| (tile.view, tile.point_at(pointer.floor() + 0.5)));
        } else if response.clicked() {
            probe.at = Some((tile.view, tile.point_at(pointer.floor() + 0.5)));
        }
    }
    let from_bottom = |at| DVec2::Y + fractions(tile, at) * DVec2::new(1.0, -1.0);
    if reads(BuiltinUniform::Mouse) {
        state.set(keys::MOUSE, Value::rounded(from_bottom(pointer).to_array()));
    }

    let is_wipe = layout.tiles.len() == 2 && layout.tiles[0].frame == layout.tiles[1].frame;
    let is_on_divider =
        is_wipe && (press.unwrap_or(pointer).x - f64::from(layout.tiles[1].clip.min.x)).abs() < GRIP * scale;
    let holds_divider = ui.data_mut(|data| {
        let holds = data.get_temp_mut_or_default::<Option<bool>>(response.id);
        *holds = press.map(|_| holds.unwrap_or(is_on_divider));
        holds.unwrap_or(is_on_divider)
    });
    if holds_divider {
        ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
    }

    let drag = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into());
    let is_primary = ui.input(|input| input.pointer.primary_down());
    match press {
        None => release(state),
        Some(press) if is_primary && !holds_divider && !modifiers.any() && reads(BuiltinUniform::Drag) => {
            let (now, start) = (from_bottom(pointer), from_bottom(press));
            state.set(keys::DRAG, Value::rounded([now.x, now.y, start.x, -start.y]));
        }
        _ if drag == DVec2::ZERO => {}
        _ if holds_divider => {
            state.set(keys::DIVIDER, Value::rounded([(pointer.x / f64::from(layout.size.x)).clamp(0.0, 1.0)]))
        }
        _ if response.dragged_by(PointerButton::Secondary) || modifiers.command || modifiers.ctrl => {
            let settings = &state.live.scene.settings;
            // Where the environment has taken the light's place, it takes the light's gesture too.
            if settings.is_set(keys::ENVIRONMENT) && (modifiers.shift || settings.number(keys::LIGHT_INTENSITY) == 0.0)
            {
                let turn = settings.number(keys::ENVIRONMENT_TURN) + (TURN * drag.x).to_degrees();
                state.set(keys::ENVIRONMENT_TURN, Value::rounded([turn.rem_euclid(360.0)]));
            } else {
                move_light(state, drag);
            }
        }
        _ if response.dragged_by(PointerButton::Middle) || modifiers.shift => {
            pan(state, drag * scale / f64::from(tile.frame.size.y))
        }
        _ => orbit(state, drag),
    }

    // The events themselves, since egui would spread a notch of the wheel over many frames.
    let notches = |event: &egui::Event| match *event {
        egui::Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => f64::from(delta.y) / 50.0,
        egui::Event::MouseWheel { delta, .. } => delta.y.into(),
        egui::Event::Zoom(factor) => f64::from(factor.ln()) * 10.0,
        _ => 0.0,
    };
    let zoom: f64 = ui.input(|input| input.raw.events.iter().map(notches).sum());
    if zoom != 0.0 {
        let camera = state.live.scene.settings.camera();
        let offset = ((camera.position - camera.target) * (-0.1 * zoom).exp()).clamp_length(0.01, 1e9);
        set_point(state, keys::CAMERA_POSITION, camera.target + offset);
    }
}

fn fractions(tile: &Tile, at: DVec2) -> DVec2 {
    (at - tile.frame.min.as_dvec2()) / tile.frame.size.as_dvec2()
}

/// Shadertoy's `iMouse.z` turns negative when the button is let go.
fn release(state: &mut State) {
    if let &[x, y, z, w] = state.live.scene.settings.numbers(keys::DRAG)
        && z > 0.0
        && state.live.opened.scene.settings.get(keys::DRAG) != state.live.scene.settings.get(keys::DRAG)
    {
        state.set(keys::DRAG, Value::Numbers(vec![x, y, -z, w]));
    }
}

fn set_point(state: &mut State, key: &str, point: DVec3) {
    state.set(key, Value::rounded(point.to_array()));
}

fn orbit(state: &mut State, drag: DVec2) {
    let camera = state.live.scene.settings.camera();
    let back = camera.axes()[2];
    let (yaw, pitch) =
        (back.x.atan2(back.z) - TURN * drag.x, (back.y.asin() + TURN * drag.y).clamp(-STEEPEST, STEEPEST));
    let back = DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(-pitch) * DVec3::Z;
    set_point(state, keys::CAMERA_POSITION, camera.target + back * camera.position.distance(camera.target));
}

/// `drag` is in heights of the view, so that the point looked at stays under the pointer.
fn pan(state: &mut State, drag: DVec2) {
    let camera = state.live.scene.settings.camera();
    let [right, up, _] = camera.axes();
    let shift =
        (up * drag.y - right * drag.x) * 2.0 * (camera.fov / 2.0).tan() * camera.position.distance(camera.target);
    set_point(state, keys::CAMERA_POSITION, camera.position + shift);
    set_point(state, keys::CAMERA_TARGET, camera.target + shift);
}

fn move_light(state: &mut State, drag: DVec2) {
    let settings = &state.live.scene.settings;
    let (camera, light) = (settings.camera(), settings.light(0));
    let [right, up, _] = camera.axes();
    let turn = DQuat::from_scaled_axis((up * drag.x + right * drag.y) * TURN);
    let (key, pivot) =
        if light.is_point { (keys::LIGHT_POSITION, camera.target) } else { (keys::LIGHT_DIRECTION, DVec3::ZERO) };
    let moved = (pivot + turn * (light.vector - pivot)).extend(light.is_point.into());
    set_point(state, key, (settings.light_to_world(0).inverse() * moved).truncate());
}
