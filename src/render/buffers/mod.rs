//! The buffers that an effect's passes draw for one another, and the state that they keep from frame to frame.

pub(super) mod run;
pub(super) mod state;

pub use self::run::{Pace, advance};
pub use self::state::BufferState;
