//! One view of a scene.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::keys;
use super::settings::Settings;

/// One shader at one rate.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// A library model's name, or a file.
    pub shader: PathBuf,
    pub vertex: Option<PathBuf>,
    pub geometry: Option<PathBuf>,
    pub per: Rate,
    pub revision: Revision,
    pub label: Option<String>,
    /// In [`Scene::views`], the keys that this view overrides. After [`Scene::expand`], all its keys.
    pub settings: Settings,
}

/// Where lighting is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Rate {
    Vertex,
    Fragment,
    Face,
}

/// Which text of a shader a view shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Revision {
    Disk,
    Git(String),
    /// A good save of this run, counted from 0.
    Save(usize),
    /// A text that was pinned, by its hash.
    Pin(String),
}

impl Rate {
    pub const ALL: [Self; 3] = [Self::Vertex, Self::Fragment, Self::Face];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
            Self::Face => "face",
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|rate| rate.name() == text) {
            Some(rate) => Ok(rate),
            None => bail!("`per` is vertex, fragment or face, not `{text}`"),
        }
    }
}

impl View {
    pub fn new(shader: impl Into<PathBuf>) -> Self {
        let (per, revision) = (Rate::Fragment, Revision::Disk);
        Self {
            shader: shader.into(),
            vertex: None,
            geometry: None,
            per,
            revision,
            label: None,
            settings: Settings::default(),
        }
    }

    /// The files of its stages, in the order in which they run.
    pub fn stage_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.vertex.iter().chain(&self.geometry).chain([&self.shader])
    }

    /// The view with its own keys laid over `shared`. A pin takes no parameter from there.
    pub fn under(&self, shared: &Settings) -> Self {
        let mut settings = shared.clone();
        if self.is_pinned() {
            settings.retain(|key| !key.starts_with(keys::PARAMS));
        }
        settings.overlay(&self.settings);
        Self { settings, ..self.clone() }
    }

    /// Whether it shows an earlier save of this run, which no file or command can name.
    pub fn shows_a_save(&self) -> bool {
        matches!(self.revision, Revision::Save(_))
    }

    pub fn is_pinned(&self) -> bool {
        matches!(self.revision, Revision::Pin(_))
    }

    pub fn is_other_rate_of(&self, other: &Self) -> bool {
        self.per != other.per && self.is_twin_of(other)
    }

    /// Whether the two differ in nothing but their rate.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        *self == Self { per: self.per, ..other.clone() }
    }
}
