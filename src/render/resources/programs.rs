//! The programs of the texts in use: which one answers for a text, and what is left to compile.

use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use ahash::AHashMap;

use super::cache::{Cache, Shared};
use crate::diagnostic::Diagnostic;
use crate::gl::Gl;
use crate::shader::source::StageFiles;
use crate::shader::{Compilable, Effect, Variant};

use super::compiler::{Compiler, Side};
use super::linked::{Linked, Outcome};

/// A compile that takes longer goes on while the window shows the earlier program.
const BRIEF_COMPILE: Duration = Duration::from_millis(30);

/// Which program answers for a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// Its own, however long that takes.
    #[default]
    Exact,
    /// Its twin while its own is not there. A twin has the numbers in uniforms, so it serves all texts that differ in those.
    Quickest,
    Twin,
}

/// What is left to compile for the texts in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owed {
    Exact,
    Twins,
}

struct Build {
    exact: Result<Side, Vec<Diagnostic>>,
    /// Only in the window, and only if there are numbers to lift.
    twin: Option<Side>,
}

/// One text's builds, by pass and variant.
type Builds = AHashMap<(usize, Variant), Build>;
type TextKey = (Shared<Arc<Effect>>, Shared<Arc<StageFiles>>);

pub struct Programs {
    builds: Cache<TextKey, Builds>,
    compiler: Compiler,
    pub choice: Choice,
}

impl Programs {
    pub fn new(gl: &Gl) -> anyhow::Result<Self> {
        let compiler = Compiler::new(gl)?;
        Ok(Self { builds: Cache::default(), compiler, choice: Choice::Exact })
    }

    /// Of exact programs, and of twins.
    pub fn counts(&self) -> (usize, usize) {
        (self.compiler.count, self.compiler.twins)
    }

    /// Hands the text to the driver without waiting, so that one with threads compiles all views at once.
    pub fn start(&mut self, text: &Compilable, pass: usize, variant: Variant) {
        _ = self.side(text, pass, variant);
    }

    /// Whether [`Self::build`] would return at once. A compile that has just begun is given a moment.
    pub fn is_ready(&mut self, text: &Compilable, pass: usize, variant: Variant) -> bool {
        let Ok((Side { compiled: Some(Ok(compiled)), .. }, _)) = self.side(text, pass, variant) else { return true };
        while !compiled.program.is_ready() && compiled.started.elapsed() < BRIEF_COMPILE {
            std::thread::sleep(Duration::from_micros(100));
        }
        compiled.program.is_ready()
    }

    pub fn build(&mut self, text: &Compilable, pass: usize, variant: Variant) -> Outcome {
        let (side, compiler) = self.side(text, pass, variant).map_err(|errors| errors.clone())?;
        side.finish(compiler, &text.effect, variant)
    }

    /// Like [`Self::build`], for a caller that can do nothing without the program.
    pub fn require(&mut self, text: &Compilable, pass: usize, variant: Variant) -> anyhow::Result<Rc<Linked>> {
        Ok(self.build(text, pass, variant).map_err(|mut errors| errors.remove(0))?)
    }

    /// The text that answers, which the driver has been given.
    fn side(
        &mut self,
        text: &Compilable,
        pass: usize,
        variant: Variant,
    ) -> Result<(&mut Side, &Compiler), &mut Vec<Diagnostic>> {
        let (Compilable { effect, stage_files }, compiler, choice) = (text, &mut self.compiler, self.choice);
        let key = (Shared(effect.clone()), Shared(stage_files.clone()));
        let Ok(builds) = self.builds.get_or_make(key, || Ok::<_, Infallible>(Builds::new()));
        let Build { exact, twin } = builds.entry((pass, variant)).or_insert_with(|| {
            let exact = effect.assemble(pass, variant, &mut &**stage_files).map(|text| compiler.side(text));
            let wants_twin = choice != Choice::Exact && exact.is_ok();
            let twin = wants_twin.then(|| effect.assemble_twin(pass, variant, &mut &**stage_files));
            Build { exact, twin: twin.flatten().map(|text| compiler.side(text)) }
        });
        let exact = exact.as_mut()?;
        let takes_twin = choice == Choice::Twin || choice == Choice::Quickest && !exact.is_ready();
        if let Some(twin) = twin.as_mut().filter(|twin| takes_twin && twin.is_ready())
            && twin.finish(compiler, effect, variant).is_ok()
        {
            return Ok((twin, compiler));
        }
        compiler.start(exact, variant);
        Ok((exact, compiler))
    }

    /// Exact programs come first.
    pub fn owed(&mut self) -> Option<Owed> {
        let mut any = |test: fn(&Build) -> bool| self.builds.iter_mut().flat_map(|(_, own)| own.values()).any(test);
        if any(|build| build.exact.as_ref().is_ok_and(|exact| exact.outcome.is_none())) {
            return Some(Owed::Exact);
        }
        any(Build::lacks_twin).then_some(Owed::Twins)
    }

    /// Hands the driver what is owed. Returns whether it is done with all of that.
    pub fn catch_up(&mut self, owed: Owed) -> bool {
        let mut are_ready = true;
        for ((effect, _), builds) in self.builds.iter_mut() {
            for (&(_, variant), build) in builds {
                let side = match owed {
                    Owed::Exact => build.exact.as_mut().ok(),
                    Owed::Twins if build.is_sound() => build.twin.as_mut(),
                    Owed::Twins => None,
                };
                let Some(side) = side else { continue };
                self.compiler.start(side, variant);
                are_ready &= side.is_ready().then(|| side.finish(&self.compiler, effect, variant)).is_some();
            }
        }
        are_ready
    }

    pub fn trim(&mut self) {
        self.builds.trim();
        self.compiler.trim();
    }
}

impl Build {
    fn is_sound(&self) -> bool {
        self.exact.as_ref().is_ok_and(|exact| matches!(exact.outcome, Some(Ok(_))))
    }

    fn lacks_twin(&self) -> bool {
        self.is_sound() && self.twin.as_ref().is_some_and(|twin| twin.compiled.is_none())
    }
}
