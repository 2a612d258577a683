//! Makes the manifest of a scene from what the store has read for it.

use std::collections::BTreeSet;
use std::path::Path;

use super::Store;
use super::manifest::Manifest;
use crate::files;
use crate::scene::{LIBRARY, Revision, Scene};
use crate::shader::source::library;

impl Store {
    /// Hashing a large mesh takes a while, so the work is returned, to be done beside the drawing.
    pub fn manifest(&self, scene: &Scene) -> impl FnOnce() -> Manifest + Send + use<> {
        let mut manifest = Manifest::default();
        let stages = self.shaders.sources.edited_stages();
        for (revision, file) in
            self.shaders.files(&scene.views).chain(stages.iter().map(|file| (&Revision::Disk, file)))
        {
            // A pin is named by the hash of its files already.
            let is_pinned = matches!(revision, Revision::Pin(_));
            let (name, content) = (file.stored_name(), &*file.text.content);
            let revision = if let Revision::Git(name) = revision { Some(name.as_str()) } else { None };
            // The library that is built in belongs to the release, as the renderer does. So does a copy of it.
            let is_copy =
                revision.is_none() && name.strip_prefix(LIBRARY).ok().and_then(library::embedded) == Some(content);
            if !file.is_built_in() && !is_copy && !is_pinned {
                manifest.add(revision, &name, blake3::hash(content.as_bytes()));
            }
        }
        let mut named = scene.named_files();
        named.extend(self.shaders.images(&scene.views).map(Path::to_owned));
        let models =
            self.models.iter().filter(|model| named.contains(&model.request.source)).map(|model| &model.slot.seen);
        let is_named = |path: &Path| named.contains(path);
        let data = models.flatten().chain(self.images.seen(is_named)).chain(self.environments.seen(is_named));
        let data: BTreeSet<_> = data.filter(|seen| seen.stamp.is_some()).map(|seen| seen.path.clone()).collect();
        move || {
            let hash = |path: &Path| {
                Some(blake3::Hasher::new().update_reader(files::open(path, u64::MAX).ok()?).ok()?.finalize())
            };
            for path in data {
                hash(&path).into_iter().for_each(|hash| manifest.add(None, &path, hash));
            }
            manifest
        }
    }
}
