//! A mesh as GL draws it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

use super::material::Catalog;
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
    pub second_uvs: Vec<Vec2>,
    /// From 0 to 1.
    pub colors: Vec<Vec3>,
    pub alphas: Vec<f32>,
    /// Whether `colors` are amounts of light. Otherwise they are as a screen shows them.
    pub has_linear_colors: bool,
    /// The file's own, with a `w` of 0 where it has none, or those of [`Mesh::with_tangents`].
    /// The bitangent is `w * cross(normal, xyz)`.
    pub tangents: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
    /// One for each material in use, together covering `indices`.
    pub parts: Vec<Part>,
    /// The last line has no line break, as in a file that was cut short.
    pub ends_mid_line: bool,
    pub warnings: Vec<Diagnostic>,
    /// The optional extensions of its format that the file uses, and that are not read.
    pub ignored_extensions: Vec<String>,
    pub(super) area: f64,
    pub(super) source: PathBuf,
    pub(super) catalog: Arc<Catalog>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub indices: Range<u32>,
    /// An index into the mesh's catalog.
    pub(super) material: Option<u32>,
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
