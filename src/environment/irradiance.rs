//! What a white matte surface reflects under a panorama, for each direction of its normal.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::panorama::{Panorama, direction, luminance};
use crate::mesh::{Image, Texels};

/// The map's texels lie on both poles and on both ends of a row, so that it needs no wrapping.
const SIZE: [usize; 2] = [65, 33];

/// The panorama is gathered into this many rows of twice as many patches.
const PATCH_ROWS: usize = 32;

/// A part of the sky as one directional light.
pub struct Patch {
    pub direction: Vec3,
    pub power: Vec3,
}

/// Those above the horizon come first, and are half of all.
pub fn patches(panorama: &Panorama) -> Vec<Patch> {
    // A finer source than this would not move the patches' centres.
    let fine = panorama.resized(4 * PATCH_ROWS);
    let patch = |index: usize| {
        let (left, top) = (index % (2 * PATCH_ROWS) * 4, index / (2 * PATCH_ROWS) * 4);
        let (mut power, mut centre) = (Vec3::ZERO, Vec3::ZERO);
        for (x, y) in (0..16).map(|step| (left + step % 4, top + step / 4)) {
            let own = fine.row(y)[x] * fine.solid_angle(y);
            (power, centre) = (power + own, centre + fine.direction(x, y) * luminance(own));
        }
        // The mean direction is left shorter than 1, which makes the cosine exact for a patch that is wholly in view.
        Patch { direction: centre / luminance(power).max(f32::MIN_POSITIVE), power }
    };
    (0..2 * PATCH_ROWS * PATCH_ROWS).into_par_iter().map(patch).collect()
}

/// Irradiance over π.
pub fn reflected(patches: &[Patch], normal: Vec3) -> Vec3 {
    let sum: Vec3 = patches.iter().map(|patch| patch.power * patch.direction.dot(normal).max(0.0)).sum();
    sum * std::f32::consts::FRAC_1_PI
}

/// [`reflected`] for all normals, with +Y in the first row.
pub fn map(patches: &[Patch]) -> Image {
    let [width, height] = SIZE;
    let texel = |index: usize| {
        let at = Vec2::new((index % width) as f32 / (width - 1) as f32, (index / width) as f32 / (height - 1) as f32);
        reflected(patches, direction(at)).extend(1.0).to_array()
    };
    let texels: Vec<_> = (0..width * height).into_par_iter().map(texel).collect();
    Image { width: width as u32, height: height as u32, texels: Texels::Floats(texels.into_flattened()) }
}
