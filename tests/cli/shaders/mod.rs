//! Users' shaders: their files, their dialects, their errors, the library and export.
//!
//! Drivers word their messages differently, so these tests hold a driver's message only to its place.

mod buffers;
mod channels;
mod dialects;
mod encodings;
mod errors;
pub mod export;
mod includes;
mod inputs;
mod library;
mod limits;
mod macros;
mod names;
mod parameters;
mod preprocessing;
mod source_map;
mod supplied;
mod three;
mod unsupplied;
mod varyings;
mod webgl;

use serde_json::Value;

use crate::support::{Folder, assert_says};

/// A small picture, with one sample a pixel.
const SMALL: &str = "--size 96x96 --aa 1";

#[derive(Debug)]
struct Message {
    is_error: bool,
    /// `path:line`, with `/` between folders.
    place: String,
    /// The message, and the help after it.
    text: String,
}

/// What `ndotl check` says, with its exit status held to that.
#[track_caller]
fn check(folder: &Folder, arguments: &str) -> Vec<Message> {
    let output = folder.run(&format!("check {arguments} --json"));
    let report: Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let read = |message: &Value| {
        let text = |key: &str| message[key].as_str().unwrap_or_default();
        Message {
            is_error: text("severity") == "error",
            place: format!("{}:{}", text("file").replace('\\', "/"), message["line"]),
            text: format!("{}\n{}", text("message"), text("help")),
        }
    };
    let messages: Vec<_> = report["diagnostics"].as_array().unwrap().iter().map(read).collect();
    assert_eq!(output.status, if messages.iter().any(|message| message.is_error) { 2 } else { 0 }, "{messages:#?}");
    messages
}

/// There must be just one message.
#[track_caller]
fn assert_message(folder: &Folder, arguments: &str, is_error: bool, place: &str, parts: &[&str]) {
    let messages = check(folder, arguments);
    let [message] = messages.as_slice() else { panic!("check {arguments}: {messages:#?}") };
    assert_eq!((message.is_error, message.place.as_str()), (is_error, place), "check {arguments}: {message:#?}");
    assert_says(&message.text, parts);
}

#[track_caller]
fn assert_error(folder: &Folder, arguments: &str, place: &str, parts: &[&str]) {
    assert_message(folder, arguments, true, place, parts);
}

#[track_caller]
fn assert_warning(folder: &Folder, arguments: &str, place: &str, parts: &[&str]) {
    assert_message(folder, arguments, false, place, parts);
}

#[track_caller]
fn assert_silent(folder: &Folder, arguments: &str) {
    let messages = check(folder, arguments);
    assert!(messages.is_empty(), "check {arguments}: {messages:#?}");
}

/// A lighting model of one line.
fn model(color: &str) -> String {
    format!("vec3 shade(Surface s, Light light) {{ return {color}; }}\n")
}

/// A plain fragment shader whose `main` is on line 2.
fn plain(declarations: &str, color: &str) -> String {
    format!("{declarations}\nvoid main() {{ gl_FragColor = vec4({color}, 1.0); }}\n")
}

/// Each view's unclamped colour at the very centre of a picture of 33 by 33, with no ambient light.
#[track_caller]
fn colors(folder: &Folder, arguments: &str) -> Vec<[f64; 3]> {
    let report = folder.json(&format!("probe --size 33x33 --pixel 16,16 --set scene.ambient=0 {arguments}"));
    let color = |view: &Value| [0, 1, 2].map(|at| view["color"][at].as_f64().unwrap_or_else(|| panic!("{view}")));
    report["views"].as_array().unwrap().iter().map(color).collect()
}

#[track_caller]
fn assert_close(actual: [f64; 3], expected: [f64; 3], what: &str) {
    let is_close = (0..3).all(|at| (actual[at] - expected[at]).abs() < 1e-3 * expected[at].abs().max(1.0));
    assert!(is_close, "{what}: {actual:?} is not {expected:?}");
}

/// In every view.
#[track_caller]
fn assert_color(folder: &Folder, arguments: &str, expected: [f64; 3]) {
    for color in colors(folder, arguments) {
        assert_close(color, expected, arguments);
    }
}

/// An image of one colour.
fn write_image(folder: &Folder, name: &str, size: [u32; 2], color: [u8; 3]) {
    image::RgbImage::from_pixel(size[0], size[1], color.into()).save(folder.path(name)).unwrap();
}

fn brdf(parameters: &str, shader: &str) -> String {
    format!("analytic\n::begin parameters\n{parameters}\n::end parameters\n::begin shader\n{shader}\n::end shader\n")
}
