//! How a shader's text reaches the files that it names.

use std::path::PathBuf;
use std::sync::Arc;

use super::file::File;
use crate::diagnostic::Diagnostic;

/// A file, nothing, or the reason why it cannot be read.
pub type Found = Result<Option<Arc<File>>, String>;

pub trait Files {
    /// The file that `#include "name"` in `from` stands for, with `folders` as the include path.
    fn include(&mut self, from: &File, name: &str, folders: &[PathBuf]) -> Found;

    /// The files with this extension in the folder of `file`.
    fn siblings(&mut self, _file: &File, _extension: &str) -> Vec<Arc<File>> {
        Vec::new()
    }

    /// The stage file of this name: one of the host's own, in `glsl/stages/`.
    fn stage(&mut self, name: &str) -> Result<Arc<File>, Vec<Diagnostic>>;
}
