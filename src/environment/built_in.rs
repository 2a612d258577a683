//! The panoramas that are generated, not read.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::irradiance::{patches, reflected};
use super::panorama::{Panorama, direction};

/// Names that stand for a panorama, with what each is.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("studio", "Three soft boxes and a seamless backdrop"),
    ("sky", "A clear day, with the sun where the default light is"),
    ("furnace", "1 in every direction: a white surface that keeps all its light vanishes"),
];

const HEIGHT: usize = 512;

/// Of the default floor, in linear light.
const FLOOR_ALBEDO: f32 = 0.604;

pub fn generate(name: &str) -> Option<Panorama> {
    match name {
        "studio" => Some(over_ground(studio, Vec3::splat(FLOOR_ALBEDO))),
        "sky" => Some(over_ground(sky, Vec3::new(0.32, 0.29, 0.23))),
        "furnace" => Some(Panorama::from_fn(HEIGHT / 2, |_, _| Vec3::ONE)),
        _ => None,
    }
}

fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `above` over a matte ground that it lights. It is given a direction, and that ground's radiance.
fn over_ground(above: fn(Vec3, Vec3) -> Vec3, albedo: Vec3) -> Panorama {
    let with_ground = |height: usize, ground: Vec3| {
        let at = |x: usize, y: usize| {
            direction((Vec2::new(x as f32 / 2.0, y as f32) + Vec2::new(0.25, 0.5)) / height as f32)
        };
        Panorama::from_fn(height, |x, y| above(at(x, y), ground))
    };
    let ground = albedo * reflected(&patches(&with_ground(HEIGHT / 2, 0.9 * albedo)), Vec3::Y);
    with_ground(HEIGHT, ground)
}

/// How much of a rectangular lamp lies in this direction. `half_size` is at a distance of 1.
fn soft_box(direction: Vec3, centre: Vec3, half_size: Vec2) -> f32 {
    let centre = centre.normalize();
    let (right, depth) = (Vec3::Y.cross(centre).normalize(), direction.dot(centre));
    if depth < 0.5 {
        return 0.0;
    }
    let at = Vec2::new(direction.dot(right), direction.dot(centre.cross(right))).abs() / depth;
    let outside = (at - half_size + 0.04).max(Vec2::ZERO).length();
    // Its cloth is a little brighter in the middle.
    smoothstep(0.055, 0.025, outside) * (1.0 - 0.2 * (at / half_size).length_squared())
}

fn studio(direction: Vec3, ground: Vec3) -> Vec3 {
    // The backdrop behind the mesh goes on from the floor with no seam. The other walls are dark.
    let is_behind = smoothstep(0.3, -0.8, direction.z);
    let rise = smoothstep(-0.12, 0.06 + 0.5 * is_behind, direction.y);
    let room = ground.lerp(Vec3::new(0.085, 0.09, 0.1), rise);
    let key = soft_box(direction, Vec3::new(-0.58, 0.66, 0.48), Vec2::new(0.32, 0.25)) * Vec3::new(11.6, 11.3, 10.9);
    let fill = soft_box(direction, Vec3::new(0.82, 0.34, 0.46), Vec2::new(0.2, 0.3)) * Vec3::new(2.8, 3.0, 3.3);
    let rim = soft_box(direction, Vec3::new(0.55, 0.66, -0.5), Vec2::new(0.42, 0.08)) * Vec3::splat(8.0);
    room + key + fill + rim
}

fn sky(direction: Vec3, ground: Vec3) -> Vec3 {
    const SUN_RADIUS: f32 = 0.014;
    let (zenith, horizon) = (Vec3::new(0.09, 0.18, 0.38), Vec3::new(0.5, 0.58, 0.68));
    let from_sun = direction.distance(Vec3::new(0.5, 0.6, 0.62).normalize());
    let air = zenith.lerp(horizon, (-4.5 * direction.y.max(0.0)).exp()) + 0.5 * (-6.0 * from_sun).exp();
    // Its irradiance is π, as the default light's is.
    let sun = smoothstep(1.4, 0.6, from_sun / SUN_RADIUS) * PI / (PI * SUN_RADIUS * SUN_RADIUS);
    ground.lerp(air, smoothstep(-0.12, 0.0, direction.y)) + sun * Vec3::new(1.1, 0.97, 0.76)
}
