//! The scenes of earlier windows, in the state folder. Each window has a file of its own.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::files::{self, Draft};
use crate::scene::{Scene, keys};
use crate::store::Library;

const FOLDER: &str = "scenes";
const PREFIX: &str = "window-";

/// Older ones are deleted.
const MOST_KEPT: usize = 200;

#[derive(Default)]
pub struct KeptScene {
    path: Option<PathBuf>,
}

/// The newest comes first.
fn list(folder: &Path) -> Vec<PathBuf> {
    let is_own = |name: &str| name.starts_with(PREFIX) && name.ends_with(".toml");
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_own));
    let mut dated = Vec::from_iter(entries.filter_map(|own| Some((own.metadata().ok()?.modified().ok()?, own.path()))));
    dated.sort();
    dated.into_iter().rev().map(|(_, path)| path).collect()
}

impl KeptScene {
    pub fn write(&mut self, scene: &Scene) -> Result<()> {
        let (mut scene, folder) = (scene.clone(), files::make_state_folder(FOLDER)?);
        // It may be opened from another working folder, where `glsl/` is another one.
        let library = Library::new(scene.settings.path(keys::LIBRARY));
        if library.is_on_disk {
            scene.settings.set_path(keys::LIBRARY, &library.folder);
        }
        scene.map_paths(&|path, _| files::absolute(path));
        let path = self.path.get_or_insert_with(|| {
            list(&folder).iter().skip(MOST_KEPT - 1).for_each(|old| drop(std::fs::remove_file(old)));
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
            folder.join(format!("{PREFIX}{now}-{}.toml", std::process::id()))
        });
        // Defaults stay unwritten, since the window treats a key that is set, such as the size, as chosen.
        Draft::write(path, |out| Ok(out.write_all(scene.to_toml_with(&scene.settings).as_bytes())?))?.replace()
    }
}

/// The scene of the window that was changed or closed last is number 1.
pub fn open(number: usize) -> Result<Scene> {
    let folder = files::state_folder(FOLDER)?;
    let kept = list(&folder);
    let path = kept.get(number - 1).with_context(|| match kept.len() {
        0 => format!("there is no last scene: no window has kept one in {}", folder.display()),
        count => format!("--last={number} is too far back: {} holds {count}", folder.display()),
    })?;
    let mut scene = Scene { folder: None, ..Scene::load(path)? };
    scene.map_paths(&|path, _| files::nearby(path));
    if scene.settings.path(keys::LIBRARY) == Some(&Library::new(None).folder) {
        scene.settings.remove(keys::LIBRARY);
    }
    Ok(scene)
}
