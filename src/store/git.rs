//! Files as they were at a git revision. Nothing here changes the working tree.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::files;

pub enum Past {
    Bytes(Vec<u8>),
    /// Git tracks the file now, but it was not there then.
    Absent,
    /// The file lies outside the repository, or git does not track it.
    Untracked,
}

fn git(folder: &Path, arguments: &[OsString]) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).arg("--literal-pathspecs").args(arguments).stdin(Stdio::null());
    let output = command.output().context("cannot run git")?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("no such commit")
    );
    Ok(output.stdout)
}

/// The commit that `revision` names in the repository that holds `folder`, and that repository's top folder.
pub fn resolve_revision(folder: &Path, revision: &str) -> Result<(String, PathBuf)> {
    let resolve = || {
        let commit = format!("{revision}^{{commit}}");
        let arguments = ["rev-parse", "--show-toplevel", "--quiet", "--verify", "--end-of-options", &commit];
        let output = String::from_utf8(git(folder, &arguments.map(Into::into))?)?;
        let (top, commit) = output.trim_end().rsplit_once('\n').context("no such commit")?;
        anyhow::Ok((commit.to_owned(), std::fs::canonicalize(top)?))
    };
    resolve().with_context(|| format!("cannot find the git revision `{revision}`"))
}

/// `commit` and `top` come from [`resolve_revision`].
pub fn read(top: &Path, commit: &str, path: &Path) -> Past {
    // The file, and even its folder, may be gone from the working tree.
    let real = path.canonicalize().unwrap_or_else(|_| files::in_real_folder(path));
    let Ok(inner) = real.strip_prefix(top) else { return Past::Untracked };
    let inner = inner.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/");
    let run = |arguments: &[&str]| git(top, &arguments.iter().map(Into::into).collect::<Vec<_>>());
    match run(&["cat-file", "blob", &format!("{commit}:{inner}")]) {
        Ok(bytes) => Past::Bytes(bytes),
        Err(_) if path.exists() && run(&["ls-files", "--error-unmatch", "--", &inner]).is_ok() => Past::Absent,
        Err(_) => Past::Untracked,
    }
}
