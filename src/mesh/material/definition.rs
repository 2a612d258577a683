//! Materials as a model's file describes them, before their images are found and decoded.

use std::path::PathBuf;
use std::sync::Arc;

use super::appearance::{Map, Material};
use crate::diagnostic::Place;
use crate::mesh::text::Mention;

/// Where a mesh's materials are described. A part's material is an index into it.
#[derive(Debug)]
pub enum Catalog {
    /// In the MTL files that the model names.
    Named { libraries: Vec<Mention>, names: Vec<Mention> },
    /// In the model's own file.
    Defined(Vec<Definition>),
}

impl Catalog {
    pub fn count(&self) -> usize {
        match self {
            Self::Named { names, .. } => names.len(),
            Self::Defined(definitions) => definitions.len(),
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::Defined(Vec::new())
    }
}

#[derive(Debug, Default)]
pub struct Definition {
    pub material: Material<Arc<ImageSource>>,
    /// What may be its normal map, likeliest first, in a format that has one keyword for that and for a height map.
    /// Each has its strength.
    pub bump_maps: Vec<(f32, Map<Arc<ImageSource>>)>,
    /// Whether it states a roughness or a metalness, and so is meant for a physical model.
    pub is_physical: bool,
}

#[derive(Debug)]
pub struct ImageSource {
    /// A file's name as it was written, or what messages call an image that is inside the model.
    pub name: Vec<u8>,
    pub place: Option<Place>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// The name is sought from this folder.
    File(PathBuf),
    Encoded(Vec<u8>),
    /// Why there is none.
    Lost(String),
}
