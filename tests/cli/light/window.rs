//! Traced light in the window.

use glam::DVec3;

use super::panorama;
use crate::support::window::Window;
use crate::support::*;

#[test]
fn the_window_refines_to_the_rendered_picture_rests_and_follows_saves_and_the_turn() {
    let folder = Folder::new();
    let save = |tint: DVec3| panorama(16, |d| tint * (1.0 + d.x)).save(folder.path("sky.hdr")).unwrap();
    save(DVec3::splat(0.5));
    folder.ok("new my.glsl --from lambert");
    let scene = "my.glsl phong torus --layout wipe --env sky.hdr --set floor.style=matte --set camera.position=0,2,4 --set output.light_samples=32";
    let render = |keys: &str| folder.render(&format!("{scene} {keys} --size 240x160"));
    let window = Window::sized(&folder, scene, 240, 160);
    window.shows_picture(&render(""));
    window.rest();

    save(DVec3::new(0.5, 0.25, 0.125));
    window.shows_picture(&render(""));
    folder.write("my.glsl", folder.read("my.glsl").replace("0.6", "0.9"));
    window.shows_picture(&render(""));
    // The right button, over 50 points at 0.008 radians each.
    window.drag(3, [20, 40], [70, 40]);
    window.shows_picture(&render("--set environment.turn=22.9183"));
    window.rest();
    assert_eq!(window.messages(), "");
}
