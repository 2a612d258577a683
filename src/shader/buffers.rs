//! The pictures that an effect's passes draw for one another.

use std::path::PathBuf;

use glam::IVec2;

use super::interface::samplers::Sampling;

/// Shadertoy has four, and glslViewer's largest example seven.
pub const MOST_BUFFERS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    /// What it holds outlasts a save under this name.
    pub name: String,
    pub size: BufferSize,
    pub content: BufferContent,
    /// Whether a pass reads what it held one frame earlier.
    pub keeps_last_frame: bool,
    pub has_mipmaps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BufferSize {
    /// Of the view's.
    Fraction(f64),
    Pixels(IVec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferContent {
    /// What one pass returns, unclamped.
    Floats,
    /// The picture before post-processing, with its depth.
    Scene,
    /// The surfaces in view space, which the host draws.
    Normals,
    Positions,
}

/// What one of a pass's samplers reads.
#[derive(Clone, Debug, PartialEq)]
pub struct PassInput {
    pub sampler: String,
    pub source: InputSource,
    pub sampling: Sampling,
    pub has_mipmaps: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputSource {
    Buffer { index: usize, is_depth: bool, is_last_frame: bool },
    Image(PathBuf),
}

impl Buffer {
    pub fn new(name: &str, size: BufferSize, content: BufferContent) -> Self {
        Self { name: name.to_owned(), size, content, keeps_last_frame: false, has_mipmaps: false }
    }
}

impl BufferSize {
    pub const VIEW: Self = Self::Fraction(1.0);

    pub fn in_view(self, view: IVec2) -> IVec2 {
        match self {
            Self::Fraction(fraction) => (view.as_dvec2() * fraction).as_ivec2().max(IVec2::ONE),
            Self::Pixels(pixels) => pixels,
        }
    }
}

impl InputSource {
    /// Its colours. Which frame that is follows from the order of the passes.
    pub fn buffer(index: usize) -> Self {
        Self::Buffer { index, is_depth: false, is_last_frame: false }
    }
}
