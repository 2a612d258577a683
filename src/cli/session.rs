//! What a command with no window draws with.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ahash::{AHashMap, AHashSet};
use anyhow::{Result, ensure};

use super::scene_args::SceneArgs;
use crate::diagnostic::{Diagnostic, Failure, Printed, Severity};
use crate::files::Seen;
use crate::live::Opened;
use crate::output::{self, Format};
use crate::prepare::PreparedScene;
use crate::prepare::prepare_loaded;
use crate::render::buffers::{BufferState, Pace};
use crate::render::{self, Picture, Renderer};
use crate::scene::Scene;
use crate::store::{Coverage, Manifest, PATIENCE, Store, progress_bar};

pub struct HeadlessSession {
    pub opened: Opened,
    pub store: Store,
    pub renderer: Renderer,
    /// Whether a key that no shader takes is only a warning, since a save may have taken its uniform away.
    pub is_lenient: bool,
    printed: Printed,
    /// Of the last figure, so that an animation runs each frame of its buffers once.
    buffers: Vec<Option<BufferState>>,
    /// The files of the APNG that it started from, if each frame may read other ones.
    of_all_frames: Option<Manifest>,
    /// The meshes and images that were read, or sought, before the last trim; and their real paths.
    earlier: AHashMap<PathBuf, Seen>,
    inputs: AHashSet<PathBuf>,
}

/// Shows a bar once a picture has taken long, and takes it away at 1.
fn progress_of_picture() -> impl FnMut(f32) {
    let (mut start, mut bar) = (None, None);
    move |done| {
        if done >= 1.0 {
            (start, bar) = (None, None);
        } else if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(100, "Drawing".into())).set_position((100.0 * done) as u64);
        }
    }
}

impl HeadlessSession {
    pub fn new(opened: Opened) -> Result<Self> {
        let store = Store::loading(&opened.scene.frame(0));
        let mut renderer = Renderer::headless()?;
        renderer.on_progress = Box::new(progress_of_picture());
        Ok(Self {
            of_all_frames: opened.manifest.clone().filter(|_| opened.scene.animates_files()),
            opened,
            store,
            renderer,
            is_lenient: false,
            printed: Printed::default(),
            buffers: Vec::new(),
            earlier: AHashMap::new(),
            inputs: AHashSet::new(),
        })
    }

    /// Loads and compiles the scene. Warnings are printed, and errors end the command.
    pub fn with_figure(args: &SceneArgs) -> Result<(Self, PreparedScene)> {
        let mut session = Self::new(args.open()?)?;
        let figure = session.sound_figure(&session.opened.scene.frame(0))?;
        Ok((session, figure))
    }

    /// The figure, and all that there is to say of it.
    pub fn figure(&mut self, scene: &Scene) -> Result<(PreparedScene, Vec<Diagnostic>)> {
        let mut figure = prepare_loaded(&mut self.renderer, &mut self.store, scene)?;
        figure.take_over(&self.buffers);
        figure.run_buffers(&mut self.renderer, Pace::Exact)?;
        self.buffers = figure.buffer_states();
        let severity = if self.is_lenient || self.opened.is_resumed { Severity::Warning } else { Severity::Error };
        let mut messages = self.opened.placed(&figure.unused_overrides, severity);
        messages.extend(figure.messages.iter().chain(&self.opened.materials.warnings).cloned());
        messages.extend(match &self.of_all_frames {
            Some(then) if self.opened.manifest.is_none() => {
                then.changes(&self.store.manifest(scene)(), Coverage::default())
            }
            _ => self.opened.take_changes(&self.store, &figure.messages),
        });
        Ok((figure, messages))
    }

    /// A figure with no errors. Its warnings are printed, each once.
    pub fn sound_figure(&mut self, scene: &Scene) -> Result<PreparedScene> {
        let (figure, messages) = self.figure(scene)?;
        ensure!(!messages.iter().any(Diagnostic::is_error), Failure(messages));
        self.warn(messages);
        Ok(figure)
    }

    /// The figure as a file of this format holds it.
    pub fn capture(&mut self, figure: &PreparedScene, format: Format) -> Result<Picture> {
        let capture = if format == Format::Exr { render::capture_light } else { render::capture };
        capture(&mut self.renderer, &figure.composition())
    }

    pub fn warn(&mut self, warnings: Vec<Diagnostic>) {
        warnings.iter().for_each(|warning| self.printed.print_once(warning));
    }

    /// Goes on with another scene, whose warnings are all news.
    pub fn restart(&mut self, scene: Scene) {
        self.opened.scene = scene;
        self.printed = Printed::default();
        self.of_all_frames.take_if(|_| self.opened.manifest.is_none());
        self.buffers.clear();
        self.earlier.clear();
        self.inputs.clear();
    }

    /// Frees what has not been used since the last call. Its files stay protected.
    pub fn trim(&mut self) {
        for seen in self.store.data_files() {
            if self.earlier.insert(seen.path.clone(), seen.clone()).is_none() {
                self.inputs.extend(seen.path.canonicalize());
            }
        }
        self.store.trim();
        self.renderer.trim();
    }

    /// Every path that was read, or sought in vain, since the last restart.
    pub fn seen(&self) -> Vec<Seen> {
        self.store.seen().into_iter().chain(self.earlier.values().cloned()).collect()
    }

    /// Refuses to write over a file that has been read.
    pub fn protect(&self, output: &Path) -> Result<()> {
        let (seen, earlier) = (self.store.seen(), output.canonicalize().ok().and_then(|real| self.inputs.get(&real)));
        output::refuse_inputs(output, seen.iter().chain(self.opened.sources()).map(|seen| &seen.path).chain(earlier))
    }
}
