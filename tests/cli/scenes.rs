//! Scene files, and the scene inside a PNG.

use crate::support::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

#[test]
fn a_scene_file_says_what_the_command_line_says_with_paths_from_itself() {
    let folder = Folder::new();
    folder.write("art/tri.obj", TRIANGLE).write("art/inc/k.glsl", "const float k = 0.5;\n");
    folder.write("art/my.glsl", "#include \"k.glsl\"\nuniform float gain = 1.0;\nvec3 shade(Surface s, Light l) { return vec3(k * gain, GREEN, 0.0); }\n");
    let scene = "version = 1\ninclude = ['../inc']\nmesh.source = '..\\tri.obj'\noutput = { size = [120, 60], labels = false }\n\
        params.gain = 0.5\ndefines.GREEN = 0.25\n[scene]\nbackground = '#102030'\n\
        [[view]]\nshader = '../my.glsl'\n[[sweep]]\nkey = 'scene.ambient'\nvalues = [[0, 0, 0], '#404040']\n";
    let expected = folder.render(
        "art/my.glsl art/tri.obj -I art/inc -D GREEN=0.25 --set gain=0.5 --set scene.background=#102030 \
         --sweep scene.ambient=#000000,#404040 --size 120x60 --no-labels",
    );
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(scene.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for spelling in
        [scene.into(), format!("\u{feff}{scene}").into_bytes(), scene.replace('\n', "\r\n").into_bytes(), utf16]
    {
        assert!(folder.write("art/scenes/s.toml", spelling).render("art/scenes/s.toml") == expected);
    }
    assert_eq!(folder.render("--scene art/scenes/s.toml --size 40x20").dimensions(), (40, 20));
}

#[test]
fn a_view_overrides_keys_and_each_shader_keeps_its_own_defaults() {
    let folder = Folder::new();
    let shader = |default| {
        format!("uniform float red = {default};\n{}", flat([0, 0, 0]).replace("vec3(0.0)", "vec3(red, ambient.gb)"))
    };
    folder.write("a.glsl", shader("0.2")).write("b.glsl", shader("0.4"));
    let views = "[[view]]\nshader = 'a.glsl'\n[[view]]\nshader = 'b.glsl'\n[[view]]\nshader = 'b.glsl'\nparams.red = 0.6\nscene.ambient = [0, 1, 0]\n";
    folder.write("s.toml", format!("version = 1\nscene.ambient = [0, 0, 0]\n{views}"));
    let colors = |option| {
        let picture = folder.render(&format!("s.toml --size 90x30 --no-labels {option}"));
        [15, 45, 75].map(|x| rgb(&picture, x, 15))
    };
    assert_eq!(colors(""), [[51, 0, 0], [102, 0, 0], [153, 255, 0]]);
    assert_eq!(colors("--set red=1"), [[255, 0, 0], [255, 0, 0], [153, 255, 0]]);
}

#[test]
fn a_slip_in_a_scene_is_named_with_its_line() {
    let folder = Folder::new();
    let cases: &[(&str, &[&str])] = &[
        ("version = 3\nnew.key = 1", &["s.toml:1", "version 3", "newer"]),
        ("version = 0", &["s.toml:1", "from 1 to 2"]),
        ("camera.fov = 30", &["version = 2"]),
        ("version = 1\n[camera]\nfvo = 30", &["s.toml:3", "`camera.fov`"]),
        ("version = 1\n\noutput.size = [1, 2, 3]", &["s.toml:3", "WIDTHxHEIGHT"]),
        ("version = 1\nmesh.source = \"C:\\Users\\me.obj\"", &["s.toml:2", "single quotes"]),
        ("version = 1\n[view]\nshader = 'phong'", &["s.toml:2", "[[view]]"]),
        ("version = 1\n[[view]]\nper = 'vertex'", &["s.toml:2", "`shader`"]),
        ("version = 1\n[[view]]\nshadre = 'phong'", &["s.toml:3", "did you mean `shader`"]),
        ("version = 1\n[[view]]\nshader = 'phong'\noutput.aa = 1", &["s.toml:4", "whole picture"]),
        ("version = 1\n[[view]]\nshader = 'lambert'\nparams.gloss = 1", &["s.toml:4", "gloss"]),
        ("version = 1\n[[sweep]]\nkey = 'gloss'\nvalues = []", &["s.toml:4", "no values"]),
    ];
    for (scene, parts) in cases {
        assert_says(&folder.write("s.toml", scene).fails("render s.toml -o out.png"), parts);
    }
}

#[test]
fn a_png_makes_itself_again_and_says_what_has_changed() {
    let folder = Folder::new();
    folder
        .write("art/tri.obj", TRIANGLE)
        .write("art/part.glsl", "// one\n")
        .write("art/my.glsl", format!("#include \"part.glsl\"\n{}", flat([7, 8, 9])));
    folder.ok("render art/my.glsl phong art/tri.obj --per vertex,face --sweep gloss=10,50 --set light2.position=1,2,3 --size 400x300 -o shot.png");
    assert_eq!(folder.ok("render --scene shot.png -o again.png").stderr, "");
    assert!(std::fs::read(folder.path("shot.png")).unwrap() == std::fs::read(folder.path("again.png")).unwrap());

    folder.write("art/part.glsl", "// two\n").write("art/tri.obj", format!("# edited\n{TRIANGLE}"));
    let messages = folder.render_saying("--scene shot.png").1;
    assert_says(&messages, &["art/part.glsl has changed", "art/tri.obj has changed"]);
    assert!(!messages.contains("my.glsl"));

    folder.picture("shot.png").save(folder.path("resaved.png")).unwrap();
    assert_says(&folder.fails("render --scene resaved.png -o out.png"), &["resaved.png holds no scene"]);
}

#[test]
fn a_png_gives_away_no_folder_and_no_source() {
    let (folder, outside) = (Folder::new(), Folder::new());
    outside
        .write("secret-home/tri.obj", TRIANGLE)
        .write("secret-home/my.glsl", format!("// secret words\n{}", flat([7, 8, 9])));
    folder.write("here.glsl", flat([1, 1, 1]));
    let (home, here) = (outside.path("secret-home"), folder.path("here.glsl"));
    let (home, here) = (home.display(), here.display());
    folder.ok(&format!(
        "render {home}/my.glsl {here} {home}/tri.obj -I {home} -I {home}/absent.secret --library {home} --size 64x32 --no-labels -o shot.png"
    ));
    let bytes = String::from_utf8_lossy(&std::fs::read(folder.path("shot.png")).unwrap()).into_owned();
    assert_says(&bytes, &["\"my.glsl\"", "\"here.glsl\"", "\"tri.obj\""]);
    for secret in ["secret", "ndotl-test", "Surface"] {
        assert!(!bytes.contains(secret), "the PNG holds `{secret}`");
    }

    // What the working folder lacks is found beside the PNG.
    assert_says(&folder.fails("render --scene shot.png -o out.png"), &["tri.obj"]);
    std::fs::copy(folder.path("shot.png"), outside.path("secret-home/shot.png")).unwrap();
    assert!(folder.render(&format!("--scene {home}/shot.png")) == folder.picture("shot.png"));
}

#[test]
fn a_png_is_honest_about_files_that_it_cannot_tell_apart_or_has_not_read() {
    let (folder, outside) = (Folder::new(), Folder::new());
    outside.write("a/x.glsl", flat([1, 1, 1])).write("b/x.glsl", flat([2, 2, 2]));
    let [a, b] = ["a/x.glsl", "b/x.glsl"].map(|name| outside.path(name).display().to_string());
    folder.write("tri.obj", TRIANGLE).ok(&format!("render {a} {b} tri.obj --size 64x32 -o shot.png"));
    let messages = folder.write("x.glsl", flat([1, 1, 1])).render_saying("--scene shot.png").1;
    assert_says(&messages, &["2 files named x.glsl"]);

    folder.ok("render x.glsl tri.obj --size 64x32 -o shot.png");
    let messages = folder.write("tri.obj", "f 1 2 3\n").fails("check --scene shot.png");
    assert!(messages.contains("tri.obj has changed") && !messages.contains("x.glsl"), "{messages}");
}

/// These two files must open whole in every later release. Never write them again.
#[test]
fn the_version_1_fixtures_open_whole() {
    let fixtures = project("tests/fixtures/version-1");
    let (folder, fixtures) = (Folder::new(), fixtures.display());
    let stored = image::open(format!("{fixtures}/scene.png")).unwrap().into_rgba8();
    for source in ["scene.toml", "scene.png"] {
        let picture = folder.render_saying(&format!("--scene '{fixtures}/{source}'")).0;
        // The scene is linear, and 0.1 averaged encoded samples there, which made outlines too dark.
        let is_inside = |x: u32, y: u32| {
            let around = crop(&stored, x.saturating_sub(1), y.saturating_sub(1), 3, 3);
            around.pixels().all(|pixel| pixel.0 != [32, 32, 32, 255]) || around.pixels().all(|pixel| pixel[0] == 32)
        };
        let moved = |(x, y, old): &(u32, u32, &image::Rgba<u8>)| {
            (0..3).any(|channel| old[channel].abs_diff(picture.get_pixel(*x, *y)[channel]) > 12)
        };
        let (inside, outline): (Vec<_>, Vec<_>) =
            stored.enumerate_pixels().filter(moved).partition(|at| is_inside(at.0, at.1));
        assert!(inside.len() < stored.pixels().len() / 500, "{source}: {} pixels differ", inside.len());
        let brighter = outline.iter().filter(|&&(x, y, old)| picture.get_pixel(x, y)[1] >= old[1]).count();
        assert!(10 * brighter >= 9 * outline.len(), "{source}: {brighter} of {}", outline.len());
    }
}

#[test]
fn the_command_line_wins_over_a_scenes_image_and_keeps_its_labels_apart() {
    let folder = Folder::new();
    for (name, red) in [("old.png", 10), ("new.png", 20)] {
        image::RgbImage::from_pixel(1, 1, [red, 0, 0].into()).save(folder.path(name)).unwrap();
    }
    folder.write("my.glsl", flat([0; 3]).replace("vec3(0.0)", "s.albedo"));
    folder.write("s.toml", "version = 1\ntextures.albedo = 'old.png'\n[[view]]\nshader = 'my.glsl'\nlabel = 'Mine'\n");
    assert_eq!(centre(&folder.render("s.toml new.png sphere --size 16x16")), [20, 0, 0]);
    let views = &folder.json("probe s.toml sphere --per vertex,face")["views"];
    assert_eq!([&views[0]["label"], &views[1]["label"]], ["Mine  ·  per vertex", "Mine  ·  per face"]);
    assert_says(&folder.fails("render phong --sweep gloss=1,2 --animate gloss=3,4"), &["swept and animated"]);
}
