//! Passes, their states, and what is said of those that ndotl does not support.

use super::support::*;
use crate::support::window::Window;
use crate::support::*;

fn plain(state: &str, color: &str) -> String {
    pass(state, "", &format!("return float4({color});"))
}

#[test]
fn each_state_does_what_it_says() {
    let (red, side) =
        (plain("", "0.8, 0, 0, 0"), "return i.world.z < 0 ? float4(0.8, 0, 0, 1) : float4(0, 0.8, 0, 1);");
    let cases = [
        (pass("", "", side), [204, 0, 0]),
        (pass("Cull Front", "", side), [0, 204, 0]),
        (red.clone() + &plain("Cull Front", "0, 1, 0, 1"), [204, 0, 0]),
        (red.clone() + &plain("Cull Front ZTest Greater", "0, 1, 0, 1"), [0, 255, 0]),
        (plain("ZWrite Off", "1, 0, 0, 1") + &plain("cull front", "0, 1, 0, 1"), [0, 255, 0]),
        (red.clone() + &plain("ZTest Less", "0, 1, 0, 1"), [204, 0, 0]),
        (red.clone() + &plain("ZTest Less Offset -1, -20", "0, 1, 0, 1"), [0, 255, 0]),
        (red.clone() + &plain("ColorMask GB", "0, 1, 0.4, 1"), [204, 255, 102]),
        (red.clone() + &plain("Blend DstColor Zero", "0.5, 1, 1, 1"), [102, 0, 0]),
        (red.clone() + &plain("Blend One One BlendOp RevSub", "0.2, 0, 0, 1"), [153, 0, 0]),
        (red.clone() + &plain("Tags { \"LightMode\" = \"ShadowCaster\" }", "0, 1, 0, 1"), [204, 0, 0]),
        (plain("Blend SrcAlpha OneMinusSrcAlpha", "0.8, 0, 0, 0.25"), [51, 0, 153]),
        (plain("Blend One One", "0.8, 0, 0, 1"), [204, 0, 204]),
        (format!("Pass {{ ColorMask 0 }} {}", plain("Cull Off Blend One One", "0.4, 0, 0, 1")), [102, 0, 204]),
    ];
    for (passes, color) in cases {
        for samples in [1, 4] {
            let drawn = middle(&shader("", &passes), &format!("--set scene.background=0,0,0.8 --aa {samples}"));
            assert!((0..3).all(|at| drawn[at].abs_diff(color[at]) <= 1), "{drawn:?} is not {color:?}:\n{passes}");
        }
    }
}

#[test]
fn glass_keeps_its_alpha_on_a_transparent_background_and_the_probe_sees_all_passes() {
    let folder = Folder::new();
    folder.write("glass.shader", shader("", &plain("Blend SrcAlpha OneMinusSrcAlpha", "0.8, 0.4, 0, 0.4")));
    let picture = folder.render(&format!("glass.shader {SPHERE} --set scene.background=transparent"));
    assert_eq!(picture.get_pixel(32, 32)[3], 102);
    assert!(centre(&picture)[0].abs_diff(204) <= 2 && centre(&picture)[1].abs_diff(102) <= 2);

    let passes = pass("", "", "watch(1.5); return 0.25;") + &pass("Blend One One", "", "watch(2.5); return 2;");
    let probed =
        &folder.write("two.shader", shader("", &passes)).json(&format!("probe two.shader {SPHERE}"))["views"][0];
    assert_eq!([&probed["color"][0], &probed["watched"]["1.5"], &probed["watched"]["2.5"]], [2.25, 1.5, 2.5]);
}

#[test]
fn a_pass_is_borrowed_from_a_shader_in_the_same_folder() {
    let folder = Folder::new();
    folder.write("other.shader", shader("", &plain("Name \"Ink\"", "0, 0.8, 0, 1")).replace("Test", "Lessons/Other"));
    folder.write("my.shader", shader("", "UsePass \"Lessons/Other/INK\" UsePass \"VertexLit/SHADOWCASTER\""));
    assert_near(centre(&folder.render(&format!("my.shader {SPHERE}"))), [0, 204, 0]);
}

#[test]
fn what_is_unsupported_or_unwritten_is_named() {
    let folder = Folder::new();
    folder.write(
        "my.shader",
        shader("", &format!("GrabPass {{ }} {}", plain("Stencil { Ref 1 Comp Always }", "1, 1, 1, 1"))),
    );
    assert_says(
        &folder.ok("check my.shader").stderr,
        &["does not support GrabPass", "does not support the stencil buffer"],
    );

    folder.ok("new lesson.shader");
    folder.write("lesson.shader", folder.read("lesson.shader").replace("o.worldPos =", "float3 unused ="));
    let said = folder.ok("check lesson.shader").stderr;
    assert_says(&said, &["`vert` never writes `worldPos`, so it is 0", "lesson.shader:22:"]);
    assert_eq!(said.matches("warning").count(), 1, "{said}");
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_picture() {
    let folder = Folder::new();
    folder.ok("new my.shader");
    let (text, expected) =
        (folder.read("my.shader").replace('\n', "\r\n"), folder.render(&format!("my.shader {SPHERE}")));
    let (head, tail) = text.split_once("Runs once").unwrap();
    // The second byte of the last character is a backslash.
    let gbk = [head.as_bytes(), b"\xb9\xe2\xd5\xd5\x81\x5c\r\n//", tail.as_bytes()].concat();
    for bytes in [gbk, format!("\u{feff}{}", text.replace("Diffuse\",", "漫反射\",")).into_bytes()] {
        assert_eq!(
            differing(&folder.write("my.shader", bytes).render(&format!("my.shader {SPHERE}")), &expected, 0),
            0
        );
    }
}

#[test]
fn a_save_of_an_include_compiles_only_the_pass_that_it_changes() {
    let folder = Folder::new();
    let passes = plain("", "0.4, 0, 0, 1") + &pass("Blend One One", "#include \"Own.cginc\"", "return added;");
    folder.write("my.shader", shader("", &passes)).write("Own.cginc", "static float4 added = float4(0, 0.4, 0, 1);");
    let window = Window::open(&folder, "my.shader sphere");
    window.shows([102, 102, 0]);
    let programs = window.count("programs");
    folder.write("Own.cginc", "static float4 added = float4(0, 0, 0.8, 1);");
    window.shows([102, 0, 204]);
    assert_eq!(window.count("programs"), programs + 1);
    folder.write("Own.cginc", "static float4 added = oops;");
    window.says("undeclared identifier `oops`");
}

#[test]
fn a_lesson_for_old_unity_is_drawn_with_warnings() {
    let old = "Tags { \"LightMode\" = \"ForwardBase\" } Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag
        uniform float4 _LightColor0; struct In { float4 vertex; float3 normal; }; struct Out { float4 pos : POSITION; float3 n; };
        Out vert(In v) { Out o; o.pos = mul(UNITY_MATRIX_MVP, v.vertex); o.n = mul(float4(v.normal, 0), _World2Object); return o; }
        half4 frag(Out i) : COLOR { return _LightColor0 * dot(normalize(i.n), _WorldSpaceLightPos0) * float4(0.5); }\nENDCG }";
    let options = format!("my.shader {SPHERE} --set light.direction=0.6,0,0.8");
    let (picture, said) = Folder::new().write("my.shader", shader("", old)).render_saying(&options);
    assert_near(centre(&picture), [102; 3]);
    assert_says(&said, &["`n` is missing its semantic", "`float4` takes 4 numbers"]);
}

#[test]
fn the_other_commands_take_a_unity_shader() {
    let (folder, text) =
        (Folder::new(), |color| shader("", &pass("", "", &format!("watch(i.uv.x); return float4({color});"))));
    folder.write("my.shader", text("0.8, 0, 0, 1"));
    ["init -q", "add .", "commit -qm first"].iter().for_each(|arguments| drop(git(&folder, arguments)));
    let both = folder
        .write("my.shader", text("0, 0.8, 0, 1"))
        .render("my.shader sphere --against HEAD --size 130x65 --no-labels");
    assert_eq!([rgb(&both, 32, 32), rgb(&both, 97, 32)], [[204, 0, 0], [0, 204, 0]]);
    let watched = folder.render(&format!("my.shader {SPHERE} --set overlay.watch=i.uv.x"));
    assert_ne!(centre(&watched), [0, 204, 0]);
    assert_says(&folder.ok("time my.shader --size 64x64").stdout, &["my.shader"]);
    folder.write("my.toml", "version = 2\noutput.size = [64, 64]\n[[view]]\nshader = \"my.shader\"\n");
    folder.ok("test my.toml --update");
    folder.ok("test my.toml");
    assert_eq!(folder.write("my.shader", text("0, 0, 0.8, 1")).run("test my.toml").status, 1);
}

#[test]
fn a_state_between_two_surface_shaders_holds_for_the_second() {
    let program = |vertex: &str, color: &str| {
        format!(
            "CGPROGRAM\n#pragma surface surf Lambert vertex:move\nstruct Input {{ float4 color : COLOR; }};
            void move(inout appdata_full v) {{ {vertex} }}
            void surf(Input i, inout SurfaceOutput o) {{ o.Emission = float3({color}); }}\nENDCG\n"
        )
    };
    let (outline, body) = (program("v.vertex.xyz *= 1.1;", "0.8, 0, 0"), program("", "0, 0.8, 0"));
    assert_near(middle(&shader("", &format!("Cull Front\n{outline}Cull Back\n{body}")), ""), [0, 204, 0]);
}

#[test]
fn a_value_of_the_vertex_program_is_watched() {
    let folder = Folder::new();
    let text = pass("", "", "watch(0.5); return 1;").replace("return o;", "watch(o.normal); return o;");
    folder.write("my.shader", shader("", &text));
    let watched = &folder.json(&format!("probe my.shader {SPHERE}"))["views"][0]["watched"];
    assert!((watched["o.normal"][2].as_f64().unwrap() + 1.0).abs() < 0.01 && watched["0.5"] == 0.5, "{watched}");
    let shown = folder.render(&format!("my.shader {SPHERE} --set overlay.watch=o.normal"));
    assert!(rgb(&shown, 44, 32)[0] > rgb(&shown, 20, 32)[0] + 50);
}

#[test]
fn a_save_of_the_shader_compiles_only_the_pass_that_it_changes() {
    let folder = Folder::new();
    let text = |head: &str, added| {
        shader("", &format!("{head}{}{}", plain("", "0.4, 0, 0, 1"), plain("Blend One One", added)))
    };
    let window = Window::open(folder.write("my.shader", text("", "0, 0.4, 0, 1")), "my.shader sphere");
    window.shows([102, 102, 0]);
    let programs = window.count("programs");
    // The new lines move both passes down.
    folder.write("my.shader", text("// A note\n\n", "0, 0, 0.8, 1"));
    window.shows([102, 0, 204]);
    assert_eq!(window.count("programs"), programs + 1);
}

#[test]
fn slips_that_unity_passes_over_get_a_warning() {
    let folder = Folder::new();
    folder.ok("new good.shader");
    let said = |from: &str, to: &str| {
        folder
            .write("my.shader", folder.read("good.shader").replacen(from, to, 1))
            .render_saying("my.shader --size 64x64")
            .1
    };
    assert_says(&said("\"ForwardBase", "\"FowardBase"), &["never drawn", "did you mean `ForwardBase`?"]);
    assert_says(&said("_Gloss", "_Glos"), &["no property sets `_Gloss`", "spelt `_Glos`"]);
    assert_eq!(said("SHADOW_COORDS(3)", "SHADOW_COORDS(3);"), "");
    folder.write(
        "black.shader",
        shader("_Tint (\"\", Color) = (0, 0, 0, 1)", &pass("", "float4 _Tint;", "return _Tint;")),
    );
    assert_says(&folder.render_saying("black.shader --size 64x64").1, &["only black", "--set _Tint=1,1,1"]);
}
