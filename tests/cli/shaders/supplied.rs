//! Shadow maps and the environment's tables, under glslViewer's names.

use std::f64::consts::PI;

use glam::DVec3;

use super::*;
use crate::support::*;

/// A wall at z = 0, and a square that covers x from 0.2 to 0.8 at z = 0.5.
const WALL: &str =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv .2 -.3 .5\nv .8 -.3 .5\nv .8 .3 .5\nv .2 .3 .5\nf 1 2 3 4\nf 5 6 7 8\n";

#[test]
fn the_shadow_map_holds_what_the_first_light_sees() {
    let folder = Folder::new();
    let declarations =
        "#ifdef LIGHT_SHADOWMAP\nuniform sampler2D u_lightShadowMap;\nvarying vec4 v_lightCoord;\n#endif";
    let lit = "vec3(step(v_lightCoord.z / v_lightCoord.w, texture2DProj(LIGHT_SHADOWMAP, v_lightCoord).r))";
    folder.write("wall.obj", WALL).write("my.frag", plain(declarations, lit));
    let scene = "my.frag wall.obj --set mesh.fit=false --set";
    for (light, expected) in
        [("direction=1,0,1", 0.0), ("direction=-1,0,1", 1.0), ("position=3,0,3", 0.0), ("position=3,3,3", 1.0)]
    {
        assert_color(&folder, &format!("{scene} light.{light}"), [expected; 3]);
    }
}

#[test]
fn the_cube_map_and_the_harmonics_hold_the_turned_environment() {
    let folder = Folder::new();
    crate::light::panorama(64, |d| 2.0 + d).save(folder.path("sky.hdr")).unwrap();
    let assert_light = |color: &str, keys: &str, expected: DVec3| {
        let declarations = "#ifdef SCENE_CUBEMAP\nuniform samplerCube u_cubeMap;\nuniform vec3 u_SH[9];\n#endif";
        folder.write("my.frag", plain(declarations, color));
        let actual = DVec3::from(colors(&folder, &format!("my.frag --env sky.hdr {keys}"))[0]);
        assert!(actual.abs_diff_eq(expected, 0.03 * expected.max_element()), "{color}: {actual} is not {expected}");
    };
    for direction in [DVec3::X, DVec3::NEG_Z, DVec3::new(-0.6, 0.64, 0.48), DVec3::new(0.48, -0.8, -0.36)] {
        let [x, y, z] = direction.to_array();
        assert_light(&format!("textureCube(SCENE_CUBEMAP, vec3({x}, {y}, {z})).rgb"), "", 2.0 + direction);
    }
    // A quarter turn brings the panorama's +Z to +X.
    let keys = "--set environment.turn=90 --set environment.intensity=2";
    assert_light("textureCube(SCENE_CUBEMAP, vec3(1, 0, 0)).rgb", keys, DVec3::new(4.0, 4.0, 6.0));
    // A cosine keeps all of the constant and two thirds of the slope.
    let towards_x = "(0.282095 * SCENE_SH_ARRAY[0] - 0.488603 * SCENE_SH_ARRAY[3]) / 5.63";
    assert_light(towards_x, keys, 2.0 * (2.0 + DVec3::Z * 2.0 / 3.0));
}

fn ggx(cosine: f64, roughness: f64) -> f64 {
    let a2 = roughness.powi(4);
    a2 / (PI * (cosine * cosine * (a2 - 1.0) + 1.0).powi(2))
}

/// Directions on a grid of `rows` by twice as many, each with its solid angle.
fn directions(rows: u32) -> impl Iterator<Item = (DVec3, f64)> {
    let cells = (0..rows).flat_map(move |y| (0..2 * rows).map(move |x| crate::light::texel_direction(x, y, rows)));
    cells.map(move |d| (d, d.x.hypot(d.z) * (PI / f64::from(rows)).powi(2)))
}

#[test]
fn the_irradiance_and_the_prefiltered_map_are_their_integrals_under_a_sun() {
    let (folder, sun) = (Folder::new(), DVec3::new(0.6, 0.64, 0.48));
    let radiance = |d: DVec3| 1.0 + 0.8 * d + if d.dot(sun) > 0.999 { 300.0 } else { 0.0 };
    crate::light::panorama(128, radiance).save(folder.path("sky.hdr")).unwrap();
    let assert_mean = |feed: &str, n: DVec3, level: u32, weight: &dyn Fn(DVec3) -> f64| {
        let color = format!("textureLod(map, vec3({}, {}, {}), {level}.0).rgb", n.x, n.y, n.z);
        folder.write("my.frag", plain("uniform samplerCube map;", &color));
        let actual = DVec3::from(colors(&folder, &format!("my.frag --env sky.hdr --set bind.map={feed}"))[0]);
        let weights = || directions(128).map(|(l, area)| (l, area * weight(l) * n.dot(l).max(0.0)));
        let expected =
            weights().map(|(l, own)| radiance(l) * own).sum::<DVec3>() / weights().map(|own| own.1).sum::<f64>();
        assert!(actual.abs_diff_eq(expected, 0.04 * expected.max_element()), "{color}: {actual} is not {expected}");
    };
    for n in [sun, DVec3::new(0.0, 0.6, 0.8), DVec3::NEG_X] {
        assert_mean("irradiance_map", n, 0, &|_| 1.0);
        for level in [2, 4] {
            assert_mean("prefiltered_map", n, level, &|l| ggx((l + n).normalize().dot(n), f64::from(level) / 4.0));
        }
    }
}

#[test]
fn the_brdf_table_is_the_split_sum() {
    let folder = Folder::new();
    for (no_v, roughness) in [(0.9, 0.5), (0.3, 0.5), (0.5, 0.9f64)] {
        let color = format!("texture2D(map, vec2({no_v}, {roughness})).rgb");
        folder.write("my.frag", plain("uniform sampler2D map;", &color));
        let actual = colors(&folder, "my.frag --set bind.map=brdf_table")[0];
        let (v, k) = (DVec3::new(f64::sqrt(1.0 - no_v * no_v), no_v, 0.0), roughness * roughness / 2.0);
        let term = |(l, area): (DVec3, f64)| {
            let (h, masking) = ((l + v).normalize(), |cosine: f64| cosine / (cosine * (1.0 - k) + k));
            let fresnel = (1.0 - v.dot(h)).powi(5);
            DVec3::new(1.0 - fresnel, fresnel, 0.0) * ggx(h.y, roughness) * masking(l.y) * masking(no_v) / (4.0 * no_v)
                * area
        };
        let expected: DVec3 = directions(256).filter(|(l, _)| l.y > 0.0).map(term).sum();
        assert!(DVec3::from(actual).abs_diff_eq(expected, 0.01), "{color}: {actual:?} is not {expected}");
    }
}

#[test]
fn a_cube_of_shadows_holds_the_distance_in_each_direction() {
    let folder = Folder::new();
    let distance = |to: &str| format!("reach * textureCube(map, vec3({to})).r");
    // From the light, in a cube whose corners are 1 from its centre.
    let color = ["1, 0, 0", "0.2, -1, 0.1", "0, 0.5, -1"].map(distance).join(", ");
    folder.write("my.frag", plain("uniform samplerCube map; uniform float reach;", &format!("vec3({color})")));
    let keys = "--set light.position=0.1,0.2,-0.3 --set bind.map=shadow_cube --set bind.reach=shadow_far";
    let (actual, half) = (DVec3::from(colors(&folder, &format!("my.frag cube {keys}"))[0]), 3f64.sqrt().recip());
    let expected = DVec3::new(half - 0.1, (half + 0.2) * 1.05f64.sqrt(), (half - 0.3) * 1.25f64.sqrt());
    assert!(actual.abs_diff_eq(expected, 0.003), "{actual} is not {expected}");
}
