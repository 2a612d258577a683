//! Encodes pictures as PNG, JPEG and EXR, and animations as APNG and GIF.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::DynamicImage;
use image::codecs::jpeg::JpegEncoder;

use crate::files;
use crate::scene::stored::{FILES_CHUNK, SCENE_CHUNK};
use crate::scene::{Scene, keys};
use crate::store::Manifest;

const JPEG_QUALITY: u8 = 93;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
    Gif,
    Exr,
}

/// What goes into a file beside its pixels.
pub struct Details {
    pub text: Vec<(&'static str, String)>,
    pub frames: usize,
    pub fps: u16,
}

impl Details {
    /// For one picture that was not drawn from a scene.
    pub const NONE: Self = Self { text: Vec::new(), frames: 1, fps: 1 };

    pub fn of(scene: &Scene, manifest: &Manifest) -> Self {
        let text = vec![(SCENE_CHUNK, scene.to_stored()), (FILES_CHUNK, manifest.to_string())];
        Self { text, frames: scene.frame_count(), fps: scene.settings.number(keys::FPS) as u16 }
    }
}

pub fn is_pipe(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match files::extension(path).as_str() {
            _ if is_pipe(path) => {
                ensure!(!io::stdout().is_terminal(), "`-o -` writes a PNG to a pipe, and this is a terminal");
                Self::Png
            }
            _ if files::is_png(path) => Self::Png,
            "jpg" | "jpeg" => Self::Jpeg,
            "gif" => Self::Gif,
            "exr" => Self::Exr,
            _ => bail!("cannot tell from its name how to write {}: end it in .png, .jpg, .gif or .exr", path.display()),
        })
    }

    /// `frames` gives as many pictures as `details` says, all alike in size and kind.
    pub fn encode(
        self,
        out: &mut dyn Write,
        details: &Details,
        frames: impl IntoIterator<Item = DynamicImage>,
    ) -> Result<()> {
        let mut frames = frames.into_iter().peekable();
        let first = frames.peek().context("there is no picture")?;
        let mut written = 0;
        match self {
            Self::Jpeg => {
                ensure!(
                    details.frames == 1,
                    "JPEG holds no animation: write a .png or a .gif, or number the frames with %04d"
                );
                ensure!(!first.color().has_alpha(), "JPEG holds no transparency: write a .png");
                return Ok(first.write_with_encoder(JpegEncoder::new_with_quality(out, JPEG_QUALITY))?);
            }
            Self::Exr => {
                ensure!(details.frames == 1, "EXR holds no animation: number the frames, as in frame-%04d.exr");
                return super::openexr::encode(out, &details.text, first);
            }
            Self::Gif => super::gif::encode(out, details.fps, frames.inspect(|_| written += 1))?,
            Self::Png => {
                let mut encoder = png::Encoder::new(out, first.width(), first.height());
                encoder.set_color(if first.color().has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb });
                encoder.set_compression(png::Compression::Fast);
                for (keyword, text) in &details.text {
                    encoder.add_itxt_chunk((*keyword).into(), text.clone())?;
                }
                if details.frames > 1 {
                    encoder.set_animated(details.frames as u32, 0)?;
                    encoder.set_frame_delay(1, details.fps)?;
                }
                let mut writer = encoder.write_header()?;
                frames.inspect(|_| written += 1).try_for_each(|frame| writer.write_image_data(frame.as_bytes()))?;
                writer.finish()?;
            }
        }
        ensure!(written == details.frames, "the animation broke off");
        Ok(())
    }
}
