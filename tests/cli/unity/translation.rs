//! HLSL's expressions, against glslang's values for them and against values worked out by hand.

use std::process::Command;

use super::support::*;
use crate::support::*;

const OPERANDS: [(&str, &str); 9] = [
    ("float s", "0.75"),
    ("int k", "-7"),
    ("float2 u", "float2(0.5, -1.25)"),
    ("float3 v", "float3(1.5, -2.0, 0.25)"),
    ("float4 w", "float4(-0.5, 3.0, 2.0, 1.25)"),
    ("int3 n", "int3(5, -3, 2)"),
    ("float2x2 p", "float2x2(1.0, 2.0, 3.0, 5.0)"),
    ("float3x3 m", "float3x3(1.0, 2.0, 3.0, 0.5, -1.0, 4.0, 2.0, 0.0, -3.0)"),
    ("float2x3 r", "float2x3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0)"),
];

/// Each is a `float3`, or converts to one.
const EXPRESSIONS: &str = "v * w; s - v; w / s; v + n; n / 2; k / 2; k / 2.0; -v.zxy; w.rgb * u.yxy; s.xxx; (float3)w; (float3)s
    (int3)v; float3(u, k); float3(k, u); s > 0; !k; s > 0 ? v : w.xyz; s < 0 ? 1 : v; 1 - s * k + v
    mul(m, v); mul(v, m); mul(u, r); mul(r, v).xyy; mul(p, u).xyx; m[1]; m[2][0]; (m + s)[0]; (m - m * s)[1]
    dot(v, w); cross(v, w); normalize(v); length(w); distance(v, w); reflect(v, w.xyz); abs(v); abs(n); sign(v); floor(v); ceil(v)
    frac(v); round(w); trunc(v); min(v, s); max(w, v); clamp(v, 0, 1); lerp(v, w, s); lerp(0, v, v); step(s, v)
    step(v, 0.5); smoothstep(0, 2, v); pow(abs(v), s); exp2(v); log2(abs(v)); rsqrt(abs(v)); atan2(v, w); sin(v) + cos(w); radians(v)
    n & 6; n << 1; n | k; ~n; (float)k; true + true; 0x10 + 010; 1e-1f + .5";

/// What glslang does not fold, or gets wrong, with the values that HLSL's reference gives.
const BY_HAND: [(&str, [f64; 3]); 21] = [
    ("!(v > 0)", [0.0, 1.0, 0.0]),
    ("(v >= w) * 2.0", [2.0, 0.0, 0.0]),
    ("v == v.xzz", [1.0, 0.0, 1.0]),
    ("saturate(v)", [1.0, 0.0, 0.25]),
    ("fmod(v, s)", [0.0, -0.5, 0.25]),
    ("v % -s", [0.0, -0.5, 0.25]),
    ("n % 2", [1.0, -1.0, 0.0]),
    ("pow(v, 2)", [2.25, 4.0, 0.0625]),
    ("pow(v, 3.0)", [3.375, -8.0, 0.015625]),
    ("smoothstep(2, 0, float3(0, 1, 3))", [1.0, 0.5, 0.0]),
    ("smoothstep(s, s, float3(0, s, 3))", [0.0, 0.0, 1.0]),
    ("v > 0 ? v : n", [1.5, -3.0, 0.25]),
    ("v > 0 && n > 2", [1.0, 0.0, 0.0]),
    ("any(v > 1) + 2 * all(v)", [3.0; 3]),
    ("(m * m)[1]", [0.25, 1.0, 16.0]),
    ("mul(m, m)[0]", [8.0, 0.0, 2.0]),
    ("transpose(r)[2].xyy", [3.0, 6.0, 6.0]),
    ("m._m01_m10_m22 + m._13", [5.0, 3.5, 0.0]),
    ("mul((float2x2)m, u).xyy", [-2.0, 1.5, 1.5]),
    ("((float3x3)s)[1]", [0.75; 3]),
    ("mul(float4x4(w, w.yzwx, w, w), v)", [-6.25, 0.8125, -6.25]),
];

fn watched(globals: &str, body: &str) -> Vec<Vec<f64>> {
    let folder = Folder::new();
    folder.write("my.shader", shader("", &pass("", globals, &format!("{body} return 1;"))));
    let probed = folder.json(&format!("probe my.shader {SPHERE}"));
    let numbers =
        |value: &serde_json::Value| value.as_array().unwrap().iter().map(|own| own.as_f64().unwrap()).collect();
    probed["views"][0]["watched"].as_object().unwrap().values().map(numbers).collect()
}

#[track_caller]
fn assert_values(cases: &[(&str, [f64; 3])]) {
    let operands = String::from_iter(OPERANDS.map(|(name, value)| format!("{name} = {value}; ")));
    let watches = String::from_iter(cases.iter().map(|(text, _)| format!("{{ float3 x = {text}; watch(x); }}\n")));
    let values = watched("", &(operands + &watches));
    assert_eq!(values.len(), cases.len());
    let differs =
        |((_, expected), value): &(&(_, [f64; 3]), Vec<f64>)| (0..3).any(|at| (value[at] - expected[at]).abs() > 2e-3);
    let wrong = Vec::from_iter(cases.iter().zip(values).filter(differs));
    assert!(wrong.is_empty(), "{wrong:?}");
}

/// glslang folds an expression of constants, and prints the result in its tree.
fn folded(folder: &Folder, expression: &str) -> Option<[f64; 3]> {
    let operands = String::from_iter(OPERANDS.map(|(name, value)| format!("static const {name} = {value};\n")));
    folder.write(
        "a.hlsl",
        format!("{operands}float3 f() {{ return {expression}; }}\nfloat4 main() : SV_Target {{ return f().x; }}\n"),
    );
    let mut command = Command::new("glslangValidator");
    let tree =
        Output::of(command.args("-D -V -i -S frag -e main a.hlsl".split(' ')).current_dir(folder.path(""))).stdout;
    let mut lines = tree.split_once("Return with expression")?.1.lines().skip(1);
    lines.next().filter(|line| line.ends_with("Constant:"))?;
    let numbers: Option<Vec<_>> = lines.take(3).map(|line| line.split_whitespace().nth(1)?.parse().ok()).collect();
    numbers?.try_into().ok()
}

#[test]
fn expressions_have_glslangs_values() {
    let (folder, texts) = (Folder::new(), EXPRESSIONS.split([';', '\n']).map(str::trim));
    let (cases, unfolded): (Vec<_>, Vec<_>) =
        texts.map(|text| (text, folded(&folder, text))).partition(|(_, value)| value.is_some());
    assert!(unfolded.is_empty(), "glslang gives no constant for {unfolded:?}");
    assert_values(&Vec::from_iter(cases.into_iter().map(|(text, value)| (text, value.unwrap()))));
}

#[test]
fn other_expressions_have_the_values_of_the_reference() {
    assert_values(&BY_HAND);
}

#[test]
fn functions_structs_and_names_work_as_in_hlsl() {
    let globals = "struct Pair { float input; int2 flat[2]; }; static const int COUNT = 1 + 2;
        static float table[] = { 1, 2, 4 };
        float pick(float a) { return 1; } float pick(float3 a) { return 3; } half pick(half2 a, float more = 10) { return more; }
        void split(float3 mix, out float first, inout float2 rest) { first += mix; rest += mix.yz; }
        float3 FresnelTerm(float3 a, float b) { return 7; }";
    let body = "Pair one = (Pair)2, none; float4 texture = 1; float length = length(float2(3, 4)), sum;
        [unroll] for (int j = 0; j < COUNT; j++) sum += table[j];
        split(float4(1, 2, 3, 4), texture.x, texture.zw); int whole = 7.9; whole *= 0.5;
        watch(float3(one.input, one.flat[1].y, none.input)); watch(float3(length, sum, whole));
        watch(float3(pick(1), pick(texture), pick(texture.xy))); watch(texture); watch(FresnelTerm(0, 0));";
    let expected: [&[f64]; 5] =
        [&[2.0, 2.0, 0.0], &[5.0, 7.0, 3.0], &[1.0, 3.0, 10.0], &[1.0, 1.0, 3.0, 4.0], &[7.0; 3]];
    assert_eq!(watched(globals, body), expected);
}

#[test]
fn an_array_holds_arrays() {
    let globals = "static const float2 grid[2][3] = { { 1, 2, 3, 4, 5, 6 }, { float2(7, 8), 9, 10, 11, 12 } };
        float2 last(float2 row[3]) { return row[2]; }";
    let body = "float2 copy[][3] = { grid[1], grid[0] }; copy[1][2].y += 10; int cube[2][2][2]; cube[1][0][1] = 3;
        watch(grid[1][0]); watch(last(copy[1])); watch(float2(cube[1][0][1], cube[0][1][1]));";
    assert_eq!(watched(globals, body), [[7.0, 8.0], [5.0, 16.0], [3.0, 0.0]]);
}

/// Of the library, only what a shader reaches is translated. Of the user's own files, everything is.
#[test]
fn every_function_of_the_includes_translates() {
    let folder = Folder::new();
    for file in std::fs::read_dir(project("glsl/unity")).unwrap().flatten() {
        folder.write(file.file_name(), std::fs::read_to_string(file.path()).unwrap().replace("genType", "float"));
    }
    folder.write("variables.hlsl", "");
    for names in ["surface-head.hlsl", "urp-camera.hlsl urp-lit-input.hlsl urp-lit-pass.hlsl"] {
        let includes = String::from_iter(names.split(' ').map(|name| format!("#include \"{name}\"\n")));
        let program = format!(
            "Pass {{ CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n{includes}
            float4 vert() : SV_POSITION {{ return 0; }} float4 frag() : SV_Target {{ return 0; }}\nENDCG }}"
        );
        folder.write("my.shader", shader("", &program)).ok("check my.shader");
    }
}
