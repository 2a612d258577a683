//! Binds the materials that an OBJ file names to what its MTL files say. Nothing here stops a model from showing.

mod appearance;
mod library;
mod mtl;
mod options;
mod paths;
mod textures;
mod warnings;

pub use self::appearance::{Map, Material};
use self::library::Library;
use self::mtl::Definition;
use self::paths::Finder;
use self::textures::Textures;
use self::warnings::Warnings;
use super::geometry::Mesh;
use super::text;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Seen};

/// How each part of a mesh looks.
#[derive(Debug, Default)]
pub struct Materials {
    /// One for each of [`Mesh::parts`].
    pub parts: Vec<Material>,
    pub warnings: Vec<Diagnostic>,
}

impl Materials {
    /// Reads the MTL files and textures that `mesh` names. What is missing or broken is a warning.
    ///
    /// Each file that is read, or sought in vain, is added to `seen`.
    pub fn load(mesh: &Mesh, seen: &mut Vec<Seen>) -> Self {
        let mut warnings = Warnings::default();
        let mut finder = Finder::new(files::folder(&mesh.source), seen);
        let library = Library::read(mesh, &mut finder, &mut warnings);
        let used: Vec<Option<&Definition>> =
            mesh.parts.iter().map(|part| library.find(part.material.as_ref()?, &mut warnings)).collect();

        let mut maps = used.iter().flatten().flat_map(|definition| definition.maps()).peekable();
        if let Some(first) = maps.peek().filter(|_| mesh.uvs.is_empty()) {
            let message = format!("{} has no texture coordinates, so its textures are left out", mesh.source.display());
            warnings.push(Diagnostic::warning(message).at(first.file.place.clone()));
        }
        let mut textures = Textures::load(maps.filter(|_| !mesh.uvs.is_empty()), &mut finder, &mut warnings);
        let parts = used.into_iter().map(|definition| {
            definition.map_or_else(Material::default, |definition| Material {
                name: text::shown(&definition.name),
                diffuse: definition.diffuse,
                albedo_map: definition.albedo_map.as_ref().and_then(|map| textures.map(map)),
                normal_map: definition.normal_maps.iter().find_map(|map| textures.normal_map(map, &mut warnings)),
            })
        });
        Self { parts: parts.collect(), warnings: warnings.finish() }
    }

    /// How many materials were found and are used.
    pub fn count(&self) -> usize {
        self.parts.iter().filter(|material| !material.name.is_empty()).count()
    }
}
