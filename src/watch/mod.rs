//! Turns file events into "these paths changed". It only announces; whoever listens reads the files.
//!
//! A save is announced as soon as its writer closes or renames the file, with no delay. Only Linux reports a close:
//! elsewhere a mesh or an image waits until it has stopped changing. A slow look at each file's stamp covers file
//! systems that send no events.

mod folders;
mod saves;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use self::folders::Folders;
use self::saves::Saves;
use crate::files::Seen;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Set, it makes Linux wait for saves as the systems do that report no close, so that their way can be tested.
const IGNORE_CLOSE: &str = "NDOTL_IGNORE_CLOSE";

pub struct Watcher {
    sender: Sender<Message>,
    seen: Vec<Seen>,
}

enum Message {
    Files(Vec<Seen>),
    Event(notify::Event),
    Stop,
}

impl Watcher {
    /// `announce` is called on another thread.
    pub fn new(announce: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let events = sender.clone();
        std::thread::spawn(move || {
            let sees_close = cfg!(target_os = "linux") && std::env::var_os(IGNORE_CLOSE).is_none();
            let folders = Folders::new(sees_close, move |event| drop(events.send(Message::Event(event))));
            let mut saves = Saves::new(folders, sees_close);
            let mut next_look = Instant::now() + LOOK_EVERY;
            loop {
                let first = match receiver.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    received => received.ok(),
                };
                let mut is_prompted = false;
                for message in first.into_iter().chain(receiver.try_iter().take(4096)) {
                    match message {
                        Message::Files(seen) => saves.set_files(seen),
                        Message::Event(event) => is_prompted |= saves.note(&event, Instant::now()),
                        Message::Stop => return,
                    }
                }
                let is_look = Instant::now() >= next_look;
                if is_look {
                    next_look = Instant::now() + LOOK_EVERY;
                }
                let saved = if is_prompted { saves.saved(Instant::now()) } else { Vec::new() };
                if !saved.is_empty() {
                    announce(saved);
                }
                // Files may have changed in a folder before it was watched.
                loop {
                    let changed =
                        if is_prompted || is_look { saves.changed(is_prompted, Instant::now()) } else { Vec::new() };
                    if !changed.is_empty() {
                        announce(changed);
                    }
                    is_prompted = saves.follow_folders();
                    if !is_prompted {
                        break;
                    }
                }
            }
        });
        Self { sender, seen: Vec::new() }
    }

    /// From now on, watches these paths. One that has changed since it was seen is announced.
    pub fn watch(&mut self, mut seen: Vec<Seen>) {
        seen.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        if !seen.iter().map(|new| &new.path).eq(self.seen.iter().map(|old| &old.path)) {
            self.seen.clone_from(&seen);
            let _ = self.sender.send(Message::Files(seen));
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.sender.send(Message::Stop);
    }
}
