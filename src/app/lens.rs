//! From the pixels of a view to its world, and back.

use glam::{DVec2, DVec3};

use crate::prepare::PreparedScene;
use crate::resolve::ResolvedView;
use crate::scene::Camera;
use crate::scene::layout::Tile;

/// A floor is whole up to this many of the mesh's radii.
const FLOOR_RADII: f64 = 3.0;

pub struct Lens<'a> {
    pub tile: Tile,
    pub camera: Camera,
    /// `None` if it shows no mesh.
    view: Option<&'a ResolvedView>,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub point: DVec3,
    /// Of unit length, on the side of the camera.
    pub normal: DVec3,
}

impl<'a> Lens<'a> {
    pub fn new(figure: &'a PreparedScene, tile: Tile) -> Self {
        let slot = &figure.views[tile.view];
        let view = slot.prepared.as_ref().filter(|prepared| !prepared.is_fullscreen).map(|prepared| &*prepared.view);
        Self { tile, camera: slot.view.settings.camera(), view }
    }

    /// The centre and the radius of a sphere that holds the mesh, if there is one.
    pub fn bounds(&self) -> Option<(DVec3, f64)> {
        self.view.map(|view| view.object.bounding_sphere())
    }

    /// The view's height at a depth of 1.
    fn height(&self) -> f64 {
        2.0 * (self.camera.fov / 2.0).tan()
    }

    /// How far a point lies in front of the camera.
    pub fn depth(&self, point: DVec3) -> f64 {
        (self.camera.position - point).dot(self.camera.axes()[2])
    }

    /// From the camera to what a pixel of the picture shows at a depth of 1.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        let ([right, up, back], at) = (self.camera.axes(), self.tile.point_at(pixel) * self.height());
        right * at.x - up * at.y - back
    }

    /// The pixel of the picture. What is behind the camera lies far out on its own side.
    pub fn project(&self, point: DVec3) -> DVec2 {
        let ([right, up, _], offset, frame) = (self.camera.axes(), point - self.camera.position, self.tile.frame);
        let at = DVec2::new(offset.dot(right), -offset.dot(up)) / (self.depth(point).max(1e-3) * self.height());
        frame.min.as_dvec2() + frame.size.as_dvec2() / 2.0 + at * f64::from(frame.size.y)
    }

    /// The mesh or the floor at a pixel. A vertex shader's own moves are not followed.
    pub fn pick(&self, pixel: DVec2) -> Option<Hit> {
        let (view, origin, ray) = (self.view?, self.camera.position, self.ray(pixel));
        let (to_mesh, reach) = (view.object.to_world().inverse(), FLOOR_RADII * view.object.bounding_sphere().1);
        let on_mesh = view.object.mesh.pick(to_mesh.transform_point3(origin), to_mesh.transform_vector3(ray));
        let on_mesh = on_mesh.map(|(depth, normal)| (depth, to_mesh.transpose().transform_vector3(normal)));
        let on_floor = view.floor.or(view.own_floor).and_then(|floor| {
            let depth = (floor.centre.y - origin.y) / ray.y;
            (depth > 0.0 && ray.y < 0.0 && floor.centre.distance(origin + depth * ray) <= reach)
                .then_some((depth, DVec3::Y))
        });
        let (depth, normal) = on_mesh.or(on_floor)?;
        let normal = normal.normalize_or(-ray.normalize());
        Some(Hit { point: origin + depth * ray, normal: if normal.dot(ray) > 0.0 { -normal } else { normal } })
    }
}
