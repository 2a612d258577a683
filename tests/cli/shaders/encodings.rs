//! A file as editors really save it reads as a clean one does.

use super::{assert_color, assert_error, brdf, model};
use crate::support::Folder;

/// The text as each kind of editor saves it. `@` stands for some words of Chinese.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let unicode = text.replace('@', "漫反射，高光");
    let marked = format!("\u{feff}{}", unicode.replace('\n', "\r\n"));
    // In GBK, the second byte of this last character is a backslash.
    let gbk = text.split('@').map(str::as_bytes).collect::<Vec<_>>().join(&b"\xc2\xfe\xb7\xb4\xc9\xe4\xd5\x5c"[..]);
    vec![
        unicode.clone().into(),
        unicode.trim_end().into(),
        unicode.replace('\n', "\r").into(),
        unicode.replace(' ', "\u{a0}").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        gbk,
    ]
}

#[test]
fn a_model_and_its_include_read_alike_in_every_encoding() {
    let main = format!("// @\n#include \"part.glsl\" // @\n/* @\n@*/\n{}", model("vec3(VALUE)"));
    let part = "uniform float level = 0.25; // @\n#define VALUE \\\n (2.0 * level)\n";
    for (main, part) in saved(&main).into_iter().zip(saved(part)) {
        assert_color(Folder::new().write("my.glsl", main).write("part.glsl", part), "my.glsl cube", [0.5; 3]);
    }
}

#[test]
fn comments_may_stand_before_the_version() {
    for bytes in saved("/* @ */\n// @\n\n#version 330 core // @\nout vec4 c;\nvoid main() { c = vec4(0.5); }\n") {
        assert_color(Folder::new().write("my.frag", bytes), "my.frag", [0.5; 3]);
    }
}

#[test]
fn a_brdf_file_reads_alike_in_every_encoding() {
    let text =
        brdf("# @\nfloat n 0 1 0.5 # @", "vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return vec3(n); }");
    for bytes in saved(&text) {
        assert_color(
            Folder::new().write("my.brdf", bytes),
            "my.brdf cube --set light.direction=0,0,1",
            [0.5 * std::f64::consts::PI; 3],
        );
    }
}

#[test]
fn an_error_keeps_its_line_in_every_encoding() {
    for bytes in saved(&format!("#version 330\n// @\n/* @\n*/\n{}", model("absent"))) {
        assert_error(Folder::new().write("my.glsl", bytes), "my.glsl cube", "my.glsl:5", &["absent"]);
    }
}

#[test]
fn what_is_not_text_in_code_is_named() {
    let folder = Folder::new();
    folder.write("gbk.glsl", b"\nfloat x\xa3\xbb\n").write("zeros.glsl", b"v\0e\0c\0");
    assert_error(&folder, "gbk.glsl cube", "gbk.glsl:2", &["not ASCII", "full-width"]);
    assert_error(folder.write("red.glsl", "\x1b[31mvec3"), "red.glsl cube", "red.glsl:1", &["escape code"]);
    assert_error(&folder, "zeros.glsl cube", "zeros.glsl:1", &["UTF-16"]);
}
