//! Shadow maps, the environment's tables and a material's maps are told by how they are read.

use super::super::{SMALL, assert_color, colors, write_image};
use super::{SCENE, WORLD_VERTEX, assert_feeds, fragment, pair};
use crate::support::differing;

#[test]
fn a_shadow_map_and_its_matrix_shade_as_the_traced_shadow_does() {
    let lit = "c += 0.6 * max(dot(N, u0), 0.0) *";
    for (kind, body, matrix) in [
        ("sampler2D", "vec3 q = s.xyz / s.w * 0.5 + 0.5; LIT float(texture(t0, q.xy).r >= q.z)", "light_matrix"),
        ("sampler2DShadow", "LIT textureProj(t0, s)", "shadow_matrix"),
        (
            "sampler2D",
            "s = m2 * s; vec3 q = s.xyz / s.w * 0.5 + 0.5; LIT float(texture(t0, q.xy).z >= q.z)",
            "light_view",
        ),
        ("sampler2DShadow", "LIT shadow2DProj(t0, bias * s).r", "light_matrix"),
    ] {
        let body = format!("vec4 s = m3 * vec4(p, 1); {}", body.replace("LIT", lit));
        let folder = pair(
            WORLD_VERTEX,
            &fragment(&format!("uniform vec3 u0; uniform mat4 m2, m3, bias; uniform {kind} t0;"), &body),
        );
        assert_feeds(&folder, "my.vert my.frag", &[("m3", matrix)]);
        let draw = |inputs: &str| folder.render(&format!("{inputs} {SCENE} --set light.direction=-1,0.5,0.2 {SMALL}"));
        let [own, shadowed, open] = ["my.vert my.frag", "lambert --set light.shadows=true", "lambert"].map(draw);
        let (wrong, shadow) = (differing(&own, &shadowed, 20), differing(&open, &shadowed, 20));
        assert!(shadow > 100 && wrong < shadow / 5, "{kind}: {wrong} of {shadow}");
    }
}

#[test]
fn a_ramp_of_one_dimension_runs_from_black_to_white_until_it_has_an_image() {
    let folder = pair(
        WORLD_VERTEX,
        &fragment("uniform vec3 u0; layout(binding = 3) uniform sampler1D t0;", "c = texture(t0, dot(N, u0)).rgb"),
    );
    let [shade, ..] = colors(&folder, "my.vert my.frag plane --set light.direction=4,0,3")[0];
    assert!((shade - 0.6).abs() < 0.01, "{shade}");
    write_image(&folder, "red.png", [2, 1], [102, 0, 0]);
    assert_color(&folder, "my.vert my.frag plane red.png", [0.4, 0.0, 0.0]);
}

#[test]
fn the_tables_of_image_based_lighting_are_told_apart() {
    let body = "vec3 V = normalize(u0 - p); vec2 k = texture(t2, vec2(max(dot(N, V), 0.0), 0.5)).rg;
        c = 0.5 * texture(t0, N).rgb + textureLod(t1, reflect(-V, N), 2.0).rgb * (0.04 * k.x + k.y)";
    let folder =
        pair(WORLD_VERTEX, &fragment("uniform vec3 u0; uniform samplerCube t0, t1; uniform sampler2D t2;", body));
    let feeds = [("t0", "irradiance_map"), ("t1", "prefiltered_map"), ("t2", "brdf_table"), ("u0", "camera_position")];
    assert_feeds(&folder, "my.vert my.frag --env furnace", &feeds);
}

#[test]
fn samplers_take_the_materials_maps_by_their_use() {
    let vertex = WORLD_VERTEX
        .replace("out vec3 p, n;", "in vec2 a2; out vec3 p, n; out vec2 st;")
        .replace("p = vec3", "st = a2; p = vec3");
    let body = "c = texture(t0, st).rgb + texture(t1, st).rgb * max(dot(N, u0), 0.0)";
    let folder = pair(&vertex, &fragment("in vec2 st; uniform vec3 u0; uniform sampler2D t0, t1;", body));
    let light = "--set light.direction=0,0,1";
    assert_color(&folder, &format!("my.vert my.frag plane {light}"), [0.7; 3]);

    write_image(&folder, "red.png", [2, 2], [102, 0, 0]);
    write_image(&folder, "blue.png", [2, 2], [0, 0, 51]);
    folder.write("a.mtl", "newmtl a\nKd 1 1 1\nKe 1 1 1\nmap_Kd red.png\nmap_Ke blue.png\n");
    folder
        .write("a.obj", "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n");
    assert_color(&folder, &format!("my.vert my.frag a.obj {light}"), [0.4, 0.0, 0.2]);
}
