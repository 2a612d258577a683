//! OpenGL contexts and owned GL objects. This is the only module with `unsafe`.
//!
//! Every call rests on one fact, which the safety comments call "the context is current": a [`Gl`] is made
//! current when it is created, cannot leave its thread, and outlives each object, since each holds it.
#![allow(unsafe_code)]

mod context;
mod drawn;
mod geometry;
mod handle;
mod painter;
mod program;
mod raster;
mod stopwatch;
mod tables;
mod target;
mod texture;
mod value;

pub use self::context::Screen;
pub use self::drawn::Storage;
pub use self::geometry::{Buffer, VertexInput};
pub use self::handle::Gl;
use self::handle::{Context, Owned};
pub use self::painter::Painter;
pub use self::program::{Program, Shader, Uniform};
pub use self::stopwatch::Stopwatch;
pub use self::target::{Format, Target};
pub use self::texture::{Encoding, Texture};
pub use self::value::{UniformValue, shortest};
