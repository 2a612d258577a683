//! A lighting model as a stand-alone vertex and fragment shader, from the stage files that draw its picture.

mod bake;
mod host;
mod options;
mod program;
mod text;

pub use self::options::{Glsl, Options};
pub use self::program::Export;
pub use self::text::is_untouched;
