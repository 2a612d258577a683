//! Shader files as text. Whoever implements [`Files`] decides where they come from.

mod file;
mod files;
pub mod library;
mod stage_files;

pub use self::file::{Address, File, Line, Text, directive};
pub use self::files::{Files, Found};
pub use self::stage_files::StageFiles;
