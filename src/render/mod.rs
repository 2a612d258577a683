//! From resolved views to pixels. The window and picture files take the same path.
//!
//! [`prepare`] compiles and uploads what a view needs. Its passes then become a plan, which is plain data.
//! A [`Canvas`] runs the plans of a [`Composition`], and later only those that have changed.

mod baked;
pub mod buffers;
mod canvas;
mod capture;
mod census;
mod composition;
mod draw;
mod drawable;
mod execute;
mod exported;
pub mod fonts;
mod forward;
mod input_report;
mod labels;
mod light;
mod material_features;
mod material_properties;
mod materials;
mod picture;
mod plan;
mod planner;
mod prepare;
mod prepared;
mod property_images;
mod renderer;
mod resources;
mod sampler_bindings;
mod scales;
mod shader_lights;
mod supplied;
pub mod tools;
mod transforms;
mod uniforms;
mod view;

pub use self::canvas::Canvas;
pub use self::capture::{capture, capture_light, paint};
pub use self::composition::Composition;
pub use self::exported::three_scene;
pub use self::input_report::InputRow;
pub use self::labels::ink_on;
pub use self::picture::Picture;
pub use self::prepare::{is_compiled, prepare, start_compiling};
pub use self::prepared::PreparedView;
pub use self::renderer::{Renderer, Work};
pub use self::resources::{Choice, Owed, has_leapt};
pub use self::uniforms::builtin_value;
pub use self::view::Quality;
