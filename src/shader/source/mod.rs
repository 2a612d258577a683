//! Shader files as text and tokens, and the map back to their lines. Whoever implements [`Files`] finds them.

pub(super) mod file;
pub(super) mod files;
pub(super) mod lexer;
pub mod library;
mod literals;
mod stage_files;
pub(super) mod symbol;
pub(super) mod unit;

pub use self::file::{Address, File, Text};
pub use self::files::{Files, Found};
pub use self::literals::Literal;
pub use self::stage_files::StageFiles;
