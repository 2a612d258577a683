//! Pinned texts. A scene names one by its hash, and the text stays in the state folder, so no picture gives it away.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::sources::Snapshot;
use crate::files::{self, Draft};
use crate::shader::source::{Address, Text};

const FOLDER: &str = "pins";
const LARGEST_PIN: u64 = 256 << 20;

/// A shader's files, in a form that is the same wherever their folder lies.
pub struct Pin(String);

#[derive(Serialize, Deserialize)]
struct PinnedFile {
    /// Within the library, or from the shader's folder.
    path: String,
    is_in_library: bool,
    content: String,
}

impl Pin {
    pub fn of(shader: &Path, snapshot: &Snapshot) -> Self {
        let pinned = |text: &Arc<Text>| {
            let (path, is_in_library) = match &text.address {
                Address::Disk(path) => (files::relative(path, files::folder(shader)), false),
                Address::Library(path) => (path.clone(), true),
            };
            let path = path.to_string_lossy().replace('\\', "/");
            PinnedFile { path, is_in_library, content: text.content.to_string() }
        };
        Self(serde_json::to_string(&Vec::from_iter(snapshot.0.iter().map(pinned))).expect("it holds only text"))
    }

    pub fn hash(&self) -> String {
        blake3::hash(self.0.as_bytes()).to_hex()[..16].to_owned()
    }

    fn path(folder: PathBuf, hash: &str) -> PathBuf {
        folder.join(format!("{hash}.json"))
    }

    pub fn save(&self) -> Result<()> {
        let path = Self::path(files::make_state_folder(FOLDER)?, &self.hash());
        Draft::write(&path, |out| Ok(out.write_all(self.0.as_bytes())?))?.replace()
    }

    pub fn load(hash: &str) -> Option<Self> {
        let file = files::open(&Self::path(files::state_folder(FOLDER).ok()?, hash), LARGEST_PIN);
        file.and_then(files::text).ok().map(Self).filter(|pin| pin.hash() == hash)
    }

    pub fn snapshot(&self, shader: &Path) -> Snapshot {
        let text = |PinnedFile { path, is_in_library, content }| {
            let beside = files::tidy(&files::folder(shader).join(&path));
            let real_path = (!is_in_library).then(|| files::real(&beside));
            let address = if is_in_library { Address::Library(path.into()) } else { Address::Disk(beside) };
            let name = address.path().display().to_string();
            Arc::new(Text { address, name, real_path, content: content.into() })
        };
        Snapshot(serde_json::from_str::<Vec<_>>(&self.0).unwrap_or_default().into_iter().map(text).collect())
    }
}
