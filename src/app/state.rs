//! What the window knows apart from the GPU: the scene, and how the user is looking at it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ahash::AHashMap;
use glam::DVec2;
use winit::event_loop::EventLoopProxy;

use super::events::Action;
use super::events::Event;
use super::history::History;
use crate::diagnostic::{Diagnostic, say};
use crate::live::Live;
use crate::recent::KeptScene;
use crate::scene::{Revision, Scene, Settings, Value, View, keys};
use crate::store::{Loading, Store};

pub struct State {
    pub live: Live,
    pub store: Store,
    pub proxy: EventLoopProxy<Event>,
    pub verbose: bool,
    pub quits: bool,
    /// Asked for by the user, and carried out before the next picture.
    pub actions: Vec<Action>,
    /// Files that were dropped on the window, and when.
    pub dropped: Vec<(PathBuf, Instant)>,

    pub history: History,
    /// While a button is held, the scene's changes make one step.
    pub is_pointer_down: bool,
    /// Whether the wheel has changed the scene since the last step.
    pub has_zoomed: bool,
    kept: KeptScene,
    /// Whether the state folder lacks the scene as it is now.
    pub is_unkept: bool,
    has_failed_to_keep: bool,
    /// A scene that was refused from the start is not kept.
    pub has_picture: bool,
    /// Each parameter's default when it was last seen, by its shader and its name.
    pub defaults: AHashMap<(PathBuf, String), Vec<f64>>,

    /// Files that have changed, and since when the first has waited.
    pub changed: Option<(Vec<PathBuf>, Instant)>,
    /// Whether the figure must be prepared again even if the scene is the same.
    pub is_stale: bool,
    pub loading: Option<Loading>,
    /// Programs that were new when the GPU was reset.
    pub banned: Vec<blake3::Hash>,

    pub shows_panel: bool,
    pub shows_source: bool,
    /// In points, with the controls and with the source, once the user has dragged its edge.
    pub panel_widths: [Option<f64>; 2],
    pub shows_keys: bool,
    pub shows_lobes: bool,
    pub shows_costs: bool,
    pub is_playing: bool,
    /// Of the scene as it was last drawn.
    pub view_count: usize,
    /// The one view that fills the picture, while the user flips between views.
    pub solo: Option<usize>,
    /// The one entry of the list of views whose own values the panel edits.
    pub tuned: Option<usize>,
    /// The light that was touched last.
    pub light: usize,
    pub probe: Option<Probe>,
    /// The shader saved last, whose earlier saves the user can step through.
    pub edited: Option<PathBuf>,
    /// The earlier save that is shown in its place.
    pub step: Option<usize>,

    pub messages: Vec<Diagnostic>,
    pub hides_warnings: bool,
    pub notice: Option<(String, Instant)>,
    pub reload_time: Option<Duration>,
    pub typed_path: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probe {
    /// The view under the pointer, and the point as `Tile::point_at` gives it. Every view is read at that point.
    pub at: Option<(usize, DVec2)>,
    pub is_pinned: bool,
}

impl State {
    pub fn new(live: Live, store: Store, proxy: EventLoopProxy<Event>, verbose: bool) -> Self {
        Self {
            history: History::new(&live.scene),
            live,
            store,
            proxy,
            verbose,
            quits: false,
            actions: Vec::new(),
            dropped: Vec::new(),
            is_pointer_down: false,
            has_zoomed: false,
            kept: KeptScene::default(),
            is_unkept: true,
            has_failed_to_keep: false,
            has_picture: false,
            defaults: AHashMap::new(),
            changed: None,
            is_stale: true,
            loading: None,
            banned: Vec::new(),
            shows_panel: true,
            shows_source: false,
            panel_widths: [None; 2],
            shows_keys: false,
            shows_lobes: false,
            shows_costs: false,
            is_playing: true,
            view_count: 1,
            solo: None,
            tuned: None,
            light: 0,
            probe: None,
            edited: None,
            step: None,
            messages: Vec::new(),
            hides_warnings: false,
            notice: None,
            reload_time: None,
            typed_path: String::new(),
        }
    }

    pub fn note_changes(&mut self, paths: Vec<PathBuf>, when: Instant) {
        self.changed.get_or_insert((Vec::new(), when)).0.extend(paths);
    }

    /// Tells the user, in the window and in the terminal.
    pub fn notify(&mut self, text: String) {
        say(&text);
        self.notice = Some((text, Instant::now()));
    }

    pub fn shown_messages(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().filter(|message| message.is_error() || !self.hides_warnings)
    }

    /// Sets a key for the whole scene.
    pub fn set(&mut self, key: &str, value: Value) {
        self.live.scene.settings.set(key, value);
    }

    /// The settings that the panel's parameters are set in: those of the one tuned view, at each rate, or the scene's.
    pub fn tuned_settings(&mut self) -> Vec<&mut Settings> {
        let Scene { views, settings, .. } = &mut self.live.scene;
        match self.tuned.and_then(|index| views.chunk_by_mut(View::is_other_rate_of).nth(index)) {
            Some(views) => views.iter_mut().map(|view| &mut view.settings).collect(),
            None => vec![settings],
        }
    }

    pub fn active_light(&self) -> usize {
        if self.live.scene.settings.lights_in_use().contains(&self.light) { self.light } else { 0 }
    }

    /// After a frame: makes a step of a gesture that has ended, and keeps the scene if it has changed.
    pub fn remember(&mut self) {
        if !self.is_pointer_down {
            self.is_unkept |= self.history.record(&self.live.scene, std::mem::take(&mut self.has_zoomed));
            if self.is_unkept {
                self.keep_scene();
            }
        }
    }

    pub fn keep_scene(&mut self) {
        if !self.has_picture {
            return;
        }
        let mut scene = self.live.scene.clone();
        if self.view_count != 2 {
            scene.settings.remove(keys::LAYOUT);
        }
        let error = self.kept.write(&scene).err();
        let is_news = !std::mem::replace(&mut self.has_failed_to_keep, error.is_some());
        if let Some(error) = error.filter(|_| is_news) {
            self.notify(format!("The scene cannot be kept for --last: {error:#}. Ctrl+S saves it."));
        }
        self.is_unkept = false;
    }

    /// The view whose saves are stepped through and pinned.
    pub fn edited_view(&self) -> Option<&View> {
        let views = || self.live.scene.views.iter().filter(|view| view.revision == Revision::Disk);
        views().find(|view| Some(&view.shader) == self.edited.as_ref()).or(views().next())
    }

    pub fn saves(&self) -> usize {
        self.edited_view().map_or(0, |view| self.store.shaders.saves(view))
    }

    pub fn has_pin(&self) -> bool {
        self.live.scene.views.iter().any(View::is_pinned)
    }

    /// The scene as it is drawn.
    pub fn shown_scene(&mut self) -> Scene {
        let mut scene = self.live.scene.clone();
        scene.animation = None;
        if let Some((edited, step)) = self.edited_view().zip(self.step) {
            let views =
                scene.views.iter_mut().filter(|view| view.shader == edited.shader && view.revision == Revision::Disk);
            views.for_each(|view| view.revision = Revision::Save(step));
        }
        let mut scene = self.store.without_needless_rates(&scene);
        if scene.view_count() != 2 {
            scene.settings.remove(keys::LAYOUT);
        }
        scene
    }
}
