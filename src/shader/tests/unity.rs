//! Unity shaders: errors in HLSL's words, limits, and mangled text.

use fastrand::Rng;

use super::mangled::mangle;
use super::support::{Memory, file, request};
use crate::diagnostic::Diagnostic;
use crate::shader::dialect::load;
use crate::shader::effect::Effect;
use crate::shader::source::library;

const MANY_FEATURES: &str = r#"Shader "a" { Properties { [Toggle] _A ("", Int) = 1 [KeywordEnum(X, Y)] _K ("", Float) = 0
_MainTex ("", 2D) = "" {} _C ("", Cube) = "" {} _R ("", Range(-1, 1)) = 0 } Category { Cull [_A] SubShader { Blend One One
CGPROGRAM
#pragma surface surf Own vertex:move finalcolor:last alphatest:_R
#pragma shader_feature _A_ON
typedef float3 V; cbuffer B : register(b0) { float4 k[2]; }
static const int N = 2 + 1; sampler2D _MainTex; samplerCUBE _C; float4 _MainTex_TexelSize;
struct Input { float2 uv_MainTex; float3x3 m; V worldRefl; float f : VFACE; INTERNAL_DATA };
float g(float x = 2, out float y); float g(float x, out float y) { y = x % 2; return y--; }
void move(inout appdata_tan v, out Input o) { o = (Input)0; o.m._m00_m01 = 0.5.xx; }
void last(Input i, SurfaceOutput s, inout fixed4 c) { float a[] = {1, {2, 3}}, b[2][N]; switch (N) { case 1: c *= a[N - 1]; default: break; } }
half4 LightingOwn(SurfaceOutput s, half3 l, half t) { [unroll] for (int i = 0; i < N; i++) do { g(1, t); } while (false); return l.xyzz > 0 ? t : 0; }
void surf(Input i, inout SurfaceOutput o) { o.Normal = mul(i.m, tex2D(_MainTex, i.uv_MainTex)); watch(o.Normal); o.Emission = texCUBE(_C, i.worldRefl); }
ENDCG Pass { Material { Diffuse (1, 1, 1) Shininess [_R] } Lighting On AlphaTest Less 0.5
SetTexture [_MainTex] { constantColor [_R] combine one - texture lerp(primary) constant DOUBLE, texture alpha +- previous } } } } Fallback "b", 1 }"#;

fn read(text: &str) -> Result<Effect, Vec<Diagnostic>> {
    load(file("my.shader", text), [None, None], &request(), &mut Memory(&[]))
}

/// `globals` is line 4, and `body` is line 6.
fn program(globals: &str, body: &str) -> String {
    format!(
        "Shader \"a\" {{ Properties {{ _Tint (\"\", Color) = (1, 1, 1, 1) }} SubShader {{ Pass {{ CGPROGRAM\n#pragma vertex vert\n\
         #pragma fragment frag\n{globals}\nfloat4 vert(float4 p : POSITION) : SV_POSITION {{ return p; }}\n\
         float4 frag() : SV_Target {{ {body} }}\nENDCG }} }} }}"
    )
}

#[track_caller]
fn assert_refused(text: &str, line: usize, parts: &[&str]) {
    let error = &read(text).map(drop).expect_err("the text is accepted")[0];
    let said = error.to_string();
    assert!(parts.iter().all(|part| said.contains(part)) && !said.contains("ndotl_"), "{said}");
    assert_eq!(
        error.place.as_ref().map(|place| (place.path.as_str(), place.line)),
        Some(("my.shader", line)),
        "{said}"
    );
}

#[test]
fn a_learners_slips_are_named_at_their_lines() {
    let in_body: [(&str, &[&str]); 14] = [
        ("return _Tint;", &["undeclared identifier `_Tint`", "`float4 _Tint;`"]),
        ("return _LightColor0;", &["#include \"Lighting.cginc\""]),
        ("return UnityObjectToWorldNormal(0).x;", &["#include \"UnityCG.cginc\""]),
        ("return mix(0, 1, 2);", &["HLSL has `lerp`"]),
        ("vec3 a = 0; return 0;", &["unrecognized type `vec3`", "`float3`"]),
        ("float3 c = 0; return c;", &["cannot implicitly convert from `float3` to `float4`", "float4(x, 1)"]),
        ("return float4(1, 2, 3);", &["takes 4 numbers, and is given 3"]),
        ("float2 a = 0; return a.z;", &["invalid subscript `z` of a `float2`"]),
        ("return normalise(1);", &["did you mean `normalize`?"]),
        ("return dot(1);", &["`dot(int)`", "it takes 2"]),
        ("return UNITY_MATRIX_MVP * float4(0, 0, 0, 1);", &["`float4x4` and `float4`", "mul(m, v)"]),
        ("if (float2(0, 1) > 0) return 0;", &["must be a scalar"]),
        ("const float a = 1; a = 2; return a;", &["cannot be assigned"]),
        ("float a;", &["`frag` must return a value"]),
    ];
    in_body.iter().for_each(|(body, parts)| assert_refused(&program("", body), 6, parts));
    let in_globals: [(&str, &[&str]); 7] = [
        ("struct A { float a; }", &["missing `;` after `}`"]),
        ("float a", &["missing `;` after `a`"]),
        ("float a; float a;", &["redefinition of `a`"]),
        ("float f() { return g(); } float g() { return 1; }", &["move it above"]),
        ("#include \"UnityGC.cginc\"", &["did you mean `UnityCG.cginc`?"]),
        ("#pragma geometry geom", &["does not support a geometry stage"]),
        ("#pragma hull shell", &["does not support tessellation"]),
    ];
    in_globals.iter().for_each(|(globals, parts)| assert_refused(&program(globals, "return 0;"), 4, parts));
    let good = program("", "return 0;");
    assert_refused(&program("float f() { return f(); }", "return f();"), 4, &["recursive"]);
    assert_refused(&good.replace("fragment frag", "fragment frog"), 3, &["`frog` is not found", "`frag`"]);
    assert_refused(&good.replace(" : SV_Target", ""), 6, &["missing its semantic"]);
    assert_refused(&good.replace("ENDCG", ""), 1, &["has no ENDCG"]);
    assert_refused(&good.replace("Pass {", "Pass { Cull Bakc"), 1, &["did you mean `Back`?"]);
    assert_refused(&good.replace("1, 1) }", "1, 1); }"), 1, &["do not end in `;`"]);
}

#[test]
fn the_front_ends_limits_hold() {
    let lines = |count: usize, line: &dyn Fn(usize) -> String| String::from_iter((1..count).map(line));
    let calls = lines(40, &|n| format!("float f{n}(float x) {{ return f{0}(x) + f{0}(x + 1); }} ", n - 1));
    let structs = lines(40, &|n| format!("struct S{n} {{ S{0} a; }}; ", n - 1));
    let cases = [
        (format!("float f0(float x) {{ return x; }} {calls}"), "return f39(1);".to_owned(), 4),
        (format!("struct S0 {{ float a; }}; {structs}"), "return 0;".into(), 4),
        (format!("float a{};", "[1]".repeat(100)), "return 0;".into(), 4),
        ("float a[100000];".into(), "return 0;".into(), 4),
        (String::new(), format!("return {}1{};", "(".repeat(300), ")".repeat(300)), 6),
        (String::new(), format!("return {}1;", "(float)".repeat(300)), 6),
        (String::new(), format!("float x; return x{};", " + x".repeat(3000)), 6),
        ("sampler2D t;".into(), format!("return {}0{};", "tex2Dlod(t, ".repeat(60), ")".repeat(60)), 6),
    ];
    cases.iter().for_each(|(globals, body, line)| assert_refused(&program(globals, body), *line, &["limit"]));
    assert_refused(&format!("Shader \"a\" {{ SubShader {{ {} }} }}", "Pass { } ".repeat(200)), 1, &["limit"]);
    assert!(read(&program("", &format!("float x; return x{};", " + x".repeat(1000)))).is_ok());
}

#[test]
fn mangled_shaders_give_an_effect_or_messages() {
    assert!(read(MANY_FEATURES).map_err(|errors| errors[0].to_string()).unwrap().passes.len() == 3);
    let examples = library::FILES.iter().filter(|(path, _)| path.ends_with(".shader")).map(|(_, text)| *text);
    let (texts, mut loaded) = (Vec::from_iter(examples.chain([MANY_FEATURES; 9])), 0);
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        match read(&mangle(texts[random.usize(..texts.len())], random)) {
            Ok(effect) => loaded += usize::from(!effect.passes.is_empty()),
            Err(errors) => assert!(errors[0].is_error() && !errors[0].to_string().is_empty(), "seed {seed}"),
        }
    }
    assert!(loaded > 50, "only {loaded} were read whole");
}
