//! Compiles each text once, and works out what each input of a program is to be given.

use std::cell::{Cell, OnceCell, RefCell};
use std::convert::Infallible;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ahash::AHashMap;

use super::cache::{Cache, Shared};
use crate::diagnostic::Diagnostic;
use crate::gl::{self, Gl, Uniform};
use crate::shader::buffers::PassInput;
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::bindings::{self, Authority, Feed};
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::interface::parameters::{Parameter, Scalar, Type, user_spelling};
use crate::shader::interface::{feed_names, samplers};
use crate::shader::source::StageFiles;
use crate::shader::{self, Compilable, Effect, Pass, Stage, Variant};

pub type Outcome = Result<Rc<Linked>, Vec<Diagnostic>>;

/// A compile that takes longer goes on while the window shows the earlier program.
const BRIEF_COMPILE: Duration = Duration::from_millis(30);

/// Whether a number has changed so much that a loop may have: a count that doubles, or a step that halves.
pub fn has_leapt(values: &[f64], earlier: &[f64]) -> bool {
    values.iter().zip(earlier).any(|(a, b)| a.abs().max(b.abs()) > 2.0 * a.abs().min(b.abs()))
}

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
    started: Instant,
    /// For a twin: its numbers when its cost was measured.
    tried_numbers: RefCell<Vec<f64>>,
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
    pub attribute_names: Vec<String>,
}

pub enum UniformSource {
    /// With the index, if it is an element of an array.
    Builtin(BuiltinUniform, usize),
    /// The size of the image in this sampler.
    SizeOf(String),
    /// A buffer or an image that the pass names, and the size of that.
    Input(PassInput),
    SizeOfInput(PassInput),
    /// One that a twin has lifted out of the text.
    Number(f32),
    Parameter(Parameter),
}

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

/// One text of a program, and how far the driver has come with it.
struct Side {
    text: shader::Program,
    hashes: Vec<blake3::Hash>,
    compiled: Option<Result<Rc<Compiled>, Diagnostic>>,
    outcome: Option<Outcome>,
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
    /// How many programs' texts have been put together.
    pub assembled: usize,
}

/// Hands text to the driver, unless the same text is there already.
struct Compiler {
    gl: Gl,
    stages: AHashMap<(Stage, blake3::Hash), Weak<gl::Shader>>,
    compiled: AHashMap<blake3::Hash, Weak<Compiled>>,
    /// How many programs have been linked, apart from the host's own passes; and how many twins.
    count: usize,
    twins: usize,
}

impl Programs {
    pub fn new(gl: &Gl) -> Self {
        let compiler =
            Compiler { gl: gl.clone(), stages: AHashMap::new(), compiled: AHashMap::new(), count: 0, twins: 0 };
        Self { builds: Cache::default(), compiler, choice: Choice::Exact, assembled: 0 }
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
        let Ok(Side { compiled: Some(Ok(compiled)), .. }) = self.side(text, pass, variant) else { return true };
        while !compiled.program.is_ready() && compiled.started.elapsed() < BRIEF_COMPILE {
            std::thread::sleep(Duration::from_micros(100));
        }
        compiled.program.is_ready()
    }

    pub fn build(&mut self, text: &Compilable, pass: usize, variant: Variant) -> Outcome {
        self.side(text, pass, variant).map_err(|errors| errors.clone())?.finish(&text.effect, variant)
    }

    /// Like [`Self::build`], for a caller that can do nothing without the program.
    pub fn require(&mut self, text: &Compilable, pass: usize, variant: Variant) -> anyhow::Result<Rc<Linked>> {
        Ok(self.build(text, pass, variant).map_err(|mut errors| errors.remove(0))?)
    }

    /// The text that answers, which the driver has been given.
    fn side(&mut self, text: &Compilable, pass: usize, variant: Variant) -> Result<&mut Side, &mut Vec<Diagnostic>> {
        let (Compilable { effect, stage_files }, compiler, choice) = (text, &mut self.compiler, self.choice);
        let key = (Shared(effect.clone()), Shared(stage_files.clone()));
        let Ok(builds) = self.builds.get_or_make(key, || Ok::<_, Infallible>(Builds::new()));
        let Build { exact, twin } = builds.entry((pass, variant)).or_insert_with(|| {
            self.assembled += 1;
            let exact = effect.assemble(pass, variant, &mut &**stage_files).map(|text| compiler.side(text));
            let wants_twin = choice != Choice::Exact && exact.is_ok();
            let twin = wants_twin.then(|| effect.assemble_twin(pass, variant, &mut &**stage_files));
            Build { exact, twin: twin.flatten().map(|text| compiler.side(text)) }
        });
        let exact = exact.as_mut()?;
        let takes_twin = choice == Choice::Twin || choice == Choice::Quickest && !exact.is_ready();
        if let Some(twin) = twin.as_mut().filter(|twin| takes_twin && twin.is_ready())
            && twin.finish(effect, variant).is_ok()
        {
            return Ok(twin);
        }
        compiler.start(exact, variant);
        Ok(exact)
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
                are_ready &= side.is_ready().then(|| side.finish(effect, variant)).is_some();
            }
        }
        are_ready
    }

    pub fn trim(&mut self) {
        self.builds.trim();
        self.compiler.stages.retain(|_, stage| stage.strong_count() > 0);
        self.compiler.compiled.retain(|_, compiled| compiled.strong_count() > 0);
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

impl Side {
    fn digest(&self) -> blake3::Hash {
        blake3::hash(&Vec::from_iter(self.hashes.iter().flat_map(|hash| *hash.as_bytes())))
    }

    fn is_ready(&self) -> bool {
        self.outcome.is_some()
            || self.compiled.as_ref().is_some_and(|own| own.as_ref().map_or(true, |own| own.program.is_ready()))
    }

    /// It must have been started.
    fn finish(&mut self, effect: &Effect, variant: Variant) -> Outcome {
        let finish = || match self.compiled.as_ref().expect("it has been started") {
            Ok(compiled) => link(effect, variant, &self.text, compiled),
            Err(error) => Err(vec![error.clone()]),
        };
        self.outcome.get_or_insert_with(finish).clone()
    }
}

impl Compiler {
    /// It has its program already if the driver has had the same text before.
    fn side(&self, text: shader::Program) -> Side {
        let hashes = text.stages.iter().map(|(_, unit)| blake3::hash(unit.text.as_bytes())).collect();
        let side = Side { text, hashes, compiled: None, outcome: None };
        Side { compiled: self.compiled.get(&side.digest()).and_then(Weak::upgrade).map(Ok), ..side }
    }

    fn start(&mut self, side: &mut Side, variant: Variant) {
        if side.compiled.is_none() {
            side.compiled = Some(self.compile(side, variant).map_err(Diagnostic::from));
        }
    }

    fn compile(&mut self, side: &Side, variant: Variant) -> anyhow::Result<Rc<Compiled>> {
        let (text, hashes, digest) = (&side.text, side.hashes.iter().copied(), side.digest());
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
            started: Instant::now(),
            tried_numbers: RefCell::default(),
            digest,
        });
        self.compiled.insert(digest, Rc::downgrade(&compiled));
        let count = if text.lifted.is_empty() { &mut self.count } else { &mut self.twins };
        *count += usize::from(!variant.purpose.is_host_pass());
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
    let numbers: AHashMap<_, _> = text.lifted.numbers.iter().map(|(name, value)| (name, *value)).collect();
    let with_source = |uniform: &Uniform| {
        let mut uniform = uniform.clone();
        if let Some((_, default)) = text.lifted.defaults.iter().find(|(name, _)| *name == uniform.name) {
            let is_float = matches!(uniform.kind, Type::Vector(Scalar::Float, _));
            uniform.initial = default.iter().map(|&x| if is_float { gl::shortest(x as f32) } else { x }).collect();
        }
        let own = numbers.get(&uniform.name).map(|&number| UniformSource::Number(number));
        let source = own.unwrap_or_else(|| source(effect, &effect.passes[text.pass], &uniform));
        (uniform, source)
    };
    let mut uniforms: Vec<_> = uniforms.iter().map(with_source).collect();
    if let Some(error) = uniforms.iter().find_map(|(uniform, _)| misfit(effect, uniform)) {
        return Err(vec![error]);
    }
    let values = Vec::from_iter(text.lifted.numbers.iter().map(|(_, value)| f64::from(*value)));
    if compiled.cost.get().is_none() || has_leapt(&values, &compiled.tried_numbers.borrow()) {
        compiled.cost.set(None);
        compiled.tried_numbers.replace(values);
    }
    uniforms.sort_by_cached_key(|(uniform, _)| effect.declaration_index(&user_spelling(&uniform.name)));
    let inputs = compiled.program.inputs();
    Ok(Rc::new(Linked {
        variant,
        warnings: messages,
        may_move_vertices: effect.has_own_vertex_stage() || text.has_edited_vertex_stage(),
        compiled: compiled.clone(),
        uniforms,
        attributes: inputs.iter().map(|(name, location)| (*location, effect.attribute(name))).collect(),
        attribute_names: inputs.into_iter().map(|(name, _)| name).collect(),
    }))
}

/// An error, if a `bind` key gives a uniform what its type cannot hold.
fn misfit(effect: &Effect, uniform: &Uniform) -> Option<Diagnostic> {
    let name = user_spelling(&uniform.name);
    let (own, _) = effect.bindings.find(&name).filter(|(own, _)| own.authority == Authority::Bound)?;
    let error =
        format!("`{name}` is a uniform {}, and cannot be fed `{}`", uniform.kind.name(), feed_names::name(own.feed));
    let place = effect.declaration(&name).and_then(|own| own.place.clone());
    (!feed_names::fits(own.feed, uniform.kind))
        .then(|| Diagnostic::error(error).at(place).help("`ndotl list` shows what `bind.NAME` takes"))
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
    let binding = effect.bindings.find(&name);
    let parameter = || {
        let start = binding.map(|(own, _)| &own.start);
        UniformSource::Parameter(Parameter::new(
            &name,
            uniform.kind,
            &uniform.initial,
            effect.declaration(&name),
            start,
        ))
    };
    let size_of = samplers::resolution_of(&name).filter(|own| !is_stated && is_sampler(own));
    if let Some((own, element)) = binding.filter(|(own, _)| own.authority != Authority::Guessed || size_of.is_none()) {
        if let Feed::Uniform(builtin) = own.feed { UniformSource::Builtin(builtin, element) } else { parameter() }
    } else if !is_stated && let Some(builtin) = builtin::find(&name, &uniform.kind.name(), effect.encodes_for_itself())
    {
        UniformSource::Builtin(builtin, bindings::element(&name))
    } else if let Some(sampler) = size_of {
        UniformSource::SizeOf(sampler)
    } else {
        parameter()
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
        let fed = self
            .uniforms
            .iter()
            .filter(|(_, source)| !matches!(source, UniformSource::Parameter(_) | UniformSource::Number(_)));
        fed.map(|(uniform, _)| uniform.name.as_str())
    }

    pub fn reads(&self, builtin: BuiltinUniform) -> bool {
        self.uniforms.iter().any(|(_, source)| matches!(source, UniformSource::Builtin(own, _) if *own == builtin))
    }
}
