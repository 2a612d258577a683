//! Colours and numbers start at values that suit their use.

use glam::DVec3;

use super::super::{assert_color, plain};
use super::{WORLD_VERTEX, assert_feeds, assert_on_plane, facing, fragment, pair};
use crate::support::Folder;

const UP: [f64; 3] = [0.0, 0.0, 1.0];
const LIGHT: &str = "--set light.direction=0,0,1 --set light.color=1,0.5,0";

#[test]
fn the_ambient_term_is_dim() {
    let lit = "max(dot(N, u0), 0.0)";
    let named = pair(WORLD_VERTEX, &fragment("uniform vec3 u0, Ka, Kd;", &format!("c = Ka + Kd * {lit}")));
    assert_on_plane(&named, LIGHT, DVec3::splat(0.1 + 0.7 * facing(UP)));

    let declarations = "struct A { vec3 a, b, c; }; struct B { vec3 a, b; }; uniform B u2; uniform A u1;";
    let folder = pair(WORLD_VERTEX, &fragment(declarations, "c = u2.a * u1.b + u2.b * u1.c * max(dot(N, u1.a), 0.0)"));
    assert_feeds(
        &folder,
        "my.vert my.frag",
        &[("u1.b", "ambient"), ("u1.c", "light_power"), ("u2.a", "none"), ("u2.b", "none")],
    );
    assert_on_plane(
        &folder,
        &format!("{LIGHT} --set scene.ambient=0.2"),
        0.7 * (0.2 + DVec3::new(1.0, 0.5, 0.0) * facing(UP)),
    );
}

#[test]
fn a_sum_starts_at_zero_and_the_diffuse_colour_leaves_room_for_a_bright_constant() {
    let folder = pair(
        WORLD_VERTEX,
        &fragment(
            "uniform vec3 u0, u1;",
            "float sum; for (int i = 0; i < 2; i++) sum += 0.5 * dot(N, u0); c = 0.45 + u1 * sum",
        ),
    );
    assert_on_plane(&folder, LIGHT, DVec3::splat(0.45 + 0.4 * facing(UP)));
}

#[test]
fn fog_starts_clear_and_a_gamma_at_its_usual_value() {
    for (body, power) in [
        ("c = mix(u1, c, exp(-u2 * length(eye - p)))", 1.0),
        ("c = mix(c, u1, clamp((length(eye - p) - u2) / (u3 - u2), 0.0, 1.0))", 1.0),
        ("c = pow(c, vec3(1.0 / u2))", 1.0 / 2.2),
    ] {
        let folder = pair(
            WORLD_VERTEX,
            &fragment(
                "uniform vec3 u0, u1, eye; uniform float u2, u3;",
                &format!("c = vec3(1, 1, 0) * dot(N, u0); {body}"),
            ),
        );
        assert_on_plane(&folder, LIGHT, DVec3::new(1.0, 1.0, 0.0) * facing(UP).powf(power));
    }
}

#[test]
fn limits_start_where_the_surface_shows() {
    for (declarations, body) in [
        ("uniform float u1, u2;", "if (abs(n.y) + 0.5 < u1) discard; if (abs(n.y) + 0.5 > u2) discard"),
        ("uniform vec4 u1;", "if (dot(vec4(p, 1), u1) < 0.5) discard"),
        ("uniform Block { float u1; } b;", "c /= b.u1"),
    ] {
        let folder = pair(
            WORLD_VERTEX,
            &fragment(&format!("uniform vec3 u0; {declarations}"), &format!("c += dot(N, u0); {body}")),
        );
        assert_on_plane(&folder, LIGHT, DVec3::splat(facing(UP)));
    }
}

#[test]
fn only_whole_words_of_a_name_count() {
    let folder = Folder::new();
    for (declaration, expected) in [
        ("vec3 indirectColor", 0.7),
        ("vec3 exposure", 1.0),
        ("float lightPower", 1.0),
        ("float lifetime", 1.0),
        ("float shininess", 32.0),
    ] {
        let name = declaration.split(' ').nth(1).unwrap();
        folder.write("my.frag", plain(&format!("uniform {declaration};"), &format!("vec3({name})")));
        assert_color(&folder, "my.frag", [expected; 3]);
    }
}

#[test]
fn glslviewers_values_are_fed() {
    let folder = Folder::new();
    for (declaration, value, options, expected) in [
        ("vec3 u_cameraTarget", "u_cameraTarget", "--set camera.target=0.1,0.2,0.3", [0.1, 0.2, 0.3]),
        ("float u_cameraFov", "vec3(u_cameraFov)", "--set camera.fov=90", [std::f64::consts::FRAC_PI_2; 3]),
        ("float u_cameraExposure", "vec3(u_cameraExposure * 38400.0)", "", [1.0; 3]),
        ("vec3 u_lightDirection", "u_lightDirection", "--set light.direction=0,3,4", [0.0, 0.6, 0.8]),
        ("vec3 u_model", "u_model + 0.5", "", [0.5; 3]),
    ] {
        assert_color(
            folder.write("my.frag", plain(&format!("uniform {declaration};"), value)),
            &format!("my.frag {options}"),
            expected,
        );
    }
    // As a radius, the falloff is where a hundredth of the light is left.
    let declarations = "varying vec4 v_position; uniform vec3 u_light; uniform float u_lightFalloff;";
    folder.write("my.frag", plain(declarations, "vec3(length(u_light - v_position.xyz) / u_lightFalloff)"));
    assert_color(&folder, "my.frag plane --set light.position=0,0,5 --set light.falloff=0.99", [0.5; 3]);

    folder.write("bare.obj", "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nf 1 2 3\n");
    folder.write("my.frag", plain("varying vec2 v_texcoord;", "v_texcoord, 0.0"));
    assert_color(&folder, "my.frag bare.obj --set mesh.fit=false --set camera.target=0.5,0,0", [0.75, 0.5, 0.0]);
}
