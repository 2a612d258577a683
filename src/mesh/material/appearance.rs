//! How one part of a mesh looks.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::mesh::image::Image;

#[derive(Clone, Debug)]
pub struct Material {
    /// Empty for a part that has no material, or whose material was not found.
    pub name: String,
    pub diffuse: Vec3,
    pub albedo_map: Option<Map>,
    pub normal_map: Option<Map>,
}

impl Default for Material {
    fn default() -> Self {
        Self { name: String::new(), diffuse: Vec3::ONE, albedo_map: None, normal_map: None }
    }
}

/// A texture, sampled at `uv * scale + offset`.
#[derive(Clone, Debug)]
pub struct Map {
    pub image: Arc<Image>,
    pub scale: Vec2,
    pub offset: Vec2,
    pub clamp: bool,
    /// A normal map's `-bm`: the factor on its X and Y.
    pub strength: f32,
}
