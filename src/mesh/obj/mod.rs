//! Reads an OBJ file into [`Polygons`].
//!
//! The file streams through in blocks of whole statements, which are parsed side by side and joined in order.

mod block;
mod faces;
mod fault;
mod join;
mod vertices;

use std::io::Read;
use std::path::Path;

use rayon::prelude::*;

use self::block::Block;
use self::join::Joined;
use super::blocks::Cutter;
use super::limits::cannot_read;
use super::polygons::Polygons;
use super::progress::Progress;
use super::text::{Mention, Statement, Statements};
use crate::diagnostic::Diagnostic;
use crate::files;

/// The `mtllib` statements near the file's start, which is where exporters put them.
pub fn first_libraries(file: impl Read, path: &Path) -> Vec<Mention> {
    let start = files::text(file.take(64 << 10)).unwrap_or_default();
    let library = |statement: Statement| {
        let (keyword, names) = statement.split();
        keyword.eq_ignore_ascii_case(b"mtllib").then(|| statement.mention(names, path))
    };
    Statements::new(start.as_bytes()).filter_map(library).collect()
}

/// `length` serves `progress`, and `path` serves messages.
pub fn read(bytes: impl Read + Send, length: u64, path: &Path, progress: &Progress) -> Result<Polygons, Diagnostic> {
    let mut cutter = Cutter::new(files::decoded(bytes));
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
