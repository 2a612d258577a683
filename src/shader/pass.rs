//! One pass of an effect: its stages, its state, what it is drawn on and what it draws into.

use super::buffers::PassInput;
use super::raster::RasterState;
use super::user_code::UserCode;

#[derive(Debug)]
pub struct Pass {
    pub(super) stages: Stages,
    pub raster: RasterState,
    pub geometry: Geometry,
    /// Whether the alpha that it writes counts on a transparent background.
    pub has_own_alpha: bool,
    pub repeats: Repeats,
    /// The index of the buffer that it draws into, unless it draws into the view.
    pub output: Option<usize>,
    pub inputs: Vec<PassInput>,
    /// The index among the effect's watches of the one that its code numbers 0.
    pub first_watch: usize,
    /// Which of the effect's watches it has, if there are several passes.
    pub(super) watches: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Once,
    /// For each light but the main one; only for those of one kind, if that is given.
    ForEachLight(Option<LightKind>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightKind {
    Directional,
    Point,
    Spot,
}

impl Pass {
    pub(super) fn new(stages: Stages, geometry: Geometry) -> Self {
        Self {
            stages,
            raster: RasterState::SOLID,
            geometry,
            has_own_alpha: false,
            repeats: Repeats::Once,
            output: None,
            inputs: Vec::new(),
            first_watch: 0,
            watches: Vec::new(),
        }
    }
}

/// What a pass is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Mesh,
    /// The whole view, unless the scene names a mesh.
    MeshIfNamed,
    Fullscreen,
    /// The whole view, behind the mesh.
    Background,
    /// The scene's floor, if it has one.
    Floor,
}

impl Geometry {
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Mesh | Self::MeshIfNamed)
    }

    pub fn covers_target(self) -> bool {
        matches!(self, Self::Fullscreen | Self::Background)
    }
}

#[derive(Debug)]
pub(super) enum Stages {
    /// A `shade` function, which the host's stages call at any rate.
    Lighting(Hosted),
    /// Stages with a `main` of their own. The host supplies a missing vertex stage.
    Own { vertex: Option<Box<Hosted>>, geometry: Option<Box<Hosted>>, fragment: Hosted },
}

/// A user's code, with the stage files that its dialect puts before and after it.
#[derive(Debug)]
pub(super) struct Hosted {
    pub before: Vec<&'static str>,
    pub code: UserCode,
    pub after: Option<&'static str>,
}

impl Stages {
    pub fn main(&self) -> &Hosted {
        let (Self::Lighting(main) | Self::Own { fragment: main, .. }) = self;
        main
    }

    pub fn own_geometry(&self) -> Option<&Hosted> {
        if let Self::Own { geometry, .. } = self { geometry.as_deref() } else { None }
    }

    /// The user's code, in the order in which it runs.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Hosted> {
        self.own_vertex().into_iter().chain(self.own_geometry()).chain([self.main()])
    }

    pub fn own_vertex(&self) -> Option<&Hosted> {
        if let Self::Own { vertex, .. } = self { vertex.as_deref() } else { None }
    }
}
