//! Changes single variables of a declaration that may have several, as `uniform float a, b;` has.

use crate::shader::source::lexer::TokenKind;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::print;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::TypeForm;

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Keep,
    Remove,
    /// These words take the place of its qualifiers.
    Requalify(&'static str),
}

/// Makes each global's change. A declaration is split where its variables come to differ. Call it after any renaming.
pub fn change_globals(module: &Module, edits: &mut Edits, mut change: impl FnMut(&Variable) -> Change) {
    let globals: Vec<_> = module.variables().filter(|variable| variable.scope == VariableScope::Global).collect();
    for variables in globals.chunk_by(|a, b| a.declaration == b.declaration) {
        let changes: Vec<_> = variables.iter().map(|variable| change(variable)).collect();
        if changes.iter().any(|change| *change != Change::Keep) {
            apply(module, edits, variables[0], &changes);
        }
    }
}

fn apply(module: &Module, edits: &mut Edits, first: &Variable, changes: &[Change]) {
    let (stream, (declaration, _)) = (&module.stream, module.declaration(first));
    let (qualifiers, specifier) = (declaration.qualifiers.tokens.clone(), &declaration.specifier);
    let Some(&leading) = changes.iter().find(|change| **change != Change::Remove) else {
        return edits.remove(declaration.tokens.clone());
    };
    let own_qualifiers = print::excerpt(stream, qualifiers.clone(), edits, false);
    let kind = match (&specifier.form, specifier.name) {
        (TypeForm::Struct(_), Some(name)) => edits.word(stream, stream.symbol(name)).to_owned(),
        _ => print::excerpt(stream, specifier.tokens.clone(), edits, false),
    };
    if let Change::Requalify(words) = leading {
        edits.replace(qualifiers, words);
    }
    let mut last = None;
    for (index, (declarator, &change)) in declaration.declarators.iter().zip(changes).enumerate() {
        let tokens = module.tree.declarator_tokens(declarator);
        let comma = tokens.start - usize::from(index > 0)..tokens.start;
        match (change, last) {
            (Change::Remove, _) => {
                edits.remove(comma.start..tokens.end);
                continue;
            }
            (_, None) => edits.remove(comma),
            (_, Some(last)) if last == change => {}
            (Change::Keep, _) => edits.replace(comma, format!("; {own_qualifiers} {kind}")),
            (Change::Requalify(words), _) => edits.replace(comma, format!("; {words} {kind}")),
        }
        last = Some(change);
    }
}

/// Takes variables that are no longer inputs or outputs out of statements such as `invariant a, b;`.
pub fn drop_requalifications(module: &Module, edits: &mut Edits, is_dropped: impl Fn(Symbol) -> bool) {
    let stream = &module.stream;
    for tokens in &module.tree.requalifications {
        let words = tokens.clone().map(|token| stream.tokens[token]).filter(|token| token.kind == TokenKind::Name);
        let (qualifiers, names): (Vec<_>, Vec<_>) =
            words.map(|token| token.symbol).partition(|word| word.is_qualifier());
        if names.iter().any(|&name| is_dropped(name)) {
            let spell = |words: &[Symbol]| Vec::from_iter(words.iter().map(|&word| edits.word(stream, word)));
            let kept = spell(&Vec::from_iter(names.into_iter().filter(|&name| !is_dropped(name)))).join(", ");
            let text = if kept.is_empty() { kept } else { format!("{} {kept};", spell(&qualifiers).join(" ")) };
            edits.replace(tokens.clone(), text);
        }
    }
}
