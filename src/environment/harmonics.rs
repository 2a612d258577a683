//! What a white matte surface reflects under a panorama, as nine spherical harmonics.
//!
//! Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps" (2001).

use glam::{DMat3, DVec3, Vec3};

/// Each function of the first three bands, with Condon and Shortley's signs, times its band's share of the cosine.
fn basis(DVec3 { x, y, z }: DVec3) -> [f64; 9] {
    let (first, second) = (0.488_603 * 2.0 / 3.0, 1.092_548 / 4.0);
    [
        0.282_095,
        -first * y,
        first * z,
        -first * x,
        second * x * y,
        -second * y * z,
        0.315_392 / 4.0 * (3.0 * z * z - 1.0),
        -second * x * z,
        second / 2.0 * (x * x - y * y),
    ]
}

/// `lights` are pairs of a direction and a power.
pub fn project(lights: impl Iterator<Item = (Vec3, Vec3)>, to_world: DMat3) -> [DVec3; 9] {
    let mut sums = [DVec3::ZERO; 9];
    for (direction, power) in lights {
        let weights = basis(to_world * direction.as_dvec3().normalize_or_zero());
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += power.as_dvec3() * weight);
    }
    sums
}
