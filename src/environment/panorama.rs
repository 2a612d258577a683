//! An equirectangular image of linear radiance. Its top row is +Y, its middle column −Z, and +X is right of that.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use rayon::prelude::*;

pub struct Panorama {
    /// Twice the height.
    pub width: usize,
    pub height: usize,
    /// Top row first.
    pub texels: Vec<Vec3>,
}

/// By Rec. 709's weights.
pub fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// The direction that a point shows, given in fractions of the panorama from its top left.
pub fn direction(at: Vec2) -> Vec3 {
    let ((sin_phi, cos_phi), (sin_theta, cos_theta)) = (((at.x - 0.5) * TAU).sin_cos(), (at.y * PI).sin_cos());
    Vec3::new(sin_theta * sin_phi, cos_theta, -sin_theta * cos_phi)
}

impl Panorama {
    /// `texel` is given a column and a row.
    pub fn from_fn(height: usize, texel: impl Fn(usize, usize) -> Vec3 + Sync) -> Self {
        let (width, mut texels) = (2 * height, vec![Vec3::ZERO; 2 * height * height]);
        let fill = |(y, row): (usize, &mut [Vec3])| row.iter_mut().enumerate().for_each(|(x, own)| *own = texel(x, y));
        texels.par_chunks_mut(width).enumerate().for_each(fill);
        Self { width, height, texels }
    }

    pub fn row(&self, y: usize) -> &[Vec3] {
        &self.texels[y * self.width..][..self.width]
    }

    /// Of a texel's centre.
    pub fn direction(&self, x: usize, y: usize) -> Vec3 {
        direction((Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(self.width as f32, self.height as f32))
    }

    /// Of one texel in a row.
    pub fn solid_angle(&self, y: usize) -> f32 {
        let step = PI / self.height as f32;
        2.0 * (0.5 * step).sin() * ((y as f32 + 0.5) * step).sin() * TAU / self.width as f32
    }

    /// For each row, its luminance times its texels' solid angle.
    pub fn row_powers(&self) -> Vec<f64> {
        let sum = |y: usize| self.row(y).iter().map(|&texel| f64::from(luminance(texel))).sum::<f64>();
        (0..self.height).into_par_iter().map(|y| sum(y) * f64::from(self.solid_angle(y))).collect()
    }

    pub fn resized(&self, height: usize) -> Self {
        resample([self.width, self.height], height, |x, y| self.texels[y * self.width + x])
    }
}

/// A panorama of `height` from a source of any size. Shrinking keeps the source's power; enlarging is bilinear.
pub fn resample(size: [usize; 2], height: usize, source: impl Fn(usize, usize) -> Vec3 + Sync) -> Panorama {
    // For each texel along one side, the source's texels that it covers, and by how much.
    let footprints = |from: usize, to: usize, wraps: bool| -> Vec<Vec<(usize, f32)>> {
        let step = from as f64 / to as f64;
        let footprint = |index: usize| {
            let (centre, reach) = ((index as f64 + 0.5) * step, step.max(1.0) / 2.0);
            let (low, high) = (centre - reach, centre + reach);
            let share = |at: i64| {
                let covered = high.min(at as f64 + 1.0) - low.max(at as f64);
                let at = if wraps { at.rem_euclid(from as i64) } else { at.clamp(0, from as i64 - 1) };
                (at as usize, (covered / (high - low)) as f32)
            };
            (low.floor() as i64..high.ceil() as i64).map(share).collect()
        };
        (0..to).map(footprint).collect()
    };
    let (columns, rows) = (footprints(size[0], 2 * height, true), footprints(size[1], height, false));
    Panorama::from_fn(height, |x, y| {
        let across = |y: usize| columns[x].iter().map(|&(x, weight)| source(x, y) * weight).sum::<Vec3>();
        rows[y].iter().map(|&(y, weight)| across(y) * weight).sum()
    })
}
