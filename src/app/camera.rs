//! How gestures move the camera.

use glam::{DQuat, DVec2, DVec3};

use super::lens::Lens;
use crate::scene::{Settings, Value, keys};

/// Radians for each point dragged.
pub const TURN: f64 = 0.008;

/// Short of the poles, where the camera's up would flip.
const STEEPEST: f64 = 1.56;

/// How near a zoom comes to the surface, in the mesh's radii. The near plane is nearer still.
const NEAREST: f64 = 0.05;

/// A camera that rounding would put on its own target stays where it is.
fn place(settings: &mut Settings, position: DVec3, target: DVec3) {
    let [position, target] = [position, target].map(|point| Value::rounded(point.to_array()));
    for (key, value) in [(keys::CAMERA_POSITION, &position), (keys::CAMERA_TARGET, &target)] {
        if position != target && settings.get(key) != Some(value) {
            settings.set(key, value.clone());
        }
    }
}

pub fn orbit(settings: &mut Settings, drag: DVec2) {
    let camera = settings.camera();
    let back = camera.axes()[2];
    let (yaw, pitch) =
        (back.x.atan2(back.z) - TURN * drag.x, (back.y.asin() + TURN * drag.y).clamp(-STEEPEST, STEEPEST));
    let back = DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(-pitch) * DVec3::Z;
    place(settings, camera.target + back * camera.position.distance(camera.target), camera.target);
}

/// `drag` is in heights of the view, so that the point looked at stays under the pointer.
pub fn pan(settings: &mut Settings, drag: DVec2) {
    let camera = settings.camera();
    let [right, up, _] = camera.axes();
    let shift =
        (up * drag.y - right * drag.x) * 2.0 * (camera.fov / 2.0).tan() * camera.position.distance(camera.target);
    place(settings, camera.position + shift, camera.target + shift);
}

/// The camera and its target close in on the point under the pointer, which therefore stays there.
pub fn zoom(settings: &mut Settings, lens: &Lens, pointer: DVec2, notches: f64) {
    let camera = settings.camera();
    let (reach, hit) = (camera.position.distance(camera.target), lens.pick(pointer));
    let anchor = hit.map_or(camera.position + reach * lens.ray(pointer), |hit| hit.point);
    // Away from the mesh, as on the floor, the near plane is further out.
    let nearest = hit
        .and(lens.bounds())
        .map_or(0.0, |(centre, radius)| (NEAREST * radius).max(0.5 * (anchor.distance(centre) - radius)));
    let least = (nearest / camera.position.distance(anchor)).max(0.01 / reach).min(1.0);
    let factor = (-0.1 * notches).exp().min(1e9 / reach).max(least);
    place(settings, anchor.lerp(camera.position, factor), anchor.lerp(camera.target, factor));
}

/// The camera turns to the point under the pointer, or to the mesh's centre if there is none.
pub fn centre_on(settings: &mut Settings, lens: &Lens, pointer: DVec2) {
    if let Some(target) = lens.pick(pointer).map(|hit| hit.point).or(lens.bounds().map(|(centre, _)| centre)) {
        place(settings, settings.camera().position, target);
    }
}
