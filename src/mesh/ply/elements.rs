//! What a PLY file's vertices and faces mean.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use glam::{DVec2, Vec2, Vec3};
use ply_rs_bw::ply::Header;

use super::records::{COLOR_SLOT, Layout, NORMAL_SLOT, Record, TEXTURE_SLOT, UV_SLOT};
use super::values::Values;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::geometry::{Mesh, Part};
use crate::mesh::image::Reading;
use crate::mesh::indexed::Indexed;
use crate::mesh::material::{Catalog, Channel, Content, Definition, ImageSource, Map, Placement};
use crate::mesh::polygons::{self, POSITION, UV};
use crate::mesh::progress::Progress;
use crate::mesh::request::Request;
use crate::mesh::{assemble, limits, text};

const MOST_CORNERS: usize = 250_000;

fn finite(uv: &[f64]) -> Vec2 {
    Some(DVec2::from_slice(uv).as_vec2()).filter(|uv| uv.is_finite()).unwrap_or_default()
}

#[derive(Default)]
pub struct Elements {
    mesh: Indexed,
    /// The corners of each face. It stays empty while all are triangles.
    sizes: Vec<u32>,
    faces: usize,
    /// These two are beside the indices, where the faces have them.
    corner_uvs: Vec<Vec2>,
    corner_colors: Vec<Vec3>,
    /// MeshLab names them in comments.
    textures: Vec<String>,
}

impl Elements {
    pub(super) fn read(header: &Header, mut values: impl Values, progress: &Progress) -> Result<Self> {
        let textures = header.comments.iter().filter_map(|own| own.split_once(char::is_whitespace));
        let textures = textures.filter(|(word, _)| word.eq_ignore_ascii_case("TextureFile"));
        let mut all = Self { textures: textures.map(|(_, name)| name.trim().to_owned()).collect(), ..Self::default() };
        let vertices = header.elements.get("vertex").map_or(0, |own| own.count);
        let is_read = |name: &str| ["vertex", "face", "tristrips"].contains(&name);
        let wanted = header.elements.keys().rposition(|name| is_read(name)).map_or(0, |last| last + 1);
        let elements = || header.elements.iter().take(wanted).filter(|(_, own)| !own.properties.is_empty());
        let (total, mut done) = (elements().map(|(_, own)| own.count).sum::<usize>(), 0);
        for (name, element) in elements() {
            let (layout, mut record) = (Layout::new(element), Record::default());
            let (is_vertex, is_face, is_strip) = (name == "vertex", name == "face", name == "tristrips");
            let [has_normals, has_uvs] = [NORMAL_SLOT, UV_SLOT].map(|slot| layout.kind(slot).is_some());
            let white = layout.white();
            if is_vertex {
                ensure!((0..2).all(|slot| layout.kind(slot).is_some()), "its vertices have no `x` and `y`");
                limits::reserve(&mut all.mesh.tables.positions, element.count)?;
            } else if is_face {
                limits::reserve(&mut all.mesh.indices, 3 * element.count)?;
            }
            for _ in 0..element.count {
                if done % 16_384 == 0 {
                    progress.reach(Progress::READING * done as f32 / total as f32)?;
                }
                done += 1;
                layout.read(&mut values, &mut record)?;
                let color = white.map(|white| record.vector(COLOR_SLOT).as_vec3() / white);
                if is_vertex {
                    let tables = &mut all.mesh.tables;
                    tables.positions.push(record.vector(0));
                    tables
                        .normals
                        .extend(has_normals.then(|| record.vector(NORMAL_SLOT).normalize_or_zero().as_vec3()));
                    tables.uvs.extend(has_uvs.then(|| finite(&record.slots[UV_SLOT..])));
                    tables.colors.extend(color);
                } else if is_face {
                    all.add_face(&record.lists[0], &record.lists[1], color, record.slots[TEXTURE_SLOT], vertices)?;
                } else if is_strip {
                    all.add_strips(&record.lists[0], vertices)?;
                }
            }
        }
        ensure!(all.mesh.tables.positions.len() == vertices, "its vertices have no properties");
        Ok(all)
    }

    #[inline]
    fn add_face(
        &mut self,
        corners: &[f64],
        uvs: &[f64],
        color: Option<Vec3>,
        texture: f64,
        vertices: usize,
    ) -> Result<()> {
        let (start, indices) = (self.mesh.indices.len(), &mut self.mesh.indices);
        if corners.len() < 3 {
            return Ok(());
        }
        for &corner in corners {
            if !(0.0..vertices as f64).contains(&corner) {
                bail!("face {} uses vertex {corner}, but the file has only {vertices}", self.faces);
            }
            indices.push(corner as u32);
        }
        if corners.len() > 3 || !self.sizes.is_empty() {
            ensure!(corners.len() <= MOST_CORNERS, "a face has more than the limit of {MOST_CORNERS} corners");
            self.sizes.resize(self.faces, 3);
            self.sizes.push(corners.len() as u32);
        }
        self.faces += 1;
        limits::check_triangles((indices.len() - 2 * self.faces) as u64)?;
        if uvs.len() == 2 * corners.len() {
            self.corner_uvs.resize(start, Vec2::ZERO);
            self.corner_uvs.extend(uvs.chunks(2).map(finite));
        }
        if let Some(color) = color {
            self.corner_colors.resize(indices.len(), color);
        }
        if !self.textures.is_empty() {
            let (material, end) =
                ((0.0..self.textures.len() as f64).contains(&texture).then_some(texture as u32), indices.len() as u32);
            match self.mesh.parts.last_mut() {
                Some(last) if last.material == material => last.indices.end = end,
                _ => self.mesh.parts.push(Part { indices: start as u32..end, material }),
            }
        }
        Ok(())
    }

    /// A negative index ends a strip.
    fn add_strips(&mut self, strips: &[f64], vertices: usize) -> Result<()> {
        for (count, own) in strips.split(|&index| index < 0.0).flat_map(|strip| strip.windows(3).enumerate()) {
            self.add_face(&[own[count % 2], own[1 - count % 2], own[2]], &[], None, 0.0, vertices)?;
        }
        Ok(())
    }

    pub fn has_faces(&self) -> bool {
        self.faces > 0
    }

    pub fn into_mesh(self, request: &Request, progress: &Progress) -> Result<Mesh, Diagnostic> {
        let Self { mut mesh, mut sizes, faces, mut corner_uvs, mut corner_colors, textures } = self;
        mesh.catalog = Catalog::Defined(textures.iter().map(|name| textured(name, &request.source)).collect());
        if !corner_colors.is_empty() && mesh.tables.colors.is_empty() {
            // A vertex has one colour, so each face gets vertices of its own.
            corner_colors.resize(mesh.indices.len(), Vec3::ONE);
            mesh.tables.pick(0, &mesh.indices);
            (mesh.tables.colors, mesh.indices) = (corner_colors, (0..mesh.indices.len() as u32).collect());
        }
        mesh.tables.scale_colors();
        if sizes.is_empty() && corner_uvs.is_empty() && mesh.parts.len() <= 1 {
            return mesh.into_mesh(request, progress);
        }
        sizes.resize(faces, 3);
        let mut polygons = mesh.into_polygons(sizes.into_iter());
        if !corner_uvs.is_empty() {
            corner_uvs.resize(polygons.corners.len(), Vec2::ZERO);
            polygons.corners.iter_mut().zip(0..).for_each(|(corner, place)| corner[UV] = place);
            polygons.tables.uvs = corner_uvs;
        }
        let is_drawable =
            |corner: &[u32; 3]| polygons::is_drawable(polygons.tables.positions[corner[POSITION] as usize]);
        polygons.faces.retain(|face| polygons.corners[face.range()].iter().all(is_drawable));
        polygons.warnings.extend(limits::undrawable(&request.source, faces - polygons.faces.len(), faces)?);
        assemble::mesh(polygons, request, progress)
    }
}

/// A material that is only the image of this name.
fn textured(name: &str, model: &Path) -> Definition {
    let content = Content::File(files::folder(model).to_owned());
    let image = Arc::new(ImageSource { name: name.into(), place: None, content });
    let mut definition = Definition::default();
    definition.material.name = text::shown(name.as_bytes());
    let map = Map { image, reading: Reading::Whole, placement: Placement::PLAIN };
    definition.material.set(Channel::Albedo, Vec3::ONE, Some(map));
    definition
}
