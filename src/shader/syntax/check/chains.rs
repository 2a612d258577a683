//! A driver's optimiser follows each value back to its operands by recursion, so a long enough chain overflows its stack.

use ahash::AHashMap;

use crate::diagnostic::Diagnostic;
use crate::shader::syntax::limits;
use crate::shader::syntax::semantics::{Referent, Semantics, Variable};
use crate::shader::syntax::stream::Stream;
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind, FunctionId, SyntaxTree, VariableId};

/// Refuses the first operation that ends too long a chain. In `order`, each function follows those that it calls.
pub fn limit_chains(
    stream: &Stream,
    tree: &SyntaxTree,
    semantics: &Semantics,
    order: &[FunctionId],
) -> Result<(), Diagnostic> {
    let initializer = |(index, variable): (usize, &Variable)| {
        Some((
            tree.declaration(variable.declaration).declarators[variable.declarator].initializer?,
            VariableId::new(index),
        ))
    };
    let initialized: AHashMap<_, _> = semantics.variables.iter().enumerate().filter_map(initializer).collect();
    // The longest chain that ends in each expression, and the longest in each function.
    let (mut chains, mut functions) = (vec![0; tree.expressions.len()], vec![0; semantics.functions.len()]);
    for function in order {
        let mut variables: AHashMap<VariableId, usize> = AHashMap::new();
        for id in semantics.function(*function).expressions.iter().flat_map(|&root| tree.nodes(root)) {
            let kind = tree.expression(id).kind;
            let operands = tree.operands(kind).map(|operand| chains[operand.index()]).max().unwrap_or(0);
            let mut written: Vec<ExpressionId> = Vec::new();
            let chain = match (kind, semantics.value(id).referent) {
                (ExpressionKind::Name, Referent::Variable(variable)) => variables.get(&variable).copied().unwrap_or(0),
                (ExpressionKind::Literal | ExpressionKind::Group(_) | ExpressionKind::Member(_), _) => operands,
                (ExpressionKind::Assign(_, place, _), _) => {
                    written.push(place);
                    operands + 1
                }
                (_, Referent::Function(callee)) => {
                    let arguments = tree.operands(kind).zip(&semantics.function(callee).parameters);
                    written.extend(arguments.filter(|(_, (_, is_written))| *is_written).map(|(argument, _)| argument));
                    operands + functions[callee.index()]
                }
                _ => operands + 1,
            };
            let assigned = written.into_iter().filter_map(|place| semantics.variable_at(tree, place));
            variables.extend(assigned.chain(initialized.get(&id).copied()).map(|variable| (variable, chain)));
            if chain > limits::CHAIN {
                let message = format!(
                    "with calls inlined, this passes the limit of {} operations that each need the last",
                    limits::CHAIN
                );
                let error = Diagnostic::error(message).at(stream.place(tree.expression(id).start as usize));
                return Err(error.help("put what is repeated in a loop"));
            }
            (chains[id.index()], functions[function.index()]) = (chain, chain.max(functions[function.index()]));
        }
    }
    Ok(())
}
