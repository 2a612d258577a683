//! Light from a panorama, in the forms that the GPU integrates it in. No GL.
//!
//! Small bright sources are taken out as suns, and are lit and shadowed as soft lights are. The rest is the sky.

mod built_in;
mod harmonics;
mod importance;
mod irradiance;
mod load;
mod packed;
mod panorama;
mod suns;

pub use self::built_in::BUILT_IN;
pub use self::importance::DirectionTable;
pub use self::load::{Environment, Sky, is_hdr_panorama};
pub use self::packed::PackedPanorama;
pub use self::suns::Sun;
