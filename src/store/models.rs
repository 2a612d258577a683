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
    /// The files that `mesh` was read from, as they stood then.
    sources: Vec<Seen>,
}

/// The parts of a model that take time, and that only some shaders read.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extras {
    pub tangents: bool,
    /// The maps beyond colour, normals and alpha.
    pub all_maps: bool,
}

pub struct ModelSlot {
    pub request: mesh::Request,
    pub slot: Slot<Model>,
    wanted: Extras,
    /// What has changed since the last load started.
    changed: Vec<PathBuf>,
}

impl Model {
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.mesh.warnings.iter().chain(&self.materials.warnings)
    }

    fn lacks(&self, extras: Extras) -> bool {
        extras.tangents && self.with_tangents.is_none() || extras.all_maps && self.materials.has_more_maps
    }
}

impl ModelSlot {
    pub fn new(request: &mesh::Request) -> Self {
        Self { request: request.clone(), slot: Slot::default(), wanted: Extras::default(), changed: Vec::new() }
    }

    pub fn refresh(&mut self, changed: &[PathBuf]) {
        self.changed.extend(changed.iter().filter(|path| !self.changed.contains(path)).cloned().collect::<Vec<_>>());
        self.slot.refresh(changed);
    }

    pub fn fetch(&mut self, extras: Extras, wake: &Wake) -> Fetched<Model> {
        self.wanted.tangents |= extras.tangents;
        self.wanted.all_maps |= extras.all_maps;
        let lacks = self.slot.value.as_ref().is_some_and(|model| model.lacks(extras));
        if self.slot.is_due() || lacks && !self.slot.is_loading() && !self.slot.has_failed() {
            let (request, previous, wanted) = (self.request.clone(), self.slot.value.clone(), self.wanted);
            let changed = std::mem::take(&mut self.changed);
            let has_changed = previous.iter().flat_map(|model| &model.sources).any(|own| changed.contains(&own.path));
            // A load that is cut short here may have been reading new geometry.
            let is_new = has_changed || self.slot.is_loading() || self.slot.has_failed();
            self.slot.start(&self.request.source, wake, move |progress, seen| {
                load(&request, previous, is_new, wanted, progress, seen)
            });
        }
        let mut fetched = self.slot.fetch();
        fetched.value.take_if(|_| lacks);
        fetched
    }
}

fn load(
    request: &mesh::Request,
    previous: Option<Model>,
    is_new: bool,
    wanted: Extras,
    progress: &Progress,
    seen: &mut Vec<Seen>,
) -> Result<Model, Diagnostic> {
    let mut model = match previous {
        Some(previous) if !is_new => {
            seen.clone_from(&previous.sources);
            previous
        }
        previous => {
            let mesh = Mesh::load(request, progress, seen)?;
            // A file that is cut off between two faces is still an OBJ file.
            if previous.as_ref().is_some_and(|old| {
                mesh.ends_mid_line && !old.mesh.ends_mid_line && mesh.triangles() < old.mesh.triangles()
            }) {
                let error = Diagnostic::error(format!("{} stops in the middle of a line", request.source.display()));
                return Err(error.help("if it is complete, end it with a line break"));
            }
            let materials = previous.map(|old| old.materials).unwrap_or_default();
            Model { mesh: Arc::new(mesh), materials, with_tangents: None, sources: seen.clone() }
        }
    };
    model.materials = Arc::new(model.materials.reload(&model.mesh, wanted.all_maps, seen));
    if wanted.tangents && model.with_tangents.is_none() {
        let has_own = model.mesh.has_all_tangents();
        model.with_tangents = Some(if has_own { model.mesh.clone() } else { Arc::new(model.mesh.with_tangents()) });
    }
    Ok(model)
}
