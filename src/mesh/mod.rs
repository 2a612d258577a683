//! Triangle meshes and their materials, from glTF, OBJ, PLY and STL files and built-in shapes. No GL.
//!
//! A format gives `Polygons`, which `assemble` turns into a [`Mesh`], or `Indexed` triangles, which need less work.
//! [`Materials`] are read apart from it, so that saving a texture does not read the geometry again.

mod assemble;
mod blocks;
mod bvh;
mod crowds;
mod cutouts;
mod fans;
mod geometry;
mod gltf;
mod image;
mod indexed;
mod limits;
mod load;
mod material;
mod normals;
mod number;
mod obj;
mod order;
mod pick;
mod ply;
mod polygons;
mod progress;
mod request;
mod shapes;
mod stl;
mod tangents;
mod text;
mod triangulate;
mod welder;

pub use self::bvh::Bvh;
pub use self::cutouts::Cutouts;
pub use self::geometry::{Mesh, Part};
pub use self::image::{Image, Reading, Texels};
pub use self::load::{BUILT_IN, default_detail, has_physical_materials, is_built_in, is_model_file};
pub use self::material::{AlphaMode, Channel, Channels, Map, Material, Materials, Placement, Sides, Wrap};
pub use self::progress::Progress;
pub use self::request::{MOST_DETAIL, Normals, Request};
