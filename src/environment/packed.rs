//! Radiance in 32 bits a texel: three mantissas of nine bits that share an exponent, as GL's `RGB9_E5` has it.

use glam::Vec3;
use rayon::prelude::*;

use super::panorama::Panorama;

const LARGEST: f32 = 65_408.0;

pub struct PackedPanorama {
    /// The largest first, each half as wide as the one before: its size, and its texels with the top row first.
    pub levels: Vec<([u32; 2], Vec<u32>)>,
    /// What a texel is multiplied by to give radiance.
    pub scale: f32,
}

pub fn pack(color: Vec3) -> u32 {
    let color = color.min(Vec3::splat(LARGEST));
    // The largest channel's own exponent, after the rounding that may carry it into the next one.
    let exponent = ((color.max_element().to_bits() + (1 << 14)) >> 23).max(111) - 111;
    let [r, g, b] = (color * f32::from_bits((151 - exponent) << 23) + 0.5).as_uvec3().to_array();
    r | g << 9 | b << 18 | exponent << 27
}

impl PackedPanorama {
    /// `smallest` is the least height of a level.
    pub fn new(panorama: &Panorama, scale: f32, smallest: usize) -> Self {
        let level = |own: &Panorama| {
            let texels = own.texels.par_iter().with_min_len(1 << 14).map(|&texel| pack(texel / scale)).collect();
            ([own.width as u32, own.height as u32], texels)
        };
        let half = |own: &Panorama| (own.height / 2 >= smallest).then(|| own.resized(own.height / 2));
        let smaller = std::iter::successors(half(panorama), half);
        Self { levels: [level(panorama)].into_iter().chain(smaller.map(|own| level(&own))).collect(), scale }
    }

    /// The least scale at which the brightest texel fits, so that a power of two stays exact.
    pub fn fitting_scale(panorama: &Panorama) -> f32 {
        let peak = panorama.texels.par_iter().with_min_len(1 << 14).map(|texel| texel.max_element());
        (peak.reduce(|| 1e-20, f32::max) / LARGEST).log2().ceil().exp2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_nine_bits_of_the_largest_channel() {
        let mut random = fastrand::Rng::with_seed(5);
        let edges = [Vec3::ZERO, Vec3::ONE, Vec3::splat(0.9995), Vec3::splat(LARGEST)];
        let drawn = (0..2000)
            .map(|_| Vec3::new(random.f32(), random.f32(), random.f32()) * random.f32().mul_add(28.0, -13.0).exp2());
        for color in edges.into_iter().chain(drawn) {
            let bits = pack(color);
            let unit = ((bits >> 27) as f32 - 24.0).exp2();
            let unpacked = Vec3::from_array([0, 9, 18].map(|shift| (bits >> shift & 511) as f32 * unit));
            assert!((unpacked - color).abs().max_element() <= color.max_element() / 511.0 + 1e-7, "{color}");
        }
    }
}
