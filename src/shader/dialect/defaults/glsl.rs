//! The initialiser of a `uniform` or of an `#iUniform`, in every stage that declares it.

use std::sync::Arc;

use super::aggregates;
use super::words::{Members, NewValue, Words};
use crate::files::Splice;
use crate::shader::effect::Effect;
use crate::shader::interface::parameters::{comment_words, means_color, user_spelling};
use crate::shader::rewrite::version::Version;
use crate::shader::source::file::File;
use crate::shader::source::lexer::Token;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};

const IN_A_MACRO: &str = "a macro declares it";
const NOT_WRITTEN_OUT: &str = "its initialiser does not list the members one by one";

pub fn splices(effect: &Effect, value: NewValue, all: Members) -> Result<Vec<(Arc<File>, Splice)>, &'static str> {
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
            true if forbids_initializers(&effect.file) => return Err("its GLSL version allows no initialiser"),
            true if members.is_empty() => {
                vec![new_initializer(effect, root, declarator, (value.whole(""), value.parameter.is_color))]
            }
            true => {
                vec![new_initializer(effect, root, declarator, aggregates::initializer(module, uniform.ty, root, all)?)]
            }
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

/// Only what differs is replaced, so that spacing, comments and the other components' expressions stay.
fn replace(old: Words, value: NewValue) -> Vec<Splice> {
    let is_constructor = |head: &str| ["", "color3", &value.parameter.kind.name()].contains(&head);
    match old.call().filter(|(head, _)| is_constructor(head)).as_ref().map(|(_, arguments)| arguments.as_slice()) {
        Some(each) if each.len() == value.numbers.len() => {
            value.replacing(each, |index, old| value.in_glsl(index, old))
        }
        Some([only]) => vec![only.replaced_by(value.list(only.text(only.count() - 1)))],
        _ if value.numbers.len() == 1 => value.replacing(&[old], |_, old| value.whole(old)),
        _ => vec![old.replaced_by(value.whole(""))],
    }
}

/// Without an initialiser, its name or its use made it a colour. With one, only a comment does.
fn new_initializer(effect: &Effect, name: &str, declarator: Words, (text, is_color): (String, bool)) -> Splice {
    let comment = effect.declaration(name).map_or("", |own| &own.comment);
    let mark = if is_color && !comment_words(comment).any(means_color) { " /* color */" } else { "" };
    Splice { range: declarator.end()..declarator.end(), text: format!(" = {text}{mark}") }
}
