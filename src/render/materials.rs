//! A mesh's materials on the GPU.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3, DVec4, Vec3};

use super::material_features::sides;
use super::resources::{Shared, Textures};
use crate::gl::{Encoding, Texture, UniformValue};
use crate::mesh::{AlphaMode, Channel, Channels, Cutouts, Image, Map, Material, Placement, Sides};
use crate::resolve::ResolvedView;
use crate::scene::{Rate, decode_srgb, encode_srgb};
use crate::shader::interface::material::{MaterialUniform, map_name};
use crate::shader::interface::samplers::{Filter, Sampling};
use crate::shader::{Blend, BlendFactor, BlendOperation, Comparison, Cull, Purpose, RasterState, Variant};

/// A blended pixel with less alpha changes no level of a picture, so it is cut out and leaves no depth.
const FAINTEST: f64 = 1.0 / 512.0;

/// A run of triangles with one material.
#[derive(Clone, PartialEq)]
pub struct MaterialRun {
    pub indices: Range<u32>,
    pub material: Rc<GpuMaterial>,
    pub cull: Cull,
}

#[derive(PartialEq)]
pub struct GpuMaterial {
    /// By channel, in the view's colour space.
    factors: [DVec3; 8],
    maps: [GpuMap; 8],
    /// The factors as the file has them.
    written: [Vec3; 8],
    /// For the channels that have no map and need one.
    factor_texels: Vec<(Channel, Shared<Rc<Texture>>)>,
    roughness_range: DVec2,
    alpha_mode: AlphaMode,
    sides: Sides,
    is_unlit: bool,
    shininess: f64,
}

#[derive(PartialEq)]
struct GpuMap {
    texture: Shared<Rc<Texture>>,
    placement: Placement,
}

/// What a material's uniform is given.
pub enum MaterialValue<'a> {
    Numbers(UniformValue),
    Texture(&'a Texture),
}

/// The names under which `samplers.NAME` reaches a material's map.
pub fn sampler_names(channel: Channel) -> impl DoubleEndedIterator<Item = &'static str> {
    [channel.name(), map_name(channel)].into_iter().chain((channel == Channel::Albedo).then_some("u_tex0"))
}

/// Which of the materials' maps a view's programs read, so that no other is uploaded.
pub struct MapUse<'a> {
    pub maps: Channels,
    /// Those that need a texel of their factor where a material has no map.
    pub or_factors: Channels,
    /// An image that takes the place of the mesh's own colours.
    pub replacement: Option<&'a Arc<Image>>,
}

impl GpuMaterial {
    pub fn new(textures: &mut Textures, view: &ResolvedView, uses: &MapUse, material: &Material) -> Result<Rc<Self>> {
        let replaced = uses.replacement.map(|image| {
            let mut replaced = material.clone();
            replaced.replace(Channel::Albedo, image);
            replaced
        });
        let material = replaced.as_ref().unwrap_or(material);
        let (white, flat) = (textures.raw(textures.white.clone())?, textures.raw(textures.flat_normal.clone())?);
        let mut maps = Channel::ALL.map(|channel| GpuMap {
            texture: if channel == Channel::Normal { flat.clone() } else { white.clone() },
            placement: Placement::PLAIN,
        });
        let mut roughness_range = DVec2::ONE;
        for (channel, map) in uses.maps.iter().filter_map(|channel| Some((channel, material.map(channel)?))) {
            let range;
            (maps[channel as usize], range) = upload(textures, view, channel, map)?;
            roughness_range = if channel == Channel::Roughness { range } else { roughness_range };
        }
        let factor = |channel: Channel| match material.factor(channel).as_dvec3() {
            _ if channel == Channel::Normal && !(uses.maps.has(channel) && material.map(channel).is_some()) => {
                DVec3::ZERO
            }
            same if !channel.is_color() || material.is_linear == view.display.is_linear => same,
            linear if material.is_linear => linear.map(encode_srgb),
            // Past 1, an emission is a colour times a strength.
            color if channel == Channel::Emission && color.max_element() > 1.0 => {
                (color / color.max_element()).map(decode_srgb) * color.max_element()
            }
            color => color.map(decode_srgb),
        };
        let (alpha_mode, is_unlit, sides) = (material.alpha_mode, material.is_unlit, sides(view, material));
        let (factors, shininess) = (Channel::ALL.map(factor), material.exponent().into());
        let mut factor_texels = Vec::new();
        for channel in uses.or_factors.iter().filter(|&own| own != Channel::Normal && material.map(own).is_none()) {
            let factor = factors[channel as usize].as_vec3();
            let image = textures.of_one_color(factor.extend(if channel.is_color() { 1.0 } else { factor.x }).into());
            factor_texels.push((channel, textures.raw(image)?));
        }
        let written = material.factors;
        Ok(Rc::new(Self {
            factors,
            maps,
            written,
            factor_texels,
            roughness_range,
            alpha_mode,
            sides,
            is_unlit,
            shininess,
        }))
    }

    pub fn texture(&self, channel: Channel) -> &Shared<Rc<Texture>> {
        &self.maps[channel as usize].texture
    }

    /// What it takes to draw these of a mesh's indices in this material, in order.
    pub fn runs(self: &Rc<Self>, indices: Range<u32>, variant: Variant) -> impl Iterator<Item = MaterialRun> {
        let culls: &[Cull] = match self.sides {
            Sides::Front if variant.material.culls_back_faces => &[Cull::Back],
            // A stage before the fragments cannot tell which side it is lighting, so each side gets a draw.
            Sides::Both if variant.material.reverses_back_faces && variant.rate != Rate::Fragment => {
                &[Cull::Front, Cull::Back]
            }
            _ => &[Cull::None],
        };
        culls.iter().map(move |&cull| MaterialRun { indices: indices.clone(), material: self.clone(), cull })
    }
}

/// A map's own, with what the scene sets.
fn sampling(view: &ResolvedView, channel: Channel, placement: Placement) -> Sampling {
    let own = Sampling {
        wrap: placement.wrap[0],
        wrap_v: Some(placement.wrap[1]).filter(|wrap| *wrap != placement.wrap[0]),
        filter: if placement.is_nearest { Filter::Nearest } else { Filter::Linear },
        ..Sampling::default()
    };
    view.values.sampling(sampler_names(channel), own)
}

/// The holes that rays pass, where the picture has them.
pub fn cutouts(view: &ResolvedView) -> Cutouts {
    Cutouts::new(&view.object.materials.parts, |placement| {
        let Sampling { wrap, wrap_v, filter, flip } = sampling(view, Channel::Alpha, placement);
        let sampled =
            Placement { wrap: [wrap, wrap_v.unwrap_or(wrap)], is_nearest: filter == Filter::Nearest, ..placement };
        if flip { sampled.upside_down() } else { sampled }
    })
}

/// With the range of its texels.
fn upload(textures: &mut Textures, view: &ResolvedView, channel: Channel, map: &Map) -> Result<(GpuMap, DVec2)> {
    let encoding = match (channel.is_color(), view.display.is_linear) {
        (false, _) => Encoding::Raw,
        (true, false) => Encoding::Gamma,
        (true, true) => Encoding::Linear,
    };
    let (placement, (image, range)) = (map.placement, textures.read(map));
    let texture = textures.get(image, encoding, sampling(view, channel, placement))?;
    Ok((GpuMap { texture, placement }, range))
}

impl MaterialRun {
    pub fn value(&self, uniform: MaterialUniform) -> MaterialValue<'_> {
        let own = &*self.material;
        let placement = |channel: Channel| own.maps[channel as usize].placement;
        MaterialValue::Numbers(match uniform {
            MaterialUniform::Map(channel) => return MaterialValue::Texture(own.texture(channel)),
            MaterialUniform::MapOrFactor(channel) => {
                let texel = own.factor_texels.iter().find(|(of, _)| *of == channel);
                return MaterialValue::Texture(texel.map_or(own.texture(channel), |(_, texture)| texture));
            }
            MaterialUniform::Written(channel) => {
                own.written[channel as usize].extend(own.written[Channel::Alpha as usize].x).as_dvec4().into()
            }
            MaterialUniform::Factor(channel) => own.factors[channel as usize].into(),
            MaterialUniform::Tint(channel) => {
                let alpha = if channel == Channel::Albedo { own.factors[Channel::Alpha as usize].x } else { 1.0 };
                own.factors[channel as usize].extend(alpha).into()
            }
            MaterialUniform::Smoothness => (1.0 - own.factors[Channel::Roughness as usize].x).into(),
            MaterialUniform::Transform(channel) => {
                DVec4::from((placement(channel).scale.as_dvec2(), placement(channel).offset.as_dvec2())).into()
            }
            MaterialUniform::Turn(channel) => {
                let Placement { rotation, uses_second_uvs, .. } = placement(channel);
                DVec2::from_angle(rotation.into()).extend(uses_second_uvs.into()).into()
            }
            MaterialUniform::RoughnessRange => own.roughness_range.into(),
            MaterialUniform::Cutoff => match own.alpha_mode {
                AlphaMode::Opaque => 0.0.into(),
                AlphaMode::Mask(cutoff) => f64::from(cutoff).into(),
                AlphaMode::Blend => FAINTEST.into(),
            },
            MaterialUniform::Blends => f64::from(own.alpha_mode == AlphaMode::Blend).into(),
            MaterialUniform::Unlit => f64::from(own.is_unlit).into(),
            MaterialUniform::BackSign => {
                if own.sides == Sides::Both && self.cull != Cull::Back { -1.0 } else { 1.0 }.into()
            }
            MaterialUniform::Shininess => own.shininess.into(),
        })
    }

    /// How a pass with this state and variant draws the run. `None` if it leaves the run to another pass.
    pub fn raster(&self, pass: RasterState, variant: Variant) -> Option<RasterState> {
        let solid = match (self.cull, pass.cull) {
            // An outline's bands are no faces of the material's.
            _ if variant.purpose == Purpose::Outline => pass,
            (Cull::None, _) => pass,
            (own, Cull::None) => RasterState { cull: own, ..pass },
            (own, other) => (own == other).then_some(pass)?,
        };
        let over = Blend {
            color: [BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha],
            operation: BlendOperation::Add,
            alpha: [BlendFactor::One, BlendFactor::OneMinusSourceAlpha],
        };
        let blended = RasterState { blend: Some(over), writes_depth: false, ..solid };
        match (variant.purpose, variant.material.blends && self.material.alpha_mode == AlphaMode::Blend) {
            (Purpose::Veil, blends) => blends.then_some(RasterState { depth_test: Comparison::Less, ..blended }),
            // Where only a map makes it see-through, most of it is solid, and must hide what sorting has misplaced.
            (Purpose::Picture, true) => {
                Some(RasterState { writes_depth: self.material.factors[Channel::Alpha as usize].x >= 1.0, ..blended })
            }
            _ => Some(solid),
        }
    }
}
