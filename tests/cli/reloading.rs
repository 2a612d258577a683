//! The real window follows its files, however they are saved.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::time::{Duration, SystemTime};

use crate::support::window::Window;
use crate::support::*;

const RED: [u8; 3] = [200, 0, 0];
const GREEN: [u8; 3] = [0, 200, 0];
const BLUE: [u8; 3] = [0, 0, 200];

fn broken() -> String {
    flat(RED).replace("255.0", "oops")
}

fn open_red() -> (Folder, Window) {
    let folder = Folder::new();
    let window = Window::open(folder.write("my.glsl", flat(RED)), "my.glsl sphere");
    window.shows(RED);
    (folder, window)
}

fn pause(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

#[test]
fn each_way_of_saving_shows_with_one_compile_and_no_error() {
    let (folder, window) = open_red();
    let rename = |from, to| fs::rename(folder.path(from), folder.path(to)).unwrap();
    let ways: [&dyn Fn(String); 7] = [
        &|text| _ = folder.write("my.glsl", text),
        &|text| {
            folder.write("my.tmp", text);
            rename("my.tmp", "my.glsl");
        },
        &|text| {
            folder.write("my.tmp", text);
            fs::remove_file(folder.path("my.glsl")).unwrap();
            fs::hard_link(folder.path("my.tmp"), folder.path("my.glsl")).unwrap();
            fs::remove_file(folder.path("my.tmp")).unwrap();
        },
        // vim
        &|text| {
            rename("my.glsl", "my.glsl~");
            pause(60);
            folder.write("my.glsl", text);
            fs::remove_file(folder.path("my.glsl~")).unwrap();
        },
        // JetBrains
        &|text| {
            folder.write("my.glsl___jb_tmp___", text);
            rename("my.glsl", "my.glsl___jb_old___");
            rename("my.glsl___jb_tmp___", "my.glsl");
            fs::remove_file(folder.path("my.glsl___jb_old___")).unwrap();
        },
        &|text| {
            folder.write("my.glsl", "");
            pause(150);
            folder.write("my.glsl", text);
        },
        &|text| {
            let mut file = fs::File::create(folder.path("my.glsl")).unwrap();
            file.write_all(&text.as_bytes()[..50]).unwrap();
            folder.write("other.txt", "another file's events must not hurry it");
            pause(700);
            file.write_all(&text.as_bytes()[50..]).unwrap();
        },
    ];
    for (number, save) in (1..).zip(ways) {
        save(flat([number, 100, 0]));
        window.shows([number, 100, 0]);
        assert_eq!(window.count("programs"), 1 + usize::from(number));
    }
    assert_eq!(window.messages(), "");
}

#[test]
fn a_broken_save_keeps_the_picture_and_says_where_until_it_is_mended() {
    let (folder, window) = open_red();
    let has_error_text =
        || window.screen.picture().pixels().any(|pixel| pixel[0] > 240 && (100..126).contains(&pixel[1]));
    folder.write("my.glsl", broken());
    assert_says(&window.says("my.glsl:2"), &["oops", "return vec3(200.0"]);
    window.rest();
    window.shows(RED);
    assert!(has_error_text());
    folder.write("my.glsl", flat(GREEN));
    window.says("well again");
    window.shows_picture(&folder.render("my.glsl sphere --size 320x320"));
    assert_eq!(window.messages().matches("error").count(), 1);

    fs::remove_file(folder.path("my.glsl")).unwrap();
    window.says("no such file");
    window.shows(GREEN);
    folder.write("my.glsl", flat(BLUE));
    window.shows(BLUE);
}

#[test]
fn started_on_a_broken_file_it_waits_and_other_views_go_on() {
    let folder = Folder::new();
    folder.write("a.glsl", broken()).write("b.glsl", flat(GREEN));
    let window = Window::sized(&folder, "a.glsl b.glsl sphere --no-labels", 640, 320);
    window.says("a.glsl:2");
    folder.write("b.glsl", flat(BLUE));
    window.shows_at(480, 120, BLUE);
    folder.write("a.glsl", flat(RED));
    window.shows_at(160, 120, RED);
}

#[test]
fn only_what_depends_on_a_save_is_compiled_and_drawn() {
    let folder = Folder::new();
    folder.ok("init");
    let window = Window::sized(&folder, "--aa 1", 640, 360);
    let work = || [window.count("programs"), window.count("views")];
    assert_eq!(work(), [8, 8]);
    let phong = folder.read("glsl/models/phong.glsl");
    folder.write("glsl/models/phong.glsl", &phong).write("glsl/models/toon.glsl", "not shown");
    assert_eq!(work(), [8, 8]);

    let expect = |programs_and_views| {
        window.shows_picture(&folder.render("--aa 1 --size 640x360"));
        assert_eq!(work(), programs_and_views);
    };
    folder.write("glsl/models/phong.glsl", phong.replace("20.0", "90.0"));
    // A number is drawn by the twin, and then by the exact program.
    expect([10, 12]);
    // These two are built in until now.
    let built_in = |name| fs::read_to_string(project(name)).unwrap();
    folder.write("glsl/lib/specular.glsl", built_in("glsl/lib/specular.glsl").replace("max(gloss, 0.0)", "2.0"));
    expect([14, 16]);
    folder.write(
        "glsl/stages/per-fragment.frag",
        built_in("glsl/stages/per-fragment.frag").replace("ndotl_lit(s)", "ndotl_lit(s).bgr"),
    );
    expect([18, 20]);

    let frames = window.frames();
    pause(1200);
    assert_eq!(window.frames(), frames, "it drew while idle");
}

#[test]
fn two_saves_of_equal_length_and_time_both_count() {
    let (folder, window) = open_red();
    let second = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
    for color in [GREEN, BLUE, RED, GREEN] {
        let mut file = fs::File::create(folder.path("my.glsl")).unwrap();
        file.write_all(flat(color).as_bytes()).unwrap();
        file.set_modified(second).unwrap();
    }
    window.shows(GREEN);
}

#[test]
fn a_save_that_sends_no_event_is_found() {
    // A write through a hard link in another folder tells the watched folder nothing.
    let (folder, window) = open_red();
    let elsewhere = Folder::new();
    fs::hard_link(folder.path("my.glsl"), elsewhere.path("same.glsl")).unwrap();
    window.rest();
    elsewhere.write("same.glsl", flat(GREEN));
    window.shows(GREEN);
}

#[test]
fn a_checkout_may_replace_the_folder() {
    let folder = Folder::new();
    git(&folder, "init -q");
    for (tag, color) in [("red", Some(RED)), ("none", None), ("green", Some(GREEN))] {
        match color {
            Some(color) => _ = folder.write("art/deep/my.glsl", flat(color)),
            None => fs::remove_dir_all(folder.path("art")).unwrap(),
        }
        ["add -A", "commit -qm next", &format!("tag {tag}")]
            .into_iter()
            .for_each(|command| drop(git(&folder, command)));
    }
    let window = Window::open(&folder, "art/deep/my.glsl sphere");
    for (tag, color) in [("red", RED), ("green", GREEN)] {
        git(&folder, "checkout -q none");
        git(&folder, &format!("checkout -q {tag}"));
        window.shows(color);
    }
    folder.write("next/deep/my.glsl", flat(BLUE));
    [("art", "old"), ("next", "art")]
        .into_iter()
        .for_each(|(from, to)| fs::rename(folder.path(from), folder.path(to)).unwrap());
    window.shows(BLUE);
    folder.write("art/deep/my.glsl", flat(RED));
    window.shows(RED);
}

#[test]
fn a_links_target_may_be_edited_or_changed() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    elsewhere.write("one/a.glsl", flat(RED)).write("two/b.glsl", flat(BLUE));
    symlink(elsewhere.path("one/a.glsl"), folder.path("my.glsl")).unwrap();
    let window = Window::open(&folder, "my.glsl sphere");
    elsewhere.write("one/a.glsl", flat(GREEN));
    window.shows(GREEN);
    fs::remove_file(folder.path("my.glsl")).unwrap();
    symlink(elsewhere.path("two/b.glsl"), folder.path("my.glsl")).unwrap();
    window.shows(BLUE);
    elsewhere.write("two/b.glsl", flat(RED));
    window.shows(RED);
}

#[test]
fn an_include_may_be_added_and_created_after_the_start() {
    let (folder, window) = open_red();
    folder.write("my.glsl", "#include \"parts/new/color.glsl\"\n");
    window.says("my.glsl:1");
    for color in [GREEN, BLUE] {
        folder.write("parts/new/color.glsl", flat(color));
        window.shows(color);
    }
}

#[test]
fn a_mesh_its_material_and_its_texture_reload_and_half_an_export_does_not_show() {
    let folder = Folder::new();
    let square = |material| {
        format!(
            "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nusemtl {material}\nf 1/1 2/1 3/1\nf 1/1 3/1 4/1\n"
        )
    };
    let texture = |color: [u8; 3]| image::RgbImage::from_pixel(2, 2, color.into()).save(folder.path("t.png")).unwrap();
    texture(RED);
    folder.write("m.obj", square("a")).write("m.mtl", "newmtl a\nmap_Kd t.png\nnewmtl b\nKd 1 1 0\n");
    let window = Window::open(&folder, "lambert m.obj --set scene.ambient=1,1,1 --set diffuse=0,0,0");
    window.shows(RED);
    texture(GREEN);
    window.shows(GREEN);
    folder.write("m.mtl", "newmtl a\nKd 0 1 1\nnewmtl b\nKd 1 1 0\n");
    window.shows([0, 255, 255]);
    assert_eq!(window.count("meshes"), 1);

    let next = square("b");
    for length in [30, next.len() - 7, next.len() - 15] {
        folder.write("m.obj", &next[..length]);
        window.rest();
        window.shows([0, 255, 255]);
    }
    window.says("m.obj");
    folder.write("m.obj", next);
    window.shows([255, 255, 0]);
}

#[test]
fn a_scene_file_is_watched_and_a_broken_one_changes_nothing() {
    let folder = Folder::new();
    let scene = |color| format!("version = 1\nscene.background = '{color}'\n[[view]]\nshader = 'phong'\n");
    let window = Window::open(folder.write("s.toml", scene("#c80000")), "s.toml");
    folder.write("s.toml", scene("reddish"));
    window.says("s.toml:2");
    window.shows_at(2, 2, RED);
    folder.write("s.toml", scene("#00c800"));
    window.shows_at(2, 2, GREEN);
}

#[test]
fn a_very_slow_shader_does_not_take_the_window_with_it() {
    let (folder, window) = open_red();
    // llvmpipe cuts the loop off. It has an end all the same, so that it cannot hang a real GPU.
    let long = "float x = s.position.x; for (int i = 0; i < 1000000 && x < 9.0; i++) { x = sin(x) * cos(x * 1.5) + exp(sin(x)); }\n return vec3(x, 0.0, 1.0) + vec3(";
    folder.write("my.glsl", flat(RED).replacen("return vec3(", long, 1));
    assert_says(&window.says("slow"), &["my.glsl"]);
    folder.write("my.glsl", flat(GREEN));
    window.shows_picture(&folder.render("my.glsl sphere --size 320x320"));
}

#[test]
fn a_parameter_that_lengthens_a_loop_is_caught_before_it_is_drawn() {
    let folder = Folder::new();
    let looping = "float x = s.position.x; for (int i = 0; i < steps; i++) { x = sin(x) * cos(x * 1.5) + exp(sin(x)); }\n return vec3(x, 0.0, 1.0) + vec3(";
    folder.write("my.glsl", format!("uniform int steps = 1;\n{}", flat(RED).replacen("return vec3(", looping, 1)));
    let scene = |steps| format!("version = 1\nparams.steps = {steps}\n[[view]]\nshader = 'my.glsl'\n");
    // At this size, one frame in full would take minutes.
    let window = Window::sized(folder.write("s.toml", scene(2)), "s.toml plane", 1600, 1600);
    folder.write("s.toml", scene(60_000));
    assert_says(&window.says("slow"), &["my.glsl:3"]);
    folder.write("s.toml", scene(0));
    window.shows_at(800, 800, [200, 0, 255]);
}

#[test]
fn a_thousand_saves_end_on_the_right_picture_with_nothing_left_over() {
    let folder = Folder::new();
    let window = Window::sized(folder.write("my.glsl", flat(RED)), "my.glsl cube --aa 1", 320, 200);
    let mut random = fastrand::Rng::with_seed(7);
    let mut save = |numbers: std::ops::Range<u16>| {
        for number in numbers {
            let (color, frames) = ([(number / 256) as u8, number as u8, 50], window.frames());
            if random.u8(..3) == 0 {
                folder.write("my.glsl", flat(color).replace("255.0", ["oops", "(", "vec2(1)"][random.usize(..3)]));
                wait_for(|| "a frame".into(), || (window.frames() > frames).then_some(()));
            } else {
                folder.write("my.glsl", flat(color));
                window.shows(color);
            }
        }
        folder.write("my.glsl", flat(GREEN));
        window.shows(GREEN);
        (window.count("objects"), window.resident_kib())
    };
    let ((objects, memory), (objects_after, memory_after)) = (save(0..200), save(200..1000));
    assert_eq!(objects_after, objects);
    assert!(memory_after < memory + 10_000, "memory grew from {memory} to {memory_after} KiB");
}
