//! Sorts the statements of one block of an OBJ file. Lines count from the block's start until it is joined.

use std::path::Path;

use super::faces::Faces;
use super::vertices::{self, Vertices};
use crate::diagnostic::{Diagnostic, Place};
use crate::mesh::polygons::{Smoothing, Tables};
use crate::mesh::text::{self, Mention, Statement, Statements};

/// Statements of the format that change nothing in a picture of its faces.
const IGNORED: &str = "g o l p vp mg cstype deg bmat step curv curv2 parm trim hole scrv sp end con bevel c_interp \
                       d_interp lod maplib usemap shadow_obj trace_obj ctech stech";

/// A statement that holds for the faces after it.
pub enum Setting {
    Library(Mention),
    /// A bare `usemtl` goes back to no material.
    Material(Option<Mention>),
    Smoothing(Smoothing),
}

#[derive(Default)]
pub struct Block {
    pub text: Vec<u8>,
    pub lines: usize,
    pub ends_mid_line: bool,
    pub tables: Tables,
    pub faces: Faces,
    /// Each with the number of faces before it.
    pub settings: Vec<(usize, Setting)>,
    /// About the first statement that was left out, though it may matter.
    pub warning: Option<Diagnostic>,
}

impl Block {
    pub fn parse(text: Vec<u8>, path: &Path) -> Result<Self, Diagnostic> {
        let mut block = Self::default();
        let mut vertices = Vertices::with_capacity(text.len());
        let mut statements = Statements::new(&text);
        for statement in &mut statements {
            let (keyword, rest) = statement.split();
            block.ends_mid_line = statement.is_open && !keyword.is_empty();
            if let Some(table) = vertices::table_of(keyword) {
                vertices.push(table, rest);
            } else if matches!(keyword, b"f" | b"F" | b"fo") {
                let pushed = block.faces.push(rest, &statement, vertices.lengths);
                pushed.map_err(|fault| fault.at(&statement, path))?;
            } else if !matches!(keyword, [] | [b'#', ..] | b"g" | b"o") {
                block.note(&statement, path);
            }
        }
        block.lines = statements.lines;
        block.tables = vertices.parse(&text, path)?;
        Ok(Self { text, ..block })
    }

    fn note(&mut self, statement: &Statement, path: &Path) {
        let (keyword, rest) = statement.split();
        let named = || Some(rest).filter(|name| !name.is_empty()).map(|name| statement.mention(name, path));
        let setting = match &keyword.to_ascii_lowercase()[..] {
            b"mtllib" => named().map(Setting::Library),
            b"usemtl" => Some(Setting::Material(named())),
            b"s" => Some(Setting::Smoothing(smoothing(rest))),
            known if self.warning.is_some() || text::words(IGNORED.as_bytes()).any(|word| word == known) => None,
            other => {
                let message = match other {
                    b"surf" => "free-form surfaces are left out; only polygons are drawn",
                    _ => "lines that are not OBJ are left out; this is the first",
                };
                self.warning = Some(Diagnostic::warning(message).at(statement.place(path)));
                None
            }
        };
        self.settings.extend(setting.map(|setting| (self.faces.sizes.len(), setting)));
    }

    /// Seeks a statement again. That is cheaper than keeping the place of each.
    pub fn place(&self, path: &Path, is_wanted: impl FnMut(&Statement) -> bool) -> Option<Place> {
        Statements::new(&self.text).find(is_wanted).map(|statement| statement.place(path))
    }
}

fn smoothing(argument: &[u8]) -> Smoothing {
    let word = argument.split(|&byte| byte == b'#' || text::is_blank(byte)).next().unwrap_or_default();
    let word = String::from_utf8_lossy(word).to_ascii_lowercase();
    match word.parse::<i64>() {
        Ok(0) => Smoothing::Flat,
        // 3ds Max writes a mask of 32 bits, at times with a sign.
        Ok(group) => Smoothing::Group(group as u32),
        Err(_) if matches!(word.as_str(), "off" | "") => Smoothing::Flat,
        Err(_) => Smoothing::Group(1),
    }
}
