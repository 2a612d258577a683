//! One frame: take in changes, lay out the interface, draw what differs, and show it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{IVec2, UVec2};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::actions::ActionContext;
use super::compiling::{Change, Compiling};
use super::composing::Parts;
use super::events::Action;
use super::gui::Gui;
use super::places::{PANEL_WIDTH, Places};
use super::readings::{Readings, Scope};
use super::scheduler::{Awaited, Cause, Frame, REST, Scheduler, Work};
use super::shown::ShownScene;
use super::state::State;
use super::ui;
use crate::compare::Comparison;
use crate::diagnostic::say;
use crate::gl::{Screen, Target};
use crate::render::tools::warm_up::warm_up_twins;
use crate::render::{Canvas, Owed, Quality, Renderer};
use crate::resolve::Clock;
use crate::scene::layout::Rect;
use crate::scene::{Value, keys};

/// For this long, the first mesh has the processor to itself. Then the interface appears, with its progress.
const FIRST_PICTURE: Duration = Duration::from_millis(500);

/// Fields are dropped in this order, the screen last.
pub struct Window {
    readings: Readings,
    canvas: Option<Canvas>,
    shown: ShownScene,
    gui: Gui,
    renderer: Renderer,
    screen: Screen,
    is_hidden: bool,
    may_be_minimized: bool,
    scheduler: Scheduler,
    compiling: Compiling,
    /// When the save was made that the driver is still busy with.
    late_save: Option<Instant>,
}

impl Window {
    /// A size that the user gave is the picture's, with the panel beside it, as far as the screen allows.
    pub fn open(events: &ActiveEventLoop, state: &State) -> Result<Self> {
        let settings = &state.live.scene.settings;
        let monitor = events.primary_monitor().or(events.available_monitors().next());
        let (scale, room) = monitor
            .as_ref()
            .map_or((1.0, UVec2::MAX), |monitor| (monitor.scale_factor(), <[u32; 2]>::from(monitor.size()).into()));
        let (size, attributes) = (settings.size(), winit::window::Window::default_attributes().with_title("ndotl"));
        let wanted = match settings.is_set(keys::SIZE) {
            true => size + UVec2::X * size.x.min((PANEL_WIDTH * scale).round() as u32),
            false => (size.as_dvec2() * scale).as_uvec2(),
        };
        let attributes = match wanted.min(room.max(UVec2::splat(320))) {
            fitted if fitted == wanted && !settings.is_set(keys::SIZE) => {
                attributes.with_inner_size(LogicalSize::new(size.x, size.y))
            }
            fitted => attributes.with_inner_size(PhysicalSize::new(fitted.x, fitted.y)),
        };
        let screen = Screen::open(events, attributes, 0)?;
        let rate = monitor
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .filter(|&rate| rate >= 20_000)
            .unwrap_or(60_000);
        Ok(Self {
            readings: Readings::default(),
            canvas: None,
            shown: ShownScene::default(),
            gui: Gui::new(&screen),
            renderer: Renderer::new(screen.gl.clone())?,
            screen,
            is_hidden: false,
            may_be_minimized: false,
            compiling: Compiling::default(),
            late_save: None,
            scheduler: Scheduler::new(Instant::now(), Duration::from_secs(1000) / rate),
        })
    }

    pub fn id(&self) -> WindowId {
        self.screen.window.id()
    }

    fn size(&self) -> IVec2 {
        UVec2::from(<[u32; 2]>::from(self.screen.window.inner_size())).as_ivec2()
    }

    /// Asking takes a round trip to the display server, which a save waits for only after an event that hints at it.
    fn is_minimized(&mut self) -> bool {
        self.may_be_minimized = self.may_be_minimized && self.screen.window.is_minimized() == Some(true);
        self.may_be_minimized
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Occluded(is_hidden) => self.is_hidden = *is_hidden,
            WindowEvent::Resized(size) => self.screen.resize(size.width, size.height),
            _ => {}
        }
        self.may_be_minimized |=
            matches!(event, WindowEvent::Focused(_) | WindowEvent::Resized(_) | WindowEvent::CursorLeft { .. });
        if self.gui.handle(&self.screen, event) || matches!(event, WindowEvent::Occluded(false)) {
            self.draw_soon();
        }
    }

    pub fn draw_now(&mut self) {
        self.scheduler.draw_at(Instant::now());
    }

    fn draw_soon(&mut self) {
        self.scheduler.draw_after(Instant::now(), Duration::ZERO);
    }

    /// Asks for the frame that is due, or says when the next one is. A hidden Wayland window is simply never given it.
    pub fn next_frame(&mut self, state: &mut State) -> Option<Instant> {
        if self.is_hidden {
            return None;
        }
        self.go_on_compiling(state);
        if self.scheduler.take_due(Instant::now()) {
            self.screen.window.request_redraw();
        }
        self.scheduler.next_frame().into_iter().chain(self.compiling.next_time()).min()
    }

    fn go_on_compiling(&mut self, state: &mut State) {
        // A save that is waiting comes first, and may make this work needless.
        if state.changed.is_some() {
            return;
        }
        let start = Instant::now();
        match self.compiling.advance(start, |owed| self.renderer.catch_up(owed)) {
            Some(Owed::Exact) => {
                self.late_save.take().into_iter().for_each(|when| state.note_changes(Vec::new(), when));
                state.is_stale = true;
                self.draw_now();
            }
            Some(Owed::Twins) => {
                // A twin that cannot be drawn fails again where it is needed, and is reported there.
                self.shown.figure.iter().for_each(|own| _ = warm_up_twins(&mut self.renderer, &own.composition()));
                self.log(state, "twins", start);
            }
            None => {}
        }
    }

    pub fn take_comparison(&mut self, comparison: Option<Arc<Comparison>>) {
        self.readings.is_comparing = false;
        self.canvas.iter_mut().for_each(|canvas| canvas.comparison.clone_from(&comparison));
    }

    /// If the GPU has been reset: the programs that may have caused it.
    pub fn lost_to(&self) -> Option<Vec<blake3::Hash>> {
        self.screen.gl.is_lost().then(|| self.shown.suspects())
    }

    fn parts<'a>(&'a self, state: &State, window: &'a Target, places: Places) -> Parts<'a> {
        let background = state.live.scene.settings.background();
        Parts { window, places, gui: &self.gui, canvas: self.canvas.as_ref(), background }
    }

    fn places(&self, size: IVec2, state: &State) -> Places {
        Places::new(size, self.screen.window.scale_factor(), state)
    }

    pub fn draw(&mut self, state: &mut State) -> Result<()> {
        let (size, work_before) = (self.size(), self.renderer.work());
        if self.is_hidden || size.min_element() <= 0 || self.is_minimized() {
            return Ok(());
        }
        let saved_at = state.changed.as_ref().map(|(_, when)| *when);
        let frame = self.begin(state, size)?;

        let (places, window) = (self.places(size, state), Target::window(&self.screen.gl, size));
        // The old picture goes to the window while the new program compiles. Only what differs need follow.
        let is_composed = frame.cause == Cause::Save
            && self.canvas.as_ref().is_some_and(|canvas| canvas.target.size == places.picture.size);
        let composed = is_composed.then(|| self.parts(state, &window, places).compose());
        self.screen.gl.flush();
        let has_changed = self.shown.update(state, &mut self.renderer, places.picture.size.as_uvec2())?
            || self.shown.catching_up.is_some();
        let work = self.scheduler.work(&frame, has_changed);
        self.shown.run_buffers(&mut self.renderer, matches!(work, Work::Draft | Work::LookOver));
        let changed = self.draw_picture(state, places.picture.size, work)?;
        let progress =
            self.canvas.as_ref().and_then(Canvas::progress).filter(|_| work == Work::Refine).or(self.shown.catching_up);
        let has_progressed = std::mem::replace(&mut self.readings.progress, progress) != progress;
        let is_finished = work == Work::Refine && progress.is_none();
        if is_finished {
            self.scheduler.finish();
        }
        let settles = is_finished || work == Work::LookOver;
        let has_rested = matches!(work, Work::LookOver | Work::Refine);
        if frame.has_interface()
            && has_progressed
                | self.take_readings(state, settles)
                | self.shown.report(state, &self.readings.findings, has_rested)
        {
            self.interact(state, size)?;
        }
        self.parts(state, &window, places).finish(composed, changed);
        self.gui.paint_overlay(&window);
        self.screen.present()?;

        if let Some(when) = saved_at.filter(|_| self.renderer.work().views_drawn > work_before.views_drawn) {
            // The time that a save waited for a hidden window to show does not count.
            state.reload_time = Some(if frame.start - when < REST { when } else { frame.start }.elapsed());
        }
        let what = match frame.cause {
            Cause::Save => "reload",
            _ if settles => "settled",
            _ => "frame",
        };
        self.log(state, what, frame.start);
        let awaited = Awaited { gpu: self.readings.awaits_gpu(), load: state.loading.is_some() };
        self.scheduler.end(Instant::now(), &frame, work, has_changed, awaited);
        self.may_be_minimized = frame.cause == Cause::Save;
        self.shown.tidy(state, &mut self.renderer, frame.start.elapsed());
        let is_late = self.shown.figure.as_ref().is_some_and(|figure| figure.is_compiling);
        self.late_save = saved_at.or(self.late_save).filter(|_| is_late);
        let is_edit = frame.cause == Cause::Save || has_changed && frame.time_step.is_none();
        let change = match (is_late, is_edit) {
            (true, _) => Change::LateSave,
            (false, true) => Change::Edit,
            (false, false) => Change::None,
        };
        self.compiling.plan(Instant::now(), self.renderer.owed(), change);
        Ok(())
    }

    fn log(&self, state: &State, what: &str, start: Instant) {
        if state.verbose {
            say(format_args!("{what}: {} in {:.1} ms", self.renderer.work(), start.elapsed().as_secs_f64() * 1e3));
        }
    }

    /// Takes in the saves, the time and what the user has done.
    fn begin(&mut self, state: &mut State, size: IVec2) -> Result<Frame> {
        let start = Instant::now();
        let is_first_load = || state.loading.as_ref().is_some_and(|loading| loading.elapsed < FIRST_PICTURE);
        let mut cause = if self.shown.figure.is_none() && is_first_load() { Cause::FirstLoad } else { Cause::Other };
        if let Some((paths, _)) = state.changed.take() {
            state.live.refresh(&mut state.store, &paths);
            (state.is_stale, state.step, cause) = (true, None, Cause::Save);
        }
        let time_runs = state.is_playing && self.shown.reads_time() && self.shown.catching_up.is_none();
        let frame = self.scheduler.begin(start, cause, time_runs);
        if let Some(step) = frame.time_step {
            // Buffers that keep state run every frame, so where they are slow the time must be too.
            let longest = if self.shown.keeps_state() { 1.0 / Clock::FRAME_RATE } else { f64::MAX };
            let seconds = state.live.scene.settings.number(keys::TIME) + step.as_secs_f64().min(longest);
            state.set(keys::TIME, Value::rounded([seconds]));
        }
        if frame.has_interface() {
            self.act(state, |gui| gui.take_shortcuts());
            self.interact(state, size)?;
            self.act(state, |_| Vec::new());
        }
        Ok(frame)
    }

    fn act(&mut self, state: &mut State, more: impl FnOnce(&mut Gui) -> Vec<Action>) {
        state.actions.extend(more(&mut self.gui));
        if !state.actions.is_empty() {
            let copy = &mut |text| self.gui.copy(text);
            state.act(ActionContext { renderer: &mut self.renderer, figure: self.shown.figure.as_ref(), copy });
            self.draw_soon();
        }
    }

    fn interact(&mut self, state: &mut State, size: IVec2) -> Result<()> {
        let places = self.places(size, state);
        let (figure, readings, renderer) = (self.shown.figure.as_ref(), &self.readings, self.screen.gl.name.as_str());
        let inputs = ui::Inputs { figure, readings, renderer, places };
        if let Some(delay) = self.gui.run(&self.screen, places.panel, |ui| ui::show(ui, state, &inputs))? {
            self.scheduler.draw_after(Instant::now(), delay);
        }
        Ok(())
    }

    fn draw_picture(&mut self, state: &State, room: IVec2, work: Work) -> Result<Vec<Rect>> {
        let size = self.shown.figure.as_ref().map_or(room, |figure| figure.layout.size);
        let canvas = match self.canvas.take() {
            Some(canvas) if canvas.target.size == size => canvas,
            old => {
                let mut canvas = Canvas::new(&self.screen.gl, Rect::of(size))?;
                canvas.changes = old.map_or(0, |old| old.changes);
                canvas
            }
        };
        let canvas = self.canvas.insert(canvas);
        let Some(figure) = &self.shown.figure else {
            // Showing even an empty canvas has the driver prepare for copies while the mesh still loads.
            canvas.target.clear(Rect::of(size), state.live.scene.settings.background());
            return Ok(vec![Rect::of(size)]);
        };
        let quality = match work {
            Work::Draft | Work::LookOver => Quality::Draft,
            Work::Refine | Work::Keep => Quality::Window,
        };
        canvas.draw(&mut self.renderer, &figure.composition(), quality)
    }

    fn take_readings(&mut self, state: &mut State, settles: bool) -> bool {
        let Some((figure, canvas)) = self.shown.figure.as_ref().zip(self.canvas.as_ref()) else { return false };
        // Readings are of the exact programs, and would wait for them.
        if self.compiling.has_stand_ins() {
            return false;
        }
        let mut scope = Scope { renderer: &mut self.renderer, figure, canvas };
        let settled = if settles { self.readings.settle(state, &mut scope) } else { Ok(()) };
        let changed = settled.and_then(|()| self.readings.follow(state, &mut scope));
        if self.readings.wants_timing(state, canvas) {
            self.scheduler.rest_again(Instant::now());
        }
        changed.unwrap_or_else(|error| {
            (state.probe, state.shows_lobes) = (None, false);
            state.notify(crate::diagnostic::Diagnostic::from(error).message);
            true
        }) || settles
    }
}
