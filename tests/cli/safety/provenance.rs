//! A PNG that is drawn again gives its picture, or says which file has changed.

use std::fs;

use image::RgbImage;

use crate::support::window::Window;
use crate::support::*;

fn warnings(folder: &Folder, arguments: &str) -> String {
    folder.ok(&format!("check --scene {arguments}")).stderr
}

fn swap(folder: &Folder, a: &str, b: &str) {
    let [first, second] = [a, b].map(|name| fs::read(folder.path(name)).unwrap());
    folder.write(a, second).write(b, first);
}

fn texture(folder: &Folder, name: &str, red: u8) {
    RgbImage::from_pixel(1, 1, [red, 0, 0].into()).save(folder.write(name, "").path(name)).unwrap();
}

#[test]
fn a_revision_that_has_moved_is_named() {
    let folder = Folder::new();
    folder
        .write("my.glsl", flat([1, 1, 1]))
        .write("s.toml", "version = 1\n[[view]]\nshader = 'my.glsl'\nrevision = 'HEAD'\n");
    ["init -q", "add .", "commit -qm first"].iter().for_each(|step| _ = git(&folder, step));
    folder.ok("render s.toml --size 8x8 -o a.png");
    git(folder.write("my.glsl", flat([2, 2, 2])), "commit -qm unrelated --allow-empty");
    assert_eq!(warnings(&folder, "a.png"), "");
    git(&folder, "commit -qam second");
    assert_says(&warnings(&folder, "a.png"), &["my.glsl at HEAD has changed"]);
}

#[test]
fn files_of_one_name_that_swap_are_named_wherever_they_lie() {
    let (folder, outside) = (Folder::new(), Folder::new());
    folder.write("x.glsl", flat([1, 1, 1])).write("a/x.glsl", flat([2, 2, 2]));
    folder.ok("render x.glsl a/x.glsl --size 64x32 -o a.png");
    assert_eq!(warnings(&outside, &folder.path("a.png").display().to_string()), "");
    swap(&folder, "x.glsl", "a/x.glsl");
    assert_says(&warnings(&folder, "a.png"), &[" x.glsl has changed", "a/x.glsl has changed"]);

    outside.write("tri.obj", format!("{TEXTURED_TRIANGLE}usemtl b\nf 3/1 2/1 1/1\n"));
    outside.write("tri.mtl", "newmtl a\nmap_Kd a/t.png\nnewmtl b\nmap_Kd b/t.png\n");
    texture(&outside, "a/t.png", 10);
    texture(&outside, "b/t.png", 20);
    let [mesh, picture] = ["tri.obj", "b.png"].map(|name| outside.path(name).display().to_string());
    folder.ok(&format!("render phong {mesh} --size 8x8 -o {picture}"));
    assert_eq!(warnings(&folder, &picture) + &warnings(&outside, "b.png"), "");
    swap(&outside, "a/t.png", "b/t.png");
    assert_says(&warnings(&folder, &picture), &["t.png has changed"]);
}

#[test]
fn a_file_that_has_arrived_is_named_unless_the_user_brings_it() {
    let folder = Folder::new();
    folder.write("tri.obj", TEXTURED_TRIANGLE).write("tri.mtl", "newmtl a\nmap_Kd t.png\n");
    folder.ok("render phong tri.obj --size 8x8 -o a.png");
    texture(&folder, "t.png", 10);
    assert_says(&warnings(&folder, "a.png --size 16x16 --set gloss=9"), &["t.png is new"]);
    assert_eq!(warnings(&folder, "a.png cube toon t.png"), "");

    folder.ok("render phong --size 8x8 -o a.png");
    folder.ok("init");
    assert_eq!(warnings(&folder, "a.png"), "");
    for name in ["stages/common.glsl", "models/phong.glsl"] {
        let path = format!("glsl/{name}");
        folder.write(&path, fs::read_to_string(project(&path)).unwrap() + "// edited\n");
        assert_says(&warnings(&folder, "a.png"), &[&format!("{name} has changed")]);
    }
}

#[test]
fn an_animation_answers_for_the_files_of_every_frame() {
    let folder = Folder::new();
    texture(&folder, "first.png", 10);
    texture(&folder, "second.png", 20);
    folder.ok("render phong --size 8x8 --animate textures.albedo=first.png,second.png -o a.png");
    assert_eq!(warnings(&folder, "a.png"), "");
    texture(&folder, "second.png", 30);
    assert_says(&warnings(&folder, "a.png"), &["second.png has changed"]);
}

#[test]
fn a_screenshot_of_one_view_lists_that_views_files_alone() {
    let folder = Folder::new();
    let window =
        Window::open(folder.write("a.glsl", flat([1, 1, 1])).write("b.glsl", flat([2, 2, 2])), "a.glsl b.glsl");
    window.act("key f");
    window.act("key s");
    assert_eq!(warnings(&folder, "ndotl-001.png"), "");
}

#[test]
fn a_png_of_the_first_release_gets_no_false_warning() {
    assert_eq!(warnings(&Folder::new(), &format!("'{}'", project("tests/fixtures/version-1/scene.png").display())), "");
}
