//! Shaders whose numbers can be read off the picture, and where the panel's controls lie.

use crate::support::flat;
use crate::support::window::{Window, row};

/// A lighting model that paints the mesh in `color`, a GLSL expression.
pub fn painted(uniforms: &str, color: &str) -> String {
    format!("{uniforms}\n{}", flat([0; 3]).replace("vec3(0.0)", color))
}

/// Its one parameter is the red byte.
pub fn red(default: u8) -> String {
    painted(&format!("uniform float red = {default}.0;"), "vec3(red / 255.0, 0.0, 0.0)")
}

/// Types into the field at the right of a row of the parameters.
pub fn type_in_row(window: &Window, index: u32, text: &str) {
    window.click_panel(240, row(index));
    window.type_line(text);
}
