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
    /// Beside `positions`, in the file's own range. Those that are NaN, or past the end, were not given.
    pub colors: Vec<Vec3>,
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
