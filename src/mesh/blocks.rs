//! Cuts a stream of text into blocks of whole lines, so that they can be parsed side by side.

use std::io::{self, Read};
use std::mem;

use super::text;

const LONGEST_STATEMENT: usize = 32 << 20;
/// Small enough that the work on a block stays in the cache.
const BLOCK_BYTES: usize = 128 << 10;

pub struct Cutter<R> {
    reader: R,
    /// The start of the next block.
    rest: Vec<u8>,
    pub bytes_read: usize,
}

impl<R: Read> Cutter<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, rest: Vec::new(), bytes_read: 0 }
    }

    /// Enough blocks to keep every core busy, or all that are left.
    pub fn batch(&mut self) -> io::Result<Vec<Vec<u8>>> {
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
