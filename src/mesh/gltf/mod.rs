//! Reads a glTF or GLB file: its default scene, at rest, as one mesh.

mod accessor;
mod buffers;
mod document;
mod materials;
mod nodes;
mod primitive;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use glam::{Vec2, Vec3};

use self::buffers::Buffers;
use self::document::{Document, item};
use self::materials::Definer;
use self::nodes::{Size, Tree};
use self::primitive::{Pose, Primitive};
use super::geometry::Part;
use super::indexed::Indexed;
use super::limits;
use super::material::Catalog;
use super::polygons::{Smoothing, Tables};
use super::progress::Progress;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Seen};

/// glTF asks for flat normals where it has none. Past this many triangles facets are too small to see, and vertices of
/// their own would take six times the memory.
const MOST_FLAT: usize = 250_000;

/// With the optional extensions that are not read.
pub fn read(file: File, path: &Path, progress: &Progress, seen: &mut Vec<Seen>) -> Result<(Indexed, Vec<String>)> {
    let bytes = contents(file)?;
    let (document, binary) = Document::parse(&bytes)?;
    let buffers = Buffers::new(&document, binary.as_deref(), bytes.len() as u64, files::folder(path), seen);
    Ok((flatten(&buffers, progress)?, document.ignored_extensions()))
}

pub fn has_materials(file: File) -> Result<bool> {
    Ok(!Document::parse(&contents(file)?)?.0.materials.is_empty())
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    limits::reserve(&mut bytes, file.metadata()?.len() as usize)?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn flatten<'a>(buffers: &'a Buffers<'a>, progress: &Progress) -> Result<Indexed> {
    let (document, tree) = (buffers.document, Tree::new(buffers)?);
    let second_sets: Vec<_> = document.materials.iter().map(materials::second_set).collect();
    let mut meshes: Vec<Option<(Size, Vec<Primitive>)>> = document.meshes.iter().map(|_| None).collect();
    let mut left_out = 0;
    let instances = tree.instances(|index| {
        let json = item(&document.meshes, index, "mesh")?;
        if let Some((size, _)) = meshes[index] {
            return Ok(size);
        }
        let mut primitives = Vec::new();
        for json in &json.primitives {
            let primitive = Primitive::new(buffers, json, |material| second_sets[material])?;
            left_out += usize::from(primitive.is_none());
            primitives.extend(primitive.filter(|own| own.triangles() > 0));
        }
        let size = Size {
            triangles: primitives.iter().map(|own| own.triangles() as u64).sum(),
            placed: primitives.len() as u64,
        };
        Ok(meshes[index].insert((size, primitives)).0)
    })?;

    let primitives = |mesh: usize| meshes[mesh].iter().flat_map(|(_, primitives)| primitives);
    let mut draws =
        Vec::from_iter(instances.iter().flat_map(|own| primitives(own.mesh).map(move |primitive| (primitive, own))));
    draws.sort_by_key(|(primitive, _)| primitive.material);
    let triangles: usize = draws.iter().map(|(own, _)| own.triangles()).sum();
    let vertices = draws.iter().map(|(own, _)| own.vertices.min(3 * own.triangles())).sum();
    let mut model = Indexed::default();
    limits::reserve(&mut model.indices, 3 * triangles + 2)?;
    limits::reserve(&mut model.tables.positions, vertices)?;
    limits::reserve(&mut model.tables.normals, vertices)?;

    let (skins, definer, mut definitions) = (tree.skins()?, Definer::new(buffers), Vec::new());
    for same in draws.chunk_by(|a, b| a.0.material == b.0.material) {
        let start = model.indices.len() as u32;
        for (primitive, instance) in same {
            progress.reach(Progress::READING * model.indices.len() as f32 / (3 * triangles) as f32)?;
            let skin = instance.node.and_then(|node| node.skin).map(|skin| item(&skins, skin, "skin")).transpose()?;
            let weights = instance.node.and_then(|node| node.weights.as_deref());
            let weights = weights.or(document.meshes[instance.mesh].weights.as_deref()).unwrap_or_default();
            primitive
                .add_to(&mut model, &Pose { to_world: instance.to_world, joints: skin.map(Vec::as_slice), weights })?;
        }
        let material = Some(definitions.len() as u32);
        definitions.push(same[0].0.material.map_or_else(materials::default, |index| definer.define(index as usize)));
        model.parts.push(Part { indices: start..model.indices.len() as u32, material });
    }
    fill_up(&mut model.tables);
    model.catalog = Catalog::Defined(definitions);
    model.smoothing = if triangles <= MOST_FLAT { Smoothing::Flat } else { Smoothing::Crease };
    model.warnings.extend((left_out > 0).then(|| {
        Diagnostic::warning(format!(
            "points and lines are not drawn, and the model has them in {left_out} of its primitives"
        ))
    }));
    Ok(model)
}

/// Gives the last primitives the attributes that only earlier ones have.
fn fill_up(tables: &mut Tables) {
    fn fill<T: Copy>(table: &mut Vec<T>, length: usize, default: T) {
        table.resize(if table.is_empty() { 0 } else { length }, default);
    }
    if tables.alphas.iter().all(|&alpha| alpha == 1.0) {
        tables.alphas = Vec::new();
    }
    let length = tables.positions.len();
    fill(&mut tables.normals, length, Vec3::ZERO);
    fill(&mut tables.tangents, length, [0.0; 4]);
    fill(&mut tables.uvs, length, Vec2::ZERO);
    fill(&mut tables.second_uvs, length, Vec2::ZERO);
    fill(&mut tables.colors, length, Vec3::ONE);
    fill(&mut tables.alphas, length, 1.0);
}
