//! Gathers the MTL files that a model names, and looks materials up in them.

use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet};

use super::definition::Definition;
use super::mtl;
use super::paths::Finder;
use super::warnings::Warnings;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::text::{self, Mention};

/// The materials of all the MTL files that a model names.
#[derive(Default)]
pub struct Library {
    /// Each with its name's own bytes.
    definitions: Vec<(Vec<u8>, Definition)>,
    by_name: AHashMap<Vec<u8>, usize>,
    by_loose_name: AHashMap<Vec<u8>, usize>,
    /// A warning has told of a file that could not be read, which explains any name that is missing.
    is_incomplete: bool,
}

impl Library {
    pub fn read(model: &Path, libraries: &[Mention], finder: &mut Finder, warnings: &mut Warnings) -> Self {
        let mut library = Self::default();
        let folder = files::folder(model);
        let mut paths: Vec<PathBuf> = Vec::new();
        for mention in libraries {
            for found in find_libraries(&mention.name, folder, finder) {
                match found {
                    Ok(path) => paths.push(path),
                    Err(name) => {
                        let message = format!("cannot find the material file {name}");
                        warnings.push(Diagnostic::warning(message).at(mention.place.clone()));
                        library.is_incomplete = true;
                    }
                }
            }
        }
        // A model and its MTL file are often renamed together, with no change to the `mtllib` line.
        if paths.is_empty()
            && let Some(name) = model.with_extension("mtl").file_name()
            && let Some(path) = finder.find(name.as_encoded_bytes(), folder)
        {
            warnings.help_last(format!("{} is used in its place", path.display()));
            paths.push(path);
        }
        let mut read = AHashSet::new();
        for path in paths.iter().filter(|path| read.insert(*path)) {
            match mtl::read(path, warnings) {
                Ok(definitions) => library.definitions.extend(definitions),
                Err(cause) => {
                    warnings.push(Diagnostic::warning(format!("cannot read {}: {cause}", path.display())));
                    library.is_incomplete = true;
                }
            }
        }
        // The format has the first definition of a name win.
        for (index, (name, _)) in library.definitions.iter().enumerate().rev() {
            library.by_name.insert(name.clone(), index);
            library.by_loose_name.insert(loose(name), index);
            library.by_loose_name.entry(loose(text::before_comment(name))).or_insert(index);
        }
        library
    }

    pub fn is_physical(&self) -> bool {
        self.definitions.iter().any(|(_, definition)| definition.is_physical)
    }

    pub fn find(&self, mention: &Mention, warnings: &mut Warnings) -> Option<&Definition> {
        let (name, bare) = (&mention.name[..], text::before_comment(&mention.name));
        let found = (self.by_name.get(name))
            .or_else(|| self.by_loose_name.get(&loose(name)))
            .or_else(|| self.by_name.get(bare));
        // Blender and others write these for a face that has no material.
        let means_none = matches!(&loose(name)[..], b"none" | b"(null)" | b"default");
        if found.is_none() && !means_none && !self.is_incomplete {
            let message = format!("no material file defines `{}`, so its faces are white", text::shown(name));
            warnings.push(Diagnostic::warning(message).at(mention.place.clone()));
        }
        found.map(|&index| &self.definitions[index].1)
    }
}

/// A material's name without the differences that exporters make between its two files.
fn loose(name: &[u8]) -> Vec<u8> {
    text::words(text::unquoted(name)).collect::<Vec<_>>().join(&b'_').to_ascii_lowercase()
}

/// The files on an `mtllib` line, or the names that were not found. A blank may part two names or be within one.
fn find_libraries(line: &[u8], folder: &Path, finder: &mut Finder) -> Vec<Result<PathBuf, String>> {
    let mut names = Vec::new();
    let mut rest = text::before_comment(line);
    while !rest.is_empty() {
        let ends_name = |&end: &usize| {
            let tail = rest[end.saturating_sub(4)..end].to_ascii_lowercase();
            text::is_blank(rest[end]) && (tail == b".mtl" || tail.ends_with(b"\""))
        };
        let (name, after) = rest.split_at((0..rest.len()).find(ends_name).unwrap_or(rest.len()));
        names.push(name);
        rest = text::trim_start(after);
    }
    if let [name] = names[..] {
        return vec![finder.find(line, folder).ok_or_else(|| text::shown(name))];
    }
    names.into_iter().map(|name| finder.find(name, folder).ok_or_else(|| text::shown(name))).collect()
}
