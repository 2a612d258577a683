//! Declares functions, and joins each prototype to its definition.

use super::translator::{Code, Function, Translation, Translator, Variable, Waiting};
use crate::shader::syntax::limits;
use crate::shader::syntax::tree::FunctionSyntax;

impl<'a> Translator<'a> {
    pub(super) fn declare_function(&mut self, syntax: &'a FunctionSyntax) -> Translation {
        let (token, name) = (syntax.name, self.text(syntax.name));
        let ty = self.named_type(self.syntax.tree.declaration(syntax.result))?;
        let result = Variable {
            token,
            ty,
            semantic: syntax.semantic,
            is_flat: false,
            is_input: false,
            is_output: true,
            default: None,
        };
        let parameters =
            syntax.parameters.iter().map(|&id| self.variables(id)).collect::<Result<Vec<_>, _>>()?.concat();
        // A default is translated at each call, so one that calls a function with defaults could recurse.
        for root in parameters.iter().filter_map(|parameter| parameter.default) {
            let mut tokens = self.syntax.tree.expression(root).tokens();
            if let Some(call) =
                tokens.find(|&at| self.overloads.contains_key(&self.symbol(at)) || self.text(at) == name)
            {
                return Err(self.error_at(call, "a default argument must be a constant"));
            }
        }
        let earlier = self.overloads.get(&self.symbol(token)).cloned().unwrap_or_default();
        if earlier.len() == limits::OVERLOADS {
            return Err(self.error_at(token, format!("`{name}` passes the limit of {} overloads", limits::OVERLOADS)));
        }
        // `half` and `float` overloads are distinct in HLSL, so the types are compared as they are written.
        let written = |own: &FunctionSyntax, parameters: &[Variable]| {
            let names = own
                .parameters
                .iter()
                .map(|&id| self.syntax.tree.declaration(id).specifier.name.map(|at| self.symbol(at)));
            Vec::from_iter(names.zip(parameters.iter().map(|parameter| parameter.ty)))
        };
        let is_library = self.syntax.is_library(token);
        let is_twin = |own: &Function| written(own.syntax, &own.parameters) == written(syntax, &parameters);
        let twin = earlier.iter().copied().find(|&own| {
            !is_library && !self.syntax.is_library(self.functions[own].declared) && is_twin(&self.functions[own])
        });
        let is_open =
            twin.is_some_and(|twin| self.functions[twin].syntax.body.is_none() && self.functions[twin].result.ty == ty);
        match twin {
            Some(_) if syntax.body.is_none() => {}
            Some(twin) if is_open => {
                let twin = &mut self.functions[twin];
                let with_default =
                    |(new, old): (Variable, &Variable)| Variable { default: old.default.or(new.default), ..new };
                twin.parameters = parameters.into_iter().zip(&twin.parameters).map(with_default).collect();
                (twin.syntax, twin.result) = (syntax, result);
            }
            Some(_) => return Err(self.error_at(token, format!("redefinition of `{name}`"))),
            None => {
                let is_hosts = is_library && syntax.body.is_none();
                let glsl = if is_hosts { name.to_owned() } else { format!("ndotl_f{}{name}", earlier.len()) };
                let index = self.functions.len();
                let item = self.add_item(token, Code::default(), Some(Waiting::Function(index)));
                self.functions.push(Function {
                    syntax,
                    declared: token,
                    glsl,
                    result,
                    parameters,
                    item,
                    generic: None,
                });
                self.overloads.entry(self.syntax.stream.symbol(token)).or_default().push(index);
            }
        }
        Ok(())
    }
}
