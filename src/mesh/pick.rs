//! Where one ray meets a mesh. For a single ray, testing every triangle is quicker than building a hierarchy.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::geometry::Mesh;

/// In barycentric units, so that a ray through an edge or a corner does not slip between triangles.
const EDGE: f32 = 1e-4;

impl Mesh {
    /// The nearest hit, in lengths of `direction`, and the shading normal there. All are in the space of the positions.
    pub fn pick(&self, origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
        // From a distant camera, single precision would be too coarse. So the ray starts where it passes the centre.
        let skipped = -origin.dot(direction) / direction.length_squared();
        let (origin, direction) = ((origin + skipped * direction).as_vec3(), direction.as_vec3());
        // Möller and Trumbore, 1997.
        let hit = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| self.positions[corner as usize]);
            let (across, from) = (direction.cross(c - a), origin - a);
            let (scale, up) = (across.dot(b - a).recip(), from.cross(b - a));
            let (u, v) = (from.dot(across) * scale, direction.dot(up) * scale);
            let distance = skipped + f64::from(up.dot(c - a) * scale);
            (u >= -EDGE && v >= -EDGE && u + v <= 1.0 + EDGE && distance > 0.0).then_some((distance, *corners, u, v))
        };
        let triangles = self.indices.as_chunks().0.par_iter().with_min_len(1 << 14);
        let (distance, corners, u, v) = triangles.filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let normals = corners.map(|corner| self.normals[corner as usize]);
        let normal: Vec3 = normals.iter().zip([1.0 - u - v, u, v]).map(|(normal, weight)| normal * weight).sum();
        Some((distance, normal.as_dvec3()))
    }
}
