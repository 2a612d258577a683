//! Keeps the right folders watched. Editors replace files, so a watch on a file itself would be lost.

use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::{self, Stamp};

pub struct Folders {
    /// `None` if the system has no watches left to give. Looking at stamps then does all the work.
    watcher: Option<RecommendedWatcher>,
    watched: AHashMap<PathBuf, Stamp>,
}

/// The path with its folders' links resolved, and the file that it leads to.
pub fn aliases(path: &Path) -> Vec<PathBuf> {
    let mut aliases: Vec<_> =
        [Some(files::in_real_folder(path)), path.canonicalize().ok()].into_iter().flatten().collect();
    aliases.dedup();
    aliases
}

impl Folders {
    pub fn new(sees_close: bool, mut on_event: impl FnMut(notify::Event) + Send + 'static) -> Self {
        // Opens are left out, or reading a shader would look like a change.
        let kinds = if sees_close { EventKindMask::CORE | EventKindMask::ACCESS_CLOSE } else { EventKindMask::CORE };
        let config = Config::default().with_event_kinds(kinds);
        let watcher =
            RecommendedWatcher::new(move |event: notify::Result<_>| event.into_iter().for_each(&mut on_event), config);
        Self { watcher: watcher.ok(), watched: AHashMap::new() }
    }

    /// Drops the watches on folders that have gone, and returns whether there were any.
    pub fn forget(&mut self, paths: &[PathBuf]) -> bool {
        let count = self.watched.len();
        paths.iter().for_each(|path| self.unwatch(path));
        self.watched.len() < count
    }

    fn unwatch(&mut self, folder: &Path) {
        if let Some((watcher, _)) = self.watcher.as_mut().zip(self.watched.remove(folder)) {
            let _ = watcher.unwatch(folder);
        }
    }

    /// Watches the folder of each path or, while that is missing, the nearest one above it.
    pub fn follow<'a>(&mut self, paths: impl Iterator<Item = &'a PathBuf>) {
        let parents: AHashSet<_> = paths.filter_map(|path| path.parent()).collect();
        let nearest = parents.into_iter().filter_map(|parent| parent.ancestors().find(|folder| folder.is_dir()));
        let wanted: AHashMap<_, _> = nearest.filter_map(|folder| Some((folder, Stamp::of(folder)?))).collect();
        let is_wanted = |folder: &Path, old: &Stamp| wanted.get(folder).is_some_and(|new| new.is_same_file(old));
        let stale: Vec<_> = self
            .watched
            .iter()
            .filter(|(folder, old)| !is_wanted(folder, old))
            .map(|(folder, _)| folder.clone())
            .collect();
        self.forget(&stale);
        let Some(watcher) = &mut self.watcher else { return };
        for (folder, stamp) in wanted {
            if !self.watched.contains_key(folder) && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok() {
                self.watched.insert(folder.to_owned(), stamp);
            }
        }
    }
}
