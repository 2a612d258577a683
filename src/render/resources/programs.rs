//! Compiles each text once, and works out what each input of a program is to be given.

use std::cell::{Cell, OnceCell};
use std::convert::Infallible;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use ahash::AHashMap;

use super::cache::{Cache, Shared};
use crate::diagnostic::Diagnostic;
use crate::gl::{self, Gl, Uniform};
use crate::shader::buffers::PassInput;
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::interface::parameters::{Parameter, user_spelling};
use crate::shader::interface::samplers;
use crate::shader::source::StageFiles;
use crate::shader::{self, Compilable, Effect, Pass, Stage, Variant};

pub type Outcome = Result<Rc<Linked>, Vec<Diagnostic>>;

/// What a program with loops was measured to cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// Seconds for each pixel of the view.
    PerPixel(f64),
    TooHigh,
}

/// A GL program. Texts that differ only in comments share one.
pub struct Compiled {
    pub program: gl::Program,
    uniforms: OnceCell<Vec<Uniform>>,
    /// `None` until it has been tried on a few pixels.
    pub cost: Cell<Option<Cost>>,
    /// The first draw may include the rest of the compile, so its time says nothing.
    pub has_drawn: Cell<bool>,
    /// Tells it from all other programs, even in another context.
    pub digest: blake3::Hash,
}

/// A program that works, with the source of each of its inputs.
pub struct Linked {
    pub variant: Variant,
    pub warnings: Vec<Diagnostic>,
    /// Whether the user's code has a say in where vertices land.
    pub may_move_vertices: bool,
    pub compiled: Rc<Compiled>,
    /// In the order of their declarations.
    pub uniforms: Vec<(Uniform, UniformSource)>,
    pub attributes: Vec<(u32, Option<Attribute>)>,
}

pub enum UniformSource {
    /// With the index, if it is an element of an array.
    Builtin(BuiltinUniform, usize),
    /// The size of the image in this sampler.
    SizeOf(String),
    /// A buffer or an image that the pass names, and the size of that.
    Input(PassInput),
    SizeOfInput(PassInput),
    Parameter(Parameter),
}

struct Build {
    started: Result<(shader::Program, Rc<Compiled>), Vec<Diagnostic>>,
    outcome: Option<Outcome>,
}

/// One text's builds, by pass and variant.
type Builds = AHashMap<(usize, Variant), Build>;
type TextKey = (Shared<Arc<Effect>>, Shared<Arc<StageFiles>>);

pub struct Programs {
    builds: Cache<TextKey, Builds>,
    compiler: Compiler,
}

/// Hands text to the driver, unless the same text is there already.
struct Compiler {
    gl: Gl,
    stages: AHashMap<(Stage, blake3::Hash), Weak<gl::Shader>>,
    compiled: AHashMap<blake3::Hash, Weak<Compiled>>,
    /// How many programs have been linked, apart from the host's own passes.
    count: usize,
}

impl Programs {
    pub fn new(gl: &Gl) -> Self {
        let compiler = Compiler { gl: gl.clone(), stages: AHashMap::new(), compiled: AHashMap::new(), count: 0 };
        Self { builds: Cache::default(), compiler }
    }

    pub fn count(&self) -> usize {
        self.compiler.count
    }

    /// Hands the text to the driver without waiting, so that one with threads compiles all views at once.
    pub fn start(&mut self, text: &Compilable, pass: usize, variant: Variant) {
        self.started(text, pass, variant);
    }

    pub fn build(&mut self, text: &Compilable, pass: usize, variant: Variant) -> Outcome {
        let Build { started, outcome } = self.started(text, pass, variant);
        let finish = || {
            let (program, compiled) = started.as_ref().map_err(Vec::clone)?;
            link(&text.effect, variant, program, compiled)
        };
        outcome.get_or_insert_with(finish).clone()
    }

    /// Like [`Self::build`], for a caller that can do nothing without the program.
    pub fn require(&mut self, text: &Compilable, pass: usize, variant: Variant) -> anyhow::Result<Rc<Linked>> {
        Ok(self.build(text, pass, variant).map_err(|mut errors| errors.remove(0))?)
    }

    fn started(
        &mut self,
        Compilable { effect, stage_files }: &Compilable,
        pass: usize,
        variant: Variant,
    ) -> &mut Build {
        let key = (Shared(effect.clone()), Shared(stage_files.clone()));
        let Ok(builds) = self.builds.get_or_make(key, || Ok::<_, Infallible>(Builds::new()));
        builds.entry((pass, variant)).or_insert_with(|| {
            let program = effect.assemble(pass, variant, &mut &**stage_files);
            let started = program.and_then(|program| match self.compiler.compile(&program, variant) {
                Ok(compiled) => Ok((program, compiled)),
                Err(error) => Err(vec![error.into()]),
            });
            Build { started, outcome: None }
        })
    }

    pub fn trim(&mut self) {
        self.builds.trim();
        self.compiler.stages.retain(|_, stage| stage.strong_count() > 0);
        self.compiler.compiled.retain(|_, compiled| compiled.strong_count() > 0);
    }
}

impl Compiler {
    fn compile(&mut self, text: &shader::Program, variant: Variant) -> anyhow::Result<Rc<Compiled>> {
        let hashes: Vec<_> = text.stages.iter().map(|(_, unit)| blake3::hash(unit.text.as_bytes())).collect();
        let digest = blake3::hash(&hashes.iter().flat_map(|hash| *hash.as_bytes()).collect::<Vec<_>>());
        if let Some(compiled) = self.compiled.get(&digest).and_then(Weak::upgrade) {
            return Ok(compiled);
        }
        let mut shaders = Vec::new();
        for ((stage, unit), hash) in text.stages.iter().zip(hashes) {
            let known = self.stages.get(&(*stage, hash)).and_then(Weak::upgrade);
            let shader = known.map_or_else(|| gl::Shader::new(&self.gl, *stage, &unit.text).map(Rc::new), Ok)?;
            self.stages.insert((*stage, hash), Rc::downgrade(&shader));
            shaders.push(shader);
        }
        let program = gl::Program::new(&self.gl, shaders)?;
        let compiled = Rc::new(Compiled {
            program,
            uniforms: OnceCell::new(),
            cost: Cell::new(None),
            has_drawn: Cell::new(false),
            digest,
        });
        self.compiled.insert(digest, Rc::downgrade(&compiled));
        self.count += usize::from(!variant.purpose.is_host_pass());
        Ok(compiled)
    }
}

fn link(effect: &Effect, variant: Variant, text: &shader::Program, compiled: &Rc<Compiled>) -> Outcome {
    let mut messages = Vec::new();
    let mut is_sound = true;
    for (index, stage) in compiled.program.shaders.iter().enumerate() {
        let (is_compiled, log) = stage.outcome();
        messages.extend(effect.diagnose(text, Some(index), &log, !is_compiled));
        is_sound &= is_compiled;
    }
    if is_sound {
        let log;
        (is_sound, log) = compiled.program.outcome();
        // A link's warnings repeat the compiler's, or speak of the host's stages.
        messages.extend(effect.diagnose(text, None, &log, !is_sound).into_iter().filter(Diagnostic::is_error));
        messages.extend(effect.warnings.iter().chain(&text.warnings).cloned());
    }
    if !is_sound {
        return Err(messages);
    }

    let uniforms = compiled.uniforms.get_or_init(|| compiled.program.uniforms());
    let mut uniforms: Vec<_> =
        uniforms.iter().map(|uniform| (uniform.clone(), source(effect, &effect.passes[text.pass], uniform))).collect();
    uniforms.sort_by_cached_key(|(uniform, _)| effect.declaration_index(&user_spelling(&uniform.name)));
    let inputs = compiled.program.inputs().into_iter();
    Ok(Rc::new(Linked {
        variant,
        warnings: messages,
        may_move_vertices: effect.has_own_vertex_stage() || text.has_edited_vertex_stage(),
        compiled: compiled.clone(),
        uniforms,
        attributes: inputs.map(|(name, location)| (location, effect.attribute(&name))).collect(),
    }))
}

fn source(effect: &Effect, pass: &Pass, uniform: &Uniform) -> UniformSource {
    let name = user_spelling(&uniform.name);
    let input = |sampler: &str| pass.inputs.iter().find(|input| input.sampler == sampler).cloned();
    if let Some(input) = input(&name) {
        return UniformSource::Input(input);
    } else if let Some(input) = samplers::resolution_of(&name).as_deref().and_then(input) {
        return UniformSource::SizeOfInput(input);
    } else if uniform.name == "ndotl_first_watch" {
        return UniformSource::Builtin(BuiltinUniform::FirstWatch, pass.first_watch);
    }
    let is_sampler = |name: &String| samplers::input_image(name).is_some() || effect.declaration(name).is_some();
    let is_stated = effect.declaration(&name).is_some_and(|own| own.parameter.is_some());
    if !is_stated && let Some(builtin) = builtin::find(&name, &uniform.kind.name(), effect.encodes_for_itself()) {
        let index = name.strip_suffix(']').and_then(|name| name.rsplit_once('[')?.1.parse().ok());
        UniformSource::Builtin(builtin, index.unwrap_or(0))
    } else if let Some(sampler) = samplers::resolution_of(&name).filter(|own| !is_stated && is_sampler(own)) {
        UniformSource::SizeOf(sampler)
    } else {
        UniformSource::Parameter(Parameter::new(&name, uniform.kind, &uniform.initial, effect.declaration(&name)))
    }
}

impl Linked {
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.uniforms.iter().filter_map(|(_, source)| match source {
            UniformSource::Parameter(parameter) => Some(parameter),
            _ => None,
        })
    }

    /// The names of the uniforms that the host feeds.
    pub fn fed_names(&self) -> impl Iterator<Item = &str> {
        let fed = self.uniforms.iter().filter(|(_, source)| !matches!(source, UniformSource::Parameter(_)));
        fed.map(|(uniform, _)| uniform.name.as_str())
    }

    pub fn reads(&self, builtin: BuiltinUniform) -> bool {
        self.uniforms.iter().any(|(_, source)| matches!(source, UniformSource::Builtin(own, _) if *own == builtin))
    }
}
