//! Translates functions' bodies. Every variable starts at 0, so that all drivers show the same.

use super::translator::{Function, Translation, Translator, glsl_name};
use super::types::{Type, Value};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::tree::{DeclarationId, ExpressionId, Statement, TypeForm};

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Context {
    result: Type,
    is_in_loop: bool,
    is_in_switch: bool,
}

impl Translator<'_> {
    pub(super) fn function_body(&mut self, index: usize) -> Translation {
        let Function { syntax, glsl, result, parameters, .. } = self.functions[index].clone();
        (self.function, self.at, self.locals) = (Some(index), syntax.name, vec![Default::default()]);
        let Some(body) = &syntax.body else {
            // A prototype in the library stands for a function of the stage files.
            let error = || self.error(format!("the function `{}` is called, and has no body", self.text(syntax.name)));
            return if self.syntax.is_library(syntax.name) { Ok(()) } else { Err(error()) };
        };
        let (mut heads, mut zeros) = (Vec::new(), String::new());
        for parameter in &parameters {
            let name = glsl_name(self.text(parameter.token));
            let direction = ["", "out ", "inout "][usize::from(parameter.is_output) << usize::from(parameter.is_input)];
            heads.push(format!("{direction}{} {name}", self.spell(parameter.ty)));
            if !parameter.is_input {
                zeros += &format!(" {name} = {};", self.zero(parameter.ty)?);
            }
            self.add_local(parameter.token, Value::variable(name, parameter.ty))?;
        }
        let head = format!("{} {glsl}({}) {{{zeros}", self.spell(result.ty), heads.join(", "));
        self.line(head);
        self.block(body, Context { result: result.ty, is_in_loop: false, is_in_switch: false })?;
        if result.ty != Type::VOID && !matches!(body.last(), Some(Statement::Return(_))) {
            if !self.code.lines.iter().any(|(line, _)| line.starts_with("return ")) {
                return Err(self.error_at(syntax.name, format!("`{}` must return a value", self.text(syntax.name))));
            }
            let zero = self.zero(result.ty)?;
            self.line(format!("return {zero};"));
        }
        self.line("}");
        Ok(())
    }

    fn add_local(&mut self, token: usize, value: Value) -> Translation {
        let name = self.symbol(token);
        match self.locals.last_mut().and_then(|scope| scope.insert(name, value)) {
            Some(_) => Err(self.error_at(token, format!("redefinition of `{}`", self.text(token)))),
            None => Ok(()),
        }
    }

    fn block(&mut self, statements: &[Statement], context: Context) -> Translation {
        self.line("{");
        self.locals.push(Default::default());
        statements.iter().try_for_each(|statement| self.statement(statement, context))?;
        self.locals.pop();
        self.line("}");
        Ok(())
    }

    fn body(&mut self, statement: &Statement, context: Context) -> Translation {
        match statement {
            Statement::Block(statements) => self.block(statements, context),
            single => self.block(std::slice::from_ref(single), context),
        }
    }

    fn test(&mut self, condition: ExpressionId) -> Translation<String> {
        self.expression(condition).and_then(|value| self.condition(value))
    }

    fn statement(&mut self, statement: &Statement, context: Context) -> Translation {
        let text = match statement {
            Statement::Declaration(id) => return self.local_variables(*id),
            Statement::Block(statements) => return self.block(statements, context),
            Statement::Loop(keyword, parts) => {
                return self.repetition(*keyword, parts, Context { is_in_loop: true, ..context });
            }
            Statement::If(arms, otherwise) => {
                for (index, (condition, body)) in arms.iter().enumerate() {
                    let condition = self.test(*condition)?;
                    self.line(format!("{}if ({condition})", if index > 0 { "else " } else { "" }));
                    self.body(body, context)?;
                }
                let Some(body) = otherwise else { return Ok(()) };
                self.line("else");
                return self.body(body, context);
            }
            Statement::Switch(value, body) => {
                let value = self.initializer(*value, Type::INT)?;
                self.line(format!("switch ({})", value.text));
                return self.body(body, Context { is_in_switch: true, ..context });
            }
            Statement::Case(label) => match self.initializer(*label, Type::INT)? {
                Value { constant: Some(_), text, .. } if context.is_in_switch => format!("case {text}: ;"),
                _ => return Err(self.error("a `case` stands in a `switch`, and has a constant")),
            },
            Statement::Expression(value) => self.expression(*value)?.text + ";",
            Statement::Return(Some(value)) if context.result != Type::VOID => {
                format!("return {};", self.initializer(*value, context.result)?.text)
            }
            Statement::Return(None) if context.result == Type::VOID => "return;".into(),
            Statement::Return(value) => {
                self.at = value.map_or(self.at, |value| self.syntax.tree.expression(value).start as usize);
                return Err(self.error(format!("this function must return `{}`", self.describe(context.result))));
            }
            Statement::Discard => {
                self.code.fragment_only = Some(self.at);
                "discard;".into()
            }
            Statement::Keyword(Symbol::DEFAULT) if context.is_in_switch => "default: ;".into(),
            Statement::Keyword(Symbol::BREAK) if context.is_in_loop || context.is_in_switch => "break;".into(),
            Statement::Keyword(Symbol::CONTINUE) if context.is_in_loop => "continue;".into(),
            Statement::Keyword(word) => {
                return Err(
                    self.error(format!("a `{}` after this is out of place", self.syntax.stream.names.text(*word)))
                );
            }
            Statement::Function(inner) => {
                return Err(self.error_at(inner.name, "a function cannot be declared in another"));
            }
            Statement::Other | Statement::Unread(_) => return Ok(()),
        };
        self.line(text);
        Ok(())
    }

    fn repetition(&mut self, keyword: Symbol, parts: &[Statement], context: Context) -> Translation {
        let test = |this: &mut Self, part: &Statement| match part {
            Statement::Expression(condition) => this.test(*condition),
            Statement::Other => Ok("true".into()),
            _ => Err(this.error("a loop's condition is an expression")),
        };
        match (keyword, parts) {
            (Symbol::DO, [body, condition]) => {
                self.line("do");
                self.body(body, context)?;
                let condition = test(self, condition)?;
                self.line(format!("while ({condition});"));
            }
            (_, [condition, body]) => {
                let condition = test(self, condition)?;
                self.line(format!("while ({condition})"));
                self.body(body, context)?;
            }
            (_, [start, condition, step, body]) => {
                self.line("{");
                self.locals.push(Default::default());
                self.statement(start, Context { is_in_loop: false, is_in_switch: false, ..context })?;
                let condition = test(self, condition)?;
                let step =
                    if let Statement::Expression(step) = step { self.expression(*step)?.text } else { String::new() };
                self.line(format!("for (; {condition}; {step})"));
                self.body(body, context)?;
                self.locals.pop();
                self.line("}");
            }
            _ => {}
        }
        Ok(())
    }

    fn local_variables(&mut self, id: DeclarationId) -> Translation {
        let declaration = self.syntax.tree.declaration(id);
        if !matches!(declaration.specifier.form, TypeForm::Named) {
            return Err(self.error_at(declaration.tokens.start, "a struct inside a function is not supported"));
        }
        let base = self.named_type(declaration)?;
        for declarator in &declaration.declarators {
            let (token, ty) = (declarator.tokens.start, self.declared_type(base, declarator)?);
            let value = match declarator.initializer.filter(|_| !ty.is_opaque() && ty != Type::VOID) {
                Some(initializer) => self.initializer(initializer, ty)?,
                None => Value::new(self.zero(ty)?, ty),
            };
            let (name, is_const) = (glsl_name(self.text(token)), declaration.qualifiers.is_const);
            self.at = token;
            let line = format!("{} {name} = {};", self.spell(ty), value.text);
            self.line(line);
            let local = match value.constant {
                Some(_) if is_const => value,
                _ => Value { is_assignable: !is_const, ..Value::new(name, ty) },
            };
            self.add_local(token, local)?;
        }
        Ok(())
    }
}
