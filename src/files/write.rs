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

    /// Takes its place only if the file there holds `expected`, and returns whether it did.
    ///
    /// Another program may save between a check and a rename. So the two files trade places in one step, and what
    /// came out is checked. If that is somebody's save, it goes back.
    pub fn replace_if(self, expected: &[u8]) -> Result<bool> {
        let holds = |path: &Path, bytes: &[u8]| fs::read(path).is_ok_and(|own| own == bytes);
        let mut placed = fs::read(&self.file).with_context(|| cannot_write(&self.path))?;
        if !holds(&self.path, expected) {
            return Ok(false);
        } else if exchange(&self.file, &self.path).is_err() {
            return if holds(&self.path, expected) { self.replace().map(|()| true) } else { Ok(false) };
        } else if holds(&self.file, expected) {
            return Ok(true);
        }
        // Whatever comes out and is not what went in last is a newer save still.
        loop {
            let save = fs::read(&self.file).unwrap_or_default();
            if exchange(&self.file, &self.path).is_err() {
                return self.create().map(|()| false);
            } else if holds(&self.file, &std::mem::replace(&mut placed, save)) {
                return Ok(false);
            }
        }
    }

    /// Takes its place unless a file is there.
    pub fn create(self) -> Result<()> {
        self.file
            .persist_noclobber(&self.path)
            .map_err(|failure| failure.error)
            .with_context(|| cannot_write(&self.path))
    }
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
fn exchange(a: &Path, b: &Path) -> std::io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn exchange(_: &Path, _: &Path) -> std::io::Result<()> {
    Err(ErrorKind::Unsupported.into())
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// In whichever order the two come, the editor's save is what the file holds afterwards.
    #[test]
    fn a_racing_save_is_never_replaced() {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(17));
        let (path, scratch) = (folder.path().join("a.glsl"), folder.path().join("a.glsl~"));
        for round in 0..2000 {
            fs::write(&path, "read").and_then(|()| fs::write(&scratch, "saved")).unwrap();
            let draft = Draft::write(&path, |out| Ok(out.write_all(b"tuned")?)).unwrap();
            let (start, delay) = (Barrier::new(2), random.usize(..2000));
            std::thread::scope(|threads| {
                threads.spawn(|| {
                    start.wait();
                    (0..delay).for_each(|_| std::hint::spin_loop());
                    fs::rename(&scratch, &path).unwrap();
                });
                start.wait();
                draft.replace_if(b"read").unwrap();
            });
            assert_eq!(fs::read_to_string(&path).unwrap(), "saved", "round {round}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
