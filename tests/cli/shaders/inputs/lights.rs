//! Lights and the eye: their sense, their arrays, their attenuation and their cones.

use glam::DVec3;

use super::super::{SMALL, assert_silent, check, colors, plain};
use super::{
    EYE, NORMAL, PLANE, VIEW_VERTEX, WORLD_VERTEX, assert_feeds, assert_lambert, assert_on_plane, facing, fragment,
    pair,
};
use crate::support::{Folder, assert_alike, assert_says, centre, rgb};

const TOWARDS: [f64; 3] = [0.2, -0.1, 1.0];
const LIGHT: &str = "--set light.direction=0.2,-0.1,1";

#[test]
fn a_direction_points_the_way_that_the_shader_needs() {
    for cosine in [
        "dot(N, u0)",
        "dot(N, -u0)",
        "-dot(u0, N)",
        "dot(-N, normalize(u0))",
        "dot(N, -normalize(p - u0))",
        "dot(N, normalize(u0 - u1))",
        "dot(N, -normalize(u0 - u1))",
        "dot(N, normalize(u0 + p))",
    ] {
        for vertex in [WORLD_VERTEX, VIEW_VERTEX] {
            assert_lambert(
                &pair(vertex, &fragment("uniform vec3 u0, u1;", &format!("c += 0.6 * max({cosine}, 0.0)"))),
                "my.vert my.frag",
            );
        }
    }
}

#[test]
fn the_eye_is_told_from_the_light_whatever_they_are_called() {
    let (l, v) = (DVec3::from(TOWARDS).normalize(), EYE.normalize());
    let (phong, blinn) = ((-l).reflect(NORMAL).dot(v), NORMAL.dot((l + v).normalize()));
    for (highlight, cosine) in [
        ("dot(reflect(-L, N), V)", phong),
        ("dot(2.0 * dot(N, L) * N - L, V)", phong),
        ("dot(N, normalize(L + V))", blinn),
    ] {
        for (vertex, eye) in [(WORLD_VERTEX, "lightPosition - p"), (VIEW_VERTEX, "-p")] {
            let body = format!(
                "vec3 V = normalize({eye}), L = normalize(eyePosition - p);
                c = u0 * max(dot(N, L), 0.0) + u1 * pow(max({highlight}, 0.0), u2)"
            );
            let folder =
                pair(vertex, &fragment("uniform vec3 lightPosition, eyePosition, u0, u1; uniform float u2;", &body));
            assert_on_plane(&folder, LIGHT, DVec3::splat(0.7 * facing(TOWARDS) + 0.5 * cosine.powi(32)));
        }
    }
}

#[test]
fn the_scenes_lights_fill_an_array_and_the_rest_is_dark() {
    let term = |at: &str, color: &str| format!("c += {color} * max(dot(N, normalize({at} - p)), 0.0)");
    for (declarations, body) in [
        (
            "struct S { vec3 a, b; }; uniform S u0[4];",
            format!("for (int i = 0; i < 4; i++) {}", term("u0[i].a", "u0[i].b")),
        ),
        ("uniform vec3 u0[4], u1[4];", format!("for (int i = 0; i < 4; ++i) {}", term("u0[i]", "u1[i]"))),
        (
            "uniform vec3 u0[4], u1[4]; uniform int u2;",
            format!("for (int i = 0; i < u2; i++) {}", term("u0[i]", "u1[i]")),
        ),
        (
            "struct S { int e; vec3 a, b; }; uniform B { S u0[3]; };",
            format!("for (int i = 0; i < 3; i++) {{ if (u0[i].e == 0) continue; {}; }}", term("u0[i].a", "u0[i].b")),
        ),
        ("uniform vec3 u0, u1, u2, u3, u4, u5;", [term("u0", "u1"), term("u2", "u3"), term("u4", "u5")].join(";")),
    ] {
        let folder = pair(WORLD_VERTEX, &fragment(declarations, &body));
        assert_on_plane(&folder, LIGHT, DVec3::splat(facing(TOWARDS)));
        let second =
            "--set light.color=1,0,0 --set light2.position=3,3,3 --set light2.color=0,1,0 --set light2.intensity=0.5";
        assert_on_plane(
            &folder,
            &format!("{LIGHT} {second}"),
            DVec3::new(facing(TOWARDS), 0.5 * facing([1.0; 3]), 0.0),
        );
    }
}

#[test]
fn each_light_goes_to_the_code_for_its_kind() {
    let declarations = "struct D { vec3 a, b; }; struct P { vec3 a, b; }; uniform P u1[2]; uniform D u0;";
    let body = "c.r = (u0.b * max(dot(N, -u0.a), 0.0)).r;
        for (int i = 0; i < 2; i++) c.g += (u1[i].b * max(dot(N, normalize(u1[i].a - p)), 0.0)).g";
    let folder = pair(WORLD_VERTEX, &fragment(declarations, body));
    assert_on_plane(&folder, LIGHT, DVec3::X * facing(TOWARDS));
    assert_on_plane(&folder, "--set light.position=3,3,3", DVec3::Y * facing([1.0; 3]));

    for (member, test) in [("int k; vec3 a", "u0.k == 2"), ("vec4 a", "u0.a.w == 0.0")] {
        let body = format!("if ({test}) c.r = dot(N, normalize(u0.a.xyz)); else c.g = dot(N, normalize(u0.a.xyz - p))");
        let folder = pair(WORLD_VERTEX, &fragment(&format!("struct S {{ {member}; }}; uniform S u0;"), &body));
        assert_on_plane(&folder, LIGHT, DVec3::X * facing(TOWARDS));
        assert_on_plane(&folder, "--set light.position=3,3,3", DVec3::Y * facing([1.0; 3]));
    }
}

#[test]
fn an_attenuated_light_still_lights_the_mesh() {
    let declarations = "struct S { vec3 a, b; float k0, k1, k2; vec3 k; }; uniform S u0;";
    for factor in [
        "u0.b / (d * d)",
        "u0.b / (u0.k0 + u0.k1 * d + u0.k2 * d * d)",
        "u0.b / (u0.k.x + u0.k.y * d + u0.k.z * d * d)",
        "u0.b * clamp(1.0 - d / u0.k0, 0.0, 1.0)",
        "vec3(50.0 / (d * d))",
    ] {
        let body = format!("float d = length(u0.a - p); c = {factor} * max(dot(N, normalize(u0.a - p)), 0.0)");
        let folder = pair(WORLD_VERTEX, &fragment(declarations, &body));
        let lights = ["--set light.direction=0,0,1", "--set light.position=0,0,30"];
        // Constants alone cannot be made up for where the scene places the light.
        for light in lights.iter().take(if factor.contains("u0.b") { 2 } else { 1 }) {
            let [brightness, ..] = colors(&folder, &format!("my.vert my.frag sphere {light}"))[0];
            assert!((0.9..1.1).contains(&brightness), "{factor} {light}: {brightness}");
        }
    }
    let body =
        "float d = distance(u0.a, p); c = u0.b * dot(N, normalize(u0.a - p)) / (u0.k0 + u0.k1 * d + u0.k2 * d * d)";
    let expected = DVec3::splat(facing([0.0, 0.0, 1.0]) / (1.0 + 0.25 * 4.0));
    assert_on_plane(
        &pair(WORLD_VERTEX, &fragment(declarations, body)),
        "--set light.position=0,0,2 --set light.falloff=0.25",
        expected,
    );
}

#[test]
fn a_cone_is_fed_in_the_unit_that_the_shader_needs() {
    for inside in [
        "dot(-L, u1) > u2",
        "dot(L, u1) > cos(radians(u2))",
        "acos(dot(-L, normalize(u1))) < u2",
        "degrees(acos(dot(L, -u1))) < u2",
        "smoothstep(u2, u3, dot(-L, u1)) > 0.0",
        "(dot(-L, u1) - u2) / (u3 - u2) > 0.0",
    ] {
        let body = format!("vec3 L = normalize(u0 - p); if ({inside}) c += dot(N, L)");
        let folder = pair(WORLD_VERTEX, &fragment("uniform vec3 u0, u1; uniform float u2, u3;", &body));
        // The origin is 14.04 degrees off the axis.
        for (cone, is_lit) in [(29, true), (27, false)] {
            let spot = format!("--set light.position=0,0,4 --set light.target=1,0,0 --set light.cone={cone}");
            assert_on_plane(&folder, &spot, DVec3::splat(f64::from(is_lit) * facing([0.0, 0.0, 1.0])));
        }
    }
}

#[test]
fn a_spot_shader_shows_a_spot_under_the_default_light() {
    let folder = Folder::new();
    let declarations =
        "varying vec4 v_position; struct L { vec3 position, direction; float cutOff; }; uniform L light;";
    let inside = "dot(normalize(v_position.xyz - light.position), normalize(light.direction)) > light.cutOff";
    folder.write("my.frag", plain(declarations, &format!("{inside} ? vec3(1, 0, 0) : vec3(0, 0, 1)")));
    let picture = folder.render(&format!("my.frag sphere --set light.direction=0,0,1 {SMALL}"));
    assert_eq!([centre(&picture), rgb(&picture, 14, 48)], [[255, 0, 0], [0, 0, 255]]);
}

#[test]
fn a_light_with_a_target_is_one_light_in_a_reflection_too() {
    let body = "vec3 L = normalize(u0.a - u0.b); c = u0.c * dot(N, L) + pow(max(dot(reflect(-L, N), normalize(-p)), 0.0), 900.0)";
    let folder = pair(VIEW_VERTEX, &fragment("struct S { vec3 b, a, c; }; uniform S u0;", body));
    assert_feeds(
        &folder,
        "my.vert my.frag",
        &[("u0.a", "light_position_in_view"), ("u0.b", "light_target_in_view"), ("u0.c", "light_power")],
    );
}

#[test]
fn a_lit_mesh_that_is_flat_or_burnt_out_gets_a_warning() {
    for (body, looks) in
        [("c += 9.0 * dot(N, u0)", "is burnt out to white"), ("c += min(0.3, 2.0 + dot(N, u0))", "is of one colour")]
    {
        let folder = pair(WORLD_VERTEX, &fragment("uniform vec3 u0;", body));
        assert_says(&folder.render_saying(&format!("my.vert my.frag sphere {SMALL}")).1, &[looks]);
    }
}

#[test]
fn a_switch_starts_where_the_lighting_runs() {
    for body in [
        "if (u1) c += LIT",
        "c = u1 ? vec3(1) : vec3(LIT)",
        "if (u2 == 3) c += LIT; else if (u2 == 1) c += 1.0",
        "switch (u2) { case 0: c += 1.0; break; case 2: c += LIT; break; }",
    ] {
        let body = body.replace("LIT", "0.6 * max(dot(N, u0), 0.0)");
        assert_lambert(
            &pair(WORLD_VERTEX, &fragment("uniform vec3 u0; uniform bool u1; uniform int u2;", &body)),
            "my.vert my.frag",
        );
    }
}

#[test]
fn no_locals_name_changes_a_picture() {
    let draw = |local: &str| {
        let body = format!("float {local} = 1.0; c += {local} * max(dot(N, normalize(lightPos - p)), 0.0)");
        pair(WORLD_VERTEX, &fragment("uniform vec3 lightPos;", &body))
            .render(&format!("my.vert my.frag sphere {SMALL}"))
    };
    ["flatten", "attenuation", "falloff"].iter().for_each(|name| assert_alike(&draw(name), &draw("k"), name));
}

#[test]
fn a_listed_name_keeps_its_meaning_and_a_clash_is_named() {
    let folder =
        pair(WORLD_VERTEX, &fragment("struct S { vec3 direction; }; uniform S light;", "c += dot(N, light.direction)"));
    assert_on_plane(&folder, LIGHT, DVec3::splat(-facing(TOWARDS)));
    assert_says(
        &check(&folder, "my.vert my.frag")[0].text,
        &["the way that the light travels", "bind.light.direction=light_direction"],
    );
    let folder = pair(WORLD_VERTEX, &fragment("uniform vec3 viewPos;", "c += dot(N, normalize(viewPos - p))"));
    assert_feeds(&folder, "my.vert my.frag", &[("viewPos", "camera_position")]);
}

#[test]
fn a_light_that_reaches_nothing_is_named() {
    let fixed = pair(WORLD_VERTEX, &fragment("", "c += dot(N, vec3(0, 0.6, 0.8))"));
    assert_says(
        &check(&fixed, "my.vert my.frag")[0].text,
        &["the scene's light reaches nothing", "a light of its own"],
    );

    let own =
        pair(VIEW_VERTEX, &fragment("uniform vec3 u0 = vec3(9);", "c += 0.6 * max(dot(N, normalize(u0 - p)), 0.0)"));
    assert_says(
        &check(&own, "my.vert my.frag")[0].text,
        &["`u0` has a value of its own", "bind.u0=light_position_in_view"],
    );
    assert_lambert(&own, "my.vert my.frag");
    assert_feeds(&own, &format!("my.vert my.frag {LIGHT} --set u0=1,2,3"), &[("u0", "none")]);

    let unlit = pair(WORLD_VERTEX, &fragment("", "c = N"));
    assert_silent(&unlit, "my.vert my.frag");
    assert_says(&unlit.ok("check my.vert my.frag").stdout, &["The scene's light reaches none of them"]);
    assert_says(
        &check(&unlit, &format!("my.vert my.frag {PLANE} {LIGHT}"))[0].text,
        &["the scene's light reaches nothing"],
    );

    let one = pair(WORLD_VERTEX, &fragment("uniform vec3 u0;", "c += dot(N, u0)"));
    assert_says(&check(&one, "my.vert my.frag --set light2.direction=1,0,0")[0].text, &["`light2` reaches nothing"]);
}

#[test]
fn a_vector_whose_w_picks_the_kind_keeps_the_sense_of_its_direction() {
    for (sign, feed) in [("", "light_vector"), ("-", "light_travel_vector")] {
        let body = format!(
            "vec3 L; if (u0.w < 0.5) L = normalize({sign}u0.xyz); else L = normalize(u0.xyz - p); c += 0.6 * max(dot(N, L), 0.0)"
        );
        let folder = pair(WORLD_VERTEX, &fragment("uniform vec4 u0;", &body));
        assert_feeds(&folder, "my.vert my.frag", &[("u0", feed)]);
        assert_lambert(&folder, "my.vert my.frag");
    }
}

#[test]
fn an_attenuation_in_a_dot_product_lets_the_light_through() {
    let body = "float d = length(u0 - p); c += 0.6 * max(dot(N, (u0 - p) / d), 0.0) / dot(vec3(1, d, d * d), u1)";
    let folder = pair(WORLD_VERTEX, &fragment("uniform vec3 u0, u1;", body));
    assert_on_plane(&folder, "--set light.position=1,2,2", DVec3::splat(0.6 * facing([1.0, 2.0, 2.0])));
}

#[test]
fn a_fallback_for_a_black_sum_leaves_the_terms_as_they_are() {
    let body = "c = u1 + u2 * max(dot(N, u0), 0.0); if (c == vec3(0)) c = vec3(1, 0, 0)";
    let folder = pair(WORLD_VERTEX, &fragment("uniform vec3 u0, u1, u2;", body));
    assert_feeds(&folder, "my.vert my.frag", &[("u0", "light_direction"), ("u1", "ambient")]);
}
