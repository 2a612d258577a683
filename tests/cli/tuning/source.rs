//! The panel's view of the source, whose numbers are dragged.

use crate::support::window::Window;
use crate::support::*;

const MODEL: &str = "float red = 100.0; // \u{e9}\r\nfloat blue = 1.0-1.0;\r\nuniform float green = 0.0;\r\n\
    vec3 shade(Surface s, Light light) { return vec3(red / 255.0, green, blue); }\r\n\
    vec3 shade_ambient(Surface s, vec3 ambient) { return vec3(0.0); }\r\n";

/// A character of the source, in a window of 900 by 320 points. Both count from 0.
fn at(line: u32, column: u32) -> [u32; 2] {
    [450 + (7.225 * (6.5 + column as f32)) as u32, 63 + 16 * line]
}

fn open(folder: &Folder, arguments: &str) -> Window {
    let window = Window::sized(folder, arguments, 600, 320);
    window.act("key e");
    window
}

fn type_at(window: &Window, [x, y]: [u32; 2], text: &str) {
    window.act(&format!("mousemove {x} {y} sleep 0.05 click 1"));
    window.type_line(text);
}

fn drag_by(window: &Window, [x, y]: [u32; 2], points: u32) {
    window.drag(1, [x, y], [x + points, y]);
}

#[test]
fn a_dragged_number_shows_at_once_and_reaches_the_file_only_by_the_key() {
    let folder = Folder::new();
    let window = open(folder.write("my.glsl", MODEL), "my.glsl sphere --set green=1");
    drag_by(&window, at(0, 14), 50);
    window.shows([150, 255, 0]);
    type_at(&window, at(1, 18), "0");
    window.shows([150, 255, 255]);
    window.act("key ctrl+z");
    window.shows([150, 255, 0]);
    window.act("key ctrl+shift+z key s");
    assert_eq!(folder.read("my.glsl"), MODEL);

    // A screenshot, a command and the last scene all hold the unsaved numbers, and none of the source.
    for scene in ["--scene ndotl-001.png", &window.copied(), "--last"] {
        assert_eq!(centre(&folder.render(&format!("{scene} --size 64x64"))), [150, 255, 255], "{scene}");
    }
    assert!(!folder.read("ndotl-001.toml").contains("float"));

    window.act("key ctrl+u");
    window.says("Wrote green, 2 numbers to my.glsl");
    let written = MODEL.replace("100.0", "150.0").replace("1.0-1.0", "1.0+0.0").replace("green = 0.0", "green = 1.0");
    assert_eq!(folder.read("my.glsl"), written);
    window.shows([150, 255, 255]);
    assert_says(&window.copied(), &["my.glsl --per fragment"]);
}

#[test]
fn an_unsaved_number_outlasts_a_save_unless_its_line_is_edited() {
    let folder = Folder::new();
    let window = open(folder.write("my.glsl", MODEL), "my.glsl sphere");
    type_at(&window, at(0, 14), "7");
    window.shows([7, 0, 0]);
    folder.write("my.glsl", format!("// above\n{}", MODEL.replace("green = 0.0", "green = 1.0")));
    window.shows([7, 255, 0]);
    folder.write("my.glsl", MODEL.replace("100.0", "9.0"));
    window.shows([9, 0, 0]);
    folder.write("my.glsl", MODEL);
    window.shows([100, 0, 0]);

    // A right click resets a number. Dragging makes no save to step back to.
    drag_by(&window, at(0, 14), 20);
    window.shows([120, 0, 0]);
    let [x, y] = at(0, 14);
    window.act(&format!("mousemove {x} {y} sleep 0.05 click 3"));
    window.shows([100, 0, 0]);
    window.act("key bracketleft");
    window.shows([9, 0, 0]);
}

#[test]
fn a_scene_cannot_put_code_in_a_numbers_place() {
    let folder = Folder::new();
    let scene = |extra: &str| format!("version = 2\n[[view]]\nshader = 'phong'\n{extra}\n");
    folder.write("code.toml", scene("[[number]]\nfile = 'a.glsl'\nat = '0'\nvalue = '1.0; oops'"));
    assert_says(&folder.fails("render code.toml"), &["code.toml:4", "a number has"]);
    folder.write("pin.toml", scene("pin = '../other'"));
    assert_says(&folder.fails("render pin.toml"), &["`pin` is a hash"]);
}
