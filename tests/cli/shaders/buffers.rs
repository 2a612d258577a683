//! glslViewer's further passes, against values worked out by hand.

use super::*;
use crate::support::window::Window;
use crate::support::*;

/// A shader with one arm for each pass, and last the main one's. Each arm is the expression of its colour.
fn passes(declarations: &str, arms: &[(&str, &str)], main: &str) -> String {
    let arms: String =
        arms.iter().map(|(name, color)| format!("#elif defined({name})\ngl_FragColor = {color};\n")).collect();
    format!(
        "{declarations}\nuniform vec2 u_resolution;\nuniform float u_time;\nuniform int u_frame;\n\
         #define at(name) texture2D(name, gl_FragCoord.xy / u_resolution)\n\
         void main() {{\n#if 0\n{arms}#else\ngl_FragColor = {main};\n#endif\n}}\n"
    )
}

/// Red counts the frames, green sums their times, and blue is the last frame's number.
fn counter(step: &str, scale: &str) -> String {
    let last = "vec4(1.0, 1.0, 0.0, 0.0) * at(u_doubleBuffer0)";
    let arm = format!("{last} + vec4({step}, u_time, float(u_frame), 0.0)");
    passes(
        "uniform sampler2D u_doubleBuffer0;",
        &[("DOUBLE_BUFFER_0", &arm)],
        &format!("at(u_doubleBuffer0) * {scale}"),
    )
}

#[test]
fn buffers_run_in_order_and_keep_four_floats() {
    let folder = Folder::new();
    let arms = [("BUFFER_1", "2.0 * at(u_buffer0)"), ("BUFFER_0", "vec4(-3.0, 100.5, gain, -7.0)")];
    let declarations = "uniform sampler2D u_buffer0, u_buffer1;\nuniform float gain;";
    folder.write("my.frag", passes(declarations, &arms, "vec4(at(u_buffer1).rbg + at(u_buffer1).a, 1.0)"));
    assert_color(&folder, "my.frag --set gain=4", [-20.0, -6.0, 187.0]);
}

#[test]
fn a_comment_sizes_a_buffer() {
    let folder = Folder::new();
    let write = |size: &str| {
        let declarations = format!("#version 330\nuniform sampler2D u_buffer0; // {size}");
        let main = "vec4(at(u_buffer0).xy, textureSize(u_buffer0, 0).x, 1.0)";
        folder.write("my.frag", passes(&declarations, &[("BUFFER_0", "u_resolution.xyxy")], main));
    };
    for (size, expected) in [("64x8", [64.0, 8.0, 64.0]), ("0.5", [16.0; 3]), ("the blur", [33.0; 3])] {
        write(size);
        assert_color(&folder, "my.frag", expected);
    }
    write("99999x99999");
    assert_error(&folder, "my.frag", "my.frag:2", &["u_buffer0", "8192"]);
}

#[test]
fn a_picture_has_run_every_frame_up_to_its_time() {
    let folder = Folder::new();
    folder.write("my.frag", counter("1.0", "1.0"));
    assert_color(&folder, "my.frag", [1.0, 0.0, 0.0]);
    // The times of frames 0 to 30 add up to 465 / 60.
    assert_color(&folder, "my.frag --set scene.time=0.5", [31.0, 7.75, 30.0]);
    assert_says(&folder.fails("render my.frag --set scene.time=1e6 -o late.png"), &["keeps state", "36000 frames"]);

    let each = colors(&folder, "my.frag --sweep scene.time=0.1,0.2 --set output.labels=false");
    assert_eq!([each[0][0], each[1][0]], [7.0, 13.0]);
}

#[test]
fn an_animations_frames_are_the_pictures_at_their_times() {
    let folder = Folder::new();
    folder.write("my.frag", counter("1.0", "vec4(1.0 / 255.0, 0.0, 0.0, 1.0)"));
    folder.ok("render my.frag --size 16x16 --animate scene.time=0..1:3 -o frame-%d.png");
    let reds =
        folder.names().into_iter().filter(|name| name.ends_with(".png")).map(|name| centre(&folder.picture(&name))[0]);
    assert_eq!(Vec::from_iter(reds), [1, 31, 61]);
}

#[test]
fn the_background_lies_behind_the_mesh_and_the_floor_is_the_shaders_own() {
    let folder = Folder::new();
    let arms = [("BACKGROUND", "vec4(0.0, v_texcoord.y, 0.0, 1.0)"), ("FLOOR", "vec4(0.0, 0.0, v_normal.y, 1.0)")];
    folder.write(
        "my.frag",
        passes("varying vec2 v_texcoord;\nvarying vec3 v_normal;", &arms, "vec4(1.0, 0.0, 0.0, 1.0)"),
    );
    let bare = folder.render(&format!("my.frag sphere {SMALL}"));
    assert_eq!([centre(&bare), rgb(&bare, 0, 0), rgb(&bare, 0, 95)], [[255, 0, 0], [0, 254, 0], [0, 1, 0]]);
    let floored = folder.render(&format!("my.frag sphere {SMALL} --set floor.style=matte"));
    assert_eq!([centre(&floored), rgb(&floored, 0, 0), rgb(&floored, 0, 95)], [[255, 0, 0], [0, 254, 0], [0, 0, 255]]);
}

#[test]
fn post_processing_reads_the_scene_and_its_neighbours_across_tiles() {
    let folder = Folder::new();
    let (declarations, main) =
        ("uniform sampler2D u_scene;\nvarying vec3 v_normal;", "vec4(0.5 + 0.5 * v_normal, 1.0)");
    folder.write("plain.frag", passes(declarations, &[], main));
    let mirrored = [("POSTPROCESSING", "texture2D(u_scene, 1.0 - gl_FragCoord.xy / u_resolution)")];
    folder.write("my.frag", passes(declarations, &mirrored, main));
    for keys in ["--size 96x96", "--size 2400x48 --aa 1"] {
        let plain = image::imageops::rotate180(&folder.render(&format!("plain.frag torus {keys}")));
        assert_alike(&folder.render(&format!("my.frag torus {keys}")), &plain, keys);
    }
    let wires = |name| folder.render(&format!("{name} torus --size 96x96 --set overlay.wireframe=true"));
    assert!(differing(&wires("my.frag"), &image::imageops::rotate180(&wires("plain.frag")), 2) < 96);
    let lit = folder.render(&format!("my.frag torus {SMALL} --env furnace"));
    assert_eq!(rgb(&lit, 0, 0), [255; 3]);
}

#[test]
fn a_buffer_that_filters_the_scene_does_not_lag() {
    let folder = Folder::new();
    let arms = [("BUFFER_0", "3.0 * at(u_scene)"), ("POSTPROCESSING", "at(u_buffer0) + at(u_scene)")];
    folder.write("my.frag", passes("uniform sampler2D u_scene, u_buffer0;", &arms, "vec4(0.2, 0.4, 2.0, 1.0)"));
    assert_color(&folder, "my.frag sphere", [0.8, 1.6, 4.0]);
}

#[test]
fn post_processing_reads_depth_normals_and_positions() {
    let folder = Folder::new();
    let declarations = "uniform sampler2D u_sceneDepth, u_sceneNormal, u_scenePosition;\n\
                        uniform float u_cameraNearClip, u_cameraFarClip;\n#define N u_cameraNearClip\n#define F u_cameraFarClip";
    let post = "vec4(N * F / (F - at(u_sceneDepth).r * (F - N)), at(u_scenePosition).z, at(u_sceneNormal).x, 1.0)";
    folder.write("my.frag", passes(declarations, &[("POSTPROCESSING", post)], "vec4(1.0)"));
    // The plane's centre is 4 away, and its normal is turned 30 degrees to the right.
    assert_color(&folder, "my.frag plane --aa 1 --set mesh.turn=30", [4.0, -4.0, 0.5]);
}

#[test]
fn a_buffers_error_and_its_watched_value_are_at_their_own_lines() {
    let folder = Folder::new();
    let shader =
        |color| passes("uniform sampler2D u_buffer0;", &[("BUFFER_0", color)], "at(u_buffer0) * 2.0; watch(3.0)");
    folder.write("my.frag", shader("vec4(missing)"));
    assert_error(&folder, "my.frag", "my.frag:9", &["missing"]);
    folder.write("my.frag", shader("vec4(0.25); watch(0.125)"));
    assert_says(&folder.ok("probe my.frag --size 33x33").stdout, &["0.5000", "0.1250", "3.0000"]);
    folder.render(&format!("my.frag {SMALL} --set overlay.watch=0.125"));
}

#[test]
fn the_window_ends_on_the_rendered_picture_of_a_scene_that_is_post_processed() {
    let (folder, scene) = (Folder::new(), "examples/glow.frag knot");
    let window = Window::sized(&folder, scene, 240, 160);
    window.shows_picture(&folder.render(&format!("{scene} --size 240x160")));
}

#[test]
fn in_the_window_state_outlasts_a_save_and_a_key_restarts_it() {
    let folder = Folder::new();
    let save = |step| folder.write("my.frag", counter(step, "vec4(1.0 / 255.0, 0.0, 0.0, 1.0)"));
    save("0.0");
    let window = Window::open(&folder, "my.frag");
    window.shows([0; 3]);
    window.screen.act("key space");
    window.rest();
    window.act("key t");
    save("10.0");
    window.shows([10, 0, 0]);
    window.act("key period key period");
    window.shows([30, 0, 0]);
    // Frame 2 is run again on what frame 1 left.
    save("1.0");
    window.shows([21, 0, 0]);
    window.act("key s");
    let screenshot = wait_for(|| window.messages(), || folder.names().into_iter().find(|name| name.ends_with(".png")));
    assert_eq!(centre(&folder.picture(&screenshot)), [21, 0, 0]);
    window.act("key t");
    window.shows([1, 0, 0]);
}
