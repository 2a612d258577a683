//! How one part of a mesh looks, whatever format it came from.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::channel::Channel;
use crate::mesh::image::{Image, Reading};

/// `I` stands for a map's image: the texels, or where to get them.
#[derive(Clone, Debug)]
pub struct Material<I = Arc<Image>> {
    /// Empty for a part that has no material, or whose material was not found.
    pub name: String,
    /// By channel. Each multiplies its map, but those of normals and occlusion say how strongly the map counts.
    pub factors: [Vec3; 8],
    pub maps: [Option<Map<I>>; 8],
    /// Whether the colours among the factors are amounts of light. Otherwise they are as a screen shows them.
    pub is_linear: bool,
    pub alpha_mode: AlphaMode,
    pub sides: Sides,
    /// Whether its albedo has the light in it already, as a scan's does.
    pub is_unlit: bool,
    /// Phong's exponent, if the file states one.
    pub shininess: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// What has less alpha than this is cut out.
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Back faces are drawn with the normals that they have.
    AsGiven,
    Front,
    /// Back faces are drawn with their normals reversed.
    Both,
}

/// A texture, sampled at `rotate(uv * scale) + offset`.
#[derive(Clone, Debug)]
pub struct Map<I = Arc<Image>> {
    pub image: I,
    pub reading: Reading,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub scale: Vec2,
    /// Anticlockwise, in radians.
    pub rotation: f32,
    pub offset: Vec2,
    pub uses_second_uvs: bool,
    /// Along U and V.
    pub wrap: [Wrap; 2],
    pub is_nearest: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

impl Wrap {
    pub const NAMES: [&str; 3] = ["repeat", "clamp", "mirror"];
    pub const ALL: [Self; 3] = [Self::Repeat, Self::Clamp, Self::Mirror];
}

impl Placement {
    pub const PLAIN: Self = Self {
        scale: Vec2::ONE,
        rotation: 0.0,
        offset: Vec2::ZERO,
        uses_second_uvs: false,
        wrap: [Wrap::Repeat; 2],
        is_nearest: false,
    };

    /// Whether it takes more than a scale and an offset of the first UVs.
    pub fn is_turned(&self) -> bool {
        self.rotation != 0.0 || self.uses_second_uvs
    }

    /// The same, on an image whose rows are in the other order.
    pub fn upside_down(self) -> Self {
        let (scale, offset) = (self.scale.with_y(-self.scale.y), self.offset.with_y(1.0 - self.offset.y));
        Self { scale, rotation: -self.rotation, offset, ..self }
    }

    pub fn apply(&self, uv: Vec2) -> Vec2 {
        Vec2::from_angle(self.rotation).rotate(uv * self.scale) + self.offset
    }
}

/// White plastic, as `surface.glsl` has it too.
impl<I> Default for Material<I> {
    fn default() -> Self {
        Self {
            name: String::new(),
            factors: [1.0, 1.0, 0.5, 0.0, 1.0, 1.0, 1.0, 0.0].map(Vec3::splat),
            maps: Default::default(),
            is_linear: false,
            alpha_mode: AlphaMode::Opaque,
            sides: Sides::AsGiven,
            is_unlit: false,
            shininess: None,
        }
    }
}

impl<I> Material<I> {
    pub fn factor(&self, channel: Channel) -> Vec3 {
        self.factors[channel as usize]
    }

    pub fn map(&self, channel: Channel) -> Option<&Map<I>> {
        self.maps[channel as usize].as_ref()
    }

    pub fn set(&mut self, channel: Channel, factor: Vec3, map: Option<Map<I>>) {
        (self.factors[channel as usize], self.maps[channel as usize]) = (factor, map);
    }

    /// The same material with other maps.
    pub(super) fn with_maps<J>(&self, maps: [Option<Map<J>>; 8]) -> Material<J> {
        let Self { factors, is_linear, alpha_mode, sides, is_unlit, shininess, .. } = *self;
        Material { name: self.name.clone(), factors, maps, is_linear, alpha_mode, sides, is_unlit, shininess }
    }

    /// Phong's exponent: the file's, or the one whose highlight is as wide as the roughness makes it.
    pub fn exponent(&self) -> f32 {
        self.shininess.unwrap_or_else(|| (2.0 / self.factor(Channel::Roughness).x.powi(4) - 2.0).clamp(1.0, 10_000.0))
    }
}

impl Material {
    /// Lets an image alone decide a channel. A number is read where glTF packs it, which suits a grey image too.
    pub fn replace(&mut self, channel: Channel, image: &Arc<Image>) {
        let map = Map { image: image.clone(), reading: Reading::of(channel), placement: Placement::PLAIN };
        self.set(channel, Vec3::ONE, Some(map));
        if channel == Channel::Alpha && self.alpha_mode != AlphaMode::Blend {
            self.alpha_mode = AlphaMode::Mask(0.5);
        }
    }
}

impl Reading {
    /// How an image is read for a channel, unless its file says otherwise.
    pub(in crate::mesh) fn of(channel: Channel) -> Self {
        match channel {
            Channel::Occlusion => Self::Component(0),
            Channel::Roughness => Self::Component(1),
            Channel::Metallic => Self::Component(2),
            Channel::Alpha => Self::Coverage,
            _ => Self::Whole,
        }
    }
}
