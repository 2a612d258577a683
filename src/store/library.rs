//! The folder that may stand in for the built-in `glsl/`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files;
use crate::shader::source::library::{FOLDER, built_in_models, embedded, model_path};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Library {
    pub folder: PathBuf,
    /// Whether files in `folder` are used. A `glsl/` with no `models/` is somebody else's.
    pub is_on_disk: bool,
}

impl Library {
    pub fn new(named: Option<&Path>) -> Self {
        let folder = named.unwrap_or(Path::new(FOLDER)).to_owned();
        Self { is_on_disk: named.is_some() || folder.join("models").is_dir(), folder }
    }

    /// Like [`Self::new`], but a named folder must exist.
    pub fn open(named: Option<&Path>) -> Result<Self> {
        let library = Self::new(named);
        ensure!(named.is_none_or(Path::is_dir), "the library {} is not a folder", library.folder.display());
        Ok(library)
    }

    /// The built-in models' names, then those that only the folder has.
    pub fn models(&self) -> Vec<String> {
        let mut names: Vec<_> = built_in_models().map(|(name, _)| name.to_owned()).collect();
        let entries = std::fs::read_dir(self.folder.join("models")).into_iter().flatten().flatten();
        let mut own: Vec<_> = (entries.map(|entry| entry.path()).filter(|path| files::extension(path) == "glsl"))
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
            .filter(|name| !names.contains(name) && !name.contains('.'))
            .collect();
        own.sort();
        names.extend(own);
        names
    }

    /// Copies a built-in model to the folder, where it takes the built-in one's place. Never overwrites.
    pub fn copy_out(&self, name: &Path) -> Result<PathBuf> {
        let path = self.folder.join(model_path(name));
        files::create(&path, embedded(&model_path(name)).unwrap_or_default().as_bytes())?;
        Ok(path)
    }
}
