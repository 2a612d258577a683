//! What a command gives back: its exit status, and lines on standard output.

use anyhow::Result;
use serde_json::Value;

use crate::diagnostic::{one_line, printable};
use crate::output::to_stdout;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Differs = 1,
    Failed = 2,
}

/// Writes a line of results. Unlike `println!`, it outlives a closed pipe.
pub fn print(line: impl std::fmt::Display) -> Result<()> {
    to_stdout(|out| writeln!(out, "{}", one_line(line)))
}

pub fn print_json(value: &Value) -> Result<()> {
    to_stdout(|out| writeln!(out, "{}", printable(&format!("{value:#}"))))
}

/// JSON has no NaN or infinity, so those are strings.
pub fn number(x: f32) -> Value {
    match x {
        f32::INFINITY => "Infinity".into(),
        f32::NEG_INFINITY => "-Infinity".into(),
        _ if x.is_nan() => "NaN".into(),
        // Through text, a single-precision number gains no false digits.
        _ => x.to_string().parse::<f64>().ok().into(),
    }
}

/// Rows with their columns lined up.
pub fn print_table(rows: &[Vec<String>]) -> Result<()> {
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(one_line).collect()).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{cell}{}  ", " ".repeat(width - cell.chars().count())))
            .collect::<String>()
    };
    rows.iter().try_for_each(|row| print(line(row).trim_end()))
}
