//! A GIF looks like its PNG, and plays at its speed.

use std::fs::File;

use crate::support::*;

#[test]
fn a_gif_is_close_to_the_png() {
    let folder = Folder::new();
    // With no more colours than a palette holds, none may change.
    let grey = "lambert sphere --set diffuse=1,1,1 --set scene.ambient=0 --set scene.background=0";
    for (scene, least_psnr) in [(grey, f64::INFINITY), ("phong blinn-phong gooch toon", 40.0)] {
        for name in ["a.png", "a.gif"] {
            folder.ok(&format!("render {scene} --size 320x240 -o {name}"));
        }
        folder.picture("a.gif").save(folder.path("b.png")).unwrap();
        let psnr = folder.json("diff a.png b.png --max-flip 1")["psnr"].as_f64().unwrap_or(f64::INFINITY);
        assert!(psnr >= least_psnr, "{scene}: {psnr} dB");
    }
}

#[test]
fn a_gif_is_clear_where_the_png_mostly_is() {
    let folder = Folder::new();
    for camera in ["0,0,0", "0,0,9"] {
        let scene = format!("normals --size 64x64 --set scene.background=transparent --set camera.target={camera}");
        folder.ok(&format!("render {scene} -o a.gif"));
        let (png, gif) = (folder.render_saying(&scene).0, folder.picture("a.gif"));
        assert!(png.pixels().zip(gif.pixels()).all(|(png, gif)| (png[3] >= 128) == (gif[3] == 255)));
    }
}

#[test]
fn delays_add_up_to_the_true_time_and_none_is_one_that_browsers_stretch() {
    let folder = Folder::new();
    for (fps, expected) in [(25, [4; 6]), (30, [3, 4, 3, 3, 4, 3]), (50, [2; 6]), (100, [2; 6])] {
        let messages = folder.ok(&format!("render phong --size 8x8 --turntable 6 --fps {fps} -o a.gif")).stderr;
        let frames = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap().into_iter();
        assert_eq!(frames.map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), expected);
        assert_eq!(messages.contains("at most 50"), fps > 50);
    }
}
