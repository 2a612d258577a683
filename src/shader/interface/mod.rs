//! What a shader asks of its host.

pub mod attributes;
pub mod bindings;
pub mod builtin;
mod default_values;
pub mod feed_names;
pub mod feed_table;
pub mod forward;
pub(super) mod infer;
mod lookup_tables;
pub mod material;
pub mod parameters;
pub mod quantities;
pub mod samplers;
pub mod supplied;
pub mod traced;
mod uniform_types;
pub(super) mod unsupplied;
pub(super) mod varyings;
pub mod words;
