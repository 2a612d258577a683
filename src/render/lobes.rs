//! A lighting model's response and reflected energy, from running it on the GPU.

use std::f64::consts::PI;

use anyhow::Result;
use glam::{DVec3, IVec2, Vec3};

use super::Renderer;
use super::drawing::Drawing;
use super::subject::Subject;
use crate::gl::Format;
use crate::scene::layout::Rect;
use crate::scene::steps;
use crate::shader::Purpose;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::store::Store;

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

impl Renderer {
    /// `None` for a shader that is no lighting function.
    pub fn lobes(&mut self, store: &mut Store, subject: &Subject, light_angle: f64) -> Result<Option<Lobes>> {
        if !subject.linked.shader.is_lighting_model() {
            return Ok(None);
        }
        let linked = self.needed(store, subject, Purpose::Lobe)?;
        let flat = subject.covering(&mut self.uploads)?;
        let mut table = |size: IVec2| {
            let extras = [
                (BuiltinUniform::LightAngle, vec![light_angle.to_radians()]),
                (BuiltinUniform::TableSize, size.as_dvec2().to_array().into()),
            ];
            let (target, used) = self.scratch.begin(Format::Floats(1), size, [0.0; 4])?;
            Drawing::with(&flat, &linked, size, &extras).draw(Rect::of(size), size)?;
            anyhow::Ok(
                target.read_floats(used, 0).iter().map(|texel| Vec3::from_slice(texel).as_dvec3()).collect::<Vec<_>>(),
            )
        };
        let response = steps(LOBE.x as usize).map(|t| (720.0 * t).round() / 4.0 - 90.0).zip(table(LOBE)?).collect();

        // A lighting model's white is 1. A .brdf file's is 1 / PI.
        let white = if linked.shader.is_brdf { 1.0 } else { PI };
        let (rings, columns) = (table(ENERGY)?, ENERGY.x as usize);
        let energy = |column: usize| {
            let angle = 2.0 * column as f64;
            (
                angle,
                rings.iter().skip(columns + column).step_by(columns).sum::<DVec3>()
                    / (white * angle.to_radians().cos()),
            )
        };
        // At 90 degrees no light arrives, and the ratio has no value.
        Ok(Some(Lobes { response, energy: (0..columns - 1).map(energy).collect() }))
    }
}
