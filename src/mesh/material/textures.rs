//! Decodes each texture of a model once, and tells normal maps from what else is called a bump map.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ahash::AHashMap;
use glam::Vec3;
use rayon::prelude::*;

use super::appearance::Map;
use super::options::MapStatement;
use super::paths::Finder;
use super::warnings::Warnings;
use crate::diagnostic::{Diagnostic, Severity};
use crate::mesh::image::Image;
use crate::mesh::text;

/// For the texels of all textures together.
const MOST_BYTES: u64 = 4 << 30;

struct Texture {
    image: Arc<Image>,
    /// Known once it has been asked for as a normal map.
    holds_normals: Option<bool>,
}

pub struct Textures<'a> {
    /// From a folder and a name in it to an index into `textures`.
    by_name: AHashMap<(&'a Path, &'a [u8]), Option<usize>>,
    textures: Vec<Option<Texture>>,
}

impl<'a> Textures<'a> {
    pub fn load(maps: impl Iterator<Item = &'a MapStatement>, finder: &mut Finder, warnings: &mut Warnings) -> Self {
        let mut by_name = AHashMap::new();
        let mut by_path = AHashMap::new();
        let mut files: Vec<(PathBuf, &MapStatement)> = Vec::new();
        for map in maps {
            by_name.entry((map.folder.as_path(), &map.file.name[..])).or_insert_with(|| {
                let Some(path) = finder.find(&map.file.name, &map.folder) else {
                    let message = format!("cannot find the texture {}", text::shown(&map.file.name));
                    warnings.push(Diagnostic::warning(message).at(map.file.place.clone()));
                    return None;
                };
                Some(*by_path.entry(path.clone()).or_insert_with(|| {
                    files.push((path, map));
                    files.len() - 1
                }))
            });
        }
        Self { by_name, textures: decode(&files, warnings) }
    }

    fn texture(&mut self, map: &'a MapStatement) -> Option<&mut Texture> {
        let index = (*self.by_name.get(&(map.folder.as_path(), &map.file.name[..]))?)?;
        self.textures.get_mut(index)?.as_mut()
    }

    pub fn map(&mut self, map: &'a MapStatement) -> Option<Map> {
        let MapStatement { scale, offset, clamp, strength, .. } = *map;
        Some(Map { image: self.texture(map)?.image.clone(), scale, offset, clamp, strength })
    }

    pub fn normal_map(&mut self, map: &'a MapStatement, warnings: &mut Warnings) -> Option<Map> {
        let Texture { image, holds_normals } = self.texture(map)?;
        let holds_normals = *holds_normals.get_or_insert_with(|| {
            let Some(kind) = other_kind(image) else { return true };
            let message = format!("{} is left out: it is {kind}, not a normal map", text::shown(&map.file.name));
            warnings.push(Diagnostic::warning(message).at(map.file.place.clone()));
            false
        });
        self.map(map).filter(|_| holds_normals)
    }
}

/// Decodes a few at a time, so that the limit is noticed before the memory is gone.
fn decode(files: &[(PathBuf, &MapStatement)], warnings: &mut Warnings) -> Vec<Option<Texture>> {
    const AT_ONCE: usize = 8;
    let (mut textures, mut bytes) = (Vec::new(), 0);
    for batch in files.chunks(AT_ONCE) {
        let images: Vec<_> = batch.par_iter().map(|(path, _)| Image::load(path)).collect();
        for (image, (path, map)) in images.into_iter().zip(batch) {
            let mut warn = |problem: Diagnostic| {
                warnings.push(Diagnostic { severity: Severity::Warning, ..problem }.at(map.file.place.clone()));
            };
            bytes += image.as_ref().map_or(0, Image::bytes) as u64;
            if bytes > MOST_BYTES {
                let (path, limit) = (path.display(), MOST_BYTES >> 20);
                warn(Diagnostic::warning(format!("textures from {path} on are left out: all may take {limit} MiB")));
                return textures;
            }
            textures
                .push(image.map_err(warn).ok().map(|image| Texture { image: Arc::new(image), holds_normals: None }));
        }
    }
    textures
}

/// What `image` is, unless it is a tangent-space normal map. MTL has one keyword for that and for a height map.
fn other_kind(image: &Image) -> Option<&'static str> {
    /// JPEG leaves a little colour in grey.
    const GREYEST: f32 = 0.06;
    let (mut all, mut colored, mut normals) = (0, 0, 0);
    for color in image.samples() {
        all += 1;
        // Grey says nothing: it also fills the gaps between the islands of a baked map.
        if color.max_element() - color.min_element() > GREYEST {
            let normal = 2.0 * color - Vec3::ONE;
            colored += 1;
            normals += usize::from(normal.z > -0.05 && (0.5..1.5).contains(&normal.length()));
        }
    }
    if 50 * colored < all {
        Some("a grey height map")
    } else {
        (4 * normals < 3 * colored).then_some("a colour picture or an object-space map")
    }
}
