//! The values that the host feeds to uniforms, worked out from a view's keys.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4};

use super::subject::Subject;
use crate::scene::layout::Rect;
use crate::scene::{Light, Settings, keys};
use crate::shader::interface::builtin::BuiltinUniform;

/// The frame rate that `u_frame` and `u_delta` assume, so that a time always gives one picture.
const FRAME_RATE: f64 = 60.0;

/// A directional light's position is this many of the mesh's radii away.
const FAR_LIGHT: f64 = 1e4;

/// Or this many, where a shader would get no light from that far.
const NEAR_LIGHT: f64 = 2.5;

pub struct Stage<'a> {
    settings: &'a Settings,
    size: DVec2,
    lights: Vec<Light>,
    model: DMat4,
    view: DMat4,
    projection: DMat4,
    /// The mesh's bounding sphere, in world space.
    centre: DVec3,
    radius: f64,
    depths: [f64; 2],
    dims_with_distance: bool,
}

impl<'a> Stage<'a> {
    pub fn new(subject: &'a Subject, size: DVec2) -> Self {
        let (settings, mesh) = (&subject.settings, &subject.geometry.mesh);
        let (camera, fit, transform) = (settings.camera(), settings.flag(keys::MESH_FIT), settings.mesh_transform());
        let (centre, radius) = if fit { (DVec3::ZERO, 1.0) } else { (mesh.centre, mesh.radius) };
        let centre = transform.transform_point3(centre);
        let radius = radius * settings.vector(keys::MESH_SCALE).unwrap_or(DVec3::ONE).abs().max_element();

        // There is room to spare, for a vertex shader that moves the surface.
        let distance = camera.position.distance(centre);
        let closest = (0.002 * (distance + radius)).min(0.05 * camera.position.distance(camera.target));
        let depths = [(0.25 * (distance - radius)).max(closest), 8.0 * (distance + radius)];
        let [model, view, projection] = match subject.covers {
            true => [DMat4::IDENTITY; 3],
            false => [
                transform * subject.geometry.placement(fit),
                camera.view_matrix(),
                glam::dcamera::rh::proj::opengl::perspective(camera.fov, size.x / size.y, depths[0], depths[1]),
            ],
        };
        let dims_with_distance = subject.linked.shader.dims_with_distance;
        Self {
            settings,
            size,
            dims_with_distance,
            lights: settings.lights(),
            model,
            view,
            projection,
            centre,
            radius,
            depths,
        }
    }

    pub fn world_to_clip(&self) -> DMat4 {
        self.projection * self.view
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

    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// `None` for what changes within a view, such as a material. `index` picks a light.
    pub fn value(&self, feed: BuiltinUniform, index: usize) -> Option<Vec<f64>> {
        let settings = self.settings;
        let (time, camera) = (settings.number(keys::TIME), settings.camera());
        let light = self.lights[index.min(self.lights.len() - 1)];
        let three = |vector: DVec3| vector.to_array().into();
        let four = |vector: DVec4| vector.to_array().into();
        let matrix = |matrix: DMat4| matrix.to_cols_array().into();
        let normals = |matrix: DMat4| DMat3::from_mat4(matrix).inverse().transpose();
        let in_pixels = |key| {
            settings
                .numbers(key)
                .iter()
                .zip([self.size.x, self.size.y].iter().cycle())
                .map(|(x, side)| x * side)
                .collect()
        };
        Some(match feed {
            BuiltinUniform::Time => vec![time],
            BuiltinUniform::TimeStep => vec![1.0 / FRAME_RATE],
            BuiltinUniform::FrameRate => vec![FRAME_RATE],
            BuiltinUniform::Frame => vec![(time * FRAME_RATE).round()],
            BuiltinUniform::Date => vec![2000.0, 0.0, 1.0, time],
            BuiltinUniform::One => vec![1.0],
            BuiltinUniform::Resolution => three(self.size.extend(1.0)),
            BuiltinUniform::Mouse => in_pixels(keys::MOUSE),
            BuiltinUniform::Drag => in_pixels(keys::DRAG),
            BuiltinUniform::Camera => three(camera.position),
            BuiltinUniform::CameraDistance => vec![camera.position.distance(camera.target)],
            BuiltinUniform::Near => vec![self.depths[0]],
            BuiltinUniform::Far => vec![self.depths[1]],
            BuiltinUniform::LightPosition | BuiltinUniform::LampPosition if light.is_point => three(light.vector),
            BuiltinUniform::LampPosition if self.dims_with_distance => {
                three(self.centre + light.vector * NEAR_LIGHT * self.radius)
            }
            BuiltinUniform::LightTravel => three(-light.direction_from(self.centre)),
            BuiltinUniform::LightPosition | BuiltinUniform::LampPosition => {
                three(light.vector * FAR_LIGHT * (self.radius + self.centre.length()))
            }
            BuiltinUniform::LightColor => three(light.color),
            BuiltinUniform::LightIntensity => vec![light.intensity],
            BuiltinUniform::LightFalloff => vec![light.falloff],
            BuiltinUniform::LightPower => three(light.color * light.intensity),
            BuiltinUniform::LightVectors => four(light.vector.extend(light.is_point.into())),
            BuiltinUniform::LightColors => four((light.color * light.intensity).extend(light.falloff)),
            BuiltinUniform::Ambient => three(settings.ambient()),
            BuiltinUniform::Model => matrix(self.model),
            BuiltinUniform::View => matrix(self.view),
            BuiltinUniform::Projection => matrix(self.projection),
            BuiltinUniform::ModelView => matrix(self.view * self.model),
            BuiltinUniform::ViewProjection => matrix(self.world_to_clip()),
            BuiltinUniform::ModelViewProjection => matrix(self.world_to_clip() * self.model),
            BuiltinUniform::InverseView => matrix(self.view.inverse()),
            BuiltinUniform::InverseProjection => matrix(self.projection.inverse()),
            BuiltinUniform::WorldNormalMatrix => normals(self.model).to_cols_array().into(),
            BuiltinUniform::ViewNormalMatrix => normals(self.view * self.model).to_cols_array().into(),
            BuiltinUniform::Handedness => vec![self.model.determinant().signum()],
            BuiltinUniform::Radius => vec![self.radius],
            BuiltinUniform::Exposure => vec![settings.number(keys::EXPOSURE).exp2()],
            BuiltinUniform::Paint => {
                [keys::PAINT_NAN, keys::PAINT_CLIPPED, keys::PAINT_NEGATIVE].map(|key| settings.number(key)).into()
            }
            _ => return None,
        })
    }
}
