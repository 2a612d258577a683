//! Unity shaders, drawn by the real binary.

mod fixed_function;
mod lighting;
mod passes;
mod properties;
mod stand_ins;
mod support;
mod translation;
mod urp;
