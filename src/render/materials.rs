//! A mesh's materials on the GPU.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, DVec4, Vec2};

use super::resources::{Shared, Textures};
use crate::gl::{Encoding, Texture};
use crate::mesh::{Image, Map, Material};
use crate::resolve::ResolvedView;
use crate::shader::interface::samplers::{Sampling, Wrap};

/// The names under which `samplers.NAME` reaches a material's maps.
pub const ALBEDO_NAMES: [&str; 3] = ["albedo", "u_albedoMap", "u_tex0"];
pub const NORMAL_NAMES: [&str; 2] = ["normal", "u_normalMap"];

/// A run of triangles with one material.
#[derive(Clone, PartialEq)]
pub struct MaterialRun {
    pub indices: Range<u32>,
    pub color: DVec3,
    pub albedo: GpuMap,
    pub normal: GpuMap,
}

#[derive(Clone, PartialEq)]
pub struct GpuMap {
    pub texture: Shared<Rc<Texture>>,
    /// A scale and an offset.
    pub transform: DVec4,
    pub strength: f64,
}

/// Which of the materials' maps a view's programs read, so that no other is uploaded.
pub struct MapUse<'a> {
    pub albedo: bool,
    pub normals: bool,
    /// An image that takes the place of the mesh's own colours.
    pub replacement: Option<&'a Arc<Image>>,
}

pub fn material_run(
    textures: &mut Textures,
    view: &ResolvedView,
    uses: &MapUse,
    indices: Range<u32>,
    material: Option<&Material>,
) -> Result<MaterialRun> {
    let whole = |image: &Arc<Image>| Map {
        image: image.clone(),
        scale: Vec2::ONE,
        offset: Vec2::ZERO,
        clamp: false,
        strength: 1.0,
    };
    let replacement = uses.replacement.map(whole);
    let color = material.filter(|_| replacement.is_none()).map_or(DVec3::ONE, |material| material.diffuse.as_dvec3());
    let albedo = replacement.as_ref().or(material.and_then(|material| material.albedo_map.as_ref()));
    let normal = material.and_then(|material| material.normal_map.as_ref());
    let colors = if view.display.is_linear { Encoding::Linear } else { Encoding::Gamma };
    let (white, flat) = (textures.white.clone(), textures.flat_normal.clone());
    let mut upload = |map: Option<&Map>, encoding, names: &[&str], neutral| {
        let Some(map) = map else {
            return Ok(GpuMap {
                texture: textures.raw(neutral)?,
                transform: DVec4::new(1.0, 1.0, 0.0, 0.0),
                strength: 0.0,
            });
        };
        let own = Sampling { wrap: if map.clamp { Wrap::Clamp } else { Wrap::Repeat }, ..Sampling::default() };
        anyhow::Ok(GpuMap {
            texture: textures.get(map.image.clone(), encoding, view.values.sampling(names.iter().copied(), own))?,
            transform: (map.scale.as_dvec2(), map.offset.as_dvec2()).into(),
            strength: map.strength.into(),
        })
    };
    Ok(MaterialRun {
        indices,
        color: view.display.decode(color),
        albedo: upload(albedo.filter(|_| uses.albedo), colors, &ALBEDO_NAMES, white)?,
        normal: upload(normal.filter(|_| uses.normals), Encoding::Raw, &NORMAL_NAMES, flat)?,
    })
}
