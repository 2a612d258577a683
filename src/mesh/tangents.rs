//! Tangent frames in MikkTSpace, which is what normal maps are baked for.
//!
//! A corner's frame depends only on the triangles that meet there. So a large mesh is cut into cells of space, which
//! fit in the cache and are worked on side by side.

use std::collections::BTreeMap;

use ahash::AHashMap;
use bevy_mikktspace::{Geometry, TangentSpace};
use glam::Vec3;
use rayon::prelude::*;

use super::crowds::Crowds;
use super::geometry::{Mesh, Part};
use super::material::{Catalog, Channel};

/// On a smooth surface, a cell has a few times fewer than this.
const TRIANGLES_A_CELL: usize = 8192;

impl Mesh {
    /// Whether the file has given every vertex a tangent.
    pub fn has_all_tangents(&self) -> bool {
        !self.tangents.is_empty() && self.tangents.iter().all(|tangent| tangent[3] != 0.0)
    }

    /// A copy with the tangents that it lacks. Vertices are split where their tangent frames differ.
    pub fn with_tangents(&self) -> Self {
        if !self.parts.iter().any(|part| self.bends_on_second_uvs(part)) {
            return self.with_tangents_of_first_uvs();
        }
        self.clone().with_normal_map_uvs_swapped().with_tangents_of_first_uvs().with_normal_map_uvs_swapped()
    }

    fn bends_on_second_uvs(&self, part: &Part) -> bool {
        let (Catalog::Defined(all), Some(index)) = (&*self.catalog, part.material) else { return false };
        let map = all[index as usize].material.map(Channel::Normal);
        !self.second_uvs.is_empty() && !self.uvs.is_empty() && map.is_some_and(|map| map.placement.uses_second_uvs)
    }

    /// Swaps the two sets of UVs wherever the normal map lies on the second.
    fn with_normal_map_uvs_swapped(mut self) -> Self {
        let mut is_swapped = vec![false; self.positions.len()];
        for part in self.parts.iter().filter(|part| self.bends_on_second_uvs(part)) {
            part.indices.clone().for_each(|place| is_swapped[self.indices[place as usize] as usize] = true);
        }
        let pairs = self.uvs.iter_mut().zip(&mut self.second_uvs).zip(is_swapped);
        pairs.filter(|(_, is_swapped)| *is_swapped).for_each(|((first, second), _)| std::mem::swap(first, second));
        self
    }

    fn with_tangents_of_first_uvs(&self) -> Self {
        let mut mesh = self.clone();
        let given = |vertex: usize| self.tangents.get(vertex).copied().filter(|tangent| tangent[3] != 0.0);
        let start = |(vertex, &normal)| given(vertex).unwrap_or_else(|| around_the_y_axis(normal));
        mesh.tangents = self.normals.iter().enumerate().map(start).collect();
        if self.uvs.is_empty() {
            return mesh;
        }
        // The positions lie within the unit sphere.
        let side = (self.triangles() / TRIANGLES_A_CELL).isqrt() as f32 / 2.0;
        let cell_of: Vec<[u8; 3]> =
            self.positions.iter().map(|at| ((at + 1.0) * side).to_array().map(|x| x as u8)).collect();
        let mut cells = BTreeMap::<_, Vec<u32>>::new();
        for (corners, triangle) in self.indices.as_chunks::<3>().0.iter().zip(0..) {
            // A triangle with two corners in one place is never seen, and MikkTSpace searches all others for each.
            let [a, b, c] = corners.map(|vertex| self.positions[vertex as usize]);
            if a == b || b == c || c == a || corners.iter().all(|&vertex| given(vertex as usize).is_some()) {
                continue;
            }
            let own = corners.map(|vertex| cell_of[vertex as usize]);
            for corner in (0..3).filter(|&corner| !own[..corner].contains(&own[corner])) {
                cells.entry(own[corner]).or_default().push(triangle);
            }
        }
        let solve = |(name, triangles): &([u8; 3], Vec<u32>)| {
            let Crowds { others, tangents: crowded } = Crowds::new(self, triangles);
            let mut cell =
                Cell { mesh: self, cell_of: &cell_of, name: *name, triangles: &others, tangents: Vec::new() };
            // The error type has no values, and a corner that was passed over would keep the frame from above.
            let _ = bevy_mikktspace::generate_tangents(&mut cell);
            let mut tangents = cell.tangents;
            tangents.retain(|(place, _)| !crowded.contains_key(place));
            let crowded = crowded.into_iter().map(|(place, tangent)| (place, self.indices[place] as usize, tangent));
            let own = crowded.filter(|&(_, vertex, _)| cell_of[vertex] == *name);
            tangents.extend(own.map(|(place, vertex, tangent)| (place, usable(tangent, self.normals[vertex]))));
            tangents
        };

        let (mut is_set, mut copies) = (vec![false; self.positions.len()], AHashMap::new());
        for batch in cells.into_iter().collect::<Vec<_>>().chunks(64) {
            for (corner, tangent) in batch.par_iter().map(solve).collect::<Vec<_>>().into_iter().flatten() {
                let vertex = self.indices[corner] as usize;
                if !std::mem::replace(&mut is_set[vertex], true) {
                    mesh.tangents[vertex] = tangent;
                } else if mesh.tangents[vertex] != tangent {
                    let copy = copies.entry((vertex, tangent.map(f32::to_bits)));
                    mesh.indices[corner] = *copy.or_insert_with(|| mesh.copy_vertex(vertex, tangent));
                }
            }
        }
        mesh
    }

    fn copy_vertex(&mut self, vertex: usize, tangent: [f32; 4]) -> u32 {
        self.positions.push(self.positions[vertex]);
        self.normals.push(self.normals[vertex]);
        self.uvs.push(self.uvs[vertex]);
        self.second_uvs.extend(self.second_uvs.get(vertex).copied());
        self.colors.extend(self.colors.get(vertex).copied());
        self.alphas.extend(self.alphas.get(vertex).copied());
        self.tangents.push(tangent);
        self.tangents.len() as u32 - 1
    }
}

/// The frame where UVs give none: east and north, as on a globe.
fn around_the_y_axis(normal: Vec3) -> [f32; 4] {
    let east = Vec3::Y.cross(normal);
    let is_pole = east.length() < 1e-6;
    if is_pole { Vec3::X } else { east.normalize() }.extend(1.0).to_array()
}

/// Where UVs have no area, the tangent may be zero or along the normal.
fn usable(tangent: [f32; 4], normal: Vec3) -> [f32; 4] {
    let direction = Vec3::from_slice(&tangent);
    if direction.is_normalized() && direction.dot(normal).abs() < 1e-2 { tangent } else { around_the_y_axis(normal) }
}

/// The triangles that have a corner in one cell.
struct Cell<'a> {
    mesh: &'a Mesh,
    /// For each vertex.
    cell_of: &'a [[u8; 3]],
    name: [u8; 3],
    triangles: &'a [u32],
    /// For each corner in the cell: its place in the mesh's indices, and its tangent.
    tangents: Vec<(usize, [f32; 4])>,
}

impl Cell<'_> {
    fn place(&self, triangle: usize, corner: usize) -> usize {
        3 * self.triangles[triangle] as usize + corner
    }

    fn vertex(&self, triangle: usize, corner: usize) -> usize {
        self.mesh.indices[self.place(triangle, corner)] as usize
    }
}

impl Geometry for Cell<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(triangle, corner)].to_array()
    }

    fn normal(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.vertex(triangle, corner)].to_array()
    }

    fn tex_coord(&self, triangle: usize, corner: usize) -> [f32; 2] {
        self.mesh.uvs[self.vertex(triangle, corner)].to_array()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, triangle: usize, corner: usize) {
        let vertex = self.vertex(triangle, corner);
        if self.cell_of[vertex] != self.name {
            return;
        }
        let tangent = space.map(|space| space.tangent_encoded()).unwrap_or_default();
        self.tangents.push((self.place(triangle, corner), usable(tangent, self.mesh.normals[vertex])));
    }
}
