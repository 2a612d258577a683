//! Makes a mesh from a file or a built-in name.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::geometry::Mesh;
use super::indexed::Indexed;
use super::limits::{MOST_BYTES, NO_FACES_HELP, cannot_read};
use super::progress::Progress;
use super::request::Request;
use super::shapes::Shape;
use super::{assemble, gltf, material, obj, ply, stl};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Seen};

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Obj,
    Gltf,
    Ply,
    Stl,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        Some(match files::extension(path).as_str() {
            "obj" => Self::Obj,
            "gltf" | "glb" => Self::Gltf,
            "ply" => Self::Ply,
            "stl" => Self::Stl,
            _ => return None,
        })
    }
}

/// Whether the name is that of a file in a format that is read.
pub fn is_model_file(path: &Path) -> bool {
    Format::of(path).is_some()
}

/// Whether the model has materials that state a roughness or a metalness. Its geometry is not read.
pub fn has_physical_materials(path: &Path) -> bool {
    let Ok(file) = files::open(path, MOST_BYTES) else { return false };
    match Format::of(path) {
        Some(Format::Gltf) => gltf::has_materials(file).unwrap_or(false),
        Some(Format::Obj) => material::are_physical(path, &obj::first_libraries(file, path)),
        _ => false,
    }
}

impl Mesh {
    /// Reads or builds the geometry. Each file that is read, or sought in vain, is added to `seen`.
    pub fn load(request: &Request, progress: &Progress, seen: &mut Vec<Seen>) -> Result<Self, Diagnostic> {
        let source = &request.source;
        if let Some(shape) = Shape::named(source) {
            let request = Request { normals: shape.normals(request.normals), ..request.clone() };
            return assemble::mesh(shape.polygons(request.detail), &request, progress);
        } else if is_built_in(source) {
            return assemble::mesh(obj::read(TEAPOT, TEAPOT.len() as u64, source, progress)?, request, progress);
        }
        seen.push(Seen::now(source));
        let refused = |cause: anyhow::Error| cannot_read(source, cause);
        let (file, length) = open(source)?;
        let no_faces = || cannot_read(source, "it has no faces").help(NO_FACES_HELP);
        let into_mesh =
            |own: Indexed| if own.indices.is_empty() { Err(no_faces()) } else { own.into_mesh(request, progress) };
        match Format::of(source).unwrap_or(Format::Obj) {
            Format::Obj => assemble::mesh(obj::read(file, length, source, progress)?, request, progress),
            Format::Stl => into_mesh(stl::read(file, progress).map_err(refused)?),
            Format::Ply => {
                let elements = ply::read(file, progress).map_err(refused)?;
                if elements.has_faces() { elements.into_mesh(request, progress) } else { Err(no_faces()) }
            }
            Format::Gltf => {
                let (model, ignored_extensions) = gltf::read(file, source, progress, seen).map_err(refused)?;
                Ok(Self { has_linear_colors: true, ignored_extensions, ..into_mesh(model)? })
            }
        }
    }
}

/// With its length. What is no model in any format is refused here.
fn open(path: &Path) -> Result<(File, u64), Diagnostic> {
    const LFS_POINTER: &[u8] = b"version https://git-lfs";
    let mut head = Vec::new();
    let opened = files::open(path, MOST_BYTES).and_then(|mut file| {
        (&file).take(LFS_POINTER.len() as u64).read_to_end(&mut head)?;
        file.rewind()?;
        let length = file.metadata()?.len();
        Ok((file, length))
    });
    match (opened, &head[..]) {
        (Err(error), _) => Err(cannot_read(path, error)),
        (_, []) => Err(cannot_read(path, "it is empty")),
        (_, LFS_POINTER) => Err(cannot_read(path, "it is a Git LFS pointer, not the model").help("run `git lfs pull`")),
        (Ok(opened), _) => Ok(opened),
    }
}
