//! Reading a git revision runs nothing that came with the repository.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::*;

const SCENE: &str = "version = 1\n[[view]]\nshader = 'my.glsl'\nrevision = 'HEAD'\n";

/// Writes a program that leaves the file `ran`, and returns its path.
fn tripwire(folder: &Folder, name: &str) -> String {
    folder.write(name, format!("#!/bin/sh\necho > '{}'\nexit 1\n", folder.path("ran").display()));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    folder.path(name).display().to_string()
}

fn repository(shader: &str) -> Folder {
    let folder = Folder::new();
    folder.write("my.glsl", shader).write("part.glsl", "// part\n").write("s.toml", SCENE);
    ["init -q", "add .", "commit -qm first"].iter().for_each(|step| _ = git(&folder, step));
    folder
}

#[test]
fn no_configured_command_runs() {
    // A file that the commit lacks makes git read its index.
    let folder = repository(&format!("#include \"untracked.glsl\"\n{}", flat([9, 8, 7])));
    let program = tripwire(folder.write("untracked.glsl", "\n"), "program");
    folder.write(".gitattributes", "* filter=x diff=x\n");
    let keys = "core.fsmonitor core.pager pager.cat-file pager.ls-tree core.sshCommand core.alternateRefsCommand \
                filter.x.clean filter.x.smudge filter.x.process diff.x.textconv";
    keys.split(' ').for_each(|key| _ = git(&folder, &format!("config {key} {program}")));
    for hook in ["post-index-change", "reference-transaction", "fsmonitor-watchman"] {
        tripwire(&folder, &format!(".git/hooks/{hook}"));
    }
    assert_eq!(centre(&folder.render("s.toml --size 16x16")), [9, 8, 7]);
    folder.write("s.toml", SCENE.replace("HEAD", ":my.glsl")).fails("check s.toml");
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_partial_clone_fetches_nothing_and_says_what_it_lacks() {
    let folder = repository(&format!("#include \"part.glsl\"\n{}", flat([9, 8, 7])));
    let program = tripwire(&folder, "program");
    let object = git(&folder, "rev-parse HEAD:part.glsl");
    fs::remove_file(folder.path(format!(".git/objects/{}/{}", &object[..2], object[2..].trim()))).unwrap();
    for setting in ["remote.origin.promisor true", "protocol.ext.allow always", "protocol.file.allow always"] {
        git(&folder, &format!("config {setting}"));
    }
    git(&folder, &format!("config remote.origin.uploadpack {program}"));
    for url in [format!("ext::{program}"), folder.path("").display().to_string()] {
        git(&folder, &format!("config remote.origin.url {url}"));
        assert_says(&folder.fails("check s.toml"), &["part.glsl", "fetches nothing"]);
    }
}

#[test]
fn a_git_in_the_scenes_folder_is_not_run() {
    let folder = repository(&flat([9, 8, 7]));
    tripwire(&folder, "git");
    let output =
        Output::of(folder.command("check s.toml").env("PATH", format!(".::{}", std::env::var("PATH").unwrap())));
    assert!(output.status == 0 && !folder.path("ran").exists(), "{output:?}");
}

#[test]
fn a_file_at_a_revision_has_the_same_limit_as_on_disk() {
    let folder = repository(&format!("{}{}", flat([9, 8, 7]), "\n".repeat(9 << 20)));
    assert_says(&folder.write("my.glsl", flat([9, 8, 7])).fails("check s.toml"), &["my.glsl", "limit of 8 MiB"]);
}
