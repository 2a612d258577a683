//! Reads an OBJ file into [`Polygons`].
//!
//! The file streams through in blocks of whole statements, which are parsed side by side and joined in order.

mod block;
mod faces;
mod fault;
mod join;
mod vertices;

use std::io::{self, Read};
use std::mem;
use std::path::Path;

use rayon::prelude::*;

use self::block::Block;
use self::fault::cannot_read;
use self::join::Joined;
use super::polygons::Polygons;
use super::progress::Progress;
use super::text;
use crate::diagnostic::Diagnostic;
use crate::files;

const MOST_BYTES: u64 = 4 << 30;
const LONGEST_STATEMENT: usize = 32 << 20;
/// Small enough that tobj's work on a block stays in the cache.
const BLOCK_BYTES: usize = 128 << 10;

pub fn load(path: &Path, progress: &Progress) -> Result<Polygons, Diagnostic> {
    let file = files::open(path, MOST_BYTES).map_err(|error| cannot_read(path, error))?;
    let length = file.metadata().map_err(|error| cannot_read(path, error))?.len();
    read(file, length, path, progress)
}

/// `length` serves `progress`, and `path` serves messages.
pub fn read(bytes: impl Read + Send, length: u64, path: &Path, progress: &Progress) -> Result<Polygons, Diagnostic> {
    let mut cutter = Cutter { reader: files::decoded(bytes), rest: Vec::new(), bytes_read: 0 };
    let mut joined = Joined::new(path);
    let mut texts = cutter.batch().map_err(|error| cannot_read(path, error))?;
    let mut blocks = Vec::new();
    // A small file is not worth starting threads for.
    if texts.len() == 1 {
        joined.add(Block::parse(texts.remove(0), path))?;
    }
    while !(texts.is_empty() && blocks.is_empty()) {
        progress.reach(Progress::READING * (cutter.bytes_read as f32 / length as f32).min(1.0))?;
        let (next_texts, next_blocks) = rayon::join(
            || {
                blocks.into_iter().try_for_each(|block| joined.add(block))?;
                cutter.batch().map_err(|error| cannot_read(path, error))
            },
            || texts.into_par_iter().map(|text| Block::parse(text, path)).collect(),
        );
        (texts, blocks) = (next_texts?, next_blocks);
    }
    joined.finish()
}

/// Cuts a stream between statements.
struct Cutter<R> {
    reader: R,
    /// The start of the next block.
    rest: Vec<u8>,
    bytes_read: usize,
}

impl<R: Read> Cutter<R> {
    /// Enough blocks to keep every core busy, or all that are left.
    fn batch(&mut self) -> io::Result<Vec<Vec<u8>>> {
        const BLOCKS: usize = 32;
        (0..BLOCKS).map_while(|_| self.block().transpose()).collect()
    }

    fn block(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut block = mem::take(&mut self.rest);
        loop {
            // Doubling keeps the search for the end of a long statement linear.
            let wanted = BLOCK_BYTES.max(block.len());
            block.reserve(wanted);
            let got = self.reader.by_ref().take(wanted as u64).read_to_end(&mut block)?;
            self.bytes_read += got;
            if got < wanted {
                return Ok(Some(block).filter(|block| !block.is_empty()));
            }
            if let Some(boundary) = text::last_boundary(&block) {
                self.rest = block.split_off(boundary);
                return Ok(Some(block));
            }
            if block.len() >= LONGEST_STATEMENT {
                let limit = LONGEST_STATEMENT >> 20;
                return Err(io::Error::other(format!("a line is longer than the limit of {limit} MiB")));
            }
        }
    }
}
