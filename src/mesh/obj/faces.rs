//! The indices of a block's `f` statements.
//!
//! tobj cannot have these: it needs every vertex of the file before it, and forgets which corners had which values.

use super::fault::Fault;
use crate::mesh::polygons::{ABSENT, Corner, POSITION};
use crate::mesh::text::{self, Statement};

/// What each table holds, for messages.
pub const NOUNS: [&str; 3] = ["vertex", "texture coordinate", "normal"];
const MOST_CORNERS: usize = 250_000;

/// The index that goes farthest in one direction. If it is within its table, all are.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// How many values it needs: in the whole file, or before the block.
    pub needs: i64,
    pub written: i64,
    pub line: usize,
}

#[derive(Default)]
pub struct Faces {
    pub corners: Vec<Corner>,
    pub sizes: Vec<u32>,
    /// The corner and table of each index that counts from the block's start, not yet from the file's.
    pub relative: Vec<(usize, usize)>,
    pub forward: [Reach; 3],
    pub backward: [Reach; 3],
}

impl Faces {
    /// Adds the face that `indices` spell, after `lengths` values in this block.
    pub fn push(&mut self, mut indices: &[u8], statement: &Statement, lengths: [usize; 3]) -> Result<(), Fault> {
        if statement.is_open && is_cut_short(indices) {
            return Err(Fault::new("the last face is incomplete"));
        }
        let (start, relative) = (self.corners.len(), self.relative.len());
        while !matches!(indices, [] | [b'#', ..]) {
            let (written, rest) = plain_corner(indices).map_or_else(|| odd_corner(indices), Ok)?;
            if written[POSITION] == 0 {
                let word = text::shown(text::first_word(indices).0);
                return Err(Fault { cause: "a face uses vertex 0, but vertices are counted from 1".to_owned(), word });
            }
            let mut corner = [ABSENT; 3];
            for table in 0..3 {
                corner[table] = self.index(table, written[table], lengths[table], statement.line);
            }
            self.corners.push(corner);
            indices = text::trim_start(rest);
        }
        match self.corners.len() - start {
            // A point or a line.
            0..3 => {
                self.corners.truncate(start);
                self.relative.truncate(relative);
            }
            size @ 3..=MOST_CORNERS => self.sizes.push(size as u32),
            _ => return Err(Fault::new(format!("a face has more than the limit of {MOST_CORNERS} corners"))),
        }
        Ok(())
    }

    #[inline]
    fn index(&mut self, table: usize, written: i64, length: usize, line: usize) -> u32 {
        let (reach, needs, index) = match written {
            // Some exporters write 0 for a texture coordinate or a normal that they do not have.
            0 => return ABSENT,
            1.. => (&mut self.forward[table], written, written - 1),
            _ => {
                self.relative.push((self.corners.len(), table));
                let index = length as i64 + written;
                (&mut self.backward[table], -index, index)
            }
        };
        if needs > reach.needs {
            *reach = Reach { needs, written, line };
        }
        index as u32
    }
}

/// Reads `v`, `v/vt`, `v//vn` or `v/vt/vn` from the start of `text`, with 0 for what is left blank.
#[inline]
fn plain_corner(mut text: &[u8]) -> Option<([i64; 3], &[u8])> {
    const MOST_DIGITS: usize = 18;
    let mut corner = [0; 3];
    for index in &mut corner {
        let (sign, digits) = if let [b'-', digits @ ..] = text { (-1, digits) } else { (1, text) };
        let mut value = 0_i64;
        text = digits;
        while let [digit @ b'0'..=b'9', rest @ ..] = text {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            text = rest;
        }
        if digits.len() - text.len() > MOST_DIGITS {
            return None;
        }
        *index = sign * value;
        match text {
            [b'/', rest @ ..] => text = rest,
            _ => break,
        }
    }
    text.first().is_none_or(|&next| text::is_blank(next) || next == b'#').then_some((corner, text))
}

/// Scripts that print a whole matrix in one format write indices such as `1.000e+00`.
#[cold]
fn odd_corner(text: &[u8]) -> Result<([i64; 3], &[u8]), Fault> {
    let (word, rest) = text::first_word(text);
    let word = text::shown(word);
    let whole_number = |part: &str| match part {
        "" => Some(0),
        _ => part.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 1e18).map(|n| n as i64),
    };
    match word.trim_end_matches(',').split('/').map(whole_number).collect::<Option<Vec<_>>>() {
        Some(parts) if parts.len() <= 3 => Ok(([0, 1, 2].map(|table| parts.get(table).copied().unwrap_or(0)), rest)),
        _ => Err(Fault { cause: format!("`{word}` is not a corner such as `7`, `7/2`, `7//3` or `7/2/3`"), word }),
    }
}

/// Whether a face at the very end of the file lacks corners, or its last corner lacks parts that the others have.
fn is_cut_short(indices: &[u8]) -> bool {
    let layout = |word: &[u8]| word.split(|&byte| byte == b'/').map(<[u8]>::is_empty).collect::<Vec<_>>();
    let layouts: Vec<_> = text::words(indices).map(layout).collect();
    match &layouts[..] {
        _ if indices.contains(&b'#') => false,
        [.., a, whole, last] => {
            let (cut, kept) = (last.len() - 1, &last[..last.len() - 1]);
            a == whole && last != whole && whole[..whole.len() - 1].starts_with(kept) && (last[cut] || !whole[cut])
        }
        _ => true,
    }
}
