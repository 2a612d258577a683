//! GLSL ES converts nothing implicitly, so `2 * x` must become `2.0 * x`, and `n * x` must become `float(n) * x`.

use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind};
use crate::shader::syntax::types::BaseType;

pub fn make_explicit(module: &Module, edits: &mut Edits) {
    for &(id, to) in &module.semantics.conversions {
        let expression = module.tree.expression(id);
        let tokens = expression.tokens();
        match decimal_literal(module, id).filter(|_| to.scalar == BaseType::Float) {
            Some(token) => edits.respell(token, format!("{}.0", module.stream.text(token))),
            None if matches!(expression.kind, ExpressionKind::Group(inner) if !is_sequence(module, inner)) => {
                let is_macro =
                    module.stream.expansion(tokens.start).is_some_and(|call| call.tokens.start == tokens.start);
                edits.insert_before(tokens.start, &(to.name() + if is_macro { "(" } else { "" }));
                edits.insert_after(tokens.end - 1, if is_macro { ")" } else { "" });
            }
            None => {
                let brackets = if is_sequence(module, module.tree.ungrouped(id)) { 2 } else { 1 };
                edits.insert_before(tokens.start, &(to.name() + &"(".repeat(brackets)));
                edits.insert_after(tokens.end - 1, &")".repeat(brackets));
            }
        }
    }
}

fn is_sequence(module: &Module, id: ExpressionId) -> bool {
    matches!(module.tree.expression(id).kind, ExpressionKind::Binary(Symbol::COMMA, ..))
}

/// The number's token in `2` or `-2`, unless a macro stands for just that: `float(COUNT)` keeps the name.
fn decimal_literal(module: &Module, id: ExpressionId) -> Option<usize> {
    let whole = module.tree.expression(id);
    let number = match whole.kind {
        ExpressionKind::Prefix(Symbol::MINUS, operand) => module.tree.expression(operand),
        _ => whole,
    };
    let (token, text) = (number.start as usize, module.stream.text(number.start as usize));
    let is_decimal =
        text == "0" || !text.starts_with('0') && text.len() < 10 && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_named = module.stream.expansion(token).is_some_and(|call| call.tokens.len() <= whole.tokens().len());
    (matches!(number.kind, ExpressionKind::Literal) && is_decimal && !is_named).then_some(token)
}
