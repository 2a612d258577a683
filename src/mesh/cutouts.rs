//! What shadow rays need to pass through the cut-out parts of a mesh: alpha maps, and where each triangle lies in them.
//!
//! Both go into the table of the hierarchy's triangles, since a shader cannot choose among samplers for each ray.
//! `trace.glsl` reads them.

use std::sync::Arc;

use ahash::AHashMap;
use glam::{UVec2, Vec2};

use super::geometry::Mesh;
use super::image::{Image, Texels};
use super::material::{AlphaMode, Channel, Map, Material, Placement, Sides};

/// A blended material casts a shadow where it has this much alpha.
const BLENDED_CUTOFF: f32 = 0.5;

/// Rays read one texel. A small map is enlarged to this, so that its outline is as round as the drawn one.
const LEAST_SIDE: u32 = 256;
const MOST_ENLARGEMENT: u32 = 16;
const LONGEST_SIDE: u32 = 2048;

/// The materials of a mesh that light can pass.
#[derive(Clone, Default)]
pub struct Cutouts {
    /// Both are beside the mesh's parts.
    parts: Vec<Option<Cutout>>,
    is_one_sided: Vec<bool>,
}

#[derive(Clone)]
struct Cutout {
    /// The material's alpha, as a multiple of its cutoff.
    factor: f32,
    map: Option<Map>,
}

impl Cutouts {
    /// `sampled` gives an alpha map's placement as the picture has it.
    pub fn new(materials: &[Material], sampled: impl Fn(Placement) -> Placement) -> Self {
        let cutout = |material: &Material| {
            let cutoff = match material.alpha_mode {
                AlphaMode::Mask(cutoff) if cutoff > 0.0 => cutoff,
                AlphaMode::Blend => BLENDED_CUTOFF,
                _ => return None,
            };
            let (factor, map) = (material.factor(Channel::Alpha).x / cutoff, material.map(Channel::Alpha).cloned());
            Some(Cutout { factor, map: map.map(|own| Map { placement: sampled(own.placement), ..own }) })
        };
        let is_one_sided = materials.iter().map(|material| material.sides == Sides::Front).collect();
        Self { parts: materials.iter().map(cutout).collect(), is_one_sided }
    }

    /// Tells it from all others, for as long as it lives.
    pub fn digest(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (index, Cutout { factor, map }) in (0..).zip(&self.parts).filter_map(|(at, own)| Some((at, own.as_ref()?)))
        {
            let map = map.as_ref().map(|map| (Arc::as_ptr(&map.image), map.reading, map.placement));
            hasher.update(format!("{:?}", (index as u32, factor, map)).as_bytes());
        }
        hasher.update(bytemuck::cast_slice(&self.is_one_sided)).finalize()
    }

    /// `table` has three entries for each of the mesh's triangles in `order`. The last number of the first is set to
    /// the place of three more, one for each corner: U, V, alpha over the cutoff, and a part of the map's header.
    /// The last number of the second is set to 1 if light passes the triangle from behind.
    pub(super) fn add_to(&self, table: &mut Vec<[u32; 4]>, mesh: &Mesh, order: impl Iterator<Item = u32>) {
        let mut masks = AHashMap::new();
        let mut header = |cutout: &Cutout| {
            let Some(Map { image, reading, placement }) = &cutout.map else { return [0; 3] };
            let [start, size] =
                *masks.entry((Arc::as_ptr(image), *reading, placement.is_nearest)).or_insert_with(|| {
                    let (size, mut texels) =
                        mask(image.read_as(*reading).as_ref().unwrap_or(image), placement.is_nearest);
                    let start = table.len() as u32;
                    texels.resize(texels.len().next_multiple_of(16), 0);
                    table.extend(
                        texels
                            .as_chunks::<16>()
                            .0
                            .iter()
                            .map(|bytes| std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]))),
                    );
                    [start, size.x | size.y << 16]
                });
            [start, size, placement.wrap[0] as u32 | (placement.wrap[1] as u32) << 16]
        };
        let headers: Vec<_> =
            self.parts.iter().map(|cutout| Some((cutout.as_ref()?, header(cutout.as_ref()?)))).collect();
        if headers.iter().all(Option::is_none) && !self.is_one_sided.contains(&true) {
            return;
        }
        for (slot, triangle) in order.enumerate() {
            let part = mesh.parts.partition_point(|part| part.indices.end <= 3 * triangle);
            table[3 * slot + 1][3] = self.is_one_sided[part].into();
            let Some(Some((Cutout { factor, map }, header))) = headers.get(part) else { continue };
            table[3 * slot][3] = table.len() as u32;
            for (&vertex, header) in mesh.indices[3 * triangle as usize..][..3].iter().zip(header) {
                let uv = map.as_ref().map_or(Vec2::ZERO, |Map { placement, .. }| {
                    let is_second = placement.uses_second_uvs && !mesh.second_uvs.is_empty();
                    let uvs = if is_second { &mesh.second_uvs } else { &mesh.uvs };
                    placement.apply(uvs.get(vertex as usize).copied().unwrap_or_default())
                });
                let alpha = factor * mesh.alphas.get(vertex as usize).unwrap_or(&1.0);
                table.push([uv.x.to_bits(), uv.y.to_bits(), alpha.to_bits(), *header]);
            }
        }
    }
}

/// A grey image at the size at which rays read it.
fn mask(image: &Image, is_nearest: bool) -> (UVec2, Vec<u8>) {
    let own = UVec2::new(image.width, image.height);
    let least = if is_nearest { own } else { (own * MOST_ENLARGEMENT).min(UVec2::splat(LEAST_SIDE)) };
    let size = own.max(least).min(UVec2::splat(LONGEST_SIDE));
    match &image.texels {
        Texels::Grey(texels) if size == own => (size, texels.clone()),
        Texels::Grey(texels) => {
            let grey = image::ImageBuffer::<image::Luma<u8>, _>::from_raw(own.x, own.y, &texels[..]);
            let grey = grey.expect("an image has a texel for each pixel");
            (size, image::imageops::resize(&grey, size.x, size.y, image::imageops::FilterType::Triangle).into_raw())
        }
        _ => (UVec2::ONE, vec![u8::MAX]),
    }
}
