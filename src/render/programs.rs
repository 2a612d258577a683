//! Compiles each text once, and keeps a shader's last good program while its files are broken.

use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use ahash::AHashMap;

use super::pace::Cost;
use crate::diagnostic::Diagnostic;
use crate::gl::{self, Gl, Uniform};
use crate::scene::Rate;
use crate::shader::interface::parameters::{Parameter, user_spelling};
use crate::shader::interface::{
    attributes::Attribute,
    builtin::{self, BuiltinUniform},
    samplers,
};
use crate::shader::{self, Effect, Stage, Variant};
use crate::store::{Reads, ShaderKey, Shaders, Tree};

pub type Outcome = Result<Rc<Linked>, Vec<Diagnostic>>;

/// A GL program. Texts that differ only in comments share one.
pub(super) struct Compiled {
    pub program: gl::Program,
    uniforms: OnceCell<Vec<Uniform>>,
    /// `None` until it has been tried on a few pixels.
    pub cost: Cell<Option<Cost>>,
    pub digest: blake3::Hash,
}

/// A program that works, with what each of its inputs wants.
pub struct Linked {
    pub shader: Arc<Effect>,
    pub variant: Variant,
    pub warnings: Vec<Diagnostic>,
    /// Whether the user's code has a say in where vertices land.
    pub(super) may_move_vertices: bool,
    pub(super) compiled: Rc<Compiled>,
    pub(super) uniforms: Vec<(Uniform, Wants)>,
    pub(super) inputs: Vec<(u32, Option<Attribute>)>,
}

pub(super) enum Wants {
    /// With the index, if it is an element of an array.
    BuiltinUniform(BuiltinUniform, usize),
    /// The size of the image in this sampler.
    SizeOf(String),
    Parameter(Parameter),
}

struct Build {
    shader: Arc<Effect>,
    variant: Variant,
    /// The stage files that went into it, and the value of [`Shaders::changes`] when they were last checked.
    reads: Reads,
    checked: u64,
    started: Result<(shader::Program, Rc<Compiled>), Vec<Diagnostic>>,
    outcome: Option<Outcome>,
}

#[derive(Default)]
struct Entry {
    builds: Vec<Build>,
    good: Vec<(Rate, Rc<Linked>)>,
    is_used: bool,
}

pub struct Programs {
    gl: Gl,
    entries: AHashMap<ShaderKey, Entry>,
    stages: AHashMap<(Stage, blake3::Hash), Weak<gl::Shader>>,
    compiled: AHashMap<blake3::Hash, Weak<Compiled>>,
    pub linked: usize,
}

impl Programs {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), entries: AHashMap::new(), stages: AHashMap::new(), compiled: AHashMap::new(), linked: 0 }
    }

    /// Hands the text to the driver without waiting, so that one with threads compiles all views at once.
    pub fn start(&mut self, shaders: &mut Shaders, key: &ShaderKey, shader: &Arc<Effect>, variant: Variant) -> usize {
        let entry = self.entries.entry(key.clone()).or_default();
        entry.is_used = true;
        let is_this = |build: &Build| Arc::ptr_eq(&build.shader, shader) && build.variant == variant;
        if let Some(index) = entry.builds.iter().position(is_this) {
            let build = &mut entry.builds[index];
            if build.checked == shaders.changes || shaders.sources.are_current(&key.library(), &build.reads) {
                build.checked = shaders.changes;
                return index;
            }
        }
        let library = key.library();
        let mut reader = shaders.sources.reader(&library, &Tree::Disk);
        let started =
            shader.assemble(&shader.passes[0], variant, &mut reader).and_then(|text| match self.compile(&text) {
                Ok(compiled) => Ok((text, compiled)),
                Err(error) => Err(vec![error.into()]),
            });
        let build = Build {
            shader: shader.clone(),
            variant,
            reads: reader.reads,
            checked: shaders.changes,
            started,
            outcome: None,
        };
        let Entry { builds, good, .. } = self.entries.entry(key.clone()).or_default();
        let is_good = |old: &Build| good.iter().any(|(_, linked)| Arc::ptr_eq(&linked.shader, &old.shader));
        // A build of the last good text must not push out the present text's errors, or they would be compiled again.
        let is_fallback = is_good(&build);
        builds.retain(|old| !is_this(old) && (is_fallback || is_good(old) || Arc::ptr_eq(&old.shader, shader)));
        builds.push(build);
        builds.len() - 1
    }

    pub fn build(&mut self, shaders: &mut Shaders, key: &ShaderKey, shader: &Arc<Effect>, variant: Variant) -> Outcome {
        let index = self.start(shaders, key, shader, variant);
        let Build { started, outcome, .. } = &mut self.entries.entry(key.clone()).or_default().builds[index];
        let finish =
            || started.as_ref().map_err(Vec::clone).and_then(|(text, compiled)| link(shader, variant, text, compiled));
        outcome.get_or_insert_with(finish).clone()
    }

    fn compile(&mut self, text: &shader::Program) -> anyhow::Result<Rc<Compiled>> {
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
        let compiled = Rc::new(Compiled { program, uniforms: OnceCell::new(), cost: Cell::new(None), digest });
        self.compiled.insert(digest, Rc::downgrade(&compiled));
        self.linked += 1;
        Ok(compiled)
    }

    pub fn remember(&mut self, key: &ShaderKey, rate: Rate, linked: &Rc<Linked>) {
        let good = &mut self.entries.entry(key.clone()).or_default().good;
        good.retain(|(own, _)| *own != rate);
        good.push((rate, linked.clone()));
    }

    /// The program last shown at this rate, or else at another.
    pub fn last_good(&mut self, key: &ShaderKey, rate: Rate) -> Option<Rc<Linked>> {
        let entry = self.entries.get_mut(key)?;
        entry.is_used = true;
        entry.good.iter().find(|(own, _)| *own == rate).or(entry.good.last()).map(|(_, linked)| linked.clone())
    }

    pub fn trim(&mut self) {
        self.entries.retain(|_, entry| std::mem::take(&mut entry.is_used));
        self.stages.retain(|_, stage| stage.strong_count() > 0);
        self.compiled.retain(|_, compiled| compiled.strong_count() > 0);
    }
}

fn link(shader: &Arc<Effect>, variant: Variant, text: &shader::Program, compiled: &Rc<Compiled>) -> Outcome {
    let mut messages = Vec::new();
    let mut is_sound = true;
    for (index, stage) in compiled.program.shaders.iter().enumerate() {
        let (is_compiled, log) = stage.outcome();
        messages.extend(shader.diagnose(text, Some(index), &log, !is_compiled));
        is_sound &= is_compiled;
    }
    if is_sound {
        let log;
        (is_sound, log) = compiled.program.outcome();
        // A link's warnings repeat the compiler's, or speak of the host's stages.
        messages.extend(shader.diagnose(text, None, &log, !is_sound).into_iter().filter(Diagnostic::is_error));
        messages.extend(shader.warnings.iter().chain(&text.warnings).cloned());
    }
    if !is_sound {
        return Err(messages);
    }

    let uniforms = compiled.uniforms.get_or_init(|| compiled.program.uniforms());
    let mut uniforms: Vec<_> = uniforms.iter().map(|uniform| (uniform.clone(), wants(shader, uniform))).collect();
    uniforms.sort_by_cached_key(|(uniform, _)| {
        let declaration = shader.declaration(&user_spelling(&uniform.name));
        shader.declarations.iter().position(|own| declaration.is_some_and(|found| found.name == own.name))
    });
    let inputs =
        compiled.program.inputs().into_iter().map(|(name, location)| (location, shader.attribute(&name))).collect();
    Ok(Rc::new(Linked {
        shader: shader.clone(),
        variant,
        warnings: messages,
        may_move_vertices: shader.has_own_vertex_stage() || text.has_edited_stage(),
        compiled: compiled.clone(),
        uniforms,
        inputs,
    }))
}

fn wants(shader: &Effect, uniform: &Uniform) -> Wants {
    let name = user_spelling(&uniform.name);
    let is_sampler =
        |sampler: &String| samplers::input_image(sampler).is_some() || shader.declaration(sampler).is_some();
    if let Some(feed) = builtin::find(&name, &uniform.kind.name(), !shader.is_lighting_model()) {
        let index = name.strip_suffix(']').and_then(|name| name.rsplit_once('[')?.1.parse().ok());
        Wants::BuiltinUniform(feed, index.unwrap_or(0))
    } else if let Some(sampler) = samplers::resolution_of(&name).filter(is_sampler) {
        Wants::SizeOf(sampler)
    } else {
        Wants::Parameter(Parameter::new(&name, uniform.kind, &uniform.initial, shader.declaration(&name)))
    }
}

impl Linked {
    /// In the order of their declarations.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.uniforms
            .iter()
            .filter_map(|(_, wants)| if let Wants::Parameter(parameter) = wants { Some(parameter) } else { None })
    }

    pub(super) fn is_fed(&self, name: &str) -> bool {
        self.uniforms.iter().any(|(uniform, wants)| uniform.name == name && !matches!(wants, Wants::Parameter(_)))
    }

    pub fn reads(&self, feed: BuiltinUniform) -> bool {
        self.uniforms.iter().any(|(_, wants)| matches!(wants, Wants::BuiltinUniform(own, _) if *own == feed))
    }
}
