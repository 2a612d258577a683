//! Brings pictures of unbounded light into eight bits, so that measures made for the screen can judge them.

use glam::{BVec4A, Vec3, Vec4, Vec4Swizzles};
use image::{DynamicImage, RgbaImage};
use rayon::prelude::*;

use crate::scene::encode_srgb;

/// What only floats can tell.
#[derive(Clone, Copy, Default)]
pub struct LightDifference {
    /// Of any channel that is finite in both.
    pub largest: f32,
    pub differing_pixels: usize,
    /// Pixels that differ where one of them is NaN or infinite.
    pub non_finite_pixels: usize,
}

pub fn is_light(image: &DynamicImage) -> bool {
    matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
}

/// The picture as a screen can show it. NaN and infinite light is magenta.
pub fn preview(image: DynamicImage, exposure: f32) -> DynamicImage {
    if !is_light(&image) {
        return image;
    }
    let show = |pixel: Vec4| if pixel.is_finite() { levels(straight(pixel) * exposure, pixel.w) } else { MAGENTA };
    with_size_of(&image, texels(&image).into_par_iter().map(show).collect()).into()
}

/// Two pictures of one size as RGBA bytes, which differ wherever their light differs by a share that can be seen.
pub(super) fn compress(a: &DynamicImage, b: &DynamicImage, exposure: f32) -> ([Vec<[u8; 4]>; 2], LightDifference) {
    let (a, b, mut difference) = (texels(a), texels(b), LightDifference::default());
    for (&a, &b) in a.iter().zip(&b).filter(|(a, b)| !same(**a, **b).all()) {
        let gap = (a - b).abs();
        difference.largest = difference.largest.max(Vec4::select(gap.is_finite_mask(), gap, Vec4::ZERO).max_element());
        difference.differing_pixels += 1;
        difference.non_finite_pixels += usize::from(differs_in_faults(a, b));
    }
    let (a, b) = a.into_par_iter().zip(b).map(|(a, b)| compress_pixels(a, b, exposure)).unzip();
    ([a, b], difference)
}

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// Both are shifted and scaled alike, until they lie within 0 to 1. Those that lie there already stay as a PNG has them.
fn compress_pixels(a: Vec4, b: Vec4, exposure: f32) -> ([u8; 4], [u8; 4]) {
    if differs_in_faults(a, b) {
        return ([0, 0, 0, 255], [255; 4]);
    }
    let [a, b] = [a, b].map(|pixel| Vec4::select(pixel.is_finite_mask(), pixel, Vec4::ZERO));
    let colors = [a, b].map(|pixel| (straight(pixel) * exposure).clamp(Vec3::splat(-1e37), Vec3::splat(1e37)));
    let low = colors[0].min(colors[1]).min(Vec3::ZERO);
    let span = (colors[0].max(colors[1]) - low).max(Vec3::ONE);
    (levels((colors[0] - low) / span, a.w), levels((colors[1] - low) / span, b.w))
}

/// NaN is the same as NaN.
fn same(a: Vec4, b: Vec4) -> BVec4A {
    a.cmpeq(b) | (a.is_nan_mask() & b.is_nan_mask())
}

fn differs_in_faults(a: Vec4, b: Vec4) -> bool {
    !(same(a, b) | (a.is_finite_mask() & b.is_finite_mask())).all()
}

fn straight(premultiplied: Vec4) -> Vec3 {
    if premultiplied.w > 0.0 { premultiplied.xyz() / premultiplied.w } else { Vec3::ZERO }
}

fn levels(color: Vec3, alpha: f32) -> [u8; 4] {
    color.as_dvec3().map(encode_srgb).extend(alpha.into()).to_array().map(|x| (255.0 * x).round() as u8)
}

fn texels(image: &DynamicImage) -> Vec<Vec4> {
    image.to_rgba32f().pixels().map(|pixel| pixel.0.into()).collect()
}

fn with_size_of(image: &DynamicImage, pixels: Vec<[u8; 4]>) -> RgbaImage {
    RgbaImage::from_raw(image.width(), image.height(), pixels.into_flattened()).expect("there is one for each pixel")
}
