//! Shadertoy's buffers and images, as `#iChannel` lines name them.

use super::*;
use crate::support::*;

fn tab(lines: &str, color: &str) -> String {
    format!(
        "{lines}\n#define at(channel) texture(channel, p / iResolution.xy)\n\
         void mainImage(out vec4 c, in vec2 p) {{ c = {color}; }}\n"
    )
}

#[test]
fn buffers_run_from_a_to_d_and_each_reads_the_newest_finished_frame() {
    let folder = Folder::new();
    let both = "#iChannel0 \"file://bufferA.glsl\"\n#iChannel1 \"file://bufferB.glsl\"";
    folder.write("bufferA.glsl", tab(both, "at(iChannel0) + at(iChannel1) + 1.0"));
    folder.write("bufferB.glsl", tab("#iChannel2 'file://bufferA.glsl'", "2.0 * at(iChannel2)"));
    folder.write("image.glsl", tab(both, "vec4(at(iChannel0).a, at(iChannel1).r, iChannelResolution[1].x, 1.0)"));
    // A is 1, then 1 + 2 + 1, then 4 + 8 + 1. B is twice that.
    for (time, a) in [(0.0, 1.0), (0.017, 4.0), (0.033, 13.0)] {
        assert_color(&folder, &format!("image.glsl --set scene.time={time}"), [a, 2.0 * a, 33.0]);
    }
}

#[test]
fn buffers_with_other_names_run_after_those_that_they_read() {
    let folder = Folder::new();
    folder.write("passes/source.glsl", tab("", "vec4(3.0)"));
    folder.write("passes/blur.glsl", tab("#iChannel0 \"file://./source.glsl\"", "at(iChannel0) + 1.0"));
    folder.write("image.glsl", tab("#iChannel3 \"file://passes/blur.glsl\"", "at(iChannel3)"));
    assert_color(&folder, "image.glsl", [4.0; 3]);
}

#[test]
fn a_tab_may_have_a_main() {
    let folder = Folder::new();
    folder.write("a.glsl", "void main() { gl_FragColor = vec4(iResolution.x); }");
    assert_color(&folder, "a.glsl", [33.0; 3]);
    folder.write("image.glsl", plain("#iChannel0 \"file://a.glsl\"", "texture2D(iChannel0, vec2(0.5)).aaa"));
    assert_color(&folder, "image.glsl", [33.0; 3]);
}

#[test]
fn an_image_tab_reads_its_own_last_frame() {
    let folder = Folder::new();
    folder.write("image.glsl", tab("#iChannel0 \"self\"", "at(iChannel0) + vec4(1.0, iFrame, 0.0, 0.0)"));
    assert_color(&folder, "image.glsl --set scene.time=0.1", [7.0, 21.0, 0.0]);
}

#[test]
fn a_channel_takes_an_image_and_a_way_to_sample() {
    let folder = Folder::new();
    write_image(&folder, "木 纹.png", [4, 2], [255, 51, 0]);
    write_image(&folder, "blue.png", [1, 1], [0, 0, 255]);
    folder.write("a.glsl", tab("", "vec4(floor(p.x))"));
    let write = |setting: &str| {
        let lines = format!("#iChannel0 \"file://木 纹.png\"\n#iChannel1 \"file://a.glsl\"\n{setting}");
        let color =
            "vec4(at(iChannel0).g, iChannelResolution[0].x, texture(iChannel1, vec2(1.0 + 2.5 / 33.0, 0.5)).r, 1.0)";
        folder.write("image.glsl", tab(&lines, color));
    };
    write("// #iChannel1::WrapMode \"Repeat\"");
    assert_color(&folder, "image.glsl", [0.2, 4.0, 32.0]);
    assert_color(
        &folder,
        "image.glsl --set samplers.iChannel1.wrap=mirror --texture iChannel0=blue.png",
        [0.0, 1.0, 30.0],
    );
    write("#iChannel1::WrapMode \"Repeat\"");
    assert_color(&folder, "image.glsl", [0.2, 4.0, 2.0]);

    folder.ok("render image.glsl --size 8x8 -o first.png");
    write_image(&folder, "木 纹.png", [4, 2], [0; 3]);
    assert_says(&folder.render_saying("--scene first.png").1, &["木 纹.png"]);
    assert_says(&folder.fails("render image.glsl -o '木 纹.png'"), &["木 纹.png"]);
}

#[test]
fn mipmaps_average_a_buffer() {
    let folder = Folder::new();
    folder.write("a.glsl", tab("", "vec4(p.x < 8.0)"));
    let lines = "#iChannel0 \"file://a.glsl\"\n#iChannel0::MinFilter \"LinearMipMapLinear\"";
    folder.write("image.glsl", tab(lines, "textureLod(iChannel0, vec2(0.5), 10.0)"));
    assert_near(centre(&folder.render("image.glsl --size 32x32")), [64; 3]);
}

#[test]
fn uniform_lines_become_parameters_in_any_tab() {
    let folder = Folder::new();
    folder.write("a.glsl", tab("#iUniform float k = 1.5 in {0.0, 5.0}", "vec4(k)"));
    let lines = "#iChannel0 \"file://a.glsl\"\r\n#iUniform color3 tint = color3(1.0, 0.5, 0.0)\r";
    folder.write("image.glsl", tab(lines, "at(iChannel0) * vec4(tint, 1.0)"));
    assert_color(&folder, "image.glsl", [1.5, 0.75, 0.0]);
    assert_color(&folder, "image.glsl --set k=4", [4.0, 2.0, 0.0]);
}

#[test]
fn slips_in_those_lines_are_named_where_they_stand() {
    let folder = Folder::new();
    let write = |lines: &str| folder.write("image.glsl", tab(lines, "vec4(1.0)"));
    write("\n#iChannel0 \"file://gone.glsl\"");
    assert_error(&folder, "image.glsl", "image.glsl:2", &["cannot find", "gone.glsl"]);
    write("#iChannel7 \"self\"");
    assert_error(&folder, "image.glsl", "image.glsl:1", &["iChannel0 to iChannel3"]);
    write("#iChannel0 a.glsl");
    assert_error(&folder, "image.glsl", "image.glsl:1", &["quotes"]);
    write("#iChannel0 \"https://example.com/noise.png\"");
    assert_warning(&folder, "image.glsl", "image.glsl:1", &["network"]);
    write("#iChannel0 \"file://song.mp3\"");
    assert_warning(&folder, "image.glsl", "image.glsl:1", &["song.mp3", "sound"]);
    write("#iChannel0 \"file://a.glsl\"").write("a.glsl", tab("", "missing"));
    assert_error(&folder, "image.glsl", "a.glsl:3", &["missing"]);

    write("#iChannel0 \"file://0.glsl\"");
    for number in 0..40 {
        folder.write(format!("{number}.glsl"), tab(&format!("#iChannel0 \"file://{}.glsl\"", number + 1), "vec4(1.0)"));
    }
    assert_says(&folder.fails("check image.glsl"), &["limit of 32 buffers"]);
}
