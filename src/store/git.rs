//! Files as they were at a git revision.
//!
//! The repository may be somebody else's, so git is kept from running what it configures, and from fetching.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::files;

/// As for a shader file on disk.
const LARGEST_BLOB: u64 = 8 << 20;

pub enum Past {
    Bytes(Vec<u8>),
    /// Git tracks the file now, but it was not there then.
    Absent,
    /// The file lies outside the repository, or git does not track it.
    Untracked,
    /// It was there, and this message says why it cannot be had.
    Unreadable(String),
}

/// Only for plumbing that reads: `rev-parse`, `ls-tree`, `ls-files` and `cat-file blob` apply no filter and no hook.
fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    if let Some(path) = env::var_os("PATH") {
        // A relative entry, such as `.`, would find a `git` that came with the scene.
        command.env("PATH", env::join_paths(env::split_paths(&path).filter(|folder| folder.is_absolute()))?);
    }
    // A partial clone fetches what it lacks, with a transport that it configures. Git before 2.45 may not know the
    // first variable; the second, an empty list, outranks every `protocol.*.allow`.
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").env("GIT_OPTIONAL_LOCKS", "0");
    // Reading the index runs the monitor. Git before 2.36 would take `false` for a command's name.
    command.args(["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "--no-pager", "--literal-pathspecs"]);
    let output =
        command.arg("-C").arg(folder).args(arguments).stdin(Stdio::null()).output().context("cannot run git")?;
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
        let output = String::from_utf8(git(folder, &arguments)?)?;
        let is_hash = |(_, commit): &(&str, &str)| commit.len() >= 40 && commit.bytes().all(|b| b.is_ascii_hexdigit());
        let (top, commit) = output.trim_end().rsplit_once('\n').filter(is_hash).context("no such commit")?;
        anyhow::Ok((commit.to_owned(), std::fs::canonicalize(top)?))
    };
    resolve().with_context(|| format!("cannot find the git revision `{revision}`"))
}

/// `commit` and `top` come from [`resolve_revision`].
pub fn read(top: &Path, commit: &str, path: &Path) -> Past {
    // The file, and even its folder, may be gone from the working tree.
    let real = files::real(path);
    let Ok(inner) = real.strip_prefix(top) else { return Past::Untracked };
    let inner = inner.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/");
    match blob(top, commit, &inner) {
        Ok(Some(bytes)) => Past::Bytes(bytes),
        Ok(None) if path.exists() && git(top, &["ls-files", "--error-unmatch", "--", &inner]).is_ok() => Past::Absent,
        Ok(None) => Past::Untracked,
        Err(error) => Past::Unreadable(format!("cannot read {} at {}: {error:#}", path.display(), &commit[..8])),
    }
}

/// `None` if the commit has no file at `inner`.
fn blob(top: &Path, commit: &str, inner: &str) -> Result<Option<Vec<u8>>> {
    const NOT_HERE: &str = "the repository lacks it, as a partial clone may, and ndotl fetches nothing";
    let entry = git(top, &["ls-tree", "--long", commit, "--", inner]).context(NOT_HERE)?;
    let entry = String::from_utf8_lossy(&entry);
    let [_, "blob", object, size, ..] = entry.split_whitespace().collect::<Vec<_>>()[..] else { return Ok(None) };
    let size: u64 = size.parse().ok().context(NOT_HERE)?;
    ensure!(size <= LARGEST_BLOB, "it is larger than the limit of {} MiB", LARGEST_BLOB >> 20);
    git(top, &["cat-file", "blob", object]).map(Some)
}
