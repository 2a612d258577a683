//! Follows values through a program: from its inputs, through locals, calls, structs, arrays and varyings, to its outputs.
//!
//! The stages are run once on symbols, with calls inlined and both sides of each branch taken. The result is a
//! [`Graph`] in which no variable is left, so no local's name can matter to what is made of it.

mod aggregates;
mod build;
mod evaluate;
mod expressions;
mod graph;
mod statements;
mod tracer;

pub use self::graph::{Graph, Input, InputId, NodeId, Op, Origin, Shape};
pub use self::statements::{trace_alone, trace_program};
