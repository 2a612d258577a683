//! What the window can be told to do.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crate::compare::Comparison;

/// What other threads tell the window.
pub enum Event {
    Changed(Vec<PathBuf>, Instant),
    Loaded,
    Compared(Option<Arc<Comparison>>),
    /// The outcome of a file dialog.
    Act(Action),
}

/// What a key or a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    ToggleKeys,
    TogglePanel,
    ToggleProbe,
    ToggleLobes,
    TogglePlay,
    Toggle(&'static str),
    StepTime,
    RestartTime,
    ResetCamera,
    NextLayout,
    Flip,
    StepSave(isize),
    Pin,
    Undo,
    Redo,
    ToggleSource,
    /// Writes the tuned values into the shaders' files.
    WriteBack,
    Back,
    Quit,
    /// Asks for a file: to open, or as the value of a key.
    Browse(Option<String>),
    Open(PathBuf),
    /// The system has shown no file dialog.
    MissDialog,
    /// For the views that the panel tunes, if the key is a sampler's.
    SetPath(String, PathBuf),
    /// Copies a built-in model to disk.
    Edit(PathBuf),
    Screenshot,
    SaveScene,
    CopyCommand,
}
