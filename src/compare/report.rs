//! The HTML page of `ndotl test`. It needs no other file, and users' text goes into it only escaped.
//!
//! The page is made to be passed on, so it shows no absolute path.

use std::io::{Read, Write};
use std::path::{Path, is_separator};

use anyhow::Result;
use base64::Engine;

use crate::diagnostic::printable;
use crate::files;

const PAGE: &str = include_str!("report.html");

pub struct Case {
    pub name: String,
    pub passed: bool,
    pub summary: String,
    /// As PNG files: what was drawn, then the reference and the error map, as far as they exist.
    pub pictures: Vec<Vec<u8>>,
}

/// Whether the file is a report, from this run or an earlier one.
pub fn is_report(path: &Path) -> bool {
    let head = files::open(path, u64::MAX).and_then(|file| files::text(file.take(512)));
    head.is_ok_and(|head| head.contains("<title>ndotl test</title>"))
}

pub fn write(out: &mut dyn Write, cases: &[Case]) -> Result<()> {
    let (head, tail) = PAGE.split_once("<!-- cases -->").expect("the page has a place for the cases");
    let (passed, failed): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.passed);
    writeln!(out, "{head}<h1>{} passed, {} failed</h1>", passed.len(), failed.len())?;
    for case in failed {
        writeln!(out, "<section><h2>{}</h2><pre>{}</pre><div class=\"stack\">", html(&case.name), html(&case.summary))?;
        for (png, (class, what)) in
            case.pictures.iter().zip([("drawn", "Drawn now"), ("reference", "Reference"), ("map", "Error map")])
        {
            let data = base64::engine::general_purpose::STANDARD.encode(png);
            writeln!(out, "<img class=\"{class}\" alt=\"{what}\" src=\"data:image/png;base64,{data}\">")?;
        }
        writeln!(out, "</div></section>")?;
    }
    writeln!(out, "<ul>")?;
    for case in passed {
        writeln!(out, "<li>{} <span>{}</span></li>", html(&case.name), html(&case.summary))?;
    }
    Ok(write!(out, "</ul>{tail}")?)
}

fn html(text: &str) -> String {
    html_escape::encode_safe(&printable(&without_absolute_paths(text))).into_owned()
}

/// Makes each absolute path in a message relative to the working folder, or else cuts it down to its last name.
fn without_absolute_paths(text: &str) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let starts_word =
            result.is_empty() || result.ends_with(|c: char| c.is_whitespace() || "\"'`(<[=:,".contains(c));
        match starts_word.then(|| absolute_folder(rest)).flatten() {
            Some(folder) => {
                let within = files::inside(Path::new(folder), Path::new("."));
                result.extend(
                    within.as_deref().unwrap_or(Path::new("…")).iter().map(|step| format!("{}/", step.display())),
                );
                rest = &rest[folder.len()..];
            }
            None => {
                result.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    result
}

/// The folders of the absolute path that `text` starts with. A blank ends a path, unless a folder's name has it.
fn absolute_folder(text: &str) -> Option<&str> {
    const LONGEST_PATH: usize = 4096;
    let line = text[..text.floor_char_boundary(LONGEST_PATH)].lines().next()?;
    // In quoted GLSL, these are a comment or a division.
    let is_code = ["//", "/*", "/ ", "/="].iter().any(|start| line.starts_with(start));
    if is_code || !Path::new(line).has_root() {
        return None;
    }
    let mut folder = "";
    for step in line.split_inclusive(is_separator).filter(|step| step.ends_with(is_separator)) {
        let longer = &line[..folder.len() + step.len()];
        if step.contains(char::is_whitespace) && !Path::new(longer).is_dir() {
            break;
        }
        folder = longer;
    }
    (!folder.is_empty()).then_some(folder)
}
