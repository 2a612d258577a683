//! Which samplers are read as lookup tables, and what else an effect says about its code.

use super::support::{Memory, file, request};
use crate::shader::dialect::load;
use crate::shader::effect::Effect;

fn effect(text: &str) -> Effect {
    load(file("my.glsl", text), [None, None], &request(), &mut Memory::default()).unwrap()
}

fn model(head: &str, body: &str) -> String {
    format!("{head}\nvec3 shade(Surface s, Light light) {{ float NoL = dot(s.normal, light.direction); {body}; }}")
}

#[track_caller]
fn assert_table(text: &str, is_table: bool) {
    let effect = effect(&format!("uniform sampler2D t; uniform float u_time;\n{text}"));
    assert_eq!(effect.declaration("t").unwrap().is_lookup_table, is_table, "{text}");
}

#[test]
fn a_sampler_that_a_cosine_indexes_is_a_table() {
    let helper = "vec3 ramp(sampler2D r, float x) { return texture(r, vec2(x, 0.5)).rgb; }";
    for body in [
        "return texture(t, vec2(NoL * 0.5 + 0.5)).rgb",
        "watch(s.uv); return ramp(t, NoL)",
        "return texture(t, s.normal.xy * 0.5 + 0.5).rgb",
        "return ramp(t, clamp(s.position.y, 0.0, 1.0))",
        "return ramp(t, dot(s.normal, normalize(s.position - s.view)))",
    ] {
        assert_table(&model(helper, body), true);
    }
    assert_table("varying float x; void main() { gl_FragColor = texture2D(t, vec2(x)); }", true);
    assert_table("in vec3 v_normal; void main() { gl_FragColor = texture(t, vec2(normalize(v_normal).z)); }", true);
}

#[test]
fn a_sampler_that_a_place_a_time_or_an_angle_reaches_tiles() {
    let helpers = "vec2 g; void set(out vec2 a, vec2 b) { a = b; } vec2 get() { return g; }";
    for body in [
        "return vec3(NoL)",
        "return texture(t, s.uv * 8.0).rgb",
        "return texture(t, vec2(NoL)).rgb + texture(t, s.position.xz).rgb",
        "vec2 at; at.x += u_time; return texture(t, at).rgb",
        "set(g, s.uv); return texture(t, get()).rgb",
        "return texture(t, vec2(atan(s.normal.x, s.normal.z), 0.5)).rgb",
        "return texture(t, vec2(dot(s.position, vec3(1, 0, 0)))).rgb",
        "vec2 at = vec2(NoL); at = @; return texture(t, at).rgb",
    ] {
        assert_table(&model(helpers, body), false);
    }
    assert_table("varying vec2 v_texcoord; void main() { gl_FragColor = texture2D(t, v_texcoord); }", false);
    assert_table("void main() { gl_FragColor = texture2D(t, gl_FragCoord.xy); }", false);
    let noise = "float noise(vec2 x) { return texture(t, (floor(x) + 0.5) / 256.0).x; }";
    assert_table(&format!("{noise} void mainImage(out vec4 c, vec2 p) {{ c = vec4(noise(p)); }}"), false);
}

#[test]
fn an_effect_says_whether_it_needs_the_fragment_stage() {
    for (head, body, needs) in [
        ("#define UNUSED dFdx(1.0)", "float fwidth = 1.0; return vec3(fwidth)", false),
        ("", "if (NoL < 0.0) discard", true),
        ("#define D dFdy", "return D(s.normal)", true),
        ("", "return vec3(gl_FrontFacing)", true),
        ("uniform sampler2D t;", "return texture(t, s.uv, 1.0).rgb", true),
    ] {
        assert_eq!(effect(&model(head, body)).needs_fragment_stage, needs, "{body}");
    }
}

#[test]
fn a_pragma_asks_for_linear_space() {
    let wants = |head| effect(&model(head, "")).wants_linear;
    assert_eq!(
        ["#pragma ndotl linear // Why", "#if 0\n#pragma ndotl linear\n#endif", ""].map(wants),
        [true, false, false]
    );
    assert!(effect(&model("#pragma ndotl liner", "")).warnings[0].message.contains("pragma"));
}
