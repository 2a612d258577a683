//! Undo and redo, and the scene that a window leaves behind.

use super::support::*;
use crate::support::drop::drop_file;
use crate::support::window::{Window, row};
use crate::support::*;

#[test]
fn each_gesture_is_one_step_to_undo_and_to_redo() {
    let window = Window::sized(&Folder::new(), "toon", 320, 480);
    let look = || {
        window.act("mousemove 5 470");
        window.act("mousemove 4 470");
        window.picture()
    };
    let mut pictures = vec![look()];
    for script in [
        "mousemove 100 300 sleep 0.1 mousedown 1 sleep 0.1 mousemove 130 300 sleep 0.2 mousemove 160 320 sleep 0.1 mouseup 1",
        &format!(
            "mousemove 450 {0} sleep 0.1 mousedown 1 sleep 0.1 mousemove 480 {0} sleep 0.2 mousemove 520 {0} sleep 0.1 mouseup 1",
            row(5)
        ),
        "mousemove 160 240 sleep 0.1 click 5",
        "key w",
        "key p",
    ] {
        window.act(script);
        pictures.push(look());
        assert_unlike(&pictures[pictures.len() - 1], &pictures[pictures.len() - 2], script);
    }
    for expected in pictures.iter().rev().skip(1) {
        window.act("key ctrl+z");
        window.shows_picture(expected);
    }
    window.act("key ctrl+z");
    window.says("Nothing to undo");
    for expected in &pictures[1..3] {
        window.act("key ctrl+shift+z");
        window.shows_picture(expected);
    }
    window.act("key n");
    window.act("key ctrl+y");
    window.says("Nothing to redo");
}

#[test]
fn undoing_the_opening_of_a_scene_lets_go_of_its_file() {
    let folder = Folder::new();
    let other = "version = 2\nmesh.source = 'sphere'\nparams.red = 99\n[[view]]\nshader = 'my.glsl'\n";
    let window = Window::open(folder.write("my.glsl", red(10)).write("other.toml", other), "my.glsl sphere");
    drop_file(&window.screen, &folder.path("other.toml"), [100, 200]);
    window.shows([99, 0, 0]);
    window.act("key ctrl+z");
    window.shows([10, 0, 0]);
    window.act("key ctrl+s");
    window.says("Saved ndotl-001.toml");
    assert_eq!(folder.read("other.toml"), other);
}

#[test]
fn two_windows_each_keep_their_scene_even_if_they_are_killed() {
    let folder = Folder::new();
    assert_says(&folder.fails("--last"), &["there is no last scene"]);
    let scene = "version = 2\nmesh.source = 'sphere'\n[[view]]\nshader = 'my.glsl'\n";
    folder.write("my.glsl", red(10)).write("mine.toml", scene);
    let [mut first, mut second] = [(); 2].map(|()| Window::open(&folder, "mine.toml"));
    type_in_row(&first, 0, "11");
    type_in_row(&second, 0, "22");
    second.process.0.kill().unwrap();
    first.screen.act("key ctrl+q");
    assert!(first.process.0.wait().unwrap().success());
    assert_eq!((folder.read("mine.toml").as_str(), folder.names().len()), (scene, 2));
    for (option, red) in [("--last", 11), ("--last=2", 22)] {
        assert_eq!(centre(&folder.render(option)), [red, 0, 0]);
    }
    assert_says(&folder.fails("--last=3"), &["too far back"]);
    assert_says(&folder.fails("--last mine.toml"), &["both scenes"]);

    // It opens though a parameter has gone since, and saving it replaces no file.
    folder.write("my.glsl", flat([1, 2, 3]));
    let window = Window::open(&folder, "--last");
    window.shows([1, 2, 3]);
    window.act("key ctrl+s");
    window.says("Saved ndotl-001.toml");
    assert_eq!(folder.read("mine.toml"), scene);
}

#[test]
fn the_last_scene_opens_from_another_folder_with_its_library_and_its_pin() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let window = Window::sized(folder.write("glsl/models/mine.glsl", red(10)), "mine sphere", 640, 320);
    window.act("key p");
    folder.write("glsl/models/mine.glsl", red(20));
    window.shows_at(480, 140, [20, 0, 0]);
    window.rest();
    let mut command = elsewhere.command("render --last -o last.png");
    assert_eq!(Output::of(command.env("XDG_STATE_HOME", folder.state())).stderr, "");
    assert!(elsewhere.picture("last.png") == window.picture());
}

#[test]
fn a_state_folder_that_cannot_be_written_is_reported_once_and_the_window_goes_on() {
    let folder = Folder::new();
    std::fs::write(folder.state().join("ndotl"), "mine").unwrap();
    let window = Window::sized(folder.write("my.glsl", red(10)), "my.glsl sphere", 640, 320);
    window.act("key p");
    folder.write("my.glsl", red(20));
    window.shows_at(480, 140, [20, 0, 0]);
    window.shows_at(160, 140, [10, 0, 0]);
    assert_eq!(window.messages().matches("cannot be kept for --last").count(), 1);
    window.says("The pin lasts only while this window is open");
}
