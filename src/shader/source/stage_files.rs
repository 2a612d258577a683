//! The stage files at one moment, with all that they include. Programs can be assembled from it with no disk.

use std::path::PathBuf;
use std::sync::Arc;

use ahash::AHashMap;

use super::file::{Address, File};
use super::files::{Files, Found, PrintedTexts};
use super::library;
use crate::diagnostic::Diagnostic;

#[derive(Debug, Default)]
pub struct StageFiles {
    stages: AHashMap<&'static str, Result<Arc<File>, Vec<Diagnostic>>>,
    /// By the file that names it, and that name.
    includes: AHashMap<(Address, String), Found>,
    printed: PrintedTexts,
}

/// What a line includes, whether or not its arm is taken.
fn included(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start();
    let rest = rest.strip_prefix("pragma").unwrap_or(rest).trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

impl StageFiles {
    pub fn read(files: &mut dyn Files) -> Self {
        let names = library::FILES.iter().filter_map(|(path, _)| path.strip_prefix("stages/"));
        let mut all = Self { stages: names.map(|name| (name, files.stage(name))).collect(), ..Self::default() };
        let mut waiting: Vec<_> = all.stages.values().flatten().cloned().collect();
        while let Some(file) = waiting.pop() {
            for name in file.text.content.lines().filter_map(included) {
                all.includes.entry((file.text.address.clone(), name.to_owned())).or_insert_with(|| {
                    let found = files.include(&file, name, &[]);
                    waiting.extend(found.iter().flatten().cloned());
                    found
                });
            }
        }
        all
    }

    /// Whether the stage file of this name differs from the built-in one.
    pub fn is_edited(&self, name: &str) -> bool {
        self.stages[name].as_ref().map_or(true, |file| file.is_edited_stage())
    }
}

impl Files for &StageFiles {
    fn printed_texts(&self) -> Option<&PrintedTexts> {
        Some(&self.printed)
    }

    fn include(&mut self, from: &File, name: &str, _: &[PathBuf]) -> Found {
        self.includes.get(&(from.text.address.clone(), name.to_owned())).cloned().unwrap_or(Ok(None))
    }

    fn stage(&mut self, name: &str) -> Result<Arc<File>, Vec<Diagnostic>> {
        self.stages[name].clone()
    }
}
