//! The user's state folder, where ndotl keeps what no file of the user's holds.

use std::fs::DirBuilder;
use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::write::cannot_write;

/// The folder `name` within it, which may not exist yet.
pub fn state_folder(name: &str) -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().context("there is no state folder")?;
    // Windows has no state folder. What stays on one computer goes to its local application data.
    Ok(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("ndotl").join(name))
}

/// It holds the user's source code and paths, so only the user may read it.
pub fn make_state_folder(name: &str) -> Result<PathBuf> {
    let (folder, mut builder) = (state_folder(name)?, DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).with_context(|| cannot_write(&folder))?;
    Ok(folder)
}
