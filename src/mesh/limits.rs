//! The limits of a mesh in any format, and the messages that all formats share.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::diagnostic::Diagnostic;

/// Of a model's file, and of all the buffers of a glTF file.
pub const MOST_BYTES: u64 = 4 << 30;
pub const MOST_TRIANGLES: usize = 50_000_000;
/// Of each attribute: enough for triangles that share nothing.
pub const MOST_VALUES: usize = 3 * MOST_TRIANGLES;

pub const NO_FACES_HELP: &str = "points, lines and free-form surfaces are not drawn; export the model as polygons";

pub fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {cause}", path.display()))
}

pub fn check_triangles(count: u64) -> Result<()> {
    ensure!(count <= MOST_TRIANGLES as u64, "it has more than the limit of {MOST_TRIANGLES} triangles");
    Ok(())
}

/// Makes room for `count` more, or says that the memory is too small, where a plain allocation would end the program.
pub fn reserve<T>(items: &mut Vec<T>, count: usize) -> Result<()> {
    items.try_reserve_exact(count).map_err(|_| anyhow!("there is not enough memory for it"))
}

/// What to say when `lost` of `all` faces are left out for their positions.
pub fn undrawable(path: &Path, lost: usize, all: usize) -> Result<Option<Diagnostic>, Diagnostic> {
    let cause = "a vertex whose position is not a finite number";
    match lost {
        0 => Ok(None),
        _ if lost == all => Err(cannot_read(path, format!("every face has {cause}"))),
        1 => Ok(Some(Diagnostic::warning(format!("1 face is left out: it has {cause}")))),
        _ => Ok(Some(Diagnostic::warning(format!("{lost} faces are left out: each has {cause}")))),
    }
}

pub fn check_area(path: &Path, area: f64) -> Result<(), Diagnostic> {
    match area > 0.0 {
        true => Ok(()),
        false => Err(Diagnostic::error(format!("cannot draw {}: none of its faces has any area", path.display()))),
    }
}
