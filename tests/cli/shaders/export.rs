//! Exported shaders pass Khronos's validator and, loaded back, give the model's picture.

use std::process::Command;

use super::{brdf, library, model, plain, write_image};
use crate::support::{Folder, Output, assert_alike, assert_says, project};

const VERSIONS: [&str; 2] = ["330", "300es"];

/// Exports with `options`, which the pair must then do without, and draws both in `scene`.
#[track_caller]
pub fn assert_round_trip(folder: &Folder, shader: &str, options: &str, scene: &str) {
    let stem = shader.split('.').next().unwrap();
    let pair = [format!("out/{stem}.vert"), format!("out/{stem}.frag")];
    // One sample a pixel, since a pair that encodes its own result cannot have its edges averaged as light.
    for rate in ["vertex", "fragment"] {
        let expected = folder.render(&format!("{shader} --per {rate} {options} {scene} --size 128x128 --aa 1"));
        for version in VERSIONS {
            let arguments = format!("export {shader} --per {rate} --glsl {version} {options} {scene} -o out");
            folder.ok(&arguments);
            let verdict =
                Output::of(Command::new("glslangValidator").arg("-l").args(&pair).current_dir(folder.path("")));
            assert_eq!(verdict.status, 0, "{arguments}\n{}", verdict.stdout);
            assert_alike(
                &folder.render(&format!("{} {scene} --size 128x128 --aa 1", pair.join(" "))),
                &expected,
                &arguments,
            );
        }
    }
}

#[test]
fn every_library_model_comes_back_the_same() {
    for (name, _) in library::models() {
        assert_round_trip(&Folder::new(), &name, "", "torus --set mesh.detail=16 --set mesh.scale=-1,0.8,1");
    }
}

#[test]
fn parameters_ambient_and_further_lights_are_baked() {
    let options = "--set gloss=70 --set diffuse=0.2,0.5,0.9 --set half_lambert=false --set scene.ambient=0.3,0,0 \
        --set light2.position=-2,0,2 --set light2.falloff=0.2 --set light3.direction=0,-1,0 --set light3.color=0,0.4,0";
    let scene =
        "--set light.position=2,2,2 --set light.falloff=0.1 --set light.intensity=1.5 --set camera.position=1,2,3";
    for space in ["gamma", "linear"] {
        assert_round_trip(&Folder::new(), "phong", options, &format!("{scene} --set scene.color_space={space}"));
    }
}

#[test]
fn a_linear_export_encodes_its_own_result() {
    let folder = Folder::new();
    folder.ok("export phong sphere --set scene.color_space=linear -o out");
    let expected = folder.render("phong sphere --set scene.color_space=linear --size 96x96 --aa 1");
    assert_alike(
        &folder.render("out/phong.vert out/phong.frag sphere --size 96x96 --aa 1"),
        &expected,
        "in gamma space",
    );
}

#[test]
fn materials_textures_and_normal_maps_come_back() {
    let folder = Folder::new();
    assert_round_trip(
        &folder,
        "blinn-phong",
        "",
        &shlex::try_quote(project("assets/vase.obj").to_str().unwrap()).unwrap(),
    );
    write_image(&folder, "green.png", [2, 2], [40, 200, 90]);
    assert_round_trip(&folder, "lambert", "", "green.png");
}

#[test]
fn an_export_made_with_no_mesh_suits_any_plain_mesh() {
    let folder = Folder::new();
    folder.ok("export toon -o out");
    for mesh in ["", "knot"] {
        let pair = folder.render(&format!("out/toon.vert out/toon.frag {mesh} --size 128x128"));
        assert_alike(&pair, &folder.render(&format!("toon {mesh} --size 128x128")), mesh);
    }
}

#[test]
fn a_users_text_keeps_its_comments_and_loses_includes_and_watches() {
    let text = "// My model\n#include \"part.glsl\"\nuniform float level = 0.5;  // range(0, 1) How bright
        vec3 shade(Surface s, Light light) {
            watch(level);
            if (level > 2.0) watch(s.uv);
            /* The
               answer */
            return level * SCALE * tinted(s.normal);
        }";
    let folder = Folder::new();
    folder.write("my.glsl", text).write("part.glsl", "// A part \\\nvec3 tinted(vec3 n) { return abs(n); }\n");
    assert_round_trip(&folder, "my.glsl", "--set level=0.25 -D SCALE=3.0", "sphere");
    let fragment = folder.read("out/my.frag");
    assert_says(
        &fragment,
        &["#version 300 es", "// My model", "// A part", "answer", "const float level = 0.25;", "How bright"],
    );
    for gone in ["#include", "watch", "ndotl_"] {
        assert!(!fragment.contains(gone), "{gone} is in:\n{fragment}");
    }
    folder.ok("export my.glsl --glsl 330 --set level=0.25 -D SCALE=3.0 -o out");
    assert_says(&folder.read("out/my.frag"), &["#version 330", "uniform float level = 0.25;"]);
}

#[test]
fn every_kind_of_uniform_is_baked_or_fed() {
    let declarations = "#define COUNT 3
        struct Lamp { vec3 tint; float unread, weights[2]; };
        uniform Lamp lamps[2];
        uniform float levels[COUNT] = float[](0.1, 0.2, 0.3), u_time, unread = 1.0;
        uniform mat2 turn = mat2(0.0, 1.0, 1.0, 0.0);
        uniform uint steps = 2u; uniform ivec2 shift = ivec2(-1, 1);
        uniform vec3 u_camera;
        uniform sampler2D ramp;\n";
    let color = "lamps[1].tint * lamps[0].weights[1] * levels[1] + vec3(turn * s.uv, 0.05 * u_camera.z + u_time) \
        * texture(ramp, s.uv).rgb / float(int(steps) + shift.x)";
    let folder = Folder::new();
    write_image(&folder, "ramp.png", [2, 2], [90, 150, 200]);
    folder.write("my.glsl", declarations.to_owned() + &model(color));
    let options = "--set lamps[1].tint=1,0.5,0 --set lamps[0].weights[1]=0.7 --set levels[1]=0.6 --set steps=3";
    assert_round_trip(&folder, "my.glsl", options, "sphere --texture ramp=ramp.png --set scene.time=0.4");
}

#[test]
fn a_users_names_stay_out_of_the_templates_way() {
    let declarations = "#define sum 0.5\nuniform vec3 lightColor = vec3(0.9, 0.2, 0.1);\nuniform float u_ambient = 0.8;
        float make_light() { return sum * u_ambient; }\n";
    let folder = Folder::new();
    folder.write("my.glsl", declarations.to_owned() + &model("make_light() * lightColor * s.normal.z"));
    assert_round_trip(&folder, "my.glsl", "", "sphere");
}

#[test]
fn a_brdf_with_whole_numbers_for_floats_comes_back() {
    let shader = "float PI = 3;
        vec3 reflect(vec3 I, vec3 N) { return 2 * dot(I, N) * N - I; }
        float smoothstep(float a, float b, float x) { return (x - a) / (b - a); }
        vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) {
            float sum = 0;
            for (int i = 0; i < 2; i++) sum += 0.25;
            if (dot(N, V) < 0) return vec3(0);
            return tint[0] * (1 - sum) * tint + pow(max(0, dot(reflect(L, N), V)), n) * (n + 2) / (2 * PI) / 9 * smoothstep(0, 1, X.x);
        }";
    let folder = Folder::new();
    folder.write("my.brdf", brdf("float n 1 99 20\ncolor tint 1 0.5 0.2", shader));
    assert_round_trip(&folder, "my.brdf", "--set n=9", "sphere");
    assert_round_trip(&folder, "my.brdf", "--set scene.brdf_scale=1", "sphere");
}

#[test]
fn whole_numbers_keep_their_arithmetic_in_glsl_es() {
    let text = "#define COUNT 3\n#define HALF(x) (x / 2)\n#define LIFT(v) (v + 1)
        struct Lamp { float power; int steps; }; uniform int bands = 5;
        float max(float a, float b, float c) { return max(a, max(b, c)); }
        float whole(float x) { int n = int(x); x = n; return x; }
        vec3 shade(Surface s, Light light) {
            float k = (s.normal.z > 0.0 ? 1 : 0) / 2, list[2] = float[](1 / 2, -1);
            Lamp lamp = Lamp(COUNT, 7 % 4);
            vec2 v = ivec2(bands / 2, lamp.steps);
            for (int i = 0; i < COUNT; i++) k += i * 0.1 / COUNT + HALF(i) * HALF(0.1);
            return vec3(k + list[0], LIFT(s.normal.x) * v.x / 8, max(0, whole(2.5), 1) / lamp.power + list[1] / (k++, 4));
        }";
    let folder = Folder::new();
    assert_round_trip(folder.write("my.glsl", text), "my.glsl", "", "sphere");
    assert_says(
        &folder.read("out/my.frag"),
        &["float((s.normal.z > 0.0 ? 1 : 0) / 2)", "i < COUNT", "float(HALF(i)) * (0.1 / 2.0)"],
    );
}

#[test]
fn macros_and_the_drivers_conditions_come_back() {
    let head = "#define KNOB(name, x) uniform float name = x;\nKNOB(gain, 0.5)\n#define abs(x) (gain * abs(x))
        #ifdef GL_NONE_such\n#define TINT vec3(1.0)\n#else\n#define TINT vec3(unpackHalf2x16(0x38003c00u), 1.0)\n#endif
        vec3 surface(vec3 lit) { return lit; }\n";
    let folder = Folder::new();
    folder.write("my.glsl", head.to_owned() + &model("surface(abs(s.normal * 2)) * TINT"));
    assert_round_trip(&folder, "my.glsl", "--set gain=0.3", "sphere");
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_inside_the_first_comment() {
    let folder = Folder::new();
    folder.write("a\n#error b.glsl", model("s.normal"));
    assert_eq!(Output::of(folder.command("export -o out").arg("a\n#error b.glsl")).status, 0);
    assert!(folder.read("out/a\n#error b.frag").lines().nth(1).unwrap().contains("Exported by ndotl"));
}

#[test]
fn what_glsl_es_lacks_is_an_error_at_the_users_line() {
    let folder = Folder::new();
    // In GLSL ES, a global's initialiser must be constant.
    folder.write("my.glsl", format!("uniform float u_time;\nfloat late = u_time;\n{}", model("s.normal * late")));
    assert_says(&folder.fails("export my.glsl --glsl '300 es' -o out"), &["my.glsl:2", "300 es"]);
    folder.ok("export my.glsl -o out");
}

#[test]
fn what_cannot_be_exported_is_refused() {
    let folder = Folder::new();
    folder.write("my.frag", plain("", "vec3(1.0)")).write("broken.glsl", model("absent"));
    for (arguments, reason) in [
        ("", "one lighting model"),
        ("phong --per vertex,fragment", "one rate"),
        ("phong --per face", "--per vertex"),
        ("my.frag", "not a lighting model"),
        ("broken.glsl", "broken.glsl:1"),
        ("phong --glsl 120", "330 and 300es"),
    ] {
        assert_says(&folder.fails(&format!("export {arguments} -o out")), &[reason]);
    }
}

#[test]
fn no_file_of_the_users_is_overwritten_and_none_is_written_alone() {
    let folder = Folder::new();
    let text = model("s.normal") + "// Exported by ndotl\n";
    folder.write("model.frag", &text).write("phong.frag", "Mine").write("out/phong.frag/inside", "");
    assert_says(&folder.fails("export model.frag -o ."), &["one of the inputs"]);
    assert_says(&folder.fails("export phong -o ."), &["phong.frag was not exported by ndotl"]);
    assert_eq!([folder.read("model.frag"), folder.read("phong.frag")], [text, "Mine".into()]);
    assert_says(&folder.fails("export phong -o out"), &["cannot write"]);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 1);
}

#[test]
fn an_export_that_has_been_edited_is_kept() {
    let folder = Folder::new();
    folder.ok("export phong");
    folder.write("phong.frag", folder.read("phong.frag").replace('\n', "\r\n")).ok("export phong --per vertex");
    let edited = folder.read("phong.frag") + "// mine\n";
    assert_says(&folder.write("phong.frag", &edited).fails("export phong"), &["phong.frag", "edited"]);
    assert_eq!(folder.read("phong.frag"), edited);
}

#[test]
fn what_a_watched_expression_changes_stays_changed() {
    let folder = Folder::new();
    let shade = "float halve(inout float x) { return x *= 0.5; }\nvec3 shade(Surface s, Light light) {\n    \
        vec3 c = s.normal; int n = 1; watch(c.x *= 0.5); watch(n++); watch(halve(c.y)); return c / float(n);\n}\n";
    assert_round_trip(folder.write("my.glsl", shade), "my.glsl", "", "sphere");
}
