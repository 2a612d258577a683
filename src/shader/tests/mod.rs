//! The front end's unit tests. They need no GL and no disk.

mod lookup_tables;
mod mangled;
mod parser;
mod preprocessor;
mod support;
mod types;
mod unity;
