//! What the window knows apart from the GPU: the scene, and how the user is looking at it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::DVec2;
use winit::event_loop::EventLoopProxy;

use super::events::Action;
use super::events::Event;
use crate::diagnostic::{Diagnostic, say};
use crate::live::Live;
use crate::scene::{Revision, Scene, Value, View, keys};
use crate::store::{Loading, Store};

pub struct State {
    pub live: Live,
    pub store: Store,
    pub proxy: EventLoopProxy<Event>,
    pub verbose: bool,
    pub quits: bool,
    /// Asked for by the user, and carried out before the next picture.
    pub actions: Vec<Action>,

    /// Files that have changed, and since when the first has waited.
    pub changed: Option<(Vec<PathBuf>, Instant)>,
    /// Whether the figure must be prepared again even if the scene is the same.
    pub is_stale: bool,
    pub loading: Option<Loading>,
    /// Programs that were new when the GPU was reset.
    pub banned: Vec<blake3::Hash>,

    pub shows_panel: bool,
    pub shows_keys: bool,
    pub shows_lobes: bool,
    pub shows_costs: bool,
    pub is_playing: bool,
    /// Of the scene as it was last drawn.
    pub view_count: usize,
    /// The one view that fills the picture, while the user flips between views.
    pub solo: Option<usize>,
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
            live,
            store,
            proxy,
            verbose,
            quits: false,
            actions: Vec::new(),
            changed: None,
            is_stale: true,
            loading: None,
            banned: Vec::new(),
            shows_panel: true,
            shows_keys: false,
            shows_lobes: false,
            shows_costs: false,
            is_playing: true,
            view_count: 1,
            solo: None,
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

    /// Sets a key for the whole scene.
    pub fn set(&mut self, key: &str, value: Value) {
        self.live.scene.settings.set(key, value);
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
        self.live.scene.views.iter().any(|view| view.shows_a_save())
    }

    /// Puts views of an earlier save in front of their shader's live ones.
    pub fn add_pinned(&mut self, pinned: Vec<View>) {
        let views = &mut self.live.scene.views;
        let place = views.iter().position(|view| pinned.iter().any(|own| own.shader == view.shader)).unwrap_or(0);
        views.splice(place..place, pinned);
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
