//! The built-in shapes, with exact normals and UVs.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use glam::{DVec2, DVec3};

use super::polygons::{ABSENT, Face, Polygons, Smoothing};
use super::request::{MOST_DETAIL, Normals};
use crate::diagnostic::Diagnostic;

/// A cube has six grids, and more than this would take more memory than any other shape.
const MOST_CUBE_DETAIL: u32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Sphere,
    Torus,
    Knot,
    Cube,
    Plane,
}

impl Shape {
    pub fn named(name: &Path) -> Option<Self> {
        match name.to_str()? {
            "sphere" => Some(Self::Sphere),
            "torus" => Some(Self::Torus),
            "knot" => Some(Self::Knot),
            "cube" => Some(Self::Cube),
            "plane" => Some(Self::Plane),
            _ => None,
        }
    }

    /// Only the cube has edges to smooth away. The others' own normals are smooth, and exact.
    pub fn normals(self, wanted: Normals) -> Normals {
        if wanted == Normals::Smooth && self != Self::Cube { Normals::File } else { wanted }
    }

    pub fn default_detail(self) -> u32 {
        if matches!(self, Self::Cube | Self::Plane) { 1 } else { 64 }
    }

    pub fn polygons(self, detail: Option<u32>) -> Polygons {
        let mut polygons = Polygons::default();
        let flat = detail.unwrap_or(self.default_detail()).clamp(1, MOST_DETAIL);
        let round = flat.max(3);
        match self {
            Self::Sphere => add_grid(&mut polygons, [round, round.div_ceil(2)], sphere),
            Self::Torus => add_grid(&mut polygons, [round, (round / 2).max(3)], torus),
            Self::Knot => add_grid(&mut polygons, [(3 * round).max(18), (round / 3).max(3)], knot),
            Self::Plane => add_grid(&mut polygons, [flat; 2], |uv| ((2.0 * uv - 1.0).extend(0.0), DVec3::Z)),
            Self::Cube => add_cube(&mut polygons, flat),
        }
        polygons
    }
}

/// A position and its normal.
type Point = (DVec3, DVec3);

/// A point on the unit circle. The end of a whole turn is exactly its start, so that a seam closes.
fn circle(turns: f64) -> DVec2 {
    DVec2::from_angle(TAU * turns.fract())
}

/// The middle of a texture faces the camera.
fn sphere(uv: DVec2) -> Point {
    let radius = (PI * uv.y.min(1.0 - uv.y)).sin();
    let around = -radius * circle(uv.x);
    let position = DVec3::new(around.y, -(PI * uv.y).cos(), around.x);
    (position, position)
}

fn torus(uv: DVec2) -> Point {
    const RING: f64 = 0.7;
    const TUBE: f64 = 0.3;
    let (outward, across) = (circle(uv.x).extend(0.0), -circle(uv.y));
    let normal = across.x * outward + across.y * DVec3::Z;
    (RING * outward + TUBE * normal, normal)
}

/// A tube of constant radius, whose normal therefore points straight away from its curve.
fn knot(uv: DVec2) -> Point {
    const TUBE: f64 = 0.48;
    let [once, twice, thrice] = [1.0, 2.0, 3.0].map(|times| circle(times * uv.x));
    let centre = DVec3::new(once.y + 2.0 * twice.y, 2.0 * twice.x - once.x, -thrice.y);
    let along = DVec3::new(once.x + 4.0 * twice.x, once.y - 4.0 * twice.y, -3.0 * thrice.x).normalize();
    // The curve never heads straight at the camera, so this frame is smooth and closes.
    let side = along.cross(DVec3::Z).normalize();
    let across = circle(uv.y);
    let normal = across.x * side + across.y * side.cross(along);
    ((centre + TUBE * normal) / 3.5, normal)
}

fn add_cube(polygons: &mut Polygons, detail: u32) {
    if detail > MOST_CUBE_DETAIL {
        polygons.warnings.push(Diagnostic::warning(format!("a cube has at most {MOST_CUBE_DETAIL} segments a side")));
    }
    let sides = [DVec3::Z, DVec3::X, DVec3::NEG_Z, DVec3::NEG_X].map(|normal| (normal, DVec3::Y));
    for (normal, up) in sides.into_iter().chain([(DVec3::Y, DVec3::NEG_Z), (DVec3::NEG_Y, DVec3::Z)]) {
        add_grid(polygons, [detail.min(MOST_CUBE_DETAIL); 2], |uv| {
            let offset = 2.0 * uv - 1.0;
            (normal + offset.x * up.cross(normal) + offset.y * up, normal)
        });
    }
}

/// Adds quads over the unit square of UVs. Seen from outside, `u` runs right and `v` up.
fn add_grid(polygons: &mut Polygons, [columns, rows]: [u32; 2], surface: impl Fn(DVec2) -> Point) {
    let Polygons { tables, corners, faces, .. } = polygons;
    let first = tables.positions.len() as u32;
    for row in 0..=rows {
        for column in 0..=columns {
            let uv = DVec2::new(f64::from(column) / f64::from(columns), f64::from(row) / f64::from(rows));
            let (position, normal) = surface(uv);
            tables.positions.push(position);
            tables.uvs.push(uv.as_vec2());
            tables.normals.push(normal.as_vec3());
        }
    }
    for row in 0..rows {
        for column in 0..columns {
            let low = first + row * (columns + 1) + column;
            let quad = [low, low + 1, low + columns + 2, low + columns + 1];
            let position = |corner: usize| tables.positions[quad[corner % 4] as usize];
            let start = corners.len() as u32;
            // At a pole two corners fall together, and a triangle is left.
            corners.extend((0..4).filter(|&at| position(at) != position(at + 1)).map(|at| [quad[at]; 3]));
            faces.push(Face { corners: start..corners.len() as u32, material: ABSENT, smoothing: Smoothing::Crease });
        }
    }
}
