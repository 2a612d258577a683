//! Properties as parameters, keywords and textures, and materials that set them.

use super::support::*;
use crate::support::window::Window;
use crate::support::*;

const PROPERTIES: &str = r#"_Tint ("Tint", Color) = (0.8, 0.4, 0) [PowerSlider(2)] _Gain ("Gain", Range(0, 2)) = 1
    _MainTex ("Texture", 2D) = "white" {}"#;

fn tinted() -> String {
    let globals =
        "#pragma shader_feature BLUE\nfixed3 _Tint; half _Gain; sampler2D _MainTex; float4 _MainTex_ST; float _Unset;";
    let body = "_Tint *= _Gain;\n#ifdef BLUE\n_Tint.b = 1;\n#endif\n\
        return _Tint.rgbb * tex2D(_MainTex, TRANSFORM_TEX(float2(0.25, 0.5), _MainTex)) + _Unset;";
    shader(PROPERTIES, &pass("", globals, body))
}

fn write_halves(folder: &Folder, name: &str) {
    image::RgbImage::from_fn(2, 1, |x, _| image::Rgb([if x == 0 { 128 } else { 64 }; 3]))
        .save(folder.path(name))
        .unwrap();
}

#[test]
fn a_property_is_a_parameter_under_its_own_name() {
    let cases = [
        ("", [204, 102, 0]),
        ("--set _Gain=0.5", [102, 51, 0]),
        ("--set _Tint=0,0.2,0.4", [0, 51, 102]),
        ("--set _Tint=0,0.2,0.4,0.5 --set scene.color_space=linear", [0, 51, 102]),
        ("--set _Unset=0.2 --set BLUE=true", [255, 153, 255]),
        ("-D BLUE", [204, 102, 255]),
    ];
    cases.into_iter().for_each(|(options, color)| assert_near(middle(&tinted(), options), color));
    let encoded = shader("[Gamma] _Level (\"\", Float) = 0.4", &pass("", "float _Level;", "return _Level;"));
    assert_near(middle(&encoded, "--set scene.color_space=linear"), [102; 3]);
    assert_says(
        &Folder::new().write("my.shader", tinted()).fails("render my.shader --set _Gian=1 -o a.png"),
        &["_Gain"],
    );
}

#[test]
fn toggles_and_enumerations_choose_keywords_and_states() {
    let properties = r#"[Toggle] _Red ("", Float) = 1 [Toggle(GREEN)] _G ("", Int) = 0 [KeywordEnum(None, Half, All)] _Blue ("", Float) = 1
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("", Float) = 2"#;
    let pragmas = "#pragma shader_feature _RED_ON\n#pragma multi_compile __ GREEN\n#pragma multi_compile _BLUE_NONE _BLUE_HALF _BLUE_ALL";
    let body = "float4 c = 0.2 * (i.world.z > 0);\n#if _RED_ON\nc.r = 1;\n#endif\n#ifdef GREEN\nc.g = 1;\n#endif
        #if defined(_BLUE_HALF)\nc.b = 0.4;\n#elif _BLUE_ALL\nc.b = 0.8;\n#endif\nreturn c;";
    let text = shader(properties, &pass("Cull [_Cull]", pragmas, body));
    assert_near(middle(&text, ""), [255, 0, 102]);
    assert_near(middle(&text, "--set _Red=0 --set _G=true --set _Blue=2"), [0, 255, 204]);
    assert_near(middle(&text, "--set _Cull=1 --set _Blue=0"), [255, 51, 51]);
    let swept =
        Folder::new().write("my.shader", text).render("my.shader sphere --sweep _G=0,1 --size 130x65 --no-labels");
    assert_eq!([rgb(&swept, 32, 32)[1], rgb(&swept, 97, 32)[1]], [0, 255]);
}

#[test]
fn the_main_texture_and_the_bump_map_are_the_meshs_own_until_they_are_set() {
    let folder = Folder::new();
    write_halves(&folder, "halves.png");
    folder.write("my.shader", tinted());
    for (options, level) in [("halves.png", 102), ("--texture _MainTex=halves.png --set _MainTex_ST=1,1,0.5,0", 51)] {
        assert_near(centre(&folder.render(&format!("my.shader {SPHERE} {options}"))), [level, level / 2, 0]);
    }
    let body = "o.Albedo = tex2D(_MainTex, IN.uv_MainTex); o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap));";
    let mtl = format!(
        "newmtl a\nmap_Kd -s 7 3 {}\nmap_Bump -s 5 2 {}\n",
        project("assets/vase-color.png").display(),
        project("assets/vase-normal.png").display()
    );
    folder.write("quad.mtl", mtl).write("my.shader", surface("Lambert", "", body));
    folder.write("quad.obj", "mtllib quad.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    let [ours, model] = ["my.shader", "lambert --set diffuse=1"]
        .map(|name| folder.render(&format!("{name} quad.obj --size 400x400 --no-labels")));
    assert!(differing(&ours, &model, 6) < 400, "{} pixels differ", differing(&ours, &model, 6));
}

#[test]
fn a_material_finds_its_files_and_sets_their_values() {
    let material = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: A
  m_Shader: {fileID: 4800000, guid: 5a, type: 3}\n  m_ValidKeywords:\n  - BLUE\n  m_SavedProperties:\n    m_TexEnvs:\n    - _MainTex:
        m_Texture: {fileID: 2800000, guid: 7b, type: 3}\n        m_Scale: {x: 1, y: 1}\n        m_Offset: {x: 0.5, y: 0}
    m_Floats:\n    - _Gain: 2\n    - _Stale: 3\n    m_Colors:\n    - _Tint: {r: 0.2, g: 0.4, b: 0, a: 1}\n";
    let old = "%YAML 1.1\nMaterial:\n  m_SavedProperties:\n    m_Floats:\n    - first:\n        name: _Gain\n      second: 0.5\n";
    let folder = Folder::new();
    folder
        .write("Assets/Shaders/my.shader", tinted())
        .write("Assets/Shaders/my.shader.meta", "fileFormatVersion: 2\nguid: 5a\n");
    folder
        .write("Assets/Materials/new.mat", material)
        .write("old.mat", old)
        .write("Assets/halves.png.meta", "guid: 7b\r\n");
    write_halves(&folder, "Assets/halves.png");
    let color = |inputs: &str| centre(&folder.render(&format!("{inputs} {SPHERE}")));
    assert_near(color("Assets/Materials/new.mat"), [26, 51, 64]);
    assert_near(color("Assets/Materials/new.mat --set _Gain=1"), [13, 26, 64]);
    assert_near(color("Assets/Shaders/my.shader old.mat"), [102, 51, 0]);
    let both =
        folder.render("Assets/Shaders/my.shader old.mat Assets/Materials/new.mat sphere --size 130x65 --no-labels");
    assert_near(rgb(&both, 32, 32), [102, 51, 0]);
    assert_near(rgb(&both, 97, 32), [26, 51, 64]);
    folder.write("Assets/halves.png.meta", "guid: 7b\nTextureImporter:\n  textureSettings:\n    wrapU: 1\n");
    assert_near(color("Assets/Materials/new.mat --set _MainTex_ST=1,1,1,0"), [26, 51, 64]);
    let both = "Assets/Shaders/my.shader old.mat Assets/Materials/new.mat sphere --size 130x65 --no-labels";
    let overridden = folder.render(&format!("{both} --set _Gain=1"));
    assert_near(rgb(&overridden, 32, 32), [204, 102, 0]);
    assert_near(rgb(&overridden, 97, 32), [13, 26, 64]);
    std::fs::rename(folder.path("Assets/halves.png.meta"), folder.path("Assets/halves.psd.meta")).unwrap();
    let (picture, said) = folder.render_saying(&format!("Assets/Materials/new.mat {SPHERE}"));
    assert_near(centre(&picture), [102, 204, 255]);
    assert_says(&said, &["gives to `_MainTex` is left out", "halves.psd"]);
    assert_says(&folder.fails("check old.mat"), &["cannot find the shader of old.mat"]);
    assert_says(&folder.write("binary.mat", b"\0\0\x10\x9c\xff").fails("check binary.mat"), &["Force Text"]);
}

#[test]
fn a_material_reloads_on_each_save() {
    let material =
        |gain: &str| format!("%YAML 1.1\nMaterial:\n  m_SavedProperties:\n    m_Floats:\n    - _Gain: {gain}\n");
    let folder = Folder::new();
    folder.write("my.shader", tinted()).write("my.mat", material("0.5"));
    let window = Window::open(&folder, "my.shader my.mat sphere");
    window.shows([102, 51, 0]);
    folder.write("my.mat", "cut off");
    window.says("Force Text");
    folder.write("my.mat", material("0.25"));
    window.shows([51, 26, 0]);
}

#[test]
fn each_material_of_the_mesh_fills_in_the_properties_that_are_not_set() {
    let folder = Folder::new();
    image::RgbImage::from_pixel(2, 2, image::Rgb([0, 0, 102])).save(folder.path("glow.png")).unwrap();
    folder.write("two.mtl", "newmtl a\nKd 0.8 0 0\nPr 0.2\nnewmtl b\nKd 0.4 0 0\nPr 0.6\nKe 1 1 1\nmap_Ke glow.png\n");
    let corners = "v -2 -1 0\nv 0 -1 0\nv 0 1 0\nv -2 1 0\nv 2 -1 0\nv 2 1 0\nvt 0 0";
    folder.write(
        "two.obj",
        format!("mtllib two.mtl\n{corners}\nusemtl a\nf 1/1 2/1 3/1 4/1\nusemtl b\nf 2/1 5/1 6/1 3/1\n"),
    );
    let colors = |properties: &str, globals: &str, color: &str, options: &str| {
        folder.write("my.shader", shader(properties, &pass("", globals, &format!("return float4({color}, 1);"))));
        let picture =
            folder.render(&format!("my.shader two.obj --set camera.position=0,0,4 --size 64x64 --no-labels {options}"));
        [rgb(&picture, 22, 32), rgb(&picture, 42, 32)]
    };
    let (glow, map) = (r#"_EmissionColor ("", Color) = (0, 0, 0)"#, r#"_EmissionMap ("", 2D) = "black" {}"#);
    let all = format!(
        r#"_Color ("", Color) = (1, 1, 1) _Metallic ("", Float) = 0 _Glossiness ("", Range(0, 1)) = 0 {glow} {map}"#
    );
    let globals = "float3 _Color, _EmissionColor; float _Glossiness; sampler2D _EmissionMap;";
    let color = "_Color.r, _Glossiness, _EmissionColor.b * tex2D(_EmissionMap, i.uv).b";
    assert_eq!(colors(&all, globals, color, ""), [[204, 204, 0], [102, 102, 102]]);
    assert_eq!(colors(&all, globals, color, "--set _Color=0.2 --set _Glossiness=0"), [[51, 0, 0], [51, 0, 102]]);
    // Half of the pair would make the wrong material glow, and a coloured tint is the shader's own.
    assert_eq!(colors(map, globals, "0.2, 0, tex2D(_EmissionMap, i.uv).b", ""), [[51, 0, 0]; 2]);
    assert_eq!(
        colors(&format!(r#"_Color ("", Color) = (0.2, 1, 1) {glow}"#), globals, "_Color.r, _EmissionColor.gb", ""),
        [[51, 0, 0]; 2]
    );
}
