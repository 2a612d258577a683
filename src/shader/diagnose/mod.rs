//! Drivers' logs, and hints for the mistakes that drivers explain badly.

pub mod error_hints;
pub mod log;
mod report;
