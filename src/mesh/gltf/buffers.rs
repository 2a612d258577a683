//! The bytes that a glTF file's buffers hold. Each is read when it is first needed, and never from a network.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::document::{Document, item};
use crate::files::{self, Seen};
use crate::mesh::limits::{self, MOST_BYTES};
use crate::mesh::material::Finder;
use crate::mesh::text;

/// What a URI stands for.
pub enum Resource {
    Bytes(Vec<u8>),
    /// A name to seek beside the model.
    File(Vec<u8>),
}

impl Resource {
    pub fn of(uri: &str) -> Result<Self> {
        let decoded = |text: &str| percent_encoding::percent_decode_str(text).collect::<Vec<_>>();
        // One letter before a colon is a drive.
        let is_scheme =
            |word: &str| word.len() > 1 && word.bytes().all(|own| own.is_ascii_alphanumeric() || b"+-.".contains(&own));
        match uri.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).map(|(own, rest)| (own.to_lowercase(), rest))
        {
            Some((scheme, rest)) if scheme == "data" => match rest.split_once(',') {
                Some((kind, data)) if kind.ends_with(";base64") => Ok(Self::Bytes(
                    STANDARD_NO_PAD.decode(data.trim_end_matches('=')).context("its data URI is not valid base64")?,
                )),
                other => Ok(Self::Bytes(decoded(other.context("its data URI has no data")?.1))),
            },
            Some((scheme, path)) if scheme == "file" => {
                Ok(Self::File(decoded(path.strip_prefix("//").filter(|own| own.starts_with('/')).unwrap_or(path))))
            }
            Some(_) => bail!("it is at {}, and ndotl fetches nothing from a network", text::shown(uri.as_bytes())),
            None => Ok(Self::File(decoded(uri))),
        }
    }
}

pub struct Buffers<'a> {
    pub document: &'a Document,
    pub folder: &'a Path,
    binary: Option<&'a [u8]>,
    finder: RefCell<Finder<'a>>,
    loaded: Vec<OnceCell<Result<Vec<u8>, String>>>,
    /// The size of the model's file and of the buffers that have been read from others.
    pub bytes_read: Cell<u64>,
}

impl<'a> Buffers<'a> {
    /// `length` is that of the model's own file, which is in `folder`.
    pub fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        length: u64,
        folder: &'a Path,
        seen: &'a mut Vec<Seen>,
    ) -> Self {
        let (finder, loaded) = (Finder::new(folder, seen).into(), vec![OnceCell::new(); document.buffers.len()]);
        Self { document, folder, binary, finder, loaded, bytes_read: length.into() }
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let (number, start) = (view.buffer.value(), view.byte_offset.unwrap_or_default().0);
        let (buffer, end) = (self.buffer(number)?, start.saturating_add(view.byte_length.0));
        let held = buffer.len() as u64;
        ensure!(end <= held, "buffer view {index} ends at byte {end}, but buffer {number} holds only {held}");
        Ok((&buffer[start as usize..end as usize], view.byte_stride.map(|own| own.0).filter(|&own| own > 0)))
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let bytes = match &buffer.uri {
            None => self.binary.with_context(|| format!("buffer {index} has no URI, and the file no binary chunk"))?,
            Some(uri) => {
                let loaded = self.loaded[index].get_or_init(|| self.load(uri).map_err(|cause| cause.to_string()));
                loaded.as_ref().map_err(|cause| anyhow!("buffer {index}: {cause}"))?
            }
        };
        let (stated, held) = (buffer.byte_length.0, bytes.len() as u64);
        ensure!(
            stated <= held,
            "buffer {index} states {stated} bytes, but holds only {held}: it may have been cut short"
        );
        Ok(bytes)
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        let name = match Resource::of(uri)? {
            Resource::Bytes(bytes) => return Ok(bytes),
            Resource::File(name) => name,
        };
        let path = self.finder.borrow_mut().find(&name, self.folder);
        let path = path.with_context(|| format!("cannot find {}", text::shown(&name)))?;
        let mut file = files::open(&path, MOST_BYTES).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
        self.bytes_read.set(self.bytes_read.get() + length);
        ensure!(
            self.bytes_read.get() <= MOST_BYTES,
            "the buffers take more than the limit of {} MiB",
            MOST_BYTES >> 20
        );
        limits::reserve(&mut bytes, length as usize)?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
