//! Finds shader files on disk, in the library, in git or among earlier saves, and remembers what was read.

use std::io::{self, ErrorKind};
use std::iter::{once, once_with};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ahash::{AHashMap, AHashSet};

use super::git::{self, Past};
use super::library::Library;
use crate::diagnostic::{Diagnostic, nearest};
use crate::files::{self, Seen};
use crate::scene::UnsavedNumbers;
use crate::shader::source::{Address, File, Files, Found, Text, library};
use crate::{mesh, scene};

const MOST_SIBLINGS: usize = 512;
pub const LARGEST_FILE: u64 = 8 << 20;

/// Which state of the files is read.
#[derive(Clone, Debug)]
pub enum Tree {
    Disk,
    Git { commit: String, top: PathBuf },
    Kept(Snapshot),
}

/// The files of one shader at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot(pub Vec<Arc<Text>>);

/// Every address that a result depends on, with what was there.
#[derive(Clone, Debug, Default)]
pub struct Reads(Vec<(Address, Found)>);

/// The files read so far. Each is read once, until [`Sources::refresh`] names it.
#[derive(Default)]
pub struct Sources {
    disk: AHashMap<(Address, PathBuf), (Seen, Found)>,
    /// Built-in files, and files at a commit: these never change.
    fixed: AHashMap<(Address, String), Found>,
}

pub struct Reader<'a> {
    sources: &'a mut Sources,
    library: &'a Library,
    tree: &'a Tree,
    /// What is changed in the files that it hands out. `reads` holds them as they are saved.
    pub numbers: Option<&'a UnsavedNumbers>,
    pub reads: Reads,
}

fn file(address: &Address, name: String, real_path: Option<PathBuf>, content: &str) -> Arc<File> {
    let content = files::with_line_feeds(content).into();
    Arc::new(File::new(Text { address: address.clone(), name, real_path, content }))
}

fn read(address: &Address, path: &Path) -> (Seen, Found) {
    let seen = Seen::now(path);
    let found = match files::open(path, LARGEST_FILE).and_then(files::text) {
        Ok(text) => {
            Ok(Some(file(address, path.display().to_string(), Some(path.canonicalize().unwrap_or(path.into())), &text)))
        }
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(cannot_read(path, &error)),
    };
    (seen, found)
}

pub fn with_numbers(file: &Arc<File>, numbers: &UnsavedNumbers) -> Arc<File> {
    match file.splices(numbers).as_slice() {
        [] => file.clone(),
        splices => {
            let content = files::spliced(&file.text.content, splices).into();
            Arc::new(File::new(Text { content, ..file.text.clone() }))
        }
    }
}

/// A pin may have been made in another working folder, where its paths were spelt otherwise.
fn is_same_address(a: &Address, b: &Address) -> bool {
    a == b || matches!((a, b), (Address::Disk(a), Address::Disk(b)) if files::absolute(a) == files::absolute(b))
}

fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}

fn is_same(a: &Found, b: &Found) -> bool {
    match (a, b) {
        (Ok(Some(a)), Ok(Some(b))) => Arc::ptr_eq(a, b) || a.text == b.text,
        (Ok(None), Ok(None)) => true,
        (Err(a), Err(b)) => a == b,
        _ => false,
    }
}

impl Sources {
    pub fn reader<'a>(&'a mut self, library: &'a Library, tree: &'a Tree) -> Reader<'a> {
        Reader { sources: self, library, tree, numbers: None, reads: Reads::default() }
    }

    /// Forgets these paths, so that they are read again when next needed.
    pub fn refresh(&mut self, changed: &[PathBuf]) {
        self.disk.retain(|(_, path), _| !changed.contains(path));
    }

    pub fn seen(&self) -> impl Iterator<Item = &Seen> {
        self.disk.values().map(|(seen, _)| seen)
    }

    /// The stage files on disk that differ from the built-in ones.
    pub fn edited_stages(&self) -> Vec<Arc<File>> {
        self.disk.values().filter_map(|(_, found)| found.clone().ok()?).filter(|file| file.is_edited_stage()).collect()
    }

    /// Whether reading from disk again would give what `reads` holds.
    pub fn are_current(&mut self, library: &Library, reads: &Reads) -> bool {
        reads.0.iter().all(|(address, found)| is_same(found, &self.current(library, address)))
    }

    fn on_disk(&mut self, address: &Address, path: PathBuf) -> Found {
        self.disk.entry((address.clone(), path)).or_insert_with_key(|(address, path)| read(address, path)).1.clone()
    }

    fn current(&mut self, library: &Library, address: &Address) -> Found {
        match address {
            Address::Disk(path) => self.on_disk(address, path.clone()),
            // The folder is read even while it is not in use, so that it is watched.
            Address::Library(path) => match self.on_disk(address, library.folder.join(path)) {
                found if library.is_on_disk && !matches!(found, Ok(None)) => found,
                _ => self.built_in(address),
            },
        }
    }

    fn built_in(&mut self, address: &Address) -> Found {
        let Address::Library(path) = address else { return Ok(None) };
        let name = || format!("<built-in>/{}", path.display());
        let load = || Ok(library::embedded(path).map(|text| file(address, name(), None, text)));
        self.fixed.entry((address.clone(), String::new())).or_insert_with(load).clone()
    }

    /// What git does not track, such as a shared include folder, comes from disk.
    fn at_commit(&mut self, library: &Library, address: &Address, commit: &str, top: &Path) -> Found {
        let key = (address.clone(), commit.to_owned());
        if let Some(found) = self.fixed.get(&key) {
            return found.clone();
        }
        let path = match address {
            Address::Disk(path) => path.clone(),
            Address::Library(path) => library.folder.join(path),
        };
        let found = match git::read(top, commit, &path) {
            Past::Bytes(bytes) => match files::text(bytes.as_slice()) {
                Ok(text) => Ok(Some(file(
                    address,
                    format!("{}:{}", &commit[..8], path.display()),
                    Some(path.canonicalize().unwrap_or(path)),
                    &text,
                ))),
                Err(error) => Err(cannot_read(&path, &error)),
            },
            Past::Unreadable(message) => Err(message),
            Past::Absent => self.built_in(address),
            Past::Untracked => self.current(library, address),
        };
        self.fixed.entry(key).or_insert(found).clone()
    }
}

impl Reader<'_> {
    fn get(&mut self, address: Address) -> Found {
        let found = match self.tree {
            Tree::Disk => self.sources.current(self.library, &address),
            Tree::Git { commit, top } => self.sources.at_commit(self.library, &address, commit, top),
            Tree::Kept(snapshot) => Ok(snapshot
                .0
                .iter()
                .find(|text| is_same_address(&text.address, &address))
                .map(|text| Arc::new(File::new(Text { address: address.clone(), ..Text::clone(text) })))),
        };
        self.reads.0.push((address, found.clone()));
        Ok(found?.map(|file| self.numbers.map_or(file.clone(), |numbers| with_numbers(&file, numbers))))
    }

    /// A shader that the user named: a library model, a file, or a file within the library.
    pub fn shader(&mut self, name: &Path) -> Result<Arc<File>, Diagnostic> {
        let addresses = match scene::is_name(name) {
            true => vec![Address::Library(library::model_path(name))],
            false => {
                once(Address::Disk(name.into())).chain(library::example_path(name).map(Address::Library)).collect()
            }
        };
        for address in addresses {
            let Some(file) = self.get(address).map_err(Diagnostic::error)? else { continue };
            return match self.tree {
                Tree::Git { commit, .. } if !file.text.name.starts_with(&commit[..8]) => Err(not_at(name, commit)),
                _ => Ok(file),
            };
        }
        Err(match self.tree {
            Tree::Git { commit, .. } => not_at(name, commit),
            _ if scene::is_name(name) => self.unknown_model(&name.to_string_lossy()),
            _ => Diagnostic::error(format!("cannot read {}: no such file", name.display())),
        })
    }

    fn unknown_model(&self, name: &str) -> Diagnostic {
        let shapes = mesh::BUILT_IN.map(|(name, _)| name.to_owned());
        let commands = ["render", "check", "list", "init", "info", "diff", "test", "probe", "plot", "time", "export"];
        let names = self.library.models().into_iter().chain(shapes).chain(commands.map(str::to_owned));
        Diagnostic::error(format!("`{name}` is neither a lighting model nor a shape")).help(
            match nearest(name, names) {
                _ if Path::new(name).with_extension("glsl").is_file() => format!("did you mean `{name}.glsl`?"),
                Some(near) => format!("did you mean `{near}`?"),
                None => "`ndotl list` shows what is built in".into(),
            },
        )
    }
}

impl Files for Reader<'_> {
    fn siblings(&mut self, file: &File, extension: &str) -> Vec<Arc<File>> {
        let Address::Disk(path) = &file.text.address else { return Vec::new() };
        let entries = std::fs::read_dir(files::folder(path)).into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(
            entries.map(|entry| files::tidy(&entry.path())).filter(|own| files::extension(own) == extension),
        );
        paths.sort();
        paths.into_iter().take(MOST_SIBLINGS).filter_map(|own| self.get(Address::Disk(own)).ok()?).collect()
    }

    fn stage(&mut self, name: &str) -> Result<Arc<File>, Vec<Diagnostic>> {
        let found =
            self.get(Address::Library(Path::new("stages").join(name))).map_err(|error| vec![Diagnostic::error(error)]);
        Ok(found?.expect("every stage file is built in"))
    }

    /// Seeks an include beside the file that names it, then in `folders`, then in the library.
    fn include(&mut self, from: &File, name: &str, folders: &[PathBuf]) -> Found {
        let name = PathBuf::from(name.replace('\\', "/"));
        let near = |path: &Path| files::tidy(&files::folder(path).join(&name));
        let library = self.library;
        let in_library = |path: PathBuf| match path.is_absolute() || path.starts_with("..") {
            true => Address::Disk(files::tidy(&library.folder.join(path))),
            false => Address::Library(path),
        };
        let beside = match &from.text.address {
            Address::Disk(path) => Address::Disk(near(path)),
            Address::Library(path) => in_library(near(path)),
        };
        // A linked file's neighbours are those of its target too.
        let is_link = |_: &&PathBuf| matches!(&from.text.address, Address::Disk(path) if path.is_symlink());
        once(beside)
            .chain(from.text.real_path.iter().filter(is_link).map(|real| Address::Disk(near(real))))
            .chain(folders.iter().map(|folder| Address::Disk(files::tidy(&folder.join(&name)))))
            .chain(once_with(|| in_library(files::tidy(&name))))
            .map(|address| self.get(address))
            .find(|found| !matches!(found, Ok(None)))
            .unwrap_or(Ok(None))
    }
}

fn not_at(name: &Path, commit: &str) -> Diagnostic {
    Diagnostic::error(format!("git has no {} at {}", name.display(), &commit[..8]))
}

impl Reads {
    pub fn files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.0.iter().filter_map(|(_, found)| found.as_ref().ok()?.as_ref())
    }

    /// Texts that `previous` holds too are shared with it, so that a save costs only what changed.
    pub fn snapshot(&self, previous: Option<&Snapshot>) -> Snapshot {
        let old: AHashMap<_, _> =
            previous.iter().flat_map(|previous| &previous.0).map(|text| (&text.address, text)).collect();
        let mut taken = AHashSet::new();
        let keep = |file: &Arc<File>| match old.get(&file.text.address) {
            Some(&text) if **text == file.text => text.clone(),
            _ => Arc::new(file.text.clone()),
        };
        Snapshot(self.files().filter(|file| taken.insert(&file.text.address)).map(keep).collect())
    }
}
