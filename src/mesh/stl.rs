//! Reads an STL file, binary or text. Its facet normals are left out: they are often wrong, and never smooth.
//!
//! stl_io reads the binary form. Its reader of text stops after one solid, and makes a string of every word.

use std::fs::File;
use std::io::{Cursor, Read, Seek};

use anyhow::{Result, bail, ensure};
use glam::{DVec3, Vec3};
use memchr::memmem;
use rayon::prelude::*;

use super::blocks::Cutter;
use super::indexed::Indexed;
use super::polygons::Tables;
use super::progress::Progress;
use super::welder::Welder;
use super::{limits, number, text};
use crate::files;

const HEADER_BYTES: u64 = 84;
const TRIANGLE_BYTES: u64 = 50;

pub fn read(mut file: File, progress: &Progress) -> Result<Indexed> {
    let (length, mut head) = (file.metadata()?.len(), Vec::new());
    (&file).take(1024).read_to_end(&mut head)?;
    let stated = head.get(80..).and_then(<[u8]>::first_chunk).map(|bytes| u64::from(u32::from_le_bytes(*bytes)));
    let held = length.saturating_sub(HEADER_BYTES) / TRIANGLE_BYTES;
    // A binary file may start with `solid` too.
    let start = files::text(&head[..])?.trim_start().to_lowercase();
    let is_exact = stated.is_some_and(|count| length == HEADER_BYTES + count * TRIANGLE_BYTES);
    let mut welder = Welder::default();
    if !is_exact && start.starts_with("solid") && !start.trim_end_matches('\0').contains('\0') {
        file.rewind()?;
        read_text(file, length, &mut welder, progress)?;
    } else {
        let count = match stated {
            None => bail!("it is not an STL model: it is too short for a header, and does not start with `solid`"),
            // A program that streams its output cannot go back to write the count.
            Some(0) => held,
            Some(count) if count > held => {
                bail!("its header states {count} triangles, but the file holds only {held}: it may have been cut short")
            }
            Some(count) => count,
        };
        limits::check_triangles(count)?;
        file.seek(std::io::SeekFrom::Start(HEADER_BYTES))?;
        read_binary(file, count, &mut welder, progress)?;
    }
    let tables = Tables { positions: welder.positions, ..Tables::default() };
    Ok(Indexed { tables, indices: welder.indices, ..Indexed::default() })
}

fn read_binary(file: File, count: u64, welder: &mut Welder, progress: &Progress) -> Result<()> {
    const BATCH: u64 = 4096;
    limits::reserve(&mut welder.indices, 3 * count as usize)?;
    welder.make_room(count as usize / 2);
    let (mut bytes, mut corners) = (Vec::new(), Vec::new());
    for done in (0..count).step_by(BATCH as usize) {
        progress.reach(Progress::READING * done as f32 / count as f32)?;
        // Each batch gets a header of its own, which stl_io cannot take for text.
        let size = BATCH.min(count - done);
        bytes.clear();
        bytes.extend([b'\n'; 80].into_iter().chain((size as u32).to_le_bytes()));
        (&file).take(size * TRIANGLE_BYTES).read_to_end(&mut bytes)?;
        for triangle in stl_io::create_stl_reader(&mut Cursor::new(&bytes))? {
            corners.extend(triangle?.vertices.map(|vertex| Vec3::from_array(vertex.0).as_dvec3()));
        }
        welder.add(&corners);
        corners.clear();
    }
    Ok(())
}

/// Some whole lines of text.
#[derive(Default)]
struct Block {
    vertices: Vec<DVec3>,
    loops: usize,
    lines: usize,
    /// Whether its last line closes a solid. `None` if it is blank.
    is_closed: Option<bool>,
    /// A line within it, and the word there that is no number.
    fault: Option<(usize, String)>,
}

impl Block {
    fn parse(mut text: Vec<u8>) -> Self {
        text.make_ascii_lowercase();
        // The bound keeps a file with no line breaks linear.
        let line_of = |at: usize| {
            text[at.saturating_sub(512)..at].rsplit(|byte| b"\n\r".contains(byte)).next().unwrap_or_default()
        };
        let lines = |end: usize| memchr::memchr_iter(b'\n', &text[..end]).count();
        let last_line = text::trim_start(line_of(text::trim_end(&text).len()));
        let mut block = Self {
            loops: memmem::find_iter(&text, b"endloop").count(),
            lines: lines(text.len()),
            is_closed: (!last_line.is_empty())
                .then(|| ["endsolid", "end solid"].iter().any(|end| memmem::find(last_line, end.as_bytes()).is_some())),
            ..Self::default()
        };
        for at in memmem::find_iter(&text, b"vertex") {
            let vertex = number::take(&text[at + 6..]).and_then(|(x, rest)| {
                let (y, rest) = number::take(rest)?;
                Ok(DVec3::new(x, y, number::take(rest)?.0))
            });
            match vertex {
                Ok(vertex) => block.vertices.push(vertex),
                // The word is part of a solid's name.
                Err(_) if memmem::find(line_of(at), b"solid").is_some() => {}
                // The file ends here, which is said once all has been read.
                Err([]) => break,
                Err(word) => return Self { fault: Some((lines(at), text::shown(word))), ..block },
            }
        }
        block
    }
}

fn read_text(file: File, length: u64, welder: &mut Welder, progress: &Progress) -> Result<()> {
    let mut cutter = Cutter::new(files::decoded(file));
    let (mut lines, mut loops, mut is_closed) = (1, 0, false);
    let (mut texts, mut blocks) = (cutter.batch()?, Vec::new());
    while !(texts.is_empty() && blocks.is_empty()) {
        progress.reach(Progress::READING * (cutter.bytes_read as f32 / length as f32).min(1.0))?;
        let join = || {
            for Block { vertices, loops: own_loops, lines: own_lines, is_closed: own_end, fault } in blocks {
                if let Some((line, word)) = fault {
                    bail!("line {} has `{word}` where a vertex needs a number", lines + line);
                }
                welder.add(&vertices);
                (lines, loops, is_closed) = (lines + own_lines, loops + own_loops, own_end.unwrap_or(is_closed));
            }
            limits::check_triangles(welder.indices.len() as u64 / 3)?;
            Ok(cutter.batch()?)
        };
        let (next_texts, next_blocks) = rayon::join(join, || texts.into_par_iter().map(Block::parse).collect());
        (texts, blocks) = (next_texts?, next_blocks);
    }
    ensure!(is_closed, "it does not end with `endsolid`, so it may have been cut short");
    let vertices = welder.indices.len();
    ensure!(vertices == 3 * loops, "it has {vertices} vertices in {loops} facets, and each facet must have three");
    Ok(())
}
