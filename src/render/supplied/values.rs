//! The textures that have been drawn for a view, and what each uniform that asks for them is given.

use std::rc::Rc;

use glam::{DMat4, DVec3};

use super::light_camera::LightCamera;
use crate::gl::Texture;
use crate::render::resources::Shared;
use crate::shader::interface::supplied::{Origin, SuppliedUniform};

/// glslViewer's harmonics are this much brighter than the irradiance over π, and its shaders are tuned to that.
const HARMONICS_SCALE: f64 = 5.63;

/// 30,000 lux under glslViewer's default exposure.
const IBL_LUMINANCE: f64 = 0.781_25;

#[derive(Default)]
pub struct Supplied {
    pub textures: Vec<(SuppliedUniform, Shared<Rc<Texture>>)>,
    pub harmonics: [DVec3; 9],
}

pub enum SuppliedValue {
    Texture(Option<Shared<Rc<Texture>>>),
    Matrix(DMat4),
    Vector(DVec3),
}

impl Supplied {
    /// `model` and `view` are the matrices of the pass, and `index` picks an element of an array.
    pub fn value(
        &self,
        uniform: SuppliedUniform,
        index: usize,
        light: &LightCamera,
        model: DMat4,
        view: DMat4,
    ) -> SuppliedValue {
        match uniform {
            SuppliedUniform::Shadow(_) | SuppliedUniform::Table(_) => {
                SuppliedValue::Texture(self.textures.iter().find(|own| own.0 == uniform).map(|own| own.1.clone()))
            }
            SuppliedUniform::LightMatrix { from, is_biased } => {
                let to_world = match from {
                    Origin::Object => model,
                    Origin::World => DMat4::IDENTITY,
                    Origin::View => view.inverse(),
                };
                SuppliedValue::Matrix(light.world_to_map(is_biased) * to_world)
            }
            SuppliedUniform::LightView => SuppliedValue::Matrix(light.view),
            SuppliedUniform::LightProjection => SuppliedValue::Matrix(light.projection),
            SuppliedUniform::ShadowFar => SuppliedValue::Vector(DVec3::splat(light.far)),
            SuppliedUniform::Harmonics => {
                SuppliedValue::Vector(self.harmonics.get(index).copied().unwrap_or_default() * HARMONICS_SCALE)
            }
            SuppliedUniform::IblLuminance => SuppliedValue::Vector(DVec3::splat(IBL_LUMINANCE)),
        }
    }
}
