//! What WebGL gives a shader and a desktop driver may not: zeros, overloads beside built-in ones, and packing.

use super::{assert_color, assert_silent, model};
use crate::support::{Folder, Output};

#[test]
fn shadertoys_variables_start_at_zero() {
    let text = "float sum; struct Pair { float a, b; };
        void mainImage(out vec4 c, vec2 p) {
            vec2 u, v = vec2(1, 2), w;
            Pair pair = Pair(0.5, 0.25);
            for (int i; i < 4 && i > -1; i++) { float step; step += pair.b; sum += step; }
            c += vec4(sum, u + v + w, 0);
        }";
    let folder = Folder::new();
    assert_color(folder.write("my.glsl", text), "my.glsl", [1.0, 1.0, 2.0]);
    assert_silent(&folder, "my.glsl");
}

#[test]
fn arrays_structs_and_variables_from_macros_start_at_zero() {
    let head = "#define V vec2\n#define DECLARE(name) float name\nconst int N = 2;
        struct Hit { float t[N + 1]; mat2 m; }; struct Pair { Hit a, b[2]; } first; struct { int n; } nameless[2];";
    let body = "V v; DECLARE(d); float Hit = 0.5; Pair pair, pairs[N]; highp vec3[2] grid; int i = int(p.x) / 99;
        pair.a.t[i] += Hit; grid[i].x += 1.0;
        c = vec4(grid[0].x + grid[1].y + v.y + d, pair.a.t[0] + pairs[1].b[1].m[1].y, first.a.t[2] + float(nameless[1].n), 1) + 1.0;";
    let folder = Folder::new();
    folder.write("my.glsl", format!("{head}\nvoid mainImage(out vec4 c, vec2 p) {{ {body} }}"));
    assert_color(&folder, "my.glsl", [2.0, 1.5, 1.0]);
    // Mesa warns of each variable that is read before it is set.
    assert_silent(&folder, "my.glsl");
}

#[test]
fn an_overload_of_the_users_leaves_the_built_in_forms() {
    let head = "float max(float a, float b, float c) { return max(a, max(b, c)); }
        float length(float a, float b); float length(float a, float b) { return length(vec2(a, b)); }
        float sign(float x) { return 7.0; } const float list[] = float[](1.0, 2.0);\n#define BIG(a) max(a, 1, max(a, 2.0))\n";
    let color = "vec3(BIG(0.5), length(3.0, 4.0) + float(list.length()), sign(0.5) + sign(vec2(-3.0)).x)";
    let folder = Folder::new();
    folder.write("my.glsl", head.to_owned() + &model(color));
    folder.write("toy.glsl", format!("{head}void mainImage(out vec4 c, vec2 p) {{ c.rgb = {color}; }}"));
    folder.write("my.frag", format!("#version 100\n{head}void main() {{ gl_FragColor.rgb = {color}; }}"));
    assert_color(&folder, "my.glsl toy.glsl my.frag cube", [2.0, 7.0, 6.0]);
}

/// Each row's bits, from the formats' definitions. `k` is 1, but no compiler can know that.
const PACKED: [(&str, &str); 14] = [
    ("packHalf2x16(k * vec2(1.0, -2.5))", "0xc1003c00u"),
    ("packHalf2x16(k * vec2(65504.0, 1e6))", "0x7c007bffu"),
    ("packHalf2x16(k * vec2(0.0, 0.333333))", "0x35550000u"),
    ("packHalf2x16(k * vec2(exp2(-24.0), 3.0 * exp2(-16.0)))", "0x03000001u"),
    ("packUnorm2x16(k * vec2(0.2, 7.0))", "0xffff3333u"),
    ("packSnorm2x16(k * vec2(-1.0, 0.25))", "0x20008001u"),
    ("packUnorm4x8(k * vec4(0.0, 0.2, 1.0, 0.4))", "0x66ff3300u"),
    ("packSnorm4x8(k * vec4(-1.0, 0.0, 1.0, -0.25))", "0xe07f0081u"),
    ("unpackHalf2x16(n * 0xc1003c00u)", "vec2(1.0, -2.5)"),
    ("unpackHalf2x16(n * 0x7bff0200u) * vec2(32768.0, 1.0)", "vec2(1.0, 65504.0)"),
    ("round(5.0 * unpackUnorm2x16(n * 0xffff3333u))", "vec2(1.0, 5.0)"),
    ("round(8.0 * unpackSnorm2x16(n * 0x20008000u))", "vec2(-8.0, 2.0)"),
    ("round(5.0 * unpackUnorm4x8(n * 0x66ff3300u))", "vec4(0, 1, 5, 2)"),
    ("round(4.0 * unpackSnorm4x8(n * 0xe07f0080u))", "vec4(-4, 0, 4, -1)"),
];

#[test]
fn packing_works_on_a_driver_without_its_extension() {
    let wrong =
        PACKED.iter().enumerate().map(|(row, (call, bits))| format!("if ({call} != {bits}) c.r = {row}.0 + 1.0;\n"));
    let text = format!(
        "uniform float k = 1.0; uniform uint n = 1u;\nvoid mainImage(out vec4 c, vec2 p) {{\n{}\
        #if defined(GL_MESA_shader_integer_functions) && defined(GL_ARB_shading_language_packing)\nc.g = 1.0;\n#endif\n}}",
        wrong.collect::<String>()
    );
    let folder = Folder::new();
    let mut probe = folder.write("my.glsl", text).command("probe my.glsl --size 9x9 --pixel 4,4 --json");
    let output = Output::of(probe.env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_shading_language_packing"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(report["views"][0]["color"][0], 0.0, "this row is wrong, counted from 1");
    // Only Mesa heeds the variable. On macOS the extension is missing anyway.
    assert_eq!(report["views"][0]["color"][1], 0.0, "Mesa's own functions were used");
}
