//! The files that a picture was made from, with a hash of each, and what has become of them since.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use ahash::AHashMap;

use crate::diagnostic::{Diagnostic, one_line};
use crate::files;
use crate::scene::LIBRARY;

/// PNGs of ndotl 0.1.0 list its built-in files too, by these hashes. A later release's own files are no change.
const BUILT_IN_0_1_0: &str = include_str!("built-in-0.1.0.txt");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest(BTreeMap<Name, BTreeSet<Content>>);

/// What a PNG calls a file. Files outside the working folder may share one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    /// Of git.
    revision: Option<String>,
    path: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Content {
    /// Orders the files of one name: the absolute path or, from a PNG, the rank of that path. Empty if unknown.
    order: PathBuf,
    hash: String,
}

/// Which differences in the list of files are news. A file with other contents always is.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub added: bool,
    pub removed: bool,
}

impl Manifest {
    pub(super) fn add(&mut self, revision: Option<&str>, path: &Path, hash: blake3::Hash) {
        let name = Name { revision: revision.map(one_line), path: spelling(&files::discreet(path)) };
        let content = Content { order: files::absolute(path), hash: hash.to_hex()[..16].to_owned() };
        self.0.entry(name).or_default().insert(content);
    }

    pub fn extend(&mut self, more: Self) {
        more.0.into_iter().for_each(|(name, contents)| self.0.entry(name).or_default().extend(contents));
    }

    /// A warning for each way in which `now` differs. Moving a file does not change it.
    pub fn changes(&self, now: &Self, coverage: Coverage) -> Vec<Diagnostic> {
        let changed = |name: &Name| Diagnostic::warning(format!("{name} has changed since the picture was made"));
        let by_file_name: AHashMap<_, _> = self.0.keys().map(|name| (name.file(), name)).collect();
        let revisions: BTreeSet<_> = self.0.keys().map(|name| &name.revision).collect();
        let (mut successors, mut warnings) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
        for (name, content) in now.0.iter().flat_map(|(name, contents)| contents.iter().map(move |own| (name, own))) {
            // A file that has moved stands for the old name that it ends in, or else for one with its last name.
            let is_free = |old: &&Name| *old == name || !now.0.contains_key(old);
            let tails = name.tails(&content.order).filter_map(|tail| Some(self.0.get_key_value(&tail)?.0));
            match tails.chain(by_file_name.get(&name.file()).copied()).find(is_free) {
                Some(old) => _ = successors.entry(old).or_default().insert(content),
                // ndotl 0.1.0 listed nothing of a git revision.
                None if !coverage.added || name.revision.is_some() && !revisions.contains(&name.revision) => {}
                None if name.path.starts_with(LIBRARY) => warnings.push(changed(name)),
                None => warnings.push(Diagnostic::warning(format!("{name} is new: the picture was made without it"))),
            }
        }
        for (name, old) in &self.0 {
            let new = successors.remove(name).unwrap_or_default();
            let was_built_in = name.path.starts_with(LIBRARY)
                && old.iter().all(|old| BUILT_IN_0_1_0.lines().any(|line| line == old.hash));
            if new.is_empty() && (was_built_in || !coverage.removed) {
                continue;
            }
            let mut hashes: [Vec<_>; 2] =
                [old.iter().map(|old| &old.hash).collect(), new.iter().map(|new| &new.hash).collect()];
            // Without ranks, the old hashes are in their own order.
            if old.iter().any(|old| old.order.as_os_str().is_empty()) {
                hashes[1].sort();
            }
            hashes.iter_mut().for_each(Vec::dedup);
            let [old, new] = hashes;
            // The command line may have added a file of the same name.
            if old == new || !coverage.added && old.iter().all(|hash| new.contains(hash)) && new.len() > old.len() {
                continue;
            }
            warnings.push(match old.len() {
                count if count > 1 && new.len() == 1 => Diagnostic::warning(format!(
                    "the picture was made from {count} files named {name}, and one is used for all"
                ))
                .help("a PNG keeps neither an earlier save that is not pinned nor the name of a folder outside the working folder"),
                _ => changed(name),
            });
        }
        warnings
    }
}

fn spelling(path: &Path) -> String {
    one_line(path.to_string_lossy().replace('\\', "/"))
}

impl Name {
    /// The name with ever fewer of its folders. Those of an outside file are taken from its `absolute` path.
    fn tails(&self, absolute: &Path) -> impl Iterator<Item = Self> {
        let is_library = self.path.starts_with(LIBRARY);
        let is_whole = is_library || files::inside(absolute, Path::new(".")).is_some();
        let path = if is_whole { self.path.clone() } else { spelling(absolute) };
        let slashes = path.match_indices('/').filter(|_| !is_library).map(|(slash, _)| slash + 1);
        let starts: Vec<_> = [0].into_iter().chain(slashes).collect();
        starts.into_iter().map(move |start| Self { revision: self.revision.clone(), path: path[start..].to_owned() })
    }

    /// What stays the same wherever the file is moved. A library file cannot move.
    fn file(&self) -> (&Option<String>, &str) {
        let name = self.path.rsplit('/').next().filter(|_| !self.path.starts_with(LIBRARY));
        (&self.revision, name.unwrap_or(&self.path))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)?;
        self.revision.iter().try_for_each(|revision| write!(f, " at {revision}"))
    }
}

/// `HASH [<git REVISION>/][<RANK>/]PATH` on each line, as a PNG stores them.
impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (Name { revision, path }, contents) in &self.0 {
            let revision = revision.as_ref().map(|revision| format!("<git {revision}>/")).unwrap_or_default();
            for (index, Content { hash, .. }) in contents.iter().enumerate() {
                let rank = if contents.len() > 1 { format!("<{}>/", index + 1) } else { String::new() };
                writeln!(f, "{hash} {revision}{rank}{path}")?;
            }
        }
        Ok(())
    }
}

impl From<&str> for Manifest {
    fn from(text: &str) -> Self {
        let mut manifest = Self::default();
        for (hash, path) in text.lines().filter_map(|line| line.split_once(' ')) {
            let revised = path.strip_prefix("<git ").and_then(|rest| rest.split_once(">/"));
            let (revision, path) = revised.map_or((None, path), |(revision, path)| (Some(revision.to_owned()), path));
            let ranked = path.strip_prefix('<').and_then(|rest| rest.split_once(">/"));
            let ranked = ranked.and_then(|(rank, path)| Some((format!("{:010}", rank.parse::<u32>().ok()?), path)));
            let (order, path) = ranked.unwrap_or((String::new(), path));
            let content = Content { order: order.into(), hash: hash.to_owned() };
            manifest.0.entry(Name { revision, path: one_line(path) }).or_default().insert(content);
        }
        manifest
    }
}
