//! Shadows of lights, spot lights, and the floor.

use std::f64::consts::PI;

use glam::DVec3;

use super::{WHITE, at, light, miss, on_floor, on_sphere};
use crate::support::*;

const ABOVE: DVec3 = DVec3::new(0.0, 6.0, 7.0);
const ON_FLOOR: &str = "sphere --set floor.style=matte --set floor.color=1 --set camera.position=0,6,7 --size 64x64";

#[test]
fn each_kind_of_light_throws_the_spheres_shadow_where_its_rays_meet_the_floor() {
    let (folder, lamp) = (Folder::new(), DVec3::new(-2.0, 3.0, -0.5));
    let spot = "--set light.position=-2,3,-0.5 --set light.target=0.5,-1,0 --set light.cone=50 --set light.blend=0";
    for (keys, is_point, is_spot) in [
        ("--set light.direction=-2,3,-0.5", false, false),
        ("--set light.position=-2,3,-0.5", true, false),
        (spot, true, true),
    ] {
        let picture = light(&folder, &format!("lambert {ON_FLOOR} {WHITE} {keys} --aa 1"));
        let mut counts = [0; 2];
        for (x, y, point) in on_floor(ABOVE, 64) {
            let towards = (if is_point { lamp - point } else { lamp }).normalize();
            let off_axis =
                if is_spot { towards.angle_between(lamp - DVec3::new(0.5, -1.0, 0.0)).to_degrees() } else { 0.0 };
            if (miss(point, towards) - 1.0).abs() > 0.02 && (off_axis - 25.0).abs() > 0.1 {
                let is_lit = miss(point, towards) > 1.0 && off_axis < 25.0;
                assert!((at(&picture, x, y).x - f64::from(is_lit) * towards.y).abs() < 1e-3, "{keys} at {x},{y}");
                counts[usize::from(is_lit)] += 1;
            }
        }
        assert!(counts[0] > 30 && counts[1] > 30, "{keys}: {counts:?}");
    }
}

#[test]
fn a_convex_mesh_gets_no_acne_and_no_facets_from_its_own_shadow_at_any_size_or_place() {
    let folder = Folder::new();
    let far = "--set mesh.scale=500 --set camera.position=0,0,2000";
    let tiny = "--set mesh.scale=0.002 --set camera.position=0,0,0.008";
    for (mesh, rate) in [
        ("sphere --set mesh.detail=24", "fragment"),
        ("sphere", "vertex"),
        ("sphere", "face"),
        ("cube --set mesh.rotate=30,40,0", "fragment"),
    ] {
        for place in ["", far, tiny] {
            let scene =
                format!("lambert {mesh} --per {rate} {place} --set light.direction=1,0.3,0.2 --size 64x64 --aa 1");
            assert_alike(&folder.render(&format!("{scene} --set light.shadows=true")), &folder.render(&scene), &scene);
        }
    }
}

/// A wide roof at a height of 1 over the half of the floor where X is negative, and a speck that sets the floor's height.
const ROOF: &str = "v -9 1 -9\nv 0 1 -9\nv 0 1 9\nv -9 1 9\nf 1 2 3 4\nv 9 0 9\nv 9 0 8.9\nv 8.9 0 9\nf 5 6 7\n";

#[test]
fn a_soft_shadow_is_the_part_of_the_light_that_an_edge_leaves_and_a_contact_has_no_gap() {
    let folder = Folder::new();
    folder.write("roof.obj", ROOF);
    // From under the roof, the view is 0.567 wide.
    let view = format!(
        "lambert roof.obj --set mesh.fit=false --set floor.style=matte --set floor.color=1 {WHITE} --set camera.position=0,0.9,0 --size 60x60"
    );
    for keys in ["light.direction=0,1,0 --set light.angle=20", "light.position=0,1001,0 --set light.radius=173.8"] {
        let picture = light(&folder, &format!("{view} --set {keys}"));
        for x in 0..60 {
            let edge = (((f64::from(x) + 0.5) / 60.0 - 0.5) * 0.567 / 10f64.to_radians().tan()).clamp(-1.0, 1.0);
            let seen = 0.5 + (edge * (1.0 - edge * edge).sqrt() + edge.asin()) / PI;
            assert!((at(&picture, x, 30).x - seen * 0.992).abs() < 0.025, "{keys} at {x}: {}", at(&picture, x, 30));
        }
    }
    let contact = "lambert cube --set floor.style=matte --set light.direction=0,1,-1 --set camera.fov=0.5 \
        --set camera.position=0,1,3 --set camera.target=0,-0.57735,0.57735 --size 32x32";
    assert!(light(&folder, &format!("{contact} {WHITE}")).pixels().all(|pixel| pixel[0] == 0.0));
}

#[test]
fn a_wide_light_widens_a_mirrors_highlight_and_keeps_its_power() {
    let scene = format!(
        "cook-torrance sphere {WHITE} --set metallic=1 --set roughness=0.05 --set light.direction=0,0,1 --size 64x64"
    );
    let picture = light(&Folder::new(), &format!("{scene} --set light.angle=60"));
    let camera = DVec3::new(0.0, 0.0, 4.0);
    // The light's colour is its irradiance over π, spread over the cap.
    let radiance = 1.0 / (2.0 * (1.0 - 30f64.to_radians().cos()));
    for (x, y, normal) in on_sphere(camera, 64) {
        let mirrored = (normal - camera).normalize().reflect(normal).angle_between(DVec3::Z).to_degrees();
        let expected = if mirrored < 30.0 { radiance } else { 0.0 };
        assert!((mirrored - 30.0).abs() < 5.0 || (at(&picture, x, y).x - expected).abs() < 0.03 * radiance, "{x},{y}");
    }
}

#[test]
fn a_model_reads_the_shadow_apart_from_the_colour_at_every_rate() {
    let folder = Folder::new();
    folder.write("terms.glsl", "vec3 shade(Surface s, Light l) { return vec3(l.shadow, l.unshadowed.g, Light(l.direction, l.color).color.b); }");
    let scene =
        "terms.glsl sphere --set scene.ambient=0 --set light.direction=1,0,0 --set light.intensity=0.5 --size 32x32";
    for rate in ["vertex", "fragment", "face"] {
        let picture = light(&folder, &format!("{scene} --per {rate} --set light.shadows=true"));
        assert!(at(&picture, 23, 16).abs_diff_eq(DVec3::new(1.0, 0.5, 0.5), 1e-4), "{rate}");
        assert!(at(&picture, 8, 16).abs_diff_eq(DVec3::new(0.0, 0.5, 0.0), 1e-4), "{rate}");
    }
    assert_eq!(at(&light(&folder, scene), 8, 16), DVec3::new(1.0, 0.5, 0.5));
}

#[test]
fn a_shadow_follows_the_vertex_shader() {
    let folder = Folder::new();
    let main = "void main() { gl_Position = u_modelViewProjectionMatrix * vec4(0.5 * a_position + vec3(1.5, 0.0, 0.0), 1.0); }";
    folder.write("a.vert", format!("attribute vec3 a_position; uniform mat4 u_modelViewProjectionMatrix;\n{main}"));
    folder.write("a.frag", "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }");
    let (picture, messages) =
        folder.render_saying(&format!("a.vert a.frag {ON_FLOOR} --set light.direction=0,1,0 --set scene.ambient=0"));
    assert_says(&messages, &["the scene's light reaches nothing"]);
    let mut shadowed = 0;
    for (x, y, point) in
        on_floor(ABOVE, 64).into_iter().filter(|&(x, y, _)| rgb(&picture, x, y)[0] == rgb(&picture, x, y)[1])
    {
        let from_centre = point.distance(DVec3::new(1.5, -1.0, 0.0));
        assert!(
            (from_centre - 0.5).abs() < 0.12 || rgb(&picture, x, y) == [if from_centre < 0.5 { 0 } else { 255 }; 3],
            "{x},{y}"
        );
        shadowed += usize::from(from_centre < 0.38);
    }
    assert!(shadowed > 10);
}

#[test]
fn a_shadow_floor_darkens_any_background_and_blocks_light_from_below() {
    let folder = Folder::new();
    let scene =
        format!("lambert {ON_FLOOR} --set floor.style=shadow --set light.direction=-1,1,0 --set scene.ambient=0.2357");
    let (white, clear) =
        (format!("{scene} --set scene.background=1"), format!("{scene} --set scene.background=transparent"));
    let (white, clear) = (folder.render(&white), folder.render(&clear));
    for (x, y, point) in on_floor(ABOVE, 64) {
        // The ambient light is a third of the direct light, so a quarter is left.
        let distance = miss(point, DVec3::new(-1.0, 1.0, 0.0).normalize());
        let (level, alpha) = if distance < 1.0 { (64, 191) } else { (255, 0) };
        assert!(
            (distance - 1.0).abs() < 0.1
                || rgb(&white, x, y) == [level; 3] && clear.get_pixel(x, y).0 == [0, 0, 0, alpha],
            "{x},{y}"
        );
    }
    let below = format!("lambert sphere {WHITE} --set light.direction=0,-1,1 --set light.shadows=false --size 9x9");
    assert_eq!(centre(&folder.render(&format!("{below} --set floor.style=shadow"))), [0; 3]);
    assert_ne!(centre(&folder.render(&below)), [0; 3]);
}

#[test]
fn a_light_that_follows_the_camera_gives_one_picture_from_any_side() {
    let folder = Folder::new();
    for keys in ["light.direction=1,1,1", "light.position=1,1,0 --set light.target=0,0,-4 --set light.cone=20"] {
        let from = |side| {
            folder.render(&format!("phong sphere --set mesh.detail=256 --set light.follows_camera=1 --set {keys} --set camera.position={side} --size 48x48"))
        };
        assert!(differing(&from("0,0,4"), &from("-2.4,3.2,0"), 8) < 12, "{keys}");
    }
}

#[test]
fn overlays_and_faults_show_under_traced_light() {
    let folder = Folder::new();
    let scene = "lambert cube --env furnace --set diffuse=1 --set environment.show=false --size 64x64";
    assert_unlike(
        &folder.render(&format!("{scene} --set overlay.wireframe=true")),
        &folder.render(scene),
        "the wireframe",
    );
    assert_eq!(rgb(&folder.render(&format!("{scene} --set overlay.wireframe=true")), 32, 24), [255; 3]);
    folder.write("nan.glsl", "uniform float k = -1.0; vec3 shade(Surface s, Light l) { return l.color * (s.position.x > 0.0 ? sqrt(k) : 1.0); }");
    let (picture, said) = folder.render_saying(
        "nan.glsl plane --env furnace --set environment.intensity=0.25 --set overlay.nan=true --size 32x32",
    );
    assert_says(&said, &["NaN"]);
    assert_eq!(rgb(&picture, 16, 16), [255, 0, 255]);
    assert!(rgb(&picture, 15, 16).iter().all(|level| level.abs_diff(188) < 4));
}
