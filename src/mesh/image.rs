//! Decodes image files into texels for GL.

use std::path::Path;

use glam::{Vec3, Vec4};
use image::DynamicImage;
use image::metadata::Orientation;

use crate::diagnostic::Diagnostic;
use crate::files;

const MOST_BYTES: u64 = 1 << 30;
/// What most GPUs take.
const LONGEST_SIDE: u32 = 16384;

/// Texels, bottom row first, as GL wants them.
#[derive(Debug)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub texels: Texels,
}

/// RGBA, but for `Grey`.
#[derive(Debug)]
pub enum Texels {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    /// Linear light, from an HDR file.
    Floats(Vec<f32>),
    /// One number, which a shader gets in all four components.
    Grey(Vec<u8>),
}

/// What a map takes from its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    Whole,
    /// Normals whose green points down the image, as DirectX has them.
    GreenDown,
    /// One of red, green, blue and alpha.
    Component(u8),
    /// The alpha or, in an image that is opaque all over, the grey.
    Coverage,
    /// The roughness, from a grey that multiplies this exponent of Phong's.
    Gloss(u32),
}

/// The roughness whose highlight is as wide. Walter et al., "Microfacet Models for Refraction through Rough Surfaces".
pub fn roughness_of_exponent(exponent: f32) -> f32 {
    (2.0 / (exponent + 2.0)).powf(0.25)
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Image {
    pub const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "webp", "tga", "bmp", "hdr", "exr"];

    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        Self::new(files::decode_image(path, LONGEST_SIDE, MOST_BYTES), path.display())
    }

    /// From the bytes of a file, which messages call `name`.
    pub(super) fn decode(bytes: &[u8], name: &str) -> Result<Self, Diagnostic> {
        Self::new(files::decode_image_bytes(bytes, LONGEST_SIDE, MOST_BYTES), name)
    }

    fn new(image: anyhow::Result<DynamicImage>, name: impl std::fmt::Display) -> Result<Self, Diagnostic> {
        let mut image = image.map_err(|cause| Diagnostic::error(format!("cannot read {name}: {cause}")))?;
        let (width, height) = (image.width(), image.height());
        // Photographs are the commonest textures, and one pass both turns them over and gives them alpha.
        if let DynamicImage::ImageRgb8(rgb) = &image {
            let mut texels = Vec::with_capacity(width as usize * height as usize);
            for row in rgb.as_chunks::<3>().0.rchunks(width as usize) {
                texels.extend(row.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]));
            }
            return Ok(Self { width, height, texels: Texels::Bytes(texels.into_flattened()) });
        }
        image.apply_orientation(Orientation::FlipVertical);
        let texels = match image.color().bytes_per_pixel() / image.color().channel_count() {
            1 => Texels::Bytes(image.into_rgba8().into_raw()),
            2 => Texels::Shorts(image.into_rgba16().into_raw()),
            _ => Texels::Floats(image.into_rgba32f().into_raw()),
        };
        Ok(Self { width, height, texels })
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.texels {
            Texels::Bytes(texels) | Texels::Grey(texels) => size_of_val(&texels[..]),
            Texels::Shorts(texels) => size_of_val(&texels[..]),
            Texels::Floats(texels) => size_of_val(&texels[..]),
        }
    }

    /// From 0 to 1, but for floats.
    pub fn texel(&self, x: u32, y: u32) -> Vec4 {
        let at = y as usize * self.width as usize + x as usize;
        match &self.texels {
            Texels::Bytes(texels) => Vec4::from_array(texels.as_chunks().0[at].map(f32::from)) / 255.0,
            Texels::Shorts(texels) => Vec4::from_array(texels.as_chunks().0[at].map(f32::from)) / 65535.0,
            Texels::Floats(texels) => Vec4::from_array(texels.as_chunks().0[at]),
            Texels::Grey(texels) => Vec4::splat(f32::from(texels[at]) / 255.0),
        }
    }

    /// The colours on an even grid over the image: enough to tell what kind of map it is.
    pub(super) fn samples(&self) -> impl Iterator<Item = Vec3> {
        // Odd steps do not keep hitting one spot of a pattern that repeats.
        let along = |length: u32| (0..length).step_by((length as usize / 64) | 1);
        along(self.height).flat_map(move |y| along(self.width).map(move |x| self.texel(x, y).truncate()))
    }

    /// A small copy in bytes.
    pub fn thumbnail(&self, side: u32) -> Self {
        /// Texels along each side of a pixel that are averaged.
        const TAPS: u32 = 4;
        let pixel = |at: u32| {
            let place = |cell: u32, tap: u32, length: u32| (2 * (cell * TAPS + tap) + 1) * length / (2 * side * TAPS);
            let tap =
                |tap| self.texel(place(at % side, tap % TAPS, self.width), place(at / side, tap / TAPS, self.height));
            ((0..TAPS * TAPS).map(tap).sum::<Vec4>() / (TAPS * TAPS) as f32).to_array().map(to_byte)
        };
        Self { width: side, height: side, texels: Texels::Bytes((0..side * side).flat_map(pixel).collect()) }
    }

    fn component(&self, index: u8) -> Vec<u8> {
        fn each<T: Copy>(texels: &[T], index: u8, byte: impl Fn(T) -> u8) -> Vec<u8> {
            texels.as_chunks::<4>().0.iter().map(|texel| byte(texel[usize::from(index & 3)])).collect()
        }
        match &self.texels {
            Texels::Bytes(texels) => each(texels, index, |x| x),
            Texels::Shorts(texels) => each(texels, index, |x| to_byte(f32::from(x) / 65535.0)),
            Texels::Floats(texels) => each(texels, index, to_byte),
            Texels::Grey(texels) => texels.clone(),
        }
    }

    /// The image as a map reads it. `None` if that is the image itself.
    pub fn read_as(&self, reading: Reading) -> Option<Self> {
        fn green_reversed<T: Copy>(texels: &[T], reversed: impl Fn(T) -> T) -> Vec<T> {
            texels.as_chunks().0.iter().flat_map(|&[r, g, b, a]| [r, reversed(g), b, a]).collect()
        }
        let texels = match (reading, &self.texels) {
            (Reading::Whole, _) | (Reading::GreenDown, Texels::Grey(_)) => return None,
            (Reading::GreenDown, Texels::Bytes(texels)) => Texels::Bytes(green_reversed(texels, |x| !x)),
            (Reading::GreenDown, Texels::Shorts(texels)) => Texels::Shorts(green_reversed(texels, |x| !x)),
            (Reading::GreenDown, Texels::Floats(texels)) => Texels::Floats(green_reversed(texels, |x| 1.0 - x)),
            (Reading::Component(index), _) => Texels::Grey(self.component(index)),
            (Reading::Coverage, _) => {
                let alpha = Some(self.component(3)).filter(|alpha| alpha.iter().any(|&x| x < u8::MAX));
                Texels::Grey(alpha.unwrap_or_else(|| self.component(1)))
            }
            (Reading::Gloss(exponent), _) => {
                let roughness = |level| to_byte(roughness_of_exponent(exponent as f32 * level as f32 / 255.0));
                let table: [u8; 256] = std::array::from_fn(roughness);
                Texels::Grey(self.component(1).into_iter().map(|level| table[usize::from(level)]).collect())
            }
        };
        Some(Self { width: self.width, height: self.height, texels })
    }
}
