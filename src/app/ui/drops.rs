//! Files that were dropped on the window, for whatever lies under the pointer.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::Ui;

/// A drop comes with no position. The pointer reports again once the program that dragged the file has let go of it.
const POINTER_RETURNS: Duration = Duration::from_millis(120);

/// The files that were due when this frame began.
pub fn take(ui: &Ui, dropped: &mut Vec<(PathBuf, Instant)>) -> Vec<PathBuf> {
    let now = ui.data(|data| data.get_temp(id())).unwrap_or_else(Instant::now);
    dropped.extract_if(.., |(_, when)| *when + POINTER_RETURNS <= now).map(|(path, _)| path).collect()
}

/// Fixes the time for the whole frame, so that the panel is offered each file before the picture is.
pub fn begin(ui: &Ui, dropped: &[(PathBuf, Instant)]) {
    ui.data_mut(|data| data.insert_temp(id(), Instant::now()));
    if !dropped.is_empty() {
        ui.request_repaint_after(POINTER_RETURNS / 2);
    }
}

fn id() -> egui::Id {
    egui::Id::unique("drops")
}
