//! Finds the small bright sources in a panorama, and takes them out of it.
//!
//! Sampled with the rest, a sun would get most of the shadow rays, and its shadows would be noisy where they are darkest.

use std::f32::consts::{PI, SQRT_2};

use glam::Vec3;
use rayon::prelude::*;

use super::panorama::{Panorama, luminance};

const MOST_SUNS: usize = 4;

/// A source's radiance above this many times the panorama's mean is its sun's.
const THRESHOLD: f32 = 10.0;

/// In radians from its brightest texel. Anything wider, such as a window, stays in the sky.
const WIDEST: f32 = 0.12;

/// Of the whole panorama's power.
const LEAST_SHARE: f32 = 0.02;

/// A disc of even radiance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    pub direction: Vec3,
    /// In radians.
    pub radius: f32,
    /// Its radiance times its solid angle.
    pub power: Vec3,
}

/// A texel near a peak that is above the threshold.
struct Bright {
    index: usize,
    direction: Vec3,
    solid_angle: f32,
    /// Its radiance above the threshold.
    excess: Vec3,
}

impl Bright {
    fn power(&self) -> f32 {
        luminance(self.excess) * self.solid_angle
    }
}

pub fn extract(panorama: &mut Panorama) -> Vec<Sun> {
    let total = panorama.row_powers().iter().sum::<f64>() as f32;
    let threshold = THRESHOLD * total / (4.0 * PI);
    let bright_in_row = |y: usize| {
        let (panorama, solid_angle) = (&*panorama, panorama.solid_angle(y));
        let texels = panorama.row(y).iter().enumerate().filter(move |(_, texel)| luminance(**texel) > threshold);
        texels.map(move |(x, &texel)| Bright {
            index: y * panorama.width + x,
            direction: panorama.direction(x, y),
            solid_angle,
            excess: texel * (1.0 - threshold / luminance(texel)),
        })
    };
    let mut left: Vec<_> = (0..panorama.height).into_par_iter().flat_map_iter(bright_in_row).collect();

    let mut suns = Vec::new();
    for _ in 0..4 * MOST_SUNS {
        let peak = left.iter().max_by(|a, b| luminance(a.excess).total_cmp(&luminance(b.excess)));
        let Some(peak) = peak.map(|peak| peak.direction).filter(|_| suns.len() < MOST_SUNS) else { break };
        let is_within = |texel: &Bright, angle: f32| texel.direction.dot(peak) >= angle.cos();
        let near: Vec<_> = left.extract_if(.., |texel| is_within(texel, WIDEST)).collect();
        let power: f32 = near.iter().map(Bright::power).sum();
        // The rim counts too: what is left there may have gone with an earlier peak of the same wide source.
        let is_at_rim = |texel: &&Bright| !is_within(texel, 0.8 * WIDEST) && is_within(texel, 1.5 * WIDEST);
        let rim: f32 = near.iter().chain(&left).filter(is_at_rim).map(Bright::power).sum();
        if power >= LEAST_SHARE * total && rim <= 0.1 * power {
            near.iter().for_each(|texel| panorama.texels[texel.index] -= texel.excess);
            suns.push(disc(near, PI / panorama.height as f32));
        }
    }
    suns
}

/// The disc with the texels' power and centre, whose inner half lies where theirs does. A halo does not widen it.
fn disc(mut texels: Vec<Bright>, texel_angle: f32) -> Sun {
    let direction = texels.iter().map(|texel| texel.direction * texel.power()).sum::<Vec3>().normalize();
    let distance = |texel: &Bright| texel.direction.distance(direction);
    texels.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut outside = texels.iter().map(Bright::power).sum::<f32>() / 2.0;
    let median = texels.iter().find(|texel| {
        outside -= texel.power();
        outside <= 0.0
    });
    Sun {
        direction,
        radius: (SQRT_2 * median.map_or(0.0, distance)).hypot(0.6 * texel_angle),
        power: texels.iter().map(|texel| texel.excess * texel.solid_angle).sum(),
    }
}
