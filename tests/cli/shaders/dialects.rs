//! One Lambert shader, written in every dialect and version, gives one picture.

use image::RgbaImage;

use super::{SMALL, assert_color, brdf, model, plain, write_image};
use crate::support::{Folder, assert_alike, assert_near, centre, differing};

const LIT: &str = "--set scene.ambient=0 --set scene.background=0 --set light.direction=2,1,2";

/// The mesh is squashed and turned, so that a wrong normal matrix shows.
const SCENE: &str = "torus --set mesh.scale=1,0.6,1.3 --set mesh.rotate=-30,20,0";

#[track_caller]
fn lambert(folder: &Folder, inputs: &str) -> RgbaImage {
    folder.render(&format!("{inputs} {SCENE} {LIT} {SMALL}"))
}

#[track_caller]
fn assert_lambert(folder: &Folder, inputs: &str) {
    assert_alike(&lambert(folder, inputs), &lambert(folder, "lambert"), inputs);
}

/// A pair with glslViewer's names, in the words of `version`.
fn pair(version: &str, is_legacy: bool) -> Folder {
    let [attribute, output, input, declaration, color] = match is_legacy {
        true => ["attribute", "varying", "varying", "", "gl_FragColor"],
        false => ["in", "out", "in", "out vec4 pixel;", "pixel"],
    };
    let head = format!("{version}\n#ifdef GL_ES\nprecision mediump float;\n#endif\n");
    let folder = Folder::new();
    let vertex = format!(
        "{head}{attribute} vec4 a_position; {attribute} vec3 a_normal; {output} vec3 v_normal;
        uniform mat4 u_modelViewProjectionMatrix; uniform mat3 u_normalMatrix;
        void main() {{
            // The default camera looks down -Z, so view space and world space have the same axes.
            v_normal = normalize(u_normalMatrix * a_normal);
            gl_Position = u_modelViewProjectionMatrix * a_position;
        }}"
    );
    let fragment = format!(
        "{head}{input} vec3 v_normal; uniform vec3 u_light, u_lightColor; {declaration}
        void main() {{ {color} = vec4(0.6 * u_lightColor * max(dot(normalize(v_normal), normalize(u_light)), 0.0), 1.0); }}"
    );
    folder.write("my.vert", &vertex).write("my.vs", vertex).write("my.frag", &fragment).write("my.fs", fragment);
    folder
}

#[test]
fn every_version_gives_the_models_picture() {
    let expected = lambert(&Folder::new(), "lambert");
    let legacy = ["", "100", "110", "120", "130"].map(|version| (version, true));
    let modern = ["130", "140", "150", "300 es", "330", "330 core", "330 compatibility", "400", "410"];
    for (version, is_legacy) in legacy.into_iter().chain(modern.map(|version| (version, false))) {
        let line = if version.is_empty() { String::new() } else { format!("#version {version}") };
        assert_alike(&lambert(&pair(&line, is_legacy), "my.vert my.frag"), &expected, &line);
    }
}

#[cfg(not(target_os = "macos"))]
#[test]
fn versions_beyond_410_give_the_models_picture() {
    for version in ["#version 310 es", "#version 320 es", "#version 430", "#version 450"] {
        assert_lambert(&pair(version, false), "my.vs my.fs");
    }
}

#[test]
fn a_fragment_shader_alone_gives_the_models_picture() {
    assert_lambert(&pair("", true), "my.frag");
    assert_lambert(&pair("#version 300 es", false), "my.frag");
}

#[test]
fn old_and_new_stages_work_together() {
    let folder = pair("#version 330", false);
    folder.write("old.vert", pair("", true).read("my.vert"));
    assert_lambert(&folder, "old.vert my.frag");
}

#[test]
fn a_course_pair_gives_the_models_picture() {
    let folder = Folder::new();
    folder.write(
        "my.vs",
        "#version 330 core
        layout (location = 0) in vec3 first; layout (location = 1) in vec3 second;
        out Data { vec3 at; vec3 facing; } data;
        uniform mat4 model, view, projection;
        void main() {
            data.at = vec3(model * vec4(first, 1.0));
            data.facing = normalize(mat3(transpose(inverse(model))) * second);
            gl_Position = projection * view * vec4(data.at, 1.0);
        }",
    );
    folder.write(
        "my.fs",
        "#version 330 core
        layout (location = 0) out vec4 pixel;
        in Data { vec3 at; vec3 facing; } data;
        uniform vec3 lightPos, lightColor, objectColor;
        void main() {
            pixel = vec4(objectColor * lightColor * max(dot(normalize(data.facing), normalize(lightPos - data.at)), 0.0), 1.0);
        }",
    );
    assert_lambert(&folder, "my.vs my.fs --set objectColor=0.6,0.6,0.6");
}

#[test]
fn a_pair_with_old_built_in_names_gives_the_models_picture() {
    let folder = Folder::new();
    let vertex = "void main() { gl_TexCoord[0].xyz = normalize(gl_NormalMatrix * gl_Normal); \
        gl_FrontColor = 0.6 * gl_Color; gl_Position = ftransform(); }";
    let color = "gl_Color.rgb * max(dot(normalize(gl_TexCoord[0].xyz), normalize(u_light)), 0.0)";
    assert_lambert(
        folder.write("my.vert", vertex).write("my.frag", plain("uniform vec3 u_light;", color)),
        "my.vert my.frag",
    );
}

#[test]
fn a_model_and_a_brdf_give_that_picture_at_every_rate() {
    let folder = Folder::new();
    folder.write("my.glsl", model("0.6 * light.color * max(dot(s.normal, light.direction), 0.0)"));
    let function = "vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return vec3(reflectance); }";
    folder.write("my.brdf", brdf("float reflectance 0 1 0.190986", function));
    for rate in ["vertex", "fragment", "face"] {
        let options = format!("--per {rate} --set scene.color_space=gamma");
        let [library, own, disney] =
            ["lambert", "my.glsl", "my.brdf"].map(|name| lambert(&folder, &format!("{name} {options}")));
        assert_alike(&own, &library, rate);
        assert_alike(&disney, &library, rate);
    }
}

#[test]
fn a_sphere_traced_for_shadertoy_gives_the_models_picture() {
    let folder = Folder::new();
    folder.write(
        "my.glsl",
        "void mainImage(out vec4 color, in vec2 at) {
            vec3 eye = vec3(0, 0, 4), ray = normalize(vec3((2.0 * at - iResolution.xy) / iResolution.y * tan(radians(17.5)), -1));
            float along = -dot(eye, ray), inside = along * along - 15.0;
            vec3 normal = eye + ray * (along - sqrt(max(inside, 0.0)));
            color = vec4(vec3(inside > 0.0 ? 0.6 * max(dot(normal, vec3(2, 1, 2) / 3.0), 0.0) : 0.0), 0.0);
        }",
    );
    let drawn = folder.render(&format!("lambert sphere --set mesh.detail=256 {LIT} --size 97x97 --aa 1"));
    // 0.6 * 2 / 3 of 255.
    assert_near(centre(&drawn), [102; 3]);
    assert!(differing(&folder.render("my.glsl --size 97x97 --aa 1"), &drawn, 2) <= 8);
}

#[test]
fn names_that_later_versions_reserve_stay_usable() {
    let folder = Folder::new();
    write_image(&folder, "grey.png", [2, 2], [102; 3]);
    let declarations = "uniform sampler2D texture; uniform float smooth;
        float round(float x) { return 0.5 * x; }
        vec3 read() { vec4 sample = texture2D(texture, vec2(0.5)); float flat = round(smooth); return sample.rgb * flat; }";
    folder.write("my.frag", plain(declarations, "read()"));
    assert_color(&folder, "my.frag --texture texture=grey.png --set smooth=3", [0.6; 3]);
}

#[test]
fn a_shader_covers_the_picture_unless_it_reads_the_surface_or_has_a_mesh() {
    let folder = Folder::new();
    folder.write("flat.frag", plain("varying vec2 v_texcoord;", "v_texcoord, 1.0"));
    folder.write("round.frag", plain("varying vec3 v_normal;", "v_normal.xy, 1.0"));
    let corner =
        |inputs: &str| crate::support::rgb(&folder.render(&format!("{inputs} --set scene.background=0 {SMALL}")), 0, 0);
    assert_near(corner("flat.frag"), [1, 254, 255]);
    assert_eq!([corner("flat.frag sphere"), corner("round.frag")], [[0; 3]; 2]);
}

#[test]
fn a_covering_shader_may_include_code_that_is_meant_for_meshes() {
    let folder = Folder::new();
    let library =
        "vec3 facing() {\n#ifdef MODEL_VERTEX_NORMAL\nreturn v_normal;\n#else\nreturn vec3(0.5);\n#endif\n}\n";
    folder.write("facing.glsl", library).write("my.frag", plain("#include \"facing.glsl\"", "facing()"));
    assert_color(&folder, "my.frag", [0.5; 3]);
}

#[test]
fn an_output_of_any_width_is_shown_and_one_never_written_is_black() {
    let folder = Folder::new();
    for (kind, expected) in [("float", [0.5, 0.0, 0.0]), ("vec2", [0.5, 0.5, 0.0]), ("vec3", [0.5; 3])] {
        let outputs = format!("layout(location = 1) out vec4 other;\nlayout(location = 0) out {kind} c;");
        folder
            .write("my.frag", format!("#version 330\n{outputs}\nvoid main() {{ c = {kind}(0.5); other = vec4(1); }}"));
        assert_color(&folder, "my.frag", expected);
    }
    assert_color(folder.write("my.frag", "void main() {}"), "my.frag", [0.0; 3]);
}
