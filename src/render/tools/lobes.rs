//! A lighting model's response and reflected energy.

use std::f64::consts::PI;

use anyhow::Result;
use glam::{DVec3, IVec2};

use super::hemisphere::{direction, table, xyz};
use super::readback::program_for;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::scene::steps;
use crate::shader::Purpose;

/// The tables that `lobe.frag` fills: a quarter of a degree for the lobe, and two degrees for the energy.
const LOBE: IVec2 = IVec2::new(721, 1);
const ENERGY: IVec2 = IVec2::new(46, 97);

/// Under a white light of intensity 1, on a white surface, with no ambient light. Angles are in degrees.
#[derive(Clone, Debug, PartialEq)]
pub struct Lobes {
    /// The colour that the model returns, by the viewer's angle from the normal. The light is on the negative side.
    pub response: Vec<(f64, DVec3)>,
    /// The light reflected over the light received, by the light's angle from the normal.
    pub energy: Vec<(f64, DVec3)>,
}

/// `prepared` is a lighting model.
pub fn lobes(renderer: &mut Renderer, prepared: &PreparedView, light_angle: f64) -> Result<Lobes> {
    let program = program_for(renderer, prepared, Purpose::Lobe)?;
    let mut table = |size: IVec2| {
        let [texels] = table(renderer, prepared, &program, direction(-light_angle, 0.0), size)?;
        anyhow::Ok(texels.iter().map(xyz).collect::<Vec<_>>())
    };
    let response = steps(LOBE.x as usize).map(|t| (720.0 * t).round() / 4.0 - 90.0).zip(table(LOBE)?).collect();

    // A lighting model's white is 1. A BRDF without its factor has a white of 1 / PI.
    let white = if prepared.variant().bare_brdf { 1.0 } else { PI };
    let (rings, columns) = (table(ENERGY)?, ENERGY.x as usize);
    let energy = |column: usize| {
        let angle = 2.0 * column as f64;
        let reflected: DVec3 = rings.iter().skip(columns + column).step_by(columns).sum();
        (angle, reflected / (white * angle.to_radians().cos()))
    };
    // At 90 degrees no light arrives, and the ratio has no value.
    Ok(Lobes { response, energy: (0..columns - 1).map(energy).collect() })
}
