//! What a macro declares counts as if it were written out, and what only the driver can read is still drawn.

use super::{SMALL, assert_color, assert_error, assert_silent, check, model, plain};
use crate::support::{Folder, assert_alike};

const ORANGE: [f64; 3] = [1.0, 0.5, 0.0];

#[test]
fn an_output_is_the_colour_however_it_is_declared() {
    let arms = |condition: &str| {
        format!(
            "#if {condition}\nout vec4 old_color;\n#define C old_color\n#else\nout vec4 color;\n#define C color\n#endif"
        )
    };
    let folder = Folder::new();
    for head in [
        "#define OUT out\nOUT vec4 C;".into(),
        "#define TARGET(n, name) layout(location = n) out vec4 name;\nTARGET(1, other) TARGET(1 - 1, C)".into(),
        "#define NAMED(x) out vec4 out_##x\nNAMED(color);\n#define C out_color".into(),
        format!("#define AT_LEAST(v) (__VERSION__ >= v)\n{}", arms("!AT_LEAST(130)")),
        // Only the driver can decide the rest.
        arms("defined(GL_core_profile)"),
        arms("defined(GL_NONE_such)"),
        "#ifdef GL_NONE_such\n#define OUT out lowp\n#else\n#define OUT out\n#endif\nOUT vec4 C;".into(),
        "#ifdef GL_NONE_such\nout vec4 C;\n#else\n#define C gl_FragColor\n#endif".into(),
    ] {
        folder.write("my.frag", format!("#version 330\n{head}\nvoid main() {{ C = vec4(1.0, 0.5, 0.0, 1.0); }}"));
        assert_color(&folder, "my.frag", ORANGE);
    }
}

#[test]
fn an_input_from_a_macro_asks_for_the_mesh() {
    let folder = Folder::new();
    let color = "normalize(v_normal) * 0.5 + 0.5";
    folder.write("a.frag", plain("#define VARYING in\nVARYING vec3 v_normal;", color));
    folder.write("b.frag", plain("in vec3 v_normal;", color));
    assert_alike(&folder.render(&format!("a.frag {SMALL}")), &folder.render(&format!("b.frag teapot {SMALL}")), "in");
}

#[test]
fn a_uniform_from_a_macro_is_a_parameter_with_its_comment() {
    let folder = Folder::new();
    let head = "#define KNOB(name) uniform float name\nKNOB(gain);  // range(2, 3)\n";
    assert_color(folder.write("my.glsl", head.to_owned() + &model("vec3(gain)")), "my.glsl cube", [2.0; 3]);
}

#[test]
fn shadertoys_own_uniforms_leave_their_neighbours_alone() {
    let folder = Folder::new();
    for names in ["iTime, gain", "gain, iTime", "iTimeDelta, iTime, gain = 1.0, iChannelTime[4], other"] {
        folder.write(
            "my.glsl",
            format!("uniform float {names};\nvoid mainImage(out vec4 c, vec2 p) {{ c = vec4(gain + iTime); }}"),
        );
        assert_color(&folder, "my.glsl --set gain=0.2 --set scene.time=0.5", [0.7; 3]);
    }
}

#[test]
fn main_image_may_be_a_macro() {
    let folder = Folder::new();
    folder.write("my.glsl", "\n\n#define mainImage(c, p) float zero; c += vec4(1, 0.5, zero, p.x)\n");
    assert_color(&folder, "my.glsl", ORANGE);
    folder.write("my.glsl", "\n\n#define mainImage(c, p) c = absent\n");
    assert_error(&folder, "my.glsl", "my.glsl:3", &["absent"]);
}

#[test]
fn a_macro_may_wrap_the_function_of_its_name() {
    let folder = Folder::new();
    let head = "#define abs(x) (0.5 * abs(x))\n#ifdef GL_core_profile\n#define TWO 2.0\n#endif\n";
    folder.write("my.glsl", head.to_owned() + &model("abs(vec3(-TWO, 1.0, 0.0))"));
    assert_color(&folder, "my.glsl cube", ORANGE);
}

#[test]
fn an_error_in_a_macros_argument_has_the_arguments_line() {
    let text =
        "#define SECOND(a, b) (b)\nvec3 shade(Surface s, Light light) {\n return SECOND(s.normal,\n absent);\n}\n";
    assert_eq!(check(Folder::new().write("my.glsl", text), "my.glsl cube")[0].place, "my.glsl:4");
}

#[test]
fn valid_code_that_the_parser_skips_is_drawn() {
    let folder = Folder::new();
    for text in [
        "#version 400\nsubroutine vec3 Kind();\nsubroutine(Kind) vec3 orange() { return vec3(1, 0.5, 0); }
        out vec4 c;\nvoid main() { c = vec4(orange(), 1); }",
        "#ifdef GL_NONE_such\nvoid main() { float g = 0.0;\n#else\nvoid main(void) { float g = 0.5;\n#endif
        gl_FragColor = vec4(1, g, 0, 1); }",
        "#ifdef GL_core_profile\n#define ENTRY void main() {\n#define PLUS +\n#endif
        ENTRY gl_FragColor = vec4(1, 0.25 PLUS 0.25, 0, 1); }",
    ] {
        assert_color(folder.write("my.frag", text), "my.frag", ORANGE);
        assert_silent(&folder, "my.frag");
    }
}
