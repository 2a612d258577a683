//! Whole processes with no window.

use crate::inputs::marker;
use crate::process::{self, Bench, Cost};
use crate::row;
use crate::screen::Screen;

/// glslViewer needs a display even to write a file.
pub fn viewer_picture(bench: &Bench, inputs: &str) -> Option<Cost> {
    bench.write("still.frag", marker("still.frag", 20, None));
    let mut command = bench.viewer(&format!("still.frag {inputs} --headless -E screenshot,theirs.png"))?;
    let screen = Screen::new(1280, 720);
    command.env("DISPLAY", &screen.display);
    Some(process::time(command))
}

pub fn picture(bench: &Bench, arguments: &str) -> Cost {
    bench.time(&format!("render {arguments} -o ours.png"))
}

fn against(name: &str, cost: Cost) -> Option<(&str, f64)> {
    Some((name, cost.milliseconds))
}

fn against_viewer(cost: Option<Cost>) -> Option<(&'static str, f64)> {
    against("glslViewer", cost?)
}

pub fn pictures(bench: &Bench) {
    let mesh = bench.sphere(5000, false);
    let theirs = against_viewer(viewer_picture(bench, &mesh));
    row(
        "One PNG, 5,000 triangles, `--aa 1`",
        picture(bench, &format!("blinn-phong {mesh} --aa 1")).milliseconds,
        "ms",
        theirs,
    );
    row("The same, anti-aliased", picture(bench, &format!("blinn-phong {mesh}")).milliseconds, "ms", theirs);
    for (what, is_bare) in [("", false), (", bare", true)] {
        let mesh = bench.sphere(1_000_000, is_bare);
        let (ours, theirs) = (picture(bench, &format!("blinn-phong {mesh} --aa 1")), viewer_picture(bench, &mesh));
        row(&format!("One PNG, 1,000,000 triangles{what}, `--aa 1`"), ours.milliseconds, "ms", against_viewer(theirs));
        row("Its memory", ours.mebibytes, "MiB", theirs.map(|cost| ("glslViewer", cost.mebibytes)));
    }
}

pub fn meshes(bench: &Bench) {
    let plain = |mesh: String| picture(bench, &format!("blinn-phong {mesh} --aa 1"));
    for (what, is_bare) in [("", false), (", bare", true)] {
        let [million, ten] = [1_000_000, 10_000_000].map(|triangles| plain(bench.sphere(triangles, is_bare)));
        row(
            &format!("One PNG, 10,000,000 triangles{what}"),
            ten.milliseconds,
            "ms",
            Some(("Ten times that of 1,000,000", 10.0 * million.milliseconds)),
        );
        row("Its memory", ten.mebibytes, "MiB", Some(("Ten times that of 1,000,000", 10.0 * million.mebibytes)));
        std::fs::remove_file(bench.path(&bench.sphere(10_000_000, is_bare))).unwrap();
    }
    let sphere = |triangles| against("A sphere of as many triangles", plain(bench.sphere(triangles, false)));
    row(
        "100,000 objects in 20,000 materials",
        plain(bench.objects(100_000, 20_000)).milliseconds,
        "ms",
        sphere(200_000),
    );
    row("One polygon of 100,000 corners", plain(bench.polygon(100_000)).milliseconds, "ms", sphere(100_000));
    let with_tangents = picture(bench, &format!("ward {} --aa 1", bench.sphere(1_000_000, false)));
    row("1,000,000 triangles with tangents", with_tangents.milliseconds, "ms", sphere(1_000_000));
}

pub fn textures(bench: &Bench) {
    let texel = |x: u32, y: u32| [(x ^ y) as u8, (x / 16) as u8, (y / 16) as u8].into();
    image::RgbImage::from_fn(4096, 4096, texel).save(bench.path("large.png")).unwrap();
    let inputs = format!("{} large.png", bench.sphere(5000, false));
    let ours = picture(bench, &format!("blinn-phong {inputs} --aa 1"));
    row(
        "One PNG with a 4096×4096 texture, `--aa 1`",
        ours.milliseconds,
        "ms",
        against_viewer(viewer_picture(bench, &inputs)),
    );
}

pub fn figures(bench: &Bench) {
    let view = format!("blinn-phong {}", bench.sphere(5000, false));
    let one = picture(bench, &view);
    let times = |count: f64| Cost { milliseconds: count * one.milliseconds, ..one };
    row(
        "A sweep of 64 views",
        picture(bench, &format!("{view} --sweep gloss=10..200:64")).milliseconds,
        "ms",
        against("One view", one),
    );
    row(
        "The eight views at 4K",
        picture(bench, "--size 3840x2160").milliseconds,
        "ms",
        against("The same at 720p", picture(bench, "")),
    );
    for format in ["png", "gif"] {
        let turntable = bench.time(&format!("render {view} --turntable 120 -o turn.{format}"));
        row(
            &format!("A turntable of 120 frames, .{format}"),
            turntable.milliseconds,
            "ms",
            against("120 single PNGs", times(120.0)),
        );
    }
}

pub fn checking(bench: &Bench) {
    let diff = |size: &str| {
        for shader in ["phong", "toon"] {
            assert!(bench.ndotl(&format!("render {shader} --size {size} -o {shader}.png")).status().unwrap().success());
        }
        bench.time("diff phong.png toon.png").milliseconds
    };
    let small = diff("1280x720");
    row("`diff` at 720p", small, "ms", None);
    row("`diff` at 4K", diff("3840x2160"), "ms", Some(("Nine times that at 720p", 9.0 * small)));

    let mesh = bench.sphere(5000, false);
    let scene = |index: usize| {
        let (shader, name) = (ndotl::scene::CLASSICS[index % 4], format!("scene{index}.toml"));
        bench.write(&name, format!("version = 2\nmesh.source = '{mesh}'\nlight.direction = [{index}, 50, 50]\n[[view]]\nshader = '{shader}'\n"));
        name + " "
    };
    let scenes: String = (0..100).map(scene).collect();
    assert!(bench.ndotl(&format!("test {scenes} --update")).status().unwrap().success());
    let theirs = viewer_picture(bench, &mesh).map(|cost| ("100 times one glslViewer run", 100.0 * cost.milliseconds));
    row("100 scenes through `test`", bench.time(&format!("test {scenes}")).milliseconds, "ms", theirs);
}

pub fn inspecting(bench: &Bench) {
    let eight = against("A PNG of the eight views", picture(bench, ""));
    row("`probe` of the eight views", bench.time("probe").milliseconds, "ms", eight);
    row("`plot` of the four models", bench.time("plot -o plot.png").milliseconds, "ms", eight);
}
