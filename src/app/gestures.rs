//! The pointer over the picture: the camera, the lights, the wipe's divider, the probe and shaders' mouse.

use egui::{CursorIcon, MouseWheelUnit, PointerButton, Response, Ui};
use glam::DVec2;

use super::camera::{self, TURN};
use super::lens::Lens;
use super::light_handles::{self, Handle};
use super::state::State;
use crate::prepare::PreparedScene;
use crate::scene::layout::Tile;
use crate::scene::{Value, keys};
use crate::shader::interface::builtin::BuiltinUniform;

/// How near the divider or a light, in points, a press takes hold of it.
pub const GRIP: f64 = 12.0;

/// What a press has taken hold of, or would.
#[derive(Clone, Copy)]
enum Hold {
    Divider,
    Light(Handle),
    Nothing,
}

/// Asks for the lights to be drawn.
#[derive(Clone, Copy)]
pub struct ShownLights {
    pub tile: Tile,
    /// The one that a drag would move.
    pub active: usize,
}

pub fn handle(ui: &Ui, response: &Response, state: &mut State, figure: &PreparedScene) -> Option<ShownLights> {
    let scale = f64::from(ui.pixels_per_point());
    let in_pixels = |at: egui::Pos2| DVec2::new(at.x.into(), at.y.into()) * scale;
    let (pointer, press, modifiers) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.press_origin(), input.modifiers));
    let (pointer, press) =
        (pointer.map(in_pixels), press.map(in_pixels).filter(|_| response.is_pointer_button_down_on()));
    if press.is_none() {
        release(state);
        ui.data_mut(|data| data.remove::<Hold>(response.id));
    }
    let pointer = pointer.filter(|_| response.hovered() || response.dragged())?;
    let (layout, start) = (&figure.layout, press.unwrap_or(pointer));
    let tile = *layout.tile_at(start.as_ivec2()).or(layout.tiles.first())?;
    let reads = |feed| figure.views[tile.view].prepared.as_ref().is_some_and(|prepared| prepared.reads(feed));
    let lens = Lens::new(figure, tile);

    // The middle of the pixel, which is where the picture samples it.
    click(ui, response, state, &lens, pointer.floor() + 0.5);
    let from_bottom = |at| DVec2::Y + fractions(&tile, at) * DVec2::new(1.0, -1.0);
    if reads(BuiltinUniform::Mouse) {
        state.set(keys::MOUSE, Value::rounded(from_bottom(pointer).to_array()));
    }

    let hold =
        ui.data(|data| data.get_temp(response.id)).unwrap_or_else(|| hold_at(state, figure, &lens, start, scale));
    press.into_iter().for_each(|_| _ = ui.data_mut(|data| data.insert_temp(response.id, hold)));
    match hold {
        Hold::Divider => ui.set_cursor_icon(CursorIcon::ResizeHorizontal),
        Hold::Light(_) => ui.set_cursor_icon(if press.is_some() { CursorIcon::Grabbing } else { CursorIcon::Grab }),
        Hold::Nothing => {}
    }
    if let (Hold::Light(handle), Some(_)) = (hold, press) {
        state.light = handle.index;
    }

    let drag = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into());
    let is_primary = ui.input(|input| input.pointer.primary_down());
    let moves_light = response.dragged_by(PointerButton::Secondary) || modifiers.command || modifiers.ctrl;
    let (light, settings) = (state.active_light(), &mut state.live.scene.settings);
    match (press, hold) {
        (None, _) => {}
        (Some(press), Hold::Nothing) if is_primary && !modifiers.any() && reads(BuiltinUniform::Drag) => {
            let (now, start) = (from_bottom(pointer), from_bottom(press));
            settings.set(keys::DRAG, Value::rounded([now.x, now.y, start.x, -start.y]));
        }
        _ if drag == DVec2::ZERO => {}
        (_, Hold::Divider) => {
            settings.set(keys::DIVIDER, Value::rounded([(pointer.x / f64::from(layout.size.x)).clamp(0.0, 1.0)]))
        }
        (Some(press), Hold::Light(handle)) if is_primary && !moves_light && !handle.is_outside => {
            light_handles::drag_to(settings, &lens, &handle, handle.at + pointer - press)
        }
        (_, Hold::Light(handle)) => light_handles::turn(settings, handle.index, drag),
        // Where the environment has taken the light's place, it takes the light's gesture too.
        _ if moves_light
            && settings.is_set(keys::ENVIRONMENT)
            && (modifiers.shift || settings.light(light).intensity == 0.0) =>
        {
            let turn = settings.number(keys::ENVIRONMENT_TURN) + (TURN * drag.x).to_degrees();
            settings.set(keys::ENVIRONMENT_TURN, Value::rounded([turn.rem_euclid(360.0)]));
        }
        _ if moves_light => light_handles::turn(settings, light, drag),
        _ if response.dragged_by(PointerButton::Middle) || modifiers.shift => {
            camera::pan(settings, drag * scale / f64::from(tile.frame.size.y))
        }
        _ => camera::orbit(settings, drag),
    }

    let notches = notches(ui);
    if notches != 0.0 {
        camera::zoom(settings, &lens, pointer, notches);
        state.has_zoomed = true;
    }
    match hold {
        Hold::Light(handle) => Some(ShownLights { tile, active: handle.index }),
        _ => moves_light.then_some(ShownLights { tile, active: light }),
    }
}

fn hold_at(state: &State, figure: &PreparedScene, lens: &Lens, at: DVec2, scale: f64) -> Hold {
    let (tiles, grip) = (&figure.layout.tiles, GRIP * scale);
    let is_wipe = tiles.len() == 2 && tiles[0].frame == tiles[1].frame;
    if is_wipe && (at.x - f64::from(tiles[1].clip.min.x)).abs() < grip {
        return Hold::Divider;
    }
    let near = light_handles::handles(&state.live.scene.settings, lens, grip).into_iter();
    let near = near.filter(|handle| handle.at.distance(at) < grip);
    near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).map_or(Hold::Nothing, Hold::Light)
}

/// Places a highlight, sets the orbit's centre, or pins the probe, which otherwise follows the pointer.
fn click(ui: &Ui, response: &Response, state: &mut State, lens: &Lens, pixel: DVec2) {
    // The key may be up again by the time of the frame, so the event's own modifiers count.
    let has_control = |event: &egui::Event| matches!(event, egui::Event::PointerButton { modifiers, .. } if modifiers.command || modifiers.ctrl);
    let places =
        response.secondary_clicked() || response.clicked() && ui.input(|input| input.events.iter().any(has_control));
    let (light, settings) = (state.active_light(), &mut state.live.scene.settings);
    if places {
        light_handles::place_highlight(settings, lens, light, pixel);
    } else if response.double_clicked() {
        camera::centre_on(settings, lens, pixel);
    }
    if let Some(probe) = &mut state.probe {
        let (tile, pins) = (lens.tile, response.clicked() && !places);
        probe.is_pinned ^= pins;
        if pins || !probe.is_pinned && !response.is_pointer_button_down_on() {
            probe.at = (pins || tile.clip.contains(pixel.as_ivec2())).then(|| (tile.view, tile.point_at(pixel)));
        }
    }
}

/// From the events themselves, since egui would spread a notch of the wheel over many frames.
fn notches(ui: &Ui) -> f64 {
    let notches = |event: &egui::Event| match *event {
        egui::Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => f64::from(delta.y) / 50.0,
        egui::Event::MouseWheel { delta, .. } => delta.y.into(),
        egui::Event::Zoom(factor) => f64::from(factor.ln()) * 10.0,
        _ => 0.0,
    };
    ui.input(|input| input.raw.events.iter().map(notches).sum())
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
