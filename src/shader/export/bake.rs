//! Writes current values into the declarations of uniforms.

use ahash::{AHashMap, AHashSet};

use super::options::{Glsl, Options};
use crate::diagnostic::Diagnostic;
use crate::shader::interface::builtin;
use crate::shader::rewrite::declarations::{Change, change_globals};
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::types::{BaseType, Numeric, ValueType};

type ValuesByPath = AHashMap<String, Vec<f64>>;

/// `name` gives the name by which `values` knows a uniform, or nothing for one to remove.
///
/// GLSL ES has no initialisers for uniforms, so there a parameter becomes a constant.
pub fn bake(
    module: &Module,
    edits: &mut Edits,
    name: &dyn Fn(&Variable) -> Option<String>,
    values: &ValuesByPath,
    options: &Options,
) -> Result<(), Vec<Diagnostic>> {
    let is_es = options.glsl == Glsl::Es300;
    let set: AHashSet<_> = values.keys().filter_map(|path| path.split(['.', '[']).next()).collect();
    let mut changes = AHashMap::new();
    for uniform in module.uniforms().filter(|uniform| uniform.scope == VariableScope::Global) {
        let Some(name) = name(uniform) else {
            changes.insert(uniform.token, Change::Remove);
            continue;
        };
        let declarator = module.declaration(uniform).1;
        let value = match builtin::find(&name, module.type_name(uniform), false) {
            // A matrix that is left at some old value would only hide that nothing sets it.
            Some(feed) => (uniform.ty.numeric().filter(|own| !own.is_matrix() && !is_es))
                .and_then(|own| Some(literal(own, &(options.fed)(feed, 0)?))),
            None if set.contains(name.as_str()) => {
                Some(constructor(module, edits, uniform.ty, &name, values).ok_or_else(|| {
                    let error = Diagnostic::error(format!("cannot write the value of `{name}`"));
                    let help = "it can be a number, a vector, a square matrix, or an array or a struct of those";
                    vec![error.at(module.stream.place(uniform.token)).help(help)]
                })?)
            }
            // The program does not read it, so it stays as it is.
            None => {
                changes.extend(
                    (is_es && declarator.initializer.is_some()).then_some((uniform.token, Change::Requalify("const"))),
                );
                continue;
            }
        };
        changes.extend((is_es && value.is_some()).then_some((uniform.token, Change::Requalify("const"))));
        match (value, declarator.initializer) {
            (Some(value), Some(old)) => edits.replace(module.tree.expression(old).tokens(), value),
            (Some(value), None) => edits.insert_after(declarator.tokens.end - 1, &format!(" = {value}")),
            (None, _) => edits.remove(declarator.tokens.end..module.tree.declarator_tokens(declarator).end),
        }
    }
    change_globals(module, edits, |variable| changes.get(&variable.token).copied().unwrap_or(Change::Keep));
    Ok(())
}

/// An expression for the value that the driver knows as `path`. What the program never reads is 0.
fn constructor(module: &Module, edits: &Edits, ty: ValueType, path: &str, values: &ValuesByPath) -> Option<String> {
    let types = &module.semantics.types;
    let name = |ty| match types.structure(ty) {
        Some(own) => Some(edits.word(&module.stream, own.name?).to_owned()),
        None => module.spell_type(ty),
    };
    let (name, parts): (_, Option<Vec<_>>) = if let Some(array) = types.array(ty) {
        // Where the length is not stated, the driver has made it as long as the program needs.
        let prefix = format!("{path}[");
        let read = values.keys().filter_map(|name| name.strip_prefix(&prefix)?.split(']').next()?.parse::<u32>().ok());
        let length = array.length.or_else(|| read.max().map(|last| last + 1))?;
        let element = |index| constructor(module, edits, array.element, &format!("{prefix}{index}]"), values);
        (name(array.element)? + "[]", (0..length).map(element).collect())
    } else if let Some(own) = types.structure(ty) {
        let members = own.members.iter().map(|&member| module.semantics.variable(member));
        let member =
            |own: &Variable| constructor(module, edits, own.ty, &format!("{path}.{}", module.text(own.name)), values);
        (name(ty)?, members.map(member).collect())
    } else {
        return Some(literal(ty.numeric()?, values.get(path).map_or(&[], Vec::as_slice)));
    };
    Some(format!("{name}({})", parts?.join(", ")))
}

fn literal(ty: Numeric, numbers: &[f64]) -> String {
    let spell = |index| {
        let x = numbers.get(index).copied().unwrap_or(0.0);
        match ty.scalar {
            BaseType::Bool => (x != 0.0).to_string(),
            BaseType::Int => x.to_string(),
            BaseType::Uint => format!("{x}u"),
            BaseType::Float | BaseType::Double => format!("{:?}", x as f32),
        }
    };
    let words: Vec<_> = (0..ty.count()).map(spell).collect();
    match words.as_slice() {
        [only] => only.clone(),
        [first, rest @ ..] if !ty.is_matrix() && rest.iter().all(|word| word == first) => {
            format!("{}({first})", ty.name())
        }
        _ => format!("{}({})", ty.name(), words.join(", ")),
    }
}
