//! Each name that another tool feeds gets the value that its shaders expect.

use super::{assert_close, assert_color, brdf, colors, plain, write_image};
use crate::support::Folder;

/// The camera is at 0,3,4, and so 5 from the origin, where the centre of the picture shows the plane.
const SCENE: &str = "plane --set mesh.fit=false --set mesh.scale=2 --set camera.position=0,3,4 --set camera.fov=90 \
    --set light.position=1,2,3 --set light.color=1,0.5,0.25 --set light.intensity=2 --set light.falloff=0.3 \
    --set scene.time=1.5 --set scene.mouse=1,0.5 --set scene.drag=1,0.5,0,1";

/// Writes one shader for each expression, and holds each to its value.
#[track_caller]
fn assert_values(folder: &Folder, rows: &[(&str, &str, [f64; 3])], shader: fn(&str, &str) -> String, options: &str) {
    let names: Vec<_> = (0..rows.len()).map(|index| format!("{index}.frag")).collect();
    for (name, (declarations, expression, _)) in names.iter().zip(rows) {
        folder.write(name, shader(declarations, expression));
    }
    let colors = colors(folder, &format!("{} {SCENE} {options}", names.join(" ")));
    assert_eq!(colors.len(), rows.len());
    for (color, (_, expression, expected)) in colors.into_iter().zip(rows) {
        assert_close(color, *expected, expression);
    }
}

#[test]
fn glsl_viewers_uniforms_are_fed() {
    let rows = [
        ("uniform float u_time, u_delta; uniform int u_frame;", "u_time, 60.0 * u_delta, u_frame", [1.5, 1.0, 90.0]),
        ("uniform vec2 u_resolution; uniform float u_pixelDensity;", "u_resolution, u_pixelDensity", [33.0, 33.0, 1.0]),
        ("uniform vec2 u_mouse; uniform vec4 u_date;", "u_mouse, u_date.w", [33.0, 16.5, 1.5]),
        ("", "gl_FragCoord.xy, 0.0", [16.5, 16.5, 0.0]),
        ("uniform vec3 u_camera;", "u_camera", [0.0, 3.0, 4.0]),
        ("uniform vec3 u_light;", "u_light", [1.0, 2.0, 3.0]),
        ("uniform vec3 u_lightColor;", "u_lightColor", [1.0, 0.5, 0.25]),
        (
            "uniform float u_lightIntensity, u_lightFalloff, u_cameraDistance;",
            "u_lightIntensity, u_lightFalloff, u_cameraDistance",
            [2.0, 0.3, 5.0],
        ),
        (
            "uniform mat4 u_modelMatrix;",
            "(u_modelMatrix * vec4(1, 2, 3, 0)).xyz / length(u_modelMatrix[0])",
            [1.0, 2.0, 3.0],
        ),
        ("uniform mat4 u_viewMatrix;", "u_viewMatrix[3].xyz", [0.0, 0.0, -5.0]),
        ("uniform mat4 u_inverseViewMatrix;", "u_inverseViewMatrix[3].xyz", [0.0, 3.0, 4.0]),
        ("uniform mat4 u_projectionMatrix;", "(u_projectionMatrix * vec4(1, 2, -3, 1)).xyw", [1.0, 2.0, 3.0]),
        ("uniform mat4 u_modelViewProjectionMatrix;", "u_modelViewProjectionMatrix[3].xyw", [0.0, 0.0, 5.0]),
        ("uniform mat3 u_normalMatrix;", "normalize(u_normalMatrix[2])", [0.0, -0.6, 0.8]),
        (
            "uniform mat4 u_inverseProjectionMatrix; uniform float u_cameraNearClip, u_cameraFarClip;
            float depth(float z) { vec4 p = u_inverseProjectionMatrix * vec4(0, 0, z, 1); return -p.z / p.w; }",
            "depth(-1.0) / u_cameraNearClip, depth(1.0) / u_cameraFarClip, 1.0",
            [1.0; 3],
        ),
    ];
    assert_values(&Folder::new(), &rows, plain, "");
}

#[test]
fn glsl_viewers_varyings_and_macros_are_there() {
    let rows = [
        ("varying vec4 v_position;", "v_position.xzw", [0.0, 0.0, 1.0]),
        ("varying vec3 v_normal;", "MODEL_VERTEX_NORMAL", [0.0, 0.0, 1.0]),
        ("varying vec2 v_texcoord;", "MODEL_VERTEX_TEXCOORD, 0.0", [0.5, 0.5, 0.0]),
        ("varying vec4 v_tangent;", "MODEL_VERTEX_TANGENT.xyw", [1.0, 0.0, 1.0]),
        ("varying mat3 v_tangentToWorld;", "v_tangentToWorld * vec3(1, 2, 3)", [1.0, 2.0, 3.0]),
        ("#ifndef MODEL_VERTEX_COLOR\nvarying vec4 v_color;\n#endif", "v_color.rgb", [1.0; 3]),
    ];
    let folder = Folder::new();
    assert_values(&folder, &rows, plain, "");
    folder.write("red.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    folder.write("my.frag", plain("varying vec4 v_color;", "MODEL_VERTEX_COLOR.rgb"));
    assert_color(&folder, "my.frag red.obj", [1.0, 0.0, 0.0]);
}

#[test]
fn attributes_are_known_by_name_or_by_location() {
    let rows = [
        ("in vec3 a_normal;", "a_normal", [0.0, 0.0, 1.0]),
        ("in vec2 a_texcoord;", "a_texcoord, 0", [0.5, 0.5, 0.0]),
        ("in vec4 a_color;", "a_color", [1.0; 3]),
        ("in vec4 a_tangent;", "a_tangent.xyw", [1.0, 0.0, 1.0]),
        ("layout(location = 1) in vec3 x;", "x", [0.0, 0.0, 1.0]),
        ("layout(location = 2) in vec2 x;", "x, 0", [0.5, 0.5, 0.0]),
        ("layout(location = 1) in vec2 x;", "x, 0", [0.5, 0.5, 0.0]),
        ("layout(location = 4) in vec3 aBitangent;", "aBitangent", [0.0, 1.0, 0.0]),
    ];
    let folder = Folder::new();
    folder.write("my.frag", plain("varying vec3 v;", "v"));
    for (declaration, value, expected) in rows {
        let main = format!("void main() {{ v = vec3({value}); gl_Position = vec4(p, 1); }}");
        folder.write(
            "my.vert",
            format!("#version 330\nlayout(location = 0) in vec3 p;\n{declaration}\nout vec3 v;\n{main}"),
        );
        assert_color(&folder, "my.vert my.frag plane", expected);
    }
}

#[test]
fn the_courses_uniforms_are_fed() {
    let rows = [
        ("uniform vec3 viewPos;", "viewPos", [0.0, 3.0, 4.0]),
        ("uniform vec3 camPos, cameraPos;", "camPos + cameraPos", [0.0, 6.0, 8.0]),
        ("uniform vec3 lightPos;", "lightPos", [1.0, 2.0, 3.0]),
        ("uniform vec3 lightColor;", "lightColor", [2.0, 1.0, 0.5]),
        ("struct Lamp { vec3 position; }; uniform Lamp light;", "light.position", [1.0, 2.0, 3.0]),
        ("uniform mat4 model, view, projection;", "(projection * view * model)[3].xyw", [0.0, 0.0, 5.0]),
    ];
    assert_values(&Folder::new(), &rows, plain, "");
}

#[test]
fn shadertoys_uniforms_are_fed() {
    let rows = [
        ("", "iResolution", [33.0, 33.0, 1.0]),
        ("", "at, iSampleRate", [16.5, 16.5, 44100.0]),
        ("", "iTime, iTimeDelta * iFrameRate, iFrame", [1.5, 1.0, 90.0]),
        ("uniform float iTime;", "iTime, iDate.w, iChannelTime[1]", [1.5; 3]),
        ("", "iMouse.xyw", [33.0, 16.5, 33.0]),
        ("", "texture(iChannel0, vec2(0.5)).rgb + texture(iChannel1, vec2(0.5)).rgb", [1.0, 0.0, 1.0]),
        ("", "iChannelResolution[1]", [5.0, 3.0, 1.0]),
    ];
    let folder = Folder::new();
    write_image(&folder, "red.png", [2, 2], [255, 0, 0]);
    write_image(&folder, "blue.png", [5, 3], [0, 0, 255]);
    let shader =
        |head: &str, value: &str| format!("{head}\nvoid mainImage(out vec4 c, vec2 at) {{ c = vec4({value}, 0); }}");
    assert_values(&folder, &rows, shader, "red.png blue.png");
}

#[test]
fn images_go_to_samplers_in_order_with_their_bottom_at_v_0() {
    let rows = [
        ("uniform sampler2D u_tex0;", "texture2D(u_tex0, vec2(0.5, 0.25)).rgb", [0.0, 1.0, 0.0]),
        ("uniform sampler2D u_tex1;", "texture2D(u_tex1, vec2(0.5)).rgb", [0.0, 0.0, 1.0]),
        ("uniform vec2 u_tex1Resolution;", "u_tex1Resolution, 0.0", [5.0, 3.0, 0.0]),
        (
            "uniform sampler2D a, b;",
            "texture2D(a, vec2(0.5, 0.75)).rgb + 0.5 * texture2D(b, vec2(0.5)).rgb",
            [1.0, 0.0, 0.5],
        ),
    ];
    let folder = Folder::new();
    image::RgbImage::from_raw(1, 2, vec![255, 0, 0, 0, 255, 0]).unwrap().save(folder.path("red-on-green.png")).unwrap();
    write_image(&folder, "blue.png", [5, 3], [0, 0, 255]);
    assert_values(&folder, &rows, plain, "red-on-green.png blue.png");
}

#[test]
fn a_brdf_gets_its_vectors_and_parameters_and_keeps_its_own_names() {
    let shader = "const float PI = 3.0; float sqr(float x) { return x * x; }
        vec3 reflect(vec3 a, vec3 b) { return a + b; }
        vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) {
            float Light = PI * L.x, s = sqr(V.z);
            return on ? tint * n : vec3(Light, s + reflect(X, N).z, -Y.y);
        }";
    let folder = Folder::new();
    folder.write("my.brdf", brdf("float n 1 9 2\nbool on 0  # A comment\ncolor tint 1 0.5 0", shader));
    let scene = "my.brdf plane --per vertex,fragment,face --set mesh.scale=0.001 --set camera.fov=0.1 \
        --set light.direction=3,0,4 --set light.intensity=2 --set scene.brdf_scale=1";
    // The host multiplies by the cosine of 0.8 and the intensity of 2, and drops what is negative.
    assert_color(&folder, scene, [1.8 * 1.6, 2.0 * 1.6, 0.0]);
    assert_color(&folder, &format!("{scene} --set on=true"), [2.0 * 1.6, 1.6, 0.0]);
    assert_color(&folder, &format!("{scene} --set on=1 --set n=1 --set tint=0,0,1"), [0.0, 0.0, 1.6]);
}

#[test]
fn a_courses_light_follows_the_scene_and_comes_near_if_it_dims() {
    let folder = Folder::new();
    let cases = [
        ("struct Sun { vec3 direction; }; uniform Sun light;", "light.direction", [-0.6, 0.0, -0.8]),
        ("uniform vec3 lightPos;", "lightPos * step(length(lightPos), 100.0)", [1.5, 0.0, 2.0]),
        ("uniform vec3 lightPos;", "lightPos / dot(lightPos, lightPos)", [0.24, 0.0, 0.32]),
        ("uniform vec3 lightPos;", "1e-4 * lightPos", [0.6, 0.0, 0.8]),
    ];
    for (declarations, value, expected) in cases {
        assert_color(
            folder.write("my.frag", plain(declarations, value)),
            "my.frag cube --set light.direction=3,0,4",
            expected,
        );
    }
}
