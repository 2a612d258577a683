//! How a shader's text reaches the files that it names.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use ahash::AHashMap;

use super::file::File;
use super::unit::Unit;
use crate::diagnostic::Diagnostic;

/// A file, nothing, or the reason why it cannot be read.
pub type Found = Result<Option<Arc<File>>, String>;

/// Some stage files, a version of GLSL, and macros.
pub type HostRequest = (Vec<&'static str>, u32, Vec<(String, String)>);

/// The text that each request comes to.
pub type PrintedTexts = Mutex<AHashMap<HostRequest, Unit>>;

pub trait Files {
    /// A place to keep those texts, if the stage files can no longer change.
    fn printed_texts(&self) -> Option<&PrintedTexts> {
        None
    }

    /// The file that `#include "name"` in `from` stands for, with `folders` as the include path.
    fn include(&mut self, from: &File, name: &str, folders: &[PathBuf]) -> Found;

    /// The files with this extension in the folder of `file`.
    fn siblings(&mut self, _file: &File, _extension: &str) -> Vec<Arc<File>> {
        Vec::new()
    }

    /// The stage file of this name: one of the host's own, in `glsl/stages/`.
    fn stage(&mut self, name: &str) -> Result<Arc<File>, Vec<Diagnostic>>;
}
