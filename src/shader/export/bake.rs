//! Writes current values into the declarations of uniforms.

use ahash::AHashMap;

use super::{Glsl, Options};
use crate::diagnostic::Diagnostic;
use crate::shader::code::Code;
use crate::shader::edits::Edits;
use crate::shader::interface::builtin;
use crate::shader::interface::parameters::{Scalar, Type};
use crate::shader::outline::{Storage, Variable};
use crate::shader::unit::Unit;

type Values = AHashMap<String, Vec<f64>>;

/// Each uniform gets a statement of its own. GLSL ES has no initialisers, so there a parameter becomes a constant.
pub fn bake(unit: &Unit, values: &Values, options: &Options) -> Result<Unit, Vec<Diagnostic>> {
    let (code, mut edits) = (Code::new(unit), Edits::default());
    let is_plain = |variable: &&Variable| variable.storage == Storage::Uniform && variable.block.is_none();
    let uniforms: Vec<_> = code.variables.iter().filter(is_plain).collect();
    for statement in uniforms.chunk_by(|a, b| a.statement == b.statement) {
        let first = statement[0];
        let kind = &unit.text[code.span(code.word(first.qualifiers.end)).start..code.span(first.name).start];
        let declare = |uniform: &&Variable| {
            let (keyword, value) = value(&code, uniform, values, options).map_err(|error| vec![error])?;
            let name =
                &unit.text[code.span_of(&uniform.declarator).start..code.span(code.word(uniform.declarator.end)).start];
            let equals = if name.ends_with(' ') { "= " } else { " = " };
            let declarator = value.map_or(name.trim_end().to_owned(), |value| [name, equals, &value].concat());
            Ok(format!("{keyword} {kind}{declarator};").replace('\n', " "))
        };
        let declarations: Vec<_> = statement.iter().map(declare).collect::<Result<_, Vec<_>>>()?;
        edits.replace(code.span_of(&first.statement), declarations.join(" "));
    }
    Ok(unit.with_text(edits.apply(&unit.text)))
}

/// The uniform's new qualifier and initialiser.
fn value(
    code: &Code,
    uniform: &Variable,
    values: &Values,
    options: &Options,
) -> Result<(&'static str, Option<String>), Diagnostic> {
    let is_es = options.glsl == Glsl::Es300;
    if let Some(feed) = builtin::find(uniform.name, uniform.kind, false) {
        // A matrix that is left at some old value would only hide that nothing sets it.
        let kind =
            Type::named(uniform.kind).filter(|kind| matches!(kind, Type::Vector(..)) && uniform.length.is_none());
        let value = kind.filter(|_| !is_es).and_then(|kind| Some(literal(kind, &(options.fed)(feed, 0)?)));
        return Ok(("uniform", value));
    }
    let is_part = |name: &String| name.split(['.', '[']).next() == Some(uniform.name);
    let value = match values.keys().any(is_part) {
        true => Some(constructor(code, uniform, uniform.name, values).ok_or_else(|| {
            Diagnostic::error(format!("cannot write the value of `{}`", uniform.name))
                .at(code.place(uniform.line, uniform.name))
                .help("it can be a number, a vector, a square matrix, or an array or a struct of those")
        })?),
        // The program does not read it.
        false => uniform.initializer.as_ref().map(|tokens| code.unit.text[code.span_of(tokens)].to_owned()),
    };
    Ok((if is_es && value.is_some() { "const" } else { "uniform" }, value))
}

/// An expression for the variable that the driver knows as `path`. What the program never reads is 0.
fn constructor(code: &Code, variable: &Variable, path: &str, values: &Values) -> Option<String> {
    let element = |path: &str| match Type::named(variable.kind) {
        Some(kind) => Some(literal(kind, values.get(path).map_or(&[], Vec::as_slice))),
        None => {
            let members = code.members(variable.kind);
            let member = |member: &Variable| constructor(code, member, &format!("{path}.{}", member.name), values);
            let members: Vec<_> = members.iter().map(member).collect::<Option<_>>()?;
            (!members.is_empty()).then(|| format!("{}({})", variable.kind, members.join(", ")))
        }
    };
    let Some(length) = &variable.length else { return element(path) };
    let stated = (length.len() == 1).then(|| whole_number(code, code.word(length.start))).flatten();
    let prefix = format!("{path}[");
    let read = values.keys().filter_map(|name| name.strip_prefix(&prefix)?.split(']').next()?.parse::<usize>().ok());
    let count = stated.or(read.max().map(|last| last + 1))?;
    let elements: Vec<_> = (0..count).map(|index| element(&format!("{prefix}{index}]"))).collect::<Option<_>>()?;
    Some(format!("{}[]({})", variable.kind, elements.join(", ")))
}

/// A number, or the one that a macro or a constant of that name stands for.
fn whole_number(code: &Code, word: &str) -> Option<usize> {
    let defined = code.directives.iter().filter_map(|line| match line.as_slice() {
        [_, define, name, value] if define.text == "define" && name.text == word => Some(value.text),
        _ => None,
    });
    let constant = code.tokens.windows(5).filter_map(|words| match [0, 1, 2, 3, 4].map(|at| words[at].text) {
        ["int", name, "=", value, ";"] if name == word => Some(value),
        _ => None,
    });
    [word].into_iter().chain(defined).chain(constant).find_map(|text| text.parse().ok())
}

fn literal(kind: Type, numbers: &[f64]) -> String {
    let spell = |index| {
        let x = numbers.get(index).copied().unwrap_or(0.0);
        match kind {
            Type::Vector(Scalar::Bool, _) => (x != 0.0).to_string(),
            Type::Vector(Scalar::Int, _) => x.to_string(),
            Type::Vector(Scalar::Uint, _) => format!("{x}u"),
            _ => format!("{:?}", x as f32),
        }
    };
    let words: Vec<_> = (0..kind.count()).map(spell).collect();
    match kind {
        Type::Vector(_, 1) => words.concat(),
        Type::Vector(..) if words.iter().all(|word| *word == words[0]) => format!("{}({})", kind.name(), words[0]),
        _ => format!("{}({})", kind.name(), words.join(", ")),
    }
}
