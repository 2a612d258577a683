//! Every guess is shown, and can be changed.

use glam::DVec3;

use super::super::{assert_color, check, model, plain};
use super::{WORLD_VERTEX, assert_feeds, assert_on_plane, facing, fragment, pair};
use crate::support::window::Window;
use crate::support::{Folder, assert_says};

fn lambert() -> Folder {
    pair(WORLD_VERTEX, &fragment("uniform vec3 u0, u1;", "c = u1 * max(dot(N, -u0), 0.0)"))
}

#[test]
fn check_shows_each_feed_with_its_reason() {
    let text = lambert().ok("check my.vert my.frag").stdout;
    let row =
        |name: &str| text.lines().find(|line| line.trim_start().starts_with(name)).unwrap_or_else(|| panic!("{text}"));
    assert_says(row("a1"), &["attribute", "normal", "a direction on the surface"]);
    assert_says(row("m2"), &["mat4", "projection", "towards gl_Position"]);
    assert_says(row("u0"), &["vec3", "light_travel", "its opposite meets the normal"]);
    assert_says(row("u1"), &["parameter: 0.7,0.7,0.7", "the diffuse term"]);
}

#[test]
fn bind_changes_a_uniform_or_an_attribute() {
    let folder = Folder::new();
    folder.write("my.frag", plain("uniform vec3 k;", "k"));
    for (feed, expected) in [
        ("camera_position", [0.0, 0.0, 4.0]),
        ("camera_target_in_view", [0.0, 0.0, -4.0]),
        ("light2_power", [2.0, 0.0, 0.0]),
    ] {
        assert_color(
            &folder,
            &format!("my.frag plane --set bind.k={feed} --set light2.color=1,0,0 --set light2.intensity=2"),
            expected,
        );
    }
    folder.write("my.frag", plain("uniform vec3 u_camera;", "u_camera"));
    assert_color(&folder, "my.frag --set bind.u_camera=none --set u_camera=1,2,3", [1.0, 2.0, 3.0]);
    folder.write("my.glsl", format!("uniform vec3 k;\n{}", model("k")));
    assert_color(&folder, "my.glsl plane --set bind.k=camera_position", [0.0, 0.0, 4.0]);

    let folder = pair(WORLD_VERTEX, &fragment("", "c = n"));
    assert_color(&folder, "my.vert my.frag plane", [0.0, 0.0, 1.0]);
    assert_color(&folder, "my.vert my.frag plane --set bind.a1=tangent", [1.0, 0.0, 0.0]);
    assert_color(&folder, "my.vert my.frag plane --set bind.a1=none --set a1=1,2,3", [1.0, 2.0, 3.0]);
}

#[test]
fn the_panels_menu_changes_a_feed() {
    let folder = pair(WORLD_VERTEX, &fragment("", "c = n"));
    let window = Window::sized(&folder, "my.vert my.frag plane", 320, 700);
    window.shows([0, 0, 255]);
    // The second row of Inputs, and then the seventh line of its menu.
    window.click_panel(200, 140);
    window.click_panel(200, 317);
    window.shows([255, 0, 0]);
    assert_says(&window.copied(), &["bind.a1=tangent"]);
}

#[test]
fn a_value_that_is_set_takes_the_place_of_a_guess() {
    let folder = lambert();
    assert_on_plane(&folder, "--set u0=0,0,-1", DVec3::splat(0.7 * facing([0.0, 0.0, 1.0])));
    assert_feeds(&folder, "my.vert my.frag --set u0=0,0,-1", &[("u0", "none")]);
}

#[test]
fn a_scene_keeps_its_bindings() {
    let folder = lambert();
    folder.write(
        "scene.toml",
        "version = 2\n[bind]\nu1 = \"light_color\"\n[[view]]\nshader = \"my.frag\"\nvertex = \"my.vert\"\n",
    );
    assert_feeds(&folder, "scene.toml", &[("u1", "light_color")]);
}

#[test]
fn every_name_that_list_shows_is_taken_and_shown_again() {
    let folder = Folder::new();
    let list = folder.ok("list").stdout;
    let rows = list.split("What bind.NAME can feed").nth(1).unwrap().lines().skip(1).take_while(|row| !row.is_empty());
    let forms = [
        "inverse_model_view",
        "transposed_projection",
        "model_shadow_matrix",
        "view_for_normals",
        "light3_travel_in_object",
    ];
    let names = Vec::from_iter(rows.filter_map(|row| row.split_whitespace().next()).chain(forms));
    assert!(names.contains(&"model_view_projection") && names.len() > 60, "{names:?}");
    let declarations = String::from_iter((0..names.len()).map(|at| format!("uniform float k{at}; ")));
    let options = String::from_iter(names.iter().enumerate().map(|(at, name)| format!(" --set bind.k{at}={name}")));
    folder.write("my.frag", plain(&declarations, "vec3(1.0)")).ok(&format!("check my.frag{options}"));

    folder.write("my.frag", plain("uniform mat4 a, b, c, d; uniform vec3 e;", "(a * b * c * d * e.xyzz).xyz"));
    let pairs = Vec::from_iter(["a", "b", "c", "d", "e"].into_iter().zip(forms));
    let options = String::from_iter(pairs.iter().map(|(name, feed)| format!(" --set bind.{name}={feed}")));
    assert_feeds(&folder, &format!("my.frag{options}"), &pairs);
}

#[test]
fn a_wrong_binding_is_an_error() {
    let folder = lambert();
    for (key, parts) in [
        ("u0=light_positon", ["nothing that ndotl can feed", "`light_position`"]),
        ("u0=model", ["`u0` is a uniform vec3", "`model`"]),
        ("m0=normal", ["`m0` is a uniform mat4", "`normal`"]),
        ("u9=model", ["no shader has a uniform or an attribute", "`u9`"]),
    ] {
        let messages = check(&folder, &format!("my.vert my.frag --set bind.{key}"));
        assert!(messages[0].is_error, "{messages:?}");
        assert_says(&messages[0].text, &parts);
    }
}
