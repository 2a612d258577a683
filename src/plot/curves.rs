//! What is plotted, and in which charts.

use glam::DVec3;

use crate::render::tools::lobes::Lobes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Chart {
    Polar,
    Cartesian,
    Energy,
}

impl Chart {
    pub const ALL: [Self; 3] = [Self::Polar, Self::Cartesian, Self::Energy];
}

pub struct Plots {
    /// In degrees from the normal.
    pub light_angle: f64,
    /// By name.
    pub curves: Vec<(String, Lobes)>,
}

/// Rec. 709's weights, which make one curve of a colour.
pub fn luminance(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.2126, 0.7152, 0.0722))
}
