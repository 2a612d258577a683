//! The keys and gestures. One table binds them and lists them.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::events::Action;
use crate::scene::keys;

pub const GESTURES: [(&str, &str); 6] = [
    ("Drag", "Orbit"),
    ("Wheel", "Zoom"),
    ("Shift+drag, middle drag", "Pan"),
    ("Ctrl+drag, right drag", "Move the light"),
    ("Ctrl+Shift+drag", "Turn the environment"),
    ("Drop a file", "Open it"),
];

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Keys, what they are called, what they do, and how that is said. One with a modifier stands before its plain twin.
pub static KEYS: [(&[KeyboardShortcut], &str, Action, &str); 21] = [
    (&[plain(Key::H), plain(Key::F1), plain(Key::Questionmark)], "H, F1", Action::ToggleKeys, "List the keys"),
    (&[plain(Key::Tab)], "Tab", Action::TogglePanel, "Hide or show the panel"),
    (&[command(Key::O)], "Ctrl+O", Action::Browse(None), "Open a file"),
    (&[command(Key::S)], "Ctrl+S", Action::SaveScene, "Save the scene"),
    (&[plain(Key::S), plain(Key::F12)], "S", Action::Screenshot, "Save a screenshot under a new name"),
    (&[plain(Key::C)], "C", Action::CopyCommand, "Copy the picture as a command"),
    (&[plain(Key::R)], "R", Action::ResetCamera, "Reset the camera"),
    (&[plain(Key::L)], "L", Action::NextLayout, "Grid, wipe or diff"),
    (&[plain(Key::F)], "F", Action::Flip, "Flip between the views in place"),
    (&[plain(Key::OpenBracket), plain(Key::ArrowLeft)], "[, Left", Action::StepSave(-1), "Show the save before"),
    (&[plain(Key::CloseBracket), plain(Key::ArrowRight)], "], Right", Action::StepSave(1), "Show the save after"),
    (&[plain(Key::P)], "P", Action::Pin, "Pin this save as the reference, or unpin it"),
    (&[plain(Key::I)], "I", Action::ToggleProbe, "Probe the pixel under the pointer; a click pins it"),
    (&[plain(Key::B)], "B", Action::ToggleLobes, "Lobe plots"),
    (&[plain(Key::W)], "W", Action::Toggle(keys::WIREFRAME), "Wireframe"),
    (&[plain(Key::N)], "N", Action::Toggle(keys::NORMAL_LINES), "Normals"),
    (&[plain(Key::Space)], "Space", Action::TogglePlay, "Pause or run the time"),
    (&[plain(Key::Period)], "Period", Action::StepTime, "Step the time"),
    (&[plain(Key::Home), plain(Key::T)], "T, Home", Action::RestartTime, "Restart the time, and the buffers with it"),
    (&[plain(Key::Escape)], "Esc", Action::Back, "Close what is open"),
    (&[command(Key::Q)], "Ctrl+Q", Action::Quit, "Quit"),
];

/// Takes the bound keys out of the input, before egui can move its focus with them.
pub fn take(input: &mut egui::RawInput) -> Vec<Action> {
    let mut actions = Vec::new();
    input.events.retain(|event| {
        let &egui::Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
        let is_pressed = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers) && !modifiers.alt
        };
        let bound = KEYS.iter().find(|(shortcuts, ..)| shortcuts.iter().any(is_pressed));
        actions.extend(bound.map(|(_, _, action, _)| action.clone()));
        bound.is_none()
    });
    actions
}
