//! A glTF file's JSON, and the binary chunk of a GLB file.
//!
//! The gltf crate's types describe the parts. The root is our own, so that animations, cameras and other things that
//! are not drawn cannot make a file unreadable, and so that nodes keep double precision.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use anyhow::{Result, anyhow, bail, ensure};
use gltf::json;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::files;
use crate::mesh::text;

/// The extensions that are read.
const EXTENSIONS: [&str; 8] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

const MOST_ITEMS: usize = 4_000_000;
const MOST_MATERIALS: usize = 250_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub accessors: Vec<json::Accessor>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub buffer_views: Vec<json::buffer::View>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub buffers: Vec<json::Buffer>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub meshes: Vec<json::Mesh>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub nodes: Vec<Node>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub scenes: Vec<Scene>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub skins: Vec<json::Skin>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_MATERIALS>")]
    pub materials: Vec<json::Material>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub textures: Vec<json::Texture>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub samplers: Vec<json::texture::Sampler>,
    #[serde(deserialize_with = "bounded::<_, _, MOST_ITEMS>")]
    pub images: Vec<json::Image>,
    pub scene: Option<usize>,
    asset: Asset,
    extensions_used: Vec<String>,
    extensions_required: Vec<String>,
}

/// What can be read of a file of any version.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Head {
    asset: Asset,
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asset {
    version: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub weights: Option<Vec<f32>>,
    pub extensions: Option<Box<Value>>,
}

/// A list of at most `MOST` items. An item takes far more memory than its text, so the list is refused as it is read.
fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(list: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(usize, PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                if items.len() == self.0 {
                    return Err(A::Error::custom(format!("a list has more than the limit of {} items", self.0)));
                }
                items.try_reserve(1).map_err(|_| A::Error::custom("there is not enough memory for a list"))?;
                items.push(item);
            }
            Ok(items)
        }
    }
    list.deserialize_seq(List(MOST, PhantomData))
}

/// The item of a list that an index names. `noun` is for the message.
pub fn item<'a, T>(items: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| anyhow!("it uses {noun} {index}, but has only {}", items.len()))
}

impl Document {
    /// With the binary chunk, if there is one. The content tells a GLB file, whatever its name.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<Cow<'_, [u8]>>)> {
        let (json, binary) = match bytes {
            [b'g', b'l', b'T', b'F', ..] => split(bytes)?,
            [b'{', 1..=255, ..] if str::from_utf8(bytes).is_ok() => (bytes.into(), None),
            _ => (files::text(bytes)?.into_bytes().into(), None),
        };
        let json = text::trim_end(&json);
        ensure!(text::trim_start(json).starts_with(b"{"), "it is not a glTF model: it is neither JSON nor GLB");
        match serde_json::from_slice::<Self>(json) {
            Ok(document) => check(&document.asset, &document.extensions_required).map(|()| (document, binary)),
            Err(error) if error.is_eof() => bail!("its JSON ends early, so it may have been cut short"),
            Err(error) => {
                // Another version, or an extension, explains what could not be read.
                serde_json::from_slice(json).map_or(Ok(()), |own: Head| check(&own.asset, &own.extensions_required))?;
                bail!("its JSON is not valid glTF: {}", text::shown(error.to_string().as_bytes()))
            }
        }
    }

    pub fn ignored_extensions(&self) -> Vec<String> {
        unknown(&self.extensions_used)
    }
}

fn unknown(extensions: &[String]) -> Vec<String> {
    extensions
        .iter()
        .filter(|name| !EXTENSIONS.contains(&name.as_str()))
        .map(|own| text::shown(own.as_bytes()))
        .collect()
}

fn check(asset: &Asset, required: &[String]) -> Result<()> {
    let version = asset.version.as_str().map_or(asset.version.to_string(), str::to_owned);
    ensure!(!asset.version.is_null(), "it is not a glTF model: it has no `asset.version`");
    ensure!(version.starts_with('2'), "it is glTF {}, and ndotl reads glTF 2", text::shown(version.as_bytes()));
    let mut lacking = unknown(required);
    lacking.truncate(8);
    ensure!(lacking.is_empty(), "it requires {}, which ndotl does not support", lacking.join(" and "));
    Ok(())
}

/// The JSON and the binary chunk.
type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split(bytes: &[u8]) -> Result<Chunks<'_>> {
    let Some(&[_, version, length]) = bytes.as_chunks::<4>().0.first_chunk() else {
        bail!("it ends within its header, so it may have been cut short")
    };
    let (version, length, held) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize, bytes.len());
    ensure!(version == 2, "it is glTF {version}, and ndotl reads glTF 2");
    ensure!(
        length <= held,
        "its header states {length} bytes, but the file holds only {held}: it may have been cut short"
    );
    ensure!(length >= 20, "its header states {length} bytes, which leaves no room for a model");
    match gltf::Glb::from_slice(&bytes[..length]) {
        Ok(glb) => Ok((glb.json, glb.bin)),
        Err(gltf::Error::Binary(gltf::binary::Error::ChunkLength { length, length_read, .. })) => {
            bail!("a chunk states {length} bytes, but the file holds only {length_read} more")
        }
        Err(error) => bail!("its chunks cannot be read: {error}"),
    }
}
