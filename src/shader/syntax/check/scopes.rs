//! The type checker's state: what each name means at the present point of the text.

use ahash::AHashMap;

use crate::diagnostic::Diagnostic;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::builtins::{self, Form};
use crate::shader::syntax::semantics::{Semantics, stand_in_name};
use crate::shader::syntax::stream::Stream;
use crate::shader::syntax::tree::{ExpressionId, FunctionId, SyntaxTree, VariableId};
use crate::shader::syntax::types::ValueType;

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// The text has not declared it, and the built-in names have not been searched yet.
    Unsought,
    Nothing,
    Variable(VariableId),
    Type(ValueType),
    BuiltInVariable(ValueType),
}

pub struct Checker<'a> {
    pub stream: &'a Stream,
    pub tree: &'a SyntaxTree,
    pub out: Semantics,
    /// The function whose body is being checked.
    pub function: Option<FunctionId>,
    pub overloads: AHashMap<Symbol, Vec<FunctionId>>,
    /// The numbers in all variables so far.
    pub variables_size: u64,
    /// By the index of the name.
    bindings: Vec<Meaning>,
    built_in_functions: Vec<Option<&'static [Form]>>,
    /// The bindings that inner declarations hide.
    hidden: Vec<(Symbol, Meaning)>,
}

/// The checker fails only past a limit. Whatever else is wrong has the type [`ValueType::Unknown`].
pub type Checked<T = ()> = Result<T, Diagnostic>;

impl<'a> Checker<'a> {
    pub fn new(stream: &'a Stream, tree: &'a SyntaxTree) -> Self {
        Self {
            stream,
            tree,
            out: Semantics { values: vec![Default::default(); tree.expressions.len()], ..Semantics::default() },
            function: None,
            overloads: AHashMap::new(),
            variables_size: 0,
            bindings: vec![Meaning::Unsought; stream.names.count()],
            built_in_functions: vec![None; stream.names.count()],
            hidden: Vec::new(),
        }
    }

    pub fn look_up(&mut self, name: Symbol) -> Meaning {
        if let Meaning::Unsought = self.bindings[name.index()] {
            let text = self.stream.names.text(name);
            self.bindings[name.index()] = match text.strip_prefix("gl_") {
                Some(_) => builtins::variable(text).map(Meaning::BuiltInVariable),
                None => ValueType::built_in(name, text).map(Meaning::Type),
            }
            .or_else(|| self.stand_in(text))
            .unwrap_or(Meaning::Nothing);
        }
        self.bindings[name.index()]
    }

    fn stand_in(&self, name: &str) -> Option<Meaning> {
        match self.bindings[self.stream.names.get(&stand_in_name(name))?.index()] {
            Meaning::Variable(id) => Some(Meaning::BuiltInVariable(self.out.variable(id).ty)),
            own @ Meaning::Type(_) => Some(own),
            _ => None,
        }
    }

    pub fn built_in_function(&mut self, name: Symbol) -> &'static [Form] {
        self.built_in_functions[name.index()].get_or_insert_with(|| builtins::function(self.stream.names.text(name)))
    }

    pub fn bind(&mut self, name: Symbol, binding: Meaning) {
        self.hidden.push((name, std::mem::replace(&mut self.bindings[name.index()], binding)));
    }

    pub fn scoped(&mut self, check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let mark = self.hidden.len();
        check(self)?;
        for (name, binding) in self.hidden.drain(mark..).rev() {
            self.bindings[name.index()] = binding;
        }
        Ok(())
    }

    pub fn type_of(&self, expression: ExpressionId) -> ValueType {
        self.out.value(expression).ty
    }

    /// Notes that the expression stands where a value of type `wanted` is needed.
    pub fn convert(&mut self, expression: ExpressionId, wanted: ValueType) {
        if let (ValueType::Numeric(from), ValueType::Numeric(to)) = (self.type_of(expression), wanted)
            && from != to
            && from.converts_to(to)
        {
            self.out.conversions.push((expression, to));
        }
    }

    pub fn refuse(&self, token: usize, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.stream.place(token))
    }
}
