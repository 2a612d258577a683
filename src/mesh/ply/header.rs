//! A PLY file's header, tidied for ply-rs-bw, and checked against the file's size.

use std::io::{BufRead, Read};

use anyhow::{Result, anyhow, ensure};
use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{DefaultElement, Encoding, Header, PropertyType};

use super::values::size;
use crate::mesh::limits::{self, MOST_VALUES};
use crate::mesh::text;

const LONGEST_HEADER: u64 = 1 << 20;

/// With the number of its lines.
pub fn read(file: &mut impl BufRead) -> Result<(Header, usize)> {
    let start = file.fill_buf()?;
    let has_old_mac_lines =
        memchr::memchr2(b'\n', b'\r', start).is_some_and(|at| start[at] == b'\r' && start.get(at + 1) != Some(&b'\n'));
    let line_end = if has_old_mac_lines { b'\r' } else { b'\n' };
    let (mut file, mut tidied, mut lines, mut properties) = (file.take(LONGEST_HEADER), String::new(), 0, 0);
    while !tidied.ends_with("\nend_header\n") {
        let mut bytes = Vec::new();
        let is_open = file.read_until(line_end, &mut bytes)? > 0;
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>().join(" ");
        ensure!(lines > 0 || line.eq_ignore_ascii_case("ply"), "it is not a PLY model: its first line is not `ply`");
        ensure!(is_open, "its header has no `end_header`, so it may have been cut short");
        let keyword = line.split_whitespace().next().unwrap_or_default();
        tidied += &match keyword {
            _ if lines == 0 => "ply".into(),
            "format" | "comment" | "end_header" => line.clone(),
            // Scanners put any character into a name.
            "element" | "property" => line.replace(|c: char| !(c.is_ascii_alphanumeric() || " -".contains(c)), "_"),
            _ => "comment".into(),
        };
        tidied.push('\n');
        (lines, properties) = (lines + 1, properties + usize::from(keyword == "property"));
    }
    let header = Parser::<DefaultElement>::new().read_ply_header(&mut tidied.as_bytes()).map_err(|error| {
        let line = error.line().and_then(|line| Some((line, tidied.lines().nth(line.checked_sub(1)?)?)));
        match line {
            Some((number, line)) => {
                anyhow!("line {number} of its header cannot be read: {}", text::shown(line.as_bytes()))
            }
            None => anyhow!("its header has no `format` line"),
        }
    })?;
    let named: usize = header.elements.values().map(|element| element.properties.len()).sum();
    ensure!(named == properties, "its header names an element or a property twice");
    Ok((header, lines))
}

/// `length` is what the file has after its header.
pub fn check_counts(header: &Header, length: u64) -> Result<()> {
    // The last number of a text needs no blank after it.
    let mut left = length + u64::from(header.encoding == Encoding::Ascii);
    for (name, element) in &header.elements {
        let least = |kind: &PropertyType| match kind {
            _ if header.encoding == Encoding::Ascii => 2,
            PropertyType::Scalar(first) | PropertyType::List(first, _) => size(first.into()) as u64,
        };
        let (count, record) = (element.count, element.properties.values().map(|own| least(&own.data_type)).sum());
        left = left.checked_sub((count as u64).saturating_mul(record)).ok_or_else(|| {
            anyhow!(
                "its header states {count} of `{name}`, which is more than the file holds: it may have been cut short"
            )
        })?;
        ensure!(name != "vertex" || count <= MOST_VALUES, "it has more than the limit of {MOST_VALUES} vertices");
        limits::check_triangles(if name == "face" { count as u64 } else { 0 })?;
    }
    Ok(())
}
