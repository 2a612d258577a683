//! Users' shaders, as they are now and as they were at each good save of this run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ahash::AHashMap;

use super::git;
use super::library::Library;
use super::pins::Pin;
use super::sources::{Reader, Reads, Snapshot, Sources, Tree, with_numbers};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::{Channels, Mesh};
use crate::scene::{self, Rate, Revision, Scene, Settings, UnsavedNumbers, Value, View, keys};
use crate::shader::interface::attributes;
use crate::shader::interface::bindings::{Authority, Feed, without_indices};
use crate::shader::interface::parameters::Parameter;
use crate::shader::source::StageFiles;
use crate::shader::{self, Compilable, Effect};

pub type Loaded = Result<Arc<Effect>, Vec<Diagnostic>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShaderKey {
    request: shader::Request,
    revision: Revision,
    library: Option<PathBuf>,
}

struct Entry {
    loaded: Loaded,
    reads: Reads,
    /// Those that it was loaded with.
    numbers: Arc<UnsavedNumbers>,
    /// The value of [`Shaders::changes`] when it was last known to match the disk.
    checked: u64,
    /// What last compiled at each rate, oldest first.
    good: Vec<(Rate, Compilable)>,
    is_kept: bool,
    is_used: bool,
}

#[derive(Default)]
pub struct Shaders {
    pub sources: Sources,
    /// Counts the calls of [`Self::refresh`].
    changes: u64,
    entries: AHashMap<ShaderKey, Entry>,
    saves: AHashMap<(PathBuf, Option<PathBuf>), Vec<Snapshot>>,
    pins: AHashMap<String, Pin>,
    /// They take the place of those in the files on disk.
    numbers: Arc<UnsavedNumbers>,
    stages: AHashMap<Option<PathBuf>, Stages>,
    /// Each shader's switches when it was last read, so that a broken save is still shown as it was.
    switches: AHashMap<PathBuf, Vec<Parameter>>,
    /// Likewise, the inputs that it is fed by a guess.
    guessed: AHashMap<(PathBuf, Option<PathBuf>), Guesses>,
}

/// The names of the inputs that a guess feeds, and the `bind` key for a light that has an initialiser.
type Guesses = (Vec<String>, Option<(String, String)>);

/// One library's stage files.
struct Stages {
    files: Arc<StageFiles>,
    reads: Reads,
    checked: u64,
}

impl ShaderKey {
    pub fn new(view: &View, mesh: &Mesh) -> Self {
        let own = view.settings.table(keys::DEFINES).map(|(name, value)| (name.to_owned(), Value::to_string(value)));
        let of_mesh = attributes::mesh_defines(!mesh.uvs.is_empty(), !mesh.colors.is_empty());
        let of_mesh = of_mesh.filter(|(name, _)| !view.settings.is_set(&format!("{}{name}", keys::DEFINES)));
        let request = shader::Request {
            shader: view.shader.clone(),
            vertex: view.vertex.clone(),
            geometry: view.geometry.clone(),
            folders: view.settings.paths(keys::INCLUDE).to_vec(),
            defines: of_mesh.chain(own).collect(),
            has_environment: view.settings.is_set(keys::ENVIRONMENT),
            has_floor: view.settings.text(keys::FLOOR) != "none",
            bindings: view.settings.table(keys::BIND).map(|(name, feed)| (name.to_owned(), feed.to_string())).collect(),
            material_maps: None,
            switches: Vec::new(),
        };
        Self {
            request,
            revision: view.revision.clone(),
            library: view.settings.path(keys::LIBRARY).map(Path::to_owned),
        }
    }

    pub fn with_material_maps(mut self, maps: Option<Channels>) -> Self {
        self.request.material_maps = maps;
        self
    }

    pub fn library(&self) -> Library {
        Library::new(self.library.as_deref())
    }

    fn files(&self) -> (PathBuf, Option<PathBuf>) {
        (self.request.shader.clone(), self.request.vertex.clone())
    }
}

fn load(request: &shader::Request, reader: &mut Reader) -> Result<Effect, Vec<Diagnostic>> {
    let file = reader.shader(&request.shader).map_err(|error| vec![error])?;
    let earlier = [&request.vertex, &request.geometry].map(|path| path.as_ref().map(|path| reader.shader(path)));
    shader::load(file, earlier, request, reader)
}

impl Shaders {
    pub fn load(&mut self, key: &ShaderKey) -> Loaded {
        if let Some(entry) = self.entries.get_mut(key)
            && (entry.numbers == self.numbers || key.revision != Revision::Disk)
            && (entry.checked == self.changes
                || key.revision != Revision::Disk
                || self.sources.are_current(&key.library(), &entry.reads))
        {
            (entry.checked, entry.is_used) = (self.changes, true);
            return entry.loaded.clone();
        }
        let (loaded, reads) =
            match Library::open(key.library.as_deref()).and_then(|library| Ok((self.tree(key, &library)?, library))) {
                Ok((tree, library)) => {
                    let mut reader = self.sources.reader(&library, &tree);
                    reader.numbers = (key.revision == Revision::Disk).then_some(&*self.numbers);
                    (load(&key.request, &mut reader).map(Arc::new), reader.reads)
                }
                Err(error) => (Err(vec![error.into()]), Reads::default()),
            };
        let good = self.entries.remove(key).map(|old| old.good).unwrap_or_default();
        self.entries.insert(
            key.clone(),
            Entry {
                loaded: loaded.clone(),
                reads,
                numbers: self.numbers.clone(),
                checked: self.changes,
                good,
                is_kept: false,
                is_used: true,
            },
        );
        loaded
    }

    /// The key with the values that `settings` has for the parameters that decide the shader's text.
    pub fn switched(&mut self, mut key: ShaderKey, settings: &Settings) -> ShaderKey {
        let given = || settings.table(keys::PARAMS).chain(settings.table(keys::TEXTURES)).map(|(name, _)| name);
        if (given().next().is_some() || settings.moves_light())
            && let Ok(effect) = self.load(&key)
        {
            let switches = effect.switches.iter().filter_map(|name| effect.declaration(name)?.parameter.clone());
            self.switches.insert(key.request.shader.clone(), switches.collect());
            let guesses = effect
                .bindings
                .iter()
                .filter(|own| own.authority == Authority::Guessed && matches!(own.feed, Feed::Uniform(_)));
            self.guessed.insert(
                key.files(),
                (guesses.map(|own| own.name.clone()).collect(), effect.bindings.own_light.clone()),
            );
        }
        // A value or an image that is given takes the place of a guess.
        let (guessed, own_light) = self.guessed.get(&key.files()).cloned().unwrap_or_default();
        let overruled = given().filter(|name| guessed.iter().any(|own| own == name || *own == without_indices(name)));
        key.request.bindings.extend(overruled.map(|name| (name.to_owned(), "none".to_owned())));
        // A light with an initialiser stays where its author put it, until the scene puts its own somewhere.
        let is_free = |(name, _): &(String, String)| given().all(|own| without_indices(own) != *name);
        key.request.bindings.extend(own_light.filter(|own| settings.moves_light() && is_free(own)));
        let value = |own: &Parameter| {
            let numbers = own
                .accept(settings.get(&format!("{}{}", keys::PARAMS, own.name))?)
                .filter(|set| *set != own.default)?;
            Some((own.name.clone(), numbers.first()?.to_bits()))
        };
        key.request.switches = self.switches.get(&key.request.shader).into_iter().flatten().filter_map(value).collect();
        key
    }

    fn tree(&mut self, key: &ShaderKey, library: &Library) -> anyhow::Result<Tree> {
        Ok(match &key.revision {
            Revision::Disk => Tree::Disk,
            Revision::Git(revision) => {
                let (commit, top) = git::resolve_revision(Self::repository(&key.request.shader, library), revision)?;
                Tree::Git { commit, top }
            }
            Revision::Save(index) => Tree::Kept(
                self.saves.get(&key.files()).and_then(|saves| saves.get(*index)).cloned().unwrap_or_default(),
            ),
            Revision::Pin(hash) => Tree::Kept(self.pinned(hash, &key.request, library)?),
        })
    }

    /// From this run, from the state folder, or else from the files, if they still hold that text.
    fn pinned(&mut self, hash: &str, request: &shader::Request, library: &Library) -> anyhow::Result<Snapshot> {
        let shader = &request.shader;
        if let Some(pin) = self.pins.get(hash).or(Pin::load(hash).as_ref()) {
            return Ok(pin.snapshot(shader));
        }
        let mut reader = self.sources.reader(library, &Tree::Disk);
        let _ = load(request, &mut reader);
        let snapshot = reader.reads.snapshot(None);
        anyhow::ensure!(
            Pin::of(shader, &snapshot).hash() == hash,
            Diagnostic::error(format!(
                "the pinned text of {} is neither in its files nor in this user's state folder",
                shader.display()
            ))
            .help(format!("copy ndotl/pins/{hash}.json from the state folder of the computer where it was pinned"))
        );
        Ok(snapshot)
    }

    /// Pins a good save of the view's shader, or else its last one with the unsaved numbers.
    ///
    /// It is pinned for this run even if the state folder cannot keep it, which the second result tells.
    pub fn pin(&mut self, view: &View, save: Option<usize>) -> Option<(Revision, anyhow::Result<()>)> {
        let saves = self.saves.get(&(view.shader.clone(), view.vertex.clone()))?;
        let mut snapshot = saves.get(save.unwrap_or(saves.len().checked_sub(1)?))?.clone();
        for text in snapshot.0.iter_mut().filter(|_| save.is_none()) {
            *text = Arc::new(with_numbers(&Arc::new(shader::File::new((**text).clone())), &self.numbers).text.clone());
        }
        let pin = Pin::of(&view.shader, &snapshot);
        let (hash, saved) = (pin.hash(), pin.save());
        self.pins.insert(hash.clone(), pin);
        Some((Revision::Pin(hash), saved))
    }

    pub fn set_numbers(&mut self, numbers: &UnsavedNumbers) {
        if *self.numbers != *numbers {
            self.numbers = Arc::new(numbers.clone());
        }
    }

    /// The files that the live views read, as they are saved. Each stands once, in the order read.
    pub fn live_files(&self, views: &[View]) -> Vec<Arc<shader::File>> {
        let live = views.iter().filter(|view| view.revision == Revision::Disk);
        let current = |view| self.shown(std::slice::from_ref(view)).filter(|(_, entry)| entry.checked == self.changes);
        let mut known = ahash::AHashSet::new();
        let files = live.flat_map(current).flat_map(|(_, entry)| entry.reads.files());
        files.filter(|file| known.insert(file.identity())).cloned().collect()
    }

    /// The folder in which git is asked about this shader.
    pub fn repository<'a>(shader: &'a Path, library: &'a Library) -> &'a Path {
        match scene::is_name(shader) {
            true if library.is_on_disk => &library.folder,
            _ => files::folder(shader),
        }
    }

    /// The shader with the stage files of its library, which always come from disk.
    pub fn compilable(&mut self, key: &ShaderKey) -> Result<Compilable, Vec<Diagnostic>> {
        let effect = self.load(key)?;
        let known = self.stages.get_mut(&key.library);
        if let Some(known) = known
            && (known.checked == self.changes || self.sources.are_current(&key.library(), &known.reads))
        {
            known.checked = self.changes;
            return Ok(Compilable { effect, stage_files: known.files.clone() });
        }
        let library = key.library();
        let mut reader = self.sources.reader(&library, &Tree::Disk);
        let stage_files = Arc::new(StageFiles::read(&mut reader));
        let stages = Stages { files: stage_files.clone(), reads: reader.reads, checked: self.changes };
        self.stages.insert(key.library.clone(), stages);
        Ok(Compilable { effect, stage_files })
    }

    /// Whether every view has a lighting function. A file that is broken goes by its name.
    pub fn are_lighting_models(&mut self, scene: &Scene) -> bool {
        scene.views.iter().all(|view| {
            match self.load(&ShaderKey::new(&view.under(&scene.settings), &Mesh::default())) {
                Ok(effect) => effect.is_lighting_model(),
                Err(_) => !scene::Input::looks_plain(&view.shader),
            }
        })
    }

    /// What last compiled at this rate, or else at another.
    pub fn last_good(&self, key: &ShaderKey, rate: Rate) -> Option<Compilable> {
        let good = &self.entries.get(key)?.good;
        good.iter().find(|(own, _)| *own == rate).or(good.last()).map(|(_, text)| text.clone())
    }

    /// Notes that the shader's present text has compiled, and adds it to the good saves if it is new.
    pub fn keep(&mut self, key: &ShaderKey, rate: Rate, text: &Compilable) {
        let Some(entry) = self.entries.get_mut(key) else { return };
        entry.good.retain(|(own, _)| *own != rate);
        entry.good.push((rate, text.clone()));
        if std::mem::replace(&mut entry.is_kept, true) || key.revision != Revision::Disk {
            return;
        }
        let saves = self.saves.entry(key.files()).or_default();
        let snapshot = entry.reads.snapshot(saves.last());
        // Other defines may bring in other includes. That is no save: no file that both hold differs.
        let is_new = |last: &Snapshot| {
            snapshot
                .0
                .iter()
                .any(|new| last.0.iter().any(|old| old.address == new.address && old.content != new.content))
        };
        if saves.last().is_none_or(is_new) {
            saves.push(snapshot);
        }
    }

    /// How many good saves of the view's shader are kept.
    pub fn saves(&self, view: &View) -> usize {
        self.saves.get(&(view.shader.clone(), view.vertex.clone())).map_or(0, Vec::len)
    }

    pub(super) fn refresh(&mut self, changed: &[PathBuf]) {
        self.sources.refresh(changed);
        self.changes += 1;
    }

    pub(super) fn trim(&mut self) {
        self.entries.retain(|_, entry| std::mem::take(&mut entry.is_used));
    }

    fn shown<'a>(&'a self, views: &[View]) -> impl Iterator<Item = (&'a ShaderKey, &'a Entry)> {
        let is_shown = |key: &ShaderKey| {
            views.iter().any(|view| view.shader == key.request.shader && view.revision == key.revision)
        };
        self.entries.iter().filter(move |(key, _)| is_shown(key))
    }

    /// The images that the shaders of these views name.
    pub(super) fn images(&self, views: &[View]) -> impl Iterator<Item = &Path> {
        self.shown(views).flat_map(|(_, entry)| entry.loaded.iter().flat_map(|effect| effect.images()))
    }

    /// The files that the shaders of these views have read, each with the revision that it was read at.
    pub(super) fn files(&self, views: &[View]) -> impl Iterator<Item = (&Revision, &Arc<shader::File>)> {
        self.shown(views).flat_map(|(key, entry)| entry.reads.files().map(|file| (&key.revision, file)))
    }
}
