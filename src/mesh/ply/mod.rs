//! Reads a PLY file, text or binary.
//!
//! ply-rs-bw reads the header. Its reader of elements looks each value's property up by name, and keeps a list for
//! each face, so `values.rs` streams the numbers instead.

mod elements;
mod header;
mod records;
mod values;

use std::fs::File;
use std::io::{BufReader, Seek};

use anyhow::Result;
use ply_rs_bw::ply::Encoding;

pub use self::elements::Elements;
use self::values::{Binary, Text};
use super::progress::Progress;

pub fn read(file: File, progress: &Progress) -> Result<Elements> {
    let (length, mut file) = (file.metadata()?.len(), BufReader::new(file));
    let (header, lines) = header::read(&mut file)?;
    header::check_counts(&header, length.saturating_sub(file.stream_position()?))?;
    match header.encoding {
        Encoding::Ascii => Elements::read(&header, Text::new(file, lines), progress),
        Encoding::BinaryLittleEndian => Elements::read(&header, Binary::<_, false>::new(file), progress),
        Encoding::BinaryBigEndian => Elements::read(&header, Binary::<_, true>::new(file), progress),
    }
}
