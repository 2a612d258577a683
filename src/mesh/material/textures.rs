//! Decodes each texture of a model once, and tells normal maps from what else is called a bump map.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ahash::AHashMap;
use glam::Vec3;
use rayon::prelude::*;

use super::appearance::Map;
use super::definition::{Content, ImageSource};
use super::paths::Finder;
use super::warnings::Warnings;
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::Stamp;
use crate::mesh::image::Image;
use crate::mesh::text;

/// For the texels of all textures together.
const MOST_BYTES: u64 = 4 << 30;

/// Tells one image from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    File(PathBuf),
    Encoded(blake3::Hash),
}

/// The images of one load, each with the state of its file, for the next load to keep.
#[derive(Clone, Debug, Default)]
pub struct Decoded(AHashMap<Key, (Option<Stamp>, Arc<Image>)>);

pub struct Textures {
    keys: AHashMap<*const ImageSource, Option<Key>>,
    decoded: Decoded,
    /// For the images that have been asked for as normal maps.
    holds_normals: AHashMap<*const Image, bool>,
}

impl Textures {
    pub fn load<'a>(
        sources: impl Iterator<Item = &'a Arc<ImageSource>>,
        previous: &Decoded,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Self {
        let (mut keys, mut by_name, mut known) = (AHashMap::new(), AHashMap::new(), ahash::AHashSet::new());
        let mut wanted = Vec::new();
        for source in sources {
            let mut warn = |message| warnings.push(Diagnostic::warning(message).at(source.place.clone()));
            let name = || text::shown(&source.name);
            let key = keys.entry(Arc::as_ptr(source)).or_insert_with(|| match &source.content {
                Content::File(folder) => {
                    let found = by_name.entry((folder, &source.name)).or_insert_with(|| {
                        let found = finder.find(&source.name, folder);
                        found.is_none().then(|| warn(format!("cannot find the texture {}", name())));
                        found
                    });
                    found.clone().map(Key::File)
                }
                Content::Encoded(bytes) => Some(Key::Encoded(blake3::hash(bytes))),
                Content::Lost(cause) => {
                    warn(format!("{} is left out: {cause}", name()));
                    None
                }
            });
            wanted.extend(key.clone().filter(|key| known.insert(key.clone())).map(|key| (key, &**source)));
        }
        Self { keys, decoded: decode(wanted, previous, warnings), holds_normals: AHashMap::new() }
    }

    pub fn map(&self, map: &Map<Arc<ImageSource>>) -> Option<Map> {
        let (_, image) = self.decoded.0.get(self.keys.get(&Arc::as_ptr(&map.image))?.as_ref()?)?;
        Some(Map { image: image.clone(), reading: map.reading, placement: map.placement })
    }

    pub fn normal_map(&mut self, map: &Map<Arc<ImageSource>>, warnings: &mut Warnings) -> Option<Map> {
        let bound = self.map(map)?;
        let holds_normals = self.holds_normals.entry(Arc::as_ptr(&bound.image)).or_insert_with(|| {
            let Some(kind) = other_kind(&bound.image) else { return true };
            let message = format!("{} is left out: it is {kind}, not a normal map", text::shown(&map.image.name));
            warnings.push(Diagnostic::warning(message).at(map.image.place.clone()));
            false
        });
        holds_normals.then_some(bound)
    }

    pub fn finish(self) -> Decoded {
        self.decoded
    }
}

/// Decodes side by side and in order, so that the limit is noticed before the memory is gone.
fn decode(wanted: Vec<(Key, &ImageSource)>, previous: &Decoded, warnings: &mut Warnings) -> Decoded {
    let taken = AtomicU64::new(0);
    let load = |(index, (key, source)): (usize, &(Key, &ImageSource))| {
        let stamp = if let Key::File(path) = key { Stamp::of(path) } else { None };
        let image = match (previous.0.get(key), key, &source.content) {
            (Some((old, image)), ..) if *old == stamp => Ok(image.clone()),
            (_, Key::File(path), _) => Image::load(path).map(Arc::new),
            (_, _, Content::Encoded(bytes)) => Image::decode(bytes, &text::shown(&source.name)).map(Arc::new),
            _ => unreachable!("a lost image has no key"),
        };
        taken.fetch_add(image.as_ref().map_or(0, |image| image.bytes()) as u64, Ordering::Relaxed);
        (index, stamp, image)
    };
    let within_limit = wanted.iter().enumerate().take_while(|_| taken.load(Ordering::Relaxed) <= MOST_BYTES);
    let mut images: Vec<_> = match wanted.len() {
        0 | 1 => within_limit.map(load).collect(),
        _ => within_limit.par_bridge().map(load).collect(),
    };
    images.sort_by_key(|(index, ..)| *index);

    let (mut decoded, mut bytes) = (Decoded::default(), 0);
    for ((_, stamp, image), (key, source)) in images.into_iter().zip(wanted) {
        let mut warn = |problem: Diagnostic| {
            warnings.push(Diagnostic { severity: Severity::Warning, ..problem }.at(source.place.clone()));
        };
        bytes += image.as_ref().map_or(0, |image| image.bytes()) as u64;
        if bytes > MOST_BYTES {
            let (name, limit) = (text::shown(&source.name), MOST_BYTES >> 20);
            warn(Diagnostic::warning(format!("textures from {name} on are left out: all may take {limit} MiB")));
            break;
        }
        decoded.0.extend(image.map_err(warn).ok().map(|image| (key, (stamp, image))));
    }
    decoded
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
