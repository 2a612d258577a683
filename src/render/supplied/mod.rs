//! What an engine would draw for a shader beforehand: shadow maps, and tables of the environment.

pub mod light_camera;
pub mod prepare;
mod shadow_maps;
mod tables;
pub mod values;
