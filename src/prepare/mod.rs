//! Takes a scene through `resolve` to the renderer, and tells the store which saves have compiled.

mod prepared;
mod scene;
mod unused_overrides;

pub use self::prepared::{PreparedScene, ViewSlot};
pub use self::scene::{prepare, prepare_loaded};
