//! The matrices of a view at one size.

use glam::{DMat4, DVec2, DVec3, IVec2};

use super::prepared::PreparedView;
use crate::scene::layout::Rect;
use crate::shader::interface::quantities::Space;

#[derive(Clone)]
pub struct Transforms {
    pub size: DVec2,
    pub model: DMat4,
    pub view: DMat4,
    pub projection: DMat4,
    /// The mesh's bounding sphere, in world space.
    pub centre: DVec3,
    pub radius: f64,
    pub near: f64,
    pub far: f64,
}

impl Transforms {
    pub fn new(prepared: &PreparedView, size: IVec2) -> Self {
        let (camera, object, size) = (prepared.view.camera, &prepared.view.object, size.as_dvec2());
        let (centre, radius) = object.bounding_sphere();

        // There is room to spare, for a vertex shader that moves the surface.
        let distance = camera.position.distance(centre);
        let closest = (0.002 * (distance + radius)).min(0.05 * camera.position.distance(camera.target));
        let (near, far) = ((0.25 * (distance - radius)).max(closest), 8.0 * (distance + radius));
        let [model, view, projection] = match prepared.is_fullscreen {
            true => [DMat4::IDENTITY; 3],
            false => [
                object.transform * prepared.drawable.mesh.placement(object.is_fitted),
                camera.view_matrix(),
                glam::dcamera::rh::proj::opengl::perspective(camera.fov, size.x / size.y, near, far),
            ],
        };
        Self { size, model, view, projection, centre, radius, near, far }
    }

    pub fn world_to_clip(&self) -> DMat4 {
        self.projection * self.view
    }

    /// Among the spaces from the mesh's to the camera's clip space.
    pub fn between(&self, from: Space, to: Space) -> DMat4 {
        let steps = [self.model, self.view, self.projection]
            .into_iter()
            .take(from.max(to) as usize)
            .skip(from.min(to) as usize);
        let forwards = steps.fold(DMat4::IDENTITY, |before, step| step * before);
        if from > to { forwards.inverse() } else { forwards }
    }

    /// Where a point of the world lies in the view, from its top left; `None` behind the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let clip = self.world_to_clip() * point.extend(1.0);
        (clip.w > 0.0).then(|| (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * self.size)
    }

    /// The pixels that the mesh's bounding sphere can touch, unless the camera is level with some of it.
    pub fn bounds(&self) -> Option<Rect> {
        let (centre, radius) = (self.view.transform_point3(self.centre), self.radius);
        let (across, depth) = (DVec2::new(centre.x, -centre.y), -centre.z);
        let clearance = depth * depth - radius * radius;
        let spread = radius * (across * across + clearance).map(f64::sqrt);
        let zoom = DVec2::new(self.projection.x_axis.x, self.projection.y_axis.y);
        let pixel = |edge: DVec2| {
            (((across * depth + edge) / clearance * zoom + 1.0) / 2.0 * self.size)
                .clamp(DVec2::ZERO, self.size)
                .as_ivec2()
        };
        (depth > 1.01 * radius).then(|| Rect { min: pixel(-spread) - 2, size: pixel(spread) - pixel(-spread) + 5 })
    }
}
