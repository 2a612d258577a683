//! Triangles with their materials, in the order in which they are drawn.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::materials::{GpuMaterial, MapUse, MaterialRun};
use super::resources::{GpuMesh, Meshes, Shared, Textures};
use crate::gl::Buffer;
use crate::mesh::{AlphaMode, Material, Mesh};
use crate::resolve::ResolvedView;
use crate::shader::{Cull, Variant};

#[derive(Clone, PartialEq)]
pub struct Drawable {
    pub mesh: Shared<Rc<GpuMesh>>,
    /// The mesh's indices with its blended triangles sorted, if it has any.
    sorted: Option<Shared<Rc<Buffer>>>,
    pub materials: Rc<Vec<MaterialRun>>,
    pub ignores_vertex_colors: bool,
}

impl Drawable {
    /// One of the host's own shapes: the square that covers the view, or the floor.
    pub fn of_shape(mesh: Rc<GpuMesh>, material: Rc<GpuMaterial>) -> Self {
        let run = MaterialRun { indices: 0..mesh.mesh.indices.len() as u32, material, cull: Cull::None };
        Self { mesh: Shared(mesh), sorted: None, materials: Rc::new(vec![run]), ignores_vertex_colors: false }
    }

    pub fn of_mesh(
        (meshes, textures): (&mut Meshes, &mut Textures),
        view: &ResolvedView,
        mesh: &Arc<Mesh>,
        uses: &MapUse,
        variant: Variant,
    ) -> Result<Self> {
        let object = &view.object;
        let upload = |material| GpuMaterial::new(textures, view, uses, material);
        let materials: Vec<_> = object.materials.parts.iter().map(upload).collect::<Result<_>>()?;
        let sort = || {
            let blends = |material: &Material| material.alpha_mode == AlphaMode::Blend;
            let eye = object.to_world().inverse().transform_point3(view.camera.position).as_vec3();
            meshes.sorted(mesh, object.materials.parts.iter().map(blends).collect(), eye)
        };
        let (sorted, ranges) = variant.material.blends.then(sort).transpose()?.unzip();
        let ranges: Rc<[(usize, Range<u32>)]> =
            ranges.unwrap_or_else(|| mesh.parts.iter().map(|part| part.indices.clone()).enumerate().collect());
        let runs = ranges.iter().flat_map(|(part, indices)| materials[*part].runs(indices.clone(), variant));
        Ok(Self {
            mesh: Shared(meshes.get(mesh, object.is_fitted, view.display.is_linear)?),
            sorted,
            materials: Rc::new(runs.collect()),
            ignores_vertex_colors: false,
        })
    }

    /// The buffer that the runs' ranges lie in.
    pub fn indices(&self) -> &Buffer {
        self.sorted.as_deref().unwrap_or(&self.mesh.indices)
    }
}
