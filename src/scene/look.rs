//! What the keys mean: the camera, lights, colours and mesh that a view's settings describe.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::{DMat4, DQuat, DVec3, EulerRot, UVec2};

use super::keys;
use super::settings::Settings;
use crate::mesh::{self, Normals};

/// In degrees, for a spot light that has only a target.
const DEFAULT_CONE: f64 = 45.0;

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
    /// As the user gave it, without the intensity.
    pub color: DVec3,
    pub intensity: f64,
    pub falloff: f64,
    /// A point light's radius, or half a directional light's width in radians.
    pub size: f64,
    pub spot: Option<Spot>,
    pub casts_shadows: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The unit vector along which it shines.
    pub axis: DVec3,
    /// From the axis, in radians: where the light starts to fade, and where it is gone.
    pub inner: f64,
    pub outer: f64,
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
        for index in self.lights_in_use() {
            let key = |first| keys::of_light(index, first);
            let (position, target) = (self.vector(&key(keys::LIGHT_POSITION)), self.vector(&key(keys::LIGHT_TARGET)));
            let is_aimless = self.is_spot(index) && position == Some(target.unwrap_or_default());
            ensure!(!is_aimless, "the spot light at `{}` aims at its own position", key(keys::LIGHT_POSITION));
        }
        let range = self.numbers(keys::WATCH_RANGE);
        ensure!(range.first().is_none_or(|low| *low != range[1]), "the ends of `overlay.watch_range` are the same");
        Ok(())
    }

    pub fn camera(&self) -> Camera {
        let point = |key| self.vector(key).unwrap_or_default();
        let fov = self.number(keys::CAMERA_FOV).to_radians();
        Camera { position: point(keys::CAMERA_POSITION), target: point(keys::CAMERA_TARGET), fov }
    }

    /// From the space in which a light's keys are given to the world.
    pub fn light_to_world(&self, index: usize) -> DMat4 {
        let follows_camera = self.flag(&keys::of_light(index, keys::LIGHT_FOLLOWS));
        let from_view = if follows_camera { self.camera().view_matrix().inverse() } else { DMat4::IDENTITY };
        DMat4::from_rotation_y(self.number(keys::LIGHT_TURN).to_radians()) * from_view
    }

    /// Whether a key says where the first light is.
    pub fn moves_light(&self) -> bool {
        [keys::LIGHT_DIRECTION, keys::LIGHT_POSITION, keys::LIGHT_TURN, keys::LIGHT_FOLLOWS]
            .into_iter()
            .any(|key| self.is_set(key))
    }

    fn is_spot(&self, index: usize) -> bool {
        let is_set = |first| self.is_set(&keys::of_light(index, first));
        is_set(keys::LIGHT_POSITION) && (is_set(keys::LIGHT_TARGET) || is_set(keys::LIGHT_CONE))
    }

    pub fn light(&self, index: usize) -> Light {
        let (key, to_world) = (|first| keys::of_light(index, first), self.light_to_world(index));
        let (number, vector) = (|first| self.number(&key(first)), |first| self.vector(&key(first)).unwrap_or_default());
        let is_point = self.is_set(&key(keys::LIGHT_POSITION));
        let spot = self.is_spot(index).then(|| {
            let cone = self.effective(&key(keys::LIGHT_CONE))[0];
            let (axis, outer) = (vector(keys::LIGHT_TARGET) - vector(keys::LIGHT_POSITION), cone.to_radians() / 2.0);
            let inner = outer * (1.0 - number(keys::LIGHT_BLEND));
            Spot { axis: to_world.transform_vector3(axis).normalize_or(DVec3::NEG_Y), inner, outer }
        });
        Light {
            vector: match is_point {
                true => to_world.transform_point3(vector(keys::LIGHT_POSITION)),
                false => to_world.transform_vector3(vector(keys::LIGHT_DIRECTION).normalize_or(DVec3::Z)),
            },
            is_point,
            color: vector(keys::LIGHT_COLOR),
            intensity: number(keys::LIGHT_INTENSITY),
            falloff: if is_point { number(keys::LIGHT_FALLOFF) } else { 0.0 },
            size: if is_point { number(keys::LIGHT_RADIUS) } else { number(keys::LIGHT_ANGLE).to_radians() / 2.0 },
            spot,
            casts_shadows: self.effective(&key(keys::LIGHT_SHADOWS)) == [1.0],
        }
    }

    pub fn lights(&self) -> Vec<Light> {
        self.lights_in_use().into_iter().map(|index| self.light(index)).collect()
    }

    /// A key's numbers as they take effect, where its default depends on other keys.
    pub fn effective(&self, key: &str) -> Vec<f64> {
        let of_light = |first| (0..keys::MOST_LIGHTS).find(|&index| keys::of_light(index, first) == key);
        match key {
            keys::AMBIENT => self.ambient().to_array().into(),
            _ if !self.numbers(key).is_empty() => self.numbers(key).into(),
            _ if of_light(keys::LIGHT_SHADOWS).is_some() => vec![f64::from(self.text(keys::FLOOR) != "none")],
            _ if of_light(keys::LIGHT_CONE).is_some() => vec![DEFAULT_CONE],
            _ if of_light(keys::LIGHT_TARGET).is_some() => vec![0.0; 3],
            _ => Vec::new(),
        }
    }

    /// As the user gave it. An environment is light from everywhere already, so it has none by default.
    pub fn ambient(&self) -> DVec3 {
        let is_off = self.is_set(keys::ENVIRONMENT) && !self.is_set(keys::AMBIENT);
        self.vector(keys::AMBIENT).filter(|_| !is_off).unwrap_or_default()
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
