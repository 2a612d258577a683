//! `watch(x)`, which shows a value from inside a shader.

use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::Token;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::Referent;
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind};
use crate::shader::syntax::{builtins, print};

/// The probe draws the view again for every four.
pub const MOST_WATCHES: usize = 1024;

/// In the order written. A `watch` that the user defines is none of these.
fn calls(module: &Module) -> Vec<ExpressionId> {
    let Some(watch) = module.stream.names.get("watch") else { return Vec::new() };
    let calls = module.calls().filter(|&(name, referent, _)| name == watch && referent == Referent::None);
    calls.map(|(.., call)| call).filter(|&call| !module.arguments(call).is_empty()).collect()
}

/// Makes `ndotl_watch(index, x)` of each `watch(x)`, and returns the text of each `x`.
pub fn number(module: &Module, edits: &mut Edits) -> Result<Vec<String>, Diagnostic> {
    let mut texts = Vec::new();
    for call in calls(module) {
        let tokens = module.tree.expression(call).tokens();
        if texts.len() == MOST_WATCHES {
            let error = Diagnostic::error(format!("the shader passes the limit of {MOST_WATCHES} `watch` calls"));
            return Err(error.at(module.stream.place(tokens.start)));
        }
        edits.respell(tokens.start, "ndotl_watch");
        edits.insert_after(tokens.start + 1, &format!("{}, ", texts.len()));
        texts.push(print::excerpt(&module.stream, tokens.start + 2..tokens.end - 1, &Edits::default(), true));
    }
    Ok(texts)
}

/// Takes each `watch(x)` out, but for an `x` that may change something.
pub fn remove(module: &Module, edits: &mut Edits) {
    let stream = &module.stream;
    for call in calls(module) {
        let tokens = module.tree.expression(call).tokens();
        let is_statement = stream.symbol(tokens.end) == Symbol::SEMICOLON;
        match stream.symbol(tokens.start.wrapping_sub(1)) {
            _ if !is_statement || may_change_something(module, call) => edits.remove(tokens.start..tokens.start + 1),
            Symbol::SEMICOLON | Symbol::OPEN_BRACE | Symbol::CLOSE_BRACE => edits.remove(tokens.start..tokens.end + 1),
            // After `if (…)` or `else`, the semicolon is still needed.
            Symbol::CLOSE_PAREN | Symbol::ELSE => edits.remove(tokens),
            _ => edits.remove(tokens.start..tokens.start + 1),
        }
    }
}

fn may_change_something(module: &Module, call: ExpressionId) -> bool {
    module.tree.nodes(call).filter(|&node| node != call).any(|node| {
        let expression = module.tree.expression(node);
        match (expression.kind, module.semantics.value(node).referent) {
            (ExpressionKind::Assign(..) | ExpressionKind::Postfix(..), _) => true,
            (ExpressionKind::Prefix(operator, _), _) => matches!(operator, Symbol::INCREMENT | Symbol::DECREMENT),
            (ExpressionKind::Call(_), Referent::BuiltIn) => {
                let forms = builtins::function(module.stream.text(expression.start as usize));
                forms.iter().any(|form| form.writes())
            }
            (ExpressionKind::Call(_), referent) => referent != Referent::Type,
            _ => module.stream.tokens[expression.start as usize].has(Token::DRIVER_MACRO),
        }
    })
}
