//! Makes a mesh from a file or a built-in name.

use std::path::Path;

use super::geometry::Mesh;
use super::progress::Progress;
use super::request::Request;
use super::shapes::Shape;
use super::{assemble, obj};
use crate::diagnostic::Diagnostic;
use crate::files::Seen;

/// Names that stand for a mesh, with what each is. `teapot` is `assets/teapot.obj`, and the default.
pub const BUILT_IN: [(&str, &str); 6] = [
    ("teapot", "A coarse teapot, the default"),
    ("sphere", "A unit sphere"),
    ("torus", "A ring that faces the camera"),
    ("knot", "A trefoil knot"),
    ("cube", "A cube with flat sides"),
    ("plane", "A square that faces the camera"),
];

const TEAPOT: &[u8] = include_bytes!("../../assets/teapot.obj");

/// Whether `source` is a name in [`BUILT_IN`], and so no file.
pub fn is_built_in(source: &Path) -> bool {
    BUILT_IN.iter().any(|(name, _)| source.as_os_str() == *name)
}

/// `None` where [`Request::detail`] does not change `source`.
pub fn default_detail(source: &Path) -> Option<u32> {
    Shape::named(source).map(Shape::default_detail)
}

impl Mesh {
    /// Reads or builds the geometry. Each file that is read, or sought in vain, is added to `seen`.
    pub fn load(request: &Request, progress: &Progress, seen: &mut Vec<Seen>) -> Result<Self, Diagnostic> {
        let source = &request.source;
        seen.extend((!is_built_in(source)).then(|| Seen::now(source)));
        let (polygons, normals) = match Shape::named(source) {
            Some(shape) => (shape.polygons(request.detail), shape.normals(request.normals)),
            None if is_built_in(source) => (obj::read(TEAPOT, TEAPOT.len() as u64, source, progress)?, request.normals),
            None => (obj::load(source, progress)?, request.normals),
        };
        assemble::mesh(polygons, &Request { normals, ..request.clone() }, progress)
    }
}
