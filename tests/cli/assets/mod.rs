//! glTF, PLY and STL files, and whole materials. Every file is made here.

mod cutouts;
mod gltf;
mod gltf_materials;
mod members;
mod pbr;
mod ply_and_stl;
mod refusals;
mod support;
mod window;
