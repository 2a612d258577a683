//! Framebuffers: drawing to them, copying between them, and reading them.
//!
//! Rectangles count from the top left, as everywhere else. They are turned over here.

use anyhow::{Result, ensure};
use glam::IVec2;
use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::texture::Texture;
use super::{Gl, Owned};
use crate::scene::layout::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Single-precision floats, or else eight bits a channel.
    pub is_float: bool,
    /// RGBA textures, each of which a shader can write and another can sample.
    pub layers: u32,
    pub samples: u32,
    pub has_depth: bool,
}

impl Format {
    pub const BYTES: Self = Self { is_float: false, layers: 1, samples: 1, has_depth: false };
    pub const FLOATS: Self = Self { is_float: true, ..Self::BYTES };

    pub const fn with_depth(self) -> Self {
        Self { has_depth: true, ..self }
    }

    fn texture_kind(self) -> u32 {
        if self.samples > 1 { glow::TEXTURE_2D_MULTISAMPLE } else { glow::TEXTURE_2D }
    }
}

pub struct Target {
    gl: Gl,
    /// `None` is the window.
    framebuffer: Option<Owned<glow::Framebuffer>>,
    layers: Vec<Owned<glow::Texture>>,
    _depth: Option<Owned<glow::Renderbuffer>>,
    pub format: Format,
    pub size: IVec2,
}

impl Target {
    pub fn window(gl: &Gl, size: IVec2) -> Self {
        Self { gl: gl.clone(), framebuffer: None, layers: Vec::new(), _depth: None, format: Format::BYTES, size }
    }

    pub fn new(gl: &Gl, size: IVec2, format: Format) -> Result<Self> {
        let (api, kind, [width, height]) = (&gl.api, format.texture_kind(), size.to_array());
        let internal = if format.is_float { glow::RGBA32F } else { glow::RGBA8 } as i32;
        let samples = if format.samples > 1 { format.samples as i32 } else { 0 };
        let attachments: Vec<_> = (0..format.layers).map(|layer| glow::COLOR_ATTACHMENT0 + layer).collect();
        let (mut layers, mut depth) = (Vec::new(), None);
        // SAFETY: the context is current, and no pixels are passed.
        unsafe {
            let framebuffer = gl.own(api.create_framebuffer(), glow::Context::delete_framebuffer)?;
            api.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.id));
            for &attachment in &attachments {
                let texture = gl.own(api.create_texture(), glow::Context::delete_texture)?;
                api.bind_texture(kind, Some(texture.id));
                if samples > 0 {
                    api.tex_image_2d_multisample(kind, samples, internal, width, height, true);
                } else {
                    let nothing = PixelUnpackData::Slice(None);
                    api.tex_parameter_i32(kind, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
                    api.tex_parameter_i32(kind, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
                    api.tex_image_2d(kind, 0, internal, width, height, 0, glow::RGBA, glow::UNSIGNED_BYTE, nothing);
                }
                api.framebuffer_texture_2d(glow::FRAMEBUFFER, attachment, kind, Some(texture.id), 0);
                layers.push(texture);
            }
            if format.has_depth {
                let id = depth.insert(gl.own(api.create_renderbuffer(), glow::Context::delete_renderbuffer)?).id;
                api.bind_renderbuffer(glow::RENDERBUFFER, Some(id));
                api.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples,
                    glow::DEPTH_COMPONENT24,
                    width,
                    height,
                );
                api.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::RENDERBUFFER, Some(id));
            }
            api.draw_buffers(&attachments);
            Self { gl: gl.clone(), framebuffer: Some(framebuffer), layers, _depth: depth, format, size }.checked()
        }
    }

    /// Draws into one face and level of textures that others own. It must have one of the two.
    pub fn onto(gl: &Gl, color: Option<&Texture>, depth: Option<&Texture>, face: u32, level: u32) -> Result<Self> {
        let size = color.or(depth).map_or(IVec2::ONE, |own| own.size.map(|side| (side >> level).max(1) as i32).into());
        let (api, written) = (&gl.api, if color.is_some() { glow::COLOR_ATTACHMENT0 } else { glow::NONE });
        // SAFETY: the context is current.
        unsafe {
            let framebuffer = gl.own(api.create_framebuffer(), glow::Context::delete_framebuffer)?;
            api.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.id));
            for (attachment, texture) in [(glow::COLOR_ATTACHMENT0, color), (glow::DEPTH_ATTACHMENT, depth)] {
                if let Some(own) = texture {
                    let (kind, id) = (own.face_kind(face), Some(own.object.id));
                    api.framebuffer_texture_2d(glow::FRAMEBUFFER, attachment, kind, id, level as i32);
                }
            }
            api.draw_buffer(written);
            api.read_buffer(written);
            Self { framebuffer: Some(framebuffer), ..Self::window(gl, size) }.checked()
        }
    }

    /// It must be bound.
    fn checked(self) -> Result<Self> {
        // SAFETY: the context is current.
        let status = unsafe { self.gl.api.check_framebuffer_status(glow::FRAMEBUFFER) };
        let IVec2 { x, y } = self.size;
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "{} cannot make a framebuffer of {x}x{y}", self.gl.name);
        Ok(self)
    }

    /// Lets the sampler of this texture unit read a layer. A layer that the target lacks reads as 0.
    pub fn bind_layer(&self, layer: u32, unit: u32) {
        let texture = self.layers.get(layer as usize).map(|texture| texture.id);
        // SAFETY: the context is current.
        unsafe {
            self.gl.api.active_texture(glow::TEXTURE0 + unit);
            self.gl.api.bind_texture(self.format.texture_kind(), texture);
        }
    }

    /// The part of `size` at its bottom left, where `gl_FragCoord` starts.
    pub fn corner(&self, size: IVec2) -> Rect {
        Rect::new(0, self.size.y - size.y, size.x, size.y)
    }

    /// Left, bottom, width and height, as GL wants them.
    fn turned(&self, rect: Rect) -> [i32; 4] {
        [rect.min.x, self.size.y - rect.max().y, rect.size.x, rect.size.y]
    }

    fn id(&self) -> Option<glow::Framebuffer> {
        self.framebuffer.as_ref().map(|framebuffer| framebuffer.id)
    }

    /// Sends what is drawn next to `viewport`, but only within `clip`.
    pub fn bind(&self, viewport: Rect, clip: Rect) {
        let (api, [x, y, width, height], scissor) = (&self.gl.api, self.turned(viewport), self.turned(clip));
        // SAFETY: the context is current.
        unsafe {
            api.bind_framebuffer(glow::FRAMEBUFFER, self.id());
            api.viewport(x, y, width, height);
            api.scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
            api.enable(glow::SCISSOR_TEST);
            // A window may be sRGB though none was asked for; 0.5 must still be 128.
            api.disable(glow::FRAMEBUFFER_SRGB);
        }
    }

    /// Fills `rect` with a colour, and clears its depth.
    pub fn clear(&self, rect: Rect, [r, g, b, a]: [f32; 4]) {
        self.bind(rect, rect);
        // SAFETY: the context is current.
        unsafe {
            self.gl.api.color_mask(true, true, true, true);
            self.gl.api.depth_mask(true);
            self.gl.api.clear_color(r, g, b, a);
            self.gl.api.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Copies `from` in `source` to `to`, but only within `clip`. Pixels are blended if the sizes differ.
    pub fn copy(&self, source: &Self, from: Rect, to: Rect, clip: Rect) {
        self.blit(source, from, to, clip, glow::COLOR_BUFFER_BIT);
    }

    /// Takes the colours and depths at the bottom left of `source`, and averages the colours of its samples.
    pub fn resolve(&self, source: &Self) {
        let all = Rect::of(self.size);
        self.blit(source, source.corner(self.size), all, all, glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
    }

    fn blit(&self, source: &Self, from: Rect, to: Rect, clip: Rect, bits: u32) {
        self.bind(to, clip);
        let ([x, y, width, height], [left, bottom, across, up]) = (source.turned(from), self.turned(to));
        let filter = if from.size == to.size { glow::NEAREST } else { glow::LINEAR };
        // SAFETY: the context is current.
        unsafe {
            self.gl.api.bind_framebuffer(glow::READ_FRAMEBUFFER, source.id());
            self.gl.api.blit_framebuffer(
                x,
                y,
                x + width,
                y + height,
                left,
                bottom,
                left + across,
                bottom + up,
                bits,
                filter,
            );
        }
    }

    /// RGBA bytes, bottom row first.
    pub fn read(&self, rect: Rect) -> Vec<u8> {
        self.read_as::<u8>(rect, 0, glow::UNSIGNED_BYTE).into_flattened()
    }

    /// One layer of a float target, bottom row first.
    pub fn read_floats(&self, rect: Rect, layer: u32) -> Vec<[f32; 4]> {
        self.read_as(rect, layer, glow::FLOAT)
    }

    fn read_as<T: bytemuck::Pod>(&self, rect: Rect, layer: u32, kind: u32) -> Vec<[T; 4]> {
        let [x, y, width, height] = self.turned(rect);
        let mut channels = vec![[T::zeroed(); 4]; width as usize * height as usize];
        // SAFETY: the context is current, and `channels` has room for four of `kind` a pixel, which `T` is.
        unsafe {
            self.gl.api.bind_framebuffer(glow::READ_FRAMEBUFFER, self.id());
            self.gl.api.read_buffer(glow::COLOR_ATTACHMENT0 + layer);
            let into = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(channels.as_flattened_mut())));
            self.gl.api.read_pixels(x, y, width, height, glow::RGBA, kind, into);
        }
        channels
    }

    /// Puts RGBA bytes, bottom row first, into a target of one sample a pixel.
    pub fn write(&self, rect: Rect, pixels: &[u8]) {
        let [x, y, width, height] = self.turned(rect);
        assert_eq!(pixels.len(), 4 * width as usize * height as usize);
        // SAFETY: the context is current, and `pixels` holds exactly the rectangle.
        unsafe {
            self.gl.api.bind_texture(glow::TEXTURE_2D, Some(self.layers[0].id));
            let from = PixelUnpackData::Slice(Some(pixels));
            self.gl.api.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                x,
                y,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                from,
            );
        }
    }
}
