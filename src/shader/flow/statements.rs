//! Runs statements, functions and whole stages on symbols.

use super::aggregates::Part;
use super::graph::{Graph, NodeId, Op, Origin, Shape};
use super::tracer::{COLOR, DISCARDED, POSITION, RESULT, RETURNED, SKIPPED, Tracer, cell};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::{
    DeclarationId, ExpressionId, ExpressionKind, FunctionId, Statement, Storage, VariableId,
};
use crate::shader::syntax::types::ValueType;

/// The functions that a host may call.
const ENTRY_POINTS: [&str; 5] = ["main", "mainImage", "shade", "shade_ambient", "BRDF"];

/// Follows a program's stages, each from its `main`. The last is the fragment stage.
pub fn trace_program(stages: &[&Module]) -> Graph {
    let mut tracer = Tracer::new(stages, false);
    for stage in 0..stages.len() {
        tracer.run_stage(stage, &["main"]);
        if stage + 1 < stages.len() {
            tracer.hand_on();
        }
    }
    tracer.graph.color = tracer.color();
    // What no traced code reads may be read where the tree does not reach.
    for (stage, module) in stages.iter().enumerate() {
        tracer.stage = stage;
        for variable in
            module.interface().filter(|own| module.is_unread(own.name) || !tracer.graph.is_complete).collect::<Vec<_>>()
        {
            match variable.storage {
                _ if variable.scope != VariableScope::Global || !module.uses(variable) => {}
                Storage::Uniform => {
                    let value = tracer.outside(variable, Origin::Uniform);
                    tracer.open_up(value);
                }
                Storage::In | Storage::Attribute if stage == 0 && stages.len() > 1 => {
                    _ = tracer.outside(variable, Origin::Attribute)
                }
                _ => {}
            }
        }
    }
    tracer.graph
}

/// Follows one text from each entry point that it has, with values passing from one round of a loop to the next.
pub fn trace_alone(module: &Module) -> Graph {
    let stages = [module];
    let mut tracer = Tracer::new(&stages, true);
    tracer.run_stage(0, &ENTRY_POINTS);
    tracer.graph
}

impl<'a> Tracer<'a> {
    fn variables(&self) -> impl Iterator<Item = (usize, &'a Variable)> + use<'a> {
        (0..).map(|index| cell(VariableId::new(index))).zip(&self.module().semantics.variables)
    }

    fn interface(&self) -> impl Iterator<Item = (usize, &'a Variable)> + use<'a> {
        self.variables().filter(|(_, own)| matches!(own.scope, VariableScope::Global | VariableScope::Member(_)))
    }

    fn run_stage(&mut self, stage: usize, entry_points: &[&str]) {
        let position = self.graph.position;
        self.enter_stage(stage);
        let (module, zero) = (self.module(), self.graph.constant(0.0));
        self.cells[POSITION] = position.or(Some(zero));
        let bodies: ahash::AHashMap<_, _> = (module.statements.iter())
            .filter_map(
                |own| if let Statement::Function(own) = own { Some((own.name, own.body.as_deref()?)) } else { None },
            )
            .collect();
        let functions = &module.semantics.functions;
        self.bodies = functions.iter().map(|own| bodies.get(&own.definition()?.token).copied()).collect();
        for (own, variable) in self.interface() {
            let is_last = stage + 1 == self.stages.len();
            // `legacy.glsl` is read as it is for a vertex stage, where its varyings are outputs.
            let is_input = variable.storage == Storage::In
                || is_last
                    && (variable.storage == Storage::Varying
                        || variable.storage == Storage::Out && !module.is_own(variable.token));
            if is_input && stage > 0 {
                self.cells[own] =
                    self.varying_keys(variable).find_map(|key| self.varyings.get(&key).copied()).or(Some(zero));
            } else if !is_input && matches!(variable.storage, Storage::Out | Storage::Varying) {
                self.cells[own] = Some(zero);
            }
        }
        let is_unread = |own: &Variable| {
            module.is_unread(own.name) && !matches!(own.storage, Storage::Uniform | Storage::In | Storage::Attribute)
        };
        self.unread = self.variables().filter(|(_, own)| is_unread(own)).map(|(own, _)| own).collect();
        self.graph.is_complete &= module.tree.unread.is_empty();
        let is_global = |id: &&Statement| matches!(id, Statement::Declaration(id) if module.tree.declaration(*id).qualifiers.storage == Storage::None);
        module.statements.iter().filter(is_global).for_each(|statement| self.statement(statement));
        for (index, function) in
            functions.iter().enumerate().filter(|(_, own)| entry_points.contains(&module.text(own.name)))
        {
            let parameters = function.definition().and_then(|head| head.variables.as_ref()).into_iter().flatten();
            let argument = |own: &Option<VariableId>| match own {
                Some(own) => self.outside(module.semantics.variable(*own), Origin::Argument),
                None => zero,
            };
            let arguments = Vec::from_iter(parameters.map(argument));
            self.invoke(FunctionId::new(index), &arguments, &[]);
        }
    }

    fn hand_on(&mut self) {
        if let Some(emitted) = self.emitted.take() {
            self.cells = emitted;
        }
        self.graph.position = self.cells[POSITION];
        self.varyings.clear();
        for (own, variable) in
            self.interface().filter(|(_, own)| matches!(own.storage, Storage::Out | Storage::Varying))
        {
            let value = self.get(own);
            let keys = self.varying_keys(variable);
            self.varyings.extend(keys.map(|key| (key, value)));
        }
    }

    /// The output at the lowest location, or black where the pixel is discarded.
    fn color(&mut self) -> Option<NodeId> {
        let (module, zero) = (self.module(), self.graph.constant(0.0));
        let outputs = self
            .interface()
            .filter(|(_, own)| own.storage == Storage::Out && module.is_own(own.token) && own.is_written);
        let first = outputs.min_by_key(|(_, own)| own.location.unwrap_or(0));
        let mut color = self.get(first.map_or(COLOR, |(own, _)| own));
        if first.map_or(module.mentions("gl_FragData"), |(_, own)| matches!(own.ty, ValueType::Array(_))) {
            color = self.part(color, Part::Element(zero));
        }
        let is_discarded = self.get(DISCARDED);
        self.graph.discarded = Some(is_discarded);
        Some(self.graph.choice(is_discarded, zero, color))
    }

    pub fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            if self.has_left() || self.step(|tracer| tracer.statement(statement)).is_none() {
                return;
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let yes = self.graph.constant(1.0);
        match statement {
            Statement::Declaration(id) => self.declare(*id),
            Statement::Expression(value) => _ = self.expression(*value),
            Statement::Block(statements) => self.statements(statements),
            Statement::If(arms, otherwise) => self.arms(arms, otherwise.as_deref()),
            Statement::Loop(keyword, parts) => self.repeat(*keyword, parts),
            Statement::Switch(value, body) => self.switch(*value, body),
            Statement::Return(value) => {
                if let Some(value) = value.map(|value| self.expression(value)) {
                    self.set_unless(&[SKIPPED, RETURNED], RESULT, value);
                }
                self.set_unless(&[SKIPPED], RETURNED, yes);
            }
            Statement::Discard => self.set_unless(&[SKIPPED, RETURNED], DISCARDED, yes),
            Statement::Keyword(Symbol::BREAK | Symbol::CONTINUE) => self.set(SKIPPED, yes),
            Statement::Unread(_) => self.forget_unread(),
            Statement::Function(_) | Statement::Case(_) | Statement::Keyword(_) | Statement::Other => {}
        }
    }

    /// A statement that the parser skipped may have written any variable that such statements name.
    fn forget_unread(&mut self) {
        let unknown = self.unknown();
        for at in 0..self.unread.len() {
            if self.step(|tracer| tracer.set(tracer.unread[at], unknown)).is_none() {
                return;
            }
        }
    }

    fn declare(&mut self, id: DeclarationId) {
        let module = self.module();
        for declarator in &module.tree.declaration(id).declarators {
            let Some(variable) = module.semantics.declared_at(declarator.tokens.start) else { continue };
            let value = match declarator.initializer {
                Some(value) => self.expression(value),
                None => self.graph.leaf(Op::Unset),
            };
            self.set(cell(variable), value);
        }
    }

    fn arms(&mut self, arms: &[(ExpressionId, Statement)], otherwise: Option<&Statement>) {
        let run = |tracer: &mut Self, statement| tracer.statements(std::slice::from_ref(statement));
        match arms {
            [] => otherwise.into_iter().for_each(|statement| run(self, statement)),
            [(condition, arm), rest @ ..] => {
                let condition = self.expression(*condition);
                self.branch(
                    condition,
                    |tracer| run(tracer, arm),
                    |tracer| _ = tracer.step(|tracer| tracer.arms(rest, otherwise)),
                );
            }
        }
    }

    /// Runs `work` as the body of a loop or a `switch`, which a `break` leaves.
    fn breakable(&mut self, work: impl FnOnce(&mut Self)) {
        let outer = self.get(SKIPPED);
        work(self);
        self.set(SKIPPED, outer);
    }

    fn repeat(&mut self, keyword: Symbol, parts: &[Statement]) {
        let round = match (keyword, parts) {
            (Symbol::FOR, [start, condition, step, body]) => {
                self.statement(start);
                self.count_with(step);
                vec![condition, body]
            }
            _ => parts.iter().collect(),
        };
        // Only the outermost loop is repeated, so that the cost does not double with each level.
        let repeats = std::mem::take(&mut self.repeats_loops);
        for _ in 0..1 + usize::from(repeats) {
            self.breakable(|tracer| round.iter().for_each(|part| tracer.statements(std::slice::from_ref(part))));
        }
        self.repeats_loops = repeats;
    }

    /// Makes a counter of the variable that a loop's step counts up from a constant.
    fn count_with(&mut self, step: &Statement) {
        let Statement::Expression(step) = *step else { return };
        let place = match self.module().tree.expression(step).kind {
            ExpressionKind::Prefix(_, place)
            | ExpressionKind::Postfix(_, place)
            | ExpressionKind::Assign(_, place, _) => Some(place),
            _ => None,
        };
        let first = place.map(|place| self.expression(place));
        self.expression(step);
        let next = place.map(|place| self.expression(place));
        if let Some(place) =
            place.filter(|_| [first, next].iter().all(|own| own.is_some_and(|own| self.graph.number(own).is_some())))
        {
            self.loops += 1;
            let counter = self.graph.add(Op::Counter(self.loops), Shape::SCALAR, &[]);
            self.cell_of(place).inspect(|&own| self.set(own, counter));
        }
    }

    /// A case that falls through is taken to end at the next label.
    fn switch(&mut self, value: ExpressionId, body: &Statement) {
        let (Statement::Block(body), value) = (body, self.expression(value)) else { return };
        let is_label = |own: &Statement| matches!(own, Statement::Case(_) | Statement::Keyword(Symbol::DEFAULT));
        let mut is_matched = self.graph.constant(0.0);
        for case in body.chunk_by(|a, b| is_label(a) || !is_label(b)) {
            let mut applies = self.graph.constant(0.0);
            for label in case.iter().take_while(|own| is_label(own)) {
                let own = match label {
                    Statement::Case(label) => {
                        let label = self.expression(*label);
                        self.graph.add(Op::Compare(Symbol::EQUAL), Shape::SCALAR, &[value, label])
                    }
                    _ => self.graph.add(Op::Not, Shape::SCALAR, &[is_matched]),
                };
                applies = self.graph.add(Op::Or, Shape::SCALAR, &[applies, own]);
            }
            is_matched = self.graph.add(Op::Or, Shape::SCALAR, &[is_matched, applies]);
            self.branch(applies, |tracer| tracer.breakable(|tracer| tracer.statements(case)), |_| {});
        }
    }
}
