//! Puts a command's outputs in their places: all of them, or none.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::DynamicImage;
use tempfile::SpooledTempFile;

use super::format::{Details, Format, is_pipe};
use crate::files::{self, Draft};

/// More output than this waits in a nameless file.
const MOST_IN_MEMORY: usize = 256 << 20;

/// Of the pictures that the user does not name.
const STEM: &str = "ndotl";

/// A command's outputs. Nothing stands in the user's folder until all are complete, so Ctrl+C leaves nothing there.
pub struct Batch {
    bytes: SpooledTempFile,
    /// Each with its length.
    files: Vec<(PathBuf, u64)>,
}

impl Default for Batch {
    fn default() -> Self {
        Self { bytes: SpooledTempFile::new(MOST_IN_MEMORY), files: Vec::new() }
    }
}

impl Batch {
    /// `-` is standard output.
    pub fn add(&mut self, path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<&mut Self> {
        if !is_pipe(path) {
            // A place that cannot be written to is better known before a long animation than after it.
            Draft::write(path, |_| Ok(()))?;
        }
        let start = self.bytes.stream_position()?;
        let mut out = BufWriter::new(&mut self.bytes);
        write(&mut out).and_then(|()| Ok(out.flush()?)).with_context(|| files::cannot_write(path))?;
        drop(out);
        self.files.push((path.to_owned(), self.bytes.stream_position()? - start));
        Ok(self)
    }

    pub fn add_picture(
        &mut self,
        path: &Path,
        details: &Details,
        frames: impl IntoIterator<Item = DynamicImage>,
    ) -> Result<&mut Self> {
        let format = Format::of(path)?;
        self.add(path, |out| format.encode(out, details, frames))
    }

    pub fn commit(&mut self) -> Result<()> {
        self.bytes.rewind()?;
        let mut drafts = Vec::new();
        for (path, length) in self.files.drain(..) {
            let mut copy = |out: &mut dyn Write| io::copy(&mut (&mut self.bytes).take(length), out).map(drop);
            match is_pipe(&path) {
                true => to_stdout(copy)?,
                false => drafts.push(Draft::write(&path, |out| Ok(copy(out)?))?),
            }
        }
        drafts.into_iter().try_for_each(Draft::replace)
    }

    /// Writes its one PNG under a name that is free by then, which may not be the one that it was added under.
    pub fn commit_unnamed(&mut self) -> Result<PathBuf> {
        self.bytes.rewind()?;
        files::create_numbered(STEM, "png", |out| Ok(io::copy(&mut self.bytes, out).map(drop)?))
    }
}

/// A reader that has left, as `head` does, is no error: the command goes on to its true status.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match write(&mut io::stdout()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// Writes a PNG in the working folder, under a name that is not taken.
pub fn screenshot(image: DynamicImage, details: &Details) -> Result<PathBuf> {
    files::create_numbered(STEM, "png", |out| Format::Png.encode(out, details, [image]))
}

/// The name that a PNG would get now, if the user gave it none.
pub fn unnamed() -> PathBuf {
    files::unused_name(STEM, "png")
}

pub fn refuse_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let is_input = output.exists() && inputs.into_iter().any(|input| files::same(output, input));
    ensure!(!is_input, "{} is one of the inputs, and was left as it is: name another output", output.display());
    Ok(())
}

/// The name of one frame, if `pattern` holds `%d` or `%04d`.
pub fn numbered(pattern: &Path, number: usize) -> Option<PathBuf> {
    let (before, rest) = pattern.file_name()?.to_str()?.rsplit_once('%')?;
    let (digits, after) =
        rest.split_once('d').filter(|(digits, _)| digits.len() < 3 && digits.bytes().all(|b| b.is_ascii_digit()))?;
    Some(pattern.with_file_name(format!("{before}{number:0width$}{after}", width = digits.parse().unwrap_or(1))))
}
