//! Textures that hold something other than a picture: packed radiance, and tables of whole numbers.

use anyhow::{Result, ensure};
use glow::{HasContext, PixelUnpackData};

use super::Gl;
use super::texture::Texture;

impl Texture {
    /// From levels of `RGB9_E5` texels, the largest first. It wraps across, and not from top to bottom.
    pub fn panorama(gl: &Gl, levels: &[([u32; 2], Vec<u32>)]) -> Result<Self> {
        let levels = &levels[levels.partition_point(|([width, _], _)| *width as i32 > gl.longest_side)..];
        let filter = if levels.len() > 1 { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR };
        let parameters = [
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_MIN_FILTER, filter),
            (glow::TEXTURE_MAX_LEVEL, levels.len() as u32 - 1),
        ];
        let texture = Self::bound(gl, levels[0].0, &parameters)?;
        for (level, ([width, height], texels)) in (0..).zip(levels) {
            assert_eq!(texels.len(), *width as usize * *height as usize);
            let (internal, kind) = (glow::RGB9_E5 as i32, glow::UNSIGNED_INT_5_9_9_9_REV);
            let (width, height, texels) =
                (*width as i32, *height as i32, PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels))));
            // SAFETY: the context is current, and `texels` holds exactly the level.
            unsafe {
                gl.api.tex_image_2d(glow::TEXTURE_2D, level, internal, width, height, 0, glow::RGB, kind, texels)
            };
        }
        Ok(texture)
    }

    /// For a `usampler2D`, in rows of `width` entries. The last row may be short.
    pub fn table(gl: &Gl, width: usize, entries: &[[u32; 4]]) -> Result<Self> {
        let height = entries.len().div_ceil(width).max(1);
        ensure!(
            height as i32 <= gl.longest_side,
            "a table of {} entries is more than {} can hold",
            entries.len(),
            gl.name
        );
        let parameters = [(glow::TEXTURE_MIN_FILTER, glow::NEAREST), (glow::TEXTURE_MAG_FILTER, glow::NEAREST)];
        let texture = Self::bound(gl, [width as u32, height as u32], &parameters)?;
        let (target, format, kind) = (glow::TEXTURE_2D, glow::RGBA_INTEGER, glow::UNSIGNED_INT);
        let (whole, rest) = entries.split_at(entries.len() / width * width);
        let parts = [(0, width, whole.len() / width, whole), (whole.len() / width, rest.len(), 1, rest)];
        // SAFETY: the context is current, and each part holds exactly its rectangle.
        unsafe {
            let nothing = PixelUnpackData::Slice(None);
            gl.api.tex_image_2d(
                target,
                0,
                glow::RGBA32UI as i32,
                width as i32,
                height as i32,
                0,
                format,
                kind,
                nothing,
            );
            for (row, width, height, part) in parts.into_iter().filter(|part| !part.3.is_empty()) {
                let part = PixelUnpackData::Slice(Some(bytemuck::cast_slice(part)));
                gl.api.tex_sub_image_2d(target, 0, 0, row as i32, width as i32, height as i32, format, kind, part);
            }
        }
        Ok(texture)
    }
}
