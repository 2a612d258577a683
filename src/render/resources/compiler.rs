//! Hands each text to the driver once.

use std::rc::{Rc, Weak};

use ahash::AHashMap;
use glam::IVec2;

use crate::diagnostic::Diagnostic;
use crate::gl::{self, Format, Gl, Target};
use crate::scene::layout::Rect;
use crate::shader::{self, Effect, RasterState, Stage, Variant};

use super::linked::{Compiled, Outcome, link};

/// One text of a program, and how far the driver has come with it.
pub struct Side {
    text: shader::Program,
    hashes: Vec<blake3::Hash>,
    pub compiled: Option<Result<Rc<Compiled>, Diagnostic>>,
    pub outcome: Option<Outcome>,
}

/// Hands text to the driver, unless the same text is there already.
pub struct Compiler {
    gl: Gl,
    /// Is bound while a program links.
    offscreen: Target,
    stages: AHashMap<(Stage, blake3::Hash), Weak<gl::Shader>>,
    compiled: AHashMap<blake3::Hash, Weak<Compiled>>,
    /// How many programs have been linked, apart from the host's own passes; and how many twins.
    pub count: usize,
    pub twins: usize,
}

impl Side {
    fn digest(&self) -> blake3::Hash {
        blake3::hash(&Vec::from_iter(self.hashes.iter().flat_map(|hash| *hash.as_bytes())))
    }

    pub fn is_ready(&self) -> bool {
        self.outcome.is_some()
            || self.compiled.as_ref().is_some_and(|own| own.as_ref().map_or(true, |own| own.program.is_ready()))
    }

    /// It must have been started.
    pub fn finish(&mut self, compiler: &Compiler, effect: &Effect, variant: Variant) -> Outcome {
        let finish = || match self.compiled.as_ref().expect("it has been started") {
            Ok(compiled) => {
                compiler.set_usual_state();
                link(effect, variant, &self.text, compiled)
            }
            Err(error) => Err(vec![error.clone()]),
        };
        self.outcome.get_or_insert_with(finish).clone()
    }
}

impl Compiler {
    pub fn new(gl: &Gl) -> anyhow::Result<Self> {
        let (offscreen, (stages, compiled)) =
            (Target::new(gl, IVec2::ONE, Format::BYTES.with_depth())?, Default::default());
        Ok(Self { gl: gl.clone(), offscreen, stages, compiled, count: 0, twins: 0 })
    }

    /// NVIDIA's driver makes code for the state that it finds, and again at the first draw if that differs.
    fn set_usual_state(&self) {
        self.offscreen.bind(Rect::of(IVec2::ONE), Rect::of(IVec2::ONE));
        self.gl.set_raster_state(RasterState::SOLID);
    }

    pub fn trim(&mut self) {
        self.stages.retain(|_, stage| stage.strong_count() > 0);
        self.compiled.retain(|_, compiled| compiled.strong_count() > 0);
    }

    /// It has its program already if the driver has had the same text before.
    pub fn side(&self, text: shader::Program) -> Side {
        let hashes = text.stages.iter().map(|(_, unit)| blake3::hash(unit.text.as_bytes())).collect();
        let side = Side { text, hashes, compiled: None, outcome: None };
        Side { compiled: self.compiled.get(&side.digest()).and_then(Weak::upgrade).map(Ok), ..side }
    }

    pub fn start(&mut self, side: &mut Side, variant: Variant) {
        if side.compiled.is_none() {
            side.compiled = Some(self.compile(side, variant).map_err(Diagnostic::from));
        }
    }

    fn compile(&mut self, side: &Side, variant: Variant) -> anyhow::Result<Rc<Compiled>> {
        let (text, hashes, digest) = (&side.text, side.hashes.iter().copied(), side.digest());
        if let Some(compiled) = self.compiled.get(&digest).and_then(Weak::upgrade) {
            return Ok(compiled);
        }
        // NVIDIA's threads make a compile half as long again, which is not worth it for one of a few milliseconds.
        self.gl.use_compiler_threads(!text.is_short);
        let mut shaders = Vec::new();
        for ((stage, unit), hash) in text.stages.iter().zip(hashes) {
            let known = self.stages.get(&(*stage, hash)).and_then(Weak::upgrade);
            let shader = known.map_or_else(|| gl::Shader::new(&self.gl, *stage, &unit.text).map(Rc::new), Ok)?;
            self.stages.insert((*stage, hash), Rc::downgrade(&shader));
            shaders.push(shader);
        }
        self.set_usual_state();
        let program = gl::Program::new(&self.gl, shaders)?;
        let compiled = Rc::new(Compiled::new(program, digest));
        self.compiled.insert(digest, Rc::downgrade(&compiled));
        let count = if text.lifted.is_empty() { &mut self.count } else { &mut self.twins };
        *count += usize::from(!variant.purpose.is_host_pass());
        Ok(compiled)
    }
}
