//! Shadow maps and the environment's tables, under glslViewer's names.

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
