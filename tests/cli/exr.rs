//! EXR files: `render` writes them, and `diff`, `test` and `--scene` read them.

use image::{Rgb32FImage, Rgba32FImage};
use serde_json::Value;

use crate::support::*;

/// Returns `value`, whatever the light.
const CONSTANT: &str = "#pragma ndotl linear\nuniform vec3 value = vec3(1.0);\nuniform float root = 1.0;\n\
    vec3 shade(Surface s, Light light) { return value * sqrt(root); }\n\
    vec3 shade_ambient(Surface s, vec3 ambient) { return vec3(0.0); }\n";

fn with_shader() -> Folder {
    let folder = Folder::new();
    folder.write("a.glsl", CONSTANT);
    folder
}

fn light(folder: &Folder, name: &str) -> Rgba32FImage {
    image::open(folder.path(name)).unwrap().into_rgba32f()
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

#[test]
fn it_holds_what_the_shader_returned() {
    let folder = with_shader();
    let scene = "render a.glsl sphere --set value=1000,-2,0.001 --set scene.exposure=3 --set scene.tone_map=agx";
    folder.ok(&format!("{scene} --set scene.background=#808080 --per vertex,fragment --size 200x100 -o a.exr"));
    let image = light(&folder, "a.exr");
    for (channel, expected) in [1000.0, -2.0, 0.001].into_iter().enumerate() {
        assert!((image.get_pixel(50, 45)[channel] / expected - 1.0).abs() < 1e-3, "{:?}", image.get_pixel(50, 45));
    }
    assert!((image.get_pixel(0, 0)[0] - 0.21586).abs() < 1e-3);
    // The shader's green is below the background's, and only a label's would be above it.
    assert!(image.pixels().all(|pixel| pixel[1] < 0.216));

    folder.ok("render a.glsl sphere --set value=8,8,8 --set scene.background=transparent --size 64x64 -o clear.exr");
    let clear = light(&folder, "clear.exr");
    assert!(clear.pixels().all(|pixel| (pixel[0] - 8.0 * pixel[3]).abs() < 0.01));
    assert!([0.0, 0.5, 1.0].iter().all(|alpha| clear.pixels().any(|pixel| pixel[3] == *alpha)));

    assert_says(&folder.ok("render a.glsl sphere --set root=-1 --size 16x16 -o nan.exr").stderr, &["NaN"]);
    assert!(light(&folder, "nan.exr").get_pixel(8, 8)[0].is_nan());
}

#[test]
fn it_makes_itself_again_byte_for_byte() {
    let folder = Folder::new();
    folder.write("größe.glsl", CONSTANT).ok("render größe.glsl cook-torrance --size 160x90 -o a.exr");
    for _ in 0..4 {
        assert_eq!(folder.ok("render --scene a.exr -o b.exr").stderr, "");
        assert!(bytes(&folder, "a.exr") == bytes(&folder, "b.exr"));
    }
    assert_says(&folder.fails("render --scene a.exr -o a.exr"), &["one of the inputs"]);
    folder.write("größe.glsl", format!("{CONSTANT}\n"));
    assert_says(&folder.render_saying("--scene a.exr").1, &["größe.glsl has changed"]);
}

#[test]
fn an_animation_needs_numbered_frames() {
    let (folder, render) = (with_shader(), "render a.glsl sphere --size 16x16 --animate root=4,9");
    assert_says(&folder.fails(&format!("{render} -o a.exr")), &["%04d"]);
    folder.ok(&format!("{render} -o a%d.exr"));
    assert_eq!(["a1.exr", "a2.exr"].map(|name| light(&folder, name).get_pixel(8, 8)[0]), [2.0, 3.0]);
    folder
        .ok("render a.glsl sphere --size 16x16 --set root=4 --animate scene.background=#000000,transparent -o b%d.exr");
    assert_eq!(light(&folder, "b1.exr").get_pixel(8, 8).0, [2.0, 2.0, 2.0, 1.0]);
}

#[test]
fn diff_sees_light_above_one_below_zero_and_nan() {
    let folder = Folder::new();
    let diff = |a: f32, b: f32, options: &str| {
        for (name, value) in [("a.exr", a), ("b.exr", b)] {
            let pixel = |x, y| [if x < 8 && y < 8 { value } else { 0.2 }; 3].into();
            Rgb32FImage::from_fn(32, 32, pixel).save(folder.path(name)).unwrap();
        }
        let output = folder.run(&format!("diff a.exr b.exr --json {options}"));
        (output.status, serde_json::from_str::<Value>(&output.stdout).unwrap())
    };
    let (status, bright) = diff(100.0, 200.0, "--max-flip 0.01");
    assert_eq!((status, &bright["max_light_difference"], &bright["differing_pixels"]), (1, &100.0.into(), &64.into()));
    assert_eq!((&bright["flip_mean"], &bright["max_difference"]), (&diff(0.5, 1.0, "").1["flip_mean"], &67.into()));
    assert_eq!(diff(-1.0, -2.0, "--max-flip 0.01").0, 1);
    assert_eq!([diff(100.0, 100.001, "").0, diff(100.0, 100.001, "--max-flip 0.0001").0], [1, 0]);
    for fault in [f32::NAN, f32::INFINITY] {
        let (status, json) = diff(0.0, fault, "--max-flip 1");
        assert_eq!((status, &json["non_finite_pixels"]), (1, &64.into()));
        assert_eq!(diff(fault, fault, "").0, 0);
    }
    folder.ok("render lambert --size 32x32 -o c.png");
    assert_says(&folder.fails("diff a.exr c.png"), &["a.exr", "c.png", "one format"]);
    assert_says(&folder.fails("diff a.exr b.exr -o map.exr"), &["write a .png"]);
}

#[test]
fn test_holds_a_scene_to_its_light_and_updates_only_its_own_files() {
    let folder = with_shader();
    let scene = |keys: &str| {
        let start = "version = 2\noutput.size = [48, 48]\nmesh.source = 'sphere'\ntest.reference = 'r.exr'";
        folder.write("s.toml", format!("{start}\n{keys}\n[[view]]\nshader = 'a.glsl'\n"))
    };
    Rgb32FImage::new(48, 48).save(folder.path("r.exr")).unwrap();
    assert_says(&scene("params.root = 16").fails("test s.toml --update"), &["not a picture that ndotl wrote"]);
    std::fs::remove_file(folder.path("r.exr")).unwrap();
    assert_says(&folder.ok("test s.toml --update").stdout, &["wrote"]);
    assert_says(&folder.ok("test s.toml --update").stdout, &["kept"]);
    assert_says(&folder.ok("test s.toml").stdout, &["identical"]);
    scene("params.root = 16.01").ok("test s.toml");
    assert_eq!(scene("params.root = 25").run("test s.toml --report").status, 1);
    assert_eq!(folder.read("report.html").matches("data:image/png").count(), 3);

    scene("scene.exposure = 16\nparams.root = 1e-10").ok("test s.toml --update");
    assert_eq!(scene("scene.exposure = 16\nparams.root = 2e-10").run("test s.toml").status, 1);
}

#[test]
fn a_damaged_or_swollen_file_is_refused() {
    let folder = Folder::new();
    folder.ok("render lambert --size 64x64 -o a.exr");
    let whole = bytes(&folder, "a.exr");
    for length in [0, 40, whole.len() - 100] {
        assert_says(&folder.write("cut.exr", &whole[..length]).fails("diff a.exr cut.exr"), &["cannot read cut.exr"]);
    }
    // The picture stays 64×64, and the stored rows become a hundred million pixels wide.
    let window = memchr::memmem::find(&whole, b"dataWindow\0box2i\0").unwrap() + 17 + 4;
    let mut swollen = whole.clone();
    swollen[window + 8..window + 12].copy_from_slice(&100_000_000i32.to_le_bytes());
    assert_says(&folder.write("wide.exr", swollen).fails("diff a.exr wide.exr"), &["wide.exr", "limit"]);

    let attribute = [b"note\0string\0".as_slice(), &(50i32 << 20).to_le_bytes(), &vec![b'x'; 50 << 20]].concat();
    folder.write("long.exr", [&whole[..8], &attribute, &whole[8..]].concat());
    assert_says(&folder.fails("render --scene long.exr -o b.png"), &["long.exr", "limit"]);
}
