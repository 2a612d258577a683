//! A lighting model as a stand-alone vertex and fragment shader or a module for three.js, from the stage files that draw its picture.

mod bake;
mod host;
mod options;
mod program;
mod text;
pub mod three;
mod uniforms;

pub use self::options::{Glsl, Options};
pub use self::program::Export;
pub use self::text::is_untouched;
