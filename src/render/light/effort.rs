//! How a picture's samples are shared out between its steps, and how coarse a draft has to be.

use std::time::Duration;

use glam::DVec2;

/// One in this many of the sky's directions gets a shadow ray, as `sky.glsl` has it for a matte surface.
const SAMPLES_A_RAY: u32 = 8;

/// The light samples at which a soft light gets the rays that [`soft_rays`] gives it.
const USUAL_SAMPLES: f64 = 256.0;

/// The shadow rays of a light whose radius is this many radians: a wider one has more pixels in its penumbra.
pub fn soft_rays(radius: f64) -> u32 {
    match radius.to_degrees() {
        ..1.0 => 8,
        1.0..4.0 => 16,
        _ => 32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    pub steps: u32,
    /// The places within a pixel that the steps take in turn.
    pub positions: u32,
    /// In each step.
    pub sky_rays: u32,
    /// Of each soft light's rays, in each step.
    pub soft_share: f64,
    /// The fewest rays that any soft light has.
    pub soft_rays: u32,
}

impl Effort {
    /// For a pass that is drawn once, such as the probe's.
    pub const AT_ONCE: Self = Self { steps: 1, positions: 1, sky_rays: 8, soft_share: 1.0, soft_rays: 8 };

    pub const ONE_RAY: Self = Self { sky_rays: 1, soft_share: 1.0 / 32.0, ..Self::AT_ONCE };

    /// `most_rays` bounds the work of one draw, which a GPU's watchdog and llvmpipe's count of rounds both limit.
    pub fn new(light_samples: u32, positions: u32, most_rays: u32, soft_rays: u32) -> Self {
        let rays = light_samples.div_ceil(SAMPLES_A_RAY);
        let steps = positions * rays.div_ceil(most_rays * positions).max(1);
        let soft_share = f64::from(light_samples) / USUAL_SAMPLES / f64::from(steps);
        Self { steps, positions, sky_rays: rays.div_ceil(steps), soft_share, soft_rays }
    }

    /// From the pixel's centre, in pixels: Hammersley's points, which put one sample in each row and each column.
    ///
    /// Every other bit is flipped, after Zaremba. Else they would crowd along one diagonal.
    pub fn jitter(&self, step: u32) -> DVec2 {
        let index = step % self.positions;
        let row = (index.reverse_bits() ^ 0x5555_5555).checked_shr(32 - self.positions.ilog2()).unwrap_or(0);
        (DVec2::new(index.into(), row.into()) + 0.5) / f64::from(self.positions) - 0.5
    }

    /// The standard deviation of a half shadow after `steps`: the sky's, and a soft light's, whose rays are evenly spread.
    pub fn noise(&self, steps: u32) -> DVec2 {
        let soft = (f64::from(self.soft_rays) * self.soft_share).ceil() * f64::from(steps);
        0.5 * DVec2::new(f64::from(self.sky_rays * steps).powf(-0.5), soft.powf(-0.75))
    }
}

/// A rung of a ladder of drafts, each of which costs about half of the one before.
///
/// It moves only when a draft is well outside its time, so that the picture does not flicker during a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DraftLevel {
    level: i32,
    /// For a draft of the whole picture.
    budget: Duration,
}

impl DraftLevel {
    /// Up to this level, a draft has the full resolution and fewer and fewer rays. After it, it has one ray.
    const ONE_RAY: i32 = 3;
    const COARSEST: i32 = 9;

    pub fn new(is_software: bool) -> Self {
        let (level, milliseconds) = if is_software { (7, 60) } else { (Self::ONE_RAY, 13) };
        Self { level, budget: Duration::from_millis(milliseconds) }
    }

    /// Of the full resolution.
    pub fn scale(&self) -> f64 {
        (f64::from((self.level - Self::ONE_RAY).max(0)) / -2.0).exp2()
    }

    pub fn effort(&self) -> Effort {
        let rays = 1 << (Self::ONE_RAY - self.level).max(0);
        Effort { sky_rays: rays, soft_share: f64::from(rays) * Effort::ONE_RAY.soft_share, ..Effort::ONE_RAY }
    }

    pub fn adjust(&mut self, taken: Duration) {
        let excess = taken.div_duration_f64(self.budget).log2();
        let step = if excess > 0.0 { excess.ceil() as i32 } else { -i32::from(excess < -1.4) };
        self.level = (self.level + step).clamp(0, Self::COARSEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_gets_as_many_steps_and_no_sample_is_lost() {
        for (samples, positions, most) in
            [(0, 4, 8), (1, 1, 8), (256, 4, 8), (256, 64, 8), (1000, 2, 2), (65_536, 16, 32)]
        {
            let effort = Effort::new(samples, positions, most, 8);
            assert!(effort.steps.is_multiple_of(positions) && effort.sky_rays <= most);
            assert!(effort.steps * effort.sky_rays * SAMPLES_A_RAY >= samples);
            assert_eq!((0..effort.steps).map(|step| effort.jitter(step)).sum::<DVec2>(), DVec2::ZERO);
        }
    }

    #[test]
    fn a_draft_comes_within_its_time_and_stays_at_that_level() {
        for finest in [1.0, 30.0, 400.0, 5000.0] {
            let mut draft = DraftLevel::new(false);
            let cost = |draft: &DraftLevel, wobble: f64| {
                Duration::from_secs_f64(wobble * finest / 1e3 / f64::from(draft.level).exp2())
            };
            (0..12).for_each(|_| draft.adjust(cost(&draft, 1.1)));
            let settled = draft;
            assert!(cost(&draft, 1.0) <= draft.budget);
            for wobble in [0.9, 1.1, 1.0, 0.9] {
                draft.adjust(cost(&draft, wobble));
                assert_eq!(draft, settled);
            }
        }
    }
}
