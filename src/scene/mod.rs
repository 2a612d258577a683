//! The scene: plain data that says everything about a picture. No GL, no window.

mod command;
mod description;
mod file;
mod inputs;
pub mod keys;
mod labels;
pub mod layout;
mod look;
mod numbers;
mod save;
mod settings;
pub mod stored;
mod sweep;
mod unity_material;
mod value;
mod version;
mod view;

pub use self::description::{CLASSICS, MOST_VIEWS, Scene};
pub use self::inputs::{Input, MaterialFiles};
pub use self::labels::{Captions, title};
pub use self::look::{Camera, Light, Spot, decode_srgb, encode_srgb};
pub use self::numbers::{LIBRARY, UnsavedNumbers};
pub use self::settings::Settings;
pub use self::sweep::{Sweep, steps};
pub use self::value::{Value, is_name};
pub use self::view::{Rate, Revision, View};
