//! The window under real mouse and key events.

use std::process::Command;

use crate::support::screen::Screen;
use crate::support::window::{Log, PANEL, Window, row};
use crate::support::*;

#[test]
fn window_screenshot_copied_command_and_render_give_one_picture() {
    let folder = Folder::new();
    folder.write("it's $(mine).glsl", flat([9, 99, 199])).write("ndotl-001.png", "mine");
    let arguments = "\"it's \\$(mine).glsl\" phong --per vertex,fragment";
    let window = Window::sized(&folder, arguments, 501, 400);
    window.shows_picture(&folder.render(&format!("{arguments} --size 501x400")));
    window.drag(1, [100, 100], [160, 130]);
    let shown = window.picture();
    window.act("key s");
    assert_eq!(folder.read("ndotl-001.png"), "mine");
    assert!(folder.picture("ndotl-002.png") == shown && folder.render("--scene ndotl-002.png") == shown);

    let line = format!("'{}' render {} -o copied.png", env!("CARGO_BIN_EXE_ndotl"), window.copied());
    assert_eq!(Output::of(Command::new("sh").args(["-c", &line]).current_dir(folder.path(""))).status, 0, "{line}");
    assert!(folder.picture("copied.png") == shown);
}

#[test]
fn gestures_orbit_zoom_pan_and_move_the_light_with_no_compile() {
    let folder = Folder::new();
    let window = Window::open(&folder, "phong");
    window.drag(1, [160, 160], [100, 200]);
    let orbited = window.value("camera.position");
    assert!(
        orbited[0] > 1.0 && orbited[1] > 0.5 && (glam::DVec3::from_slice(&orbited).length() - 4.0).abs() < 1e-3,
        "{orbited:?}"
    );
    window.act("key r mousemove 160 160 sleep 0.05 click 4");
    let zoomed = window.value("camera.position");
    assert!(zoomed[..2] == [0.0, 0.0] && (3.0..4.0).contains(&zoomed[2]), "{zoomed:?}");
    window.drag(2, [160, 160], [200, 160]);
    assert!(window.value("camera.target")[0] < -0.1);
    window.drag(3, [250, 160], [50, 160]);
    assert!(window.value("light.direction")[0] < 0.0);
    assert_eq!(window.count("programs"), 1);
}

#[test]
fn the_panel_edits_parameters_which_outlast_reloads_until_they_are_reset() {
    let folder = Folder::new();
    let shader = |red, blue| {
        let uniforms = format!(
            "uniform float red = {red}; // range(0, 1)\nuniform bool green = false;\nuniform int blue = {blue};\n"
        );
        uniforms + &flat([0; 3]).replace("vec3(0.0)", "vec3(red, green ? 1.0 : 0.0, float(blue) / 255.0)")
    };
    let window = Window::sized(folder.write("my.glsl", shader("0.2", 10)), "my.glsl sphere", 320, 480);
    window.shows([51, 0, 10]);
    window.drag(1, [320 + 150, row(0)], [320 + PANEL - 1, row(0)]);
    window.click_panel(109, row(1));
    window.shows([255, 255, 10]);
    assert_eq!(window.count("programs"), 1);

    folder.write("my.glsl", shader("0.2", 20));
    window.shows([255, 255, 20]);
    window.click_panel(280, row(0));
    window.shows([51, 255, 20]);
    window.click_panel(180, row(2));
    window.act("key ctrl+a key 7 key 7 key Return");
    window.shows([51, 255, 77]);
}

#[test]
fn the_panel_changes_rates_and_copies_a_built_in_model_to_edit() {
    let folder = Folder::new();
    let window = Window::sized(&folder, "lambert sphere", 320, 480);
    window.click_panel(212, 102);
    assert_says(&window.copied(), &["vertex,fragment"]);
    window.click_panel(244, 102);
    window.click_panel(85, 120);
    window.says("glsl/models/lambert.glsl");
    folder.write("glsl/models/lambert.glsl", flat([1, 2, 3]));
    window.shows([1, 2, 3]);

    folder.write("other.glsl", flat([4, 5, 6]));
    window.click_panel(150, 164);
    window.act("type other.glsl");
    window.act("key Return");
    assert_says(&window.copied(), &["ndotl-001.toml"]);
    assert_says(&folder.read("ndotl-001.toml"), &["other.glsl", "lambert"]);
}

#[test]
fn keys_hide_the_panel_and_list_the_keys() {
    let window = Window::sized(&Folder::new(), "phong --set scene.background=0,0,0", 500, 600);
    let (before, corner) = (window.picture(), || window.screen.pixel(500 + PANEL - 3, 300));
    assert_ne!(corner(), [0; 3]);
    window.act("key Tab");
    assert_eq!(corner(), [0; 3]);
    window.act("key Tab key h");
    assert_unlike(&window.picture(), &before, "the list of keys");
    window.act("key Escape");
    window.shows_picture(&before);
}

#[test]
fn layouts_flip_and_the_divider_drags() {
    let folder = Folder::new();
    let window = Window::sized(&folder, "lambert toon", 600, 300);
    let render = |arguments| folder.render(&format!("{arguments} --size 600x300"));
    window.act("key l");
    window.shows_picture(&render("lambert toon --layout wipe"));
    window.drag(1, [301, 100], [240, 100]);
    window.shows_picture(&render("lambert toon --layout wipe --set output.divider=0.4"));
    window.act("key l");
    window.shows_picture(&render("lambert toon --layout diff"));
    for model in ["lambert", "toon", "lambert"] {
        window.act("key f");
        assert!(crop(&window.picture(), 0, 60, 600, 240) == crop(&render(model), 0, 60, 600, 240), "{model}");
    }
    assert_eq!(window.count("programs"), 2);
}

#[test]
fn earlier_saves_can_be_stepped_through_and_pinned() {
    let folder = Folder::new();
    let window = Window::sized(
        folder.write("my.glsl", "#include \"color.glsl\"\n").write("color.glsl", flat([1, 0, 0])),
        "my.glsl sphere",
        640,
        320,
    );
    for red in [2, 3] {
        folder.write("color.glsl", flat([red, 0, 0]));
        window.shows([red, 0, 0]);
    }
    for (key, red) in [("bracketleft", 2), ("bracketleft", 1), ("bracketright", 2)] {
        window.act(&format!("key {key}"));
        window.shows([red, 0, 0]);
    }
    window.act("key p");
    folder.write("color.glsl", flat([4, 0, 0]));
    window.shows_at(480, 140, [4, 0, 0]);
    window.shows_at(160, 140, [2, 0, 0]);
    window.act("key p");
    window.shows([4, 0, 0]);
}

#[test]
fn looking_back_from_a_broken_save_loses_neither_the_picture_nor_the_error() {
    let folder = Folder::new();
    let window = Window::sized(folder.write("my.glsl", flat([1, 0, 0])), "my.glsl sphere --per vertex,face", 640, 640);
    folder.write("my.glsl", flat([2, 0, 0]));
    window.shows_at(160, 300, [2, 0, 0]);
    folder.write("my.glsl", "oops");
    window.says("error");
    for (key, red) in [("bracketleft", 1), ("bracketright", 2), ("bracketleft", 1)] {
        window.act(&format!("key {key}"));
        window.shows_at(160, 300, [red, 0, 0]);
    }
    window.act("key p");
    for (x, y, red) in [(160, 140, 1), (160, 400, 1), (480, 140, 2), (480, 400, 2)] {
        window.shows_at(x, y, [red, 0, 0]);
    }
    assert!(!window.messages().contains("well again"));
}

#[test]
fn a_field_that_is_entered_and_left_keeps_its_value() {
    let folder = Folder::new();
    let shader = flat([0; 3]).replace("vec3(0.0)", "vec3(tiny * 1e4)");
    let window = Window::sized(
        folder.write("my.glsl", format!("uniform float tiny = 0.00002004;\n{shader}")),
        "my.glsl sphere",
        320,
        480,
    );
    window.click_panel(180, row(0));
    window.act("key Return");
    assert!(!window.copied().contains("tiny"));
    window.click_panel(180, row(0));
    window.act("key ctrl+a type 4e-5");
    window.act("key Return");
    window.shows([102; 3]);
}

#[test]
fn a_pinned_probe_keeps_its_point_when_the_picture_changes_shape() {
    let folder = Folder::new();
    let stripes = flat([0; 3]).replace("vec3(0.0)", "vec3(abs(s.position.x + 0.45) < 0.1, 0.0, 1.0)");
    let window = Window::sized(folder.write("my.glsl", stripes), "my.glsl plane", 700, 720);
    window.act("key i");
    window.act("mousemove 252 274 sleep 0.1 click 1 sleep 0.1 mousemove 20 20");
    window.shows_at(40, 600, [255, 0, 255]);
    window.act("key b");
    window.shows_at(40, 360, [255, 0, 255]);
}

#[test]
fn a_saved_scene_is_watched_and_never_costs_a_file_its_comments() {
    let folder = Folder::new();
    let mine = "version = 1\n[[view]]\nshader = \"phong\"# mine\n";
    let window = Window::open(folder.write("mine.toml", mine), "mine.toml");
    window.drag(1, [160, 160], [100, 200]);
    let shown = window.picture();
    window.act("key ctrl+s");
    window.act("key ctrl+s");
    assert_eq!((folder.read("mine.toml").as_str(), folder.names().len()), (mine, 2));
    assert!(folder.render("ndotl-001.toml") == shown);
    folder.write("ndotl-001.toml", folder.read("ndotl-001.toml").replace("#1b1f27", "#0000ff"));
    window.shows_at(2, 318, [0, 0, 255]);
}

#[test]
fn saving_over_a_scene_adds_no_size_and_drops_no_key() {
    let (folder, screen) = (Folder::new(), Screen::new(640, 480));
    let shader = flat([1, 2, 3]);
    folder.write("my.glsl", format!("uniform float gain = 1.0;\n{shader}"));
    folder.write(
        "mine.toml",
        "version = 1\nscene.background = '#000000'\nparams.gain = 7\n[[view]]\nshader = 'my.glsl'\n",
    );
    let (_process, log) = Log::of(folder.command("mine.toml --verbose").env("DISPLAY", &screen.display));
    log.says("settled:");
    folder.write("my.glsl", shader);
    log.says("`gain`");
    screen.act("search --name ^ndotl$ windowfocus --sync key ctrl+s");
    log.says("Saved mine.toml");
    folder.write(
        "my.glsl",
        "uniform float gain = 1.0;\n".to_owned() + &flat([0; 3]).replace("vec3(0.0)", "vec3(gain / 255.0)"),
    );
    let picture = folder.render("mine.toml");
    assert_eq!((picture.dimensions(), centre(&picture)), ((1280, 720), [7; 3]));
}

#[test]
fn a_plain_shader_has_one_view_whatever_the_rates() {
    let folder = Folder::new();
    let toy = |color| format!("void mainImage(out vec4 color, in vec2 at) {{ color = vec4({color}, 1); }}");
    folder.write("a.glsl", toy("1, 0, 0")).write("b.frag", "void main() { gl_FragColor = vec4(0, 1, 0, 1); }");
    let window = Window::open(&folder, "a.glsl b.frag --per vertex,fragment --layout wipe");
    window.shows_at(150, 100, [255, 0, 0]);
    folder.write("a.glsl", toy("oops"));
    window.says("oops");
    window.rest();
    window.shows_at(150, 100, [255, 0, 0]);
    window.shows_at(170, 100, [0, 255, 0]);
    window.act("key f");
    window.act("key f key s");
    assert_eq!(centre(&folder.picture("ndotl-001.png")), [0, 255, 0]);
}

#[test]
fn time_runs_only_while_a_shader_reads_it_and_the_mouse_reaches_shaders() {
    let folder = Folder::new();
    folder.write("toy.glsl", "void mainImage(out vec4 color, in vec2 at) { color = vec4(fract(iTime), iMouse.x / 255.0, step(1.0, iMouse.z), 1.0); }");
    let window = Window::open(&folder, "toy.glsl");
    let first = window.screen.pixel(9, 9);
    wait_for(|| "time to run".into(), || (window.screen.pixel(9, 9) != first).then_some(()));
    window.act("key space");
    let paused = window.value("scene.time")[0];
    window.act("key period");
    assert!((window.value("scene.time")[0] - paused - 1.0 / 60.0).abs() < 1e-3);
    window.act("mousemove 50 200 sleep 0.05 mousedown 1 sleep 0.05 mousemove 120 200");
    assert_eq!(window.screen.pixel(9, 300)[1..], [120, 255]);
    window.act("mouseup 1");
    assert_eq!(window.screen.pixel(9, 300)[1..], [120, 0]);
}

#[test]
fn a_pinned_probe_and_the_lobes_follow_a_reload() {
    let folder = Folder::new();
    let window = Window::sized(folder.write("my.glsl", flat([200, 0, 0])), "my.glsl sphere", 700, 720);
    window.act("key i key b");
    window.act("mousemove 350 150 sleep 0.1 click 1 sleep 0.1 mousemove 20 20");
    // The magnifier, at the left of the strip under the picture.
    window.shows_at(30, 340, [200, 0, 0]);
    let lobes = || crop(&window.picture(), 0, 480, 700, 240);
    let before = lobes();
    folder.write("my.glsl", flat([0, 200, 0]));
    window.shows_at(30, 340, [0, 200, 0]);
    window.rest();
    assert_unlike(&lobes(), &before, "the lobes");

    let linear = lobes();
    window.act("mousemove 12 494 sleep 0.1 click 1 sleep 0.1 mousemove 20 20");
    window.rest();
    assert_unlike(&lobes(), &linear, "the logarithmic axis");
}

#[test]
fn a_hidden_window_does_no_work_and_a_tiny_one_survives() {
    let folder = Folder::new();
    let window = Window::open(folder.write("my.glsl", flat([1, 0, 0])), "my.glsl phong sphere --layout wipe");
    let on_window = |command: &str| window.screen.act(&format!("search --name ^ndotl$ {command}"));
    let (cover, log) = Log::of(folder.command("phong --size 320x320 -v").env("DISPLAY", &window.screen.display));
    log.says("settled:");
    let programs = window.count("programs");
    folder.write("my.glsl", flat([2, 0, 0]));
    assert_eq!(window.count("programs"), programs);
    drop(cover);
    window.shows_at(140, 140, [2, 0, 0]);
    for size in ["1 1", "40 900", "900 3", "620 320"] {
        on_window(&format!("windowsize {size}"));
        window.rest();
    }
    folder.write("my.glsl", flat([3, 0, 0]));
    window.shows_at(140, 140, [3, 0, 0]);
}

#[test]
fn at_twice_the_scale_the_picture_is_still_exact() {
    let (folder, screen) = (Folder::new(), Screen::new(1400, 600));
    let (_process, log) =
        Log::of(folder.command("--size 701x500").env("DISPLAY", &screen.display).env("WINIT_X11_SCALE_FACTOR", "2"));
    let expected = folder.render("--size 701x500");
    wait_for(|| log.text(), || (crop(&screen.picture(), 0, 0, 701, 500) == expected).then_some(()));
}

#[test]
fn a_slip_on_the_command_line_ends_the_window() {
    let (folder, screen) = (Folder::new(), Screen::new(640, 480));
    for (arguments, part) in [("--set glos=1", "`gloss`"), ("absent.obj", "absent.obj")] {
        let output = Output::of(folder.command(arguments).env("DISPLAY", &screen.display));
        assert!(output.status == 2 && output.stderr.contains(part), "{output:?}");
    }
}

#[test]
fn it_runs_and_reloads_under_wayland() {
    let (folder, runtime) = (Folder::new(), Folder::new());
    let mut weston = Command::new("weston");
    weston
        .args(["--backend=headless-backend.so", "--socket=test", "--idle-time=0", "--no-config"])
        .env("XDG_RUNTIME_DIR", runtime.path(""));
    let (_weston, weston_log) = Log::of(&mut weston);
    wait_for(|| weston_log.text(), || runtime.path("test").exists().then_some(()));
    let mut command = folder.write("my.glsl", flat([1, 0, 0])).command("my.glsl --verbose");
    let (_process, log) = Log::of(command.env("XDG_RUNTIME_DIR", runtime.path("")).env("WAYLAND_DISPLAY", "test"));
    log.says("settled: programs=1");
    folder.write("my.glsl", flat([2, 0, 0]));
    log.says("settled: programs=2");
}
