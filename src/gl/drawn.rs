//! Textures that passes draw into, for later passes to read.

use anyhow::{Result, ensure};
use glam::IVec2;
use glow::{HasContext, PixelUnpackData};

use super::Gl;
use super::texture::{Texture, wrap_mode};
use crate::shader::interface::samplers::{Filter, Sampling};

/// What each texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Bytes,
    Halves,
    Floats,
    /// Beyond its edge it is 1, so that nothing there is in shadow.
    Depth,
    /// The same for a `sampler2DShadow`.
    ComparedDepth,
}

impl Texture {
    /// Its texels are undefined. It is read with a linear filter, and clamped.
    pub fn blank(gl: &Gl, size: IVec2, storage: Storage) -> Result<Self> {
        Self::allocate(gl, glow::TEXTURE_2D, size, 1, storage)
    }

    /// The same, with room for [`Self::make_mipmaps`].
    pub fn blank_with_mipmaps(gl: &Gl, size: IVec2, storage: Storage) -> Result<Self> {
        Self::allocate(gl, glow::TEXTURE_2D, size, size.max_element().ilog2() + 1, storage)
    }

    /// The same as a cube map, with this many levels.
    pub fn blank_cube(gl: &Gl, side: i32, levels: u32, storage: Storage) -> Result<Self> {
        Self::allocate(gl, glow::TEXTURE_CUBE_MAP, IVec2::splat(side), levels, storage)
    }

    fn allocate(gl: &Gl, kind: u32, size: IVec2, levels: u32, storage: Storage) -> Result<Self> {
        let IVec2 { x: width, y: height } = size;
        ensure!(size.max_element() <= gl.longest_side, "a {width}x{height} buffer is more than {} can hold", gl.name);
        let (internal, format) = match storage {
            Storage::Bytes => (glow::RGBA8, glow::RGBA),
            Storage::Halves => (glow::RGBA16F, glow::RGBA),
            Storage::Floats => (glow::RGBA32F, glow::RGBA),
            Storage::Depth | Storage::ComparedDepth => (glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT),
        };
        let (is_cube, is_depth) = (kind == glow::TEXTURE_CUBE_MAP, format == glow::DEPTH_COMPONENT);
        // A mix of two depths is the depth of nothing.
        let filter = if storage == Storage::Depth { glow::NEAREST } else { glow::LINEAR };
        let wrap = if is_depth && !is_cube { glow::CLAMP_TO_BORDER } else { glow::CLAMP_TO_EDGE };
        let compares = if storage == Storage::ComparedDepth { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
        let parameters = [
            (glow::TEXTURE_MIN_FILTER, if levels > 1 { glow::LINEAR_MIPMAP_LINEAR } else { filter }),
            (glow::TEXTURE_MAG_FILTER, filter),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
            (glow::TEXTURE_COMPARE_MODE, compares),
            // Old GLSL reads a depth as a grey, so its shaders take any channel.
            (glow::TEXTURE_SWIZZLE_G, if is_depth { glow::RED } else { glow::GREEN }),
            (glow::TEXTURE_SWIZZLE_B, if is_depth { glow::RED } else { glow::BLUE }),
        ];
        let texture = Self::bound_as(gl, kind, size.as_uvec2().into(), &parameters)?;
        // SAFETY: the context is current, and no pixels are passed.
        unsafe {
            gl.api.tex_parameter_f32_slice(kind, glow::TEXTURE_BORDER_COLOR, &[1.0; 4]);
            if is_cube {
                gl.api.tex_parameter_i32(kind, glow::TEXTURE_MAX_LEVEL, levels as i32 - 1);
                gl.api.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
            }
            for (level, face) in (0..levels as i32).flat_map(|level| texture.faces().map(move |face| (level, face))) {
                let (face, nothing) = (texture.face_kind(face), PixelUnpackData::Slice(None));
                let IVec2 { x, y } = (size >> level).max(IVec2::ONE);
                gl.api.tex_image_2d(face, level, internal as i32, x, y, 0, format, glow::FLOAT, nothing);
            }
        }
        Ok(texture)
    }

    /// In GL's order: +X, −X, +Y, −Y, +Z, −Z. A flat texture has one.
    pub fn faces(&self) -> std::ops::Range<u32> {
        0..if self.kind == glow::TEXTURE_CUBE_MAP { 6 } else { 1 }
    }

    pub(super) fn face_kind(&self, face: u32) -> u32 {
        if self.kind == glow::TEXTURE_CUBE_MAP { glow::TEXTURE_CUBE_MAP_POSITIVE_X + face } else { self.kind }
    }

    /// Makes the smaller levels from the largest.
    pub fn make_mipmaps(&self) {
        self.bind(0);
        // SAFETY: the context is current.
        unsafe { self.object.gl.api.generate_mipmap(self.kind) }
    }

    /// Like [`Self::bind`], for a texture that each of its readers samples in a way of its own.
    pub fn bind_with(&self, unit: u32, sampling: Sampling, has_mipmaps: bool) {
        self.bind(unit);
        let filter = if sampling.filter == Filter::Nearest { glow::NEAREST } else { glow::LINEAR };
        let parameters = [
            (glow::TEXTURE_WRAP_S, wrap_mode(sampling.wrap)),
            (glow::TEXTURE_WRAP_T, wrap_mode(sampling.wrap)),
            (glow::TEXTURE_MIN_FILTER, if has_mipmaps { glow::LINEAR_MIPMAP_LINEAR } else { filter }),
            (glow::TEXTURE_MAG_FILTER, filter),
        ];
        for (name, value) in parameters {
            // SAFETY: the context is current.
            unsafe { self.object.gl.api.tex_parameter_i32(self.kind, name, value as i32) }
        }
    }
}
