//! A view's materials and images as plain data, for an export that carries them.

use std::rc::Rc;

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, GrayAlphaImage, LumaA, Rgba, RgbaImage};

use super::materials::{GpuMaterial, MapUse, MaterialRun, MaterialValue};
use super::prepared::PreparedView;
use super::renderer::Renderer;
use super::resources::Shared;
use super::sampler_bindings::albedo_image;
use crate::files;
use crate::gl::{Encoding, Texture};
use crate::mesh::{AlphaMode, Channel, Channels, Image, Texels};
use crate::scene::{Rate, encode_srgb};
use crate::shader::Cull;
use crate::shader::export::Export;
use crate::shader::export::three::{self, Input};
use crate::shader::interface::material::MaterialUniform;

/// In eight bits, which is all that a browser decodes. Colours that are floats are encoded first.
fn png(image: &Image, encoding: Encoding) -> Result<Vec<u8>> {
    let is_light = matches!(image.texels, Texels::Floats(_)) && encoding != Encoding::Raw;
    let texel = |x, y| {
        let mut texel = image.texel(x, image.height - 1 - y).to_array().map(f64::from);
        texel.iter_mut().take(if is_light { 3 } else { 0 }).for_each(|own| *own = encode_srgb(*own));
        texel.map(|own| (own * 255.0).round() as u8)
    };
    let picture: DynamicImage = match image.texels {
        Texels::Grey(_) => GrayAlphaImage::from_fn(image.width, image.height, |x, y| LumaA([texel(x, y)[0]; 2])).into(),
        _ => RgbaImage::from_fn(image.width, image.height, |x, y| Rgba(texel(x, y))).into(),
    };
    let is_opaque = picture.as_rgba8().is_some_and(|own| own.pixels().all(|pixel| pixel[3] == u8::MAX));
    let (picture, mut bytes) = (if is_opaque { picture.into_rgb8().into() } else { picture }, Vec::new());
    picture.write_with_encoder(PngEncoder::new_with_quality(
        &mut bytes,
        CompressionType::Default,
        FilterType::Adaptive,
    ))?;
    Ok(bytes)
}

pub fn three_scene<'a>(
    renderer: &mut Renderer,
    prepared: &'a PreparedView,
    export: &Export,
) -> Result<three::Scene<'a>> {
    let (view, mut used) = (&*prepared.view, Vec::<Shared<Rc<Texture>>>::new());
    let mut texture = |own: &Shared<Rc<Texture>>| {
        let index = used.iter().position(|known| known == own).unwrap_or(used.len());
        used.extend((index == used.len()).then(|| own.clone()));
        Input::Texture(index)
    };
    let own_map = MaterialUniform::Map(Channel::Albedo);
    let samplers = Vec::from_iter(
        prepared
            .samplers
            .iter()
            .map(|sampler| (sampler.name.clone(), sampler.texture.as_ref().map_or(Input::Map(own_map), &mut texture))),
    );
    let takes_own_map = prepared.samplers.iter().any(|sampler| sampler.texture.is_none());
    let wanted = Vec::from_iter(export.material_uniforms().chain(takes_own_map.then_some(own_map)));
    let is_read = |channel: &Channel| wanted.contains(&MaterialUniform::Map(*channel));
    let replacement = albedo_image(view, prepared.effect()).map(|(_, image)| image);
    let uses =
        MapUse { maps: Channel::ALL.into_iter().filter(is_read).collect(), or_factors: Channels::NONE, replacement };

    let mut materials = Vec::new();
    for own in &view.object.materials.parts {
        let material = GpuMaterial::new(&mut renderer.textures, view, &uses, own)?;
        // One draw has both sides, and only a fragment can tell them apart.
        let cull = if prepared.variant().rate == Rate::Fragment { Cull::None } else { Cull::Back };
        let run = MaterialRun { indices: 0..0, material, cull };
        let input = |&uniform: &MaterialUniform| match (uniform, run.value(uniform)) {
            (MaterialUniform::Map(channel), _) => Some((uniform, texture(run.material.texture(channel)))),
            (_, MaterialValue::Numbers(value)) => Some((uniform, Input::Numbers(value.numbers()))),
            _ => None,
        };
        let blends = own.alpha_mode == AlphaMode::Blend;
        let writes_depth = !blends || own.factor(Channel::Alpha).x >= 1.0;
        let inputs = wanted.iter().filter_map(input).collect();
        materials.push(three::Material { name: &own.name, sides: own.sides, blends, writes_depth, inputs });
    }
    let encode = |own| {
        let (image, encoding, sampling) = renderer.textures.source(own).context("an image is no longer loaded")?;
        Ok(three::Texture { png: png(image, encoding)?, is_srgb: encoding == Encoding::Linear, sampling })
    };
    Ok(three::Scene {
        materials,
        samplers,
        textures: used.iter().map(encode).collect::<Result<_>>()?,
        takes_vertex_colors: replacement.is_none(),
        flips_v: ["gltf", "glb"].contains(&files::extension(&view.object.name).as_str()),
    })
}
