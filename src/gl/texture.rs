//! Images on the GPU.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use glow::{HasContext, PixelUnpackData};

use super::{Gl, Owned};
use crate::mesh::{Image, Texels};
use crate::scene::{decode_srgb, encode_srgb};
use crate::shader::interface::samplers::{Filter, Sampling, Wrap};

/// What a shader should get from an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// The numbers in the file.
    Raw,
    /// Colours as a screen shows them.
    Gamma,
    /// Colours as amounts of light.
    Linear,
}

pub struct Texture {
    pub(super) object: Owned<glow::Texture>,
    pub(super) kind: u32,
    pub size: [u32; 2],
}

/// Maps red, green and blue, and leaves alpha.
fn recolored<T: Copy>(texels: &[T], map: impl Fn(T) -> T) -> Vec<T> {
    texels.iter().enumerate().map(|(index, &x)| if index % 4 == 3 { x } else { map(x) }).collect()
}

pub(super) fn wrap_mode(wrap: Wrap) -> u32 {
    match wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
    }
}

impl Texture {
    pub fn new(gl: &Gl, image: &Image, encoding: Encoding, sampling: Sampling) -> Result<Self> {
        let size = [image.width, image.height];
        let [width, height] = size.map(|side| side as i32);
        ensure!(width.max(height) <= gl.longest_side, "a {width}x{height} texture is more than {} can hold", gl.name);
        let (shorts, floats);
        let (format, kind, bytes): (_, _, &[u8]) = match &image.texels {
            Texels::Bytes(bytes) if encoding == Encoding::Linear => (glow::SRGB8_ALPHA8, glow::UNSIGNED_BYTE, bytes),
            Texels::Bytes(bytes) => (glow::RGBA8, glow::UNSIGNED_BYTE, bytes),
            Texels::Grey(bytes) => (glow::R8, glow::UNSIGNED_BYTE, bytes),
            Texels::Shorts(texels) => {
                shorts = if encoding == Encoding::Linear {
                    let table: Vec<_> = (0..=u16::MAX)
                        .map(|x| (decode_srgb(f64::from(x) / 65535.0) * 65535.0).round() as u16)
                        .collect();
                    Cow::Owned(recolored(texels, |x| table[usize::from(x)]))
                } else {
                    Cow::Borrowed(texels.as_slice())
                };
                (glow::RGBA16, glow::UNSIGNED_SHORT, bytemuck::cast_slice(&shorts))
            }
            Texels::Floats(texels) => {
                floats = match encoding {
                    Encoding::Gamma => Cow::Owned(recolored(texels, |x| encode_srgb(x.into()) as f32)),
                    _ => Cow::Borrowed(texels.as_slice()),
                };
                (glow::RGBA32F, glow::FLOAT, bytemuck::cast_slice(&floats))
            }
        };
        let is_grey = format == glow::R8;
        let texel = match kind {
            _ if is_grey => 1,
            glow::UNSIGNED_BYTE => 4,
            glow::UNSIGNED_SHORT => 8,
            _ => 16,
        };
        assert_eq!(bytes.len(), texel * width as usize * height as usize);
        let rows = bytes.chunks(texel * width as usize);
        let bytes = if sampling.flip { Cow::Owned(rows.rev().collect::<Vec<_>>().concat()) } else { bytes.into() };
        let (minify, magnify) = match sampling.filter {
            Filter::Linear => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
        };
        let mut parameters = vec![
            (glow::TEXTURE_WRAP_S, wrap_mode(sampling.wrap)),
            (glow::TEXTURE_WRAP_T, wrap_mode(sampling.wrap_v.unwrap_or(sampling.wrap))),
            (glow::TEXTURE_MIN_FILTER, minify),
            (glow::TEXTURE_MAG_FILTER, magnify),
        ];
        let others = [glow::TEXTURE_SWIZZLE_G, glow::TEXTURE_SWIZZLE_B, glow::TEXTURE_SWIZZLE_A];
        parameters.extend(others.into_iter().filter(|_| is_grey).map(|name| (name, glow::RED)));
        let texture = Self::bound(gl, size, &parameters)?;
        // SAFETY: the context is current, and `bytes` holds exactly the image, with no padding after its rows.
        unsafe {
            gl.api.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.api.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format as i32,
                width,
                height,
                0,
                if is_grey { glow::RED } else { glow::RGBA },
                kind,
                PixelUnpackData::Slice(Some(&bytes)),
            );
            gl.api.generate_mipmap(glow::TEXTURE_2D);
        }
        Ok(texture)
    }

    /// A texture with no texels yet. It is bound, so that they can follow.
    pub(super) fn bound(gl: &Gl, size: [u32; 2], parameters: &[(u32, u32)]) -> Result<Self> {
        Self::bound_as(gl, glow::TEXTURE_2D, size, parameters)
    }

    pub(super) fn bound_as(gl: &Gl, kind: u32, size: [u32; 2], parameters: &[(u32, u32)]) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let object = gl.own(gl.api.create_texture(), glow::Context::delete_texture)?;
            gl.api.bind_texture(kind, Some(object.id));
            parameters.iter().for_each(|&(name, value)| gl.api.tex_parameter_i32(kind, name, value as i32));
            Ok(Self { object, kind, size })
        }
    }

    pub fn bind(&self, unit: u32) {
        let api = &self.object.gl.api;
        // SAFETY: the context is current.
        unsafe {
            api.active_texture(glow::TEXTURE0 + unit);
            api.bind_texture(self.kind, Some(self.object.id));
        }
    }
}
