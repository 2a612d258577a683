//! The state of a file, as far as it shows without reading it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What tells one state of a file from the next without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    pub modified: Option<SystemTime>,
    /// The inode and its change time, where the system has them.
    identity: (u64, i64, i64),
}

impl Stamp {
    /// `None` when nothing is at `path`. Links are followed.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), identity })
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.identity.0 == other.identity.0
    }
}

/// A path that a result depends on, as it stood just before it was read or found missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
}

impl Seen {
    pub fn now(path: &Path) -> Self {
        Self { path: path.to_owned(), stamp: Stamp::of(path) }
    }
}
