//! The window's event loop. `scheduler` decides when a frame is drawn, and `window` draws it.

mod actions;
mod camera;
mod compiling;
mod composing;
mod events;
mod gestures;
mod groups;
mod gui;
mod history;
mod lens;
mod light_handles;
mod places;
mod readings;
mod saving;
mod scheduler;
mod shortcuts;
mod shown;
mod state;
mod tuning;
mod ui;
mod window;
mod write_plan;

use std::time::Instant;

use anyhow::{Result, bail};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::events::Event;
use self::state::State;
use self::window::Window;
use crate::live::{Live, Opened, Reopen};
use crate::store::Store;

/// `None` if there is no display.
pub fn connect() -> Result<Option<EventLoop<Event>>> {
    // winit panics if it cannot load a system library.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    let events = std::panic::catch_unwind(|| EventLoop::with_user_event().build());
    std::panic::set_hook(hook);
    match events {
        Ok(events) => Ok(events.ok()),
        Err(cause) => bail!(
            "cannot open a window: {}",
            cause.downcast_ref::<String>().map_or("a system library is missing", |text| text)
        ),
    }
}

/// `store` may be loading the scene already.
pub fn run(events: EventLoop<Event>, opened: Opened, reopen: Reopen, store: Store, verbose: bool) -> Result<()> {
    let [proxy, loads, changes] = [(); 3].map(|()| events.create_proxy());
    store.when_loaded(move || drop(loads.send_event(Event::Loaded)));
    let live = Live::new(opened, reopen, move |paths| drop(changes.send_event(Event::Changed(paths, Instant::now()))));
    let mut app = App { state: State::new(live, store, proxy, verbose), window: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

struct App {
    window: Option<Window>,
    state: State,
    outcome: Result<()>,
}

impl App {
    fn attempt(&mut self, events: &ActiveEventLoop, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = work(self) {
            self.outcome = Err(error);
            events.exit();
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        self.window = Some(Window::open(events, &self.state)?);
        Ok(())
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let drawn = window.draw(&mut self.state);
        if let Some(suspects) = window.lost_to() {
            // Everything on the GPU is gone, and all of it can be made again from the store.
            self.state.banned.extend(suspects);
            self.window = None;
            return self.open(events);
        }
        self.state.remember();
        if self.state.quits {
            events.exit();
        }
        drawn
    }
}

impl ApplicationHandler<Event> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            self.attempt(events, |app| app.open(events));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: Event) {
        let Some(window) = &mut self.window else { return };
        match event {
            Event::Changed(paths, when) => self.state.note_changes(paths, when),
            Event::Loaded => self.state.is_stale = true,
            Event::Compared(comparison) => window.take_comparison(comparison),
            Event::Act(action) => self.state.actions.push(action),
        }
        window.draw_now();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_mut().filter(|window| window.id() == id) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => self.attempt(events, |app| app.redraw(events)),
            WindowEvent::DroppedFile(ref path) => {
                self.state.dropped.push((path.clone(), Instant::now()));
                // egui asks for frames for as long as it believes that a file hovers.
                window.handle(&event);
                window.draw_now();
            }
            other => window.handle(&other),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let next = self.window.as_mut().and_then(|window| window.next_frame(&mut self.state));
        events.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// GL objects must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
        self.state.keep_scene();
    }
}
