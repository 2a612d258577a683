//! What a ramp, a hatching and a cube map show until they have an image.

use super::support::*;
use crate::support::*;

/// N·L is 0.8 in the middle.
const LIGHT: &str = "--set light.direction=0.6,0,0.8";

fn reading(property: &str, body: &str, options: &str) -> ([u8; 3], String) {
    let name = property.split(' ').next().unwrap();
    let kind = if property.contains("Cube)") { "samplerCUBE" } else { "sampler2D" };
    let body = format!("float NoL = dot(normalize(i.normal), _WorldSpaceLightPos0.xyz); {body}");
    let folder = Folder::new();
    image::RgbImage::from_fn(64, 32, |x, _| image::Rgb([x as u8 * 4, 40, 0])).save(folder.path("own.png")).unwrap();
    folder.write("my.shader", shader(property, &pass("", &format!("{kind} {name};"), &body)));
    let (picture, said) = folder.render_saying(&format!("my.shader {SPHERE} {LIGHT} {options}"));
    (centre(&picture), said)
}

#[test]
fn a_texture_that_the_light_indexes_runs_from_black_to_white_and_is_clamped() {
    let (table, body) = (
        r#"_T ("", 2D) = "white" {}"#,
        "UNITY_LIGHT_ATTENUATION(a, i, i.world) return tex2D(_T, saturate(NoL) * a * GAIN);",
    );
    let (color, said) = reading(table, body, "-D GAIN=1");
    assert_near(color, [204; 3]);
    assert_says(&said, &["the ramp `_T` has no image", "--texture _T=FILE"]);
    let (color, said) = reading(table, body, "-D GAIN=1.3 --texture _T=own.png");
    assert_near(color, [252, 40, 0]);
    assert_eq!(said, "");
}

#[test]
fn any_other_texture_keeps_its_default_colour() {
    for (default, lookup, level) in [("white", "saturate(i.uv * 0.1)", 255), ("white", "0.1", 255), ("black", "NoL", 0)]
    {
        let (property, body) =
            (format!(r#"_T ("", 2D) = "{default}" {{}}"#), format!("return float4(tex2D(_T, {lookup}).rg, 1, 1);"));
        assert_eq!(reading(&property, &body, ""), ([level, level, 255], String::new()));
    }
}

#[test]
fn hatching_gets_denser_with_its_number() {
    let mean = |number: u8| {
        let property = format!(r#"_Hatch{number} ("", 2D) = "white" {{}}"#);
        let (color, said) = reading(&property, &format!("return tex2Dlod(_Hatch{number}, float4(i.uv, 0, 9));"), "");
        assert_says(&said, &["has plain strokes"]);
        color[0]
    };
    assert!([5, 3, 1, 0].map(mean).is_sorted_by(|dense, sparse| dense + 20 < *sparse));
}

#[test]
fn a_cube_map_shows_its_own_panorama_or_else_a_sky_with_the_light_in_it() {
    let cube = r#"_C ("", Cube) = "" {}"#;
    // Unity's +X is three quarters of the way along a panorama, between the texels 47 and 48.
    for options in ["--texture _C=own.png", "--texture _C=own.png --env furnace"] {
        assert_near(reading(cube, "return texCUBE(_C, float3(2, 0, 0));", options).0, [190, 40, 0]);
    }
    let towards = |direction: &str| reading(cube, &format!("return texCUBE(_C, {direction});"), "");
    let ((up, said), (down, _)) = (towards("float3(0, 1, 0)"), towards("float3(0, -1, 0)"));
    assert_says(&said, &["`_C` shows a plain sky", "--env"]);
    assert!(up[2] > up[0] + 40 && down[2] < down[0], "{up:?} {down:?}");
    assert_eq!(towards("_WorldSpaceLightPos0").0, [255; 3]);
    let (probe, said) = reading(cube, "return UNITY_SAMPLE_TEXCUBE(unity_SpecCube0, 1);", "--set scene.ambient=0.2");
    assert_near(probe, [51; 3]);
    assert_says(&said, &["`unity_SpecCube0` has only the ambient colour"]);
}
