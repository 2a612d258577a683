//! Runs expressions, assignments and calls on symbols.

use super::aggregates::Part;
use super::graph::{NodeId, Op, Origin, Shape};
use super::tracer::{COLOR, POSITION, RESULT, RETURNED, SKIPPED, Tracer, cell};
use crate::shader::interface::words::Words;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::check::{component, literal_value};
use crate::shader::syntax::semantics::{Referent, Variable, VariableScope};
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind, FunctionId, Storage, VariableId};
use crate::shader::syntax::types::ValueType;

fn operator(symbol: Symbol) -> Op {
    match symbol {
        Symbol::PLUS | Symbol::ADD_ASSIGN | Symbol::INCREMENT => Op::Add,
        Symbol::MINUS | Symbol::SUB_ASSIGN | Symbol::DECREMENT => Op::Subtract,
        Symbol::STAR | Symbol::MUL_ASSIGN => Op::Multiply,
        Symbol::SLASH | Symbol::DIV_ASSIGN => Op::Divide,
        Symbol::AND => Op::And,
        Symbol::OR => Op::Or,
        _ if (Symbol::EQUAL..=Symbol::GREATER_EQUAL).contains(&symbol) => Op::Compare(symbol),
        _ => Op::Other,
    }
}

fn written_out(function: &str) -> Option<Op> {
    let words = Words::of(function);
    match (words.has("inverse invert inv"), words.has("transpose")) {
        (true, false) => Some(Op::Inverse),
        (false, true) => Some(Op::Transpose),
        _ => None,
    }
}

/// The operation of a built-in function, and how many of its arguments matter.
fn built_in(name: &str) -> (Op, usize) {
    let op = match name {
        "normalize" => Op::Normalize,
        "length" => Op::Length,
        "dot" => Op::Dot,
        "cross" => Op::Cross,
        "reflect" | "refract" => Op::Reflect,
        "transpose" => Op::Transpose,
        "inverse" => Op::Inverse,
        "pow" => Op::Pow,
        "sqrt" => Op::Sqrt,
        "exp" | "exp2" => Op::Exp,
        "abs" => Op::Abs,
        "min" => Op::Min,
        "max" => Op::Max,
        "clamp" => Op::Clamp,
        "mix" => Op::Mix,
        "step" => Op::Step,
        "smoothstep" => Op::Smoothstep,
        "floor" | "ceil" | "round" | "trunc" => Op::Round,
        "cos" => Op::Cos,
        "acos" => Op::Acos,
        "atan" => Op::Atan,
        "radians" => Op::Radians,
        "degrees" => Op::Degrees,
        "textureSize" | "textureQueryLevels" | "texelFetch" | "texelFetchOffset" => return (Op::Other, 0),
        _ if name.starts_with("dFd") => Op::Derivative,
        _ if name.starts_with("texture") => {
            return (Op::Texture, if name.contains("Lod") { 3 } else { 2 });
        }
        _ => Op::Other,
    };
    (op, usize::MAX)
}

impl<'a> Tracer<'a> {
    fn shape(&self, id: ExpressionId) -> Shape {
        Shape::of(self.module().semantics.value(id).ty)
    }

    fn first_word(&self, id: ExpressionId) -> &'a str {
        self.module().stream.text(self.module().tree.expression(id).start as usize)
    }

    fn last_word(&self, id: ExpressionId) -> &'a str {
        self.module().stream.text(self.module().tree.expression(id).end as usize - 1)
    }

    pub fn expression(&mut self, id: ExpressionId) -> NodeId {
        self.step(|tracer| tracer.value_of(id)).unwrap_or_else(|| self.unknown())
    }

    fn value_of(&mut self, id: ExpressionId) -> NodeId {
        use ExpressionKind::*;
        let (module, shape) = (self.module(), self.shape(id));
        match module.tree.expression(id).kind {
            Literal => self.graph.constant(literal_value(self.first_word(id)).unwrap_or(0.0)),
            Name => self.name(id),
            Group(inner) | Prefix(Symbol::PLUS, inner) => self.expression(inner),
            Prefix(symbol @ (Symbol::INCREMENT | Symbol::DECREMENT), place) | Postfix(symbol, place) => {
                let operands = [self.expression(place), self.graph.constant(1.0)];
                let value = self.graph.add(operator(symbol), shape, &operands);
                self.assign(place, value)
            }
            Prefix(Symbol::MINUS, a) => self.apply(Op::Negate, shape, &[a]),
            Prefix(Symbol::NOT, a) => self.apply(Op::Not, shape, &[a]),
            Prefix(_, a) => self.apply(Op::Other, shape, &[a]),
            Binary(Symbol::COMMA, a, b) => [self.expression(a), self.expression(b)][1],
            Binary(symbol, a, b) => self.apply(operator(symbol), shape, &[a, b]),
            Select(a, b, c) => self.apply(Op::Choice, shape, &[a, b, c]),
            Assign(symbol, place, value) => {
                let is_plain = symbol == Symbol::ASSIGN;
                let value = if is_plain {
                    self.expression(value)
                } else {
                    self.apply(operator(symbol), shape, &[place, value])
                };
                self.assign(place, value)
            }
            Member(of) => match (self.cell_of(id), self.member_index(id)) {
                (Some(own), _) => self.read(own),
                (_, index) => {
                    let value = self.expression(of);
                    match (index, self.picks(id)) {
                        (Some(index), _) => self.part(value, Part::Member(index)),
                        (_, Some(picks)) => self.graph.swizzle(value, &picks),
                        _ => self.unknown(),
                    }
                }
            },
            Index(of, Some(index)) => {
                let (value, index, outer) = (self.expression(of), self.expression(index), self.shape(of));
                match self.graph.number(index).map(|number| number as u8) {
                    _ if outer.rows == 0 => self.part(value, Part::Element(index)),
                    Some(at) if outer.is_matrix() => self.graph.add(Op::Column(at), shape, &[value]),
                    Some(at) => self.graph.swizzle(value, &[at]),
                    None => self.graph.add(Op::Other, shape, &[value]),
                }
            }
            Call(list) if module.semantics.value(id).referent != Referent::Type => {
                self.call(id, module.tree.list(list))
            }
            Call(list) | Array(_, list) | Braces(list) => self.construct(shape, module.tree.list(list)),
            Length(_) => self.graph.leaf(Op::Other),
            Index(_, None) | Cast(_) | Method(..) => self.unknown(),
        }
    }

    fn apply(&mut self, op: Op, shape: Shape, operands: &[ExpressionId]) -> NodeId {
        let operands = Vec::from_iter(operands.iter().map(|&operand| self.expression(operand)));
        self.graph.add(op, shape, &operands)
    }

    fn construct(&mut self, shape: Shape, arguments: &[ExpressionId]) -> NodeId {
        let arguments = Vec::from_iter(arguments.iter().map(|&own| (self.expression(own), self.shape(own))));
        if shape.rows > 0 {
            return self.graph.construct(shape, &arguments);
        }
        let empty = self.graph.leaf(Op::Unset);
        (0..)
            .zip(arguments)
            .fold(empty, |rest, (at, (value, _))| self.graph.add(Op::Store(Some(at)), shape, &[rest, value]))
    }

    fn name(&mut self, id: ExpressionId) -> NodeId {
        match (self.cell_of(id), self.first_word(id)) {
            (Some(own), _) => self.read(own),
            (_, "gl_FrontFacing") => self.graph.constant(1.0),
            (_, "gl_InstanceID" | "gl_InvocationID") => self.graph.constant(0.0),
            (_, name) if name.starts_with("gl_") => self.graph.leaf(Op::Pixel),
            _ => self.unknown(),
        }
    }

    /// The variable that a stage file declares in the place of a name that the text does not declare.
    fn stand_in(&self, name: &str) -> Option<usize> {
        let is_varying = name == "gl_Color" && self.stage + 1 == self.stages.len();
        self.module().stand_in(if is_varying { "gl_FrontColor" } else { name }).map(cell)
    }

    /// Where a name, or a member of a block of varyings, is kept.
    pub fn cell_of(&self, id: ExpressionId) -> Option<usize> {
        let module = self.module();
        match (module.tree.expression(id).kind, module.semantics.value(id).referent) {
            (ExpressionKind::Name | ExpressionKind::Member(_), _) if self.last_word(id) == "gl_Position" => {
                Some(POSITION)
            }
            (ExpressionKind::Name, Referent::Variable(own)) => Some(cell(own)),
            (ExpressionKind::Name, _) if matches!(self.first_word(id), "gl_FragColor" | "gl_FragData") => Some(COLOR),
            (ExpressionKind::Name, _) => self.stand_in(self.first_word(id)),
            (ExpressionKind::Member(_), Referent::Variable(own)) => {
                matches!(module.semantics.variable(own).storage, Storage::In | Storage::Out).then(|| cell(own))
            }
            _ => None,
        }
    }

    /// Gives a variable of the interface its value when it is first read.
    fn read(&mut self, own: usize) -> NodeId {
        if let Some(value) = self.cells[own] {
            return value;
        }
        let variable = self.module().semantics.variable(VariableId::new(own - cell(VariableId::new(0))));
        let is_fragment = self.stage + 1 == self.stages.len();
        let value = match variable.storage {
            _ if matches!(variable.scope, VariableScope::Local | VariableScope::Parameter) => return self.get(own),
            Storage::Uniform => self.outside(variable, Origin::Uniform),
            Storage::In | Storage::Attribute if self.stage == 0 && !is_fragment => {
                self.outside(variable, Origin::Attribute)
            }
            Storage::In | Storage::Varying if self.stage == 0 => self.outside(variable, Origin::Varying),
            _ => return self.get(own),
        };
        *self.cells[own].insert(value)
    }

    /// The names under which the next stage may know a varying.
    pub fn varying_keys(&self, variable: &Variable) -> impl Iterator<Item = String> + use<> {
        let module = self.module();
        let block =
            module.block_instance(variable).and_then(|own| module.spell_type(module.semantics.types.innermost(own.ty)));
        let name = format!("{}.{}", block.unwrap_or_default(), module.text(variable.name));
        variable.location.map(|location| location.to_string()).into_iter().chain([name])
    }

    fn member_index(&self, id: ExpressionId) -> Option<u32> {
        let semantics = &self.module().semantics;
        let Referent::Variable(member) = semantics.value(id).referent else { return None };
        let VariableScope::Member(owner) = semantics.variable(member).scope else { return None };
        semantics.types.structs[owner.index()].members.iter().position(|own| *own == member).map(|at| at as u32)
    }

    fn picks(&self, id: ExpressionId) -> Option<Vec<u8>> {
        let letters = Some(self.last_word(id)).filter(|letters| letters.len() <= 4)?;
        letters.bytes().map(|letter| component(letter).map(|at| at as u8)).collect()
    }

    /// Returns the value.
    pub fn assign(&mut self, place: ExpressionId, value: NodeId) -> NodeId {
        let module = self.module();
        if let Some(own) = self.cell_of(place) {
            // A local is never read after its function has returned.
            let is_local = matches!(module.semantics.value(place).referent, Referent::Variable(id)
                if module.semantics.variable(id).scope == VariableScope::Local);
            self.set_unless(if is_local { &[SKIPPED] } else { &[SKIPPED, RETURNED] }, own, value);
            return value;
        }
        let (of, part, picks) = match module.tree.expression(place).kind {
            ExpressionKind::Group(inner) => return self.assign(inner, value),
            ExpressionKind::Member(of) => (of, self.member_index(place).map(Part::Member), self.picks(place)),
            ExpressionKind::Index(of, Some(index)) => {
                let index = Part::Element(self.expression(index));
                (of, Some(index), self.key(index).map(|at| vec![at as u8]))
            }
            _ => return value,
        };
        let (old, shape) = (self.expression(of), self.shape(of));
        let whole = match (part, picks) {
            (Some(part), _) if shape.rows == 0 => self.graph.add(Op::Store(self.key(part)), shape, &[old, value]),
            (_, Some(picks)) if shape.columns == 1 => self.graph.insert(old, shape.rows, &picks, value),
            // Its columns are set one by one. A matrix that only loses its translation still carries the same spaces.
            _ if shape.is_matrix() && self.graph[old].op != Op::Unset => old,
            _ => self.graph.add(Op::Other, shape, &[old, value]),
        };
        self.step(|tracer| tracer.assign(of, whole));
        value
    }

    fn call(&mut self, id: ExpressionId, arguments: &[ExpressionId]) -> NodeId {
        let shape = self.shape(id);
        match (self.module().semantics.value(id).referent, self.first_word(id), arguments) {
            // Old GLSL lacks these two, so shaders write them out number by number.
            (Referent::Function(_), name, &[of])
                if shape.is_matrix()
                    && self.shape(of) == shape
                    && let Some(op) = written_out(name) =>
            {
                self.apply(op, shape, &[of])
            }
            (Referent::Function(function), ..) => {
                let values = Vec::from_iter(arguments.iter().map(|&argument| self.expression(argument)));
                self.invoke(function, &values, arguments)
            }
            (_, "watch" | "faceforward", &[first, ..]) | (_, "ndotl_watch", &[_, first]) => self.expression(first),
            // The host's function for Unity's shadows, which gives a fraction.
            (Referent::None, "ndotl_shadow", _) => self.graph.leaf(Op::Other),
            (_, "shadow2D" | "shadow2DProj", &[sampler, at, ..]) => {
                self.apply(Op::Texture, Shape::vector(4), &[sampler, at])
            }
            (_, "distance", &[a, b]) => {
                let between = self.apply(Op::Subtract, self.shape(a), &[a, b]);
                self.graph.add(Op::Length, shape, &[between])
            }
            (_, "ftransform", []) => {
                let names = ["gl_ModelViewProjectionMatrix", "gl_Vertex"];
                let operands =
                    names.map(|name| self.stand_in(name).map(|own| self.read(own)).unwrap_or_else(|| self.unknown()));
                self.graph.add(Op::Multiply, Shape::vector(4), &operands)
            }
            (_, "EmitVertex" | "EndPrimitive", []) => {
                self.emitted.get_or_insert_with(|| self.cells.clone());
                self.unknown()
            }
            (Referent::BuiltIn, name, _) => {
                let (op, count) = built_in(name);
                let value = self.apply(op, shape, &arguments[..count.min(arguments.len())]);
                if let ("modf", &[_, whole]) = (name, arguments) {
                    self.assign(whole, value);
                }
                value
            }
            // It may be one of the driver's macros, or a function of the host's.
            _ => {
                let mut result = self.unknown();
                for &argument in arguments {
                    let value = self.expression(argument);
                    let is_sampler =
                        self.graph.input(value).is_some_and(|own| self.graph.inputs[own].sampler.is_some());
                    result = self.graph.add(if is_sampler { Op::Texture } else { Op::Other }, shape, &[value, result]);
                }
                let unknown = self.unknown();
                self.graph.add(Op::Other, shape, &[result, unknown])
            }
        }
    }

    /// `places` are where the values came from, and where those of `out` parameters go.
    pub fn invoke(&mut self, id: FunctionId, values: &[NodeId], places: &[ExpressionId]) -> NodeId {
        let function = self.module().semantics.function(id);
        let variables = function.definition().and_then(|head| head.variables.as_ref());
        let Some((variables, body)) = variables.zip(self.bodies[id.index()]) else { return self.unknown() };
        for (variable, &value) in variables.iter().zip(values) {
            variable.inspect(|&own| self.set(cell(own), value));
        }
        let (outer, no) = ([RESULT, RETURNED, SKIPPED].map(|own| (own, self.get(own))), self.graph.constant(0.0));
        let unset = self.graph.leaf(Op::Unset);
        [(RESULT, unset), (RETURNED, no), (SKIPPED, no)].into_iter().for_each(|(own, value)| self.set(own, value));
        self.statements(body);
        let result = self.get(RESULT);
        outer.into_iter().for_each(|(own, value)| self.set(own, value));
        for ((variable, &place), (ty, is_written)) in variables.iter().zip(places).zip(&function.parameters) {
            if let Some(variable) = variable.filter(|_| *is_written && *ty != ValueType::Unknown) {
                let value = self.get(cell(variable));
                self.assign(place, value);
            }
        }
        result
    }
}
