//! Blending, culling and depth as a view sets them, and the outline.

use crate::support::*;

const SMALL: &str = "--size 96x96 --set scene.background=0.4,0.4,0.4";

#[test]
fn each_state_gives_the_colour_worked_out_for_a_spheres_two_layers() {
    let folder = Folder::new();
    let color = "gl_FrontFacing ? vec4(0.4, 0.0, 0.0, 0.5) : vec4(0.0, 0.2, 0.0, 0.5)";
    folder.write("my.frag", format!("void main() {{ gl_FragColor = {color}; }}"));
    for (keys, expected) in [
        ("cull=none", [102, 0, 0]),
        ("cull=front", [0, 51, 0]),
        ("blend=add", [204, 153, 102]),
        ("blend=add --set mesh.cull=back", [204, 102, 102]),
        ("blend=alpha --set mesh.cull=back", [102, 51, 51]),
        ("blend=premultiplied --set mesh.cull=front", [51, 102, 51]),
        ("blend=multiply --set mesh.cull=back", [41, 0, 0]),
        ("cull=back --set mesh.scale=-1,1,1 --set mesh.depth=off", [102, 0, 0]),
    ] {
        let picture = folder.render(&format!("my.frag sphere {SMALL} --set mesh.{keys}"));
        assert_near(centre(&picture), expected);
        assert_eq!(rgb(&picture, 0, 0), [102; 3], "{keys}");
    }
    let clear = folder.render(
        "my.frag sphere --set scene.background=transparent --set mesh.blend=alpha --set mesh.cull=back --size 96x96",
    );
    assert_near(centre(&clear), [102, 0, 0]);
    assert!(matches!(clear.get_pixel(48, 48)[3], 127 | 128));
}

#[test]
fn depth_decides_between_a_near_face_and_a_later_far_one() {
    let folder = Folder::new();
    folder.write("two.obj", "v -1 -1 1 1 0 0\nv 1 -1 1 1 0 0\nv 0 1 1 1 0 0\nv -1 -1 0 0 0 1\nv 1 -1 0 0 0 1\nv 0 1 0 0 0 1\nf 1 2 3\nf 4 5 6\n");
    folder.write("my.glsl", flat([0; 3]).replacen("return", "return s.albedo +", 1));
    let shown = |keys| centre(&folder.render(&format!("my.glsl two.obj {SMALL} --per fragment --set mesh.{keys}")));
    assert_eq!([shown("depth=auto"), shown("depth=test"), shown("depth=off")], [[255, 0, 0], [0, 0, 255], [0, 0, 255]]);
    assert_eq!([shown("blend=add"), shown("blend=add --set mesh.depth=write")], [[255, 102, 255], [255, 102, 102]]);
}

#[test]
fn traced_light_culls_and_says_that_it_does_not_blend() {
    let folder = Folder::new();
    let scene = format!("lambert plane {SMALL} --per fragment --set light.shadows=true");
    assert_eq!(centre(&folder.render(&format!("{scene} --set mesh.cull=front"))), [102; 3]);
    let (picture, messages) = folder.render_saying(&format!("{scene} --set mesh.blend=add"));
    assert_says(&messages, &["mesh.blend", "traced light"]);
    assert_eq!(picture, folder.render(&scene));
}

#[test]
fn an_outline_is_the_band_within_its_width_of_the_silhouette() {
    let folder = Folder::new();
    folder.write("my.glsl", flat([255; 3]));
    for scene in [
        "sphere",
        "cube --set mesh.rotate=30,40,0",
        "cube --set mesh.scale=-1,0.5,1 --set light.shadows=true",
        "sphere --per vertex",
    ] {
        let rate = if scene.contains("--per") { "" } else { "--per fragment" };
        let render = |keys: &str| folder.render(&format!("my.glsl {scene} {rate} --size 120x100 --aa 1 {keys}"));
        let (bare, lined) = (render(""), render("--set mesh.outline=5 --set mesh.outline_color=1,0,0"));
        let inside =
            Vec::from_iter(bare.enumerate_pixels().filter(|own| own.2[0] == 255).map(|(x, y, _)| (x as f64, y as f64)));
        for (x, y, pixel) in lined.enumerate_pixels() {
            let distance = inside.iter().map(|own| (own.0 - x as f64).hypot(own.1 - y as f64)).fold(f64::MAX, f64::min);
            match distance {
                0.5..4.5 => assert_eq!(pixel.0, [255, 0, 0, 255], "{scene} at {x},{y}"),
                4.5..6.5 => {}
                _ => assert_eq!(pixel, bare.get_pixel(x, y), "{scene} at {x},{y}"),
            }
        }
    }
}
