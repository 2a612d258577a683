//! Parts a texture statement into its options and its file name, which tobj leaves as one string.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;

use super::appearance::{Map, Placement, Wrap};
use super::definition::{Content, ImageSource};
use crate::files;
use crate::mesh::image::Reading;
use crate::mesh::number;
use crate::mesh::text::{self, Mention, Statement};

pub struct MapStatement {
    source: Arc<ImageSource>,
    placement: Placement,
    /// Of red, green, blue and alpha, if `-imfchan` names one.
    component: Option<u8>,
    pub strength: f32,
}

impl MapStatement {
    /// Options may come before the name or after it. `None` if there is no name.
    pub fn parse(statement: &Statement, mtl: &Path) -> Option<Self> {
        let (mut scale, mut offset, mut clamp, mut strength) = (Vec2::ONE, Vec2::ZERO, false, 1.0);
        let whole = statement.split().1;
        let mut rest = whole;
        let (mut name, mut component) = (None, None);
        let mut in_name = true;
        while !rest.is_empty() {
            let start = whole.len() - rest.len();
            let word;
            (word, rest) = text::first_word(rest);
            match &word.to_ascii_lowercase()[..] {
                b"-s" => scale = pair(&numbers(&mut rest, 3), Vec2::ONE),
                b"-o" => offset = pair(&numbers(&mut rest, 3), Vec2::ZERO),
                b"-bm" => strength = numbers(&mut rest, 1).pop().unwrap_or(1.0),
                b"-t" => drop(numbers(&mut rest, 3)),
                b"-mm" => drop(numbers(&mut rest, 2)),
                b"-boost" | b"-texres" => drop(numbers(&mut rest, 1)),
                b"-clamp" => clamp = switch(&mut rest),
                b"-blendu" | b"-blendv" | b"-cc" => drop(switch(&mut rest)),
                b"-imfchan" => {
                    let letter;
                    (letter, rest) = text::first_word(rest);
                    component = (0..).zip([b"r", b"g", b"b", b"m"]).find(|(_, own)| *own == letter).map(|own| own.0);
                }
                b"-type" | b"-colorspace" => rest = text::first_word(rest).1,
                _ => {
                    if in_name {
                        name.get_or_insert(start..start).end = start + word.len();
                    }
                    continue;
                }
            }
            in_name = name.is_none();
        }
        let name = Some(&whole[name?]).filter(|name| !text::unquoted(name).is_empty() && !name.starts_with(b"# "))?;
        let (Mention { name, place }, content) =
            (statement.mention(name, mtl), Content::File(files::folder(mtl).to_owned()));
        let wrap = [if clamp { Wrap::Clamp } else { Wrap::Repeat }; 2];
        Some(Self {
            source: Arc::new(ImageSource { name, place: Some(place), content }),
            placement: Placement { scale, offset, wrap, ..Placement::PLAIN },
            component,
            strength,
        })
    }

    /// `usual` is how its keyword has the image read.
    pub fn map(&self, usual: Reading) -> Map<Arc<ImageSource>> {
        let chosen = self.component.filter(|_| matches!(usual, Reading::Component(_) | Reading::Coverage));
        Map { image: self.source.clone(), reading: chosen.map_or(usual, Reading::Component), placement: self.placement }
    }
}

/// Takes up to `most` numbers from the start of `rest`.
fn numbers(rest: &mut &[u8], most: usize) -> Vec<f32> {
    let next = |_| {
        let (word, after) = text::first_word(rest);
        number::parse(word).inspect(|_| *rest = after)
    };
    (0..most).map_while(next).collect()
}

fn pair(numbers: &[f32], default: Vec2) -> Vec2 {
    Vec2::new(numbers.first().copied().unwrap_or(default.x), numbers.get(1).copied().unwrap_or(default.y))
}

/// Takes `on` or `off` from the start of `rest`. An option with neither is on.
fn switch(rest: &mut &[u8]) -> bool {
    let (word, after) = text::first_word(rest);
    let is_off = word.eq_ignore_ascii_case(b"off");
    if is_off || word.eq_ignore_ascii_case(b"on") {
        *rest = after;
    }
    !is_off
}
