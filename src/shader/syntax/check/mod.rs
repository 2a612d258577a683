//! The type checker. It finds types and resolves names, and leaves it to the driver to say what is wrong.

mod calls;
mod chains;
mod constants;
mod declarations;
mod expressions;
mod inlining;
mod scopes;

pub use self::expressions::{component, literal_value};
use self::scopes::{Checked, Checker};
use super::limits;
use super::semantics::{Head, Semantics, Variable, VariableScope};
use super::stream::Stream;
use super::tree::{FunctionSyntax, Statement, SyntaxTree, VariableId};
use crate::diagnostic::Diagnostic;

/// `parts` are the top levels of the tree, in the order that the driver reads them. It fails only past a limit.
pub fn check(stream: &Stream, tree: &SyntaxTree, parts: &[&[Statement]]) -> Result<Semantics, Diagnostic> {
    let mut checker = Checker::new(stream, tree);
    parts.iter().try_for_each(|part| checker.statements(part))?;
    share_uses(stream, &mut checker.out);
    let (order, largest) = inlining::limit_calls(stream, &checker.out)?;
    if largest > limits::CHAIN as u64 {
        chains::limit_chains(stream, tree, &checker.out, &order)?;
    }
    Ok(checker.out)
}

/// Each arm of the driver's `#if` may declare a global of one name. Its uses were resolved to the last, but hold for all.
fn share_uses(stream: &Stream, semantics: &mut Semantics) {
    let is_shared =
        |variable: &&mut Variable| !matches!(variable.scope, VariableScope::Local | VariableScope::Parameter);
    let mut later = ahash::AHashMap::new();
    for variable in semantics.variables.iter_mut().rev().filter(is_shared) {
        let (is_used, is_written) = later.entry(variable.name).or_insert((false, false));
        if stream.run(variable.token).arm.is_some() {
            (*is_used, *is_written) = (*is_used || variable.is_used, *is_written || variable.is_written);
            (variable.is_used, variable.is_written) = (*is_used, *is_written);
        }
    }
}

impl Checker<'_> {
    fn statements(&mut self, statements: &[Statement]) -> Checked {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn inner(&mut self, statement: &Statement) -> Checked {
        self.scoped(|checker| checker.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Checked {
        match statement {
            Statement::Declaration(id) => {
                self.declare(*id, if self.function.is_some() { VariableScope::Local } else { VariableScope::Global })?;
            }
            Statement::Function(function) => self.define_function(function)?,
            Statement::Expression(value) | Statement::Case(value) => drop(self.expression(*value)?),
            Statement::Block(statements) => self.scoped(|checker| checker.statements(statements))?,
            Statement::If(arms, otherwise) => {
                for (condition, arm) in arms {
                    self.expression(*condition)?;
                    self.inner(arm)?;
                }
                otherwise.iter().try_for_each(|arm| self.inner(arm))?;
            }
            Statement::Loop(_, parts) => {
                self.out.has_loops = true;
                self.scoped(|checker| checker.statements(parts))?;
            }
            Statement::Switch(value, body) => {
                self.expression(*value)?;
                self.inner(body)?;
            }
            Statement::Return(Some(value)) => {
                self.expression(*value)?;
                if let Some(id) = self.function {
                    self.convert(*value, self.out.function(id).result);
                    self.out.functions[id.index()].returns.push(*value);
                }
            }
            Statement::Discard => self.out.discards = true,
            Statement::Unread(tokens) => {
                for token in tokens.clone() {
                    if let Some(&callee) = self.overloads.get(&self.stream.symbol(token)).and_then(|own| own.last()) {
                        self.note_call(callee, token);
                    }
                }
            }
            Statement::Return(None) | Statement::Keyword(_) | Statement::Other => {}
        }
        Ok(())
    }

    fn define_function(&mut self, syntax: &FunctionSyntax) -> Checked {
        let id = self.declare_function(syntax)?;
        let mut head = Head { token: syntax.name, parameters: syntax.parameters.clone(), variables: None };
        if let Some(body) = &syntax.body {
            self.function = Some(id);
            self.scoped(|checker| {
                let variables = head.variables.insert(Vec::with_capacity(syntax.parameters.len()));
                for &parameter in &syntax.parameters {
                    variables.push(checker.declare(parameter, VariableScope::Parameter)?.next().map(VariableId::new));
                }
                checker.statements(body)
            })?;
            self.function = None;
        }
        self.out.functions[id.index()].heads.push(head);
        Ok(())
    }
}
