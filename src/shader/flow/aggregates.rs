//! Makes inputs of uniforms and attributes, and reads the parts of structs and arrays.

use super::graph::{Input, NodeId, Op, Origin, Shape};
use super::tracer::{Aggregate, Tracer};
use crate::shader::rewrite::names::user_spelling;
use crate::shader::syntax::semantics::Variable;
use crate::shader::syntax::types::{BaseType, ValueType};

/// Structs and inputs past which unread structs are not listed member by member.
const MOST_OPENED: usize = 2048;

/// Which part of a struct or an array.
#[derive(Clone, Copy)]
pub enum Part {
    Member(u32),
    Element(NodeId),
}

impl Tracer<'_> {
    /// The value of a variable that comes from outside.
    pub fn outside(&mut self, variable: &Variable, origin: Origin) -> NodeId {
        let module = self.module();
        let input = Input {
            name: user_spelling(module.text(variable.name)),
            origin,
            shape: Shape::default(),
            scalar: BaseType::Float,
            sampler: None,
            length: 1,
            counters: Vec::new(),
            computed_index: None,
            has_initializer: module.declaration(variable).1.initializer.is_some(),
            is_stand_in: !module.is_own(variable.token),
            location: variable.location,
            declared: (self.stage, variable.token),
        };
        self.input_of_type(input, variable.ty)
    }

    fn input_of_type(&mut self, mut input: Input, ty: ValueType) -> NodeId {
        match ty {
            ValueType::Struct(_) | ValueType::Array(_) => {
                self.aggregates.push(Aggregate { input, ty });
                return self.graph.leaf(Op::Aggregate(self.aggregates.len() as u32 - 1));
            }
            ValueType::Numeric(numeric) => (input.shape, input.scalar) = (Shape::of(ty), numeric.scalar),
            // The host makes a row of a `sampler2D` out of a `sampler1D`.
            ValueType::Opaque(name) => {
                input.sampler = Some(self.stages[input.declared.0].text(name).replace("sampler1D", "sampler2D"))
            }
            ValueType::Unknown | ValueType::Void => return self.unknown(),
        }
        let (inputs, shape) = (&mut self.graph.inputs, input.shape);
        let id = *self.input_ids.entry(input.name.clone()).or_insert(inputs.len());
        match inputs.get_mut(id) {
            Some(known) => {
                input.counters.retain(|counter| !known.counters.contains(counter));
                known.counters.extend(input.counters);
                known.computed_index = known.computed_index.or(input.computed_index);
                known.has_initializer |= input.has_initializer;
            }
            None => inputs.push(input),
        }
        self.graph.add(Op::Input(id as u32), shape, &[])
    }

    /// Makes inputs of all the members of a struct or an array, which code that was not followed may read.
    pub fn open_up(&mut self, value: NodeId) {
        let Op::Aggregate(index) = self.graph[value].op else { return };
        let Aggregate { input, ty } = &self.aggregates[index as usize];
        let parts = match self.stages[input.declared.0].semantics.types.structure(*ty) {
            Some(own) => (0..own.members.len() as u32).map(Part::Member).collect(),
            None => vec![Part::Element(self.graph.add(Op::Counter(0), Shape::SCALAR, &[]))],
        };
        for part in parts {
            if self.aggregates.len() + self.graph.inputs.len() < MOST_OPENED {
                let part = self.part_of_input(index as usize, part);
                self.open_up(part);
            }
        }
    }

    /// The index under which a part is stored, unless it is computed.
    pub fn key(&self, part: Part) -> Option<u32> {
        match part {
            Part::Member(index) => Some(index),
            Part::Element(index) => self.graph.number(index).map(|number| number as u32),
        }
    }

    pub fn part(&mut self, of: NodeId, part: Part) -> NodeId {
        let read = self.step(|tracer| match (tracer.graph[of].op, tracer.graph[of].operands) {
            (Op::Aggregate(index), _) => tracer.part_of_input(index as usize, part),
            (Op::Store(stored), [rest, value, ..]) => match stored.zip(tracer.key(part)) {
                Some((stored, key)) if stored == key => value,
                Some(_) => tracer.part(rest, part),
                None if tracer.graph.number(rest).is_some() => value,
                None => {
                    let (condition, other) = (tracer.graph.leaf(Op::Other), tracer.part(rest, part));
                    tracer.graph.choice(condition, value, other)
                }
            },
            (Op::Choice, [condition, yes, no, _]) => {
                let (yes, no) = (tracer.part(yes, part), tracer.part(no, part));
                tracer.graph.choice(condition, yes, no)
            }
            // A geometry stage reads one vertex's outputs as the elements of arrays.
            _ => of,
        });
        read.unwrap_or_else(|| self.unknown())
    }

    fn part_of_input(&mut self, index: usize, part: Part) -> NodeId {
        let (mut input, ty) = (self.aggregates[index].input.clone(), self.aggregates[index].ty);
        let module = self.stages[input.declared.0];
        let types = &module.semantics.types;
        match (part, types.structure(ty), types.array(ty)) {
            (Part::Member(index), Some(own), _) if (index as usize) < own.members.len() => {
                let member = module.semantics.variable(own.members[index as usize]);
                input.name = format!("{}.{}", input.name, module.text(member.name));
                self.input_of_type(input, member.ty)
            }
            (Part::Element(index), _, Some(array)) => {
                match (self.key(part), self.graph[index].op) {
                    // The matrices of one array may each have a job of their own.
                    (Some(key), _) if Shape::of(array.element).is_matrix() => {
                        input.name = format!("{}[{key}]", input.name);
                        return self.input_of_type(input, array.element);
                    }
                    (Some(_), _) => {}
                    (None, Op::Counter(_)) => input.counters.push(index),
                    (None, _) => input.computed_index = Some(index),
                }
                if input.length == 1 {
                    input.length = array.length.unwrap_or(1);
                }
                self.input_of_type(input, array.element)
            }
            _ => self.unknown(),
        }
    }
}
