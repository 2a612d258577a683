//! Triangle meshes and their materials, from OBJ files and built-in shapes. No GL.
//!
//! `obj` and `shapes` both give `Polygons`, which `assemble` turns into a [`Mesh`]. [`Materials`] are read
//! apart from it, so that saving a texture does not read the geometry again.

mod assemble;
mod bvh;
mod crowds;
mod cutouts;
mod fans;
mod geometry;
mod image;
mod load;
mod material;
mod normals;
mod number;
mod obj;
mod order;
mod polygons;
mod progress;
mod request;
mod shapes;
mod tangents;
mod text;
mod triangulate;

pub use self::bvh::Bvh;
pub use self::cutouts::Cutouts;
pub use self::geometry::{Mesh, Part};
pub use self::image::{Image, Reading, Texels};
pub use self::load::{BUILT_IN, default_detail, is_built_in};
pub use self::material::{
    AlphaMode, Channel, Channels, Content, Definition, Map, Material, Materials, Placement, Sides, Wrap,
};
pub use self::progress::Progress;
pub use self::request::{MOST_DETAIL, Normals, Request};
