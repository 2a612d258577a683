//! A mesh with its materials. Only the part whose files changed is read again.

use std::path::PathBuf;
use std::sync::Arc;

use super::job::{Fetched, Slot, Wake};
use crate::diagnostic::Diagnostic;
use crate::files::Seen;
use crate::mesh::{self, Materials, Mesh, Progress};

#[derive(Clone)]
pub struct Model {
    pub mesh: Arc<Mesh>,
    pub materials: Arc<Materials>,
    /// The mesh again, once a shader has asked for tangents.
    pub with_tangents: Option<Arc<Mesh>>,
    /// The OBJ file as it stood when `mesh` was read.
    source: Option<Seen>,
}

pub struct ModelSlot {
    pub request: mesh::Request,
    pub slot: Slot<Model>,
    wants_tangents: bool,
    has_new_geometry: bool,
}

impl Model {
    pub fn has_normal_map(&self) -> bool {
        self.materials.parts.iter().any(|material| material.normal_map.is_some())
    }

    pub fn has_texture(&self) -> bool {
        self.materials.parts.iter().any(|material| material.albedo_map.is_some())
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.mesh.warnings.iter().chain(&self.materials.warnings)
    }
}

impl ModelSlot {
    pub fn new(request: &mesh::Request) -> Self {
        Self { request: request.clone(), slot: Slot::default(), wants_tangents: false, has_new_geometry: true }
    }

    pub fn refresh(&mut self, changed: &[PathBuf]) {
        self.has_new_geometry |= changed.contains(&self.request.source);
        self.slot.refresh(changed);
    }

    pub fn fetch(&mut self, tangents: bool, wake: &Wake) -> Fetched<Model> {
        self.wants_tangents |= tangents;
        let lacks_tangents = tangents && self.slot.value.as_ref().is_some_and(|model| model.with_tangents.is_none());
        if self.slot.is_due() || lacks_tangents && !self.slot.is_loading() && !self.slot.has_failed() {
            let (request, previous, tangents) = (self.request.clone(), self.slot.value.clone(), self.wants_tangents);
            // A load that is cut short here may have been reading new geometry.
            let is_new = std::mem::take(&mut self.has_new_geometry) || self.slot.is_loading() || self.slot.has_failed();
            self.slot.start(&self.request.source, wake, move |progress, seen| {
                load(&request, previous, is_new, tangents, progress, seen)
            });
        }
        let mut fetched = self.slot.fetch();
        fetched.value.take_if(|_| lacks_tangents);
        fetched
    }
}

fn load(
    request: &mesh::Request,
    previous: Option<Model>,
    is_new: bool,
    tangents: bool,
    progress: &Progress,
    seen: &mut Vec<Seen>,
) -> Result<Model, Diagnostic> {
    let mut model = match previous {
        Some(previous) if !is_new => {
            seen.extend(previous.source.clone());
            previous
        }
        previous => {
            let source = (!mesh::is_built_in(&request.source)).then(|| Seen::now(&request.source));
            seen.extend(source.clone());
            let mesh = Mesh::load(request, progress)?;
            // A file that is cut off between two faces is still an OBJ file.
            if previous.is_some_and(|old| {
                mesh.ends_mid_line && !old.mesh.ends_mid_line && mesh.triangles() < old.mesh.triangles()
            }) {
                let error = Diagnostic::error(format!("{} stops in the middle of a line", request.source.display()));
                return Err(error.help("if it is complete, end it with a line break"));
            }
            Model { mesh: Arc::new(mesh), materials: Arc::default(), with_tangents: None, source }
        }
    };
    model.materials = Arc::new(Materials::load(&model.mesh, seen));
    if tangents && model.with_tangents.is_none() {
        model.with_tangents = Some(Arc::new(model.mesh.with_tangents()));
    }
    Ok(model)
}
