//! Has tobj parse a block's `v`, `vt` and `vn` statements.
//!
//! They go to tobj as they were written, and are tidied only if it refuses them. tobj hands back nothing but what a
//! face uses, so one face that uses every value once is put behind them.

use std::path::Path;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::fault::Fault;
use crate::diagnostic::Diagnostic;
use crate::mesh::limits::cannot_read;
use crate::mesh::number;
use crate::mesh::polygons::{NORMAL, POSITION, Tables, UV};
use crate::mesh::text::Statements;

const KEYWORDS: [&[u8]; 3] = [b"v ", b"vt ", b"vn "];

/// The table that a statement adds to.
pub fn table_of(keyword: &[u8]) -> Option<usize> {
    match keyword {
        [b'v' | b'V'] => Some(POSITION),
        [b'v' | b'V', b't' | b'T'] => Some(UV),
        [b'v' | b'V', b'n' | b'N'] => Some(NORMAL),
        _ => None,
    }
}

pub struct Vertices {
    text: Vec<u8>,
    pub lengths: [usize; 3],
}

impl Vertices {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: Vec::with_capacity(2 * bytes), lengths: [0; 3] }
    }

    pub fn push(&mut self, table: usize, numbers: &[u8]) {
        self.text.extend(KEYWORDS[table]);
        self.text.extend(numbers);
        self.text.push(b'\n');
        self.lengths[table] += 1;
    }

    /// `block` is the text that the statements came from.
    pub fn parse(self, block: &[u8], path: &Path) -> Result<Tables, Diagnostic> {
        // tobj would drop a colour with one of these in it, and say nothing.
        if memchr::memchr2(b',', b'#', &self.text).is_none()
            && let Ok(tables) = self.through_tobj()
        {
            return Ok(tables);
        }
        let mut tidied = Self::with_capacity(block.len());
        for statement in Statements::new(block) {
            let (keyword, numbers) = statement.split();
            if let Some(table) = table_of(keyword) {
                tidied.push(table, tidy(table, numbers).map_err(|fault| fault.at(&statement, path))?.as_bytes());
            }
        }
        tidied.through_tobj().map_err(|error| cannot_read(path, error))
    }

    fn through_tobj(mut self) -> Result<Tables, tobj::LoadError> {
        let positions = self.lengths[POSITION];
        if self.text.is_empty() {
            return Ok(Tables::default());
        }
        if positions == 0 {
            self.push(POSITION, b"0 0 0");
        }
        self.push_face();
        let options = tobj::LoadOptions { single_index: true, ..Default::default() };
        let (mut models, _) = tobj::load_obj_buf(&mut &self.text[..], &options, |_| Ok(Default::default()))?;
        let mesh = models.swap_remove(0).mesh;
        let vectors = |values: &[f64]| values.chunks_exact(3).map(DVec3::from_slice).collect::<Vec<_>>().into_iter();
        let mut colors: Vec<Vec3> = vectors(&mesh.vertex_color).take(positions).map(|rgb| rgb.as_vec3()).collect();
        if colors.iter().all(|color| color.is_nan()) {
            colors.clear();
        }
        let uvs = mesh.texcoords.chunks_exact(2).map(|uv| DVec2::from_slice(uv).as_vec2());
        Ok(Tables {
            positions: vectors(&mesh.positions).take(positions).collect(),
            colors,
            uvs: uvs.map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }).collect(),
            normals: vectors(&mesh.normals).map(|normal| normal.normalize_or_zero().as_vec3()).collect(),
            ..Tables::default()
        })
    }

    /// Writes `f 1/1/1 2/2/2 …`. A table that has run out is left blank, or for positions stays at the first.
    fn push_face(&mut self) {
        self.text.push(b'f');
        let mut digits = itoa::Buffer::new();
        for number in 1..=self.lengths.into_iter().max().unwrap_or(0) {
            let index = digits.format(number).as_bytes();
            self.text.push(b' ');
            self.text.extend(if number <= self.lengths[POSITION] { index } else { b"1" });
            for table in [UV, NORMAL] {
                if number <= self.lengths[table].max(self.lengths[NORMAL]) {
                    self.text.push(b'/');
                }
                if number <= self.lengths[table] {
                    self.text.extend(index);
                }
            }
        }
    }
}

/// The numbers of a statement in the one form that tobj always takes.
fn tidy(table: usize, text: &[u8]) -> Result<String, Fault> {
    let numbers = number::respell_all(text, if table == UV { 2 } else { 3 })
        .map_err(|word| Fault { cause: format!("`{word}` is not a number"), word })?;
    Ok(match (table, &numbers[..]) {
        (POSITION, [x, y, z, r, g, b, ..]) => format!("{x} {y} {z} {r} {g} {b}"),
        // tobj wants a colour on all vertices or on none, and takes no weight beside one.
        (POSITION, [x, y, z, w]) if w.parse() != Ok(0.0) => {
            let [x, y, z, w] = [x, y, z, w].map(|number| number.parse().unwrap_or(f64::NAN));
            format!("{:e} {:e} {:e} nan nan nan", x / w, y / w, z / w)
        }
        (POSITION, [x, y, z, ..]) => format!("{x} {y} {z} nan nan nan"),
        (NORMAL, [x, y, z, ..]) => format!("{x} {y} {z}"),
        (UV, [u, v, ..]) => format!("{u} {v}"),
        (UV, [u]) => format!("{u} 0"),
        (UV, []) => return Err(Fault::new("a texture coordinate needs a number")),
        _ => {
            let kind = super::faces::NOUNS[table];
            return Err(Fault::new(format!("a {kind} needs 3 numbers, and this one has {}", numbers.len())));
        }
    })
}
