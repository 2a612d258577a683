//! The reference images of `ndotl test`: where each lies, and which may be written or shown.
//!
//! A scene names its own reference, and may be somebody else's work.

use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet};
use anyhow::{Result, ensure};

use crate::diagnostic::{Diagnostic, Failure};
use crate::files;
use crate::scene::stored::Origin;
use crate::scene::{Scene, keys};
use crate::store::Store;

pub struct Reference {
    pub path: PathBuf,
    /// Whether it lies under the scene's folder or the working folder, with links resolved.
    is_local: bool,
}

impl Reference {
    /// The scene in the file at `path`, and its reference.
    pub fn load_scene(path: &Path) -> Result<(Scene, Self)> {
        ensure!(files::extension(path) == "toml", "{} is not a .toml scene", path.display());
        let mut scene = Scene::load(path)?;
        scene.set_rates(&[]);
        let reference = scene.settings.path(keys::REFERENCE).map_or(path.with_extension("png"), Path::to_owned);
        let is_picture = ["png", "exr"].contains(&files::extension(&reference).as_str());
        ensure!(is_picture, "the reference {} is not a .png or an .exr", reference.display());
        scene.settings.remove(keys::REFERENCE);
        let real = files::real(&reference);
        let is_local =
            [files::folder(path), Path::new(".")].into_iter().any(|folder| real.starts_with(files::real(folder)));
        Ok((scene, Self { path: reference, is_local }))
    }

    /// Whether a report may hold its pixels.
    pub fn may_be_shown(&self) -> bool {
        self.is_local || Origin::of(&self.path) != Origin::Foreign
    }

    /// Why `--update` must not write it, whatever the other scenes are.
    fn objection(&self) -> Option<&'static str> {
        if self.path.symlink_metadata().is_err() {
            return (!self.is_local).then_some("lies outside both the scene's folder and the working folder");
        }
        match Origin::of(&self.path) {
            Origin::Still => None,
            Origin::Animation => Some("is an animation"),
            Origin::Foreign => Some("is not a picture that ndotl wrote"),
        }
    }
}

/// Fails unless the references of all the scenes may be written. A scene that cannot be read will write none.
pub fn check_update(paths: &[PathBuf], store: &mut Store) -> Result<()> {
    let (mut references, mut inputs) = (Vec::new(), AHashSet::new());
    for path in paths {
        let Ok((scene, reference)) = Reference::load_scene(path) else { continue };
        inputs.extend(scene.named_files());
        // Only a mesh names further images.
        let animates_mesh = scene.animation.as_ref().is_some_and(|animation| animation.key == keys::MESH_SOURCE);
        for index in 0..if animates_mesh { scene.frame_count() } else { 1 } {
            store.prefetch(&scene.frame(index));
            store.wait();
            inputs.extend(store.data_files().map(|seen| seen.path.clone()));
            store.trim_data();
        }
        references.push((path, reference));
    }

    let inputs: AHashSet<_> = inputs.iter().map(|path| files::real(path)).collect();
    let (mut owners, mut errors) = (AHashMap::new(), Vec::new());
    for (scene, reference) in &references {
        let real = files::real(&reference.path);
        let owner = *owners.entry(real.clone()).or_insert(scene);
        let objection = match reference.objection() {
            _ if inputs.contains(&real) => "is one of the inputs".to_owned(),
            _ if !files::same(owner, scene) => format!("is also the reference of {}", owner.display()),
            Some(objection) => objection.to_owned(),
            None => continue,
        };
        let error =
            Diagnostic::error(format!("cannot update {}: {} {objection}", scene.display(), reference.path.display()));
        errors.push(error.help("no reference was written; `test.reference` gives a scene another one"));
    }
    ensure!(errors.is_empty(), Failure(errors));
    Ok(())
}
