//! What the keys mean: the camera, lights, colours and mesh that a view's settings describe.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::{DMat4, DQuat, DVec3, EulerRot, UVec2};

use super::keys;
use super::settings::Settings;
use crate::mesh::{self, Normals};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: DVec3,
    pub target: DVec3,
    /// Vertical, in radians.
    pub fov: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// A point light's position, or the unit vector towards a directional light.
    pub vector: DVec3,
    pub is_point: bool,
    /// In the scene's colour space, without the intensity.
    pub color: DVec3,
    pub intensity: f64,
    pub falloff: f64,
}

impl Camera {
    /// Unit vectors to the right, up and back. Straight above or below the target, +X stays on the right.
    pub fn axes(&self) -> [DVec3; 3] {
        let back = (self.position - self.target).normalize_or(DVec3::Z);
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        [right, back.cross(right), back]
    }

    pub fn view_matrix(&self) -> DMat4 {
        let [right, up, back] = self.axes().map(|axis| axis.extend(0.0));
        DMat4::from_cols(right, up, back, self.position.extend(1.0)).inverse()
    }
}

impl Light {
    /// The unit vector from `point` towards the light.
    pub fn direction_from(&self, point: DVec3) -> DVec3 {
        if self.is_point { (self.vector - point).normalize_or_zero() } else { self.vector }
    }
}

pub fn decode_srgb(x: f64) -> f64 {
    if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) }
}

pub fn encode_srgb(x: f64) -> f64 {
    if x <= 0.003_130_8 { x * 12.92 } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 }
}

impl Settings {
    /// Refuses what no single key shows to be wrong.
    pub fn check(&self) -> Result<()> {
        let camera = self.camera();
        ensure!(camera.position != camera.target, "`camera.position` and `camera.target` are the same point");
        Ok(())
    }

    pub fn camera(&self) -> Camera {
        let point = |key| self.vector(key).unwrap_or_default();
        let fov = self.number(keys::CAMERA_FOV).to_radians();
        Camera { position: point(keys::CAMERA_POSITION), target: point(keys::CAMERA_TARGET), fov }
    }

    pub fn light(&self, index: usize) -> Light {
        let key = |first| keys::of_light(index, first);
        let position = self.vector(&key(keys::LIGHT_POSITION));
        let direction = self.vector(&key(keys::LIGHT_DIRECTION)).unwrap_or_default().normalize_or(DVec3::Z);
        Light {
            vector: DQuat::from_rotation_y(self.number(keys::LIGHT_TURN).to_radians()) * position.unwrap_or(direction),
            is_point: position.is_some(),
            color: self.decode(self.vector(&key(keys::LIGHT_COLOR)).unwrap_or_default()),
            intensity: self.number(&key(keys::LIGHT_INTENSITY)),
            falloff: position.map_or(0.0, |_| self.number(&key(keys::LIGHT_FALLOFF))),
        }
    }

    pub fn lights(&self) -> Vec<Light> {
        self.lights_in_use().into_iter().map(|index| self.light(index)).collect()
    }

    pub fn is_linear(&self) -> bool {
        self.text(keys::COLOR_SPACE) == "linear"
    }

    /// A colour as the user gave it, in the space where lighting is computed.
    pub fn decode(&self, color: DVec3) -> DVec3 {
        if self.is_linear() { color.map(decode_srgb) } else { color }
    }

    pub fn ambient(&self) -> DVec3 {
        self.decode(self.vector(keys::AMBIENT).unwrap_or_default())
    }

    /// As it appears in the picture, with premultiplied alpha.
    pub fn background(&self) -> [f32; 4] {
        self.vector(keys::BACKGROUND).map_or([0.0; 4], |color| color.as_vec3().extend(1.0).into())
    }

    pub fn mesh(&self) -> mesh::Request {
        let source = self.path(keys::MESH_SOURCE).unwrap_or(Path::new(mesh::BUILT_IN[0].0));
        mesh::Request {
            source: source.to_owned(),
            detail: self
                .numbers(keys::MESH_DETAIL)
                .first()
                .map(|&n| n as u32)
                .filter(|_| mesh::default_detail(source).is_some()),
            normals: match self.text(keys::MESH_NORMALS) {
                "smooth" => Normals::Smooth,
                "flat" => Normals::Flat,
                _ => Normals::File,
            },
            crease: self.number(keys::MESH_CREASE) as f32,
        }
    }

    /// `mesh.scale`, then `mesh.rotate`, then `mesh.turn`.
    pub fn mesh_transform(&self) -> DMat4 {
        let angles = self.vector(keys::MESH_ROTATE).unwrap_or_default().map(f64::to_radians);
        let rotation = DQuat::from_euler(EulerRot::ZYX, angles.z, angles.y, angles.x);
        let turn = DQuat::from_rotation_y(self.number(keys::MESH_TURN).to_radians());
        DMat4::from_quat(turn * rotation) * DMat4::from_scale(self.vector(keys::MESH_SCALE).unwrap_or(DVec3::ONE))
    }

    pub fn size(&self) -> UVec2 {
        let size = self.numbers(keys::SIZE);
        UVec2::new(size[0] as u32, size[1] as u32)
    }

    pub fn samples(&self) -> u32 {
        self.text(keys::AA).parse().unwrap_or(1)
    }
}
