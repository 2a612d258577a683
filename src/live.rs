//! A scene that follows its files, for the window and for `render --watch`.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::diagnostic::{Diagnostic, Failure, Printed, Severity, say};
use crate::files::{self, Seen};
use crate::mesh;
use crate::scene::layout::Layout;
use crate::scene::stored::{Stored, may_hold_scene};
use crate::scene::{MaterialFiles, Revision, Scene, keys};
use crate::store::{Coverage, Library, Manifest, Store, Tree};
use crate::watch::Watcher;

/// A scene as the user gave it.
#[derive(Clone, Default)]
pub struct Opened {
    pub scene: Scene,
    /// The scene file or picture that it started from.
    pub file: Option<Seen>,
    pub materials: MaterialFiles,
    /// The files that its picture was made from.
    pub manifest: Option<Manifest>,
    /// Whether the command line has changed which files the scene reads.
    pub has_other_files: bool,
    /// Whether it is an earlier window's, which may set what its shaders have lost since.
    pub is_resumed: bool,
}

pub type Reopen = Box<dyn Fn() -> Result<Opened>>;

/// Where a scene came from, and how it is read again.
pub struct Origin(Opened, Reopen);

pub struct Live {
    pub scene: Scene,
    /// The scene as last read, before the window changed it.
    pub opened: Opened,
    /// Why the scene's file could not be read again.
    pub errors: Vec<Diagnostic>,
    reopen: Reopen,
    watcher: Watcher,
    said: Vec<Diagnostic>,
}

impl Opened {
    pub fn from_file(path: &Path) -> Result<Self> {
        let file = Some(Seen::now(path));
        if !may_hold_scene(path) {
            return Ok(Self { scene: Scene::load(path)?, file, ..Self::default() });
        }
        match Stored::read(path)? {
            Some(stored) => {
                Ok(Self { scene: stored.scene, file, manifest: Some(stored.files.as_str().into()), ..Self::default() })
            }
            None => anyhow::bail!(
                "{} holds no scene: ndotl did not write it, or another program has saved it since",
                path.display()
            ),
        }
    }

    /// The file that it started from, unless that is a picture.
    pub fn scene_file(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path()).filter(|path| !may_hold_scene(path))
    }

    /// The files that its keys were read from.
    pub fn sources(&self) -> impl Iterator<Item = &Seen> {
        self.file.iter().chain(&self.materials.seen)
    }

    /// The messages about these keys, each at the line of the scene file that sets it, if one does.
    pub fn placed<'a>(
        &self,
        messages: impl IntoIterator<Item = &'a (String, Diagnostic)>,
        severity: Severity,
    ) -> Vec<Diagnostic> {
        let places = LazyCell::new(|| self.scene_file().and_then(Scene::places_of_keys).unwrap_or_default());
        let place = |(key, message): &(String, Diagnostic)| {
            Diagnostic { severity, ..message.clone() }.at(places.get(key).cloned())
        };
        messages.into_iter().map(place).collect()
    }

    /// Once the scene's files are in `store`: a warning for each that is not as the PNG knew it. Said once.
    ///
    /// `messages` are the figure's. After an error, some of the files have not been read at all.
    pub fn take_changes(&mut self, store: &Store, messages: &[Diagnostic]) -> Vec<Diagnostic> {
        let Some(then) = self.manifest.take() else { return Vec::new() };
        let coverage = Coverage {
            added: !self.has_other_files,
            removed: !self.has_other_files
                && !self.scene.animates_files()
                && !messages.iter().any(Diagnostic::is_error),
        };
        then.changes(&store.manifest(&self.scene)(), coverage)
    }
}

impl Live {
    pub fn new(opened: Opened, reopen: Reopen, announce: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        Self {
            scene: opened.scene.clone(),
            opened,
            errors: Vec::new(),
            reopen,
            watcher: Watcher::new(announce),
            said: Vec::new(),
        }
    }

    /// Shows and follows this scene file instead. Returns what it followed before.
    pub fn open(&mut self, path: &Path) -> Result<Origin> {
        let path = path.to_owned();
        let reopen = move || {
            let mut opened = Opened::from_file(&path)?;
            opened.scene.set_rates(&[]);
            Ok(opened)
        };
        let mut origin = Origin(reopen()?, Box::new(reopen));
        self.trade(&mut origin);
        self.scene = self.opened.scene.clone();
        Ok(origin)
    }

    /// Follows `origin`, which takes what was followed until now.
    pub fn trade(&mut self, Origin(opened, reopen): &mut Origin) {
        std::mem::swap(&mut self.opened, opened);
        std::mem::swap(&mut self.reopen, reopen);
        self.errors.clear();
    }

    /// Takes in what the watcher announced. Of the scene's own file and its materials, only the keys that changed are taken.
    pub fn refresh(&mut self, store: &mut Store, changed: &[PathBuf]) {
        store.refresh(changed);
        if self.opened.sources().any(|file| changed.contains(&file.path)) {
            match (self.reopen)() {
                Ok(new) => {
                    self.scene.merge(&self.opened.scene, &new.scene);
                    (self.opened, self.errors) = (new, Vec::new());
                }
                Err(error) => self.errors = Failure::from(error).0,
            }
        }
    }

    /// Watches these paths, and those that the scene was read from.
    pub fn follow(&mut self, mut seen: Vec<Seen>) {
        seen.extend(self.opened.sources().cloned());
        self.watcher.watch(seen);
    }

    /// Prints the messages that are new, and says when the last error is gone.
    pub fn report(&mut self, messages: &[Diagnostic]) {
        let mut printed = Printed::of(&self.said);
        messages.iter().for_each(|message| printed.print_once(message));
        if self.said.iter().any(Diagnostic::is_error) && !messages.iter().any(Diagnostic::is_error) {
            say("All is well again.");
        }
        self.said = messages.to_vec();
    }
}

/// A broken file is worth waiting for. One that is not there at all is a slip on the command line.
pub fn check_inputs(scene: &Scene, store: &mut Store) -> Result<()> {
    let scene = store.without_needless_rates(scene);
    for view in scene.expand()?.iter().filter(|view| view.revision == Revision::Disk) {
        view.settings.check()?;
        let library = Library::open(view.settings.path(keys::LIBRARY))?;
        for shader in view.stage_files() {
            store.shaders.sources.reader(&library, &Tree::Disk).shader(shader)?;
        }
        let mesh = view.settings.path(keys::MESH_SOURCE).filter(|source| !mesh::is_built_in(source));
        let images =
            view.settings.table(keys::TEXTURES).flat_map(|(_, value)| value.paths()).map(AsRef::<Path>::as_ref);
        let panorama = view.settings.path(keys::ENVIRONMENT).filter(|source| !crate::scene::is_name(source));
        for path in images.chain(mesh).chain(panorama) {
            files::open(path, u64::MAX).with_context(|| format!("cannot read {}", path.display()))?;
        }
    }
    Layout::new(scene.settings.size(), &scene.settings, &scene.captions()).map(drop)
}
