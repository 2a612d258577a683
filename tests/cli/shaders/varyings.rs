//! The warning that no driver gives: a fragment input that the vertex stage never declares or never writes.

use super::{assert_color, assert_silent, assert_warning, check, model, plain};
use crate::support::Folder;

/// A pair whose fragment stage reads `world`. The vertex stage's `declarations` are on its line 3.
fn pair(declarations: &str, statements: &str) -> Folder {
    let folder = Folder::new();
    let main = format!("void main() {{ gl_Position = a_position; {statements} }}");
    folder.write("my.vert", format!("#version 330\nin vec4 a_position;\n{declarations}\n{main}\n"));
    folder.write("my.frag", plain("varying vec3 world; varying vec3 never_read;", "world"));
    folder
}

const PAIR: &str = "my.vert my.frag cube";

/// Some drivers add a message of their own.
#[track_caller]
fn assert_warned(folder: &Folder, arguments: &str, place: &str, parts: &[&str]) {
    let messages = check(folder, arguments);
    let ours: Vec<_> = messages.iter().filter(|message| message.text.contains("the fragment stage reads")).collect();
    let [message] = ours.as_slice() else { panic!("{messages:#?}") };
    assert_eq!((message.is_error, message.place.as_str()), (false, place));
    crate::support::assert_says(&message.text, parts);
}

#[test]
fn an_input_that_is_never_declared_is_named() {
    let folder = pair("out vec3 World;", "World = a_position.xyz;");
    assert_warned(&folder, PAIR, "my.frag:1", &["`world`", "never declares", "did you mean `World`?"]);
    assert_warned(&folder, "my.frag cube", "my.frag:1", &["`world`", "never declares", "v_position"]);
}

#[test]
fn an_input_that_is_never_written_is_named() {
    let never =
        ["", "// world = vec3(1.0);\n", "\n#if 0\nworld = vec3(1.0);\n#endif\n", "gl_Position.xyz += max(world, 0.0);"];
    for statements in never.into_iter().chain(["vec3 world = a_position.xyz; gl_Position.xyz = world;"]) {
        assert_warned(&pair("out vec3 world;", statements), PAIR, "my.vert:3", &["`world`", "never writes"]);
    }
}

#[test]
fn no_way_of_writing_raises_a_false_alarm() {
    for (declarations, statements) in [
        ("out vec3 world;", "world.xy = a_position.xy; world[2] = 1.0;"),
        ("out vec3 other, world;", "other = world = a_position.xyz;"),
        ("out vec3 world; void fill(float x, out vec3 v) { v = vec3(x); }", "fill(abs(1.0), world);"),
        ("out vec3 world;\n#define SET(v) v = a_position.xyz", "SET(world);"),
        ("out vec3 world;\n#define TARGET world", "TARGET = a_position.xyz;"),
        ("#define SHARE(name) out vec3 name;\nSHARE(world)", "world = a_position.xyz;"),
        ("out vec3 world;", "if (a_position.x > 0.0) world = vec3(1.0); else world = vec3(0.0);"),
    ] {
        assert_silent(&pair(declarations, statements), PAIR);
    }
}

#[test]
fn an_input_of_a_lighting_model_is_named() {
    let folder = Folder::new();
    folder.write("my.glsl", format!("in vec3 world;\n{}", model("world")));
    assert_warning(&folder, "my.glsl cube --per vertex,fragment", "my.glsl:1", &["nothing writes the input `world`"]);
}

#[test]
fn an_edited_stage_file_is_checked_too() {
    let folder = Folder::new();
    let stage = std::fs::read_to_string(crate::support::project("glsl/stages/per-fragment.vert")).unwrap();
    folder.write("own/stages/per-fragment.vert", &stage);
    assert_silent(&folder, "phong cube --library own");
    let kept: Vec<_> = stage.lines().filter(|line| !line.trim_start().starts_with("ndotl_position =")).collect();
    let line = kept.iter().position(|line| line.contains("out vec3 ndotl_position")).unwrap() + 1;
    folder.write("own/stages/per-fragment.vert", kept.join("\n"));
    assert_warned(
        &folder,
        "phong cube --library own",
        &format!("own/stages/per-fragment.vert:{line}"),
        &["never writes"],
    );
}

#[test]
fn what_nothing_writes_is_zero() {
    let folder = Folder::new();
    for (outputs, statement, inputs, value) in [
        ("", "", "in vec3 a, b;", "a + b"),
        ("out vec3 b;", "b = vec3(0.0);", "in vec3 a[2],\n b; flat in int c;", "a[1] + b + vec3(c)"),
        ("out Block { vec3 a; mat3 m; } o;", "", "in Block { vec3 a; mat3 m; } i;", "i.a + i.m[2]"),
        ("out Block { vec3 a[2]; };", "", "in Block { vec3 a[2]; };", "a[1]"),
        ("out vec3 a;", "a.x = 0.0; if (p.x > 9.0) a.y = 1.0;", "in vec3 a;", "a"),
        ("", "gl_TexCoord[0] = p;", "", "gl_TexCoord[1].xyz + gl_Color.rgb"),
        ("const int N = 2; out vec3 a[N];", "", "in vec3 a[2];", "a[1]"),
        ("out float unread;", "", "", "gl_Color.rgb"),
        ("struct S { vec3 a[2]; }; out S s;", "", "struct S { vec3 a[2]; }; in S s;", "s.a[1]"),
        ("out float unread;", "", "struct T { float x; }; struct S { vec3 a; T t; }; in S s[2];", "s[1].a + s[0].t.x"),
        ("#define SHARE(n) out vec3 n;\nSHARE(a)", "", "#define TAKE(n) in vec3 n\nTAKE(a); TAKE(b);", "a + b"),
        ("#ifdef GL_core_profile\nout vec3 a;\n#endif", "", "#ifdef GL_core_profile\nin vec3 a, b;\n#endif", "a + b"),
        ("#ifdef GL_NONE_such\nout vec3 a;\n#endif", "", "in vec3 a;", "a"),
        ("out vec3 a; invariant a;", "", "in vec3 a, b; invariant a, b;", "a + b"),
        ("out Block { vec3 a; } o[2];", "", "in Block { vec3 a; } i[2];", "i[1].a"),
    ] {
        let main = format!("void main() {{ gl_Position = p; {statement} }}");
        folder.write("my.vert", format!("#version 330\nlayout(location = 0) in vec4 p;\n{outputs}\n{main}"));
        folder.write(
            "my.frag",
            format!("#version 330\n{inputs}\nout vec4 o;\nvoid main() {{ o = vec4(0.2 + {value}, 1.0); }}"),
        );
        let shaders = if outputs.is_empty() && statement.is_empty() { "my.frag" } else { "my.vert my.frag" };
        let picture = folder.render_saying(&format!("{shaders} cube --size 200x200 --set scene.background=0.2")).0;
        assert!(picture.pixels().all(|pixel| pixel.0 == [51, 51, 51, 255]), "{inputs} {value}");
    }
}

#[test]
fn a_declaration_in_a_rare_form_is_neither_faulted_nor_zeroed() {
    let folder = Folder::new();
    for (outputs, written, inputs, read) in [
        ("#define FLAT flat\nFLAT out vec3 c;", "c", "flat in vec3 c;", "c"),
        ("#define LOWP\nout LOWP vec3 c;", "c", "#define LOWP lowp\nin LOWP vec3 c;", "c"),
        ("#define AT(n)\nAT(0) out vec3 c;", "c", "in vec3 c;", "c"),
        ("OUTPUT vec3 c;", "c", "in vec3 c;", "c"),
        ("out vec3 NAME;", "NAME", "in vec3 named;", "named"),
        ("out vec3 named;", "named", "in vec3 NAME;", "NAME"),
        ("#define AT 0\nlayout(location = AT) out vec3 a;", "a", "layout(location = 0) in vec3 c;", "c"),
        ("layout(location = 1) out vec3 a;", "a", "layout(location = 1u) in vec3 c;", "c"),
        ("out vec3 c[2][2];", "c[1][1]", "in vec3 c[2][2];", "c[1][1]"),
        ("out vec3[2] c[3];", "c[1][1]", "in vec3[2] c[3];", "c[1][1]"),
        ("out vec3 c[010];", "c[7]", "in vec3 c[8];", "c[7]"),
        ("#define V(x) v_##x\nout vec3 V(c);", "V(c)", "in vec3 v_c;", "v_c"),
        ("#define PAIR c[2]\nout vec3 PAIR;", "c[1]", "in vec3 c[2];", "c[1]"),
    ] {
        let main = format!("void main() {{ gl_Position = p; {written} = vec3(0.2, 0.4, 0.6); }}");
        folder.write("my.vert", format!("#version 450\nlayout(location = 0) in vec4 p;\n{outputs}\n{main}"));
        folder
            .write("my.frag", format!("#version 450\n{inputs}\nout vec4 o;\nvoid main() {{ o = vec4({read}, 1.0); }}"));
        let arguments = format!("{PAIR} -D OUTPUT=out -D NAME=named");
        assert_color(&folder, &arguments, [0.2, 0.4, 0.6]);
        assert!(check(&folder, &arguments).iter().all(|message| !message.text.contains("never")), "{outputs}");
    }
}
