//! From what a shader returns to pixels: samples, samplers, mirrors, and loops that the driver cuts off.

use image::{Rgb, RgbImage};

use crate::support::*;

const UV_LOOKUP: &str = "uniform sampler2D pattern;\nuniform vec2 at;\n\
    vec3 shade(Surface s, Light l) { return texture(pattern, at + 1e-9 * s.uv).rgb; }\n\
    vec3 shade_ambient(Surface s, vec3 a) { return vec3(0.0); }\n";

/// A white card whose right edge halves the pixels of column 8.
fn half_covered(options: &str) -> [u8; 3] {
    let folder = Folder::new();
    folder.write("white.glsl", flat([255; 3]));
    folder.write("card.obj", "v -9 -9 0\nv 0 -9 0\nv 0 9 0\nv -9 9 0\nf 1 2 3 4\n");
    let scene = "white.glsl card.obj --set mesh.fit=false --set scene.background=0 --size 17x17";
    rgb(&folder.render(&format!("{scene} {options}")), 8, 8)
}

#[test]
fn samples_are_averaged_as_light_in_linear_space_and_as_levels_in_gamma_space() {
    for aa in [4, 16, 64] {
        assert_eq!(half_covered(&format!("--aa {aa} --set scene.color_space=linear")), [188; 3]);
        assert_near(half_covered(&format!("--aa {aa}")), [128; 3]);
    }
    // An outline that is brighter than white is as smooth, and exposure leaves the background alone.
    assert_eq!(half_covered("--set scene.color_space=linear --set scene.exposure=3"), [188; 3]);
    assert_near(half_covered("--set scene.exposure=-1 --set scene.background=1"), [191; 3]);
}

#[test]
fn a_samplers_keys_choose_its_wrap_its_filter_and_its_first_row() {
    let folder = Folder::new();
    // Red grows to the right. Green is in the file's first row.
    let texel = |x: u32, y: u32| Rgb([200 * x as u8, 200 * (1 - y) as u8, 90]);
    RgbImage::from_fn(2, 2, texel).save(folder.path("p.png")).unwrap();
    folder.write("model.glsl", UV_LOOKUP);
    let plain = "uniform sampler2D pattern; uniform vec2 at;\n\
        void main() { gl_FragColor = texture2D(pattern, at + 1e-9 * gl_FragCoord.xy); }";
    let toy = "uniform vec2 at; void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel0, at + 1e-9 * p); }";
    folder.write("plain.frag", plain).write("toy.glsl", toy);
    let shaders = [
        ("model.glsl plane --texture pattern=p.png", "pattern"),
        ("plain.frag p.png", "pattern"),
        ("toy.glsl p.png", "iChannel0"),
    ];
    let cases = [
        ("1.25,0.25", "wrap=repeat", [0, 0, 90]),
        ("1.75,0.25", "wrap=clamp", [200, 0, 90]),
        ("1.75,0.25", "wrap=mirror", [0, 0, 90]),
        ("0.625,0.25", "filter=linear", [150, 0, 90]),
        ("0.625,0.25", "filter=nearest", [200, 0, 90]),
        ("0.25,0.25", "flip=true", [0, 200, 90]),
    ];
    for ((scene, name), (at, key, expected)) in shaders.iter().flat_map(|shader| cases.map(|case| (shader, case))) {
        let picture = folder.render(&format!("{scene} --set at={at} --set samplers.{name}.{key} --size 9x9"));
        assert_near(centre(&picture), expected);
    }
    let albedo = "lambert plane p.png --set light.direction=0,0,1 --set diffuse=1 --set scene.ambient=0 --size 40x40";
    let sharp = folder.render(&format!("{albedo} --set samplers.albedo.filter=nearest --set samplers.albedo.flip=1"));
    assert_eq!([rgb(&sharp, 18, 18), rgb(&sharp, 21, 21)], [[0, 0, 90], [200, 200, 90]]);

    assert_says(&folder.fails("render model.glsl --set samplers.patern.wrap=clamp"), &["`patern`", "pattern"]);
    assert_says(&folder.fails("render model.glsl --set samplers.pattern.warp=clamp"), &["samplers.NAME.wrap"]);
}

#[test]
fn a_second_image_goes_to_a_models_own_sampler_or_is_named() {
    let folder = Folder::new();
    RgbImage::from_pixel(1, 1, Rgb([255, 255, 255])).save(folder.path("first.png")).unwrap();
    RgbImage::from_pixel(1, 1, Rgb([10, 20, 30])).save(folder.path("second.png")).unwrap();
    folder.write("model.glsl", UV_LOOKUP);
    assert_eq!(centre(&folder.render("model.glsl plane first.png second.png --size 9x9")), [10, 20, 30]);
    assert_says(
        &folder.render_saying("lambert plane first.png second.png --size 9x9").1,
        &["no shader reads second.png"],
    );
}

#[test]
fn a_mirror_keeps_the_front_faces_in_front() {
    let folder = Folder::new();
    let facing = "vec3(gl_FrontFacing ? 1.0 : 0.0)";
    folder.write("a.frag", format!("void main() {{ gl_FragColor = vec4({facing}, 1.0); }}"));
    folder.write("a.glsl", format!("vec3 shade(Surface s, Light l) {{ return {facing}; }}"));
    folder.write("a.vert", "attribute vec3 a_position; void main() { gl_Position = vec4(0.5 * a_position, 1.0); }");
    for scale in ["1", "-1,1,1", "-1,-1,1", "-1"] {
        for scene in ["a.frag sphere", "a.glsl sphere", "a.vert a.frag plane"] {
            let (picture, messages) = folder.render_saying(&format!("{scene} --set mesh.scale={scale} --size 15x15"));
            assert_eq!(messages.contains("reach nothing"), scene.starts_with("a.vert") && scale != "1", "{messages}");
            assert_eq!(centre(&picture), [255; 3], "{scene} at {scale}");
        }
    }
}

#[test]
fn a_long_loop_gives_its_right_answer_or_an_error_in_every_stage_and_tool() {
    let folder = Folder::new();
    let sum = |place: &str| {
        format!(
            "uniform int n = 300;\nfloat sum() {{\n    float x = 0.0;\n    for (int i = 0; i < n; i++)\n        \
             for (int j = 0; j < n; j++) x += step(-9.0, {place} + float(i + j));\n    return x / float(n * n);\n}}\n"
        )
    };
    let shade = "vec3 shade(Surface s, Light l) { p = s.view.x; return vec3(sum()); }";
    folder.write("a.glsl", format!("float p = 0.0;\n{}{shade}", sum("p")));
    folder.write("a.frag", format!("{}void main() {{ gl_FragColor = vec4(sum()); }}", sum("gl_FragCoord.x")));
    let main = "varying float v; void main() { v = sum(); gl_Position = vec4(a_position, 1.0); }";
    folder.write("b.vert", format!("attribute vec3 a_position;\n{}{main}", sum("a_position.x")));
    folder.write("b.frag", "varying float v; void main() { gl_FragColor = vec4(v); }");
    let model = |rate| format!("a.glsl plane --per {rate} --set mesh.detail=1 --set scene.ambient=0");
    let scenes = [model("fragment"), model("vertex"), model("face"), "a.frag".into(), "b.vert b.frag".into()];
    for scene in scenes.iter().map(|scene| format!("{scene} --size 5x5 --aa 1")) {
        assert_eq!(centre(&folder.render(&format!("{scene} --set n=200"))), [255; 3], "{scene}");
        let (render, probe) = (folder.run(&format!("render {scene} -o a.png")), folder.run(&format!("probe {scene}")));
        if render.status == 0 {
            assert_eq!(centre(&folder.picture("a.png")), [255; 3], "{scene}");
            assert_says(&probe.stdout, &["1.0000  1.0000  1.0000"]);
        } else {
            assert!(!folder.path("a.png").exists());
            assert_says(&render.stderr, &["65,535", "for (int i"]);
            assert_says(&probe.stderr, &["65,535"]);
        }
    }
    let plot = folder.run("plot a.glsl --set n=40 --chart energy -o -");
    let energy = plot.stdout.lines().nth(1).map(|row| row.rsplit(',').next().unwrap().parse::<f64>().unwrap());
    assert!(energy.map_or(plot.stderr.contains("65,535"), |energy| (energy - 1.0).abs() < 0.01), "{plot:?}");
}

#[test]
fn a_smooth_white_metal_reflects_all_of_its_light_and_no_more() {
    let sweep = "--sweep roughness=0.032,0.05,0.1 --set metallic=1 --set diffuse=1";
    let csv = Folder::new().ok(&format!("plot cook-torrance {sweep} --chart energy -o -")).stdout;
    let rows: Vec<Vec<_>> = csv.lines().skip(1).map(|row| row.rsplit(',').collect()).collect();
    assert_eq!(rows.len(), 3 * 45);
    for row in rows {
        let (energy, angle): (f64, f64) = (row[0].parse().unwrap(), row[5].parse().unwrap());
        // Only masking takes light away, and only near the horizon.
        assert!(energy < 1.001 && (angle > 70.0 || energy > 0.997), "{row:?}");
    }
}

#[test]
fn a_watched_vector_gets_a_bar_for_each_component() {
    let folder = Folder::new();
    folder.write("a.glsl", "vec3 shade(Surface s, Light l) { watch(s.normal); watch(s.normal.x); return vec3(0.0); }");
    let has_pure_bars = |watch: &str| {
        let top =
            crop(&folder.render(&format!("a.glsl sphere --set overlay.watch={watch} --size 400x400")), 0, 0, 400, 24);
        (0..3)
            .all(|own| top.pixels().any(|pixel| (0..3).all(|c| if c == own { pixel[c] > 230 } else { pixel[c] < 10 })))
    };
    assert!(has_pure_bars("s.normal") && !has_pure_bars("s.normal.x"));
}
