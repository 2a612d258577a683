//! GIF: a palette for each frame, and delays in hundredths of a second.

use std::io::Write;

use anyhow::{Context, Result};
use image::DynamicImage;
use rayon::prelude::*;

use crate::diagnostic::Diagnostic;

/// Browsers play a delay of one hundredth as ten.
const MOST_FPS: u16 = 50;

/// The transparent colour takes the palette's last place.
const CLEAR: u8 = 255;

/// Frames are encoded side by side, as many at a time as have this many pixels together.
const PIXELS_A_BATCH: usize = 16 << 20;

/// Up to this many equal pixels in a row are quantised as one. A plain background still weighs enough to keep its colour.
const LONGEST_RUN: usize = 16;

pub fn encode(out: &mut dyn Write, fps: u16, frames: impl Iterator<Item = DynamicImage>) -> Result<()> {
    let mut frames = frames.peekable();
    let (width, height) = frames.peek().map(|first| (first.width(), first.height())).context("there is no picture")?;
    let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Each frame starts at the hundredth nearest to its true time, so rounding does not change the speed.
    let start = |index: usize| (100.0 * index as f64 / f64::from(fps.min(MOST_FPS))).round();
    let batch_size = (PIXELS_A_BATCH / (width as usize * height as usize)).clamp(1, rayon::current_num_threads());
    let mut count = 0;
    while frames.peek().is_some() {
        let batch: Vec<_> = frames.by_ref().take(batch_size).collect();
        for frame in batch.into_par_iter().map(compressed).collect::<Result<Vec<_>>>()? {
            let delay = (start(count + 1) - start(count)) as u16;
            encoder.write_lzw_pre_encoded_frame(&gif::Frame { delay, ..frame })?;
            count += 1;
        }
    }
    if fps > MOST_FPS && count > 1 {
        let warning = Diagnostic::warning(format!("a GIF plays at most {MOST_FPS} frames a second, not {fps}"));
        warning.help("a .png keeps the rate").print();
    }
    encoder.into_inner()?;
    Ok(())
}

fn compressed(image: DynamicImage) -> Result<gif::Frame<'static>> {
    let transparent = image.color().has_alpha().then_some(CLEAR);
    let image = image.into_rgba8();
    let pixels = image.as_chunks::<4>().0;
    let is_shown = |pixel: [u8; 4]| pixel[3] >= 128;
    let runs = pixels.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(LONGEST_RUN)).map(|run| (run[0], run.len()));
    let runs: Vec<_> = runs.collect();
    let shown: Vec<_> = runs.iter().filter(|run| is_shown(run.0)).map(|&([r, g, b, _], _)| [r, g, b, 255]).collect();
    let (palette, of_runs) = quantize(&shown, if transparent.is_some() { 255 } else { 256 })?;
    let (mut of_runs, mut indices) = (of_runs.into_iter(), Vec::with_capacity(pixels.len()));
    for (pixel, length) in runs {
        indices.resize(indices.len() + length, is_shown(pixel).then(|| of_runs.next()).flatten().unwrap_or(CLEAR));
    }
    let mut frame =
        gif::Frame::from_palette_pixels(image.width() as u16, image.height() as u16, indices, palette, transparent);
    if transparent.is_some() {
        frame.dispose = gif::DisposalMethod::Background;
    }
    frame.make_lzw_pre_encoded();
    Ok(frame)
}

/// A full-length RGB palette of which at most `colors` entries are used, and each pixel's index in it.
fn quantize(pixels: &[[u8; 4]], colors: i32) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut indices = vec![0; pixels.len()];
    if pixels.is_empty() {
        return Ok((vec![0; 3 * 256], indices));
    }
    let image = quantizr::Image::new(pixels.as_flattened(), pixels.len(), 1)?;
    let mut options = quantizr::Options::default();
    options.set_max_colors(colors)?;
    let mut result = quantizr::QuantizeResult::quantize(&image, &options);
    // Dithering would crawl from frame to frame, and make the file several times larger.
    result.set_dithering_level(0.0)?;
    result.remap_image(&image, &mut indices)?;
    Ok((result.get_palette().entries.iter().flat_map(|color| [color.r, color.g, color.b]).collect(), indices))
}
