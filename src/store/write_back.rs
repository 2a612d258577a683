//! Writes changed numbers into the user's shader files, and never over a save that has not been read.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::library::Library;
use super::sources::LARGEST_FILE;
use crate::files::{self, Draft, Splice};
use crate::shader::File;
use crate::shader::source::Address;

pub struct Change {
    /// As it was last read.
    pub file: Arc<File>,
    /// The places of each round are in the text that the round before gives.
    pub rounds: [Vec<Splice>; 2],
}

impl Change {
    /// For a built-in file, that is the copy that takes its place.
    pub fn path(&self, library: &Library) -> PathBuf {
        match &self.file.text.address {
            Address::Library(path) => library.folder.join(path),
            Address::Disk(path) => path.clone(),
        }
    }

    fn applied(&self, bytes: &[u8]) -> Vec<u8> {
        let start = (bytes.to_vec(), self.file.text.content.to_string());
        let round = |(bytes, text): (Vec<u8>, String), splices: &Vec<Splice>| {
            (files::spliced_bytes(&bytes, &text, splices), files::spliced(&text, splices))
        };
        self.rounds.iter().fold(start, round).0
    }
}

/// No file is written until all are known to be writable, and as they were read.
pub fn write_back(changes: &[Change], library: &Library) -> Result<()> {
    let unread = |path: &PathBuf| format!("{} has just been saved, and was left as it is. Try again.", path.display());
    let (mut drafts, mut copies) = (Vec::new(), Vec::new());
    for change in changes {
        let (path, content, mut bytes) = (change.path(library), &*change.file.text.content, Vec::new());
        if change.file.is_built_in() {
            ensure!(path.symlink_metadata().is_err(), unread(&path));
            copies.push((path, change.applied(content.as_bytes())));
            continue;
        }
        let read = files::open(&path, LARGEST_FILE).and_then(|mut file| file.read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(files::with_line_feeds(&files::text(bytes.as_slice())?) == content, unread(&path));
        drafts.push((Draft::write(&path, |out| Ok(out.write_all(&change.applied(&bytes))?))?, bytes, path));
    }
    copies.iter().try_for_each(|(path, bytes)| files::create(path, bytes))?;
    for (draft, bytes, path) in drafts {
        if !draft.replace_if(&bytes)? {
            bail!(unread(&path));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::{Sources, Tree};

    #[test]
    fn one_save_that_was_not_read_keeps_every_file_as_it_is() {
        let (folder, mut sources) = (tempfile::tempdir().unwrap(), Sources::default());
        let (library, paths) =
            (Library::new(Some(folder.path())), ["a.glsl", "b.glsl"].map(|own| folder.path().join(own)));
        let changes = paths.each_ref().map(|path| {
            fs::write(path, "k = 1;").unwrap();
            let file = sources.reader(&library, &Tree::Disk).shader(path).unwrap();
            Change { file, rounds: [vec![Splice { range: 4..5, text: "25".into() }], Vec::new()] }
        });
        let texts = || paths.each_ref().map(|path| fs::read_to_string(path).unwrap());

        fs::write(&paths[1], "j = 1;").unwrap();
        assert!(write_back(&changes, &library).unwrap_err().to_string().contains("b.glsl has just been saved"));
        assert_eq!(
            (texts(), fs::read_dir(folder.path()).unwrap().count()),
            (["k = 1;", "j = 1;"].map(String::from), 2)
        );

        fs::write(&paths[1], "k = 1;").unwrap();
        write_back(&changes, &library).unwrap();
        assert_eq!(texts(), ["k = 25;"; 2]);
    }
}
