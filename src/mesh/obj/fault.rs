//! The errors of an OBJ file.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::mesh::limits::cannot_read;
use crate::mesh::text::Statement;

/// What is wrong with a statement.
pub struct Fault {
    pub cause: String,
    /// The word to underline; empty for the whole line.
    pub word: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), word: String::new() }
    }

    pub fn at(self, statement: &Statement, path: &Path) -> Diagnostic {
        let error = cannot_read(path, self.cause).at(statement.place(path).at(&self.word));
        if statement.is_open {
            error.help("the file ends within this line, so it may have been cut short")
        } else {
            error
        }
    }
}
