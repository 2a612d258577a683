//! Shadows and environments: their error and time beside Mitsuba's, and how their cost grows.

use std::f64::consts::PI;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use glam::DVec3;

use crate::process::Bench;
use crate::row;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/against_mitsuba.py");

/// The scene that the script builds by default.
const SCENE: &str = "--size 640x360 --set camera.position=0,1.6,3.8 --set scene.color_space=linear \
                     --set scene.ambient=0 --set diffuse=1 --set floor.color=0.5,0.5,0.5";

/// The interpreter that `MITSUBA_PYTHON` names, or else the one on PATH, if it can run Mitsuba.
fn mitsuba_python() -> Option<PathBuf> {
    let python = std::env::var_os("MITSUBA_PYTHON").map_or("python3".into(), PathBuf::from);
    // The script runs in the scratch folder.
    let python = if python.parent() == Some(Path::new("")) { python } else { std::path::absolute(python).ok()? };
    let trial = "import mitsuba, numpy; mitsuba.set_variant('llvm_ad_rgb')";
    Command::new(&python).args(["-c", trial]).output().is_ok_and(|output| output.status.success()).then_some(python)
}

pub fn against_mitsuba(bench: &Bench) {
    let python = mitsuba_python();
    if python.is_none() {
        eprintln!("Neither MITSUBA_PYTHON nor python3 can run Mitsuba's llvm_ad_rgb, so its figures are left out.");
    }
    let (mesh, panorama) = (bench.knot(10_000), format!("--env {}", panorama(bench, 1024)));
    // Each choice has its words for the row, for ndotl and for the script.
    let lights = [("a directional light", "--set light.shadows=true", ""), ("a sun and sky", &panorama, &panorama)];
    let floors = [("", "", ""), (", floor", "--set floor.style=matte", "--floor")];
    let surfaces = [
        ("Lambert", "lambert", ""),
        ("GGX 0.3", "cook-torrance --set metallic=1 --set roughness=0.3", "--roughness 0.3"),
        ("GGX 0.1", "cook-torrance --set metallic=1 --set roughness=0.1", "--roughness 0.1"),
    ];
    for (light, floor) in lights.into_iter().flat_map(|light| floors.map(|floor| (light, floor))) {
        for surface in surfaces {
            let job = format!("{} under {}{}", surface.0, light.0, floor.0);
            let render = format!("render {mesh} {SCENE} {} {} {}", surface.1, light.1, floor.1);
            let ours = bench.time(&format!("{render} -o ours.png")).milliseconds;
            let Some(python) = &python else {
                row(&job, ours, "ms", None);
                continue;
            };
            assert!(bench.ndotl(&format!("{render} -o ours.exr")).status().unwrap().success());
            let arguments = format!("{mesh} --picture ours.exr --race {} {} {}", surface.2, light.2, floor.2);
            let mut script = bench.command(&[python.to_str().unwrap(), SCRIPT], &arguments);
            let output = script.stdout(Stdio::piped()).stderr(Stdio::inherit()).output().unwrap();
            let figures: serde_json::Value = serde_json::from_slice(&output.stdout).expect("the script prints JSON");
            let [error, theirs] = ["error", "mitsuba_milliseconds"].map(|name| figures[name].as_f64().unwrap());
            let way = if figures["reached"] == true { "to" } else { "stopped short of" };
            let against = format!("Mitsuba's tracing, {way} our error of {:.1}%", 100.0 * error);
            row(&job, ours, "ms", Some((&against, theirs)));
        }
    }
}

pub fn growth(bench: &Bench) {
    let pair = |job: &str, against: &str, factor: f64, scenes: [String; 2]| {
        let [small, large] = scenes.map(|scene| bench.time(&format!("render lambert {scene} {SCENE} -o ours.png")));
        row(job, large.milliseconds, "ms", Some((against, factor * small.milliseconds)));
        row("Its memory", large.mebibytes, "MiB", Some((against, factor * small.mebibytes)));
    };
    let (knot, floor) = (bench.knot(10_000), "--set floor.style=matte");
    let under = |width| format!("{knot} --env {}", panorama(bench, width));
    pair("An 8K panorama", "16 times that of 2K", 16.0, [2048, 8192].map(under));
    for (light, arguments) in [("a directional light", ""), ("an environment", "--env sky")] {
        let scenes = [100_000, 1_000_000].map(|triangles| format!("{} {floor} {arguments}", bench.knot(triangles)));
        pair(&format!("1,000,000 triangles shadowed under {light}"), "Ten times that of 100,000", 10.0, scenes);
    }
    let more: String = (2..=8).map(|light| format!(" --set light{light}.direction={},3,2", light - 5)).collect();
    pair(
        "Eight shadowed lights",
        "Eight times that of one",
        8.0,
        ["", &more].map(|more| format!("{knot} {floor}{more}")),
    );
}

/// A blue sky over brown ground, with a sun of 2° that gives most of the light. Returns the file's name.
fn panorama(bench: &Bench, width: u32) -> String {
    let sun = DVec3::new(0.5, 0.7, 0.4).normalize();
    let texel = |x: u32, y: u32| {
        let [round, down] = [x, y].map(|at| 2.0 * PI * (f64::from(at) + 0.5) / f64::from(width));
        let direction = DVec3::new(-round.sin() * down.sin(), down.cos(), round.cos() * down.sin());
        let radiance = match direction.y {
            _ if direction.dot(sun) > 1f64.to_radians().cos() => DVec3::new(2400.0, 2200.0, 1900.0),
            height if height > 0.0 => DVec3::new(0.5, 0.55, 0.6).lerp(DVec3::new(0.1, 0.2, 0.5), height.sqrt()),
            _ => DVec3::new(0.12, 0.1, 0.08),
        };
        radiance.as_vec3().to_array().into()
    };
    let name = format!("sun-{width}.hdr");
    image::Rgb32FImage::from_fn(width, width / 2, texel).save(bench.path(&name)).unwrap();
    name
}
