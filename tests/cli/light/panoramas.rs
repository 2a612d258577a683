//! Panoramas as files: their formats, and what can be wrong with them.

use glam::DVec3;
use image::{DynamicImage, Rgb, Rgb32FImage, RgbImage};

use super::{at, light, panorama};
use crate::support::*;

const SCENE: &str = "lambert plane --set diffuse=1 --size 15x15";

#[test]
fn any_format_and_size_gives_the_same_light() {
    let folder = Folder::new();
    let grey = |height| panorama(height, |_| DVec3::splat(0.5));
    grey(1).save(folder.path("tiny.exr")).unwrap();
    grey(75).save(folder.path("odd.hdr")).unwrap();
    DynamicImage::from(grey(1100)).into_rgba32f().save(folder.path("large.exr")).unwrap();
    RgbImage::from_pixel(101, 50, Rgb([188; 3])).save(folder.path("photo.png")).unwrap();
    for name in ["tiny.exr", "odd.hdr", "large.exr", "photo.png"] {
        let picture = light(&folder, &format!("{SCENE} --env {name} --set environment.blur=0.5"));
        assert!(
            [at(&picture, 7, 7), at(&picture, 0, 0)].iter().all(|color| color.abs_diff_eq(DVec3::splat(0.5), 0.005)),
            "{name}"
        );
    }
}

#[test]
fn the_background_is_sharp_blurred_hidden_or_transparent() {
    let folder = Folder::new();
    panorama(256, |d| DVec3::splat(if d.x > 0.0 { 1.0 } else { 0.0 })).save(folder.path("half.exr")).unwrap();
    let top = |keys: &str| {
        let picture = folder.render(&format!("lambert sphere --env half.exr --size 64x64 {keys}"));
        [28, 35].map(|x| picture.get_pixel(x, 1).0)
    };
    assert_eq!(top(""), [[0, 0, 0, 255], [255; 4]]);
    let [left, right] = top("--set environment.blur=1");
    assert!(150 < left[0] && left[0] < right[0] && right[0] < 215, "{left:?} {right:?}");
    assert_eq!(top("--set environment.show=false"), [[27, 31, 39, 255]; 2]);
    assert_eq!(top("--set scene.background=transparent"), [[0; 4]; 2]);
}

#[test]
fn bad_texels_are_named_and_the_rest_still_lights() {
    let folder = Folder::new();
    for (bad, word) in [(f32::NAN, "1 NaN"), (-5.0, "1 negative"), (f32::INFINITY, "1 infinite"), (-1e-4, "")] {
        let mut sky = panorama(64, |_| DVec3::splat(0.5));
        // Straight behind the plane.
        sky.put_pixel(64, 16, Rgb([bad, 0.5, 0.5]));
        sky.save(folder.path("bad.exr")).unwrap();
        let (picture, said) = folder.render_saying(&format!("{SCENE} --env bad.exr"));
        assert_eq!((centre(&picture), said.is_empty()), ([188; 3], word.is_empty()), "{said}");
        assert_says(&said, &[word]);
    }
}

#[test]
fn a_panorama_that_cannot_light_is_refused_with_the_cause() {
    let folder = Folder::new();
    Rgb32FImage::from_pixel(64, 64, Rgb([1.0; 3])).save(folder.path("square.hdr")).unwrap();
    panorama(8, |_| DVec3::ZERO).save(folder.path("black.hdr")).unwrap();
    for name in ["cut.hdr", "cut.exr"] {
        panorama(64, |d| d.abs()).save(folder.path(name)).unwrap();
        let bytes = std::fs::read(folder.path(name)).unwrap();
        folder.write(name, &bytes[..bytes.len() / 2]);
    }
    folder.write("huge.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 32768\n");
    let causes = [
        ("square.hdr", "2:1"),
        ("black.hdr", "no light"),
        ("cut.hdr", "cut.hdr"),
        ("cut.exr", "cut.exr"),
        ("huge.hdr", "limit"),
        ("missing.hdr", "missing.hdr"),
        ("stuido", "did you mean `studio`"),
    ];
    for (name, cause) in causes {
        assert_says(&folder.fails(&format!("render {SCENE} --env {name} -o a.png")), &[cause]);
    }
}

#[test]
fn a_picture_remembers_its_panorama_and_never_replaces_it() {
    let folder = Folder::new();
    let save = |level: f64| panorama(8, |_| DVec3::splat(level)).save(folder.path("sky.exr")).unwrap();
    save(0.5);
    folder.ok(&format!("render {SCENE} --env sky.exr -o a.png"));
    assert_eq!(folder.render("--scene a.png"), folder.picture("a.png"));
    assert_says(&folder.fails(&format!("render {SCENE} --env sky.exr -o sky.exr")), &["one of the inputs"]);
    save(0.25);
    assert_says(&folder.render_saying("--scene a.png").1, &["sky.exr has changed"]);
}
