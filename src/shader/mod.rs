//! From a user's GLSL files to the text of a program, and from a driver's log back to their lines. Text only.

mod assemble;
mod brdf;
mod code;
mod compilable;
mod condition;
mod dialect;
mod edits;
mod effect;
pub mod export;
mod first_value;
mod flatten;
pub mod interface;
mod lint;
mod load;
mod log;
mod outline;
mod raster;
mod report;
mod slips;
pub mod source;
mod stages;
mod translate;
mod unit;
mod variant;
mod varyings;
mod webgl;

pub use self::assemble::Program;
pub use self::compilable::Compilable;
pub use self::effect::{Effect, Geometry, Pass};
pub use self::load::{Request, load};
pub use self::raster::RasterState;
pub use self::source::File;
pub use self::unit::Unit;
pub use self::variant::{Purpose, Resolve, Stage, Variant};
