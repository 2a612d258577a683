//! What a shader asks of its host.

pub mod attributes;
pub mod builtin;
mod default_values;
pub mod forward;
mod lookup_tables;
pub mod material;
pub mod parameters;
pub mod samplers;
pub mod supplied;
pub mod traced;
mod uniform_types;
pub(super) mod unsupplied;
pub(super) mod varyings;
