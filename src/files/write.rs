//! Writing a file whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::interrupt::Deferral;
use super::paths::folder;

/// Output that is complete under a scratch name. Dropping it leaves nothing behind, and neither does Ctrl+C.
pub struct Draft {
    file: tempfile::TempPath,
    path: PathBuf,
    /// Declared last, so that the scratch file is gone before a waiting signal ends the process.
    _deferral: Deferral,
}

impl Draft {
    /// Runs `write` on a scratch file beside `path`.
    pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let attempt = || {
            // Writing through a link keeps the link.
            let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let existing = fs::metadata(&path).ok();
            match &existing {
                Some(old) if !old.is_file() => bail!("it is not a regular file"),
                Some(old) if old.permissions().readonly() => bail!("it is read-only"),
                _ if !folder(&path).is_dir() => bail!("its folder does not exist"),
                _ => Self::beside(path, existing.map(|old| old.permissions()), write),
            }
        };
        attempt().with_context(|| cannot_write(path))
    }

    fn beside(
        path: PathBuf,
        permissions: Option<Permissions>,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Self> {
        let deferral = Deferral::new();
        let (file, scratch) = tempfile::Builder::new()
            .prefix(".ndotl-")
            .make_in(folder(&path), |scratch| File::create_new(scratch))?
            .into_parts();
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        writer.flush()?;
        ensure!(!deferral.is_interrupted(), "interrupted");
        Ok(Self { file: scratch, path, _deferral: deferral })
    }

    /// Takes its place, replacing what is there.
    pub fn replace(self) -> Result<()> {
        self.file.persist(&self.path).map_err(|failure| failure.error).with_context(|| cannot_write(&self.path))
    }

    /// Takes its place unless a file is there.
    pub fn create(self) -> Result<()> {
        self.file
            .persist_noclobber(&self.path)
            .map_err(|failure| failure.error)
            .with_context(|| cannot_write(&self.path))
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a file that must not exist yet, with any folders that it needs.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        bail!("{} already exists, and was left as it is", path.display());
    }
    fs::create_dir_all(folder(path)).with_context(|| cannot_write(path))?;
    Draft::write(path, |out| Ok(out.write_all(bytes)?))?.create()
}

/// Writes a file under an [`unused_name`], and returns that name. A name that another process takes first is skipped.
pub fn create_numbered(
    stem: &str,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<PathBuf> {
    let first = unused_name(stem, extension);
    let mut draft = Draft::beside(first.clone(), None, write).with_context(|| cannot_write(&first))?;
    for path in unused_names(stem, extension) {
        match draft.file.persist_noclobber(&path) {
            Ok(()) => return Ok(path),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => draft.file = failure.path,
            Err(failure) => return Err(failure.error).with_context(|| cannot_write(&path)),
        }
    }
    unreachable!("the numbers never run out")
}

/// The first of `STEM-001.EXTENSION`, `STEM-002.EXTENSION`… that is free in the working folder.
pub fn unused_name(stem: &str, extension: &str) -> PathBuf {
    unused_names(stem, extension).next().expect("the numbers never run out")
}

fn unused_names(stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let names = (1u64..).map(move |number| PathBuf::from(format!("{stem}-{number:03}.{extension}")));
    names.filter(|path| path.symlink_metadata().is_err())
}
