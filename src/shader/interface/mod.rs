//! What a shader asks of its host.

pub mod attributes;
pub mod builtin;
pub mod parameters;
pub mod samplers;
