//! A context with everything that has been put on it.

use anyhow::Result;

use super::baked::BakedTextures;
use super::labels::Labels;
use super::light::effort::DraftLevel;
use super::resources::{Choice, Meshes, Owed, Programs, TargetPool, Textures, TracingResources};
use crate::gl::Gl;

/// Holds nothing that cannot be made again from a resolved scene.
pub struct Renderer {
    pub(super) programs: Programs,
    pub(super) meshes: Meshes,
    pub(super) textures: Textures,
    pub(super) targets: TargetPool,
    pub(super) tracing: TracingResources,
    pub(super) baked: BakedTextures,
    pub(super) draft_level: DraftLevel,
    /// Is told, from 0 to 1, how far a capture under traced light has come.
    pub on_progress: Box<dyn FnMut(f32)>,
    labels: Option<Labels>,
    pub(super) views_drawn: usize,
    pub gl: Gl,
}

/// How much work has been done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub programs_linked: usize,
    pub twins_linked: usize,
    pub meshes_uploaded: usize,
    pub views_drawn: usize,
    /// Those alive now.
    pub gl_objects: usize,
}

impl std::fmt::Display for Work {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { programs_linked, twins_linked, meshes_uploaded, views_drawn, gl_objects } = self;
        write!(
            f,
            "programs={programs_linked} meshes={meshes_uploaded} views={views_drawn} objects={gl_objects} twins={twins_linked}"
        )
    }
}

impl Renderer {
    pub fn new(gl: Gl) -> Result<Self> {
        Ok(Self {
            programs: Programs::new(&gl)?,
            meshes: Meshes::new(&gl)?,
            textures: Textures::new(&gl),
            targets: TargetPool::new(&gl),
            tracing: TracingResources::default(),
            baked: BakedTextures::default(),
            draft_level: DraftLevel::new(gl.is_software),
            on_progress: Box::new(drop),
            labels: None,
            views_drawn: 0,
            gl,
        })
    }

    pub fn headless() -> Result<Self> {
        Self::new(Gl::headless()?)
    }

    /// Frees what has not been used since the last call.
    pub fn trim(&mut self) {
        self.programs.trim();
        self.meshes.trim();
        self.textures.trim();
        self.targets.trim();
        self.tracing.trim();
        self.baked.trim();
    }

    /// Does the work with this choice of programs. At all other times they are exact.
    pub fn choosing<T>(&mut self, choice: Choice, work: impl FnOnce(&mut Self) -> T) -> T {
        self.programs.choice = choice;
        let result = work(self);
        self.programs.choice = Choice::Exact;
        result
    }

    pub fn owed(&mut self) -> Option<Owed> {
        self.programs.owed()
    }

    /// Hands the driver the programs that are owed. Returns whether it is done with them.
    pub fn catch_up(&mut self, owed: Owed) -> bool {
        self.programs.catch_up(owed)
    }

    pub fn work(&self) -> Work {
        let (programs_linked, twins_linked) = self.programs.counts();
        Work {
            programs_linked,
            twins_linked,
            meshes_uploaded: self.meshes.count,
            views_drawn: self.views_drawn,
            gl_objects: self.gl.objects(),
        }
    }

    /// Made on first use, since a picture of one view has no text.
    pub(super) fn labels(&mut self) -> Result<&mut Labels> {
        Ok(match &mut self.labels {
            Some(labels) => labels,
            none => none.insert(Labels::new(&self.gl)?),
        })
    }
}
