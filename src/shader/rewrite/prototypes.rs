//! The stage files declare `shade` and `shade_ambient` before the model defines them.

use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;

/// The host's prototypes have no `const`, and a definition must match its prototype.
pub fn match_hosts(module: &Module, edits: &mut Edits) {
    let heads = module.overloads("shade").chain(module.overloads("shade_ambient")).flat_map(|own| &own.heads);
    let qualifiers =
        heads.flat_map(|head| &head.parameters).flat_map(|&own| module.tree.declaration(own).qualifiers.tokens.clone());
    qualifiers
        .filter(|&token| module.stream.symbol(token) == Symbol::CONST)
        .for_each(|token| edits.remove(token..token + 1));
}
