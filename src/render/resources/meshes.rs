//! Meshes on the GPU. Each is sent once, and an attribute only when a program reads it.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glam::{DMat4, DVec3, Vec2, Vec3};

use super::cache::{Cache, Shared};
use crate::gl::{Buffer, Gl, VertexInput};
use crate::mesh::Mesh;
use crate::scene::{decode_srgb, encode_srgb};
use crate::shader::interface::attributes::Attribute;

/// Farther from the origin than this many radii, file coordinates would lose detail in single precision.
const FAR_AWAY: f64 = 100.0;

pub struct GpuMesh {
    gl: Gl,
    pub mesh: Arc<Mesh>,
    /// Whether the positions are the file's own, not the fitted ones.
    is_unfitted: bool,
    recodes_colors: bool,
    pub indices: Buffer,
    attributes: [OnceCell<Buffer>; 8],
}

/// A mesh, whether its positions are unfitted, and whether its colours are brought into the other colour space.
type Key = (Shared<Arc<Mesh>>, bool, bool);

/// A mesh, which of its parts blend, and the bits of the place from which it is seen.
type OrderKey = (Shared<Arc<Mesh>>, Vec<bool>, [u32; 3]);

/// A mesh's indices in another order, with the part that each range of them belongs to.
pub type DrawOrder = (Shared<Rc<Buffer>>, Rc<[(usize, Range<u32>)]>);

pub struct Meshes {
    gl: Gl,
    uploaded: Cache<Key, Rc<GpuMesh>>,
    orders: Cache<OrderKey, DrawOrder>,
    /// A square that covers clip space.
    pub fullscreen: Rc<GpuMesh>,
    /// A level square from −1 to 1, once a shader has drawn a floor.
    floor: Option<Rc<GpuMesh>>,
    /// How many have been uploaded so far.
    pub count: usize,
}

fn upload(gl: &Gl, mesh: &Arc<Mesh>, is_unfitted: bool, recodes_colors: bool) -> Result<Rc<GpuMesh>> {
    let (gl, mesh, indices) = (gl.clone(), mesh.clone(), Buffer::new(gl, &mesh.indices)?);
    Ok(Rc::new(GpuMesh { gl, mesh, is_unfitted, recodes_colors, indices, attributes: Default::default() }))
}

impl Meshes {
    pub fn new(gl: &Gl) -> Result<Self> {
        let mut square = Mesh::default();
        square.uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        square.positions = square.uvs.iter().map(|uv| (uv * 2.0 - 1.0).extend(0.0)).collect();
        (square.normals, square.indices, square.radius) = (vec![Vec3::Z; 4], vec![0, 1, 2, 0, 2, 3], 1.0);
        let fullscreen = upload(gl, &Arc::new(square), false, false)?;
        Ok(Self {
            gl: gl.clone(),
            uploaded: Cache::default(),
            orders: Cache::default(),
            fullscreen,
            floor: None,
            count: 0,
        })
    }

    /// It has many corners, for a shader that lights or moves them.
    pub fn floor(&mut self) -> Result<Rc<GpuMesh>> {
        const CELLS: u32 = 32;
        if self.floor.is_none() {
            let mut grid = Mesh::default();
            let corners =
                (0..=CELLS).flat_map(|z| (0..=CELLS).map(move |x| Vec2::new(x as f32, z as f32) / CELLS as f32));
            grid.uvs = corners.collect();
            grid.positions = grid.uvs.iter().map(|uv| Vec3::new(2.0 * uv.x - 1.0, 0.0, 2.0 * uv.y - 1.0)).collect();
            let cells = (0..CELLS).flat_map(|z| (0..CELLS).map(move |x| z * (CELLS + 1) + x));
            grid.indices =
                cells.flat_map(|at| [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map(|step| at + step)).collect();
            (grid.normals, grid.radius) = (vec![Vec3::Y; grid.uvs.len()], 1.0);
            self.floor = Some(upload(&self.gl, &Arc::new(grid), false, false)?);
        }
        Ok(self.floor.clone().expect("it has just been made"))
    }

    pub fn get(&mut self, mesh: &Arc<Mesh>, is_fitted: bool, is_linear: bool) -> Result<Rc<GpuMesh>> {
        let is_unfitted = !is_fitted && mesh.centre.length() < FAR_AWAY * mesh.radius;
        let recodes_colors = is_linear != mesh.has_linear_colors && !mesh.colors.is_empty();
        let make = || {
            self.count += 1;
            upload(&self.gl, mesh, is_unfitted, recodes_colors)
        };
        self.uploaded.get_or_make((Shared(mesh.clone()), is_unfitted, recodes_colors), make).cloned()
    }

    /// With the parts that blend last, from back to front.
    pub fn sorted(&mut self, mesh: &Arc<Mesh>, blends: Vec<bool>, eye: Vec3) -> Result<DrawOrder> {
        let make = || {
            let (indices, runs) = mesh.back_to_front(&blends, eye);
            anyhow::Ok((Shared(Rc::new(Buffer::new(&self.gl, &indices)?)), runs.into()))
        };
        self.orders.get_or_make((Shared(mesh.clone()), blends.clone(), eye.to_array().map(f32::to_bits)), make).cloned()
    }

    pub fn trim(&mut self) {
        self.orders.trim();
        self.uploaded.trim();
    }
}

impl GpuMesh {
    /// From the positions in the buffer to the mesh as the scene wants it, before scale and rotation.
    pub fn placement(&self, fit: bool) -> DMat4 {
        match fit || self.is_unfitted {
            true => DMat4::IDENTITY,
            false => DMat4::from_translation(self.mesh.centre) * DMat4::from_scale(DVec3::splat(self.mesh.radius)),
        }
    }

    fn recoded(&self, color: DVec3) -> DVec3 {
        match (self.recodes_colors, self.mesh.has_linear_colors) {
            (false, _) => color,
            (true, false) => color.map(decode_srgb),
            (true, true) => color.map(encode_srgb),
        }
    }

    /// What a program reads for this attribute. One that the mesh lacks is a constant.
    pub fn input(&self, attribute: Option<Attribute>) -> Result<VertexInput<'_>> {
        let (gl, mesh) = (&self.gl, &self.mesh);
        let Some(attribute) = attribute else { return Ok(VertexInput::Constant([0.0, 0.0, 0.0, 1.0])) };
        let cell = &self.attributes[attribute as usize];
        if let Some(buffer) = cell.get() {
            return Ok(VertexInput::Buffer(buffer));
        }
        let mapped = |items: &[Vec3], map: &dyn Fn(DVec3) -> DVec3| {
            Buffer::new(gl, &items.iter().map(|item| map(item.as_dvec3()).as_vec3()).collect::<Vec<_>>())
        };
        let buffer = match attribute {
            Attribute::Uv if mesh.uvs.is_empty() => return self.input(None),
            Attribute::SecondUv if mesh.second_uvs.is_empty() => return self.input(Some(Attribute::Uv)),
            Attribute::Color if mesh.colors.is_empty() => return Ok(VertexInput::Constant([1.0; 4])),
            Attribute::Tangent if mesh.tangents.is_empty() => return Ok(VertexInput::Constant([1.0, 0.0, 0.0, 1.0])),
            Attribute::Bitangent if mesh.tangents.is_empty() => return Ok(VertexInput::Constant([0.0, 1.0, 0.0, 1.0])),
            Attribute::Position if self.is_unfitted => {
                mapped(&mesh.positions, &|position| mesh.centre + mesh.radius * position)
            }
            Attribute::Position => Buffer::new(gl, &mesh.positions),
            Attribute::Normal => Buffer::new(gl, &mesh.normals),
            Attribute::PaddedNormal => {
                Buffer::new(gl, &Vec::from_iter(mesh.normals.iter().map(|own| own.extend(0.0).to_array())))
            }
            Attribute::Uv => Buffer::new(gl, &mesh.uvs),
            Attribute::SecondUv => Buffer::new(gl, &mesh.second_uvs),
            Attribute::Color if !mesh.alphas.is_empty() => {
                let colors = mesh.colors.iter().map(|color| self.recoded(color.as_dvec3()).as_vec3());
                Buffer::new(gl, &Vec::from_iter(colors.zip(&mesh.alphas).map(|(color, &alpha)| color.extend(alpha))))
            }
            Attribute::Color if self.recodes_colors => mapped(&mesh.colors, &|color| self.recoded(color)),
            Attribute::Color => Buffer::new(gl, &mesh.colors),
            Attribute::Tangent => Buffer::new(gl, &mesh.tangents),
            Attribute::Bitangent => {
                let frames = mesh.normals.iter().zip(&mesh.tangents);
                Buffer::new(
                    gl,
                    &frames.map(|(normal, &[x, y, z, w])| normal.cross(Vec3::new(x, y, z)) * w).collect::<Vec<_>>(),
                )
            }
        }?;
        Ok(VertexInput::Buffer(cell.get_or_init(|| buffer)))
    }
}
