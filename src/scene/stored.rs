//! The scene inside a PNG. Its paths give away no folder outside the working folder.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};

use super::description::Scene;
use super::file::LARGEST_SCENE;
use super::keys;
use crate::files;

/// The keywords of the PNG's text chunks.
pub const SCENE_CHUNK: &str = "ndotl:scene";
pub const FILES_CHUNK: &str = "ndotl:files";

/// What a PNG says of how it was made.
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

/// Reads the chunks before the pixels. Compressed text stays compressed.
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
    /// A PNG of one frame that holds a scene.
    Still,
    /// An APNG that holds a scene.
    Animation,
    /// Anything else, and what cannot be read.
    Foreign,
}

impl Origin {
    pub fn of(path: &Path) -> Self {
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
    /// `None` for a PNG that ndotl did not write. Files are sought from the working folder, then beside the PNG.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let chunks =
            open(path).and_then(|reader| Ok((text(reader.info(), SCENE_CHUNK)?, text(reader.info(), FILES_CHUNK)?)));
        let (Some(text), list) = chunks.with_context(|| format!("cannot read {}", path.display()))? else {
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
