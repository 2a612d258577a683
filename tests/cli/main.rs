//! Drives the real binary in scratch folders.

mod support;

mod assets;
mod checking;
mod commands;
mod docs;
mod exr;
mod figures;
mod imports;
mod inspecting;
mod layouts;
mod light;
mod lighting;
mod mesh_errors;
mod mesh_geometry;
mod mesh_materials;
mod mesh_normals;
mod mesh_properties;
mod mesh_support;
mod mesh_textures;
mod physics;
mod raster;
mod reloading;
mod resolving;
mod safety;
mod scenes;
mod shaders;
mod tone_maps;
mod tuning;
mod twins;
mod unity;
mod versions;
mod window;
