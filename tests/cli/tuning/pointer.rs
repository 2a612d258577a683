//! Lights and the camera under the pointer, against the geometry of a unit sphere seen from 0,0,4.

use glam::{DVec2, DVec3};

use super::support::*;
use crate::support::window::Window;
use crate::support::*;

const EYE: DVec3 = DVec3::new(0.0, 0.0, 4.0);

/// Pixels of a picture 320 high for each unit at a depth of 1, with a field of view of 35°.
fn focal_length() -> f64 {
    160.0 / 17.5f64.to_radians().tan()
}

fn pixel_of(point: DVec3, eye: DVec3) -> [u32; 2] {
    let offset = point - eye;
    (160.0 + DVec2::new(offset.x, -offset.y) * focal_length() / -offset.z).as_uvec2().into()
}

fn on_sphere([x, y]: [u32; 2]) -> DVec3 {
    let ray = DVec3::new(f64::from(x) - 159.5, 159.5 - f64::from(y), -focal_length()).normalize();
    let middle = -EYE.dot(ray);
    EYE + ray * (middle - (1.0 - (EYE + middle * ray).length_squared()).sqrt())
}

fn vector(window: &Window, key: &str) -> DVec3 {
    DVec3::from_slice(&window.value(key))
}

#[track_caller]
fn assert_at(actual: [u32; 2], expected: [u32; 2]) {
    assert!((0..2).all(|axis| actual[axis].abs_diff(expected[axis]) <= 2), "{actual:?} is not {expected:?}");
}

#[test]
fn a_light_is_drawn_while_it_is_hovered_and_any_light_can_be_dragged() {
    let folder = Folder::new();
    let arguments = "lambert sphere --set light2.position=-1,-1,0 --set light2.color=0,1,0";
    let (window, plain) = (Window::open(&folder, arguments), folder.render(&format!("{arguments} --size 320x320")));
    let [x, y] = pixel_of(DVec3::new(-1.0, -1.0, 0.0), EYE);
    window.act(&format!("mousemove {x} {y}"));
    window.shows_at(x - 4, y, [0, 255, 0]);
    window.act("key s mousemove 300 300");
    window.shows_picture(&plain);
    assert!(folder.picture("ndotl-001.png") == plain);

    window.drag(1, [x, y], [280, 250]);
    let moved = vector(&window, "light2.position");
    assert_at(pixel_of(moved, EYE), [280, 250]);
    assert!(moved.z.abs() < 1e-3 && !window.copied().contains("camera"));

    // A distant light's handle is on a sphere of 1.1 radii.
    window.drag(1, pixel_of(1.1 * DVec3::new(0.5, 0.6, 0.62).normalize(), EYE), [100, 120]);
    let direction = vector(&window, "light.direction");
    assert_at(pixel_of(1.1 * direction.normalize(), EYE), [100, 120]);
    assert!(direction.z > 0.0);
}

#[test]
fn a_click_puts_the_highlight_under_the_pointer() {
    let folder = Folder::new();
    let mirror = "vec3 shade(Surface s, Light light) { return vec3(dot(reflect(-light.direction, s.normal), s.view) > 0.998); }\n\
        vec3 shade_ambient(Surface s, vec3 ambient) { return vec3(0.0); }\n";
    folder.write("my.glsl", mirror);
    for (light, click) in [
        ("--set mesh.scale=1,0.7,-0.5 --set mesh.rotate=20,30,40", "click 3"),
        (
            "--set light.position=2,2,2 --set light.cone=20 --set light.follows_camera=true",
            "keydown ctrl click 1 keyup ctrl",
        ),
    ] {
        let window = Window::open(&folder, &format!("my.glsl sphere --set camera.position=1,1,4 {light}"));
        assert_eq!(window.screen.pixel(120, 190), [0; 3]);
        window.act(&format!("mousemove 120 190 sleep 0.1 {click}"));
        window.shows_at(120, 190, [255; 3]);
        window.shows_at(140, 170, [0; 3]);
    }
}

#[test]
fn zoom_goes_towards_the_pointer_and_stops_short_of_the_surface() {
    let folder = Folder::new();
    let sides = painted("", "vec3(gl_FrontFacing, 0.0, 1.0)");
    let window = Window::open(folder.write("my.glsl", sides), "my.glsl sphere --set mesh.detail=128");
    let (pixel, point) = ([110, 200], on_sphere([110, 200]));
    window.act("mousemove 110 200 sleep 0.1 click --repeat 5 --delay 20 4");
    let eye = vector(&window, "camera.position");
    assert_at(pixel_of(point, eye), pixel);
    assert!((0.3..0.7).contains(&(eye.distance(point) / EYE.distance(point))), "{eye}");

    window.act("click --repeat 80 --delay 5 4");
    let height = vector(&window, "camera.position").length() - 1.0;
    assert!((0.02..0.06).contains(&height), "{height}");
    window.shows_at(110, 200, [255, 0, 255]);
}

#[test]
fn a_double_click_sets_the_centre_of_the_orbit() {
    let window = Window::open(&Folder::new(), "phong sphere --set mesh.detail=128");
    window.act("mousemove 110 200 sleep 0.1 click --repeat 2 --delay 1 1");
    let target = vector(&window, "camera.target");
    assert!(target.distance(on_sphere([110, 200])) < 0.01, "{target}");
    window.drag(1, [160, 300], [220, 280]);
    assert!((vector(&window, "camera.position").distance(target) - EYE.distance(target)).abs() < 1e-3);
}
