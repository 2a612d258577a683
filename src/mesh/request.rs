//! Which mesh is wanted, and how it is to be made.

use std::path::PathBuf;

/// The most segments that a shape may have.
pub const MOST_DETAIL: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Normals {
    File,
    Smooth,
    Flat,
}

/// Everything that decides a mesh's geometry.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// A name in [`BUILT_IN`], or the path of a model's file.
    pub source: PathBuf,
    /// Segments of a shape; `None` is the shape's own default.
    pub detail: Option<u32>,
    pub normals: Normals,
    /// In degrees.
    pub crease: f32,
}
