//! Triangles with one index for all attributes, as glTF, PLY and STL have them.
//!
//! They are nearly a [`Mesh`] already, so they go through [`Polygons`] only where that is needed for their normals.

use std::path::Path;

use glam::Vec3;

use super::geometry::{Mesh, Part};
use super::material::Catalog;
use super::polygons::{self, ABSENT, Face, Polygons, Smoothing, Tables};
use super::progress::Progress;
use super::request::{Normals, Request};
use super::{assemble, limits, normals};
use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Indexed {
    /// Each is beside the positions, or empty.
    pub tables: Tables,
    /// They lie within the tables.
    pub indices: Vec<u32>,
    /// Together they cover the indices. If there are none, all is in no material.
    pub parts: Vec<Part>,
    /// For the normals that have to be made.
    pub smoothing: Smoothing,
    pub catalog: Catalog,
    pub warnings: Vec<Diagnostic>,
}

impl Indexed {
    pub fn into_mesh(mut self, request: &Request, progress: &Progress) -> Result<Mesh, Diagnostic> {
        if self.parts.is_empty() {
            self.parts.push(Part { indices: 0..self.indices.len() as u32, material: None });
        }
        self.drop_undrawable(&request.source)?;
        self.drop_unused();
        let given = self.tables.normals.iter().filter(|normal| **normal != Vec3::ZERO).count();
        let has_all = given == self.tables.positions.len();
        if request.normals != Normals::File || !(has_all || given == 0 && self.smoothing == Smoothing::Crease) {
            let sizes = std::iter::repeat_n(3, self.indices.len() / 3);
            return assemble::mesh(self.into_polygons(sizes), request, progress);
        }

        progress.reach(Progress::READING)?;
        let Self { mut tables, mut indices, parts, catalog, warnings, .. } = self;
        let (centre, radius) = tables.fit(|_| true);
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|vertex| tables.positions[vertex as usize]);
            0.5 * (b - a).cross(c - a).length()
        };
        let area: f64 = indices.as_chunks().0.iter().map(area).sum();
        limits::check_area(&request.source, area)?;
        if !has_all {
            tables.tangents.clear();
            normals::of_triangles(&mut tables, &mut indices, request.crease);
        }
        progress.reach(1.0)?;
        let Tables { positions, colors, alphas, second_uvs, tangents, uvs, normals } = tables;
        Ok(Mesh {
            positions: positions.iter().map(|position| position.as_vec3()).collect(),
            area: area * radius * radius,
            source: request.source.clone(),
            catalog: catalog.into(),
            centre,
            radius,
            normals,
            uvs,
            second_uvs,
            colors,
            alphas,
            tangents,
            indices,
            parts,
            warnings,
            ..Mesh::default()
        })
    }

    /// `sizes` has the number of corners of each face. A face in no part has no material.
    pub fn into_polygons(self, sizes: impl Iterator<Item = u32>) -> Polygons {
        let Self { tables, indices, parts, smoothing, catalog, warnings } = self;
        let (mut end, mut parts) = (0, parts.iter().peekable());
        let faces = sizes.map(|size| {
            while parts.next_if(|part| part.indices.end <= end).is_some() {}
            end += size;
            Face {
                corners: end - size..end,
                material: parts.peek().and_then(|own| own.material).unwrap_or(ABSENT),
                smoothing,
            }
        });
        let (has_uvs, has_normals) = (!tables.uvs.is_empty(), !tables.normals.is_empty());
        let corner = |&at: &u32| [at, if has_uvs { at } else { ABSENT }, if has_normals { at } else { ABSENT }];
        let corners = indices.iter().map(corner).collect();
        Polygons { tables, corners, faces: faces.collect(), catalog, warnings, ends_mid_line: false }
    }

    fn drop_undrawable(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let positions = &self.tables.positions;
        if positions.iter().all(|&position| polygons::is_drawable(position)) {
            return Ok(());
        }
        let is_drawable = |corners: &&[u32; 3]| corners.iter().all(|&at| polygons::is_drawable(positions[at as usize]));
        let mut kept = Vec::new();
        for Part { indices, .. } in &mut self.parts {
            let (start, own) = (kept.len() as u32, &self.indices[indices.start as usize..indices.end as usize]);
            kept.extend(own.as_chunks().0.iter().filter(is_drawable).flatten());
            *indices = start..kept.len() as u32;
        }
        self.parts.retain(|part| !part.indices.is_empty());
        let all = self.indices.len() / 3;
        self.warnings.extend(limits::undrawable(path, all - kept.len() / 3, all)?);
        self.indices = kept;
        Ok(())
    }

    fn drop_unused(&mut self) {
        let mut is_used = vec![false; self.tables.positions.len()];
        self.indices.iter().for_each(|&vertex| is_used[vertex as usize] = true);
        if is_used.contains(&false) {
            let used: Vec<u32> = (0..is_used.len() as u32).filter(|&vertex| is_used[vertex as usize]).collect();
            let mut numbers = vec![0; is_used.len()];
            used.iter().zip(0..).for_each(|(&vertex, number)| numbers[vertex as usize] = number);
            self.indices.iter_mut().for_each(|vertex| *vertex = numbers[*vertex as usize]);
            self.tables.pick(0, &used);
        }
    }
}
