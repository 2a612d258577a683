//! The warnings about one model's materials.

use crate::diagnostic::Diagnostic;

/// Keeps the first few warnings and counts the rest, since a model may have thousands of materials.
#[derive(Default)]
pub struct Warnings {
    kept: Vec<Diagnostic>,
    more: usize,
}

impl Warnings {
    const MOST: usize = 8;

    pub fn push(&mut self, warning: Diagnostic) {
        if self.kept.len() < Self::MOST {
            self.kept.push(warning);
        } else {
            self.more += 1;
        }
    }

    pub fn help_last(&mut self, help: String) {
        if let Some(last) = self.kept.last_mut() {
            last.help = Some(help);
        }
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        if self.more > 0 {
            self.kept.push(Diagnostic::warning(format!("and {} more about materials and textures", self.more)));
        }
        self.kept
    }
}
