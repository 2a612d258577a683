//! Tangents around a point where very many triangles meet: a pole, a fan's hub, or a stack of copies.
//!
//! MikkTSpace compares each of them with each other. Its result on a connected surface is a sum weighted by angle,
//! which is worked out here directly.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use glam::Vec3;

use super::geometry::Mesh;

/// The most corners at one position that MikkTSpace is given.
const MOST_CORNERS: u32 = 64;

pub struct Crowds {
    /// The triangles that touch no crowded point.
    pub others: Vec<u32>,
    /// By place in the mesh's indices: each corner that shares its vertex with one of the remaining triangles.
    pub tangents: BTreeMap<usize, [f32; 4]>,
}

impl Crowds {
    pub fn new(mesh: &Mesh, triangles: &[u32]) -> Self {
        let places = |&triangle: &u32| 3 * triangle as usize..3 * triangle as usize + 3;
        // Adding 0 makes -0 and 0 one key.
        let bits = |vector: Vec3| (vector + 0.0).to_array().map(f32::to_bits);
        let position = |place: usize| bits(mesh.positions[mesh.indices[place] as usize]);
        let mut counts = AHashMap::<_, u32>::with_capacity(triangles.len());
        triangles.iter().flat_map(places).for_each(|place| *counts.entry(position(place)).or_default() += 1);
        if counts.values().all(|&count| count <= MOST_CORNERS) {
            return Self { others: triangles.to_vec(), tangents: BTreeMap::new() };
        }
        let (crowded, others): (Vec<u32>, _) = triangles
            .iter()
            .partition(|triangle| places(triangle).any(|place| counts[&position(place)] > MOST_CORNERS));

        let welded = |place: usize| {
            let vertex = mesh.indices[place] as usize;
            [mesh.positions[vertex], mesh.normals[vertex], mesh.uvs[vertex].extend(0.0)].map(bits)
        };
        let touched: AHashSet<_> = crowded.iter().flat_map(places).map(welded).collect();
        let (mut sums, mut corners) = (AHashMap::<_, [Vec3; 2]>::new(), Vec::new());
        for place in triangles.iter().flat_map(places).filter(|&place| touched.contains(&welded(place))) {
            let (share, sum) = (share(mesh, place), sums.entry(welded(place)).or_default());
            share.iter().for_each(|&(tangent, is_mirrored)| sum[usize::from(is_mirrored)] += tangent);
            corners.push((place, share.map(|(_, is_mirrored)| is_mirrored)));
        }
        let tangent = |(place, is_mirrored): (usize, Option<bool>)| {
            let sum = sums[&welded(place)];
            // A triangle whose UVs have no area takes its neighbours' frame.
            let is_mirrored = is_mirrored.unwrap_or(sum[0] == Vec3::ZERO);
            let direction = sum[usize::from(is_mirrored)].normalize_or_zero();
            (place, direction.extend(if is_mirrored { -1.0 } else { 1.0 }).to_array())
        };
        Self { others, tangents: corners.into_iter().map(tangent).collect() }
    }
}

/// The direction of rising u at a corner, as long as the corner's angle, and whether the UVs are mirrored there.
fn share(mesh: &Mesh, place: usize) -> Option<(Vec3, bool)> {
    let [at, next, last] = [0, 1, 2].map(|step| mesh.indices[place / 3 * 3 + (place + step) % 3] as usize);
    let [edge, other_edge] = [next, last].map(|vertex| mesh.positions[vertex] - mesh.positions[at]);
    let [uv, other_uv] = [next, last].map(|vertex| mesh.uvs[vertex] - mesh.uvs[at]);
    let area = Some(uv.perp_dot(other_uv)).filter(|area| area.is_normal())?;
    let flat = |vector: Vec3| vector.reject_from_normalized(mesh.normals[at]).normalize_or_zero();
    let angle = flat(edge).cross(flat(other_edge)).length().atan2(flat(edge).dot(flat(other_edge)));
    Some((angle * area.signum() * flat(other_uv.y * edge - uv.y * other_edge), area < 0.0))
}
