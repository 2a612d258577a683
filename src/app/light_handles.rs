//! Where each light stands in a view, and how gestures move it.

use glam::{DQuat, DVec2, DVec3};

use super::camera::TURN;
use super::lens::Lens;
use crate::scene::{Light, Settings, Value, keys};

/// A distant light's handle lies on a sphere of this many of the mesh's radii.
const SPHERE: f64 = 1.1;

#[derive(Clone, Copy)]
pub struct Handle {
    pub index: usize,
    pub light: Light,
    /// In the picture's pixels.
    pub at: DVec2,
    /// What the light shines on, likewise.
    pub aim: DVec2,
    pub is_behind: bool,
    /// Whether the light is out of sight, so that the handle waits at the view's edge.
    pub is_outside: bool,
}

/// Of the lights that are on. `margin` is in pixels.
pub fn handles(settings: &Settings, lens: &Lens, margin: f64) -> Vec<Handle> {
    let Some((centre, radius)) = lens.bounds() else { return Vec::new() };
    let (frame, reach) = (lens.tile.frame, SPHERE * radius);
    let (middle, room) = (frame.min.as_dvec2() + frame.size.as_dvec2() / 2.0, frame.size.as_dvec2() / 2.0 - margin);
    let handle = |index| {
        let light = settings.light(index);
        let point = if light.is_point { light.vector } else { centre + reach * light.vector };
        let aim = light.spot.map_or(centre, |spot| point + spot.axis * point.distance(centre));
        let offset = lens.project(point) - middle;
        let excess = (offset.abs() / room.max(DVec2::ONE)).max_element();
        let is_behind = (lens.camera.position - point).dot(point - centre) < 0.0 && lens.depth(point) > 0.0;
        let is_outside = excess > 1.0 || lens.depth(point) <= 0.0;
        Handle { index, light, at: middle + offset / excess.max(1.0), aim: lens.project(aim), is_behind, is_outside }
    };
    settings.lights_in_use().into_iter().map(handle).filter(|own| own.light.intensity > 0.0).collect()
}

/// `vector` is a position or a direction in the world, whichever the light has.
fn set(settings: &mut Settings, index: usize, vector: DVec3) {
    let is_point = settings.light(index).is_point;
    set_key(settings, index, if is_point { keys::LIGHT_POSITION } else { keys::LIGHT_DIRECTION }, vector, is_point);
}

fn set_key(settings: &mut Settings, index: usize, key: &str, vector: DVec3, is_point: bool) {
    let own = (settings.light_to_world(index).inverse() * vector.extend(is_point.into())).truncate();
    settings.set(&keys::of_light(index, key), Value::rounded(own.to_array()));
}

/// Turns a light about the camera's target. `drag` is in points.
pub fn turn(settings: &mut Settings, index: usize, drag: DVec2) {
    let (camera, light) = (settings.camera(), settings.light(index));
    let [right, up, _] = camera.axes();
    let turn = DQuat::from_scaled_axis((up * drag.x + right * drag.y) * TURN);
    let pivot = if light.is_point { camera.target } else { DVec3::ZERO };
    set(settings, index, pivot + turn * (light.vector - pivot));
}

/// Brings the handle, as it was when it was taken, to a pixel. A point light keeps its depth.
pub fn drag_to(settings: &mut Settings, lens: &Lens, handle: &Handle, pixel: DVec2) {
    let Some((centre, radius)) = lens.bounds() else { return };
    let (origin, ray) = (lens.camera.position, lens.ray(pixel));
    if handle.light.is_point {
        return set(settings, handle.index, origin + lens.depth(handle.light.vector) * ray);
    }
    // Beyond the sphere's outline, the light stays on that outline.
    let nearest = (origin - centre).reject_from(ray);
    let along = ((SPHERE * radius).powi(2) - nearest.length_squared()).max(0.0).sqrt();
    let direction = nearest + ray.normalize() * if handle.is_behind { along } else { -along };
    set(settings, handle.index, direction.normalize_or(DVec3::Z));
}

/// Puts a light where the surface at this pixel mirrors it. A point light keeps its distance, and a spot aims there.
pub fn place_highlight(settings: &mut Settings, lens: &Lens, index: usize, pixel: DVec2) {
    let Some(hit) = lens.pick(pixel) else { return };
    let (light, direction) = (settings.light(index), lens.ray(pixel).normalize().reflect(hit.normal));
    let position = hit.point + direction * light.vector.distance(hit.point).max(0.01);
    set(settings, index, if light.is_point { position } else { direction });
    if light.spot.is_some() {
        set_key(settings, index, keys::LIGHT_TARGET, hit.point, true);
    }
    // An environment may have turned it off.
    if light.intensity == 0.0 {
        settings.remove(&keys::of_light(index, keys::LIGHT_INTENSITY));
    }
}
