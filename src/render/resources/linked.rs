//! A program that has linked, and what each of its inputs is to be given.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use ahash::AHashMap;

use crate::diagnostic::Diagnostic;
use crate::gl::{self, Uniform};
use crate::shader::buffers::PassInput;
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::bindings::{self, Authority, Feed};
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::interface::parameters::{Parameter, Scalar, Type, user_spelling};
use crate::shader::interface::{feed_names, samplers};
use crate::shader::{self, Effect, Pass, Variant};

pub type Outcome = Result<Rc<Linked>, Vec<Diagnostic>>;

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

type Interface = (Vec<Uniform>, Vec<(String, u32)>);

/// A GL program. Texts that differ only in comments share one.
pub struct Compiled {
    pub program: gl::Program,
    /// Its uniforms, and its attributes with their locations.
    interface: OnceCell<Interface>,
    /// `None` until it has been tried on a few pixels.
    pub cost: Cell<Option<Cost>>,
    /// The first draw may include the rest of the compile, so its time says nothing.
    pub has_drawn: Cell<bool>,
    pub(super) started: Instant,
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

pub(super) fn link(effect: &Effect, variant: Variant, text: &shader::Program, compiled: &Rc<Compiled>) -> Outcome {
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

    let (uniforms, inputs) =
        compiled.interface.get_or_init(|| (compiled.program.uniforms(), compiled.program.inputs()));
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
    if compiled.cost.get().is_none()
        || text.lifted.may_steer_loops && has_leapt(&values, &compiled.tried_numbers.borrow())
    {
        compiled.cost.set(None);
        compiled.tried_numbers.replace(values);
    }
    uniforms.sort_by_cached_key(|(uniform, _)| effect.declaration_index(&user_spelling(&uniform.name)));
    Ok(Rc::new(Linked {
        variant,
        warnings: messages,
        may_move_vertices: effect.has_own_vertex_stage() || text.has_edited_vertex_stage(),
        compiled: compiled.clone(),
        uniforms,
        attributes: inputs.iter().map(|(name, location)| (*location, effect.attribute(name))).collect(),
        attribute_names: inputs.iter().map(|(name, _)| name.clone()).collect(),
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

impl Compiled {
    pub(super) fn new(program: gl::Program, digest: blake3::Hash) -> Self {
        let (interface, cost, has_drawn, tried_numbers) = Default::default();
        Self { program, interface, cost, has_drawn, started: Instant::now(), tried_numbers, digest }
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
