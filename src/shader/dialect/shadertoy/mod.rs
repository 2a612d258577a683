//! Shadertoy's shaders: an Image tab, and the buffers and images that its `#iChannel` lines name.

mod channels;
pub mod directives;
mod tab;

pub use self::channels::effect;
pub use self::tab::{has_own_main, is_macro};
