//! Where includes are sought, when they count, and their limits.

use super::{assert_color, assert_error, assert_silent, check, model, plain};
use crate::support::{Folder, assert_says};

/// A folder whose `my.glsl` shows the value that `head` defines.
fn showing_value(head: &str) -> Folder {
    let folder = Folder::new();
    folder.write("my.glsl", format!("{head}\n{}", model("vec3(value)")));
    folder
}

fn value(x: f64) -> String {
    format!("const float value = {x:?};\n")
}

#[test]
fn an_include_is_sought_beside_the_file_then_in_each_folder_then_in_the_library() {
    let folder = showing_value("#include \"v.glsl\"");
    let places = [("glsl/v.glsl", 0.1), ("second/v.glsl", 0.2), ("first/v.glsl", 0.3), ("v.glsl", 0.4)];
    folder.write("glsl/models/unused.glsl", "").write("first/unused", "").write("second/unused", "");
    for (path, x) in places {
        folder.write(path, value(x));
        assert_color(&folder, "my.glsl cube -I first -I second", [x; 3]);
    }
}

#[test]
fn a_nested_include_is_sought_from_the_file_that_names_it() {
    let folder = showing_value("#include \"a/b/outer.glsl\"");
    folder
        .write("a/b/outer.glsl", "#include \"../v.glsl\"\n")
        .write("a/v.glsl", value(0.5))
        .write("v.glsl", value(0.1));
    assert_color(&folder, "my.glsl cube", [0.5; 3]);
}

#[test]
fn each_spelling_of_an_include_works() {
    for line in [
        "#pragma include \"a b/v.glsl\"",
        "  #  include <a b/v.glsl>  // Why",
        "#include\"a b\\v.glsl\"",
        "/* First */ #include \"./a b//v.glsl\"",
    ] {
        assert_color(showing_value(line).write("a b/v.glsl", value(0.5)), "my.glsl cube", [0.5; 3]);
    }
    assert_error(&showing_value("#include v.glsl"), "my.glsl cube", "my.glsl:1", &["#include \"file.glsl\""]);
}

#[test]
fn a_file_counts_once_by_whichever_path() {
    let folder = showing_value("#include \"v.glsl\"\n#include \"a/again.glsl\"\n#include \"v.glsl\"");
    folder.write("v.glsl", value(0.5)).write("a/again.glsl", "#include \"../v.glsl\"\n");
    assert_color(&folder, "my.glsl cube --per vertex,fragment,face", [0.5; 3]);
}

#[cfg(unix)]
#[test]
fn a_link_is_its_target_and_has_its_targets_neighbours() {
    let folder = showing_value("#include \"link.glsl\"\n#include \"far/target.glsl\"");
    folder.write("far/target.glsl", "#include \"v.glsl\"\nfloat once;\n").write("far/v.glsl", value(0.5));
    std::os::unix::fs::symlink("far/target.glsl", folder.path("link.glsl")).unwrap();
    assert_color(&folder, "my.glsl cube", [0.5; 3]);
}

#[test]
fn each_stage_gets_its_own_copy() {
    let folder = Folder::new();
    let vertex = "attribute vec4 a_position;\nvarying float x;\nvoid main() { x = value; gl_Position = a_position; }\n";
    folder.write("v.glsl", value(0.25)).write("my.vert", format!("#include \"v.glsl\"\n{vertex}"));
    folder.write("my.frag", plain("#include \"v.glsl\"\nvarying float x;", "vec3(x + value)"));
    assert_color(&folder, "my.vert my.frag", [0.5; 3]);
}

#[test]
fn includes_in_comments_and_dead_arms_are_not_read() {
    let dead = ["// #", "/*\n#", "*/\n#if 0\n#", "#if 1\n#", "#endif\n#elif 2 * 3 < 5 || defined(A)\n#"];
    let head = dead.map(|start| format!("{start}include \"absent.glsl\"\n")).concat();
    assert_color(&showing_value(&format!("{head}#endif\n{}", value(0.5))), "my.glsl cube", [0.5; 3]);
}

#[test]
fn one_include_works_in_both_arms() {
    // Only the driver can decide the last two.
    for (condition, options, x) in [
        ("#ifdef A", "-D A", 0.25),
        ("#ifdef A", "", 0.75),
        ("#ifdef GL_core_profile", "", 0.25),
        ("#ifdef GL_NONE_such", "", 0.75),
    ] {
        let arm = |x| format!("#define X {x}\n#include \"v.glsl\"\n");
        let folder =
            showing_value(&format!("{condition}\n{}#else\n{}#endif\n#include \"v.glsl\"", arm(0.25), arm(0.75)));
        assert_color(folder.write("v.glsl", "const float value = X;\n"), &format!("my.glsl cube {options}"), [x; 3]);
    }
}

#[test]
fn a_cycle_ends() {
    let folder = showing_value("#include \"a.glsl\"");
    folder.write("a.glsl", "#include \"b.glsl\"\n#include \"a.glsl\"\n");
    folder.write("b.glsl", format!("#include \"a.glsl\"\n#include \"my.glsl\"\n{}", value(0.5)));
    assert_color(&folder, "my.glsl cube", [0.5; 3]);
}

#[test]
fn a_missing_include_is_named_at_its_line() {
    for (name, help) in
        [("gone.glsl", "-I"), ("lib/specullar.glsl", "`lib/specular.glsl`"), ("Lighting.cginc", "Unity")]
    {
        let folder = showing_value("#include \"a.glsl\"");
        folder.write("a.glsl", format!("\n\n#include \"{name}\"\n"));
        assert_error(&folder, "my.glsl cube", "a.glsl:3", &["cannot find the include", name, help]);
    }
}

#[test]
fn a_missing_include_matters_only_in_the_arm_that_the_driver_takes() {
    let under = |name| showing_value(&format!("#ifdef {name}\n#include \"gone.glsl\"\n#endif\n{}", value(0.5)));
    assert_silent(&under("GL_NONE_such"), "my.glsl cube");
    assert_error(&under("GL_core_profile"), "my.glsl cube", "my.glsl:2", &["gone"]);
}

#[test]
fn a_users_pi_macro_does_not_break_the_library() {
    let folder = showing_value("#define PI 3.0\n#include \"lib/microfacet.glsl\"\nconst float value = PI;");
    assert_color(&folder, "my.glsl cube", [3.0; 3]);
}

/// Files `0.glsl` and on, each of which includes the next as `pattern` says.
fn chain(length: usize, pattern: &str) -> Folder {
    let folder = showing_value("#include \"0.glsl\"");
    for number in 0..length {
        folder.write(format!("{number}.glsl"), pattern.replace('@', &format!("#include \"{}.glsl\"\n", number + 1)));
    }
    folder.write(format!("{length}.glsl"), value(0.5));
    folder
}

#[test]
fn includes_that_double_at_each_step_do_not_multiply() {
    assert_color(&chain(60, "@@"), "my.glsl cube", [0.5; 3]);
}

#[test]
fn a_bomb_that_only_the_driver_could_defuse_is_refused() {
    let messages = check(&chain(60, "#ifdef GL_NONE_such\n@#else\n@#endif\n"), "my.glsl cube");
    assert_says(&messages[0].text, &["limit of 4096 files"]);
}

#[test]
fn depth_and_size_have_limits() {
    assert_error(&chain(70, "@"), "my.glsl cube", "63.glsl:1", &["limit of 64"]);
    let folder = showing_value("#include \"large.glsl\"");
    folder.write("large.glsl", vec![b' '; 9 << 20]);
    assert_error(&folder, "my.glsl cube", "my.glsl:1", &["large.glsl", "limit of 8 MiB"]);
    assert_error(&chain(4, &format!("@//{}", " ".repeat(6 << 20))), "my.glsl cube", "1.glsl:1", &["16 MiB"]);
}

#[test]
fn only_a_regular_file_is_read() {
    let folder = showing_value("#include \"a\"");
    assert_error(folder.write("a/b", ""), "my.glsl cube", "my.glsl:1", &["not a regular file"]);
}

/// On Unix, two slashes start a local path like one, so only the rule can refuse this file.
#[cfg(unix)]
#[test]
fn a_name_that_windows_would_seek_on_the_network_is_refused() {
    let folder = Folder::new();
    let path = folder.write("v.glsl", value(0.5)).path("v.glsl");
    folder.write("my.glsl", format!("#include \"/{}\"\n{}", path.display(), model("vec3(value)")));
    assert_error(&folder, "my.glsl cube", "my.glsl:1", &["network path"]);
}
