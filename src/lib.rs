//! A workbench for lighting shaders.
//!
//! Data flows one way: files → [`scene`], [`shader`], [`mesh`] → [`store`] → [`resolve`] → [`render`] →
//! window or picture file.

pub mod app;
pub mod cli;
pub mod compare;
pub mod diagnostic;
pub mod environment;
pub mod files;
pub mod gl;
pub mod live;
pub mod mesh;
pub mod output;
pub mod plot;
pub mod prepare;
pub mod recent;
pub mod render;
pub mod resolve;
pub mod scene;
pub mod shader;
pub mod store;
pub mod watch;
