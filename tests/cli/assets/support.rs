//! What the tests of assets share.

use glam::{Vec3, vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::Value;

use crate::mesh_support::{Shown, show_input};
use crate::support::Folder;
use crate::support::gltf::{Gltf, encoded};

pub const RATES: [&str; 3] = ["vertex", "fragment", "face"];

/// Points of the square: top left, top right, bottom left, bottom right.
pub const QUARTERS: [Vec3; 4] =
    [vec3(-0.6, 0.6, 0.0), vec3(0.6, 0.6, 0.0), vec3(-0.6, -0.6, 0.0), vec3(0.6, -0.6, 0.0)];

/// Red, green, blue and white.
pub const COLORS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];

/// An image with one colour in each of [`QUARTERS`].
pub fn quarters(colors: [[u8; 4]; 4]) -> RgbaImage {
    RgbaImage::from_fn(62, 62, |x, y| Rgba(colors[usize::from(x > 30) + 2 * usize::from(y > 30)]))
}

pub fn png(colors: [[u8; 4]; 4]) -> Vec<u8> {
    encoded(&quarters(colors), ImageFormat::Png)
}

pub fn greys(levels: [u8; 4]) -> Vec<u8> {
    png(levels.map(|level| [level, level, level, 255]))
}

/// A folder with `model.glb` in it.
pub fn holding(file: &Gltf) -> Folder {
    let folder = Folder::new();
    folder.write("model.glb", file.glb());
    folder
}

pub fn show(file: &Gltf, expression: &str, options: &str) -> Shown {
    show_input(&holding(file), &format!("model.glb {options}"), expression, &[])
}

pub fn info(file: &Gltf) -> Value {
    holding(file).json("info model.glb")
}

#[track_caller]
pub fn assert_quarters(shown: &Shown, expected: [Vec3; 4], case: &str) {
    QUARTERS.into_iter().zip(expected).for_each(|(point, color)| shown.assert(point, color, case));
}

pub fn colors(order: [usize; 4]) -> [Vec3; 4] {
    order.map(|index| [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE][index])
}

#[track_caller]
pub fn assert_measures(info: &Value, triangles: u64, area: f64, case: &str) {
    assert_eq!(info["triangles"], triangles, "{case}");
    assert!(
        (info["area"].as_f64().unwrap() / area - 1.0).abs() < 1e-4,
        "{case}: the area is {}, not {area}",
        info["area"]
    );
}

#[track_caller]
pub fn assert_vector(found: &Value, expected: [f64; 3], case: &str) {
    assert!(
        (0..3).all(|at| (found[at].as_f64().unwrap() - expected[at]).abs() < 1e-3),
        "{case}: {found}, not {expected:?}"
    );
}
