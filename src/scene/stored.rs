//! The scene inside a PNG or an EXR. Its paths give away no folder outside the working folder.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use exr::prelude::AttributeValue;

use super::description::Scene;
use super::file::LARGEST_SCENE;
use super::keys;
use crate::files;

/// The keywords of a PNG's text chunks, and the names of an EXR's attributes.
pub const SCENE_CHUNK: &str = "ndotl:scene";
pub const FILES_CHUNK: &str = "ndotl:files";

/// What a picture says of how it was made.
pub struct Stored {
    pub scene: Scene,
    /// A hash and a path on each line.
    pub files: String,
}

impl Scene {
    /// The text of [`SCENE_CHUNK`].
    pub fn to_stored(&self) -> String {
        let mut scene = self.clone();
        let inside = |path: &Path| files::inside(path, Path::new("."));
        let keeps_library = scene.settings.path(keys::LIBRARY).and_then(inside).is_some();
        scene.settings.retain(|key| !key.starts_with("test.") && (key != keys::LIBRARY || keeps_library));
        scene.map_paths(&|path, is_folder| {
            if is_folder { inside(path).unwrap_or_default() } else { files::discreet(path) }
        });
        scene.to_toml()
    }
}

/// Whether a file of this name is a picture that can hold a scene.
pub fn may_hold_scene(path: &Path) -> bool {
    files::is_png(path) || files::is_exr(path)
}

/// The scene and the list of files, as far as the picture has them.
fn texts(path: &Path) -> Result<[Option<String>; 2]> {
    if !files::is_exr(path) {
        let reader = open(path)?;
        return Ok([text(reader.info(), SCENE_CHUNK)?, text(reader.info(), FILES_CHUNK)?]);
    }
    let headers = files::exr_headers(BufReader::new(files::open(path, u64::MAX)?))?.headers;
    let attribute = |name: &str| {
        let mut all = headers.iter().flat_map(|header| &header.own_attributes.other);
        let Some((_, AttributeValue::Text(text))) = all.find(|(own, _)| *own == name) else { return Ok(None) };
        ensure!(
            text.bytes().len() <= LARGEST_SCENE,
            "its {name} is larger than the limit of {} MiB",
            LARGEST_SCENE >> 20
        );
        String::from_utf8(text.bytes().into()).map(Some).with_context(|| format!("its {name} is damaged"))
    };
    Ok([attribute(SCENE_CHUNK)?, attribute(FILES_CHUNK)?])
}

/// Reads a PNG's chunks before the pixels. Compressed text stays compressed.
fn open(path: &Path) -> Result<png::Reader<BufReader<File>>> {
    let mut decoder = png::Decoder::new(BufReader::new(files::open(path, u64::MAX)?));
    decoder.set_ignore_iccp_chunk(true);
    Ok(decoder.read_info()?)
}

fn text(info: &png::Info, keyword: &str) -> Result<Option<String>> {
    let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned() else {
        return Ok(None);
    };
    let text = chunk.decompress_text_with_limit(LARGEST_SCENE).and_then(|()| chunk.get_text());
    let text = text.ok().filter(|text| text.len() <= LARGEST_SCENE);
    text.map(Some).with_context(|| {
        format!("its {keyword} chunk is damaged, or larger than the limit of {} MiB", LARGEST_SCENE >> 20)
    })
}

/// What a file is, as far as it matters for replacing it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// An EXR, or a PNG of one frame, that holds a scene.
    Still,
    /// An APNG that holds a scene.
    Animation,
    /// Anything else, and what cannot be read.
    Foreign,
}

impl Origin {
    pub fn of(path: &Path) -> Self {
        if files::is_exr(path) {
            return if matches!(texts(path), Ok([Some(_), _])) { Self::Still } else { Self::Foreign };
        }
        let has_scene =
            |reader: &png::Reader<_>| reader.info().utf8_text.iter().any(|chunk| chunk.keyword == SCENE_CHUNK);
        match open(path).ok().filter(has_scene) {
            Some(reader) if reader.info().is_animated() => Self::Animation,
            Some(_) => Self::Still,
            None => Self::Foreign,
        }
    }
}

impl Stored {
    /// `None` for a picture that ndotl did not write. Files are sought from the working folder, then beside it.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let [Some(text), list] = texts(path).with_context(|| format!("cannot read {}", path.display()))? else {
            return Ok(None);
        };
        let mut scene = Scene::from_toml(&text, &format!("the scene in {}", path.display()))?;
        scene.map_paths(&|inner, _| {
            let beside = |name: &Path| files::tidy(&files::folder(path).join(name));
            let places = [inner.to_owned(), beside(inner), beside(Path::new(inner.file_name().unwrap_or_default()))];
            places.into_iter().find(|place| place.exists()).unwrap_or(inner.to_owned())
        });
        Ok(Some(Self { scene, files: list.unwrap_or_default() }))
    }
}
