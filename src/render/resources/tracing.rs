//! What traced light reads on the GPU: meshes as bounding volume hierarchies, and environments.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DMat4, Vec3};

use super::cache::{Cache, Shared};
use crate::environment::{DirectionTable, Environment, Sky};
use crate::gl::{Encoding, Gl, Texture};
use crate::mesh::{Bvh, Cutouts, Mesh};
use crate::shader::interface::samplers::{Sampling, Wrap};

/// The entries in a row of a hierarchy's tables, as `trace.glsl` has it.
const TABLE_WIDTH: usize = 4096;

type SharedTexture = Shared<Rc<Texture>>;

#[derive(Clone)]
pub struct GpuBvh {
    pub nodes: SharedTexture,
    pub triangles: SharedTexture,
    pub node_count: usize,
    /// From the space of the positions that it was built from.
    pub to_grid: DMat4,
}

#[derive(Clone)]
pub struct GpuEnvironment {
    pub backdrop: SharedTexture,
    pub sky: SharedTexture,
    pub floor_directions: SharedTexture,
    /// For the sky from all round, and for the sky above a floor: its directions and its irradiance.
    pub skies: [(SharedTexture, SharedTexture); 2],
}

/// A mesh, a hash of the positions that a vertex shader has moved it to, and one of its cut-outs.
type BvhKey = (Shared<Arc<Mesh>>, Option<blake3::Hash>, blake3::Hash);

#[derive(Default)]
pub struct TracingResources {
    hierarchies: Cache<BvhKey, (GpuBvh, Cutouts)>,
    environments: Cache<Shared<Arc<Environment>>, GpuEnvironment>,
}

fn shared(texture: Result<Texture>) -> Result<SharedTexture> {
    texture.map(|texture| Shared(Rc::new(texture)))
}

impl TracingResources {
    /// Of the mesh's triangles, at its own positions or at `moved` ones.
    pub fn bvh(&mut self, gl: &Gl, mesh: &Arc<Mesh>, moved: Option<&[Vec3]>, cutouts: &Cutouts) -> Result<GpuBvh> {
        let make = || {
            let bvh = Bvh::new(mesh, moved.unwrap_or(&mesh.positions), cutouts);
            let table =
                |entries| shared(Texture::table(gl, TABLE_WIDTH, entries)).context("the mesh is too large for shadows");
            let (nodes, triangles) = (table(&bvh.nodes)?, table(&bvh.triangles)?);
            anyhow::Ok((
                GpuBvh { nodes, triangles, node_count: bvh.nodes.len(), to_grid: bvh.to_grid },
                cutouts.clone(),
            ))
        };
        let moves = moved.map(|positions| blake3::hash(bytemuck::cast_slice(positions)));
        Ok(self.hierarchies.get_or_make((Shared(mesh.clone()), moves, cutouts.digest()), make)?.0.clone())
    }

    pub fn environment(&mut self, gl: &Gl, environment: &Arc<Environment>) -> Result<GpuEnvironment> {
        let table = |table: &DirectionTable| shared(Texture::table(gl, table.width, &table.entries));
        let sky = |sky: &Sky| {
            let clamped = Sampling { wrap: Wrap::Clamp, ..Sampling::default() };
            anyhow::Ok((table(&sky.directions)?, shared(Texture::new(gl, &sky.irradiance, Encoding::Raw, clamped))?))
        };
        let make = || {
            Ok(GpuEnvironment {
                backdrop: shared(Texture::panorama(gl, &environment.backdrop.levels))?,
                sky: shared(Texture::panorama(gl, &environment.sky.levels))?,
                floor_directions: table(&environment.floor_directions)?,
                skies: [sky(&environment.open)?, sky(&environment.above_floor)?],
            })
        };
        self.environments.get_or_make(Shared(environment.clone()), make).cloned()
    }

    pub fn trim(&mut self) {
        self.hierarchies.trim();
        self.environments.trim();
    }
}
