//! Picture files, and where they go.

mod batch;
mod format;
mod gif;
mod openexr;

pub use self::batch::{Batch, numbered, refuse_inputs, screenshot, to_stdout, unnamed};
pub use self::format::{Details, Format, is_pipe};
