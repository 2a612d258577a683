//! The scene as its first light sees it.

use glam::dcamera::rh::proj::opengl::{orthographic, perspective};
use glam::dcamera::rh::view::look_to_mat4;
use glam::{DMat3, DMat4, DVec3};

use crate::resolve::ResolvedView;

/// The map spans this many of the mesh's radii, for a vertex shader that moves the surface outwards.
const MARGIN: f64 = 1.25;

/// A floor that the shader draws itself receives shadows as far as this many radii behind the mesh.
const FLOOR_REACH: f64 = 8.0;

/// In radians. A light inside the mesh's bounds sees no more than this in a flat map.
const WIDEST: f64 = 2.4;

pub struct LightCamera {
    pub view: DMat4,
    pub projection: DMat4,
    /// Where the shader is told that the light is, and how far from there a cube map reaches.
    pub position: DVec3,
    pub far: f64,
}

/// From the clip space of each face of a cube map, at z = 1, to a direction.
pub fn cube_face(face: u32) -> DMat3 {
    use DVec3 as V;
    let [right, up, ahead] = [
        [V::NEG_Z, V::NEG_Y, V::X],
        [V::Z, V::NEG_Y, V::NEG_X],
        [V::X, V::Z, V::Y],
        [V::X, V::NEG_Z, V::NEG_Y],
        [V::X, V::NEG_Y, V::Z],
        [V::NEG_X, V::NEG_Y, V::NEG_Z],
    ][face as usize];
    DMat3::from_cols(right, up, ahead)
}

impl LightCamera {
    /// A point light sees in perspective, unless the shader would not divide by w.
    pub fn new(scene: &ResolvedView, position: DVec3, may_project: bool) -> Self {
        let ((centre, radius), light) = (scene.object.bounding_sphere(), &scene.lights[0]);
        let (reach, towards) = (MARGIN * radius, light.direction_from(centre).normalize_or(DVec3::Y));
        let behind = if scene.own_floor.is_some() { FLOOR_REACH * radius } else { reach };
        let up = if towards.y.abs() < 0.99 { DVec3::Y } else { DVec3::Z };
        let (eye, projection) = if light.is_point && may_project {
            let distance = light.vector.distance(centre);
            let angle = (2.0 * (reach / distance).min(1.0).asin()).min(WIDEST);
            (light.vector, perspective(angle, 1.0, (distance - reach).max(0.1 * radius), distance + behind))
        } else {
            (centre + towards * reach, orthographic(-reach, reach, -reach, reach, 0.0, reach + behind))
        };
        Self { view: look_to_mat4(eye, -towards, up), projection, position, far: position.distance(centre) + behind }
    }

    /// To its clip space or, if that is biased, to the shadow map's own 0 to 1.
    pub fn world_to_map(&self, is_biased: bool) -> DMat4 {
        let bias = DMat4::from_translation(DVec3::splat(0.5)) * DMat4::from_scale(DVec3::splat(0.5));
        if is_biased { bias * self.projection * self.view } else { self.projection * self.view }
    }

    /// The view and the projection of one face of a cube map about the light.
    pub fn face(&self, face: u32) -> (DMat4, DMat4) {
        let axes = cube_face(face);
        let view = look_to_mat4(self.position, axes.z_axis, axes.y_axis);
        (view, perspective(std::f64::consts::FRAC_PI_2, 1.0, self.far / 500.0, self.far))
    }
}
