//! Edits that let any version of GLSL run in a core context, inside the host's `main`, alike on every driver.

pub mod conversions;
pub mod declarations;
pub mod extensions;
pub mod inputs;
pub mod lifted_numbers;
pub mod names;
pub mod prototypes;
pub mod varyings;
pub mod version;
pub mod watch;
pub mod zero;
