//! What lives on the GPU. All of it can be made again from a resolved scene.

mod cache;
mod compiler;
mod linked;
mod meshes;
mod programs;
mod targets;
mod textures;
mod tracing;

pub use self::cache::Shared;
pub use self::linked::{Cost, Linked, UniformSource, has_leapt};
pub use self::meshes::{GpuMesh, Meshes};
pub use self::programs::{Choice, Owed, Programs};
pub use self::targets::TargetPool;
pub use self::textures::Textures;
pub use self::tracing::{GpuBvh, GpuEnvironment, TracingResources};
