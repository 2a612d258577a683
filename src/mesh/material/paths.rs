//! Finds the files that a model names, though the names were written on another machine.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet};

use crate::files::{self, Seen};
use crate::mesh::text;

/// Where downloads keep their textures, from the model's folder.
const USUAL_FOLDERS: [&str; 5] = ["textures", "texture", "tex", "maps", "../textures"];
/// Past this many paths, those folders are not watched for what is missing.
const MOST_WATCHED: usize = 256;
/// How many of a path's last steps are tried under the model's folder.
const MOST_STEPS: usize = 32;

pub struct Finder<'a> {
    model_folder: &'a Path,
    seen: &'a mut Vec<Seen>,
    noted: AHashSet<PathBuf>,
    listings: AHashMap<PathBuf, Listing>,
}

impl<'a> Finder<'a> {
    pub fn new(model_folder: &'a Path, seen: &'a mut Vec<Seen>) -> Self {
        Self { model_folder, seen, noted: AHashSet::new(), listings: AHashMap::new() }
    }

    /// The file that `name` stands for, in a file that is in `folder`.
    pub fn find(&mut self, name: &[u8], folder: &Path) -> Option<PathBuf> {
        let spellings = [name, text::before_comment(name)].map(text::unquoted);
        let unescaped =
            || str::from_utf8(name).ok().filter(|name| name.contains("\\ ")).map(|name| name.replace("\\ ", " "));
        let found = (spellings.iter().find_map(|name| self.search(name, folder)))
            .or_else(|| self.search(unescaped()?.as_bytes(), folder));
        match &found {
            Some(path) => self.note(path),
            // These are where the user would put it.
            None => {
                let path = PathBuf::from(String::from_utf8_lossy(spellings[1]).replace('\\', "/"));
                if !files::is_remote(spellings[1]) {
                    self.note(&files::tidy(&folder.join(&path)));
                }
                let file = path.file_name()?.to_string_lossy();
                self.note(&files::tidy(&folder.join(&*file)));
                let has_room = self.seen.len() < MOST_WATCHED;
                for usual in ["", "Textures"].into_iter().chain(USUAL_FOLDERS).filter(|_| has_room) {
                    for file in [file.to_string(), file.to_lowercase()] {
                        self.note(&files::tidy(&self.model_folder.join(usual).join(file)));
                    }
                }
            }
        }
        found
    }

    fn note(&mut self, path: &Path) {
        if self.noted.insert(path.to_owned()) {
            self.seen.push(Seen::now(path));
        }
    }

    fn search(&mut self, name: &[u8], folder: &Path) -> Option<PathBuf> {
        let as_written = str::from_utf8(name).ok().filter(|_| !files::is_remote(name)).map(|name| folder.join(name));
        if let Some(path) = as_written.filter(|path| is_there(path)) {
            return Some(files::tidy(&path));
        }
        let steps: Vec<&[u8]> = name.split(|byte| b"/\\".contains(byte)).filter(|step| !step.is_empty()).collect();
        let file = *steps.last()?;
        // The longest tail of the path comes first: `a/skin.png` and `b/skin.png` may both be there.
        let tails = (steps.len().saturating_sub(MOST_STEPS)..steps.len()).map(|start| steps[start..].to_vec());
        let usual = USUAL_FOLDERS.iter().map(|usual| usual.split('/').map(str::as_bytes).chain([file]).collect());
        let model_folder = self.model_folder;
        tails.chain(usual).find_map(|steps| self.walk(folder, &steps).or_else(|| self.walk(model_folder, &steps)))
    }

    fn walk(&mut self, from: &Path, steps: &[&[u8]]) -> Option<PathBuf> {
        let mut path = from.to_owned();
        for &step in steps {
            match step {
                b"." => {}
                b".." => path.push(".."),
                _ => {
                    let listing = self.listings.entry(path.clone()).or_insert_with(|| Listing::of(&path));
                    path.push(listing.find(step)?);
                }
            }
        }
        is_there(&path).then(|| files::tidy(&path))
    }
}

/// A pipe or a device counts, so that the message about it says what is wrong.
fn is_there(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_dir())
}

/// The names in one folder, under ever looser spellings.
#[derive(Default)]
struct Listing {
    exact: AHashMap<Vec<u8>, OsString>,
    folded: AHashMap<String, OsString>,
    /// `None` where two names share an outline.
    outlines: AHashMap<String, Option<OsString>>,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let mut names: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|at| at.file_name()).collect();
        names.sort();
        let mut listing = Self::default();
        for name in names {
            let bytes = name.as_encoded_bytes();
            if !bytes.is_ascii() {
                listing.outlines.entry(outline(bytes)).and_modify(|only| *only = None).or_insert(Some(name.clone()));
            }
            listing.folded.entry(folded(bytes)).or_insert(name.clone());
            listing.exact.insert(bytes.to_vec(), name);
        }
        listing
    }

    fn find(&self, name: &[u8]) -> Option<&OsString> {
        self.exact.get(name).or_else(|| match str::from_utf8(name) {
            Ok(_) => self.folded.get(&folded(name)),
            // The name is in some Windows code page, and unpacking turned the file's own into Unicode.
            Err(_) => self.outlines.get(&outline(name))?.as_ref(),
        })
    }
}

/// A name in lower case, with the blanks that exporters write as `_` or `%20` made alike.
fn folded(name: &[u8]) -> String {
    String::from_utf8_lossy(name).to_lowercase().replace("%20", " ").replace('_', " ")
}

/// What is left of a name in any encoding: its ASCII, with a `?` for each run of other bytes.
fn outline(name: &[u8]) -> String {
    let runs = name.chunk_by(|a, b| a.is_ascii() == b.is_ascii());
    runs.map(|run| if run.is_ascii() { folded(run) } else { "?".to_owned() }).collect()
}
