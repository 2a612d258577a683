//! The Universal Render Pipeline's larger includes.

use super::support::*;
use crate::support::*;

const PACKAGE: &str = "Packages/com.unity.render-pipelines.universal";

#[test]
fn the_lit_shaders_own_pass_is_the_standard_shader() {
    let properties = r#"_BaseMap ("", 2D) = "white" {} _BaseColor ("", Color) = (0.8, 0.4, 0.2, 1)
        _Metallic ("", Float) = 0.5 _Smoothness ("", Float) = 0.6"#;
    let lit = format!(
        "Pass {{ HLSLPROGRAM\n#pragma vertex LitPassVertex\n#pragma fragment LitPassFragment
        #include \"{PACKAGE}/Shaders/LitInput.hlsl\"\n#include \"{PACKAGE}/Shaders/LitForwardPass.hlsl\"\nENDHLSL }}"
    );
    let standard = surface("Standard", "", "o.Albedo = float3(0.8, 0.4, 0.2); o.Metallic = 0.5; o.Smoothness = 0.6;");
    let [lit, standard] = [shader(properties, &lit), standard]
        .map(|text| Folder::new().write("my.shader", text).render(&format!("my.shader {SPHERE}")));
    assert_eq!(differing(&lit, &standard, 2), 0);
    assert!(centre(&lit)[0] > 40);
}

#[test]
fn colours_go_to_hue_and_back() {
    let color = |value: &str| {
        let program = format!(
            "Pass {{ HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n#include \"{PACKAGE}/ShaderLibrary/Core.hlsl\"
            float4 vert(float3 p : POSITION) : SV_POSITION {{ return TransformObjectToHClip(p); }}
            float4 frag() : SV_Target {{ return float4({value}, 1); }}\nENDHLSL }}"
        );
        middle(&shader("", &program), "")
    };
    assert_near(color("RgbToHsv(float3(0.2, 0.8, 0.5))"), [106, 191, 204]);
    assert_near(color("HsvToRgb(RgbToHsv(float3(0.8, 0.2, 0.6)))"), [204, 51, 153]);
}

#[test]
fn a_samplers_state_with_a_textures_name_is_that_texture() {
    let text = shader(r#"_Own ("", 2D) = "red" {}"#, &pass("", "SamplerState _Own;", "return tex2D(_Own, i.uv);"));
    assert_near(middle(&text, ""), [255, 0, 0]);
}
