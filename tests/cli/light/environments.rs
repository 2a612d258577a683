//! The integral of `shade` over an environment.

use std::f64::consts::PI;

use glam::DVec3;

use super::{WHITE, at, light, on_floor, on_sphere, panorama, ray, texel_direction};
use crate::support::reference::{World, ring_obj};
use crate::support::*;

const FRONT: DVec3 = DVec3::new(0.0, 0.0, 4.0);

#[test]
fn the_furnace_gives_each_models_closed_form_at_every_rate() {
    let folder = Folder::new();
    folder.write("white.brdf", "analytic\n::begin shader\nvec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return vec3(0.3183099); }\n::end shader\n");
    folder.write(
        "square.glsl",
        "vec3 shade(Surface s, Light l) { return l.color * pow(dot(s.normal, l.direction), 2.0); }",
    );
    folder.write("edgy.glsl", "vec3 shade(Surface s, Light l) { if (fwidth(s.uv.x) > 9.0) discard; return l.color; }");
    let models = [
        ("lambert --set diffuse=1", 1.0, "vertex,fragment,face"),
        ("white.brdf", 1.0, "vertex,fragment,face"),
        ("half-lambert --set diffuse=1", 1.5, "vertex,fragment,face"),
        ("square.glsl", 2.0 / 3.0, "vertex,fragment,face"),
        ("cook-torrance --set diffuse=1 --set metallic=1 --set roughness=0.05", 1.0, "vertex,fragment,face"),
        ("edgy.glsl", 2.0, "fragment"),
    ];
    for (model, expected, rate) in
        models.iter().flat_map(|(model, sum, rates)| rates.split(',').map(move |rate| (model, sum, rate)))
    {
        let picture =
            light(&folder, &format!("{model} sphere --env furnace --per {rate} --set mesh.detail=16 --size 24x24"));
        let errors: Vec<_> =
            on_sphere(FRONT, 24).iter().map(|&(x, y, _)| at(&picture, x, y).x / expected - 1.0).collect();
        let (mean, worst) =
            (errors.iter().sum::<f64>() / errors.len() as f64, errors.iter().fold(0.0, |a: f64, b| a.max(b.abs())));
        assert!(mean.abs() < 0.005 && worst < 0.04, "{model} per {rate}: {mean} on average, {worst} at worst");
        assert_eq!(at(&picture, 0, 0), DVec3::ONE);
    }
}

#[test]
fn a_sphere_and_its_floor_hide_the_furnace_from_each_other() {
    let camera = DVec3::new(0.0, 3.0, 7.0);
    let scene = format!(
        "lambert sphere --env furnace --set floor.style=matte --set floor.color=1 --set camera.position=0,3,7 {WHITE}"
    );
    let picture = light(&Folder::new(), &format!("{scene} --size 160x160"));
    for (x, y, normal) in on_sphere(camera, 160) {
        assert!((at(&picture, x, y).x - (1.0 + normal.y) / 2.0).abs() < 0.01, "the sphere at {x},{y}");
    }
    // A sphere's form factor is the square of its radius over its distance, times the cosine.
    for (x, y, point) in on_floor(camera, 160) {
        assert!((at(&picture, x, y).x - (1.0 - point.length().powi(-3))).abs() < 0.025, "the floor at {x},{y}");
    }
    let open = light(&Folder::new(), &format!("{scene} --size 160x160 --set environment.shadows=false"));
    assert!(on_floor(camera, 160).iter().all(|&(x, y, _)| (at(&open, x, y).x - 1.0).abs() < 0.002));
}

#[test]
fn a_panorama_lies_as_the_manual_says_and_turns_and_scales() {
    let folder = Folder::new();
    panorama(64, |direction| 1.0 + direction).save(folder.path("axes.exr")).unwrap();
    for turn in [0.0, 90.0] {
        let to_panorama = |d: DVec3| if turn == 0.0 { d } else { DVec3::new(-d.z, d.y, d.x) };
        let keys = format!("--set environment.turn={turn} --set environment.intensity=2");
        let picture = light(&folder, &format!("lambert sphere --env axes.exr {WHITE} {keys} --size 32x32"));
        // A matte surface keeps two thirds of a linear term.
        for (x, y, normal) in on_sphere(FRONT, 32) {
            assert!(at(&picture, x, y).abs_diff_eq(2.0 + 4.0 / 3.0 * to_panorama(normal), 0.025), "{x},{y} at {turn}");
        }
        for (x, y) in [(0, 0), (31, 0), (0, 31)] {
            assert!(
                at(&picture, x, y).abs_diff_eq(2.0 + 2.0 * to_panorama(ray(FRONT, 32, x, y)), 0.02),
                "{x},{y} at {turn}"
            );
        }
    }
}

/// GGX with separable Smith masking and a Fresnel term of 1, times π and the cosine.
fn metal(alpha: f64, n: DVec3, l: DVec3, v: DVec3) -> f64 {
    let (a2, half) = (alpha * alpha, n.dot((l + v).normalize()));
    let masking = |cosine: f64| 2.0 * cosine / (cosine + (a2 + (1.0 - a2) * cosine * cosine).sqrt());
    a2 / (half * half * (a2 - 1.0) + 1.0).powi(2) * masking(n.dot(l)) * masking(n.dot(v)) / (4.0 * n.dot(v))
}

#[test]
fn a_ring_under_a_sun_agrees_with_a_sum_over_every_texel() {
    const SIDE: u32 = 96;
    let (folder, sun) = (Folder::new(), DVec3::new(-0.7, 0.5, 0.35).normalize());
    let radiance = |d: DVec3| DVec3::splat(0.3 + 0.25 * d.y + if d.angle_between(sun) < 0.05 { 400.0 } else { 0.0 });
    let sky = panorama(96, radiance);
    sky.save(folder.path("sun.exr")).unwrap();
    folder.write("ring.obj", ring_obj());
    let world = World::plain();
    let triangles = world.triangles();
    let hits = (0..SIDE * SIDE)
        .step_by(41)
        .filter_map(|at| Some((at % SIDE, at / SIDE, world.cast(&triangles, SIDE, at % SIDE, at / SIDE)?)));
    let hits: Vec<_> = hits.collect();
    assert!(hits.len() > 30);

    let view = "ring.obj --env sun.exr --set camera.position=0.5,1,3.5 --set camera.fov=40 --size 96x96 --aa 1";
    let matte = light(&folder, &format!("lambert {view} {WHITE}"));
    let shiny = light(&folder, &format!("cook-torrance {view} {WHITE} --set metallic=1 --set roughness=0.4"));
    let (mut errors, mut sums) = ([0.0; 2], [0.0; 2]);
    for (x, y, hit) in &hits {
        let (position, n) = (hit.position(), hit.normal());
        let mut expected = [0.0; 2];
        for (column, row, texel) in sky.enumerate_pixels() {
            let l = texel_direction(column, row, 96);
            if n.dot(l) > 0.0 && !World::blocks(&triangles, position + 0.02 * n, l) {
                let arriving = f64::from(texel[0]) / PI * (PI / 96.0).powi(2) * l.with_y(0.0).length();
                expected[0] += arriving * n.dot(l);
                expected[1] += arriving * metal(0.16, n, l, (world.camera - position).normalize());
            }
        }
        for (model, picture) in [&matte, &shiny].into_iter().enumerate() {
            let [ours, theirs] = [at(picture, *x, *y).x, expected[model]].map(|value| value / (1.0 + value));
            (errors[model], sums[model]) = (errors[model] + (ours - theirs).abs(), sums[model] + theirs);
        }
    }
    assert!(errors[0] / sums[0] < 0.02 && errors[1] / sums[1] < 0.03, "{errors:?} of {sums:?}");
}

#[test]
fn a_small_bright_sun_leaves_no_fireflies() {
    let folder = Folder::new();
    let sun = DVec3::new(0.3, 0.7, 0.6).normalize();
    panorama(256, |d| DVec3::splat(if d.angle_between(sun) < 0.012 { 5e4 } else { 0.2 }))
        .save(folder.path("sun.exr"))
        .unwrap();
    for roughness in [0.1, 0.3, 0.8] {
        let scene =
            format!("cook-torrance sphere --env sun.exr --set metallic=1 --set roughness={roughness} --size 64x64");
        let picture = light(&folder, &scene);
        let is_firefly = |&&(x, y, _): &&(u32, u32, DVec3)| {
            let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| at(&picture, x, y).x);
            at(&picture, x, y).x > 1.1 * around.into_iter().fold(0.0, f64::max)
        };
        // The highlight itself is one.
        assert!(on_sphere(FRONT, 64).iter().filter(is_firefly).count() <= 1, "{roughness}");
    }
}

#[test]
fn the_picture_has_the_same_bytes_each_time_no_seams_and_the_probes_values() {
    let folder = Folder::new();
    let scene = "cook-torrance knot --env sky --set floor.style=matte --set camera.position=0,2,4 --aa 1";
    let bytes = |name: &str| folder.ok(&format!("render {scene} --size 96x64 -o {name}")).status == 0;
    assert!(bytes("a.png") && bytes("b.png"));
    assert_eq!(std::fs::read(folder.path("a.png")).unwrap(), std::fs::read(folder.path("b.png")).unwrap());

    // This strip is drawn in two tiles, which meet at column 1280.
    let wide = format!("{scene} --set camera.fov=1.5 --set camera.target=-0.9,-0.8,0 --size 1400x24");
    let picture = light(&folder, &wide);
    for x in [700, 1279, 1280] {
        let probed = folder.json(&format!("probe {wide} --pixel {x},12"))["views"][0]["color"][1].as_f64().unwrap();
        assert!((probed / at(&picture, x, 12).y - 1.0).abs() < 0.005, "{probed} at {x}");
    }
}

#[test]
fn an_environment_takes_the_default_lights_place_only_where_nothing_else_needs_that() {
    let folder = Folder::new();
    folder.write("plain.glsl", "varying vec3 v_normal; void main() { gl_FragColor = vec4(v_normal, 1.0); }");
    let red = |arguments: &str| {
        let probed = folder.json(&format!("probe lambert plane --set diffuse=1 --size 9x9 {arguments}"));
        (probed["views"][0]["color"][0].as_f64().unwrap() * 100.0).round()
    };
    assert_eq!(red("--env furnace"), 100.0);
    assert_eq!(red("--env furnace --set light.direction=0,0,1"), 200.0);
    assert_eq!(red("--env furnace --set scene.ambient=1"), 200.0);
    // The default light's cosine is 0.62.
    assert_eq!([red("--env furnace plain.glsl"), red("--set environment.source=furnace")], [162.0; 2]);
    // A shader with its own main encodes for itself, and the panorama stands behind it.
    let picture = folder.render(
        "plain.glsl plane --env furnace --set environment.intensity=0.5 --set scene.tone_map=none --size 31x31",
    );
    assert_eq!([centre(&picture), rgb(&picture, 0, 0)], [[0, 0, 255], [188; 3]]);
}
