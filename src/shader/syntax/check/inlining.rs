//! Drivers inline every call, so a few functions that each call the last one twice can take all memory.

use crate::diagnostic::Diagnostic;
use crate::shader::syntax::limits;
use crate::shader::syntax::semantics::Semantics;
use crate::shader::syntax::stream::Stream;
use crate::shader::syntax::tree::FunctionId;

#[derive(Clone, Copy)]
struct Inlined {
    size: u64,
    depth: usize,
}

/// Refuses the first call that takes its function past a limit. Recursion is left for the driver to report.
///
/// Returns the functions, each after those that it calls, and the size of the largest.
pub fn limit_calls(stream: &Stream, semantics: &Semantics) -> Result<(Vec<FunctionId>, u64), Diagnostic> {
    let functions = &semantics.functions;
    let mut totals: Vec<Option<Inlined>> = vec![None; functions.len()];
    // Each function being summed, with the number of its calls that are done.
    let mut open = Vec::new();
    let mut order = Vec::with_capacity(functions.len());
    for root in 0..functions.len() {
        let start = |index: usize| Some(Inlined { size: functions[index].size, depth: 1 });
        if totals[root].is_none() {
            totals[root] = start(root);
            open.push((root, 0));
        }
        while let Some((caller, done)) = open.last_mut() {
            let Some(&(callee, token)) = functions[*caller].callees.get(*done) else {
                order.push(FunctionId::new(*caller));
                open.pop();
                continue;
            };
            let (Some(own), Some(inner)) = (totals[*caller], totals[callee.index()]) else {
                totals[callee.index()] = start(callee.index());
                open.push((callee.index(), 0));
                continue;
            };
            let inner = if callee.index() == *caller { Inlined { size: 0, depth: 0 } } else { inner };
            let total = Inlined { size: own.size + inner.size, depth: own.depth.max(inner.depth + 1) };
            let refuse = |message: String| Diagnostic::error(message).at(stream.place(token));
            if total.size > limits::INLINED_SIZE {
                let (name, limit) = (stream.names.text(functions[*caller].name), limits::INLINED_SIZE);
                let error = refuse(format!("with its calls inlined, `{name}` passes the limit of {limit} operations"));
                return Err(error.help("a driver copies a function for each call: put repeated calls in a loop"));
            } else if total.depth > limits::CALL_DEPTH {
                return Err(refuse(format!("calls nest deeper than the limit of {}", limits::CALL_DEPTH)));
            }
            (totals[*caller], *done) = (Some(total), *done + 1);
        }
    }
    Ok((order, totals.iter().flatten().map(|total| total.size).max().unwrap_or(0)))
}
