//! Two tunings side by side: pins, and views with values of their own.

use super::support::*;
use crate::support::window::{Window, row};
use crate::support::*;

fn shows_pair(window: &Window, [left, right]: [u8; 2]) {
    window.shows_at(160, 180, [left, 0, 0]);
    window.shows_at(480, 180, [right, 0, 0]);
}

/// 0 is all views.
fn choose_view(window: &Window, index: u32) {
    window.click_panel(180, row(0));
    window.click_panel(180, row(0) + 28 + 25 * index);
}

#[test]
fn a_pin_keeps_its_text_and_values_and_its_screenshot_can_be_made_again() {
    let (folder, stranger) = (Folder::new(), Folder::new());
    let window = Window::sized(folder.write("my.glsl", red(10) + "// secret\n"), "my.glsl sphere", 640, 400);
    type_in_row(&window, 0, "50");
    window.act("key p");
    type_in_row(&window, 1, "90");
    shows_pair(&window, [50, 90]);
    window.act("key s");
    let shot = folder.picture("ndotl-001.png");
    assert!(shot == window.picture());
    let bytes = String::from_utf8_lossy(&std::fs::read(folder.path("ndotl-001.png")).unwrap()).into_owned();
    assert!(bytes.contains("pin = ") && !bytes.contains("secret"));

    // Another user has no such pin, but has files with the same text.
    let as_stranger = || {
        Output::of(folder.command("render --scene ndotl-001.png -o again.png").env("XDG_STATE_HOME", stranger.state()))
    };
    assert_eq!(as_stranger().stderr, "");
    assert!(folder.picture("again.png") == shot);

    window.act("key ctrl+u");
    assert_eq!(folder.read("my.glsl"), red(90) + "// secret\n");
    folder.write("my.glsl", red(130).replace("red / 255.0", "red / 510.0"));
    shows_pair(&window, [50, 65]);
    window.act("key s");
    for scene in ["--scene ndotl-002.png", &window.copied()] {
        assert!(folder.render(scene) == window.picture(), "{scene}");
    }
    assert_says(&as_stranger().stderr, &["the pinned text of my.glsl", "state folder"]);

    window.act("key f key s");
    assert_eq!(centre(&folder.render("--scene ndotl-003.png")), [50, 0, 0]);
}

#[test]
fn a_value_that_was_at_its_default_stays_there_in_the_pin() {
    let folder = Folder::new();
    let window = Window::sized(folder.write("my.glsl", red(10)), "my.glsl sphere", 640, 400);
    window.act("key p");
    type_in_row(&window, 1, "90");
    shows_pair(&window, [10, 90]);
    choose_view(&window, 1);
    type_in_row(&window, 1, "30");
    shows_pair(&window, [30, 90]);
}

#[test]
fn a_view_has_values_of_its_own_which_go_to_its_own_file() {
    let folder = Folder::new();
    let window =
        Window::sized(folder.write("a.glsl", red(10)).write("b.glsl", red(20)), "a.glsl b.glsl sphere", 640, 400);
    choose_view(&window, 2);
    type_in_row(&window, 1, "70");
    shows_pair(&window, [10, 70]);
    choose_view(&window, 0);
    type_in_row(&window, 1, "40");
    shows_pair(&window, [40, 70]);
    assert!(folder.render(&window.copied()) == window.picture());
    window.act("key ctrl+u");
    assert_eq!([folder.read("a.glsl"), folder.read("b.glsl")], [red(40), red(70)]);
    shows_pair(&window, [40, 70]);
}
