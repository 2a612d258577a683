//! From a scene and the store to typed views. The renderer sees only these: no keys, no files. No GL.

mod materials;
mod scene;
mod typed;
mod view;

pub use self::scene::{ResolvedScene, ViewSource, resolve};
pub use self::view::{
    Clock, Display, EnvironmentLight, Floor, Object, Output, Overlays, ResolvedView, SamplerKeys, Values,
};
