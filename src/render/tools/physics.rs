//! Tests whether a lighting model could be a real surface's: finite, not negative, reciprocal, and making no light.

use std::f64::consts::PI;

use anyhow::Result;
use glam::{DVec3, IVec2};

use super::hemisphere::{Reflection, direction, reflections};
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;

/// Spokes by rings. A stretched highlight can fall between spokes, so the energy is summed on the finer grids in turn,
/// until two sums agree. Their odd counts put the spokes in new places.
const COARSE: IVec2 = IVec2::new(64, 64);
const FINER: [IVec2; 3] = [IVec2::new(97, 48), IVec2::new(385, 96), IVec2::new(1537, 128)];
const AGREEMENT: f64 = 0.003;

/// The lights' angles from the normal, beyond the steps of five degrees up to 85.
const LOW_LIGHTS: [f64; 7] = [88.0, 92.0, 100.0, 115.0, 135.0, 160.0, 180.0];
const AZIMUTHS: u32 = 12;

/// Nearer the horizon than this cosine, which is that of 85.5°, the epsilons of sound models break the symmetry.
const LOWEST_RECIPROCAL: f64 = 0.078;

// What is put down to rounding and to the sum's own error.
/// In radians between the viewer and the line of the light. What happens there depends on the driver.
const SPECK: f64 = 0.003;
const NEGATIVE_TOLERANCE: f64 = 1e-4;
const RECIPROCITY_TOLERANCE: f64 = 0.01;
/// As a share of the light. Rounding can put single samples on either side of a step.
const LEAST_ASYMMETRY: f64 = 1e-4;
const ENERGY_TOLERANCE: f64 = 0.01;
const LEAK_TOLERANCE: f64 = 0.005;

/// A later case must be this many times worse to replace an earlier one, whose angles are plainer.
const CLEARLY: f64 = 1.001;

/// Where a model is at its worst by one measure.
#[derive(Clone, Copy)]
pub struct Extreme {
    pub light: DVec3,
    /// `None` for a sum over all viewers.
    pub viewer: Option<DVec3>,
    pub value: f64,
}

#[derive(Clone, Copy)]
pub struct Asymmetry {
    /// Its value is the BRDF.
    pub at: Extreme,
    /// The BRDF with the light and the viewer swapped.
    pub swapped: f64,
}

/// A model's faults. Each value is that of the worst colour channel.
#[derive(Default)]
pub struct Physics {
    /// NaN or infinity.
    pub non_finite: Option<Extreme>,
    /// The same where the viewer is in line with the light, which is no fault of the formula.
    pub speck: Option<Extreme>,
    pub negative: Option<Extreme>,
    pub asymmetry: Option<Asymmetry>,
    /// The most light reflected over the light received, which is a fault only if [`Self::gain`] says so.
    pub albedo: Option<Extreme>,
    /// What is reflected of a light behind the surface, as a share of that light's full strength.
    pub leak: Option<Extreme>,
}

impl Physics {
    pub fn measure(renderer: &mut Renderer, prepared: &PreparedView) -> Result<Self> {
        let mut physics = Self::default();
        for light in lights() {
            let samples = reflections(renderer, prepared, light, COARSE)?;
            physics.check_values(light, &samples);
            if light.z > 0.0 {
                physics.check_symmetry(light, &samples);
                let mut value = reflected(&samples) / light.z;
                for grid in FINER {
                    let coarser = value;
                    value = reflected(&reflections(renderer, prepared, light, grid)?) / light.z;
                    let is_outdone =
                        physics.albedo.is_some_and(|most| value + 2.0 * (value - coarser).abs() < most.value);
                    if is_outdone || (value - coarser).abs() <= AGREEMENT * value {
                        break;
                    }
                }
                keep_highest(&mut physics.albedo, Extreme { light, viewer: None, value });
            } else if reflected(&samples) > LEAK_TOLERANCE {
                keep_highest(&mut physics.leak, Extreme { light, viewer: None, value: reflected(&samples) });
            }
        }
        Ok(physics)
    }

    /// Where it reflects more than it receives.
    pub fn gain(&self) -> Option<Extreme> {
        self.albedo.filter(|albedo| albedo.value > 1.0 + ENERGY_TOLERANCE)
    }

    fn check_values(&mut self, light: DVec3, samples: &[Reflection]) {
        let as_drawn = samples.iter().map(|sample| (light, sample.viewer, sample.response));
        // The swapped samples have their lights at all the angles between those of `lights`.
        let swapped = samples.iter().map(|sample| (sample.viewer, light.with_z(light.z.abs()), sample.swapped));
        for (light, viewer, color) in as_drawn.chain(swapped) {
            let at = |value| Extreme { light, viewer: Some(viewer), value };
            if let Some(value) = color.to_array().into_iter().find(|x| !x.is_finite()) {
                let is_speck = light.cross(viewer).length() < SPECK;
                if is_speck { &mut self.speck } else { &mut self.non_finite }.get_or_insert(at(value));
            } else if color.min_element() < self.negative.map_or(-NEGATIVE_TOLERANCE, |old| CLEARLY * old.value) {
                self.negative = Some(at(color.min_element()));
            }
        }
    }

    fn check_symmetry(&mut self, light: DVec3, samples: &[Reflection]) {
        let gap = |asymmetry: &Asymmetry| (asymmetry.at.value - asymmetry.swapped).abs();
        let (mut worst, mut share) = (self.asymmetry, 0.0);
        let is_tested = |sample: &&Reflection| sample.weight > 0.0 && sample.viewer.z.min(light.z) > LOWEST_RECIPROCAL;
        for sample in samples.iter().filter(is_tested) {
            let (forth, back) = (sample.response / (PI * light.z), sample.swapped / (PI * sample.viewer.z));
            let channel = (forth - back).abs().max_position();
            let at = Extreme { light, viewer: Some(sample.viewer), value: forth[channel] };
            let own = Asymmetry { at, swapped: back[channel] };
            if gap(&own) > RECIPROCITY_TOLERANCE * at.value.abs().max(own.swapped.abs()) {
                share += gap(&own) * sample.weight;
                worst = worst.filter(|old| CLEARLY * gap(old) >= gap(&own)).or(Some(own));
            }
        }
        if share > LEAST_ASYMMETRY {
            self.asymmetry = worst;
        }
    }
}

fn keep_highest(kept: &mut Option<Extreme>, new: Extreme) {
    *kept = kept.filter(|old| CLEARLY * old.value >= new.value).or(Some(new));
}

fn lights() -> impl Iterator<Item = DVec3> {
    (0..=85).step_by(5).map(f64::from).chain(LOW_LIGHTS).flat_map(|angle| {
        let count = if angle % 180.0 == 0.0 { 1 } else { AZIMUTHS };
        (0..count).map(move |step| direction(angle, 360.0 * f64::from(step) / f64::from(count)))
    })
}

/// All the light that leaves, where a white matte surface that faces the light gives 1.
fn reflected(samples: &[Reflection]) -> f64 {
    let finite = samples.iter().filter(|sample| sample.response.is_finite());
    finite.map(|sample| sample.response * sample.weight).sum::<DVec3>().max_element() / PI
}
