//! Traced light, against closed forms and against sums over the ray caster's triangles.

mod environments;
mod panoramas;
mod shadows;
mod window;

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use image::Rgb32FImage;

use crate::support::*;

/// White Lambert, and nothing but the light that a test adds.
const WHITE: &str = "--set diffuse=1 --set scene.ambient=0 --set scene.color_space=linear";

/// What the shaders returned, which must come with no message.
#[track_caller]
pub fn light(folder: &Folder, arguments: &str) -> Rgb32FImage {
    assert_eq!(folder.ok(&format!("render {arguments} -o light.exr")).stderr, "", "{arguments}");
    image::open(folder.path("light.exr")).unwrap().into_rgb32f()
}

pub fn at(picture: &Rgb32FImage, x: u32, y: u32) -> DVec3 {
    glam::Vec3::from(picture.get_pixel(x, y).0).as_dvec3()
}

/// The unit vector from `camera`, which looks at the origin with the default field of view, through a pixel's centre.
pub fn ray(camera: DVec3, side: u32, x: u32, y: u32) -> DVec3 {
    let forward = -camera.normalize();
    let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
    let across = |pixel: u32| (2.0 * (f64::from(pixel) + 0.5) / f64::from(side) - 1.0) * 17.5f64.to_radians().tan();
    (forward + right * across(x) - right.cross(forward) * across(y)).normalize()
}

/// How far the line passes from the origin.
fn miss(from: DVec3, direction: DVec3) -> f64 {
    from.reject_from(direction).length()
}

/// Each pixel that lies well inside the unit sphere's outline, with the normal there.
fn on_sphere(camera: DVec3, side: u32) -> Vec<(u32, u32, DVec3)> {
    let hit = |x, y| {
        let ray = ray(camera, side, x, y);
        let depth = -camera.dot(ray) - (1.0 - miss(camera, ray).powi(2)).sqrt();
        (miss(camera, ray) < 0.9).then_some((x, y, camera + ray * depth))
    };
    let pixels: Vec<_> = (0..side * side).filter_map(|index| hit(index % side, index / side)).collect();
    assert!(pixels.len() > 100);
    pixels
}

/// Each pixel that shows the floor under the unit sphere, within its whole part, with the point there.
fn on_floor(camera: DVec3, side: u32) -> Vec<(u32, u32, DVec3)> {
    let hit = |x, y| {
        let ray = ray(camera, side, x, y);
        let point = camera + ray * (-1.0 - camera.y) / ray.y;
        (ray.y < 0.0 && miss(camera, ray) > 1.15 && point.with_y(0.0).length() < 2.9).then_some((x, y, point))
    };
    let pixels: Vec<_> = (0..side * side).filter_map(|index| hit(index % side, index / side)).collect();
    assert!(pixels.len() > 100);
    pixels
}

/// The direction at a texel's centre, as the manual has it.
pub fn texel_direction(x: u32, y: u32, height: u32) -> DVec3 {
    let (turn, tilt) =
        (TAU * ((f64::from(x) + 0.5) / f64::from(2 * height) - 0.5), PI * (f64::from(y) + 0.5) / f64::from(height));
    DVec3::new(tilt.sin() * turn.sin(), tilt.cos(), -tilt.sin() * turn.cos())
}

pub fn panorama(height: u32, radiance: impl Fn(DVec3) -> DVec3) -> Rgb32FImage {
    Rgb32FImage::from_fn(2 * height, height, |x, y| radiance(texel_direction(x, y, height)).as_vec3().to_array().into())
}
