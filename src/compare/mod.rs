//! How two pictures differ: NVIDIA's FLIP, and the plain figures.

mod light;
pub mod report;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::IVec2;
use image::{DynamicImage, GenericImageView, RgbImage};

pub use self::light::{LightDifference, is_light, preview};
use crate::files;
use crate::scene::layout::Rect;

/// Of a decoded picture. FLIP needs many times as much.
const MOST_BYTES: u64 = 512 << 20;

/// The side of the squares in which [`Comparison::flip_worst_patch`] is sought.
const PATCH: usize = 16;

pub struct Comparison {
    /// From 0, for no difference that the eye would see, to 1.
    pub flip_mean: f64,
    /// In decibels; infinite for equal pictures.
    pub psnr: f64,
    /// Of any channel, in levels of 255.
    pub max_difference: u8,
    pub differing_pixels: usize,
    /// The most that all of some 3 × 3 pixels differ by. A small highlight shows in it, and a moved edge does not.
    pub solid_difference: u8,
    /// For pictures of light. The figures above are then those of the two, compressed alike.
    pub light: Option<LightDifference>,
    width: usize,
    /// FLIP at each pixel, top row first.
    map: Vec<f32>,
}

pub fn read_picture(path: &Path) -> Result<DynamicImage> {
    files::decode_image(path, u32::MAX, MOST_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

/// The colour of a value from 0 to 1 in error maps and false colours.
pub fn scale_color(value: f32) -> [u8; 3] {
    flip_rs::MAGMA[(value.clamp(0.0, 1.0) * 255.0 + 0.5) as usize].map(|x| (x * 255.0 + 0.5) as u8)
}

/// RGBA bytes. What a fully transparent pixel hides is no part of the picture.
fn visible(image: &DynamicImage) -> Vec<[u8; 4]> {
    image.to_rgba8().pixels().map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel.0 }).collect()
}

impl Comparison {
    pub fn new(reference: &DynamicImage, test: &DynamicImage) -> Result<Self> {
        Self::exposed(reference, test, 1.0)
    }

    /// Pictures of light are multiplied by `exposure` first.
    pub fn exposed(reference: &DynamicImage, test: &DynamicImage, exposure: f32) -> Result<Self> {
        ensure!(
            is_light(reference) == is_light(test),
            "one holds light, as an EXR does, and the other holds colours for the screen: render both in one format"
        );
        let ((width, height), other) = (reference.dimensions(), test.dimensions());
        ensure!((width, height) == other, "the pictures differ in size: {width}x{height} and {}x{}", other.0, other.1);
        let (width, height) = (width as usize, height as usize);
        let mut comparison = Self {
            flip_mean: 0.0,
            psnr: f64::INFINITY,
            max_difference: 0,
            differing_pixels: 0,
            solid_difference: 0,
            light: is_light(test).then(LightDifference::default),
            width,
            map: Vec::new(),
        };
        if reference == test {
            comparison.map = vec![0.0; width * height];
            return Ok(comparison);
        }

        let [a, b] = match &mut comparison.light {
            Some(difference) => {
                let pictures;
                (pictures, *difference) = light::compress(reference, test, exposure);
                pictures
            }
            None => [visible(reference), visible(test)],
        };
        let mut squares = 0;
        for (a, b) in a.iter().zip(&b).filter(|(a, b)| a != b) {
            let differences: [u8; 4] = std::array::from_fn(|channel| a[channel].abs_diff(b[channel]));
            squares += differences.iter().map(|&x| u64::from(x).pow(2)).sum::<u64>();
            comparison.max_difference = differences.into_iter().fold(comparison.max_difference, u8::max);
            comparison.differing_pixels += 1;
        }
        comparison.differing_pixels = comparison.light.map_or(comparison.differing_pixels, |own| own.differing_pixels);
        comparison.solid_difference = solid_difference(&a, &b, width);
        let has_alpha = a.iter().chain(&b).any(|pixel| pixel[3] < 255);
        let channels = if has_alpha { 4.0 } else { 3.0 };
        comparison.psnr = 10.0 * (255.0 * 255.0 * channels * a.len() as f64 / squares as f64).log10();

        // FLIP knows no alpha. Pictures that have it are seen over black and over white, and the worse counts.
        comparison.map = flip(&a, &b, width, 0)?;
        if has_alpha {
            comparison
                .map
                .iter_mut()
                .zip(flip(&a, &b, width, 255)?)
                .for_each(|(error, other)| *error = error.max(other));
        }
        comparison.flip_mean = comparison.map.iter().map(|&error| f64::from(error)).sum::<f64>() / a.len() as f64;
        Ok(comparison)
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, (self.map.len() / self.width) as i32)
    }

    /// The largest mean FLIP of any small square. Unlike the mean of all, it does not fade as the picture grows.
    pub fn flip_worst_patch(&self) -> f64 {
        if self.differing_pixels == 0 {
            return 0.0;
        }
        let mean =
            |patch: Rect| self.errors(patch).map(f64::from).sum::<f64>() / (PATCH * PATCH).min(self.map.len()) as f64;
        Rect::of(self.size()).split(PATCH as i32).map(mean).fold(0.0, f64::max)
    }

    /// Bottom row first.
    fn errors(&self, part: Rect) -> impl Iterator<Item = f32> {
        let row = move |y: i32| &self.map[y as usize * self.width + part.min.x as usize..][..part.size.x as usize];
        (part.min.y..part.max().y).rev().flat_map(row).copied()
    }

    /// Part of the error map as a canvas takes it: RGBA, bottom row first.
    pub fn map_rows(&self, part: Rect) -> Vec<u8> {
        self.errors(part).map(scale_color).flat_map(|[r, g, b]| [r, g, b, 255]).collect()
    }

    pub fn map_image(&self) -> DynamicImage {
        let [width, height] = self.size().as_uvec2().into();
        let pixels = self.map.iter().flat_map(|&error| scale_color(error)).collect();
        RgbImage::from_raw(width, height, pixels).expect("the map has a value for each pixel").into()
    }

    /// Pixels that differ where one of them is NaN or infinite. No tolerance excuses them.
    pub fn non_finite_pixels(&self) -> usize {
        self.light.map_or(0, |light| light.non_finite_pixels)
    }

    /// The figures, in two lines.
    pub fn caption(&self) -> String {
        let psnr = if self.differing_pixels > 0 { format!("PSNR {:.1} dB", self.psnr) } else { "identical".into() };
        let share = 100.0 * self.differing_pixels as f64 / self.map.len() as f64;
        format!(
            "mean FLIP {:.4}  ·  {psnr}\nlargest difference {}  ·  {share:.1}% of pixels differ",
            self.flip_mean, self.max_difference
        )
    }

    /// `psnr` is null for equal pictures.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!({
            "flip_mean": self.flip_mean,
            "flip_worst_patch": self.flip_worst_patch(),
            "psnr": self.psnr,
            "max_difference": self.max_difference,
            "differing_pixels": self.differing_pixels,
            "solid_difference": self.solid_difference,
        });
        if let Some(light) = self.light {
            json["max_light_difference"] = light.largest.into();
            json["non_finite_pixels"] = light.non_finite_pixels.into();
        }
        json
    }
}

fn solid_difference(a: &[[u8; 4]], b: &[[u8; 4]], width: usize) -> u8 {
    let difference = |at: usize| (0..4).map(|channel| a[at][channel].abs_diff(b[at][channel])).fold(0, u8::max);
    let corners = (0..a.len().saturating_sub(2 * width)).filter(|&at| a[at] != b[at] && at % width + 2 < width);
    corners.fold(0, |most, corner| {
        let square = || (0..9).map(|step| difference(corner + step / 3 * width + step % 3));
        if square().all(|own| own > most) { square().fold(u8::MAX, u8::min) } else { most }
    })
}

/// FLIP is 0 wherever nothing within its filters' reach differs, so it is run only on the box that holds the rest.
fn flip(a: &[[u8; 4]], b: &[[u8; 4]], width: usize, backdrop: u32) -> Result<Vec<f32>> {
    const REACH: i32 = 16;
    let at = |index: usize| IVec2::new((index % width) as i32, (index / width) as i32);
    let differing = (0..a.len()).filter(|&index| a[index] != b[index]).map(at);
    let mut map = vec![0.0; a.len()];
    let Some((min, max)) = differing.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Ok(map);
    };
    let (min, max) =
        ((min - 2 * REACH).max(IVec2::ZERO).as_uvec2(), (max + 2 * REACH).min(at(a.len() - 1)).as_uvec2() + 1);
    let rows =
        || (min.y..max.y).map(|y| y as usize * width).map(|start| start + min.x as usize..start + max.x as usize);
    let (across, down) = ((max.x - min.x) as usize, (max.y - min.y) as usize);

    let cut = |pixels: &[[u8; 4]]| {
        let over = |&[r, g, b, alpha]: &[u8; 4]| {
            [r, g, b].map(|x| ((u32::from(x) * u32::from(alpha) + backdrop * u32::from(255 - alpha) + 127) / 255) as u8)
        };
        flip_rs::RgbImage::new(across, down, rows().flat_map(|row| &pixels[row]).flat_map(over).collect())
    };
    let errors = flip_rs::ldr_flip(&cut(a)?, &cut(b)?, flip_rs::DEFAULT_PPD)?;
    rows().zip(errors.pixels().chunks(across)).for_each(|(row, errors)| map[row].copy_from_slice(errors));
    Ok(map)
}
