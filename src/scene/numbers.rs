//! Numbers that were changed in the panel's view of the source, and are in no file yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files;

/// What a file of the library goes by, wherever it was read from.
pub const LIBRARY: &str = "<library>";

/// The new spelling of each number, by its file and by the fingerprint of its place. It holds no line of the source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnsavedNumbers(BTreeMap<PathBuf, BTreeMap<String, String>>);

fn identity(file: &Path) -> PathBuf {
    if file.starts_with(LIBRARY) { file.to_owned() } else { files::absolute(file) }
}

impl UnsavedNumbers {
    /// Whether `text` is one number, with any sign and suffix.
    pub fn is_number(text: &str) -> bool {
        let digits = text.strip_suffix(['f', 'F', 'h', 'H', 'u', 'U']).unwrap_or(text);
        digits.parse().is_ok_and(f32::is_finite)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, file: &Path) -> Option<&BTreeMap<String, String>> {
        self.0.iter().find(|(own, _)| identity(own) == identity(file)).map(|(_, numbers)| numbers)
    }

    /// The file, the place and the spelling of each.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &str, &str)> {
        let of_file = |(file, numbers)| BTreeMap::iter(numbers).map(move |own| (file, own));
        self.0
            .iter()
            .flat_map(of_file)
            .map(|(file, (at, text))| (PathBuf::as_path(file), String::as_str(at), String::as_str(text)))
    }

    pub fn set(&mut self, file: &Path, at: &str, text: &str) {
        let known = self.0.keys().find(|own| *own == file || identity(own) == identity(file));
        self.0.entry(known.map_or(file, PathBuf::as_path).to_owned()).or_default().insert(at.into(), text.into());
    }

    /// Keeps those of `file` whose places pass the test, and all of other files.
    pub fn retain_in(&mut self, file: &Path, keep: impl Fn(&str) -> bool) {
        self.0.retain(|own, numbers| {
            if identity(own) == identity(file) {
                numbers.retain(|at, _| keep(at));
            }
            !numbers.is_empty()
        });
    }

    pub(super) fn map_paths(&mut self, map: &dyn Fn(&Path, bool) -> PathBuf) {
        let moved = |file: PathBuf| if file.starts_with(LIBRARY) { file } else { map(&file, false) };
        self.0 = std::mem::take(&mut self.0).into_iter().map(|(file, numbers)| (moved(file), numbers)).collect();
    }
}
