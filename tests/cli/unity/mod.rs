//! Unity shaders, drawn by the real binary.

mod lighting;
mod passes;
mod properties;
mod support;
mod translation;
