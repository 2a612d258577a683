//! Uniforms that the host does not feed: their defaults, their comments, and values that the user sets.

use super::{assert_color, assert_silent, assert_warning, colors, model, plain};
use crate::support::{Folder, assert_says};

#[test]
fn members_of_structs_and_arrays_are_parameters() {
    let declarations = "struct Lamp { vec3 tint; float weights[2]; };
        uniform Lamp lamps[2]; uniform float levels[3] = float[](0.1, 0.2, 0.3);";
    let folder = Folder::new();
    folder.write(
        "my.glsl",
        format!("{declarations}\n{}", model("lamps[1].tint * lamps[0].weights[1] + levels[1] + levels[2]")),
    );
    let values = "--set lamps[1].tint=1,2,3 --set lamps[0].weights[1]=0.5 --set levels[2]=1";
    assert_color(&folder, &format!("my.glsl cube --per vertex,fragment {values}"), [1.7, 2.2, 2.7]);
    assert_says(&folder.fails("check my.glsl cube --set lamps[1].tnit=1,1,1"), &["did you mean `lamps[1].tint`?"]);
}

#[test]
fn a_courses_material_shows_something_before_it_is_set() {
    let declarations =
        "struct Material { vec3 diffuse; float shininess; }; uniform Material material; uniform vec3 objectColor;";
    let folder = Folder::new();
    folder.write("my.frag", plain(declarations, "material.diffuse.r, objectColor.g, material.shininess"));
    let [diffuse, color, shininess] = colors(&folder, "my.frag")[0];
    assert!((0.3..1.0).contains(&diffuse) && (0.3..1.0).contains(&color) && shininess > 4.0);
}

#[test]
fn each_kind_of_parameter_takes_its_value() {
    let declarations = "uniform int i = -1; uniform uint u = 2u; uniform bool b = true; uniform mat2 m = mat2(3.0);\n";
    let folder = Folder::new();
    folder.write("my.glsl", declarations.to_owned() + &model("vec3(i, u, b ? m[1].y : m[0].y)"));
    assert_color(&folder, "my.glsl cube", [-1.0, 2.0, 3.0]);
    assert_color(&folder, "my.glsl cube --set i=4 --set u=5 --set b=false --set m=0,6,0,0", [4.0, 5.0, 6.0]);
    assert_says(&folder.fails("check my.glsl cube --set i=0.5"), &["`i` is of type int"]);
}

#[test]
fn only_a_colour_is_decoded_in_linear_space() {
    let declarations = "uniform vec3 a = vec3(0.5); // Colour\nuniform vec3 b = vec3(0.5); // colorless\n";
    let folder = Folder::new();
    folder.write("my.glsl", declarations.to_owned() + &model("vec3(a.x, b.x, 0.0)"));
    assert_color(&folder, "my.glsl cube --set scene.color_space=linear", [0.21404, 0.5, 0.0]);
}

#[test]
fn a_range_is_read_as_people_type_it_or_else_named() {
    // With no initialiser, a parameter starts at 1, or at the nearest value in its range.
    let with = |comment: &str| {
        let folder = Folder::new();
        folder.write("my.glsl", format!("uniform float x; // {comment}\n{}", model("vec3(x)")));
        folder
    };
    for comment in ["range(2, 5)", "Range (2.0f,5.0f) Why", "范围 range（2，5）", "A long range: range(5, 2, log)"]
    {
        assert_color(&with(comment), "my.glsl cube", [2.0; 3]);
    }
    for comment in ["range(2; 5)", "range(2)", "range(0,5, 1,5)"] {
        assert_warning(&with(comment), "my.glsl cube", "my.glsl:1", &["range of `x`", "range(LOW, HIGH)"]);
    }
    assert_silent(&with("The range (in metres)"), "my.glsl cube");
}

#[test]
fn a_ramp_stops_at_its_last_texel_and_a_tiled_texture_repeats() {
    let folder = Folder::new();
    image::RgbImage::from_raw(2, 1, vec![255, 0, 0, 0, 255, 0]).unwrap().save(folder.path("ramp.png")).unwrap();
    let head = "uniform sampler2D ramp;\nvec3 at(float x) { return texture(ramp, vec2(x, 0.5)).rgb; }\n";
    let vertex = "attribute vec4 a_position; attribute vec3 a_normal; varying float NoL;
        void main() { NoL = dot(a_normal, vec3(0, 0, 1)); gl_Position = a_position; }";
    folder.write("model.glsl", head.to_owned() + &model("at(dot(s.normal, light.direction))"));
    folder.write("my.vert", vertex).write("my.frag", plain(&format!("{head}varying float NoL;"), "at(NoL)"));
    folder.write("tiled.glsl", head.to_owned() + &model("at(s.uv.x * 2.5)"));
    let scene = "plane --set light.direction=0,0,1 --texture ramp=ramp.png";
    assert_color(&folder, &format!("model.glsl my.vert my.frag {scene}"), [0.0, 1.0, 0.0]);
    assert_color(&folder, &format!("tiled.glsl {scene}"), [1.0, 0.0, 0.0]);
}
