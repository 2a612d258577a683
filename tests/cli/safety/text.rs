//! Users' text stays text, and a picture names no outside folder.

use crate::support::*;

#[track_caller]
fn assert_printable(text: &str, what: &str) {
    let bad = text.chars().find(|&c| c.is_control() && c != '\n' || c == '\u{ffff}');
    assert!(bad.is_none(), "{what} gives {bad:?}:\n{text:?}");
}

#[test]
fn control_characters_reach_no_terminal_and_no_file() {
    let folder = Folder::new();
    let (raw, spelt) = ("\u{1b}]0;x\u{7}\u{9b}\r\u{ffff}", r"\u001b]0;x\u0007\u009b\r\uffff");
    let scene = |more: &str| {
        format!(
            "version = 1\noutput.size = [320, 240]\n{more}\n[[view]]\nshader = 'phong'\nlabel = \"mine{spelt}\\u0000\"\n"
        )
    };
    folder.write("s.toml", scene("")).write("key.toml", scene(&format!("\"a{spelt}\" = 1")));
    folder.write("file.toml", scene(&format!("mesh.source = \"a{spelt}.obj\"")));
    folder.write(format!("a{raw}.glsl"), format!("{}oops // \u{1b}[2J\u{9b}\n", flat([1, 2, 3])));
    folder
        .write("tri.obj", TEXTURED_TRIANGLE.replace("usemtl a", "usemtl a\u{1b}\u{9b}b"))
        .write("tri.mtl", "newmtl a\u{1b}\u{9b}b\n");
    folder
        .write(format!("t{raw}.toml"), scene(""))
        .write("glsl/models/mine.glsl", format!("// a\u{1b}[2J\n{}", flat([1, 2, 3])));
    let [shader, test] = [format!("check 'a{raw}.glsl'"), format!("test 't{raw}.toml' key.toml --report")];
    let commands = ["probe s.toml", "probe s.toml --json", "time s.toml --frames 1", "plot s.toml -o a.svg -o a.csv"];
    for arguments in
        commands.into_iter().chain(["check key.toml", "check file.toml --json", "info tri.obj", "list", &shader, &test])
    {
        // With colour forced, nothing is stripped on the way to a pipe.
        let output = Output::of(folder.command(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
        let is_style = |rest: &str| {
            rest.strip_prefix('[')
                .is_some_and(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m'))
        };
        assert!(output.stderr.split('\u{1b}').skip(1).all(is_style), "{output:?}");
        assert_printable(&(output.stdout + &output.stderr.replace('\u{1b}', "")), arguments);
    }
    for name in ["a.svg", "a.csv", "report.html"] {
        assert_printable(&folder.read(name), name);
    }
    assert_says(&folder.read("a.svg"), &["mine"]);
    assert_says(folder.json("probe s.toml")["views"][0]["label"].as_str().unwrap(), &["mine"]);
}

#[test]
fn labels_name_folders_only_inside_the_working_folder_or_the_scenes() {
    let (folder, outside) = (Folder::new(), Folder::new());
    for place in [&folder, &outside] {
        for name in ["", "a/", "b/"] {
            place
                .write(format!("{name}x.glsl"), flat([1, 2, 3]))
                .write(format!("{name}x.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        }
    }
    let labels = |arguments: &str| {
        let views = folder.json(&format!("probe {arguments}"))["views"].clone();
        [0, 1].map(|index| views[index]["label"].as_str().unwrap().to_owned())
    };
    let (home, here) = (outside.path("").display().to_string(), folder.path("x.glsl").display().to_string());
    assert_eq!(labels("a/x.glsl b/x.glsl"), ["a/x.glsl", "b/x.glsl"]);
    assert_eq!(labels(&format!("{here} b/x.glsl")), ["x.glsl", "b/x.glsl"]);
    assert_eq!(labels(&format!("{home}/a/x.glsl {home}/b/x.glsl")), ["x.glsl (1)", "x.glsl (2)"]);
    assert_eq!(labels(&format!("phong {home}/a/x.obj {home}/b/x.obj")), ["x.obj (1)", "x.obj (2)"]);

    outside.write("s.toml", "version = 1\n[[view]]\nshader = 'x.glsl'\n[[view]]\nshader = 'b/x.glsl'\n");
    assert_eq!(labels(&format!("{home}/s.toml")), ["x.glsl", "b/x.glsl"]);
}
