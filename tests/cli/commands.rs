//! Starting out, and what bad input gets.

use std::process::Stdio;

use crate::support::window::Log;
use crate::support::*;

#[test]
fn with_no_display_the_default_picture_is_written_under_a_new_name() {
    let folder = Folder::new();
    folder.write("ndotl-001.png", "mine");
    assert_says(&folder.ok("").stderr, &["no display", "ndotl-002.png", "ndotl render --watch"]);
    assert_eq!(folder.read("ndotl-001.png"), "mine");
    let picture = folder.picture("ndotl-002.png");
    assert_eq!(picture.dimensions(), (1280, 720));
    assert!(picture == folder.render("lambert half-lambert phong blinn-phong teapot --per vertex,fragment"));
}

#[test]
fn on_the_default_mesh_per_vertex_lighting_loses_the_highlight() {
    let brightest = |rate| {
        let picture = Folder::new()
            .render(&format!("phong --per {rate} --size 200x200 --set diffuse=0,0,0 --set specular=1,1,1"));
        crop(&picture, 70, 75, 70, 50).pixels().map(|pixel| pixel[1]).max().unwrap()
    };
    assert!(brightest("fragment") > 250 && brightest("vertex") < 150);
}

#[test]
fn new_and_init_never_overwrite() {
    let folder = Folder::new();
    for arguments in ["new my.glsl", "new plain.frag", "new deep/copy.glsl --from phong"] {
        folder.ok(arguments);
    }
    assert_eq!(folder.ok("check my.glsl plain.frag --per vertex,fragment,face").stderr, "");
    assert!(folder.render("deep/copy.glsl --size 64x64") == folder.render("phong --size 64x64"));
    folder.write("my.glsl", "mine").write("glsl/models/phong.glsl", flat([1, 2, 3]));
    assert_says(&folder.fails("new my.glsl"), &["my.glsl", "exists"]);
    assert_says(&folder.ok("init").stderr, &["phong.glsl", "exists"]);
    assert_eq!(folder.read("my.glsl"), "mine");
    assert!(folder.path("glsl/models/lambert.glsl").is_file() && !folder.path("glsl/stages").exists());
    assert_eq!(centre(&folder.render("phong --size 64x64")), [1, 2, 3]);
}

#[test]
fn list_shows_models_shapes_keys_and_the_users_own() {
    let folder = Folder::new();
    folder.write("mine/models/velvet.glsl", format!("// Velvet: soft\n{}", flat([9, 9, 9])));
    assert_says(
        &folder.ok("list --library mine").stdout,
        &["blinn-phong", "knot", "camera.fov", "velvet", "soft (mine/models/velvet.glsl)"],
    );
    assert_eq!(centre(&folder.render("velvet --library mine --size 16x16")), [9, 9, 9]);
}

#[test]
fn bad_input_gets_one_clear_message() {
    let folder = Folder::new();
    folder
        .write("broken.glsl", "vec3 shade(Surface s, Light light) {\n    return nothing;\n}\n")
        .write("broken.obj", "v 0 0 0\nf 1 2 3\n");
    let cases: &[(&str, &[&str])] = &[
        ("absent.glsl", &["absent.glsl", "no such file"]),
        ("absent.obj", &["absent.obj"]),
        ("absent.png", &["absent.png"]),
        ("absent.toml", &["absent.toml"]),
        ("model.fbx", &["model.fbx", ".obj"]),
        ("phnog", &["phnog", "did you mean `phong`"]),
        ("broken.glsl --per vertex,fragment,face", &["broken.glsl:2"]),
        ("broken.obj", &["broken.obj:2"]),
        ("--set camera.fvo=3", &["camera.fvo", "`camera.fov`"]),
        ("--set light9.color=1,0,0", &["light9.color"]),
        ("--set mesh.scael=1,1,1", &["`mesh.scale`"]),
        ("--set glos=3", &["glos", "`gloss`"]),
        ("--set gloss=1,2", &["gloss", "float"]),
        ("--set gloss=nan", &["gloss", "nan"]),
        ("--set gloss", &["NAME=VALUE"]),
        ("--set light.color=255,128,0", &["from 0 to 1"]),
        ("--set light.direction=0,0,0", &["not all 0"]),
        ("--set mesh.scale=1,0,1", &["mesh.scale"]),
        ("--set camera.position=0,0,0", &["same point"]),
        ("--size 0x10", &["output.size"]),
        ("--size 60000x60000", &["megapixels"]),
        ("--size 2x2", &["do not fit"]),
        ("--aa 3", &["1, 2, 4"]),
        ("--layout wipe", &["two views", "8"]),
        ("--sweep gloss=1..2", &["10..200:5"]),
        ("--sweep gloss=1..2:9999", &["limit"]),
        ("--sweep output.aa=1,4", &["output.aa"]),
        ("--library absent", &["absent"]),
        ("--texture wood=absent.png", &["absent.png"]),
    ];
    for (arguments, parts) in cases {
        let message = folder.fails(&format!("render {arguments} -o out.png"));
        assert_says(&message, parts);
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }
    assert_says(&folder.fails("absent.glsl"), &["absent.glsl"]);
    assert_says(&folder.fails("render -o absent/out.png"), &["cannot write absent/out.png"]);
    assert_says(&folder.fails("render -o out.tiff"), &["out.tiff", ".png"]);
}

#[test]
fn without_opengl_there_is_a_message_and_no_picture() {
    let folder = Folder::new();
    let output = Output::of(folder.command("render -o out.png").env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere.json"));
    assert_eq!((output.status, folder.names().len()), (2, 0));
    assert_says(&output.stderr, &["cannot start OpenGL"]);
}

#[test]
fn render_watch_writes_each_good_save() {
    let folder = Folder::new();
    folder.write("my.glsl", flat([200, 0, 0]));
    let (_process, log) = Log::of(&mut folder.command("render my.glsl --size 32x32 --watch -o out.png"));
    let shows = |color| {
        wait_for(
            || log.text(),
            || (folder.path("out.png").exists() && centre(&folder.picture("out.png")) == color).then_some(()),
        )
    };
    shows([200, 0, 0]);
    folder.write("my.glsl", flat([0, 0, 0]).replace("255.0", "oops"));
    log.says("my.glsl:2");
    shows([200, 0, 0]);
    folder.write("my.glsl", flat([0, 200, 0]));
    shows([0, 200, 0]);
}

#[test]
fn render_watch_finds_a_texture_that_arrives_and_outlives_a_parameter() {
    let folder = Folder::new();
    let shader = flat([0; 3]).replace("vec3(0.0)", "gain * s.albedo");
    folder.write("my.glsl", format!("uniform float gain = 0.0;\n{shader}"));
    folder.write("tri.obj", TEXTURED_TRIANGLE).write("tri.mtl", "newmtl a\nmap_Kd C:\\art\\T.PNG\n");
    let (_process, log) =
        Log::of(&mut folder.command("render my.glsl tri.obj --set gain=1 --size 32x32 --watch -o out.png"));
    let shows = |color| wait_for(|| log.text(), || (rgb(&folder.picture("out.png"), 12, 20) == color).then_some(()));
    log.says("Wrote");
    shows([255; 3]);
    std::fs::create_dir(folder.path("textures")).unwrap();
    image::RgbImage::from_pixel(1, 1, [0, 100, 0].into()).save(folder.path("textures/t.png")).unwrap();
    shows([0, 100, 0]);
    folder.write("my.glsl", shader.replace("gain", "2.0"));
    shows([0, 200, 0]);
    log.says("warning: unknown key `gain`");
}

#[test]
fn render_watch_follows_the_files_of_every_frame() {
    let folder = Folder::new();
    let paint =
        |name: &str, red| image::RgbImage::from_pixel(1, 1, [red, 0, 0].into()).save(folder.path(name)).unwrap();
    ["a.png", "b.png", "c.png"].into_iter().for_each(|name| paint(name, 10));
    folder.write("my.glsl", flat([0; 3]).replace("vec3(0.0)", "s.albedo"));
    let arguments = "render my.glsl plane --animate textures.albedo=a.png,b.png,c.png --size 8x8 --watch -o %d.png";
    let (_process, log) = Log::of(&mut folder.command(arguments));
    log.says("Wrote");
    paint("a.png", 20);
    wait_for(|| log.text(), || (centre(&folder.picture("1.png")) == [20, 0, 0]).then_some(()));
}

#[test]
fn a_sweep_that_changes_nothing_is_named_and_check_sees_every_frame() {
    let folder = Folder::new();
    assert_says(&folder.ok("check phong --sweep mesh.detail=6,12").stderr, &["`mesh.detail`", "sphere"]);
    let plotted = folder.ok("plot phong --sweep light.intensity=1,2 -o -");
    assert_says(&plotted.stderr, &["`light.intensity`"]);
    assert_eq!(plotted.stdout, folder.ok("plot phong -o -").stdout);
    folder.write("inf.glsl", flat([1; 3]).replace("255.0", "(0.0 * s.normal.z)"));
    assert_says(&folder.ok("plot inf.glsl -o -").stderr, &["inf.glsl", "infinite"]);

    folder.write("two.glsl", format!("#if STEP == 2\n#error not this one\n#endif\n{}", flat([1, 2, 3])));
    folder.write("s.toml", "version = 1\nanimation = { key = 'defines.STEP', values = [1, 2] }\n");
    assert_says(&folder.fails("check s.toml two.glsl"), &["two.glsl:2"]);
    assert!(
        folder.render("phong --size 32x32 --set diffuse=0.2")
            == folder.render("phong --size 32x32 --set diffuse=#333333")
    );
}

#[test]
fn it_behaves_as_a_command_should() {
    let folder = Folder::new();
    assert_eq!(folder.ok("--version").stdout, format!("ndotl {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["", "render", "check", "new", "info", "diff", "test", "probe", "plot", "time", "export"] {
        assert_says(&folder.ok(&format!("{command} --help")).stdout, &["Example"]);
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_says(&folder.ok(&format!("completions {shell}")).stdout, &["ndotl", "turntable"]);
    }
    let message =
        |name| Output::of(folder.command("check absent.glsl").env("CLICOLOR_FORCE", "1").env(name, "1")).stderr;
    assert!(message("OTHER").contains('\x1b') && !message("NO_COLOR").contains('\x1b'));

    for arguments in ["list", "completions bash", "render --size 64x64 -o -", "plot phong -o -"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Output::of(folder.command(arguments).stdout(Stdio::from(writer)));
        assert_eq!((output.status, output.stderr.as_str()), (0, ""), "{arguments}");
    }
}

#[test]
fn export_says_what_it_leaves_to_the_engine() {
    let folder = Folder::new();
    let cases = [
        ("--set floor.style=matte", "shadows, the floor"),
        ("--set light2.angle=5 --set scene.exposure=1", "the width of soft lights, the exposure"),
        ("--set light.position=1,2,3 --set light.cone=30", "the cones of spot lights"),
        ("--env furnace --set scene.tone_map=agx", "the environment, the tone map"),
    ];
    for (keys, list) in cases {
        let said = folder.ok(&format!("export lambert {keys} -o out")).stderr;
        assert_says(&said, &[&format!("engine: {list}\n")]);
        assert_eq!(said.contains("dark"), keys.contains("--env"), "{said}");
        for file in ["out/lambert.vert", "out/lambert.frag"] {
            assert_eq!(folder.read(file).lines().nth(2).unwrap(), format!("// Left to the engine: {list}."));
        }
    }
    assert_eq!(folder.ok("export lambert -o out").stderr, "");
    assert!(!folder.read("out/lambert.frag").contains("Left to"));
}
