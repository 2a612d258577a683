//! Lights, spaces and shadows, against the CPU's answer and against lighting models.

use glam::{DVec3, dvec3};

use super::support::*;
use crate::support::reference::{Source, World, ring_obj};
use crate::support::*;

const LAMBERT: &str =
    "vec3 shade(Surface s, Light light) { return light.color * 0.6 * max(dot(s.normal, light.direction), 0.0); }
    vec3 shade_ambient(Surface s, vec3 ambient) { return 0.6 * ambient; }";

const THREE_LIGHTS: &str = "--set light.position=2,1,2 --set light.falloff=0.1 --set light2.direction=-1,1,0.3 \
    --set light2.color=0.2,0.4,0.9 --set light3.position=0,-1,3 --set light3.target=0,0,0 --set light3.cone=25 \
    --set light3.blend=0.5 --set light3.color=0.9,0.3,0.1 --set light3.falloff=0.05";

#[test]
fn the_eight_classics_agree_with_the_cpu() {
    const SIDE: u32 = 128;
    let views = Vec::from_iter(
        ["lambert", "half-lambert", "phong", "blinn-phong"]
            .iter()
            .flat_map(|model| [(*model, "vertex"), (*model, "fragment")]),
    );
    let names = String::from_iter(views.iter().map(|(model, rate)| format!("examples/{model}-{rate}.shader ")));
    let stretched = World {
        scale: dvec3(1.2, 0.6, 1.7),
        rotate: dvec3(-25.0, 20.0, 35.0),
        camera: dvec3(1.5, 1.0, 3.2),
        ..World::plain()
    };
    let lights = vec![(Source::Towards(dvec3(-1.0, 0.5, 0.4)), DVec3::ONE, 1.0)];
    for world in [
        stretched.clone(),
        World { is_linear: true, lights, ..stretched.clone() },
        World { scale: dvec3(-1.0, 0.8, 1.3), ..stretched },
    ] {
        let options = world.options().replace(" --set half_lambert=true", "");
        let options =
            options.replace(" diffuse", " _Diffuse").replace(" specular", " _Specular").replace(" gloss", " _Gloss");
        let picture = Folder::new()
            .write("ring.obj", ring_obj())
            .render(&format!("{names} {options} --aa 1 --no-labels --columns 8 --size {}x{SIDE}", 8 * SIDE));
        let (triangles, mut checked) = (world.triangles(), 0);
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let Some(hit) = world.cast(&triangles, SIDE, x, y) else { continue };
            checked += 1;
            for (column, (model, rate)) in (0..).zip(&views) {
                let (drawn, expected) =
                    (DVec3::from(rgb(&picture, column * SIDE + x, y).map(f64::from)), world.pixel(&hit, model, rate));
                assert!(
                    (drawn - expected).abs().max_element() <= 1.5,
                    "{model} per {rate} at {x},{y}: {drawn} is not {expected}"
                );
            }
        }
        assert!(checked > 2000, "only {checked} pixels were checked");
    }
}

#[test]
fn the_world_is_left_handed_and_view_space_looks_down_minus_z() {
    let body = "float3 n = normalize(i.normal);
        watch(_WorldSpaceCameraPos); watch(_WorldSpaceLightPos0); watch(n); watch(mul(UNITY_MATRIX_V, float4(i.world, 1)).xyz);
        watch(mul((float3x3)UNITY_MATRIX_IT_MV, mul(unity_WorldToObject, n)));
        watch(cross(UNITY_MATRIX_V[0].xyz, UNITY_MATRIX_V[1].xyz)); watch(mul(unity_WorldToObject, float4(i.world, 1))); return 1;";
    let folder = Folder::new();
    folder.write("my.shader", shader("", &pass("", "", body)));
    let probed = folder.json("probe my.shader sphere --set mesh.detail=200 --set camera.position=3,0,4 --set light.direction=0,0.6,0.8 --size 65x65 --no-labels");
    // Right, crossed with up, points into the screen in a left-handed world.
    let expected: [&[f64]; 7] = [
        &[3.0, 0.0, -4.0],
        &[0.0, 0.6, -0.8, 0.0],
        &[0.6, 0.0, -0.8],
        &[0.0, 0.0, -4.0],
        &[0.0, 0.0, 1.0],
        &[-0.6, 0.0, 0.8],
        &[0.6, 0.0, -0.8, 1.0],
    ];
    let watched = probed["views"][0]["watched"].as_object().unwrap();
    assert_eq!(watched.len(), expected.len());
    for ((text, value), expected) in watched.iter().zip(expected) {
        assert!(
            expected.iter().enumerate().all(|(at, x)| (value[at].as_f64().unwrap() - x).abs() < 0.01),
            "{text} is {value}"
        );
    }
}

#[test]
fn a_normal_map_leans_the_way_that_its_uvs_run() {
    let folder = Folder::new();
    folder.write(
        "quad.obj",
        "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n",
    );
    // The normal (0.48, 0.64, 0.6), in a frame whose u runs along +X and whose v along +Y.
    image::RgbImage::from_pixel(1, 1, image::Rgb([189, 209, 204])).save(folder.path("lean.png")).unwrap();
    let body = "float3x3 frame = float3x3(i.tangent.xyz, cross(i.normal, i.tangent.xyz) * i.tangent.w, i.normal);
        return dot(mul(UnpackNormal(tex2D(_BumpMap, i.uv)), frame), _WorldSpaceLightPos0.xyz);";
    folder.write("pass.shader", shader("_BumpMap (\"\", 2D) = \"bump\" {}", &pass("", "sampler2D _BumpMap;", body)));
    folder.write(
        "surface.shader",
        surface("Lambert", "", "o.Albedo = 1; o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap));"),
    );
    for name in ["pass.shader", "surface.shader"] {
        for (more, level) in [
            ("1,0,0", 123),
            ("0,1,0", 163),
            ("-1,0,0 --set mesh.scale=-1,1,1", 123),
            ("0,1,0 --set mesh.scale=-1,1,1", 163),
        ] {
            let options = "quad.obj --texture _BumpMap=lean.png --set scene.ambient=0 --set camera.position=0,0,4 --size 33x33 --no-labels";
            assert_near(centre(&folder.render(&format!("{name} {options} --set light.direction={more}"))), [level; 3]);
        }
    }
}

#[test]
fn further_lights_add_up_as_in_a_lighting_model() {
    let lit = "_LightColor0 * 0.6 * max(dot(normalize(i.normal), normalize(UnityWorldSpaceLightDir(i.world))), 0)";
    let base = pass(
        "Tags { \"LightMode\" = \"ForwardBase\" }",
        "",
        &format!("return 0.6 * UNITY_LIGHTMODEL_AMBIENT + {lit};"),
    );
    let add = |body: &str| {
        shader("", &(base.clone() + &pass("Tags { \"LightMode\" = \"ForwardAdd\" } Blend One One", "", body)))
    };
    let by_tables = "float4 c = mul(_LightMatrix0, float4(i.world, 1));\n#if defined(POINT)
        float a = tex2D(_LightTexture0, dot(c.xyz, c.xyz).rr).UNITY_ATTEN_CHANNEL;\n#elif defined(SPOT)
        float a = (c.z > 0) * tex2D(_LightTexture0, c.xy / c.w + 0.5).w * tex2D(_LightTextureB0, dot(c.xyz, c.xyz).rr).r;
        #else\nfloat a = 1;\n#endif\n";
    let urp = "Pass { Tags { \"LightMode\" = \"UniversalForward\" } HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag
        #pragma multi_compile _ _ADDITIONAL_LIGHTS\n#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl\"
        float4 vert(float4 p : POSITION, inout float3 n : NORMAL, out float3 w : TEXCOORD0) : SV_POSITION {
            n = TransformObjectToWorldNormal(n); w = TransformObjectToWorld(p); return TransformWorldToHClip(w); }
        half4 frag(float3 n : NORMAL, float3 w : TEXCOORD0) : SV_Target {
            n = normalize(n); Light main = GetMainLight(); half3 c = SampleSH(n) + LightingLambert(main.color, main.direction, n);
            #ifdef _ADDITIONAL_LIGHTS
            for (uint i = 0; i < GetAdditionalLightsCount(); i++) {
                Light l = GetAdditionalLight(i, w); c += LightingLambert(l.color * l.distanceAttenuation, l.direction, n); }
            #endif
            return half4(0.6 * c, 1); }\nENDHLSL }";
    let own = "half4 LightingOwn(SurfaceOutput s, half3 l, half a) { return half4(s.Albedo * _LightColor0 * a * saturate(dot(s.Normal, l)), 1); }";
    let texts = [
        add(&format!("UNITY_LIGHT_ATTENUATION(a, i, i.world) return a * {lit};")),
        add(&format!("return LIGHT_ATTENUATION(i) * {lit};")),
        add(&format!("{by_tables} return a * {lit};")),
        shader("", urp),
        surface("Lambert", "", "o.Albedo = 0.6;"),
        surface("Own", own, "o.Albedo = 0.6;"),
    ];
    let (folder, options) = (Folder::new(), format!("{SPHERE} {THREE_LIGHTS} --aa 1"));
    let expected = folder.write("model.glsl", LAMBERT).render(&format!("model.glsl {options}"));
    for text in texts {
        assert_alike(&folder.write("my.shader", &text).render(&format!("my.shader {options}")), &expected, &text);
    }
    let (_, said) = folder
        .write("my.shader", shader("", &base))
        .render_saying(&format!("my.shader {SPHERE} --set light.position=0,0,3"));
    assert_says(&said, &["my.shader is unlit", "ForwardAdd"]);
}

#[test]
fn the_built_in_surface_models_follow_their_formulas() {
    let head_on = "--set light.direction=0,0,1 --set light.intensity=0.5 --set scene.ambient=0.1";
    // 0.4 × (0.5 + 0.1), 0.5 × 0.3 of highlight, and the emission.
    let text =
        surface("BlinnPhong", "", "o.Albedo = 0.4; o.Specular = 0.2; o.Gloss = 0.3; o.Emission = float3(0.2, 0, 0);");
    assert_near(middle(&text, head_on), [150, 99, 99]);
    // Head on, GGX times π is F0 / (4 α²), and α is 0.25 here. The probe gives F0 / (1 + α²) of the ambient light.
    let text = surface("Standard", "", "o.Albedo = 0.5; o.Smoothness = 0.5;");
    let ambient = (0.155_f64 / 1.055).powf(2.4);
    let light = 0.5 * (0.48 + 0.04 / 0.25) + ambient * (0.48 + 0.04 / 1.0625);
    let level = (255.0 * (1.055 * light.powf(1.0 / 2.4) - 0.055)).round() as u8;
    assert_near(middle(&text, &format!("{head_on} --set scene.color_space=linear")), [level; 3]);
    let text = surface("StandardSpecular", "", "o.Albedo = 0.5; o.Specular = 0.04; o.Smoothness = 0.5;");
    assert_near(middle(&text, &format!("{head_on} --set scene.color_space=linear")), [level; 3]);
}

#[test]
fn the_shadow_macros_give_the_shadows_of_a_lighting_model() {
    let (folder, options) = (Folder::new(), "knot --set light.direction=1,1,0.5 --size 128x128 --no-labels --aa 1");
    folder.write("model.glsl", LAMBERT).write("my.shader", surface("Lambert", "", "o.Albedo = 0.6;"));
    let [expected, shadowed] =
        ["model.glsl", "my.shader"].map(|name| folder.render(&format!("{name} {options} --set light.shadows=true")));
    assert_unlike(&shadowed, &folder.render(&format!("my.shader {options}")), "shadows");
    assert!(differing(&shadowed, &expected, 3) < 30, "{} pixels differ", differing(&shadowed, &expected, 3));
}

#[test]
fn anti_aliasing_brings_no_acne() {
    let folder = Folder::new();
    folder.write("model.glsl", LAMBERT).write("my.shader", surface("Lambert", "", "o.Albedo = 0.6;"));
    let options = "knot --set light.shadows=true --size 400x400 --no-labels";
    let expected = folder.render(&format!("model.glsl {options} --aa 16"));
    for samples in [4, 16] {
        let count = differing(&folder.render(&format!("my.shader {options} --aa {samples}")), &expected, 50);
        assert!(count < 20, "{count} pixels differ with {samples} samples");
    }
}

#[test]
fn cube_maps_and_the_probe_show_the_environment() {
    let folder = Folder::new();
    // The middle of a panorama is ndotl's -Z, which is Unity's +Z; +X is right of it.
    let texel =
        |x: u32, _| image::Rgb([[0, 0, 200], [0, 200, 0], [200, 0, 0], [200, 200, 0]][(x as usize + 8) / 16 % 4]);
    image::RgbImage::from_fn(64, 32, texel).save(folder.path("sky.png")).unwrap();
    for (lookup, color) in [
        ("texCUBE(_Cube, float3(0, 0, 1))", [200, 0, 0]),
        ("UNITY_SAMPLE_TEXCUBE(unity_SpecCube0, float3(1, 0, 0))", [200, 200, 0]),
    ] {
        folder.write(
            "my.shader",
            shader("_Cube (\"\", Cube) = \"\" {}", &pass("", "samplerCUBE _Cube;", &format!("return {lookup};"))),
        );
        assert_near(centre(&folder.render(&format!("my.shader {SPHERE} --env sky.png"))), color);
    }
    let matte = surface("Lambert", "", "o.Albedo = 0.5;");
    assert_near(middle(&matte, "--env furnace --set light.intensity=0"), [188; 3]);
}

#[test]
fn an_environments_sun_casts_shadows_and_its_sky_is_the_ambient_colour() {
    let folder = Folder::new();
    folder.write("model.glsl", LAMBERT).write("my.shader", surface("Lambert", "", "o.Albedo = 0.6;"));
    let options = "knot --env sky --set light.intensity=0 --size 96x96 --no-labels --aa 1";
    let expected = folder.render(&format!("model.glsl {options}"));
    let [shadowed, open] = ["true", "false"].map(|casts| {
        differing(&folder.render(&format!("my.shader {options} --set environment.shadows={casts}")), &expected, 40)
    });
    assert!(open > 60 && shadowed < open / 3, "{shadowed} pixels differ with shadows, and {open} without");
    let ambient = shader("", &pass("", "", "return 0.5 * UNITY_LIGHTMODEL_AMBIENT;"));
    assert_near(middle(&ambient, "--env furnace"), [188; 3]);
}

#[test]
fn a_shadows_derivative_does_not_show_the_triangles() {
    // A trough that the light reaches everywhere.
    let corners = (-4..=4).map(|x| format!("v {x} -4 {z}\nv {x} 4 {z}\n", z = 0.1 * f64::from(x * x)));
    let faces = (1..16).step_by(2).map(|at| format!("f {at} {} {} {}\n", at + 2, at + 3, at + 1));
    let folder = Folder::new();
    folder.write("trough.obj", String::from_iter(corners.chain(faces)));
    folder.write("my.shader", shader("", &pass("", "", "return float4(1, fwidth(SHADOW_ATTENUATION(i)), 0, 1);")));
    let options = "--set camera.position=0,0,4 --set light.direction=0,0,1 --set light.shadows=true";
    let picture = folder.render(&format!("my.shader trough.obj {options} --size 128x128 --no-labels --aa 1"));
    let count = |green: u8| picture.pixels().filter(|pixel| pixel[0] == 255 && pixel[1] == green).count();
    assert!(count(0) > 1000 && count(255) == 0, "{} pixels show an edge", count(255));
}
