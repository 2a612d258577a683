//! The panel's width, folds, colours, samplers and messages.

use image::RgbaImage;

use super::support::*;
use crate::support::drop::drop_file;
use crate::support::window::{Window, row};
use crate::support::*;

#[test]
fn the_panel_is_widened_by_its_edge() {
    let folder = Folder::new();
    let window = Window::sized(&folder, "phong", 600, 320);
    window.drag(1, [603, 100], [403, 100]);
    assert!(crop(&window.picture(), 0, 0, 400, 320) == folder.render("phong --size 400x320"));
}

#[test]
fn structs_and_arrays_are_folded() {
    let folder = Folder::new();
    let uniforms = "struct Layer { float a, b, c; };\nuniform Layer layers[3] = Layer[](Layer(0., 0., 0.), Layer(0., 0., 0.), Layer(0., 0., 0.));\n\
        uniform float blue = 0.0;\nfloat sum(int i) { return layers[i].a + layers[i].b + layers[i].c; }";
    let model = painted(uniforms, "vec3(sum(0), sum(1) + sum(2), blue) / 255.0");
    let window = Window::sized(folder.write("my.glsl", model), "my.glsl sphere", 320, 480);
    type_in_row(&window, 1, "9");
    window.shows([0, 0, 9]);
    // The array opens with its first element, and the second is opened.
    window.click_panel(40, row(0));
    window.click_panel(40, row(5));
    type_in_row(&window, 7, "8");
    assert_says(&window.copied(), &["layers[1].b=8"]);
}

#[test]
fn a_struct_among_the_parameters_and_the_inputs_has_a_fold_in_each() {
    let folder = Folder::new();
    let shader = "struct Paint { float level; };\nuniform Paint paint;\nuniform vec3 sun;\nvarying vec3 v_normal;\n\
        void main() { gl_FragColor = vec4(vec3(paint.level * max(dot(normalize(v_normal), normalize(sun)), 0.0)), 1.0); }";
    let window = Window::sized(folder.write("my.frag", shader), "my.frag sphere", 320, 480);
    // egui outlines two controls with one identity in pure red.
    assert!(crop(&window.screen.picture(), 320, 0, 300, 480).pixels().all(|pixel| pixel.0[..3] != [255, 0, 0]));
    type_in_row(&window, 1, "0.5");
    assert_says(&window.copied(), &["paint.level=0.5"]);
}

#[test]
fn a_colour_is_typed_in_hex_or_picked_and_escape_closes_the_picker() {
    let folder = Folder::new();
    let model = painted("uniform vec3 paint = vec3(0.0); // color", "paint");
    let window = Window::sized(folder.write("my.glsl", model), "my.glsl sphere", 320, 480);
    for (text, color) in [("#20a0Ff", [32, 160, 255]), ("no colour", [32, 160, 255]), ("0f0", [0, 255, 0])] {
        type_in_row(&window, 0, text);
        window.shows(color);
    }
    let under_picker = || crop(&window.screen.picture(), 330, 70, 180, 100);
    let closed = under_picker();
    window.click_panel(150, row(0));
    assert_unlike(&under_picker(), &closed, "the picker");
    window.drag(1, [420, 120], [619, 0]);
    window.drag(1, [420, 200], [0, 200]);
    window.shows([255, 0, 0]);
    window.act("key Escape");
    assert!(under_picker() == closed);
}

#[test]
fn samplers_take_typed_and_dropped_files_and_show_them() {
    let folder = Folder::new();
    for (name, color) in [("a.png", [200, 0, 0, 255]), ("b.png", [0, 100, 0, 255]), ("c.png", [0, 0, 50, 255])] {
        RgbaImage::from_pixel(4, 4, color.into()).save(folder.path(name)).unwrap();
    }
    let model = painted(
        "uniform sampler2D first, second;",
        "vec3(texture(first, s.uv).r, texture(second, s.uv).gb) * s.albedo",
    );
    let window = Window::sized(folder.write("my.glsl", model), "my.glsl sphere", 320, 720);
    let thumbnail = |index: u32, color| window.shows_at(320 + 30, row(3 * index + 1), color);

    // The path under Views goes to the first sampler that has no image, and not to the albedo.
    window.click_panel(150, row(6) + 102);
    window.type_line("a.png");
    window.says("a.png went to `first`");
    thumbnail(0, [200, 0, 0]);

    window.click_panel(150, row(3));
    window.type_line("b.png");
    thumbnail(1, [0, 100, 0]);
    window.click_panel(150, row(3));
    window.type_line("absent.png");
    window.says("cannot read absent.png");

    drop_file(&window.screen, &folder.path("c.png"), [320 + 150, row(4)]);
    thumbnail(1, [0, 0, 50]);
    let command = window.copied();
    assert_says(&command, &["textures.first=a.png", "textures.second=c.png"]);
    assert!(!command.contains("u_tex0"));
    window.act("mousemove 5 5");
    window.shows_picture(&folder.render(&command));
}

#[test]
fn errors_and_warnings_cover_neither_the_model_nor_the_labels() {
    let folder = Folder::new();
    let model = "#pragma ndotl unknown\n".to_owned() + &red(10);
    let render = |size: &str| folder.render_saying(&format!("my.glsl phong --size {size}")).0;
    let window = Window::sized(folder.write("my.glsl", &model), "my.glsl phong", 500, 400);
    let (beside_panel, above_strip) = (render("500x400"), render("800x300"));
    let has = |color: [u8; 3]| window.screen.picture().pixels().any(|pixel| pixel.0[..3] == color);
    let has_text = |color| crop(&window.screen.picture(), 530, 0, 270, 400).pixels().any(|pixel| pixel.0[..3] == color);
    let (warning, error) = ([240, 196, 96], [255, 122, 112]);
    wait_for(|| "the warning".into(), || has_text(warning).then_some(()));
    window.shows_picture(&beside_panel);

    folder.write("my.glsl", model.replace("red /", "oops /"));
    wait_for(|| "the error".into(), || has_text(error).then_some(()));
    window.shows_picture(&beside_panel);
    window.act("key Tab");
    assert!(has(error) && crop(&window.screen.picture(), 0, 0, 800, 300) == above_strip);

    // The strip goes with its last message, and comes back with the next.
    folder.write("my.glsl", red(10));
    wait_for(|| "the whole picture".into(), || (!has(error)).then_some(()));
    folder.write("my.glsl", &model);
    wait_for(|| "the strip".into(), || (crop(&window.screen.picture(), 0, 0, 800, 300) == above_strip).then_some(()));
}
