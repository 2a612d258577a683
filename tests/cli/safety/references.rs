//! What `ndotl test` may write, and what its report may show.

use std::fs;
use std::os::unix::fs::symlink;

use image::RgbImage;

use crate::support::*;

fn scene(more: &str) -> String {
    format!("version = 1\noutput.size = [32, 32]\n{more}\n[[view]]\nshader = 'phong'\n")
}

fn photograph(folder: &Folder, name: &str) -> Vec<u8> {
    RgbImage::from_pixel(32, 32, [1, 200, 3].into()).save(folder.path(name)).unwrap();
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn update_writes_nothing_outside_and_then_nothing_at_all() {
    let (folder, outside) = (Folder::new(), Folder::new());
    let before = photograph(&outside, "photo.png");
    symlink(outside.path(""), folder.path("linked")).unwrap();
    symlink(outside.path("photo.png"), folder.path("link.png")).unwrap();
    symlink(outside.path("new.png"), folder.path("dangling.png")).unwrap();
    let (home, name) =
        (outside.path("").display().to_string(), outside.path("").file_name().unwrap().display().to_string());
    let places = [home, format!("../{name}"), "linked".into(), format!("linked/../{name}")];
    let files =
        places.iter().flat_map(|place| ["photo.png", "new.png", "made/new.png"].map(|file| format!("{place}/{file}")));
    folder.write("good.toml", scene(""));
    for reference in files.chain(["link.png".into(), "dangling.png".into()]) {
        folder.write("bad.toml", scene(&format!("test.reference = '{reference}'")));
        assert_says(&folder.fails("test good.toml bad.toml --update"), &["cannot update bad.toml"]);
        assert_eq!(outside.names(), ["photo.png"], "{reference}");
    }
    assert!(fs::read(outside.path("photo.png")).unwrap() == before);
}

#[test]
fn update_creates_under_the_scenes_folder_or_the_working_folder_and_replaces_its_own() {
    let (folder, outside) = (Folder::new(), Folder::new());
    folder.write("scenes/a.toml", scene("test.reference = '../images/a.png'"));
    let arguments = format!(
        "test scenes/a.toml scenes/a.toml {} --update",
        outside.write("b.toml", scene("")).path("b.toml").display()
    );
    folder.ok(&arguments);
    outside.write("b.toml", scene("mesh.source = 'cube'"));
    assert_says(&folder.ok(&arguments).stdout, &["kept images/a.png", "wrote"]);
    assert!(outside.picture("b.png") == outside.render("b.toml"));
}

#[test]
fn update_replaces_only_a_still_of_ndotls_that_no_scene_uses() {
    let folder = Folder::new();
    folder
        .write("wood.toml", scene(""))
        .write("tri.obj", TEXTURED_TRIANGLE)
        .write("tri.mtl", "newmtl a\nmap_Kd wood.png\n");
    let refuses = |others: &str, reason: &str| {
        let before = fs::read(folder.path("wood.png")).unwrap();
        assert_says(&folder.fails(&format!("test wood.toml {others} --update")), &[reason]);
        assert!(fs::read(folder.path("wood.png")).unwrap() == before);
    };
    photograph(&folder, "wood.png");
    refuses("", "not a picture that ndotl wrote");
    folder.ok("render phong --size 8x8 --turntable 2 -o wood.png");
    refuses("", "is an animation");

    folder.ok("render phong --size 8x8 -o wood.png");
    photograph(&folder, "first.png");
    for animation in [
        "key = 'textures.albedo', values = ['first.png', 'wood.png']",
        "key = 'mesh.source', values = ['cube', 'tri.obj']",
    ] {
        folder.write("later.toml", scene(&format!("animation = {{ {animation} }}")));
        refuses("later.toml", "one of the inputs");
    }
    folder.write("sub/twin.toml", scene("test.reference = '../wood.png'"));
    refuses("sub/twin.toml", "also the reference of wood.toml");
}

#[test]
fn pixels_that_are_not_finite_fail_with_their_count() {
    let folder = Folder::new();
    for (value, background) in [("1.0 / zero", "#000000"), ("zero / zero", "transparent")] {
        let color = format!("gl_FragCoord.x < 5.0 && gl_FragCoord.y < 3.0 ? {value} : 0.5");
        folder.write(
            "a.frag",
            format!("uniform float zero = 0.0;\nvoid main() {{ gl_FragColor = vec4(vec3({color}), 1.0); }}\n"),
        );
        folder.write("a.toml", scene(&format!("scene.background = '{background}'")).replace("phong", "a.frag"));
        let fails = |arguments| {
            let output = folder.run(arguments);
            assert!(output.status == 1 && output.stdout.contains("15 pixels are NaN or infinite"), "{output:?}");
        };
        fails("test a.toml --update");
        assert!(!folder.path("a.png").exists());
        folder.ok("render a.toml -o a.png");
        fails("test a.toml");
        fs::remove_file(folder.path("a.png")).unwrap();
    }
}

#[test]
fn the_report_shows_no_outside_picture_and_no_absolute_path() {
    let (folder, outside) = (Folder::new(), Folder::new());
    outside
        .write("John Secret/broken.glsl", "// a / b\nvec3 shade(Surface s, Light l) { return oops; } // note/this\n");
    photograph(&outside, "John Secret/photo.png");
    let home = outside.path("John Secret").display().to_string();
    folder.write("sub/a.toml", scene(&format!("test.reference = '{home}/photo.png'")));
    folder.write("b.toml", scene("").replace("phong", &format!("{home}/broken.glsl")));
    outside
        .write("John Secret/c.toml", scene(""))
        .write("John Secret/d.toml", scene(&format!("textur = '{home}/x.png'")));
    let arguments =
        format!("test {} b.toml '{home}/c.toml' '{home}/d.toml' --report", folder.path("sub/a.toml").display());
    assert_eq!(folder.run(&arguments).status, 2);
    let page = folder.read("report.html").replace("&#x2F;", "/");
    assert_says(&page, &["<h2>sub/a.toml</h2>", "broken.glsl:2", "// note/this", "c.png is missing"]);
    assert!(!page.contains("ndotl-test") && !page.contains("Secret") && !page.contains("class=\"reference\""));
    assert!(!page.contains("class=\"map\""));

    outside.ok("render toon --size 32x32 -o 'John Secret/photo.png'");
    folder.run(&arguments);
    assert_says(&folder.read("report.html"), &["class=\"reference\"", "class=\"map\""]);
}

#[test]
fn the_report_replaces_no_file_that_the_user_did_not_name() {
    let folder = Folder::new();
    folder.write("s.toml", scene("")).write("report.html", "mine");
    symlink("report.html", folder.path("link.html")).unwrap();
    for option in ["--report", "--report link.html"] {
        assert_says(&folder.fails(&format!("test s.toml {option}")), &["left as it is"]);
    }
    assert_eq!(folder.read("report.html"), "mine");
}
