//! The state of a run on symbols: what each variable holds, and how the two sides of a branch are joined.

use ahash::AHashMap;

use super::graph::{Graph, Input, InputId, NodeId, Op};
use crate::shader::syntax::module::Module;
use crate::shader::syntax::tree::{Statement, VariableId};
use crate::shader::syntax::types::ValueType;

/// Expressions and statements that one program's trace may visit, with calls inlined. The rest is unknown.
const STEPS: u32 = 20_000;

/// Expressions, statements and calls inside one another.
const DEPTH: u32 = 160;

/// Cells for the flow of control. Those of the variables come after them.
pub const RESULT: usize = 0;
pub const RETURNED: usize = 1;
/// Whether a `break` or a `continue` has been passed.
pub const SKIPPED: usize = 2;
pub const DISCARDED: usize = 3;
pub const POSITION: usize = 4;
/// `gl_FragColor`.
pub const COLOR: usize = 5;
const CONTROLS: usize = 6;

pub fn cell(variable: VariableId) -> usize {
    CONTROLS + variable.index()
}

/// A struct or an array among the inputs.
pub struct Aggregate {
    pub input: Input,
    pub ty: ValueType,
}

pub struct Tracer<'a> {
    pub graph: Graph,
    pub stages: &'a [&'a Module],
    pub stage: usize,
    /// By the index of the function.
    pub bodies: Vec<Option<&'a [Statement]>>,
    /// The cells of the variables that the parser's skipped statements name.
    pub unread: Vec<usize>,
    pub aggregates: Vec<Aggregate>,
    pub input_ids: AHashMap<String, InputId>,
    /// What the stage before has written, by name and by location.
    pub varyings: AHashMap<String, NodeId>,
    /// The cells at a geometry stage's first `EmitVertex`.
    pub emitted: Option<Vec<Option<NodeId>>>,
    /// Whether a loop's body is run twice, so that a value can pass from one round to the next.
    pub repeats_loops: bool,
    pub loops: u32,
    /// `None` until a variable is first read or written.
    pub cells: Vec<Option<NodeId>>,
    /// Each write, with the value that it replaced.
    log: Vec<(usize, Option<NodeId>)>,
    steps: u32,
    depth: u32,
}

impl<'a> Tracer<'a> {
    pub fn new(stages: &'a [&'a Module], repeats_loops: bool) -> Self {
        let (bodies, unread, aggregates, input_ids, varyings, cells, log) = Default::default();
        let graph = Graph { is_complete: true, ..Graph::default() };
        let (stage, emitted, loops, steps, depth) = (0, None, 0, STEPS, 0);
        Self {
            graph,
            stages,
            stage,
            bodies,
            unread,
            aggregates,
            input_ids,
            varyings,
            emitted,
            repeats_loops,
            loops,
            cells,
            log,
            steps,
            depth,
        }
    }

    pub fn module(&self) -> &'a Module {
        self.stages[self.stage]
    }

    pub fn enter_stage(&mut self, stage: usize) {
        (self.stage, self.emitted) = (stage, None);
        self.cells = vec![None; CONTROLS + self.module().semantics.variables.len()];
        self.cells[..CONTROLS].fill(Some(self.graph.constant(0.0)));
        self.log.clear();
    }

    pub fn unknown(&mut self) -> NodeId {
        self.graph.leaf(Op::Unknown)
    }

    /// Runs `work` unless a limit is passed.
    pub fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.steps == 0 || self.depth == DEPTH {
            self.graph.is_complete = false;
            return None;
        }
        (self.steps, self.depth) = (self.steps - 1, self.depth + 1);
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }

    pub fn get(&mut self, cell: usize) -> NodeId {
        self.cells[cell].unwrap_or_else(|| self.graph.leaf(Op::Unset))
    }

    pub fn set(&mut self, cell: usize, value: NodeId) {
        self.log.push((cell, self.cells[cell].replace(value)));
    }

    /// Writes a cell on the paths that have not left by these ways.
    pub fn set_unless(&mut self, exits: &[usize], cell: usize, mut value: NodeId) {
        let old = self.get(cell);
        for &exit in exits {
            let has_left = self.get(exit);
            value = self.graph.choice(has_left, old, value);
        }
        self.set(cell, value);
    }

    pub fn has_left(&self) -> bool {
        [RETURNED, SKIPPED].iter().any(|&exit| self.cells[exit].and_then(|own| self.graph.number(own)) == Some(1.0))
    }

    /// Runs `work` and takes its writes back. Returns them, in the order of their cells.
    fn try_out(&mut self, work: impl FnOnce(&mut Self)) -> Vec<(usize, NodeId)> {
        let mark = self.log.len();
        work(self);
        let mut written =
            Vec::from_iter(self.log[mark..].iter().filter_map(|&(cell, _)| Some((cell, self.cells[cell]?))));
        written.sort_unstable();
        written.dedup();
        self.steps = self.steps.saturating_sub(written.len() as u32 / 4);
        for (cell, old) in self.log.drain(mark..).rev() {
            self.cells[cell] = old;
        }
        written
    }

    pub fn branch(&mut self, condition: NodeId, yes: impl FnOnce(&mut Self), no: impl FnOnce(&mut Self)) {
        match self.graph.number(condition) {
            Some(0.0) => return no(self),
            Some(_) => return yes(self),
            None => {}
        }
        let sides = [self.try_out(yes), self.try_out(no)];
        let mut cells = Vec::from_iter(sides.iter().flatten().map(|&(cell, _)| cell));
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            let old = self.get(cell);
            let [yes, no] =
                sides.each_ref().map(|side| side.binary_search_by_key(&cell, |own| own.0).map_or(old, |at| side[at].1));
            let joined = self.graph.choice(condition, yes, no);
            self.set(cell, joined);
        }
    }
}
