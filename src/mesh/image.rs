//! Decodes image files into texels for GL.

use std::path::Path;

use glam::Vec3;
use image::metadata::Orientation;

use crate::diagnostic::Diagnostic;
use crate::files;

const MOST_BYTES: u64 = 1 << 30;
/// What most GPUs take.
const LONGEST_SIDE: u32 = 16384;

/// RGBA texels, bottom row first, as GL wants them.
#[derive(Debug)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub texels: Texels,
}

#[derive(Debug)]
pub enum Texels {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    /// Linear light, from an HDR file.
    Floats(Vec<f32>),
}

impl Image {
    pub const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "tga", "bmp", "hdr", "exr"];

    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        let mut image = files::decode_image(path, LONGEST_SIDE, MOST_BYTES)
            .map_err(|cause| Diagnostic::error(format!("cannot read {}: {cause}", path.display())))?;
        image.apply_orientation(Orientation::FlipVertical);
        let (width, height) = (image.width(), image.height());
        let texels = match image.color().bytes_per_pixel() / image.color().channel_count() {
            1 => Texels::Bytes(image.into_rgba8().into_raw()),
            2 => Texels::Shorts(image.into_rgba16().into_raw()),
            _ => Texels::Floats(image.into_rgba32f().into_raw()),
        };
        Ok(Self { width, height, texels })
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.texels {
            Texels::Bytes(texels) => size_of_val(&texels[..]),
            Texels::Shorts(texels) => size_of_val(&texels[..]),
            Texels::Floats(texels) => size_of_val(&texels[..]),
        }
    }

    /// The colours on an even grid over the image: enough to tell what kind of map it is.
    pub(super) fn samples(&self) -> impl Iterator<Item = Vec3> {
        // Odd steps do not keep hitting one spot of a pattern that repeats.
        let along = |length: u32| (0..length as usize).step_by((length as usize / 64) | 1);
        let starts = along(self.height).flat_map(move |y| along(self.width).map(move |x| y * self.width as usize + x));
        starts.map(|texel| {
            Vec3::from_array([0, 1, 2].map(|channel| match &self.texels {
                Texels::Bytes(texels) => f32::from(texels[4 * texel + channel]) / 255.0,
                Texels::Shorts(texels) => f32::from(texels[4 * texel + channel]) / 65535.0,
                Texels::Floats(texels) => texels[4 * texel + channel],
            }))
        })
    }
}
