//! Saves are read when they are whole, also where the system reports no close.

use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

use image::RgbImage;

use crate::support::window::Log;
use crate::support::*;

const WATCH: &str = "render my.glsl tri.obj --size 32x32 --watch -o out.png";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("my.glsl", flat([0; 3]).replace("vec3(0.0)", "s.albedo")).write("tri.obj", TEXTURED_TRIANGLE);
    folder
}

fn shows(folder: &Folder, log: &Log, color: [u8; 3]) {
    log.says("Wrote");
    wait_for(|| log.text(), || (rgb(&folder.picture("out.png"), 12, 20) == color).then_some(()));
}

#[test]
fn with_no_close_event_a_file_written_in_pieces_is_read_once() {
    let folder = folder();
    folder.write("tri.mtl", "newmtl a\nmap_Kd t.png\nnewmtl b\nKd 0 0 1\n");
    for (name, color) in [("t.png", [200, 0, 0]), ("next.png", [0, 200, 0])] {
        RgbImage::from_pixel(4, 4, color.into()).save(folder.path(name)).unwrap();
    }
    let (_process, log) = Log::of(folder.command(WATCH).env("NDOTL_IGNORE_CLOSE", "1"));
    shows(&folder, &log, [200, 0, 0]);
    let (image, mesh) = (fs::read(folder.path("next.png")).unwrap(), TEXTURED_TRIANGLE.replace("usemtl a", "usemtl b"));
    for (name, bytes, color) in [("t.png", &image[..], [0, 200, 0]), ("tri.obj", mesh.as_bytes(), [0, 0, 255])] {
        // Each piece is closed, which would have it read if closes were seen.
        folder.write(name, "");
        for piece in bytes.chunks(bytes.len() / 12) {
            File::options().append(true).open(folder.path(name)).unwrap().write_all(piece).unwrap();
            std::thread::sleep(Duration::from_millis(50));
        }
        shows(&folder, &log, color);
    }
    folder.write("my.glsl", flat([9, 9, 9]));
    shows(&folder, &log, [9, 9, 9]);
    assert!(!log.text().contains("error") && !log.text().contains("warning"), "{}", log.text());
}

#[test]
fn a_missing_file_may_arrive_in_another_letter_case() {
    let folder = folder();
    let (_process, log) = Log::of(&mut folder.command(WATCH));
    shows(&folder, &log, [255; 3]);
    // Nothing tells when the folder is watched, so the file is saved until it shows.
    let arrives = || {
        (rgb(&folder.write("TRI.Mtl", "newmtl a\nKd 0 0 1\n").picture("out.png"), 12, 20) == [0, 0, 255]).then_some(())
    };
    wait_for(|| log.text(), arrives);
}
