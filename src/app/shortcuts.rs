//! The keys and gestures. One table binds them and lists them.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::events::Action;
use crate::scene::keys;

pub const GESTURES: [(&str, &str); 9] = [
    ("Drag", "Orbit"),
    ("Wheel", "Zoom towards the pointer"),
    ("Double click", "Orbit about that point"),
    ("Shift+drag, middle drag", "Pan"),
    ("Drag a light", "Move it; holding Ctrl shows the lights"),
    ("Ctrl+drag, right drag", "Turn the light that was touched last"),
    ("Ctrl+click, right click", "Put its highlight there"),
    ("Ctrl+Shift+drag", "Turn the environment"),
    ("Drop a file", "Open it"),
];

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const SHIFTED_Z: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

/// Keys, what they are called, what they do, and how that is said.
pub static KEYS: [(&[KeyboardShortcut], &str, Action, &str); 25] = [
    (&[plain(Key::H), plain(Key::F1), plain(Key::Questionmark)], "H, F1", Action::ToggleKeys, "List the keys"),
    (&[plain(Key::Tab)], "Tab", Action::TogglePanel, "Hide or show the panel"),
    (&[command(Key::O)], "Ctrl+O", Action::Browse(None), "Open a file"),
    (&[command(Key::S)], "Ctrl+S", Action::SaveScene, "Save the scene"),
    (&[command(Key::U)], "Ctrl+U", Action::WriteBack, "Write the tuned values into the source"),
    (&[plain(Key::E)], "E", Action::ToggleSource, "Show the source, and drag its numbers"),
    (&[command(Key::Z)], "Ctrl+Z", Action::Undo, "Undo"),
    (&[SHIFTED_Z, command(Key::Y)], "Ctrl+Shift+Z, Ctrl+Y", Action::Redo, "Redo"),
    (&[plain(Key::S), plain(Key::F12)], "S", Action::Screenshot, "Save a screenshot under a new name"),
    (&[plain(Key::C)], "C", Action::CopyCommand, "Copy the picture as a command"),
    (&[plain(Key::R)], "R", Action::ResetCamera, "Reset the camera"),
    (&[plain(Key::L)], "L", Action::NextLayout, "Grid, wipe or diff"),
    (&[plain(Key::F)], "F", Action::Flip, "Flip between the views in place"),
    (&[plain(Key::OpenBracket), plain(Key::ArrowLeft)], "[, Left", Action::StepSave(-1), "Show the save before"),
    (&[plain(Key::CloseBracket), plain(Key::ArrowRight)], "], Right", Action::StepSave(1), "Show the save after"),
    (&[plain(Key::P)], "P", Action::Pin, "Pin this text and its values, or unpin them"),
    (&[plain(Key::I)], "I", Action::ToggleProbe, "Probe a pixel; a click pins it"),
    (&[plain(Key::B)], "B", Action::ToggleLobes, "Lobe plots"),
    (&[plain(Key::W)], "W", Action::Toggle(keys::WIREFRAME), "Wireframe"),
    (&[plain(Key::N)], "N", Action::Toggle(keys::NORMAL_LINES), "Normals"),
    (&[plain(Key::Space)], "Space", Action::TogglePlay, "Pause or run the time"),
    (&[plain(Key::Period)], "Period", Action::StepTime, "Step the time"),
    (&[plain(Key::Home), plain(Key::T)], "T, Home", Action::RestartTime, "Restart the time, and the buffers with it"),
    (&[plain(Key::Escape)], "Esc", Action::Back, "Close what is open"),
    (&[command(Key::Q)], "Ctrl+Q", Action::Quit, "Quit"),
];

/// Takes the bound keys out of the input, before egui can move its focus with them. `Esc` is left to an open popup.
pub fn take(input: &mut egui::RawInput, has_popup: bool) -> Vec<Action> {
    let mut actions = Vec::new();
    input.events.retain(|event| {
        let &egui::Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
        let is_pressed = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers) && !modifiers.alt
        };
        // Some layouts need Shift for a plain key, so a shortcut without it matches too. One that names it wins.
        let pressed = KEYS.iter().filter_map(|row| Some((row.0.iter().copied().find(is_pressed)?, row)));
        let bound = pressed.max_by_key(|(shortcut, _)| shortcut.modifiers.shift).map(|(_, row)| row);
        let bound = bound.filter(|_| !(has_popup && key == Key::Escape));
        actions.extend(bound.map(|(_, _, action, _)| action.clone()));
        bound.is_none()
    });
    actions
}
