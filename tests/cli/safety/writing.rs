//! Writing a file costs no other file, and leaves nothing behind.

use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::window::{Log, Window};
use crate::support::*;

#[test]
fn runs_at_the_same_time_each_get_a_name_of_their_own() {
    let folder = Folder::new();
    let commands = ["render phong", "render phong", "render phong --turntable 3", "phong", "plot phong", "plot phong"];
    let start = |(arguments, width)| {
        folder
            .command(&format!("{arguments} --size {width}x200"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let runs: Vec<_> = commands.into_iter().zip(600..).map(start).collect();
    let outputs: Vec<_> = runs.into_iter().map(|run| run.wait_with_output().unwrap()).collect();
    for (output, width) in outputs.iter().zip(600..) {
        assert_eq!(folder.picture(str::from_utf8(&output.stdout).unwrap().trim()).width(), width);
    }
    assert_eq!(folder.names().len(), commands.len());
}

#[test]
fn render_watch_takes_its_name_at_its_first_picture_and_keeps_it() {
    let folder = Folder::new();
    let (_process, log) = Log::of(&mut folder.write("my.glsl", "oops").command("render my.glsl --size 16x16 --watch"));
    log.says("error");
    folder.write("ndotl-001.png", "mine");
    for color in [[200, 0, 0], [0, 200, 0]] {
        folder.write("my.glsl", flat(color));
        log.says("Wrote ndotl-002.png");
        wait_for(|| log.text(), || (centre(&folder.picture("ndotl-002.png")) == color).then_some(()));
    }
    assert_eq!(folder.read("ndotl-001.png"), "mine");
}

#[test]
fn a_signal_while_files_are_put_in_place_leaves_no_scratch_file() {
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let folder = Folder::new();
        let (mut process, log) =
            Log::of(&mut folder.command("render lambert plane --size 1x1 --aa 1 --turntable 2000 -o f-%d.png"));
        let scratch_files = || folder.names().iter().filter(|name| name.starts_with('.')).count();
        wait_for(|| log.text(), || (scratch_files() > 10 || folder.path("f-2000.png").exists()).then_some(()));
        Command::new("kill").args([name, &process.0.id().to_string()]).status().unwrap();
        let (status, count) = (process.0.wait().unwrap(), folder.names().len());
        assert_eq!(scratch_files(), 0);
        assert!(count == 2000 || count == 0 && status.signal() == Some(number), "{count} files, {status}");
    }
}

#[test]
fn export_leaves_what_it_cannot_read() {
    let folder = Folder::new();
    // Unlike a file's permissions, a link to itself stops root too.
    symlink("phong.frag", folder.path("phong.frag")).unwrap();
    assert_says(&folder.fails("export phong"), &["phong.frag", "left as it is"]);
    assert!(folder.path("phong.frag").is_symlink());
}

#[test]
fn a_scene_saved_in_a_linked_folder_still_finds_its_files() {
    let folder = Folder::new();
    folder.write("my.glsl", flat([200, 0, 0])).write("far/away/near.glsl", flat([0, 200, 0]));
    folder.write("far/away/s.toml", "version = 1\noutput.labels = false\n[[view]]\nshader = 'near.glsl'\n");
    symlink("far/away", folder.path("link")).unwrap();
    let window = Window::sized(&folder, "link/s.toml my.glsl sphere", 320, 160);
    window.act("key ctrl+s");
    assert_says(&folder.read("link/s.toml"), &["\"near.glsl\"", "\"../../my.glsl\""]);
    for scene in ["link/s.toml", "far/away/s.toml"] {
        let picture = folder.render(scene);
        assert_eq!([rgb(&picture, 80, 80), rgb(&picture, 240, 80)], [[0, 200, 0], [200, 0, 0]]);
    }
}
