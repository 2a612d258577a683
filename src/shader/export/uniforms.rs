//! Takes the values out of a stage's uniforms, for a module of three.js to set.

use ahash::AHashMap;

use super::options::Options;
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::interface::material::MaterialUniform;
use crate::shader::rewrite::declarations::{Change, change_globals};
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::types::{BaseType, Numeric, ValueType};

pub struct Uniform {
    /// As the stage declares it.
    pub name: String,
    pub value: Value,
}

pub enum Value {
    /// In JavaScript.
    Literal(String),
    /// Each material has its own. A map has no shape.
    Material(MaterialUniform, Option<Numeric>),
    /// The image of the model's sampler of this name.
    Image(String),
}

/// Vectors and matrices of floats get the classes of three.js, so that their methods work.
pub fn literal(shape: Numeric, numbers: &[f64]) -> String {
    let spell = |index| match (shape.scalar, numbers.get(index).copied().unwrap_or(0.0) as f32) {
        (BaseType::Bool, x) => (x != 0.0).to_string(),
        (BaseType::Int | BaseType::Uint, _) => numbers.get(index).unwrap_or(&0.0).to_string(),
        (_, x) => x.to_string().replace("inf", "Infinity"),
    };
    let list = Vec::from_iter((0..shape.count()).map(spell)).join(", ");
    match (shape.scalar, shape.columns, shape.rows) {
        (_, 1, 1) => list,
        (BaseType::Float, 1, size) => format!("new THREE.Vector{size}({list})"),
        (BaseType::Float, size @ 3.., rows) if size == rows => format!("new THREE.Matrix{size}().fromArray([{list}])"),
        _ => format!("[{list}]"),
    }
}

/// `numbers` gives the value at a path such as `lamps[1].color`. `None` for a type that a module cannot set.
fn nested(
    module: &Module,
    edits: &Edits,
    ty: ValueType,
    path: &str,
    numbers: &dyn Fn(&str) -> Vec<f64>,
) -> Option<String> {
    let types = &module.semantics.types;
    if let Some(array) = types.array(ty) {
        let element = |index| nested(module, edits, array.element, &format!("{path}[{index}]"), numbers);
        let elements: Vec<_> = (0..array.length?).map(element).collect::<Option<_>>()?;
        // An array of vectors that have no class is one flat list.
        let is_flat = array.element.numeric().is_some() && elements.first()?.starts_with('[');
        Some(format!("[{}]{}", elements.join(", "), if is_flat { ".flat()" } else { "" }))
    } else if let Some(own) = types.structure(ty) {
        let member = |&member| {
            let Variable { name, ty, .. } = *module.semantics.variable(member);
            let value = nested(module, edits, ty, &format!("{path}.{}", module.text(name)), numbers)?;
            Some(format!("{}: {value}", edits.word(&module.stream, name)))
        };
        Some(format!("{{ {} }}", own.members.iter().map(member).collect::<Option<Vec<_>>>()?.join(", ")))
    } else {
        Some(literal(ty.numeric()?, &numbers(path)))
    }
}

fn value(module: &Module, edits: &Edits, uniform: &Variable, options: &Options) -> Option<Value> {
    let (name, kind) = (module.text(uniform.name), module.type_name(uniform));
    let is_read = |path: &String| path.split(['.', '[']).next() == Some(name);
    let numbers: &dyn Fn(&str) -> Option<Vec<f64>> = match builtin::find(name, kind, false) {
        Some(BuiltinUniform::Material(own)) => return Some(Value::Material(own, uniform.ty.numeric())),
        Some(feed) => &move |path| {
            let index = path.strip_suffix(']').and_then(|own| own.rsplit('[').next()?.parse().ok());
            (options.fed)(feed, index.unwrap_or(0))
        },
        None if kind == "sampler2D" => return Some(Value::Image(name.to_owned())),
        None if options.parameters.keys().any(is_read) => &|path| options.parameters.get(path).cloned(),
        None => return None,
    };
    nested(module, edits, uniform.ty, name, &|path| numbers(path).unwrap_or_default()).map(Value::Literal)
}

/// GLSL ES has no initialisers for uniforms. One that the program does not read becomes a constant, and one that is not
/// `wanted` is removed.
pub fn take_out(
    module: &Module,
    edits: &mut Edits,
    wanted: &dyn Fn(&Variable) -> bool,
    options: &Options,
) -> Vec<Uniform> {
    let (mut uniforms, mut changes) = (Vec::new(), AHashMap::new());
    for uniform in module.uniforms().filter(|uniform| uniform.scope == VariableScope::Global) {
        let declarator = module.declaration(uniform).1;
        match value(module, edits, uniform, options) {
            _ if !wanted(uniform) => drop(changes.insert(uniform.token, Change::Remove)),
            Some(value) => {
                edits.remove(declarator.tokens.end..module.tree.declarator_tokens(declarator).end);
                // The initialiser may have been what gave the array its length.
                if let ([None], Some(array)) = (&declarator.lengths[..], module.semantics.types.array(uniform.ty)) {
                    edits.insert_before(declarator.tokens.end - 1, &array.length.unwrap_or(1).to_string());
                }
                uniforms.push(Uniform { name: edits.spelling(&module.stream, uniform.token).to_owned(), value });
            }
            None => changes.extend(declarator.initializer.map(|_| (uniform.token, Change::Requalify("const")))),
        }
    }
    change_globals(module, edits, |variable| changes.get(&variable.token).copied().unwrap_or(Change::Keep));
    uniforms
}
