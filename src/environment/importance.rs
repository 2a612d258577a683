//! Tables of directions that are drawn from a panorama in proportion to its light.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::packed::pack;
use super::panorama::{Panorama, direction, luminance};

/// Columns and rows. Neighbours in the table are neighbours in the sky, so evenly spread lookups stay evenly spread.
const SIZE: [usize; 2] = [256, 128];

pub struct DirectionTable {
    pub width: usize,
    /// The bits of a direction's three floats, and the packed radiance there.
    pub entries: Vec<[u32; 4]>,
    /// The sum that the directions were drawn from: luminance times weight times solid angle.
    pub power: f32,
}

/// Running sums of luminance along each row of a panorama.
pub struct Distribution<'a> {
    panorama: &'a Panorama,
    rows: Vec<Vec<f32>>,
}

fn running_sums(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let add = |sum: &mut f64, value: f32| {
        *sum += f64::from(value);
        Some(*sum as f32)
    };
    values.scan(0.0, add).collect()
}

/// The position, in entries, at which the running sums reach `fraction` of their total.
fn invert(sums: &[f32], fraction: f32) -> (usize, f32) {
    let wanted = fraction * sums[sums.len() - 1];
    let index = sums.partition_point(|&sum| sum <= wanted).min(sums.len() - 1);
    let before = if index == 0 { 0.0 } else { sums[index - 1] };
    (index, index as f32 + ((wanted - before) / (sums[index] - before).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
}

impl<'a> Distribution<'a> {
    pub fn new(panorama: &'a Panorama) -> Self {
        let row = |y: usize| running_sums(panorama.row(y).iter().copied().map(luminance));
        Self { panorama, rows: (0..panorama.height).into_par_iter().map(row).collect() }
    }

    /// `weight` is given a direction's Y. Radiance is packed over `scale`.
    pub fn table(&self, scale: f32, weight: impl Fn(f32) -> f32) -> DirectionTable {
        let (panorama, [width, height]) = (self.panorama, SIZE);
        let row_power = |(y, sums): (usize, &Vec<f32>)| {
            sums[sums.len() - 1] * panorama.solid_angle(y) * weight(panorama.direction(0, y).y)
        };
        let marginal = running_sums(self.rows.iter().enumerate().map(row_power));
        let entry = |index: usize| {
            let (column, row) = (index % width, index / width);
            // Each entry has its own place within its cell, so that no two share a row or a column of the sky.
            let within = |step: usize| ((step as f32 + 0.5) * 0.618_034).fract();
            let (y, down) = invert(&marginal, (row as f32 + within(column)) / height as f32);
            let (x, across) = invert(&self.rows[y], (column as f32 + within(row)) / width as f32);
            let Vec3 { x: a, y: b, z: c } =
                direction(Vec2::new(across / panorama.width as f32, down / panorama.height as f32));
            [a.to_bits(), b.to_bits(), c.to_bits(), pack(panorama.row(y)[x] / scale)]
        };
        let entries = (0..width * height).into_par_iter().with_min_len(width).map(entry).collect();
        DirectionTable { width, entries, power: marginal[marginal.len() - 1] }
    }
}
