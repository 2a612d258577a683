//! What a path says, and where it really leads.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_png(path: &Path) -> bool {
    ["png", "apng"].contains(&extension(path).as_str())
}

pub fn is_exr(path: &Path) -> bool {
    extension(path) == "exr"
}

/// Whether Windows would take it for a path on another computer. Even asking whether it exists signs in there.
pub fn is_remote(path: &[u8]) -> bool {
    matches!(path, [b'/' | b'\\', b'/' | b'\\' | b'?', ..])
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` without `.` steps, and without `..` steps wherever no link gives them another meaning.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !tidy.is_symlink() => {
                tidy.pop();
            }
            _ => tidy.push(step),
        }
    }
    tidy
}

/// The absolute path as it is spelt, with its links left in.
pub fn absolute(path: &Path) -> PathBuf {
    tidy(&std::path::absolute(path).unwrap_or(path.to_owned()))
}

/// The absolute path with the links among its folders resolved, as far as those folders exist.
pub fn in_real_folder(path: &Path) -> PathBuf {
    let absolute = absolute(path);
    let real = |base: &Path| Some(base.canonicalize().ok()?.join(absolute.strip_prefix(base).ok()?));
    absolute.ancestors().skip(1).find_map(real).unwrap_or(absolute.clone())
}

/// Where `path` leads with every link resolved, whether or not a file is there.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| in_real_folder(path))
}

/// The way from `folder` to `path`. It goes by the names as they are spelt, unless a link would lead that astray.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let ways = [(absolute(path), absolute(folder)), (in_real_folder(path), real(folder))];
    let mut ways = ways.into_iter().filter_map(|(path, folder)| pathdiff::diff_paths(path, folder));
    ways.find(|way| real(&folder.join(way)) == real(path)).unwrap_or_else(|| absolute(path))
}

/// `path` relative to `folder`, if it lies inside.
pub fn inside(path: &Path, folder: &Path) -> Option<PathBuf> {
    let spellings = [(Ok(absolute(path)), Ok(absolute(folder))), (path.canonicalize(), folder.canonicalize())];
    spellings.into_iter().find_map(|(path, folder)| {
        // From the root, every path is inside, and would show whole.
        let folder = folder.ok().filter(|folder| folder.parent().is_some())?;
        Some(path.ok()?.strip_prefix(folder).ok()?.to_owned()).filter(|within| !within.starts_with(".."))
    })
}

/// Relative to the working folder, if it lies inside.
pub fn nearby(path: &Path) -> PathBuf {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.map_or(path, |own| if own.as_os_str().is_empty() { Path::new(".") } else { own }).to_owned()
}

/// A file's path relative to the working folder, or else its bare name.
pub fn discreet(path: &Path) -> PathBuf {
    inside(path, Path::new("."))
        .unwrap_or_else(|| path.file_name().filter(|_| !path.is_dir()).unwrap_or_default().into())
}

/// Whether both paths lead to one existing file.
pub fn same(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}
