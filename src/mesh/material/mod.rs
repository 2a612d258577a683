//! A mesh's materials, with their images found and decoded. Nothing here stops a model from showing.

mod appearance;
mod channel;
mod definition;
mod library;
mod mtl;
mod options;
mod paths;
mod textures;
mod warnings;

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;

pub use self::appearance::{AlphaMode, Map, Material, Placement, Sides, Wrap};
pub use self::channel::{Channel, Channels};
pub use self::definition::{Catalog, Content, Definition, ImageSource};
use self::library::Library;
pub use self::paths::Finder;
use self::textures::{Decoded, Textures};
use self::warnings::Warnings;
use super::geometry::Mesh;
use super::text::Mention;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Seen};

/// Any lighting model shows these. The other maps are decoded only for a shader that can read them.
const BASIC: [Channel; 3] = [Channel::Albedo, Channel::Normal, Channel::Alpha];

/// How each part of a mesh looks.
#[derive(Clone, Debug, Default)]
pub struct Materials {
    /// One for each of [`Mesh::parts`].
    pub parts: Vec<Material>,
    pub warnings: Vec<Diagnostic>,
    /// Whether some maps were not wanted, and so not decoded.
    pub has_more_maps: bool,
    /// The channels for which some material names a map, whether or not that has been decoded.
    pub named_maps: Channels,
    decoded: Decoded,
}

impl Materials {
    /// Reads the material files and textures that `mesh` names. What is missing or broken is a warning.
    ///
    /// Each file that is read, or sought in vain, is added to `seen`. The images of `self` that have not changed are kept.
    pub fn reload(&self, mesh: &Mesh, wants_all_maps: bool, seen: &mut Vec<Seen>) -> Self {
        let mut warnings = Warnings::default();
        let mut finder = Finder::new(files::folder(&mesh.source), seen);
        let indices = mesh.parts.iter().map(|part| Some(part.material? as usize));
        let library;
        let used: Vec<Option<&Definition>> = match &*mesh.catalog {
            Catalog::Defined(definitions) => indices.map(|index| definitions.get(index?)).collect(),
            Catalog::Named { libraries, names } => {
                library = Library::read(&mesh.source, libraries, &mut finder, &mut warnings);
                indices.map(|index| library.find(&names[index?], &mut warnings)).collect()
            }
        };

        let is_wanted = |channel| wants_all_maps || BASIC.contains(&channel);
        let all = || used.iter().flatten().flat_map(|definition| maps(definition));
        let mut sources = all().filter(|(channel, _)| is_wanted(*channel)).map(|(_, source)| source).peekable();
        if let Some(first) = sources.peek().filter(|_| mesh.uvs.is_empty()) {
            let message = format!("{} has no texture coordinates, so its textures are left out", mesh.source.display());
            warnings.push(Diagnostic::warning(message).at(first.place.clone()));
        }
        let sources = sources.filter(|_| !mesh.uvs.is_empty());
        let mut textures = Textures::load(sources, &self.decoded, &mut finder, &mut warnings);
        let mut bind = |Definition { material, bump_maps, .. }: &Definition| {
            let map = |channel| textures.map(material.map(channel).filter(|_| is_wanted(channel))?);
            let mut bound = material.with_maps(Channel::ALL.map(map));
            let bump = |(strength, map): &(f32, _)| Some((*strength, textures.normal_map(map, &mut warnings)?));
            if let Some((strength, map)) = bump_maps.iter().find_map(bump) {
                bound.set(Channel::Normal, Vec3::splat(strength), Some(map));
            }
            // The factor is for the map, and alone it would make all of the surface glow.
            if material.map(Channel::Emission).is_some() && bound.map(Channel::Emission).is_none() {
                bound.set(Channel::Emission, Vec3::ZERO, None);
            }
            bound
        };
        Self {
            parts: used.iter().map(|definition| definition.map_or_else(Material::default, &mut bind)).collect(),
            has_more_maps: all().any(|(channel, _)| !is_wanted(channel)),
            named_maps: all().map(|(channel, _)| channel).collect(),
            warnings: warnings.finish(),
            decoded: textures.finish(),
        }
    }

    /// How many materials were found and are used.
    pub fn count(&self) -> usize {
        self.parts.iter().filter(|material| !material.name.is_empty()).count()
    }

    pub fn has_map(&self, channel: Channel) -> bool {
        self.parts.iter().any(|material| material.map(channel).is_some())
    }
}

/// Whether any material in the MTL files that a model names states a roughness or a metalness.
pub fn are_physical(model: &Path, libraries: &[Mention]) -> bool {
    let mut seen = Vec::new();
    let mut finder = Finder::new(files::folder(model), &mut seen);
    !libraries.is_empty() && Library::read(model, libraries, &mut finder, &mut Warnings::default()).is_physical()
}

fn maps(definition: &Definition) -> impl Iterator<Item = (Channel, &Arc<ImageSource>)> {
    let own = Channel::ALL.into_iter().filter_map(|channel| Some((channel, definition.material.map(channel)?)));
    own.chain(definition.bump_maps.iter().map(|(_, map)| (Channel::Normal, map)))
        .map(|(channel, map)| (channel, &map.image))
}
