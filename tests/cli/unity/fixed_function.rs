//! Passes with no program, and passes that light vertices, against values worked out by hand.

use super::support::*;
use crate::support::*;

const PROPERTIES: &str =
    r#"_Color ("", Color) = (0.8, 0.4, 0, 0.5) _Cutoff ("", Float) = 0.6 _MainTex ("", 2D) = "gray" {}"#;

/// N·L is 0.8 in the middle, and N·H is the root of 0.9.
const SCENE: &str = "--set light.direction=0.6,0,0.8 --set scene.ambient=0.2 --set scene.background=0,0,0.8";

#[test]
fn a_pass_with_no_program_follows_its_commands() {
    let lit = "Material { Diffuse [_Color] Ambient (1, 1, 1, 1) Specular (0, 0, 1) Shininess 0.015625 } Lighting On";
    let cases = [
        ("Color (0.2, 0.4, 0.6, 1)".to_owned(), [51, 102, 153]),
        ("Color [_Color] SetTexture [_MainTex]".into(), [102, 51, 0]),
        (lit.into(), [107, 66, 26]),
        (format!("{lit} SeparateSpecular On"), [107, 66, 140]),
        (format!("{lit} SetTexture [_MainTex] {{ combine texture * primary QUAD }}"), [214, 133, 51]),
        ("SetTexture [_MainTex] { constantColor [_Color] Combine constant lerp(texture) previous }".into(), [204, 102, 0]),
        ("SetTexture [_MainTex] { constantColor [_Color] combine one - constant +- texture }".into(), [51, 153, 255]),
        ("Color [_Color] SetTexture [_MainTex] { combine previous alpha } SetTexture [_MainTex] { combine previous * primary }".into(), [102, 51, 0]),
        ("Blend SrcAlpha OneMinusSrcAlpha SetTexture [_] { constantColor [_Color] combine texture, constant }".into(), [128, 128, 230]),
        ("Color [_Color] AlphaTest Greater [_Cutoff]".into(), [0, 0, 204]),
        ("Color [_Color] AlphaTest Less [_Cutoff]".into(), [204, 102, 0]),
    ];
    for (commands, color) in cases {
        let folder = Folder::new();
        folder.write("my.shader", shader(PROPERTIES, &format!("Pass {{ {commands} }}")));
        let drawn = centre(&folder.render_saying(&format!("my.shader {SPHERE} {SCENE}")).0);
        assert!((0..3).all(|at| drawn[at].abs_diff(color[at]) <= 1), "{drawn:?} is not {color:?}: {commands}");
    }
    let wrong = shader(PROPERTIES, "Pass { SetTexture [_MainTex] { combine textrue } }");
    assert_says(
        &Folder::new().write("my.shader", wrong).fails("check my.shader"),
        &["my.shader:4", "`texture`, `previous`"],
    );
}

#[test]
fn a_vertex_lit_pass_gets_every_light() {
    let lights = format!(
        "{SCENE} --set light.intensity=0.5 --set light2.position=0,0,3 --set light2.color=0,0.2,0 --set light2.falloff=0"
    );
    let color = |body| middle(&shader("", &pass(r#"Tags { "LightMode" = "Vertex" }"#, "", body)), &lights);
    assert_near(color("return ShadeVertexLights(float4(i.world, 1), i.normal).rgbb;"), [153, 204, 153]);
    // The second light is one unit before the camera.
    assert_near(
        color("return float4(unity_LightPosition[0].x, -0.4 * unity_LightPosition[1].z, unity_LightColor[1].g, 1);"),
        [153, 102, 51],
    );
}
