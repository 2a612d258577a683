//! What a shader asks for and ndotl does not supply is named. No picture is black in silence.

use super::{SMALL, assert_color, assert_error, assert_warning, model, plain};
use crate::support::{Folder, assert_says};

#[track_caller]
fn assert_named(declarations: &str, color: &str, parts: &[&str]) {
    assert_warning(Folder::new().write("my.frag", plain(declarations, color)), "my.frag cube", "my.frag:1", parts);
}

#[test]
fn passes_that_are_not_run_are_named() {
    for pass in ["SCENE_BUFFER_0", "PYRAMID_1", "FLOOD_0"] {
        assert_named(
            &format!("#if defined({pass})\n#endif\n#ifdef {pass}\n#endif"),
            "vec3(1.0)",
            &[pass, "does not run"],
        );
    }
    let folder = Folder::new();
    folder.write("my.frag", plain("#define FLOOD_0\n#if defined(FLOOD_0) && defined(PYRAMID_0)\n#endif", "vec3(1.0)"));
    super::assert_silent(&folder, "my.frag -D PYRAMID_0");
}

#[test]
fn samplers_with_nothing_to_read_are_named() {
    let read = |name: &str| format!("texture2D({name}, vec2(0.5)).rgb");
    assert_named("uniform sampler2D ramp;", &read("ramp"), &["`ramp` has no image", "--texture ramp=FILE"]);
    assert_named(
        "uniform samplerCube u_cubeMap;",
        "textureCube(u_cubeMap, vec3(1.0)).rgb",
        &["no environment", "studio"],
    );
    assert_named("uniform sampler2DShadow depths;", "vec3(texture(depths, vec3(0.5)))", &["shadow map", "`depths`"]);
}

#[test]
fn a_sampler_with_no_image_is_white_and_a_normal_map_flat() {
    let folder = Folder::new();
    let color = "texture(ramp, s.uv).r, texture(normalMap, s.uv).gb";
    folder.write("my.glsl", format!("uniform sampler2D ramp, normalMap;\n{}", model(&format!("vec3({color})"))));
    assert_color(&folder, "my.glsl cube", [1.0, 0.5, 1.0]);
}

#[test]
fn shadertoys_missing_channels_are_named() {
    let folder = Folder::new();
    let with = |at: &str| format!("void mainImage(out vec4 c, vec2 p) {{\n c = texture(iChannel2, {at});\n}}\n");
    assert_warning(folder.write("my.glsl", with("p")), "my.glsl", "my.glsl:2", &["`iChannel2` has no image"]);
    assert_error(folder.write("my.glsl", with("p.xyx")), "my.glsl", "my.glsl:2", &["no cube map"]);
}

#[test]
fn a_matrix_that_nothing_feeds_is_named() {
    assert_named("uniform mat4 lightSpace;", "lightSpace[0].xyz", &["nothing feeds the matrix `lightSpace`"]);
}

#[test]
fn a_fed_name_of_another_type_is_named() {
    assert_named(
        "uniform vec4 u_light;",
        "u_light.xyz",
        &["nothing feeds `u_light` as a vec4", "uniform vec3 u_light;"],
    );
}

#[test]
fn an_unknown_attribute_is_named() {
    let folder = Folder::new();
    let vertex =
        "attribute vec4 a_position;\nattribute vec4 a_weights;\nvoid main() { gl_Position = a_position + a_weights; }";
    folder.write("my.vert", vertex).write("my.frag", plain("", "vec3(1.0)"));
    assert_warning(&folder, "my.vert my.frag cube", "my.vert:2", &["no attribute `a_weights`"]);
}

#[test]
fn a_storage_block_is_an_error() {
    let folder = Folder::new();
    folder.write("block.frag", format!("#version 430\n{}", plain("buffer Shared { vec3 tints[]; };", "tints[0]")));
    assert_error(&folder, "block.frag", "block.frag:2", &["no buffer", "`Shared`"]);
}

#[test]
fn a_black_picture_gets_a_warning() {
    let folder = Folder::new();
    folder.write("my.frag", plain("", "vec3(0.0)"));
    assert_says(&folder.render_saying(&format!("my.frag cube {SMALL}")).1, &["my.frag draws nothing, or only black"]);
}
