//! Geometry that may lack normals and triangles: tables of values, and polygons whose corners point into them.

use std::ops::Range;

use glam::{DVec3, Vec2, Vec3};

use super::material::Catalog;
use crate::diagnostic::Diagnostic;

/// One index into each table, in the order of `v/vt/vn`.
pub type Corner = [u32; 3];
pub const POSITION: usize = 0;
pub const UV: usize = 1;
pub const NORMAL: usize = 2;

/// An index that points nowhere.
pub const ABSENT: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Tables {
    pub positions: Vec<DVec3>,
    /// Beside `positions`. Until they are scaled, those that are NaN or past the end were not given.
    pub colors: Vec<Vec3>,
    /// These three are beside `positions`, or empty. A tangent whose `w` is 0 was not given.
    pub alphas: Vec<f32>,
    pub second_uvs: Vec<Vec2>,
    pub tangents: Vec<[f32; 4]>,
    /// Finite.
    pub uvs: Vec<Vec2>,
    /// Of unit length, or zero where the file's was of no use.
    pub normals: Vec<Vec3>,
}

impl Tables {
    /// In the order of a [`Corner`].
    pub fn lengths(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    /// Moves the positions into the unit sphere while they are still doubles, so that a survey keeps its detail.
    ///
    /// Returns the centre and the radius of those that are drawn.
    pub fn fit(&mut self, is_drawn: impl Fn(usize) -> bool) -> (DVec3, f64) {
        let drawn = || self.positions.iter().enumerate().filter(|(index, _)| is_drawn(*index)).map(|(_, at)| *at);
        let (least, most) = drawn().fold((DVec3::MAX, DVec3::MIN), |(least, most), at| (least.min(at), most.max(at)));
        let centre = least.midpoint(most);
        let radius = drawn().map(|position| position.distance_squared(centre)).fold(f64::MIN_POSITIVE, f64::max).sqrt();
        self.positions.iter_mut().for_each(|position| *position = (*position - centre) / radius);
        (centre, radius)
    }

    /// Brings colours from 0–255 or 0–65535 to 0–1. A vertex that has none is white.
    pub fn scale_colors(&mut self) {
        // Some point cloud tools put the normal where the colour belongs.
        if self.colors.is_empty() || self.colors.iter().any(|color| color.min_element() < -0.1) {
            self.colors.clear();
            return;
        }
        let given = self.colors.iter().filter(|color| color.is_finite());
        let white = match given.map(|color| color.max_element()).fold(0.0, f32::max) {
            // Baked light goes a little past 1.
            ..2.0 => 1.0,
            ..=256.0 => 255.0,
            _ => 65535.0,
        };
        self.colors.resize(self.positions.len(), Vec3::NAN);
        for color in &mut self.colors {
            *color = if color.is_finite() { (*color / white).saturate() } else { Vec3::ONE };
        }
    }

    /// Where all tables are beside `positions`: keeps the first `kept` vertices, and then has these, in this order.
    pub fn pick(&mut self, kept: usize, vertices: &[u32]) {
        fn pick<T: Copy>(table: &mut Vec<T>, kept: usize, vertices: &[u32]) {
            if !table.is_empty() {
                let picked: Vec<_> = vertices.iter().map(|&vertex| table[vertex as usize]).collect();
                table.splice(kept.., picked);
            }
        }
        pick(&mut self.positions, kept, vertices);
        pick(&mut self.colors, kept, vertices);
        pick(&mut self.alphas, kept, vertices);
        pick(&mut self.second_uvs, kept, vertices);
        pick(&mut self.tangents, kept, vertices);
        pick(&mut self.uvs, kept, vertices);
        pick(&mut self.normals, kept, vertices);
    }

    pub fn append(&mut self, more: &Self) {
        if !more.colors.is_empty() {
            self.colors.resize(self.positions.len(), Vec3::NAN);
            self.colors.extend(&more.colors);
        }
        self.positions.extend(&more.positions);
        self.uvs.extend(&more.uvs);
        self.normals.extend(&more.normals);
    }
}

/// Which neighbours a face shares its normals with, where they have to be made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Smoothing {
    /// Those that meet it at less than the crease angle.
    #[default]
    Crease,
    Flat,
    Group(u32),
}

#[derive(Clone, Debug)]
pub struct Face {
    /// At least three.
    pub corners: Range<u32>,
    /// An index into [`Polygons::catalog`], or [`ABSENT`].
    pub material: u32,
    pub smoothing: Smoothing,
}

impl Face {
    pub fn range(&self) -> Range<usize> {
        self.corners.start as usize..self.corners.end as usize
    }
}

#[derive(Debug, Default)]
pub struct Polygons {
    pub tables: Tables,
    pub corners: Vec<Corner>,
    pub faces: Vec<Face>,
    pub catalog: Catalog,
    pub ends_mid_line: bool,
    pub warnings: Vec<Diagnostic>,
}

impl Polygons {
    pub fn outline(&self, face: &Face) -> impl Iterator<Item = DVec3> {
        self.corners[face.range()].iter().map(|corner| self.tables.positions[corner[POSITION] as usize])
    }
}

/// Whether a position can be drawn. The bound keeps squared lengths finite.
pub fn is_drawable(position: DVec3) -> bool {
    position.abs().cmplt(DVec3::splat(1e100)).all()
}

/// The unit normal of a polygon, which may be concave or twisted. Zero if it has no area.
pub fn normal_of(mut outline: impl Iterator<Item = DVec3>) -> DVec3 {
    /// A sliver thinner than this, against its length, points wherever rounding sends it.
    const THINNEST: f64 = 1e-9;
    let first = outline.next().unwrap_or_default();
    let (mut sum, mut last_slice, mut spoke, mut size) = (DVec3::ZERO, DVec3::ZERO, DVec3::ZERO, 0.0);
    for point in outline {
        last_slice = spoke.cross(point - first);
        sum += last_slice;
        spoke = point - first;
        size = spoke.length_squared().max(size);
    }
    // The halves of a bow tie cancel out, yet both are drawn.
    let has_area = |area: &DVec3| area.length_squared() > (THINNEST * size).powi(2);
    [sum, last_slice].into_iter().find(has_area).map_or(DVec3::ZERO, DVec3::normalize_or_zero)
}
