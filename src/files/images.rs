//! Decodes an image file whole or not at all, in bounded memory.

use std::io::{BufRead, BufReader, Cursor, ErrorKind, Seek};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::openexr::{exr_headers, stored_bytes};
use super::read::open;

const LARGEST_FILE: u64 = 1 << 30;

/// What a decoder may take beside the pixels. A PNG's compressed colour profile can unpack to gigabytes.
const MOST_METADATA: u64 = 128 << 20;

const CUT_SHORT: &str = "the file ends before its picture does";

/// `most_bytes` bounds the decoded pixels. The error does not repeat the path.
pub fn decode_image(path: &Path, longest_side: u32, most_bytes: u64) -> Result<DynamicImage> {
    decode(BufReader::new(open(path, LARGEST_FILE)?), path, longest_side, most_bytes)
}

/// The same for a file that is held inside another.
pub fn decode_image_bytes(bytes: &[u8], longest_side: u32, most_bytes: u64) -> Result<DynamicImage> {
    decode(Cursor::new(bytes), Path::new(""), longest_side, most_bytes)
}

fn decode(mut file: impl BufRead + Seek, path: &Path, longest_side: u32, most_bytes: u64) -> Result<DynamicImage> {
    // The content overrules the name, which is often wrong. Only TGA has nothing to be known by.
    let format = image::guess_format(file.fill_buf()?).or_else(|_| ImageFormat::from_path(path));
    if matches!(format, Ok(ImageFormat::Jpeg)) {
        // The JPEG decoder fills what is missing with grey, and reports nothing.
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        ensure!(!is_cut_jpeg(&bytes), CUT_SHORT);
        file.rewind()?;
    }
    if matches!(format, Ok(ImageFormat::OpenExr)) {
        let stored = stored_bytes(&exr_headers(&mut file)?);
        ensure!(stored <= most_bytes, "its channels take more than the limit of {} MiB", most_bytes >> 20);
        file.rewind()?;
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_METADATA);
    let decoder = format.and_then(|format| {
        let mut reader = ImageReader::with_format(file, format);
        reader.limits(limits);
        reader.into_decoder()
    });
    let mut decoder = match decoder {
        Err(ImageError::Unsupported(_)) => {
            bail!("it is not a PNG, JPEG, WebP, TGA, BMP, HDR or EXR image of a known kind")
        }
        decoder => decoder.map_err(explain)?,
    };
    let (width, height) = decoder.dimensions();
    ensure!(width.max(height) <= longest_side, "it is {width}×{height}, and the limit is {longest_side} a side");
    ensure!(decoder.total_bytes() <= most_bytes, "its pixels take more than the limit of {} MiB", most_bytes >> 20);
    ensure!(width.min(height) > 0, "it has no pixels");
    // A photograph says which way up the camera was.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn explain(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => anyhow!(CUT_SHORT),
        other => anyhow!("{other}"),
    }
}

/// Whether a JPEG lacks its end marker. Segments are stepped over, since a thumbnail in one has an end of its own.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = bytes;
    while let Some(start) = memchr::memchr(0xff, rest) {
        rest = &rest[start + 1..];
        match *rest {
            [END_OF_IMAGE, ..] => return false,
            // A stuffed zero, padding, a restart and the start of the image have no length.
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => {
                rest = rest.get(1 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => break,
        }
    }
    bytes.starts_with(&[0xff])
}
