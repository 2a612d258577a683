//! The figure on screen. It is prepared again when the scene, a file or the window's size changes.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use glam::UVec2;

use super::events::Action;
use super::state::State;
use crate::diagnostic::{Diagnostic, Failure, Severity};
use crate::prepare::PreparedScene;
use crate::prepare::prepare;
use crate::render::buffers::Pace;
use crate::render::tools::faults::Findings;
use crate::render::tools::frame_budget::{forget_cost, has_full_resolution, measure_costs};
use crate::render::{Choice, Renderer, has_leapt};
use crate::scene::layout::Layout;
use crate::scene::{Scene, keys};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::store::Store;

/// A load that ends within this time is shown in the same frame.
const BRIEF_LOAD: Duration = Duration::from_millis(20);

/// After a frame this slow, programs are tried again: a parameter may have lengthened a loop.
const SLOW_FRAME: Duration = Duration::from_secs(1);

/// How long one frame goes on with buffers that are behind the scene's time.
const BUFFER_SLICE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct ShownScene {
    /// How far the buffers have come, while they are behind the scene's time.
    pub catching_up: Option<f32>,
    /// The last one that was complete.
    pub figure: Option<PreparedScene>,
    /// The scene, the size and the solo view that were last asked for.
    asked: Option<(Scene, UVec2, Option<usize>)>,
    messages: Vec<Diagnostic>,
    /// The programs of the figure before this one, which the GPU is known to survive.
    proven: Vec<blake3::Hash>,
    /// The parameters of the shaders that have loops, when those were last tried on a few pixels.
    tried_values: Vec<f64>,
    needs_tidying: bool,
    /// Whether the last figure asked for all that the live scene needs, so that the rest may go.
    may_trim: bool,
}

impl ShownScene {
    pub fn reads_time(&self) -> bool {
        let mut views = self.figure.iter().flat_map(PreparedScene::prepared);
        views.any(|prepared| {
            [BuiltinUniform::Time, BuiltinUniform::Frame, BuiltinUniform::Date]
                .into_iter()
                .any(|feed| prepared.reads(feed))
        }) || self.keeps_state()
    }

    pub fn keeps_state(&self) -> bool {
        self.figure.as_ref().is_some_and(PreparedScene::keeps_state)
    }

    /// Brings the buffers to the scene's time, as far as a frame has time for.
    pub fn run_buffers(&mut self, renderer: &mut Renderer, is_draft: bool) {
        let Some(figure) = &mut self.figure else { return };
        let progress =
            figure.run_buffers(renderer, Pace::Live { deadline: Some(Instant::now() + BUFFER_SLICE), is_draft });
        self.catching_up = progress.unwrap_or_else(|error| {
            let errors = Failure::from(error).0.into_iter().filter(|own| !self.messages.contains(own));
            self.messages.extend(errors.collect::<Vec<_>>());
            None
        });
    }

    /// The programs with loops that came last or, if none is new, all that have loops.
    pub fn suspects(&self) -> Vec<blake3::Hash> {
        let loops = self.figure.iter().flat_map(PreparedScene::looping);
        let (old, new): (Vec<_>, Vec<_>) =
            loops.map(|prepared| prepared.digest()).partition(|digest| self.proven.contains(digest));
        if new.is_empty() { old } else { new }
    }

    /// Returns whether there is anything new. An error means that the command line was wrong from the start.
    pub fn update(&mut self, state: &mut State, renderer: &mut Renderer, size: UVec2) -> Result<bool> {
        let was_loading = state.loading.is_some();
        state.loading = state.store.settle(Duration::ZERO);
        let scene = state.shown_scene();
        state.view_count = scene.view_count();
        state.solo = state.solo.filter(|&view| view < state.view_count);
        let asked = (scene, size, state.solo);
        let has_loaded = was_loading && state.loading.is_none();
        if !std::mem::take(&mut state.is_stale) && !has_loaded && self.asked.as_ref() == Some(&asked) {
            return Ok(false);
        }
        let saves: Vec<_> = asked.0.views.iter().map(|view| state.store.shaders.saves(view)).collect();
        let mut quickest =
            |store: &mut Store| renderer.choosing(Choice::Quickest, |own| prepare(own, store, &asked.0, size));
        let mut prepared = quickest(&mut state.store);
        // A mesh, and then its tangents.
        for _ in 0..2 {
            let is_pending = prepared.as_ref().is_ok_and(|figure| figure.is_pending);
            state.loading = state.store.settle(if is_pending && !was_loading { BRIEF_LOAD } else { Duration::ZERO });
            if is_pending && state.loading.is_none() {
                prepared = quickest(&mut state.store);
            }
        }
        let mut views = asked.0.views.iter().zip(saves);
        if let Some((view, _)) = views.find(|(view, saves)| *saves > 0 && state.store.shaders.saves(view) > *saves) {
            state.edited = Some(view.shader.clone());
        }
        self.may_trim = prepared.is_ok() && state.step.is_none();
        match prepared {
            Ok(figure) if figure.is_pending => {}
            Ok(figure) => self.accept(figure, &asked.0, state, renderer)?,
            Err(error) => self.messages = Failure::from(error).0,
        }
        (self.asked, self.needs_tidying) = (Some(asked), true);
        Ok(true)
    }

    fn accept(
        &mut self,
        mut figure: PreparedScene,
        scene: &Scene,
        state: &mut State,
        renderer: &mut Renderer,
    ) -> Result<()> {
        ensure!(
            self.figure.is_some() || state.live.opened.is_resumed || figure.unused_overrides.is_empty(),
            Failure(state.live.opened.placed(&figure.unused_overrides, Severity::Error))
        );
        if let Some(view) = state.solo.filter(|&view| view < figure.views.len()) {
            figure.layout = Layout::single(figure.layout.size.as_uvec2(), view);
        }
        self.forget_stale_costs(&figure, scene);
        state.follow_source(&figure);
        if let Some(earlier) = &self.figure {
            figure.take_over(&earlier.buffer_states());
            // A shader that has just begun to keep state need not run through all the time that the window has been open.
            if figure.keeps_state() && !earlier.keeps_state() && state.is_playing && earlier.prepared().count() > 0 {
                state.actions.push(Action::RestartTime);
            }
        }

        // A parameter that the user moved may have left the shader since. Only one that a file sets gets a warning.
        let opened = &state.live.opened.scene;
        let is_written = |key: &str| {
            opened.views.iter().map(|view| &view.settings).chain([&opened.settings]).any(|own| own.is_set(key))
        };
        let unused_overrides = figure.unused_overrides.iter().filter(|(key, _)| is_written(key));
        // While an earlier save is shown, the errors of the file itself stay on screen.
        self.messages
            .retain(|message| state.step.is_some() && message.is_error() && !figure.messages.contains(message));
        self.messages.extend(figure.messages.iter().chain(&state.live.opened.materials.warnings).cloned());
        self.messages.extend(state.live.opened.placed(unused_overrides, Severity::Warning));
        let changes = state.live.opened.take_changes(&state.store, &figure.messages);
        changes.into_iter().for_each(|change| state.notify(change.message));

        self.proven = self.figure.iter().flat_map(PreparedScene::prepared).map(|prepared| prepared.digest()).collect();
        self.messages.extend(measure_costs(renderer, &self.figure.insert(figure).composition(), &state.banned)?);
        Ok(())
    }

    /// Has a program tried again if a parameter may have changed what it costs.
    fn forget_stale_costs(&mut self, figure: &PreparedScene, scene: &Scene) {
        let has_new_values = self
            .asked
            .as_ref()
            .is_some_and(|(old, ..)| old.settings.table(keys::PARAMS).ne(scene.settings.table(keys::PARAMS)));
        let values: Vec<_> =
            figure.looping().flat_map(|prepared| prepared.parameters().flat_map(|own| prepared.value(own))).collect();
        let has_leapt = has_leapt(&values, &self.tried_values);
        if has_leapt || values.len() != self.tried_values.len() {
            self.tried_values = values;
        }
        figure
            .looping()
            .filter(|prepared| has_leapt || has_new_values && !has_full_resolution(prepared, figure.layout.size))
            .for_each(forget_cost);
    }

    /// Passes the messages on, and returns whether they changed.
    ///
    /// A message that no longer holds goes at once. A new one waits for `has_lasted`, since its file may be half saved.
    pub fn report(&self, state: &mut State, findings: &Findings, has_lasted: bool) -> bool {
        let mut messages: Vec<_> =
            state.live.errors.iter().chain(&self.messages).chain(&findings.messages).cloned().collect();
        if !has_lasted {
            messages.retain(|message| state.messages.contains(message));
        }
        // A count of faulty pixels changes with each move of the camera, and is no news.
        let is_news = |message: &Diagnostic| state.messages.iter().all(|old| old.message != message.message);
        state.hides_warnings &= !messages.iter().any(is_news);
        let has_changed = messages != state.messages;
        if has_lasted {
            state.live.report(&messages);
        }
        state.messages = messages;
        has_changed
    }

    /// The work that can wait until the frame is on screen.
    pub fn tidy(&mut self, state: &mut State, renderer: &mut Renderer, frame_time: Duration) {
        if std::mem::take(&mut self.needs_tidying) {
            state.live.follow(state.store.seen());
            // A view whose mesh is still loading has not asked for its program, and will want it back.
            if self.may_trim && state.loading.is_none() {
                state.store.trim();
                renderer.trim();
            } else if self.may_trim {
                state.store.trim_data();
            }
        }
        let loops = self.figure.iter().flat_map(PreparedScene::looping);
        for prepared in loops.filter(|prepared| frame_time > SLOW_FRAME && self.proven.contains(&prepared.digest())) {
            forget_cost(prepared);
            state.is_stale = true;
        }
    }
}
