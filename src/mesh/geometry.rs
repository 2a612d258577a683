//! A mesh as GL draws it.

use std::ops::Range;
use std::path::PathBuf;

use glam::{DVec3, Vec2, Vec3};

use super::text::Mention;
use crate::diagnostic::Diagnostic;

/// Indexed triangles. Attributes are parallel arrays; one that the source lacks is empty.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// Fitted into the unit sphere: a position in the source is `centre + radius * position`.
    pub positions: Vec<Vec3>,
    /// The centre of the drawn vertices' bounding box, in the source's units.
    pub centre: DVec3,
    /// From `centre` to the farthest drawn vertex.
    pub radius: f64,
    /// Always present, finite and of unit length.
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// From 0 to 1.
    pub colors: Vec<Vec3>,
    /// Empty but in the result of [`Mesh::with_tangents`]. The bitangent is `w * cross(normal, xyz)`.
    pub tangents: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
    /// One for each material in use, together covering `indices`.
    pub parts: Vec<Part>,
    /// The last line has no line break, as in a file that was cut short.
    pub ends_mid_line: bool,
    pub warnings: Vec<Diagnostic>,
    pub(super) area: f64,
    pub(super) source: PathBuf,
    pub(super) libraries: Vec<Mention>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub indices: Range<u32>,
    pub(super) material: Option<Mention>,
}

impl Mesh {
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Of all triangles, in the source's units.
    pub fn area(&self) -> f64 {
        self.area
    }
}
