//! Types, scopes, overloads and constants, and the limits on size.

use super::support::{assert_refused, module};
use crate::shader::source::library;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::Referent;
use crate::shader::syntax::tree::ExpressionId;
use crate::shader::syntax::types::ValueType;

const HEAD: &str = "struct Lamp { vec3 tint; float weights[2]; }; uniform Lamp lamps[3]; uniform sampler2D image;
    uniform usampler2DArray layers; uniform sampler2DShadow depths; Surface s;
    float f; int i; uint u; vec2 v2; vec3 v3; ivec3 i3; mat3 m3; mat2x3 m23;
    int pick(int x) { return x; } vec2 pick(float x) { return vec2(x); }
    float max(float a, float b, float c) { return a; }";

fn with(expression: &str) -> (Module, ExpressionId) {
    let module = module(&format!("{HEAD} void main() {{ {expression}; }}"));
    let last = ExpressionId::new(module.tree.expressions.len() - 1);
    (module, last)
}

#[test]
fn expressions_have_their_types() {
    let rows = "1: int | 1u: uint | 0xf: int | 1e3: float | 1.0lf: double | true: bool | i / 2: int | i * 0.5: float
        | i3 * f: vec3 | u << i: uint | v3 == v3: bool | f > 0.0 ? 1 : 0: int | true ? i : f: float | i, v2: vec2
        | m3 * v3: vec3 | m23 * v2: vec3 | v3 * m23: vec2 | m3 * m23: mat2x3 | 2 * m23: mat2x3 | m23[0]: vec3
        | transpose(m23): mat3x2 | outerProduct(v3, v2): mat2x3 | v3.zy: vec2 | i3.r: int | v3[i]: float
        | lamps: Lamp[3] | lamps[1].weights: float[2] | lamps.length(): int | float[](1, 2, 3): float[3]
        | vec2[2][3](): vec2[2][3] | s.uv: vec2 | gl_FragCoord.xy: vec2 | pick(1): int | pick(1.0): vec2
        | max(i, 1): int | max(i, 1.0): float | clamp(v3, 0, 1): vec3 | mix(v2, v2, bvec2(true)): vec2 | sin(1): float
        | step(0.5, v3): vec3 | length(v3): float | lessThan(i3, i3): bvec3 | floatBitsToUint(v2): uvec2
        | texture(image, v2): vec4 | texture(layers, v3): uvec4 | texture(depths, v3): float
        | textureSize(layers, 0): ivec3 | dot(absent, v3): float | absent + 1: ? | v2 + v3: ? | pick(absent): ?";
    for (expression, expected) in rows.split('|').filter_map(|row| row.trim().rsplit_once(": ")) {
        let (module, id) = with(expression);
        assert_eq!(module.spell_type(module.semantics.value(id).ty).unwrap_or("?".into()), expected, "{expression}");
    }
}

#[test]
fn a_call_means_the_users_overload_only_where_that_fits() {
    for (call, is_own) in
        [("max(f, f, 1)", true), ("max(f, f)", false), ("max(absent, f)", false), ("max(absent, f, f)", true)]
    {
        let (module, id) = with(call);
        assert_eq!(matches!(module.semantics.value(id).referent, Referent::Function(_)), is_own, "{call}");
    }
}

#[test]
fn implicit_conversions_are_recorded() {
    let (module, _) = with("f = (i + 1) / 2; v3 *= i3; Lamp(v3, float[](3, f)); textureLod(image, v2, 4); vec2(5, 6)");
    let text = |id| Vec::from_iter(module.tree.expression(id).tokens().map(|at| module.stream.text(at))).concat();
    let conversions = module.semantics.conversions.iter().map(|&(id, to)| format!("{}({})", to.name(), text(id)));
    assert_eq!(Vec::from_iter(conversions), ["float((i+1)/2)", "vec3(i3)", "float(3)", "float(4)"]);
}

#[test]
fn inner_names_hide_outer_ones_until_their_scope_ends() {
    let module = module(
        "out float a, b, c, d; void set(out float x, float y) { x = y; }
        void main() { { float a = 1.0; a++; } for (float b; ; b = 1.0) {} float e = d; set(c, d); b; }",
    );
    let facts = |name| module.global(name).map(|own| (own.is_used, own.is_written)).unwrap();
    assert_eq!(["a", "b", "c", "d"].map(facts), [(false, false), (true, false), (true, true), (true, false)]);
}

#[test]
fn lengths_are_worked_out() {
    let head = "const int N = 3; const ivec2 S = ivec2(4, N); const float T[] = float[](1.0, 2.0);";
    for (length, expected) in [
        ("N * 2 + 7 / 2", 9),
        ("010 | 1 << 4", 24),
        ("S.x * S[1]", 12),
        ("T.length()", 2),
        ("N > 2 && true ? 5u : 6u", 5),
        ("int(ceil(pow(2.0, 3.0) / 3.0)) + max(N, -1)", 6),
    ] {
        let module = module(&format!("{head} float a[{length}];"));
        assert_eq!(module.spell_type(module.global("a").unwrap().ty), Some(format!("float[{expected}]")), "{length}");
    }
}

#[test]
fn every_expression_of_the_library_has_a_type() {
    for (name, text) in library::built_in_models() {
        let module = module(text);
        assert!(module.tree.unread.is_empty() && module.semantics.undeclared.is_empty(), "{name}");
        assert!(module.semantics.values.iter().all(|value| value.ty != ValueType::Unknown), "{name}");
    }
}

#[test]
fn sizes_have_limits() {
    module("float a[65536];");
    assert_refused("const int N = 1 << 15;\nvec4 a[N];", 2, "limit of 65536 numbers");
    assert_refused("void main() {\nfloat[300][300](); }", 2, "limit of 65536 numbers");
    assert_refused(&(0..17).map(|n| format!("float a{n}[65536];\n")).collect::<String>(), 17, "together");
    let chain = |first: &str, link: &str, count| {
        let next = |n: usize| link.replace('#', &n.to_string()).replace('@', &(n - 1).to_string()) + "\n";
        format!("{first}\n{}", (1..count).map(next).collect::<String>())
    };
    assert_refused(&chain("struct S0 { vec4 a; };", "struct S# { S@ a, b; };", 40), 16, "limit of 65536 numbers");
    assert_refused(&chain("struct S0 { vec4 a; };", "struct S# { S@ a; };", 40), 33, "limit of 32");
    assert_refused(&chain("void f0() {}", "void f#() { f@(); }", 300), 257, "limit of 256");
    assert!(super::support::read(&chain("void f0() {}", "void f#() { f@(); f@(); }", 10), &[]).is_ok());
    let error = &super::support::read(&chain("void f0() {}", "void f#() { f@(); f@(); }", 40), &[]).unwrap_err()[0];
    assert!(error.message.contains("inlined"), "{}", error.message);
    assert_refused(
        &chain("float f0(float x) { return sin(x); }", "float f#(float x) { return f@(f@(x)); }", 16),
        15,
        "limit of 8192",
    );
    assert_refused(
        &chain("void f0(inout float x) { x *= x; }", "void f#(inout float x) { f@(x); f@(x); }", 16),
        15,
        "limit of 8192",
    );
    // Recursion is the driver's to report.
    module("void a(); void b() { a(); b(); } void a() { b(); }");
}
