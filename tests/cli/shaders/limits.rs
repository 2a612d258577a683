//! Text that would crash a driver, or take gigabytes, is refused at the user's line.

use super::{assert_color, assert_error, model};
use crate::support::Folder;

#[track_caller]
fn assert_refused(head: &str, color: &str, line: usize, limit: &str) {
    let folder = Folder::new();
    assert_error(
        folder.write("my.glsl", format!("{head}\n{}", model(color))),
        "my.glsl cube",
        &format!("my.glsl:{line}"),
        &[limit],
    );
}

/// `first`, then `link` on each further line, with that line's number for `$` and the one before for `@`.
fn chain(first: &str, link: &str, lines: usize) -> String {
    let link = |line: usize| link.replace('$', &line.to_string()).replace('@', &(line - 1).to_string());
    [first.to_owned()].into_iter().chain((2..=lines).map(link)).collect::<Vec<_>>().join("\n")
}

#[test]
fn macros_that_double_are_refused_where_they_are_used() {
    let macros = chain("#define M1 1.0", "#define M$ (M@ + M@)", 30);
    assert_refused(&macros, "vec3(M30)", 31, "limit of 1048576 tokens");
    assert_refused(&format!("#ifdef GL_core_profile\n{macros}\n#endif"), "vec3(M30)", 33, "limit");
    assert_color(
        Folder::new().write("my.glsl", format!("{macros}\n{}", model("vec3(M11)"))),
        "my.glsl cube",
        [1024.0; 3],
    );
}

#[test]
fn a_long_sum_is_drawn_up_to_the_limit() {
    let sum = |terms: usize| format!("s.albedo{}", " + s.albedo".repeat(terms - 1));
    assert_color(Folder::new().write("my.glsl", model(&sum(2000))), "my.glsl cube", [2000.0; 3]);
    assert_refused("", &sum(100_000), 2, "limit of 2048");
}

#[test]
fn huge_arrays_and_structs_are_refused() {
    assert_refused("const int N = 1 << 14;\nfloat big[N * N];", "vec3(big[1])", 2, "limit of 65536");
    assert_refused(&chain("struct S1 { float a; };", "struct S$ { S@ a, b; };", 30), "s.normal", 18, "limit of 65536");
}

#[test]
fn calls_that_multiply_are_refused() {
    let calls = |body: &str| {
        chain("float f1(float x) { return sin(x); }", &format!("float f$(float x) {{ return {body}; }}"), 30)
    };
    assert_refused(&calls("f@(x) + f@(x + 1.0)"), "vec3(f30(s.uv.x))", 17, "inlined");
    let nested = calls("f@(f@(x))").lines().take(16).collect::<Vec<_>>().join("\n");
    assert_refused(&nested, "vec3(f16(s.uv.x))", 15, "limit of 8192");
}

#[test]
fn watches_have_a_limit() {
    let with = |count: usize| {
        let watches: String = (0..count).map(|number| format!("watch(s.albedo.r + {number}.0);\n")).collect();
        format!("void look(Surface s) {{\n{watches}}}")
    };
    assert_refused(&with(3000), "(look(s), s.normal)", 1026, "limit of 1024 `watch`");
    let folder = Folder::new();
    folder.write("my.glsl", with(101) + &model("(look(s), s.normal)"));
    let report = folder.json("probe my.glsl cube --size 9x9 --pixel 4,4");
    assert!(report["views"][0]["watched"].to_string().contains("101.0"), "{report}");
}
