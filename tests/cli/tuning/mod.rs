//! Tuning a look in the real window: its values back in the source, undo, pins, lights and the panel.

mod keeping;
mod panel;
mod pins;
mod pointer;
mod source;
mod support;
mod write_back;
