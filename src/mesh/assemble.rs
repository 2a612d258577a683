//! Turns polygons into a mesh for GL: fitted, with normals, in triangles, and with one index for all attributes.

use std::mem;

use glam::DVec3;

use super::geometry::{Mesh, Part};
use super::polygons::{ABSENT, Corner, NORMAL, POSITION, Polygons, Tables, UV};
use super::progress::Progress;
use super::request::Request;
use super::triangulate::Triangulator;
use super::{limits, normals};
use crate::diagnostic::Diagnostic;

pub fn mesh(mut polygons: Polygons, request: &Request, progress: &Progress) -> Result<Mesh, Diagnostic> {
    let (centre, radius) = fit(&mut polygons);
    progress.reach(Progress::READING)?;
    normals::complete(&mut polygons, request, progress)?;

    let mut vertices = Vertices::new(&polygons);
    let mut triangulator = Triangulator::default();
    // The last is for faces with no material.
    let mut by_material = vec![Vec::new(); polygons.catalog.count() + 1];
    let (mut outline, mut numbers, mut area) = (Vec::new(), Vec::new(), 0.0);
    for (count, face) in polygons.faces.iter().enumerate() {
        if count % 4096 == 0 {
            progress.reach(0.85 + 0.15 * count as f32 / polygons.faces.len() as f32)?;
        }
        outline.clear();
        outline.extend(polygons.outline(face));
        numbers.clear();
        numbers.extend(polygons.corners[face.range()].iter().map(|&corner| vertices.number(corner)));
        let indices = &mut by_material[(face.material as usize).min(polygons.catalog.count())];
        for triangle in triangulator.split(&outline) {
            let [a, b, c] = triangle.map(|corner| outline[corner as usize]);
            area += 0.5 * (b - a).cross(c - a).length();
            indices.extend(triangle.map(|corner| numbers[corner as usize]));
        }
    }
    limits::check_area(&request.source, area)?;

    let mut mesh =
        Mesh { centre, radius, area: area * radius * radius, source: request.source.clone(), ..vertices.mesh };
    let materials = (0..polygons.catalog.count() as u32).map(Some).chain([None]);
    for (indices, material) in by_material.into_iter().zip(materials).filter(|(indices, _)| !indices.is_empty()) {
        let start = mesh.indices.len() as u32;
        if start == 0 {
            mesh.indices = indices;
        } else {
            mesh.indices.extend(indices);
        }
        mesh.parts.push(Part { indices: start..mesh.indices.len() as u32, material });
    }
    progress.reach(1.0)?;
    Ok(Mesh {
        catalog: polygons.catalog.into(),
        ends_mid_line: polygons.ends_mid_line,
        warnings: polygons.warnings,
        ..mesh
    })
}

fn fit(polygons: &mut Polygons) -> (DVec3, f64) {
    let mut is_drawn = vec![false; polygons.tables.positions.len()];
    for face in &polygons.faces {
        polygons.corners[face.range()].iter().for_each(|corner| is_drawn[corner[POSITION] as usize] = true);
    }
    polygons.tables.fit(|position| is_drawn[position])
}

/// Gives corners that agree in position, UV and normal one vertex.
struct Vertices<'a> {
    tables: &'a Tables,
    has_uvs: bool,
    mesh: Mesh,
    /// For each position, its newest vertex.
    newest: Vec<u32>,
    /// For each vertex, the one before it at the same position.
    older: Vec<u32>,
}

impl<'a> Vertices<'a> {
    /// The search ends here, which keeps the hub of a huge fan linear. A vertex too many draws the same.
    const MOST_TRIES: usize = 16;

    fn new(polygons: &'a Polygons) -> Self {
        let tables = &polygons.tables;
        let has_uvs = !tables.uvs.is_empty() && polygons.corners.iter().any(|corner| corner[UV] != ABSENT);
        Self { tables, has_uvs, mesh: Mesh::default(), newest: vec![ABSENT; tables.positions.len()], older: Vec::new() }
    }

    #[inline]
    fn number(&mut self, corner: Corner) -> u32 {
        let position = corner[POSITION] as usize;
        let normal = self.tables.normals[corner[NORMAL] as usize];
        let uv = self.tables.uvs.get(corner[UV] as usize).copied().unwrap_or_default();
        let mesh = &mut self.mesh;
        let mut vertex = self.newest[position];
        for _ in 0..Self::MOST_TRIES {
            let at = vertex as usize;
            match mesh.normals.get(at) {
                None => break,
                Some(other) if *other == normal && (!self.has_uvs || mesh.uvs[at] == uv) => return vertex,
                Some(_) => vertex = self.older[at],
            }
        }
        let vertex = mesh.positions.len() as u32;
        self.older.push(mem::replace(&mut self.newest[position], vertex));
        mesh.positions.push(self.tables.positions[position].as_vec3());
        mesh.normals.push(normal);
        mesh.uvs.extend(self.has_uvs.then_some(uv));
        mesh.second_uvs.extend(self.tables.second_uvs.get(position));
        mesh.colors.extend(self.tables.colors.get(position));
        mesh.alphas.extend(self.tables.alphas.get(position));
        vertex
    }
}
