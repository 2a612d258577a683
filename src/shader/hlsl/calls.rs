//! Chooses among a function's overloads, and converts a call's arguments.

use std::ops::Range;

use super::conversions::call_text;
use super::translator::{Code, Function, Translation, Translator, Waiting};
use super::types::{Element, Type, Value, conversion_cost};
use crate::diagnostic::Diagnostic;
use crate::shader::rewrite::watch::MOST_WATCHES;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::print;
use crate::shader::syntax::types::{BaseType, Numeric};

impl Translator<'_> {
    /// `tokens` are those of the whole call.
    pub(super) fn call(&mut self, tokens: Range<usize>, arguments: Vec<Value>) -> Translation<Value> {
        let (token, name) = (tokens.start, self.text(tokens.start));
        if let Some(ty) = self.find_type(token) {
            return self.construct(ty, arguments);
        }
        let overloads = self.overloads.get(&self.symbol(token)).into_iter().flatten().copied();
        let visible: Vec<_> = overloads.filter(|&own| self.functions[own].declared < token).collect();
        // Of two that fit as well, the later is the user's.
        let fitting = visible.iter().rev().filter_map(|&own| Some((self.fit(own, &arguments)?, own)));
        let best = fitting.min_by_key(|((cost, _), _)| *cost);
        let is_intrinsic = Self::is_intrinsic(name);
        match best {
            Some(((cost, generic), function)) if cost < 16 || !is_intrinsic || !Self::takes_numbers(&arguments) => {
                let function = generic.map_or(function, |shape| self.instance(function, shape));
                self.invoke(function, arguments)
            }
            _ if is_intrinsic => self.intrinsic(name, arguments),
            _ if name == "watch" && visible.is_empty() => self.watch(tokens, &arguments),
            _ if visible.is_empty() => Err(self.undeclared(token)),
            _ => Err(self.no_overload(&visible, &arguments)),
        }
    }

    fn takes_numbers(arguments: &[Value]) -> bool {
        arguments.iter().all(|argument| argument.ty.numeric().is_some())
    }

    /// Calls the library's own function of this name, whatever the user has declared since.
    pub(super) fn call_library(&mut self, name: &str, arguments: Vec<Value>, shape: Numeric) -> Translation<Value> {
        let overloads = self.syntax.stream.names.get(name).and_then(|name| self.overloads.get(&name));
        let found = overloads.map(|own| own[0]).filter(|&own| self.functions[own].parameters.len() == arguments.len());
        let function = found.ok_or_else(|| self.error(format!("the library has no function `{name}`")))?;
        let function = self.instance(function, shape);
        self.invoke(function, arguments)
    }

    /// The cost of the conversions, and what `genType` would stand for.
    fn fit(&self, function: usize, arguments: &[Value]) -> Option<(u32, Option<Numeric>)> {
        let parameters = &self.functions[function].parameters;
        if parameters.get(arguments.len()..)?.iter().any(|parameter| parameter.default.is_none()) {
            return None;
        }
        let pairs = || parameters.iter().zip(arguments);
        let generics = pairs().filter(|(parameter, _)| parameter.ty.element == Element::Generic);
        let generics = Vec::from_iter(generics.map(|(_, argument)| argument));
        let generic = match generics.is_empty() {
            true => None,
            false => Some(self.common_shape(&generics).ok().filter(|shape| !shape.is_matrix())?.of(BaseType::Float)),
        };
        let costs = pairs().map(|(parameter, argument)| {
            let ty = generic.filter(|_| parameter.ty.element == Element::Generic).map_or(parameter.ty, Type::from);
            conversion_cost(argument.ty, ty)
        });
        Some((costs.sum::<Option<u32>>()?, generic))
    }

    fn instance(&mut self, function: usize, shape: Numeric) -> usize {
        if let Some(&known) = self.instances.get(&(function, shape)) {
            return known;
        }
        let (index, mut own) = (self.functions.len(), self.functions[function].clone());
        for variable in own.parameters.iter_mut().chain([&mut own.result]) {
            if variable.ty.element == Element::Generic {
                variable.ty = shape.into();
            }
        }
        let item = self.add_item(own.declared, Code::default(), Some(Waiting::Function(index)));
        self.functions.push(Function {
            glsl: format!("{}_{}", own.glsl, shape.name()),
            item,
            generic: Some(shape),
            ..own
        });
        self.instances.insert((function, shape), index);
        index
    }

    fn invoke(&mut self, function: usize, arguments: Vec<Value>) -> Translation<Value> {
        let Function { glsl, result, parameters, item, .. } = self.functions[function].clone();
        let (token, mut arguments, mut passed) = (self.at, arguments.into_iter(), Vec::new());
        for parameter in parameters {
            let argument = match (arguments.next(), parameter.default) {
                (Some(argument), _) => argument,
                (None, Some(default)) => {
                    let locals = std::mem::take(&mut self.locals);
                    let value = self.initializer(default, parameter.ty)?;
                    (self.locals, self.at) = (locals, token);
                    self.spend(value.text.len() + 256).map(|()| value)?
                }
                (None, None) => break,
            };
            passed.push(match parameter.is_output {
                true => self.output_argument(argument, parameter.ty)?,
                false => self.convert(argument, parameter.ty)?,
            });
        }
        self.code.uses.push(item);
        Ok(Value::new(call_text(&glsl, &passed), result.ty))
    }

    fn output_argument(&mut self, argument: Value, ty: Type) -> Translation<Value> {
        self.write(&argument)?;
        match argument.ty.numeric().zip(ty.numeric()) {
            _ if argument.ty == ty => Ok(argument),
            Some((own, to)) if own.scalar == to.scalar && own.columns + to.columns == 2 && own.rows > to.rows => {
                self.member(argument, &"xyzw"[..to.rows.into()])
            }
            _ => {
                let (own, wanted) = (self.describe(argument.ty), self.describe(ty));
                Err(self.error(format!("an `out` parameter of type `{wanted}` cannot write to a `{own}`")))
            }
        }
    }

    pub(super) fn list_types(&self, types: impl Iterator<Item = Type>) -> String {
        Vec::from_iter(types.map(|ty| self.describe(ty))).join(", ")
    }

    fn no_overload(&self, overloads: &[usize], arguments: &[Value]) -> Diagnostic {
        let (name, given) = (self.text(self.at), self.list_types(arguments.iter().map(|argument| argument.ty)));
        let signature = |&own: &usize| {
            format!("{name}({})", self.list_types(self.functions[own].parameters.iter().map(|own| own.ty)))
        };
        let known = Vec::from_iter(overloads.iter().take(6).map(signature)).join(" and ");
        self.error(format!("no matching function for `{name}({given})`")).help(format!("there is {known}"))
    }

    fn watch(&mut self, tokens: Range<usize>, arguments: &[Value]) -> Translation<Value> {
        let (stream, [value]) = (&self.syntax.stream, arguments) else {
            return Err(self.error("`watch` takes one value"));
        };
        if self.numeric(value)?.is_matrix() {
            return Err(self.error("`watch` takes a scalar or a vector"));
        }
        let text = print::excerpt(stream, tokens.start + 2..tokens.end - 1, &Edits::default(), true);
        let watch = (stream.place(tokens.start), text);
        let index = self.watches.iter().position(|own| *own == watch).unwrap_or(self.watches.len());
        if index == MOST_WATCHES {
            return Err(self.error(format!("the shader passes the limit of {MOST_WATCHES} `watch` calls")));
        } else if index == self.watches.len() {
            self.watches.push(watch);
        }
        self.code.watches.push(index);
        Ok(Value::new(format!("ndotl_watch({index}, {})", value.text), Type::VOID))
    }
}
