//! From a user's GLSL files to the text of a program, and from a driver's log back to their lines. Text only.

mod assemble;
pub mod buffers;
mod compilable;
mod diagnose;
mod dialect;
mod effect;
pub mod export;
mod flow;
mod hlsl;
pub mod interface;
mod material_features;
mod pass;
mod raster;
mod read;
mod rewrite;
pub mod source;
mod stages;
mod syntax;
#[cfg(test)]
mod tests;
mod user_code;
mod variant;

pub use self::assemble::Program;
pub use self::compilable::Compilable;
pub use self::dialect::{Members, NewValue, default_splices, load};
pub use self::effect::Effect;
pub use self::material_features::MaterialFeatures;
pub use self::pass::{Geometry, LightKind, Pass, Repeats};
pub use self::raster::{Blend, BlendFactor, BlendOperation, Comparison, Cull, RasterKeys, RasterState};
pub use self::read::Request;
pub use self::source::File;
pub use self::source::unit::Unit;
pub use self::variant::{LightPass, Purpose, Resolve, Stage, Supersampling, ToneMap, Tracing, Variant};
