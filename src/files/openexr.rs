//! The headers of an OpenEXR file, read in bounded memory.

use std::io::Read;

use anyhow::{Result, anyhow, ensure};
use exr::meta::MetaData;

/// Room for a scene and its list of files.
const LARGEST_HEADERS: u64 = 40 << 20;

pub fn exr_headers(file: impl Read) -> Result<MetaData> {
    let mut head = file.take(LARGEST_HEADERS);
    let headers = MetaData::read_from_buffered(&mut head, false);
    ensure!(head.limit() > 0, "its headers are larger than the limit of {} MiB", LARGEST_HEADERS >> 20);
    headers.map_err(|error| anyhow!("it is not a whole OpenEXR file: {error}"))
}

/// What the decoder unpacks: all channels of the data window, which may be far larger than the picture.
pub(super) fn stored_bytes(headers: &MetaData) -> u64 {
    let bytes = |header: &exr::meta::header::Header| {
        let factors = [header.layer_size.0, header.layer_size.1, header.channels.bytes_per_pixel];
        factors.into_iter().fold(1, |product: u64, factor| product.saturating_mul(factor as u64))
    };
    headers.headers.iter().map(bytes).max().unwrap_or(0)
}
