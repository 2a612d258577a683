//! glTF's materials, textures and samplers as definitions. A texture that cannot be had is left out, with its reason.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, material};
use serde_json::Value;

use super::buffers::{Buffers, Resource};
use super::document::item;
use crate::mesh::image::Reading;
use crate::mesh::material::{
    AlphaMode, Channel, Content, Definition, ImageSource, Map, Material, Placement, Sides, Wrap,
};
use crate::mesh::text;

type Extensions = serde_json::Map<String, Value>;

/// A material's use of a texture.
#[derive(Clone)]
struct TextureUse {
    texture: usize,
    set: u32,
    /// `KHR_texture_transform`, or null.
    transform: Value,
}

impl TextureUse {
    fn new(texture: usize, set: u32, extensions: Option<&Extensions>) -> Self {
        let transform = extension(extensions, "KHR_texture_transform").clone();
        Self { texture, set: transform["texCoord"].as_u64().map_or(set, |own| own as u32), transform }
    }

    fn of(info: &Info) -> Self {
        Self::new(info.index.value(), info.tex_coord, info.extensions.as_ref().map(|own| &own.others))
    }
}

fn extension<'a>(extensions: Option<&'a Extensions>, name: &str) -> &'a Value {
    extensions.and_then(|own| own.get(name)).unwrap_or(&Value::Null)
}

fn of_material<'a>(json: &'a json::Material, name: &str) -> &'a Value {
    extension(json.extensions.as_ref().map(|own| &own.others), name)
}

fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map(|own| own as f32).filter(|own| own.is_finite()).unwrap_or(default)
}

fn numbers<const N: usize>(value: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|at| number(&value[at], default))
}

/// By channel.
fn uses(json: &json::Material) -> [Option<TextureUse>; 8] {
    let pbr = &json.pbr_metallic_roughness;
    Channel::ALL.map(|channel| match channel {
        Channel::Albedo => pbr.base_color_texture.as_ref().map(TextureUse::of),
        Channel::Alpha if alpha_mode(json) == AlphaMode::Opaque => None,
        Channel::Alpha => pbr.base_color_texture.as_ref().map(TextureUse::of),
        Channel::Roughness | Channel::Metallic => pbr.metallic_roughness_texture.as_ref().map(TextureUse::of),
        Channel::Emission => json.emissive_texture.as_ref().map(TextureUse::of),
        Channel::Normal => (json.normal_texture.as_ref()).map(|own| {
            TextureUse::new(own.index.value(), own.tex_coord, own.extensions.as_ref().map(|own| &own.others))
        }),
        Channel::Occlusion => (json.occlusion_texture.as_ref()).map(|own| {
            TextureUse::new(own.index.value(), own.tex_coord, own.extensions.as_ref().map(|own| &own.others))
        }),
        Channel::Specular => {
            let info = &of_material(json, "KHR_materials_specular")["specularColorTexture"];
            let set = info["texCoord"].as_u64().unwrap_or(0) as u32;
            Some(TextureUse::new(info["index"].as_u64()? as usize, set, info["extensions"].as_object()))
        }
    })
}

fn alpha_mode(json: &json::Material) -> AlphaMode {
    match json.alpha_mode {
        Checked::Valid(material::AlphaMode::Mask) => AlphaMode::Mask(json.alpha_cutoff.map_or(0.5, |own| own.0)),
        Checked::Valid(material::AlphaMode::Blend) => AlphaMode::Blend,
        _ => AlphaMode::Opaque,
    }
}

/// The set of UVs that the material's triangles keep as their second: the first other than 0 that it uses.
pub fn second_set(json: &json::Material) -> u32 {
    uses(json).iter().flatten().map(|own| own.set).find(|&set| set > 0).unwrap_or(1)
}

/// For triangles that have no material: rough, white metal, as glTF says. Unlike glTF's, it hides no faces.
pub fn default() -> Definition {
    let mut definition = Definition::default();
    [Channel::Roughness, Channel::Metallic].into_iter().for_each(|own| definition.material.set(own, Vec3::ONE, None));
    definition
}

fn lost(name: String, cause: &anyhow::Error) -> Arc<ImageSource> {
    Arc::new(ImageSource { name: name.into_bytes(), place: None, content: Content::Lost(cause.to_string()) })
}

pub struct Definer<'a> {
    buffers: &'a Buffers<'a>,
    images: Vec<OnceCell<Arc<ImageSource>>>,
    /// The bytes of the images that have been copied out of buffers.
    copied: Cell<u64>,
}

impl<'a> Definer<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, images: vec![OnceCell::new(); buffers.document.images.len()], copied: 0.into() }
    }

    pub fn define(&self, index: usize) -> Definition {
        let json = &self.buffers.document.materials[index];
        let (pbr, alpha_mode, specular) =
            (&json.pbr_metallic_roughness, alpha_mode(json), of_material(json, "KHR_materials_specular"));
        let ([red, green, blue, alpha], share) = (pbr.base_color_factor.0, |x: f32| Vec3::splat(x.clamp(0.0, 1.0)));
        let strength = number(&of_material(json, "KHR_materials_emissive_strength")["emissiveStrength"], 1.0);
        let factors = Channel::ALL.map(|channel| match channel {
            Channel::Albedo => Vec3::new(red, green, blue).max(Vec3::ZERO),
            Channel::Normal => Vec3::splat(json.normal_texture.as_ref().map_or(1.0, |own| own.scale)),
            Channel::Roughness => share(pbr.roughness_factor.0),
            Channel::Metallic => share(pbr.metallic_factor.0),
            Channel::Occlusion => share(json.occlusion_texture.as_ref().map_or(1.0, |own| own.strength.0)),
            Channel::Alpha => share(if alpha_mode == AlphaMode::Opaque { 1.0 } else { alpha }),
            Channel::Specular => {
                Vec3::from(numbers(&specular["specularColorFactor"], 1.0)) * number(&specular["specularFactor"], 1.0)
            }
            Channel::Emission => (Vec3::from(json.emissive_factor.0) * strength).max(Vec3::ZERO),
        });
        let (uses, second_set) = (uses(json), second_set(json));
        let name = json.name.as_deref().map(|name| text::shown(name.as_bytes())).filter(|name| !name.trim().is_empty());
        let material = Material {
            name: name.unwrap_or_else(|| format!("material {index}")),
            factors,
            maps: Channel::ALL.map(|channel| Some(self.map(channel, uses[channel as usize].as_ref()?, second_set))),
            is_linear: true,
            alpha_mode,
            sides: if json.double_sided { Sides::Both } else { Sides::Front },
            is_unlit: of_material(json, "KHR_materials_unlit").is_object(),
            shininess: None,
        };
        Definition { material, bump_maps: Vec::new(), is_physical: true }
    }

    fn map(&self, channel: Channel, used: &TextureUse, second_set: u32) -> Map<Arc<ImageSource>> {
        let document = self.buffers.document;
        let sampler = document.textures.get(used.texture).and_then(|own| document.samplers.get(own.sampler?.value()));
        let wrap = |mode| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let (scale, rotation) =
            (Vec2::from(numbers(&used.transform["scale"], 1.0)), number(&used.transform["rotation"], 0.0));
        let [right, down] = numbers(&used.transform["offset"], 0.0);
        let placement = Placement {
            scale,
            rotation,
            // V runs the other way here, before the transform and after it.
            offset: Vec2::new(right + rotation.sin() * scale.y, 1.0 - down - rotation.cos() * scale.y),
            uses_second_uvs: used.set > 0,
            wrap: sampler.map_or([Wrap::Repeat; 2], |own| [own.wrap_s, own.wrap_t].map(wrap)),
            is_nearest: sampler.is_some_and(|own| own.mag_filter == Some(Checked::Valid(MagFilter::Nearest))),
        };
        let image =
            self.image(used, second_set).unwrap_or_else(|cause| lost(format!("texture {}", used.texture), &cause));
        Map {
            image,
            reading: if channel == Channel::Alpha { Reading::Component(3) } else { Reading::of(channel) },
            placement,
        }
    }

    fn image(&self, used: &TextureUse, second_set: u32) -> Result<Arc<ImageSource>> {
        ensure!([0, second_set].contains(&used.set), "its material uses more than two sets of UVs");
        let texture = item(&self.buffers.document.textures, used.texture, "texture")?;
        let webp = extension(texture.extensions.as_ref().map(|own| &own.others), "EXT_texture_webp")["source"].as_u64();
        let index = webp.map_or(texture.source.value(), |index| index as usize);
        let json = self.buffers.document.images.get(index).context("it has no image in a format that ndotl reads")?;
        let name = format!("the model's image {index}");
        let read = || self.read(json, &name).unwrap_or_else(|cause| lost(name.clone(), &cause));
        Ok(self.images[index].get_or_init(read).clone())
    }

    /// `name` is for an image that is inside the model.
    fn read(&self, json: &json::Image, name: &str) -> Result<Arc<ImageSource>> {
        let resource = match (&json.uri, json.buffer_view) {
            (Some(uri), _) => Resource::of(uri)?,
            (None, view) => {
                let (bytes, _) = self.buffers.view(view.context("its image has no data")?.value())?;
                self.copied.set(self.copied.get() + bytes.len() as u64);
                ensure!(self.copied.get() <= 4 * self.buffers.bytes_read.get(), "too many images share the same bytes");
                Resource::Bytes(bytes.to_vec())
            }
        };
        let (name, content) = match resource {
            Resource::File(name) => (name, Content::File(self.buffers.folder.to_owned())),
            Resource::Bytes(bytes) => (name.into(), Content::Encoded(bytes)),
        };
        Ok(Arc::new(ImageSource { name, place: None, content }))
    }
}
