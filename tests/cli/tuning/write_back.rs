//! `Ctrl+U` changes the defaults, and no other byte.

use std::io::Write;

use super::support::*;
use crate::support::window::Window;
use crate::support::*;

/// In a template, `{{old|new}}` stands for what is to change.
fn text(template: &str, is_new: bool) -> String {
    let mut parts = template.split("{{");
    let side = |part: &str| {
        let (change, rest) = part.split_once("}}").unwrap();
        change.split('|').nth(is_new.into()).unwrap().to_owned() + rest
    };
    parts.next().unwrap().to_owned() + &String::from_iter(parts.map(side))
}

/// Afterwards the files alone give the picture that `values` gave. `left` are those that the source cannot hold.
#[track_caller]
fn check(files: &[(&str, &str)], inputs: &str, values: &str, left: &str) -> String {
    let folder = Folder::new();
    files.iter().for_each(|(name, template)| _ = folder.write(name, text(template, false)));
    let set = |values: &str| String::from_iter(values.split_whitespace().map(|value| format!(" --set {value}")));
    let (tuned, rest) = (format!("{inputs}{}{}", set(values), set(left)), format!("{inputs}{}", set(left)));
    let render = |arguments: &str| folder.render_saying(&format!("{arguments} --size 96x96 --aa 1")).0;
    let (before, plain) = (render(&tuned), render(&rest));
    assert_unlike(&before, &plain, "the values");
    let window = Window::open(&folder, &tuned);
    window.act("key ctrl+u");
    window.says("Wrote");
    for (name, template) in files {
        assert_eq!(folder.read(name), text(template, true), "{}", window.messages());
    }
    assert_eq!(differing(&render(&rest), &before, 1), 0);
    let command = window.copied();
    values.split_whitespace().for_each(|value| assert!(!command.contains(value), "{command}"));
    window.messages()
}

#[test]
fn glsl_initialisers_and_includes_keep_their_form() {
    let model = r#"// uniform float a = 0.25;
#include "my lib/tint.glsl"
#define HALF 0.5
uniform float a={{0.25|0.5}},b = {{.1f|-0.125f}} , same = 1e-1;   /* range(0, 1) */
uniform vec3 grey = vec3( {{0.6|0.2}} ), split = vec3({{0.6|0.1, 0.2, 0.3}});
uniform vec3 parts = vec3(HALF,  // red
	{{1.0 / 3.0|0.75}}, 0);
uniform float angle = {{radians(30.0)|1.0}};
uniform vec4 joined = {{vec4(vec3(HALF), 1.0)|vec4(0.1, 0.2, 0.3, 0.4)}};
uniform int count = {{3|-2}}; uniform uint mask = {{1u|7u}}; uniform bool is_on = {{false|true}};
uniform mat2 turn = mat2({{1.0|2.0, 2.0, 2.0, 2.0}});
struct Coat { float gloss; vec2 shift; };
uniform Coat coats[2] = Coat[2](Coat(1.0, vec2(0.0)), Coat({{2.0|4.0}}, vec2(0.0, {{0.0|0.5}})));
uniform float bare{{| = 0.3}};
uniform vec3 base_color{{| = vec3(1.0, 0.502, 0.0) /* color */}};
#pragma ndotl linear
vec3 shade(Surface s, Light light) {
    float sum = a + b + same + angle + float(count) + float(mask) + float(is_on) + turn[0][1] + bare;
    for (int i = 0; i < 2; i++) sum += coats[i].gloss + coats[i].shift.y;
    return fract(sum + grey + split + parts + joined.xyz * joined.w + tint) * base_color;
}
"#;
    let include = "uniform vec3 tint = vec3({{1|0.5}}, 1, 1); // color\n";
    let values = "a=0.5 b=-0.125 same=0.1 grey=0.2,0.2,0.2 split=0.1,0.2,0.3 parts=0.5,0.75,0 angle=1 joined=0.1,0.2,0.3,0.4 \
        count=-2 mask=7 is_on=true turn=2,2,2,2 coats[1].gloss=4 coats[1].shift=0,0.5 bare=0.3 base_color=#ff8000 tint=0.5,1,1";
    check(&[("my.glsl", model), ("my lib/tint.glsl", include)], "my.glsl sphere --per vertex,fragment", values, "");
}

#[test]
fn both_stages_get_the_value_and_what_has_no_place_stays_in_the_scene() {
    let vertex = "#version 330\nin vec3 a_position;\nuniform mat4 u_modelViewProjectionMatrix;\nuniform float size = {{1.0|0.5}};\n\
        void main() { gl_Position = u_modelViewProjectionMatrix * vec4(size * a_position, 1.0); }\n";
    let fragment = "#version 330\n#define KNOB(name) uniform float name = 0.0;\nKNOB(knob)\nuniform float size = {{1.0|0.5}};\n\
        struct Paint { float level; sampler2D map; };\nuniform Paint paint;\nout vec4 color;\nvoid main() { color = vec4(size, knob, paint.level, 1.0); }\n";
    let es = "#version 300 es\nprecision highp float;\nuniform float level;\nout vec4 color;\nvoid main() { color = vec4(level); }\n";
    let files = [("a.vert", vertex), ("a.frag", fragment), ("es.frag", es)];
    let said = check(&files, "a.vert a.frag es.frag sphere", "size=0.5", "knob=1 paint.level=0.25 level=0.5");
    assert_says(
        &said,
        &["`knob` stays in the scene: a macro", "`paint.level` stays", "`level` stays in the scene: its GLSL version"],
    );
}

#[test]
fn a_course_shaders_struct_and_array_get_whole_initialisers() {
    let vertex = "#version 330 core\nlayout (location = 0) in vec3 aPos;\nlayout (location = 1) in vec3 aNormal;\n\
        out vec3 FragPos, Normal;\nuniform mat4 model, view, projection;\nvoid main() {\n\
        FragPos = vec3(model * vec4(aPos, 1.0)); Normal = mat3(model) * aNormal; gl_Position = projection * view * vec4(FragPos, 1.0);\n}\n";
    let fragment = "#version 330 core
in vec3 FragPos, Normal;
out vec4 FragColor;
struct Material { vec3 diffuse; vec3 specular; float shininess; };
struct Light { vec3 position; float spread; };
uniform Material material{{| = Material(vec3(1.0, 0.5, 0.25), vec3(0.5), 8.0) /* color */}};
uniform float weights[2]{{| = float[2](0.5, 1.0)}};
uniform Light light;
uniform vec3 viewPos;
void main() {
    vec3 n = normalize(Normal), l = normalize(light.position - FragPos), v = normalize(viewPos - FragPos);
    float glint = pow(max(dot(v, reflect(-l, n)), 0.0), material.shininess);
    FragColor = vec4(weights[0] * material.diffuse * max(dot(n, l), 0.0) + weights[1] * material.specular * glint + fract(light.spread), 1.0);
}
";
    let values = "material.diffuse=1,0.5,0.25 material.specular=0.5 material.shininess=8 weights[0]=0.5";
    let said = check(&[("a.vs", vertex), ("a.fs", fragment)], "a.vs a.fs sphere", values, "light.spread=0.1");
    assert_says(&said, &["`light.spread` stays in the scene"]);
}

#[test]
fn brdf_parameters_and_iuniforms_are_written_in_their_own_lines() {
    let brdf = "analytic\n::begin parameters\n# float n 1 1000 100\nfloat n   -1 1000 {{100|12.5}}  # sharpness\nfloat lift -1 1 {{-.5|0.25}}\n\
        bool is_on {{0|1}}\ncolor paint {{1|0.5}} 1 {{1|0}}\n::end parameters\n::begin shader\n\
        vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return paint * (pow(max(dot(N, normalize(L + V)), 0.0), n) + lift * float(is_on)); }\n::end shader\n";
    let toy = "#iUniform float k = {{1.0|0.5}} in {0.0, 5.0} step 0.1 // gain\n#iUniform color3 skin = color3(1.0, {{0.5|0.25}}, 0.0)\n\
        #iUniform float margin{{| = 0.125}} in { 0.0, 1.0 }\n#iUniform float last = {{0.|0.5}}\n\
        void mainImage(out vec4 color, in vec2 at) { color = vec4(k * skin + margin * last, 1.0); }\n";
    let values = "n=12.5 lift=0.25 is_on=true paint=0.5,1,0 k=0.5 skin=1,0.25,0 margin=0.125 last=0.5";
    check(&[("my.brdf", brdf), ("toy.glsl", toy)], "my.brdf toy.glsl", values, "");
}

#[test]
fn unity_properties_are_written_and_the_program_is_left_alone() {
    let shader = r#"Shader "Mine" {
    Properties { _First ("_Gloss (x) = 1", Float) = {{1|0.5}}
        [PowerSlider(2)] _Gloss ("Gloss", Range(8.0, 256)) = {{20|50}}
        _Color ("Tint", Color) = ({{1|0.5}},1,{{1.0|0}},1) // white
        _Shift ("Shift", Vector) = ({{- 1|0.25}}, 0, 0{{|, 0.5}})
        [Toggle] _Lit ("Lit", Float) = {{0|1}}
        _MainTex ("Map", 2D) = "white" {}
    }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma shader_feature _LIT_ON
        float _First, _Gloss; float4 _Color, _Shift, _MainTex_ST;
        float4 vert(float4 at : POSITION) : SV_POSITION { return UnityObjectToClipPos(at); }
        float4 frag() : SV_Target {
            float4 color = _Color * _First + _Shift * _Shift.w + _Gloss / 500 + _MainTex_ST.z;
            #ifdef _LIT_ON
            color.b += 0.25;
            #endif
            return color;
        }
        ENDCG
    } }
}
"#;
    let values = "_First=0.5 _Gloss=50 _Color=0.5,1,0 _Shift=0.25,0,0,0.5 _Lit=true";
    let said = check(&[("my.shader", shader)], "my.shader sphere", values, "_MainTex_ST=1,1,0.1,0");
    assert_says(&said, &["`_MainTex_ST` stays in the scene"]);
}

#[test]
fn the_encoding_the_mark_the_line_endings_a_link_and_permissions_stay() {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    let encoded = |index: usize, value: &str| {
        let line = format!("/* 光é */ uniform float k{index} = {value}; // 😀");
        match index {
            0 => format!("\u{feff}//\r\n{line}\r\n\r\n").into_bytes(),
            1 => wide(&format!("//\r\n{line}\r\n"), u16::to_le_bytes),
            2 => wide(&format!("//\n{line}"), u16::to_be_bytes),
            3 => format!("//\r//\r\n//\n{line}\r").into_bytes(),
            // GBK and Latin-1.
            _ => [b"// \xb9\xe2\xd5\xd5\r\n/* caf\xe9 */ uniform float k4 = ", value.as_bytes(), b"; // \xb8\x5c\r\n"]
                .concat(),
        }
    };
    let folder = Folder::new();
    (0..5).for_each(|index| _ = folder.write(format!("{index}.glsl"), encoded(index, "0.0")));
    let includes = String::from_iter((0..5).map(|index| format!("#include \"{index}.glsl\"\n")));
    folder.write("my.glsl", painted(&includes, "vec3(k0 + k1 + k2 + k3 + k4)"));
    std::fs::rename(folder.path("0.glsl"), folder.path("target.glsl")).unwrap();
    std::os::unix::fs::symlink("target.glsl", folder.path("0.glsl")).unwrap();
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o100640);
    std::fs::set_permissions(folder.path("1.glsl"), Clone::clone(&private)).unwrap();

    let (names, values) = (folder.names(), String::from_iter((0..5).map(|index| format!(" --set k{index}=0.04"))));
    let window = Window::open(&folder, &format!("my.glsl sphere{values}"));
    window.act("key ctrl+u");
    window.says("Wrote");
    for index in 0..5 {
        assert_eq!(std::fs::read(folder.path(format!("{index}.glsl"))).unwrap(), encoded(index, "0.04"), "{index}");
    }
    assert!(folder.path("0.glsl").is_symlink() && folder.names() == names);
    assert_eq!(folder.path("1.glsl").metadata().unwrap().permissions(), private);
    window.shows([51; 3]);
}

#[test]
fn a_built_in_model_is_copied_first_and_undo_still_shows_the_old_look() {
    let folder = Folder::new();
    let built_in = std::fs::read_to_string(project("glsl/models/toon.glsl")).unwrap();
    let (old, new) = ["", "--set gloss=15"].map(|value| folder.render(&format!("toon {value} --size 320x320"))).into();
    let window = Window::open(&folder, "toon lambert");
    window.act("key ctrl+u");
    window.says("Nothing was written");
    assert!(folder.names().is_empty());

    let window = Window::open(&folder, "toon");
    type_in_row(&window, 2, "15");
    window.act("key ctrl+u");
    window.says("Wrote gloss to glsl/models/toon.glsl");
    assert_eq!(folder.read("glsl/models/toon.glsl"), built_in.replace("60.0", "15.0"));
    window.shows_picture(&new);
    window.act("key ctrl+z");
    window.shows_picture(&old);
    window.act("key ctrl+y");
    window.shows_picture(&new);
}

#[test]
fn nothing_is_written_while_a_file_is_broken_read_only_or_half_saved() {
    let folder = Folder::new();
    let model = painted("#include \"blue.glsl\"\nuniform float red = 0.0;", "vec3(red, 0.0, blue)");
    folder.write("my.glsl", &model).write("blue.glsl", "uniform float blue = 0.0;");
    let window = Window::open(&folder, "my.glsl sphere --set red=1 --set blue=1");
    let mut permissions = folder.path("blue.glsl").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("blue.glsl"), permissions).unwrap();
    window.act("key ctrl+u");
    window.says("blue.glsl: it is read-only");
    assert_eq!(folder.read("my.glsl"), model);

    // An editor that writes in place is halfway through, and the key is pressed until the window has read that half.
    let (saved, mut file) = (format!("// mine\n{model}"), std::fs::File::create(folder.path("my.glsl")).unwrap());
    file.write_all(&saved.as_bytes()[..80]).unwrap();
    window.act("key ctrl+u");
    window.says("error");
    window.act("key ctrl+u");
    window.says("Nothing was written: my.glsl has an error");
    file.write_all(&saved.as_bytes()[80..]).unwrap();
    assert_eq!((folder.read("my.glsl"), folder.names().len()), (saved, 2));
    window.shows([255, 0, 255]);
}

#[test]
fn a_save_that_races_the_key_is_never_lost() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(17));
    let window = Window::open(folder.write("my.glsl", red(0)), "my.glsl sphere");
    let signal = |name: &str| {
        assert!(
            std::process::Command::new("kill")
                .args([name, &window.process.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        )
    };
    for round in 1..=8 {
        type_in_row(&window, 0, &(10 * round).to_string());
        let saved = format!("// save {round}\n{}", folder.read("my.glsl"));
        // The key waits while the window is stopped, so the save comes just before or just after it is handled.
        signal("-STOP");
        window.screen.act("key ctrl+u");
        let save = || match round % 2 {
            0 => _ = folder.write("my.glsl", &saved),
            _ => std::fs::rename(folder.write("my.tmp", &saved).path("my.tmp"), folder.path("my.glsl")).unwrap(),
        };
        if round <= 4 {
            save();
            signal("-CONT");
        } else {
            signal("-CONT");
            std::thread::sleep(std::time::Duration::from_micros(random.u64(..20_000)));
            save();
        }
        window.rest();
        let (comments, _) = saved.split_once("uniform").unwrap();
        let now = folder.read("my.glsl");
        assert!(now == saved || now == comments.to_owned() + &red(10 * round), "round {round}: {now}");
        assert_eq!(folder.names(), ["my.glsl"]);
    }
}

#[test]
fn a_parameter_that_only_one_swept_view_has_is_tuned_and_written() {
    let folder = Folder::new();
    let model = |red: &str| {
        painted(
            &format!("#if MODE == 2\nuniform float red = {red};\n#else\n#define red 0.0\n#endif"),
            "vec3(red, 0.0, 1.0)",
        )
    };
    let arguments = "my.glsl sphere --per vertex,fragment --sweep defines.MODE=1,2";
    let window = Window::open(folder.write("my.glsl", model("0.0")), arguments);
    type_in_row(&window, 0, "1");
    window.act("key ctrl+u");
    assert_eq!(folder.read("my.glsl"), model("1.0"));
}

#[test]
fn an_edited_default_wins_over_an_earlier_slider_and_undo_brings_the_slider_back() {
    let folder = Folder::new();
    let window = Window::open(folder.write("my.glsl", red(10)), "my.glsl sphere");
    type_in_row(&window, 0, "200");
    folder.write("my.glsl", red(10).replace("0.0, 0.0)", "0.0, 1.0)"));
    window.shows([200, 0, 255]);
    folder.write("my.glsl", red(30));
    window.shows([30, 0, 0]);
    window.says("`red` has a new default, which replaces 200");
    window.act("key ctrl+z");
    window.shows([200, 0, 0]);
}
