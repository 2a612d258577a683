//! Finds the overload that a call means, among the text's own functions and the built-in ones.

use super::scopes::{Checker, Meaning};
use crate::shader::syntax::builtins::{Form, MOST_PARAMETERS};
use crate::shader::syntax::semantics::{Referent, TypedValue};
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind, FunctionId};
use crate::shader::syntax::types::{BaseType, ValueType};

enum Callee {
    Own(FunctionId),
    BuiltIn(&'static Form, [ValueType; MOST_PARAMETERS]),
}

struct Choice {
    callee: Callee,
    result: ValueType,
    cost: u32,
}

impl Checker<'_> {
    pub fn call(&mut self, id: ExpressionId, arguments: &[ExpressionId]) -> TypedValue {
        let token = self.tree.expression(id).start as usize;
        if let Meaning::Type(ty) = self.look_up(self.stream.symbol(token)) {
            if let (ValueType::Struct(_), ExpressionKind::Call(members)) = (ty, self.tree.expression(id).kind) {
                self.initialize(ty, members);
            }
            return TypedValue { ty, referent: Referent::Type };
        }
        self.out.calls.push(id);
        let Some(Choice { callee, result, .. }) = self.choose(token, arguments) else {
            // It may be one of the driver's macros, or a function of an extension.
            arguments.iter().for_each(|&argument| self.mark_written(argument));
            return self.unmatched(token);
        };
        for (at, &argument) in arguments.iter().enumerate() {
            let (wanted, is_written) = match &callee {
                Callee::Own(function) => self.out.function(*function).parameters[at],
                Callee::BuiltIn(form, parameters) => (parameters[at], form.is_written(at)),
            };
            if is_written { self.mark_written(argument) } else { self.convert(argument, wanted) }
        }
        let Callee::Own(function) = callee else { return TypedValue { ty: result, referent: Referent::BuiltIn } };
        self.note_call(function, token);
        TypedValue { ty: result, referent: Referent::Function(function) }
    }

    /// A call that no overload fits. If the text has a function of that name, the driver's message should be about it.
    fn unmatched(&mut self, token: usize) -> TypedValue {
        let name = self.stream.symbol(token);
        let referent = match self.overloads.get(&name).and_then(|own| own.last().copied()) {
            Some(function) => {
                self.note_call(function, token);
                Referent::Function(function)
            }
            None if !self.built_in_function(name).is_empty() => Referent::BuiltIn,
            None => {
                self.out.undeclared.push(token);
                Referent::None
            }
        };
        TypedValue { ty: ValueType::Unknown, referent }
    }

    pub fn note_call(&mut self, callee: FunctionId, token: usize) {
        if let Some(caller) = self.function {
            self.out.functions[caller.index()].callees.push((callee, token));
        }
    }

    /// The overload that needs the least conversion. Of equals, the text's own one comes before a built-in one.
    fn choose(&mut self, token: usize, arguments: &[ExpressionId]) -> Option<Choice> {
        let name = self.stream.symbol(token);
        let forms = if arguments.len() <= MOST_PARAMETERS { self.built_in_function(name) } else { &[] };
        let types: [ValueType; MOST_PARAMETERS] =
            std::array::from_fn(|at| arguments.get(at).map_or(ValueType::Unknown, |&argument| self.type_of(argument)));
        let sampler = if let ValueType::Opaque(kind) = types[0] { self.stream.names.text(kind) } else { "" };
        let cost_of = |wanted: &mut dyn Iterator<Item = (ValueType, bool)>| -> Option<u32> {
            let given = arguments.iter().map(|&argument| self.type_of(argument));
            let one = |(given, (wanted, is_written))| {
                if is_written { self.cost(wanted, given) } else { self.cost(given, wanted) }
            };
            given.zip(wanted).map(one).sum()
        };
        let own = self.overloads.get(&name).into_iter().flatten().filter_map(|&id| {
            let function = Some(self.out.function(id)).filter(|own| own.parameters.len() == arguments.len())?;
            let cost = cost_of(&mut function.parameters.iter().copied())?;
            Some(Choice { callee: Callee::Own(id), result: function.result, cost })
        });
        let built_in = forms.iter().filter_map(|form| {
            let (result, parameters) = form.instantiate(&types[..arguments.len()], sampler)?;
            let cost = cost_of(&mut parameters.iter().map(|&ty| (ty, false)))?;
            Some(Choice { callee: Callee::BuiltIn(form, parameters), result, cost })
        });

        let is_sure = arguments.iter().all(|&argument| self.type_of(argument) != ValueType::Unknown);
        let mut best: Option<Choice> = None;
        for choice in own.chain(built_in) {
            match &mut best {
                None if choice.cost == 0 && is_sure => return Some(choice),
                Some(best) if !is_sure && best.result != choice.result => best.result = ValueType::Unknown,
                Some(best) if !is_sure || best.cost <= choice.cost => {}
                _ => best = Some(choice),
            }
        }
        best
    }

    /// `None` if a value of one type cannot be passed for the other.
    fn cost(&self, from: ValueType, to: ValueType) -> Option<u32> {
        match (from, to) {
            _ if from == to => Some(0),
            (ValueType::Unknown, _) | (_, ValueType::Unknown) => Some(0),
            (ValueType::Numeric(from), ValueType::Numeric(to)) if from.converts_to(to) => {
                Some(if to.scalar == BaseType::Float { 2 } else { 3 })
            }
            _ => {
                let (a, b) = self.out.types.array(from).zip(self.out.types.array(to))?;
                (a.element == b.element && (a.length.is_none() || b.length.is_none())).then_some(0)
            }
        }
    }
}
