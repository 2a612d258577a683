//! Matrices, spaces and attributes.

use super::super::{SMALL, assert_silent, check, plain};
use super::{SCENE, VIEW_VERTEX, WORLD_VERTEX, assert_feeds, assert_lambert, fragment, pair};
use crate::support::{Folder, assert_alike, assert_near, assert_says, centre};

fn directional() -> String {
    fragment("uniform vec3 u0;", "c += 0.6 * max(dot(N, u0), 0.0)")
}

fn positional() -> String {
    fragment("uniform vec3 u0;", "c += 0.6 * max(dot(N, normalize(u0 - p)), 0.0)")
}

#[test]
fn any_chain_of_matrices_gives_the_models_picture() {
    for (uniforms, body) in [
        ("mat4 m0, m1; uniform mat3 m2", "p = (m1 * P).xyz; n = m2 * a1; gl_Position = m0 * P"),
        ("mat4 m0, m1, m2", "p = (m0 * P).xyz; n = (m2 * vec4(a1, 1)).xyz; gl_Position = m1 * vec4(p, 1)"),
        ("mat4 m0, m1, m2", "mat4 k = m1 * m0; p = (k * P).xyz; n = a1 * inverse(mat3(k)); gl_Position = m2 * k * P"),
        ("mat4 m0, m1, m2", "p = (m0 * P).xyz; n = (vec4(a1, 0) * m2).xyz; gl_Position = m1 * P"),
        ("mat4 m0, m1; uniform mat3 m2", "p = (P * m0).xyz; n = a1 * m2; gl_Position = P * m0 * m1"),
        (
            "mat4 model, view, projection",
            "p = (P * model).xyz; n = a1 * transpose(inverse(mat3(model))); gl_Position = P * model * view * projection",
        ),
        (
            "mat4 model, m0, m1, m2",
            "p = (model * m0 * m1 * P).xyz; n = transpose(inverse(mat3(model))) * a1; gl_Position = m2 * vec4(p, 1)",
        ),
        ("mat4 m0, m1, m2", "p = (m0 * P).xyz; n = mat3(m2) * a1; gl_ClipDistance[0] = -1.0; gl_Position = m1 * P"),
        ("mat4 m[3]", "p = (m[2] * P).xyz; n = mat3(m[0]) * a1; gl_Position = m[1] * m[2] * P"),
        ("Block { mat4 m0, m1; mat3 m2; }", "p = (m0 * P).xyz; n = m2 * a1; gl_Position = m1 * m0 * P"),
        ("Block { mat4 m0, m1; mat3 m2; } b", "p = (b.m0 * P).xyz; n = b.m2 * a1; gl_Position = b.m1 * b.m0 * P"),
        ("mat4 m1; in mat4 m0; in mat3 m2", "p = (m0 * P).xyz; n = m2 * a1; gl_Position = m1 * m0 * P"),
    ] {
        let vertex = format!(
            "in vec3 a0, a1; out vec3 p, n; uniform {uniforms}; void main() {{ vec4 P = vec4(a0, 1); {body}; }}"
        );
        assert_lambert(&pair(&vertex, &positional()), "my.vert my.frag");
    }
}

#[test]
fn values_are_followed_through_calls_structs_blocks_and_bones() {
    let vertex =
        "in vec3 a1; in vec4 weights; in vec3 a0; in ivec4 joints; uniform mat4 m0, m1, bones[8]; uniform mat3 m2;
        struct Corner { vec4 at; vec3 facing; }; out Data { vec3 both[2]; } data;
        void place(inout Corner own) { own.at = m0 * own.at; own.facing = m2 * own.facing; }
        vec4 project(Corner own) { if (own.at.w == 0.0) return vec4(0); return m1 * own.at; }
        void main() {
            mat4 skin = bones[joints.x] * weights.x + bones[joints.w] * weights.w;
            Corner own = Corner(skin * vec4(a0, 1), mat3(skin) * a1);
            place(own); data.both[0] = own.at.xyz; data.both[1] = own.facing; gl_Position = project(own);
        }";
    let fragment = "in Data { vec3 both[2]; } given; uniform vec3 u0; out vec4 o;
        void main() { o.rgb = vec3(0.6 * max(dot(normalize(given.both[1]), normalize(u0 - given.both[0])), 0.0)); o.a = 1.0; }";
    let folder = pair(vertex, fragment);
    let [own, expected] =
        ["my.vert my.frag", "lambert"].map(|inputs| folder.render_saying(&format!("{inputs} {SCENE} {SMALL}")).0);
    assert_alike(&own, &expected, "bones");
    let messages = Vec::from_iter(check(&folder, "my.vert my.frag").into_iter().map(|own| own.text));
    assert_eq!(messages.len(), 2, "{messages:?}");
    assert_says(&messages.concat(), &["no attribute `weights`", "no attribute `joints`"]);
}

#[test]
fn a_light_is_fed_in_the_space_that_the_shader_brings_it_from() {
    for (light, feed) in [
        ("u0", "light_position_in_view"),
        ("(m3 * vec4(u0, 1)).xyz", "light_position"),
        ("(m0 * vec4(u0, 1)).xyz", "light_position_in_object"),
    ] {
        let body = format!("c += 0.6 * max(dot(N, normalize({light} - p)), 0.0)");
        let folder = pair(VIEW_VERTEX, &fragment("uniform vec3 u0; uniform mat4 m0, m3;", &body));
        assert_lambert(&folder, "my.vert my.frag");
        assert_feeds(&folder, "my.vert my.frag", &[("u0", feed), ("m0", "model_view"), ("m2", "normal_matrix")]);
    }
}

#[test]
fn one_matrix_of_any_name_shows_the_sphere_round_and_from_the_front() {
    let vertex = "layout(location = 0) in vec3 p; layout(location = 1) in vec3 nrm; uniform mat4 MVP; out vec3 n;
        void main() { n = nrm; gl_Position = MVP * vec4(p, 1); }";
    let folder = pair(vertex, "in vec3 n; out vec4 c; void main() { c = vec4(vec3(max(normalize(n).z, 0.0)), 1); }");
    folder.write("own.frag", plain("varying vec3 v_normal;", "vec3(max(normalize(v_normal).z, 0.0))"));
    let [own, expected] =
        ["my.vert my.frag", "own.frag"].map(|inputs| folder.render(&format!("{inputs} sphere {SMALL}")));
    assert_alike(&own, &expected, "MVP");
    assert_near(centre(&own), [255; 3]);
}

#[test]
fn a_normal_of_four_numbers_is_not_moved_as_a_point_is() {
    let vertex = "in vec4 a0, a1; uniform mat4 m0, m1; out vec3 p, n; void main() { p = (m0 * a0).xyz; n = (m0 * a1).xyz; gl_Position = m1 * m0 * a0; }";
    super::assert_on_plane(
        &pair(vertex, &directional()),
        "--set light.direction=0,0,1",
        glam::DVec3::splat(0.6 * super::facing([0.0, 0.0, 1.0])),
    );
}

#[test]
fn a_normal_matrix_turns_with_the_mesh() {
    let vertex = "in vec3 aPos, aNormal; uniform mat4 model, view, projection; uniform mat3 normalMatrix; out vec3 n;
        void main() { n = normalMatrix * aNormal; gl_Position = projection * view * model * vec4(aPos, 1); }";
    let folder = pair(vertex, "in vec3 n; out vec4 c; void main() { c = vec4(vec3(max(normalize(n).z, 0.0)), 1); }");
    assert_near(centre(&folder.render(&format!("my.vert my.frag sphere --set mesh.turn=180 {SMALL}"))), [255; 3]);
}

#[test]
fn glslviewers_normal_matrix_goes_by_the_normal_that_it_is_applied_to() {
    let folder = Folder::new();
    let color =
        "vec3(0.6 * max(dot(normalize(u_normalMatrix * v_normal), normalize(mat3(u_viewMatrix) * u_light)), 0.0))";
    let declarations =
        "varying vec3 v_normal; uniform mat3 u_normalMatrix; uniform mat4 u_viewMatrix; uniform vec3 u_light;";
    assert_lambert(folder.write("my.frag", plain(declarations, color)), "my.frag");
}

#[test]
fn a_light_in_tangent_space_lights_a_normal_map() {
    for to_tangent_space in [
        "transpose(mat3(T, B, M)) * l",
        "vec3(dot(l, T), dot(l, B), dot(l, M))",
        "mat3(T.x, B.x, M.x, T.y, B.y, M.y, T.z, B.z, M.z) * l",
    ] {
        let vertex = format!(
            "in vec3 a0, a1, a2; in vec2 a3; uniform mat4 m0, m1; uniform mat3 m2; uniform vec3 u0; out vec3 L; out vec2 st;
            void main() {{
                vec3 M = normalize(m2 * a1), T = normalize(m2 * a2), B = cross(M, T), l = u0 - vec3(m0 * vec4(a0, 1));
                L = normalize({to_tangent_space}); st = a3; gl_Position = m1 * m0 * vec4(a0, 1);
            }}"
        );
        let fragment = "in vec3 L; in vec2 st; uniform sampler2D t0; out vec4 o;
            void main() { o = vec4(vec3(max(dot(texture(t0, st).xyz * 2.0 - 1.0, L), 0.0)), 1); }";
        let folder = pair(&vertex, fragment);
        assert_feeds(
            &folder,
            "my.vert my.frag",
            &[("a1", "normal"), ("a2", "tangent"), ("a3", "uv"), ("u0", "light_position_in_view")],
        );
        super::assert_on_plane(
            &folder,
            "--set light.direction=-1,2,2",
            glam::DVec3::splat(super::facing([-1.0, 2.0, 2.0])),
        );
    }
}

#[test]
fn a_transform_that_reaches_nothing_is_named() {
    let with = |position: &str| {
        format!(
            "in vec3 aPos, aNormal; uniform mat4 model, view, projection; out vec3 p, n; void main() {{ p = aPos; n = aNormal; gl_Position = {position}; }}"
        )
    };
    for (position, what) in [
        ("projection * view * vec4(aPos, 1)", "the mesh's transform reaches nothing"),
        ("projection * model * vec4(aPos, 1)", "the camera's place reaches nothing"),
        ("vec4(aPos, 1)", "the mesh's transform, the camera's place and the camera's projection reach nothing"),
    ] {
        let messages = check(&pair(&with(position), &directional()), "my.vert my.frag");
        assert_says(&messages[0].text, &[what]);
    }
    assert_silent(
        &pair(&with("projection * view * vec4(aPos, 1)"), &directional()),
        "my.vert my.frag --set bind.view=model_view",
    );
}

#[test]
fn a_normal_and_a_light_in_two_spaces_are_named_once_that_shows() {
    let folder = pair(&WORLD_VERTEX.replace("transpose(inverse(mat3(m0))) * a1", "a1"), &positional());
    assert_silent(&folder, "my.vert my.frag");
    assert_says(
        &check(&folder, &format!("my.vert my.frag {SCENE}"))[0].text,
        &["a normal in object space with a light in world space"],
    );
}
