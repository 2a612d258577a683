//! Counts what is amiss among shaded samples.

#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// Samples that are NaN or infinite.
    pub faults: usize,
    /// Whether the driver ended some sample's loops early.
    pub is_cut_off: bool,
    pub brightest: f32,
}

impl Census {
    pub fn add(&mut self, samples: &[[f32; 4]]) {
        for &[r, g, b, alpha] in samples {
            self.faults += usize::from(!(r.is_finite() && g.is_finite() && b.is_finite()));
            // `samples.glsl` marks it so.
            self.is_cut_off |= alpha < -1.0;
            self.brightest = self.brightest.max(r).max(g).max(b);
        }
    }

    pub fn merged(self, other: Self) -> Self {
        let (faults, is_cut_off) = (self.faults + other.faults, self.is_cut_off || other.is_cut_off);
        Self { faults, is_cut_off, brightest: self.brightest.max(other.brightest) }
    }
}
