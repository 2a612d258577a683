//! A view's traced light, ready to draw.

use std::rc::Rc;

use glam::{DMat4, DVec4};

use super::effort::Effort;
use crate::render::resources::{GpuBvh, GpuEnvironment, Linked};

pub struct TracedLight {
    pub sources: Vec<Source>,
    /// With the matrix from the world to the space that it was built in.
    pub bvh: Option<(GpuBvh, DMat4)>,
    pub environment: Option<GpuEnvironment>,
    /// `None` for false colours, which are drawn in one pass.
    pub passes: Option<LightPrograms>,
}

pub struct LightPrograms {
    pub effort: Effort,
    pub mesh: MeshLighting,
    pub floor: Option<Rc<Linked>>,
    pub compose: Rc<Linked>,
    /// If anything is drawn over the light.
    pub background: Option<Rc<Linked>>,
}

pub enum MeshLighting {
    /// These programs draw the surfaces and any veil in front of them, and the view's own then lights the surfaces.
    Deferred(Vec<Rc<Linked>>),
    /// The view's own program draws colours, and this one adds them to the history.
    Forward(Rc<Linked>),
    /// The view's shader has its own `main`, and is drawn afterwards.
    Own,
}

/// A light or a sun, as `lights.glsl` reads it.
#[derive(Clone, Copy, Default)]
pub struct Source {
    pub vector: DVec4,
    pub color: DVec4,
    pub spot: DVec4,
    pub shape: DVec4,
}

impl Source {
    pub fn is_soft(&self) -> bool {
        self.shape.x > 0.0
    }

    /// 0 if it casts no shadows.
    pub fn rays(&self) -> u32 {
        self.shape.z as u32
    }
}
