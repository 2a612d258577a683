//! The initialiser of a `uniform` or of an `#iUniform`, in every stage that declares it.

use std::sync::Arc;

use super::words::{NewValue, Words};
use crate::files::Splice;
use crate::shader::effect::Effect;
use crate::shader::interface::parameters::{Type, comment_words, means_color, user_spelling};
use crate::shader::rewrite::version::Version;
use crate::shader::source::file::File;
use crate::shader::source::lexer::Token;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};

const IN_A_MACRO: &str = "a macro declares it";
const NOT_WRITTEN_OUT: &str = "its initialiser does not list the members one by one";

pub fn splices(effect: &Effect, value: NewValue) -> Result<Vec<(Arc<File>, Splice)>, &'static str> {
    let name = &value.parameter.name;
    let (root, members) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
    let named = |module| Module::uniforms(module).map(move |uniform| (module, uniform));
    let mut uniforms =
        Vec::from_iter(effect.modules().flat_map(named).filter(|(own, it)| user_spelling(own.text(it.name)) == root));
    let has_initializer =
        |(module, uniform): &(&Module, &Variable)| module.declaration(uniform).1.initializer.is_some();
    let is_bare = !uniforms.iter().any(has_initializer);
    uniforms.retain(|own| is_bare || has_initializer(own));
    let mut splices = Vec::new();
    for (module, uniform) in &uniforms {
        let (file, line) = module.stream.origin(uniform.token);
        let declarator = declarator(file, line, module.stream.tokens[uniform.token], root).ok_or(IN_A_MACRO)?;
        let own = match is_bare {
            true if uniform.scope != VariableScope::Global => {
                return Err("a member of a uniform block takes no initialiser");
            }
            true if !members.is_empty() => return Err("its struct or array has no initialiser"),
            true if forbids_initializers(&effect.file) => return Err("its GLSL version allows no initialiser"),
            true => vec![new_initializer(effect, declarator, value)],
            false => {
                let initializer = declarator.after(declarator.until(&["="]).count());
                if initializer.count() == 0 || (0..initializer.count()).any(|index| initializer.text(index) == "#") {
                    return Err("the preprocessor puts its initialiser together");
                }
                replace(member(module, uniform, initializer, members).ok_or(NOT_WRITTEN_OUT)?, value)
            }
        };
        splices.extend(own.into_iter().map(|splice| (file.clone(), splice)));
    }
    if uniforms.is_empty() { Err("no file declares it") } else { Ok(splices) }
}

/// ndotl would take one, but the user's own engine would not: GLSL ES has none, and desktop GLSL has them from 1.20.
fn forbids_initializers(file: &File) -> bool {
    let version = Version::of(file);
    version.line.is_some() && [100, 110, 300, 310, 320].contains(&version.number)
}

/// From the name to the end of any initialiser.
fn declarator<'a>(file: &'a File, line: usize, token: Token, name: &str) -> Option<Words<'a>> {
    let words = Words::from_line(file, line);
    // In a file that its dialect has rewritten, only the lines are still the same.
    let is_name = |&index: &usize| {
        words.text(index) == name && (file.is_rewritten() || words.tokens[index].offset == token.offset)
    };
    let mut in_line = (0..words.count()).take_while(|&index| words.tokens[index].line as usize == line);
    let first = in_line.find(is_name).filter(|_| !token.has(Token::EXPANDED))?;
    let ends: &[&str] = if words.text(0) == "#" { &[";", "in", "step"] } else { &[",", ";"] };
    Some(words.part(first..words.count()).until(ends))
}

/// The part of an initialiser that gives the member at `path`, such as `[1].color`.
fn member<'a>(module: &Module, uniform: &Variable, mut words: Words<'a>, path: &str) -> Option<Words<'a>> {
    let (types, mut ty) = (&module.semantics.types, uniform.ty);
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let (head, arguments) = words.call()?;
        if !head.is_empty() && module.spell_type(types.innermost(ty))? != head {
            return None;
        }
        let index;
        (index, ty) = match types.array(ty) {
            Some(array) => (step.parse().ok()?, array.element),
            None => {
                let members = types.structure(ty)?.members.iter().map(|id| &module.semantics.variables[id.index()]);
                let (index, own) = members.enumerate().find(|(_, own)| user_spelling(module.text(own.name)) == step)?;
                (index, own.ty)
            }
        };
        words = *arguments.get(index)?;
    }
    Some(words)
}

fn list(value: NewValue, old: &str) -> String {
    let mut numbers = Vec::from_iter((0..value.numbers.len()).map(|index| value.in_glsl(index, old)));
    // One number fills a vector, but only the diagonal of a matrix.
    if matches!(value.parameter.kind, Type::Vector(..)) && numbers.iter().all(|own| *own == numbers[0]) {
        numbers.truncate(1);
    }
    numbers.join(", ")
}

fn whole(value: NewValue, old: &str) -> String {
    match value.numbers {
        [_] => value.in_glsl(0, old),
        _ => format!("{}({})", value.parameter.kind.name(), list(value, old)),
    }
}

/// Only what differs is replaced, so that spacing, comments and the other components' expressions stay.
fn replace(old: Words, value: NewValue) -> Vec<Splice> {
    let is_constructor = |head: &str| ["", "color3", &value.parameter.kind.name()].contains(&head);
    match old.call().filter(|(head, _)| is_constructor(head)).as_ref().map(|(_, arguments)| arguments.as_slice()) {
        Some(each) if each.len() == value.numbers.len() => {
            value.replacing(each, |index, old| value.in_glsl(index, old))
        }
        Some([only]) => vec![only.replaced_by(list(value, only.text(only.count() - 1)))],
        _ if value.numbers.len() == 1 => value.replacing(&[old], |_, old| whole(value, old)),
        _ => vec![old.replaced_by(whole(value, ""))],
    }
}

/// Without an initialiser, its name made it a colour. With one, only a comment does.
fn new_initializer(effect: &Effect, declarator: Words, value: NewValue) -> Splice {
    let comment = effect.declaration(&value.parameter.name).map_or("", |own| &own.comment);
    let is_marked = !value.parameter.is_color || comment_words(comment).any(means_color);
    let (end, mark) = (declarator.end(), if is_marked { "" } else { " /* color */" });
    Splice { range: end..end, text: format!(" = {}{mark}", whole(value, "")) }
}
