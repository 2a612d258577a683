//! Small files that ask for much are refused, and cut images do not load.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage};
use png::text_metadata::ITXtChunk;

use crate::support::*;

const VIEW: &str = "[[view]]\nshader = 'phong'\n";

#[test]
fn a_pngs_text_has_the_limit_of_a_scene_file_however_it_is_packed() {
    let folder = Folder::new();
    let write = |chunks: &[(&str, &str)], compressed| {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
        for &(keyword, text) in chunks {
            let mut chunk = ITXtChunk::new(keyword, text);
            chunk.compressed = compressed;
            writer.write_text_chunk(&chunk).unwrap();
        }
        writer.write_image_data(&[0]).unwrap();
        writer.finish().unwrap();
        folder.write("a.png", bytes)
    };
    let scene = format!("version = 1\n{VIEW}");
    write(&[("ndotl:scene", &scene)], true).ok("check --scene a.png");
    let long = scene.clone() + &" ".repeat(16 << 20);
    for compressed in [true, false] {
        for chunks in [&[("ndotl:scene", &*long)][..], &[("ndotl:scene", &scene), ("ndotl:files", &long)]] {
            assert_says(&write(chunks, compressed).fails("check --scene a.png"), &["a.png", "limit of 16 MiB"]);
        }
    }
}

#[test]
fn a_scene_past_a_limit_is_refused_by_name() {
    let folder = Folder::new();
    let list = |count: usize| vec!["1"; count].join(",");
    let keys = |count: usize| (0..count).map(|index| format!("params.p{index} = 1\n")).collect::<String>();
    let cases = [
        (format!("animation = {{ key = 'gloss', values = [{}] }}", list(10_001)), "limit is 10000"),
        (format!("animation = {{ key = 'gloss', values = '{}' }}", list(10_001)), "limit is 10000"),
        (format!("animation = {{ key = 'gloss', values = '{0}..{0}:10000' }}", list(17)), "not a range"),
        ("[[sweep]]\nkey = 'gloss'\nvalues = [1]\n".repeat(65), "limit is 64"),
        (VIEW.repeat(1024), "limit is 1024"),
        (keys(10_001), "limit of 10000"),
        (format!("params.{} = 1", "a".repeat(2000)), "limit of 1024"),
        (format!("defines.A = '{}'\n{}", "a".repeat(1 << 20), VIEW.repeat(1000)), "limit of 256 MiB"),
    ];
    for (text, limit) in cases {
        assert_says(&folder.write("s.toml", format!("version = 1\n{text}\n{VIEW}")).fails("check s.toml"), &[limit]);
    }
    let messages = folder.write("s.toml", format!("version = 1\r\n{}{VIEW}", keys(3000))).fails("check s.toml");
    assert_says(&messages, &["`p0`", "s.toml:2:"]);
}

#[test]
fn a_scene_names_no_other_computer() {
    let folder = Folder::new();
    for key in
        [r"mesh.source = '\\host\share\a.obj'", "include = ['//host/share']", r"textures.albedo = '\??\UNC\host\a.png'"]
    {
        assert_says(
            &folder.write("s.toml", format!("version = 1\n{key}\n{VIEW}")).fails("check s.toml"),
            &["another computer"],
        );
    }
}

#[test]
fn an_image_that_is_cut_anywhere_is_an_error_or_whole() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let noise =
        DynamicImage::from(RgbImage::from_fn(48, 48, |_, _| [random.u8(..), random.u8(..), random.u8(..)].into()));
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::Tga, ImageFormat::Bmp, ImageFormat::Hdr] {
        let mut bytes = Vec::new();
        let image = if format == ImageFormat::Hdr { noise.to_rgb32f().into() } else { noise.clone() };
        image.write_to(Cursor::new(&mut bytes), format).unwrap();
        if format == ImageFormat::Jpeg {
            // As a thumbnail does, this comment holds an end marker.
            bytes.splice(2..2, [0xff, 0xfe, 0, 4, 0xff, 0xd9]);
        }
        let [whole, cut] = ["whole", "cut"].map(|stem| format!("{stem}.{}", format.extensions_str()[0]));
        folder.write(&whole, &bytes);
        for length in (0..12).map(|_| random.usize(..bytes.len())).chain(bytes.len() - 4..bytes.len()) {
            let output = folder.write(&cut, &bytes[..length]).run(&format!("diff {whole} {cut}"));
            assert!(output.status == 0 || output.status == 2 && output.stderr.contains(&cut), "{length}: {output:?}");
        }
        assert_says(&folder.write(&cut, &bytes[..bytes.len() / 2]).fails(&format!("check phong {cut}")), &[&cut]);
        // Cameras append other data to a whole picture.
        folder.write(&cut, [&bytes[..], b"\xffmore"].concat()).ok(&format!("diff {whole} {cut}"));
    }
}
